/* Nothing far, lost or vast spoils the picture of the rest. */
#include <math.h>
#include <string.h>

#include "support/geometry.h"

static const char *patch_on_ground(const char *camera, const char *more) {
    return test_format(
        "size: [96, 54]\ncamera: {position: [0, 30, 100], look_at: [0, 0, 0], %s}\nobjects:\n"
        "  - {shape: plane, size: 10000, material: {albedo: 0, unlit: true}}\n"
        "  - {shape: plane, size: 60, position: [0, 0.01, 0], material: {unlit: true}}\n%s",
        camera, more);
}

static void a_patch_shows_on_wide_ground_whatever_lies_far_off(void **state) {
    (void)state;
    const char *cameras[] = {"fov: 45", "ortho: 80"};
    const char *others[] = {"", "  - {shape: box, position: [900000, 0, 0]}",
                            "  - {shape: box, position: [0, 0, 900000]}",
                            "  - {shape: box, instances: [[0, -900000, 0], [0, -5, 0]]}"};
    for (size_t i = 0; i < LIMN_COUNT(cameras) * LIMN_COUNT(others); i++) {
        const test_picture picture = test_render(patch_on_ground(cameras[i % 2], others[i / 2]), 0);
        assert_between(test_mean(picture, 38, 24, 20, 6, 0), 255, 255);
    }
}

static void a_lost_object_or_instance_changes_nothing(void **state) {
    (void)state;
    limn_document *document =
        test_load("size: [96, 54]\ncamera: {position: [0, 3, 6], look_at: [0, 0, 0]}\nobjects:\n"
                  "  - {shape: box, position: [0, 0.8, 0]}\n  - {shape: plane, size: 20}\n"
                  "  - {shape: sphere, hidden: true}\n");
    limn_object *ball = document->scene->objects[2];
    const test_picture plain = test_draw(document->scene, 0);
    const float places[] = {NAN, INFINITY, -INFINITY, 3e38F, 1e12F, -1e7F};
    ball->hidden = false;
    for (size_t i = 0; i < 3 * LIMN_COUNT(places); i++) {
        limn_placement_init(&ball->placement);
        ball->placement.transform[12 + i % 3] = places[i / 3];
        /* One that is only far off may still change how the shadow's texels fall. */
        assert_between(test_compare(plain, test_redraw(document->scene, 0)).mean, 0,
                       i < 12 ? 0 : 0.3);
    }
    limn_mat4 matrices[2];
    limn_placement_init(&ball->placement);
    limn_put16(matrices[0], glms_translate_make(limn_xyz(2, 1, 0)));
    limn_put16(matrices[1], glms_translate_make(limn_xyz(NAN, 1, 0)));
    assert_true(limn_object_set_transforms(ball, matrices[0], 1, NULL));
    const test_picture one = test_draw(document->scene, 0);
    assert_true(limn_object_set_transforms(ball, matrices[0], 2, NULL));
    assert_between(test_compare(one, test_draw(document->scene, 0)).worst, 0, 0);
    limn_document_destroy(document);
}

static void a_fogged_horizon_has_no_line(void **state) {
    (void)state;
    for (int height = 1; height <= 8; height++) {
        const test_picture picture = test_render(
            test_format(
                "size: [321, 181]\nbackground: sky\nambient: 1\n"
                "fog: {density: 0.3, height: %d, color: [0.8, 0.5, 0.3]}\n"
                "camera: {position: [0, %d, 0], look_at: [0, %d, -10], fov: 70}\n"
                "objects: [{shape: plane, size: 200000, material: {albedo: builtin:noise}}]",
                height, height, height),
            0);
        assert_between(test_step(picture, true, 89, 90), 0, 3);
        assert_between(test_step(picture, true, 90, 91), 0, 3);
    }
}

static bool draws_at(int kilometres, double away, limn_error *error) {
    limn_document *document = test_load(test_format(
        "size: [16, 16]\ncamera: {position: [%d000, 0, %g], look_at: [%d000, 0, 0]}\n"
        "objects: [{shape: sphere, radius: %g, position: [%d000, 0, 0], material: {unlit: true}}]",
        kilometres, away, kilometres, away / 4, kilometres));
    const bool ok = test_prepare(LIMN_OPENGL, document->scene, error) &&
                    limn_draw(test_renderer(LIMN_OPENGL), &(limn_frame){0}, error);
    if (ok)
        assert_int_equal(test_pixel(test_redraw(document->scene, 0), 8, 8)[0], 255);
    limn_document_destroy(document);
    return ok;
}

static void a_close_look_far_from_the_origin_is_refused(void **state) {
    (void)state;
    limn_error error;
    assert_true(draws_at(49, 8, &error));
    assert_true(draws_at(9, 0.5, &error));
    assert_false(draws_at(49, 0.5, &error));
    test_assert_contains(error.message, "the limit is 10 km");
    assert_true(draws_at(300, 4000, &error));
    assert_false(draws_at(300, 4, &error));
    test_assert_contains(error.message, "the limit is 50 km");
    assert_false(draws_at(10000, 4, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_shows_on_wide_ground_whatever_lies_far_off),
        cmocka_unit_test(a_lost_object_or_instance_changes_nothing),
        cmocka_unit_test(a_close_look_far_from_the_origin_is_refused),
        cmocka_unit_test(a_fogged_horizon_has_no_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
