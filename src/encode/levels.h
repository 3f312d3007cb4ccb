/* Texture files that hold limn's own mipmaps, and floats where bytes would not do. */
#ifndef LIMN_ENCODE_LEVELS_H
#define LIMN_ENCODE_LEVELS_H

#include <limn/export.h>

#include "base/text.h"

/* Each appends a file of `texture`, which is the pixels of `file`'s, to `out`. */
bool limn_encode_dds(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                     limn_error *error);
/* An ImageTexture resource. Godot 3's DDS reader takes no floats, no wrap and only powers of two.
 */
bool limn_encode_godot3_texture(limn_text *out, const limn_export_file *file,
                                const limn_texture *texture, limn_error *error);

#endif
