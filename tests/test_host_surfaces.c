/* What limn does for the game's own geometry, and for its several views. */
#include "support/host.h"

static limn_error error;

static test_picture draw(const test_host *host, limn_scene *scene, unsigned effects,
                         limn_frame frame) {
    test_host_begin(host);
    test_require(
        limn_prepare(host->renderer, scene, &(limn_setup){.host_effects = effects}, &error),
        &error);
    return test_host_redraw(host, frame);
}

static const test_host_desc hosts[] = {
    {0},
    {.samples = 4, .margin = 6},
    {.api = LIMN_OPENGL_ES},
    {.color = GL_RGBA16F, .depth = GL_DEPTH_COMPONENT32F, .range = LIMN_DEPTH_REVERSED},
    {.color = GL_SRGB8_ALPHA8}};

static float light_at(const test_host *host, test_picture picture, float z, int channel) {
    return limn_srgb_decode(
        (float)test_host_pixel(host, picture, limn_xyz(0.1F, -1 - z / 2, z))[channel] / 255);
}

static void the_hosts_ground_is_fogged_by_its_distance(void **state) {
    (void)state;
    limn_document *document =
        test_load("ambient: 0\nfog: {start: 0, end: 12, ease: linear, color: [0, 0, 1]}");
    for (size_t i = 0; i < LIMN_COUNT(hosts); i++) {
        test_host host = test_host_create(hosts[i]);
        const test_picture bare = draw(&host, document->scene, 0, (limn_frame){0});
        const test_picture fogged = draw(&host, document->scene, LIMN_HOST_FOG, (limn_frame){0});
        const vec3s eye = glms_vec3(glms_mat4_inv(limn_m4(host.view.view)).col[3]);
        for (int z = -3; z <= 0; z++) {
            const float cover =
                glms_vec3_distance(eye, limn_xyz(0.1F, -1 - (float)z / 2, (float)z)) / 12;
            for (int channel = 0; channel < 3; channel += 2)
                assert_near(
                    light_at(&host, fogged, (float)z, channel),
                    glm_lerp(light_at(&host, bare, (float)z, channel), channel ? 1 : 0, cover),
                    0.025);
        }
        test_host_destroy(&host);
    }
    limn_document_destroy(document);
}

static void caustics_fall_only_under_water_and_lights_only_nearby(void **state) {
    (void)state;
    limn_document *document = test_load(
        "objects: [{shape: plane, size: 40, material: {liquid: true, alpha: 0, unlit: true}}]\n"
        "lights: [{position: [0, 1, -3], radius: 1.2, intensity: 3}]");
    test_host host = test_host_create(hosts[0]);
    const test_picture bare = draw(&host, document->scene, 0, (limn_frame){0});
    const test_picture wet = draw(&host, document->scene, LIMN_HOST_CAUSTICS, (limn_frame){0});
    const test_picture lit = draw(&host, document->scene, LIMN_HOST_LIGHTS, (limn_frame){0});
    assert_between(test_mean(wet, 0, 30, 48, 18, 1) - test_mean(bare, 0, 30, 48, 18, 1), 4, 80);
    assert_near(light_at(&host, wet, -3, 1), light_at(&host, bare, -3, 1), 0.01);
    assert_between(light_at(&host, lit, -3, 1) / light_at(&host, bare, -3, 1), 1.3, 4);
    assert_near(light_at(&host, lit, 0, 1), light_at(&host, bare, 0, 1), 0.01);
    test_host_destroy(&host);
    limn_document_destroy(document);
}

static void caustics_fall_only_inside_clear_volumes(void **state) {
    (void)state;
    for (int clear = 0; clear < 2; clear++) {
        limn_document *document = test_load(
            test_format("caustics: {}\nvolumes: [{min: [-20, -9, -20], max: [0, 0, 20], clear: %s},"
                        " {min: [0, 8, -20], max: [20, 9, 20]}]",
                        clear ? "true" : "false"));
        test_host host = test_host_create(hosts[2 * (size_t)clear]);
        const test_picture bare = draw(&host, document->scene, 0, (limn_frame){0});
        const test_picture wet = draw(&host, document->scene, LIMN_HOST_CAUSTICS, (limn_frame){0});
        const double left = test_mean(wet, 0, 30, 20, 18, 1) - test_mean(bare, 0, 30, 20, 18, 1);
        assert_between(left, clear ? 4 : 0, clear ? 80 : 0);
        assert_near(test_mean(wet, 28, 30, 20, 18, 1), test_mean(bare, 28, 30, 20, 18, 1), 0.1);
        test_host_destroy(&host);
        limn_document_destroy(document);
    }
}

static void cast_a_roof(void *user, const limn_view *light) {
    test_host from_the_sun = *(const test_host *)user;
    from_the_sun.view = *light;
    test_host_draw_bank(&from_the_sun, 6);
}

static void the_hosts_geometry_shades_limns(void **state) {
    (void)state;
    limn_document *document =
        test_load("sun: {direction: [0, -1, 0]}\nambient: 0.1\n"
                  "objects: [{shape: plane, size: 2, position: [0, 0.2, 0]}]");
    for (size_t i = 0; i < 3; i++) {
        test_host host = test_host_create(hosts[i]);
        const test_picture open = draw(&host, document->scene, 0, (limn_frame){0});
        const test_picture roofed = draw(&host, document->scene, 0,
                                         (limn_frame){.draw_casters = cast_a_roof, .user = &host});
        assert_between(test_host_pixel(&host, open, limn_xyz(0, 0.2F, 0))[0], 250, 255);
        assert_between(test_host_pixel(&host, roofed, limn_xyz(0, 0.2F, 0))[0], 85, 93);
        test_host_destroy(&host);
    }
    limn_document_destroy(document);
}

static void one_renderer_draws_views_of_any_size_and_place(void **state) {
    (void)state;
    limn_document *document = test_busy_scene();
    test_host first = test_host_create((test_host_desc){0}),
              second = test_host_create((test_host_desc){.margin = 12});
    const test_picture alone = test_host_draw(&second, document->scene, 1);
    const size_t programs = limn_renderer_stats(first.renderer).programs_compiled;
    for (int round = 0; round < 2; round++) {
        assert_between(test_compare(alone, test_host_redraw(&first, (limn_frame){.time = 1})).mean,
                       0, 1);
        for (int side = 5; side < 17; side++) {
            glViewport(side, 0, side, 2 * side);
            test_require(
                limn_draw(first.renderer, &(limn_frame){.time = 1, .view = &first.view}, &error),
                &error);
        }
        assert_int_equal(
            test_compare(alone, test_host_redraw(&second, (limn_frame){.time = 1})).worst, 0);
    }
    assert_int_equal(limn_renderer_stats(first.renderer).programs_compiled, programs);
    test_host_destroy(&first);
    test_host_destroy(&second);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_ground_is_fogged_by_its_distance),
        cmocka_unit_test(caustics_fall_only_under_water_and_lights_only_nearby),
        cmocka_unit_test(caustics_fall_only_inside_clear_volumes),
        cmocka_unit_test(the_hosts_geometry_shades_limns),
        cmocka_unit_test(one_renderer_draws_views_of_any_size_and_place)};
    test_compile_quickly();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
