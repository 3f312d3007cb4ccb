/* Writing, reading and measuring pictures. */
#include <math.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

const char *test_write_png(const char *name, int width, int height, test_painter *paint) {
    const size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = test_alloc(size), *next = pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            limn_vec4 rgba = {0, 0, 0, 1};
            paint((x + 0.5F) / width, (y + 0.5F) / height, rgba);
            for (int i = 0; i < 4; i++)
                *next++ = (uint8_t)lroundf(fminf(fmaxf(rgba[i], 0), 1) * 255);
        }
    }
    return test_write_pixels(name, width, height, 8, pixels);
}

const char *test_write_flat(const char *name, uint8_t red, uint8_t green, uint8_t blue) {
    return test_write_pixels(name, 1, 1, 8, (uint8_t[]){red, green, blue, 255});
}

const char *test_write_pixels(const char *name, int width, int height, int bits,
                              const void *pixels) {
    const size_t size = (size_t)width * (size_t)height * (size_t)bits / 2;
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder, &(struct spng_ihdr){.width = (uint32_t)width,
                                               .height = (uint32_t)height,
                                               .bit_depth = (uint8_t)bits,
                                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA});
    int failure = spng_encode_image(encoder, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    assert_int_equal(failure, 0);
    size_t length;
    void *png = spng_get_png_buffer(encoder, &length, &failure);
    spng_ctx_free(encoder);
    const char *path = test_write_bytes(name, png, length);
    free(png);
    return path;
}

const uint8_t *test_pixel(test_picture picture, int x, int y) {
    assert_in_range(x, 0, picture.width - 1);
    assert_in_range(y, 0, picture.height - 1);
    return picture.pixels + ((size_t)y * (size_t)picture.width + (size_t)x) * 4;
}

double test_mean(test_picture picture, int x, int y, int width, int height, int channel) {
    assert_true(width > 0 && height > 0);
    double sum = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            sum += test_pixel(picture, column, row)[channel];
    return sum / width / height;
}

double test_step(test_picture picture, bool rows, int a, int b) {
    const int length = rows ? picture.width : picture.height;
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += abs(test_pixel(picture, rows ? i : a, rows ? a : i)[0] -
                   test_pixel(picture, rows ? i : b, rows ? b : i)[0]);
    return sum / length;
}

test_difference test_compare(test_picture a, test_picture b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    const size_t count = (size_t)a.width * (size_t)a.height;
    test_difference difference = {0};
    for (size_t i = 0; i < count * 4; i++) {
        const int levels = abs(a.pixels[i] - b.pixels[i]);
        difference.worst = levels > difference.worst ? levels : difference.worst;
        difference.mean += i % 4 == 3 ? 0 : levels;
    }
    difference.mean /= (double)count * 3;
    return difference;
}
