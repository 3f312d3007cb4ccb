/* Mesa's software renderer spends most of a filtered read on fetching eight texels, one at a time.
 * So there a grey texture is kept as patches: each texel holds a 2x2 neighbourhood of greys, and
 * shaders/patches.glsl filters with two fetches, in half the time.
 *
 * The levels lie side by side. Level n starts at x = 2 (width - (width >> n) + n), and its patch
 * (x, y) holds the greys at x - 1 and x of row y - 1, then of row y, wrapped at the edges. */
#ifndef LIMN_RENDER_PATCHES_H
#define LIMN_RENDER_PATCHES_H

#include "render/device/store.h"

bool limn_suits_patches(const limn_texture *texture, const limn_texture_use *use);
/* Fills the texture, and its `patches`. */
bool limn_send_patches(const limn_texture *texture, const limn_texture_use *use,
                       limn_gpu_texture *gpu, limn_error *error);

#endif
