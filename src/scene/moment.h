/* A scene at one time as effects see it: in metres with Y up, whatever terms the host uses. */
#ifndef LIMN_SCENE_MOMENT_H
#define LIMN_SCENE_MOMENT_H

#include <limn/scene.h>

#include "base/math.h"
#include "compose/compose.h"
#include "material/layer.h"

typedef struct limn_eye {
    mat4s view_from_world, clip_from_view, clip_from_world;
    vec3s position, right, up, forward;
    vec3s in_scene; /* the position in the scene's own terms */
    limn_depth_range depth;
    bool ortho;
} limn_eye;

static inline bool limn_is_reversed(limn_depth_range depth) {
    return depth == LIMN_DEPTH_REVERSED || depth == LIMN_DEPTH_REVERSED_OPENGL;
}

limn_eye limn_eye_of(const limn_scene *scene, const limn_view *view);
/* Turns and scales the scene's own terms into metres with Y up. */
mat4s limn_world_from_scene(const limn_scene *scene);

/* Fills in every name that holds for the frame, but for camera_water_depth. `fog` is the scene's
 * fog as it was compiled, or NULL. */
void limn_moment_of(const limn_scene *scene, double time, const limn_eye *eye, const int size[2],
                    limn_layer *fog, limn_compiled *compiled_fog, limn_moment *moment);
/* The same, from the scene's own camera. */
bool limn_moment_from_camera(const limn_scene *scene, double time, limn_moment *moment,
                             limn_error *error);

/* Lists the layers that shape a material in a scene, in order, and returns how many. */
size_t limn_scene_layers(const limn_scene *scene, const limn_material *material, bool has_water,
                         limn_layer *layers[LIMN_MAX_LAYERS]);

/* Gives the names of a vertex stage the values of one point on a level surface. */
void limn_state_level_point(limn_state *state, vec3s point);

/* A layer that has a vertex stage, brought up to date. */
typedef struct limn_mover {
    limn_machine machine;
    const limn_program *program;
} limn_mover;

/* The height that a surface is drawn at over `point`. */
float limn_moved_height(const limn_scene *scene, const limn_object *object, double time,
                        const limn_mover *movers, size_t count, vec3s point, limn_state *scratch);

static inline void limn_state_put(limn_state *state, limn_name name, vec3s value) {
    for (int i = 0; i < 3; i++)
        state->names[name].v[i] = value.raw[i];
}

static inline vec3s limn_state_get(const limn_state *state, limn_name name) {
    const double *v = state->names[name].v;
    return limn_xyz((float)v[0], (float)v[1], (float)v[2]);
}

#endif
