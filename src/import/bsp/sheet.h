/* What the pictures made from a map's textures and from sprites share. */
#ifndef LIMN_IMPORT_BSP_SHEET_H
#define LIMN_IMPORT_BSP_SHEET_H

#include <limn/texture.h>

/* Columns and rows for a sheet of frames: near to square, and with no cell spare if that can be. */
void limn_sheet_grid(int frame_count, int grid[2]);
/* Gives transparent texels their neighbours' colour, so that filtering leaves no fringe. */
void limn_fill_holes(limn_texture *texture);

#endif
