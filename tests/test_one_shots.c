/* The presets that play once, the two effects that they are made of, and lights that flash. */
#include <limn/limn.h>
#include <math.h>

#include "support/program.h"

static const struct {
    const char *name;
    double duration, flash; /* seconds */
    float reach;            /* metres from its middle */
    int leading;            /* the channel that its colour has most of */
} shots[] = {{"explosion", 1.8, 0.14, 3, 0}, {"muzzle_flash", 0.45, 0.03, 0.8F, 0},
             {"impact", 0.55, 0.08, 1, 0},   {"fireball", 1.9, 1.18, 2, 0},
             {"slash", 0.55, 0.18, 1.3F, 2}, {"magic", 1.9, 0.72, 2.5F, 2}};

static limn_error error;

static double mean_of(test_picture picture, int channel) {
    return test_mean(picture, 0, 0, picture.width, picture.height, channel);
}

/* A wall stands behind the preset, and only the preset lights it. */
static const char *stage_for(size_t shot) {
    const double reach = shots[shot].reach;
    return test_format("size: [48, 48]\nsamples: 1\nambient: 0\n"
                       "camera: {position: [0, 1, 9], look_at: [0, 0.3, 0], ortho: %g}\n"
                       "objects:\n- {shape: quad, size: [20, 20], position: [0, 0, %g]}\n",
                       2 * reach, -0.7 * reach);
}

static void each_plays_once_at_its_time_and_frees_itself(void **state) {
    (void)state;
    const double start = 500;
    for (size_t i = 0; i < LIMN_COUNT(shots); i++) {
        const char *name = shots[i].name;
        const test_picture expected =
            test_render(test_format("%s- {preset: %s}", stage_for(i), name), shots[i].flash);
        limn_document *game = test_load(stage_for(i));
        limn_scene *scene = game->scene;
        const test_picture empty = test_draw(scene, 0);
        const limn_placed shot = limn_scene_play_preset(scene, name, (limn_vec3){0}, start, &error);
        test_require(shot, &error);
        assert_in_range(test_compare(test_redraw(scene, start - 0.01), empty).worst, 0, 1);

        const test_picture flash = test_redraw(scene, start + shots[i].flash);
        assert_between(test_compare(flash, expected).mean, 0, 0.2);
        assert_true(mean_of(flash, shots[i].leading) > mean_of(flash, 2 - shots[i].leading) + 10);
        assert_true(test_pixel(flash, 2, 24)[shots[i].leading] > 30); /* the wall */

        const double end = start + shots[i].duration;
        assert_between(test_compare(test_redraw(scene, end - 0.005), empty).mean, 0, 0.05);
        test_redraw(scene, end + 0.26);
        assert_false(limn_placed_exists(scene, shot));
        assert_int_equal(scene->object_count + scene->light_count, 1);
        limn_document_destroy(game);
    }
}

static void each_ends_within_its_duration_and_wastes_little_of_it(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(shots); i++) {
        limn_document *shown = test_load_input(test_format("preset:%s", shots[i].name),
                                               &(limn_load_options){.transparent = true});
        double end = 0;
        for (size_t k = 0; k < shown->scene->object_count; k++)
            end = fmax(end, limn_object_particles_end(shown->scene->objects[k]));
        assert_float_equal(shown->duration, shots[i].duration, 1e-6);
        assert_between(end, 0.9 * shots[i].duration, shots[i].duration + 1e-6);
        assert_between(shown->still_time, shots[i].flash - 0.02, shots[i].flash + 0.08);
        limn_document_destroy(shown);
    }
}

enum { CELL = 64 };

/* The least room, in pixels, that anything in a sheet leaves at the edge of its cell. */
static int room_in(test_picture sheet) {
    int least = CELL;
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            const double across = fabs(x % CELL - 31.5), down = fabs(y % CELL - 31.5);
            if (test_pixel(sheet, x, y)[3] > 0)
                least = (int)fmin(least, 31.5 - fmax(across, down));
        }
    }
    return least;
}

static void each_fills_its_sheet_and_is_not_cut(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(shots); i++) {
        const test_result run = test_limn(0, "render", test_format("preset:%s", shots[i].name),
                                          "--sheet", "4x4", "--size", "64x64", "-o", "sheet.png");
        assert_string_equal(run.err, "");
        assert_in_range(room_in(test_read_picture(test_path("sheet.png"))), 1, 9);
    }
}

static void a_sheet_keeps_the_aim_or_lens_that_was_given(void **state) {
    (void)state;
    const char *const cameras[] = {"{}", "{look_at: [0, 0, 0]}", "{fov: 30}"};
    for (size_t i = 0; i < LIMN_COUNT(cameras); i++) {
        test_write("pop.yaml", test_format("camera: %s\nobjects:\n- material: {effects: [flare]}\n"
                                           "  particles: {burst: 1, velocity: 0, shape: point}",
                                           cameras[i]));
        test_limn(0, "render", "pop.yaml", "--sheet", "2x2", "--size", "64x64", "-o", "pop.png");
        assert_int_equal(room_in(test_read_picture(test_path("pop.png"))) < 8, i == 0);
    }
}

/* One card that fills the view. */
static test_picture card(const char *effect, const char *color, double age) {
    return test_render(test_format("size: [100, 100]\nsamples: 1\nbackground: transparent\n"
                                   "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 1}\n"
                                   "objects:\n- shape: quad\n  material: {effects: [%s]}\n"
                                   "  instances: [{color: %s, age: %g, seed: 0.3}]",
                                   effect, color, age),
                       0);
}

