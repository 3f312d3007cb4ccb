#include "encode/tga.h"

bool limn_encode_tga(limn_text *out, const limn_texture *texture, limn_error *error) {
    const size_t width = (size_t)texture->width, height = (size_t)texture->height;
    const uint8_t header[18] = {
        [2] = 2, [12] = width & 255, width >> 8, height & 255, height >> 8, 32, 8};
    limn_text_append(out, header, sizeof header);
    for (size_t y = height; y-- > 0;) {
        const uint8_t *texel = (const uint8_t *)texture->pixels + y * width * 4;
        for (size_t x = 0; x < width; x++, texel += 4)
            limn_text_append(out, (const uint8_t[]){texel[2], texel[1], texel[0], texel[3]}, 4);
    }
    return !out->failed || limn_fail_memory(error);
}
