/* Composes screen effects: a shader for each of their passes, and one for each end. Where a piece
 * has several, those that read only their own pixel share the end of the one before. */
#include <string.h>

#include "export/foreign.h"

static bool is_read(limn_exporter *exporter, const limn_uniform *uniform) {
    if (!uniform->param && !uniform->is_pass)
        return limn_composition_has(
            &exporter->composition,
            limn_export_format(exporter, "input.%s", uniform->name + strlen("limn_")));
    const limn_binding *binding = exporter->composition.bindings;
    while (binding && strcmp(binding->name, uniform->name) != 0)
        binding = binding->next;
    return binding != NULL;
}

/* A pass declares only what it reads, since engines give every sampler a texture unit. The end
 * keeps the other uniforms too: it is where an engine's editor shows the effect's values. */
static void declare_pass(limn_exporter *exporter, const limn_function *function) {
    limn_piece *piece = &exporter->piece;
    limn_export_survey(exporter, function);
    limn_uniform *const all = piece->uniforms, **link = &piece->uniforms;
    for (const limn_uniform *u = all; u; u = u->next) {
        if (!is_read(exporter, u) && (u->is_pass || function->stage == LIMN_STAGE_PASS))
            continue;
        *link = limn_make(&exporter->make, 1, sizeof **link);
        **link = *u;
        link = &(*link)->next;
    }
    *link = NULL;
    limn_export_set_part(exporter, "parameters", "");
    piece->layout->declare(exporter);
    piece->uniforms = all;
}

/* The part "pass_size" is a JSON object; "pass_extent" is rows, width, height and divisor. */
static void describe_size(limn_exporter *exporter, const limn_extent *extent) {
    const int divisor = extent->divisor ? extent->divisor : 1;
    limn_export_set_part(exporter, "pass_size",
                         extent->rows ? limn_export_format(exporter, "{\"rows\": %d}", extent->rows)
                         : extent->width
                             ? limn_export_format(exporter, "{\"width\": %d, \"height\": %d}",
                                                  extent->width, extent->height)
                             : limn_export_format(exporter, "{\"divisor\": %d}", divisor));
    limn_export_set_part(exporter, "pass_extent",
                         limn_export_format(exporter, "%d, %d, %d, %d", extent->rows, extent->width,
                                            extent->height, divisor));
}

static void write_pass(limn_exporter *exporter, const limn_layer *layer,
                       const limn_function *function) {
    const limn_piece *piece = &exporter->piece;
    const char *stem = piece->name, *sampler = "";
    for (const limn_uniform *uniform = piece->uniforms; uniform; uniform = uniform->next)
        if (uniform->is_pass && uniform->layer == layer &&
            strcmp(uniform->help, function->name) == 0)
            sampler = uniform->name;
    if (function->stage == LIMN_STAGE_PASS && !*sampler)
        return; /* nothing reads it */
    if (function->stage == LIMN_STAGE_PASS || piece->member_count > 1)
        stem =
            limn_export_name(exporter, limn_export_format(exporter, "%s_%s", stem, function->name));
    limn_export_set_part(exporter, "pass_stem", stem);
    limn_export_set_part(exporter, "pass_sampler", sampler);
    describe_size(exporter, &function->extent);
    if (piece->layout->declare)
        declare_pass(exporter, function);
    limn_export_write_files(exporter, piece->layout->passes, stem, function);
}

static bool has_haze(const limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    bool has = scene->fog || exporter->liquid;
    for (size_t i = 0; i < scene->object_count; i++)
        has |= limn_material_look(scene->objects[i]->material).blend == LIMN_BLEND_ALPHA;
    return has;
}

/* The files that join the passes must know what any one of them needs. */
static void survey_pass(limn_exporter *exporter, const limn_layer *layer,
                        const limn_function *function) {
    static const char *const needs[][2] = {
        {"has.pass", "any.pass"}, {"uses.camera", "any.camera"}, {"reads_depth", "any.depth"}};
    limn_export_survey(exporter, function);
    for (size_t i = 0; i < LIMN_COUNT(needs); i++)
        if (limn_composition_has(&exporter->composition, needs[i][0]))
            limn_export_flag(exporter, needs[i][1]);
    if (!limn_composition_has(&exporter->composition, "calls.limn_scene_visibility") ||
        exporter->desc->is_2d || !has_haze(exporter))
        return;
    const char *message = limn_export_format(
        exporter,
        "%s: in an engine it does not see fog, smoke or murk, so it also draws what they hide",
        layer->effect->name);
    if (limn_export_is_new(exporter, message))
        limn_warn(exporter->desc->log, "%s", message);
}

