/* Vector helpers, and the way between a scene's own terms and metres with Y up. */
#ifndef LIMN_SCENE_SPACE_H
#define LIMN_SCENE_SPACE_H

#include <limn/scene.h>

#include "base/math.h"

/* a + b * scale */
static inline vec3s limn_step(vec3s a, vec3s b, float scale) {
    return limn_xyz(a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale);
}

/* `fallback` stands in for a vector with no direction. */
static inline vec3s limn_unit(vec3s vector, vec3s fallback) {
    const float squared = glms_vec3_norm2(vector);
    return squared > FLT_MIN && squared <= FLT_MAX ? glms_vec3_scale(vector, 1 / sqrtf(squared))
                                                   : fallback;
}

/* Some unit vector at a right angle to a unit vector. */
static inline vec3s limn_across(vec3s unit) {
    const vec3s other = fabsf(unit.x) < 0.9F ? limn_xyz(1, 0, 0) : limn_xyz(0, 0, 1);
    return glms_vec3_normalize(limn_step(other, unit, -glms_vec3_dot(other, unit)));
}

/* A unit vector leant over by the angle with this cosine, `turn` of the way round itself. */
static inline vec3s limn_lean(vec3s unit, float cosine, float turn) {
    const vec3s x = limn_across(unit), y = glms_vec3_cross(unit, x);
    const float sine = sqrtf(glm_max(0, 1 - cosine * cosine)), angle = turn * (float)LIMN_TAU;
    const vec3s leant = limn_step(glms_vec3_scale(unit, cosine), x, sine * cosf(angle));
    return limn_step(leant, y, sine * sinf(angle));
}

/* Spread evenly over all directions by two numbers from 0 to 1. */
static inline vec3s limn_any_direction(float a, float b) {
    return limn_lean(limn_xyz(0, 1, 0), 1 - 2 * a, b);
}

/* `w` is 1 for a point and 0 for a direction. */
static inline vec3s limn_apply(const mat4s *matrix, vec3s v, float w) {
    vec3s out;
    for (int i = 0; i < 3; i++)
        out.raw[i] = matrix->raw[0][i] * v.x + matrix->raw[1][i] * v.y + matrix->raw[2][i] * v.z +
                     matrix->raw[3][i] * w;
    return out;
}

static inline mat4s limn_axes(vec3s x, vec3s y, vec3s z, vec3s origin) {
    return (mat4s){{{x.x, x.y, x.z, 0},
                    {y.x, y.y, y.z, 0},
                    {z.x, z.y, z.z, 0},
                    {origin.x, origin.y, origin.z, 1}}};
}

static inline float limn_largest_scale(const mat4s *matrix) {
    float squared = 0;
    for (int i = 0; i < 3; i++)
        squared = glm_max(squared, glms_vec3_norm2(limn_v3(matrix->raw[i])));
    return sqrtf(squared);
}

static inline vec3s limn_scene_up(const limn_scene *scene) {
    return scene->up == LIMN_Z_UP ? limn_xyz(0, 0, 1) : limn_xyz(0, 1, 0);
}

static inline mat4s limn_scene_from_metres(const limn_scene *scene) {
    const float units = 1 / scene->metres_per_unit;
    const vec3s x = limn_xyz(units, 0, 0), up = limn_scene_up(scene);
    return limn_axes(x, glms_vec3_scale(up, units), glms_vec3_cross(x, up), limn_xyz(0, 0, 0));
}

static inline mat4s limn_scene_to_metres(const limn_scene *scene) {
    const vec3s x = limn_xyz(scene->metres_per_unit, 0, 0), up = limn_scene_up(scene);
    return glms_mat4_transpose(limn_axes(x, glms_vec3_scale(up, scene->metres_per_unit),
                                         glms_vec3_cross(x, up), limn_xyz(0, 0, 0)));
}

#endif
