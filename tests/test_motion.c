/* Tracks, rigs, placements, cameras and gusts: all that is a function of time. */
#include "base/memory.h"
#include "support/geometry.h"

/* A lap of a square with sides of 7 m, in 20 s. */
static const limn_key square[] = {
    {0, {0, 0, 0}}, {5, {7, 0, 0}}, {10, {7, 0, 7}}, {15, {0, 0, 7}}, {20, {0, 0, 0}}};
static const limn_vec3 origin = {0, 0, 0};

static limn_track *lap(limn_easing easing, double period) {
    return test_track(square, LIMN_COUNT(square), easing, period);
}

static vec3s at(const limn_track *track, double time, double loop) {
    limn_vec4 value;
    limn_track_sample(track, time, loop, value);
    return limn_v3(value);
}

static void tracks_hold_repeat_and_fit_a_loop(void **state) {
    (void)state;
    limn_track *once = lap(LIMN_EASE_LINEAR, 0), *again = lap(LIMN_EASE_LINEAR, 20),
               *steps = lap(LIMN_EASE_STEP, 0);
    assert_point(at(once, 7.5, 0).raw, 7, 0, 3.5F, 1e-6);
    assert_point(at(once, -3, 0).raw, 0, 0, 0, 0);
    assert_point(at(once, 25, 0).raw, 0, 0, 0, 0);
    assert_point(at(steps, 9.9, 0).raw, 7, 0, 0, 0);
    assert_point(at(again, -5, 0).raw, 0, 0, 7, 1e-6);
    assert_point(at(again, TEST_THIRTY_DAYS + 0.001, 0).raw, 0.0014F, 0, 0, 1e-6);
    assert_point(at(again, 1, 4).raw, 7, 0, 0, 1e-6);
    assert_point(at(again, 11, 44).raw, 7, 0, 7, 1e-5);
    limn_track_release(once);
    limn_track_release(again);
    limn_track_release(steps);

    limn_error error;
    assert_null(limn_track_create((limn_key[]){{1, {0}}, {0, {0}}}, 2, LIMN_EASE_STEP, 0, &error));
    test_assert_contains(error.message, "key 2 is earlier");
    assert_null(limn_track_create(square, 0, LIMN_EASE_STEP, 0, NULL));
    assert_null(limn_track_create(square, 2, LIMN_EASE_STEP, NAN, NULL));
}

static void a_spline_meets_its_keys_without_corners_and_keeps_a_pause(void **state) {
    (void)state;
    limn_track *track = lap(LIMN_EASE_SMOOTH, 20);
    for (size_t i = 0; i < LIMN_COUNT(square); i++) {
        const double time = square[i].time;
        const vec3s middle = glms_vec3_center(at(track, time - 0.01, 0), at(track, time + 0.01, 0));
        assert_point(middle.raw, square[i].value[0], 0, square[i].value[2], 1e-4);
    }
    limn_track_release(track);
    track =
        test_track((limn_key[]){{0, {0}}, {1, {4}}, {3, {4}}, {4, {9}}}, 4, LIMN_EASE_SMOOTH, 0);
    assert_point(at(track, 1.5, 0).raw, 4, 0, 0, 0);
    limn_track_release(track);
}

/* A root that turns a quarter about Z in a second, and a child one unit along its X. */
static limn_rig *arm(void) {
    const float half = GLM_SQRT1_2f;
    limn_rig *rig = limn_rig_create(2, NULL);
    assert_non_null(rig);
    /* The second key is negated: the same rotation, which must still be reached the short way. */
    rig->nodes[0].rotation_track = test_track(
        (limn_key[]){{0, {0, 0, 0, 1}}, {1, {0, 0, -half, -half}}}, 2, LIMN_EASE_ROTATION, 1);
    rig->nodes[1].parent = 0;
    rig->nodes[1].position[0] = 1;
    return rig;
}

static void a_rig_carries_children_at_its_speed(void **state) {
    (void)state;
    limn_rig *rig = arm();
    rig->speed = 0.5;
    limn_rig_pose(rig, TEST_THIRTY_DAYS + 2.0 / 3, 0);
    assert_point(rig->pose[1] + 12, sqrtf(0.75F), 0.5F, 0, 1e-5);
    limn_rig_release(rig);
}

