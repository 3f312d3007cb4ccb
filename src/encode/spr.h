/* Half-Life sprites. */
#ifndef LIMN_ENCODE_SPR_H
#define LIMN_ENCODE_SPR_H

#include <limn/render.h>

#include "base/text.h"

/* `pixels` is `count` RGBA frames, one after another. Over black makes an additive sprite. */
bool limn_save_spr(const char *path, const uint8_t *pixels, int width, int height, size_t count,
                   limn_alpha alpha, limn_error *error);
/* Appends the same bytes to `file`. */
bool limn_encode_spr(limn_text *file, const uint8_t *pixels, int width, int height, size_t count,
                     limn_alpha alpha, limn_error *error);

#endif
