/* The scenery effects, on sprites. */
#include <math.h>
#include <string.h>

#include "support/program.h"

/* A green post that fills its frame's height, with a clear strip on each side. */
static void paint_post(float u, float v, limn_vec4 rgba) {
    (void)v;
    rgba[0] = rgba[2] = 0;
    rgba[1] = 1;
    rgba[3] = u > 0.25F && u < 0.75F;
}

/* The post is 8 by 32 pixels, and stands on row 64 between columns 44 and 52. */
static test_picture post_with(const char *effects, const char *more, double time) {
    test_write_png("post.png", 16, 32, paint_post);
    return test_render(
        test_format("size: [96, 96]\nsamples: 1\nbackground: 0\n"
                    "camera: {position: [0, 0, 5], look_at: 0, ortho: 6}\nobjects:\n"
                    "  - {shape: quad, size: [1, 2], material: {unlit: true, 2d: true, "
                    "albedo: {file: post.png, filter: nearest}, effects: [%s]}}\n%s",
                    effects, more),
        time);
}

static double middle_of_row(test_picture picture, int row) {
    double sum = 0, moment = 0;
    for (int x = 0; x < picture.width; x++) {
        sum += test_pixel(picture, x, row)[1];
        moment += test_pixel(picture, x, row)[1] * (x + 0.5);
    }
    return moment / sum;
}

static void sway_curves_it_downwind_from_its_foot_and_loses_none_of_it(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        const int way = i % 2 ? -1 : 1;
        const test_picture picture =
            post_with("sway: {stiffness: 0.6}",
                      test_format("wind: {speed: 12, direction: [%d, 0, 0]}", way), 0.4 * i);
        assert_between(middle_of_row(picture, 63), 47.5, 48.5);
        assert_between(test_mean(picture, 0, 0, 96, 96, 1) * 96 * 96 / 255, 245, 267);
        const double half = way * (middle_of_row(picture, 52) - 48),
                     top = way * (middle_of_row(picture, 40) - 48);
        assert_true(fabs(top) > 2.5 * fabs(half) - 1);
    }
    double lean = 0;
    for (int i = 0; i < 8; i++)
        lean += middle_of_row(
                    post_with("sway", "wind: {speed: 12, direction: [1, 0, 0]}", 0.25 * i), 38) -
                48;
    assert_between(lean / 8, 1, 8);
}

static void sway_leans_a_wide_strip_without_pinching_it(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        const test_picture picture = test_render(
            "size: [96, 32]\nsamples: 1\nbackground: 0\nwind: {speed: 12, direction: [1, 0, 0]}\n"
            "camera: {position: [0, 0, 5], look_at: 0, ortho: 8}\nobjects:\n"
            "  - {shape: quad, size: [20, 2], material: {unlit: true, albedo: builtin:bricks, "
            "emission: 1, region: [0, 0, 160, 16], effects: [sway]}}",
            0.4 * i);
        for (int x = 12; x < 84; x += 4)
            assert_between(test_mean(picture, x, 0, 1, 32, 1) * 32 / 255, 6, 10);
    }
}

static void fire_rises_above_it_and_not_below(void **state) {
    (void)state;
    double above = 0;
    for (int i = 0; i < 4; i++) {
        const test_picture picture = post_with("fire", "", 0.3 * i);
        above += test_mean(picture, 40, 24, 16, 8, 0) / 4;
        assert_between(test_mean(picture, 0, 64, 96, 32, 0), 0, 0);
        assert_between(test_mean(picture, 0, 0, 96, 17, 0), 0, 0);
        assert_true(test_mean(picture, 44, 32, 8, 32, 1) > 120);
    }
    assert_true(above > 40);
}

static void water_mirrors_what_stands_above_its_edge(void **state) {
    (void)state;
    const test_picture picture = post_with(
        "",
        "  - {shape: quad, size: [6, 2], position: [0, -2, 0.1], material: {unlit: true, 2d: true, "
        "effects: [water: {chop: 0, color: 0}]}}",
        0);
    for (int row = 68; row < 92; row += 4) {
        assert_between(middle_of_row(picture, row), 47.5, 48.5);
        assert_true(test_pixel(picture, 48, row)[1] > 100 && test_pixel(picture, 40, row)[1] < 10);
    }
}

static void slide_comes_round_within_the_frame(void **state) {
    (void)state;
    const test_picture picture = post_with("slide: {speed: [0.5, 0]}", "", 1);
    assert_between(test_mean(picture, 40, 32, 4, 32, 1), 255, 255);
    assert_between(test_mean(picture, 44, 32, 8, 32, 1), 0, 0);
    assert_between(test_mean(picture, 52, 32, 4, 32, 1), 255, 255);
}

static test_picture bricks_with(const char *effect) {
    return test_render(
        test_format("size: [96, 96]\nsamples: 1\nbackground: 0\n"
                    "camera: {position: [0, 0, 5], look_at: 0, ortho: 6}\nobjects:\n"
                    "  - {shape: quad, size: [1, 2], material: {unlit: true, "
                    "albedo: builtin:bricks, region: [64, 0, 32, 64], effects: [%s]}}",
                    effect),
        0.7);
}

static void ink_paints_it_and_nothing_round_it(void **state) {
    (void)state;
    static const char *const inks[] = {"stripes", "bleed", "blot", "smear"};
    const test_picture plain = bricks_with("");
    for (size_t i = 0; i < LIMN_COUNT(inks); i++) {
        const test_picture picture = bricks_with(inks[i]);
        int changed = 0, strays = 0;
        for (int at = 0; at < 96 * 96; at++) {
            const int x = at % 96, y = at / 96;
            const bool differs = test_pixel(picture, x, y)[1] != test_pixel(plain, x, y)[1];
            changed += differs;
            strays += differs && (x < 36 || x >= 60 || y < 28 || y >= 68);
        }
        if (changed < 4 || strays > 0)
            test_fault("%s changes %d pixels, %d far from the sprite", inks[i], changed, strays);
    }
    test_assert_no_faults();
}

/* As if drawn: few colours, and no soft edge. */
static void a_tiny_campfire_is_pixel_art(void **state) {
    (void)state;
    test_limn(0, "render", "preset:campfire", "--size=32", "--effect=pixelate", "--effect=palette",
              "--sheet=4x1", "--alpha=straight", "-ofire.png");
    const test_picture sheet = test_read_picture(test_path("fire.png"));
    const uint8_t *colors[33];
    int count = 0;
    for (int at = 0; at < sheet.width * sheet.height && count <= 32; at++) {
        const uint8_t *pixel = test_pixel(sheet, at % sheet.width, at / sheet.width);
        assert_true(pixel[3] == 0 || pixel[3] == 255);
        int known = 0;
        while (known < count && memcmp(colors[known], pixel, 4) != 0)
            known++;
        if (known == count && pixel[3])
            colors[count++] = pixel;
    }
    assert_in_range(count, 6, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sway_curves_it_downwind_from_its_foot_and_loses_none_of_it),
        cmocka_unit_test(sway_leans_a_wide_strip_without_pinching_it),
        cmocka_unit_test(fire_rises_above_it_and_not_below),
        cmocka_unit_test(water_mirrors_what_stands_above_its_edge),
        cmocka_unit_test(ink_paints_it_and_nothing_round_it),
        cmocka_unit_test(a_tiny_campfire_is_pixel_art),
        cmocka_unit_test(slide_comes_round_within_the_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
