/* Where particles are, against the equations of motion. */
#include "scene/emitter_table.h"
#include "scene/motion.h"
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

static size_t count_at(const limn_scene *scene, const limn_object *object, double time) {
    static cloud seen;
    const size_t count = limn_emitter_particles(scene, object, time, seen.items, ROOM);
    assert_in_range(count, 0, limn_emitter_capacity(object->emitter, scene->loop));
    return count;
}

static void a_burst_and_a_stream_begin_and_end(void **state) {
    limn_scene *scene = *state;
    for (int month = 0; month < 2; month++) {
        limn_particles desc = plain();
        const double start = desc.start = 1 + month * TEST_THIRTY_DAYS;
        desc.burst = 100;
        limn_object *object = emit(scene, &desc);
        assert_int_equal(count_at(scene, object, start - 0.001), 0);
        assert_int_equal(count_at(scene, object, start), 100);
        assert_int_equal(count_at(scene, object, start + 1.999), 100);
        assert_int_equal(count_at(scene, object, start + 2.001), 0);
        assert_near(limn_object_particles_end(object), start + 2, 0);
        cloud seen;
        look(scene, object, start + 0.5, &seen);
        for (size_t i = 0; i < seen.count; i++)
            assert_point(seen.items[i].transform + 12, 0, 0.5, 0, 1e-6);

        desc.duration = 1.5;
        object = emit(scene, &desc);
        assert_int_equal(count_at(scene, object, start + 1), 140);
        assert_int_equal(count_at(scene, object, start + 1.9), 160);
        assert_int_equal(count_at(scene, object, start + 3), 20);
        assert_int_equal(count_at(scene, object, start + 3.5), 0);
        assert_near(limn_object_particles_end(object), start + 3.5, 0);

        desc.burst = desc.duration = 0;
        object = emit(scene, &desc);
        assert_int_equal(count_at(scene, object, start + 0.5), 20);
        assert_int_equal(count_at(scene, object, start + 100), 80);
        assert_true(isinf(limn_object_particles_end(object)));
    }
}

static void a_loop_brings_a_burst_round_again(void **state) {
    limn_scene *scene = *state;
    limn_particles desc = plain();
    desc.spread = 60;
    desc.start = 2;
    desc.duration = 0.5;
    desc.burst = 30;
    const limn_object *object = emit(scene, &desc);
    scene->loop = 3;
    assert_int_equal(count_at(scene, object, 0), 50);
    assert_int_equal(count_at(scene, object, 1.6), 0);
    assert_between(largest_move(scene, object, 2.999, 0.001), 0.0019, 0.0021);
    scene->loop = 0.75;
    assert_int_equal(count_at(scene, object, 0.55), 3 * 30 + 2 + 20 + 20 + 8);
}

static void a_stopped_emitter_lets_its_particles_finish(void **state) {
    limn_particles desc = plain();
    limn_object *object = emit(*state, &desc);
    limn_object_stop_particles(object, 5);
    assert_between(largest_move(*state, object, 4.999, 5.001), 0.0019, 0.0021);
    assert_int_equal(count_at(*state, object, 6), 40);
    assert_int_equal(count_at(*state, object, 7), 0);
    assert_near(limn_object_particles_end(object), 7, 0);
    desc.spread = 5;
    assert_true(limn_object_set_particles(object, &desc, NULL));
    assert_int_equal(count_at(*state, object, 7), 0);
    desc.start = 8;
    assert_true(limn_object_set_particles(object, &desc, NULL));
    assert_int_equal(count_at(*state, object, 9), 40);
}

