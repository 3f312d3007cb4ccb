#include "import/bsp/miptex.h"

enum { HEADER_SIZE = 40, WAD_HEADER_SIZE = 12, WAD_ENTRY_SIZE = 32 };

/* Turns a 16-byte field into a printable name in lower case. */
static void read_name(const uint8_t *field, char name[17]) {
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
    read_name(bytes.at, miptex->name);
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
    read_name(entry + 16, name);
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
