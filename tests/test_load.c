/* What a scene's keys, presets and --set paths turn into. */
#include <limn/particles.h>

#include "base/text.h"
#include "support/geometry.h"

#define TINT                                                                                       \
    "// A tint.\nuniform float amount = 1.0; // 0..4: How much.\n"                                 \
    "void surface(inout vec3 albedo) { albedo *= amount; }\n"
#define LAMP                                                                                       \
    "materials:\n  lamp: {roughness: 0.25, effects: [{tint: {amount: 2}}]}\n"                      \
    "objects: [{shape: box, position: [0, 1, 0], material: lamp}]\n"                               \
    "lights: [{position: [1, 0, 0], radius: 3}]\npreview: [{shape: plane}]\n"

static void assert_placed(const limn_placement *placement, double time, float x, float y, float z) {
    limn_mat4 world;
    limn_placement_at(placement, time, 0, world);
    assert_point(world + 12, x, y, z, 1e-4);
}

static int write_files(void **state) {
    (void)state;
    test_write("effects/tint.glsl", TINT);
    test_write("props/lamp.yaml", LAMP);
    return 0;
}

static void keys_reach_the_scene(void **state) {
    (void)state;
    limn_document *document = test_load(
        "version: 1\nsize: [64, 32]\nsamples: 1\ntonemap: aces\nbackground: \"#ff000080\"\n"
        "camera: {path: [{time: 0, position: [0, 0, 9], look_at: [1, 2, 3]}], fov: 20}\n"
        "lights: [{position: [1, 2, 3], mode: vertex, color: \"#808080\"}]\n"
        "wind: {speed: 3, gusts: [{start: 1}]}\n"
        "player: {path: {points: [[0, 0, 0], [3, 0, 0], [3, 0, 1]], duration: 8}}\n"
        "objects: [{shape: box, position: [1, 0, 0], path: [[0, 0, 0, 0], [2, 0, 4, 0]]}]\n");
    const limn_scene *scene = document->scene;
    assert_int_equal(scene->size[1], 32);
    assert_int_equal(scene->tonemap, LIMN_TONEMAP_ACES);
    assert_float_equal(scene->background[3], 128 / 255.0, 1e-6);
    assert_point(scene->camera.look_path->keys[0].value, 1, 2, 3, 1e-4);
    assert_true(scene->lights[0]->per_vertex);
    assert_float_equal(scene->lights[0]->color[0], 0.21586, 1e-4);
    assert_int_equal(scene->wind.gust_count, 1);
    assert_float_equal(scene->player.path->keys[1].time, 6, 1e-6);
    assert_float_equal(document->duration, 8, 1e-6);
    assert_placed(&scene->objects[0]->placement, 1, 1, 2, 0);
    limn_document_destroy(document);
}

static void the_default_rig_gives_way_to_any_named_light(void **state) {
    (void)state;
    static const struct {
        const char *yaml;
        bool has_sun, has_environment;
    } cases[] = {{"{}", true, true},
                 {"ambient: 0.1", false, false},
                 {"lights: []", false, false},
                 {"sun: {intensity: 2}", true, false},
                 {"{sun: false, background: sky}", false, true},
                 {"{sun: {}, background: sky, environment: none}", true, false},
                 {"{ambient: 0.1, default_rig: true}", true, true}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document = test_load(cases[i].yaml);
        assert_int_equal(document->scene->sun.intensity > 0, cases[i].has_sun);
        assert_int_equal(document->scene->environment != NULL, cases[i].has_environment);
        limn_document_destroy(document);
    }
}

static void like_objects_share_meshes_and_materials(void **state) {
    (void)state;
    limn_text yaml = {0};
    limn_text_add(&yaml, "objects:\n");
    for (int i = 0; i < 2000; i++)
        limn_text_printf(&yaml,
                         "- {shape: sphere, radius: %d, position: [%d, 0, 0], material: {metallic: "
                         "%d}, effects: [tint]}\n",
                         1 + i % 2, i, i % 4 / 2);
    limn_document *document = test_load(yaml.bytes);
    limn_object *const *objects = document->scene->objects;
    assert_int_equal(document->material_count, 2);
    assert_ptr_equal(objects[0]->mesh, objects[1998]->mesh);
    assert_ptr_not_equal(objects[0]->mesh, objects[1]->mesh);
    assert_string_not_equal(document->materials[0]->name, document->materials[1]->name);
    limn_document_destroy(document);
    limn_text_free(&yaml);
}

