#include "import/nwn/assets.h"

#include <limn/export.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum { MAX_NAME = 200, MAX_NAMES_IN_WARNING = 40, LONGEST_NAME = 16, PLAIN_SIZE = 64 };
enum { TGA_DESCRIPTOR = 17, TGA_TOP_ROW_FIRST = 0x20 };
/* The game discards alpha up to the first value; above the second, blending would not show. */
enum { ALPHA_DROPPED = 51, ALPHA_SOLID = 240 };

static const char *const texture_extensions[] = {".dds", ".plt", ".tga"};

static const struct {
    const char *fact, *warning;
} gap_names[LIMN_NWN_GAPS] = {
    {"missing_textures", "textures not found, so drawn plain"},
    {"missing_materials", "MTR files not found"},
    {"missing_textures", "textures of spells not found, so drawn with limn's own"},
    {"missing_textures", "textures not found, so taken to be the game's own"},
    {"top_down_tgas", "TGA files stored top row first, which the game and limn show upside down"},
    {"unused_textures", "textures skipped, in slots that limn does not draw"},
    {"unhinted_textures", "textures skipped, as in the game, for want of a renderhint"},
    {"skipped_shaders", "custom shaders are not run"},
    {"skipped_procedures", "TXI procedures skipped"},
    {"missing_chunks", "models that emitters throw not found"},
    {"missing_supermodels", "supermodel not found, so its animations are missing"},
    {"skipped_references", "referenced models skipped"},
    {"still_animmeshes", "vertex animation skipped, on the animmesh nodes"},
};

void limn_nwn_note(limn_nwn_assets *assets, limn_nwn_gap gap, const char *name) {
    limn_table *noted = &assets->noted[gap];
    if (limn_nwn_get(noted, name))
        return;
    if (noted->count < MAX_NAMES_IN_WARNING)
        limn_text_printf(&assets->gaps[gap], "%s%.64s", noted->count ? ", " : "", name);
    else if (noted->count == MAX_NAMES_IN_WARNING)
        limn_text_add(&assets->gaps[gap], " and more");
    assets->out_of_memory |= !limn_nwn_put(noted, name, assets, NULL) ||
                             !limn_import_fact(assets->import, gap_names[gap].fact, name);
}

bool limn_nwn_assets_end(limn_nwn_assets *assets, bool ok) {
    for (int gap = 0; gap < LIMN_NWN_GAPS; gap++) {
        if (ok && assets->gaps[gap].length)
            limn_import_warn(assets->import, "%s: %s: %s", assets->path, gap_names[gap].warning,
                             limn_text_string(&assets->gaps[gap]));
        limn_text_free(&assets->gaps[gap]);
        limn_table_free(&assets->noted[gap], NULL);
    }
    for (size_t i = 0; i < assets->owned_count; i++)
        limn_texture_release(assets->owned[i]);
    free(assets->owned);
    limn_table_free(&assets->pictures, NULL);
    limn_table_free(&assets->mtrs, NULL);
    limn_table_free(&assets->materials, NULL);
    limn_arena_free(&assets->arena);
    return ok && (!assets->out_of_memory || limn_fail_memory(assets->import->error));
}

/* The game's names have no extension, but some exporters leave one on. */
static int stem_length(const char *name) {
    static const char *const extensions[] = {".tga", ".dds", ".plt", ".mtr",
                                             ".bmp", ".png", ".mdl"};
    size_t length = strlen(name);
    for (size_t i = 0; i < LIMN_COUNT(extensions); i++)
        if (limn_has_extension(name, extensions[i]))
            length -= strlen(extensions[i]);
    return length < MAX_NAME ? (int)length : MAX_NAME;
}

/* Of several kinds of file in one place, the first is taken. */
static char *find_any(const limn_nwn_assets *assets, const char *name, limn_strings extensions) {
    char files[LIMN_COUNT(texture_extensions)][MAX_NAME + 8];
    const char *names[LIMN_COUNT(texture_extensions)];
    name = strlen(name) < MAX_NAME ? name : limn_path_name(name);
    for (size_t i = 0; i < extensions.count; i++) {
        (void)snprintf(files[i], sizeof files[i], "%.*s%s", stem_length(name), name,
                       extensions.items[i]);
        names[i] = files[i];
    }
    return limn_import_find_any(assets->import, assets->path,
                                (limn_strings){names, extensions.count});
}

char *limn_nwn_find_file(const limn_nwn_assets *assets, const char *name, const char *extension) {
    return find_any(assets, name, (limn_strings){&extension, 1});
}

