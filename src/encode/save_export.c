/* Chooses what to export from a document, draws its textures, and writes the files. */
#include <limn/export.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "encode/folder.h"
#include "encode/format.h"
#include "encode/hak.h"
#include "encode/sharing.h"
#include "encode/tga.h"
#include "encode/wanted.h"
#include "load/game_file.h"
#include "material/bytes.h"
#include "material/floats.h"

/* Engines do not import a file whose name starts with a dot. */
#define RECORD_NAME ".limn-export"
/* Where each part of the job starts, among its thousand steps. */
enum { ENCODING = 300, WRITING = 900, STEPS = 1000 };

typedef struct job_part {
    limn_progress whole;
    size_t first, last;
} job_part;

static bool encode_texture(limn_text *out, const limn_export_file *file, const limn_texture *drawn,
                           limn_error *error) {
    if (limn_has_extension(file->name, ".dds"))
        return limn_encode_dds(out, drawn, file->blended, error);
    if (limn_has_extension(file->name, ".exr"))
        return limn_encode_exr(out, drawn, file->blended, error);
    limn_texture *bytes = file->blended ? limn_texture_without_fringes(drawn, error)
                                        : limn_texture_as_bytes(drawn, error);
    const bool ok = bytes && (limn_has_extension(file->name, ".tga")
                                  ? limn_encode_tga(out, bytes, error)
                                  : limn_encode_png(out, bytes) || limn_fail_memory(error));
    limn_texture_release(bytes);
    return ok;
}

static bool encode(limn_renderer *renderer, const limn_export_file *file, limn_text *out,
                   limn_error *error) {
    if (file->text) {
        limn_text_append(out, file->text, file->size ? file->size : strlen(file->text));
        return true;
    }
    if (!file->texture)
        return true; /* a hak, which is packed last */
    limn_texture *drawn = file->texture->pixels
                              ? limn_texture_retain(file->texture)
                              : limn_renderer_bake(renderer, file->texture, error);
    const bool ok = drawn && encode_texture(out, file, drawn, error);
    limn_texture_release(drawn);
    return ok;
}

static bool report(void *user, size_t done, size_t total) {
    const job_part *part = user;
    const size_t step = part->first + (total ? (part->last - part->first) * done / total : 0);
    return !part->whole.report || part->whole.report(part->whole.user, step, STEPS);
}

/* An export and the bytes of its files. */
typedef struct draft {
    limn_export *made;
    limn_folder_file *files;
} draft;

static bool encode_draft(limn_renderer *renderer, draft *out, limn_progress progress,
                         limn_error *error) {
    const limn_export *made = out->made;
    if (made->count == 0)
        return limn_fail(error, "there is nothing to export");
    job_part encoding = {progress, ENCODING, WRITING};
    out->files = limn_alloc(made->count, sizeof *out->files, error);
    bool ok = out->files != NULL;
    for (size_t i = 0; ok && i < made->count; i++) {
        out->files[i].name = made->files[i].name;
        out->files[i].shared = made->files[i].shared;
        ok = encode(renderer, &made->files[i], &out->files[i].bytes, error) &&
             (report(&encoding, i + 1, made->count) || limn_fail_as(CANCELLED, error, "cancelled"));
    }
    return ok;
}

static bool pack(draft *out, limn_error *error) {
    for (size_t i = 0; i < out->made->count; i++)
        if (!out->made->files[i].text && !out->made->files[i].texture)
            return limn_encode_hak(&out->files[i].bytes, out->files, out->made->count, error);
    return true;
}

static void clear_draft(draft *out) {
    for (size_t i = 0; out->files && i < out->made->count; i++)
        limn_text_free(&out->files[i].bytes);
    free(out->files);
    limn_export_destroy(out->made);
    *out = (draft){0};
}

/* Reuses the folder's saved seed, so that an engine's references survive changes to the scene. */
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

static limn_export *create_one(const limn_document *document, const char *name,
                               limn_export_desc desc, limn_error *error) {
    limn_material *material = limn_document_material(document, name, error);
    if (!material)
        return NULL;
    desc.materials = &material;
    desc.material_count = 1;
    /* Equal names are numbered in the document's order, whichever material is exported. */
    desc.others = document->materials;
    while (desc.others[desc.other_count] != material)
        desc.other_count++;
    const limn_stack *post = &document->scene->post;
    for (size_t i = 0; i < post->count; i++)
        limn_warn(desc.log, "the screen effect '%s' is left out, as only %s was asked for",
                  limn_effect_name(limn_layer_effect(post->layers[i])), name);
    return limn_export_create(&desc, error);
}

static bool is_from_nwn(const limn_document *document) {
    static const char *const kinds[] = {".mdl", ".mtr", ".hak"};
    for (size_t file = 0; file < document->file_count; file++)
        for (size_t i = 0; i < LIMN_COUNT(kinds); i++)
            if (limn_has_extension(document->files[file], kinds[i]))
                return true;
    return false;
}

