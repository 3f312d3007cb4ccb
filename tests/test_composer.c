/* The composer as a program: what it lists, exports and refuses. */
#include <string.h>

#include "base/text.h"
#include "base/yaml.h"
#include "support/program.h"

#define WOBBLE                                                                                     \
    "wobble: {file: 'res://wobble.glsl', text: \"// Wobbles \xc3\xa9.\\r\\n"                       \
    "uniform float gain = 0.5; // 0..2 m: How far.\\r\\n"                                          \
    "uniform sampler2D bars; // Its bars.\\r\\n"                                                   \
    "vec4 generate_bars(vec2 uv) { // size 2x1\\r\\n return vec4(step(0.5, uv.x) * gain); }\\r\\n" \
    "void surface(vec2 uv, inout vec3 albedo) { albedo *= texture(bars, uv).r; }\"}"
#define SOURCES "sources: {" WOBBLE ", bad: {file: 'res://bad.glsl', text: 'void surface( {'}}"

static limn_arena arena;

static const limn_yaml *ask(int status, const char *request) {
    const char *in = test_write("a request \xc3\xa9.json", request),
               *out = test_path("answer.json");
    test_expect(status, test_run(LIMN_BUILD_DIR "/limn-composer", in, out));
    const char *text = test_read_text(out);
    limn_error error;
    const limn_yaml *answer = limn_yaml_parse(&arena, "answer", text, strlen(text), &error);
    test_require(answer, &error);
    return answer;
}

static const char *text_of(const limn_yaml *map, const char *key) {
    const limn_yaml *value = limn_yaml_get(map, key);
    if (!value)
        test_fail(test_format("there is no '%s'", key));
    return value->text;
}

/* The entry of a list whose `key` has that value. */
static const limn_yaml *find(const limn_yaml *map, const char *list, const char *key,
                             const char *value) {
    const limn_yaml *items = limn_yaml_get(map, list);
    for (size_t i = 0; items && i < items->count; i++)
        if (limn_yaml_is(limn_yaml_get(items->items[i], key), value))
            return items->items[i];
    test_fail(test_format("'%s' has nothing whose %s is %s", list, key, value));
}

static void it_lists_built_in_effects_and_the_users(void **state) {
    (void)state;
    const limn_yaml *list = ask(0, "\xef\xbb\xbf{list: true, " SOURCES "}");
    for (size_t i = 0; limn_builtin_effect(i); i++)
        assert_true(*text_of(find(list, "effects", "name", limn_builtin_effect(i)), "help"));
    const limn_yaml *wobble = find(list, "effects", "name", "wobble");
    const limn_yaml *gain = find(wobble, "params", "name", "gain");
    assert_string_equal(text_of(wobble, "help"), "Wobbles \xc3\xa9.");
    assert_string_equal(text_of(gain, "default"), "0.5");
    assert_string_equal(text_of(gain, "max"), "2");
    assert_string_equal(text_of(gain, "baked"), "true");
    test_assert_contains(text_of(find(list, "broken", "name", "bad"), "error"),
                         "res://bad.glsl:1:");
    assert_string_equal(text_of(find(list, "presets", "name", "explosion"), "once"), "true");
    assert_string_equal(text_of(find(list, "presets", "name", "campfire"), "once"), "false");
}

static void a_preset_is_what_limn_export_writes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"torch", "godot4"}, {"lake", "godot4"}, {"kelp", "three"}, {"glass", "three"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const char *name = cases[i][0], *engine = cases[i][1];
        test_limn(0, "export", test_format("preset:%s", name), "--to", engine, "-o", name);
        const limn_yaml *files =
            limn_yaml_get(ask(0, test_format("{engine: %s, preset: %s}", engine, name)), "files");
        assert_int_equal(files->count + 1, test_count_files(name));
        for (size_t k = 0; k < files->count; k++) {
            const limn_yaml *text = limn_yaml_get(files->items[k], "text");
            const char *file = test_format("%s/%s", name, text_of(files->items[k], "name"));
            if (limn_has_extension(file, ".html"))
                continue; /* the page has the preview's camera */
            if (text && strcmp(text->text, test_read_text(test_path(file))) != 0)
                test_fault("%s differs", file);
        }
    }
    test_assert_no_faults();
}

static const limn_yaml *ask_for_bars(const char *gain, const char *known) {
    const limn_yaml *answer =
        ask(0, test_format("{engine: godot4, name: hero, known: [%s], " SOURCES
                           ", material: {effects: [{wobble: {gain: %s}}]}}",
                           known, gain));
    const char *file = text_of(find(answer, "uniforms", "param", "bars"), "file");
    return find(answer, "files", "name", file);
}

