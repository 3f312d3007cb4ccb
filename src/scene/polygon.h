/* A triangle of a mesh, cut down by planes square to the axes. */
#ifndef LIMN_SCENE_POLYGON_H
#define LIMN_SCENE_POLYGON_H

#include "scene/space.h"

#define LIMN_POLYGON_CORNERS 12

typedef struct limn_corner {
    vec3s position;
    vec2s uv;
} limn_corner;

typedef struct limn_polygon {
    int count;
    limn_corner corners[LIMN_POLYGON_CORNERS];
} limn_polygon;

/* The triangle that starts at `first_index`, moved by `world`. */
void limn_polygon_from_mesh(limn_polygon *polygon, const limn_mesh *mesh, size_t first_index,
                            const mat4s *world);
/* Twice the area of the corners 0, i and i + 1, along their normal. */
vec3s limn_polygon_fan_area(const limn_polygon *polygon, int i);
/* Keeps what lies from `low` to `high` on an axis. */
void limn_polygon_clip(limn_polygon *polygon, int axis, float low, float high);
limn_box limn_polygon_bounds(const limn_polygon *polygon);
limn_corner limn_corner_between(limn_corner a, limn_corner b, float t);

#endif
