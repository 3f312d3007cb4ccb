/* Blended things mix by depth, and glass shows only what is behind it. */
#include <stdlib.h>

#include "support/support.h"

static test_picture clouds(double camera_x, int rate, const char *blend) {
    return test_render(
        test_format("size: [64, 36]\ncamera: {position: [%g, 0, 6], look_at: [0, 0, 0]}\n"
                    "x-cloud: &cloud {radius: 1.2, rate: %d, life: 2, velocity: 0, size: 0.8, "
                    "color: \"#ffffff80\"}\nobjects:\n"
                    "  - {position: [-0.2, 0, 0], particles: {<<: *cloud, seed: 1}, material: "
                    "{albedo: \"#f00\", unlit: true, blend: %s}}\n"
                    "  - {position: [0.2, 0, 0], particles: {<<: *cloud, seed: 2}, material: "
                    "{albedo: \"#00f\", unlit: true}}\n",
                    camera_x, rate, blend),
        0);
}

static void two_clouds_mix_as_the_camera_passes(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        const int rate = i == 1 ? 1500 : 60;
        const char *blend = i == 2 ? "add" : "alpha";
        const test_picture left = clouds(-0.01, rate, blend), right = clouds(0.01, rate, blend);
        assert_between(test_compare(left, right).mean, 0, 1);
        assert_between(test_mean(left, 26, 12, 12, 12, 0), 60, 245);
        assert_between(test_mean(left, 26, 12, 12, 12, 2), 60, 255);
        assert_between(limn_renderer_stats(test_renderer(LIMN_OPENGL)).draw_calls, 3, 140);
    }
}

static void a_card_lies_between_the_instances_of_another_object(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "size: [16, 16]\ncamera: {position: [0, 0, 6], look_at: [0, 0, 0], ortho: 0.5}\nobjects:\n"
        "  - {shape: quad, instances: [[0, 0, -3], [0, 0, 1]],"
        " material: {albedo: [1, 0, 0], alpha: 0.5, unlit: true}}\n"
        "  - {shape: quad, material: {albedo: [0, 0, 1], alpha: 0.5, unlit: true}}\n",
        0);
    /* Red is 1/2 + 1/8 and blue 1/4, in linear light. */
    assert_between(test_pixel(picture, 8, 8)[0], 206, 208);
    assert_between(test_pixel(picture, 8, 8)[2], 136, 138);
}

static void a_blended_floor_lies_between_what_is_above_and_below_it(void **state) {
    (void)state;
    const char *const things[] = {"shape: quad", "particles: {velocity: 0, size: 1, radius: 0}"};
    for (int i = 0; i < 8; i++) {
        const double y = i & 1 ? 0.6 : -0.6, z = i & 2 ? 2 : -2;
        const test_picture picture = test_render(
            test_format(
                "size: [16, 16]\ncamera: {position: [0, 5, 8], look_at: [0, %g, %g], fov: 2}\n"
                "objects:\n- {shape: plane, size: 14, material: "
                "{albedo: [0, 0, 1], alpha: 0.9, unlit: true}}\n"
                "- {%s, position: [0, %g, %g], material: "
                "{albedo: [1, 0, 0], alpha: 0.9, unlit: true}}\n",
                y, z, things[i / 4], y, z),
            0);
        assert_between(test_pixel(picture, 8, 8)[y > 0 ? 0 : 2], 235, 255);
    }
}

static void clouds_that_stand_apart_take_one_draw_each(void **state) {
    (void)state;
    test_render("size: [64, 36]\ncamera: {position: [0, 0, 9], look_at: [0, 0, 0]}\nobjects:\n"
                "  - {position: [-3, 0, 0], particles: {}, material: {albedo: 1}}\n"
                "  - {position: [3, 0, 0], particles: {seed: 1}, material: {albedo: 0.5}}\n",
                0);
    assert_int_equal(limn_renderer_stats(test_renderer(LIMN_OPENGL)).draw_calls, 2);
}

static test_picture render_on(limn_api api, const char *yaml) {
    limn_document *document = test_load(yaml);
    const test_picture picture = test_draw_on(api, document->scene, 0);
    limn_document_destroy(document);
    return picture;
}

/* Pixels that have magenta in them with the glass there, over a pixel from any that do without. */
static int leaks_with(limn_api api, int samples, const char *thing, const char *glass) {
    const char *scene = "size: [160, 90]\ncamera: {position: [0, 2, 5], look_at: [0, 0, 0]}\n"
                        "samples: %d\nbackground: 0.3\nobjects:\n  - %s\n  - {%s, hidden: %s}\n";
    const test_picture with = render_on(api, test_format(scene, samples, thing, glass, "false"));
    const test_picture bare = render_on(api, test_format(scene, samples, thing, glass, "true"));
    int count = 0;
    for (int y = 1; y < 89; y++) {
        for (int x = 1; x < 159; x++) {
            const bool near =
                test_mean(bare, x - 1, y - 1, 3, 3, 0) > test_mean(bare, x - 1, y - 1, 3, 3, 1) + 1;
            count += !near && test_pixel(with, x, y)[0] > test_pixel(with, x, y)[1] + 12;
        }
    }
    return count;
}

