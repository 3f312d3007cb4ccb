/* What a name means depends on the file that it is written in, and on nothing else in the scene. */
#include <stdio.h>
#include <string.h>

#include "support/program.h"

#define CARD(effects)                                                                              \
    "materials: {card: {unlit: true, albedo: 0, effects: [" effects "]}}\n"                        \
    "objects: [{shape: quad, size: 1, material: card}]\n"
#define VIEW "size: [32, 16]\ncamera: {position: [0, 0, 3], look_at: [0, 0, 0], ortho: 1}\n"

static const uint8_t red[] = {255, 0, 0}, green[] = {0, 255, 0}, blue[] = {0, 0, 255};

static const char *flat(const char *color) {
    return test_format("// Flat.\nvoid surface(inout vec3 emission) { emission = vec3(%s); }\n",
                       color);
}

/* Its colour comes by way of a texture that is named as a built-in one is. */
static const char *baked(const char *color) {
    return test_format("// Baked.\nuniform sampler2D noise;\n"
                       "vec4 generate_noise(vec2 uv) { // size 4x4\n return vec4(%s, 1.0); }\n"
                       "void surface(vec2 uv, inout vec3 emission) {\n"
                       "    emission = texture(noise, uv).rgb; }\n",
                       color);
}

static const char *pair(const char *left, const char *right) {
    return test_format(VIEW "objects:\n- {%s, position: [-0.5, 0, 0]}\n"
                            "- {%s, position: [0.5, 0, 0]}\n",
                       left, right);
}

static void assert_sides(test_picture picture, const uint8_t *left, const uint8_t *right) {
    assert_memory_equal(test_pixel(picture, 8, 8), left, 3);
    assert_memory_equal(test_pixel(picture, 24, 8), right, 3);
}

static void write_cards(const char *(*effect)(const char *color)) {
    test_write("red/card.yaml", CARD("tint"));
    test_write("red/effects/tint.glsl", effect("1.0, 0.0, 0.0"));
    test_write("green/card.yaml", CARD("tint"));
    test_write("green/tint.glsl", effect("0.0, 1.0, 0.0"));
}

static void two_presets_keep_their_own_effects(void **state) {
    (void)state;
    const char *a = "preset: red/card.yaml", *b = "preset: green/card.yaml";
    for (int textured = 0; textured < 2; textured++) {
        write_cards(textured ? baked : flat);
        assert_sides(test_render(pair(a, b), 0), red, green);
        assert_sides(test_render(pair(b, a), 0), green, red);
        assert_sides(test_render(pair("shape: quad, material: {preset: red/card.yaml}", b), 0), red,
                     green);
    }
    test_write("outer/both.yaml", "objects: [{preset: ../green/card.yaml}]");
    test_write("outer/tint.glsl", flat("0.0, 0.0, 1.0"));
    assert_sides(test_render(pair("preset: outer/both.yaml", a), 0), green, red);
    test_assert_contains(test_load_error(pair(a, "shape: quad, effects: [tint]")),
                         "unknown effect 'tint'");
}

static void a_scene_and_its_preset_each_have_their_own(void **state) {
    (void)state;
    test_write("both/dye.glsl", flat("0.0, 0.0, 1.0"));
    test_write("both/own/dye.glsl", flat("1.0, 0.0, 0.0"));
    test_write("both/own/card.yaml", CARD("dye"));
    test_write("both/lent/card.yaml", CARD("dye"));
    static const char *const rights[] = {
        "shape: quad, size: 1, material: {unlit: true, albedo: 0, effects: [dye]}",
        "preset: own/card.yaml, effects: [dye]", "preset: lent/card.yaml"};
    for (size_t i = 0; i < LIMN_COUNT(rights); i++) {
        limn_document *document = test_load_input(
            test_write("both/scene.yaml", pair("preset: own/card.yaml", rights[i])), NULL);
        assert_sides(test_draw(document->scene, 0), red, blue);
        limn_document_destroy(document);
    }
}

static void assert_built_in(const limn_layer *layer) {
    assert_memory_equal(limn_effect_file(limn_layer_effect(layer)), "limn:", 5);
}

static void assert_all_built_in(const limn_material *material) {
    for (size_t i = 0; material && i < material->effects.count; i++)
        assert_built_in(material->effects.layers[i]);
}

static void hide_every_built_in(const char *folder) {
    for (size_t i = 0; limn_builtin_effect(i); i++)
        test_write(test_format("%s/%s.glsl", folder, limn_builtin_effect(i)), flat("1.0"));
}

