/* Presets that a game places, plays, moves and stops. */
#include <limn/limn.h>
#include <math.h>

#include "scene/space.h"
#include "support/support.h"

#define STAGE                                                                                      \
    "size: [96, 96]\nsamples: 1\nbackground: '#101018'\nambient: '#505060'\n"                      \
    "camera: {position: [1.4, 1.25, 2.7], look_at: [0, 0.5, 0], near: 0.1, far: 50}\n"             \
    "objects:\n- {shape: plane, size: [8, 8]}\n"

/* Something of each kind that has a time of its own. */
#define BLAST(start, later)                                                                        \
    "materials: {red: {albedo: '#ff4020', unlit: true}}\nobjects:\n"                               \
    "- {name: shell, shape: box, size: 0.2, material: red,\n"                                      \
    "   path: {" start ": [0, 0, 0], " later ": [1, 1, 0]}}\n"                                     \
    "- particles: {burst: 30, start: " start ", life: 1, life_variation: 0, spread: 180}\n"        \
    "  material: red\n"

static const char blast[] = BLAST("0", "1") "lights: [{position: [0, 1, 0], intensity: 2}]\n";
static const limn_vec3 origin = {0, 0, 0};
static limn_error error;

static limn_preset *parse(const limn_scene *scene, const char *yaml) {
    limn_preset *preset = limn_preset_parse(scene->library, yaml, &error);
    test_require(preset, &error);
    return preset;
}

/* The copy is left holding the only reference. */
static limn_placed place_text(limn_scene *scene, const char *yaml) {
    limn_preset *preset = parse(scene, yaml);
    const limn_placed placed = limn_preset_place(preset, scene, origin, &error);
    limn_preset_release(preset);
    test_require(placed, &error);
    return placed;
}

static limn_placed play_text(limn_scene *scene, const char *yaml, double time) {
    limn_preset *preset = parse(scene, yaml);
    const limn_placed placed = limn_preset_play(preset, scene, origin, time, &error);
    limn_preset_release(preset);
    test_require(placed, &error);
    return placed;
}

static int worst(test_picture a, test_picture b) {
    return test_compare(a, b).worst;
}

static void every_built_in_draws_as_in_a_scene_file(void **state) {
    (void)state;
    int placed = 0;
    const char *name;
    for (size_t i = 0; (name = limn_builtin_preset(i)); i++) {
        limn_document *game = test_load(STAGE);
        if (limn_scene_add_preset(game->scene, name, (limn_vec3){0.2F, 0, -0.1F}, &error)) {
            const test_picture drawn = test_draw(game->scene, 0.7);
            const char *yaml = test_format(STAGE "- {preset: %s, position: [0.2, 0, -0.1]}", name);
            if (worst(drawn, test_render(yaml, 0.7)) > 0)
                test_fault("%s differs", name);
            placed++;
        } else {
            test_assert_contains(error.message, "limn_material_preset");
        }
        limn_document_destroy(game);
    }
    assert_true(placed >= 10);
    test_assert_no_faults();
}

static const char carousel[] =
    "objects:\n"
    "- {shape: cone, radius: 0.1, height: 0.4, spin: [0, 0, 40], path: {0: [0, 0, 0], 2: [0, 1, "
    "1]}}\n"
    "- {particles: {size: 0.1, gravity: [0, -1, 0]}, position: [0.4, 0, 0], spin: [50, 0, 0]}\n"
    "lights: [{position: [0.3, 0.4, 0], radius: 1}]\n";

static mat4s carousel_pose(void) {
    const mat4s turned = glms_rotate_y(glms_translate_make(limn_xyz(-0.3F, 0.2F, 0)), glm_rad(60));
    return glms_scale_uni(turned, 1.5F);
}

static test_picture carousel_from_a_file(void) {
    test_write("carousel.yaml", carousel);
    return test_render(
        STAGE
        "- {preset: carousel.yaml, position: [-0.3, 0.2, 0], rotation: [0, 60, 0], scale: 1.5}",
        0.9);
}

static void a_matrix_moves_turns_and_scales_it(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    const limn_placed placed = place_text(game->scene, carousel);
    limn_placed_move(game->scene, placed, (float *)glms_scale_make(limn_xyz(3, 3, 3)).raw);
    limn_placed_move(game->scene, placed, (float *)carousel_pose().raw);
    assert_between(limn_placed_get_parts(game->scene, placed).lights[0]->radius, 1.499, 1.501);
    assert_in_range(worst(test_draw(game->scene, 0.9), carousel_from_a_file()), 0, 1);
    limn_document_destroy(game);
}

