/* Checks a caller's arrays and copies them into a mesh. */
#include <limn/mesh.h>
#include <stdlib.h>

#include "base/counted.h"
#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"
#include "scene/mesh_frames.h"
#include "scene/mesh_state.h"

#define MAX_VERTICES ((size_t)1 << 28)
#define MAX_COORDINATE 1e15F

/* A mesh that is being copied. After a failure, each later step does nothing. */
typedef struct mesh_copy {
    const limn_mesh_data *from;
    limn_mesh_state *to;
    size_t twin_count;
    uint32_t *twins; /* the vertex that each added vertex copies */
    bool failed;
    limn_error *error;
} mesh_copy;

static bool check_skin(const limn_mesh_data *data, limn_error *error) {
    if (data->joint_count == 0)
        return true;
    if (!data->joints || !data->joint_indices || !data->joint_weights)
        return limn_fail(error, "a skinned mesh needs joints, joint indices and joint weights");
    for (size_t i = 0; i < 4 * data->vertex_count; i++)
        if (data->joint_weights[i] > 0 && data->joint_indices[i] >= data->joint_count)
            return limn_fail(error, "vertex %zu names joint %u, but the mesh has %zu joints", i / 4,
                             (unsigned)data->joint_indices[i], data->joint_count);
    return true;
}

static size_t corner_count(const limn_mesh_data *data) {
    return data->indices ? data->index_count : data->vertex_count;
}

static bool check(const limn_mesh_data *data, limn_error *error) {
    if (!data->positions || data->vertex_count == 0 || corner_count(data) == 0)
        return limn_fail(error, "a mesh needs at least one triangle");
    if (data->vertex_count > MAX_VERTICES || corner_count(data) > 4 * MAX_VERTICES)
        return limn_fail(error, "a mesh may have at most %zu vertices and %zu indices",
                         MAX_VERTICES, 4 * MAX_VERTICES);
    if (corner_count(data) % 3 != 0)
        return limn_fail(error, "%zu corners do not make whole triangles", corner_count(data));
    for (size_t i = 0; data->indices && i < data->index_count; i++)
        if (data->indices[i] >= data->vertex_count)
            return limn_fail(error, "a triangle names vertex %lu, but the mesh has %zu vertices",
                             (unsigned long)data->indices[i], data->vertex_count);
    for (size_t i = 0; i < 3 * data->vertex_count; i++)
        if (!(fabsf(data->positions[i]) < MAX_COORDINATE))
            return limn_fail(error, "the position of vertex %zu is not finite, or is vast", i / 3);
    return check_skin(data, error);
}

static void *add_array(mesh_copy *copy, size_t count, size_t size) {
    void *array = copy->failed ? NULL : limn_alloc(count, size, copy->error);
    copy->failed = !array;
    if (array)
        copy->to->arrays[copy->to->array_count++] = array;
    return array;
}

/* Where a texture is mirrored the tangents on the two sides oppose each other, so a vertex on that
 * line gets a twin for its mirrored triangles. */
static bool split_mirror_seams(mesh_copy *copy, uint32_t *indices) {
    const limn_mesh_data *from = copy->from;
    enum { UNSHARED, SHARED }; /* any other mark is the twin's index */
    uint32_t *marks = limn_alloc(from->vertex_count, sizeof *marks, copy->error);
    size_t capacity = 0;
    bool ok = marks != NULL;
    for (size_t i = 0; ok && i < corner_count(from); i += 3)
        if (limn_uv_handedness(from->uvs, indices + i) > 0)
            marks[indices[i]] = marks[indices[i + 1]] = marks[indices[i + 2]] = SHARED;
    for (size_t i = 0; ok && i < corner_count(from); i += 3) {
        if (limn_uv_handedness(from->uvs, indices + i) >= 0)
            continue;
        for (uint32_t *index = indices + i; ok && index < indices + i + 3; index++) {
            if (marks[*index] == SHARED) {
                marks[*index] = from->vertex_count + copy->twin_count;
                ok = LIMN_PUSH(copy->twins, copy->twin_count, capacity, *index, copy->error);
            }
            if (marks[*index] != UNSHARED)
                *index = marks[*index];
        }
    }
    free(marks);
    return ok;
}

static const uint32_t *copy_indices(mesh_copy *copy) {
    const limn_mesh_data *from = copy->from;
    uint32_t *indices = add_array(copy, corner_count(from), sizeof *indices);
    if (!indices)
        return NULL;
    for (size_t i = 0; i < corner_count(from); i++)
        indices[i] = from->indices ? from->indices[i] : i;
    if (from->indices && from->uvs && !from->tangents)
        copy->failed = !split_mirror_seams(copy, indices);
    return indices;
}

/* Zeroed if `values` is NULL. */
static void *copy_attribute(mesh_copy *copy, const void *values, size_t stride) {
    const size_t count = copy->from->vertex_count;
    char *array = add_array(copy, count + copy->twin_count, stride);
    if (!array || !values)
        return array;
    memcpy(array, values, count * stride);
    for (size_t i = 0; i < copy->twin_count; i++)
        memcpy(array + (count + i) * stride, array + copy->twins[i] * stride, stride);
    return array;
}

/* Exporters leave NaN in the attributes of collapsed triangles; those become 0. */
static float *copy_floats(mesh_copy *copy, const float *values, size_t width) {
    float *array = copy_attribute(copy, values, width * sizeof *array);
    for (size_t i = 0; array && values && i < copy->to->mesh.data.vertex_count * width; i++)
        array[i] = isfinite(array[i]) ? array[i] : 0;
    return array;
}

