/* Particles in scene files and in pictures. */
#include <limn/particles.h>
#include <stdlib.h>

#include "scene/emitter.h"
#include "support/geometry.h"

static void keys_say_when_an_emitter_runs(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double duration, clip;
    } cases[] = {{"", 0, 0},
                 {"start: 0", INFINITY, 0},
                 {"burst: 9", 0, 2},
                 {"burst: 9, start: 1", 0, 3},
                 {"burst: 9, rate: 5", INFINITY, 0},
                 {"start: 1, duration: 0.5", 0.5, 3.5}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document = test_load(
            test_format("objects: [{particles: {life: 2, life_variation: 0, %s}}]", cases[i].keys));
        assert_true(limn_object_particles(document->scene->objects[0])->duration ==
                    cases[i].duration);
        assert_near(document->duration, cases[i].clip, 0);
        limn_document_destroy(document);
    }
}

static void keys_say_what_the_ground_does(void **state) {
    (void)state;
    static const struct {
        const char *value;
        limn_ground ground;
    } cases[] = {{"none", LIMN_GROUND_NONE},
                 {"die", LIMN_GROUND_DIE},
                 {"bounce", LIMN_GROUND_BOUNCE},
                 {"{height: 2}", LIMN_GROUND_DIE},
                 {"{friction: 1}", LIMN_GROUND_BOUNCE},
                 {"{hit: bounce}", LIMN_GROUND_BOUNCE}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_document *document =
            test_load(test_format("objects: [{particles: {ground: %s}}]", cases[i].value));
        assert_int_equal(limn_object_particles(document->scene->objects[0])->ground,
                         cases[i].ground);
        limn_document_destroy(document);
    }
    test_assert_contains(test_load_error("objects: [{particles: {ground: 3}}]"), "die, bounce");
}

/* The beam runs past the camera, so that the shadow maps are fitted alike whatever else is there.
 */
#define STAGE                                                                                      \
    "size: [96, 96]\nsamples: 4\ncamera: {position: [0, 1.5, 7], look_at: [0, 1, 0], near: 1, "    \
    "far: 30}\n"                                                                                   \
    "sun: {direction: [-1, -2, -1], shadows: true, shadow_distance: 12}\n"                         \
    "wind: {speed: 1, gusts: [{position: [0, 1, 0], start: 0.2, duration: 2, radius: 4}]}\n"       \
    "objects:\n- {shape: box, size: [60, 1, 60], position: [0, -1, 0]}\n"                          \
    "- {shape: box, size: [0.1, 0.1, 30], position: [0.5, 1.8, 0]}\n"

enum { ROOM = 8192 };

/* The object draws the particles that the CPU finds, as plain instances. */
static void freeze(limn_scene *scene, limn_object *emitter, double time) {
    static limn_instance particles[ROOM];
    const size_t count = limn_emitter_particles(scene, emitter, time, particles, ROOM);
    assert_in_range(count, 20, ROOM - 1);
    limn_error error;
    limn_object *copy = limn_scene_add_object(scene, emitter->mesh, emitter->material, &error);
    test_require(copy && limn_object_set_instances(copy, particles, count, &error), &error);
    copy->keep_order = emitter->keep_order;
    limn_scene_remove_object(scene, emitter);
}

static void the_device_puts_particles_where_the_cpu_does(void **state) {
    (void)state;
    static const char *const emitters[] = {
        "particles: {rate: 90, radius: 1, size: [0.1, 0.4], color: ['#f00', '#0000ff80'], angle: "
        "90, "
        "spin: 99, turbulence: 0.4, drag: 0.6}, material: {unlit: true}",
        "path: {0: [-2, 1, 0], 3: [2, 0, 1]}, spin: [0, 0, 80], scale: 1.3, particles: {shape: "
        "ring, "
        "radius: 0.5, outward: 1, stretch: 0.2, size: 0.1}, material: {unlit: true, blend: add, "
        "billboard: upright}",
        "shape: box, particles: {shape: box, start: 0.5, burst: 40, duration: 1, velocity: [0, 3, "
        "0], "
        "spread: 50, gravity: [0, -9, 0], drag: 0.3, ground: bounce, size: 0.2}, material: {}",
        "keep_order: true, particles: {shape: disc, radius: 2, gravity: [0, -1.5, 0], ground: die, "
        "color: ['#f00', '#0f0', '#00f']}, material: {unlit: true}",
        "particles: {rate: 3001, radius: 2, size: 0.04}, material: {unlit: true, blend: add}",
        "particles: {rate: 3001, radius: 2, size: 0.06, color: ['#f00', '#00f']}, material: "
        "{unlit: true}",
        "particles: {radius: 1}, material: {albedo: 'builtin:dot', blend: cutout}"};
    for (size_t i = 0; i < 2 * LIMN_COUNT(emitters); i++) {
        const limn_api api = i % 2 ? LIMN_OPENGL_ES : LIMN_OPENGL;
        const double time = 1.7 + (i == 1) * TEST_THIRTY_DAYS;
        limn_document *document = test_load(test_format(STAGE "- {%s}\n", emitters[i / 2]));
        limn_scene *scene = document->scene;
        const test_picture moving = test_draw_on(api, scene, time);
        freeze(scene, scene->objects[2], time);
        const double apart = test_compare(moving, test_draw_on(api, scene, time)).mean;
        scene->objects[2]->hidden = true;
        assert_between(test_compare(moving, test_draw_on(api, scene, time)).mean, 1, 255);
        assert_between(apart, 0, 0.03);
        limn_document_destroy(document);
    }
}

