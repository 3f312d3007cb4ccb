/* Where particles are, against the equations of motion. */
#include "scene/emitter.h"
#include "support/geometry.h"

enum { ROOM = 512 };

typedef struct cloud {
    size_t count;
    limn_instance items[ROOM];
} cloud;

/* Every particle is alike, lives for 2 s, and leaves the origin at 1 m/s upward. */
static limn_particles plain(void) {
    limn_particles desc = limn_particles_defaults();
    desc.shape = LIMN_EMIT_POINT;
    desc.life = 2;
    desc.life_variation = desc.speed_variation = desc.size_variation = desc.spread = desc.wind = 0;
    return desc;
}

static limn_object *emit(limn_scene *scene, const limn_particles *desc) {
    limn_error error;
    limn_object *object = test_add_shape(scene, limn_shape_defaults(LIMN_SHAPE_QUAD));
    test_require(limn_object_set_particles(object, desc, &error), &error);
    return object;
}

static void look(const limn_scene *scene, const limn_object *object, double time, cloud *seen) {
    seen->count = limn_emitter_particles(scene, object, time, seen->items, ROOM);
    assert_in_range(seen->count, 1, limn_emitter_capacity(object->emitter, scene->loop));
}

/* The furthest that any particle moves between two times, over which nearly all must survive. */
static float largest_move(const limn_scene *scene, const limn_object *object, double from,
                          double to) {
    static cloud before, after;
    look(scene, object, from, &before);
    look(scene, object, to, &after);
    size_t survivors = 0;
    float largest = 0;
    for (const limn_instance *a = before.items; a < before.items + before.count; a++)
        for (const limn_instance *b = after.items; b < after.items + after.count; b++)
            if (a->seed == b->seed) {
                survivors++;
                largest = fmaxf(largest, glms_vec3_distance(limn_v3(a->transform + 12),
                                                            limn_v3(b->transform + 12)));
            }
    assert_in_range(survivors + 3, before.count, ROOM);
    return largest;
}

static void particles_are_already_falling_at_time_zero(void **state) {
    limn_particles desc = plain();
    desc.velocity[0] = 3;
    desc.gravity[1] = -10;
    desc.size = (limn_ramp){2, {{0, {1}}, {1, {3}}}};
    desc.color = (limn_ramp){2, {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 0}}}};
    for (int drag = 0; drag <= 2; drag += 2) {
        cloud seen;
        desc.drag = drag;
        look(*state, emit(*state, &desc), 0, &seen);
        assert_in_range(seen.count, 79, 81);
        for (const limn_instance *one = seen.items; one < seen.items + seen.count; one++) {
            const float t = 2 * one->age, coasted = drag ? (1 - expf(-2 * t)) / 2 : t;
            assert_point(one->transform + 12, 3 * coasted,
                         coasted - 5 * (drag ? t - coasted : t * t), 0, 1e-4);
            assert_near(one->transform[0], 1 + t, 1e-5);
            assert_near(one->color[3], 1 - one->age, 1e-6);
        }
    }
}

static void births_keep_to_their_shape_and_spread(void **state) {
    limn_particles desc = plain();
    cloud seen;
    desc.spread = 30;
    look(*state, emit(*state, &desc), 0, &seen);
    float widest = 0;
    for (size_t i = 0; i < seen.count; i++)
        widest =
            fmaxf(widest, glm_deg(acosf(seen.items[i].transform[13] / (2 * seen.items[i].age))));
    assert_between(widest, 27, 30.01);

    const limn_vec3 sizes[] = {{0, 0, 0}, {2, 2, 2}, {2, 0, 2}, {2, 0, 2}, {1, 1, 1}};
    desc.velocity[1] = 0;
    desc.radius = 1;
    desc.rate = 250;
    desc.size.keys[0].value[0] = 0;
    for (desc.shape = 0; desc.shape <= LIMN_EMIT_BOX; desc.shape++) {
        const limn_box box = limn_object_bounds(*state, emit(*state, &desc), 0);
        for (int axis = 0; axis < 3; axis++)
            assert_between(limn_box_size(&box).raw[axis], 0.85 * sizes[desc.shape][axis],
                           sizes[desc.shape][axis]);
    }
}

