/* PNG files, made for speed: one cheap filter, and ISA-L's deflate, which is four times as quick as
 * zlib's quickest and gives files of the same size. */
#include "encode/png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

#include <limn/texture.h>

#define BAND_SIZE (1 << 18) /* bytes of rows that are filtered, then compressed while in cache */
#define CHUNK_SIZE (1 << 16)

enum { COLOR_RGB = 2, COLOR_RGBA = 6 };

typedef struct encoder {
    limn_byte_sink *write;
    void *user;
    limn_png_effort effort;
    struct isal_zstream stream;
    uint8_t scratch[ISAL_DEF_LVL1_DEFAULT];
    uint8_t band[BAND_SIZE];
    uint8_t chunk[CHUNK_SIZE];
} encoder;

_Static_assert(BAND_SIZE > 4 * LIMN_MAX_TEXTURE_SIZE, "a band holds the longest row");

static void put_big_endian(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void write_chunk(const encoder *png, const char *type, const uint8_t *bytes, uint32_t size) {
    uint8_t head[8], check[4];
    put_big_endian(head, size);
    memcpy(head + 4, type, 4);
    put_big_endian(check, crc32_gzip_refl(crc32_gzip_refl(0, head + 4, 4), bytes, size));
    png->write(png->user, head, sizeof head);
    png->write(png->user, bytes, size);
    png->write(png->user, check, sizeof check);
}

static bool is_opaque(const uint8_t *pixels, size_t count) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, pixels + 4 * i, sizeof pixel);
        common &= pixel;
    }
    return ((const uint8_t *)&common)[3] == 255;
}

/* Paeth's guess at a byte: the neighbour that is nearest to left + up - corner. */
static int guess(int left, int up, int corner) {
    const int from_left = abs(up - corner), from_up = abs(left - corner);
    const int from_corner = abs(left + up - 2 * corner);
    if (from_left <= from_up && from_left <= from_corner)
        return left;
    return from_up <= from_corner ? up : corner;
}

/* Stores each pixel less the one to its left, or given the row `above`, less Paeth's guess. Returns
 * the end of the row. */
static uint8_t *filter_row(uint8_t *restrict out, const uint8_t *restrict row,
                           const uint8_t *restrict above, size_t width, bool opaque) {
    *out++ = above ? LIMN_PNG_SMALL : LIMN_PNG_QUICK;
    for (size_t i = 0; i < 4; i++)
        out[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    if (above) {
        for (size_t i = 4; i < 4 * width; i++)
            out[i] = (uint8_t)(row[i] - guess(row[i - 4], above[i], above[i - 4]));
    } else {
        for (size_t i = 4; i < 4 * width; i++)
            out[i] = (uint8_t)(row[i] - row[i - 4]);
    }
    for (size_t x = 1; opaque && x < width; x++)
        memmove(out + 3 * x, out + 4 * x, 4);
    return out + (opaque ? 3 : 4) * width;
}

static bool compress_band(encoder *png, size_t size, bool is_last) {
    struct isal_zstream *stream = &png->stream;
    stream->next_in = png->band;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_last;
    do {
        stream->next_out = png->chunk;
        stream->avail_out = CHUNK_SIZE;
        if (isal_deflate(stream) != COMP_OK)
            return false;
        if (stream->avail_out < CHUNK_SIZE)
            write_chunk(png, "IDAT", png->chunk, CHUNK_SIZE - stream->avail_out);
    } while (is_last ? stream->internal_state.state != ZSTATE_END : stream->avail_in > 0);
    return true;
}

static bool write_rows(encoder *png, const uint8_t *pixels, size_t width, size_t height,
                       bool opaque) {
    isal_deflate_init(&png->stream);
    png->stream.gzip_flag = IGZIP_ZLIB;
    png->stream.level = 1;
    png->stream.level_buf = png->scratch;
    png->stream.level_buf_size = sizeof png->scratch;
    bool ok = true;
    for (size_t y = 0; ok && y < height;) {
        uint8_t *end = png->band;
        for (; y < height && (size_t)(end - png->band) + 1 + 4 * width <= BAND_SIZE; y++) {
            const uint8_t *row = pixels + 4 * width * y;
            const bool looks_up = y > 0 && png->effort == LIMN_PNG_SMALL;
            end = filter_row(end, row, looks_up ? row - 4 * width : NULL, width, opaque);
        }
        ok = compress_band(png, (size_t)(end - png->band), y == height);
    }
    return ok;
}

bool limn_write_png(limn_byte_sink *write, void *user, const uint8_t *pixels, int width, int height,
                    limn_png_effort effort) {
    encoder *png = calloc(1, sizeof *png);
    if (!png)
        return false;
    png->write = write;
    png->user = user;
    png->effort = effort;
    const bool opaque = is_opaque(pixels, (size_t)width * (size_t)height);
    uint8_t header[13] = {[8] = 8, [9] = opaque ? COLOR_RGB : COLOR_RGBA};
    put_big_endian(header, (uint32_t)width);
    put_big_endian(header + 4, (uint32_t)height);
    write(user, "\x89PNG\r\n\x1a\n", 8);
    write_chunk(png, "IHDR", header, sizeof header);
    const bool ok = write_rows(png, pixels, (size_t)width, (size_t)height, opaque);
    write_chunk(png, "IEND", header, 0);
    free(png);
    return ok;
}
