/* Normals for a model that has none: smooth, but for creases. Assimp's own step for this searches a
 * slice of the whole mesh for each vertex, which takes minutes on a large scan. */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "import/model/model.h"
#include "scene/space.h"

#define CREASE_COSINE 0.643F /* 50 degrees */
#define ALIKE_COSINE 0.966F  /* 15 degrees: under 300 directions can be that far apart */
#define GRID 262144.0F       /* steps across a mesh; corners on one step share a place */

/* The triangles round one place that face nearly the same way. */
typedef struct fan {
    struct fan *next;
    vec3s facing; /* the first one's normal */
    vec3s sum;    /* of their normals, each as long as its angle there */
} fan;

typedef struct corner {
    fan **place; /* the list of fans there */
    const fan *own;
} corner;

static bool find_places(const struct aiMesh *mesh, corner *corners, limn_arena *arena) {
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        limn_box_add(&box, limn_v3(&mesh->mVertices[i].x));
    const float steps = GRID / glms_vec3_max(limn_box_size(&box));
    limn_table places = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->mNumVertices; i++) {
        vec3s key = glms_vec3_sub(limn_v3(&mesh->mVertices[i].x), limn_v3(box.min));
        for (int axis = 0; axis < 3; axis++)
            key.raw[axis] = floorf(key.raw[axis] * steps + 0.5F);
        corners[i].place = limn_table_find(&places, key.raw, sizeof key.raw);
        if (!corners[i].place) {
            corners[i].place = limn_arena_alloc(arena, 1, sizeof(fan *));
            ok = corners[i].place &&
                 limn_table_store(&places, key.raw, sizeof key.raw, corners[i].place, NULL);
        }
    }
    limn_table_free(&places, NULL);
    return ok;
}

static bool add_triangle(const struct aiMesh *mesh, const uint32_t indices[3], corner *corners,
                         limn_arena *arena) {
    vec3s edges[3]; /* each from its corner to the next */
    for (int i = 0; i < 3; i++)
        edges[i] = glms_vec3_sub(limn_v3(&mesh->mVertices[indices[(i + 1) % 3]].x),
                                 limn_v3(&mesh->mVertices[indices[i]].x));
    const vec3s cross = glms_vec3_cross(edges[0], edges[1]);
    const vec3s normal = limn_unit(cross, glms_vec3_zero());
    const float twice_area = glms_vec3_dot(cross, normal);
    for (int i = 0; twice_area > 0 && i < 3; i++) {
        fan **link = corners[indices[i]].place;
        while (*link && glms_vec3_dot((*link)->facing, normal) < ALIKE_COSINE)
            link = &(*link)->next;
        if (!*link) {
            if (!(*link = limn_arena_alloc(arena, 1, sizeof **link)))
                return false;
            (*link)->facing = normal;
        }
        const float angle = atan2f(twice_area, -glms_vec3_dot(edges[i], edges[(i + 2) % 3]));
        (*link)->sum = limn_step((*link)->sum, normal, angle);
        corners[indices[i]].own = *link;
    }
    return true;
}

static bool smooth(struct aiMesh *mesh) {
    limn_arena arena = {0};
    corner *corners = limn_arena_alloc(&arena, mesh->mNumVertices, sizeof *corners);
    size_t count;
    const uint32_t *indices = limn_model_triangles(mesh, &arena, &count);
    bool ok = corners && indices && find_places(mesh, corners, &arena);
    for (size_t i = 0; ok && i < count; i += 3)
        ok = add_triangle(mesh, indices + i, corners, &arena);
    for (size_t i = 0; ok && i < mesh->mNumVertices; i++) {
        vec3s sum = glms_vec3_zero();
        for (const fan *each = *corners[i].place; corners[i].own && each; each = each->next)
            if (glms_vec3_dot(each->facing, corners[i].own->facing) > CREASE_COSINE)
                sum = glms_vec3_add(sum, each->sum);
        limn_put3(&mesh->mNormals[i].x, limn_unit(sum, sum));
    }
    limn_arena_free(&arena);
    return ok;
}

/* Assimp frees the scene if a step fails. */
static bool apply(limn_model *model, unsigned step) {
    model->scene = aiApplyPostProcessing(model->scene, step);
    return model->scene ||
           limn_fail_file(model->import->error, model->request->path, "cannot read the model");
}

static bool has_lines(const struct aiScene *scene) {
    for (size_t i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
            return true;
    return false;
}

bool limn_model_join_vertices(limn_model *model) {
    if (has_lines(model->scene) && !apply(model, aiProcess_SortByPType))
        return false;
    const size_t count = model->scene->mNumMeshes;
    bool *is_bare = limn_arena_alloc(&model->arena, count, sizeof *is_bare);
    if (!is_bare)
        return limn_fail_memory(model->import->error);
    for (size_t i = 0; i < count; i++)
        is_bare[i] = !model->scene->mMeshes[i]->mNormals;
    /* Flat normals are quick, and leave arrays that Assimp owns to write over. */
    if (!apply(model, aiProcess_GenNormals))
        return false;
    for (size_t i = 0; i < count; i++)
        if (is_bare[i] && model->scene->mMeshes[i]->mNormals && !smooth(model->scene->mMeshes[i]))
            return limn_fail_memory(model->import->error);
    return apply(model, aiProcess_JoinIdenticalVertices);
}
