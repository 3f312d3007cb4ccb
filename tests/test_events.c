/* The effects that play once, on a sprite, a mesh and the whole picture. */
#include <math.h>
#include <string.h>

#include "support/subject.h"

#define GALLERY LIMN_SOURCE_DIR "/docs/gallery/effects/"

static const char *const events[] = {"dissolve", "flash", "shine", "shake", "shockwave"};

/* A lit, skinned figure and a sprite; the effect is on both of them, or on the picture. With any
 * screen effect the picture is rounded to 8 bits by another route, so there is always one. */
static test_picture draw_cast(const char *key, const char *effect, double time) {
    test_compile_quickly();
    test_write("nothing.glsl", "// Nothing.\nvoid screen(inout vec3 color) { color *= 1.0; }\n");
    const bool on_screen = strcmp(key, "post") == 0;
    return test_render(
        test_format("size: [96, 64]\nambient: 0.3\nsun: {shadows: true}\n"
                    "camera: {position: [0, 1, 5], look_at: [0, 1, 0], ortho: 2}\n"
                    "effects: [%s]\npost: [%s]\nobjects:\n"
                    "- {model: '" GALLERY "robot.glb', position: [0.7, 0, 0]}\n"
                    "- {shape: quad, size: [1, 1.5], position: [-0.75, 1, 0], material: {2d: true, "
                    "unlit: true, albedo: {file: '" GALLERY "hero.png', filter: nearest}}}\n",
                    on_screen ? "" : effect, on_screen && *effect ? effect : "nothing"),
        time);
}

static void at_either_end_the_picture_is_exactly_as_it_was(void **state) {
    (void)state;
    const char *const keys[] = {"effects", "post"};
    for (size_t k = 0; k < LIMN_COUNT(keys); k++) {
        const test_picture plain = draw_cast(keys[k], "", 0.2);
        for (size_t i = 0; i < LIMN_COUNT(events); i++) {
            const int last = strcmp(events[i], "dissolve") == 0 ? 0 : 1;
            for (int end = 0; end <= last; end++) {
                const char *effect = test_format("%s: {progress: %d}", events[i], end);
                const int worst = test_compare(plain, draw_cast(keys[k], effect, 0.2)).worst;
                if (worst > 0)
                    test_fault("%s in %s is %d levels off", effect, keys[k], worst);
            }
        }
    }
    test_assert_no_faults();
}

static void a_sprite_drawn_straight_to_8_bits_gets_no_grain(void **state) {
    (void)state;
    const char *sprite = "size: [96, 96]\nobjects: [{shape: quad, material: {2d: true, unlit: "
                         "true, albedo: {file: '" GALLERY "hero.png', filter: nearest}";
    const test_picture plain = test_render(test_format("%s}}]", sprite), 0);
    const test_picture rested =
        test_render(test_format("%s, effects: [flash: {progress: 0}]}}]", sprite), 0);
    assert_int_equal(test_compare(plain, rested).worst, 0);
}

static void with_no_progress_each_plays_by_itself(void **state) {
    (void)state;
    for (test_subject subject = 0; subject < TEST_SUBJECTS; subject++) {
        for (size_t i = 0; i < LIMN_COUNT(events); i++) {
            limn_document *document = test_load(test_subject_scene(subject, events[i], ""));
            const test_picture first = test_draw(document->scene, 0);
            int most = 0;
            for (int frame = 1; frame < 8; frame++)
                most = (int)fmax(
                    most, test_compare(first, test_redraw(document->scene, frame * 0.08)).worst);
            if (most < 30)
                test_fault("%s changes subject %d by only %d levels", events[i], subject, most);
            limn_document_destroy(document);
        }
    }
    test_assert_no_faults();
}

static void dissolve_takes_away_more_and_more_until_nothing_is_left(void **state) {
    (void)state;
    const char *const kinds[] = {"noise", "direction", "radial"};
    for (test_subject subject = 0; subject < TEST_SUBJECTS; subject++) {
        for (size_t i = 0; i < LIMN_COUNT(kinds); i++) {
            const char *effect =
                test_format("dissolve: {kind: %s, color: 0, progress: {0: 0, 8: 1}}", kinds[i]);
            limn_document *document = test_load(test_subject_scene(subject, effect, ""));
            const int whole = test_count_above(test_draw(document->scene, 0), 1, 0);
            int before = whole, partial = 0;
            for (int time = 1; time <= 8; time++) {
                const int left = test_count_above(test_redraw(document->scene, time), 1, 0);
                assert_true(left <= before);
                partial += left > 0 && left < whole;
                before = left;
            }
            if (before > 0 || partial < 3)
                test_fault("%s on %d: %d left, and %d steps between", effect, subject, before,
                           partial);
            limn_document_destroy(document);
        }
    }
    test_assert_no_faults();
}

