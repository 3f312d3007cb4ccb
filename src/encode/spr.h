/* Half-Life sprites. */
#ifndef LIMN_ENCODE_SPR_H
#define LIMN_ENCODE_SPR_H

#include <limn/render.h>

#include "base/text.h"

/* Appends a sprite of `count` RGBA frames, one after another. Over black makes an additive one. */
bool limn_encode_spr(limn_text *file, const uint8_t *pixels, int width, int height, size_t count,
                     limn_alpha alpha, limn_error *error);

#endif