static void an_emitter_moved_by_hand_leaves_its_particles_behind(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    limn_object *object = emit(*state, &desc);
    /* At rest for a second, and then round a circle. */
    for (int frame = 0; frame <= 400; frame++) {
        const float angle = fmaxf(frame / 100.0F - 2.5F, 0);
        limn_put3(object->placement.transform + 12, limn_xyz(sinf(angle), 0, cosf(angle)));
        limn_emitter_note(object, TEST_THIRTY_DAYS + frame / 100.0);
    }
    cloud seen;
    look(*state, object, TEST_THIRTY_DAYS + 4, &seen);
    for (size_t i = 0; i < seen.count; i++) {
        const float angle = fmaxf(1.5F - 2 * seen.items[i].age, 0);
        assert_point(seen.items[i].transform + 12, sinf(angle), 0, cosf(angle), 5e-4);
    }
    /* Going far back forgets, and a move with no time gone takes them all along. */
    for (int x = 3; x <= 4; x++) {
        limn_put3(object->placement.transform + 12, limn_xyz(x, 0, 0));
        limn_emitter_note(object, 1);
        look(*state, object, 1, &seen);
        assert_point(seen.items[0].transform + 12, x, 0, 0, 0);
    }
}

static void put_at(limn_object *object, double time, float x, float z) {
    limn_put3(object->placement.transform + 12, limn_xyz(x, 0, z));
    limn_emitter_note(object, time);
}

static void a_winding_trail_holds_at_any_frame_rate(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    static cloud seen;
    for (int life = 3; life <= 12; life *= 4)
        for (int fps = 30; fps <= 480; fps *= 2) {
            desc.life = life;
            limn_object *object = emit(*state, &desc);
            for (int frame = 0; frame <= 2 * life * fps; frame++) {
                const double time = (double)frame / fps;
                put_at(object, time, sin(time * LIMN_TAU), cos(time * LIMN_TAU));
            }
            look(*state, object, 2 * life, &seen);
            for (size_t i = 0; i < seen.count; i++) {
                const float angle = -LIMN_TAU * life * seen.items[i].age;
                assert_between(glms_vec3_distance(limn_v3(seen.items[i].transform + 12),
                                                  limn_xyz(sinf(angle), 0, cosf(angle))),
                               0, life == 3 ? 0.006 : 0.04);
            }
        }
}

static void going_back_a_little_keeps_earlier_moves_and_rates(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    static cloud before, after;
    const double steps[] = {1e-6, 0.02, 0.7};
    for (size_t i = 0; i < LIMN_COUNT(steps); i++) {
        limn_object *object = emit(*state, &desc);
        for (int frame = 0; frame <= 60; frame++) {
            object->emitter->particles.rate = frame < 30 ? 40 : 40 + frame;
            put_at(object, 5 + frame / 60.0, frame * 0.1F, sinf(frame * 0.2F));
        }
        look(*state, object, 6 - steps[i], &before);
        limn_emitter_note(object, 6 - steps[i]);
        look(*state, object, 6 - steps[i], &after);
        assert_int_equal(after.count, before.count);
        for (size_t j = 0; j < after.count; j++) {
            const float *was = before.items[j].transform + 12;
            assert_point(after.items[j].transform + 12, was[0], was[1], was[2], 1e-3);
        }
    }
}

static void a_jump_leaves_nothing_in_the_gap(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    desc.rate = 250;
    static cloud seen;
    limn_scene *scene = *state;
    for (int i = 0; i < 4; i++) {
        const double start = TEST_THIRTY_DAYS, gap = i % 2 ? 0.2 : 0;
        scene->loop = i < 2 ? 0 : 8;
        limn_object *object = emit(scene, &desc);
        put_at(object, start, 0, 0);
        put_at(object, start + 0.5 - gap / 2, 0, 0);
        limn_object_jump(object);
        put_at(object, start + 0.5 + gap / 2, 6, 0);
        put_at(object, start + 1, 6, 0);
        assert_false(object->emitter->jumps);
        look(scene, object, start + 1, &seen);
        for (size_t j = 0; j < seen.count; j++)
            assert_point(seen.items[j].transform + 12, seen.items[j].age < 0.25F ? 6 : 0, 0, 0, 0);
    }
}