static void a_preset_replaces_no_built_in_effect(void **state) {
    (void)state;
    hide_every_built_in("kit");
    test_write("kit/card.yaml", CARD("glow"));
    limn_document *document = test_load(
        "fog: true\nbackground: sky\nlights: [{flicker: candle}]\n"
        "objects: [{preset: kit/card.yaml}, {shape: quad, effects: [glow]}, {preset: campfire}]");
    const limn_scene *scene = document->scene;
    test_assert_contains(
        limn_effect_file(limn_layer_effect(scene->objects[0]->material->effects.layers[0])), "kit");
    for (size_t i = 1; i < scene->object_count; i++)
        assert_all_built_in(scene->objects[i]->material);
    assert_all_built_in(scene->sky);
    assert_built_in(scene->fog);
    assert_built_in(scene->lights[scene->light_count - 1]->flicker);
    limn_document_destroy(document);
}

static void a_scenes_effects_leave_built_in_presets_and_readers_alone(void **state) {
    (void)state;
    hide_every_built_in("mine");
    test_write_flat("mine/all.png", 9, 9, 9);
    test_write_bytes("mine/dot.tga", (uint8_t[21]){[2] = 2, [12] = 1, [14] = 1, [16] = 24}, 21);
    test_write("mine/slid.mtr", "texture0 dot\n");
    test_write("mine/dot.txi", "proceduretype arturo\n");
    limn_document *document = test_load_input(
        test_write("mine/scene.yaml",
                   "ambient: 1\nobjects: [{shape: quad, material: {environment: all.png}},"
                   " {shape: quad, material: slid.mtr}, {preset: campfire}]"),
        NULL);
    const limn_scene *scene = document->scene;
    assert_all_built_in(scene->objects[0]->material->environment);
    assert_true(scene->objects[1]->material->effects.count > 0);
    for (size_t i = 0; i < scene->object_count; i++)
        assert_all_built_in(scene->objects[i]->material);
    assert_built_in(scene->lights[0]->flicker);
    limn_document_destroy(document);
}

static void the_default_rig_and_a_panorama_are_built_in(void **state) {
    (void)state;
    hide_every_built_in("around");
    test_write_flat("around/all.png", 9, 9, 9);
    static const char *const scenes[] = {"samples: 1", "background: all.png", "background: sky"};
    for (size_t i = 0; i < LIMN_COUNT(scenes); i++) {
        limn_document *document = test_load_input(test_write("around/scene.yaml", scenes[i]), NULL);
        const limn_layer *layer = document->scene->environment->effects.layers[0];
        test_assert_contains(limn_effect_file(limn_layer_effect(layer)),
                             i < 2 ? "limn:effects" : "around/sky.glsl");
        limn_document_destroy(document);
    }
}

static void an_added_effect_is_the_working_folders_even_if_the_scene_used_the_name(void **state) {
    (void)state;
    test_write("glow.glsl", flat("0.0, 1.0, 0.0"));
    test_write("far/scene.yaml", VIEW CARD("glow"));
    test_limn(0, "render", "far/scene.yaml", "--effect", "glow", "-o", "added.png");
    assert_memory_equal(test_pixel(test_read_picture(test_path("added.png")), 16, 8), green, 3);
    remove(test_path("glow.glsl"));
}

static void effects_of_one_name_are_revised_apart(void **state) {
    (void)state;
    write_cards(flat);
    limn_document *document = test_load(pair("preset: red/card.yaml", "preset: green/card.yaml"));
    limn_error error;
    test_require(limn_library_revise_effect(document->scene->library, test_path("green/tint.glsl"),
                                            flat("0.0, 0.0, 1.0"), &error),
                 &error);
    assert_sides(test_draw(document->scene, 0), red, blue);
    limn_document_destroy(document);
}

static void effects_of_one_name_are_exported_apart(void **state) {
    (void)state;
    write_cards(baked);
    test_write("two.yaml", pair("preset: red/card.yaml", "preset: green/card.yaml"));
    const char *listed = test_limn(0, "export", "two.yaml", "--to", "glsl", "-o", "out").out;
    int reds = 0, greens = 0;
    for (const char *line = listed; *line; line = strchr(line, '\n') + 1) {
        const char *name = test_format("%.*s", (int)strcspn(line, "\n"), line);
        if (!strstr(name, ".png"))
            continue;
        const uint8_t *texel = test_read_picture(test_path(name)).pixels;
        reds += memcmp(texel, red, 3) == 0;
        greens += memcmp(texel, green, 3) == 0;
    }
    assert_int_equal(reds, 1);
    assert_int_equal(greens, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_presets_keep_their_own_effects),
        cmocka_unit_test(a_scene_and_its_preset_each_have_their_own),
        cmocka_unit_test(a_preset_replaces_no_built_in_effect),
        cmocka_unit_test(a_scenes_effects_leave_built_in_presets_and_readers_alone),
        cmocka_unit_test(the_default_rig_and_a_panorama_are_built_in),
        cmocka_unit_test(an_added_effect_is_the_working_folders_even_if_the_scene_used_the_name),
        cmocka_unit_test(effects_of_one_name_are_revised_apart),
        cmocka_unit_test(effects_of_one_name_are_exported_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
