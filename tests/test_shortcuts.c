/* Work that the renderer skips or reorders for speed must leave the picture as it was. */
#include <math.h>

#include "base/math.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/program.h"

static void paint_greys(float u, float v, limn_vec4 rgba) {
    rgba[0] = rgba[1] = rgba[2] = limn_random(7, (uint64_t)(u * 997) * 1000 + (uint64_t)(v * 997));
    rgba[3] = 1;
}

static void paint_reds(float u, float v, limn_vec4 rgba) {
    paint_greys(u, v, rgba);
    rgba[2] = 0;
}

static test_picture red_of(const char *map) {
    return test_render(
        test_format(
            "{size: [96, 64], samples: 1, camera: {position: [0, 0.4, 2], look_at: [0, 0, 0]}, "
            "objects: "
            "[{shape: plane, size: 40, material: {unlit: true, uv_scale: 20, uv_offset: -10, "
            "effects: [red: {map: %s}]}}]}",
            map),
        0);
}

static void a_grey_texture_reads_as_any_other(void **state) {
    (void)state;
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    static const int sizes[][2] = {{32, 32}, {16, 64}, {37, 5}};
    test_write("red.glsl",
               "uniform sampler2D map; // Any.\n"
               "void surface(vec2 uv, inout vec3 albedo) {\n"
               "    albedo = vec3(texture(map, uv).r, textureLod(map, uv, 1.5).r, 0.0);\n"
               "    albedo *= albedo;\n}");
    for (size_t i = 0; i < LIMN_COUNT(sizes); i++) {
        test_write_png("grey.png", sizes[i][0], sizes[i][1], paint_greys);
        test_write_png("red.png", sizes[i][0], sizes[i][1], paint_reds);
        const test_picture grey = red_of(test_format("{file: grey.png, wrap: %s}", wraps[i]));
        const test_difference difference =
            test_compare(grey, red_of(test_format("{file: red.png, wrap: %s}", wraps[i])));
        assert_between(test_mean(grey, 0, 40, 96, 24, 0), 20, 235);
        assert_between(difference.mean, 0, 0.3);
    }
}

static void only_the_instances_in_view_are_drawn(void **state) {
    (void)state;
    const char *view = "size: [64, 64], samples: 1, ambient: 1, camera: {position: [0, 20, 0], "
                       "look_at: [0, 0, 0], ortho: 8}";
    limn_text objects = {0}, instances = {0};
    for (int i = 0; i < 400; i++) {
        const int x = i % 20 - 10, z = i / 20 - 10;
        limn_text_printf(&objects, "{shape: box, size: 0.5, position: [%d, %d, %d]},", x, i % 3, z);
        limn_text_printf(&instances, "[%d, %d, %d],", x, i % 3, z);
    }
    const test_picture apart =
        test_render(test_format("{%s, objects: [%s]}", view, objects.bytes), 0);
    const test_picture together =
        test_render(test_format("{%s, objects: [{shape: box, size: 0.5, instances: [%s]}]}", view,
                                instances.bytes),
                    0);
    assert_int_equal(limn_renderer_stats(test_renderer(LIMN_OPENGL)).instances, 9 * 9);
    assert_int_equal(test_compare(apart, together).worst, 0);
    limn_text_free(&objects);
    limn_text_free(&instances);
}

static void mirrored_instances_keep_their_outsides_out(void **state) {
    (void)state;
    for (int blended = 0; blended < 2; blended++) {
        const test_picture picture =
            test_render(test_format("{size: [16, 8], samples: 1, camera: {position: [0, 0, 5], "
                                    "ortho: 2}, objects: [{shape: quad, size: 2, "
                                    "material: {unlit: true, blend: %s}, instances: [{position: "
                                    "[-1, 0, 0]}, {position: [1, 0, 0], scale: [-1, 1, 1]}]}]}",
                                    blended ? "alpha" : "opaque"),
                        0);
        assert_between(test_mean(picture, 0, 0, 16, 8, 0), 255, 255);
    }
}

/* The level in the middle of a side view of a box that stands at a height, by a floor at 0. */
static double box_by_a_floor(double height, int eye) {
    const test_picture picture = test_render(
        test_format("{size: [16, 16], samples: 1, sun: {direction: [0, -1, -0.2]}, camera: "
                    "{position: [0, %d, 9], "
                    "look_at: [0, %s, 0.5], fov: 2}, objects: [{shape: plane, size: 4}, "
                    "{shape: box, size: 1, position: [0, %s, 0], material: {specular: 0}}]}",
                    eye, limn_number(height).text, limn_number(height).text),
        0);
    return test_mean(picture, 6, 6, 4, 4, 0);
}

static void a_floor_still_shades_what_is_under_it(void **state) {
    (void)state;
    assert_between(box_by_a_floor(0.5, 1), 110, 135);
    assert_between(box_by_a_floor(-2, 1), 0, 1);
    assert_between(box_by_a_floor(-2, -2), 0, 1);
}

