/* Paletted textures, as maps and WAD files hold them. */
#ifndef LIMN_IMPORT_BSP_MIPTEX_H
#define LIMN_IMPORT_BSP_MIPTEX_H

#include "import/bsp/palette.h"

#define LIMN_MIPTEX_MAX_SIZE 4096

/* Borrows the bytes that it was read from. */
typedef struct limn_miptex {
    char name[17]; /* in lower case */
    int width, height;
    const uint8_t *indices; /* NULL when the pixels are in another file */
    limn_bytes colors;      /* RGB; empty in Quake, whose textures share one palette */
} limn_miptex;

typedef struct limn_wad {
    const char *path;
    limn_bytes bytes;
    const uint8_t *directory;
    size_t count;
    bool has_palettes;
} limn_wad;

bool limn_miptex_read(const char *path, limn_bytes bytes, bool has_palette, limn_miptex *miptex,
                      limn_error *error);

/* WAD3, or Quake's WAD2. */
bool limn_wad_open(const char *path, limn_bytes bytes, limn_wad *wad, limn_error *error);
/* False if the entry is not a texture. */
bool limn_wad_name(const limn_wad *wad, size_t index, char name[17]);
bool limn_wad_read(const limn_wad *wad, size_t index, limn_miptex *miptex, limn_error *error);

#endif
