/* The effects that change how a surface takes and gives light: glow, env_mix, crystal, ember,
 * light_mix, near_clip and puff. */
#include <math.h>

#include "support/card.h"

#define DARK "ambient: 0"
#define SUN "sun: {direction: [0, 0, -1], intensity: 0.3, shadows: false}\n"
#define GREEN_WALL                                                                                 \
    "- {shape: quad, size: [9, 9], position: [0, 0, -1],"                                          \
    " material: {unlit: true, albedo: [0, 1, 0]}}\n"

static void paint_green_stripes(float u, float v, limn_vec4 rgba) {
    rgba[0] = rgba[2] = 0;
    rgba[1] = 0.5F + 0.5F * sinf(25.13F * (u + v));
    rgba[3] = 1;
}

static void paint_red_stripes(float u, float v, limn_vec4 rgba) {
    paint_green_stripes(u, -v, rgba);
    rgba[0] = rgba[1];
    rgba[1] = 0;
}

/* Quarters from the left: plain, mirror, clear, both. Green and alpha hold noise to be ignored. */
static void paint_mix(float u, float v, limn_vec4 rgba) {
    const int quarter = (int)(u * 4);
    rgba[0] = (float)(quarter & 1);
    rgba[2] = (float)(quarter >> 1);
    rgba[1] = rgba[3] = v;
}

static int write_pictures(void **state) {
    (void)state;
    test_write_png("green.png", 32, 32, paint_green_stripes);
    test_write_png("red.png", 32, 32, paint_red_stripes);
    test_write_png("mix.png", 16, 16, paint_mix);
    return 0;
}

static test_picture draw(const char *material, const char *more) {
    return test_render(test_card(16, material, more), 0);
}

/* The mean change in one channel between two moments. */
static double motion(const char *material, const char *more, int channel) {
    const char *scene = test_card(32, material, more);
    const test_picture a = test_render(scene, 0), b = test_render(scene, 0.9);
    double sum = 0;
    for (int i = 0; i < 32 * 32; i++)
        sum += fabs((double)a.pixels[4 * i + channel] - b.pixels[4 * i + channel]);
    return sum / (32 * 32);
}

static void a_glow_shows_in_the_dark_and_lights_nothing_else(void **state) {
    (void)state;
    const test_picture picture =
        draw("effects: [glow: {color: [0.4, 0.2, 0.1], intensity: 2}]",
             "- {shape: sphere, radius: 0.3, position: [0.6, 0, 0.4]}\n" DARK);
    for (int channel = 0; channel < 3; channel++) {
        assert_between(test_middle_light(picture, channel) * (1 << channel), 0.785, 0.815);
        assert_int_equal(test_pixel(picture, 12, 8)[channel], 0);
    }
}

static void a_glow_moves_over_a_still_albedo(void **state) {
    (void)state;
    const char *movers[] = {"slide: {channels: [emission], speed: [0.1, 0]}",
                            "distort: {channels: [emission]}"};
    for (int i = 0; i < 2; i++) {
        const char *material =
            test_format("albedo: red.png, effects: [glow: {map: green.png}, %s]", movers[i]);
        assert_between(motion(material, "ambient: 1", 0), 0, 0);
        assert_true(motion(material, "ambient: 1", 1) > 10);
    }
}

static void a_specular_map_can_be_distorted_alone(void **state) {
    (void)state;
    const char *material = "albedo: red.png, specular_map: green.png, specular: 8, roughness: 0.6,"
                           "effects: [distort: {channels: [specular]}]";
    assert_between(motion(material, SUN, 0), 0, 0.05);
    assert_true(motion(material, SUN, 1) > 5);
}

static void a_glow_answers_distance_the_player_and_its_flicker(void **state) {
    (void)state;
    const char *far = "effects: [glow: {color: [1, 0, 0], far_color: [0, 0, 1], far_distance: %d}]";
    assert_between(test_middle_light(draw(test_format(far, 10), DARK), 2), 0.49, 0.51);
    assert_int_equal(test_middle(draw(test_format(far, 4), DARK), 0), 0);

    const char *shy = "effects: [glow: {proximity: 4}]";
    assert_int_equal(test_middle(draw(shy, DARK "\nplayer: {position: [0, 0, 0.5]}"), 0), 255);
    assert_int_equal(test_middle(draw(shy, DARK "\nplayer: {position: [0, 0, 4.1]}"), 0), 0);

    const char *pulse = test_card(4, "effects: [glow: {color: 0.4, flicker: pulse}]", DARK);
    assert_between(test_middle_light(test_render(pulse, 0.25), 0), 0.59, 0.61);
    assert_between(test_middle_light(test_render(pulse, 0.75), 0), 0.19, 0.21);
}

