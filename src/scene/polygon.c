#include "scene/polygon.h"

void limn_polygon_from_mesh(limn_polygon *polygon, const limn_mesh *mesh, size_t first_index,
                            const mat4s *world) {
    const limn_mesh_data *data = &mesh->data;
    polygon->count = 3;
    for (size_t i = 0; i < 3; i++) {
        const size_t vertex = data->indices[first_index + i];
        polygon->corners[i] =
            (limn_corner){limn_apply(world, limn_v3(data->positions + 3 * vertex), 1),
                          {{data->uvs[2 * vertex], data->uvs[2 * vertex + 1]}}};
    }
}

vec3s limn_polygon_fan_area(const limn_polygon *polygon, int i) {
    const limn_corner *corners = polygon->corners;
    return glms_vec3_cross(glms_vec3_sub(corners[i].position, corners[0].position),
                           glms_vec3_sub(corners[i + 1].position, corners[0].position));
}

limn_corner limn_corner_between(limn_corner a, limn_corner b, float t) {
    return (limn_corner){glms_vec3_lerp(a.position, b.position, t), glms_vec2_lerp(a.uv, b.uv, t)};
}

/* Keeps the side of a plane that `side`, 1 or -1, points to. */
static void cut(limn_polygon *polygon, int axis, float plane, float side) {
    float depths[LIMN_POLYGON_CORNERS] = {0};
    bool whole = true;
    for (int i = 0; i < polygon->count; i++) {
        depths[i] = (polygon->corners[i].position.raw[axis] - plane) * side;
        whole &= depths[i] >= 0;
    }
    if (whole)
        return;
    const limn_polygon old = *polygon;
    polygon->count = 0;
    for (int i = 0; i < old.count && polygon->count + 2 <= LIMN_POLYGON_CORNERS; i++) {
        const int next = (i + 1) % old.count;
        if (depths[i] >= 0)
            polygon->corners[polygon->count++] = old.corners[i];
        if ((depths[i] >= 0) != (depths[next] >= 0))
            polygon->corners[polygon->count++] = limn_corner_between(
                old.corners[i], old.corners[next], depths[i] / (depths[i] - depths[next]));
    }
}

void limn_polygon_clip(limn_polygon *polygon, int axis, float low, float high) {
    cut(polygon, axis, low, 1);
    cut(polygon, axis, high, -1);
}

limn_box limn_polygon_bounds(const limn_polygon *polygon) {
    limn_box box = limn_box_empty();
    for (int i = 0; i < polygon->count; i++)
        limn_box_add(&box, polygon->corners[i].position);
    return box;
}
