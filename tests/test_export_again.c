/* Exporting to a folder that holds earlier exports loses nothing, and names what is out of date. */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "support/program.h"

static const char *text_of(const char *name) {
    return test_read_text(test_path(name));
}

/* limn 0.1 wrote no source after a file's name. */
static void forget_sources(const char *folder) {
    const char *record = test_format("%s/.limn-export", folder);
    test_write(record, test_run("cut", "-f1", record).out);
}

static void a_textured_material_of_unknown_source_is_not_taken_for_a_plain_one(void **state) {
    (void)state;
    static const char *const targets[] = {"--to=glsl", "--to=three", "--to=godot4", "--to=nwn"};
    test_write_flat("rich.png", 200, 50, 0);
    test_write("rich.yaml", "materials: {lava: {albedo: rich.png}}");
    test_write("plain.yaml", "materials: {lava: {albedo: '#00f'}}");
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const char *folder = targets[i] + strlen("--to=");
        test_limn(0, "export", "rich.yaml", targets[i], "-o", folder);
        forget_sources(folder);
        test_assert_contains(test_limn(1, "export", "plain.yaml", targets[i], "-o", folder).err,
                             "other textures");
        assert_false(limn_folder_exists(test_path(test_format("%s/.limn-old", folder))));
        test_limn(0, "export", "rich.yaml", targets[i], "-o", folder, "--set",
                  "materials.lava.roughness=0.2");
    }
}

static void a_file_of_unknown_source_is_copied_before_it_is_replaced(void **state) {
    (void)state;
    test_write("a.yaml", "materials: {m: {roughness: 0.125}}");
    test_write("b.yaml", "materials: {m: {roughness: 0.25}}");
    test_limn(0, "export", "a.yaml", "--to=glsl", "-ounknown");
    forget_sources("unknown");
    const char *first = text_of("unknown/m.json");
    test_assert_contains(test_limn(0, "export", "b.yaml", "--to=glsl", "-ounknown").err,
                         ".limn-old: m.json");
    assert_string_equal(text_of("unknown/.limn-old/m.json"), first);
    assert_string_equal(test_limn(0, "export", "b.yaml", "--to=glsl", "-ounknown").err, "");

    forget_sources("unknown");
    test_limn(0, "export", "a.yaml", "--to=glsl", "-ounknown");
    assert_string_equal(text_of("unknown/.limn-old/m.json"), first);
    test_assert_contains(text_of("unknown/.limn-old/m.json~"), "0.25");
}

static void two_targets_share_a_folder_with_a_note_each(void **state) {
    (void)state;
    test_write("s.yaml", "objects: [{shape: box}]\npost: [bloom]");
    for (int has_sources = 0; has_sources < 2; has_sources++) {
        const char *folder = has_sources ? "pair" : "old_pair";
        test_limn(0, "export", "s.yaml", "--to=three", "-o", folder);
        if (!has_sources)
            forget_sources(folder);
        test_limn(0, "export", "s.yaml", "--to=godot4", "-o", folder);
        test_limn(0, "export", "s.yaml", "--to=three", "-o", folder);
        assert_string_equal(test_limn(0, "export", "s.yaml", "--to=godot4", "-o", folder).err, "");
        test_assert_contains(text_of(test_format("%s/s.md", folder)), "three.js");
        test_assert_contains(text_of(test_format("%s/bloom.godot4.md", folder)), "Godot");
        test_assert_contains(text_of(test_format("%s/s.gdshader", folder)), "see s.godot4.md.\n");
    }
}

static void a_texture_that_two_targets_share_changes_for_both(void **state) {
    (void)state;
    static const char *const targets[] = {"--to=three", "--to=godot4"};
    test_write("t.yaml", "materials: {m: {albedo: t.png}}");
    for (size_t i = 0; i < 4; i++) {
        test_write_flat("t.png", i % 2 ? 200 : 10, 0, 0);
        test_limn(0, "export", "t.yaml", targets[i % 2], "-otextured");
        if (i == 0)
            test_limn(0, "export", "t.yaml", targets[1], "-otextured");
    }
    test_limn(0, "export", "t.yaml", targets[0], "-ofresh");
    assert_true(test_same_bytes(test_path("textured/m_albedo_map.png"),
                                test_path("fresh/m_albedo_map.png")));
}

static void settings_that_no_engine_takes_are_named(void **state) {
    (void)state;
    test_write("dim.yaml", "environment_intensity: 0.5\nanisotropy: 8\nmaterials: {m: {}}");
    test_assert_contains(test_limn(0, "export", "dim.yaml", "--to=three", "-odim").err,
                         "its own: environment_intensity, anisotropy\n");
    test_assert_contains(
        test_limn(0, "export", "preset:glass", "--to=three", "-odim", "--set=exposure=2").err,
        "its own: exposure\n");
}

static void files_that_an_input_no_longer_writes_are_named_and_kept(void **state) {
    (void)state;
    test_write("other.yaml", "materials: {others: {}}");
    test_limn(0, "export", "other.yaml", "--to=three", "-ostale");
    test_write("s.yaml", "materials: {brick: {}, roof: {}}");
    test_limn(0, "export", "s.yaml", "--to=three", "-ostale");
    assert_string_equal(
        test_limn(0, "export", "s.yaml", "--to=three", "-ostale", "--material=roof").err, "");

    test_write("s.yaml", "materials: {wall: {}, roof: {}}");
    test_write("stale/brick.js", "mine");
    test_assert_contains(test_limn(0, "export", "s.yaml", "--to=three", "-ostale").err,
                         ": brick.js, brick.html, brick.md\n");
    assert_string_equal(text_of("stale/brick.js"), "mine");
    assert_int_equal(unlink(test_path("stale/brick.html")), 0);
    test_assert_contains(test_limn(0, "export", "s.yaml", "--to=three", "-ostale").err,
                         ": brick.js, brick.md\n");
    forget_sources("stale");
    test_assert_contains(test_limn(0, "export", "s.yaml", "--to=three", "-ostale").err, "brick.js");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_textured_material_of_unknown_source_is_not_taken_for_a_plain_one),
        cmocka_unit_test(a_file_of_unknown_source_is_copied_before_it_is_replaced),
        cmocka_unit_test(two_targets_share_a_folder_with_a_note_each),
        cmocka_unit_test(a_texture_that_two_targets_share_changes_for_both),
        cmocka_unit_test(settings_that_no_engine_takes_are_named),
        cmocka_unit_test(files_that_an_input_no_longer_writes_are_named_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
