/* A user's scene is exported as fully as a preset, and whatever is left out is named. */
#include <limn/export.h>
#include <string.h>

#include "base/file.h"
#include "support/program.h"

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void a_scene_keeps_its_emitters_meshes_and_lights(void **state) {
    (void)state;
    test_write("well.yaml", "materials: {stone: {}}\nlights: [{radius: 5}]\nobjects:\n"
                            "- {particles: {rate: 123}}\n- {shape: box, material: stone}\n"
                            "- {shape: box, material: stone, position: [2, 0, 0]}");
    assert_string_equal(test_limn(0, "export", "well.yaml", "--to=three", "-oweb").err, "");
    const char *module = test_read_text(test_path("web/well_scene.js"));
    test_assert_contains(module, "\"rate\": 123");
    test_assert_contains(module, "\"radius\": 5");
    assert_int_equal(count_of(module, "\"material\": \"stone\""), 2);
    assert_int_equal(count_of(module, "\"indices\": ["), 2);

    test_limn(0, "export", "well.yaml", "--to=godot4", "-ogame");
    const char *scene = test_read_text(test_path("game/well.tscn"));
    test_assert_contains(scene, "GPUParticles3D");
    test_assert_contains(scene, "OmniLight3D");
    assert_int_equal(count_of(scene, "\"MeshInstance3D"), 2);
    assert_int_equal(count_of(scene, "type=\"ArrayMesh"), 2);

    test_assert_contains(test_limn(0, "export", "well.yaml", "--to=unity", "-ounity").err,
                         "not its emitters and lights, nor its meshes");
}

static void a_copy_of_a_preset_exports_as_the_preset_does(void **state) {
    (void)state;
    static const char *const presets[] = {"portal", "lava", "glass"};
    for (size_t i = 0; i < LIMN_COUNT(presets); i++) {
        const char *name = presets[i], *copy = test_format("%s.yaml", name);
        test_write(copy, test_read_text(test_format(LIMN_SOURCE_DIR "/presets/%s", copy)));
        test_limn(0, "export", copy, "--to=three", "-ocopy");
        test_limn(0, "export", test_format("preset:%s", name), "--to=three", "-opreset");
    }
    test_expect(0, test_run("diff", "-r", "-x", ".limn-export", "copy", "preset"));
}

static void a_preview_stays_behind_whatever_is_added(void **state) {
    (void)state;
    const char *files =
        test_limn(0, "export", "preset:lava", "--effect=near_clip", "--to=nwn", "-onwn").out;
    assert_int_equal(count_of(files, ".mtr"), 1);
    const char *material = test_read_text(test_path("nwn/lava.mtr"));
    test_assert_contains(material, "near_clip_distance");
    assert_null(strstr(material, "fog_density"));

    files = test_limn(0, "export", "preset:lava", "--effect=outline", "--to=glsl", "-oink").out;
    test_assert_contains(files, "outline.json");
    assert_null(strstr(files, "bloom"));
    files = test_limn(0, "export", "preset:lava", "--set=post.bloom.intensity=0.5", "--to=glsl",
                      "-obright")
                .out;
    test_assert_contains(files, "bloom.json");
}

/* As the studio does it: the text has no file yet. */
static void an_unsaved_preset_leaves_its_preview_too(void **state) {
    (void)state;
    const limn_load_options load = {.text = test_read_text(LIMN_SOURCE_DIR "/presets/lava.yaml")};
    const limn_export_options options = {"godot4", .scene_name = "lava", .preview_fog = true};
    limn_error error;
    limn_document *document =
        limn_load_for_export(test_path("unsaved.yaml"), &load, &options, &error);
    test_require(document && limn_save_export(test_renderer(LIMN_OPENGL), document,
                                              test_path("draft"), &options, &error),
                 &error);
    limn_document_destroy(document);
    assert_int_equal(count_of(test_read_text(test_path("draft/.limn-export")), ".tres"), 1);
    assert_int_equal(count_of(test_read_text(test_path("draft/lava.tscn")), "material_override"),
                     1);
    test_assert_contains(test_read_text(test_path("draft/lava.tres")), "fog_density");
}

