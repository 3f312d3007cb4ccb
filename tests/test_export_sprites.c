/* 2D exports and hulls, as far as they can be checked with no engine. tests/engines draws them. */
#include <epoxy/gl.h>
#include <limn/export.h>
#include <limn/io.h>
#include <string.h>

#include "effect/names.h"
#include "support/support.h"

static const char *const engines[] = {"godot4", "godot3", "three", "glsl", "raylib", "unity"};

static void hear(void *user, const char *message) {
    const char **heard = user;
    *heard = test_format("%s%s\n", *heard, message);
}

static limn_export *export_of(const limn_document *document, const char *engine, bool is_2d,
                              const char **warnings, limn_error *error) {
    *warnings = "";
    return limn_export_create(&(limn_export_desc){engine, document->scene, document->materials,
                                                  document->material_count, .post = true,
                                                  .log = {hear, (void *)warnings}, .is_2d = is_2d},
                              error);
}

/* Every file's name and text. */
static const char *exported(const char *yaml, const char *engine, bool is_2d) {
    limn_error error;
    const char *all;
    limn_document *document = test_load(yaml);
    limn_export *files = export_of(document, engine, is_2d, &all, &error);
    test_require(files, &error);
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++)
        all = test_format("%s\nFILE %s\n%s", all, file->name, file->text ? file->text : "");
    limn_export_destroy(files);
    limn_document_destroy(document);
    return all;
}

