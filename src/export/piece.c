/* Composes one material or screen effect into a backend's files. */
#include <string.h>

#include "base/embedded.h"
#include "compose/comment.h"
#include "export/exporter.h"
#include "scene/moment.h"

#define SURFACE_STAGES ((1U << LIMN_STAGE_PASS) - (1U << LIMN_STAGE_GUST))

static const char *template_path(limn_exporter *exporter, const char *name) {
    return name ? limn_export_format(exporter, LIMN_EMBEDDED "targets/%s", name) : NULL;
}

/* Composes the first `members` layers, and `file` besides the layout's shaders if it is given. */
static void compose(limn_exporter *exporter, size_t members, const limn_function *picture,
                    const limn_backend_file *file) {
    const limn_piece *piece = &exporter->piece;
    const char *parts[2 * LIMN_MAX_PARTS + 1] = {0};
    for (size_t i = 0; i < piece->part_count; i++) {
        parts[2 * i] = piece->part_names[i];
        parts[2 * i + 1] = limn_text_string(piece->parts[i]);
    }
    const char *flags = file && file->flags ? file->flags : "";
    const limn_yaml *asked = limn_export_option(exporter, "flags");
    limn_recipe recipe = {.dialect = exporter->backend->dialect,
                          .user = exporter,
                          .members = piece->members,
                          .member_count = members,
                          .stages = picture ? 0 : SURFACE_STAGES,
                          .picture = picture,
                          .flags = limn_export_format(exporter, "%s %s %s", piece->flags, flags,
                                                      asked ? asked->text : ""),
                          .parts = parts,
                          .conditions = piece->conditions};
    size_t count = 0;
    if (file)
        recipe.templates[count++] = template_path(exporter, file->template);
    for (size_t i = 0; i < 2; i++)
        recipe.templates[count++] = template_path(exporter, piece->layout->shaders[i]);
    limn_composition_free(&exporter->composition);
    limn_export_require(exporter,
                        limn_compose(&recipe, &exporter->composition, exporter->make.error));
}

/* The name of the first effect that causes the flag to be set. */
static const char *cause_of(limn_exporter *exporter, const limn_function *picture,
                            const char *flag) {
    const limn_piece *piece = &exporter->piece;
    size_t count = 1;
    for (; count < piece->member_count; count++) {
        compose(exporter, count, picture, NULL);
        if (limn_composition_has(&exporter->composition, flag))
            break;
    }
    return piece->members[count - 1].layer->effect->name;
}

/* Gathers a shader's uniforms, and warns of or refuses what the engine cannot do. */
void limn_export_survey(limn_exporter *exporter, const limn_function *picture) {
    const limn_piece *piece = &exporter->piece;
    compose(exporter, piece->member_count, picture, NULL);
    for (const limn_limit *limit = piece->layout->limits; limit && limit->flag; limit++) {
        if (!limn_composition_has(&exporter->composition, limit->flag))
            continue;
        const char *message = limn_export_format(
            exporter, "%s: %s %s '%s': %s", piece->title, exporter->backend->engine.name,
            limit->refuses ? "cannot take" : "takes only part of",
            cause_of(exporter, picture, limit->flag), limit->reason);
        if (limit->refuses)
            limn_refuse(&exporter->make, (limn_place){0}, "%s", message);
        limn_warn(exporter->desc->log, "%s", message);
        compose(exporter, piece->member_count, picture, NULL);
    }
    limn_export_gather(exporter);
}

void limn_export_write_files(limn_exporter *exporter, const limn_backend_file *file,
                             const char *stem, const limn_function *picture) {
    for (; file && file->template; file++) {
        compose(exporter, exporter->piece.member_count, picture, file);
        const bool is_part = *file->name == '+';
        limn_text *text =
            is_part ? limn_export_part(exporter, file->name + 1) : limn_export_text(exporter);
        limn_text_add(text, exporter->composition.texts[0]);
        if (is_part || !text->length)
            continue;
        const int before = (int)strcspn(file->name, "%");
        const char *name = limn_export_format(exporter, "%.*s%s%s", before, file->name, stem,
                                              file->name + before + 1);
        limn_export_add(exporter,
                        (limn_export_file){(char *)name, .text = (char *)limn_text_string(text)});
    }
}

void limn_export_set_part(limn_exporter *exporter, const char *name, const char *text) {
    limn_text *part = limn_export_part(exporter, name);
    part->length = 0;
    limn_text_add(part, text);
}