static void a_users_texture_is_drawn_once_for_each_set_of_values(void **state) {
    (void)state;
    const limn_yaml *first = ask_for_bars("1", "");
    const char *id = test_format("'%s'", text_of(first, "id"));
    assert_string_equal(text_of(first, "pixels"), "AAAAAP////8=");
    assert_null(limn_yaml_get(ask_for_bars("1", id), "pixels"));
    assert_string_equal(text_of(ask_for_bars("0.2", id), "pixels"), "AAAAADMzMzM=");
}

static void uniforms_name_their_layer_and_the_games_pictures_stay_its_own(void **state) {
    (void)state;
    const limn_yaml *answer =
        ask(0, "{engine: godot4, name: hero, post: [bloom, vignette], material: {effects: [{rim: "
               "{enabled: false}}, {dissolve: {edge: 0.25, pattern: 'res://my mask.png'}}]}}");
    const limn_yaml *edge = find(answer, "uniforms", "name", "dissolve_edge");
    assert_string_equal(text_of(edge, "layer"), "1");
    assert_string_equal(limn_yaml_get(edge, "value")->items[0]->text, "0.25");
    assert_string_equal(text_of(find(answer, "uniforms", "effect", "vignette"), "layer"), "1");
    assert_null(limn_yaml_get(find(answer, "files", "own", "res://my mask.png"), "pixels"));
}

static void a_float_texture_comes_as_a_whole_file(void **state) {
    (void)state;
    const limn_yaml *answer = ask(0, "{engine: godot4, material: {effects: [dissolve]}}");
    const limn_yaml *pattern = find(answer, "files", "format", "rgba16");
    assert_true(limn_starts_with(text_of(pattern, "base64"), "RERTI")); /* "DDS " */
}

static void odd_characters_in_one_file_spoil_no_other(void **state) {
    (void)state;
    const limn_yaml *list = ask(
        0, "{list: true, sources: {" WOBBLE ", old: {text: \"\x1a\x7f\xc2\x92\"}, marked: {text: "
           "\"\xef\xbb\xbf// Dims.\\nvoid surface(inout vec3 albedo) { albedo *= 0.5; }\"}}}");
    assert_string_equal(text_of(find(list, "effects", "name", "marked"), "help"), "Dims.");
    assert_int_equal(limn_yaml_get(list, "broken")->count, 1);
}

static void a_texture_made_from_the_games_picture_needs_its_pixels(void **state) {
    (void)state;
    static const char request[] = "{engine: godot4, post: [{palette: {colors: two.png}}], "
                                  "pictures: {two.png: {width: 2, height: 1, %s}}}";
    test_assert_contains(text_of(ask(1, test_format(request, "")), "error"),
                         "must give its pixels");
    test_assert_contains(text_of(ask(1, test_format(request, "pixels: AAAA")), "error"), "2x1");
    const limn_yaml *answer = ask(0, test_format(request, "pixels: AAAA//////8="));
    /* Black's nearest colour is the first, and its next nearest the second. */
    assert_true(
        limn_starts_with(text_of(find(answer, "files", "width", "1024"), "pixels"), "AAEA"));
}

static void mistakes_are_answered_with_their_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{engine: three, material: {effects: [disolve]}}", "did you mean 'dissolve'?"},
        {"{engine: three, material: {effects: [{dissolve: {egde: 1}}]}}", "did you mean 'edge'?"},
        {"{engine: three, material: {effects: [{bad: {}}]}, " SOURCES "}", "res://bad.glsl:1:"},
        {"{engine: three, post: [bad], " SOURCES "}", "res://bad.glsl:1:"},
        {"{engine: three, preset: campfir}", "did you mean 'campfire'?"},
        {"{engine: three, preset: other.yaml}", "opens none"},
        {"{engine: godot, material: {}}", "godot4"},
        {"{engine: three}", "needs a 'material'"},
        {"{engin: three}", "did you mean 'engine'?"},
        {"{\"list\": tru", "request:"},
        {"[]", "mapping"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++)
        test_assert_contains(text_of(ask(1, cases[i][0]), "error"), cases[i][1]);
    test_assert_contains(
        test_expect(2, test_run(LIMN_BUILD_DIR "/limn-composer", "absent.json", "out.json")).err,
        "cannot read the request");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lists_built_in_effects_and_the_users),
        cmocka_unit_test(a_preset_is_what_limn_export_writes),
        cmocka_unit_test(a_users_texture_is_drawn_once_for_each_set_of_values),
        cmocka_unit_test(uniforms_name_their_layer_and_the_games_pictures_stay_its_own),
        cmocka_unit_test(a_float_texture_comes_as_a_whole_file),
        cmocka_unit_test(odd_characters_in_one_file_spoil_no_other),
        cmocka_unit_test(a_texture_made_from_the_games_picture_needs_its_pixels),
        cmocka_unit_test(mistakes_are_answered_with_their_cause),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    limn_arena_free(&arena);
    return failed;
}