static void link_shaders(const limn_export *files, const char *effect) {
    const GLuint program = glCreateProgram();
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++) {
        const bool is_vertex = strcmp(file->name, "m.vert") == 0;
        if (!is_vertex && strcmp(file->name, "m.frag") != 0)
            continue;
        const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        char log[512] = "";
        glShaderSource(shader, 1, (const char *const *)&file->text, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (strstr(log, "error"))
            test_fault("%s, %s: %s", effect, file->name, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glDeleteProgram(program);
    if (!linked)
        test_fault("%s does not link", effect);
}

static void every_surface_effect_exports_for_sprites_and_links(void **state) {
    (void)state;
    test_renderer(LIMN_OPENGL);
    limn_library *library = limn_library_create(NULL);
    const char *name, *warnings;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        if (!limn_effect_is_for_surfaces(limn_library_effect(library, name, NULL)))
            continue;
        limn_document *document = test_load(test_format("materials: {m: {effects: [%s]}}", name));
        for (size_t engine = 0; engine < LIMN_COUNT(engines); engine++) {
            limn_error error;
            limn_export *files = export_of(document, engines[engine], true, &warnings, &error);
            test_require(files, &error);
            if (strcmp(engines[engine], "raylib") == 0)
                link_shaders(files, name);
            limn_export_destroy(files);
        }
        limn_document_destroy(document);
    }
    limn_library_release(library);
    test_assert_no_faults();
}

static void every_standard_name_can_be_read_on_a_sprite(void **state) {
    (void)state;
    test_renderer(LIMN_OPENGL);
    for (int i = 0; i < 2 * LIMN_NAME_COUNT; i++) {
        const limn_name_info *info = &limn_names[i / 2].info;
        const char *stage = i % 2 ? "vertex" : "surface",
                   *output = i % 2 ? "world_position" : "albedo";
        const unsigned bit = i % 2 ? LIMN_STAGE_BIT(VERTEX) : LIMN_STAGE_BIT(SURFACE);
        if (!(info->read_in & bit) || strcmp(info->name, output) == 0)
            continue;
        test_write("reads.glsl",
                   test_format("void %s(%s %s, inout vec3 %s) { %s.x += %s%s; }", stage,
                               limn_type_name(info->type), info->name, output, output, info->name,
                               info->type > LIMN_VEC4     ? "[0].x"
                               : info->type == LIMN_FLOAT ? ""
                                                          : ".x"));
        limn_error error;
        const char *warnings;
        limn_document *document = test_load("materials: {m: {effects: [reads]}}");
        limn_export *files = export_of(document, "raylib", true, &warnings, &error);
        test_require(files, &error);
        link_shaders(files, test_format("%s in %s", info->name, stage));
        limn_export_destroy(files);
        limn_document_destroy(document);
    }
    test_assert_no_faults();
}

static void a_sprite_brings_neither_its_picture_nor_its_scene(void **state) {
    (void)state;
    const char *yaml = "fog: {density: 1}\npost: [outline]\nobjects: [{shape: quad, material: m}]\n"
                       "materials: {m: {albedo: builtin:bricks, region: [0, 0, 8, 8]}}";
    for (size_t i = 0; i < LIMN_COUNT(engines); i++) {
        const char *mesh = exported(yaml, engines[i], false);
        const char *sprite = exported(yaml, engines[i], true);
        static const char *const unwanted[] = {"material_albedo_map", "material_region",
                                               "fog_density"};
        for (size_t k = 0; k < LIMN_COUNT(unwanted); k++)
            if (!strstr(mesh, unwanted[k]) || strstr(sprite, unwanted[k]))
                test_fault("%s: %s", engines[i], unwanted[k]);
        if (strstr(sprite, "uniform sampler2D limn_depth_texture"))
            test_fault("%s reads depth", engines[i]);
    }
    test_assert_no_faults();
}

static void the_callers_material_is_left_as_it_was(void **state) {
    (void)state;
    limn_error error;
    const char *warnings;
    limn_document *document = test_load("materials: {m: {albedo: builtin:bricks}}");
    limn_export_destroy(export_of(document, "godot4", true, &warnings, &error));
    assert_int_equal(limn_material_look(document->materials[0]).sprite, LIMN_OFF);
    limn_document_destroy(document);
}

static void other_targets_refuse_2d_and_name_those_that_have_it(void **state) {
    (void)state;
    limn_document *document = test_load("materials: {m: {}}");
    static const char *const others[] = {"agk", "nwn"};
    for (size_t i = 0; i < LIMN_COUNT(others); i++) {
        limn_error error;
        const char *warnings;
        assert_null(export_of(document, others[i], true, &warnings, &error));
        test_assert_contains(error.message,
                             test_format("%s has no 2D export; these have: godot4", others[i]));
    }
    limn_document_destroy(document);
}

static void a_game_can_set_a_progress_that_was_not_given(void **state) {
    (void)state;
    const char *looping = "materials: {m: {effects: [flash]}}";
    test_assert_contains(exported(looping, "godot4", true),
                         "instance uniform float flash_progress : hint_range(-1.0, 1.0) = -1.0;");
    test_assert_contains(exported(looping, "glsl", false), "(flash_progress >= 0.0)");
    const char *still =
        exported("materials: {m: {effects: [flash: {progress: 0}]}}", "godot4", false);
    test_assert_contains(still, "\nuniform float flash_progress : hint_range(0.0, 1.0) = 0.0;");
    assert_null(strstr(still, "flash_progress >= 0.0"));
}

static void godot_4_measures_nodes_only_for_what_draws_outside(void **state) {
    (void)state;
    const char *grows = exported("materials: {m: {effects: [contour]}}", "godot4", true);
    test_assert_contains(grows, "FILE m.gd\n@tool\n");
    test_assert_contains(grows, "\nscript = ExtResource(");
    const char *stays = exported("materials: {m: {effects: [flash]}}", "godot4", true);
    assert_null(strstr(stays, "FILE m.gd\n"));
    assert_null(strstr(stays, "\nscript = "));
}

static void a_hull_is_exported_or_warned_of(void **state) {
    (void)state;
    const char *yaml = "materials: {m: {effects: [contour]}}";
    for (size_t i = 0; i < LIMN_COUNT(engines); i++) {
        test_assert_contains(exported(yaml, engines[i], false), "FILE m_hull.");
        assert_null(strstr(exported(yaml, engines[i], true), "m_hull"));
        assert_null(
            strstr(exported("materials: {m: {effects: [sway]}}", engines[i], false), "m_hull"));
    }
    const char *three = "materials: {m: {effects: [contour, drop_shadow, contour]}}";
    for (size_t i = 0; i < LIMN_COUNT(engines); i++) {
        const char *files = exported(three, engines[i], false);
        test_assert_contains(files, "FILE m_hull_2.");
        test_assert_contains(files, strcmp(engines[i], "unity") == 0
                                        ? "unity takes only part of 'contour'"
                                        : "FILE m_hull_3.");
    }
    test_assert_contains(exported(yaml, "agk", false), "agk takes only part of 'contour'");
    test_assert_contains(exported(yaml, "nwn", false), "nwn takes only part of 'contour'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_surface_effect_exports_for_sprites_and_links),
        cmocka_unit_test(every_standard_name_can_be_read_on_a_sprite),
        cmocka_unit_test(a_sprite_brings_neither_its_picture_nor_its_scene),
        cmocka_unit_test(the_callers_material_is_left_as_it_was),
        cmocka_unit_test(other_targets_refuse_2d_and_name_those_that_have_it),
        cmocka_unit_test(a_game_can_set_a_progress_that_was_not_given),
        cmocka_unit_test(godot_4_measures_nodes_only_for_what_draws_outside),
        cmocka_unit_test(a_hull_is_exported_or_warned_of)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
