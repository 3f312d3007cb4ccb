/* An export is all or nothing, stays inside its folder, and keeps what another input wrote. */
#include <limn/export.h>
#include <limn/goldsrc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/changes.h"
#include "base/file.h"
#include "support/map.h"
#include "support/program.h"

/* Each name, kind and content under a folder. */
static const char *contents(const char *folder) {
    const char *script = "cd \"$0\" && { find . -printf '%p %y %l\\n'; find . -type f -exec cksum "
                         "{} +; } | sort";
    return test_expect(0, test_run("sh", "-c", script, folder)).out;
}

static const char *sphere(const char *material) {
    return test_format("objects: [{shape: sphere, segments: 4, rings: 3, material: %s}]", material);
}

static void scenes_with_unnamed_materials_share_a_folder(void **state) {
    (void)state;
    test_write("red.yaml", sphere("{albedo: '#ff0000'}"));
    test_write("blue.yaml", sphere("{albedo: '#0000ff'}"));
    for (size_t i = 0; limn_engine_at(i); i++) {
        const char *engine = limn_engine_at(i)->name;
        const char *red = test_limn(0, "export", "red.yaml", "--to", engine, "-o", engine).out;
        const char *blue = test_limn(0, "export", "blue.yaml", "--to", engine, "-o", engine).out;
        for (const char *line = red; *line; line += strcspn(line, "\n") + 1) {
            const char *file = test_format("%.*s", (int)strcspn(line, "\n"), line);
            const bool is_glue = strstr(file, "/limn-") != NULL;
            assert_true(!strstr(blue, file) || strstr(file, LIMN_SEED_FILE) || is_glue);
        }
    }
}

static void assert_refused(const char *input, const char *target, const char *folder,
                           const char *reason) {
    const char *before = contents(folder);
    test_assert_contains(test_limn(1, "export", input, "--to", target, "-o", folder).err, reason);
    assert_string_equal(contents(folder), before);
}

static void another_inputs_files_are_kept(void **state) {
    (void)state;
    test_write("a/s.yaml", "materials: {wall: {roughness: 0.1}}");
    test_write("b/s.yaml", "materials: {first: {}, Wall!: {roughness: 0.2}}");
    test_limn(0, "export", "a/s.yaml", "--to=glsl", "-oboth");
    assert_refused("b/s.yaml", "glsl", "both", "../a/s.yaml for glsl");
    assert_refused("a/s.yaml", "raylib", "both", "../a/s.yaml for glsl");

    test_write("a/s.yaml", "materials: {wall: {roughness: 0.3}}");
    test_limn(0, "export", test_path("b/../a/s.yaml"), "--to=glsl", "-o./both/");
    test_assert_contains(test_read_text(test_path("both/wall.json")), "0.3");

    test_limn(0, "export", "b/s.yaml", "--to=glsl", "-oboth", "--force");
    assert_refused("a/s.yaml", "glsl", "both", "../b/s.yaml for glsl");
}

static void a_file_that_two_inputs_share_is_kept_for_the_other(void **state) {
    (void)state;
    test_write("one.yaml", "post: [bloom]");
    test_write("two.yaml", "post: [bloom]");
    test_limn(0, "export", "one.yaml", "--to=three", "-oshared");
    test_limn(0, "export", "two.yaml", "--to=three", "-oshared");
    test_write("two.yaml", "post: [{bloom: {intensity: 0.9}}]");
    const char *before = test_read_text(test_path("shared/bloom.js"));
    test_assert_contains(test_limn(0, "export", "two.yaml", "--to=three", "-oshared").err,
                         "now called 'bloom_for_two'");
    assert_string_equal(test_read_text(test_path("shared/bloom.js")), before);

    test_write("one.yaml", "post: [{bloom: {intensity: 0.625}}]");
    test_write("two.yaml", "post: [{bloom: {intensity: 0.875}}]");
    assert_string_equal(test_limn(0, "export", "one.yaml", "--to=three", "-oshared").err, "");
    assert_string_equal(test_limn(0, "export", "two.yaml", "--to=three", "-oshared").err, "");
    test_assert_contains(test_read_text(test_path("shared/bloom.js")), "0.625");
    test_assert_contains(test_read_text(test_path("shared/bloom_for_two.js")), "0.875");
}

