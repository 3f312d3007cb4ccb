/* WebP, EXR, animations, and the odd forms of other formats. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "support/program.h"

#define ffmpeg(...) test_expect(0, test_run("ffmpeg", "-v", "error", "-y", __VA_ARGS__))

static void paint_slopes(float u, float v, limn_vec4 rgba) {
    rgba[0] = u;
    rgba[1] = v;
    rgba[2] = 0.25F;
}

static test_picture draw_at(const char *name, double time) {
    limn_document *document = test_load_input(test_path(name), NULL);
    const test_picture picture = test_draw(document->scene, time);
    limn_document_destroy(document);
    return picture;
}

static void assert_cut_short_is_refused(const char *name) {
    size_t size;
    uint8_t *bytes = limn_file_read(test_path(name), &size, NULL);
    const char *half = test_format("half_%s", name);
    test_write_bytes(half, bytes, size * 3 / 4);
    free(bytes);
    test_assert_contains(test_limn(1, "info", half).err, "cut short");
}

static void a_webp_and_a_jfif_open_as_pictures(void **state) {
    (void)state;
    const test_picture original = test_read_picture(test_write_png("a.png", 37, 21, paint_slopes));
    ffmpeg("-i", "a.png", "-lossless", "1", "-pix_fmt", "bgra", "a.webp");
    assert_int_equal(test_compare(draw_at("a.webp", 0), original).worst, 0);
    assert_cut_short_is_refused("a.webp");
    ffmpeg("-i", "a.png", "-q:v", "1", "-f", "mjpeg", "a.jfif");
    assert_between(test_compare(draw_at("a.jfif", 0), original).mean, 0, 4);
}

/* ffmpeg writes each level as the light itself. */
static void an_exr_keeps_its_numbers_in_each_layout(void **state) {
    (void)state;
    static const char *const layouts[][3] = {{"gbrpf32le", "half", "zip16"},
                                             {"gbrapf32le", "half", "none"},
                                             {"gbrapf32le", "float", "rle"}};
    const test_picture original = test_read_picture(test_write_png("a.png", 37, 21, paint_slopes));
    for (size_t i = 0; i < LIMN_COUNT(layouts); i++) {
        ffmpeg("-i", "a.png", "-pix_fmt", layouts[i][0], "-format", layouts[i][1], "-compression",
               layouts[i][2], "a.exr");
        limn_error error;
        limn_texture *texture = limn_texture_load(test_path("a.exr"), &error);
        test_require(texture, &error);
        assert_true(texture->format == LIMN_RGBA32F && texture->width == 37 &&
                    texture->height == 21);
        for (int k = 0; k < 37 * 21 * 4; k++)
            assert_between(255 * ((const float *)texture->pixels)[k] - original.pixels[k], -3, 3);
        limn_texture_release(texture);
        assert_cut_short_is_refused("a.exr");
    }
}

/* Three texels in a row: clear, red, green or blue. Each frame sets one, then keeps it, clears it
 * or puts it back. */
#define GIF_FRAME(disposal, hundredths, x, color)                                                  \
    0x21, 0xf9, 4, (disposal) << 2 | 1, hundredths, 0, 0, 0, ',', x, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, \
        0x44 | (color) << 3, 1, 0
static const uint8_t gif[] = {'G',
                              'I',
                              'F',
                              '8',
                              '9',
                              'a',
                              3,
                              0,
                              1,
                              0,
                              0x81,
                              0,
                              0,
                              0,
                              0,
                              0,
                              255,
                              0,
                              0,
                              0,
                              255,
                              0,
                              0,
                              0,
                              255,
                              GIF_FRAME(1, 10, 0, 1),
                              GIF_FRAME(3, 30, 0, 2),
                              GIF_FRAME(2, 10, 1, 3),
                              GIF_FRAME(1, 0, 2, 2),
                              ';'};

static void assert_shows(const char *name, double time, const char *letters) {
    const test_picture picture = draw_at(name, time);
    assert_int_equal(picture.width, 3);
    for (int x = 0; x < 3; x++) {
        const uint8_t *pixel = test_pixel(picture, x, 0);
        assert_int_equal(pixel[3], letters[x] == '.' ? 0 : 255);
        for (int c = 0; c < 3 && letters[x] != '.'; c++)
            assert_int_equal(pixel[c], letters[x] == "rgb"[c] ? 255 : 0);
    }
}

