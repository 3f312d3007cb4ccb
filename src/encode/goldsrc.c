/* Brings a map's caustics into a Half-Life mod's folder. */
#include <inttypes.h>
#include <limn/goldsrc.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/math.h"
#include "base/memory.h"
#include "encode/overlay.h"
#include "encode/spr.h"

/* Holds a line for each file written, with a hash that shows whether it has been changed since. */
#define RECORD_NAME "limn_caustics.txt"
#define RECORD_TITLE "Files written by limn, which it may replace:\n"

enum { SPRITE_SIZE = 128, SPRITE_FRAMES = 40, SPRITE_RINGS = 5, MAX_OWN_FRAMES = 256 };
enum { POLYGONS, SPRITE, CLIENT, RECORD, FILE_COUNT };

typedef struct mod_file {
    limn_text name, bytes;
    char *path;
} mod_file;

static const char *find_map(const limn_document *document, limn_error *error) {
    for (size_t i = 0; i < document->file_count; i++)
        if (limn_has_extension(document->files[i], ".bsp"))
            return document->files[i];
    (void)limn_fail(error, "a goldsrc export needs a .bsp map as its input");
    return NULL;
}

/* One cell of the user's own sheet, over black. */
static void cut_frame(const limn_texture *sheet, const float *grid, size_t cell, uint8_t *out) {
    const float cell_at[2] = {fmodf((float)cell, grid[0]), floorf((float)cell / grid[0])};
    for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE; i++, out += 4) {
        const int pixel[2] = {i % SPRITE_SIZE, i / SPRITE_SIZE};
        float uv[2];
        for (int axis = 0; axis < 2; axis++) {
            const float edge =
                0.5F * grid[axis] / (float)(axis == 0 ? sheet->width : sheet->height);
            const float within =
                glm_clamp(((float)pixel[axis] + 0.5F) / SPRITE_SIZE, edge, 1 - edge);
            uv[axis] = (cell_at[axis] + within) / grid[axis];
        }
        limn_vec4 texel;
        limn_texture_sample(sheet, uv[0], uv[1], false, texel);
        for (int c = 0; c < 3; c++)
            out[c] = (uint8_t)lroundf(glm_clamp_zo(texel[c] * texel[3]) * 255);
    }
}

static bool make_sprite(limn_renderer *renderer, const limn_layer *caustics, limn_text *file,
                        limn_error *error) {
    const limn_param *param = limn_effect_find_param(limn_layer_effect(caustics), "texture", error);
    if (!param)
        return false;
    const limn_texture *sheet = limn_layer_map(caustics, param)->texture;
    const float *grid = limn_setting_of(caustics, "grid");
    const float last = limn_setting_of(caustics, "last")[0];
    const bool is_own = sheet && sheet->pixels;
    const size_t cells = (size_t)glm_min(grid[0] * grid[1], last >= 1 ? last : FLT_MAX);
    const size_t count = !is_own ? SPRITE_FRAMES : cells < MAX_OWN_FRAMES ? cells : MAX_OWN_FRAMES;
    const size_t frame_size = (size_t)SPRITE_SIZE * SPRITE_SIZE * 4;
    limn_caustics pattern = {renderer, {SPRITE_SIZE, SPRITE_SIZE}, .scale = SPRITE_RINGS};
    const limn_frame_source source = limn_caustics_frames(&pattern);
    uint8_t *pixels = limn_alloc(count, frame_size, error);
    bool ok = pixels != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        if (is_own)
            cut_frame(sheet, grid, i * cells / count, pixels + i * frame_size);
        else
            ok = source.read(source.user, source.loop * (double)i / (double)count,
                             pixels + i * frame_size, error);
    }
    const float *tint = limn_setting_of(caustics, "tint");
    const float strongest = glm_max(glms_vec3_max(limn_v3(tint)), 1e-6F);
    for (size_t c = 0; ok && c < 3; c++) {
        const float share = limn_srgb_encode(glm_max(tint[c], 0) / strongest);
        for (size_t i = c; i < count * frame_size; i += 4)
            pixels[i] = (uint8_t)(pixels[i] * share + 0.5F);
    }
    ok = ok &&
         limn_encode_spr(file, pixels, SPRITE_SIZE, SPRITE_SIZE, count, LIMN_ALPHA_BLACK, error);
    free(pixels);
    return ok;
}

