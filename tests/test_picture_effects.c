/* Known answers for the effects that move a picture's pixels: on a mesh, a sprite and the screen.
 */
#include "base/math.h"
#include "support/support.h"

enum { SIDE = 64 };
typedef enum place { MESH, SPRITE, SCREEN, PLACES } place;

/* Red and green rise across and down. */
static void paint_slopes(float u, float v, limn_vec4 rgba) {
    limn_put3(rgba, limn_xyz(u, v, 0.5F));
    rgba[3] = 1;
}

static void paint_bar(float u, float v, limn_vec4 rgba) {
    (void)v;
    const float white = fabsf(u - 0.5F) < 0.125F;
    limn_put3(rgba, limn_xyz(white, white, white));
    rgba[3] = 1;
}

static test_picture shown(test_painter *paint, const char *effect, place where, double time) {
    test_write_png("subject.png", SIDE, SIDE, paint);
    return test_render(test_format("size: [%d, %d]\nsamples: 1\nbackground: 0\ncamera: {position: "
                                   "[0, 0, 5], look_at: 0, ortho: 1}\n"
                                   "objects: [{shape: quad, material: {unlit: true, 2d: %s, "
                                   "albedo: subject.png}}]\n%s: [%s]",
                                   SIDE, SIDE, where == SPRITE ? "true" : "false",
                                   where == SCREEN ? "post" : "effects", effect),
                       time);
}

static void at_nothing_each_leaves_the_picture_alone(void **state) {
    (void)state;
    const char *const effects[] = {"pixelate: {amount: 0}", "blur: {amount: 0}",
                                   "glitch: {amount: 0}", "heat: {strength: 0}",
                                   "crt: {scanlines: 0, phosphor: 0, curvature: 0, corners: 0}"};
    const test_picture plain = shown(paint_bar, "", MESH, 0);
    for (size_t i = 0; i < LIMN_COUNT(effects); i++)
        for (place where = SPRITE; where < PLACES; where++)
            if (test_compare(plain, shown(paint_bar, effects[i], where, 0.3)).worst > 1)
                test_fault("%s changes place %d", effects[i], where);
    test_assert_no_faults();
}

static void pixelate_fills_each_block_with_its_middle(void **state) {
    (void)state;
    for (place where = MESH; where < PLACES; where++) {
        const test_picture picture =
            shown(paint_slopes, where == SPRITE ? "pixelate: {rows: 8}" : "pixelate: {size: 8}",
                  where, 0);
        for (int y = 8; y < SIDE - 8; y++)
            for (int x = 8; x < SIDE - 8; x++)
                assert_between(test_pixel(picture, x, y)[0] - (x - x % 8 + 4) * 255.0 / SIDE, -2.5,
                               2.5);
    }
}

static void blur_spreads_light_by_its_radius_and_loses_none(void **state) {
    (void)state;
    for (place where = MESH; where < PLACES; where++) {
        const test_picture picture = shown(paint_bar, "blur: {radius: 8}", where, 0);
        double light = 0;
        for (int x = 0; x < SIDE; x++)
            light += limn_srgb_decode((float)test_pixel(picture, x, 32)[1] / 255);
        assert_between(light, 15.5, 16.5);
        assert_between(test_pixel(picture, 21, 32)[1], 100, 175);
        assert_between(test_pixel(picture, 8, 32)[1], 0, 12);
    }
}

/* Pixels pool their reads from a radius of 9 pixels. */
static void a_sprites_blur_looks_the_same_when_its_reads_are_pooled(void **state) {
    (void)state;
    const test_picture pooled = shown(paint_bar, "blur: {radius: 9.1}", SPRITE, 0);
    const test_picture alone = shown(paint_bar, "blur: {radius: 8.9}", SPRITE, 0);
    for (int x = 20; x < 44; x += 2)
        assert_between(test_mean(pooled, x, 16, 2, 32, 1) - test_mean(alone, x, 16, 2, 32, 1), -8,
                       8);
    double light = 0;
    for (int i = 0; i < SIDE * 8; i++) {
        const uint8_t *pixel = test_pixel(pooled, i % SIDE, 28 + i / SIDE);
        light += limn_srgb_decode((float)pixel[1] / 255) / 8;
    }
    assert_between(light, 15.5, 16.5);
}

static void glitch_moves_strips_sideways_only(void **state) {
    (void)state;
    for (place where = MESH; where < PLACES; where++) {
        const test_picture plain = shown(paint_slopes, "", where, 0);
        const test_picture torn = shown(paint_slopes, "glitch: {amount: 1, split: 0}", where, 0.3);
        int moved = 0;
        for (int y = 0; y < SIDE; y++) {
            assert_between(test_pixel(torn, 32, y)[1] - test_pixel(plain, 32, y)[1], -1, 1);
            moved += fabs(test_mean(torn, 32, y, 1, 1, 0) - test_mean(plain, 32, y, 1, 1, 0)) > 3;
        }
        assert_between(moved, 5, 55);
    }
}

static void heat_wavers_what_is_behind_it_and_shows_nothing_else(void **state) {
    (void)state;
    test_write_png("subject.png", SIDE, SIDE, paint_slopes);
    const char *scene =
        "size: [64, 64]\nsamples: 1\ncamera: {position: [0, 0, 4], look_at: 0, ortho: "
        "1}\nobjects:\n"
        "- {shape: quad, position: [0, 0, -1], material: {unlit: true, albedo: subject.png}}\n"
        "- {shape: quad, size: 0.5, material: {effects: [heat: {strength: %d, size: 0.3}]}}";
    const test_picture still = test_render(test_format(scene, 0), 0),
                       hot = test_render(test_format(scene, 8), 0);
    assert_between(test_compare(still, shown(paint_slopes, "", MESH, 0)).worst, 0, 1);
    /* 8 hundredths of the picture are 20 levels of its slopes. */
    assert_between(test_compare(still, hot).worst, 6, 29);
    assert_between(test_mean(hot, 0, 0, SIDE, 16, 0) - test_mean(still, 0, 0, SIDE, 16, 0), 0, 0);
}

static void paint_grey(float u, float v, limn_vec4 rgba) {
    (void)u;
    (void)v;
    limn_put3(rgba, limn_xyz(0.5F, 0.5F, 0.5F));
    rgba[3] = 1;
}

static void crt_has_as_many_lines_as_asked_and_black_corners(void **state) {
    (void)state;
    for (place where = MESH; where < PLACES; where++) {
        const test_picture picture =
            shown(paint_grey, "crt: {lines: 9, phosphor: 0, corners: 0}", where, 0);
        int lines = 0;
        for (int y = 1; y < SIDE; y++)
            lines +=
                test_pixel(picture, 32, y - 1)[1] < 128 && test_pixel(picture, 32, y)[1] >= 128;
        assert_int_equal(lines, 9);
        assert_int_equal(test_pixel(picture, 0, 0)[1], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_nothing_each_leaves_the_picture_alone),
        cmocka_unit_test(pixelate_fills_each_block_with_its_middle),
        cmocka_unit_test(blur_spreads_light_by_its_radius_and_loses_none),
        cmocka_unit_test(a_sprites_blur_looks_the_same_when_its_reads_are_pooled),
        cmocka_unit_test(glitch_moves_strips_sideways_only),
        cmocka_unit_test(heat_wavers_what_is_behind_it_and_shows_nothing_else),
        cmocka_unit_test(crt_has_as_many_lines_as_asked_and_black_corners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
