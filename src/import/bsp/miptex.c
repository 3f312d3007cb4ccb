#include "import/bsp/miptex.h"

#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"

enum { HEADER_SIZE = 40, WAD_HEADER_SIZE = 12, WAD_ENTRY_SIZE = 32 };

void limn_miptex_name(const uint8_t *field, char name[17]) {
    memset(name, 0, 17);
    for (int i = 0; i < 16 && field[i]; i++) {
        const int letter = field[i] >= 'A' && field[i] <= 'Z' ? field[i] + ('a' - 'A') : field[i];
        name[i] = (char)(letter < ' ' || letter > '~' ? '?' : letter);
    }
}

/* The palette follows the fourth mip. */
static bool read_colors(limn_bytes bytes, size_t last_mip, limn_miptex *miptex) {
    const size_t mip_size = (size_t)(miptex->width / 8) * (size_t)(miptex->height / 8);
    if (!limn_bytes_hold(bytes, last_mip, mip_size + 2, 1))
        return false;
    const uint8_t *at = bytes.at + last_mip + mip_size;
    const size_t stated = limn_take_u16(&at);
    const size_t count = stated == 0 || stated > 256 ? 256 : stated;
    miptex->colors = (limn_bytes){at, count * 3};
    return limn_bytes_hold(bytes, (size_t)(at - bytes.at), count, 3);
}

bool limn_miptex_read(const char *path, limn_bytes bytes, bool has_palette, limn_miptex *miptex,
                      limn_error *error) {
    *miptex = (limn_miptex){0};
    if (bytes.size < HEADER_SIZE)
        return limn_fail_in(error, path, "a texture's header is cut short");
    limn_miptex_name(bytes.at, miptex->name);
    const uint8_t *at = bytes.at + 16;
    const uint32_t width = limn_take_u32(&at);
    const uint32_t height = limn_take_u32(&at);
    const uint32_t first_mip = limn_take_u32(&at);
    at += 8;
    const uint32_t last_mip = limn_take_u32(&at);
    if (width > LIMN_MIPTEX_MAX_SIZE || height > LIMN_MIPTEX_MAX_SIZE)
        return limn_fail_in(error, path, "texture '%s' is %ux%u; the limit is %d a side",
                            miptex->name, width, height, LIMN_MIPTEX_MAX_SIZE);
    miptex->width = (int)width;
    miptex->height = (int)height;
    if (first_mip == 0 || width == 0 || height == 0)
        return true;
    if (!limn_bytes_hold(bytes, first_mip, width, height))
        return limn_fail_in(error, path, "the pixels of texture '%s' are cut short", miptex->name);
    miptex->indices = bytes.at + first_mip;
    if (has_palette && !read_colors(bytes, last_mip, miptex))
        return limn_fail_in(error, path, "the palette of texture '%s' is cut short", miptex->name);
    return true;
}

bool limn_wad_open(const char *path, limn_bytes bytes, limn_wad *wad, limn_error *error) {
    if (bytes.size < WAD_HEADER_SIZE ||
        (memcmp(bytes.at, "WAD3", 4) != 0 && memcmp(bytes.at, "WAD2", 4) != 0))
        return limn_fail_in(error, path, "this is not a Half-Life or Quake WAD");
    const uint8_t *at = bytes.at + 4;
    const size_t count = limn_take_u32(&at);
    const size_t offset = limn_take_u32(&at);
    if (!limn_bytes_hold(bytes, offset, count, WAD_ENTRY_SIZE))
        return limn_fail_in(error, path, "the WAD's directory lies past the end of the file");
    *wad = (limn_wad){path, bytes, bytes.at + offset, count, bytes.at[3] == '3'};
    return true;
}

bool limn_wad_name(const limn_wad *wad, size_t index, char name[17]) {
    const uint8_t *entry = wad->directory + index * WAD_ENTRY_SIZE;
    limn_miptex_name(entry + 16, name);
    const bool compressed = entry[13] != 0;
    return entry[12] == (wad->has_palettes ? 'C' : 'D') && !compressed;
}