static void dissolve_covers_what_was_clear_only_if_asked_to(void **state) {
    (void)state;
    const char *scene = "size: [8, 8]\nbackground: transparent\npost: [dissolve: {progress: 1";
    assert_int_equal(test_pixel(test_render(test_format("%s}]", scene), 0), 4, 4)[3], 0);
    assert_int_equal(test_pixel(test_render(test_format("%s, cover: 0}]", scene), 0), 4, 4)[3],
                     255);
}

static void a_clean_front_is_halfway_at_half(void **state) {
    (void)state;
    const char *clean = "dissolve: {kind: direction, ragged: 0, edge: 0, progress: 0.5";
    for (test_subject subject = 0; subject < TEST_SUBJECTS; subject++) {
        const test_picture up = test_draw_subject(subject, test_format("%s, angle: 90}", clean), 0);
        const test_picture right =
            test_draw_subject(subject, test_format("%s, angle: 0}", clean), 0);
        assert_true(test_pixel(up, 32, 30)[1] == 188 && test_pixel(up, 32, 32)[1] == 0);
        assert_true(test_pixel(right, 33, 32)[1] == 188 && test_pixel(right, 31, 32)[1] == 0);
    }
}

static void the_edge_burns_beside_the_hole(void **state) {
    (void)state;
    const test_picture picture = test_draw_subject(
        TEST_SPRITE, "dissolve: {kind: radial, ragged: 0, edge: 0.3, progress: 0.4}", 0);
    /* The hole's radius is (0.4 - 0.21 * 0.6^3) of the 22.6 texels to a corner: 8.0. */
    assert_int_equal(test_pixel(picture, 39, 32)[0], 0);
    assert_int_equal(test_pixel(picture, 40, 32)[0], 255);
    assert_true(test_pixel(picture, 45, 32)[0] == 0 && test_pixel(picture, 45, 32)[1] == 188);
}

static void flash_keeps_the_shape_and_is_slight_when_asked(void **state) {
    (void)state;
    const char *red = "flash: {progress: 0.2, color: [1, 0, 0]}";
    const test_picture sprite = test_draw_subject(TEST_SPRITE, red, 0);
    assert_int_equal(test_count_above(sprite, 0, 254), 32 * 32);
    assert_int_equal(test_count_above(sprite, 1, 0), 0);
    assert_int_equal(test_count_above(test_draw_subject(TEST_SCREEN, red, 0), 0, 254), 64 * 64);

    /* A tenth of white is sRGB 89. */
    const char *blink = "flash: {progress: {0: 0, 16: 1}, count: 4}";
    for (int calm = 0; calm < 2; calm++) {
        const char *keys = calm ? "reduce_flashing: true" : "";
        limn_document *document = test_load(test_subject_scene(TEST_BALL, blink, keys));
        int before = test_pixel(test_draw(document->scene, 0), 32, 32)[0], most = 0, leaps = 0;
        for (int time = 1; time <= 16; time++) {
            const int level = test_pixel(test_redraw(document->scene, time), 32, 32)[0];
            leaps += level > before + 50;
            most = (int)fmax(most, level);
            before = level;
        }
        assert_int_equal(leaps, calm ? 0 : 4);
        assert_int_equal(most, calm ? 89 : 255);
        limn_document_destroy(document);
    }
}

static void instances_flash_by_their_own_progress(void **state) {
    (void)state;
    limn_error error;
    limn_document *document = test_load(
        "size: [8, 4]\ncamera: {position: [0, 0, 5], look_at: 0, ortho: 1}\nobjects: [{shape: "
        "quad, "
        "size: [1, 1], instances: [[-0.5, 0, 0], [0.5, 0, 0]], material: {unlit: true, albedo: 0, "
        "effects: [flash: {progress: 0}]}}]");
    const float hit = 0.1F;
    test_require(limn_object_set_instance_value(document->scene->objects[0], 1, "flash.progress",
                                                &hit, 1, &error),
                 &error);
    const test_picture picture = test_draw(document->scene, 0.05);
    assert_true(test_pixel(picture, 2, 2)[0] == 0 && test_pixel(picture, 6, 2)[0] == 255);
    limn_document_destroy(document);
}

