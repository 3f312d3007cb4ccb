/* An export's memory: its texts, names and files. */
#include "export/exporter.h"

#include <stdlib.h>
#include <string.h>

#include "export/foreign.h"
#include "scene/moment.h"

#define LONGEST_NAME 48

/* A composer that is shipped within an engine needs no other's. */
#ifdef LIMN_ONLY_BACKEND
static const limn_backend *const backends[] = {&LIMN_ONLY_BACKEND};
#else
static const limn_backend *const backends[] = {
    &limn_godot4_backend, &limn_godot3_backend, &limn_three_backend, &limn_glsl_backend,
    &limn_raylib_backend, &limn_unity_backend,  &limn_agk_backend,   &limn_nwn_backend};
#endif

const limn_engine *limn_engine_at(size_t index) {
    return index < LIMN_COUNT(backends) ? &backends[index]->engine : NULL;
}

limn_text *limn_export_text(limn_exporter *exporter) {
    return limn_scratch_text(&exporter->make, &exporter->texts);
}

const char *limn_export_format(limn_exporter *exporter, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = limn_scratch_format(&exporter->make, format, args);
    va_end(args);
    return text;
}

limn_text *limn_export_part(limn_exporter *exporter, const char *name) {
    limn_piece *piece = &exporter->piece;
    for (size_t i = 0; i < piece->part_count; i++)
        if (strcmp(piece->part_names[i], name) == 0)
            return piece->parts[i];
    if (piece->part_count == LIMN_MAX_PARTS)
        limn_refuse(&exporter->make, (limn_place){0}, "a target has too many parts");
    piece->part_names[piece->part_count] = name;
    return piece->parts[piece->part_count++] = limn_export_text(exporter);
}

/* Windows keeps names for devices, whatever the extension; and C has an atomic_load of its own. */
static bool is_reserved(const char *name) {
    static const char *const words[] = {"con", "prn", "aux", "nul", "atomic", NULL};
    const bool is_port = limn_starts_with(name, "com") || limn_starts_with(name, "lpt");
    return limn_find_word(words, name) >= 0 || (is_port && strlen(name) == 4 && name[3] <= '9');
}

const char *limn_export_word(limn_exporter *exporter, const char *wanted) {
    char word[LONGEST_NAME + 1] = "";
    size_t length = 0;
    for (const char *c = wanted; *c && length < LONGEST_NAME; c++) {
        if (*c >= 'A' && *c <= 'Z')
            word[length++] = (char)(*c - 'A' + 'a');
        else if ((*c >= 'a' && *c <= 'z') || (*c >= '0' && *c <= '9'))
            word[length++] = *c;
        else if (length > 0 && word[length - 1] != '_')
            word[length++] = '_';
    }
    if (length > 0 && word[length - 1] == '_')
        word[length - 1] = '\0';
    /* Names in other scripts would all come out alike, so a hash tells them apart. */
    for (const char *c = wanted; *c; c++)
        if ((unsigned char)*c >= 0x80)
            return limn_export_format(
                exporter, "material_%s%s%06x", word, *word ? "_" : "",
                (unsigned)(limn_hash(LIMN_HASH_START, wanted, strlen(wanted)) >> 40));
    return *word >= 'a' && !is_reserved(word)
               ? limn_export_format(exporter, "%s", word)
               : limn_export_format(exporter, "material%s%s", *word ? "_" : "", word);
}

void limn_export_take(limn_exporter *exporter, const char *name) {
    int *uses = limn_make(&exporter->make, 1, sizeof *uses);
    limn_export_require(exporter,
                        limn_table_put(&exporter->names, name, uses, exporter->make.error));
}

const char *limn_export_name(limn_exporter *exporter, const char *wanted) {
    const char *stem = limn_export_word(exporter, wanted);
    /* A stem remembers its last number, so many like names do not take quadratic time. */
    int *uses = limn_table_get(&exporter->names, stem);
    const char *name = stem;
    while (uses && limn_table_get(&exporter->names, name))
        name = limn_export_format(exporter, "%s_%d", stem, ++*uses + 1);
    limn_export_take(exporter, name);
    return name;
}

const char *limn_export_known(const limn_exporter *exporter, const void *address) {
    return limn_table_find(&exporter->known, &address, sizeof address);
}

void limn_export_note(limn_exporter *exporter, const void *address, const char *text) {
    limn_export_require(exporter, limn_table_store(&exporter->known, &address, sizeof address,
                                                   (void *)text, exporter->make.error));
}

void limn_export_add(limn_exporter *exporter, limn_export_file file) {
    limn_export *result = exporter->result;
    limn_error *error = exporter->make.error;
    if (limn_table_get(&exporter->files, file.name))
        limn_refuse(&exporter->make, (limn_place){0},
                    "two files would be called %s: rename a material or the scene", file.name);
    limn_export_require(exporter, limn_table_put(&exporter->files, file.name, exporter, error));
    limn_export_require(exporter, LIMN_PUSH(result->files, result->count, exporter->file_capacity,
                                            (limn_export_file){0}, error));
    const char *text = file.text;
    const size_t size = text && !file.size ? strlen(text) : file.size;
    file.name = limn_copy_text(file.name, error);
    file.text = text ? limn_alloc(size + 1, 1, error) : NULL;
    if (file.text)
        memcpy(file.text, text, size);
    limn_texture_retain(file.texture);
    result->files[result->count - 1] = file;
    limn_export_require(exporter, file.name && (file.text || !text));
}

