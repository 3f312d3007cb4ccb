/* Where things are at a time, for the rest of this folder. */
#ifndef LIMN_SCENE_MOTION_H
#define LIMN_SCENE_MOTION_H

#include "scene/space.h"

/* Model from node, leaving the rig's pose as it is. */
mat4s limn_rig_node_at(const limn_rig *rig, int node, double time, double loop);
/* limn_placement_at, leaving the rig's pose as it is. */
mat4s limn_placement_peek(const limn_placement *placement, double time, double loop);
bool limn_placement_moves(const limn_placement *placement);
/* The angle, in radians, that something turning at this rate has reached. */
float limn_turned(float degrees_a_second, double time, double loop);
vec3s limn_path_point(const limn_track *path, double clock);
/* The unit vector that a path runs along, seen from above. At rest, the way it last ran. */
vec3s limn_path_heading(const limn_track *path, double clock, vec3s up);

/* limn_scene_gusts, and with an age over 1 those that ended up to `linger` seconds ago. */
size_t limn_gusts_lately(const limn_scene *scene, double time, double linger, vec3s eye,
                         limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS]);

/* Calls `visit` with all of an emitter's live particles, some at a time, oldest first. With
 * `along` from 0 to 1 in place of -1, each is at that point of its trail. */
typedef void limn_particle_visitor(void *user, const limn_instance *particles, size_t count);
void limn_emitter_visit(const limn_scene *scene, const limn_object *object, double time,
                        float along, limn_particle_visitor *visit, void *user);

#endif
