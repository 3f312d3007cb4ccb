/* Bad input gets one message with its file, line, column and cause. */
#include <stdlib.h>
#include <string.h>

#include "base/math.h"
#include "base/text.h"
#include "base/yaml.h"
#include "support/support.h"

static const char *refusal(const char *input, const limn_load_options *options) {
    limn_error error;
    limn_document *document = limn_load(input, options, &error);
    limn_document_destroy(document);
    return test_format("%s", document ? "it loaded" : error.message);
}

static int write_files(void **state) {
    (void)state;
    test_write("broken.glsl",
               "// Broken.\n\nvoid surface(inout vec3 albedo) { albedo = nothing; }\n");
    test_write("empty.obj", "# A model with points and no faces.\nv 0 0 0\n");
    test_write("empty.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}]}");
    test_write("text.png", "This is not a picture.");
    test_write_bytes("short.tga", (uint8_t[20]){[2] = 2, [13] = 64, [15] = 64, [16] = 24}, 20);
    test_write("self.yaml", "objects: [{preset: self.yaml}]");
    return 0;
}

static const char *const cases[][3] = {
    {"", ":1:1: ", "empty"},
    {"- 1", ":1:1: ", "must be a mapping"},
    {"version: 2\nnovelty: 1", ":1:10: ", "version 2"},
    {"samples: 1\ncamra: {}", ":2:1: ", "did you mean 'camera'"},
    {"sun: {intensty: 1}", ":1:7: ", "did you mean 'intensity'"},
    {"samples: many", ":1:10: ", "must be a number, not 'many'"},
    {"samples: 1.5", ":1:10: ", "whole number"},
    {"size: [0, 10]", ":1:8: ", "from 1 to 16384"},
    {"camera: {position:[0, 0, 1]}", ":1:", "a space after"},
    {"tonemap: acs", ":1:10: ", "did you mean 'aces'"},
    {"background: #101820\nsamples: 1", ":1:13: ", "in quotes"},
    {"ambient: \"#12345\"", ":1:10: ", "must be a colour"},
    {"camera: {position: [1, 2]}", ":1:20: ", "list of 3 numbers"},
    {"camera: {position: 1, look_at: 1}", ":1:9: ", "same point"},
    {"lights: [{radius: -1}]", ":1:19: ", "at least 0"},
    {"materials: {a: {rougness: 1}}", ":1:17: ", "did you mean 'roughness'"},
    {"materials: {a: {roughness: 2}}", ":1:28: ", "from 0 to 1"},
    {"materials: {a: {roughness: {1: 0, 0: 1}}}", ":1:35: ", "times must rise"},
    {"materials: {a: {albedo: gone.png}}", ":1:25: ", "gone.png"},
    {"materials: {a: {albedo: text.png}}", ":1:25: ", "not a picture"},
    {"materials: {a: {albedo: short.tga}}", ":1:25: ", "cut short"},
    {"materials: {a: {albedo: \"maps\\tile.png\"}}", ":1:25: ", "single quotes"},
    {"materials: {a: {albedo: \"maps\\wall.png\"}}", ":1:30: ", "single quotes"},
    {"materials: {a: {albedo: \"C:\\Users\\a.png\"}}", ":1:", "single quotes"},
    {"materials: {a: {blend: over}}", ":1:24: ", "opaque, cutout, alpha, add"},
    {"materials: {a: {from: b}, b: {from: a}}", ":1:37: ", "starts from itself"},
    {"materials: {a: {effects: [skye]}}", ":1:27: ", "did you mean 'sky'"},
    {"materials: {a: {effects: [broken]}}", "broken.glsl:3:", "nothing"},
    {"post: [sky]", ":1:8: ", "under 'effects'"},
    {"objects: [{shape: spere}]", ":1:19: ", "did you mean 'sphere'"},
    {"objects: [{shape: cube}]", ":1:19: ", "did you mean 'box'"},
    {"materials: {a: {color: 1}}", ":1:17: ", "did you mean 'albedo'"},
    {"objects: [{position: 1}]", ":1:11: ", "needs a 'shape'"},
    {"objects: [{shape: quad, radius: 1}]", ":1:25: ", "a quad has no 'radius'"},
    {"objects: [{shape: quad, model: a.obj}]", ":1:25: ", "not both"},
    {"materials: {lava2: {}}\nobjects: [{shape: quad, material: lava1}]", ":2:35: ", "'lava2'"},
    {"objects: [{model: empty.obj}]", ":1:19: ", "no meshes"},
    {"objects: [{model: empty.gltf}]", ":1:19: ", "no meshes"},
    {"objects: [{shape: quad, instances: [[1, 2]]}]", ":1:37: ", "2 values for 3 columns"},
    {"objects: [{name: a, shape: quad, scatter: {on: a}}]", ":1:48: ", "stands on this"},
    {"objects: [{shape: quad, scatter: {count: 1e9}}]", ":1:42: ", "4000000"},
    {"objects: [{preset: self.yaml}]", "self.yaml:1:20: ", "holds itself"}};

static void each_problem_has_its_place_and_cause(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const char *path = test_write("scene.yaml", cases[i][0]), *message = refusal(path, NULL);
        test_assert_contains(
            message, test_format("%s%s", cases[i][1][0] == ':' ? "scene.yaml" : "", cases[i][1]));
        test_assert_contains(message, cases[i][2]);
        assert_string_equal(refusal(path, &(limn_load_options){.keep_going = true}), message);
    }
}

