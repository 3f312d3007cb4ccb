/* The fog effect, read from small patches whose colour is known. */
#include <math.h>

#include "support/card.h"

#define PLAYER "player: {position: [0, 0, 0]}\n"
#define GREY "unlit: true, albedo: 0.2"

/* A picture whose middle pixel is a patch at `point`, seen from `eye`. */
static test_picture probe(const char *keys, const char *material, const char *point,
                          const char *eye) {
    return test_render(
        test_format(
            "size: [9, 9]\nsamples: 1\n%s\ncamera: {position: [%s], look_at: [%s], fov: 1}\n"
            "objects: [{shape: quad, position: [%s], material: {billboard: true, %s}}]",
            keys, eye, point, point, material),
        0);
}

/* The linear green of a patch that is `away` metres from the origin, and `up` metres high. */
static double green_at(const char *keys, const char *material, double away, double up) {
    return test_middle_light(probe(keys, material, test_format("0, %g, %g", up, -away), "0, 0, 0"),
                             1);
}

static void centred_on_the_player_it_ignores_the_camera(void **state) {
    (void)state;
    const char *eyes[] = {"0, 2, -8", "0, 30, 40", "25, 3, -12", "-9, 9, -30"};
    const char *fog = PLAYER "fog: {density: 0.4, color: 0.9}";
    const int first = test_middle(probe(fog, GREY, "0, 0, -12", eyes[0]), 1);
    assert_between(first, 160, 220);
    for (int i = 1; i < 4; i++)
        assert_between(test_middle(probe(fog, GREY, "0, 0, -12", eyes[i]), 1) - first, -1, 1);

    fog = PLAYER "fog: {density: 0.4, color: 0.9, center: camera}";
    assert_true(test_middle(probe(fog, GREY, "0, 0, -12", eyes[1]), 1) >
                test_middle(probe(fog, GREY, "0, 0, -12", eyes[0]), 1) + 50);
}

static void it_lies_under_its_ceiling_and_is_thickest_low_down(void **state) {
    (void)state;
    const char *fogs[] = {PLAYER "fog: {color: 0.9, height: 3}",
                          PLAYER "fog: {color: 0.9, height: 3, fill_from_below: false}"};
    for (int i = 0; i < 2; i++) {
        double below = 1;
        for (int up = 0; up < 3; up++) {
            const double here = green_at(fogs[i], GREY, 15, up);
            assert_between(here, 0.22, below);
            below = here;
        }
        assert_between(green_at(fogs[i], GREY, 500, 3.01), 0.197, 0.203);
    }
    assert_true(green_at(fogs[1], GREY, 15, 1.5) > green_at(fogs[0], GREY, 15, 1.5) + 0.1);

    const char *pits = PLAYER "fog: {color: 0.9, height: -1}";
    assert_between(green_at(pits, GREY, 15, -0.99), 0.197, 0.203);
    assert_true(green_at(pits, GREY, 15, -3) > 0.4);
}

static void at_one_height_it_never_thins_with_distance(void **state) {
    (void)state;
    const char *fog = PLAYER "fog: {color: 0.9, height: 3}";
    const char *materials[] = {GREY, "unlit: true, albedo: 0"};
    for (int i = 0; i < 2; i++) {
        double nearer = 0;
        for (int away = 1; away < 5000; away *= 2) {
            const double here = green_at(fog, materials[i], away, 1);
            assert_between(here, nearer, 0.905);
            nearer = here;
        }
        assert_true(nearer > 0.89);
    }
}

static void density_and_max_opacity_bound_it(void **state) {
    (void)state;
    assert_between(green_at("fog: {color: 1, density: 0}", GREY, 900, 0), 0.197, 0.203);
    assert_between(green_at("fog: {color: 1, density: 1}", GREY, 20, 0), 0.99, 1);
    assert_between(
        green_at("fog: {color: 1, density: 1, max_opacity: 0.5}", "unlit: true, albedo: 0", 99, 0),
        0.49, 0.51);
}

