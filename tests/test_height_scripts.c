/* An export's script finds the heights that limn does. It needs node on PATH for JavaScript, and
 * Godot 4 named by GODOT4 for GDScript. */
#include <stdlib.h>

#include "export/exporter.h"
#include "support/program.h"

enum { POINTS = 12 };

static const char *const stacks[] = {
    "[{waves: {height: 1.5, steepness: 1}}, water]", "[water]",
    "[{displace: {map: {file: bumps.png, scale: 2}, height: 1, scroll: [0.25, 0]}}, waves, water]",
    "[swell, water]"};

static const char swell[] =
    "// Test.\n"
    "uniform float height = 0.5; // How high.\n"
    "uniform vec2 shift = vec2(0.3, -0.2); // How far.\n"
    "uniform bool on = true; // Whether at all.\n"
    "void gust(vec3 gust_position, float gust_age, float gust_strength, vec3 rest_position,\n"
    "          inout float my_push) {\n"
    "  my_push += gust_strength * gust_age / (1.0 + distance(rest_position, gust_position)); }\n"
    "float rise(vec2 p) { if (p.x > 0.0) return atan(p.y, p.x); return sign(p.y) * pow(-p.x, 0.5); "
    "}\n"
    "void vertex(vec3 local_position, vec3 wind, float my_push, inout vec3 world_position) {\n"
    "  if (!on) return;\n"
    "  world_position.y += height * rise(local_position.xz + shift) + my_push + 0.1 * wind.z\n"
    "                      + 0.1 * limn_noise_in_time(2.0, 1.0); }\n";

static void paint_bumps(float u, float v, limn_vec4 rgba) {
    rgba[0] = 0.5F + 0.5F * sinf(6.283F * u) * cosf(12.566F * v);
    rgba[3] = 1;
}

typedef struct script {
    bool is_godot;
    limn_text text;
} script;

static void print_picture(script *out, const limn_texture *texture) {
    limn_text_printf(&out->text,
                     out->is_godot ? "ImageTexture.create_from_image(Image.create_from_data(%d, "
                                     "%d, false, Image.FORMAT_RGBA8, PackedByteArray(["
                                   : "{image: {width: %d, height: %d, data: new Uint8Array([",
                     texture->width, texture->height);
    for (int i = 0; i < 4 * texture->width * texture->height; i++)
        limn_text_printf(&out->text, "%d,", ((const uint8_t *)texture->pixels)[i]);
    limn_text_add(&out->text, out->is_godot ? "])))" : "])}}");
}

static void print_uniform(script *out, const limn_uniform *uniform) {
    const int size = limn_type_size(uniform->type);
    limn_text_printf(&out->text,
                     out->is_godot ? "    set_shader_parameter(\"%s\", " : "uniforms.%s = {value: ",
                     uniform->name);
    if (uniform->map)
        print_picture(out, uniform->map->texture);
    else if (size > 1)
        limn_text_add(&out->text, out->is_godot ? test_format("Vector%d(", size) : "[");
    for (int i = 0; !uniform->map && i < size; i++)
        limn_text_printf(&out->text, "%s%s", i ? ", " : "",
                         uniform->type == LIMN_BOOL ? "true" : limn_number(uniform->value[i]).text);
    if (!uniform->map && size > 1)
        limn_text_add(&out->text, out->is_godot ? ")" : "]");
    limn_text_add(&out->text, out->is_godot ? ")\n" : "};\n");
}

static void take_piece(void *user, const limn_piece *piece) {
    script *out = user;
    for (size_t i = 0; i < piece->part_count; i++)
        if (strcmp(piece->part_names[i], "height") == 0)
            limn_text_printf(&out->text,
                             out->is_godot ? "extends ShaderMaterial\n%s\nfunc check() -> void:\n"
                                           : "const uniforms = {}, height = %s;\n",
                             piece->parts[i]->bytes);
    for (const limn_uniform *uniform = piece->uniforms; uniform; uniform = uniform->next)
        if (uniform->type != LIMN_SAMPLER || (uniform->map && uniform->map->texture->pixels))
            print_uniform(out, uniform);
}