bool limn_wad_read(const limn_wad *wad, size_t index, limn_miptex *miptex, limn_error *error) {
    const uint8_t *entry = wad->directory + index * WAD_ENTRY_SIZE;
    const size_t offset = limn_take_u32(&entry);
    if (offset > wad->bytes.size)
        return limn_fail_in(error, wad->path, "entry %zu lies past the end of the file", index);
    return limn_miptex_read(wad->path, limn_bytes_from(wad->bytes, offset), wad->has_palettes,
                            miptex, error);
}

limn_palette limn_palette_from(limn_bytes rgb) {
    limn_palette palette = {0};
    if (rgb.size > 0)
        memcpy(&palette, rgb.at, rgb.size < sizeof palette ? rgb.size : sizeof palette);
    return palette;
}

/* Quake's colours come in ramps of 16. Ramps 8 to 13 run from light to dark, the others from dark
 * to light, so greys that follow the ramps keep a texture's relief. */
static limn_palette grey_ramps(void) {
    limn_palette palette;
    for (int i = 0; i < 256; i++) {
        const int step = i >= 128 && i < 224 ? 15 - i % 16 : i % 16;
        memset(palette.colors[i], 16 + step * (i < 16 || i >= 224 ? 14 : 9), 3);
    }
    return palette;
}

bool limn_quake_palette(limn_import *import, const char *beside, limn_palette *palette) {
    char *path = limn_import_find(import, beside, "gfx/palette.lmp");
    if (!path)
        path = limn_import_find(import, beside, "palette.lmp");
    if (!path) {
        limn_import_warn(import, "%s: gfx/palette.lmp was not found, so it is drawn in greys",
                         beside);
        *palette = grey_ramps();
        return true;
    }
    size_t size = 0;
    uint8_t *bytes = limn_import_file(import, path, &size);
    const bool ok =
        bytes && (size >= sizeof *palette ||
                  limn_fail_in(import->error, path, "a palette has 768 bytes, not %zu", size));
    if (ok)
        *palette = limn_palette_from((limn_bytes){bytes, size});
    free(bytes);
    free(path);
    return ok;
}

void limn_sheet_grid(int frame_count, int grid[2]) {
    const int square = (int)ceil(sqrt(frame_count));
    grid[0] = square;
    while (frame_count % grid[0] != 0 && grid[0] <= square * 4)
        grid[0]++;
    if (grid[0] > square * 4)
        grid[0] = square;
    grid[1] = (frame_count + grid[0] - 1) / grid[0];
}

typedef struct color_sum {
    uint64_t rgb[3], count;
} color_sum;

static void add_if_solid(color_sum *sum, const uint8_t *texel) {
    if (texel[3] == 0)
        return;
    for (int c = 0; c < 3; c++)
        sum->rgb[c] += texel[c];
    sum->count++;
}

void limn_fill_holes(limn_texture *texture) {
    const size_t width = (size_t)texture->width;
    const size_t total = width * (size_t)texture->height;
    uint8_t *pixels = texture->pixels;
    color_sum all = {0};
    for (size_t i = 0; i < total; i++)
        add_if_solid(&all, pixels + i * 4);
    const size_t steps[] = {1, total - 1, width, total - width};
    for (size_t i = 0; all.count > 0 && i < total; i++) {
        if (pixels[i * 4 + 3] != 0)
            continue;
        color_sum beside = {0};
        for (size_t k = 0; k < LIMN_COUNT(steps); k++) {
            const size_t other = i + steps[k];
            add_if_solid(&beside, pixels + (other < total ? other : other - total) * 4);
        }
        const color_sum *sum = beside.count > 0 ? &beside : &all;
        for (int c = 0; c < 3; c++)
            pixels[i * 4 + c] = (uint8_t)(sum->rgb[c] / sum->count);
    }
}