static void a_shared_material_gives_way_in_every_target(void **state) {
    (void)state;
    const char *scene =
        "materials: {a_rather_long_name: {albedo: builtin:noise, roughness: %s}}\n%s";
    static const char *const steps[][2] = {{"left.yaml", "0.5"},
                                           {"right.yaml", "0.5"},
                                           {"right.yaml", "0.25"},
                                           {"left.yaml", "0.75"},
                                           {"right.yaml", "0.125"}};
    for (size_t i = 0; limn_engine_at(i); i++) {
        const char *engine = limn_engine_at(i)->name, *folder = test_format("shared_%s", engine);
        /* A three.js material's page shows its scene, so two scenes never have the same one. */
        const char *objects = strcmp(engine, "three") == 0
                                  ? ""
                                  : "objects: [{shape: box, material: a_rather_long_name}]";
        for (size_t step = 0; step < LIMN_COUNT(steps); step++) {
            test_write(steps[step][0], test_format(scene, steps[step][1], objects));
            test_limn(0, "export", steps[step][0], "--to", engine, "-o", folder);
        }
    }
    test_assert_contains(test_read_text(test_path("shared_godot4/right.tscn")), "_for_right.tres");
}

static void piped_scenes_are_told_apart(void **state) {
    (void)state;
    const char *script = "echo \"materials: {m: {roughness: $1}}\" | \"$0\" export /dev/stdin "
                         "--to=glsl -opiped";
    test_expect(0, test_run("sh", "-c", script, TEST_LIMN, "0.1"));
    test_expect(0, test_run("sh", "-c", script, TEST_LIMN, "0.1"));
    test_expect(1, test_run("sh", "-c", script, TEST_LIMN, "0.2"));
}

static void a_project_can_be_moved_and_exported_again(void **state) {
    (void)state;
    test_write("here/s.yaml", "materials: {m: {}}");
    test_limn(0, "export", "here/s.yaml", "--to=glsl", "-ohere/out");
    assert_int_equal(rename(test_path("here"), test_path("there")), 0);
    test_write("there/s.yaml", "materials: {m: {roughness: 0.2}}");
    test_limn(0, "export", "there/s.yaml", "--to=glsl", "-othere/out");
}

static void a_record_that_names_no_inputs_still_vouches(void **state) {
    (void)state;
    test_write("s.yaml", "materials: {m: {}}");
    test_limn(0, "export", "s.yaml", "--to=glsl", "-oolder");
    test_write("older/.limn-export", test_run("cut", "-f1", "older/.limn-export").out);
    test_write("s.yaml", "materials: {m: {roughness: 0.2}}");
    test_limn(0, "export", "s.yaml", "--to=glsl", "-oolder");
    test_assert_contains(test_read_text(test_path("older/.limn-export")), "m.json\t../s.yaml");
}

static void a_full_disk_leaves_the_folder_as_it_was(void **state) {
    (void)state;
    const char *script = "ulimit -f 32; exec \"$0\" export s.yaml --to=godot4 -o \"$1\"";
    test_write("s.yaml", "materials: {a: {}, b: {albedo: builtin:noise}}");
    test_limn(0, "export", "s.yaml", "--to=godot4", "-ofull");
    const char *before = contents("full");
    test_write("s.yaml", "materials: {a: {roughness: 0.2}, b: {albedo: builtin:noise}, c: {}}");
    test_assert_contains(test_expect(1, test_run("sh", "-c", script, TEST_LIMN, "full")).err,
                         ".png: cannot write it");
    assert_string_equal(contents("full"), before);
    test_expect(1, test_run("sh", "-c", script, TEST_LIMN, "new/er"));
    assert_false(limn_folder_exists(test_path("new")));
}

static void a_failure_at_the_last_file_puts_the_others_back(void **state) {
    (void)state;
    test_write("s.yaml", "materials: {a: {}}");
    test_limn(0, "export", "s.yaml", "--to=glsl", "-olast");
    test_write("last/b.md/mine", "mine");
    const char *before = contents("last");
    test_write("s.yaml", "materials: {a: {roughness: 0.2}, b: {}}");
    test_assert_contains(test_limn(1, "export", "s.yaml", "--to=glsl", "-olast", "--force").err,
                         "b.md: cannot write it");
    assert_string_equal(contents("last"), before);
}

