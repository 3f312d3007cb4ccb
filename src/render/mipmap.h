/* Mipmaps made on the CPU: averaged in linear light, and the same on every device. */
#ifndef LIMN_RENDER_MIPMAP_H
#define LIMN_RENDER_MIPMAP_H

#include "render/store.h"

/* Receives each level in turn: bytes for LIMN_RGBA8, and linear floats for the other formats. */
typedef void limn_level_sink(void *user, int level, int width, int height, const void *texels);

/* `area` is the x, y, width and height of the texels to use. */
bool limn_make_levels(const limn_texture *texture, const int area[4], const limn_texture_use *use,
                      limn_level_sink *sink, void *user, limn_error *error);

#endif
