/* The smooth line through a shape's points, which a ribbon follows and a terrain is dug along. */
#ifndef LIMN_SCENE_SHAPES_COURSE_H
#define LIMN_SCENE_SHAPES_COURSE_H

#include "scene/shapes/builder.h"

/* The caller frees `course->keys`, whether or not it succeeds. */
bool limn_course_lay(const limn_shape *shape, limn_track *course, limn_error *error);
/* `along` runs from 0 to 1, and takes as long between any two points. */
vec3s limn_course_point(const limn_track *course, double along);

#endif
