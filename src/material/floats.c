#include "material/floats.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "material/mipmap.h"

#define LARGEST_HALF 65504.0F

static void add_half(limn_text *out, float value) {
    const float size = fminf(fabsf(value), LARGEST_HALF);
    const int exponent = size < 0x1p-14F ? -14 : ilogbf(size);
    /* The mantissa's leading 1 adds to the exponent, as does a carry from rounding. */
    const long bits = (exponent + 14) * 1024L + lrintf(ldexpf(size, 10 - exponent));
    limn_text_append(out, (char[]){(char)bits, (char)(bits >> 8 | (value < 0 ? 0x80 : 0))}, 2);
}

static void add_words(limn_text *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        limn_text_append(out, &(char){(char)(words[i / 4] >> (8 * (i % 4)))}, 1);
}

#define ADD_WORDS(out, ...)                                                                        \
    add_words(out, (uint32_t[]){__VA_ARGS__}, LIMN_COUNT(((uint32_t[]){__VA_ARGS__})))

static bool add_levels(limn_text *out, const limn_texture *texture, limn_texture_use use,
                       limn_level_sink *sink, limn_error *error) {
    const int area[] = {0, 0, texture->width, texture->height};
    return limn_make_levels(texture, area, &use, sink, out, error) &&
           (!out->failed || limn_fail_memory(error));
}

static void add_texels(void *out, int level, int width, int height, const void *texels) {
    (void)level;
    for (size_t i = 0; i < 4 * (size_t)width * (size_t)height; i++)
        add_half(out, ((const float *)texels)[i]);
}

bool limn_encode_dds(limn_text *out, const limn_texture *texture, bool blended, limn_error *error) {
    enum { FORMAT = 19, CAPABILITIES = 27, RGBA16F = 113 };
    const uint32_t width = (uint32_t)texture->width, height = (uint32_t)texture->height;
    uint32_t levels = 1;
    while ((width | height) >> levels)
        levels++;
    uint32_t header[32] = {0x20534444, 124, 0x2100f, height, width, 8 * width, 0, levels};
    memcpy(header + FORMAT, (uint32_t[]){32, 0x4, RGBA16F}, 3 * sizeof *header);
    header[CAPABILITIES] = 0x401008;
    add_words(out, header, LIMN_COUNT(header));
    return add_levels(out, texture, (limn_texture_use){.blended = blended, .mipmaps = true},
                      add_texels, error);
}

/* A table of where each row starts; then the rows, each with its channels in alphabetical order. */
static void add_rows(void *user, int level, int width, int height, const void *texels) {
    limn_text *out = user;
    const size_t row_size = 8 * (size_t)width, first = out->length + 8 * (size_t)height;
    (void)level;
    for (size_t y = 0; y < (size_t)height; y++) {
        const uint64_t start = first + y * (8 + row_size);
        ADD_WORDS(out, (uint32_t)start, (uint32_t)(start >> 32));
    }
    for (size_t y = 0; y < (size_t)height; y++) {
        ADD_WORDS(out, (uint32_t)y, (uint32_t)row_size);
        for (int channel = 3; channel >= 0; channel--)
            for (size_t x = 0; x < (size_t)width; x++)
                add_half(out, ((const float *)texels)[4 * (y * width + x) + channel]);
    }
}

static void add_attribute(limn_text *out, const char *name, const char *type, const void *value,
                          uint32_t size) {
    limn_text_append(out, name, strlen(name) + 1);
    limn_text_append(out, type, strlen(type) + 1);
    ADD_WORDS(out, size);
    limn_text_append(out, value, size);
}

bool limn_encode_exr(limn_text *out, const limn_texture *texture, bool blended, limn_error *error) {
    enum { CHANNEL_SIZE = 18 };
    static const uint8_t zeros[8], one[] = {0, 0, 0x80, 0x3f};
    uint8_t channels[4 * CHANNEL_SIZE + 1] = {0};
    for (size_t i = 0; i < 4; i++) /* a name, half floats, and a value for every pixel */
        memcpy(channels + i * CHANNEL_SIZE,
               (uint8_t[CHANNEL_SIZE]){(uint8_t) "ABGR"[i], 0, 1, [10] = 1, [14] = 1},
               CHANNEL_SIZE);
    const int right = texture->width - 1, bottom = texture->height - 1;
    const uint8_t window[16] = {[8] = (uint8_t)right,
                                [9] = (uint8_t)(right >> 8),
                                [12] = (uint8_t)bottom,
                                [13] = (uint8_t)(bottom >> 8)};
    ADD_WORDS(out, 20000630, 2);
    add_attribute(out, "channels", "chlist", channels, sizeof channels);
    add_attribute(out, "compression", "compression", zeros, 1);
    add_attribute(out, "dataWindow", "box2i", window, sizeof window);
    add_attribute(out, "displayWindow", "box2i", window, sizeof window);
    add_attribute(out, "lineOrder", "lineOrder", zeros, 1);
    add_attribute(out, "pixelAspectRatio", "float", one, sizeof one);
    add_attribute(out, "screenWindowCenter", "v2f", zeros, sizeof zeros);
    add_attribute(out, "screenWindowWidth", "float", one, sizeof one);
    limn_text_append(out, "", 1);
    return add_levels(out, texture, (limn_texture_use){.blended = blended}, add_rows, error);
}