static void it_looks_the_same_in_inches_with_z_up(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    scene->up = LIMN_Z_UP;
    scene->metres_per_unit = 0.0254F;
    const mat4s from = limn_scene_from_metres(scene);
    limn_put16(scene->objects[0]->placement.transform, from);
    limn_put3(scene->camera.position, limn_apply(&from, limn_v3(scene->camera.position), 1));
    limn_put3(scene->camera.look_at, limn_apply(&from, limn_v3(scene->camera.look_at), 1));
    scene->camera.near_plane = scene->camera.far_plane = 0;
    const mat4s pose =
        glms_mat4_mul(from, glms_mat4_mul(carousel_pose(), limn_scene_to_metres(scene)));
    limn_placed_move(scene, place_text(scene, carousel), (const float *)pose.raw);
    assert_between(test_compare(test_draw(scene, 0.9), carousel_from_a_file()).mean, 0, 0.02);
    limn_document_destroy(game);
}

static void a_jump_draws_nothing_along_the_way(void **state) {
    (void)state;
    for (int jumps = 0; jumps < 2; jumps++) {
        limn_document *game = test_load(STAGE);
        limn_scene *scene = game->scene;
        const test_picture empty = test_draw(scene, 0);
        const limn_placed placed =
            place_text(scene, "objects: [particles: {rate: 3000, size: 0.1, color: [[1, 0, 0]]}]");
        limn_placed_move(scene, placed, (float *)glms_translate_make(limn_xyz(-6, 0.3F, 0)).raw);
        test_redraw(scene, 1);
        (jumps ? limn_placed_jump : limn_placed_move)(
            scene, placed, (float *)glms_translate_make(limn_xyz(6, 0.3F, 0)).raw);
        assert_int_equal(worst(test_redraw(scene, 1.1), empty) > 1, !jumps);
        limn_document_destroy(game);
    }
}

static void placing_counts_from_the_last_frame(void **state) {
    (void)state;
    test_write("later.yaml", BLAST("400", "401"));
    const test_picture expected = test_render(STAGE "- {preset: later.yaml}", 400.5);
    limn_document *game = test_load(STAGE);
    test_draw(game->scene, 400);
    place_text(game->scene, BLAST("0", "1"));
    assert_in_range(worst(test_redraw(game->scene, 400.5), expected), 0, 1);
    limn_document_destroy(game);
}

static void it_faces_its_path_with_z_up(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    scene->up = LIMN_Z_UP;
    place_text(scene,
               "objects: [{shape: box, face_path: true, path: {0: [0, 0, 0], 2: [3, 1, 4]}}]");
    mat4s world;
    limn_placement_at(&scene->objects[1]->placement, 1, 0, (float *)world.raw);
    assert_between(glms_vec3_distance(limn_v3(world.raw[1]), limn_xyz(0, 0, 1)), 0, 1e-5);
    assert_between(glms_vec3_distance(limn_v3(world.raw[2]), limn_xyz(0.6F, -0.8F, 0)), 0, 1e-5);
    assert_true(limn_scene_add_light(scene, &error)->placement.z_up);
    limn_document_destroy(game);
}

static void playing_delays_bursts_and_paths(void **state) {
    (void)state;
    test_write("later.yaml", BLAST("100", "101"));
    const test_picture expected = test_render(STAGE "- {preset: later.yaml}", 100.5);
    limn_document *game = test_load(STAGE);
    const test_picture empty = test_draw(game->scene, 0);
    play_text(game->scene, BLAST("0", "1"), 100);
    assert_true(worst(empty, expected) > 30);
    assert_in_range(worst(test_redraw(game->scene, 100.5), expected), 0, 1);
    limn_document_destroy(game);
}

static void a_played_preset_appears_runs_and_frees_itself(void **state) {
    (void)state;
    for (int start = 0; start <= 5; start += 5) {
        limn_document *game = test_load(STAGE);
        limn_scene *scene = game->scene;
        const test_picture empty = test_draw(scene, 0);
        const limn_placed fire = limn_scene_play_preset(scene, "campfire", origin, start, &error);
        test_require(fire, &error);
        assert_in_range(worst(test_redraw(scene, start - 0.01), empty), 0, 1);
        const limn_object *flames = limn_placed_find(scene, fire, "flames");
        const limn_box unborn = limn_object_bounds(scene, flames, start - 0.01);
        assert_true(limn_box_is_empty(&unborn));
        assert_true(worst(test_redraw(scene, start + 1), empty) > 100);
        /* Its duration is 2 seconds, and its smoke lives for 1.6 more. */
        assert_true(worst(test_redraw(scene, start + 2.2), empty) > 100);
        assert_true(limn_placed_get_parts(scene, fire).objects[0]->hidden);
        assert_in_range(worst(test_redraw(scene, start + 3.59), empty), 0, 4);
        assert_true(limn_placed_exists(scene, fire));
        test_redraw(scene, start + 3.61);
        assert_false(limn_placed_exists(scene, fire));
        assert_int_equal(scene->object_count, 1);
        assert_int_equal(scene->light_count, 0);
        limn_document_destroy(game);
    }
}

