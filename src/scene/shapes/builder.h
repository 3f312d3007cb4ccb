/* Gathers the vertices of a generated mesh. Every shape is made of grids. */
#ifndef LIMN_SCENE_SHAPES_BUILDER_H
#define LIMN_SCENE_SHAPES_BUILDER_H

#include <limn/shapes.h>

#include "scene/space.h"

#define LIMN_GOLDEN_TURN 0.381966F /* between things that should never line up */

typedef struct limn_vertex {
    vec3s position;
    vec3s normal; /* zero to take it from the triangles */
    vec2s uv;
    vec3s color; /* a plant's */
    vec2s flow;  /* a ribbon's */
} limn_vertex;

/* After a failure it takes nothing more, so check once, last. */
typedef struct limn_builder {
    const limn_shape *shape;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
    limn_vertex *vertices;
    uint32_t *indices;
    uint64_t draws;
    bool counting; /* only `vertex_count` is kept */
    bool failed;
    limn_error *error;
} limn_builder;

/* What a mesh has besides positions, normals and texture coordinates. */
typedef enum limn_extras { LIMN_EXTRAS_NONE, LIMN_EXTRAS_FLOW, LIMN_EXTRAS_PLANT } limn_extras;

/* `at` runs from 0 to 1 over a grid: x to the right and y down, seen from the front. */
typedef limn_vertex limn_grid_vertex(const void *user, vec2s at);

/* Fails the builder at once if that many more grids would have too many vertices. */
void limn_builder_expect(limn_builder *builder, size_t grids, size_t columns, size_t rows);
/* Leaves out the triangles that have two corners in one place, as at a pole or a tip. */
void limn_builder_grid(limn_builder *builder, size_t columns, size_t rows,
                       limn_grid_vertex *surface, const void *user);
/* The next of the shape's random numbers. */
float limn_builder_draw(limn_builder *builder, float least, float most);
/* Ends the builder, whether or not it succeeds. */
limn_mesh *limn_builder_finish(limn_builder *builder, limn_extras extras);

/* How many vertices the shape would be built from, at next to no cost; 0 if it would be refused. */
size_t limn_shape_count_vertices(const limn_shape *shape);

/* The level unit vector `turn` of the way round from -X toward +Z. A whole turn closes exactly. */
vec3s limn_around(float turn);
/* A point on one of the six faces of the cube from -1 to 1. */
vec3s limn_cube_point(int face, vec2s at);

void limn_build_quad(limn_builder *builder);
void limn_build_plane(limn_builder *builder);
void limn_build_sphere(limn_builder *builder);
void limn_build_box(limn_builder *builder);
void limn_build_cylinder(limn_builder *builder); /* or cone */
void limn_build_torus(limn_builder *builder);
void limn_build_terrain(limn_builder *builder);
void limn_build_rock(limn_builder *builder);
void limn_build_ribbon(limn_builder *builder);
void limn_build_blade(limn_builder *builder);
void limn_build_tuft(limn_builder *builder);
void limn_build_reed(limn_builder *builder);
void limn_build_kelp(limn_builder *builder);
void limn_build_flower(limn_builder *builder);
void limn_build_tree(limn_builder *builder); /* or its trunk or leaves */

#endif
