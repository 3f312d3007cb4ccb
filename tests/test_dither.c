/* Gradients have no bands, and flat colours and pictures come out as they went in. */
#include <stdlib.h>

#include "support/support.h"

/* Each way that a frame's colour can reach its 8 bits. */
static const char *const endings[] = {"samples: 4", "samples: 1", "background: transparent"};

static void fog_changes_by_a_fraction_of_a_level_from_row_to_row(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(endings); i++) {
        const test_picture picture = test_render(
            test_format("size: [480, 270]\n%s\n"
                        "fog: {density: 0.25, color: \"#181c24\", respect_darkness: false}\n"
                        "camera: {position: [0, 3, 0], look_at: [0, 0, -6]}\n"
                        "objects: [{shape: plane, size: 400, material: {albedo: \"#08080a\", "
                        "unlit: true}}]",
                        endings[i]),
            0);
        for (int y = 100; y < 268; y++)
            assert_between(test_mean(picture, 220, y, 40, 1, 1) -
                               test_mean(picture, 220, y + 1, 40, 1, 1),
                           -0.35, 0.35);
    }
}

static void paint_levels(float u, float v, limn_vec4 rgba) {
    rgba[0] = (float)(int)(u * 256) / 255;
    rgba[1] = 1 - rgba[0];
    rgba[2] = (float)(int)(v * 8) / 255;
    rgba[3] = 1;
}

static void a_picture_comes_out_as_it_went_in(void **state) {
    (void)state;
    const test_picture levels =
        test_read_picture(test_write_png("levels.png", 256, 8, paint_levels));
    for (size_t i = 0; i < LIMN_COUNT(endings); i++) {
        const test_picture drawn = test_render(
            test_format("size: [256, 8]\n%s\ncamera: {position: [0, 0, 1], look_at: 0, ortho: 1}\n"
                        "objects: [{shape: quad, size: [32, 1], material: {unlit: true, "
                        "albedo: {file: levels.png, filter: nearest}}}]",
                        endings[i]),
            0);
        /* Mesa's own sRGB conversions, which only the GPU's path uses, can be a level out. */
        assert_between(test_compare(levels, drawn).worst, 0, getenv("force_gl_renderer") ? 1 : 0);
    }
}

static void a_flat_colour_stays_flat(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(endings); i++) {
        const test_picture picture = test_render(
            test_format("size: [32, 32]\n%s\nambient: 1\n"
                        "camera: {position: [0, 0, 1], look_at: 0, ortho: 1}\n"
                        "objects: [{shape: quad, position: [0.5, 0, 0], material: {albedo: 0.2}}]",
                        endings[i]),
            0);
        for (int x = 0; x < 32; x++)
            for (int y = 0; y < 32; y++)
                assert_int_equal(test_pixel(picture, x, y)[0],
                                 test_pixel(picture, x / 16 * 16, 0)[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_changes_by_a_fraction_of_a_level_from_row_to_row),
        cmocka_unit_test(a_picture_comes_out_as_it_went_in),
        cmocka_unit_test(a_flat_colour_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