static bool open_text(limn_nwn_assets *assets, const char *path, limn_nwn_lines *lines) {
    size_t size = 0;
    uint8_t *bytes = limn_import_file(assets->import, path, &size);
    limn_error *error = assets->import->error;
    const bool ok =
        bytes &&
        (strlen((const char *)bytes) + 1 >= size || limn_fail_in(error, path, LIMN_NWN_NOT_TEXT)) &&
        limn_nwn_open(lines, &assets->arena, path, bytes, size, error);
    free(bytes);
    return ok;
}

static bool read_mtr(limn_nwn_assets *assets, const char *path, limn_nwn_mtr *mtr) {
    const char *name = limn_path_name(path);
    limn_nwn_lines lines;
    mtr->name = limn_arena_text(&assets->arena, name, (size_t)stem_length(name));
    return (mtr->name || limn_fail_memory(assets->import->error)) &&
           open_text(assets, path, &lines) && limn_nwn_parse_mtr(&lines, mtr);
}

const limn_nwn_mtr *limn_nwn_own_mtr(limn_nwn_assets *assets) {
    limn_nwn_mtr *mtr = limn_nwn_alloc(&assets->arena, 1, sizeof *mtr, assets->import->error);
    return mtr && read_mtr(assets, assets->path, mtr) ? mtr : NULL;
}

const limn_nwn_mtr *limn_nwn_find_mtr(limn_nwn_assets *assets, const char *name) {
    limn_nwn_mtr *mtr = limn_nwn_get(&assets->mtrs, name);
    if (mtr)
        return mtr;
    mtr = limn_nwn_alloc(&assets->arena, 1, sizeof *mtr, assets->import->error);
    char *path = limn_nwn_find_file(assets, name, ".mtr");
    const bool ok = mtr && (!path || read_mtr(assets, path, mtr)) &&
                    limn_nwn_put(&assets->mtrs, name, mtr, assets->import->error);
    free(path);
    return ok ? mtr : NULL;
}

