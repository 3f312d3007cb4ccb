/* Chooses what to export from a document, draws its textures, and writes the files. */
#include <limn/export.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "encode/folder.h"
#include "encode/format.h"
#include "encode/levels.h"
#include "encode/tga.h"

/* A dot keeps engines from taking it for an asset. */
#define RECORD_NAME ".limn-export"
/* Of the job's thousand steps, those that go to composing; the rest go to encoding. */
enum { STEPS = 1000, COMPOSING_STEPS = 300 };

static bool encode_texture(limn_text *out, const limn_export_file *file, const limn_texture *drawn,
                           limn_error *error) {
    if (limn_has_extension(file->name, ".dds"))
        return limn_encode_dds(out, file, drawn, error);
    if (limn_has_extension(file->name, ".res"))
        return limn_encode_godot3_texture(out, file, drawn, error);
    limn_texture *bytes = limn_texture_as_bytes(drawn, error);
    const bool ok = bytes && (limn_has_extension(file->name, ".tga")
                                  ? limn_encode_tga(out, bytes, error)
                                  : limn_encode_png(out, bytes) || limn_fail_memory(error));
    limn_texture_release(bytes);
    return ok;
}

static bool encode(limn_renderer *renderer, const limn_export_file *file, limn_text *out,
                   limn_error *error) {
    if (file->text) {
        limn_text_add(out, file->text);
        return true;
    }
    limn_texture *drawn = file->texture->pixels
                              ? limn_texture_retain(file->texture)
                              : limn_renderer_bake(renderer, file->texture, error);
    const bool ok = drawn && encode_texture(out, file, drawn, error);
    limn_texture_release(drawn);
    return ok;
}

static bool report_composing(void *user, size_t done, size_t total) {
    const limn_progress *whole = user;
    return !whole->report ||
           whole->report(whole->user, total ? COMPOSING_STEPS * done / total : 0, STEPS);
}

static bool report_encoding(limn_progress whole, size_t done, size_t total, limn_error *error) {
    const size_t step = COMPOSING_STEPS + (STEPS - COMPOSING_STEPS) * done / total;
    return !whole.report || whole.report(whole.user, step, STEPS) || limn_fail(error, "cancelled");
}

static bool save(limn_renderer *renderer, const limn_export *made, const limn_folder_job *job,
                 limn_progress progress, limn_error *error) {
    limn_folder_file *files = limn_alloc(made->count, sizeof *files, error);
    bool ok = files != NULL;
    for (size_t i = 0; ok && i < made->count; i++) {
        files[i].name = made->files[i].name;
        ok = encode(renderer, &made->files[i], &files[i].bytes, error) &&
             report_encoding(progress, i + 1, made->count, error);
    }
    ok = ok && limn_write_folder(job, files, made->count, error);
    for (size_t i = 0; files && i < made->count; i++)
        limn_text_free(&files[i].bytes);
    free(files);
    return ok;
}

/* The sky, a picture, and the surroundings that a preset is shown in are not what was asked for. */
static bool is_wanted(const limn_document *document, const limn_material *material,
                      const char *scene_name) {
    const limn_scene *scene = document->scene;
    if (material == scene->sky || material == scene->environment)
        return false;
    if (strcmp(document->kind, "image") == 0)
        return material->effects.count + scene->effects.count > 0;
    if (strcmp(document->kind, "preset") != 0 || !scene_name)
        return true;
    /* Of a preview, the first object shows the preset off, and any water puts caustics on it. */
    const bool any_object =
        !document->only_preview || limn_material_look(material).liquid == LIMN_ON;
    for (size_t i = 0; i < scene->object_count && (i == 0 || any_object); i++)
        if (scene->objects[i]->material == material)
            return true;
    return strcmp(material->name, scene_name) == 0;
}

/* A folder keeps its first seed, so that an engine's references outlast changes to the scene. */
static uint64_t find_seed(const limn_document *document, const char *folder) {
    char *path = limn_path_join(folder, LIMN_SEED_FILE, NULL);
    char *kept = path ? (char *)limn_file_read(path, NULL, NULL) : NULL;
    size_t size = 0;
    uint8_t *scene =
        !kept && document->file_count ? limn_file_read(document->files[0], &size, NULL) : NULL;
    const uint64_t seed =
        kept ? strtoull(kept, NULL, 16)
             : limn_hash(limn_hash(LIMN_HASH_START, folder, strlen(folder)), scene, size);
    free(scene);
    free(kept);
    free(path);
    return seed;
}

bool limn_save_export(limn_renderer *renderer, const limn_document *document, const char *folder,
                      const limn_export_options *options, limn_error *error) {
    limn_material **materials = limn_alloc(document->material_count + 1, sizeof *materials, error);
    if (!materials)
        return false;
    limn_export_desc desc = {options->engine,     document->scene,
                             materials,           .post = !options->material,
                             .kit = options->kit, .log = options->log};
    desc.png = options->png;
    desc.seed = find_seed(document, folder);
    limn_progress progress = options->progress;
    desc.progress = (limn_progress){report_composing, &progress};
    if (options->material)
        materials[desc.material_count++] =
            limn_document_material(document, options->material, error);
    for (size_t i = 0; !options->material && i < document->material_count; i++)
        if (is_wanted(document, document->materials[i], options->scene_name))
            materials[desc.material_count++] = document->materials[i];
    /* Like names are numbered in the document's order, whichever of them is asked for. */
    desc.others = document->materials;
    while (options->material && materials[0] && desc.others[desc.other_count] != materials[0])
        desc.other_count++;
    desc.scene_name = options->material ? NULL : options->scene_name;
    limn_export *made =
        !options->material || materials[0] ? limn_export_create(&desc, error) : NULL;
    const limn_folder_job job = {folder,         RECORD_NAME,    document,
                                 options->force, options->wrote, options->user};
    const bool ok = made && (made->count > 0 || limn_fail(error, "there is nothing to export")) &&
                    save(renderer, made, &job, progress, error);
    limn_export_destroy(made);
    free(materials);
    return ok;
}