static void full_reflection_and_full_transparency_go_together(void **state) {
    (void)state;
    /* The surface is red, what is behind it green, and what it mirrors blue. */
    const test_picture picture = draw("albedo: [1, 0, 0], effects: [env_mix: {map: mix.png}]",
                                      GREEN_WALL "ambient: 1\nbackground: [0, 0, 1]");
    const int wanted[4][3] = {{255, 0, 0}, {0, 0, 255}, {0, 255, 0}, {0, 255, 255}};
    for (int quarter = 0; quarter < 4; quarter++)
        for (int channel = 0; channel < 3; channel++)
            assert_between(test_mean(picture, 4 * quarter + 1, 0, 2, 16, channel) -
                               wanted[quarter][channel],
                           -1, 1);
}

static void env_mix_has_no_alpha_cut_and_can_keep_the_alpha(void **state) {
    (void)state;
    const char *mix = "alpha: 0.5, effects: [env_mix: {reflection: 0, transparency: 0.9, %s}]";
    const char *clear = "ambient: 1\nbackground: transparent";
    assert_between(test_middle(draw(test_format(mix, "override_alpha: on"), clear), 3), 25, 26);
    assert_between(test_middle(draw(test_format(mix, "override_alpha: off"), clear), 3), 12, 13);
}

static void a_light_behind_a_crystal_shows_on_its_near_faces(void **state) {
    (void)state;
    const char *scene = "size: [16, 16]\nsamples: 1\n"
                        "camera: {position: [0, 0, 4], look_at: [0, 0, 0]}\n%s\n"
                        "objects: [{shape: sphere, radius: 1, material: {effects: [%s]}}]";
    const char *lights[] = {"lights: [{position: [0, 0, -2]}]", "sun: {direction: [0, 0, 1]}"};
    for (int i = 0; i < 2; i++) {
        const test_picture lit =
            test_render(test_format(scene, lights[i], "crystal: {tint: [1, 0.3, 0]}"), 0);
        assert_true(test_middle(lit, 0) > 150);
        assert_true(test_middle(lit, 1) < test_middle(lit, 0) - 50);
        assert_int_equal(test_middle(lit, 2), 0);
    }
    const char *solid = test_format(scene, lights[0], "crystal: {transmission: 0}");
    assert_int_equal(test_middle(test_render(solid, 0), 0), 0);
}

static void a_crystal_tints_and_bends_what_is_behind_it(void **state) {
    (void)state;
    const char *pane = "effects: [crystal: {tint: 0.5, transmission: 0.8}]";
    assert_between(test_middle_light(draw(pane, GREEN_WALL DARK), 1), 0.39, 0.41);

    const char *ball = "- {shape: sphere, radius: 0.9, position: [0, 0, 1], material: {effects: "
                       "[crystal: {tint: 1, transmission: 1, refraction: %g}]}}\n" DARK;
    const char *wall = "unlit: true, albedo: green.png";
    const test_picture bare = draw(wall, DARK);
    assert_true(test_compare(bare, draw(wall, test_format(ball, 0.0))).mean < 1);
    assert_true(test_compare(bare, draw(wall, test_format(ball, 0.5))).mean > 8);
}

static test_picture ember_at(const char *keys, double away) {
    return draw("alpha: 0",
                test_format("- {shape: quad, position: [0, 0, %g], material: {unlit: true, "
                            "effects: [ember: {%s}]}}",
                            5 - away, keys));
}

static void an_ember_dims_with_distance_blue_first(void **state) {
    (void)state;
    int nearer = 256;
    for (int away = 2; away <= 32; away *= 2) {
        const test_picture picture = ember_at("distance: 12", away);
        assert_true(test_middle(picture, 0) < nearer);
        nearer = test_middle(picture, 0);
        assert_true(test_middle(picture, 1) < nearer);
        assert_true(test_middle(picture, 2) < test_middle(picture, 1));
    }
    assert_between(test_middle_light(ember_at("distance: 8, redshift: off", 8), 2), 0.49, 0.51);
    assert_int_equal(test_middle(ember_at("attenuate: off", 8), 0), 255);
}

/* Red is ambient light alone, green diffuse and specular, and blue specular alone. */
static test_picture mixed(const char *keys) {
    return draw(
        test_format("albedo: [0.3, 0.3, 0], roughness: 0.4, effects: [light_mix: {%s}]", keys),
        "ambient: [1, 0, 0]\n"
        "sun: {direction: [0, 0, -1], color: [0, 0.5, 0.5], shadows: false}");
}