static size_t texel_count(const limn_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

static limn_texture *own(limn_nwn_assets *assets, limn_texture *texture) {
    if (texture && LIMN_PUSH(assets->owned, assets->owned_count, assets->owned_capacity, texture,
                             assets->import->error))
        return texture;
    limn_texture_release(texture);
    return NULL;
}

/* A copy to change, which the assets own. With no suffix, it is the same texture to the game. */
static limn_texture *copy_texture(limn_nwn_assets *assets, const limn_texture *texture,
                                  const char *suffix) {
    char name[MAX_NAME + 16];
    const char *file = limn_path_name(texture->name);
    (void)snprintf(name, sizeof name, "%.*s_%s", stem_length(file), file, suffix);
    return own(assets,
               limn_texture_create(*suffix ? name : texture->name, texture->width, texture->height,
                                   LIMN_RGBA8, texture->pixels, assets->import->error));
}

limn_texture *limn_nwn_plain_texture(limn_nwn_assets *assets, const char *name) {
    char marked[MAX_NAME + 16];
    (void)snprintf(marked, sizeof marked, LIMN_GAME_TEXTURE "%.*s", stem_length(name), name);
    limn_texture *grey = limn_texture_create(marked, PLAIN_SIZE, PLAIN_SIZE, LIMN_RGBA8, NULL,
                                             assets->import->error);
    for (size_t i = 0; grey && i < texel_count(grey); i++)
        memcpy((uint8_t *)grey->pixels + 4 * i, (const uint8_t[]){128, 128, 128, 255}, 4);
    return own(assets, grey);
}

/* It is a cutout, as the game's texture may call for. Its TXI is the game's to apply. */
static bool leave_to_the_game(limn_nwn_assets *assets, const char *name,
                              limn_nwn_picture *picture) {
    const size_t length = (size_t)stem_length(name);
    const size_t fitting =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (length == 0 || length > LONGEST_NAME || fitting < length)
        return true;
    limn_nwn_note(assets, LIMN_NWN_GAME_TEXTURE, name);
    picture->blend = LIMN_BLEND_CUTOUT;
    picture->txi.environment = picture->txi.shiny_environment = NULL;
    picture->views[LIMN_NWN_AS_IS] = limn_nwn_plain_texture(assets, name);
    return picture->views[LIMN_NWN_AS_IS];
}

/* The game takes a TGA's first row as its bottom, whatever the header says. */
static limn_texture *turn_as_the_game_does(limn_nwn_assets *assets, const char *path,
                                           const char *name, limn_texture *upright) {
    size_t size = 0;
    uint8_t *bytes = limn_import_file(assets->import, path, &size);
    if (!bytes)
        return NULL;
    const bool is_tga = limn_has_extension(path, ".tga");
    const bool top_first = is_tga
                               ? size > TGA_DESCRIPTOR && bytes[TGA_DESCRIPTOR] & TGA_TOP_ROW_FIRST
                               : limn_starts_with((const char *)bytes, "DDS ");
    free(bytes);
    if (!top_first)
        return upright;
    if (is_tga)
        limn_nwn_note(assets, LIMN_NWN_TOP_DOWN, name);
    limn_texture *turned = copy_texture(assets, upright, "");
    const size_t pitch = (size_t)upright->width * 4, height = (size_t)upright->height;
    for (size_t y = 0; turned && y < height; y++)
        memcpy((uint8_t *)turned->pixels + y * pitch,
               (const uint8_t *)upright->pixels + (height - 1 - y) * pitch, pitch);
    return turned;
}

/* The game blends everything. Cutting out needs no sorting, so it is used for mere soft edges. */
static limn_blend classify_alpha(const limn_texture *texture) {
    const uint8_t *texels = texture->pixels;
    size_t dropped = 0, partial = 0;
    for (size_t i = 0; i < texel_count(texture); i++) {
        dropped += texels[i * 4 + 3] <= ALPHA_DROPPED;
        partial += texels[i * 4 + 3] > ALPHA_DROPPED && texels[i * 4 + 3] < ALPHA_SOLID;
    }
    if (partial * 3 > texel_count(texture) - dropped)
        return LIMN_BLEND_ALPHA;
    return dropped ? LIMN_BLEND_CUTOUT : LIMN_BLEND_OPAQUE;
}

static bool read_texture(limn_nwn_assets *assets, const char *name, limn_nwn_picture *picture) {
    char *path =
        find_any(assets, name, (limn_strings){texture_extensions, LIMN_COUNT(texture_extensions)});
    if (!path)
        return !assets->import->options->game_textures || leave_to_the_game(assets, name, picture);
    limn_texture *texture = limn_import_texture(assets->import, path);
    if (texture && texture->format != LIMN_RGBA8) {
        limn_fail_in(assets->import->error, path, "not an 8-bit TGA or DDS picture");
        texture = NULL;
    }
    if (texture && !limn_has_extension(path, ".plt"))
        texture = turn_as_the_game_does(assets, path, name, texture);
    free(path);
    picture->views[LIMN_NWN_AS_IS] = texture;
    if (texture)
        picture->blend = classify_alpha(texture);
    return texture;
}

limn_nwn_picture *limn_nwn_find_picture(limn_nwn_assets *assets, const char *name) {
    limn_error *error = assets->import->error;
    limn_nwn_picture *picture = limn_nwn_get(&assets->pictures, name);
    if (picture)
        return picture;
    picture = limn_nwn_alloc(&assets->arena, 1, sizeof *picture, error);
    if (!picture)
        return NULL;
    /* A negative number is one that the file did not give. */
    picture->txi = (limn_nwn_txi){
        .columns = 1, .rows = 1, .fps = -1, .speed = -1, .amplitude = -1, .mipmap = 1, .filter = 1};
    picture->blend = LIMN_BLEND_OPAQUE;
    char *path = limn_nwn_find_file(assets, name, ".txi");
    limn_nwn_lines lines;
    const bool ok =
        (!path || (open_text(assets, path, &lines) && limn_nwn_parse_txi(&lines, &picture->txi))) &&
        read_texture(assets, name, picture) &&
        limn_nwn_put(&assets->pictures, name, picture, error);
    free(path);
    return ok ? picture : NULL;
}

limn_texture *limn_nwn_picture_view(limn_nwn_assets *assets, limn_nwn_picture *picture,
                                    limn_nwn_view view) {
    if (picture->views[view])
        return picture->views[view];
    static const char *const suffixes[LIMN_NWN_VIEWS] = {"", "", "solid", "reflection"};
    limn_texture *copy = copy_texture(assets, picture->views[LIMN_NWN_AS_IS], suffixes[view]);
    for (size_t i = 0; copy && i < texel_count(copy); i++) {
        uint8_t *texel = (uint8_t *)copy->pixels + i * 4;
        if (view == LIMN_NWN_REFLECTION)
            texel[0] = (uint8_t)(255 - texel[3]);
        if (view != LIMN_NWN_SOLID)
            texel[1] = texel[2] = view == LIMN_NWN_RED ? texel[0] : 0;
        texel[3] = 255;
    }
    picture->views[view] = copy;
    return copy;
}
