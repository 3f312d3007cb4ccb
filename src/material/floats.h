/* Files of half floats, for textures that 8 bits cannot hold. */
#ifndef LIMN_MATERIAL_FLOATS_H
#define LIMN_MATERIAL_FLOATS_H

#include <limn/texture.h>

#include "base/text.h"

/* Each appends a file of `texture`, which has pixels and is not LIMN_RGBA8, to `out`. With
 * `blended`, its alpha hides its colour. This one has mipmaps, which OpenGL ES cannot always make
 * from floats. */
bool limn_encode_dds(limn_text *out, const limn_texture *texture, bool blended, limn_error *error);
/* For Godot 3, whose DDS reader takes no floats. */
bool limn_encode_exr(limn_text *out, const limn_texture *texture, bool blended, limn_error *error);

#endif
