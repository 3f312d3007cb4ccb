#include "render/device/software/patches.h"

#include <stdlib.h>

#include "material/mipmap.h"

/* Patches take half as much room again as mipmaps, which larger textures would feel. */
enum { LARGEST = 2048 };

typedef struct sheet {
    const limn_texture_use *use;
    int *size; /* the first level's width and height, and the last level's number */
    size_t stride;
    uint8_t *texels;
} sheet;

bool limn_suits_patches(const limn_texture *texture, const limn_texture_use *use) {
    if (use->grid[0] || texture->format != LIMN_RGBA8 || texture->width > LARGEST ||
        texture->height > LARGEST)
        return false;
    const uint8_t *texel = texture->pixels,
                  *end = texel + 4 * (size_t)texture->width * (size_t)texture->height;
    while (texel < end && texel[0] == texel[1] && texel[0] == texel[2] && texel[3] == 255)
        texel += 4;
    return texel == end;
}

/* `at` is from -1 to `size`. One texel out, mirroring is clamping. */
static size_t wrapped(int at, int size, bool repeats) {
    return (size_t)(at < 0 ? (repeats ? size - 1 : 0) : at < size ? at : repeats ? 0 : size - 1);
}

static void add_level(void *user, int level, int width, int height, const void *texels) {
    const sheet *to = user;
    const uint8_t *from = texels;
    const size_t left = 2 * (size_t)(to->size[0] - (to->size[0] >> level) + level);
    to->size[2] = level;
    for (int y = 0; y <= height; y++) {
        uint8_t *out = to->texels + (size_t)y * to->stride + 4 * left;
        for (int x = 0; x <= width; x++)
            for (int corner = 0; corner < 4; corner++)
                *out++ = from[4 * (wrapped(y - 1 + corner / 2, height, to->use->repeats[1]) *
                                       (size_t)width +
                                   wrapped(x - 1 + corner % 2, width, to->use->repeats[0]))];
    }
}

bool limn_send_patches(const limn_texture *texture, const limn_texture_use *use,
                       limn_gpu_texture *gpu, limn_error *error) {
    /* Room for the level after the last too, which is fetched with no weight. */
    const int width = 2 * (texture->width + 14), height = texture->height + 1;
    sheet made = {use, gpu->patches, 4 * (size_t)width, NULL};
    gpu->patches[0] = texture->width;
    gpu->patches[1] = texture->height;
    made.texels = limn_alloc((size_t)height, made.stride, error);
    const bool ok =
        made.texels && limn_make_levels(texture, (int[]){0, 0, texture->width, texture->height},
                                        use, add_level, &made, error);
    if (ok) {
        limn_gl_bind(0, GL_TEXTURE_2D, gpu->name, 0);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     made.texels);
    }
    free(made.texels);
    return ok;
}
