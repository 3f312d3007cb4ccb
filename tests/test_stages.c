/* What each stage of a user's effect does, on real pixels. */
#include "base/math.h"
#include "support/card.h"

/* A quad that exactly fills a picture of 32x32. */
static const char *card(const char *material, const char *more) {
    return test_format("{size: [32, 32], samples: 1, camera: {position: [0, 0, 2], ortho: 1}, %s"
                       "objects: [{shape: quad, size: 1, segments: 32, material: {%s}}]}",
                       more, material);
}

static void paint_ramp(float u, float v, limn_vec4 rgba) {
    glm_vec4_copy((vec4){limn_srgb_encode(u), limn_srgb_encode(v), 0, 1}, rgba);
}

static void the_guides_example_climbs(void **state) {
    (void)state;
    test_write("bands.glsl",
               "// Bands of light that climb the surface.\n\n"
               "uniform vec3 tint = vec3(0.2, 0.8, 1.0); // color: The bands' colour.\n"
               "uniform float spacing = 0.5;             // 0.01..4 m: Distance between bands.\n"
               "uniform float rate = 1.0;                // -8..8 Hz: Bands that pass a point each "
               "second.\n\n"
               "void surface(vec3 world_position, inout vec3 emission) {\n"
               "    emission += tint * step(0.5, fract(world_position.y / spacing - "
               "limn_phase(rate)));\n}\n");
    const char *scene = card("effects: [bands]", "ambient: 0, ");
    const test_picture start = test_render(scene, 0), later = test_render(scene, 0.25);
    test_assert_light(start, 16, 2, 1, 0.8F);
    test_assert_light(start, 16, 10, 1, 0);
    for (int y = 0; y < 28; y++)
        assert_int_equal(test_pixel(later, 16, y)[2], test_pixel(start, 16, y + 4)[2]);
}

static void warps_come_first_and_lookups_nest_in_order(void **state) {
    (void)state;
    test_write_png("ramp.png", 64, 64, paint_ramp);
    test_write("halve.glsl", "void warp(inout vec2 uv) { uv *= 0.5; }");
    test_write("push.glsl", "vec4 lookup(vec2 uv) { return limn_next(uv + vec2(0.25, 0.0)); }");
    test_write("lift.glsl",
               "vec4 lookup(vec2 uv) { return limn_next(uv) + vec4(0.0, 0.2, 0.0, 0.0); }");
    test_write("dim.glsl", "vec4 lookup(vec2 uv) { return limn_next(uv) * 0.5; }");
    const float middle = 16.5F / 32;
    test_picture picture = test_render(
        card("unlit: true, albedo: ramp.png, effects: [push, dim, lift, halve]", ""), 0);
    test_assert_light(picture, 16, 16, 0, (middle / 2 + 0.25F) / 2);
    test_assert_light(picture, 16, 16, 1, (middle / 2 + 0.2F) / 2);
    picture = test_render(
        card("unlit: true, albedo: ramp.png, effects: [lift, dim, {halve: {channels: [normal]}}]",
             ""),
        0);
    test_assert_light(picture, 16, 16, 1, middle / 2 + 0.2F);
}

static void a_lookup_sees_what_the_stage_that_reads_has_just_written(void **state) {
    (void)state;
    test_write_png("ramp.png", 64, 64, paint_ramp);
    test_write("aim.glsl",
               "vec4 lookup(vec2 uv, float my_u) { return limn_next(vec2(my_u, uv.y)); }\n"
               "void surface(vec2 uv, inout vec3 albedo, inout float my_u) {\n"
               "    my_u = 0.75; albedo = limn_albedo(uv).rgb; }");
    test_assert_light(test_render(card("unlit: true, albedo: ramp.png, effects: [aim]", ""), 0), 4,
                      16, 0, 0.75F);
}

static void too_many_reads_name_the_stack(void **state) {
    (void)state;
    test_write("nine.glsl",
               "vec4 lookup(vec2 uv) { vec4 sum = vec4(0.0);\n"
               "for (int i = 0; i < 9; i++) { sum += limn_next(uv * float(i)); } return sum; }");
    test_assert_contains(
        test_load_error(card("albedo: 'builtin:noise', effects: [nine, nine, nine]", "")),
        "[nine, nine, nine] reads the albedo texture 729 times");
}

