/* The effects that play, move and bend textures: sprite, slide, distort and swirl. */
#include <math.h>
#include <stdlib.h>

#include "base/math.h"
#include "support/card.h"

/* Red gives a cell's number, and green differs as much as it can from every neighbour's. */
static void paint_cell(int column, int row, int columns, limn_vec4 rgba) {
    rgba[0] = (float)(5 * (row * columns + column + 1)) / 255;
    rgba[1] = (float)((column + row) % 2);
    rgba[2] = 0;
    rgba[3] = 1;
}

static void paint_4x4(float u, float v, limn_vec4 rgba) {
    paint_cell((int)(u * 4), (int)(v * 4), 4, rgba);
}

static void paint_8x6(float u, float v, limn_vec4 rgba) {
    paint_cell((int)(u * 8), (int)(v * 6), 8, rgba);
}

static void paint_3x1(float u, float v, limn_vec4 rgba) {
    paint_cell((int)(u * 3), (int)v, 3, rgba);
}

/* Tiles, and is nowhere the same twice. */
static void paint_waves(float u, float v, limn_vec4 rgba) {
    rgba[0] = 0.5F + 0.4F * sinf((float)LIMN_TAU * u);
    rgba[1] = 0.5F + 0.4F * sinf((float)LIMN_TAU * v);
    rgba[2] = 0.5F + 0.4F * cosf((float)LIMN_TAU * (3 * u + 2 * v));
    rgba[3] = 1;
}

static void paint_brown(float u, float v, limn_vec4 rgba) {
    (void)v;
    const float lit = u < 0.5F ? 1 : 0;
    rgba[0] = 0.4F * lit;
    rgba[1] = 0.2F * lit;
    rgba[2] = 0;
    rgba[3] = 1;
}

static int write_pictures(void **state) {
    (void)state;
    test_write_png("4x4.png", 256, 256, paint_4x4);
    test_write_png("8x6.png", 200, 150, paint_8x6);
    test_write_png("3x1.png", 150, 50, paint_3x1);
    test_write_png("waves.png", 64, 64, paint_waves);
    test_write_png("brown.png", 16, 16, paint_brown);
    return 0;
}

static const char *card(int size, const char *picture, const char *effects, const char *more) {
    return test_card(
        size, test_format("unlit: true, albedo: %s.png, effects: [%s]", picture, effects), more);
}

static int cell_shown(test_picture picture) {
    return (test_middle(picture, 0) + 2) / 5;
}

static void the_right_cell_shows_on_both_sides_of_each_boundary(void **state) {
    (void)state;
    const struct {
        const char *sheet, *sprite;
        double fps;
        int first, count;
    } plays[] = {{"4x4", "sprite", 16, 1, 16},
                 {"4x4", "sprite: {first: 3, last: 12, fps: 10}", 10, 3, 10},
                 {"8x6", "sprite: {grid: [8, 6], fps: 30}", 30, 1, 48},
                 {"3x1", "sprite: {grid: [3, 1], fps: 7}", 7, 1, 3}};
    for (size_t i = 0; i < LIMN_COUNT(plays); i++) {
        limn_document *document = test_load(card(4, plays[i].sheet, plays[i].sprite, ""));
        assert_int_equal(cell_shown(test_draw(document->scene, 0)), plays[i].first);
        for (int frame = 1; frame <= plays[i].count + 1; frame++) {
            const double start = frame / plays[i].fps;
            assert_int_equal(cell_shown(test_redraw(document->scene, start - 1e-4)),
                             plays[i].first + (frame - 1) % plays[i].count);
            assert_int_equal(cell_shown(test_redraw(document->scene, start)),
                             plays[i].first + frame % plays[i].count);
        }
        limn_document_destroy(document);
    }
}

static void no_neighbour_bleeds_in_at_any_size(void **state) {
    (void)state;
    const int sizes[] = {256, 100, 31, 8, 3, 2};
    for (int i = 0; i < 6; i++) {
        const char *scene = card(sizes[i], "8x6", "sprite: {grid: [8, 6]}", "");
        const test_picture picture = test_render(scene, 18.5 / 16);
        for (int pixel = 0; pixel < sizes[i] * sizes[i]; pixel++) {
            const uint8_t *rgb = test_pixel(picture, pixel % sizes[i], pixel / sizes[i]);
            assert_between(rgb[0], 94, 96);
            assert_int_equal(rgb[1], 0);
        }
    }
}

static void random_play_keeps_to_its_range_and_visits_all_of_it(void **state) {
    (void)state;
    limn_document *document =
        test_load(card(4, "4x4", "sprite: {random: true, first: 5, last: 8}", ""));
    int before = cell_shown(test_draw(document->scene, 0)), seen = 0, in_order = 0;
    for (int frame = 1; frame < 48; frame++) {
        const int cell = cell_shown(test_redraw(document->scene, frame / 16.0));
        assert_int_equal(cell_shown(test_redraw(document->scene, (frame + 0.9) / 16)), cell);
        seen |= 1 << cell;
        in_order += cell == before + 1;
        before = cell;
    }
    assert_int_equal(seen, 0x1e0);
    assert_true(in_order < 20);
    limn_document_destroy(document);
}