static void a_preset_is_placed_whole_and_changed_by_name(void **state) {
    (void)state;
    limn_document *document = test_load(
        "materials:\n  lamp: {preset: props/lamp.yaml, tint: {amount: 3}, effects: [tint]}\n"
        "objects:\n- {preset: props/lamp.yaml, position: [5, 0, 0], rotation: [0, 90, 0], scale: "
        "2}\n"
        "- {preset: props/lamp.yaml, materials: {lamp: {roughness: 1}}}\n"
        "- {preset: props/lamp.yaml, instances: [[0, 0, 1], [0, 0, 2]]}\n");
    const limn_scene *scene = document->scene;
    const limn_material *mine = limn_document_material(document, "lamp", NULL);
    assert_int_equal(mine->effects.count, 2);
    assert_float_equal(test_value(mine->effects.layers[0], "amount")[0], 3, 0);
    assert_float_equal(test_value(mine->effects.layers[1], "amount")[0], 1, 0);
    assert_int_equal(scene->object_count, 3);
    assert_int_equal(scene->light_count, 4);
    assert_placed(&scene->objects[0]->placement, 0, 5, 2, 0);
    assert_placed(&scene->lights[0]->placement, 0, 5, 0, -2);
    assert_float_equal(scene->lights[0]->radius, 6, 1e-4);
    assert_float_equal(test_value(scene->objects[0]->material->base, "roughness")[0], 0.25, 0);
    assert_float_equal(test_value(scene->objects[1]->material->base, "roughness")[0], 1, 0);
    assert_point(scene->objects[2]->instances[1].transform + 12, 0, 1, 2, 1e-4);
    assert_string_equal(limn_document_key(document, mine), "materials.lamp");
    assert_string_equal(limn_document_key(document, scene->objects[1]->material),
                        "objects.1.materials.lamp");
    assert_int_equal(document->file_count, 3);
    limn_document_destroy(document);
}

static void sets_reach_any_key_and_leave_aliases_alone(void **state) {
    (void)state;
    const char *path = test_write("set.yaml", "materials:\n  a: &a {effects: [tint]}\n  b: *a\n"
                                              "  c.001: {preset: props/lamp.yaml}\n"
                                              "objects:\n- {shape: box, position: [1, 2, 3]}\n"
                                              "- {name: ball, shape: sphere, material: b}\n");
    static const char *const sets[] = {"materials.a.effects.tint.amount=3",
                                       "materials.c.001.effects.tint.amount=4",
                                       "objects.0.position.y=7",
                                       "objects.ball.material.metallic=1",
                                       "background=#ffffff",
                                       "lights.0.radius=2",
                                       "objects.2={shape: quad}"};
    limn_document *document = test_load_input(path, &(limn_load_options){.sets = {sets, 7}});
    const limn_scene *scene = document->scene;
    for (size_t i = 0; i < 3; i++) {
        const limn_stack *stack = &document->materials[i]->effects;
        assert_int_equal(stack->count, 1);
        assert_float_equal(test_value(stack->layers[0], "amount")[0], ((float[]){3, 1, 4})[i], 0);
    }
    assert_placed(&scene->objects[0]->placement, 0, 1, 7, 3);
    assert_float_equal(test_value(scene->objects[1]->material->base, "metallic")[0], 1, 0);
    assert_int_equal(scene->objects[1]->material->effects.count, 1);
    assert_point(scene->background, 1, 1, 1, 1e-4);
    assert_float_equal(scene->lights[0]->radius, 2, 0);
    assert_int_equal(scene->object_count, 3);
    limn_document_destroy(document);
}

static void an_added_effect_goes_where_its_stages_belong(void **state) {
    (void)state;
    test_write("effects/dim.glsl", "// Dims.\nvoid screen(inout vec3 color) { color *= 0.5; }\n");
    static const char *const effects[] = {"tint: {amount: 2}", "dim"};
    limn_document *document = test_load_input(test_write("add.yaml", "{}"),
                                              &(limn_load_options){.effects = {effects, 2}});
    assert_int_equal(document->scene->effects.count, 1);
    assert_int_equal(document->scene->post.count, 1);
    limn_document_destroy(document);
}

