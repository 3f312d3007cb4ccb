/* Lights, shadows, blending and culling, against known answers. */
#include "base/file.h"
#include "base/math.h"
#include "base/text.h"
#include "render/prepare/clusters.h"
#include "support/card.h"

static const char overhead[] =
    "size: [64, 64], samples: 1, camera: {position: [0, 20, 0], look_at: [0, 0, 0], ortho: 8}";

static void assert_linear(test_picture picture, int x, int y, float linear) {
    test_assert_light(picture, x, y, 0, linear);
}

static test_picture floor_under(const char *light, const char *material) {
    return test_render(
        test_format("{%s, %s, objects: [{shape: plane, size: 8, segments: 64, material: {%s}}]}",
                    overhead, light, material),
        0);
}

static void a_sun_of_one_leaves_a_matte_surface_its_albedo(void **state) {
    (void)state;
    assert_linear(floor_under("sun: {direction: [0, -1, 0]}", "roughness: 1"), 9, 9, 1);
    assert_linear(floor_under("sun: {direction: [0.8, -0.6, 0]}", "albedo: 0.5, specular: 0"), 9, 9,
                  0.3F);
}

static void an_even_environment_neither_adds_nor_loses_much(void **state) {
    (void)state;
    test_write_bytes(
        "grey.hdr",
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x80\x80\x80\x80\x80", 53);
    assert_linear(floor_under("environment: grey.hdr", "roughness: 1"), 9, 9, 0.5F);
    assert_linear(floor_under("environment: grey.hdr", "roughness: 0, metallic: 1"), 9, 9, 0.5F);
    assert_linear(floor_under("environment: grey.hdr", "roughness: 0.6, metallic: 1"), 9, 9, 0.5F);
}

static void every_kind_of_point_light_falls_off_alike(void **state) {
    (void)state;
    const char *lamp = "{position: [0, 1, 0], radius: 3, intensity: 0.8",
               *unseen = "{position: [0, -9, 0], radius: 1}";
    const test_picture direct = floor_under(test_format("lights: [%s}]", lamp), "specular: 0");
    const float squared = 1 + 2 * glm_pow2(8.5F / 8);
    assert_linear(direct, 40, 40, 0.8F * glm_pow2(1 - squared / 9) / sqrtf(squared));
    const test_picture clustered = floor_under(
        test_format("lights: [%s}, %s, %s, %s, %s]", lamp, unseen, unseen, unseen, unseen),
        "specular: 0");
    assert_in_range(test_compare(direct, clustered).worst, 0, 1);
    assert_between(
        test_compare(direct,
                     floor_under(test_format("lights: [%s, mode: vertex}]", lamp), "specular: 0"))
            .mean,
        0, 0.5);
}

static void none_of_a_thousand_lights_is_dropped(void **state) {
    (void)state;
    limn_text heap = {0}, spread = {0};
    for (int i = 0; i < 1024; i++) {
        limn_text_add(&heap, "{position: [0, 1, 0], radius: 900, intensity: 0.00048828125},");
        limn_text_printf(&spread, "{position: [%s, 0.05, %s], radius: 0.15},",
                         limn_number((i % 32 - 15.75) / 4).text,
                         limn_number((floor(i / 32.0) - 15.75) / 4).text);
    }
    assert_linear(floor_under(test_format("lights: [%s]", heap.bytes), "specular: 0"), 32, 32,
                  0.498F);
    const test_picture picture =
        floor_under(test_format("lights: [%s]", spread.bytes), "specular: 0");
    for (int i = 0; i < 1024; i++)
        assert_linear(picture, i % 32 * 2, i / 32 * 2, glm_pow2(1 - 1.0F / 9));
    limn_text_free(&heap);
    limn_text_free(&spread);
}

static bool is_listed(const limn_clusters *clusters, const limn_eye *eye, vec3s point, int light) {
    const vec4s clip = glms_mat4_mulv(eye->clip_from_world, glms_vec4(point, 1));
    const float depth = glms_vec3_dot(glms_vec3_sub(point, eye->position), eye->forward);
    if (depth < 0.1F || fabsf(clip.x) >= clip.w || fabsf(clip.y) >= clip.w)
        return true;
    const int *size = clusters->size;
    const int column = (int)((0.5F + 0.5F * clip.x / clip.w) * (float)size[0]),
              row = (int)((0.5F - 0.5F * clip.y / clip.w) * (float)size[1]);
    const int slice =
        (int)glm_clamp(log2f(depth + clusters->depth_offset) * clusters->scale + clusters->bias, 0,
                       (float)size[2] - 0.5F);
    const uint32_t *span = clusters->spans[(slice * size[1] + row) * size[0] + column];
    for (uint32_t i = span[0]; i < span[1]; i++)
        if (clusters->entries[i] == light)
            return true;
    return false;
}

static void a_point_in_a_lights_reach_is_in_its_clusters(void **state) {
    (void)state;
    enum { LIGHTS = 60 };
    limn_clusters *clusters = test_alloc(sizeof *clusters);
    clusters->entries = test_alloc(sizeof(uint16_t) << 20);
    const mat4s projections[] = {glms_perspective(1.2F, 1.7F, 0.1F, 99),
                                 glms_frustum(-0.02F, 0.15F, -0.09F, 0.03F, 0.1F, 99),
                                 glms_ortho(-9, 4, -3, 8, 0.1F, 99)};
    for (uint64_t round = 0; round < 12; round++) {
        limn_view view = {0};
        limn_put16(view.view, glms_lookat(limn_xyz(3, 2, 8), limn_xyz(0, 0, 0), limn_xyz(0, 1, 0)));
        limn_put16(view.projection, projections[round % 3]);
        const limn_eye eye = limn_eye_of(&(limn_scene){.metres_per_unit = 1}, &view);
        limn_gpu_light lights[LIGHTS];
        uint64_t draw = 0;
        for (int i = 0; i < 4 * LIGHTS; i++)
            lights[i / 4].place.raw[i % 4] =
                i % 4 < 3 ? 24 * limn_random(round, draw++) - 12
                          : 1 / glm_pow2(0.2F + 6 * limn_random(round, draw++));
        clusters->coarseness = 1 + (int)round % 2;
        clusters->entry_capacity = round < 6 ? 1 << 20 : 2000;
        limn_clusters_fill(clusters, &eye, lights, LIGHTS);
        for (int i = 0; i < 200 * LIGHTS; i++) {
            const vec4s place = lights[i % LIGHTS].place;
            const vec3s way =
                limn_xyz(limn_random(round, draw) - 0.5F, limn_random(round, draw + 1) - 0.5F,
                         limn_random(round, draw + 2) - 0.5F);
            draw += 3;
            const vec3s point =
                glms_vec3_add(glms_vec3(place), glms_vec3_scale_as(way, 0.99F / sqrtf(place.w)));
            assert_true(is_listed(clusters, &eye, point, i % LIGHTS));
        }
    }
}

static void paint_bumps(float u, float v, limn_vec4 rgba) {
    glm_vec4_copy((vec4){0.5F + 0.3F * sinf(19 * u), 0.5F + 0.3F * cosf(25 * v), 0.9F, 1}, rgba);
}

static void paint_bumps_for_directx(float u, float v, limn_vec4 rgba) {
    paint_bumps(u, v, rgba);
    rgba[1] = 1 - rgba[1];
}

static void a_directx_normal_map_matches_its_twin(void **state) {
    (void)state;
    test_write_png("gl.png", 64, 64, paint_bumps);
    test_write_png("dx.png", 64, 64, paint_bumps_for_directx);
    const char *sun = "sun: {direction: [0.3, -1, 0.6], shadows: false}";
    const test_picture twin = floor_under(sun, "normal: gl.png");
    assert_in_range(test_compare(twin, floor_under(sun, "normal: dx.png, normal_y: down")).worst, 0,
                    1);
    assert_between(test_compare(twin, floor_under(sun, "normal: dx.png")).mean, 10, 255);
    /* Green leans the normal up the picture, toward this sun. */
    assert_true(test_mean(twin, 0, 0, 64, 1, 0) > test_mean(twin, 0, 8, 64, 1, 0) + 20);
}

static void shadows_fall_where_they_should_and_follow_effects(void **state) {
    (void)state;
    test_write("shift.glsl", "void vertex(inout vec3 world_position) { world_position.z += 2.0; }");
    for (int shifted = 0; shifted < 2; shifted++) {
        const test_picture picture = test_render(
            test_format("{%s, sun: {direction: [1, -1, 0]}, objects: [{shape: plane, size: 8, "
                        "material: {specular: 0}},"
                        "{shape: plane, size: 1, position: [0, 2, 0], material: {effects: [%s]}}]}",
                        overhead, shifted ? "shift" : ""),
            0);
        assert_linear(picture, 48, shifted ? 48 : 32, 0);
        assert_linear(picture, 48, shifted ? 32 : 48, sqrtf(0.5F));
        assert_between(test_mean(picture, 1, 1, 20, 62, 0), 218, 220); /* no acne */
    }
}

static void a_distant_camera_sees_shadows_on_ground_that_runs_beneath_it(void **state) {
    (void)state;
    static const char *const lenses[] = {"ortho: 8", "fov: 2"};
    for (size_t i = 0; i < LIMN_COUNT(lenses); i++) {
        const test_picture picture = test_render(
            test_format("{size: [64, 64], samples: 1, camera: {position: [0, 150, 150], %s}, sun: "
                        "{direction: [0, -1, 0]}, objects: [{shape: plane, size: 1000, material: "
                        "{specular: 0}}, {shape: plane, size: 2, position: [0, 3, 0]}]}",
                        lenses[i]),
            0);
        assert_linear(picture, 32, 32, 0);
        assert_linear(picture, 8, 32, 1);
    }
}

/* A frame draws only part of each shadow map, and the rest still holds the last frame's. */
static void shadows_do_not_depend_on_the_last_view(void **state) {
    (void)state;
    static const char *const lenses[] = {"fov: 100", "fov: 20", "ortho: 12"};
    for (size_t i = 0; i < LIMN_COUNT(lenses); i++) {
        limn_document *document = test_load(test_format(
            "{size: [48, 32], camera: {position: [0, 2, 6], %s, turntable: 90}, sun: {direction: "
            "[1, -0.6, 0.3], shadow_size: 256}, objects: [{shape: plane, size: 200}, {shape: box, "
            "size: [1, 4, 1], scatter: {count: 300, area: 120}}]}",
            lenses[i]));
        const test_picture first = test_draw(document->scene, 0);
        for (int seconds = 1; seconds < 4; seconds++) {
            test_redraw(document->scene, seconds);
            assert_int_equal(test_compare(first, test_redraw(document->scene, 0)).worst, 0);
        }
        limn_document_destroy(document);
    }
}

static void blends_are_linear_and_in_order(void **state) {
    (void)state;
    static const struct {
        const char *blend;
        float expected;
    } cases[] = {{"opaque", 0.6F}, {"cutout", 0.2F}, {"alpha", 0.3F}, {"add", 0.35F}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++)
        assert_linear(floor_under("background: 0.2",
                                  test_format("unlit: true, albedo: [0.6, 0, 0, 0.25], blend: %s",
                                              cases[i].blend)),
                      9, 9, cases[i].expected);
    const test_picture sorted = test_render(
        test_format("{%s, objects: [{shape: plane, size: 8, material: {unlit: true, alpha: 0.5}, "
                    "instances: ["
                    "{position: [0, 2, 0], color: 1}, {position: [0, 1, 0], color: 0}]}]}",
                    overhead),
        0);
    assert_linear(sorted, 9, 9, 0.5F);
}

static void many_objects_are_culled_and_drawn_together(void **state) {
    (void)state;
    limn_text objects = {0};
    for (int i = 0; i < 200; i++)
        limn_text_printf(&objects,
                         "{shape: box, size: 0.5, position: [%d, 0, 0], scale: [%d, 1, 1], "
                         "material: {unlit: true}},",
                         i - 100, i % 2 ? -1 : 1);
    limn_document *document =
        test_load(test_format("{%s, ambient: 1, objects: [%s]}", overhead, objects.bytes));
    const test_picture picture = test_draw(document->scene, 0);
    assert_linear(picture, 32, 32, 1);
    assert_linear(picture, 40, 32, 1); /* mirrored */
    const limn_stats stats = limn_renderer_stats(test_renderer(LIMN_OPENGL));
    assert_int_equal(stats.instances, 9);
    assert_int_equal(stats.draw_calls, 2);
    limn_document_destroy(document);
    limn_text_free(&objects);
}

static void a_camera_just_above_a_liquid_sees_no_dry_bed(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "{size: [16, 16], camera: {position: [0, 0.02, 7], look_at: [0, -4, 0]}, objects: ["
        "{shape: plane, size: 200, position: [0, -1, 0], material: {unlit: true, albedo: 0}},"
        "{shape: plane, size: 200, material: {unlit: true, liquid: true}}]}",
        0);
    assert_between(test_mean(picture, 0, 0, 16, 16, 0), 255, 255);
}

