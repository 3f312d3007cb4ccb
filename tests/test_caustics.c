/* The caustics pattern, in ordinary scenes and as baked files. */
#include <math.h>

#include "support/program.h"

enum { SIZE = 96 };

/* A sunlit floor from above, under a liquid's surface that is behind the camera. */
static limn_document *load_pool(const char *keys, const char *objects) {
    return test_load(test_format(
        "size: [%d, %d]\nsamples: 1\nambient: [0.05, 0.05, 0.05]\n"
        "sun: {direction: [0, -1, 0], intensity: 0.2, shadows: true}\n"
        "camera: {position: [0, 0.5, 0], look_at: [0, 0, -0.00001], ortho: 3}\n%s\nobjects:\n"
        "- {shape: plane, size: [30, 30]}\n"
        "- {shape: plane, size: [30, 30], position: [0, 1, 0], material: {liquid: true, shadows: "
        "false}}\n%s",
        SIZE, SIZE, keys, objects));
}

static test_picture draw_pool(const char *keys, const char *objects, double time) {
    limn_document *document = load_pool(keys, objects);
    const test_picture picture = test_draw(document->scene, time);
    limn_document_destroy(document);
    return picture;
}

static void they_fall_in_ordinary_scenes_and_fade_in_shadow(void **state) {
    (void)state;
    const char *roof = "- {shape: box, size: [4, 0.1, 8], position: [2, 2, 0]}";
    const test_picture on = draw_pool("", roof, 0);
    const test_picture off = draw_pool("caustics: {intensity: 0}", roof, 0);
    const double sunlit = test_mean(on, 0, 0, 40, SIZE, 1) - test_mean(off, 0, 0, 40, SIZE, 1);
    assert_true(sunlit > 8);
    assert_between(test_mean(on, 56, 0, 40, SIZE, 1) - test_mean(off, 56, 0, 40, SIZE, 1), 0,
                   sunlit / 5);
}

static void a_stated_depth_needs_no_water(void **state) {
    (void)state;
    const test_picture picture =
        test_render("size: [32, 32]\nsamples: 1\ncamera: {position: [0, 0, 5], ortho: 2}\n"
                    "objects: [{shape: quad, size: [4, 4], material: {unlit: true, albedo: "
                    "'#505050', effects: [caustics: {depth: 1}]}}]",
                    0);
    assert_between(test_mean(picture, 0, 0, 32, 32, 1), 0x50 + 3, 0x50 + 30);
}

static void they_move_smoothly_and_loop(void **state) {
    (void)state;
    limn_document *document = load_pool("", "");
    const test_picture start = test_draw(document->scene, 0);
    const double far = test_compare(start, test_redraw(document->scene, 1)).mean;
    assert_true(far > 5);
    assert_between(test_compare(start, test_redraw(document->scene, 2.5)).worst, 0, 1);
    assert_between(test_compare(start, test_redraw(document->scene, 30 * 86400)).worst, 0, 1);
    /* The texture is moved along twenty times a second, which must not show. */
    for (int frame = 0; frame < 50; frame += 7)
        assert_between(test_compare(test_redraw(document->scene, frame * 0.05 - 1e-4),
                                    test_redraw(document->scene, frame * 0.05 + 1e-4))
                           .mean,
                       0, far / 25);
    limn_document_destroy(document);
}

static void paint_dark_then_bright(float u, float v, limn_vec4 rgba) {
    (void)v;
    rgba[0] = rgba[1] = rgba[2] = u < 0.5F ? 0 : 1;
    rgba[3] = 1;
}

static void a_sheet_of_the_users_replaces_the_pattern(void **state) {
    (void)state;
    test_write_png("sheet.png", 16, 8, paint_dark_then_bright);
    const char *keys = "caustics: {texture: sheet.png, grid: [2, 1]}";
    const test_picture off =
        draw_pool("caustics: {texture: sheet.png, grid: [2, 1], intensity: 0}", "", 0);
    assert_between(test_compare(draw_pool(keys, "", 0.5), off).worst, 0, 1);
    assert_true(test_compare(draw_pool(keys, "", 2), off).mean > 40);
}

static void baked_frames_tile_and_loop(void **state) {
    (void)state;
    test_limn(0, "bake", "caustics", "-o", "c_%02d.png", "--size", "64", "--frames", "16");
    const test_picture first = test_read_picture(test_path("c_00.png"));
    assert_between(test_mean(first, 0, 0, 64, 64, 0), 10, 70);
    for (int rows = 0; rows < 2; rows++) {
        const double beside = fmax(test_step(first, rows, 0, 1), test_step(first, rows, 62, 63));
        assert_between(test_step(first, rows, 63, 0), 0, beside * 1.3);
    }
    const double step = test_compare(first, test_read_picture(test_path("c_01.png"))).mean;
    assert_between(test_compare(first, test_read_picture(test_path("c_15.png"))).mean, step * 0.7,
                   step * 1.3);
    assert_true(test_compare(first, test_read_picture(test_path("c_08.png"))).mean > step * 1.3);
}

static void a_baked_sprite_can_be_the_texture(void **state) {
    (void)state;
    test_limn(0, "bake", "caustics", "-o", "c.spr", "--size", "64", "--frames", "5");
    const test_picture a = draw_pool("caustics: {texture: c.spr}", "", 0.1);
    assert_int_equal(test_compare(a, draw_pool("caustics: {texture: c.spr}", "", 0.4)).worst, 0);
    assert_true(test_compare(a, draw_pool("caustics: {texture: c.spr}", "", 0.6)).mean > 1);
}

static void bake_makes_sheets_and_wads(void **state) {
    (void)state;
    test_limn(0, "bake", "caustics", "-o", "sheet.png", "--size", "16", "--sheet", "4x2");
    assert_int_equal(test_read_picture(test_path("sheet.png")).width, 64);
    test_limn(0, "bake", "caustics", "-o", "c.WAD", "--size", "16");
    assert_memory_equal(test_read_text(test_path("c.WAD")), "WAD3\n", 5);
    test_assert_contains(test_limn(2, "bake", "caustics", "-o", "c.wad", "--fps", "5").err,
                         "ten frames");
    test_assert_contains(test_limn(2, "bake", "caustics", "-o", "c.bmp").err, ".wad");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_fall_in_ordinary_scenes_and_fade_in_shadow),
        cmocka_unit_test(a_stated_depth_needs_no_water),
        cmocka_unit_test(they_move_smoothly_and_loop),
        cmocka_unit_test(a_sheet_of_the_users_replaces_the_pattern),
        cmocka_unit_test(baked_frames_tile_and_loop),
        cmocka_unit_test(a_baked_sprite_can_be_the_texture),
        cmocka_unit_test(bake_makes_sheets_and_wads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
