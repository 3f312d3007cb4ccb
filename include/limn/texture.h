/* Pictures that materials read. */
#ifndef LIMN_TEXTURE_H
#define LIMN_TEXTURE_H

#include <limn/effect.h>

LIMN_BEGIN

#define LIMN_MAX_TEXTURE_SIZE 16384

typedef enum limn_pixel_format {
    LIMN_RGBA8,  /* sRGB where a sampler says `color`, plain numbers elsewhere */
    LIMN_RGBA16, /* the same, in uint16_t */
    LIMN_RGBA32F /* always linear */
} limn_pixel_format;

/* Counted, and unchanging once a renderer has prepared it. It is one of three things: pixels in
 * memory, a recipe that a renderer runs, or an OpenGL texture of the host's. */
typedef struct limn_texture {
    char *name; /* a file name or "builtin:NAME", for messages and exports; never NULL */
    int width, height;
    limn_pixel_format format;
    void *pixels; /* top row first, straight alpha; NULL for the other two kinds */

    struct limn_layer *generator; /* the layer whose generate_ function draws it */
    const char *generator_name;

    unsigned gl_name;
    bool gl_is_srgb_encoded; /* the host's texture holds sRGB values in a format GL won't decode */
} limn_texture;

typedef enum limn_wrap { LIMN_WRAP_AUTO, LIMN_REPEAT, LIMN_CLAMP, LIMN_MIRROR } limn_wrap;
typedef enum limn_filter {
    LIMN_TRILINEAR,
    LIMN_BILINEAR, /* no mipmaps */
    LIMN_NEAREST   /* square texels up close, mipmaps far away */
} limn_filter;

/* A texture with the way it is read. Zero is a good default for all but `texture`. */
typedef struct limn_map {
    limn_texture *texture;
    int uv_set; /* 0 or 1 */
    limn_wrap wrap[2];
    limn_filter filter;
    bool transformed;
    float transform[6]; /* u' = [0] u + [2] v + [4], v' = [1] u + [3] v + [5] */
} limn_map;

/* Copies `pixels`; with NULL the texture starts transparent black, for the caller to fill. */
limn_texture *limn_texture_create(const char *name, int width, int height, limn_pixel_format format,
                                  const void *pixels, limn_error *error);
/* A generated texture: `name` is what follows "builtin:". */
limn_texture *limn_texture_builtin(limn_library *library, const char *name, limn_error *error);
/* What the function generate_NAME draws with the layer's present values. */
limn_texture *limn_texture_generated(struct limn_layer *layer, const char *name, limn_error *error);
/* Borrows a complete GL_TEXTURE_2D of the host's, which is read with its own wrap and filter. */
limn_texture *limn_texture_borrow(unsigned gl_name, int width, int height, bool is_srgb_encoded,
                                  limn_error *error);
limn_texture *limn_texture_retain(limn_texture *texture);
void limn_texture_release(limn_texture *texture);

/* Reads pixels in memory with bilinear filtering and no colour decoding. */
void limn_texture_sample(const limn_texture *texture, float u, float v, bool repeat,
                         limn_vec4 value);

LIMN_END
#endif