static void dark_surfaces_stay_dark_and_bright_ones_cut_through(void **state) {
    (void)state;
    const char *respectful = "fog: {color: 0.5}",
               *uniform = "fog: {color: 0.5, respect_darkness: no}";
    const char *black = "unlit: true, albedo: 0";
    assert_between(green_at(respectful, black, 12, 0), 0, 0.01);
    assert_between(green_at(uniform, black, 12, 0), 0.15, 0.25);

    /* With no green of its own, a surface's green is all fog. */
    const char *bright = "unlit: true, albedo: [20, 0, 0]", *dim = "unlit: true, albedo: [1, 0, 0]";
    assert_true(green_at(respectful, bright, 12, 0) < 0.6 * green_at(respectful, dim, 12, 0));
    assert_true(green_at("fog: {color: [1, 0.5, 1]}", dim, 12, 0) >
                green_at("fog: {color: [0, 0.5, 0]}", dim, 12, 0));
}

static test_picture under_a_lamp(const char *lamp, int glow) {
    return probe(test_format("fog: {color: [0, 0.2, 0], density: 0.5, light_glow: %d}\n"
                             "lights: [{position: [0, 0, -14], radius: 5, color: [%s]}]",
                             glow, lamp),
                 "albedo: [0.2, 0, 0], specular: 0", "0, 0, -15", "0, 0, 0");
}

static void lights_cut_through_it_and_make_it_glow(void **state) {
    (void)state;
    const test_picture off = under_a_lamp("3, 3, 3", 0), on = under_a_lamp("3, 3, 3", 1);
    assert_true(test_middle(on, 1) > test_middle(off, 1) + 15);
    /* The blue is glow alone, and the red has as much again on top of the surface's own. */
    assert_true(test_middle_light(on, 0) - test_middle_light(on, 2) >
                1.4 * test_middle_light(off, 0));
}

/* The quad is behind the wall in one picture, so that both are blended and rounded alike. */
static void a_black_additive_quad_changes_no_pixel(void **state) {
    (void)state;
    const char *kinds[] = {"plain", "invert"};
    const char *quad =
        "- {shape: quad, position: [0, 0, 1], material: {unlit: true, albedo: 0, blend: add}}\n";
    for (int i = 0; i < 2; i++) {
        const char *fog = test_format("fog: {density: 0.8, kind: %s}", kinds[i]);
        const test_picture with =
            test_render(test_card(8, GREY, test_format("%s%s", quad, fog)), 0);
        const test_picture without = test_render(test_card(8, GREY, fog), 0);
        assert_int_equal(test_compare(with, without).worst, 0);
    }
}

static void start_and_end_give_classic_fog(void **state) {
    (void)state;
    const char *black = "unlit: true, albedo: 0";
    const double aways[] = {5, 10, 15, 20, 30, 90};
    for (int i = 0; i < 6; i++) {
        const double share = fmin(fmax((aways[i] - 10) / 20, 0), 1);
        const double eased = share * share * (3 - 2 * share);
        assert_between(green_at("fog: {color: 1, start: 10, end: 30}", black, aways[i], 0) - eased,
                       -0.005, 0.005);
        assert_between(
            green_at("fog: {color: 1, start: 10, end: 30, ease: linear}", black, aways[i], 0) -
                share,
            -0.005, 0.005);
    }
}

static void it_covers_the_horizon_more_than_the_sky_overhead(void **state) {
    (void)state;
    const char *scene = "size: [8, 64]\nsamples: 1\nsky: {clouds: 0}\n"
                        "camera: {position: [0, 0, 0], look_at: [0, 1, -1], fov: 90}\n"
                        "objects: [{shape: quad, position: [0, 0, 9]}]\nfog: {color: [1, 0, 0]}";
    const test_picture picture = test_render(scene, 0);
    assert_between(test_pixel(picture, 4, 63)[2], 0, 1);
    assert_between(test_pixel(picture, 4, 63)[0], 254, 255);
    assert_true(test_pixel(picture, 4, 0)[2] > 150);
}

/* Flat ground from above, 32 m across, with the player in the middle. */
static const char *ground(const char *fog, const char *keys) {
    return test_format("size: [128, 128]\nsamples: 1\n" PLAYER "fog: {%s}\n%s\n"
                       "camera: {position: [0, 9, 0], look_at: [0, 0, -0.00001], ortho: 32}\n"
                       "objects: [{shape: plane, size: [40, 40], material: {" GREY "}}]",
                       fog, keys);
}