static int leaks(const char *thing, const char *glass) {
    return leaks_with(LIMN_OPENGL, 4, thing, glass) + leaks_with(LIMN_OPENGL, 2, thing, glass) +
           leaks_with(LIMN_OPENGL_ES, 4, thing, glass);
}

static void glass_shows_nothing_that_stands_in_front_of_it(void **state) {
    (void)state;
    const char *post = "{shape: cylinder, radius: 0.12, height: 1.2, position: [0, 1, 2.5], "
                       "material: {albedo: \"#f0f\", unlit: true, shadows: false}}";
    assert_int_equal(leaks(post, "shape: sphere, radius: 1.4, material: {preset: glass}"), 0);
    assert_int_equal(leaks(post, "shape: sphere, radius: 1.4, material: {effects: [refract]}"), 0);
    /* Each is thinner than a pixel, so it covers only some of a pixel's samples. */
    const char *const glasses[] = {"{preset: glass}", "{effects: [refract]}"};
    for (int i = 0; i < 4; i++) {
        const char *wire = test_format("{shape: cylinder, radius: %g, height: 3, position: [0.3, "
                                       "1, 2.5], rotation: [0, 0, 8], "
                                       "material: {albedo: \"#f0f\", unlit: true, shadows: false}}",
                                       i & 1 ? 0.002 : 0.006);
        assert_int_equal(
            leaks(wire, test_format("shape: sphere, radius: 1.4, material: %s", glasses[i / 2])),
            0);
    }
    const char *card = "{shape: quad, position: [0, 0.6, -2], "
                       "material: {albedo: \"#f0f\", alpha: 0.9, unlit: true}}";
    assert_int_equal(leaks(card, "shape: plane, size: 14, material: {preset: glass}"), 0);
    const char *beam =
        "{shape: cylinder, radius: 0.05, height: 30, position: [-6, 0.7, -3.5], "
        "rotation: [0, -45, 90], material: {albedo: \"#f0f\", alpha: 0.8, unlit: true}}";
    assert_int_equal(leaks(beam, "shape: sphere, radius: 1.4, material: {preset: glass}"), 0);
}

/* Whichever of the two is drawn first, and whether or not they write depth. */
static void glass_shows_no_other_glass_that_stands_in_front_of_it(void **state) {
    (void)state;
    const char *const looks[] = {"effects: [refract: {opacity: 1}]",
                                 "blend: alpha, effects: [refract: {opacity: 1}]",
                                 "effects: [crystal: {tint: [1, 0, 1], transmission: 0}]"};
    for (size_t i = 0; i < 2 * LIMN_COUNT(looks); i++) {
        const char *beam = test_format(
            "{shape: cylinder, radius: 0.08, height: 30, position: [%d, 0.7, %g], rotation: [0, "
            "-45, 90], material: {albedo: \"#f0f\", unlit: true, %s}}",
            i % 2 ? 3 : -6, i % 2 ? 5.5 : -3.5, looks[i / 2]);
        assert_int_equal(leaks(beam, "shape: sphere, radius: 1.4, material: {preset: glass}"), 0);
    }
}

/* The ring that is nearly solid is drawn by the blended path, and must look as the solid one does.
 */
static void a_blended_ring_passes_both_before_glass_and_behind_it(void **state) {
    (void)state;
    const char *scene = "size: [160, 90]\ncamera: {position: [0, 1.2, 6], look_at: [0, 0, 0]%s}\n"
                        "samples: %d\nbackground: 0.3\nobjects:\n"
                        "- {shape: torus, radius: 1.8, width: 0.12, %s,"
                        " material: {albedo: \"#f0f\", unlit: true, shadows: false, alpha: %g}}\n"
                        "- {shape: box, size: [0.4, 3, 0.1], position: [0.3, 0, -1.5]}\n"
                        "- {shape: box, size: [0.2, 3, 0.1], position: [-1.5, 0, 2]}\n"
                        "- {shape: sphere, radius: 1.3, material: {preset: glass}}\n%s";
    const char *const places[] = {"position: [0, 0, 0]", "position: [0, 0.2, -0.6]",
                                  "instances: [[0, 0, 0], [0, 0.5, 0]]", "position: [0, 0, 1.6]"};
    const char *second =
        "- {shape: box, size: [1, 1, 0.1], position: [1.6, 0, 2.6], material: {preset: glass}}\n";
    for (int i = 0; i < 8; i++) {
        const limn_api api = i == 1 ? LIMN_OPENGL_ES : LIMN_OPENGL;
        test_picture pictures[2];
        for (int blended = 0; blended < 2; blended++)
            pictures[blended] = render_on(
                api, test_format(scene, i == 2 ? ", ortho: 5" : "", i == 3 ? 1 : 4, places[i % 4],
                                 blended ? 0.998 : 1, i < 4 ? "" : second));
        int wrong = 0;
        for (int at = 0; at < 160 * 90; at++)
            wrong += abs(pictures[0].pixels[4 * at + 1] - pictures[1].pixels[4 * at + 1]) > 60;
        assert_in_range(wrong, 0, 4);
    }
}

