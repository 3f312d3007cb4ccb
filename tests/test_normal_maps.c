/* A round bump is lit alike however its texture is turned or mirrored. */
#include <math.h>

#include "support/support.h"

static void paint_dome(float u, float v, limn_vec4 rgba) {
    const float x = 1.2F * (u - 0.5F), y = 1.2F * (0.5F - v);
    rgba[0] = 0.5F + 0.5F * x;
    rgba[1] = 0.5F + 0.5F * y;
    rgba[2] = 0.5F + 0.5F * sqrtf(1 - x * x - y * y);
    rgba[3] = 1;
}

static void paint_directx_dome(float u, float v, limn_vec4 rgba) {
    paint_dome(u, v, rgba);
    rgba[1] = 1 - rgba[1];
}

static test_picture lit(const char *material) {
    return test_render(
        test_format("size: [32, 32]\ncamera: {position: [0, 0, 2], look_at: 0, ortho: 0.6}\n"
                    "sun: {direction: [-1, -0.4, -0.9], shadows: false}\n"
                    "objects: [{shape: quad, material: {albedo: 0.7, %s}}]",
                    material),
        0.4);
}

static void every_turn_of_a_dome_is_lit_as_the_plain_one(void **state) {
    (void)state;
    test_write_png("dome.png", 64, 64, paint_dome);
    test_write_png("directx.png", 64, 64, paint_directx_dome);
    test_write("flip.glsl", "// Swaps the axes.\nvoid warp(inout vec2 uv) { uv = uv.yx; }\n");
    const char *const materials[] = {
        "normal: dome.png, uv_scale: [-1, 1]",
        "normal: dome.png, uv_scale: [1, -1]",
        "normal: {file: dome.png, rotation: 90}",
        "normal: {file: dome.png, rotation: 270, scale: [-1, 1]}, uv_scale: [1, -1]",
        "normal: {file: directx.png, rotation: 90}, normal_y: down",
        "normal: {file: dome.png, wrap: mirror, offset: [1, 0]}",
        "normal: {file: dome.png, wrap: mirror}, uv_offset: [0, 3]",
        "normal: dome.png, effects: [{swirl: {twist: 0}}]",
        "normal: dome.png, effects: [{swirl: {twist: 0.3}}]",
        "normal: {file: dome.png, rotation: 90}, effects: [flip]"};
    const test_picture plain = lit("normal: dome.png");
    assert_between(test_step(plain, false, 0, 31), 40, 255);
    for (size_t i = 0; i < LIMN_COUNT(materials); i++)
        if (test_compare(plain, lit(materials[i])).worst > 3)
            test_fault("%s", materials[i]);
    test_assert_no_faults();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_of_a_dome_is_lit_as_the_plain_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