const char *limn_export_floats(limn_exporter *exporter, const float *values, int count) {
    limn_text *text = limn_export_text(exporter);
    for (int i = 0; i < count; i++)
        limn_text_printf(text, "%s%s", i ? ", " : "",
                         limn_scratch_float(&exporter->make, values[i]));
    return limn_text_string(text);
}

const char *limn_export_value(limn_exporter *exporter, const limn_uniform *uniform,
                              const char *open, const char *close) {
    if (uniform->type == LIMN_BOOL)
        return uniform->value[0] != 0 ? "true" : "false";
    if (uniform->type == LIMN_INT)
        return limn_export_format(exporter, "%s", limn_number(uniform->value[0]).text);
    const int size = limn_type_size(uniform->type);
    const char *floats = limn_export_floats(exporter, uniform->value, size);
    return size == 1 ? floats : limn_export_format(exporter, "%s%s%s", open, floats, close);
}

static const limn_backend *find_backend(const char *name, limn_error *error) {
    const char *names[LIMN_COUNT(backends) + 1] = {0};
    for (size_t i = 0; i < LIMN_COUNT(backends); i++) {
        names[i] = backends[i]->engine.name;
        if (name && strcmp(names[i], name) == 0)
            return backends[i];
    }
    limn_error_choices(error, names, name ? name : "");
    return NULL;
}

static void find_moment(limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    limn_compiled *fog = scene->fog ? limn_layer_compile(scene->fog, exporter->make.error) : NULL;
    limn_export_require(exporter, fog || !scene->fog);
    const limn_box bounds = limn_box_empty();
    limn_view view;
    limn_scene_view(scene, 0, (float)scene->size[0] / (float)scene->size[1], &bounds, &view);
    const limn_eye eye = limn_eye_of(scene, &view);
    limn_moment_of(scene, 0, &eye, scene->size, scene->fog, fog, &exporter->moment);
}

static void report(limn_exporter *exporter, size_t done) {
    const limn_export_desc *desc = exporter->desc;
    const size_t total = desc->material_count + (desc->post ? desc->scene->post.count : 0);
    if (desc->progress.report && !desc->progress.report(desc->progress.user, done, total))
        limn_give_up(&exporter->make, LIMN_ERROR_CANCELLED);
}

static void refuse_2d(limn_exporter *exporter) {
    limn_text *names = limn_export_text(exporter);
    for (size_t i = 0; i < LIMN_COUNT(backends); i++)
        if (backends[i]->sprite)
            limn_text_printf(names, "%s%s", names->length ? ", " : "", backends[i]->engine.name);
    limn_refuse(&exporter->make, (limn_place){0}, "%s has no 2D export; these have: %s",
                exporter->backend->engine.name, limn_text_string(names));
}

static bool run(limn_exporter *exporter) {
    if (setjmp(exporter->make.escape))
        return false;
    const limn_export_desc *desc = exporter->desc;
    const limn_backend *backend = exporter->backend;
    if (desc->kit && !backend->write_kit)
        limn_refuse(&exporter->make, (limn_place){0}, "%s has no kit", backend->engine.name);
    if (desc->hak && !backend->write_hak)
        limn_refuse(&exporter->make, (limn_place){0}, "%s has no hak", backend->engine.name);
    if (desc->is_2d && !backend->sprite)
        refuse_2d(exporter);
    find_moment(exporter);
    if (!desc->is_2d)
        limn_export_name_scene(exporter);
    for (size_t i = 0; i < desc->scene->object_count && !exporter->liquid; i++)
        if (limn_material_look(desc->scene->objects[i]->material).liquid == LIMN_ON)
            exporter->liquid = desc->scene->objects[i];
    for (size_t i = 0; i < desc->other_count; i++)
        limn_export_skip(exporter, desc->others[i]);
    for (size_t i = 0; i < desc->material_count; i++) {
        report(exporter, i);
        (desc->is_2d ? limn_export_sprite : limn_export_material)(exporter, desc->materials[i]);
    }
    for (size_t i = 0; desc->post && i < desc->scene->post.count; i++) {
        report(exporter, desc->material_count + i);
        if (desc->scene->post.layers[i]->enabled)
            limn_export_screen(exporter, desc->scene->post.layers[i]);
    }
    if (desc->post)
        limn_export_merged_screen(exporter);
    if (exporter->scene && !desc->hak)
        limn_export_scene(exporter);
    if (desc->kit)
        backend->write_kit(exporter);
    if (desc->hak)
        backend->write_hak(exporter);
    return true;
}

limn_export *limn_export_create(const limn_export_desc *desc, limn_error *error) {
    const limn_backend *backend = find_backend(desc->engine, error);
    limn_exporter *exporter = backend ? limn_alloc(1, sizeof *exporter, error) : NULL;
    if (!exporter)
        return NULL;
    exporter->make = (limn_maker){&exporter->arena, .error = error};
    exporter->desc = desc;
    exporter->backend = backend;
    limn_export *result = exporter->result = limn_alloc(1, sizeof *result, error);
    bool ok = result && run(exporter);
    limn_export_end_piece(exporter);
    if (!limn_scratch_free(exporter->texts) && ok)
        ok = limn_fail_memory(error);
    limn_table_free(&exporter->names, NULL);
    limn_table_free(&exporter->files, NULL);
    limn_table_free(&exporter->known, NULL);
    limn_arena_free(&exporter->arena);
    free(exporter);
    if (!ok)
        limn_export_destroy(result);
    return ok ? result : NULL;
}

void limn_export_destroy(limn_export *files) {
    if (!files)
        return;
    for (size_t i = 0; i < files->count; i++) {
        free(files->files[i].name);
        free(files->files[i].text);
        limn_texture_release(files->files[i].texture);
    }
    free(files->files);
    free(files);
}