static void placements_spin_and_face_their_path(void **state) {
    (void)state;
    limn_placement placement;
    limn_mat4 world;
    limn_placement_init(&placement);
    placement.transform[13] = 2;
    placement.offset[12] = 1;
    limn_placement_at(&placement, 5, 0, world);
    assert_point(world + 12, 1, 2, 0, 0);
    placement.spin[1] = placement.spin[2] = 90; /* Z takes X to Y, which Y then leaves alone */
    limn_placement_at(&placement, TEST_THIRTY_DAYS + 1, 0, world);
    assert_point(world + 12, 0, 3, 0, 1e-5);

    limn_placement_clear(&placement);
    placement.path = lap(LIMN_EASE_LINEAR, 0);
    placement.face_path = true;
    placement.transform[13] = 2;
    limn_placement_at(&placement, 12.5, 0, world);
    assert_point(world + 12, 3.5F, 2, 7, 1e-5);
    assert_point(world + 8, -1, 0, 0, 1e-5);
    limn_placement_at(&placement, 99, 0, world);
    assert_point(world + 8, 0, 0, -1, 1e-5);
    limn_placement_at(&placement, -99, 0, world);
    assert_point(world + 8, 1, 0, 0, 1e-5);
    limn_placement_clear(&placement);
}

static void a_loop_closes_on_spins_paths_rigs_and_turntables(void **state) {
    limn_scene *scene = *state;
    limn_placement *placement =
        &test_add_shape(scene, limn_shape_defaults(LIMN_SHAPE_BOX))->placement;
    placement->spin[0] = 13;
    placement->path = lap(LIMN_EASE_SMOOTH, 20);
    placement->face_path = true;
    placement->rig = arm();
    placement->rig->speed = 0.77;
    placement->rig->start = 0.4;
    placement->node = 1;
    scene->camera.turntable = 25;
    scene->loop = 3.3;
    const double times[] = {0, 3.3, 3.3 - 1e-5, 1};
    limn_mat4 worlds[4];
    limn_view views[4];
    for (size_t i = 0; i < 4; i++) {
        limn_placement_at(placement, times[i], scene->loop, worlds[i]);
        limn_scene_view(scene, times[i], 1, NULL, &views[i]);
    }
    for (size_t i = 0; i < 16; i++) {
        assert_true(worlds[1][i] == worlds[0][i] && views[1].view[i] == views[0].view[i]);
        assert_near(worlds[2][i], worlds[0][i], 1e-3);
        assert_near(views[2].view[i], views[0].view[i], 1e-3);
    }
    assert_true(fabsf(worlds[3][12] - worlds[0][12]) > 1 && views[3].view[0] < 0);
}

static void the_view_holds_the_scene_at_any_size_and_from_overhead(void **state) {
    limn_scene *scene = *state;
    for (int i = 0; i < 12; i++) {
        const float size = powf(1000, i % 3 - 1);
        const limn_box box = {{-size, -size, -size}, {size, size, size}};
        scene->up = i / 3 % 2 ? LIMN_Z_UP : LIMN_Y_UP;
        scene->camera.ortho = i / 6 ? 3 * size : 0;
        limn_put3(scene->camera.position, limn_xyz(0, 5 * size, 0));
        limn_view view;
        limn_scene_view(scene, 0, 1, &box, &view);
        assert_near(view.view[9], scene->up == LIMN_Z_UP ? 1 : -1, 1e-6);
        const mat4s matrix = glms_mat4_mul(limn_m4(view.projection), limn_m4(view.view));
        for (int corner = 0; corner < 8; corner++) {
            const vec4s clip = glms_mat4_mulv(matrix, glms_vec4(limn_box_corner(&box, corner), 1));
            for (int axis = 0; axis < 3; axis++)
                assert_between(clip.raw[axis] / clip.w, -1, 1);
        }
    }
}

