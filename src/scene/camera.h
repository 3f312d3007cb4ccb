/* What the renderer needs of a scene's camera, besides its view. */
#ifndef LIMN_SCENE_CAMERA_H
#define LIMN_SCENE_CAMERA_H

#include <limn/scene.h>

/* The distance to what the camera looks at, in the scene's units; FLT_MAX if that is itself. */
float limn_camera_focus(const limn_scene *scene, double time);
/* Replaces fitted near and far planes with those that the camera states, keeping them in order.
 * They are in units of `unit` scene units. */
void limn_camera_planes(const limn_camera *camera, float unit, float planes[2]);
/* Fails if the camera looks closely at things so far from the origin that floats cannot hold them.
 */
bool limn_check_camera(const limn_scene *scene, double time, limn_error *error);

#endif
