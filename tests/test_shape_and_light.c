/* drop_shadow, rim, toon, shield and hologram. */
#include <math.h>
#include <stdlib.h>

#include "support/subject.h"

static void a_shadow_is_the_shape_moved_and_stays_behind(void **state) {
    (void)state;
    const char *shadow = "drop_shadow: {color: [1, 0, 0], offset: [5, -3]}";
    const test_picture sprite = test_draw_subject(TEST_SPRITE, shadow, 0);
    assert_int_equal(test_count_above(sprite, 0, 250), 32 * 32 - 27 * 29);
    assert_int_equal(test_count_above(sprite, 1, 186), 32 * 32);
    assert_true(test_pixel(sprite, 52, 13)[0] > 250);
    const test_picture ball = test_draw_subject(TEST_BALL, shadow, 0);
    assert_true(test_pixel(ball, 51, 29)[0] == 255 && test_pixel(ball, 54, 29)[0] == 0);
    assert_int_equal(test_pixel(ball, 32, 32)[0], 0);

    const test_picture screen =
        test_render(test_format("size: [16, 16]\nbackground: transparent\npost: [%s]\n"
                                "camera: {position: [0, 0, 5], look_at: 0, ortho: 16}\n"
                                "objects: [{shape: quad, size: [4, 4], material: {unlit: true}}]",
                                shadow),
                    0);
    assert_int_equal(test_count_above(screen, 3, 254), 2 * 16);
    assert_int_equal(test_pixel(screen, 14, 3)[3], 255);
}

static void a_ground_shadow_runs_from_the_foot_to_its_slant(void **state) {
    (void)state;
    const test_picture picture = test_draw_subject(
        TEST_SPRITE, "drop_shadow: {color: [1, 0, 0], kind: ground, slant: [0.5, -0.25]}", 0);
    assert_int_equal(test_count_above(picture, 0, 250), 32 * 8);
    assert_true(test_pixel(picture, 17, 48)[0] > 250 && test_pixel(picture, 62, 55)[0] > 250);
}

static void a_soft_shadow_is_half_at_its_edge_and_ends_within_its_softness(void **state) {
    (void)state;
    const test_picture picture = test_draw_subject(
        TEST_SPRITE, "drop_shadow: {color: [1, 0, 0], offset: [8, 0], softness: 4}", 0);
    assert_between(test_mean(picture, 50, 22, 1, 20, 0), 254, 255);
    assert_between(test_mean(picture, 55, 22, 2, 20, 0), 180, 195);
    assert_between(test_mean(picture, 60, 22, 1, 20, 0), 0, 0);
}

static void rim_lights_the_edge_on_its_own_side(void **state) {
    (void)state;
    for (test_subject subject = TEST_SPRITE; subject <= TEST_BALL; subject++) {
        const test_picture side =
            test_draw_subject(subject, "rim: {color: [1, 0, 0], angle: 0, wrap: 0}", 0);
        assert_true(test_pixel(side, 47, 32)[0] > 200);
        assert_int_equal(test_pixel(side, 16, 32)[0] + test_pixel(side, 32, 32)[0] +
                             test_pixel(side, 48, 32)[0],
                         0);
        const test_picture all =
            test_draw_subject(subject, "rim: {color: [1, 0, 0], angle: 0, wrap: 1}", 0);
        assert_true(test_pixel(all, 16, 32)[0] > 200 && test_pixel(all, 32, 16)[0] > 200);
    }
}

static void rim_glows_at_a_boxs_corner_and_does_not_flood_its_face(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "size: [64, 64]\nbackground: 0\ncamera: {position: [0, 0, 5], look_at: 0, ortho: 2}\n"
        "objects: [{shape: box, size: 1, rotation: [0, -25, 0], material: {unlit: true, "
        "albedo: 0, effects: [rim: {color: [1, 0, 0]}]}}]",
        0);
    assert_between(test_pixel(picture, 51, 17)[0], 200, 255);
    assert_between(test_pixel(picture, 44, 44)[0], 1, 70);
}

/* The levels of red that more than 40 pixels have, each taken with the next since they are
 * dithered. */
static int count_tones(test_picture picture) {
    int counts[257] = {0}, tones = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        counts[picture.pixels[4 * i]]++;
    for (int level = 1; level < 256; level++) {
        if (counts[level] + counts[level + 1] > 40) {
            tones++;
            level += 2;
        }
    }
    return tones;
}

static void toon_lights_a_ball_in_as_many_tones_as_it_has_bands(void **state) {
    (void)state;
    for (int bands = 1; bands <= 3; bands++) {
        const test_picture picture = test_render(
            test_format(
                "size: [64, 64]\nbackground: 0\nambient: 0.05\nsun: {direction: [1, 0, -1], "
                "shadows: false}\n"
                "camera: {position: [0, 0, 5], look_at: 0, ortho: 2}\n"
                "objects: [{shape: sphere, radius: 1, effects: [toon: {bands: %d, highlight: 0}]}]",
                bands),
            0);
        assert_int_equal(count_tones(picture), bands + 1);
    }
}