void limn_export_flag(limn_exporter *exporter, const char *flags) {
    exporter->piece.flags = limn_export_format(exporter, "%s %s", exporter->piece.flags, flags);
}

/* What follows "material" in the name that the loader gives one that has none; or NULL. */
static const char *after_default_name(const char *title) {
    static const char usual[] = "material";
    const char *rest = title + (limn_starts_with(title, usual) ? strlen(usual) : 0);
    return rest > title && *rest < 'a' ? rest : NULL;
}

/* A module has one set of names for all of its haks, so each of a hak's starts with its own. */
static const char *name_in_hak(limn_exporter *exporter, const char *name) {
    const char *hak = exporter->desc->hak;
    if (!*name || strcmp(name, hak) == 0)
        return hak;
    const bool has_it = limn_starts_with(name, hak) && name[strlen(hak)] == '_';
    return has_it ? name : limn_export_format(exporter, "%s_%s", hak, name);
}

/* A material with no name of its own takes its object's, or else its scene's. A preset's pieces all
 * start with its name. So several scenes can share a folder. */
static const char *wanted_name(limn_exporter *exporter, const char *title,
                               const limn_object *object) {
    const char *scene = exporter->desc->scene_name, *number = after_default_name(title);
    const char *name = number && object && object->name ? object->name : title;
    const bool is_unnamed = number && name == title && !number[strspn(number, "_0123456789")];
    if (exporter->desc->hak && exporter->desc->own_names)
        return name_in_hak(exporter, is_unnamed ? number : name);
    if (!scene || limn_starts_with(name, scene))
        return name;
    if (!exporter->desc->own_names)
        return limn_export_format(exporter, "%s_%s", scene, name);
    return is_unnamed ? limn_export_format(exporter, "%s%s", scene, number) : name;
}

static const limn_object *first_object(const limn_scene *scene, const limn_material *material) {
    for (size_t i = 0; i < scene->object_count; i++)
        if (scene->objects[i]->material == material)
            return scene->objects[i];
    return NULL;
}

void limn_export_skip(limn_exporter *exporter, const limn_material *material) {
    const limn_object *object = first_object(exporter->desc->scene, material);
    limn_export_name(exporter, wanted_name(exporter, material->name, object));
}

static const char *fitted(limn_exporter *exporter, const char *name) {
    return exporter->backend->fit_name ? exporter->backend->fit_name(exporter, name) : name;
}

static const char *name_piece(limn_exporter *exporter, const char *title) {
    const limn_export_desc *desc = exporter->desc;
    const char *name =
        limn_export_name(exporter, wanted_name(exporter, title, exporter->piece.object));
    if (!desc->gives_way)
        return name;
    const char *own =
        limn_export_word(exporter, limn_export_format(exporter, "%s_for_%s", name, desc->owner));
    if (!desc->gives_way(desc->user, fitted(exporter, name), fitted(exporter, own)))
        return name;
    return limn_export_name(exporter, own);
}

void limn_export_begin_piece(limn_exporter *exporter, const char *title, limn_layer *const *layers,
                             size_t count, const limn_layout *layout) {
    limn_piece *piece = &exporter->piece;
    piece->name = name_piece(exporter, title);
    piece->title = title;
    piece->layout = layout;
    piece->flags = limn_export_format(exporter, "%s %s", exporter->backend->engine.name,
                                      exporter->backend->flags);
    limn_export_set_part(exporter, "name", piece->name);
    const char *period = exporter->backend->clock_period;
    limn_export_set_part(exporter, "clock_period", period ? period : "3600.0");
    for (size_t i = 0; i < LIMN_COUNT(layout->shaders) && layout->shaders[i]; i++)
        limn_export_template_words(exporter, template_path(exporter, layout->shaders[i]),
                                   &piece->words);
    limn_text *effects = limn_export_part(exporter, "effects");
    const bool opens = limn_yaml_is(limn_export_option(exporter, "open_givens"), "true");
    for (size_t i = 0; i < count; i++) {
        const bool is_base = piece->material && i == 0;
        layers[i]->open_givens = opens && !is_base;
        const limn_program *program =
            limn_layer_portable(layers[i], limn_form_of(&piece->look), exporter->make.error);
        limn_export_require(exporter, program != NULL);
        piece->members[piece->member_count++] =
            (limn_member){layers[i], layers[i]->compiled, program};
        limn_text_add(effects, i ? ", " : "");
        limn_print_safely(exporter->backend->dialect, effects, layers[i]->effect->name,
                          strlen(layers[i]->effect->name));
    }
}