/* 10 pixels a metre, with the origin in the middle. */
static limn_document *load_flat(const char *objects) {
    return test_load(
        test_format("size: [80, 80]\nsamples: 1\n"
                    "camera: {position: [0, 0, 9], look_at: [0, 0, 0], ortho: 8}\n"
                    "x-keys: &alike {shape: point, spread: 0, life: 2, life_variation: 0, "
                    "speed_variation: 0, size_variation: 0, color: '#fff'}\n"
                    "objects:\n%s",
                    objects));
}

static int lit_rows(test_picture picture, int x) {
    return (int)lround(test_mean(picture, x, 0, 1, picture.height, 0) * picture.height / 255);
}

static void a_trail_tapers_from_its_particle_to_where_that_was(void **state) {
    (void)state;
    static const char *const looks[] = {"blend: alpha", "blend: add", "blend: opaque"};
    for (size_t i = 0; i < LIMN_COUNT(looks); i++) {
        limn_document *document = load_flat(test_format(
            "- {position: [-3, 0, 0], particles: {<<: *alike, burst: 1, velocity: [4, 0, 0], "
            "size: 1.6, trail: 1}, material: {unlit: true, %s}}\n",
            looks[i]));
        /* The particle is at x = 3, and its trail ends at -1. */
        const test_picture picture = test_draw(document->scene, 1.5);
        assert_int_equal(lit_rows(picture, 70), 16);
        assert_int_equal(lit_rows(picture, 60), 12);
        assert_int_equal(lit_rows(picture, 50), 8);
        assert_int_equal(lit_rows(picture, 40), 4);
        assert_int_equal(lit_rows(picture, 28), 0);
        assert_near(test_mean(test_redraw(document->scene, 2.1), 0, 0, 80, 80, 0), 0, 0);
        limn_document_destroy(document);
    }
}

static void a_game_leaves_a_line_of_particles_behind_it(void **state) {
    (void)state;
    limn_document *document = load_flat("- {particles: {<<: *alike, rate: 200, velocity: 0, size: "
                                        "0.4}, material: {unlit: true}}\n");
    limn_object *object = document->scene->objects[0];
    test_picture picture = test_draw(document->scene, 0);
    for (int frame = 1; frame <= 10; frame++) {
        object->placement.transform[12] = 0.3F * frame;
        test_redraw(document->scene, 0.1 * frame);
        picture = test_redraw(document->scene, 0.1 * frame); /* as a second view would */
    }
    for (int x = 40; x < 70; x++)
        assert_int_equal(lit_rows(picture, x), 4);
    limn_object_stop_particles(object, 1);
    picture = test_redraw(document->scene, 2.5);
    assert_int_equal(lit_rows(picture, 50), 0);
    assert_int_equal(lit_rows(picture, 60), 4);
    limn_document_destroy(document);
}

static void changing_or_adding_an_emitter_compiles_nothing(void **state) {
    (void)state;
    limn_document *document =
        load_flat("- {particles: {size: 0.05}, material: {unlit: true, blend: add}}\n");
    limn_scene *scene = document->scene;
    limn_object *object = scene->objects[0];
    const limn_renderer *renderer = test_renderer(LIMN_OPENGL);
    test_draw(scene, 1);
    const size_t compiled = limn_renderer_stats(renderer).programs_compiled;
    limn_particles desc = *limn_object_particles(object);
    desc.rate = 4000;
    desc.life_variation = 0;
    desc.shape = LIMN_EMIT_RING;
    desc.turbulence = 1;
    desc.size = (limn_ramp){2, {{0, {0.1F}}, {1, {0}}}};
    assert_true(limn_object_set_particles(object, &desc, NULL));
    test_redraw(scene, 1);
    assert_in_range(limn_renderer_stats(renderer).instances, 5999, 6001);
    if (getenv("force_gl_renderer"))
        assert_int_equal(limn_renderer_stats(renderer).draw_calls, 1);

    desc.rate = 10;
    desc.trail = 0.5F;
    desc.ground = LIMN_GROUND_BOUNCE;
    object = limn_scene_add_object(scene, object->mesh, object->material, NULL);
    assert_true(limn_object_set_particles(object, &desc, NULL));
    test_redraw(scene, 1);
    assert_in_range(limn_renderer_stats(renderer).instances, 6013, 6017);
    assert_int_equal(limn_renderer_stats(renderer).programs_compiled, compiled);
    limn_document_destroy(document);
}

