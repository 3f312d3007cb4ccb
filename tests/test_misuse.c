/* What a program or an effect's author may do, and must not be punished for. */
#include <limn/particles.h>

#include "support/geometry.h"

static limn_document *crowd(int count) {
    return test_load(test_format("size: [32, 32]\ncamera: {position: [0, 9, 0], look_at: 0}\n"
                                 "objects: [{shape: box, size: 0.1, scatter: {count: %d, area: 6}, "
                                 "material: {unlit: true}}]",
                                 count));
}

static void an_emitter_can_replace_a_long_list_of_instances(void **state) {
    (void)state;
    limn_error error;
    limn_document *document = crowd(5000);
    const test_picture before = test_draw(document->scene, 0);
    const limn_particles particles = limn_particles_defaults();
    assert_true(limn_object_set_particles(document->scene->objects[0], &particles, NULL));
    if (!limn_draw(test_renderer(LIMN_OPENGL), &(limn_frame){0}, &error))
        test_assert_contains(error.message, "limn_prepare");
    assert_between(test_compare(before, test_draw(document->scene, 0)).mean, 20, 255);
    limn_document_destroy(document);
}

static void ranges_can_be_set_on_instances_between_frames(void **state) {
    (void)state;
    for (int count = 2000; count <= 5000; count += 3000) {
        limn_document *document = crowd(count);
        limn_object *boxes = document->scene->objects[0];
        const test_picture whole = test_draw(document->scene, 0);
        const limn_range halves[] = {{0, 18}, {18, 18}};
        boxes->ranges = halves;
        boxes->range_count = 2;
        assert_between(test_compare(whole, test_redraw(document->scene, 0)).worst, 0, 0);
        boxes->range_count = 0;
        assert_between(test_mean(test_redraw(document->scene, 0), 0, 0, 32, 32, 0), 0, 0);
        limn_document_destroy(document);
    }
}

static void an_effect_in_the_wrong_place_is_an_error(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        limn_error error;
        limn_document *document = test_load("size: [8, 8]\nobjects: [{shape: box}]\nlights: [{}]");
        limn_scene *scene = document->scene;
        limn_stack *stacks[] = {&scene->post, &scene->effects,
                                &scene->objects[0]->material->effects};
        if (i < 3)
            limn_stack_add(stacks[i], scene->library, i ? "bloom" : "fog", NULL);
        else
            scene->lights[0]->flicker = limn_layer_create(scene->library, "bloom", NULL);
        assert_false(test_prepare(LIMN_OPENGL, scene, &error));
        test_assert_contains(error.message, i ? "'bloom'" : "'fog' works on surfaces");
        limn_document_destroy(document);
    }
}

static void comments_are_never_taken_for_code(void **state) {
    (void)state;
    test_write("noted.glsl", "// Tints.\nuniform vec3 tint = vec3(0.0, 1.0, 0.0); // color: It.\n"
                             "// Relayed uniforms.\nvoid vertex(inout vec2 uv) {\n"
                             "    // Relay the uniforms.\n    uv += 1.0;\n}\n"
                             "void surface(inout vec3 albedo) {\n"
                             "    // Ported to limn. See limn_values[99] and LIMN_VARYING mat4.\n"
                             "    albedo *= tint;\n}\n");
    const test_picture picture = test_render(
        "size: [8, 8]\nobjects: [{shape: sphere, material: {unlit: true, effects: [noted]}}]", 0);
    assert_memory_equal(test_pixel(picture, 4, 4), ((uint8_t[]){0, 255, 0}), 3);
}

static limn_error refusal;

static void assert_refused(bool done) {
    assert_false(done);
    assert_int_equal(refusal.code, LIMN_ERROR_CALL);
    refusal = (limn_error){0};
}

static void null_is_refused_or_passed_over(void **state) {
    (void)state;
    limn_document *document = crowd(1);
    limn_scene *scene = document->scene;
    limn_library *library = scene->library;
    limn_material *material = scene->objects[0]->material;
    limn_vec3 point = {0};
    assert_refused(limn_material_add(material, NULL, &refusal));
    assert_refused(limn_material_parse(library, NULL, &refusal));
    assert_refused(limn_material_preset(library, NULL, &refusal));
    assert_refused(limn_material_create(NULL, "plain", &refusal));
    assert_refused(limn_layer_create(library, NULL, &refusal));
    assert_refused(limn_layer_copy(NULL, &refusal));
    assert_refused(limn_layer_clear(NULL, "alpha", &refusal));
    assert_refused(limn_layer_set_float(material->base, NULL, 1, &refusal));
    assert_refused(limn_layer_set_choice(material->base, "normal_y", NULL, &refusal));
    assert_refused(limn_layer_set_map(material->base, "albedo_map", NULL, &refusal));
    assert_refused(limn_layer_animate(material->base, "alpha", NULL, &refusal));
    assert_refused(limn_stack_push(&scene->post, NULL, &refusal));
    assert_refused(limn_stack_add(NULL, library, "bloom", &refusal));
    assert_refused(limn_mesh_create(NULL, &refusal));
    assert_refused(limn_shape_create(NULL, &refusal));
    assert_refused(limn_object_scatter(scene, scene->objects[0], NULL, &refusal));
    assert_refused(limn_scene_surface_height(scene, NULL, 0, point, &refusal));
    assert_refused(limn_scene_report_loop(NULL, (limn_log){0}, &refusal));
    assert_refused(limn_texture_builtin(library, NULL, &refusal));
    assert_refused(limn_texture_generated(NULL, "noise", &refusal));
    assert_refused(limn_library_effect(NULL, "bloom", &refusal));
    assert_refused(limn_library_add_folder(library, NULL, &refusal));
    assert_refused(limn_library_add_effect(library, "mine", "mine.glsl", NULL, &refusal));
    assert_refused(limn_library_revise_effect(library, NULL, "", &refusal));
    assert_refused(limn_load(NULL, NULL, &refusal));
    assert_null(limn_scene_pick(NULL, 0, point, point, NULL));
    const limn_box bounds = limn_scene_bounds(NULL, 0);
    assert_true(limn_box_is_empty(&bounds));
    assert_int_equal(limn_material_look(NULL).blend, LIMN_BLEND_AUTO);
    assert_int_equal(limn_renderer_stats(NULL).draw_calls, 0);
    limn_scene_drop_gusts(NULL, 0);
    limn_layer_set_enabled(NULL, true);
    assert_true(test_prepare(LIMN_OPENGL, scene, &refusal));
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_emitter_can_replace_a_long_list_of_instances),
        cmocka_unit_test(ranges_can_be_set_on_instances_between_frames),
        cmocka_unit_test(an_effect_in_the_wrong_place_is_an_error),
        cmocka_unit_test(null_is_refused_or_passed_over),
        cmocka_unit_test(comments_are_never_taken_for_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