static void what_is_left_out_is_named(void **state) {
    (void)state;
    test_write("busy.yaml",
               "camera: {position: [0, 1, 5]}\ntonemap: aces\nwind: {gusts: [{start: 1}]}\n"
               "materials: {m: {roughness: {0: 0.1, 1: 0.9}}}\npost: [bloom]\nobjects:\n"
               "- {name: top, shape: box, spin: [0, 90, 0], material: m}\n"
               "- {name: cart, shape: box, path: {0: [0, 0, 0], 1: [1, 0, 0]}, material: m}\n");
    static const char *const losses[] = {"camera, tonemap, wind.gusts", "roughness is animated",
                                         "top: it moves, but its spin",
                                         "cart: it moves, but its path"};
    const char *said = test_limn(0, "export", "busy.yaml", "--to=godot4", "-obusy").err;
    for (size_t i = 0; i < LIMN_COUNT(losses); i++)
        test_assert_contains(said, losses[i]);
    said = test_limn(0, "export", "busy.yaml", "--to=glsl", "-oone", "--material=m").err;
    test_assert_contains(said, "'bloom' is left out");
    test_write("shown.yaml", "materials: {shown: {}}\npreview: []\npost: [bloom]");
    test_assert_contains(test_limn(0, "export", "shown.yaml", "--to=nwn", "-oshown").err,
                         "its post is left out");
}

static void what_an_engine_draws_otherwise_is_named(void **state) {
    (void)state;
    const char *scene = "lights: [{mode: %s}]\nfog: %s\npost: [outline, watercolor]\nobjects:\n"
                        "- {name: cards, shape: quad, material: {blend: %s},\n"
                        "   instances: [{roll: %d}, {position: [0, 0, 1]}]}";
    test_write("odd.yaml", test_format(scene, "vertex", "{density: 0.2}", "alpha", 30));
    static const char *const losses[] = {
        "mode: vertex", "outline: in an engine it does not see fog", "watercolor: in an engine",
        "cards: its instances are drawn as listed"};
    const char *said = test_limn(0, "export", "odd.yaml", "--to=three", "-oodd").err;
    for (size_t i = 0; i < LIMN_COUNT(losses); i++)
        test_assert_contains(said, losses[i]);
    test_write("odd.yaml", test_format(scene, "pixel", "false", "opaque", 0));
    assert_string_equal(test_limn(0, "export", "odd.yaml", "--to=three", "-oodd").err, "");
}

static void a_scenes_file_takes_no_pieces_name(void **state) {
    (void)state;
    test_write("bloom.yaml", "materials: {bloom_scene: {}}\npost: [bloom]\n"
                             "objects: [{shape: box, material: bloom_scene}]");
    test_limn(0, "export", "bloom.yaml", "--to=godot4", "-oclash");
    test_assert_contains(test_read_text(test_path("clash/bloom.tscn")), "bloom.gd");
    test_assert_contains(test_read_text(test_path("clash/bloom_scene.tscn")), "MeshInstance3D");
    test_limn(0, "export", "bloom.yaml", "--to=three", "-oclash3");
    test_assert_contains(test_read_text(test_path("clash3/bloom_scene.js")),
                         "import('./bloom_scene_2.js')");
}

static void hear(void *said, const char *message) {
    *(const char **)said = test_format("%s%s\n", *(const char **)said, message);
}

static void a_skin_is_exported_as_it_is_posed(void **state) {
    (void)state;
    limn_document *document = test_load("objects: [{shape: box, path: {0: 0, 1: [1, 0, 0]}}]");
    limn_object *object = document->scene->objects[0];
    const limn_joint joint = {0, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    const limn_mesh_data data = {3,
                                 (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                                 .joint_indices = (const uint16_t[12]){0},
                                 .joint_weights = (const float[12]){[0] = 1, [4] = 1, [8] = 1},
                                 .joint_count = 1,
                                 .joints = &joint};
    limn_mesh_release(object->mesh);
    object->mesh = limn_mesh_create(&data, NULL);
    object->placement.rig = limn_rig_create(1, NULL);
    limn_node *node = object->placement.rig->nodes;
    node->position[2] = 7;
    node->scale_track = limn_track_retain(object->placement.path);
    const char *said = "";
    const limn_export_desc desc = {"three", document->scene,   document->materials,
                                   1,       .scene_name = "s", .log = {hear, &said}};
    limn_export *files = limn_export_create(&desc, NULL);
    test_assert_contains(files->files[files->count - 1].text, "\"position\": [0,0,7,0,0,7,0,0,7]");
    test_assert_contains(said, "its rig's animation is not exported");
    limn_export_destroy(files);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_keeps_its_emitters_meshes_and_lights),
        cmocka_unit_test(a_copy_of_a_preset_exports_as_the_preset_does),
        cmocka_unit_test(a_preview_stays_behind_whatever_is_added),
        cmocka_unit_test(an_unsaved_preset_leaves_its_preview_too),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(what_an_engine_draws_otherwise_is_named),
        cmocka_unit_test(a_scenes_file_takes_no_pieces_name),
        cmocka_unit_test(a_skin_is_exported_as_it_is_posed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