static void a_gif_plays_at_its_own_pace(void **state) {
    (void)state;
    static const char *const tenths[] = {"r..", "g..", "g..", "g..", "rb.", "r.g", "r.."};
    test_write_bytes("a.gif", gif, sizeof gif);
    for (size_t i = 0; i < LIMN_COUNT(tenths); i++)
        assert_shows("a.gif", 0.05 + 0.1 * (double)i, tenths[i]);
    test_assert_contains(test_limn(0, "info", "a.gif", "--json").out, "\"duration\": 0.6");
    const test_picture first = test_read_picture(test_path("a.gif"));
    assert_true(first.width == 3 && first.height == 1 && first.pixels[0] == 255);
}

static void a_webp_plays_too(void **state) {
    (void)state;
    test_write_pixels("0.png", 3, 1, 8,
                      (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255});
    test_write_pixels("1.png", 3, 1, 8,
                      (const uint8_t[]){0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0, 255});
    ffmpeg("-framerate", "4", "-i", "%d.png", "-c:v", "libwebp_anim", "-lossless", "1", "-pix_fmt",
           "bgra", "loop.webp");
    assert_shows("loop.webp", 0.2, "rgb");
    assert_shows("loop.webp", 0.3, "brg");
}

static void a_png_is_turned_as_its_exif_says(void **state) {
    (void)state;
    enum { AFTER_HEADER = 33 };
    static const char chunk[] =
        "\0\0\0\x1a"
        "eXIfMM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
        "\xd6\x67\x4b\x69";
    size_t size;
    const uint16_t red_then_blue[] = {65535, 0, 0, 65535, 0, 0, 65535, 65535};
    uint8_t *plain =
        limn_file_read(test_write_pixels("a.png", 2, 1, 16, red_then_blue), &size, NULL);
    uint8_t *turned = memcpy(test_alloc(size + sizeof chunk), plain, AFTER_HEADER);
    memcpy(turned + AFTER_HEADER, chunk, sizeof chunk - 1);
    memcpy(turned + AFTER_HEADER + sizeof chunk - 1, plain + AFTER_HEADER, size - AFTER_HEADER);
    free(plain);
    test_write_bytes("turned.png", turned, size + sizeof chunk - 1);
    const test_picture picture = draw_at("turned.png", 0);
    assert_true(picture.width == 1 && test_pixel(picture, 0, 0)[0] == 255 &&
                test_pixel(picture, 0, 1)[2] == 255);
}

static void a_packed_psd_of_16_bits_has_no_stripes(void **state) {
    (void)state;
    static const char psd[] = "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\2\0\x10\0\3" /* 2x1, RGB */
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\5\0\5\0\5"
                              "\3\x10\xff\x20\xff\3\x30\0\x40\0\3\x50\x99\x60\x99";
    const test_picture picture = test_read_picture(test_write_bytes("a.psd", psd, sizeof psd - 1));
    assert_int_equal(picture.width, 2);
    assert_memory_equal(picture.pixels, "\x10\x30\x50\xff\x20\x40\x60\xff", 8);
}

static void a_format_that_is_not_read_is_named(void **state) {
    (void)state;
    test_write_bytes("a.tif", "II*\0\x08\0\0\0", 8);
    const char *said = test_limn(1, "info", "a.tif").err;
    test_assert_contains(said, "TIFF");
    test_assert_contains(said, "PNG, JPEG, WebP");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_webp_and_a_jfif_open_as_pictures),
        cmocka_unit_test(an_exr_keeps_its_numbers_in_each_layout),
        cmocka_unit_test(a_gif_plays_at_its_own_pace),
        cmocka_unit_test(a_webp_plays_too),
        cmocka_unit_test(a_png_is_turned_as_its_exif_says),
        cmocka_unit_test(a_packed_psd_of_16_bits_has_no_stripes),
        cmocka_unit_test(a_format_that_is_not_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