static void shine_is_a_band_of_its_width_inside_the_shape(void **state) {
    (void)state;
    /* It runs from -0.75 to 0.825 heights, so it is in the middle at 0.75 / 1.575. */
    const char *band = "shine: {angle: 0, width: 0.25, trail: 0, softness: 0, progress: 0.4762}";
    const test_picture picture = test_draw_subject(TEST_SPRITE, band, 0);
    assert_int_equal(test_count_above(picture, 0, 100), 8 * 32);
    assert_true(test_pixel(picture, 28, 32)[0] > 100 && test_pixel(picture, 35, 32)[0] > 100);
}

static void shake_moves_a_thing_whole_by_its_swing(void **state) {
    (void)state;
    /* A quarter of one swing: 0.75^1.5 of 0.385 heights is 8 pixels, on each of the three. */
    const char *jolt = "shake: {amount: 0.385, axes: [1, 0], swings: 1, roll: 0, progress: 0.25}";
    for (test_subject subject = 0; subject < TEST_SUBJECTS; subject++) {
        const test_picture picture = test_draw_subject(subject, jolt, 0);
        const int still = test_count_above(test_draw_subject(subject, "", 0), 1, 94);
        assert_between(test_count_above(picture, 1, 94), still - 4, still + 4);
        assert_true(test_pixel(picture, 23, 32)[1] < 94 && test_pixel(picture, 24, 32)[1] > 94);
    }
}

static void shockwave_changes_only_its_ring(void **state) {
    (void)state;
    /* At half it has gone 0.65 of its radius: 16 pixels, give or take its width of 4. */
    const char *wave = "shockwave: {radius: 0.385, width: 0.0625, progress: 0.5";
    const char *const starts[] = {"center: [0.75, 0.5]", "position: [1, 0, 0]"};
    const test_picture plain = test_draw_subject(TEST_SCREEN, "shockwave: {progress: 0}", 0);
    for (size_t k = 0; k < LIMN_COUNT(starts); k++) {
        const test_picture picture =
            test_draw_subject(TEST_SCREEN, test_format("%s, %s}", wave, starts[k]), 0);
        for (int i = 0; i < 64 * 64; i++) {
            const int x = i % 64, y = i / 64;
            const double off_ring = fabs(hypot(x - 47.5, y - 31.5) - 16);
            const bool changed = memcmp(test_pixel(plain, x, y), test_pixel(picture, x, y), 3) != 0;
            assert_true(changed ? off_ring < 4.1 : off_ring > 1);
        }
    }
}

static void shockwave_pushes_a_sprite_past_its_frame(void **state) {
    (void)state;
    const test_picture picture = test_draw_subject(
        TEST_SPRITE,
        "shockwave: {radius: 0.7, width: 0.25, strength: 0.125, intensity: 0, progress: 0.5}", 0);
    assert_int_equal(test_pixel(picture, 49, 32)[1], 188);
    assert_int_equal(test_pixel(picture, 52, 32)[1], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_either_end_the_picture_is_exactly_as_it_was),
        cmocka_unit_test(a_sprite_drawn_straight_to_8_bits_gets_no_grain),
        cmocka_unit_test(with_no_progress_each_plays_by_itself),
        cmocka_unit_test(dissolve_takes_away_more_and_more_until_nothing_is_left),
        cmocka_unit_test(dissolve_covers_what_was_clear_only_if_asked_to),
        cmocka_unit_test(a_clean_front_is_halfway_at_half),
        cmocka_unit_test(the_edge_burns_beside_the_hole),
        cmocka_unit_test(flash_keeps_the_shape_and_is_slight_when_asked),
        cmocka_unit_test(instances_flash_by_their_own_progress),
        cmocka_unit_test(shine_is_a_band_of_its_width_inside_the_shape),
        cmocka_unit_test(shake_moves_a_thing_whole_by_its_swing),
        cmocka_unit_test(shockwave_changes_only_its_ring),
        cmocka_unit_test(shockwave_pushes_a_sprite_past_its_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
