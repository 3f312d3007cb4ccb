/* Assimp's meshes as limn's. */
#include "import/model/fbx.h"

/* The arrays of one mesh, until limn_mesh_create has copied them. */
typedef struct converter {
    const limn_model *model;
    const struct aiMesh *from;
    limn_arena arena;
    bool failed;
    limn_mesh_data data;
} converter;

static void *make(converter *c, size_t count, size_t size) {
    void *array = limn_arena_alloc(&c->arena, count, size);
    c->failed = c->failed || !array;
    return array;
}

/* Assimp's v runs up the picture. */
static const float *convert_uvs(converter *c, const struct aiVector3D *from) {
    limn_vec2 *uvs = from ? make(c, c->from->mNumVertices, sizeof *uvs) : NULL;
    for (size_t i = 0; uvs && i < c->from->mNumVertices; i++) {
        uvs[i][0] = from[i].x;
        uvs[i][1] = 1 - from[i].y;
    }
    return (const float *)uvs;
}

static const float *convert_tangents(converter *c) {
    const struct aiMesh *from = c->from;
    const bool given = from->mTangents && from->mBitangents && from->mNormals;
    limn_vec4 *tangents = given ? make(c, from->mNumVertices, sizeof *tangents) : NULL;
    for (size_t i = 0; tangents && i < from->mNumVertices; i++) {
        const vec3s tangent = limn_v3(&from->mTangents[i].x);
        if (!isfinite(glms_vec3_norm2(tangent)))
            return NULL;
        const vec3s up = glms_vec3_cross(limn_v3(&from->mNormals[i].x), tangent);
        limn_put3(tangents[i], tangent);
        tangents[i][3] = glms_vec3_dot(up, limn_v3(&from->mBitangents[i].x)) < 0 ? -1 : 1;
    }
    return (const float *)tangents;
}

/* Colours that were stored without alpha arrive with an alpha of 0. */
static const float *convert_colors(converter *c) {
    const struct aiColor4D *from = c->from->mColors[0];
    for (size_t i = 0; from && i < c->from->mNumVertices; i++)
        if (from[i].a != 0)
            return &from->r;
    struct aiColor4D *colors = from ? make(c, c->from->mNumVertices, sizeof *colors) : NULL;
    for (size_t i = 0; colors && i < c->from->mNumVertices; i++)
        colors[i] = (struct aiColor4D){from[i].r, from[i].g, from[i].b, 1};
    return (const float *)colors;
}

static void convert_faces(converter *c) {
    c->data.indices = limn_model_triangles(c->from, &c->arena, &c->data.index_count);
    c->failed = c->failed || !c->data.indices;
}

/* Keeps the four strongest joints of a vertex. */
static void add_weight(uint16_t *joints, float *weights, uint16_t joint, float weight) {
    int weakest = 0;
    for (int i = 0; i < 4; i++) {
        if (joints[i] == joint && weights[i] > 0)
            return;
        weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    if (weight > weights[weakest]) {
        joints[weakest] = joint;
        weights[weakest] = weight;
    }
}

/* One more joint than the file has holds unweighted vertices to the mesh's own node. */
static void convert_skin(converter *c, int node) {
    const struct aiMesh *from = c->from;
    const uint16_t count =
        from->mNumBones < UINT16_MAX ? (uint16_t)from->mNumBones : UINT16_MAX - 1;
    limn_joint *joints = make(c, count + 1U, sizeof *joints);
    uint16_t *indices = make(c, from->mNumVertices, 4 * sizeof *indices);
    float *weights = make(c, from->mNumVertices, 4 * sizeof *weights);
    if (!joints || !indices || !weights)
        return;
    for (uint16_t j = 0; j < count; j++) {
        const struct aiBone *bone = from->mBones[j];
        const int found = limn_model_find_node(c->model, bone->mName.data);
        joints[j].node = found < 0 ? node : found;
        limn_put16(joints[j].joint_from_mesh, limn_from_assimp(&bone->mOffsetMatrix));
        if (c->model->fbx)
            limn_fbx_bind(c->model, node, bone->mName.data, &joints[j]);
        for (size_t i = 0; i < bone->mNumWeights; i++) {
            const size_t vertex = bone->mWeights[i].mVertexId;
            if (vertex < from->mNumVertices)
                add_weight(indices + vertex * 4, weights + vertex * 4, j,
                           bone->mWeights[i].mWeight);
        }
    }
    joints[count].node = node;
    limn_put16(joints[count].joint_from_mesh, glms_mat4_identity());
    c->data.joint_count = count;
    for (size_t i = 0; i < (size_t)from->mNumVertices * 4; i += 4) {
        const float sum = weights[i] + weights[i + 1] + weights[i + 2] + weights[i + 3];
        for (size_t k = 0; k < 4; k++)
            weights[i + k] = sum > 0 ? weights[i + k] / sum : k == 0;
        if (sum <= 0) {
            indices[i] = count;
            c->data.joint_count = count + 1U;
        }
    }
    c->data.joints = joints;
    c->data.joint_indices = indices;
    c->data.joint_weights = weights;
}

limn_mesh *limn_model_mesh(limn_model *model, unsigned index, int node) {
    if (model->meshes[index])
        return model->meshes[index];
    const struct aiMesh *from = model->scene->mMeshes[index];
    converter c = {.model = model, .from = from};
    c.data.vertex_count = from->mNumVertices;
    c.data.positions = (const float *)from->mVertices;
    c.data.normals = (const float *)from->mNormals;
    c.data.tangents = convert_tangents(&c);
    c.data.uvs = convert_uvs(&c, from->mTextureCoords[0]);
    c.data.uvs1 = convert_uvs(&c, from->mTextureCoords[1]);
    c.data.colors = convert_colors(&c);
    convert_faces(&c);
    if (from->mNumBones > 0)
        convert_skin(&c, node);
    limn_error why = {.message = "out of memory"};
    model->meshes[index] = c.failed ? NULL : limn_mesh_create(&c.data, &why);
    limn_arena_free(&c.arena);
    if (!model->meshes[index])
        limn_fail_in(model->import->error, model->request->path, "the mesh '%s': %s",
                     from->mName.data, why.message);
    return model->meshes[index];
}