static int alpha_at(test_picture picture, int x, int y) {
    return test_pixel(picture, x, y)[3];
}

static void a_smooth_ring_has_its_width_and_a_hot_core(void **state) {
    (void)state;
    /* It runs in from 0.92 of the card, for 1.1 / 1.3 of its width: from pixel 4 to 20.9. */
    const test_picture ring = card(
        "flare: {shape: ring, width: 0.4, ragged: 0, halo: 0, core: [0, 1, 0]}", "[1, 0, 0]", 0);
    for (int x = 0; x < 50; x++)
        if (x < 3 || (x > 4 && x < 20) || x > 21)
            assert_int_equal(alpha_at(ring, x, 50), x > 4 && x < 20 ? 255 : 0);
    assert_memory_equal(test_pixel(ring, 7, 50), "\0\xff\0", 3);
    assert_memory_equal(test_pixel(ring, 16, 50), "\xff\0\0", 3);
}

static void a_star_has_its_points_and_an_arc_sweeps_clockwise(void **state) {
    (void)state;
    const test_picture star = card("flare: {points: 5, ragged: 0, halo: 0}", "[1, 1, 1]", 0);
    for (int tenth = 0; tenth < 10; tenth++) {
        const double angle = tenth * M_PI / 5;
        const int alpha = alpha_at(star, (int)(50 + 20 * sin(angle)), (int)(50 - 20 * cos(angle)));
        assert_int_equal(alpha, tenth % 2 == 0 ? 255 : 0);
    }
    const char *arc = "flare: {shape: arc, sweep: 1, ragged: 0, halo: 0}";
    assert_true(mean_of(card(arc, "[1, 1, 1]", 0), 3) < 0.05);
    const test_picture early = card(arc, "[1, 1, 1]", 0.08), late = card(arc, "[1, 1, 1]", 0.8);
    assert_true(alpha_at(early, 7, 50) == 255 && alpha_at(early, 92, 50) == 0);
    assert_true(alpha_at(late, 7, 50) == 0 && alpha_at(late, 92, 50) == 255);
}

static void alpha_eats_a_shape_and_does_not_fade_it(void **state) {
    (void)state;
    const char *const effects[] = {"billow: {softness: 0}", "flare: {halo: 0, width: 0.5}",
                                   "flare: {halo: 0, width: 0.5, shape: ring}",
                                   "flare: {halo: 0, width: 0.5, shape: tongue}"};
    for (size_t i = 0; i < LIMN_COUNT(effects); i++) {
        const test_picture whole = card(effects[i], "[1, 1, 1, 1]", 0.5);
        const test_picture half = card(effects[i], "[1, 1, 1, 0.55]", 0.5);
        int solid = 0;
        for (int at = 0; at < 100 * 100; at++)
            solid += alpha_at(half, at % 100, at / 100) == 255;
        assert_between(mean_of(half, 3) / mean_of(whole, 3), 0.02, 0.8);
        assert_between(solid * 255.0 / (100 * 100) / mean_of(half, 3), 0.5, 1);
        assert_true(mean_of(card(effects[i], "[1, 1, 1, 0]", 0.5), 3) == 0);
    }
}

static void a_billow_cools_to_its_particles_colour_lit_from_above(void **state) {
    (void)state;
    const test_picture hot = card("billow", "[0, 0, 0.5]", 0);
    assert_true(test_mean(hot, 40, 40, 20, 20, 0) > 250 && test_mean(hot, 40, 40, 20, 20, 1) > 220);
    const test_picture flat = card("billow: {shadow: 0}", "[0, 0, 0.5]", 1);
    assert_true(mean_of(flat, 0) < 0.5);
    assert_between(test_mean(flat, 40, 40, 20, 20, 2), 187, 189);
    /* With no lumps it is a ball, whose underside keeps a fifth of the light. */
    test_write_flat("smooth.png", 128, 128, 255);
    const test_picture lit = card("billow: {lumps: smooth.png}", "[0, 0, 0.5]", 1);
    assert_in_range(test_pixel(lit, 45, 15)[2], 187, 189);
    assert_in_range(test_pixel(lit, 60, 92)[2], 88, 90);
}

static void a_flash_is_exported_to_play_once(void **state) {
    (void)state;
    test_limn(0, "export", "preset:impact", "--to", "godot4", "-o", "godot");
    test_assert_contains(test_read_text(test_path("godot/impact.tscn")), "loop_mode = 0\n");
    test_limn(0, "export", "preset:impact", "--to", "three", "-o", "three");
    const char *module = test_read_text(test_path("three/impact_scene.js"));
    test_assert_contains(module, "\"flickerSeconds\": 0.2807");
    test_assert_contains(module, "\"once\": true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plays_once_at_its_time_and_frees_itself),
        cmocka_unit_test(each_ends_within_its_duration_and_wastes_little_of_it),
        cmocka_unit_test(each_fills_its_sheet_and_is_not_cut),
        cmocka_unit_test(a_sheet_keeps_the_aim_or_lens_that_was_given),
        cmocka_unit_test(a_smooth_ring_has_its_width_and_a_hot_core),
        cmocka_unit_test(a_star_has_its_points_and_an_arc_sweeps_clockwise),
        cmocka_unit_test(alpha_eats_a_shape_and_does_not_fade_it),
        cmocka_unit_test(a_billow_cools_to_its_particles_colour_lit_from_above),
        cmocka_unit_test(a_flash_is_exported_to_play_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
