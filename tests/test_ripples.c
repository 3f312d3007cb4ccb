/* The effect `ripples`, seen through the slope that it gives a level surface. */
#include <stdlib.h>

#include "base/memory.h"
#include "support/support.h"

enum { SIZE = 200, PIXELS_A_METRE = 25, FLAT = 188 /* the level of linear 0.5 */ };

static const char one_gust[] = "gusts: [{position: [0, 0, 0], start: 1, duration: 4, radius: 2}]";

/* 8 m of water from 10 m above, whose red shows the slope along X. */
static test_picture overhead(const char *ripples, const char *wind, const char *rest, double time) {
    test_write("slope.glsl", "void surface(vec3 normal, inout vec3 albedo) {\n"
                             "    albedo = vec3(0.5 + normal.x);\n}\n");
    return test_render(
        test_format("size: [%d, %d]\nsamples: 1\nwind: {%s}\n"
                    "camera: {position: [0, 10, 0.001], look_at: [0, 0, 0], ortho: 8}\n"
                    "objects: [{shape: plane, size: [9, 9], material: {unlit: true, fog: false,"
                    " effects: [ripples: {%s}, slope]}}]\n%s",
                    SIZE, SIZE, wind, ripples, rest),
        time);
}

static int slope_at(test_picture picture, int x, int y) {
    const int slope = test_pixel(picture, x, y)[0] - FLAT;
    return abs(slope) > 1 ? slope : 0;
}

static int stirred(test_picture picture, int left, int top, int size) {
    int count = 0;
    for (int i = 0; i < size * size; i++)
        count += slope_at(picture, left + i % size, top + i / size) != 0;
    return count;
}

typedef struct rings {
    double front, spacing; /* metres */
} rings;

/* Follows the row that runs rightward from the middle. */
static rings measure(test_picture picture) {
    int front = 0, first = 0, last = 0, turns = 0, sign = 0;
    for (int x = 1; x < SIZE / 2; x++) {
        const int slope = slope_at(picture, SIZE / 2 + x, SIZE / 2);
        if (slope * sign < 0) {
            first = turns++ ? first : x;
            last = x;
        }
        front = slope ? x : front;
        sign = slope ? slope : sign;
    }
    return (rings){(double)front / PIXELS_A_METRE,
                   2.0 * (last - first) / (turns - 1) / PIXELS_A_METRE};
}

static void calm_air_is_flat_and_wind_is_not(void **state) {
    (void)state;
    assert_int_equal(stirred(overhead("", "speed: 0", "", 2), 0, 0, SIZE), 0);
    assert_true(stirred(overhead("", "speed: 3", "", 2), 0, 0, SIZE) > SIZE * SIZE / 2);
}

static void rings_spread_and_are_gone_at_the_end(void **state) {
    (void)state;
    assert_int_equal(stirred(overhead("", one_gust, "", 0.99), 0, 0, SIZE), 0);
    double before = 0;
    for (int step = 0; step < 4; step++) {
        const double front = measure(overhead("", one_gust, "", 1.4 + 0.8 * step)).front;
        assert_between(front, before + 0.1, 2);
        before = front;
    }
    assert_int_equal(stirred(overhead("", one_gust, "", 4.99), 0, 0, SIZE), 0);
}

static void wavelength_speed_and_radius_widen_rings(void **state) {
    (void)state;
    static const struct {
        const char *setting;
        double spacing;
    } cases[] = {{"ripple_wavelength: 2", 2}, {"speed: 2", 2}, {"radius: 2", 1}};
    const rings plain = measure(overhead("", one_gust, "", 3));
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const rings wide = measure(overhead(cases[i].setting, one_gust, "", 3));
        assert_between(wide.front / plain.front, 1.9, 2.1);
        assert_between(wide.spacing / plain.spacing / cases[i].spacing, 0.85, 1.15);
    }
}

static double wind_crossings(const char *ripples) {
    const test_picture picture = overhead(ripples, "speed: 5", "", 1);
    int count = 0;
    for (int i = 1; i < SIZE * SIZE; i++)
        count +=
            (picture.pixels[4 * (size_t)i] > FLAT) != (picture.pixels[4 * (size_t)i - 4] > FLAT);
    return count;
}

