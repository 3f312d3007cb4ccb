#include "scene/mesh_frames.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/space.h"

/* What the triangles round a vertex add up to. Each counts by its angle there, so the result does
 * not depend on how a face was cut into triangles. */
typedef struct vertex_sums {
    vec3s normal;
    vec3s along_u;                /* the way the surface runs as u grows */
    vec3s gradient_u, gradient_v; /* the change in u and v for a unit of distance */
    float mapped;                 /* the angle of the triangles that have area in the texture */
} vertex_sums;

static float uv_change(const float *uvs, const uint32_t corners[3], int corner, int axis) {
    return uvs[2 * (size_t)corners[corner] + axis] - uvs[2 * (size_t)corners[0] + axis];
}

int limn_uv_handedness(const float *uvs, const uint32_t corners[3]) {
    /* v runs down the picture, so an anticlockwise triangle has a negative area in (u, v). */
    const double area = (double)uv_change(uvs, corners, 1, 0) * uv_change(uvs, corners, 2, 1) -
                        (double)uv_change(uvs, corners, 2, 0) * uv_change(uvs, corners, 1, 1);
    return (area < 0) - (area > 0);
}

static void add_triangle(const limn_mesh_frames *frames, const uint32_t corners[3],
                         vertex_sums *sums) {
    const vec3s zero = limn_xyz(0, 0, 0);
    vec3s edges[3]; /* each from its corner to the next */
    for (int i = 0; i < 3; i++)
        edges[i] =
            glms_vec3_sub(limn_v3(frames->data->positions + 3 * (size_t)corners[(i + 1) % 3]),
                          limn_v3(frames->data->positions + 3 * (size_t)corners[i]));
    const vec3s cross = glms_vec3_cross(edges[0], edges[1]), normal = limn_unit(cross, zero);
    const float twice_area = glms_vec3_dot(cross, normal);
    if (!(twice_area > 0))
        return;

    const float *uvs = frames->data->uvs;
    const int handedness = limn_uv_handedness(uvs, corners);
    const vec3s toward_1 = glms_vec3_divs(glms_vec3_cross(normal, edges[2]), twice_area);
    const vec3s toward_2 = glms_vec3_divs(glms_vec3_cross(normal, edges[0]), twice_area);
    vec3s gradients[2];
    for (int axis = 0; axis < 2; axis++)
        gradients[axis] = limn_step(glms_vec3_scale(toward_1, uv_change(uvs, corners, 1, axis)),
                                    toward_2, uv_change(uvs, corners, 2, axis));
    const vec3s along_u = limn_unit(glms_vec3_cross(normal, gradients[1]), zero);

    for (int i = 0; i < 3; i++) {
        const float angle = atan2f(twice_area, -glms_vec3_dot(edges[i], edges[(i + 2) % 3]));
        const size_t vertex = corners[i];
        vertex_sums *sum = &sums[vertex];
        vertex_sums *shared =
            vertex < frames->first_twin ? sum : &sums[frames->twins[vertex - frames->first_twin]];
        shared->normal = limn_step(shared->normal, normal, angle);
        if (handedness == 0)
            continue;
        sum->along_u = limn_step(sum->along_u, along_u, angle * handedness);
        sum->gradient_u = limn_step(sum->gradient_u, gradients[0], angle);
        sum->gradient_v = limn_step(sum->gradient_v, gradients[1], angle);
        sum->mapped += angle;
    }
}

/* The unit vector nearest to `vector` that lies in the surface, or zero. */
static vec3s flatten(vec3s vector, vec3s normal) {
    const vec3s zero = limn_xyz(0, 0, 0), unit = limn_unit(vector, zero);
    const vec3s flat = limn_step(unit, normal, -glms_vec3_dot(unit, normal));
    return glms_vec3_norm2(flat) > 1e-6F ? glms_vec3_normalize(flat) : zero;
}

static void complete_vertex(const limn_mesh_frames *frames, size_t index, const vertex_sums *sum) {
    float *stored = frames->tangents + 4 * index, *slopes = frames->uv_slopes + 4 * index;
    const vec3s normal =
        limn_unit(limn_v3(frames->normals + 3 * index), limn_unit(sum->normal, limn_xyz(0, 1, 0)));
    vec3s tangent = flatten(limn_v3(stored), normal);
    if (glms_vec3_norm2(tangent) == 0) {
        tangent = limn_unit(flatten(sum->along_u, normal), limn_across(normal));
        stored[3] = -glms_vec3_dot(glms_vec3_cross(normal, tangent), sum->gradient_v);
    }
    stored[3] = stored[3] < 0 ? -1 : 1;
    limn_put3(stored, tangent);
    limn_put3(frames->normals + 3 * index, normal);

    const vec3s axes[2] = {tangent, glms_vec3_scale(glms_vec3_cross(normal, tangent), stored[3])};
    for (size_t i = 0; i < 2 && sum->mapped > 0; i++) {
        slopes[2 * i] = glms_vec3_dot(sum->gradient_u, axes[i]) / sum->mapped;
        slopes[2 * i + 1] = glms_vec3_dot(sum->gradient_v, axes[i]) / sum->mapped;
    }
}

bool limn_mesh_frames_complete(const limn_mesh_frames *frames, limn_error *error) {
    const limn_mesh_data *data = frames->data;
    vertex_sums *sums = limn_alloc(data->vertex_count, sizeof *sums, error);
    if (!sums)
        return false;
    for (size_t i = 0; i < data->index_count; i += 3)
        add_triangle(frames, data->indices + i, sums);
    for (size_t i = 0; i < data->vertex_count; i++) {
        if (i >= frames->first_twin)
            sums[i].normal = sums[frames->twins[i - frames->first_twin]].normal;
        complete_vertex(frames, i, &sums[i]);
    }
    free(sums);
    return true;
}