static void links_are_replaced_and_their_targets_kept(void **state) {
    (void)state;
    test_write("s.yaml", "materials: {m: {}}");
    test_write("linked/keep", "");
    const char *precious = test_write("outside/precious", "precious");
    assert_int_equal(symlink(precious, test_path("linked/m.vert")), 0);
    assert_int_equal(symlink("../outside/missing", test_path("linked/m.frag")), 0);
    assert_int_equal(symlink("../outside", test_path("linked/m.json")), 0);
    assert_int_equal(symlink(precious, test_path("linked/.limn-export")), 0);
    assert_int_equal(link(precious, test_path("linked/m.md")), 0);
    const char *outside = contents("outside");
    assert_refused("s.yaml", "glsl", "linked", "it is a link");
    test_limn(0, "export", "s.yaml", "--to=glsl", "-olinked", "--force");
    assert_string_equal(contents("outside"), outside);
    assert_null(strstr(contents("linked"), " l "));
    test_assert_contains(test_read_text(test_path("linked/m.md")), "# m");
}

static const char *write_map(const char *name, int waterline) {
    test_write_map(name, &(test_map){.waterline = waterline});
    return name;
}

static bool stop_at_last_file(void *user, size_t done, size_t total) {
    (void)user;
    return done < total;
}

static void a_mods_folders_are_guarded_too(void **state) {
    (void)state;
    test_write("mod/keep", "");
    test_write("valve/limn_caustics.spr", "precious");
    assert_int_equal(symlink("../valve", test_path("mod/sprites")), 0);
    const char *valve = contents("valve"), *mod = contents("mod");
    assert_refused(write_map("pool.bsp", 96), "goldsrc", "mod", "it is a link");

    limn_document *document = test_load_input(test_path("pool.bsp"), NULL);
    const limn_goldsrc_options options = {.force = true, .progress = {stop_at_last_file, NULL}};
    assert_false(limn_export_goldsrc(test_renderer(LIMN_OPENGL), document, test_path("mod"),
                                     &options, NULL));
    limn_document_destroy(document);
    assert_string_equal(contents("mod"), mod);

    test_limn(0, "export", "pool.bsp", "--to=goldsrc", "-omod", "--force");
    assert_string_equal(contents("valve"), valve);
    assert_int_equal(limn_entry_at(test_path("mod/sprites")), LIMN_FOLDER_ENTRY);

    test_limn(0, "export", write_map("bath.bsp", 64), "--to=goldsrc", "-omod");
    test_write("fast.yaml", "caustics: {speed: 2}");
    assert_refused("fast.yaml", "goldsrc", "mod", ".bsp for goldsrc");
}

static void exports_that_run_at_once_are_all_recorded(void **state) {
    (void)state;
    static const char *const names[] = {"p.yaml", "q.yaml", "r.yaml"};
    const char *script = "for s in p q r; do \"$0\" export $s.yaml --to=glsl -obusy & done; wait";
    for (size_t i = 0; i < LIMN_COUNT(names); i++)
        test_write(names[i], sphere("{}"));
    test_expect(0, test_run("sh", "-c", script, TEST_LIMN));
    for (size_t i = 0; i < LIMN_COUNT(names); i++)
        test_assert_contains(test_read_text(test_path("busy/.limn-export")), names[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_with_unnamed_materials_share_a_folder),
        cmocka_unit_test(another_inputs_files_are_kept),
        cmocka_unit_test(a_file_that_two_inputs_share_is_kept_for_the_other),
        cmocka_unit_test(a_shared_material_gives_way_in_every_target),
        cmocka_unit_test(piped_scenes_are_told_apart),
        cmocka_unit_test(a_project_can_be_moved_and_exported_again),
        cmocka_unit_test(a_record_that_names_no_inputs_still_vouches),
        cmocka_unit_test(a_full_disk_leaves_the_folder_as_it_was),
        cmocka_unit_test(a_failure_at_the_last_file_puts_the_others_back),
        cmocka_unit_test(links_are_replaced_and_their_targets_kept),
        cmocka_unit_test(a_mods_folders_are_guarded_too),
        cmocka_unit_test(exports_that_run_at_once_are_all_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
