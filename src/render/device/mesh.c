/* Meshes on the device: one buffer of vertex arrays, in the order of shaders/surface.vert. */
#include <stdlib.h>

#include "base/sort.h"
#include "render/device/store.h"
#include "scene/mesh_state.h"
#include "scene/weld.h"

enum { FIRST_INSTANCE_ATTRIBUTE = 10, INSTANCE_ATTRIBUTES = 6 };
enum { ORDERS = 6, FEWEST_ORDERED = 64, MOST_ORDERED = 100000 }; /* of triangles */

void limn_bind_mesh(const limn_gpu_mesh *mesh, const limn_shader *shader) {
    const limn_box *bounds = &mesh->mesh->bounds;
    const vec4s shape[] = {
        glms_vec4(limn_v3(bounds->min), 0.5F * limn_state_of_mesh(mesh->mesh)->mean_edge),
        glms_vec4(limn_box_size(bounds), 0)};
    glBindVertexArray(mesh->array);
    if (shader->mesh >= 0)
        glUniformMatrix2x4fv(shader->mesh, 1, GL_FALSE, (const float *)shape);
}

void limn_point_at_instances(const limn_buffer *buffer, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++)
        glVertexAttribPointer(
            FIRST_INSTANCE_ATTRIBUTE + i, i + 1 < INSTANCE_ATTRIBUTES ? 4 : 3, GL_FLOAT, GL_FALSE,
            sizeof(limn_gpu_instance),
            (const void *)(first * sizeof(limn_gpu_instance) + i * sizeof(limn_vec4)));
}

/* Flow, flex and water level share an attribute. NULL with no error if the mesh has none. */
static bool gather_extras(const limn_mesh_data *data, float **extras, limn_error *error) {
    if (!data->flow && !data->flex && !data->water_levels)
        return true;
    float *out = *extras = limn_alloc(data->vertex_count, sizeof(limn_vec4), error);
    for (size_t i = 0; out && i < data->vertex_count; i++, out += 4) {
        out[0] = data->flow ? data->flow[2 * i] : 0;
        out[1] = data->flow ? data->flow[2 * i + 1] : 0;
        out[2] = data->flex ? data->flex[i] : 0;
        out[3] = data->water_levels ? data->water_levels[i] : LIMN_DRY;
    }
    return *extras != NULL;
}

/* Both sets of texture coordinates, one after the other, with the welds in their spare places. */
static float *gather_welds(const limn_mesh *mesh, limn_error *error) {
    const limn_mesh_data *data = &mesh->data;
    limn_weld *welds = limn_mesh_welds(mesh, error);
    vec4s *sets = welds ? limn_alloc(2 * data->vertex_count, sizeof *sets, error) : NULL;
    const float *second = data->uvs1 ? data->uvs1 : data->uvs;
    for (size_t i = 0; sets && i < data->vertex_count; i++) {
        /* As limn_to_octahedron() in shaders/octahedron.glsl. */
        const float *n = welds[i].normal, sum = fabsf(n[0]) + fabsf(n[1]) + fabsf(n[2]),
                    x = n[0] / sum, z = n[2] / sum;
        const float u = n[1] < 0 ? copysignf(1 - fabsf(z), x) : x,
                    v = n[1] < 0 ? copysignf(1 - fabsf(x), z) : z;
        sets[i] = (vec4s){{data->uvs[2 * i], data->uvs[2 * i + 1], welds[i].uv[0], welds[i].uv[1]}};
        sets[data->vertex_count + i] =
            (vec4s){{second[2 * i], second[2 * i + 1], 0.5F + 0.5F * u, 0.5F + 0.5F * v}};
    }
    free(welds);
    return (float *)sets;
}

/* Coarsely, so that triangles which share vertices mostly stay together. */
static uint32_t slab_of(const limn_mesh *mesh, size_t triangle, int axis) {
    const float low = mesh->bounds.min[axis], size = glm_max(mesh->bounds.max[axis] - low, FLT_MIN);
    float sum = 0;
    for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++)
        sum += mesh->data.positions[3 * (size_t)mesh->data.indices[i] + (size_t)axis] - low;
    return (uint32_t)glm_clamp(sum / size * (32.0F / 3), 0, 31);
}

static uint32_t *gather_orders(const limn_mesh *mesh, limn_error *error) {
    const size_t count = mesh->data.index_count / 3;
    uint32_t(*triangles)[3] = limn_alloc((1 + ORDERS) * count, sizeof *triangles, error);
    limn_sort_item *room = triangles ? limn_alloc(2 * count, sizeof *room, error) : NULL;
    if (!room) {
        free(triangles);
        return NULL;
    }
    memcpy(triangles, mesh->data.indices, count * sizeof *triangles);
    for (int way = 0; way < ORDERS; way++) {
        limn_sorter order = {0, room, room + count};
        while (order.count < count)
            limn_sort_add(&order, slab_of(mesh, order.count, way / 2) ^ (way % 2 ? 31 : 0));
        limn_sort(&order);
        for (size_t i = 0; i < count; i++)
            memcpy(triangles[(size_t)(1 + way) * count + i], triangles[order.items[i].index],
                   sizeof *triangles);
    }
    free(room);
    return *triangles;
}