static void the_light_of_a_burst_fades_with_its_particles(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    test_draw(game->scene, 0);
    const limn_placed placed = play_text(game->scene, test_format("%sduration: 3", blast), 1);
    const limn_placed_parts parts = limn_placed_get_parts(game->scene, placed);
    parts.lights[0]->intensity = 8;
    const double moments[][3] = {{0.5, 0, 0}, {1, 8, 1}, {1.5, 2, 1}, {2, 0, 1}, {3.9, 0, 1}};
    for (size_t i = 0; i < LIMN_COUNT(moments); i++) {
        test_redraw(game->scene, moments[i][0]);
        assert_float_equal(parts.lights[0]->intensity, moments[i][1], 1e-4);
        assert_int_equal(!parts.objects[0]->hidden, moments[i][2]);
    }
    test_redraw(game->scene, 4);
    assert_false(limn_placed_exists(game->scene, placed));
    limn_document_destroy(game);
}

static void a_duration_is_given_or_found(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    const char *const texts[] = {"objects: [particles: {}]",
                                 "objects: [particles: {burst: 1, life: 2, life_variation: 0}]",
                                 "{objects: [particles: {}], duration: 3}"};
    for (size_t i = 0; i < LIMN_COUNT(texts); i++) {
        limn_preset *preset = parse(game->scene, texts[i]);
        assert_float_equal(limn_preset_duration(preset), i + 1.0, 1e-6);
        limn_preset_release(preset);
    }
    limn_document_destroy(game);
}

static void stopping_lets_particles_finish(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    const test_picture empty = test_draw(scene, 0);
    const limn_placed placed = place_text(
        scene, "objects: [particles: {life: 2, life_variation: 0, velocity: [0, 0.3, 0]}]");
    const test_picture running = test_redraw(scene, 10);
    limn_placed_stop(scene, placed, 10);
    limn_placed_stop(scene, placed, 50);
    limn_placed_stop(scene, placed, NAN);
    assert_int_equal(worst(test_redraw(scene, 10), running), 0);
    assert_true(worst(test_redraw(scene, 11), empty) > 30);
    assert_int_equal(worst(test_redraw(scene, 12), empty), 0);
    assert_int_equal(scene->object_count, 1);

    const limn_placed cancelled = play_text(scene, blast, 20);
    limn_placed_stop(scene, cancelled, 19.9);
    assert_in_range(worst(test_redraw(scene, 20), empty), 0, 1);
    assert_false(limn_placed_exists(scene, cancelled));
    limn_document_destroy(game);
}

static void prepared_copies_compile_nothing_and_batch(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    limn_renderer *renderer = test_renderer(LIMN_OPENGL);
    test_draw(scene, 0);
    limn_preset *posts = parse(scene, "objects: [{shape: box, size: 0.1}, {shape: cone}]");
    test_require(limn_prepare_preset(renderer, scene, "torch", &error), &error);
    test_require(limn_preset_prepare(posts, renderer, &error), &error);
    const size_t programs = limn_renderer_stats(renderer).programs_compiled;
    size_t draws = 0;
    for (int i = 0; i < 5; i++) {
        test_require(limn_preset_place(posts, scene, (limn_vec3){0.1F * i, 0, 0}, &error), &error);
        test_redraw(scene, 0);
        draws = i == 0 ? limn_renderer_stats(renderer).draw_calls : draws;
        assert_int_equal(limn_renderer_stats(renderer).draw_calls, draws);
    }
    const size_t objects = scene->object_count;
    for (int i = 0; i < 12; i++) {
        test_require(limn_scene_play_preset(scene, "torch", origin, 0.5 * i, &error), &error);
        test_redraw(scene, 0.5 * i + 0.2);
    }
    test_redraw(scene, 20);
    assert_int_equal(scene->object_count, objects);
    assert_int_equal(limn_renderer_stats(renderer).programs_compiled, programs);
    limn_preset_release(posts);
    limn_document_destroy(game);
}