static test_picture ball_and_ring(const char *ball, const char *ring, const char *more) {
    return test_render(
        test_format("size: [160, 90]\nbackground: 0\ncamera: {position: [0, 0, 6], look_at: [0, 0, "
                    "0], fov: 30}\n"
                    "objects:\n- {shape: sphere, radius: 0.7, hidden: %s, material: {%s unlit: "
                    "true, effects: [refract: {strength: 0}]}}\n"
                    "- {shape: torus, radius: 0.95, width: 0.12, rotation: [25, 0, 0], %s}\n%s",
                    ball ? "false" : "true", ball ? ball : "", ring, more),
        0);
}

/* Glass that bends nothing is not seen, so the ring must look as it does with no glass. */
static void any_blended_ring_shows_whole_round_any_glass(void **state) {
    (void)state;
    const char *const rings[] = {
        "material: {albedo: [1, 0, 0], alpha: 0.5, unlit: true}",
        "material: {effects: [hologram]}",
        "material: {albedo: [1, 0, 0], alpha: 0.5, unlit: true, effects: [contour]}",
        "material: {albedo: [1, 0, 0], unlit: true, effects: [refract: {opacity: 0.5}]}",
        "position: [0, 0, 0.01], material: {albedo: [1, 0, 0], unlit: true, effects: [refract: "
        "{opacity: 0.5}]}",
        "position: [0, 0, -0.01], material: {albedo: [1, 0, 0], unlit: true, effects: [refract: "
        "{opacity: 0.5}]}"};
    for (size_t i = 0; i < 2 * LIMN_COUNT(rings); i++) {
        const test_picture alone = ball_and_ring(NULL, rings[i / 2], "");
        const test_picture round = ball_and_ring(i % 2 ? "blend: alpha," : "", rings[i / 2], "");
        for (int y = 0; y < 90; y += 45) {
            const double expected = test_mean(alone, 70, y, 20, 45, i / 2 == 1 ? 2 : 0);
            assert_between(expected, 3, 200);
            assert_between(test_mean(round, 70, y, 20, 45, i / 2 == 1 ? 2 : 0), 0.85 * expected,
                           1.15 * expected);
        }
    }
}

/* A ring this flat also counts as a floor, with the ball's middle above it or below. */
static void a_flat_ring_passes_before_glass_wherever_its_middle_is(void **state) {
    (void)state;
    static const char *const looks[] = {"alpha: 0.5", "blend: add",
                                        "blend: alpha, effects: [refract: {opacity: 0.5}]"};
    for (size_t i = 0; i < 2 * LIMN_COUNT(looks); i++) {
        const char *ring = test_format("scale: [1, 0.5, 1], position: [0, 0, %g], material: "
                                       "{albedo: [1, 0, 0], unlit: true, %s}",
                                       i & 1 ? 0.1 : -0.1, looks[i / 2]);
        const test_picture alone = ball_and_ring(NULL, ring, "");
        /* Green glass takes out the far arc, and must leave the near one. */
        const test_picture round = ball_and_ring("albedo: [0, 1, 0],", ring, "");
        const double near_arc = test_mean(alone, 70, 45, 20, 25, 0);
        assert_between(near_arc, 3, 200);
        assert_between(test_mean(round, 70, 45, 20, 25, 0), 0.85 * near_arc, 1.15 * near_arc);
        assert_between(test_mean(round, 70, 20, 20, 25, 0), 0, 1);
    }
}

static void a_ring_round_glass_changes_nothing_elsewhere(void **state) {
    (void)state;
    const char *more =
        "- {shape: plane, size: 9, position: [0, -1.2, 0], material: {effects: [water]}}\n"
        "- {shape: quad, size: 0.8, position: [-1.4, -0.9, 1.5], material: {alpha: 0.9, unlit: "
        "true, soft: 2}}";
    const test_picture with = ball_and_ring("", "material: {alpha: 0.5, unlit: true}", more);
    const test_picture without = ball_and_ring("", "hidden: true", more);
    assert_between(test_mean(with, 16, 66, 20, 20, 0), 60, 255);
    assert_between(test_mean(with, 16, 66, 20, 20, 0) - test_mean(without, 16, 66, 20, 20, 0), -0.1,
                   0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clouds_mix_as_the_camera_passes),
        cmocka_unit_test(a_card_lies_between_the_instances_of_another_object),
        cmocka_unit_test(a_blended_floor_lies_between_what_is_above_and_below_it),
        cmocka_unit_test(clouds_that_stand_apart_take_one_draw_each),
        cmocka_unit_test(glass_shows_nothing_that_stands_in_front_of_it),
        cmocka_unit_test(glass_shows_no_other_glass_that_stands_in_front_of_it),
        cmocka_unit_test(any_blended_ring_shows_whole_round_any_glass),
        cmocka_unit_test(a_flat_ring_passes_before_glass_wherever_its_middle_is),
        cmocka_unit_test(a_ring_round_glass_changes_nothing_elsewhere),
        cmocka_unit_test(a_blended_ring_passes_both_before_glass_and_behind_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
