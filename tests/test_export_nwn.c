/* Neverwinter Nights' shaders are linked by glslangValidator, against tests/engines/stubs and, if
 * LIMN_NWN_SHADERS names their folder, the game's own includes. With LIMN_EVERY_PAIR set, so is
 * every pair of effects, and every effect and preset under all options, which takes minutes.
 * LIMN_ONLY keeps that to the effects and presets that it names, with spaces between them. */
#include <limn/export.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/nwn_shaders.h"

static bool is_thorough(const char *name) {
    const char *only = getenv("LIMN_ONLY");
    return getenv("LIMN_EVERY_PAIR") &&
           (!only || strstr(test_format(" %s ", only), test_format(" %s ", name)));
}

static const char *text_of(const limn_export *files, const char *name) {
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->files[i].name, name) == 0)
            return files->files[i].text;
    test_fail(test_format("no %s was exported", name));
}

static limn_export *export_all(const limn_document *document, bool kit, limn_error *error) {
    return limn_export_create(&(limn_export_desc){"nwn", document->scene, document->materials,
                                                  document->material_count, .kit = kit},
                              error);
}

/* Each call takes the next options in turn, and every other round has the kit's includes. */
static void link_in_turn(const char *vertex, const char *fragment, const char *what) {
    static int turn;
    if (turn == 0) {
        test_write("empty.yaml", "{}");
        test_limn(0, "export", "empty.yaml", "--to=nwn", "--kit", "-okit");
    }
    test_nwn_game game = {.override = turn / TEST_NWN_OPTIONS % 2 ? NULL : "kit",
                          .options = test_nwn_options_at(turn % TEST_NWN_OPTIONS)};
    turn++;
    game.includes = getenv(TEST_NWN_SHADERS);
    test_nwn_link(&game, vertex, fragment, what);
}

/* It destroys the document. */
static void link_materials(limn_document *document, const char *what, int times) {
    limn_error error;
    limn_export *files = export_all(document, false, &error);
    if (!files)
        test_fault("%s: %s", what, error.message);
    for (size_t i = 0; files && i < files->count; i++)
        for (int time = 0; time < times && limn_has_extension(files->files[i].name, "_v.shd");
             time++)
            link_in_turn(files->files[i].text, files->files[i + 1].text, what);
    limn_export_destroy(files);
    limn_document_destroy(document);
}

static void link_effects(const char *effects, int times) {
    link_materials(test_load(test_format("materials: {m: {albedo: builtin:noise, effects: [%s]}}\n"
                                         "objects: [{shape: quad, material: m}]",
                                         effects)),
                   effects, times);
}

static void every_effect_links(void **state) {
    (void)state;
    const char *names[TEST_MOST_EFFECTS];
    const size_t count = test_surface_effects(names);
    for (size_t a = 0; a < count; a++) {
        if (is_thorough(names[a]))
            link_effects(names[a], 2 * TEST_NWN_OPTIONS);
        /* By default each goes with one other, from the far end of the list. */
        for (size_t b = a; b < count; b++)
            if (is_thorough(names[a]) || is_thorough(names[b]) ? b > a : a + b == count - 1)
                link_effects(test_format("%s, %s", names[a], names[b]), 1);
    }
    test_assert_no_faults();
}

static void presets_link(void **state) {
    (void)state;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_preset(i)); i++)
        if (is_thorough(name) || strcmp(name, "lake") == 0 || strcmp(name, "campfire") == 0)
            link_materials(test_load_input(test_format("preset:%s", name),
                                           &(limn_load_options){.transparent = true}),
                           name, is_thorough(name) ? TEST_NWN_OPTIONS : 1);
    test_assert_no_faults();
}

static void an_effect_may_use_the_games_words(void **state) {
    (void)state;
    test_write("words.glsl", "// Words.\nuniform sampler2D map; // builtin:noise: Map.\n"
                             "void surface(vec2 uv, inout vec3 albedo) {\n"
                             "float FOG = uv.x, texture2D = FOG, sqr = texture2D, v_uv = sqr;\n"
                             "albedo = texture(map, uv).rgb * v_uv;\n}\n");
    link_effects("words", 1);
    test_assert_no_faults();
}