static void toon_shows_its_bands_on_black(void **state) {
    (void)state;
    const test_picture picture =
        test_render("size: [64, 64]\nbackground: 0\nsun: {direction: [1, 0, 0], shadows: false}\n"
                    "camera: {position: [0, 0, 5], look_at: 0, ortho: 2}\n"
                    "objects: [{shape: sphere, radius: 1, material: {albedo: 0}, effects: [toon]}]",
                    0);
    assert_true(test_pixel(picture, 4, 40)[0] > test_pixel(picture, 22, 50)[0] + 10);
    assert_true(test_pixel(picture, 22, 50)[0] > test_pixel(picture, 48, 32)[0] + 20);
}

static void toon_shades_a_sprite_away_from_the_light(void **state) {
    (void)state;
    const test_picture picture =
        test_draw_subject(TEST_SPRITE, "toon: {angle: 180, depth: 0.125}", 0);
    assert_true(test_pixel(picture, 16, 32)[1] > 210);
    assert_int_equal(test_pixel(picture, 43, 32)[1], 188);
    assert_between(test_pixel(picture, 44, 32)[1], 100, 130);
}

static void paint_ghost(float u, float v, limn_vec4 rgba) {
    (void)u, (void)v;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 0.5F;
}

static test_picture draw_ghost(const char *effect) {
    test_write_png("ghost.png", 32, 32, paint_ghost);
    return test_render(
        test_format("size: [48, 48]\nbackground: 0\n"
                    "camera: {position: [0, 0, 5], look_at: 0, ortho: 48}\n"
                    "objects: [{shape: quad, size: 32, material: {2d: true, unlit: true, "
                    "albedo: ghost.png, effects: [%s]}}]",
                    effect),
        0);
}

static void a_see_through_sprite_is_changed_only_at_its_edge(void **state) {
    (void)state;
    const char *const effects[] = {"contour", "contour: {side: inner}", "rim", "toon"};
    const test_picture plain = draw_ghost("");
    for (size_t i = 0; i < LIMN_COUNT(effects); i++) {
        const test_picture picture = draw_ghost(effects[i]);
        assert_memory_equal(test_pixel(picture, 24, 24), test_pixel(plain, 24, 24), 4);
        assert_true(test_compare(picture, plain).worst > 20);
    }
}

static void toon_rounds_the_pictures_tones(void **state) {
    (void)state;
    /* The root of 0.503 is 3.55 fifths, which rounds to 0.8 squared: sRGB 209. */
    assert_between(test_pixel(test_draw_subject(TEST_SCREEN, "toon", 0), 32, 32)[1], 208, 210);
}

/* A wall of 4x4 m, through which a black box pokes at the lower left. */
static test_picture draw_wall(const char *keys) {
    return test_render(
        test_format(
            "size: [64, 64]\nbackground: 0\ncamera: {position: [0, 0, 5], look_at: 0, ortho: 4}\n"
            "objects: [{shape: quad, size: [4, 4], effects: [shield: {color: 0, grid: 0, "
            "hit_color: [1, 0, 0], %s}]},\n"
            "  {shape: quad, size: [1.414, 1], position: [-1.5, -1.5, 0], rotation: [0, 45, 0], "
            "material: {unlit: true, albedo: 0}}]",
            keys),
        0);
}

static void a_shield_glows_where_it_meets_things(void **state) {
    (void)state;
    const test_picture picture = draw_wall("contact: 0.3");
    assert_true(test_pixel(picture, 8, 56)[0] > 150);
    assert_int_equal(test_pixel(picture, 6, 56)[0] + test_pixel(picture, 14, 56)[0] +
                         test_pixel(picture, 8, 40)[0],
                     0);
}

static void each_hit_has_a_ring_of_its_own(void **state) {
    (void)state;
    /* A ring has spread p (2 - p) of 16 pixels: 12 at a half, and 7 at a quarter. */
    const test_picture picture = draw_wall("contact: 0, hit_size: 0.25, hits: [[-1, 1, 0, 0.5], "
                                           "[1, 1, 0, 0], [0, 0, 0, 1], [1, -1, 0, 0.25]]");
    assert_true(test_pixel(picture, 26, 16)[0] > 100 && test_pixel(picture, 53, 48)[0] > 100);
    for (int i = 0; i < 64 * 64; i++) {
        const double x = i % 64 + 0.5, y = (i >> 6) + 0.5;
        if (hypot(x - 16, y - 16) > 12.1 && hypot(x - 48, y - 48) > 7.1)
            assert_int_equal(picture.pixels[4 * i], 0);
    }
}

static void a_sprites_bubble_passes_through_its_corners(void **state) {
    (void)state;
    const int inside = test_count_above(test_draw_subject(TEST_SPRITE, "shield", 0), 2, 0);
    assert_between(inside, 0.98 * M_PI * 512, 1.02 * M_PI * 512);
}