static void a_stack_that_cannot_be_drawn_names_its_line(void **state) {
    (void)state;
    limn_document *document =
        test_load("objects:\n- {shape: quad, material: {albedo: builtin:bricks, "
                  "effects: [sprite, sprite]}}");
    limn_error error;
    assert_false(test_prepare(LIMN_OPENGL, document->scene, &error));
    test_assert_contains(error.message, ".yaml:2:27: sprite and sprite");
    limn_document_destroy(document);
}

static void a_bad_argument_is_quoted(void **state) {
    (void)state;
    static const char *const sets[][2] = {{"sun.intensty=1", "--set sun.intensty=1: unknown key"},
                                          {"samples", "KEY=VALUE"},
                                          {"objects.5.scale=1", "no entry 5"},
                                          {"materials.stome.metallic=1", "did you mean 'stone'"}};
    const char *path = test_write("scene.yaml", "materials: {stone: {}}\nobjects: [{shape: box}]");
    for (size_t i = 0; i < LIMN_COUNT(sets); i++)
        test_assert_contains(refusal(path, &(limn_load_options){.sets = {sets[i], 1}}), sets[i][1]);
    const limn_load_options one_sample = {.sets = {&(const char *){"samples=1"}, 1}};
    test_assert_contains(refusal(test_write("scene.yaml", ""), &one_sample), "empty");
}

static void collect(void *user, const char *message) {
    limn_text_printf(user, "%s\n", strstr(message, "scene.yaml"));
}

static void keep_going_reports_each_problem_once(void **state) {
    (void)state;
    limn_text log = {0};
    const char *path =
        test_write("scene.yaml", "sampels: 1\nmaterials: {a: {preset: nothing}}\nobjects:\n"
                                 "- {shape: box, material: a}\n- {shap: box}\n"
                                 "- {shape: box, scale: x}\nlights: [{mode: 1}]\n");
    test_assert_contains(
        refusal(path, &(limn_load_options){.keep_going = true, .log = {collect, &log}}), ":1:1: ");
    const char *line = limn_text_string(&log);
    for (const char *number = "2567"; *number; number++, line = strchr(line, '\n') + 1)
        assert_true(limn_starts_with(line, test_format("scene.yaml:%c:", *number)));
    assert_string_equal(line, "");
    limn_text_free(&log);
}

/* Puts a value of the wrong kind or size in place of one node after another. */
static void damage(const char *text, const limn_yaml *node, size_t *tried) {
    static const char *const wrong[] = {"",   "x",     "-1",     "1e30", "[]",
                                        "{}", "[[1]]", "{a: 1}", "[{}]", "false"};
    for (size_t i = 0; i < 3; i++) {
        const char *value = wrong[(size_t)(limn_random(7, (*tried)++) * 10)];
        const limn_load_options options = {
            .text = test_format("%.*s%s%s", (int)node->start, text, value, text + node->end),
            .keep_going = i == 0};
        const char *message = refusal(test_path("scene.yaml"), &options);
        if (strcmp(message, "it loaded") != 0)
            test_assert_contains(message, "scene.yaml:1:");
    }
    for (size_t i = 0; i < node->count; i++)
        damage(text, node->items[i], tried);
}

static void any_wrong_value_loads_or_is_placed(void **state) {
    (void)state;
    const char *text =
        "{loop: 2, camera: {turntable: 9, path: {keys: [[0, 1, 2, 3]], ease: step}}, sun: "
        "{direction: 1},"
        " environment: {file: sky, intensity: 1}, wind: {gusts: [{start: 0}]}, player: {path: [[0, "
        "0, 0]]},"
        " lights: [{rows: [[1]], columns: [x], flicker: candle}], background: builtin:noise, "
        "volumes: [{min: 0, max: 1}], caustics: false,"
        " materials: {a: {albedo: {file: builtin:noise, wrap: [clamp, mirror]}, metallic: {0: 1}}},"
        " objects: [{shape: ribbon, points: [[0, 0, 0], [1, 0, 0]], material: {from: a}},"
        " {shape: box, size: 1, scatter: {count: 2, on: 0}, materials: {material: {unlit: on}}},"
        " {particles: {size: {0: 1}, color: [[1, 1, 1]]}, instances: [{scale: 2}]}]}";
    limn_arena arena = {0};
    size_t tried = 0;
    assert_string_equal(refusal(test_path("scene.yaml"), &(limn_load_options){.text = text}),
                        "it loaded");
    damage(text, limn_yaml_parse(&arena, "", text, strlen(text), NULL), &tried);
    limn_arena_free(&arena);
}

static void the_schema_is_json_whose_references_resolve(void **state) {
    (void)state;
    limn_error error;
    limn_arena arena = {0};
    char *schema = limn_scene_schema(&error);
    test_require(schema, &error);
    const limn_yaml *root = limn_yaml_parse(&arena, "schema", schema, strlen(schema), &error);
    test_require(root, &error);
    assert_non_null(limn_yaml_get(limn_yaml_get(root, "properties"), "background"));
    const char *mark = "#/definitions/";
    for (const char *name = strstr(schema, mark); name; name = strstr(name, mark)) {
        name += strlen(mark);
        assert_non_null(limn_yaml_get(limn_yaml_get(root, "definitions"),
                                      test_format("%.*s", (int)strcspn(name, "\""), name)));
    }
    limn_arena_free(&arena);
    free(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_problem_has_its_place_and_cause),
        cmocka_unit_test(a_stack_that_cannot_be_drawn_names_its_line),
        cmocka_unit_test(a_bad_argument_is_quoted),
        cmocka_unit_test(keep_going_reports_each_problem_once),
        cmocka_unit_test(any_wrong_value_loads_or_is_placed),
        cmocka_unit_test(the_schema_is_json_whose_references_resolve)};
    return cmocka_run_group_tests(tests, write_files, NULL);
}
