/* Saving an export: its progress, cancelling it, and the folder that it writes to. */
#include <limn/export.h>
#include <string.h>

#include "base/file.h"
#include "support/program.h"

#define SCENE "materials: {a: {albedo: builtin:noise}, b: {}}\npost: [bloom]"

typedef struct watcher {
    int reports_left;
    size_t done;
} watcher;

static bool watch(void *user, size_t done, size_t total) {
    watcher *seen = user;
    assert_in_range(done, seen->done, total);
    seen->done = done;
    return seen->reports_left-- > 0;
}

static void cancelling_at_any_report_writes_nothing(void **state) {
    (void)state;
    limn_document *document = test_load("materials: {a: {albedo: builtin:noise}}");
    const char *folder = test_path("cancelled");
    int reports = 0;
    watcher seen = {0};
    const limn_export_options options = {"godot4", .progress = {watch, &seen}};
    limn_error error;
    while (!limn_save_export(test_renderer(LIMN_OPENGL), document, folder, &options, &error)) {
        test_assert_contains(error.message, "cancelled");
        assert_false(limn_folder_exists(folder));
        seen = (watcher){.reports_left = ++reports};
    }
    assert_true(reports >= 4);
    assert_int_equal(seen.done, 1000);
    assert_true(limn_file_exists(test_path("cancelled/a.tres")));
    limn_document_destroy(document);
}

static void only_the_command_line_names_its_options(void **state) {
    (void)state;
    limn_document *document = test_load(SCENE);
    limn_error error;
    assert_false(limn_save_export(test_renderer(LIMN_OPENGL), document, test_path("refused"),
                                  &(limn_export_options){.engine = "nwn"}, &error));
    test_assert_contains(error.message, "nwn cannot take 'bloom'");
    assert_null(strstr(error.message, "--"));
    limn_document_destroy(document);
    test_write("s.yaml", SCENE);
    test_assert_contains(test_limn(1, "export", "s.yaml", "--to=nwn", "-orefused").err,
                         "--set 'post=[]'");
}

static void preset_scenes_have_something_to_draw(void **state) {
    (void)state;
    static const char *const presets[] = {"lava", "river", "sparks"};
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) {
        test_limn(0, "export", test_format("preset:%s", presets[i]), "--to=godot4", "-oscenes");
        test_assert_contains(test_read_text(test_path(test_format("scenes/%s.tscn", presets[i]))),
                             "material_override");
    }
    test_assert_contains(test_read_text(test_path("scenes/sparks.tscn")),
                         "shader_parameter/stretch = 0.07");
}

static void glass_round_a_flame_leaves_no_depth(void **state) {
    (void)state;
    static const char *const places[] = {"0", "3"};
    for (int outside = 0; outside < 2; outside++) {
        test_write("lamp.yaml",
                   test_format("materials: {globe: {effects: [crystal]}, flame: {blend: add}}\n"
                               "objects: [{shape: sphere, material: globe}, {shape: quad, "
                               "material: flame, position: [%s, 0, 0]}]",
                               places[outside]));
        test_limn(0, "export", "lamp.yaml", "--to=godot4", "-olamp", "--material=globe");
        test_assert_contains(test_read_text(test_path("lamp/globe.gdshader")),
                             outside ? "depth_draw_always" : "depth_draw_never");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cancelling_at_any_report_writes_nothing),
        cmocka_unit_test(preset_scenes_have_something_to_draw),
        cmocka_unit_test(glass_round_a_flame_leaves_no_depth),
        cmocka_unit_test(only_the_command_line_names_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