static bool append_file(limn_text *text, const char *path, limn_error *error) {
    size_t size = 0;
    uint8_t *bytes = limn_file_read(path, &size, error);
    const bool ok = bytes != NULL;
    if (ok)
        limn_text_append(text, bytes, size);
    free(bytes);
    return ok && (!text->failed || limn_fail_memory(error));
}

static bool make_files(limn_renderer *renderer, const limn_document *document, mod_file *files,
                       limn_error *error) {
    const char *map = find_map(document, error);
    if (!map)
        return false;
    const char *name = limn_path_name(map);
    limn_text_printf(&files[POLYGONS].name, "maps/%.*s.caustics", (int)strlen(name) - 4, name);
    limn_text_add(&files[SPRITE].name, "sprites/limn_caustics.spr");
    limn_text_add(&files[CLIENT].name, "cl_dll/limn_caustics.c");
    limn_text_add(&files[RECORD].name, RECORD_NAME);
    const limn_scene *scene = document->scene;
    limn_layer *caustics = scene->caustics ? limn_layer_retain(scene->caustics)
                                           : limn_layer_create(scene->library, "caustics", error);
    const bool ok =
        caustics && limn_encode_overlay(&files[POLYGONS].bytes, map, caustics, error) &&
        make_sprite(renderer, caustics, &files[SPRITE].bytes, error) &&
        append_file(&files[CLIENT].bytes, "limn:targets/goldsrc/limn_caustics.c", error);
    limn_layer_release(caustics);
    return ok;
}

static bool is_recorded(const limn_text *record, const mod_file *file, const limn_text *bytes,
                        limn_text *line) {
    line->length = 0;
    limn_text_printf(line, "%016" PRIx64 " %s\n",
                     limn_hash(LIMN_HASH_START, limn_text_string(bytes), bytes->length),
                     limn_text_string(&file->name));
    return strstr(limn_text_string(record), limn_text_string(line)) != NULL;
}

static bool refuse(const mod_file *file, limn_error *error) {
    return limn_fail_in(error, file->path,
                        "limn did not write this file, or it has been changed "
                        "since; --force replaces it");
}

/* Checks that each file may be written, and adds it to the record. */
static bool claim(mod_file *files, bool force, limn_error *error) {
    limn_text *record = &files[RECORD].bytes;
    if (limn_file_exists(files[RECORD].path) && !append_file(record, files[RECORD].path, error))
        return false;
    if (!limn_starts_with(limn_text_string(record), RECORD_TITLE)) {
        if (record->length > 0 && !force)
            return refuse(&files[RECORD], error);
        record->length = 0;
        limn_text_add(record, RECORD_TITLE);
    }
    limn_text line = {0};
    bool ok = true;
    for (mod_file *file = files; ok && file < files + RECORD; file++) {
        if (!is_recorded(record, file, &file->bytes, &line))
            limn_text_add(record, limn_text_string(&line));
        limn_text old = {0};
        if (!force && limn_file_exists(file->path))
            ok = append_file(&old, file->path, error) &&
                 (is_recorded(record, file, &old, &line) || refuse(file, error));
        limn_text_free(&old);
    }
    limn_text_free(&line);
    return ok && (!record->failed || limn_fail_memory(error));
}

static bool write_file(const mod_file *file, limn_error *error) {
    char *folder = limn_path_folder(file->path, error);
    const bool ok = folder && (!*folder || limn_folder_create(folder, error)) &&
                    limn_file_write(file->path, file->bytes.bytes, file->bytes.length, error);
    free(folder);
    return ok;
}

bool limn_export_goldsrc(limn_renderer *renderer, const limn_document *document, const char *folder,
                         const limn_goldsrc_options *options, limn_error *error) {
    static const limn_goldsrc_options defaults;
    options = options ? options : &defaults;
    mod_file files[FILE_COUNT] = {0};
    bool ok = make_files(renderer, document, files, error);
    for (int i = 0; ok && i < FILE_COUNT; i++)
        ok = (files[i].path = limn_path_join(folder, limn_text_string(&files[i].name), error)) &&
             limn_check_output(document, files[i].path, error);
    /* The record goes first, so that an export that stops half way can be run again. */
    ok = ok && claim(files, options->force, error) && write_file(&files[RECORD], error);
    for (int i = 0; ok && i < RECORD; i++)
        if ((ok = write_file(&files[i], error)) && options->wrote)
            options->wrote(options->user, files[i].path);
    for (int i = 0; i < FILE_COUNT; i++) {
        limn_text_free(&files[i].name);
        limn_text_free(&files[i].bytes);
        free(files[i].path);
    }
    return ok;
}
