/* Files of half floats, for textures that 8 bits cannot hold. */
#ifndef LIMN_ENCODE_FLOATS_H
#define LIMN_ENCODE_FLOATS_H

#include <limn/export.h>

#include "base/text.h"

/* Each appends a file of `texture`, which is the pixels of `file`'s and not LIMN_RGBA8, to `out`.
 * This one has mipmaps, which OpenGL ES cannot always make from floats. */
bool limn_encode_dds(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                     limn_error *error);
/* For Godot 3, whose DDS reader takes no floats. */
bool limn_encode_exr(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                     limn_error *error);

#endif