static void own_values_reach_later_stages_of_their_own_layer(void **state) {
    (void)state;
    test_write("carry.glsl", "uniform vec3 tint = vec3(0.0);\n"
                             "void gust(float gust_strength, inout float my_near, inout float "
                             "my_far) { my_near += gust_strength; my_far += 0.1; }\n"
                             "void vertex(inout float my_near) { my_near *= 0.5; }\n"
                             "void surface(float my_near, float my_far, inout vec3 emission) { "
                             "emission += tint * (my_near + my_far); }");
    const test_picture picture =
        test_render(card("albedo: 0, unlit: true, effects: [{carry: {tint: [1, 0, 0]}}, {carry: "
                         "{tint: [0, 0.5, 0]}}]",
                         "wind: {gusts: [{strength: 0.2}, {strength: 0.4}, {start: 9}]}, "),
                    1);
    test_assert_light(picture, 16, 16, 0, 0.5F);
    test_assert_light(picture, 16, 16, 1, 0.25F);
}

static void a_moved_surface_gets_its_normal_unless_the_effect_owns_it(void **state) {
    (void)state;
    test_write("show.glsl",
               "void surface(vec3 normal, inout vec3 albedo) { albedo = normal * 0.5 + 0.5; }");
    for (int owns = 0; owns < 2; owns++) {
        test_write("tilt.glsl", test_format("void vertex(vec2 uv, inout vec3 world_position%s) { "
                                            "world_position.z += uv.x * 0.75; }",
                                            owns ? ", inout vec3 normal" : ""));
        const test_picture picture = test_render(card("unlit: true, effects: [tilt, show]", ""), 0);
        test_assert_light(picture, 16, 16, 0, owns ? 0.5F : 0.2F);
        test_assert_light(picture, 16, 16, 2, owns ? 1 : 0.9F);
    }
}

static void what_an_effect_moves_into_view_is_not_culled(void **state) {
    (void)state;
    for (int states = 0; states < 2; states++) {
        test_write("fetch.glsl", test_format("void vertex(inout vec3 world_position, out float "
                                             "reach) { world_position.x -= 9.0; %s }",
                                             states ? "reach = 9.0;" : ""));
        const test_picture picture = test_render(
            "{size: [8, 8], camera: {position: [0, 0, 2], ortho: 1}, objects: [{shape: quad, "
            "position: [9, 0, 0], material: {unlit: true, effects: [fetch]}}]}",
            0);
        assert_int_equal(test_pixel(picture, 4, 4)[0], 255);
    }
}

static void pushing_along_normals_leaves_no_cracks(void **state) {
    (void)state;
    test_write("swell.glsl", "void vertex(vec3 normal, vec2 uv, inout vec3 world_position) { "
                             "world_position += normal * (0.2 + 0.3 * uv.x); }");
    const test_picture picture = test_render(
        "{size: [32, 32], samples: 1, camera: {position: [3, 2, 4], ortho: 0.9}, objects: ["
        "{shape: box, size: 1, material: {unlit: true, effects: [swell]}}]}",
        0);
    assert_between(test_mean(picture, 0, 0, 32, 32, 0), 255, 255);
}

static void a_transparent_background_shows_through_a_refracting_surface(void **state) {
    (void)state;
    test_write(
        "pane.glsl",
        "void surface(vec2 screen_uv, inout vec3 albedo, inout vec3 behind, inout float "
        "see_through) {\n"
        "albedo *= 0.25; see_through = 0.75; behind = 0.75 * limn_scene_color(screen_uv).rgb; }");
    const uint8_t *pixel = test_pixel(
        test_render(card("unlit: true, effects: [pane]", "background: transparent, "), 0), 9, 9);
    assert_int_equal(pixel[0], 255);
    assert_int_equal(pixel[3], 64);
}

static void shade_veils_all_but_added_light(void **state) {
    (void)state;
    test_write(
        "veil.glsl",
        "void shade(inout vec3 transmit, inout vec3 haze) { transmit *= 0.5; haze += 0.25; }");
    test_assert_light(test_render(card("unlit: true, albedo: 0.8, effects: [veil]", ""), 0), 9, 9,
                      0, 0.65F);
    test_assert_light(
        test_render(card("unlit: true, albedo: 0.8, blend: add, effects: [veil]", ""), 0), 9, 9, 0,
        0.4F);
}