static void blended_frames_fade_into_the_next_and_round_to_the_first(void **state) {
    (void)state;
    const char *scene = card(4, "4x4", "sprite: {blend_frames: true, last: 2, fps: 1}", "");
    assert_between(test_middle_light(test_render(scene, 0.25), 1), 0.24, 0.26);
    assert_between(test_middle_light(test_render(scene, 1.25), 1), 0.74, 0.76);
}

static void instances_can_be_staggered_or_follow_their_age(void **state) {
    (void)state;
    const char *options[] = {"stagger", "over_life"};
    const int cells[][2] = {{5, 13}, {9, 2}};
    for (int i = 0; i < 2; i++) {
        const char *copies = test_format(
            "- {shape: quad, instances: [{position: [-0.5, 0, 1], seed: 0.26, age: 0.5},"
            " {position: [0.5, 0, 1], seed: 0.77, age: 0.1}],"
            " material: {unlit: true, albedo: 4x4.png, effects: [sprite: {%s: true}]}}",
            options[i]);
        const test_picture picture = test_render(test_card(8, "unlit: true", copies), 0);
        for (int side = 0; side < 2; side++)
            assert_int_equal((test_pixel(picture, 2 + 4 * side, 4)[0] + 2) / 5, cells[i][side]);
    }
}

static void each_alpha_mode_gives_its_opacity(void **state) {
    (void)state;
    const double luma = 0.299 * 0.4 + 0.587 * 0.2;
    const struct {
        const char *name;
        double brown, black;
    } modes[] = {{"texture", 1, 1},
                 {"nonzero", 1, 0},
                 {"luma", luma, 0},
                 {"sqrt_luma", sqrt(luma), 0},
                 {"pi_luma", luma * LIMN_TAU / 2, 0},
                 {"length", hypot(0.4, 0.2), 0}};
    for (int i = 0; i < 6; i++) {
        const char *sprite = test_format("sprite: {grid: [1, 1], alpha: %s}", modes[i].name);
        const test_picture picture =
            test_render(card(8, "brown", sprite, "background: transparent"), 0);
        assert_between(test_pixel(picture, 2, 4)[3] - 255 * modes[i].brown, -1.5, 1.5);
        assert_between(test_pixel(picture, 6, 4)[3] - 255 * modes[i].black, -1.5, 1.5);
    }
    const test_picture vivid =
        test_render(card(8, "brown", "sprite: {grid: [1, 1], double_saturation: true}", ""), 0);
    assert_true(test_pixel(vivid, 2, 4)[0] > 115 && test_pixel(vivid, 2, 4)[1] < 40);
}

static void a_sprite_shows_through_glass_and_water(void **state) {
    (void)state;
    const char *covers[] = {"glass", "lake"};
    for (int i = 0; i < 2; i++) {
        const char *scene = test_format(
            "size: [9, 9]\nsamples: 1\nambient: 0.1\ncaustics: false\n"
            "camera: {position: [0, 3, 0.1], look_at: [0, 0, 0], fov: 10}\nobjects:\n"
            "- {shape: plane, size: [9, 9], material: {preset: %s}}\n"
            "- {shape: plane, size: [9, 9], position: [0, -0.4, 0], material: {albedo: 0}}\n"
            "- {shape: plane, size: [2, 2], position: [0, -0.3, 0], material:"
            " {unlit: true, albedo: 4x4.png, effects: [sprite: {fps: 1}]}}",
            covers[i]);
        assert_true(test_middle(test_render(scene, 1.5), 1) >
                    test_middle(test_render(scene, 0.5), 1) + 120);
    }
}

/* The worst difference between a picture and another moved back by (dx, dy), wrapping round. */
static int worst_after_shift(test_picture a, test_picture b, int dx, int dy) {
    int worst = 0;
    for (int i = 0; i < a.width * a.height * 3; i++) {
        const int x = i / 3 % a.width, y = i / 3 / a.width;
        const uint8_t *moved =
            test_pixel(b, (x + dx + a.width) % a.width, (y + dy + a.height) % a.height);
        const int apart = abs(test_pixel(a, x, y)[i % 3] - moved[i % 3]);
        worst = apart > worst ? apart : worst;
    }
    return worst;
}

static void a_slide_moves_the_picture_at_the_stated_speed(void **state) {
    (void)state;
    const char *scene = card(32, "waves", "slide: {speed: [0.25, -0.125]}", "");
    assert_between(worst_after_shift(test_render(scene, 0), test_render(scene, 1), 8, -4), 0, 1);
    scene = card(32, "waves", "slide", "");
    assert_between(worst_after_shift(test_render(scene, 0), test_render(scene, 0.5), 8, 8), 0, 1);
}