static void a_moving_emitter_leaves_its_particles_behind(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    limn_object *object = emit(*state, &desc);
    object->placement.path = test_track((limn_key[]){{0, {0}}, {10, {10}}}, 2, LIMN_EASE_LINEAR, 0);
    cloud seen;
    look(*state, object, 5, &seen);
    for (size_t i = 0; i < seen.count; i++)
        assert_point(seen.items[i].transform + 12, 5 - 2 * seen.items[i].age, 0, 0, 1e-5);

    /* Many births share a pose, and none of them moves from it later. */
    desc.rate = 20000;
    desc.life = 0.02F;
    assert_true(limn_object_set_particles(object, &desc, NULL));
    look(*state, object, 5, &seen);
    assert_in_range(seen.count, 399, 401);
    for (size_t i = 0; i < seen.count; i++)
        assert_point(seen.items[i].transform + 12, 5 - 0.02 * seen.items[i].age, 0, 0, 5e-4);
    assert_near(largest_move(*state, object, 5, 5.0001), 0, 0);
}

static void wind_and_gusts_carry_particles_without_a_jump(void **state) {
    limn_scene *scene = *state;
    limn_particles desc = plain();
    desc.wind = 0.5F;
    const limn_object *object = emit(scene, &desc);
    scene->wind.speed = 4;
    const float steady = limn_object_bounds(scene, object, 2).max[0];
    assert_between(steady, 3.3, 4);
    scene->wind.speed = 0;
    assert_true(limn_scene_add_gust(scene, &(limn_gust){{0, 1, 0}, 1, 1, 4, 1}, NULL));
    assert_between(limn_object_bounds(scene, object, 1).max[0], 0.25, 0.25);
    assert_between(limn_object_bounds(scene, object, 2).max[0], 0.6, 1);
    assert_between(largest_move(scene, object, 1.999, 2.001), 0, 0.005);
}

static void motion_is_smooth_over_a_loops_end_and_after_thirty_days(void **state) {
    limn_scene *scene = *state;
    limn_particles desc = limn_particles_defaults();
    desc.rate = 33.3F;
    desc.turbulence = 0.2F;
    limn_object *object = emit(scene, &desc);
    object->placement.spin[2] = 50;
    assert_between(largest_move(scene, object, TEST_THIRTY_DAYS, TEST_THIRTY_DAYS + 0.001), 0.0008,
                   0.003);
    for (int i = 0; i < 2; i++) {
        scene->loop = i ? 0.7 : 4.1; /* shorter than a life, and longer */
        static cloud first, last;
        look(scene, object, 0, &first);
        look(scene, object, scene->loop, &last);
        assert_memory_equal(&first, &last, sizeof first);
    }
    scene->loop = 4.1;
    assert_between(largest_move(scene, object, 4.099, 0), 0.0008, 0.003);
}

static void particles_follow_the_scenes_axes_and_units_and_stretch(void **state) {
    limn_scene *scene = *state;
    scene->up = LIMN_Z_UP;
    scene->metres_per_unit = 0.1F;
    limn_particles desc = plain();
    desc.gravity[1] = -4;
    desc.stretch = 0.5F;
    cloud seen;
    look(scene, emit(scene, &desc), 0, &seen);
    for (const limn_instance *one = seen.items; one < seen.items + seen.count; one++) {
        const float t = 2 * one->age, speed = 1 - 4 * t;
        assert_point(one->transform + 12, 0, 0, 10 * (t - 2 * t * t), 1e-3);
        assert_point(one->transform + 4, 0, 0, copysignf(5, speed) + 5 * speed, 1e-3);
    }
}

static void bad_emitters_are_refused(void **state) {
    limn_particles desc = plain();
    limn_object *object = emit(*state, &desc);
    limn_error error;
    desc.rate = 900000;
    assert_false(limn_object_set_particles(object, &desc, &error));
    test_assert_contains(error.message, "more than 1000000");
    desc.life = NAN;
    assert_false(limn_object_set_particles(object, &desc, &error));
    test_assert_contains(error.message, "life must be");
    desc = plain();
    desc.color.keys[1].time = 0.9;
    assert_false(limn_object_set_particles(object, &desc, &error));
    test_assert_contains(error.message, "in order");
    assert_near(limn_object_particles(object)->rate, 40, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(particles_are_already_falling_at_time_zero),
        scene_test(births_keep_to_their_shape_and_spread),
        scene_test(a_moving_emitter_leaves_its_particles_behind),
        scene_test(wind_and_gusts_carry_particles_without_a_jump),
        scene_test(motion_is_smooth_over_a_loops_end_and_after_thirty_days),
        scene_test(particles_follow_the_scenes_axes_and_units_and_stretch),
        scene_test(bad_emitters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
