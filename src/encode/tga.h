#ifndef LIMN_ENCODE_TGA_H
#define LIMN_ENCODE_TGA_H

#include <limn/texture.h>

#include "base/text.h"

/* Appends an 8-bit texture as an uncompressed TGA, bottom row first. */
bool limn_encode_tga(limn_text *out, const limn_texture *texture, limn_error *error);

#endif
