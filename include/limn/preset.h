/* Whole presets in a running game: a campfire to place, or an explosion to play once.
 *
 * Copies share their preset's meshes, materials and flicker, so they batch. Positions and matrices
 * are in the scene's own axes and units. */
#ifndef LIMN_PRESET_H
#define LIMN_PRESET_H

#include <limn/render.h>

LIMN_BEGIN

/* The objects and lights of a preset, ready to be copied into scenes. Counted. */
typedef struct limn_preset limn_preset;

/* One copy of a preset in a scene, or 0 for a failure. It needs no releasing, and is never reused:
 * once the copy has gone, the calls that take it do nothing. */
typedef uint64_t limn_placed;

/* Places a built-in preset, such as "campfire". It runs until it is stopped or removed. Its bursts,
 * paths and animations count from the last frame drawn; with none, or in a loop, from time 0. */
limn_placed limn_scene_add_preset(limn_scene *scene, const char *name, const limn_vec3 position,
                                  limn_error *error);
/* Plays one once: it appears at `time`, and is stopped when its duration has passed. */
limn_placed limn_scene_play_preset(limn_scene *scene, const char *name, const limn_vec3 position,
                                   double time, limn_error *error);
/* Gets the prepared scene ready for one, so that placing or playing it compiles nothing. */
bool limn_prepare_preset(limn_renderer *renderer, limn_scene *scene, const char *name,
                         limn_error *error);
/* The preset that those three use. The scene reads it once and keeps it; the result is borrowed. */
limn_preset *limn_scene_preset(limn_scene *scene, const char *name, limn_error *error);

/* A built-in preset. */
limn_preset *limn_preset_load(limn_library *library, const char *name, limn_error *error);
/* From the text of a preset that names no files. For one that does, see limn_preset_load_file. */
limn_preset *limn_preset_parse(limn_library *library, const char *yaml, limn_error *error);
limn_preset *limn_preset_retain(limn_preset *preset);
void limn_preset_release(limn_preset *preset);
/* Seconds: its `duration`, or else as long as its bursts, keys and animations last, or else 1. */
double limn_preset_duration(const limn_preset *preset);

/* The first three calls, for any preset. A copy holds its own reference. */
limn_placed limn_preset_place(limn_preset *preset, limn_scene *scene, const limn_vec3 position,
                              limn_error *error);
limn_placed limn_preset_play(limn_preset *preset, limn_scene *scene, const limn_vec3 position,
                             double time, limn_error *error);
bool limn_preset_prepare(const limn_preset *preset, limn_renderer *renderer, limn_error *error);

/* Gives a copy a new position, rotation and scale. Its lights' radii scale too, and particles that
 * are in flight stay behind. */
void limn_placed_move(limn_scene *scene, limn_placed placed, const limn_mat4 transform);
/* The same for a teleport: no particles are born along the way. */
void limn_placed_jump(limn_scene *scene, limn_placed placed, const limn_mat4 transform);
/* At `time` its meshes vanish and its emitters stop. Its lights fade while the particles finish,
 * and the first limn_draw after that frees it. */
void limn_placed_stop(limn_scene *scene, limn_placed placed, double time);
/* Removes it at once, with its particles. */
void limn_placed_remove(limn_scene *scene, limn_placed placed);
bool limn_placed_exists(const limn_scene *scene, limn_placed placed);

/* In the preset's order, with NULL for any that the game has removed from the scene. */
typedef struct limn_placed_parts {
    size_t object_count;
    limn_object *const *objects;
    size_t light_count;
    limn_light *const *lights;
} limn_placed_parts;

/* Empty once the copy has gone. If it was played or stopped, ask again after each limn_draw. */
limn_placed_parts limn_placed_get_parts(const limn_scene *scene, limn_placed placed);
/* Its first object with that `name`, or NULL. */
limn_object *limn_placed_find(const limn_scene *scene, limn_placed placed, const char *name);

LIMN_END
#endif
