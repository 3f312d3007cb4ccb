#include "material/bytes.h"

#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "base/memory.h"
#include "material/mipmap.h"

static uint8_t component_as_byte(const limn_texture *texture, size_t index) {
    if (texture->format == LIMN_RGBA16)
        return (uint8_t)((((const uint16_t *)texture->pixels)[index] + 128) / 257);
    const float value = fminf(fmaxf(((const float *)texture->pixels)[index], 0), 1);
    return (uint8_t)lroundf(255 * (index % 4 == 3 ? value : limn_srgb_encode(value)));
}

limn_texture *limn_texture_as_bytes(const limn_texture *texture, limn_error *error) {
    const bool is_bytes = texture->format == LIMN_RGBA8;
    limn_texture *copy = limn_texture_create(texture->name, texture->width, texture->height,
                                             LIMN_RGBA8, is_bytes ? texture->pixels : NULL, error);
    const size_t count = (size_t)texture->width * texture->height * 4;
    for (size_t i = 0; copy && !is_bytes && i < count; i++)
        ((uint8_t *)copy->pixels)[i] = component_as_byte(texture, i);
    return copy;
}

typedef struct spreader {
    limn_texture *picture;
    bool *is_done; /* for each texel */
} spreader;

/* Whether a texel or one of its neighbours shows. limn_make_levels gives such a texel a colour. */
static bool is_near_paint(const uint8_t *texels, int width, int height, int x, int y) {
    for (int j = y > 0 ? y - 1 : 0; j <= y + 1 && j < height; j++)
        for (int i = x > 0 ? x - 1 : 0; i <= x + 1 && i < width; i++)
            if (texels[4 * ((size_t)j * width + i) + 3] > 0)
                return true;
    return false;
}

/* Each clear texel takes its colour from the finest mipmap that has one there. */
static void spread(void *user, int level, int width, int height, const void *texels) {
    const spreader *work = user;
    const int columns = work->picture->width, rows = work->picture->height;
    uint8_t *out = work->picture->pixels;
    const uint8_t *from = texels;
    (void)level;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            const size_t at = (size_t)y * columns + x;
            if (work->is_done[at])
                continue;
            const int i = x * width / columns, j = y * height / rows;
            work->is_done[at] = is_near_paint(from, width, height, i, j);
            if (work->is_done[at] && out[4 * at + 3] == 0)
                memcpy(out + 4 * at, from + 4 * ((size_t)j * width + i), 3);
        }
    }
}

static bool has_clear_texel(const limn_texture *picture) {
    const size_t count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < count; i++)
        if (((const uint8_t *)picture->pixels)[4 * i + 3] == 0)
            return true;
    return false;
}

limn_texture *limn_texture_without_fringes(const limn_texture *texture, limn_error *error) {
    limn_texture *bytes = limn_texture_as_bytes(texture, error);
    if (!bytes || !has_clear_texel(bytes))
        return bytes;
    const int area[] = {0, 0, bytes->width, bytes->height};
    const limn_texture_use use = {.color = true, .blended = true, .mipmaps = true};
    spreader work = {limn_texture_as_bytes(bytes, error),
                     limn_alloc((size_t)area[2] * area[3], sizeof(bool), error)};
    if (!work.picture || !work.is_done ||
        !limn_make_levels(bytes, area, &use, spread, &work, error)) {
        limn_texture_release(work.picture);
        work.picture = NULL;
    }
    free(work.is_done);
    limn_texture_release(bytes);
    return work.picture;
}