static void a_hidden_emitter_comes_back_at_its_new_place(void **state) {
    limn_particles desc = plain();
    desc.velocity[1] = 0;
    cloud seen;
    for (int moved_at = 1; moved_at <= 3; moved_at++) {
        limn_object *object = emit(*state, &desc);
        for (int frame = 0; frame <= 3; frame++) {
            object->hidden = frame == 1 || frame == 2;
            put_at(object, frame / 60.0, frame < moved_at ? 0 : 6, 0);
        }
        look(*state, object, 3 / 60.0, &seen);
        for (size_t i = 0; i < seen.count; i++)
            assert_point(seen.items[i].transform + 12, 6, 0, 0, 0);
    }
    /* Hidden in only one view of each frame, it keeps its trail. */
    limn_object *object = emit(*state, &desc);
    for (int view = 0; view < 22; view++) {
        const int frame = view / 2;
        object->hidden = view % 2 == frame % 2;
        put_at(object, frame / 10.0, frame, 0);
    }
    look(*state, object, 1, &seen);
    for (size_t i = 0; i < seen.count; i++)
        assert_point(seen.items[i].transform + 12, fmaxf(10 - 20 * seen.items[i].age, 0), 0, 0,
                     1e-3);
}

static void a_change_of_rate_leaves_living_particles_alone(void **state) {
    limn_particles desc = plain();
    desc.spread = 90;
    limn_object *object = emit(*state, &desc);
    static cloud before, after;
    for (int frame = 0; frame < 300; frame++) {
        const double time = TEST_THIRTY_DAYS + frame / 16.0;
        limn_emitter_note(object, time);
        look(*state, object, time, &before);
        desc.rate = frame < 200 ? 200 * limn_random(1, frame) * (frame % 7 != 6) : 10;
        assert_true(limn_object_set_particles(object, &desc, NULL));
        limn_emitter_note(object, time + 0.0625);
        look(*state, object, time + 0.0625, &after);
        for (const limn_instance *a = before.items; a < before.items + before.count; a++) {
            const limn_instance *b = after.items;
            while (b < after.items + after.count && b->seed != a->seed)
                b++;
            if (a->age < 0.968F)
                assert_near(b < after.items + after.count ? b->age : -1, a->age + 0.03125F, 1e-5);
        }
    }
    assert_in_range(after.count, 19, 21);
}

static void a_jump_or_a_fast_spin_is_followed_closely(void **state) {
    limn_particles desc = plain();
    desc.rate = 250;
    desc.velocity[1] = 0;
    limn_object *object = emit(*state, &desc);
    object->placement.path = test_track((limn_key[]){{0, {0}}, {1, {9}}}, 2, LIMN_EASE_STEP, 0);
    cloud seen;
    look(*state, object, 1.7, &seen);
    for (size_t i = 0; i < seen.count; i++)
        assert_point(seen.items[i].transform + 12, seen.items[i].age < 0.35F ? 9 : 0, 0, 0, 1e-6);

    object = emit(*state, &desc);
    object->placement.offset[14] = 1;
    object->placement.spin[1] = 720;
    look(*state, object, 3, &seen);
    for (size_t i = 0; i < seen.count; i++) {
        const float angle = -4 * LIMN_TAU * seen.items[i].age;
        assert_point(seen.items[i].transform + 12, sinf(angle), 0, cosf(angle), 0.002);
    }
    assert_near(largest_move(*state, object, 3, 3.004), 0, 1e-4);
}

/* A small step at a time, with drag only until the first landing. */
static vec3s simulate(const limn_particles *desc, double seconds) {
    double x = 0, y = 0, across = desc->velocity[0], up = desc->velocity[1], drag = desc->drag;
    const int steps = 20000;
    for (int i = 0; i < steps; i++) {
        const double step = seconds / steps;
        up += (desc->gravity[1] - drag * up) * step;
        x += across * step;
        y += up * step;
        if (y < desc->ground_height) {
            y = desc->ground_height;
            up *= -desc->bounce;
            across *= 1 - desc->friction;
            drag = 0;
        }
    }
    return limn_xyz(x, y, 0);
}