static const float *copy_if_given(mesh_copy *copy, const float *values, size_t width) {
    return values ? copy_floats(copy, values, width) : NULL;
}

/* Makes them add up to 1, and points the unused ones at a joint that exists. */
static void settle_weights(uint16_t indices[4], float weights[4]) {
    double total = 0;
    for (int i = 0; i < 4; i++) {
        if (weights[i] <= 0)
            weights[i] = indices[i] = 0;
        total += weights[i];
    }
    for (int i = 0; i < 4; i++)
        weights[i] = total > 0 ? weights[i] / total : i == 0;
}

static void copy_skin(mesh_copy *copy) {
    const limn_mesh_data *from = copy->from;
    limn_mesh *mesh = &copy->to->mesh;
    uint16_t *indices = copy_attribute(copy, from->joint_indices, 4 * sizeof *indices);
    float *weights = copy_floats(copy, from->joint_weights, 4);
    limn_joint *joints = add_array(copy, from->joint_count, sizeof *joints);
    limn_box *bounds = add_array(copy, from->joint_count, sizeof *bounds);
    if (!indices || !weights || !joints || !bounds)
        return;
    for (size_t i = 0; i < from->joint_count; i++) {
        joints[i] = from->joints[i];
        bounds[i] = limn_box_empty();
    }
    for (size_t vertex = 0; vertex < mesh->data.vertex_count; vertex++) {
        const vec3s position = limn_v3(mesh->data.positions + 3 * vertex);
        settle_weights(indices + 4 * vertex, weights + 4 * vertex);
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++)
            if (weights[i] > 0)
                limn_box_add(
                    &bounds[indices[i]],
                    glms_mat4_mulv3(limn_m4(joints[indices[i]].joint_from_mesh), position, 1));
    }
    mesh->data.joint_indices = indices;
    mesh->data.joint_weights = weights;
    mesh->data.joint_count = from->joint_count;
    mesh->data.joints = joints;
    limn_state_of_mesh(mesh)->joint_bounds = bounds;
}

static void measure(limn_mesh *mesh) {
    const limn_mesh_data *data = &mesh->data;
    double total = 0;
    mesh->bounds = limn_box_empty();
    for (size_t i = 0; i < data->index_count; i++) {
        const size_t vertex = data->indices[i], next = data->indices[i % 3 == 2 ? i - 2 : i + 1];
        const vec3s position = limn_v3(data->positions + 3 * vertex);
        limn_box_add(&mesh->bounds, position);
        total += glms_vec3_distance(position, limn_v3(data->positions + 3 * next));
    }
    limn_state_of_mesh(mesh)->mean_edge = total / data->index_count;
    for (size_t i = 0; i < 2 * data->vertex_count; i++)
        limn_state_of_mesh(mesh)->uvs_tile |= fabsf(data->uvs[i] - 0.5F) > 0.5001F;
}

static bool fill(mesh_copy *copy) {
    const limn_mesh_data *from = copy->from;
    limn_mesh *mesh = &copy->to->mesh;
    limn_mesh_data *data = &mesh->data;
    data->index_count = corner_count(from);
    data->indices = copy_indices(copy);
    data->vertex_count = from->vertex_count + copy->twin_count;

    limn_mesh_frames frames = {
        .data = data, .first_twin = from->vertex_count, .twins = copy->twins};
    data->positions = copy_floats(copy, from->positions, 3);
    data->normals = frames.normals = copy_floats(copy, from->normals, 3);
    data->tangents = frames.tangents = copy_floats(copy, from->tangents, 4);
    limn_state_of_mesh(mesh)->uv_slopes = frames.uv_slopes = copy_floats(copy, NULL, 4);
    data->uvs = copy_floats(copy, from->uvs, 2);
    data->uvs1 = copy_if_given(copy, from->uvs1, 2);
    data->colors = copy_if_given(copy, from->colors, 4);
    data->flow = copy_if_given(copy, from->flow, 2);
    data->flex = copy_if_given(copy, from->flex, 1);
    data->water_levels = copy_if_given(copy, from->water_levels, 1);
    if (from->joint_count > 0)
        copy_skin(copy);
    if (copy->failed)
        return false;
    measure(mesh);
    return limn_mesh_frames_complete(&frames, copy->error);
}

limn_mesh *limn_mesh_create(const limn_mesh_data *data, limn_error *error) {
    if (!limn_not_null(data, "data", error))
        return NULL;
    limn_mesh_state *owned = check(data, error) ? limn_alloc_counted(sizeof *owned, error) : NULL;
    if (!owned)
        return NULL;
    mesh_copy copy = {.from = data, .to = owned, .error = error};
    const bool ok = fill(&copy);
    free(copy.twins);
    if (ok)
        return &owned->mesh;
    limn_mesh_release(&owned->mesh);
    return NULL;
}

limn_mesh *limn_mesh_retain(limn_mesh *mesh) {
    return limn_retain(mesh);
}

void limn_mesh_release(limn_mesh *mesh) {
    if (!limn_release(mesh))
        return;
    limn_mesh_state *owned = limn_state_of_mesh(mesh);
    for (size_t i = 0; i < owned->array_count; i++)
        free(owned->arrays[i]);
    limn_free_counted(owned);
}