static void each_play_has_other_particles(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    test_draw(game->scene, 0);
    play_text(game->scene, blast, 0);
    const test_picture first = test_redraw(game->scene, 0.5);
    play_text(game->scene, blast, 8);
    assert_true(worst(test_redraw(game->scene, 8.5), first) > 30);
    limn_document_destroy(game);
}

static void handles_and_parts_never_dangle(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    test_draw(scene, 0);
    const limn_placed gone = play_text(scene, blast, 0), robbed = play_text(scene, blast, 5);
    test_redraw(scene, 4);
    const limn_placed kept = place_text(scene, blast);
    const mat4s matrix = glms_mat4_identity();
    const limn_placed stale[] = {0, gone, kept + 1};
    for (size_t i = 0; i < LIMN_COUNT(stale); i++) {
        limn_placed_move(scene, stale[i], (const float *)matrix.raw);
        limn_placed_jump(scene, stale[i], (const float *)matrix.raw);
        limn_placed_stop(scene, stale[i], 0);
        limn_placed_remove(scene, stale[i]);
        assert_int_equal(limn_placed_get_parts(scene, stale[i]).object_count, 0);
        assert_null(limn_placed_find(scene, stale[i], "shell"));
    }
    assert_int_equal(scene->object_count, 5);

    const limn_placed_parts parts = limn_placed_get_parts(scene, robbed);
    limn_scene_remove_object(scene, limn_placed_find(scene, robbed, "shell"));
    limn_scene_remove_light(scene, parts.lights[0]);
    assert_true(!parts.objects[0] && parts.objects[1] && !parts.lights[0]);
    limn_placed_move(scene, robbed, (const float *)matrix.raw);
    test_redraw(scene, 5.5);

    /* A frame may list the objects of a copy that ends in it. */
    const limn_frame listing = {.time = 9, .objects = parts.objects + 1, .object_count = 1};
    test_require(limn_draw(test_renderer(LIMN_OPENGL), &listing, &error), &error);
    assert_false(limn_placed_exists(scene, robbed));
    test_redraw(scene, 9);
    limn_placed_remove(scene, kept);
    assert_int_equal(scene->object_count + scene->light_count, 1);
    limn_document_destroy(game);
}