/* What a game might change after the export: the wind, a gust, and the first effect's height. */
static void change(script *out, limn_scene *scene, const limn_material *material) {
    limn_put3(scene->wind.direction, limn_xyz(-3, 0, 4));
    scene->wind.speed = 6;
    assert_true(limn_scene_add_gust(
        scene,
        &(limn_gust){
            .position = {1, 2, 3}, .start = 0.5, .duration = 4, .radius = 5, .strength = 2},
        NULL));
    print_uniform(out, &(limn_uniform){"limn_gust5", .type = LIMN_VEC4, .value = {1, 2, 3, 0.25F}});
    print_uniform(out, &(limn_uniform){"limn_gust5_shape", .type = LIMN_VEC3, .value = {4, 5, 2}});
    const char *effect = material->effects.layers[0]->effect->name;
    if (limn_material_set_float((limn_material *)material, test_format("%s.height", effect), 1.25F,
                                NULL))
        print_uniform(out, &(limn_uniform){test_format("%s_height", effect), .type = LIMN_FLOAT,
                                           .value = {1.25F}});
}

static const char *run(const script *out, const char *program) {
    if (!out->is_godot)
        return test_expect(0, test_run(program, test_write("height.mjs", out->text.bytes))).out;
    test_write("height.gd", out->text.bytes);
    test_write("project.godot", "[debug]\ngdscript/warnings/untyped_declaration=2\n");
    test_write("main.gd", "extends SceneTree\nfunc _initialize() -> void:\n    quit()\n"
                          "    load(\"res://height.gd\").new().check()\n");
    const test_result result =
        test_run(program, "--headless", "--path", test_path(""), "-s", "main.gd");
    if (strstr(result.err, "SCRIPT ERROR"))
        test_fail(result.err);
    return result.out;
}

static void compare(const char *stack, const char *engine, const char *program) {
    limn_document *document = test_load(test_format(
        "objects: [{shape: plane, size: [20, 20], position: [3, 2, -1], rotation: [0, 90, 0], "
        "scale: 2, material: {effects: %s}}]",
        stack));
    limn_scene *scene = document->scene;
    limn_material *material = scene->objects[0]->material;
    script out = {.is_godot = strcmp(engine, "godot4") == 0};
    const limn_export_caller caller = {.finished = take_piece, .user = &out};
    limn_error error;
    limn_export *made = limn_export_create(
        &(limn_export_desc){engine, scene, &material, 1, .caller = &caller}, &error);
    test_require(made, &error);
    change(&out, scene, material);
    limn_vec3 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        limn_put3(points[i], limn_xyz(30 * limn_random(1, i) - 12, 2, 30 * limn_random(2, i) - 16));
        limn_text_printf(
            &out.text,
            out.is_godot
                ? "    print(\"=\", surface_height(Vector3(%s, 2, %s), 1.5, Vector3(-3, 0, 4), "
                  "6.0, "
                  "Transform3D(Vector3(0, 0, -2), Vector3(0, 2, 0), Vector3(2, 0, 0), Vector3(3, "
                  "2, -1))))\n"
                : "console.log('=' + height(uniforms, %s, 2, %s, 1.5, {x: -3, y: 0, z: 4}, 6, "
                  "[0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 3, 2, -1, 1]));\n",
            limn_number(points[i][0]).text, limn_number(points[i][2]).text);
    }
    const char *printed = run(&out, program);
    float furthest = 0;
    for (int i = 0; i < POINTS; i++) {
        test_require(limn_scene_surface_height(scene, scene->objects[0], 1.5, points[i], &error),
                     &error);
        printed = strchr(printed, '=');
        assert_non_null(printed);
        assert_between(strtod(++printed, NULL) - points[i][1], -0.003, 0.003);
        furthest = fmaxf(furthest, fabsf(points[i][1] - 2));
    }
    assert_int_equal(furthest > 0.2F, strcmp(stack, "[water]") != 0);
    limn_text_free(&out.text);
    limn_export_destroy(made);
    limn_document_destroy(document);
}

static void compare_all(const char *engine, const char *program) {
    if (!program || test_run("sh", "-c", "command -v \"$0\"", program).status != 0)
        skip();
    test_write("swell.glsl", swell);
    test_write_png("bumps.png", 16, 16, paint_bumps);
    for (size_t i = 0; i < LIMN_COUNT(stacks); i++)
        compare(stacks[i], engine, program);
}

static void javascript_agrees(void **state) {
    (void)state;
    compare_all("three", "node");
}

static void gdscript_agrees(void **state) {
    (void)state;
    compare_all("godot4", getenv("GODOT4"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(javascript_agrees),
                                       cmocka_unit_test(gdscript_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
