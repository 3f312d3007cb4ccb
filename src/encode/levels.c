#include "encode/levels.h"

#include <math.h>
#include <string.h>

#include "base/math.h"
#include "base/memory.h"
#include "material/mipmap.h"

#define LARGEST_HALF 65504.0F
enum { MOST_LEVELS = 32, CHUNK = 256 };

typedef struct writer {
    limn_text *out;
    const limn_export_file *file;
    const limn_texture *texture;
    bool from_bytes;
    size_t texel_size, starts[MOST_LEVELS]; /* in `out` */
    int area[4];                            /* the cell at hand */
    uint16_t colors[256], alphas[256];      /* each byte as a half float */
} writer;

static bool holds_halves(const limn_export_file *file) {
    return file->decoded || file->texture->format != LIMN_RGBA8;
}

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

/* Stores `count` texels, from the one numbered `first`. */
static void put_texels(const writer *to, char *out, const void *texels, size_t first,
                       size_t count) {
    if (!holds_halves(to->file)) {
        memcpy(out, (const uint8_t *)texels + 4 * first, 4 * count);
        return;
    }
    for (size_t i = 0; i < 4 * count; i++) {
        const uint16_t half = half_at(to, texels, 4 * first + i);
        out[2 * i] = (char)half;
        out[2 * i + 1] = (char)(half >> 8);
    }
}

static void add_level(void *user, int level, int width, int height, const void *texels) {
    writer *to = user;
    const size_t count = (size_t)width * (size_t)height;
    to->starts[level] = to->out->length;
    for (size_t first = 0; first < count; first += CHUNK) {
        char bytes[8 * CHUNK];
        const size_t some = count - first < CHUNK ? count - first : CHUNK;
        put_texels(to, bytes, texels, first, some);
        limn_text_append(to->out, bytes, some * to->texel_size);
    }
}

/* Puts one cell's own mipmap over the sheet's, where targets/common/cells.glsl looks for it. */
static void put_cell(void *user, int level, int width, int height, const void *texels) {
    const writer *to = user;
    const size_t x = (size_t)to->area[0] >> level, y = (size_t)to->area[1] >> level;
    const size_t pitch = (size_t)to->texture->width >> level;
    if (to->area[2] >> level == 0 || to->area[3] >> level == 0)
        return;
    for (size_t row = 0; row < (size_t)height; row++)
        put_texels(to,
                   to->out->bytes + to->starts[level] + ((y + row) * pitch + x) * to->texel_size,
                   texels, row * (size_t)width, (size_t)width);
}

static void put_word(limn_text *out, size_t at, size_t word) {
    for (size_t i = 0; i < 4 && !out->failed; i++)
        out->bytes[at + i] = (char)(word >> (8 * i));
}

static void add_words(limn_text *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        limn_text_append(out, "....", 4);
        put_word(out, out->length - 4, words[i]);
    }
}

#define ADD_WORDS(out, ...)                                                                        \
    add_words(out, (uint32_t[]){__VA_ARGS__}, LIMN_COUNT(((uint32_t[]){__VA_ARGS__})))

static bool add_levels(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                       limn_error *error) {
    writer to = {out, file, texture, texture->format == LIMN_RGBA8,
                 .texel_size = holds_halves(file) ? 8 : 4};
    for (int i = 0; i < 256; i++) {
        to.colors[i] = to_half(limn_srgb_decode((float)i / 255));
        to.alphas[i] = alpha_to_half(file, (float)i / 255);
    }
    const limn_texture_use use = {file->color, file->blended, file->mipmaps,
                                  .cutoff = file->cutoff};
    bool ok = limn_make_levels(texture, (int[]){0, 0, texture->width, texture->height}, &use,
                               add_level, &to, error) &&
              (!out->failed || limn_fail_memory(error));
    const int columns = file->grid[0], rows = file->grid[1];
    for (int cell = 0; ok && cell < columns * rows; cell++) {
        to.area[0] = (cell % columns * texture->width + columns - 1) / columns;
        to.area[1] = (cell / columns * texture->height + rows - 1) / rows;
        to.area[2] = texture->width / columns;
        to.area[3] = texture->height / rows;
        ok = limn_make_levels(texture, to.area, &use, put_cell, &to, error);
    }
    return ok;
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
    uint32_t header[32] = {
        0x20534444, 124, 0x2100f, height, width, pitch, 0, levels, [CAPABILITIES] = 0x401008};
    memcpy(header + FORMAT, holds_halves(file) ? halves : bytes, sizeof bytes);
    add_words(out, header, LIMN_COUNT(header));
    return add_levels(out, file, texture, error);
}

