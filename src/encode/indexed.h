/* What Half-Life's picture files share: 256 colours, and little-endian numbers. */
#ifndef LIMN_ENCODE_INDEXED_H
#define LIMN_ENCODE_INDEXED_H

#include "base/text.h"

typedef struct limn_indexed {
    uint8_t palette[256][3];
    uint8_t *indices; /* the caller's to free */
} limn_indexed;

/* Reduces RGBA pixels to a palette, exactly if they have few enough colours. With `holes`, index
 * 255 is kept for the pixels that are less than half opaque. */
bool limn_make_indexed(const uint8_t *pixels, size_t count, bool holes, limn_indexed *indexed,
                       limn_error *error);

void limn_put_u32s(limn_text *file, const uint32_t *values, size_t count);
#define LIMN_PUT_U32S(file, ...)                                                                   \
    limn_put_u32s(file, (const uint32_t[]){__VA_ARGS__},                                           \
                  sizeof((const uint32_t[]){__VA_ARGS__}) / 4)
void limn_put_f32(limn_text *file, float value);
/* A 16-bit count, then the colours. */
void limn_put_palette(limn_text *file, const limn_indexed *indexed);

#endif
