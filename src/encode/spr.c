#include "encode/spr.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "encode/indexed.h"

enum { VERSION = 2, FACES_THE_VIEW = 2 };

typedef enum sprite_format { SOLID, ADDITIVE, INDEX_ALPHA, CUTOUT } sprite_format;

/* A sprite has soft edges only if it is all one colour, which `color` then points to. */
static sprite_format choose_format(const uint8_t *pixels, size_t count, limn_alpha alpha,
                                   const uint8_t **color) {
    if (alpha == LIMN_ALPHA_BLACK)
        return ADDITIVE;
    bool solid = true;
    bool one_color = alpha == LIMN_ALPHA_STRAIGHT;
    for (const uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        solid &= pixel[3] == 255;
        if (pixel[3] > 0 && !*color)
            *color = pixel;
        one_color &= pixel[3] == 0 || memcmp(pixel, *color, 3) == 0;
    }
    return solid ? SOLID : one_color && *color ? INDEX_ALPHA : CUTOUT;
}

static bool index_by_alpha(const uint8_t *pixels, size_t count, const uint8_t *color,
                           limn_indexed *indexed, limn_error *error) {
    for (size_t i = 0; i < 256; i++)
        memcpy(indexed->palette[i], color, 3);
    indexed->indices = limn_alloc(count, 1, error);
    for (size_t i = 0; indexed->indices && i < count; i++)
        indexed->indices[i] = pixels[i * 4 + 3];
    return indexed->indices != NULL;
}

bool limn_encode_spr(limn_text *file, const uint8_t *pixels, int width, int height, size_t count,
                     limn_alpha alpha, limn_error *error) {
    const size_t area = (size_t)width * (size_t)height;
    const uint8_t *color = NULL;
    const sprite_format format = choose_format(pixels, area * count, alpha, &color);
    limn_indexed indexed;
    const bool ok =
        format == INDEX_ALPHA
            ? index_by_alpha(pixels, area * count, color, &indexed, error)
            : limn_make_indexed(pixels, area * count, format == CUTOUT, &indexed, error);
    limn_text_add(file, "IDSP");
    LIMN_PUT_U32S(file, VERSION, FACES_THE_VIEW, format);
    limn_put_f32(file, hypotf((float)width, (float)height) / 2);
    LIMN_PUT_U32S(file, width, height, (uint32_t)count, 0, 0);
    limn_put_palette(file, &indexed);
    for (size_t i = 0; ok && i < count; i++) {
        LIMN_PUT_U32S(file, 0, (uint32_t) - (width / 2), height / 2, width, height);
        limn_text_append(file, indexed.indices + i * area, area);
    }
    free(indexed.indices);
    return ok && (!file->failed || limn_fail_memory(error));
}
