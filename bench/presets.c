/* Times placing, playing, moving and removing prepared presets, in scenes of several sizes. */
#include <limn/headless.h>
#include <limn/limn.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/system.h"

enum { ROUNDS = 1000, ROUNDS_A_FRAME = 50 };
enum { PLACE, PLAY, MOVE, REMOVE, CALLS };

static limn_error error;

static void require(bool ok) {
    if (ok)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Removing is slowest in the middle of the scene's list, so these lie there. */
static limn_placed middle[ROUNDS];

/* Everything is behind the camera, so that frames are quick. */
static limn_scene *create_scene(limn_library *library, const char *name, int boxes) {
    limn_scene *scene = limn_scene_create(library, &error);
    limn_preset *box = limn_preset_parse(library, "objects: [shape: box]", &error);
    require(scene && box);
    scene->size[0] = scene->size[1] = 32;
    for (int i = 0; i < boxes; i++) {
        require(limn_preset_place(box, scene, (limn_vec3){0, 0, 10.0F + (float)i}, &error));
        for (int round = 0; i == boxes / 2 && round < ROUNDS; round++) {
            middle[round] = limn_scene_add_preset(scene, name, (limn_vec3){0, 0, 20}, &error);
            require(middle[round]);
        }
    }
    limn_preset_release(box);
    return scene;
}

static void time_round(limn_scene *scene, const char *name, double time, limn_placed old,
                       double seconds[CALLS]) {
    const limn_vec3 position = {0, 0, 20};
    const limn_mat4 moved = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 20, 1};
    double marks[CALLS + 1] = {limn_now()};
    const limn_placed placed = limn_scene_add_preset(scene, name, position, &error);
    marks[PLACE + 1] = limn_now();
    require(placed && limn_scene_play_preset(scene, name, position, time, &error));
    marks[PLAY + 1] = limn_now();
    limn_placed_move(scene, placed, moved);
    marks[MOVE + 1] = limn_now();
    limn_placed_remove(scene, old);
    marks[REMOVE + 1] = limn_now();
    for (int call = 0; call < CALLS; call++)
        seconds[call] = marks[call + 1] - marks[call];
}

static void measure(limn_renderer *renderer, limn_scene *scene, const char *name) {
    static double times[CALLS][ROUNDS];
    require(limn_prepare(renderer, scene, &(limn_setup){.target = LIMN_TARGET_PICTURE}, &error));
    require(limn_prepare_preset(renderer, scene, name, &error));
    const size_t objects = scene->object_count;
    const size_t programs = limn_renderer_stats(renderer).programs_compiled;
    for (int round = 0; round < ROUNDS; round++) {
        const limn_frame frame = {.time = round / 50.0};
        double seconds[CALLS];
        time_round(scene, name, frame.time, middle[round], seconds);
        for (int call = 0; call < CALLS; call++)
            times[call][round] = seconds[call];
        if (round % ROUNDS_A_FRAME == 0)
            require(limn_draw(renderer, &frame, &error));
    }
    printf("%-9s %7zu", name, objects);
    for (int call = 0; call < CALLS; call++) {
        qsort(times[call], ROUNDS, sizeof **times, by_value);
        printf(" %6.1f /%6.1f", times[call][ROUNDS / 2] * 1e6,
               times[call][ROUNDS * 99 / 100] * 1e6);
    }
    printf(" %8zu\n", limn_renderer_stats(renderer).programs_compiled - programs);
}

int main(void) {
    static const char *const names[] = {"sparks", "campfire", "lantern"};
    limn_headless *context = limn_headless_create(LIMN_OPENGL, &error);
    require(context);
    limn_library *library = limn_library_create(&error);
    limn_renderer *renderer = limn_renderer_create(NULL, &error);
    require(library && renderer);
    printf("Microseconds a call: median / 99th percentile\n%-9s %7s %14s %14s %14s %14s %8s\n",
           "preset", "objects", "place", "play", "move", "remove", "compiled");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        for (int boxes = 100; boxes <= 100000; boxes *= 1000) {
            limn_scene *scene = create_scene(library, names[i], boxes);
            measure(renderer, scene, names[i]);
            limn_scene_destroy(scene);
        }
    }
    limn_renderer_destroy(renderer);
    limn_library_release(library);
    limn_headless_destroy(context);
    return 0;
}
