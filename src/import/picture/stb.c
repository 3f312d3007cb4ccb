/* The formats that stb_image reads, and the faults that it lets pass. */
#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

#include "import/picture/picture.h"

/* stb_image reads zeroes past the end of most formats with no error, so its reads are tracked. */
typedef struct feed {
    const uint8_t *bytes;
    size_t size, at;
    const char *buffer; /* the one that it reads ahead into */
    bool ran_out;
} feed;

static int read_feed(void *user, char *out, int wanted) {
    feed *in = user;
    const size_t left = in->size - in->at, count = (size_t)wanted < left ? (size_t)wanted : left;
    if (!in->buffer)
        in->buffer = out;
    in->ran_out |= out == in->buffer ? count == 0 : count < (size_t)wanted;
    memcpy(out, in->bytes + in->at, count);
    in->at += count;
    return (int)count;
}

static void skip_feed(void *user, int count) {
    feed *in = user;
    in->at = (size_t)count < in->size - in->at ? in->at + (size_t)count : in->size;
}

static int feed_ended(void *user) {
    const feed *in = user;
    return in->at == in->size;
}

static bool is_packed_deep_psd(limn_bytes file) {
    enum { DEPTH = 23, HEADER = 26, SECTIONS = 3 };
    if (!limn_is_marked(file, 0, "8BPS") || file.size < HEADER || file.at[DEPTH] != 16)
        return false;
    size_t at = HEADER;
    for (int i = 0; i < SECTIONS && at + 4 <= file.size; i++)
        at += 4 + (size_t)limn_big_u32_at(file.at + at);
    return at + 2 <= file.size && file.at[at + 1] == 1;
}

/* stb_image unpacks only 8 bits. So it is told of twice the width, and the high bytes are kept. */
static void *decode_packed_deep_psd(limn_bytes file, int *width, int *height) {
    enum { WIDTH = 20, DEPTH = 23 }; /* the low two bytes of each */
    uint8_t *copy = malloc(file.size);
    if (!copy)
        return NULL;
    memcpy(copy, file.at, file.size);
    copy[WIDTH] = (uint8_t)(*width >> 7);
    copy[WIDTH + 1] = (uint8_t)(*width << 1);
    copy[DEPTH] = 8;
    uint32_t *texels =
        (uint32_t *)stbi_load_from_memory(copy, (int)file.size, &(int){0}, height, &(int){0}, 4);
    free(copy);
    for (size_t i = 0; texels && i < (size_t)*width * (size_t)*height; i++)
        texels[i] = texels[2 * i];
    return texels;
}

static void *decode_pixels(feed *in, int *width, int *height, limn_pixel_format *format) {
    static const stbi_io_callbacks calls = {read_feed, skip_feed, feed_ended};
    int channels;
    *format = LIMN_RGBA8;
    if (is_packed_deep_psd((limn_bytes){in->bytes, in->size}))
        return decode_packed_deep_psd((limn_bytes){in->bytes, in->size}, width, height);
    if (stbi_is_16_bit_from_memory(in->bytes, (int)in->size)) {
        *format = LIMN_RGBA16;
        return stbi_load_16_from_callbacks(&calls, in, width, height, &channels, 4);
    }
    return stbi_load_from_callbacks(&calls, in, width, height, &channels, 4);
}

/* Where a TGA's pixels end. */
static size_t tga_end(const uint8_t *bytes, size_t size, size_t pixels) {
    const size_t depth = (bytes[16] + 7U) / 8, palette = bytes[5] | (size_t)bytes[6] << 8;
    size_t at = 18U + bytes[0] + (bytes[1] ? palette * ((bytes[7] + 7U) / 8) : 0);
    const bool is_packed = bytes[2] & 8;
    while (is_packed && pixels > 0 && at < size) {
        const size_t run = (bytes[at] & 127U) + 1, count = run < pixels ? run : pixels;
        at += 1 + depth * (bytes[at] & 128 ? 1 : count);
        pixels -= count;
    }
    return at + pixels * depth;
}