/* Whether it needs the picture before it as a texture, and not only the colour of its own pixel. */
static bool reads_picture(const limn_program *program) {
    for (const limn_function *each = program->functions; each; each = each->next)
        for (int i = 0; each->stage == LIMN_STAGE_PASS && i < each->arg_count; i++)
            if (each->args[i]->standard == LIMN_NAME_COLOR ||
                each->args[i]->standard == LIMN_NAME_ALPHA)
                return true;
    return program->effect->reads_scene_color;
}

/* The next shader is of the members from `first` up to `end`. */
static void choose(limn_piece *piece, size_t first, size_t end) {
    for (size_t i = 0; i < piece->member_count; i++)
        piece->conditions[i] = i < first || i >= end ? "false" : NULL;
}

typedef void shader_visitor(limn_exporter *exporter, const limn_layer *layer,
                            const limn_function *function);

/* Visits the shaders in the order that they are drawn. The part "pass_comma" follows
 * each in a list. */
static void each_shader(limn_exporter *exporter, shader_visitor *visit) {
    limn_piece *piece = &exporter->piece;
    const limn_member *members = piece->members;
    for (size_t first = 0, end = 1; first < piece->member_count; first = end++) {
        while (end < piece->member_count && !reads_picture(members[end].program))
            end++;
        limn_export_set_part(exporter, "pass_comma", ",");
        for (size_t i = first; i < end; i++) {
            choose(piece, i, i + 1);
            for (const limn_function *each = members[i].program->functions; each; each = each->next)
                if (each->stage == LIMN_STAGE_PASS)
                    visit(exporter, members[i].layer, each);
        }
        choose(piece, first, end);
        limn_export_set_part(exporter, "pass_comma", end < piece->member_count ? "," : "");
        visit(exporter, members[first].layer, members[first].program->stages[LIMN_STAGE_SCREEN]);
    }
}

/* Leaves out the members that do nothing. */
static void drop_idle(limn_exporter *exporter, bool warns) {
    limn_piece *piece = &exporter->piece;
    size_t kept = 0;
    for (size_t i = 0; i < piece->member_count; i++) {
        const limn_member member = piece->members[i];
        if (member.program->stages[LIMN_STAGE_SCREEN]) {
            piece->members[kept++] = member;
            continue;
        }
        if (warns)
            limn_warn(exporter->desc->log, "'%s' does nothing as it is set, so it is not exported",
                      member.layer->effect->name);
        limn_program_release((limn_program *)member.program);
    }
    piece->member_count = kept;
}

static void write_effects(limn_exporter *exporter, const char *title, limn_layer *const *layers,
                          size_t count, bool warns) {
    limn_piece *piece = &exporter->piece;
    const limn_backend *backend = exporter->backend;
    const limn_layout *layout = backend->screen;
    if (!layout)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s cannot take '%s': it has no place for an effect on the whole picture",
                    backend->engine.name, title);
    limn_export_begin_piece(exporter, title, layers, count, layout);
    piece->flags = limn_export_format(exporter, "%s %s picture", backend->engine.name,
                                      layout->flags ? layout->flags : backend->flags);
    if (exporter->desc->is_2d)
        limn_export_flag(exporter, "flat");
    drop_idle(exporter, warns);
    if (piece->member_count > 0) {
        each_shader(exporter, survey_pass);
        (layout->describe ? layout->describe : backend->describe)(exporter);
        each_shader(exporter, write_pass);
        choose(piece, 0, 1);
        limn_export_write_files(exporter, layout->files, piece->name,
                                piece->members[0].program->stages[LIMN_STAGE_SCREEN]);
    }
    limn_export_end_piece(exporter);
}

void limn_export_screen(limn_exporter *exporter, limn_layer *layer) {
    const limn_layout *layout = exporter->backend->screen;
    if (!layout || !layout->merges || !exporter->desc->caller)
        write_effects(exporter, layer->effect->name, &layer, 1, true);
}

void limn_export_merged_screen(limn_exporter *exporter) {
    const limn_stack *post = &exporter->desc->scene->post;
    const limn_layout *layout = exporter->backend->screen;
    const bool is_alone = exporter->desc->caller != NULL;
    limn_layer *layers[LIMN_MAX_STACK];
    size_t count = 0;
    for (size_t i = 0; i < post->count; i++)
        if (post->layers[i]->enabled)
            layers[count++] = post->layers[i];
    const char *scene = is_alone ? NULL : exporter->desc->scene_name;
    const char *title = scene ? limn_export_format(exporter, "%s_screen", scene) : "screen";
    if (layout && layout->merges && count > (is_alone ? 0 : 1))
        write_effects(exporter, title, layers, count, is_alone);
}