static void each_light_mix_factor_scales_its_own_term_only(void **state) {
    (void)state;
    const double factors[][3] = {{1, 1, 1}, {0.5, 1, 1}, {1, 0.5, 1}, {1, 1, 0.5}, {0, 2, 0}};
    const double highlight = test_middle_light(mixed("enabled: false"), 2);
    assert_true(highlight > 0.1);
    for (int i = 0; i < 5; i++) {
        const double *f = factors[i];
        const test_picture picture =
            mixed(test_format("ambient: %g, diffuse: %g, specular: %g", f[0], f[1], f[2]));
        const double wanted[] = {0.3 * f[0], 0.15 * f[1] + highlight * f[2], highlight * f[2]};
        for (int channel = 0; channel < 3; channel++)
            assert_between(test_middle_light(picture, channel) - wanted[channel], -0.006, 0.006);
    }
    const test_picture glossy = mixed("gloss: 1.3");
    assert_between(test_middle_light(glossy, 0), 0.295, 0.305);
    assert_true(test_middle_light(glossy, 2) > 1.5 * highlight);
}

static void extra_color_adds_and_removes(void **state) {
    (void)state;
    const test_picture picture = draw("unlit: true, albedo: 0.4, blend: alpha,"
                                      "effects: [light_mix: {extra_color: [-1, 0.4, 0, -0.5]}]",
                                      "");
    for (int channel = 0; channel < 3; channel++)
        assert_between(test_middle_light(picture, channel) - 0.2 * ((3 - channel) % 3), -0.01,
                       0.01);
}

static test_picture with_leaf(double away, const char *clip) {
    return test_render(
        test_format("size: [32, 32]\nsamples: 1\nfog: {color: [0, 0, 1]}\neffects: [%s]\n"
                    "camera: {position: [0, 0, 0], look_at: [0, 0, -1], fov: 4}\nobjects:\n"
                    "- {shape: quad, position: [0, 0, -3], material: {unlit: true, albedo: 0}}\n"
                    "- {shape: quad, position: [0, 0, %g], material: {unlit: true}}",
                    clip, -away),
        0);
}

static void nothing_nearer_than_the_clip_is_drawn_or_fogged(void **state) {
    (void)state;
    assert_int_equal(test_compare(with_leaf(0.44, "near_clip"), with_leaf(9, "near_clip")).worst,
                     0);
    assert_true(test_mean(with_leaf(0.56, "near_clip"), 0, 0, 32, 32, 0) > 250);
    for (int quarters = 1; quarters < 4; quarters++) {
        const test_picture dithered =
            with_leaf(1 + quarters / 4.0, "near_clip: {distance: 1, fade: 1}");
        assert_between(test_mean(dithered, 0, 0, 32, 32, 0) / 250 - quarters / 4.0, -0.03, 0.03);
    }
}

static void what_is_clipped_keeps_its_shadow(void **state) {
    (void)state;
    const test_picture picture =
        test_render(test_card(32, "specular: 0",
                              "- {shape: box, size: 0.6, position: [0.5, 0, 4], material: "
                              "{albedo: [0, 1, 0], effects: [near_clip: {distance: 2}]}}\n"
                              "sun: {direction: [-1, 0, -4]}"),
                    0);
    assert_true(test_pixel(picture, 24, 16)[0] > 240);
    assert_true(test_pixel(picture, 8, 16)[0] < 10);
}

static void a_puff_is_lit_like_a_ball_and_from_behind(void **state) {
    (void)state;
    const char *puff = "specular: 0, effects: [puff]";
    const test_picture side = draw(puff, "sun: {direction: [-1, 1, 0], shadows: false}");
    assert_true(test_pixel(side, 13, 13)[0] > test_pixel(side, 2, 2)[0] + 60);
    assert_true(test_middle(draw(puff, "sun: {direction: [0, 0, 1], shadows: false}"), 0) > 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glow_shows_in_the_dark_and_lights_nothing_else),
        cmocka_unit_test(a_glow_moves_over_a_still_albedo),
        cmocka_unit_test(a_specular_map_can_be_distorted_alone),
        cmocka_unit_test(a_glow_answers_distance_the_player_and_its_flicker),
        cmocka_unit_test(full_reflection_and_full_transparency_go_together),
        cmocka_unit_test(env_mix_has_no_alpha_cut_and_can_keep_the_alpha),
        cmocka_unit_test(a_light_behind_a_crystal_shows_on_its_near_faces),
        cmocka_unit_test(a_crystal_tints_and_bends_what_is_behind_it),
        cmocka_unit_test(an_ember_dims_with_distance_blue_first),
        cmocka_unit_test(each_light_mix_factor_scales_its_own_term_only),
        cmocka_unit_test(extra_color_adds_and_removes),
        cmocka_unit_test(nothing_nearer_than_the_clip_is_drawn_or_fogged),
        cmocka_unit_test(what_is_clipped_keeps_its_shadow),
        cmocka_unit_test(a_puff_is_lit_like_a_ball_and_from_behind)};
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