/* The kinds of value in Godot 3's binary resources. */
enum { BOOLEAN = 2, INTEGER = 3, STRING = 5, OBJECT = 24, DICTIONARY = 26, BYTES = 31 };

static void add_string(limn_text *out, const char *text) {
    ADD_WORDS(out, (uint32_t)strlen(text) + 1);
    limn_text_append(out, text, strlen(text) + 1);
}

static void add_key(limn_text *out, const char *key, uint32_t kind) {
    ADD_WORDS(out, STRING);
    add_string(out, key);
    ADD_WORDS(out, kind);
}

/* An Image's one property, which ends with the pixels. */
static bool add_image(limn_text *out, const limn_export_file *file, const limn_texture *texture,
                      limn_error *error) {
    ADD_WORDS(out, DICTIONARY, 5);
    add_key(out, "width", INTEGER);
    ADD_WORDS(out, (uint32_t)texture->width);
    add_key(out, "height", INTEGER);
    ADD_WORDS(out, (uint32_t)texture->height);
    add_key(out, "format", STRING);
    add_string(out, holds_halves(file) ? "RGBAHalf" : "RGBA8");
    add_key(out, "mipmaps", BOOLEAN);
    ADD_WORDS(out, file->mipmaps);
    add_key(out, "data", BYTES);
    ADD_WORDS(out, 0);
    const size_t start = out->length;
    const bool ok = add_levels(out, file, texture, error);
    put_word(out, start - 4, out->length - start);
    return ok;
}

bool limn_encode_godot3_texture(limn_text *out, const limn_export_file *file,
                                const limn_texture *texture, limn_error *error) {
    enum { DATA, FLAGS, IMAGE, NAMES, MIPMAPS = 1, REPEAT = 2, FILTER = 4, INTERNAL = 2 };
    static const char *const names[NAMES] = {"data", "flags", "image"};
    static const uint32_t reserved[16];
    limn_text_add(out, "RSRC");
    ADD_WORDS(out, 0, 0, 3, 0, 3); /* little-endian, floats; Godot 3.0, format 3 */
    add_string(out, "ImageTexture");
    add_words(out, reserved, LIMN_COUNT(reserved));
    ADD_WORDS(out, NAMES);
    for (int i = 0; i < NAMES; i++)
        add_string(out, names[i]);
    ADD_WORDS(out, 0, 2); /* no other files, and two resources, each with a 64-bit offset */
    add_string(out, "local://1");
    const size_t image_offset = out->length;
    ADD_WORDS(out, 0, 0);
    add_string(out, "local://2");
    ADD_WORDS(out, (uint32_t)out->length + 8, 0);

    add_string(out, "ImageTexture");
    ADD_WORDS(out, 2, FLAGS, INTEGER,
              FILTER | (file->clamped ? 0 : REPEAT) | (file->mipmaps ? MIPMAPS : 0), IMAGE, OBJECT,
              INTERNAL, 1);
    put_word(out, image_offset, out->length);
    add_string(out, "Image");
    ADD_WORDS(out, 1, DATA);
    const bool ok = add_image(out, file, texture, error);
    limn_text_add(out, "RSRC");
    return ok;
}
