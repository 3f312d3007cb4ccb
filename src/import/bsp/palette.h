/* The 256 colours of a Half-Life texture, or of all of Quake's. */
#ifndef LIMN_IMPORT_BSP_PALETTE_H
#define LIMN_IMPORT_BSP_PALETTE_H

#include "base/bytes.h"
#include "import/import.h"

typedef struct limn_palette {
    uint8_t colors[256][3];
} limn_palette;

/* Colours that `rgb` lacks are black. */
limn_palette limn_palette_from(limn_bytes rgb);
/* Finds Quake's palette near a file. Without one it warns, and gives shades of grey. */
bool limn_quake_palette(limn_import *import, const char *beside, limn_palette *palette);

#endif