static test_picture toned(const char *background, const char *more) {
    return test_render(test_format("{size: [48, 32], samples: 1, tonemap: aces, exposure: 2, "
                                   "background: %s, sun: {shadows: false}, "
                                   "camera: {position: [0, 0, 4]}, objects: [{shape: sphere, "
                                   "material: {albedo: [1, 0.3, 0.1]}}, %s]}",
                                   background, more),
                       0);
}

static void toning_is_the_same_with_and_without_a_last_pass(void **state) {
    (void)state;
    const char *unseen = "{shape: quad, position: [0, 0, 9], material: {unlit: true, alpha: 0.5}}";
    assert_in_range(test_compare(toned("sky", ""), toned("sky", unseen)).worst, 0, 1);
    assert_in_range(
        test_compare(toned("[0.1, 0.3, 0.9]", ""), toned("[0.1, 0.3, 0.9]", unseen)).worst, 0, 1);
}

static test_picture leaves_from(int side, const char *unlit) {
    return test_render(test_format("{size: [64, 64], samples: 1, ambient: 1, camera: {position: "
                                   "[%d, 4, %d], look_at: [0, 3, 0]}, objects: "
                                   "[{shape: leaves, material: {albedo: 'builtin:leaves', blend: "
                                   "cutout, double_sided: true, unlit: %s}}]}",
                                   side, 3 + side, unlit),
                       0);
}

static void leaves_hide_each_other_as_they_would_in_the_order_given(void **state) {
    (void)state;
    /* Ambient light alone leaves a lit surface its albedo, and an unlit one has no depth pass. */
    for (int side = -9; side <= 9; side += 18) {
        const test_picture lit = leaves_from(side, "false");
        assert_between(test_mean(lit, 24, 24, 16, 16, 1), 45, 200);
        assert_in_range(test_compare(lit, leaves_from(side, "true")).worst, 0, 1);
    }
}

static test_picture ball_in_water(const char *more) {
    return test_render(
        test_format("{size: [64, 48], samples: 1, background: '#406080', sun: {shadows: false}, "
                    "camera: {near: 0.1, far: 50, position: [0, 2, 5], look_at: [0, 0, 0]}, "
                    "objects: [{shape: sphere, "
                    "radius: 1}, "
                    "{shape: plane, size: 6, material: {effects: [water]}}, %s]}",
                    more),
        0);
}

static void water_sees_the_same_depth_with_and_without_a_copy(void **state) {
    (void)state;
    const char *unseen = "{shape: box, size: 0.0001, position: [0, 1, 2], material: {liquid: true, "
                         "effects: [refract]}}";
    assert_in_range(test_compare(ball_in_water(""), ball_in_water(unseen)).worst, 0, 0);
}

static void a_list_too_long_to_order_is_culled_in_chunks(void **state) {
    (void)state;
    const test_picture picture =
        test_render("{size: [32, 32], samples: 1, ambient: 1, camera: {position: [0, 20, 0], "
                    "look_at: [0, 0, 0], ortho: 4}, objects: "
                    "[{shape: plane, size: 2, segments: 1, material: {unlit: true}, scatter: "
                    "{count: 120000, area: 100}}]}",
                    0);
    assert_between(test_mean(picture, 0, 0, 32, 32, 0), 255, 255);
    assert_in_range(limn_renderer_stats(test_renderer(LIMN_OPENGL)).instances, 400, 6000);
}

static void paint_hole(float u, float v, limn_vec4 rgba) {
    glm_vec4_copy((vec4){1, 0, 0, fabsf(u - 0.5F) + fabsf(v - 0.5F) > 0.3F}, rgba);
}

static void a_cutouts_holes_show_what_lies_in_its_plane(void **state) {
    (void)state;
    test_write_png("hole.png", 32, 32, paint_hole);
    for (int samples = 1; samples <= 4; samples *= 4) {
        const test_picture picture = test_render(
            test_format("{size: [16, 16], samples: %d, ambient: 1, camera: {position: [0, 0, 5], "
                        "ortho: 2}, objects: ["
                        "{shape: quad, size: 2, material: {albedo: [0, 1, 0]}}, "
                        "{shape: quad, size: 2, material: {albedo: hole.png, blend: cutout}}]}",
                        samples),
            0);
        assert_between(test_mean(picture, 7, 7, 2, 2, 1), 255, 255);
        assert_between(test_mean(picture, 0, 0, 2, 2, 1), 0, 0);
    }
}