static void light_runs_for_lights_behind_the_surface(void **state) {
    (void)state;
    test_write(
        "through.glsl",
        "void light(vec3 normal, vec3 light_direction, vec3 light_color, inout vec3 diffuse) {\n"
        "diffuse += light_color * max(-dot(normal, light_direction), 0.0); }");
    test_assert_light(
        test_render(card("effects: [through]",
                         "sun: {direction: [0, 0, 1], intensity: 0.5, shadows: false}, "),
                    0),
        9, 9, 0, 0.5F);
}

static void passes_and_generated_textures_are_the_right_way_up(void **state) {
    (void)state;
    test_write("made.glsl",
               "uniform sampler2D map; // clamp: Made below.\n"
               "vec4 generate_map(vec2 uv) { // size 64x64\n return vec4(uv, 0.0, 1.0); }\n"
               "void surface(vec2 uv, inout vec3 albedo) { albedo = texture(map, uv).rgb; }");
    test_write(
        "swap.glsl",
        "vec4 pass_small(vec2 screen_uv) { // size 1/2\n return limn_scene_color(screen_uv); }\n"
        "void screen(vec2 screen_uv, inout vec3 color) { color = texture(pass_small, "
        "screen_uv).brg; }");
    const test_picture picture =
        test_render(card("unlit: true, effects: [made]", "post: [swap, swap], "), 0);
    test_assert_light(picture, 8, 24, 2, 8.5F / 32);
    test_assert_light(picture, 8, 24, 0, 24.5F / 32);
}

static void a_surface_reads_the_scene_behind_it(void **state) {
    (void)state;
    test_write(
        "peer.glsl",
        "void surface(vec2 screen_uv, float scene_depth, float view_depth, inout vec3 albedo) {\n"
        "vec3 there = limn_scene_position(screen_uv);\n"
        "albedo = vec3(limn_scene_color(screen_uv).g, scene_depth - view_depth, "
        "distance(limn_project(there).xy, screen_uv) + there.z + 1.0); }");
    const char *cameras[] = {"ortho: 1", "fov: 20"};
    for (int i = 0; i < 2; i++) {
        const test_picture picture = test_render(
            test_format(
                "{size: [32, 32], camera: {position: [0, 0, 2], %s}, objects: ["
                "{shape: quad, material: {unlit: true, effects: [peer]}},"
                "{shape: quad, position: [0, 0, -0.3], material: {unlit: true, albedo: [0, 1, 0, "
                "0.5], blend: alpha}},"
                "{shape: quad, position: [0, 0, -0.75], material: {unlit: true, albedo: 0}}]}",
                cameras[i]),
            0);
        test_assert_light(picture, 5, 9, 0, 0.5F);
        test_assert_light(picture, 5, 9, 1, 0.75F);
        test_assert_light(picture, 5, 9, 2, 0.25F);
    }
}

static void names_from_users_cannot_break_the_shader(void **state) {
    (void)state;
    test_write(
        "2 odd__name-.glsl",
        "// Ends a line oddly \\\nuniform float distance = 0.5;\n"
        "float main(float sample, float input) { float length = sample * input; return length; }\n"
        "void surface(inout vec3 albedo) { // */ \\\n float limn = albedo.x; albedo = "
        "vec3(main(limn, distance)); }");
    test_assert_light(test_render(card("unlit: true, effects: ['2 odd__name-']", ""), 0), 9, 9, 0,
                      0.5F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guides_example_climbs),
        cmocka_unit_test(warps_come_first_and_lookups_nest_in_order),
        cmocka_unit_test(a_lookup_sees_what_the_stage_that_reads_has_just_written),
        cmocka_unit_test(too_many_reads_name_the_stack),
        cmocka_unit_test(own_values_reach_later_stages_of_their_own_layer),
        cmocka_unit_test(a_moved_surface_gets_its_normal_unless_the_effect_owns_it),
        cmocka_unit_test(what_an_effect_moves_into_view_is_not_culled),
        cmocka_unit_test(pushing_along_normals_leaves_no_cracks),
        cmocka_unit_test(a_transparent_background_shows_through_a_refracting_surface),
        cmocka_unit_test(shade_veils_all_but_added_light),
        cmocka_unit_test(light_runs_for_lights_behind_the_surface),
        cmocka_unit_test(passes_and_generated_textures_are_the_right_way_up),
        cmocka_unit_test(a_surface_reads_the_scene_behind_it),
        cmocka_unit_test(names_from_users_cannot_break_the_shader)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
