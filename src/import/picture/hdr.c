/* Radiance pictures. stb_image never returns from a packed one that is cut short, and some builds
 * of it leave out every other row of one that is not packed. */
#include <math.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "import/picture/picture.h"

static bool unpack_channel(limn_bytes *rest, uint8_t *channel, size_t width) {
    for (size_t x = 0; x < width;) {
        if (rest->size < 2)
            return false;
        const bool repeats = rest->at[0] > 128;
        const size_t count = rest->at[0] - (repeats ? 128U : 0U), stored = repeats ? 1 : count;
        if (count > width - x || stored >= rest->size)
            return false;
        for (size_t i = 0; i < count; i++)
            channel[4 * x++] = rest->at[repeats ? 1 : 1 + i];
        *rest = limn_bytes_from(*rest, 1 + stored);
    }
    return true;
}

static bool read_row(limn_bytes *rest, uint8_t *row, size_t width) {
    const uint8_t *at = rest->at;
    if (width < 8 || rest->size < 4 || at[0] != 2 || at[1] != 2 || at[2] >= 128) {
        if (!limn_bytes_hold(*rest, 0, width, 4))
            return false;
        memcpy(row, at, width * 4);
        *rest = limn_bytes_from(*rest, width * 4);
        return true;
    }
    *rest = limn_bytes_from(*rest, 4);
    bool ok = ((size_t)at[2] << 8 | at[3]) == width;
    for (size_t c = 0; ok && c < 4; c++)
        ok = unpack_channel(rest, row + c, width);
    return ok;
}

/* The header ends with an empty line, and then the line that gives the size. */
static limn_bytes after_header(limn_bytes file) {
    size_t at = 1;
    while (at < file.size && (file.at[at - 1] != '\n' || file.at[at] != '\n'))
        at++;
    for (at++; at < file.size && file.at[at] != '\n';)
        at++;
    return limn_bytes_from(file, at < file.size ? at + 1 : file.size);
}

limn_texture *limn_decode_hdr(const char *path, const uint8_t *bytes, size_t size, int width,
                              int height, limn_error *error) {
    limn_bytes rest = after_header((limn_bytes){bytes, size});
    limn_texture *texture = limn_texture_create(path, width, height, LIMN_RGBA32F, NULL, error);
    uint8_t *row = texture ? limn_alloc((size_t)width, 4, error) : NULL;
    float *out = row ? texture->pixels : NULL;
    bool ok = row != NULL;
    if (!ok)
        limn_error_locate(error, (limn_place){.file = path});
    for (int y = 0; ok && y < height; y++) {
        ok = read_row(&rest, row, (size_t)width) ||
             limn_fail_in(error, path, "the picture is damaged or cut short");
        for (const uint8_t *in = row; ok && in < row + 4 * (size_t)width; in += 4, out += 4) {
            const float scale = in[3] > 0 ? ldexpf(1, in[3] - 136) : 0;
            memcpy(out, (limn_vec4){in[0] * scale, in[1] * scale, in[2] * scale, 1},
                   sizeof(limn_vec4));
        }
    }
    free(row);
    if (ok)
        return texture;
    limn_texture_release(texture);
    return NULL;
}