static void the_nearest_gusts_are_kept_while_they_blow(void **state) {
    limn_scene *scene = *state;
    limn_live_gust live[LIMN_MAX_LIVE_GUSTS];
    for (int i = 0; i < 100; i++)
        assert_true(limn_scene_add_gust(
            scene, &(limn_gust){{i * 37 % 100, 0, 0}, TEST_THIRTY_DAYS, 4, 2, 1}, NULL));
    assert_int_equal(limn_scene_gusts(scene, TEST_THIRTY_DAYS - 0.01, origin, live), 0);
    assert_int_equal(limn_scene_gusts(scene, TEST_THIRTY_DAYS + 4, origin, live), 0);
    assert_int_equal(limn_scene_gusts(scene, TEST_THIRTY_DAYS + 1, origin, live), 32);
    for (size_t i = 0; i < 32; i++)
        assert_true(live[i].position[0] < 32 && live[i].age == 0.25F);
    limn_scene_drop_gusts(scene, TEST_THIRTY_DAYS + 5);
    assert_int_equal(scene->wind.gust_count, 0);
    assert_false(limn_scene_add_gust(scene, &(limn_gust){.radius = 1}, NULL));

    scene->loop = 3;
    assert_true(limn_scene_add_gust(scene, &(limn_gust){{0}, 2.5, 4, 2, 1}, NULL));
    assert_int_equal(limn_scene_gusts(scene, 0, origin, live), 2);
    assert_near(live[0].age, 0.125, 1e-6);
    assert_near(live[1].age, 0.875, 1e-6);
}

static void a_walking_player_leaves_steps_with_each_foot(void **state) {
    limn_scene *scene = *state;
    limn_live_gust live[LIMN_MAX_LIVE_GUSTS];
    scene->player.present = true;
    scene->player.path = lap(LIMN_EASE_LINEAR, 0);
    assert_int_equal(limn_scene_gusts(scene, 0, origin, live), 0);
    assert_int_equal(limn_scene_gusts(scene, 24, origin, live), 0);
    assert_int_equal(limn_scene_gusts(scene, 4.5, origin, live), 8);
    for (size_t i = 0; i < 8; i++) {
        assert_near(live[i].duration, 4, 0);
        assert_near(live[i].position[0], 1.4 * (4.5 - 4 * live[i].age), 1e-4);
        assert_true(i == 0 || live[i].position[2] * live[i - 1].position[2] < 0);
    }
    scene->up = LIMN_Z_UP;
    scene->metres_per_unit = 0.5F;
    const limn_live_gust before = live[0];
    limn_scene_gusts(scene, 4.5, origin, live);
    assert_near(fabsf(live[0].position[1]), 2 * fabsf(before.position[2]), 1e-6);
    assert_near(live[0].radius, 2 * before.radius, 1e-6);
}

static void footsteps_carry_on_over_the_end_of_a_loop(void **state) {
    limn_scene *scene = *state;
    scene->player = (limn_player){true, {0}, lap(LIMN_EASE_SMOOTH, 20), 0.9F};
    scene->loop = 17;
    for (int repeats = 1; repeats >= 0; repeats--) {
        limn_live_gust before[LIMN_MAX_LIVE_GUSTS], after[LIMN_MAX_LIVE_GUSTS];
        scene->player.path->period = 20 * repeats;
        const size_t count = limn_scene_gusts(scene, 17 - 1e-4, origin, before);
        assert_between(count, 5, 9);
        assert_int_equal(limn_scene_gusts(scene, 1e-4, origin, after), count);
        for (size_t i = 0; i < count; i++) {
            assert_near(after[i].age, before[i].age, 1e-4);
            assert_point(after[i].position, before[i].position[0], 0, before[i].position[2], 1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_hold_repeat_and_fit_a_loop),
        cmocka_unit_test(a_spline_meets_its_keys_without_corners_and_keeps_a_pause),
        cmocka_unit_test(a_rig_carries_children_at_its_speed),
        cmocka_unit_test(placements_spin_and_face_their_path),
        scene_test(a_loop_closes_on_spins_paths_rigs_and_turntables),
        scene_test(the_view_holds_the_scene_at_any_size_and_from_overhead),
        scene_test(the_nearest_gusts_are_kept_while_they_blow),
        scene_test(a_walking_player_leaves_steps_with_each_foot),
        scene_test(footsteps_carry_on_over_the_end_of_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