static void samples_smooth_an_edge_in_linear_light(void **state) {
    (void)state;
    const test_picture picture =
        test_render("{size: [8, 8], camera: {position: [0, 0, 2], ortho: 8}, objects: [{shape: "
                    "quad, size: 5, material: {unlit: true}}]}",
                    0);
    assert_linear(picture, 1, 4, 0.5F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sun_of_one_leaves_a_matte_surface_its_albedo),
        cmocka_unit_test(an_even_environment_neither_adds_nor_loses_much),
        cmocka_unit_test(every_kind_of_point_light_falls_off_alike),
        cmocka_unit_test(none_of_a_thousand_lights_is_dropped),
        cmocka_unit_test(a_point_in_a_lights_reach_is_in_its_clusters),
        cmocka_unit_test(a_directx_normal_map_matches_its_twin),
        cmocka_unit_test(shadows_fall_where_they_should_and_follow_effects),
        cmocka_unit_test(a_distant_camera_sees_shadows_on_ground_that_runs_beneath_it),
        cmocka_unit_test(shadows_do_not_depend_on_the_last_view),
        cmocka_unit_test(blends_are_linear_and_in_order),
        cmocka_unit_test(many_objects_are_culled_and_drawn_together),
        cmocka_unit_test(a_camera_just_above_a_liquid_sees_no_dry_bed),
        cmocka_unit_test(samples_smooth_an_edge_in_linear_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
