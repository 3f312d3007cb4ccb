/* limn bake noise and limn bake flow. */
#include <math.h>

#include "support/program.h"

#define RADIUS 0.08

static void shade(limn_vec4 rgba, bool water) {
    rgba[0] = rgba[1] = rgba[2] = water;
}

static void paint_post(float u, float v, limn_vec4 rgba) {
    shade(rgba, hypot(u - 0.5, v - 0.5) > RADIUS);
}

/* Thin walls from the top and the bottom in turn. */
static void paint_baffles(float u, float v, limn_vec4 rgba) {
    const int column = (int)(u * 101);
    shade(rgba, column % 20 != 10 || (column % 40 == 10 ? v > 0.8 : v < 0.2));
}

static test_picture bake_flow(test_painter *paint, int width, int height, const char *option) {
    test_write_png("mask.png", width, height, paint);
    test_limn(0, "bake", "flow", "mask.png", "-o", "flow.png", option);
    return test_read_picture(test_path("flow.png"));
}

static int flow(test_picture map, int x, int y, int axis) {
    return test_pixel(map, x, y)[axis] - 128;
}

/* Round a cylinder, u - iv = U (1 - R^2 / z^2). */
static void flow_round_a_post_matches_theory(void **state) {
    (void)state;
    const test_picture map = bake_flow(paint_post, 200, 200, NULL);
    const double current = flow(map, 0, 0, 0);
    assert_between(current, 55, 85);
    for (int y = 60; y < 140; y++)
        for (int x = 60; x < 140; x++) {
            const double dx = (x + 0.5) / 200 - 0.5, dy = (y + 0.5) / 200 - 0.5;
            const double r = hypot(dx, dy), bend = RADIUS * RADIUS / pow(r, 4);
            const double u = r < RADIUS ? 0 : 1 - bend * (dx * dx - dy * dy);
            const double v = r < RADIUS ? 0 : -bend * 2 * dx * dy;
            if (r < RADIUS || r > RADIUS * 1.3)
                assert_between(
                    hypot(flow(map, x, y, 0) - current * u, flow(map, x, y, 1) - current * v), 0,
                    r < RADIUS ? 0 : 4);
        }
}

static void as_much_water_passes_each_baffle(void **state) {
    (void)state;
    const test_picture map = bake_flow(paint_baffles, 101, 61, "--edges=walls");
    const double inflow = test_mean(map, 0, 0, 1, 61, 0) - 128;
    assert_true(inflow > 5);
    for (int x = 0; x < 101; x++)
        assert_between(test_mean(map, x, 0, 1, 61, 0) - 128, inflow * 0.93, inflow * 1.07);
    assert_true(flow(map, 20, 30, 1) < -15 && flow(map, 40, 30, 1) > 15);
}

static void direction_tiling_and_inversion(void **state) {
    (void)state;
    const test_picture down = bake_flow(paint_post, 64, 64, "--direction=90");
    assert_true(flow(down, 2, 2, 1) > 50 && flow(down, 2, 2, 0) == 0);
    const test_picture tile = bake_flow(paint_baffles, 101, 61, "--edges=tile");
    for (int y = 0; y < 61; y++)
        assert_between(flow(tile, 0, y, 0) - flow(tile, 100, y, 0), -2, 2);
    test_limn(0, "bake", "flow", "-o", "open.png", "--direction=180");
    assert_int_equal(flow(test_read_picture(test_path("open.png")), 255, 255, 0), -127);
    test_write_png("post.png", 64, 64, paint_post);
    test_assert_contains(test_limn(1, "bake", "flow", "post.png", "-oa.png", "--invert").err,
                         "post.png: no water runs");
}

static double mean_step(test_picture picture) {
    double sum = 0;
    for (int x = 1; x < picture.width; x++)
        sum += test_step(picture, false, x - 1, x);
    return sum / (picture.width - 1);
}

static test_picture bake_noise(const char *seed, const char *scale) {
    test_limn(0, "bake", "noise", "-o", "n.png", "--size=96x64", "--seed", seed, "--scale", scale);
    return test_read_picture(test_path("n.png"));
}

static void noise_tiles_and_follows_its_options(void **state) {
    (void)state;
    const test_picture noise = bake_noise("1", "2");
    assert_true(noise.width == 96 && noise.height == 64);
    assert_between(test_step(noise, false, 95, 0), 0, 2 * mean_step(noise));
    assert_true(test_step(noise, false, 24, 0) > 3 * mean_step(noise));
    assert_true(test_compare(noise, bake_noise("2", "2")).mean > 10);
    assert_true(mean_step(bake_noise("1", "8")) > 1.5 * mean_step(noise));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flow_round_a_post_matches_theory),
        cmocka_unit_test(as_much_water_passes_each_baffle),
        cmocka_unit_test(direction_tiling_and_inversion),
        cmocka_unit_test(noise_tiles_and_follows_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