static void a_floor_shades_the_foot_of_a_tower_in_its_pit(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "{size: [16, 16], samples: 1, sun: {direction: [-1, -0.2, -0.3]}, camera: {position: [0, "
        "1, 9], look_at: [0, -1, 1], fov: 2}, "
        "objects: [{shape: plane, size: [8, 20], position: [-6, 0, 0]}, {shape: plane, size: [8, "
        "20], position: [6, 0, 0]}, "
        "{shape: box, size: [2, 60, 2], position: [0, 28, 0], material: {specular: 0}}]}",
        0);
    assert_between(test_mean(picture, 6, 6, 4, 4, 0), 0, 1);
}

static void the_nearest_glass_sees_all_that_is_behind_it(void **state) {
    (void)state;
    limn_text panes = {0};
    for (int i = 0; i < 30; i++)
        limn_text_printf(&panes,
                         "{shape: quad, size: 4, position: [0, 0, %d], material: {unlit: true, "
                         "effects: [refract]}},",
                         i - 30);
    const test_picture picture =
        test_render(test_format("{size: [8, 8], samples: 1, background: 0, camera: {position: [0, "
                                "0, 5], ortho: 2}, objects: [%s "
                                "{shape: quad, size: 4, position: [0, 0, -1.5], material: {unlit: "
                                "true, albedo: [1, 0, 0], blend: alpha}}]}",
                                panes.bytes),
                    0);
    assert_between(test_mean(picture, 0, 0, 8, 8, 0), 250, 255);
    limn_text_free(&panes);
}

static void glass_mixes_neighbours_in_linear_light(void **state) {
    (void)state;
    test_write("shift.glsl",
               "void surface(vec2 screen_uv, inout vec3 albedo) {\n"
               "    albedo = limn_scene_color(screen_uv + vec2(0.5 / 8.0, 0.0)).rgb;\n}");
    const test_picture picture =
        test_render("{size: [8, 8], samples: 1, background: 0, camera: {position: [0, 0, 5], "
                    "ortho: 8}, objects: ["
                    "{shape: quad, size: 8, position: [4, 0, -1], material: {unlit: true}}, "
                    "{shape: quad, size: 8, material: {unlit: true, effects: [shift]}}]}",
                    0);
    assert_between(test_pixel(picture, 3, 4)[0], 186, 190);
}

static void a_flattened_list_keeps_to_its_chunks(void **state) {
    (void)state;
    limn_document *document =
        test_load("{size: [4, 4], samples: 1, ambient: 1, camera: {position: [0, 300, 0], look_at: "
                  "[0, 0, 0]}, objects: "
                  "[{shape: quad, size: 0.01, rotation: [20, 30, 40], material: {unlit: true}, "
                  "scatter: {count: 120000, area: 100, tilt: [0, 40]}}]}");
    /* With one axis gone, the sign of each placed instance's volume is rounding noise. */
    memset(document->scene->objects[0]->placement.transform + 4, 0, 3 * sizeof(float));
    test_draw(document->scene, 0);
    assert_in_range(limn_renderer_stats(test_renderer(LIMN_OPENGL)).draw_calls, 1,
                    120000 / 256 + 2);
    limn_document_destroy(document);
}

static void both_paths_give_one_picture_even_under_ink(void **state) {
    (void)state;
    const char *const posts[] = {"post=[]", "post=[outline]", "post=[watercolor]"};
    for (size_t i = 0; i < LIMN_COUNT(posts); i++) {
        test_picture pictures[2];
        for (int as_gpu = 0; as_gpu < 2; as_gpu++) {
            test_expect(
                0, test_run("env", as_gpu ? "force_gl_renderer=Desk" : "force_gl_renderer=llvmpipe",
                            TEST_LIMN, "render", "example:brick", "--size", "160x90", "--set",
                            posts[i], "-o", "path.png"));
            pictures[as_gpu] = test_read_picture(test_path("path.png"));
        }
        assert_in_range(test_compare(pictures[0], pictures[1]).worst, 0, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_give_one_picture_even_under_ink),
        cmocka_unit_test(a_grey_texture_reads_as_any_other),
        cmocka_unit_test(only_the_instances_in_view_are_drawn),
        cmocka_unit_test(mirrored_instances_keep_their_outsides_out),
        cmocka_unit_test(water_sees_the_same_depth_with_and_without_a_copy),
        cmocka_unit_test(a_list_too_long_to_order_is_culled_in_chunks),
        cmocka_unit_test(a_cutouts_holes_show_what_lies_in_its_plane),
        cmocka_unit_test(glass_mixes_neighbours_in_linear_light),
        cmocka_unit_test(a_flattened_list_keeps_to_its_chunks),
        cmocka_unit_test(a_floor_shades_the_foot_of_a_tower_in_its_pit),
        cmocka_unit_test(the_nearest_glass_sees_all_that_is_behind_it),
        cmocka_unit_test(a_floor_still_shades_what_is_under_it),
        cmocka_unit_test(toning_is_the_same_with_and_without_a_last_pass),
        cmocka_unit_test(leaves_hide_each_other_as_they_would_in_the_order_given)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