/* 4 m of ground from above, lit from one side so that its normal map shows. */
static const char *ground(const char *objects) {
    return test_format("size: [32, 32]\nsamples: 1\nsun: {direction: [-1, -1, 1], shadows: no}\n"
                       "camera: {position: [0, 9, 0], look_at: [0, 0, -0.00001], ortho: 4}\n"
                       "materials:\n  still: {albedo: waves.png, normal: waves.png}\n"
                       "  flowing: {from: still, effects: "
                       "[slide: {space: world, tile: 4, speed: [1, -0.5]}]}\nobjects: [%s]",
                       objects);
}

static void a_world_slide_is_in_metres_and_hides_the_tiles(void **state) {
    (void)state;
    const char *whole = ground("{shape: plane, size: [4, 4], material: flowing}");
    const char *tiles =
        ground("{shape: plane, size: [2, 4], position: [-1, 0, 0], material: flowing},"
               "{shape: plane, size: [4, 2], position: [1, 0, 0], rotation: [0, 90, 0],"
               " material: {from: flowing, uv_scale: 7}}");
    const test_picture start = test_render(whole, 0);
    assert_between(test_compare(start, test_render(tiles, 0)).worst, 0, 1);
    assert_between(worst_after_shift(start, test_render(tiles, 1), 8, -4), 0, 2);
    /* Its normal map is lit as that of a plane with the same coordinates is. */
    const test_picture still =
        test_render(ground("{shape: plane, size: [4, 4], material: still}"), 0);
    assert_between(worst_after_shift(start, still, 16, 16), 0, 2);
}

static test_picture distorted(const char *kind, const char *keys, double time) {
    return test_render(test_card(64,
                                 test_format("unlit: true, albedo: waves.png, uv_scale: 2, "
                                             "effects: [distort: {kind: %s, %s}]",
                                             kind, keys),
                                 ""),
                       time);
}

static void the_four_distortions_differ_move_and_tile(void **state) {
    (void)state;
    const char *kinds[] = {"water", "random", "arturo", "fractal"};
    const test_picture plain =
        test_render(test_card(64, "unlit: true, albedo: waves.png, uv_scale: 2", ""), 0);
    test_picture pictures[4];
    for (int i = 0; i < 4; i++) {
        pictures[i] = distorted(kinds[i], "width: 1", 0.3);
        assert_true(test_compare(pictures[i], plain).mean > 3);
        for (int k = 0; k < i; k++)
            assert_true(test_compare(pictures[i], pictures[k]).mean > 3);
        assert_true(test_compare(pictures[i], distorted(kinds[i], "width: 1", 1)).mean > 3);
        assert_between(test_compare(pictures[i], distorted(kinds[i], "speed: 2", 0.15)).worst, 0,
                       1);
        assert_int_equal(test_compare(distorted(kinds[i], "amplitude: 0", 0.3), plain).worst, 0);

        const test_picture narrow = distorted(kinds[i], "width: 0.63", 0.3);
        assert_true(test_compare(pictures[i], narrow).mean > 2);
        assert_between(worst_after_shift(narrow, narrow, 32, 0), 0, 2);
        assert_between(worst_after_shift(narrow, narrow, 0, 32), 0, 2);
    }
}

static void a_sprite_can_be_distorted_and_still_keeps_to_its_cell(void **state) {
    (void)state;
    const char *stack = "sprite, distort: {amplitude: 8}";
    const test_picture cell = test_render(card(32, "4x4", stack, ""), 5.5 / 16);
    assert_between(test_mean(cell, 0, 0, 32, 32, 0), 29.9, 30.1);
    assert_between(test_mean(cell, 0, 0, 32, 32, 1), 0, 0);
    assert_true(test_compare(test_render(card(32, "waves", stack, ""), 0),
                             test_render(card(32, "waves", "sprite", ""), 0))
                    .mean > 3);
}

static void a_swirl_turns_clockwise(void **state) {
    (void)state;
    const char *scene = card(32, "waves", "swirl", "");
    const test_picture start = test_render(scene, 0), quarter = test_render(scene, 1);
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++)
            assert_between(test_pixel(quarter, 31 - y, x)[0] - test_pixel(start, x, y)[0], -3, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_right_cell_shows_on_both_sides_of_each_boundary),
        cmocka_unit_test(no_neighbour_bleeds_in_at_any_size),
        cmocka_unit_test(random_play_keeps_to_its_range_and_visits_all_of_it),
        cmocka_unit_test(blended_frames_fade_into_the_next_and_round_to_the_first),
        cmocka_unit_test(instances_can_be_staggered_or_follow_their_age),
        cmocka_unit_test(each_alpha_mode_gives_its_opacity),
        cmocka_unit_test(a_sprite_shows_through_glass_and_water),
        cmocka_unit_test(a_slide_moves_the_picture_at_the_stated_speed),
        cmocka_unit_test(a_world_slide_is_in_metres_and_hides_the_tiles),
        cmocka_unit_test(the_four_distortions_differ_move_and_tile),
        cmocka_unit_test(a_sprite_can_be_distorted_and_still_keeps_to_its_cell),
        cmocka_unit_test(a_swirl_turns_clockwise)};
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