static void names_fit_and_the_day_does_not_jump(void **state) {
    (void)state;
    limn_document *document = test_load(
        "materials:\n  a_rather_long_name_one: {preset: lake}\n  lit: {effects: [ripples]}\n"
        "  a_rather_long_name_two: {albedo: builtin:noise, normal: builtin:noise_normal}");
    limn_export *files = export_all(document, true, NULL);
    for (size_t i = 0; i < files->count; i++) {
        const limn_export_file *file = &files->files[i];
        assert_between(strcspn(file->name, "."), 1, 16);
        for (size_t other = 0; other < i; other++)
            assert_string_not_equal(file->name, files->files[other].name);
        assert_true(!file->text || !strstr(file->text, "3600.0"));
        const char *line = limn_has_extension(file->name, ".mtr") ? file->text : "";
        assert_non_null(line);
        while (line && (line = strstr(line, "\ntexture"))) {
            line = strchr(line, ' ') + 1;
            assert_null(text_of(files, test_format("%.*s.tga", (int)strcspn(line, "\n"), line)));
        }
    }
    test_assert_contains(text_of(files, "a_rathe1427.txi"), "# Blank");
    test_assert_contains(text_of(files, "lit_f.shd"), "windPointSourcesPosition");
    limn_export_destroy(files);
    limn_document_destroy(document);
}

/* The uniforms, inputs and outputs that the includes leave, a line each: "uniform vec4 name". */
static const char *declarations(const test_nwn_game *game, const char *shader, bool is_vertex) {
    const char *path = test_write("a.frag", test_nwn_preprocess(game, shader, is_vertex));
    const char *code = test_expect(0, test_run("glslangValidator", "-E", path)).out, *list = "";
    for (; (code = strchr(code, '\n')); code++) {
        char kind[16], type[32], name[64];
        if (code[strspn(code + 1, " \t") + 1] == '\n' ||
            sscanf(code, "%15s %31s %63[A-Za-z0-9_]", kind, type, name) != 3)
            continue;
        if (limn_find_word((const char *const[]){"uniform", "in", "out", NULL}, kind) >= 0)
            list = test_format("%s%s %s %s\n", list, kind, type, name);
    }
    return list;
}

static void expect_within(const char *some, const char *all, const char *start, const char *where) {
    for (; *some; some += strcspn(some, "\n") + 1) {
        const char *line = test_format("%.*s\n", (int)strcspn(some, "\n"), some);
        if (limn_starts_with(line, start) && !strstr(all, line))
            test_fault("only in %s: %s", where, line);
    }
}

/* It may leave out what no export uses, but no texture: an export declares those that it needs. */
static void the_stub_agrees_with_the_games_includes(void **state) {
    (void)state;
    const char *folder = getenv(TEST_NWN_SHADERS);
    if (!folder)
        skip();
    static const char *const heads[] = {
        "#define FOG 1\n#define NORMAL_MAP 1\n#define SELF_ILLUMINATION_MAP 1\n#include "
        "\"inc_standard\"\n",
        "#include \"inc_standard\"\n#include \"inc_fog\"\n#include \"inc_random\"\n"
        "#include \"inc_framebuffer\"\n"};
    for (int i = 0; i < 4 * TEST_NWN_OPTIONS; i++) {
        const char *shader =
            test_format("#define SHADER_TYPE %d\n#define LIGHTING 1\n#define KEYHOLING 1\n%s",
                        1 + i % 2, heads[i / 2 % 2]);
        test_nwn_game game = {.options = test_nwn_options_at(i / 4)};
        const char *ours = declarations(&game, shader, i % 2 == 0);
        game.includes = folder;
        const char *theirs = declarations(&game, shader, i % 2 == 0);
        test_assert_contains(ours, "uniform mat4 m_proj\n");
        expect_within(ours, theirs, "", "the stub");
        expect_within(theirs, ours, "uniform sampler", "the game");
    }
    test_assert_no_faults();
}

static void textures_read_back_the_same_way_up(void **state) {
    (void)state;
    test_write("s.yaml", "materials: {wall: {albedo: builtin:noise_rgba}}");
    test_limn(0, "export", "s.yaml", "--to=nwn", "-o", "nwn");
    test_limn(0, "export", "s.yaml", "--to=unity", "-o", "unity");
    assert_memory_equal(test_read_text(test_path("nwn/wall_t0.tga")), "", 1);
    assert_int_equal(test_compare(test_read_picture(test_path("nwn/wall_t0.tga")),
                                  test_read_picture(test_path("unity/wall_albedo_map.png")))
                         .worst,
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_links),
        cmocka_unit_test(presets_link),
        cmocka_unit_test(an_effect_may_use_the_games_words),
        cmocka_unit_test(names_fit_and_the_day_does_not_jump),
        cmocka_unit_test(the_stub_agrees_with_the_games_includes),
        cmocka_unit_test(textures_read_back_the_same_way_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