static void particles_bounce_and_come_to_rest_or_die(void **state) {
    limn_particles desc = plain();
    desc.life = 3;
    desc.gravity[1] = -10;
    desc.ground = LIMN_GROUND_BOUNCE;
    desc.ground_height = -1;
    desc.bounce = 0.6F;
    cloud seen;
    for (int drag = 0; drag < 2; drag++) {
        desc.drag = drag;
        desc.velocity[0] = drag ? 0 : 2;
        look(*state, emit(*state, &desc), 0, &seen);
        assert_in_range(seen.count, 119, 121);
        for (size_t i = 0; i < seen.count; i++) {
            const vec3s expected = simulate(&desc, 3 * seen.items[i].age);
            assert_point(seen.items[i].transform + 12, expected.x, expected.y, 0, 0.01);
        }
    }
    /* It lands after 0.558 s; and one that gravity would lift again stays dead. */
    desc.drag = 0;
    desc.ground = LIMN_GROUND_DIE;
    assert_in_range(count_at(*state, emit(*state, &desc), 0), 22, 23);
    desc.velocity[1] = -7;
    desc.gravity[1] = 20;
    limn_object *object = emit(*state, &desc);
    assert_int_equal(count_at(*state, object, 0), 8);
    object->placement.transform[13] = 5;
    assert_int_equal(count_at(*state, object, 0), 120);
    desc.ground_follows = true;
    assert_true(limn_object_set_particles(object, &desc, NULL));
    assert_int_equal(count_at(*state, object, 0), 8);
}

static void keep_last(void *user, const limn_instance *particles, size_t count) {
    *(limn_instance *)user = particles[count - 1];
}

static void a_trail_follows_the_flight_and_tapers(void **state) {
    limn_particles desc = plain();
    desc.burst = 1;
    desc.velocity[0] = 3;
    desc.gravity[1] = -10;
    desc.trail = 0.8F;
    const limn_object *object = emit(*state, &desc);
    for (int i = 0; i < 10; i++) {
        const float age = i < 5 ? 0.4F : 1.5F, along = i % 5 / 4.0F;
        const float t = age - along * fminf(age, 0.8F);
        limn_instance point;
        limn_emitter_visit(*state, object, age, along, keep_last, &point);
        assert_point(point.transform + 12, 3 * t, t - 5 * t * t, 0, 1e-5);
        const vec3s way = glms_vec3_scale_as(limn_xyz(3, 1 - 10 * t, 0), 0.5F * (1 - along));
        assert_point(point.transform + 4, way.x, way.y, 0, 1e-5);
    }
}

typedef struct tally {
    double count, sums[6], products[6][6];
} tally;

static void add_up(void *user, const limn_instance *particles, size_t count) {
    tally *all = user;
    for (const limn_instance *one = particles; one < particles + count; one++, all->count++) {
        const float *at = one->transform;
        const double values[6] = {
            at[12], at[13], at[14], at[0] - 0.5, one->angle / LIMN_TAU, one->seed - 0.5};
        for (int i = 0; i < 36; i++)
            all->products[i / 6][i % 6] += values[i / 6] * values[i % 6];
        for (int i = 0; i < 6; i++)
            all->sums[i] += values[i];
    }
}

static void random_numbers_are_even_and_unrelated(void **state) {
    limn_particles desc = plain();
    desc.burst = 40000;
    desc.shape = LIMN_EMIT_BOX;
    desc.size_variation = 1;
    desc.angle = 180;
    tally all = {0};
    limn_emitter_visit(*state, emit(*state, &desc), 0, -1, add_up, &all);
    assert_near(all.count, 40000, 0);
    for (int i = 0; i < 36; i++) {
        assert_near(all.sums[i % 6] / all.count, 0, 0.005);
        assert_near(12 * all.products[i / 6][i % 6] / all.count, i / 6 == i % 6, 0.02);
    }
}

static float draw(uint64_t seed, int *drawn) {
    return limn_random(seed, (*drawn)++);
}