/* Detects truncation from the file's structure, before memory is allocated for its pixels. */
static bool is_cut_short(const uint8_t *bytes, size_t size, size_t pixels) {
    if (size >= 13 && memcmp(bytes, "GIF", 3) == 0)
        return limn_gif_end((limn_bytes){bytes, size}, &(int){0}) > size;
    /* Every other format starts with a signature, whose second byte is more than 1. */
    if (size >= 18 && bytes[1] <= 1)
        return tga_end(bytes, size, pixels) > size;
    const bool is_bmp = size >= 30 && memcmp(bytes, "BM", 2) == 0;
    return is_bmp && pixels * (bytes[14] == 12 ? bytes[24] : bytes[28]) / 8 > size;
}

/* stb_image does not give the size of a PNG that is too large for it. */
static bool read_size(const uint8_t *bytes, size_t size, int *width, int *height) {
    if (size < 24 || memcmp(bytes + 1, "PNG", 3) != 0 || memcmp(bytes + 12, "IHDR", 4) != 0)
        return stbi_info_from_memory(bytes, (int)size, width, height, &(int){0});
    *width = (int)(limn_big_u32_at(bytes + 16) & INT_MAX);
    *height = (int)(limn_big_u32_at(bytes + 20) & INT_MAX);
    return true;
}

/* What people may try, by a mark in its first bytes. */
static const char *name_unread(limn_bytes file) {
    static const struct {
        size_t at;
        const char *mark, *name;
    } formats[] = {{0, "II*", "a TIFF"},     {0, "MM", "a TIFF"},   {4, "ftypavi", "an AVIF"},
                   {4, "ftyphei", "a HEIC"}, {1, "KTX", "a KTX"},   {0, "\xff\x0a", "a JPEG XL"},
                   {4, "JXL", "a JPEG XL"},  {0, "<svg", "an SVG"}, {0, "gimp xcf", "a GIMP"},
                   {0, "qoif", "a QOI"}};
    for (size_t i = 0; i < LIMN_COUNT(formats); i++)
        if (limn_is_marked(file, formats[i].at, formats[i].mark))
            return formats[i].name;
    return NULL;
}

limn_texture *limn_decode_stb(const char *path, limn_bytes file, limn_error *error) {
    static const char formats[] = "PNG, JPEG, WebP, GIF, TGA, BMP, PSD, DDS, HDR or EXR";
    const uint8_t *bytes = file.at;
    const size_t size = file.size;
    int width = 0, height = 0;
    if (size > INT_MAX || !read_size(bytes, size, &width, &height)) {
        if (name_unread(file))
            limn_fail_in(error, path, "it is %s picture, which limn does not read; save it as %s",
                         name_unread(file), formats);
        else
            limn_fail_in(error, path, "it is not a picture that limn reads (%s)", formats);
        return NULL;
    }
    if (!limn_check_picture_size(path, width, llabs(height), error))
        return NULL;
    if (is_cut_short(bytes, size, (size_t)width * (size_t)abs(height))) {
        limn_fail_in(error, path, "the picture is cut short");
        return NULL;
    }
    if (stbi_is_hdr_from_memory(bytes, (int)size))
        return limn_decode_hdr(path, bytes, size, width, height, error);
    limn_pixel_format format;
    feed in = {.bytes = bytes, .size = size};
    void *pixels = decode_pixels(&in, &width, &height, &format);
    if (in.ran_out) {
        stbi_image_free(pixels);
        limn_fail_in(error, path, "the picture is cut short");
        return NULL;
    }
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        if (!reason || strcmp(reason, "outofmem") == 0)
            limn_fail_in(error, path, "out of memory for a picture of %dx%d", width, abs(height));
        else
            limn_fail_in(error, path, "the picture is damaged or cut short (%s)", reason);
        return NULL;
    }
    limn_texture *texture = limn_set_upright(path, file, pixels, width, height, format, error);
    stbi_image_free(pixels);
    return texture;
}
