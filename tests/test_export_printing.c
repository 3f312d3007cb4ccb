/* What each target needs is printed so in the first place: its variables, products and escapes.
 * With LIMN_EVERY_PAIR set, each standard name is compiled for every target, and not just one. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "effect/names.h"
#include "support/foreign.h"

/* The scene's one material is called m. */
static limn_export *export_to(const char *engine, const char *material) {
    limn_document *document = test_load(
        test_format("materials: {m: {%s}}\nobjects: [{shape: quad, material: m}]", material));
    limn_error error;
    const limn_export_desc desc = {engine, document->scene, document->materials,
                                   .material_count = document->material_count};
    limn_export *files = limn_export_create(&desc, &error);
    test_require(files, &error);
    limn_document_destroy(document);
    return files;
}

static const char *exported(const char *engine, const char *material, const char *name) {
    limn_export *files = export_to(engine, material);
    const char *text = NULL;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->files[i].name, name) == 0)
            text = test_format("%s", files->files[i].text);
    limn_export_destroy(files);
    assert_non_null(text);
    return text;
}

static void compile_on(const char *engine, const char *material, const char *what) {
    limn_export *files = export_to(engine, material);
    test_compile_foreign(files, test_format("%s on %s", what, engine), 1);
    for (const limn_export_file *file = files->files; file < files->files + files->count; file++) {
        if (strcmp(file->name, "m.vert") != 0)
            continue;
        const test_result linked =
            test_run("glslangValidator", "-l", test_write("a.vert", file->text),
                     test_write("a.frag", file[1].text));
        if (linked.status != 0)
            test_fail(test_format("%s: %s", what, linked.out));
    }
    limn_export_destroy(files);
}

/* A variable is declared only if a flag asks for it, so each must ask for those it is made from. */
static void each_standard_name_compiles_alone(void **state) {
    (void)state;
    static const char *const engines[] = {"glsl", "unity", "agk", "nwn"};
    static const char *const looks[] = {"unlit: true", "double_sided: true, blend: alpha",
                                        "billboard: upright"};
    static const struct {
        limn_stage stage;
        const char *result;
    } stages[] = {{LIMN_STAGE_VERTEX, "world_position"}, {LIMN_STAGE_SURFACE, "albedo"}};
    size_t count = 0;
    for (size_t s = 0; s < LIMN_COUNT(stages); s++) {
        for (const limn_name_row *row = limn_names; row < limn_names + LIMN_NAME_COUNT; row++) {
            const limn_name_info *name = &row->info;
            if (!(name->read_in >> stages[s].stage & 1) || !strcmp(name->name, stages[s].result))
                continue;
            test_write(
                "one.glsl",
                test_format("// One.\nvoid %s(%s %s, inout vec3 %s) { %s += length(%s%s); }\n",
                            limn_stage_name(stages[s].stage), limn_type_name(name->type),
                            name->name, stages[s].result, stages[s].result, name->name,
                            name->type == LIMN_MAT3 ? "[0]" : ""));
            const char *material =
                test_format("%s, effects: [one]", looks[++count % LIMN_COUNT(looks)]);
            for (size_t e = 0; e < LIMN_COUNT(engines); e++)
                if (getenv("LIMN_EVERY_PAIR") || e == count % LIMN_COUNT(engines))
                    compile_on(engines[e], material, name->name);
        }
    }
    assert_true(count > 80);
}

static void no_target_declares_what_a_plain_material_leaves_unused(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"godot4", "m.gdshader"}, {"godot3", "m.shader"}, {"three", "m.js"}, {"glsl", "m.vert"},
        {"unity", "m.shader"},    {"agk", "m.vs"},        {"nwn", "m_v.shd"}};
    static const char *const unused[] = {" bitangent =", " local_position =", " limn_rise =",
                                         " camera_up =", " seconds =",        " uv1 ="};
    for (size_t f = 0; f < LIMN_COUNT(files); f++) {
        const char *shader = exported(files[f][0], "unlit: true", files[f][1]);
        for (size_t i = 0; i < LIMN_COUNT(unused); i++)
            if (strstr(shader, unused[i]))
                test_fault("%s has%s", files[f][0], unused[i]);
    }
    test_assert_no_faults();
}

static void a_textures_transform_is_a_matrix_product_in_hlsl(void **state) {
    (void)state;
    const char *shader =
        exported("unity", "albedo: {file: builtin:noise, scale: [2, 3]}", "m.shader");
    test_assert_contains(shader, "), float2x2(float2(2.0, 0.0), float2(");
    assert_null(strstr(shader, "3.0)) * ("));
}

static void users_text_is_not_acted_on(void **state) {
    (void)state;
    test_write("odd.glsl",
               "// Odd.\nuniform float ENDHLSL = 0.5; // #include \"a\" END\\HLSL vec3\n"
               "// #include \"b\" ENDHLSL texture(\n"
               "void surface(inout vec3 albedo) { albedo *= ENDHLSL; }\n");
    const char *nwn = exported("nwn", "effects: [odd]", "m_f.shd");
    test_assert_contains(nwn, " include \"a\"");
    test_assert_contains(nwn, " include \"b\" ENDHLSL texture(");
    test_assert_contains(exported("glsl", "effects: [odd]", "m.frag"), "#include \"b\"");
    const char *unity = exported("unity", "effects: [odd]", "m.shader");
    test_assert_contains(unity, "odd_END_HLSL (\"odd_END_HLSL\", Float)");
    test_assert_contains(unity, "float odd_END_HLSL; // #include \"a\" END_HLSL vec3");
    compile_on("unity", "effects: [odd]", "odd");
}

static void godot_3s_light_does_not_read_the_screen(void **state) {
    (void)state;
    const char *shader = exported("godot3", "effects: [water]", "m.shader");
    const char *light = strstr(shader, "\nvoid light()");
    assert_non_null(light);
    test_assert_contains(shader, " SCREEN_TEXTURE");
    test_assert_contains(light, " limn_no_screen");
    assert_null(strstr(light, "_TEXTURE"));
}

/* A quad stands in X and Y, so the export must know its width to find its height on its side. */
static void height_is_measured_as_the_renderer_does(void **state) {
    (void)state;
    const char *shader = exported("godot4", "effects: [sway]", "m.gdshader");
    test_assert_contains(shader, "uniform vec4 limn_mesh_sides = vec4(-0.5, 1.0, 0.0, 0.0);");
    test_assert_contains(shader, "float limn_height = dot(limn_extent, limn_rise);");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_standard_name_compiles_alone),
        cmocka_unit_test(no_target_declares_what_a_plain_material_leaves_unused),
        cmocka_unit_test(a_textures_transform_is_a_matrix_product_in_hlsl),
        cmocka_unit_test(users_text_is_not_acted_on),
        cmocka_unit_test(godot_3s_light_does_not_read_the_screen),
        cmocka_unit_test(height_is_measured_as_the_renderer_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