static limn_export *create_all(const limn_document *document, const limn_export_options *options,
                               limn_export_desc desc, limn_error *error) {
    const limn_short_name name = limn_input_name(options->input ? options->input : "");
    const bool is_preset = strcmp(document->kind, "preset") == 0;
    const bool is_scene = strcmp(document->kind, "scene") == 0;
    desc.post = true;
    desc.scene_name = options->scene_name;
    if (options->input && !desc.scene_name && (is_preset || is_scene)) {
        desc.scene_name = name.text;
        desc.own_names = is_scene;
    }
    /* In a hak, only a preset is one placeable. The game's own files keep their materials' names,
     * by which its meshes find them. */
    desc.own_names |= desc.hak && !is_preset && (desc.scene_name || !is_from_nwn(document));
    desc.only_preview = document->only_preview;
    const bool has_meshes =
        strcmp(document->kind, "model") == 0 || strcmp(document->kind, "map") == 0;
    if (has_meshes && !desc.scene_name && !desc.hak && !desc.is_2d)
        limn_warn(desc.log,
                  "only the %s's materials are exported; for its meshes and lights too, "
                  "export a scene that holds it",
                  document->kind);
    limn_material **materials = limn_alloc(document->material_count, sizeof *materials, error);
    if (!materials)
        return NULL;
    desc.materials = materials;
    desc.material_count = limn_wanted_materials(document, desc.scene_name, desc.log, materials);
    limn_export *made = limn_export_create(&desc, error);
    free(materials);
    return made;
}

static const char *input_of(const limn_document *document, const limn_export_options *options) {
    if (options->input)
        return options->input;
    if (document->file_count > 0)
        return document->files[0];
    if (options->scene_name)
        return options->scene_name;
    return document->material_count > 0 ? document->materials[0]->name : document->kind;
}

/* What a kit and a hak take besides the scene. */
typedef struct extras {
    const char **settings;
    char *placeables;
} extras;

static bool read_extras(const limn_document *document, const limn_export_options *options,
                        extras *out, limn_error *error) {
    out->settings = limn_alloc(document->fact_count + 1, sizeof *out->settings, error);
    if (!out->settings)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < document->fact_count; i++)
        if (strcmp(document->facts[i].name, "kit") == 0)
            out->settings[count++] = document->facts[i].text;
    if (count > 0 && !options->kit)
        limn_warn(options->log, "the scene's `kit` settings are not used, as no kit is exported");
    if (!options->placeables)
        return true;
    if (!options->hak)
        return limn_fail(error, "rows are added to a 2DA only for a hak");
    size_t size = 0;
    out->placeables =
        (char *)limn_read_game_file(options->placeables, "placeables.2da", &size, error);
    /* Old editors end a file with a zero byte or Ctrl-Z. */
    while (out->placeables && size > 0 && strchr("\x1a", out->placeables[size - 1]))
        out->placeables[--size] = '\0';
    return out->placeables && (strlen(out->placeables) == size ||
                               limn_fail_in(error, options->placeables, "not a 2DA in plain text"));
}

/* Composes again for as long as names have to give way, since one piece may use another's files. */
static bool make_draft(limn_renderer *renderer, const limn_export_options *options,
                       const extras *more, limn_sharing *sharing, draft *out, limn_error *error) {
    const limn_document *document = sharing->job->document;
    const limn_short_name owner = limn_input_name(sharing->job->input);
    job_part composing = {options->progress, 0, ENCODING};
    limn_export_desc desc = {.engine = options->engine,
                             .scene = document->scene,
                             .kit = options->kit,
                             .log = options->log,
                             .progress = {report, &composing},
                             .seed = find_seed(document, sharing->job->folder),
                             .gives_way = limn_sharing_gives_way,
                             .user = sharing,
                             .owner = owner.text,
                             .kit_settings = more->settings,
                             .hak = options->hak ? owner.text : NULL,
                             .placeables = more->placeables,
                             .is_2d = options->is_2d};
    do {
        clear_draft(out);
        out->made = options->material ? create_one(document, options->material, desc, error)
                                      : create_all(document, options, desc, error);
        if (!out->made || !encode_draft(renderer, out, composing.whole, error))
            return false;
        /* The first round has said all there is to say. */
        desc.log = (limn_log){0};
        composing.whole = (limn_progress){0};
    } while (limn_sharing_find_clashes(sharing, out->files, out->made->count));
    return limn_sharing_name_notes(sharing, out->files, out->made->count, error) &&
           pack(out, error);
}

bool limn_save_export(limn_renderer *renderer, const limn_document *document, const char *folder,
                      const limn_export_options *options, limn_error *error) {
    job_part writing = {options->progress, WRITING, STEPS};
    const limn_folder_job job = {.folder = folder,
                                 .record = RECORD_NAME,
                                 .document = document,
                                 .force = options->force,
                                 .wrote = options->wrote,
                                 .user = options->user,
                                 .input = input_of(document, options),
                                 .target = options->engine ? options->engine : "",
                                 .progress = {report, &writing},
                                 .log = options->log,
                                 .is_partial = options->material != NULL};
    limn_sharing sharing;
    limn_sharing_begin(&sharing, &job);
    draft out = {0};
    extras more = {0};
    const bool ok = read_extras(document, options, &more, error) &&
                    make_draft(renderer, options, &more, &sharing, &out, error) &&
                    limn_write_folder(&job, out.files, out.made->count, error);
    if (ok)
        limn_sharing_warn(&sharing);
    clear_draft(&out);
    free((void *)more.settings);
    free(more.placeables);
    limn_sharing_end(&sharing);
    return ok;
}
