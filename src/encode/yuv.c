#include "encode/yuv.h"

#include <string.h>

/* BT.709's weights for red, green and blue, scaled to video's range and by 2^14. */
static const int16_t to_y[3] = {2991, 10064, 1016}, to_u[3] = {-1649, -5547, 7196},
                     to_v[3] = {7196, -6536, -660};

static size_t half(size_t side) {
    return (side + 1) / 2;
}

size_t limn_yuv_size(const limn_yuv *frame) {
    return frame->width * frame->height * (frame->has_alpha ? 2 : 1) +
           2 * half(frame->width) * half(frame->height);
}

/* Red is the low byte. Compilers turn loops over whole pixels into better vector code. */
static uint32_t pixel_at(const uint8_t *row, size_t x) {
    uint32_t pixel;
    memcpy(&pixel, row + 4 * x, sizeof pixel);
    const bool is_little_endian = *(const uint8_t *)&(uint32_t){1};
    return is_little_endian
               ? pixel
               : pixel >> 24 | (pixel >> 8 & 0xff00) | (pixel & 0xff00) << 8 | pixel << 24;
}

/* `shift` is 14, and one more for each doubling of the pixels that were summed. */
static uint8_t weigh(const int16_t *weights, int16_t red, int16_t green, int16_t blue, int zero,
                     int shift) {
    return (uint8_t)((weights[0] * red + weights[1] * green + weights[2] * blue +
                      ((2 * zero + 1) << (shift - 1))) >>
                     shift);
}

static void fill_luma(uint8_t *restrict out, const uint8_t *restrict row, size_t width) {
    for (size_t x = 0; x < width; x++) {
        const uint32_t pixel = pixel_at(row, x);
        out[x] = weigh(to_y, pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, 16, 14);
    }
}

/* Each from a square of four pixels, whose right side is `right` (0 or 1) past its left. */
static inline void fill_chroma(uint8_t *restrict u, uint8_t *restrict v, const uint8_t *top,
                               const uint8_t *bottom, size_t count, size_t right) {
    for (size_t x = 0; x < count; x++) {
        const uint32_t square[4] = {pixel_at(top, 2 * x), pixel_at(top, 2 * x + right),
                                    pixel_at(bottom, 2 * x), pixel_at(bottom, 2 * x + right)};
        uint32_t red_blue = 0, green_alpha = 0; /* two 16-bit sums in each */
        for (int i = 0; i < 4; i++) {
            red_blue += square[i] & 0xff00ff;
            green_alpha += square[i] >> 8 & 0xff00ff;
        }
        const int16_t red = (int16_t)red_blue, green = (int16_t)green_alpha;
        const int16_t blue = (int16_t)(red_blue >> 16);
        u[x] = weigh(to_u, red, green, blue, 128, 16);
        v[x] = weigh(to_v, red, green, blue, 128, 16);
    }
}

static void fill_alpha(uint8_t *restrict out, const uint8_t *restrict row, size_t width) {
    for (size_t x = 0; x < width; x++)
        out[x] = (uint8_t)(pixel_at(row, x) >> 24);
}

void limn_yuv_convert(const limn_yuv *frame, const uint8_t *pixels, size_t width, size_t height) {
    const size_t chroma_size = half(width) * half(height);
    uint8_t *luma = frame->planes, *u = luma + frame->width * frame->height;
    uint8_t *v = u + chroma_size, *alpha = v + chroma_size;
    for (size_t y = 0; y < frame->height; y++, luma += frame->width) {
        const uint8_t *row = pixels + 4 * width * (y < height ? y : height - 1);
        fill_luma(luma, row, width);
        luma[frame->width - 1] = luma[width - 1];
        if (frame->has_alpha) {
            fill_alpha(alpha, row, width);
            alpha[frame->width - 1] = alpha[width - 1];
            alpha += frame->width;
        }
        if (y % 2 == 1)
            continue;
        const uint8_t *below = y + 1 < height ? row + 4 * width : row;
        const size_t whole = width / 2;
        fill_chroma(u, v, row, below, whole, 1);
        fill_chroma(u + whole, v + whole, row + 8 * whole, below + 8 * whole, width % 2, 0);
        u += half(width);
        v += half(width);
    }
}
