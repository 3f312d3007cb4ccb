/* Exports, as far as they can be checked with no engine. tests/engines/run draws them. */
#include <epoxy/gl.h>
#include <limn/export.h>
#include <limn/io.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "support/program.h"

static limn_export *export_all(const limn_document *document, const char *engine,
                               limn_error *error) {
    return limn_export_create(&(limn_export_desc){engine, document->scene, document->materials,
                                                  document->material_count, .post = true},
                              error);
}

static const char *text_of(const limn_export *files, const char *name) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->files[i].name, name) == 0)
            return files->files[i].text;
    fail_msg("no %s was exported", name);
    return "";
}

static const char *exported(const char *yaml, const char *engine, const char *name) {
    limn_error error;
    limn_document *document = test_load(yaml);
    limn_export *files = export_all(document, engine, &error);
    test_require(files != NULL, &error);
    const char *text = test_format("%s", text_of(files, name));
    limn_export_destroy(files);
    limn_document_destroy(document);
    return text;
}

/* A scene that uses an effect wherever it belongs; NULL for one that belongs on a light. */
static const char *scene_with(limn_library *library, const char *name) {
    const limn_effect *effect = limn_library_effect(library, name, NULL);
    if (limn_effect_is_for_surfaces(effect))
        return test_format("materials: {m: {albedo: builtin:noise, effects: [%s]}}\n"
                           "objects: [{shape: quad, material: m}]",
                           name);
    return limn_effect_stages(effect) >> LIMN_STAGE_SCREEN & 1 ? test_format("post: [%s]", name)
                                                               : NULL;
}

static void compile_shaders(const limn_export *files, bool es_too) {
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++) {
        const bool is_vertex = limn_has_extension(file->name, ".vert");
        if ((!is_vertex && !limn_has_extension(file->name, ".frag")) ||
            (!es_too && strstr(file->name, ".es.")))
            continue;
        const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        GLint compiled = GL_FALSE;
        char log[512] = "";
        glShaderSource(shader, 1, (const char *const *)&file->text, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glDeleteShader(shader);
        if (!compiled)
            fail_msg("%s: %s\n%s", file->name, log, file->text);
    }
}

/* Appends a row of the manual's table: what each engine makes of an effect. */
static void add_row(limn_text *table, const char *name, const char *yaml) {
    limn_document *document = test_load(yaml);
    limn_text_printf(table, "| `%s` |", name);
    for (size_t i = 0; limn_engine_at(i); i++) {
        const char *engine = limn_engine_at(i)->name;
        limn_error error;
        limn_export *files = export_all(document, engine, &error);
        if (!files)
            test_assert_contains(error.message, test_format("%s cannot take '%s': ", engine, name));
        else if (strcmp(engine, "glsl") == 0 || strcmp(engine, "raylib") == 0)
            compile_shaders(files, true);
        limn_text_add(table, files ? " yes |" : " no |");
        limn_export_destroy(files);
    }
    limn_text_add(table, "\n");
    limn_document_destroy(document);
}

static void every_effect_is_exported_or_refused_as_the_manual_says(void **state) {
    (void)state;
    test_renderer(LIMN_OPENGL);
    limn_library *library = limn_library_create(NULL);
    limn_text table = {0}, rule = {0};
    limn_text_add(&table, "| Effect |");
    for (size_t i = 0; limn_engine_at(i); i++) {
        limn_text_printf(&table, " %s |", limn_engine_at(i)->name);
        limn_text_add(&rule, "---|");
    }
    limn_text_printf(&table, "\n|---|%s\n", limn_text_string(&rule));
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++)
        if (scene_with(library, name))
            add_row(&table, name, scene_with(library, name));
    const char *rows = test_format("%s", limn_text_string(&table));
    limn_text_free(&table);
    limn_text_free(&rule);
    limn_library_release(library);
    /* The table ends the page. */
    const char *path = LIMN_SOURCE_DIR "/docs/export.md", *page = test_read_text(path);
    const char *old = strstr(page, "| Effect |");
    assert_non_null(old);
    const char *fresh = test_format("%.*s%s", (int)(old - page), page, rows);
    if (getenv("LIMN_REFRESH"))
        assert_true(limn_file_write(path, fresh, strlen(fresh), NULL));
    else if (strcmp(fresh, page) != 0)
        fail_msg("docs/export.md is out of date: LIMN_REFRESH=1 build/tests/test_export");
}

/* Unless it asks for more texture reads than limn allows. */
static void every_pair_of_effects_compiles(void **state) {
    (void)state;
    test_renderer(LIMN_OPENGL);
    limn_document *document = test_load("{}");
    limn_library *library = document->scene->library;
    const char *names[2];
    for (size_t i = 0; (names[0] = limn_builtin_effect(i)); i++)
        for (size_t j = i + 1; (names[1] = limn_builtin_effect(j)); j++) {
            limn_error error;
            limn_material *material = limn_material_parse(library, "albedo: builtin:noise", &error);
            bool for_surfaces = true;
            for (int k = 0; k < 2; k++)
                for_surfaces &= limn_effect_is_for_surfaces(
                    limn_layer_effect(limn_material_add(material, names[k], &error)));
            const limn_export_desc desc = {"glsl", document->scene, &material, .material_count = 1};
            limn_export *files = for_surfaces ? limn_export_create(&desc, &error) : NULL;
            if (files)
                compile_shaders(files, false);
            else if (for_surfaces)
                test_assert_contains(error.message, "limit is");
            limn_export_destroy(files);
            limn_material_release(material);
        }
    limn_document_destroy(document);
}

