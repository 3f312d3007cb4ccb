/* Mipmaps made on the CPU: averaged in linear light, and the same on every device. */
#ifndef LIMN_MATERIAL_MIPMAP_H
#define LIMN_MATERIAL_MIPMAP_H

#include <limn/texture.h>

typedef struct limn_texture_use {
    bool color;   /* sRGB */
    bool blended; /* its alpha hides its colour */
    bool mipmaps;
    float cutoff;               /* the alpha whose coverage mipmaps keep; 0 for none */
    int grid[2];                /* cut into layers; zero for whole */
    bool trilinear, repeats[2]; /* how pixel shaders read it, if they alone do */
} limn_texture_use;

/* Receives each level in turn: bytes for LIMN_RGBA8, and linear floats for the other formats. */
typedef void limn_level_sink(void *user, int level, int width, int height, const void *texels);

/* `area` is the x, y, width and height of the texels to use. */
bool limn_make_levels(const limn_texture *texture, const int area[4], const limn_texture_use *use,
                      limn_level_sink *sink, void *user, limn_error *error);

#endif