static uint32_t *gather_copies(const limn_mesh_data *data, uint32_t copies, limn_error *error) {
    const size_t count = data->index_count;
    uint32_t *indices = limn_alloc(copies * count, sizeof *indices, error);
    for (size_t i = 0; indices && i < copies * count; i++)
        indices[i] = data->indices[i % count] + (uint32_t)(i / count * data->vertex_count);
    return indices;
}

/* `indices` is NULL for the mesh's own. */
static void upload(const limn_gpu_mesh *gpu, const float *extras, const float *welds,
                   const uint32_t *indices) {
    const limn_mesh_data *data = &gpu->mesh->data;
    const struct {
        const void *values;
        size_t size;
        GLenum type;
    } arrays[FIRST_INSTANCE_ATTRIBUTE] = {
        {data->positions, 3, GL_FLOAT},
        {data->normals, 3, GL_FLOAT},
        {data->tangents, 4, GL_FLOAT},
        {welds ? welds : data->uvs, welds ? 4 : 2, GL_FLOAT},
        {welds ? welds + 4 * data->vertex_count : data->uvs1, welds ? 4 : 2, GL_FLOAT},
        {data->colors, 4, GL_FLOAT},
        {data->joint_indices, 4, GL_UNSIGNED_SHORT},
        {data->joint_weights, 4, GL_FLOAT},
        {extras, 4, GL_FLOAT},
        {limn_state_of_mesh(gpu->mesh)->uv_slopes, 4, GL_FLOAT}};
    size_t starts[FIRST_INSTANCE_ATTRIBUTE + 1] = {0};
    for (size_t i = 0; i < FIRST_INSTANCE_ATTRIBUTE; i++) {
        const size_t each =
            arrays[i].size * (arrays[i].type == GL_FLOAT ? sizeof(float) : sizeof(uint16_t));
        starts[i + 1] =
            starts[i] + (arrays[i].values ? each * data->vertex_count * gpu->copies : 0);
    }
    glBindVertexArray(gpu->array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)starts[FIRST_INSTANCE_ATTRIBUTE], NULL,
                 GL_STATIC_DRAW);
    for (GLuint i = 0; i < FIRST_INSTANCE_ATTRIBUTE; i++) {
        if (!arrays[i].values)
            continue;
        const size_t size = (starts[i + 1] - starts[i]) / gpu->copies;
        for (size_t at = starts[i]; at < starts[i + 1]; at += size)
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)at, (GLsizeiptr)size, arrays[i].values);
        glVertexAttribPointer(i, (GLint)arrays[i].size, arrays[i].type, GL_FALSE, 0,
                              (const void *)starts[i]);
        glEnableVertexAttribArray(i);
    }
    for (GLuint i = FIRST_INSTANCE_ATTRIBUTE; i < FIRST_INSTANCE_ATTRIBUTE + INSTANCE_ATTRIBUTES;
         i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)((gpu->ordered ? 1 + ORDERS : gpu->copies) * data->index_count *
                              sizeof *data->indices),
                 indices ? indices : data->indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

static void destroy(limn_stored *stored) {
    limn_gpu_mesh *gpu = (limn_gpu_mesh *)stored;
    glDeleteVertexArrays(1, &gpu->array);
    glDeleteBuffers(2, gpu->buffers);
    limn_mesh_release(gpu->mesh);
}

static const limn_gpu_mesh *store_mesh(limn_store *store, limn_mesh *mesh, bool welded,
                                       bool ordered, uint32_t copies, limn_error *error) {
    const uint64_t fields[] = {(uintptr_t)mesh, welded, ordered, copies},
                   key = limn_key_of("mesh", fields, sizeof fields);
    limn_gpu_mesh *gpu = limn_store_find(store, key);
    float *extras = NULL, *welds = NULL;
    if (gpu || !gather_extras(&mesh->data, &extras, error))
        return gpu;
    uint32_t *indices = NULL;
    bool ok = !welded || (welds = gather_welds(mesh, error));
    if (ok && (ordered || copies > 1)) {
        indices = ordered ? gather_orders(mesh, error) : gather_copies(&mesh->data, copies, error);
        ok = indices != NULL;
    }
    if (ok)
        gpu = limn_store_add(store, (limn_stored){key, .destroy = destroy}, sizeof *gpu, error);
    if (gpu) {
        gpu->mesh = limn_mesh_retain(mesh);
        glGenVertexArrays(1, &gpu->array);
        glGenBuffers(2, gpu->buffers);
        gpu->ordered = ordered;
        gpu->copies = copies;
        upload(gpu, extras, welds, indices);
    }
    free(extras);
    free(welds);
    free(indices);
    if (gpu && !limn_store_check(store, "a mesh", error)) {
        limn_store_drop(store, &gpu->stored);
        return NULL;
    }
    return gpu;
}

const limn_gpu_mesh *limn_store_mesh(limn_store *store, limn_mesh *mesh, bool welded, bool deep,
                                     limn_error *error) {
    const size_t triangles = mesh->data.index_count / 3;
    const bool ordered = deep && triangles >= FEWEST_ORDERED && triangles <= MOST_ORDERED;
    return store_mesh(store, mesh, welded, ordered, 1, error);
}

const limn_gpu_mesh *limn_store_copies(limn_store *store, limn_mesh *mesh, bool welded,
                                       uint32_t copies, limn_error *error) {
    return store_mesh(store, mesh, welded, false, copies, error);
}