static void rows_are_read_by_their_columns(void **state) {
    (void)state;
    test_write("rows.json", "[[1, 2, 1.5707963, 2, 0.5], [3, 4, 0, 1, 1]]");
    limn_document *document = test_load(
        "objects:\n- {shape: blade, instances: {file: rows.json, columns: [x, z, "
        "yaw_radians, scale, g]}}\n"
        "- {shape: blade, instances: [{position: [1, 2, 3], roll: 180}]}\n"
        "- {shape: blade, instances: []}\n"
        "lights: {file: rows.json, columns: [x, y, skip, intensity, b], radius: 5, srgb: on}\n");
    const limn_scene *scene = document->scene;
    const limn_instance *first = scene->objects[0]->instances;
    assert_point(first->transform + 12, 1, 0, 2, 1e-4);
    assert_point(first->transform + 8, 2, 0, 0, 1e-4);
    assert_point(first->color, 1, 0.5F, 1, 1e-4);
    assert_float_equal(scene->objects[1]->instances[0].angle, 3.14159, 1e-4);
    assert_true(scene->objects[2]->hidden);
    assert_placed(&scene->lights[1]->placement, 0, 3, 4, 0);
    assert_point(scene->lights[0]->color, 1, 1, 0.21404F, 1e-4);
    assert_float_equal(scene->lights[0]->intensity * scene->lights[0]->radius, 10, 0);
    limn_document_destroy(document);
}

static void a_scale_sizes_each_copy_and_leaves_their_places(void **state) {
    (void)state;
    limn_document *document = test_load("objects: [{shape: box, scale: [2, 0.1, 1], instances: "
                                        "[{position: [10, 5, 0], rotation: [0, 0, 90]}]}]");
    const limn_box box = limn_object_bounds(document->scene, document->scene->objects[0], 0);
    assert_point(box.min, 9.95F, 4, -0.5F, 1e-4);
    assert_point(box.max, 10.05F, 6, 0.5F, 1e-4);
    limn_document_destroy(document);
}

static void a_folder_stands_for_its_one_model(void **state) {
    (void)state;
    static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    test_write("thing/thing.obj", triangle);
    limn_document *document = test_load_input(test_path("thing"), NULL);
    assert_int_equal(document->scene->object_count, 1);
    limn_document_destroy(document);
    test_write("thing/other.obj", triangle);
    limn_error error;
    assert_null(limn_load(test_path("thing"), NULL, &error));
    test_assert_contains(error.message, "name a file in it");
}

static void a_small_subject_on_wide_ground_is_not_clipped(void **state) {
    (void)state;
    const test_picture picture = test_render(
        "{size: [16, 16], camera: {position: [0, 0.01, 0.05], look_at: [0, 0.01, 0]}, ambient: 1,"
        " objects: [{shape: plane, size: 2000, material: {albedo: 0}},"
        " {shape: sphere, radius: 0.01, position: [0, 0.01, 0]}]}",
        0);
    assert_between(test_pixel(picture, 8, 8)[0], 250, 255);
}

/* They share one survey of the ground, which must not show in where they stand. */
static void scatters_on_one_ground_keep_to_their_own_plots(void **state) {
    (void)state;
#define LAND "objects:\n- {shape: terrain, size: 40, segments: 64, height: 6}\n"
#define BAND                                                                                       \
    "- {shape: blade, scatter: {on: 0, count: 200, height: [0.5, 1], slope: [5, 40], area: 30}}\n"
    limn_document *alone = test_load(LAND BAND);
    limn_document *last = test_load(LAND "- {shape: blade, scatter: {on: 0, area: 5}}\n" BAND);
    const limn_instance *band = last->scene->objects[2]->instances;
    assert_memory_equal(alone->scene->objects[1]->instances, band, 200 * sizeof *band);
    for (size_t i = 0; i < 200; i++) {
        assert_between(band[i].transform[12], -15.001, 15.001);
        assert_between(band[i].transform[13], 0.499, 1.001);
    }
    limn_document_destroy(alone);
    limn_document_destroy(last);
}