void limn_export_end_piece(limn_exporter *exporter) {
    const limn_export_caller *caller = exporter->desc->caller;
    if (caller && exporter->piece.name)
        caller->finished(caller->user, &exporter->piece);
    for (size_t i = 0; i < exporter->piece.member_count; i++) {
        limn_program_release((limn_program *)exporter->piece.members[i].program);
        limn_program_release((limn_program *)exporter->piece.hulls.programs[i]);
    }
    limn_material_release(exporter->piece.copy);
    limn_table_free(&exporter->piece.words, NULL);
    exporter->piece = (limn_piece){0};
    limn_composition_free(&exporter->composition);
}

/* A kit takes the scene's fog, and makes it the engine's. */
static bool has_own_fog(const limn_exporter *exporter) {
    return exporter->desc->scene->fog && !exporter->desc->kit;
}

const char *limn_export_look_flags(limn_exporter *exporter) {
    static const char *const blends[] = {[LIMN_BLEND_OPAQUE] = "blend.opaque",
                                         [LIMN_BLEND_CUTOUT] = "blend.cutout",
                                         [LIMN_BLEND_ALPHA] = "blend.alpha blended",
                                         [LIMN_BLEND_ADD] = "blend.add blended"};
    static const char *const billboards[] = {[LIMN_BILLBOARD_OFF] = "",
                                             [LIMN_BILLBOARD_ON] = "billboard",
                                             [LIMN_BILLBOARD_UPRIGHT] = "billboard upright"};
    const limn_piece *piece = &exporter->piece;
    const limn_look *look = &piece->look;
    const bool engine_fog = look->fog == LIMN_ON && !has_own_fog(exporter);
    const limn_mesh *mesh = piece->object ? piece->object->mesh : NULL;
    return limn_export_format(
        exporter, "%s %s %s %s%s%s%s%s%s%s", exporter->backend->engine.name,
        piece->layout->flags ? piece->layout->flags : exporter->backend->flags, blends[look->blend],
        billboards[look->billboard], look->unlit == LIMN_ON ? "" : " lit",
        look->double_sided == LIMN_ON ? " double_sided" : "", engine_fog ? " engine_fog" : "",
        look->shadows == LIMN_ON ? " casts_shadows" : "", look->liquid == LIMN_ON ? " liquid" : "",
        mesh && mesh->data.flex ? " mesh.flex" : "");
}

static void warn_of_losses(limn_exporter *exporter) {
    const limn_piece *piece = &exporter->piece;
    const limn_log log = exporter->desc->log;
    if (piece->material->environment)
        limn_warn(log, "%s: its own environment is not exported; it reflects the engine's",
                  piece->title);
    for (size_t i = 0; piece->look.liquid == LIMN_ON && i < piece->member_count; i++)
        if (piece->members[i].program->stages[LIMN_STAGE_SCREEN])
            limn_warn(log, "%s: the view from under '%s' is not exported", piece->title,
                      piece->members[i].layer->effect->name);
}

void limn_export_begin_material(limn_exporter *exporter, const limn_material *worn,
                                const limn_layout *layout) {
    const limn_scene *scene = exporter->desc->scene;
    limn_piece *piece = &exporter->piece;
    piece->look = limn_material_look(worn);
    piece->object = first_object(scene, piece->material);
    limn_layer *layers[LIMN_MAX_LAYERS];
    size_t count = limn_scene_layers(scene, worn, exporter->liquid != NULL, layers);
    if (layers[count - 1] == scene->fog && !has_own_fog(exporter))
        count--;
    limn_export_begin_piece(exporter, piece->material->name, layers, count, layout);
    piece->flags = limn_export_look_flags(exporter);
    limn_drop_unseen(piece);
    limn_export_note(exporter, piece->material, piece->name);
}

void limn_export_material(limn_exporter *exporter, const limn_material *material) {
    limn_piece *piece = &exporter->piece;
    piece->material = material;
    const limn_layout *layout = &exporter->backend->material;
    if (layout->adapt)
        layout->adapt(exporter);
    limn_export_begin_material(exporter, piece->copy ? piece->copy : material, layout);
    limn_export_survey_hulls(exporter);
    limn_export_survey(exporter, NULL);
    warn_of_losses(exporter);
    limn_export_height(exporter);
    exporter->backend->describe(exporter);
    limn_export_write_files(exporter, piece->layout->files, piece->name, NULL);
    limn_export_write_hulls(exporter);
    limn_export_end_piece(exporter);
}