static void bad_presets_name_their_fault(void **state) {
    (void)state;
    limn_document *game = test_load(STAGE);
    limn_scene *scene = game->scene;
    const char *const cases[][2] = {
        {"", "is a mapping"},
        {"objects: [", "preset:"},
        {"{objects: [shape: box], light: []}", "did you mean 'lights'"},
        {"objects: [shape: box, shape: spere]", "did you mean 'sphere'"},
        {"objects: [model: a.glb]", "limn_preset_load_file"},
        {"objects: [{shape: box, instances: a.json}]", "limn_preset_load_file"},
        {"objects: [{shape: box, material: a.mtr}]", "limn_preset_load_file"},
        {"objects: [{shape: box, material: {albedo: a.png}}]", "builtin:"},
        {"objects: [map: a.bsp]", "a map cannot"},
        {"{objects: [shape: box], duration: -1}", "duration"},
        {"{objects: [shape: box], version: 9}", "update limn"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        assert_null(limn_preset_parse(scene->library, cases[i][0], NULL));
        assert_null(limn_preset_parse(scene->library, cases[i][0], &error));
        test_assert_contains(error.message, cases[i][1]);
    }
    assert_false(limn_scene_add_preset(scene, "campfir", origin, &error));
    test_assert_contains(error.message, "did you mean 'campfire'");
    assert_false(limn_scene_add_preset(scene, "torch", (limn_vec3){NAN, 0, 0}, &error));
    assert_false(limn_scene_play_preset(scene, "torch", origin, INFINITY, &error));
    assert_false(limn_scene_add_preset(NULL, "torch", origin, &error));
    assert_false(limn_scene_add_preset(scene, NULL, origin, &error));
    assert_false(limn_preset_place(NULL, scene, origin, &error));
    assert_false(limn_prepare_preset(NULL, scene, "torch", &error));
    assert_null(limn_preset_load_file(scene->library, test_path("absent.yaml"), &error));
    test_assert_contains(error.message, "absent.yaml");
    assert_int_equal(scene->object_count + scene->light_count, 1);
    limn_document_destroy(game);
}

static void a_file_brings_pictures_models_and_effects(void **state) {
    (void)state;
    test_write_flat("props/paint.png", 40, 200, 90);
    test_write("props/sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    test_write("props/rows.json", "[[-0.5, 0.2, 0], [-0.9, 0.2, 0]]");
    test_write("props/effects/redden.glsl",
               "// Red.\nvoid surface(inout vec3 emission) { emission.r += 0.5; }\n");
    const char *path = test_write(
        "props/boat.yaml",
        "objects:\n- {model: sail.obj, effects: [redden]}\n- {preset: torch}\n"
        "- {shape: box, size: 0.3, material: {albedo: paint.png}, instances: rows.json}\n");
    limn_document *game = test_load(STAGE);
    limn_preset *boat = limn_preset_load_file(game->scene->library, path, &error);
    test_require(boat && limn_preset_place(boat, game->scene, origin, &error), &error);
    limn_preset_release(boat);
    const test_picture drawn = test_draw(game->scene, 1);
    assert_int_equal(worst(drawn, test_render(STAGE "- {preset: props/boat.yaml}", 1)), 0);
    limn_document_destroy(game);
}

static void playing_delays_a_models_animation(void **state) {
    (void)state;
    test_write("lift.mdl", "newmodel lift\nbeginmodelgeom lift\nnode dummy lift\nparent NULL\n"
                           "endnode\nnode trimesh deck\nparent lift\nverts 3\n0 0 0\n1 0 0\n0 1 0\n"
                           "faces 1\n0 1 2 1 0 0 0 1\nendnode\nendmodelgeom lift\n"
                           "newanim default lift\nlength 4\nnode trimesh deck\nparent lift\n"
                           "positionkey 2\n0 0 0 0\n4 0 0 4\nendnode\ndoneanim default lift\n"
                           "donemodel lift\n");
    const char *path = test_write("lift.yaml", "objects: [{model: lift.mdl, animation_speed: 2}]");
    limn_document *game = test_load(STAGE);
    limn_preset *lift = limn_preset_load_file(game->scene->library, path, &error);
    test_require(lift && limn_preset_play(lift, game->scene, origin, 7.3, &error), &error);
    assert_float_equal(limn_preset_duration(lift), 2, 1e-6);
    assert_between(limn_object_bounds(game->scene, game->scene->objects[1], 7.8).min[1], 0.99,
                   1.01);
    limn_preset_release(lift);
    limn_document_destroy(game);
}

static void a_models_animated_light_is_refused(void **state) {
    (void)state;
    test_write("lamp.mdl", "newmodel lamp\nbeginmodelgeom lamp\nnode dummy lamp\nparent NULL\n"
                           "endnode\nnode light bulb\nparent lamp\ncolor 1 1 1\nradius 5\nendnode\n"
                           "endmodelgeom lamp\nnewanim default lamp\nlength 1\nnode light bulb\n"
                           "parent lamp\ncolorkey 2\n0 1 1 1\n1 1 0 0\nendnode\n"
                           "doneanim default lamp\ndonemodel lamp\n");
    limn_library *library = limn_library_create(&error);
    const char *path = test_write("lamp.yaml", "objects: [model: lamp.mdl]");
    assert_null(limn_preset_load_file(library, path, &error));
    test_assert_contains(error.message, "animation: none");
    test_write("lamp.yaml", "objects: [{model: lamp.mdl, animation: none}]");
    limn_preset *still = limn_preset_load_file(library, path, &error);
    test_require(still, &error);
    limn_preset_release(still);
    limn_library_release(library);
}

int main(void) {
    test_compile_quickly();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_draws_as_in_a_scene_file),
        cmocka_unit_test(a_matrix_moves_turns_and_scales_it),
        cmocka_unit_test(it_looks_the_same_in_inches_with_z_up),
        cmocka_unit_test(a_jump_draws_nothing_along_the_way),
        cmocka_unit_test(placing_counts_from_the_last_frame),
        cmocka_unit_test(it_faces_its_path_with_z_up),
        cmocka_unit_test(playing_delays_bursts_and_paths),
        cmocka_unit_test(a_played_preset_appears_runs_and_frees_itself),
        cmocka_unit_test(the_light_of_a_burst_fades_with_its_particles),
        cmocka_unit_test(a_duration_is_given_or_found),
        cmocka_unit_test(stopping_lets_particles_finish),
        cmocka_unit_test(prepared_copies_compile_nothing_and_batch),
        cmocka_unit_test(each_play_has_other_particles),
        cmocka_unit_test(handles_and_parts_never_dangle),
        cmocka_unit_test(bad_presets_name_their_fault),
        cmocka_unit_test(a_file_brings_pictures_models_and_effects),
        cmocka_unit_test(playing_delays_a_models_animation),
        cmocka_unit_test(a_models_animated_light_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