static void scatter_stands_on_an_object_listed_later(void **state) {
    (void)state;
    limn_document *document =
        test_load("objects:\n- {shape: blade, scatter: {count: 50, on: shelf}}\n"
                  "- {name: shelf, shape: plane, position: [0, 3, 0]}\n");
    const limn_object *grass = document->scene->objects[1];
    assert_int_equal(grass->instance_count, 50);
    for (size_t i = 0; i < grass->instance_count; i++)
        assert_float_equal(grass->instances[i].transform[13], 3, 1e-3);
    limn_document_destroy(document);
}

static void particles_are_blended_billboards_unless_told_otherwise(void **state) {
    (void)state;
    limn_document *document =
        test_load("materials: {plain: {}}\nobjects:\n- {particles: {size: [1, 2, 0], color: [1, 0, "
                  "0]}, material: plain}\n"
                  "- {particles: {color: [\"#fff\", \"#000\"]}, material: {blend: add}}\n"
                  "- {particles: {}, shape: box, material: plain}\n");
    limn_object *const *objects = document->scene->objects;
    assert_int_equal(limn_material_look(objects[0]->material).blend, LIMN_BLEND_ALPHA);
    assert_int_equal(limn_material_look(objects[1]->material).blend, LIMN_BLEND_ADD);
    assert_int_equal(limn_material_look(objects[1]->material).billboard, LIMN_BILLBOARD_ON);
    assert_int_equal(limn_material_look(objects[2]->material).billboard, LIMN_BILLBOARD_OFF);
    assert_float_equal(limn_object_particles(objects[0])->size.keys[1].time, 0.5, 0);
    assert_int_equal(limn_object_particles(objects[0])->color.count, 1);
    assert_int_equal(limn_object_particles(objects[1])->color.count, 2);
    limn_document_destroy(document);
}

static void the_core_library_reads_a_material(void **state) {
    (void)state;
    limn_error error;
    limn_library *library = limn_library_create(&error);
    assert_non_null(limn_library_add_effect(library, "tint", "tint.glsl", TINT, &error));
    limn_material *material = limn_material_parse(library,
                                                  "{roughness: builtin:noise, unlit: yes, effects: "
                                                  "[tint, {tint: {amount: 2}}], order: [tint#2]}",
                                                  &error);
    test_require(material, &error);
    assert_int_equal(material->look.unlit, LIMN_ON);
    assert_int_equal(material->effects.count, 1);
    assert_float_equal(test_value(material->effects.layers[0], "amount")[0], 2, 0);
    assert_null(limn_material_parse(library, "albedo: a.png", &error));
    test_assert_contains(error.message, "builtin:");
    assert_null(limn_material_preset(library, "nothing", NULL));
    limn_material_release(material);
    limn_library_release(library);
}

static void every_preset_and_example_loads(void **state) {
    (void)state;
    for (size_t i = 0; limn_builtin_preset(i); i++)
        limn_document_destroy(
            test_load_input(test_format("preset:%s", limn_builtin_preset(i)), NULL));
    for (size_t i = 0; limn_builtin_example(i); i++)
        limn_document_destroy(
            test_load_input(test_format("example:%s", limn_builtin_example(i)), NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_reach_the_scene),
        cmocka_unit_test(the_default_rig_gives_way_to_any_named_light),
        cmocka_unit_test(like_objects_share_meshes_and_materials),
        cmocka_unit_test(a_preset_is_placed_whole_and_changed_by_name),
        cmocka_unit_test(sets_reach_any_key_and_leave_aliases_alone),
        cmocka_unit_test(an_added_effect_goes_where_its_stages_belong),
        cmocka_unit_test(rows_are_read_by_their_columns),
        cmocka_unit_test(a_scale_sizes_each_copy_and_leaves_their_places),
        cmocka_unit_test(a_folder_stands_for_its_one_model),
        cmocka_unit_test(a_small_subject_on_wide_ground_is_not_clipped),
        cmocka_unit_test(scatters_on_one_ground_keep_to_their_own_plots),
        cmocka_unit_test(scatter_stands_on_an_object_listed_later),
        cmocka_unit_test(particles_are_blended_billboards_unless_told_otherwise),
        cmocka_unit_test(the_core_library_reads_a_material),
        cmocka_unit_test(every_preset_and_example_loads)};
    return cmocka_run_group_tests(tests, write_files, NULL);
}
