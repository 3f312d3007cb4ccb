/* Pictures as inputs and as textures, and automatic framing. */
#include <limn/clip.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/math.h"
#include "support/support.h"

static test_picture draw_input(const char *input) {
    limn_document *document = test_load_input(input, NULL);
    const test_picture picture = test_draw(document->scene, 0);
    limn_document_destroy(document);
    return picture;
}

static void paint_static(float u, float v, limn_vec4 rgba) {
    for (uint64_t i = 0; i < 3; i++)
        rgba[i] = limn_random(i, (uint64_t)(u * 1000) * 1000 + (uint64_t)(v * 1000));
}

static void paint_fading_static(float u, float v, limn_vec4 rgba) {
    paint_static(u, v, rgba);
    rgba[3] = u;
}

static void a_picture_comes_out_as_it_went_in(void **state) {
    (void)state;
    const char *paths[] = {test_write_png("opaque.png", 61, 37, paint_static),
                           test_write_png("fading.PNG", 37, 61, paint_fading_static)};
    /* Mesa's own sRGB conversions, which only the GPU's path uses, can be a level out. */
    const int allowed = getenv("force_gl_renderer") ? 1 : 0;
    for (size_t i = 0; i < 2; i++)
        assert_between(test_compare(draw_input(paths[i]), test_read_picture(paths[i])).worst, 0,
                       allowed);
    char *yaml = limn_input_as_scene(paths[0], NULL);
    const test_picture as_scene = test_render(yaml, 0);
    free(yaml);
    assert_between(test_compare(as_scene, test_read_picture(paths[0])).worst, 0, allowed);
}

static void paint_ramp(float u, float v, limn_vec4 rgba) {
    rgba[0] = u;
    rgba[1] = v;
}

static void paint_waves(float u, float v, limn_vec4 rgba) {
    rgba[0] = 0.5F + sinf((u + v) * (float)LIMN_TAU) / 2;
}

static limn_wrap wrap_of(test_painter *paint, const char *effect) {
    limn_document *document = test_load_input(test_write_png("edges.png", 32, 32, paint),
                                              &(limn_load_options){.effects = {&effect, 1}});
    const limn_wrap wrap = test_texture_map(document->materials[0]->base, "albedo_map")->wrap[0];
    limn_document_destroy(document);
    return wrap;
}

static void a_photograph_is_mirrored_at_its_edges_and_a_tile_is_not(void **state) {
    (void)state;
    assert_int_equal(wrap_of(paint_ramp, "distort"), LIMN_MIRROR);
    assert_int_not_equal(wrap_of(paint_ramp, "slide"), LIMN_MIRROR);
    assert_int_not_equal(wrap_of(paint_waves, "distort"), LIMN_MIRROR);
}

/* A 32x16 JPEG, white in the top left quarter as stored. */
static const char *write_turned_jpeg(uint8_t orientation) {
    uint8_t pixels[16][32][4] = {0};
    for (int y = 0; y < 8; y++)
        memset(pixels[y], 255, sizeof pixels[y] / 2);
    limn_error error;
    size_t size;
    test_require(limn_save_pixels(test_path("plain.jpg"), &pixels[0][0][0], 32, 16, &error),
                 &error);
    uint8_t *plain = limn_file_read(test_path("plain.jpg"), &size, &error);
    test_require(plain, &error);
    const char exif[] = "\xff\xd8\xff\xe1\0\x22"
                        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
    const size_t head = sizeof exif - 1;
    uint8_t *turned = memcpy(test_alloc(head + size), exif, head);
    turned[31] = orientation;
    memcpy(turned + head, plain + 2, size - 2);
    free(plain);
    return test_write_bytes("turned.jpg", turned, head + size - 2);
}

static void every_exif_orientation_is_undone(void **state) {
    (void)state;
    /* Where the stored top left belongs: right, and bottom. */
    static const int corners[8][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1},
                                      {0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (uint8_t i = 0; i < 8; i++) {
        const test_picture picture = test_read_picture(write_turned_jpeg(i + 1));
        assert_int_equal(picture.width, i < 4 ? 32 : 16);
        const int width = picture.width / 2, height = picture.height / 2;
        assert_between(
            test_mean(picture, corners[i][0] * width, corners[i][1] * height, width, height, 1),
            245, 255);
    }
}

static void deep_pictures_keep_their_depth(void **state) {
    (void)state;
    static const char hdr[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x85";
    limn_error error;
    static const uint16_t texel[] = {12345, 1, 2, 65535};
    limn_texture *read = limn_texture_load(test_write_pixels("deep.png", 1, 1, 16, texel), &error);
    limn_texture *bright = limn_texture_load(test_write("bright.hdr", hdr), &error);
    test_require(read && bright, &error);
    assert_int_equal(read->format, LIMN_RGBA16);
    assert_memory_equal(read->pixels, texel, sizeof texel);
    assert_float_equal(((const float *)bright->pixels)[0], 16, 0);

    limn_texture_release(read);
    limn_texture_release(bright);
}

/* The least distance from anything drawn to the picture's edge, in pixels. */
static int margin_of(test_picture picture) {
    int margin = picture.width;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            if (test_pixel(picture, x, y)[3] > 0)
                margin = (int)fmin(
                    margin, fmin(fmin(x, picture.width - 1 - x), fmin(y, picture.height - 1 - y)));
    return margin;
}

static void framing_fills_the_picture_and_clips_nothing(void **state) {
    (void)state;
    static const char *const subjects[] = {
        "{shape: quad, size: [9, 1], position: [40, 0, 0]}", "{shape: box, scale: 0.001}",
        "{shape: box, size: [1, 1, 6], spin: [0, 180, 0]}",
        "{shape: sphere, path: [[0, 0, 0, 0], [2, 0, 9, 0]]}",
        "{particles: {rate: 200, velocity: [1, 3, 0], spread: 30, color: 1}}"};
    for (size_t i = 0; i < LIMN_COUNT(subjects); i++) {
        limn_document *document = test_load(test_format(
            "{size: [96, 64], samples: 1, ambient: 1, background: transparent, objects: [%s]}",
            subjects[i]));
        int margin = margin_of(test_draw(document->scene, 0));
        for (int frame = 1; frame <= 16; frame++)
            margin = (int)fmin(margin, margin_of(test_redraw(document->scene, frame / 8.0)));
        assert_between(margin, 1, 12);
        limn_document_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_comes_out_as_it_went_in),
        cmocka_unit_test(a_photograph_is_mirrored_at_its_edges_and_a_tile_is_not),
        cmocka_unit_test(every_exif_orientation_is_undone),
        cmocka_unit_test(deep_pictures_keep_their_depth),
        cmocka_unit_test(framing_fills_the_picture_and_clips_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