static void a_shield_on_the_picture_leaves_its_middle_clear_until_it_is_hit(void **state) {
    (void)state;
    const test_picture idle = test_draw_subject(TEST_SCREEN, "shield", 0);
    assert_between(test_mean(idle, 20, 20, 24, 24, 2), 0, 0);
    assert_between(test_mean(idle, 0, 0, 4, 4, 2), 180, 255);
    const test_picture hit = test_draw_subject(
        TEST_SCREEN, "shield: {color: 0, hit_color: [1, 0, 0], hits_0: [3, 0, 0, 0.1]}", 0);
    assert_true(test_pixel(hit, 63, 32)[0] > 200);
    assert_between(test_mean(hit, 0, 0, 48, 64, 0), 0, 0);
}

static void a_shields_rim_is_even_wherever_an_orthographic_camera_stands(void **state) {
    (void)state;
    const char *scene = "size: [64, 64]\nbackground: 0\n"
                        "camera: {position: [0, 0, %d], look_at: 0, ortho: 8}\n"
                        "objects: [{shape: sphere, radius: 1, position: [3, 0, 0], "
                        "effects: [shield]}]";
    const test_picture near = test_render(test_format(scene, 2), 0);
    assert_between(test_compare(near, test_render(test_format(scene, 90), 0)).worst, 0, 2);
    assert_true(test_pixel(near, 48, 32)[2] > test_pixel(near, 56, 32)[2] + 40);
}

static void a_hologram_has_its_colour_and_its_lines(void **state) {
    (void)state;
    const char *still = "hologram: {color: [0, 0, 1], lines: 4, line_depth: 1, glitch: 0, rate: 0}";
    /* Pixel art has a line for two rows, and the picture three times as many as are asked for. */
    const int in_16_rows[] = {8, 2, 3};
    for (test_subject subject = 0; subject < TEST_SUBJECTS; subject++) {
        const test_picture picture = test_draw_subject(subject, still, 0);
        int lines = 0;
        for (int y = 24; y < 40; y++) {
            const uint8_t *pixel = test_pixel(picture, 32, y);
            assert_true(pixel[2] >= pixel[1] && abs(pixel[0] - pixel[1]) <= 1);
            lines += pixel[2] > test_pixel(picture, 32, y - 1)[2] &&
                     pixel[2] >= test_pixel(picture, 32, y + 1)[2];
        }
        assert_int_equal(lines, in_16_rows[subject]);
    }
}

static void a_hologram_shows_what_is_behind_it_but_not_its_own_far_parts(void **state) {
    (void)state;
    const char *scene = "size: [16, 16]\nbackground: [1, 0, 0]\ncamera: {position: [0, 0, 5], "
                        "look_at: 0, ortho: 1}\n"
                        "objects: [{shape: sphere, radius: 1, material: {double_sided: true}, "
                        "effects: [hologram: {intensity: 0, opacity: 0.5}]}]";
    assert_between(test_pixel(test_render(scene, 0), 8, 8)[0], 187, 189);
}

static void a_calm_hologram_never_slips(void **state) {
    (void)state;
    for (int calm = 0; calm < 2; calm++) {
        limn_document *document = test_load(test_subject_scene(
            TEST_SPRITE, "hologram: {glitch: 3}", calm ? "reduce_flashing: true" : ""));
        test_draw(document->scene, 0);
        double outside = 0;
        for (int frame = 0; frame < 20; frame++)
            outside += test_mean(test_redraw(document->scene, frame * 0.1), 48, 0, 16, 64, 2);
        assert_int_equal(outside > 0, !calm);
        limn_document_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_is_the_shape_moved_and_stays_behind),
        cmocka_unit_test(a_ground_shadow_runs_from_the_foot_to_its_slant),
        cmocka_unit_test(a_soft_shadow_is_half_at_its_edge_and_ends_within_its_softness),
        cmocka_unit_test(rim_lights_the_edge_on_its_own_side),
        cmocka_unit_test(rim_glows_at_a_boxs_corner_and_does_not_flood_its_face),
        cmocka_unit_test(toon_lights_a_ball_in_as_many_tones_as_it_has_bands),
        cmocka_unit_test(toon_shows_its_bands_on_black),
        cmocka_unit_test(toon_shades_a_sprite_away_from_the_light),
        cmocka_unit_test(a_see_through_sprite_is_changed_only_at_its_edge),
        cmocka_unit_test(toon_rounds_the_pictures_tones),
        cmocka_unit_test(a_shield_glows_where_it_meets_things),
        cmocka_unit_test(each_hit_has_a_ring_of_its_own),
        cmocka_unit_test(a_sprites_bubble_passes_through_its_corners),
        cmocka_unit_test(a_shield_on_the_picture_leaves_its_middle_clear_until_it_is_hit),
        cmocka_unit_test(a_shields_rim_is_even_wherever_an_orthographic_camera_stands),
        cmocka_unit_test(a_hologram_has_its_colour_and_its_lines),
        cmocka_unit_test(a_hologram_shows_what_is_behind_it_but_not_its_own_far_parts),
        cmocka_unit_test(a_calm_hologram_never_slips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