/* The mean difference in red between a picture and another moved `shift` pixels to the left. */
static double mismatch(test_picture a, test_picture b, int shift) {
    double sum = 0;
    for (int y = 0; y < 32; y++)
        for (int x = 32; x < 96; x++)
            sum += fabs((double)test_pixel(a, x, y)[0] - test_pixel(b, x + shift, y)[0]);
    return sum / (32 * 64);
}

static void a_sandstorm_is_grainy_and_darker_and_blows_with_the_wind(void **state) {
    (void)state;
    const char *sand = "kind: sandstorm, color: 0.6";
    const char *east = "wind: {direction: [1, 0, 0], speed: 4}";
    const char *west = "wind: {direction: [-1, 0, 0], speed: 4}";
    const test_picture plain = test_render(ground("color: 0.6", east), 0);
    const test_picture storm = test_render(ground(sand, east), 0);
    assert_true(test_mean(storm, 0, 0, 128, 128, 0) < test_mean(plain, 0, 0, 128, 128, 0) - 10);
    assert_true(mismatch(storm, storm, 1) > 4 * mismatch(plain, plain, 1));

    /* In half a second the wind goes 2 m, which is 8 pixels. */
    const test_picture later = test_render(ground(sand, east), 0.5);
    assert_true(mismatch(storm, later, 8) < 0.7 * mismatch(storm, later, -8));
    const test_picture back = test_render(ground(sand, west), 0);
    const test_picture back_later = test_render(ground(sand, west), 0.5);
    assert_true(mismatch(back, back_later, -8) < 0.7 * mismatch(back, back_later, 8));
}

static void each_special_kind_does_what_it_says(void **state) {
    (void)state;
    const test_picture blackout = test_render(ground("kind: blackout, density: 0.6", ""), 0);
    assert_between(test_pixel(blackout, 0, 0)[0], 0, 1);
    assert_between(test_middle(blackout, 0), 120, 124);

    const test_picture invert = test_render(ground("kind: invert, density: 0.8", ""), 0);
    assert_between(test_pixel(invert, 0, 0)[0], 135, 155);

    const char *pulse = ground("kind: pulse, color: 1", "");
    assert_true(test_pixel(test_render(pulse, 0.5), 0, 0)[0] >
                test_pixel(test_render(pulse, 1.5), 0, 0)[0] + 40);

    const test_picture rainbow = test_render(ground("kind: rainbow, density: 0.9", ""), 0);
    int peaks = 0;
    for (int x = 0; x < 56; x++) {
        const uint8_t *rgb = test_pixel(rainbow, x, 64);
        peaks |= rgb[0] > rgb[1] && rgb[0] > rgb[2] ? 1 : rgb[1] > rgb[2] ? 2 : 4;
    }
    assert_int_equal(peaks, 7);

    const char *red = "color: [0, 0, 1], second_color: [1, 0, 0]";
    const test_picture rings =
        test_render(ground(test_format("kind: rings, spacing: 10.125, %s", red), ""), 0);
    assert_true(test_pixel(rings, 104, 64)[0] > test_pixel(rings, 100, 64)[0] + 60);

    const test_picture two =
        test_render(ground(test_format("kind: two_tone, density: 0.7, %s", red), ""), 0);
    assert_true(test_pixel(two, 70, 64)[2] > test_pixel(two, 70, 64)[0] + 30);
    assert_true(test_pixel(two, 0, 0)[0] > test_pixel(two, 0, 0)[2] + 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centred_on_the_player_it_ignores_the_camera),
        cmocka_unit_test(it_lies_under_its_ceiling_and_is_thickest_low_down),
        cmocka_unit_test(at_one_height_it_never_thins_with_distance),
        cmocka_unit_test(density_and_max_opacity_bound_it),
        cmocka_unit_test(dark_surfaces_stay_dark_and_bright_ones_cut_through),
        cmocka_unit_test(lights_cut_through_it_and_make_it_glow),
        cmocka_unit_test(a_black_additive_quad_changes_no_pixel),
        cmocka_unit_test(start_and_end_give_classic_fog),
        cmocka_unit_test(it_covers_the_horizon_more_than_the_sky_overhead),
        cmocka_unit_test(a_sandstorm_is_grainy_and_darker_and_blows_with_the_wind),
        cmocka_unit_test(each_special_kind_does_what_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