static limn_particles any_emitter(uint64_t seed) {
    int drawn = 0;
#define SOME(most) (draw(seed, &drawn) * (most))
#define MAYBE(most) (SOME(1) < 0.5F ? 0 : SOME(most))
    limn_particles desc = limn_particles_defaults();
    desc.shape = (limn_emitter_shape)SOME(5);
    desc.rate = 100;
    for (int axis = 0; axis < 3; axis++) {
        desc.velocity[axis] = SOME(10) - 5;
        desc.gravity[axis] = MAYBE(10) * (SOME(1) < 0.7F ? -1 : 1);
    }
    desc.spread = MAYBE(180);
    desc.outward = MAYBE(3) - MAYBE(3);
    desc.drag = MAYBE(4);
    desc.turbulence = MAYBE(1);
    desc.stretch = MAYBE(0.3F);
    desc.trail = MAYBE(1);
    desc.ground = (limn_ground)SOME(3);
    desc.ground_height = SOME(3) - 2;
    desc.ground_follows = SOME(1) < 0.5F;
    desc.bounce = SOME(1);
    desc.friction = MAYBE(1);
    desc.start = MAYBE(2);
    desc.burst = (uint32_t)MAYBE(100);
    return desc;
}

static void quick_bounds_hold_every_particle(void **state) {
    limn_scene *scene = *state;
    assert_true(limn_scene_add_gust(scene, &(limn_gust){{0, 1, 0}, 1, 2, 6, 3}, NULL));
    for (uint64_t seed = 0; seed < 400; seed++) {
        const limn_particles desc = any_emitter(seed);
        limn_object *object = emit(scene, &desc);
        object->placement.spin[seed % 3] = seed % 2 * 100;
        object->placement.transform[0] = 1 + seed % 5 / 2.0F;
        scene->wind.speed = seed % 7;
        const double time = 0.5 + seed % 4;
        limn_vec4 rows[LIMN_MOST_EMITTER_ROWS];
        const limn_emitter_table table = limn_emitter_table_at(scene, object, time, rows);
        const limn_box quick = limn_emitter_bounds(&table, GLM_SQRT1_2f);
        const limn_box exact = limn_object_bounds(scene, object, time);
        for (int axis = 0; axis < 3 && !limn_box_is_empty(&exact); axis++) {
            assert_between(exact.min[axis], quick.min[axis] - 1e-4, exact.max[axis]);
            assert_between(exact.max[axis], exact.min[axis], quick.max[axis] + 1e-4);
        }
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
    desc = plain();
    desc.burst = LIMN_MAX_PARTICLES + 1;
    assert_false(limn_object_set_particles(object, &desc, &error));
    test_assert_contains(error.message, "more than 1000000");
    desc = plain();
    desc.duration = NAN;
    assert_false(limn_object_set_particles(object, &desc, &error));
    test_assert_contains(error.message, "duration");
    assert_false(limn_object_set_particles(object, NULL, &error));
    test_assert_contains(error.message, "NULL");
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
        scene_test(a_burst_and_a_stream_begin_and_end),
        scene_test(a_loop_brings_a_burst_round_again),
        scene_test(a_stopped_emitter_lets_its_particles_finish),
        scene_test(an_emitter_moved_by_hand_leaves_its_particles_behind),
        scene_test(a_winding_trail_holds_at_any_frame_rate),
        scene_test(going_back_a_little_keeps_earlier_moves_and_rates),
        scene_test(a_jump_leaves_nothing_in_the_gap),
        scene_test(a_hidden_emitter_comes_back_at_its_new_place),
        scene_test(a_change_of_rate_leaves_living_particles_alone),
        scene_test(a_jump_or_a_fast_spin_is_followed_closely),
        scene_test(particles_bounce_and_come_to_rest_or_die),
        scene_test(a_trail_follows_the_flight_and_tapers),
        scene_test(random_numbers_are_even_and_unrelated),
        scene_test(quick_bounds_hold_every_particle),
        scene_test(bad_emitters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
