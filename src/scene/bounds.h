/* Where each copy of an object is: itself, its instances or its particles. */
#ifndef LIMN_SCENE_BOUNDS_H
#define LIMN_SCENE_BOUNDS_H

#include "scene/motion.h"

/* One object, at one time, whose copies are being visited. */
typedef struct limn_copies {
    const limn_object *object;
    limn_box local;
    bool billboard;
    void (*visit)(const struct limn_copies *all, const mat4s *world, void *user);
    void *user;
} limn_copies;

/* `all` needs its object, visit and user. */
void limn_visit_copies(const limn_scene *scene, double time, limn_copies all);
/* How far a billboard reaches from its origin, whichever way it is turned. */
float limn_billboard_reach(const limn_box *local, const mat4s *world);
/* A vertex of the object's mesh, moved by its skin. The rig must have been posed. */
vec3s limn_posed_position(const limn_object *object, size_t vertex);

#endif
