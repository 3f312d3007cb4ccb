/* Whatever an effect calls itself and its values, every target gets a shader that compiles. */
#include <string.h>

#include "base/text.h"
#include "support/foreign.h"

static limn_export *export_to(const limn_document *document, const char *engine) {
    limn_error error;
    const limn_export_desc desc = {engine, document->scene, document->materials,
                                   document->material_count, .post = true};
    limn_export *files = limn_export_create(&desc, &error);
    test_require(files, &error);
    return files;
}

static void compile_on(const limn_document *document, const char *engine) {
    limn_export *files = export_to(document, engine);
    test_compile_foreign(files, engine, 2);
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++) {
        if (!limn_has_extension(file->name, ".es.vert"))
            continue;
        const test_result linked =
            test_run("glslangValidator", "-l", test_write("a.vert", file->text),
                     test_write("a.frag", file[1].text));
        if (linked.status != 0)
            test_fail(linked.out);
    }
    limn_export_destroy(files);
}

/* A lit material with these effects must draw, and compile for each target that glslang reads. */
static void check_stack(const char *effects) {
    static const char *const engines[] = {"glsl", "unity", "agk", "nwn"};
    limn_document *document = test_load(
        test_format("size: [8, 8]\nmaterials: {m: {albedo: builtin:noise, effects: [%s]}}\n"
                    "objects: [{shape: quad, material: m}]",
                    effects));
    test_draw(document->scene, 0);
    for (size_t i = 0; i < LIMN_COUNT(engines); i++)
        compile_on(document, engines[i]);
    limn_document_destroy(document);
}

/* Writes the effect whose one uniform would be called `word`, and returns its name. */
static const char *effect_for(const char *word) {
    const char *name = test_format("%.*s", (int)strcspn(word, "_"), word);
    const char *param = strchr(word, '_') + 1;
    test_write(test_format("%s.glsl", name),
               test_format("// Odd.\nuniform vec2 %s_ = vec2(0.5); // Odd.\n"
                           "void vertex(inout vec3 world_position) { world_position.xy += %s_; }\n"
                           "void surface(inout vec3 albedo) { albedo.xy *= %s_; }\n",
                           param, param, param));
    return name;
}

static void a_uniform_takes_no_word_of_a_target(void **state) {
    (void)state;
    static const char *const words[] = {
        "view_from_world", "lit_color",   "m_view",        "v_uv",
        "row_major",       "NORMAL_MAP",  "gamma_space",   "clip_from_view",
        "atomic_uint",     "object_axes", "unity_FogColor"};
    const char *effects = "refract";
    for (size_t i = 0; i < LIMN_COUNT(words); i++)
        effects = test_format("%s, %s", effects, effect_for(words[i]));
    check_stack(effects);
}

static const char *godot_shader_with(const char *word) {
    limn_document *document =
        test_load(test_format("materials: {m: {effects: [%s]}}", effect_for(word)));
    limn_export *files = export_to(document, "godot4");
    const char *shader = test_format("%s", files->files[0].text);
    limn_export_destroy(files);
    limn_document_destroy(document);
    return shader;
}

static void godots_words_get_a_suffix_and_others_do_not(void **state) {
    (void)state;
    static const char *const words[] = {"hint_range",    "source_color",  "render_mode",
                                        "filter_linear", "repeat_enable", "instance_index",
                                        "SCREEN_UV",     "depth_range"};
    for (size_t i = 0; i < LIMN_COUNT(words); i++)
        test_assert_contains(godot_shader_with(words[i]),
                             test_format("uniform vec2 %s_value ", words[i]));
    test_assert_contains(godot_shader_with("hint_strength"), "uniform vec2 hint_strength ");
}

static void generated_names_keep_apart(void **state) {
    (void)state;
    test_write("a.glsl",
               "// A.\nuniform vec2 b = vec2(1.0); // B.\n"
               "uniform float b_value = 1.0; // B.\nuniform float my_y = 1.0; // Y.\n"
               "uniform int n = 1; // N.\n"
               "void vertex(vec2 uv, inout float my_x) { my_x = uv.x; }\n"
               "void surface(float my_x, inout vec3 albedo) {\n"
               "vec3 a_n_value = albedo, sample = albedo;\n"
               "albedo = a_n_value * sample * b.x * b_value * my_x * my_y * float(n);\n}\n");
    test_write("a_my.glsl", "// A.\nuniform sampler2D x; // builtin:noise: X.\n"
                            "void surface(vec2 uv, inout vec3 albedo) {\n"
                            "albedo *= texture(x, uv).r;\n}\n");
    test_write("v_a.glsl", "// A.\nuniform sampler2D my_x; // builtin:noise: X.\n"
                           "void surface(vec2 uv, inout vec3 albedo) {\n"
                           "albedo *= texture(my_x, uv).r;\n}\n");
    check_stack(
        test_format("a, a_my, v_a, %s, %s", effect_for("the_sample"), effect_for("fx_a_surface")));
}

static void a_local_takes_no_word_of_a_target(void **state) {
    (void)state;
    static const char *const words[] = {
        "uvec2",    "mat2x3",    "isampler2D",   "float2x3",   "half3x3", "screenWidth",  "double4",
        "min16int", "row_major", "column_major", "uimageCube", "tbuffer", "fAspectRatio", "real3"};
    const char *code = "";
    for (size_t i = 0; i < LIMN_COUNT(words); i++)
        code = test_format("%sfloat %s = albedo.x;\nalbedo += %s;\n", code, words[i], words[i]);
    test_write("locals.glsl",
               test_format("// Locals.\nvoid surface(inout vec3 albedo) {\n%s}\n", code));
    check_stack("locals");
}

static void no_built_in_uniform_is_renamed(void **state) {
    (void)state;
    limn_document *document = test_load("{}");
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        limn_material *material = limn_material_parse(document->scene->library, "{}", NULL);
        const limn_layer *layer = limn_material_add(material, name, NULL);
        const limn_export_desc desc = {"godot4", document->scene, &material, .material_count = 1};
        limn_export *files = layer && limn_effect_is_for_surfaces(limn_layer_effect(layer))
                                 ? limn_export_create(&desc, NULL)
                                 : NULL;
        for (size_t k = 0; files && k < files->count; k++)
            if (limn_has_extension(files->files[k].name, ".tres"))
                assert_null(strstr(files->files[k].text, "_value ="));
        limn_export_destroy(files);
        limn_material_release(material);
    }
    limn_document_destroy(document);
}

int main(void) {
    test_compile_quickly();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_takes_no_word_of_a_target),
        cmocka_unit_test(godots_words_get_a_suffix_and_others_do_not),
        cmocka_unit_test(generated_names_keep_apart),
        cmocka_unit_test(a_local_takes_no_word_of_a_target),
        cmocka_unit_test(no_built_in_uniform_is_renamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
