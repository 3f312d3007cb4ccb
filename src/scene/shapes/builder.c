#include "scene/shapes/builder.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

enum { MAX_VERTICES = 5000000 };

static void add_triangle(limn_builder *builder, size_t a, size_t b, size_t c) {
    const limn_vertex *vertices = builder->vertices;
    if (glms_vec3_eqv(vertices[a].position, vertices[b].position) ||
        glms_vec3_eqv(vertices[b].position, vertices[c].position) ||
        glms_vec3_eqv(vertices[c].position, vertices[a].position))
        return;
    builder->indices[builder->index_count++] = a;
    builder->indices[builder->index_count++] = b;
    builder->indices[builder->index_count++] = c;
}

void limn_builder_expect(limn_builder *builder, size_t grids, size_t columns, size_t rows) {
    if (!builder->failed &&
        builder->vertex_count + grids * (columns + 1.0) * (rows + 1.0) > MAX_VERTICES)
        builder->failed = !limn_fail(builder->error, "this %s would have more than %d vertices",
                                     limn_shape_names[builder->shape->kind], MAX_VERTICES);
}

static bool make_room(limn_builder *builder, size_t columns, size_t rows) {
    return limn_reserve(&builder->vertices, &builder->vertex_capacity,
                        builder->vertex_count + (columns + 1) * (rows + 1),
                        sizeof *builder->vertices, builder->error) &&
           limn_reserve(&builder->indices, &builder->index_capacity,
                        builder->index_count + 6 * columns * rows, sizeof *builder->indices,
                        builder->error);
}

void limn_builder_grid(limn_builder *builder, size_t columns, size_t rows,
                       limn_grid_vertex *surface, const void *user) {
    limn_builder_expect(builder, 1, columns, rows);
    if (builder->counting) {
        builder->vertex_count += (columns + 1) * (rows + 1);
        return;
    }
    builder->failed = builder->failed || !make_room(builder, columns, rows);
    if (builder->failed)
        return;
    const size_t first = builder->vertex_count, stride = columns + 1;
    for (size_t row = 0; row <= rows; row++)
        for (size_t column = 0; column <= columns; column++)
            builder->vertices[builder->vertex_count++] =
                surface(user, (vec2s){{(float)column / columns, (float)row / rows}});
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++) {
            const size_t above = first + row * stride + column, below = above + stride;
            add_triangle(builder, above, below, above + 1);
            add_triangle(builder, below, below + 1, above + 1);
        }
}

float limn_builder_draw(limn_builder *builder, float least, float most) {
    return glm_lerp(least, most, limn_random(builder->shape->seed, builder->draws++));
}

/* Drops the vertices that no triangle uses, and puts the rest in the order they are drawn. */
static size_t renumber(limn_builder *builder, uint32_t *order) {
    uint32_t *numbers = order + builder->vertex_count; /* one more than each new index */
    size_t count = 0;
    for (size_t i = 0; i < builder->index_count; i++) {
        const uint32_t old = builder->indices[i];
        if (numbers[old] == 0) {
            order[count++] = old;
            numbers[old] = count;
        }
        builder->indices[i] = numbers[old] - 1;
    }
    return count;
}

static limn_mesh *make_mesh(limn_builder *builder, limn_extras extras, uint32_t *order,
                            float *floats) {
    const size_t count = renumber(builder, order);
    float *positions = floats, *normals = positions + 3 * count, *uvs = normals + 3 * count;
    float *colors = uvs + 2 * count, *flex = colors + 4 * count, *flow = flex + count;
    for (size_t i = 0; i < count; i++) {
        const limn_vertex *vertex = &builder->vertices[order[i]];
        limn_put3(positions + 3 * i, vertex->position);
        limn_put3(normals + 3 * i, vertex->normal);
        memcpy(uvs + 2 * i, vertex->uv.raw, sizeof vertex->uv);
        if (extras == LIMN_EXTRAS_FLOW)
            memcpy(flow + 2 * i, vertex->flow.raw, sizeof vertex->flow);
        if (extras != LIMN_EXTRAS_PLANT)
            continue;
        limn_put3(colors + 4 * i, vertex->color);
        colors[4 * i + 3] = 1;
        /* By height alone, so that parts which touch, such as twigs and leaves, move together. */
        flex[i] = glm_clamp_zo(vertex->position.y / builder->shape->height);
    }
    const limn_mesh_data data = {.vertex_count = count,
                                 .positions = positions,
                                 .normals = normals,
                                 .uvs = uvs,
                                 .colors = extras == LIMN_EXTRAS_PLANT ? colors : NULL,
                                 .flex = extras == LIMN_EXTRAS_PLANT ? flex : NULL,
                                 .flow = extras == LIMN_EXTRAS_FLOW ? flow : NULL,
                                 .index_count = builder->index_count,
                                 .indices = builder->indices};
    return limn_mesh_create(&data, builder->error);
}

limn_mesh *limn_builder_finish(limn_builder *builder, limn_extras extras) {
    const size_t count = builder->vertex_count;
    uint32_t *order = builder->failed ? NULL : limn_alloc(count, 2 * sizeof *order, builder->error);
    float *floats = order ? limn_alloc(count, 15 * sizeof *floats, builder->error) : NULL;
    limn_mesh *mesh = floats ? make_mesh(builder, extras, order, floats) : NULL;
    free(floats);
    free(order);
    free(builder->vertices);
    free(builder->indices);
    return mesh;
}

vec3s limn_around(float turn) {
    const double angle = (turn - floorf(turn)) * LIMN_TAU;
    return limn_xyz(-cos(angle), 0, sin(angle));
}

vec3s limn_cube_point(int face, vec2s at) {
    static const limn_vec3 axes[6][3] = {
        /* out, right, down */
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
        {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};
    const vec3s across = limn_step(limn_v3(axes[face][0]), limn_v3(axes[face][1]), 2 * at.x - 1);
    return limn_step(across, limn_v3(axes[face][2]), 2 * at.y - 1);
}
