/* Uniform and const arrays: every way to set them, and every target. */
#include <string.h>

#include "material/layer.h"
#include "support/foreign.h"

/* Four upright stripes, each in its own colour. */
static const char stripes[] =
    "// Stripes.\n"
    "uniform vec3 inks[4] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1)); "
    "// color 0..1: Each stripe's.\n"
    "void surface(vec2 uv, inout vec3 albedo) { albedo = inks[int(uv.x * 4.0)]; }\n";

static const char *scene_with(const char *effect) {
    test_write("stripes.glsl", stripes);
    return test_format("size: [8, 8]\nsamples: 1\n"
                       "camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2}\n"
                       "materials: {m: {unlit: true, effects: [%s]}}\n"
                       "objects: [{shape: quad, size: [2, 2], material: m}]\n",
                       effect);
}

/* A letter for each stripe. */
static const char *colors(test_picture picture) {
    char letters[5] = "";
    for (int i = 0; i < 4; i++) {
        const uint8_t *pixel = test_pixel(picture, 2 * i, 4);
        letters[i] = "KRGYBMCW"[(pixel[0] > 128) + 2 * (pixel[1] > 128) + 4 * (pixel[2] > 128)];
    }
    return test_format("%s", letters);
}

static void a_scene_sets_all_of_an_array_or_one_element(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "RGBW"},
        {"inks: ['#ff0', [0, 1, 1]]", "YCBW"},
        {"inks: [0, 0, 0, 0], inks_2: '#f0f'", "KKMK"},
        {"inks: {3: 0}", "RGBK"},
        {"inks: [{0: 0, 1: '#0ff'}, 1], inks_3: {0: 1, 1: 0}", "CWBK"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++)
        assert_string_equal(
            colors(test_render(scene_with(test_format("stripes: {%s}", cases[i][0])), 1)),
            cases[i][1]);
}

static void set_reaches_an_array(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"inks=[1]", "WGBW"}, {"inks.0=1", "WKKW"}, {"inks.2=1", "KKWW"}, {"inks_1=1", "KWKW"}};
    const char *path = test_write("set.yaml", scene_with("stripes: {inks: [0, 0, 0]}"));
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const char *set = test_format("materials.m.effects.stripes.%s", cases[i][0]);
        limn_document *document =
            test_load_input(path, &(limn_load_options){.sets = {.items = &set, .count = 1}});
        assert_string_equal(colors(test_draw(document->scene, 0)), cases[i][1]);
        limn_document_destroy(document);
    }
}

static void a_program_sets_it_for_a_material_or_an_object(void **state) {
    (void)state;
    limn_error error;
    limn_document *document = test_load(scene_with("stripes"));
    limn_scene *scene = document->scene;
    limn_object *object = scene->objects[0];
    test_draw(scene, 0);
    const float two[] = {1, 1, 0, 0, 1, 1}, bad[] = {0, 0, 0, 0, 2, 0};
    test_require(limn_material_set(object->material, "stripes.inks", two, 6, &error), &error);
    assert_true(limn_material_set_float(object->material, "stripes.inks_3", 0, NULL));
    assert_string_equal(colors(test_redraw(scene, 0)), "YCBK");
    assert_false(limn_material_set(object->material, "stripes.inks", bad, 6, NULL));
    assert_false(limn_material_set(object->material, "stripes.inks", two, 5, NULL));
    assert_string_equal(colors(test_redraw(scene, 0)), "YCBK");
    assert_true(limn_layer_clear(object->material->effects.layers[0], "inks", NULL));

    test_require(limn_material_vary(object->material, "stripes.inks", &error), &error);
    assert_string_equal(colors(test_draw(scene, 0)), "RGBW");
    test_require(limn_object_set_value(object, "stripes.inks", two, 6, &error), &error);
    test_require(limn_object_set_value(object, "stripes.inks_3", two, 3, &error), &error);
    assert_string_equal(colors(test_redraw(scene, 0)), "YCBY");
    assert_true(limn_object_set_value(object, "stripes.inks", NULL, 0, NULL));
    assert_string_equal(colors(test_redraw(scene, 0)), "RGBW");
    limn_document_destroy(document);
}

static void wrong_values_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"inks: [0, 0, 0, 0, 0]", "at most 4 values, not 5"},
                                           {"inks: 1", "a list"},
                                           {"inks: {4: 1}", "elements 0 to 3"},
                                           {"inks: [0, 2]", "'inks_1' must be from 0 to 1"},
                                           {"inkz: [0]", "did you mean 'inks'?"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++)
        test_assert_contains(test_load_error(scene_with(test_format("stripes: {%s}", cases[i][0]))),
                             cases[i][1]);
}

/* Each channel is a half, by way of another kind of array and index. */
static const char sums[] =
    "// Sums.\n"
    "const int COUNT = 3;\nconst float[] SHARES = float[](0.125, 0.25, 0.125);\n"
    "uniform float weights[COUNT + 1] = {0.25, 0.25, 0, 9};\n"
    "uniform float rates[2];\nuniform bool on[2] = bool[2](false, true);\n"
    "void surface(vec2 uv, inout vec3 albedo) {\n"
    "    albedo = vec3(0.0);\n"
    "    for (int i = 0; i < weights.length(); i++) {\n"
    "        if (weights[i] == uv.x * 0.0) break;\n"
    "        albedo.r += weights[i];\n"
    "    }\n"
    "    for (int i = 0; i < COUNT; i++) albedo.g += SHARES[i];\n"
    "    float parts[2] = float[](weights[0], SHARES[int(uv.y) - 5] * 2.0);\n"
    "    for (int i = 0; i < 2; i++) albedo.b += on[1] ? parts[i] + limn_phase(rates[i]) : 0.0;\n"
    "}\n";

static void every_kind_of_index_gives_its_element_on_every_target(void **state) {
    (void)state;
    test_write("sums.glsl", sums);
    limn_document *document = test_load(scene_with("sums"));
    const test_picture picture = test_draw(document->scene, 0);
    for (int channel = 0; channel < 3; channel++)
        assert_between(test_pixel(picture, 4, 4)[channel], 187, 188);
    test_compile_everywhere(document->scene, document->materials, "sums_weights_3");
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_sets_all_of_an_array_or_one_element),
        cmocka_unit_test(set_reaches_an_array),
        cmocka_unit_test(a_program_sets_it_for_a_material_or_an_object),
        cmocka_unit_test(wrong_values_are_explained),
        cmocka_unit_test(every_kind_of_index_gives_its_element_on_every_target)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
