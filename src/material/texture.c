#include <stdlib.h>

#include "base/counted.h"
#include "base/math.h"
#include "base/text.h"
#include "material/layer.h"
#include "material/texel.h"

static limn_texture *make(const char *prefix, const char *name, int width, int height,
                          limn_error *error) {
    if (width < 1 || height < 1 || width > LIMN_MAX_TEXTURE_SIZE ||
        height > LIMN_MAX_TEXTURE_SIZE) {
        limn_fail_in(error, name, "it is %dx%d pixels, and a texture may have 1 to %d a side",
                     width, height, LIMN_MAX_TEXTURE_SIZE);
        return NULL;
    }
    limn_texture *texture = limn_alloc_counted(sizeof(limn_texture_state), error);
    if (!texture)
        return NULL;
    limn_text text = {0};
    limn_text_printf(&text, "%s%s", prefix, name);
    texture->width = width;
    texture->height = height;
    texture->name = limn_text_take(&text, error);
    if (texture->name)
        return texture;
    limn_free_counted(texture);
    return NULL;
}

limn_texture *limn_texture_create(const char *name, int width, int height, limn_pixel_format format,
                                  const void *pixels, limn_error *error) {
    limn_texture *texture = make("", name ? name : "texture", width, height, error);
    if (!texture)
        return NULL;
    const size_t count = (size_t)width * (size_t)height;
    texture->format = format;
    texture->pixels = limn_alloc(count, limn_texel_size(format), error);
    if (!texture->pixels) {
        limn_texture_release(texture);
        return NULL;
    }
    if (pixels)
        memcpy(texture->pixels, pixels, count * limn_texel_size(format));
    return texture;
}

limn_texture *limn_texture_generated(limn_layer *layer, const char *name, limn_error *error) {
    if (!limn_not_null(layer, "layer", error) || !limn_not_null(name, "name", error))
        return NULL;
    const limn_function *function = limn_find_generator(layer->effect->functions, name);
    if (!function) {
        limn_fail(error, "%s has no function generate_%s", layer->effect->name, name);
        return NULL;
    }
    limn_texture *texture =
        make("builtin:", name, function->extent.width, function->extent.height, error);
    if (!texture)
        return NULL;
    texture->format = function->extent.precise ? LIMN_RGBA16 : LIMN_RGBA8;
    texture->generator_name = function->name + strlen("generate_");
    /* A copy: the layer may come to hold this texture, and the two must not keep each other alive.
     */
    texture->generator = limn_layer_copy(layer, error);
    if (texture->generator)
        return texture;
    limn_texture_release(texture);
    return NULL;
}

limn_texture *limn_texture_builtin(limn_library *library, const char *name, limn_error *error) {
    if (!limn_not_null(library, "library", error) || !limn_not_null(name, "name", error))
        return NULL;
    limn_layer *layer = limn_layer_of(library, limn_library_generator(library, name, error), error);
    limn_texture *texture = layer ? limn_texture_generated(layer, name, error) : NULL;
    limn_layer_release(layer);
    return texture;
}

limn_texture *limn_texture_borrow(unsigned gl_name, int width, int height, bool is_srgb_encoded,
                                  limn_error *error) {
    limn_texture *texture = make("", "the host's texture", width, height, error);
    if (texture) {
        texture->gl_name = gl_name;
        texture->gl_is_srgb_encoded = is_srgb_encoded;
    }
    return texture;
}

limn_texture *limn_texture_retain(limn_texture *texture) {
    return limn_retain(texture);
}

void limn_texture_release(limn_texture *texture) {
    if (!limn_release(texture))
        return;
    limn_layer_release(texture->generator);
    free(texture->pixels);
    free(texture->name);
    limn_free_counted(texture);
}

static size_t wrap(float texel, int size, bool repeat) {
    const float inside = repeat ? texel - floorf(texel / (float)size) * (float)size : texel;
    return (size_t)fminf(fmaxf(inside, 0), (float)size - 1);
}

void limn_texture_sample(const limn_texture *texture, float u, float v, bool repeat,
                         limn_vec4 value) {
    const float x = u * (float)texture->width - 0.5F, y = v * (float)texture->height - 0.5F;
    glm_vec4_zero(value);
    for (int corner = 0; corner < 4 && texture->pixels; corner++) {
        const float column = floorf(x) + (float)(corner & 1),
                    row = floorf(y) + (float)(corner >> 1);
        const float weight = (1 - fabsf(x - column)) * (1 - fabsf(y - row));
        const size_t texel = wrap(row, texture->height, repeat) * (size_t)texture->width +
                             wrap(column, texture->width, repeat);
        for (size_t i = 0; i < 4; i++)
            value[i] +=
                weight * limn_texel_component(texture->pixels, texture->format, texel * 4 + i);
    }
}