static void speed_and_wavelength_lengthen_the_winds_waves(void **state) {
    (void)state;
    const double plain = wind_crossings("wind_wavelength: 2");
    assert_between(plain / wind_crossings("wind_wavelength: 4"), 1.5, 2.5);
    assert_between(plain / wind_crossings("wind_wavelength: 2, speed: 2"), 1.5, 2.5);
}

static void thirty_two_gusts_ring_at_once(void **state) {
    (void)state;
    const char *gusts = "";
    for (int i = 0; i < 32; i++) {
        const int column = i % 8, row = i / 8;
        gusts =
            test_format("%s{position: [%g, 0, %g], radius: 0.45},", gusts, column - 3.5, row - 3.5);
    }
    const test_picture picture =
        overhead("ripple_wavelength: 2, radius: 0.5", test_format("gusts: [%s]", gusts), "", 2);
    for (int cell = 0; cell < 64; cell++)
        assert_int_equal(stirred(picture, cell % 8 * PIXELS_A_METRE, cell / 8 * PIXELS_A_METRE,
                                 PIXELS_A_METRE) > 50,
                         cell < 32);
}

static void steps_ring_the_water_but_not_from_a_bridge(void **state) {
    (void)state;
    const char *wading = "player: {path: [[0, -2, -0.5, 0], [4, 2, -0.5, 0]]}";
    const char *above = "player: {path: [[0, -2, 1, 0], [4, 2, 1, 0]]}";
    assert_true(stirred(overhead("", "", wading, 3), 0, 0, SIZE) > 1000);
    assert_int_equal(stirred(overhead("", "", above, 3), 0, 0, SIZE), 0);
}

static void falloffs_end_waves_unless_they_follow_the_fog(void **state) {
    (void)state;
    static const char near_fog[] = "fog: {start: 0, end: 9}",
                      far_fog[] = "fog: {start: 0, end: 90}";
    static const struct {
        const char *ripples, *wind, *fog;
        bool drawn;
    } cases[] = {
        {"ripple_falloff: 9", one_gust, "", false},
        {"wind_falloff: 9", one_gust, "", true},
        {"wind_falloff: 9", "speed: 3", "", false},
        {"ripple_falloff: 9", "speed: 3", "", true},
        {"ripple_falloff: 9", one_gust, far_fog, true},
        {"", one_gust, near_fog, false},
        {"ripple_follows_fog: off", one_gust, near_fog, true},
        {"", "speed: 3", near_fog, false},
        {"wind_follows_fog: off", "speed: 3", near_fog, true},
    };
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const test_picture picture = overhead(cases[i].ripples, cases[i].wind, cases[i].fog, 2);
        assert_int_equal(stirred(picture, 0, 0, SIZE) > 0, cases[i].drawn);
    }
}

static void any_texture_becomes_a_fluid(void **state) {
    (void)state;
    static const char scene[] =
        "size: [64, 64]\nsamples: 1\nwind: {speed: %d}\n"
        "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
        "objects: [{shape: quad, size: [2, 2], material: {unlit: true, albedo: 'builtin:noise',"
        " effects: [ripples: {shading: 0, strength: %d}]}}]";
    const test_picture still = test_render(test_format(scene, 4, 0), 1);
    assert_int_equal(test_compare(still, test_render(test_format(scene, 0, 1), 1)).worst, 0);
    assert_true(test_compare(still, test_render(test_format(scene, 4, 1), 1)).mean > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calm_air_is_flat_and_wind_is_not),
        cmocka_unit_test(rings_spread_and_are_gone_at_the_end),
        cmocka_unit_test(wavelength_speed_and_radius_widen_rings),
        cmocka_unit_test(speed_and_wavelength_lengthen_the_winds_waves),
        cmocka_unit_test(thirty_two_gusts_ring_at_once),
        cmocka_unit_test(steps_ring_the_water_but_not_from_a_bridge),
        cmocka_unit_test(falloffs_end_waves_unless_they_follow_the_fog),
        cmocka_unit_test(any_texture_becomes_a_fluid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
