/* The real program: its calls, its messages, and the commands that describe things. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "support/program.h"

static const char scene[] = "size: [24, 16]\nsamples: 1\nbackground: \"#102030\"\n"
                            "camera: {position: [0, 0, 2], look_at: [0, 0, 0], ortho: 2}\n"
                            "materials: {paint: {albedo: \"#ff8000\", unlit: true}}\n"
                            "objects: [{shape: quad, size: [1, 1], material: paint}]\n";

static void a_wrong_call_exits_with_2(void **state) {
    (void)state;
    static const char *const calls[][8] = {
        {"usage: limn COMMAND"},
        {"did you mean 'render'", "rendr"},
        {"noise", "bake"},
        {"INPUT is missing", "render", "-o", "a.png"},
        {"--output OUT is missing", "render", "a.yaml"},
        {"'b' is one argument too many", "check", "a", "b"},
        {"did you mean 'fps'", "render", "a.yaml", "--fsp=3"},
        {"--output needs a value", "render", "a.yaml", "-o"},
        {"--loop takes no value", "render", "a.yaml", "--loop=1"},
        {"not 'nan'", "render", "a.yaml", "--time", "nan"},
        {"not '1,5'", "render", "a.yaml", "--duration", "1,5"},
        {"not '0x4'", "render", "a.yaml", "--size", "0x4"},
        {"not '4x4x4'", "render", "a.yaml", "--size", "4x4x4"},
        {"not '9-3'", "render", "a.yaml", "--frames", "9-3"},
        {"did you mean 'black'", "render", "a.yaml", "--alpha", "blakc"},
        {"must end in .png", "render", "a.yaml", "-o", "a.tiff"},
        {"numbered name", "render", "a.yaml", "-oa.png", "--frames", "0-3"},
        {"one whole .png", "render", "a.yaml", "-oa.gif", "--sheet", "2x2"},
    };
    for (size_t i = 0; i < LIMN_COUNT(calls); i++) {
        const char *const *call = calls[i];
        const test_result result = test_limn(2, call[1], call[2], call[3], call[4], call[5]);
        test_assert_contains(result.err, call[0]);
        assert_string_equal(result.out, "");
    }
}

static void help_manual_and_completion_share_the_options(void **state) {
    (void)state;
    test_assert_contains(test_limn(0, "--version").out, LIMN_VERSION);
    test_assert_contains(test_limn(0, "--help").out, "bake flow");
    test_assert_contains(test_limn(0, "help", "render").out, "--sheet COLSxROWS");
    test_assert_contains(test_limn(0, "bake", "--help").out, "--direction DEGREES");
    test_assert_contains(test_limn(0, "manual").out, "\\-\\-sheet COLSxROWS");
    test_write("complete", test_limn(0, "completion").out);
    static const char *const lines[][2] = {{"limn ren", "render\n"},
                                           {"limn bake fl", "flow\n"},
                                           {"limn nothing", "\n"},
                                           {"limn render a --tu", "--turntable\n"},
                                           {"limn render a --alpha b", "black\n"},
                                           {"limn info preset:campf", "campfire\n"}};
    static const char script[] =
        ". ./complete; COMP_LINE=$0 COMP_POINT=${#0}; _limn; echo \"${COMPREPLY[*]}\"";
    for (size_t i = 0; i < LIMN_COUNT(lines); i++)
        assert_string_equal(test_run("bash", "-c", script, lines[i][0]).out, lines[i][1]);
}

static void render_draws_quietly_under_any_name(void **state) {
    (void)state;
    test_write("-é: 1%.yaml", scene);
    const test_result result = test_limn(0, "render", "-o", "-a:b%.png", "--size=48x32", "--set",
                                         "background=\"#00ff00\"", "--", "-é: 1%.yaml");
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
    const test_picture picture = test_read_picture(test_path("-a:b%.png"));
    assert_int_equal(picture.width, 48);
    assert_memory_equal(test_pixel(picture, 24, 16), ((uint8_t[]){255, 128, 0, 255}), 4);
    assert_memory_equal(test_pixel(picture, 0, 0), ((uint8_t[]){0, 255, 0, 255}), 4);
    test_limn(0, "render", "./-é: 1%.yaml", "-o", "-pipe:1 %04d.mp4", "--frames", "0-1");
    assert_true(limn_file_exists(test_path("-pipe:1 %04d.mp4")));
}

static void bad_input_exits_with_1_and_keeps_the_old_output(void **state) {
    (void)state;
    test_write("bad.yaml", "size: [8, 8]\nbackgrond: sky\ntonemap: acs\n");
    test_write("old.png", "old");
    const test_result result = test_limn(1, "render", "bad.yaml", "-o", "old.png");
    assert_ptr_equal(strstr(result.err, "bad.yaml:2:1: "), result.err);
    test_assert_contains(result.err, "'background'");
    assert_string_equal(strchr(result.err, '\n'), "\n");
    assert_string_equal(test_read_text(test_path("old.png")), "old");
    const char *problems = test_limn(1, "check", "bad.yaml").err;
    test_assert_contains(problems, "bad.yaml:2:");
    test_assert_contains(problems, "bad.yaml:3:");
    test_write("good.yaml", scene);
    assert_string_equal(test_limn(0, "check", "good.yaml").out, "good.yaml: ok\n");
    test_assert_contains(test_limn(1, "render", "good.yaml", "-o", "no/a.png").err, "cannot write");
}

static void paint_grey(float u, float v, limn_vec4 rgba) {
    rgba[0] = rgba[1] = rgba[2] = (u + v) / 2;
}

static void an_input_is_never_overwritten(void **state) {
    (void)state;
    const char *texture = test_write_png("tex_1.png", 4, 4, paint_grey);
    test_write("s.json", "{\"size\": [8, 8], \"objects\": [{\"shape\": \"quad\", "
                         "\"material\": {\"albedo\": \"tex_1.png\"}}]}");
    static const char *const calls[][6] = {
        {"render", "tex_1.png", "-o", "./tex_1.png"},
        {"render", "s.json", "-o", "tex_1.png"},
        {"render", "s.json", "-o", "tex_%d.png"},
        {"render", "s.json", "-o", "s.png", "--sheet", "2x2"},
        {"bench", "s.json", "-o", "tex_1.png"},
        {"bake", "flow", "tex_1.png", "-o", "tex_1.png"},
    };
    for (size_t i = 0; i < LIMN_COUNT(calls); i++) {
        const char *const *call = calls[i];
        test_assert_contains(test_limn(1, call[0], call[1], call[2], call[3], call[4], call[5]).err,
                             "this is an input");
    }
    assert_true(test_same_bytes(texture, test_write_png("again.png", 4, 4, paint_grey)));
    assert_false(limn_file_exists(test_path("tex_0.png")));
}

static double json_number(const char *json, const char *key) {
    const char *label = test_format("\"%s\": ", key);
    test_assert_contains(json, label);
    return strtod(strstr(json, label) + strlen(label), NULL);
}

static void info_and_bench_print_json(void **state) {
    (void)state;
    test_write("a\xff\".yaml", scene);
    const char *info = test_limn(0, "info", "a\xff\".yaml", "--json").out;
    assert_int_equal(json_number(info, "triangles"), 2);
    test_assert_contains(info, "\"kind\": \"scene\"");
    test_assert_contains(info, "\"files\": [\"a\\u00ff\\\".yaml\"]");

    test_write("spin.yaml", "size: [24, 16]\nsamples: 1\nobjects: [{shape: quad, "
                            "spin: [0, 0, 600], material: {unlit: true}}]\n");
    const char *bench = test_limn(0, "bench", "spin.yaml", "--json", "--frames=4", "-ob.png").out;
    assert_between(json_number(bench, "median_ms"), json_number(bench, "cpu_ms"),
                   json_number(bench, "p95_ms"));
    test_assert_contains(bench, "\"renderer\": \"");
    test_limn(0, "render", "spin.yaml", "--time", "0.05", "-o", "r.png");
    assert_true(test_same_bytes(test_path("b.png"), test_path("r.png")));
}

static void effects_describes_built_in_and_own_effects(void **state) {
    (void)state;
    test_assert_contains(test_limn(0, "effects").out, "  bloom ");
    test_assert_contains(test_limn(0, "effects", "--names").out, "vec3 world_position\n");
    test_assert_contains(test_limn(1, "effects", "blom").err, "'bloom'");
    test_write("fx/tint.glsl", "// Adds \"light\".\n\n"
                               "uniform float gain = 0.5; // 0..4 m: How much.\n\n"
                               "void surface(inout vec3 emission) { emission += gain; }\n");
    const char *json = test_limn(0, "effects", "fx/tint.glsl", "--json").out;
    test_assert_contains(json, "{\"name\": \"tint\", \"stages\": [\"surface\"]");
    test_assert_contains(json, "\"default\": 0.5, \"min\": 0, \"max\": 4");
    test_assert_contains(json, "Adds \\\"light\\\".");
}

static void the_reference_page_is_current(void **state) {
    (void)state;
    if (strcmp(test_limn(0, "effects", "--markdown").out,
               test_read_text(LIMN_SOURCE_DIR "/docs/effects.md")) != 0)
        fail_msg("docs/effects.md is out of date: build/limn effects --markdown > docs/effects.md");
}

static void every_example_works_once_copied(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_example(i)); i++) {
        const char *path = test_format("new/%zu/%s.yaml", i, name);
        assert_string_equal(test_limn(0, "new", name, test_format("new/%zu", i)).out,
                            test_format("%s\n", path));
        test_limn(0, "info", path);
    }
    test_assert_contains(test_limn(1, "new", limn_builtin_example(0), "new/0").err, "already");
    test_assert_contains(test_limn(1, "new", "medow", "new").err, "'meadow'");
}

static void studio_runs_the_editor_or_says_what_is_missing(void **state) {
    (void)state;
    const char *folder = test_path("alone");
    assert_true(limn_folder_create(folder, NULL));
    test_expect(0, test_run("cp", TEST_LIMN, folder));
    test_assert_contains(test_expect(1, test_run("env", "PATH=/none", "alone/limn", "studio")).err,
                         "GTK 4");
    chmod(test_write("alone/limn-studio", "#!/bin/sh\necho \"[$1]\"\n"), 0700);
    assert_string_equal(test_run("alone/limn", "studio", "a b.yaml").out, "[a b.yaml]\n");
    test_expect(0, test_run("ln", "-s", "alone/limn", "link"));
    assert_string_equal(test_run("env", "PATH=.", "link", "studio", "c").out, "[c]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_call_exits_with_2),
        cmocka_unit_test(help_manual_and_completion_share_the_options),
        cmocka_unit_test(render_draws_quietly_under_any_name),
        cmocka_unit_test(bad_input_exits_with_1_and_keeps_the_old_output),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(info_and_bench_print_json),
        cmocka_unit_test(effects_describes_built_in_and_own_effects),
        cmocka_unit_test(the_reference_page_is_current),
        cmocka_unit_test(every_example_works_once_copied),
        cmocka_unit_test(studio_runs_the_editor_or_says_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
