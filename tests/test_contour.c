/* contour: exact on a sprite, and of steady width on a mesh. */
#include <string.h>

#include "support/subject.h"

enum { SIDE = 16, BORDER = 8 };

/* A block that touches the frame, with a hole in it, and a lone texel. */
static bool is_drawn(int x, int y) {
    const bool in_block = x >= 0 && x < 9 && y >= 5 && y < SIDE;
    return (in_block && !(x == 4 && y == 12)) || (x == 14 && y == 1);
}

static void paint_shape(float u, float v, limn_vec4 rgba) {
    rgba[0] = rgba[2] = 0;
    rgba[1] = 1;
    rgba[3] = is_drawn((int)(u * SIDE), (int)(v * SIDE));
}

/* Each texel is 2x2 pixels. */
static test_picture draw_shape(const char *keys) {
    test_compile_quickly();
    test_write_png("shape.png", SIDE, SIDE, paint_shape);
    return test_render(
        test_format(
            "size: [64, 64]\nbackground: 0\ncamera: {position: [0, 0, 5], look_at: 0, ortho: 32}\n"
            "objects: [{shape: quad, size: [16, 16], material: {2d: true, unlit: true, "
            "albedo: {file: shape.png, filter: nearest}, %s}}]",
            keys),
        0);
}

static bool is_near_the_edge(int x, int y, int width, bool square) {
    for (int dy = -width; dy <= width; dy++)
        for (int dx = -width; dx <= width; dx++)
            if (is_drawn(x + dx, y + dy) != is_drawn(x, y) &&
                (square || dx * dx + dy * dy < (width + 0.24) * (width + 0.24)))
                return true;
    return false;
}

static int count_wrong(test_picture picture, int columns, int width, bool inner, bool square) {
    int wrong = 0;
    for (int i = 0; i < 64 * columns; i++) {
        const int x = i / 64 / 2 - BORDER, y = i % 64 / 2 - BORDER;
        const bool line = is_drawn(x, y) == inner && is_near_the_edge(x, y, width, square);
        const uint8_t *pixel = test_pixel(picture, i / 64, i % 64);
        wrong += pixel[0] != (line ? 255 : 0) || pixel[1] != (!line && is_drawn(x, y) ? 255 : 0);
    }
    return wrong;
}

static void a_sprites_line_is_exact_to_the_texel(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++) {
        const int width = i / 4;
        const bool inner = i & 1, square = i & 2;
        const char *keys =
            test_format("effects: [contour: {color: [1, 0, 0], width: %d, side: %s, corners: %s}]",
                        width, inner ? "inner" : "outer", square ? "square" : "round");
        const int wrong = count_wrong(draw_shape(keys), 64, width, inner, square);
        if (wrong > 0)
            test_fault("%s: %d pixels are wrong", keys, wrong);
    }
    test_assert_no_faults();
}

/* Its reads are spread out and can miss the lone texel, so only the block is looked at. */
static void a_wide_line_is_nearly_exact(void **state) {
    (void)state;
    const test_picture picture = draw_shape("effects: [contour: {color: [1, 0, 0], width: 7}]");
    assert_between(count_wrong(picture, 30, 7, false, false), 0, 4 * 10);
}

static void a_second_line_goes_under_the_first_and_both_fade_with_the_sprite(void **state) {
    (void)state;
    const test_picture picture = draw_shape("alpha: 0.5, effects: [contour: {color: [1, 0, 0]}, "
                                            "contour: {color: [0, 0, 1], width: 2}]");
    const uint8_t expected[4][3] = {{0, 0, 0}, {0, 0, 188}, {188, 0, 0}, {0, 188, 0}};
    for (int i = 0; i < 4; i++)
        for (int channel = 0; channel < 3; channel++)
            assert_between(test_pixel(picture, 10 + 2 * i, 36)[channel] - expected[i][channel], -1,
                           1);
}

static void a_large_drawings_line_grows_with_it_until_a_width_is_given(void **state) {
    (void)state;
    test_write_png("large.png", 600, 16, paint_shape);
    const char *const widths[] = {"", "width: 1"};
    for (int given = 0; given < 2; given++) {
        const test_picture picture = test_render(
            test_format(
                "size: [64, 16]\nsamples: 1\nbackground: 0\n"
                "camera: {position: [32, 0, 5], look_at: [32, 0, 0], ortho: 16}\n"
                "objects: [{shape: quad, size: [600, 16], material: {2d: true, unlit: true, "
                "albedo: large.png, effects: [contour: {%s}]}}]",
                widths[given]),
            0);
        assert_between(test_mean(picture, 0, 9, 64, 1, 0) * 64 / 255, given ? 0.9 : 3.9,
                       given ? 1.1 : 4.1);
    }
}

