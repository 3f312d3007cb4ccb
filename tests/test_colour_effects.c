/* Known answers for the effects that recolour, on a surface and on the whole picture. */
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

/* A quad that fills 16x16 pixels, with the effect on it or after it. */
static test_picture filled(const char *albedo, const char *effect, bool on_screen) {
    return test_render(
        test_format(
            "size: [16, 16]\nsamples: 1\ncamera: {position: [0, 0, 5], look_at: 0, ortho: 1}\n"
            "objects: [{shape: quad, material: {unlit: true, albedo: %s}}]\n%s: [%s]",
            albedo, on_screen ? "post" : "effects", effect),
        0);
}

static void expect(const char *hex, const char *effect, unsigned wanted) {
    for (int on_screen = 0; on_screen < 2; on_screen++) {
        const uint8_t *pixel =
            test_pixel(filled(test_format("\"%s\"", hex), effect, on_screen), 8, 8);
        for (int i = 0; i < 3; i++)
            if (abs(pixel[i] - (int)(wanted >> (16 - 8 * i) & 255)) > 1)
                test_fault("%s on %s gives %d, %d, %d%s", effect, hex, pixel[0], pixel[1], pixel[2],
                           on_screen ? " on the screen" : "");
    }
}

static void adjust_turns_greys_and_spreads(void **state) {
    (void)state;
    expect("#3a7bc4", "adjust", 0x3a7bc4);
    expect("#ff0000", "adjust: {hue: 120}", 0x00ff00);
    expect("#00ff00", "adjust: {saturation: 0}", 0xdcdcdc);
    expect("#20c0f0", "adjust: {contrast: 0}", 0x7f7f7f);
    expect("#ffffff", "adjust: {brightness: 0.5}", 0xbcbcbc);
    test_assert_no_faults();
}

static void posterize_rounds_to_even_steps(void **state) {
    (void)state;
    expect("#2a6fe0", "posterize: {levels: 4}", 0x0055ff);
    expect("#900000", "posterize: {levels: 3, keep_hue: true}", 0x800000);
    /* Steps of red, green and blue turn this skin olive. */
    expect("#8c8070", "posterize: {keep_hue: false}", 0x92926d);
    expect("#8c8070", "posterize", 0x92897e);
    test_assert_no_faults();
    const test_picture mixed = filled("\"#404040\"", "posterize: {levels: 2, dither: 1}", true);
    assert_between(test_mean(mixed, 0, 0, 16, 16, 1), 63, 65);
}

/* A table of 8 slices, 4 to a row, that swaps red and blue. */
static void paint_table(float u, float v, limn_vec4 rgba) {
    const int x = (int)(u * 32), y = (int)(v * 16), slice = x / 8 + y / 8 * 4;
    rgba[2] = (float)(x % 8) / 7;
    rgba[1] = (float)(y % 8) / 7;
    rgba[0] = (float)slice / 7;
    rgba[3] = 1;
}

/* Red, a red that is hardly darker, and white; under them green, yellow and blue. */
static void paint_pairs(float u, float v, limn_vec4 rgba) {
    static const float colors[2][3][3] = {{{1, 0, 0}, {0.98F, 0, 0}, {1, 1, 1}},
                                          {{0, 1, 0}, {1, 1, 0}, {0, 0, 1}}};
    memcpy(rgba, colors[(int)(v * 2)][(int)(u * 3)], sizeof **colors);
    rgba[3] = 1;
}

static void ramp_follows_a_gradient_or_a_table(void **state) {
    (void)state;
    const char *three =
        "ramp: {shadows: \"#102030\", midtones: \"#c04000\", highlights: \"#e0f0a0\"}";
    expect("#000000", three, 0x102030);
    expect("#808080", three, 0xc04001);
    expect("#ffffff", three, 0xe0f0a0);
    test_write_png("table.png", 32, 16, paint_table);
    expect("#d06a1f", "ramp: {lut: table.png}", 0x1f6ad0);
    test_write_flat("flat.png", 10, 200, 90);
    expect("#d06a1f", "ramp: {gradient: flat.png}", 0x0ac85a);
    expect("#d06a1f", "ramp: {amount: 0}", 0xd06a1f);
    test_assert_no_faults();
}

static void palette_fits_and_swaps(void **state) {
    (void)state;
    expect("#f08030", "palette", 0xf6842a);
    test_write_png("pairs.png", 3, 2, paint_pairs);
    expect("#ff0000", "palette: {kind: swap, colors: pairs.png}", 0x00ff00);
    expect("#fa0000", "palette: {kind: swap, colors: pairs.png}", 0xffff00);
    expect("#c0c0c0", "palette: {kind: swap, colors: pairs.png}", 0xc0c0c0);
    expect("#c0c0c0", "palette: {colors: pairs.png, row: 0}", 0xffffff);
    test_assert_no_faults();
    const test_picture mixed =
        filled("[1, 0.25, 0.25]", "palette: {colors: pairs.png, row: 0, dither: 1}", true);
    assert_between(test_mean(mixed, 0, 0, 16, 16, 1), 120, 135);
}

static void vignette_keeps_the_middle_and_reaches_its_colour(void **state) {
    (void)state;
    for (int on_screen = 0; on_screen < 2; on_screen++) {
        const test_picture picture =
            filled("1", "vignette: {amount: 1, softness: 0.3, color: [1, 0, 0]}", on_screen);
        assert_int_equal(test_pixel(picture, 8, 8)[1], 255);
        assert_int_equal(test_pixel(picture, 0, 15)[1], 0);
        assert_int_equal(test_pixel(picture, 0, 15)[0], 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adjust_turns_greys_and_spreads),
        cmocka_unit_test(posterize_rounds_to_even_steps),
        cmocka_unit_test(ramp_follows_a_gradient_or_a_table),
        cmocka_unit_test(palette_fits_and_swaps),
        cmocka_unit_test(vignette_keeps_the_middle_and_reaches_its_colour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
