#include "encode/levels.h"

#include <math.h>
#include <string.h>

#include "base/math.h"
#include "render/mipmap.h"

#define LARGEST_HALF 65504.0F

typedef struct writer {
    limn_text *out;
    const limn_export_file *file;
    bool from_bytes;
    uint16_t colors[256], alphas[256]; /* each byte as a half float */
} writer;

static uint16_t to_half(float value) {
    const float size = fminf(fabsf(value), LARGEST_HALF);
    const int exponent = size < 0x1p-14F ? -14 : ilogbf(size);
    /* The mantissa's leading 1 adds to the exponent, as does a carry from rounding. */
    const long bits = (exponent + 14) * 1024L + lrintf(ldexpf(size, 10 - exponent));
    return (uint16_t)(value < 0 ? bits | 0x8000 : bits);
}

static uint16_t alpha_to_half(const limn_export_file *file, float alpha) {
    return to_half(file->decoded ? glm_clamp_zo(alpha) + LIMN_DECODED_ALPHA : alpha);
}

static uint16_t half_at(const writer *to, const void *texels, size_t i) {
    if (to->from_bytes)
        return (i % 4 < 3 ? to->colors : to->alphas)[((const uint8_t *)texels)[i]];
    const float value = ((const float *)texels)[i];
    return i % 4 < 3 ? to_half(value) : alpha_to_half(to->file, value);
}

static void add_level(void *user, int level, int width, int height, const void *texels) {
    (void)level;
    const writer *to = user;
    const size_t count = 4 * (size_t)width * (size_t)height;
    if (to->from_bytes && !to->file->decoded) {
        limn_text_append(to->out, texels, count);
        return;
    }
    for (size_t i = 0; i < count; i += 4) {
        uint8_t bytes[8];
        for (size_t k = 0; k < 4; k++) {
            const uint16_t half = half_at(to, texels, i + k);
            bytes[2 * k] = (uint8_t)half;
            bytes[2 * k + 1] = (uint8_t)(half >> 8);
        }
        limn_text_append(to->out, bytes, sizeof bytes);
    }
}

static bool encode(limn_text *out, const uint32_t *header, size_t words,
                   const limn_export_file *file, const limn_texture *texture, limn_error *error) {
    for (size_t i = 0; i < 4 * words; i++)
        limn_text_append(out, &(uint8_t){(uint8_t)(header[i / 4] >> (i % 4 * 8))}, 1);
    writer to = {out, file, .from_bytes = texture->format == LIMN_RGBA8};
    for (int i = 0; i < 256; i++) {
        to.colors[i] = to_half(limn_srgb_decode((float)i / 255));
        to.alphas[i] = alpha_to_half(file, (float)i / 255);
    }
    const limn_texture_use use = {file->color, file->blended, file->mipmaps,
                                  .cutoff = file->cutoff};
    return limn_make_levels(texture, (int[]){0, 0, texture->width, texture->height}, &use,
                            add_level, &to, error) &&
           (!out->failed || limn_fail_memory(error));
}

static bool holds_halves(const limn_export_file *file) {
    return file->decoded || file->texture->format != LIMN_RGBA8;
}

bool limn_encode_dds(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                     limn_error *error) {
    enum { FORMAT = 19, FORMAT_WORDS = 8, CAPABILITIES = FORMAT + FORMAT_WORDS };
    static const uint32_t bytes[FORMAT_WORDS] = {32,   0x41,   0,        32,
                                                 0xff, 0xff00, 0xff0000, 0xff000000},
                          halves[FORMAT_WORDS] = {32, 0x4, 113};
    const uint32_t width = (uint32_t)texture->width, height = (uint32_t)texture->height;
    uint32_t levels = 1;
    while (file->mipmaps && (width | height) >> levels)
        levels++;
    const uint32_t pitch = width * (holds_halves(file) ? 8 : 4);
    uint32_t header[32] = {0x20534444, 124, 0x2100f, height, width,
                           pitch,      0,   levels,  [CAPABILITIES] = 0x401008};
    memcpy(header + FORMAT, holds_halves(file) ? halves : bytes, sizeof bytes);
    return encode(out, header, LIMN_COUNT(header), file, texture, error);
}

bool limn_encode_stex(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                      limn_error *error) {
    enum { MIPMAPS = 1, REPEAT = 2, FILTER = 4, RGBA8 = 5, RGBA16F = 15, HAS_MIPMAPS = 1 << 23 };
    const uint32_t header[] = {
        0x54534447, (uint32_t)texture->width, (uint32_t)texture->height,
        FILTER | (file->clamped ? 0 : REPEAT) | (file->mipmaps ? MIPMAPS : 0),
        (holds_halves(file) ? RGBA16F : RGBA8) | (file->mipmaps ? HAS_MIPMAPS : 0)};
    return encode(out, header, LIMN_COUNT(header), file, texture, error);
}
