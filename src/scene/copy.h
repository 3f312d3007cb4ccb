/* Copies of objects, lights and rigs. They share the original's meshes, materials and tracks. */
#ifndef LIMN_SCENE_COPY_H
#define LIMN_SCENE_COPY_H

#include <limn/scene.h>

/* `from` may belong to any scene, or to none. */
limn_object *limn_scene_copy_object(limn_scene *scene, const limn_object *from, limn_error *error);
limn_light *limn_scene_copy_light(limn_scene *scene, const limn_light *from, limn_error *error);
/* The copy is `start` seconds further on in its animation. */
limn_rig *limn_rig_copy(const limn_rig *from, double start, limn_error *error);

#endif