static void only_the_code_in_use_is_written(void **state) {
    (void)state;
    const char *shader = exported("materials: {m: {unlit: true, albedo: builtin:noise, "
                                  "effects: [{slide: {speed: [0.25, 0]}}]}}\n"
                                  "objects: [{shape: quad, material: m}]",
                                  "godot4", "m.gdshader");
    test_assert_contains(shader, "uniform vec2 slide_speed = vec2(0.25, 0.0);");
    test_assert_contains(shader, "unshaded");
    static const char *const unused[] = {"normal_map",  "limn_wind", "limn_gust",
                                         "hint_screen", "roughness", "cutoff",
                                         "TANGENT",     "limn_kept", "* 1.0"};
    for (size_t i = 0; i < sizeof unused / sizeof unused[0]; i++)
        assert_null(strstr(shader, unused[i]));
}

static void names_and_comments_stay_text(void **state) {
    (void)state;
    test_write("odd.glsl",
               "// Odd.\nuniform float gain = 1.0; // 0..2: `${x}` */ \"q\" \\\n"
               "void surface(inout vec3 albedo) {\n// `; ${y} \\ z\nalbedo *= gain;\n}\n");
    const char *yaml =
        "materials: {\"../a`b'\\nc\": &m {effects: [odd]}, 'A b c': *m, nul: *m, 7: *m}\n";
    const char *module = exported(yaml, "three", "a_b_c.js");
    test_assert_contains(module, "// '{x}' * \"q\" From 0 to 2.\n");
    test_assert_contains(module, "// '; {y}  z\n");
    test_assert_contains(exported(yaml, "glsl", "a_b_c_2.json"), "\\\"q\\\"");
    test_assert_contains(exported(yaml, "raylib", "material_nul.h"), "material_nul_load(");
    test_assert_contains(exported(yaml, "raylib", "material_7.h"), "material_7_load(");
}

static void names_in_other_scripts_stay_apart(void **state) {
    (void)state;
    test_write("far.yaml", "materials: {溶岩: {}, 水: {}}");
    const char *lava =
        test_limn(0, "export", "far.yaml", "--to=glsl", "-ofar", "--material=溶岩").out;
    const char *water =
        test_limn(0, "export", "far.yaml", "--to=glsl", "-ofar", "--material=水").out;
    assert_string_not_equal(lava, water);
}

static void like_names_exported_one_by_one_share_no_file(void **state) {
    (void)state;
    test_write("like.yaml", "materials: {Lava Flow: &m {albedo: builtin:noise}, lava-flow: *m,\n"
                            "  river_water_deep: *m, river_water_dark: *m}");
    static const char *const names[] = {"Lava Flow", "lava-flow", "river_water_deep",
                                        "river_water_dark"};
    const char *written = "";
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        const char *files =
            test_limn(0, "export", "like.yaml", "--to=nwn", "-olike", "--material", names[i]).out;
        for (const char *line = files; *line; line += strcspn(line, "\n") + 1) {
            assert_true(strcspn(line, ".") <= strlen("like/") + 16);
            assert_null(strstr(written, test_format("%.*s", (int)strcspn(line, "\n"), line)));
        }
        written = test_format("%s%s", written, files);
    }
}

/* Godot drops spaces and brackets, and would then read a decrement. */
static void minus_signs_never_meet(void **state) {
    (void)state;
    test_write(
        "minus.glsl",
        "// Minus.\nconst float shift = -0.25; // Shift.\nuniform int steps = 2; // 1..8: Steps.\n"
        "void surface(vec2 uv, inout vec3 albedo) {\n"
        "albedo = vec3(uv.x - shift, uv.y - -uv.x, -(-uv.y)) * float(steps);\n}\n");
    const char *shader = exported("materials: {m: {effects: [minus]}}", "godot3", "m.shader");
    test_assert_contains(shader, "vec3(uv.x + 0.25, uv.y + uv.x, uv.y)");
    test_assert_contains(shader, "minus_steps : hint_range(1, 8) = 2;");
}