static int red_across(const char *contour, double distance, const char *lens) {
    const test_picture picture =
        test_render(test_format("size: [96, 96]\nsamples: 1\nbackground: 0\n"
                                "camera: {position: [0, 0, %g], look_at: 0, %s}\n"
                                "objects: [{shape: sphere, radius: 1, material: {unlit: true, "
                                "albedo: [0, 1, 0], effects: [contour: {color: [1, 0, 0], %s}]}}]",
                                distance, lens, contour),
                    0);
    int count = 0;
    for (int x = 0; x < 96; x++)
        count += test_pixel(picture, x, 48)[0] > 188;
    return count;
}

static void a_meshs_line_keeps_its_pixels_at_any_distance(void **state) {
    (void)state;
    for (int distance = 4; distance <= 16; distance *= 2)
        assert_between(red_across("width: 5", distance, ""), 9, 11);
    assert_between(red_across("width: 5", 4, "fov: 90"), 9, 11);
    assert_between(red_across("width: 5", 40, "ortho: 4"), 9, 11);
    assert_between(red_across("width: 3, side: inner", 4, ""), 4, 8);
    assert_int_equal(red_across("width: 0", 4, ""), 0);
}

static void a_floor_does_not_bury_the_line(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "size: [64, 64]\nsamples: 1\nbackground: 0\ncamera: {position: [0, 3, 4], look_at: 0}\n"
        "objects: [{shape: plane, size: [9, 9], material: {unlit: true, albedo: 0}},\n"
        "  {shape: box, size: 1, position: [0, 0.5, 0], material: {unlit: true, albedo: 0, "
        "effects: [contour: {width: 4}]}}]",
        0);
    assert_between(test_mean(picture, 32, 34, 1, 30, 0) * 30 / 255, 2, 4.01);
}

static test_picture draw_green(const char *object, const char *effects) {
    return test_render(
        test_format("size: [64, 64]\nsamples: 1\nbackground: 0\n"
                    "camera: {position: [0, 0, 50], look_at: 0, ortho: 64}\n"
                    "objects: [{%s, material: {unlit: true, albedo: [0, 1, 0], effects: [%s]}}]",
                    object, effects),
        0);
}

/* The colours met along the middle row, as letters with the pixels of each. */
static const char *runs_across(const char *object, const char *effects) {
    const test_picture picture = draw_green(object, effects);
    char letters[65] = "";
    for (int x = 0; x < 64; x++) {
        const uint8_t *pixel = test_pixel(picture, x, 32);
        letters[x] = ".rgybmcw"[(pixel[0] > 128) + 2 * (pixel[1] > 128) + 4 * (pixel[2] > 128)];
    }
    const char *runs = "";
    for (size_t x = 0, length; x < 64; x += length) {
        length = strspn(letters + x, (char[]){letters[x], 0});
        runs = test_format("%s%c%zu", runs, letters[x], length);
    }
    return runs;
}

static void each_layer_has_its_own_hull_in_any_order(void **state) {
    (void)state;
#define LINE "contour: {color: [1, 0, 0], width: 3}"
#define WIDER "contour: {color: [1, 1, 1], width: 6}"
#define SHADOW "drop_shadow: {color: [0, 0, 1, 1], offset: [10, 0]}"
    const char *ball = "shape: sphere, radius: 12";
    assert_string_equal(runs_across(ball, LINE ", " SHADOW), ".17r3g24r3b7.10");
    assert_string_equal(runs_across(ball, SHADOW ", " LINE), ".17r3g24r3b7.10");
    assert_string_equal(runs_across(ball, WIDER ", " LINE), ".14w3r3g24r3w3.14");
    assert_string_equal(runs_across(ball, LINE ", " WIDER ", " SHADOW), ".14w3r3g24r3w3b4.10");
    const char *box = "shape: box, size: 24";
    assert_string_equal(runs_across(box, LINE ", " SHADOW), ".18r2g24r2b8.10");
    assert_string_equal(runs_across(box, SHADOW ", " LINE), ".18r2g24r2b8.10");
}

static void a_shadow_takes_no_pixel_from_the_line(void **state) {
    (void)state;
    const char *ball = "shape: sphere, radius: 20";
    const double alone = test_mean(draw_green(ball, LINE), 0, 0, 64, 64, 0);
    assert_between(test_mean(draw_green(ball, LINE ", " SHADOW), 0, 0, 64, 64, 0) - alone, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprites_line_is_exact_to_the_texel),
        cmocka_unit_test(a_wide_line_is_nearly_exact),
        cmocka_unit_test(a_second_line_goes_under_the_first_and_both_fade_with_the_sprite),
        cmocka_unit_test(a_large_drawings_line_grows_with_it_until_a_width_is_given),
        cmocka_unit_test(a_meshs_line_keeps_its_pixels_at_any_distance),
        cmocka_unit_test(each_layer_has_its_own_hull_in_any_order),
        cmocka_unit_test(a_shadow_takes_no_pixel_from_the_line),
        cmocka_unit_test(a_floor_does_not_bury_the_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
