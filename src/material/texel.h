/* Reading the pixels of any limn_pixel_format. */
#ifndef LIMN_MATERIAL_TEXEL_H
#define LIMN_MATERIAL_TEXEL_H

#include <limn/texture.h>

static inline size_t limn_texel_size(limn_pixel_format format) {
    return format == LIMN_RGBA8 ? 4 : format == LIMN_RGBA16 ? 8 : 16;
}

/* `index` counts components, four to a texel. */
static inline float limn_texel_component(const void *pixels, limn_pixel_format format,
                                         size_t index) {
    if (format == LIMN_RGBA8)
        return (float)((const uint8_t *)pixels)[index] / 255;
    if (format == LIMN_RGBA16)
        return (float)((const uint16_t *)pixels)[index] / 65535;
    return ((const float *)pixels)[index];
}

/* What a texture keeps besides its public fields, which come first. */
typedef struct limn_texture_state {
    limn_texture texture;
    uint64_t digest;      /* of the pixels, which a renderer works out once; 0 until then */
    bool filters_encoded; /* as a colour, its sRGB values are filtered, as in older games */
} limn_texture_state;

static inline limn_texture_state *limn_texture_state_of(limn_texture *texture) {
    return (limn_texture_state *)texture;
}

#endif