static void only_limns_own_files_are_replaced(void **state) {
    (void)state;
    test_write("s.yaml", "materials: {wall: {albedo: grey.png}, other: {}}");
    test_write_flat("grey.png", 90, 90, 90);
#define EXPORT "export", "s.yaml", "--to=three", "-o", "out/deep", "--material"
    test_assert_contains(test_limn(0, EXPORT, "wall").out, "out/deep/wall.js\n");
    assert_false(limn_file_exists(test_path("out/deep/other.js")));
    assert_true(limn_file_exists(test_path("out/deep/wall_albedo_map.png")));
    test_limn(0, EXPORT, "wall", "--set", "materials.wall.roughness=0.25");
    test_assert_contains(test_read_text(test_path("out/deep/wall.js")), "\"value\": 0.25");

    const char *page = test_write("out/deep/wall.html", "mine");
    test_assert_contains(test_limn(1, EXPORT, "wall").err, "wall.html: limn did not write");
    assert_string_equal(test_read_text(page), "mine");
    test_assert_contains(test_read_text(test_path("out/deep/wall.js")), "\"value\": 0.25");
    test_limn(0, EXPORT, "wall", "--force");
    test_assert_contains(test_read_text(page), "<!doctype html>");

    test_assert_contains(test_limn(1, EXPORT, "wal").err, "'wall'");
    test_assert_contains(test_limn(2, "export", "s.yaml", "--to=godot", "-oout").err,
                         "did you mean 'godot");
    test_write("wall.json", "{\"materials\": {\"wall\": {}}}");
    test_assert_contains(test_limn(1, "export", "wall.json", "--to=glsl", "-o.", "--force").err,
                         "this is an input");
}

static void a_preset_becomes_a_scene_without_its_surroundings(void **state) {
    (void)state;
    test_limn(0, "export", "preset:campfire", "--to", "godot4", "-o", "fire");
    const char *scene = test_read_text(test_path("fire/campfire.tscn"));
    static const char *const parts[] = {"GPUParticles3D", "MultiMeshInstance3D", "OmniLight3D",
                                        ":light_energy", "path=\"campfire.tres\""};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        test_assert_contains(scene, parts[i]);
    test_limn(0, "export", "preset:torch", "--to", "three", "-o", "web");
    test_assert_contains(test_read_text(test_path("web/torch_scene.js")), "\"flicker\": [");
    test_assert_contains(test_limn(0, "export", "preset:torch", "--to", "agk", "-o", "agk").err,
                         "agk gets its materials, but not its emitters and lights");
    const test_result lake = test_limn(0, "export", "preset:lake", "--to", "glsl", "-o", "lake");
    test_assert_contains(lake.err, "the view from under 'water' is not exported");
    assert_null(strstr(lake.out, "shore"));
}

static void too_many_textures_are_blamed_on_an_effect(void **state) {
    (void)state;
    test_write("many.yaml", "materials: {m: {albedo: builtin:noise, effects: [smear, water]}}");
    test_assert_contains(test_limn(1, "export", "many.yaml", "--to=raylib", "-omany").err,
                         "raylib cannot take 'water': ");
}

static void godot_colours_have_pickers(void **state) {
    (void)state;
    const char *yaml = "materials: {m: {emission: '#ff8000'}}";
    test_assert_contains(
        exported(yaml, "godot4", "m.gdshader"),
        "uniform vec3 material_emission : source_color = vec3(1.0, 0.50196, 0.0);");
    test_assert_contains(exported(yaml, "godot3", "m.shader"),
                         "uniform vec4 material_emission : hint_color");
    test_assert_contains(exported(yaml, "godot4", "m.tres"), "= Color(1.0, 0.50196, 0.0, 1.0)");
}

/* A bundler finds only files that are named outright, and gives all modules one address. */
static void modules_can_be_bundled(void **state) {
    (void)state;
    const char *module = exported("materials: {m: {albedo: builtin:noise}}", "three", "m.js");
    const char *address = strstr(module, "new URL('./limn_noise_");
    assert_non_null(address);
    assert_null(strstr(strchr(address, '\n'), "import.meta.url"));
}

static void a_page_shows_what_the_material_is_for(void **state) {
    (void)state;
    const char *yaml = "materials: {plant: {}, wall: {}}\nobjects: [{shape: box, material: wall},\n"
                       "  {shape: tuft, material: plant, scatter: {count: 3, area: [1, 1]}}]";
    test_assert_contains(exported(yaml, "three", "plant.html"), "\"instances\": [");
    test_assert_contains(exported(yaml, "three", "wall.html"), "SphereGeometry");
    test_limn(0, "export", "preset:grass", "--to", "three", "-o", "grass");
    test_assert_contains(test_read_text(test_path("grass/grass.html")), "'./grass_scene.js'");
    test_assert_contains(test_read_text(test_path("grass/grass_scene.js")), "import('./grass.js')");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_is_exported_or_refused_as_the_manual_says),
        cmocka_unit_test(every_pair_of_effects_compiles),
        cmocka_unit_test(only_the_code_in_use_is_written),
        cmocka_unit_test(names_and_comments_stay_text),
        cmocka_unit_test(too_many_textures_are_blamed_on_an_effect),
        cmocka_unit_test(godot_colours_have_pickers),
        cmocka_unit_test(modules_can_be_bundled),
        cmocka_unit_test(a_page_shows_what_the_material_is_for),
        cmocka_unit_test(names_in_other_scripts_stay_apart),
        cmocka_unit_test(like_names_exported_one_by_one_share_no_file),
        cmocka_unit_test(minus_signs_never_meet),
        cmocka_unit_test(only_limns_own_files_are_replaced),
        cmocka_unit_test(a_preset_becomes_a_scene_without_its_surroundings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