static void emitters_that_share_a_draw_keep_their_own_values(void **state) {
    (void)state;
    limn_document *document = load_flat(
        "- {position: [-2, 0, 0], particles: &one {<<: *alike, velocity: 0}, material: white}\n"
        "- {position: [2, 0, 0], particles: *one, material: white}\n"
        "materials: {white: {unlit: true, blend: alpha, billboard: true}}\n");
    limn_error error;
    test_require(limn_object_set_value(document->scene->objects[1], "albedo", (limn_vec3){0, 1, 0},
                                       3, &error),
                 &error);
    const test_picture picture = test_draw(document->scene, 0);
    assert_int_equal(test_pixel(picture, 20, 40)[0], 255);
    assert_int_equal(test_pixel(picture, 60, 40)[0], 0);
    assert_int_equal(test_pixel(picture, 60, 40)[1], 255);
    assert_int_equal(limn_renderer_stats(test_renderer(LIMN_OPENGL)).draw_calls, 1);
    limn_document_destroy(document);
}

/* Too many to order one by one, they are drawn in parts. The nearest must still be in order. */
static void dense_clouds_do_not_flicker_as_the_camera_moves(void **state) {
    (void)state;
    for (int seed = 0; seed < 12; seed += 2) {
        test_picture sides[2];
        for (int side = 0; side < 2; side++)
            sides[side] = test_render(
                test_format(
                    "size: [32, 24]\ncamera: {position: [%g, 0, 6], look_at: [0, 0, 0]}\n"
                    "x-keys: &c {radius: 1.2, rate: 1500, velocity: 0, size: 0.8, color: "
                    "'#ffffff80'}\n"
                    "objects:\n"
                    "- {particles: {<<: *c, seed: %d}, material: {albedo: '#f00', unlit: true}}\n"
                    "- {particles: {<<: *c, seed: %d}, material: {albedo: '#00f', unlit: true}}\n",
                    side * 0.02 - 0.01, seed, seed + 1),
                0);
        assert_between(test_compare(sides[0], sides[1]).mean, 0, 3);
        assert_between(test_mean(sides[0], 11, 7, 10, 10, 0), 100, 235);
        assert_between(test_mean(sides[0], 11, 7, 10, 10, 2), 100, 235);
    }
}

static void change_at_random(limn_scene *scene, limn_object *object, uint64_t seed, double time) {
    const float share = limn_random(seed, 1);
    limn_particles desc = *limn_object_particles(object);
    switch ((int)(8 * limn_random(seed, 0))) {
    case 0:
        desc.rate = 5000 * share * share * share;
        break;
    case 1:
        desc.trail = share < 0.5F ? 0 : 0.2F;
        break;
    case 2:
        desc.start = time - share;
        desc.burst = (uint32_t)(200 * share);
        desc.duration = share < 0.5F ? INFINITY : share;
        break;
    case 3:
        desc.life = 0.1F + share;
        break;
    case 4:
        object->placement.spin[2] = share < 0.5F ? 0 : 900;
        break;
    case 5:
        object->keep_order = share < 0.3F;
        break;
    case 6:
        scene->loop = share < 0.8F ? 0 : share - 0.79;
        break;
    default:
        limn_object_stop_particles(object, share < 0.3F ? time : INFINITY);
    }
    object->placement.transform[12] = 2 * (float)sin(5 * time);
    assert_true(limn_object_set_particles(object, &desc, NULL));
}

/* Mostly for the sanitizers: whatever happens to an emitter, the frame has room for it. */
static void every_living_particle_is_drawn_through_any_changes(void **state) {
    (void)state;
    limn_document *document = load_flat(
        "- {particles: &small {size: 0.02, life: 0.5}, material: {unlit: true, blend: add}}\n"
        "- {particles: *small, material: {unlit: true}}\n"
        "- {particles: *small, material: {unlit: true, blend: opaque, shadows: false}}\n");
    limn_scene *scene = document->scene;
    test_draw(scene, 0);
    for (uint64_t frame = 1; frame < 200; frame++) {
        const double time = (double)frame / 60;
        change_at_random(scene, scene->objects[frame % 3], frame, time);
        test_redraw(scene, time);
        static limn_instance particles[ROOM];
        size_t alive = 0, most = 0;
        for (size_t i = 0; i < 3; i++) {
            alive += limn_emitter_particles(scene, scene->objects[i], time, particles, ROOM);
            most += limn_emitter_capacity(scene->objects[i]->emitter, scene->loop);
        }
        assert_in_range(limn_renderer_stats(test_renderer(LIMN_OPENGL)).instances, alive, most);
    }
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_say_when_an_emitter_runs),
        cmocka_unit_test(keys_say_what_the_ground_does),
        cmocka_unit_test(the_device_puts_particles_where_the_cpu_does),
        cmocka_unit_test(a_trail_tapers_from_its_particle_to_where_that_was),
        cmocka_unit_test(a_game_leaves_a_line_of_particles_behind_it),
        cmocka_unit_test(changing_or_adding_an_emitter_compiles_nothing),
        cmocka_unit_test(emitters_that_share_a_draw_keep_their_own_values),
        cmocka_unit_test(dense_clouds_do_not_flicker_as_the_camera_moves),
        cmocka_unit_test(every_living_particle_is_drawn_through_any_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
