/* Turns a model's nodes into objects and lights, in metres with Y up. */
#include "import/model/model.h"

#include <assimp/cimport.h>
#include <stdlib.h>

#include "import/model/fbx.h"

int limn_model_find_node(const limn_model *model, const char *name) {
    const limn_model_node *found = limn_table_get(&model->node_names, name);
    return found ? (int)(found - model->nodes) : -1;
}

bool limn_model_add_node(limn_model *model, limn_model_node node) {
    if (node.pose.parent >= 0)
        node.rest = glms_mat4_mul(model->nodes[node.pose.parent].rest, node.rest);
    return LIMN_PUSH(model->nodes, model->node_count, model->node_capacity, node,
                     model->import->error);
}

bool limn_model_add_animation(limn_model *model, const char *name) {
    limn_error *error = model->import->error;
    return name ? LIMN_PUSH(model->animations, model->animation_count, model->animation_capacity,
                            name, error)
                : limn_fail_memory(error);
}

static bool add_node(limn_model *model, const struct aiNode *node, int parent) {
    struct aiVector3D scale, position;
    struct aiQuaternion turn;
    aiDecomposeMatrix(&node->mTransformation, &scale, &turn, &position);
    if (!isfinite(turn.x + turn.y + turn.z + turn.w))
        turn = (struct aiQuaternion){.w = 1};
    const limn_node pose = {.parent = parent,
                            .position = {position.x, position.y, position.z},
                            .rotation = {turn.x, turn.y, turn.z, turn.w},
                            .scale = {scale.x, scale.y, scale.z}};
    return limn_model_add_node(
        model, (limn_model_node){
                   .node = node, .pose = pose, .rest = limn_from_assimp(&node->mTransformation)});
}

static bool read_hierarchy(limn_model *model) {
    bool ok = add_node(model, model->scene->mRootNode, -1);
    for (size_t i = 0; ok && i < model->node_count; i++)
        for (unsigned k = 0; ok && k < model->nodes[i].node->mNumChildren; k++)
            ok = add_node(model, model->nodes[i].node->mChildren[k], (int)i);
    for (unsigned i = 0; ok && i < model->scene->mNumAnimations; i++)
        ok = limn_model_add_animation(model, model->scene->mAnimations[i]->mName.data);
    return ok;
}

static bool list_nodes(limn_model *model) {
    bool ok = model->fbx ? limn_fbx_list_nodes(model) : read_hierarchy(model);
    for (size_t i = model->node_count; ok && i-- > 0;)
        ok = limn_table_put(&model->node_names, model->nodes[i].node->mName.data, &model->nodes[i],
                            model->import->error);
    return ok;
}

static double metadata(const struct aiMetadata *data, const char *key, double otherwise) {
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) != 0)
            continue;
        return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
               : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
               : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                           : otherwise;
    }
    return otherwise;
}

/* An FBX states its axes, and its unit in centimetres. */
static mat4s metres_from_file(const limn_model *model) {
    static const char *const axes[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *data = model->scene->mMetaData;
    const mat4s identity = glms_mat4_identity();
    if (!model->fbx)
        return identity;
    mat4s matrix = {.m33 = 1};
    for (int row = 0; row < 3; row++) {
        const int axis = (int)glm_clamp((float)metadata(data, axes[row][0], row), 0, 2);
        matrix.raw[axis][row] =
            (float)(metadata(data, axes[row][1], 1) * metadata(data, "UnitScaleFactor", 1));
    }
    if (glms_mat4_det(matrix) == 0)
        matrix = identity;
    return glms_mat4_mul(glms_scale_make(limn_xyz(0.01F, 0.01F, 0.01F)), matrix);
}

/* A node that nothing moves needs no rig, and a skin's joints place it by themselves. */
static void place(const limn_model *model, size_t node, bool skinned, limn_placement *out) {
    limn_placement placement = model->request->placement;
    mat4s offset = metres_from_file(model);
    if (skinned || model->nodes[node].moves) {
        placement.rig = model->rig;
        placement.node = skinned ? -1 : (int)node;
    } else {
        offset = glms_mat4_mul(offset, model->nodes[node].rest);
    }
    limn_put16(placement.offset, offset);
    limn_placement_copy(out, &placement);
}

static bool add_object(limn_model *model, size_t node, unsigned index) {
    limn_import *import = model->import;
    const struct aiMesh *from = model->scene->mMeshes[index];
    if (!(from->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON))) {
        limn_import_warn(import, "%s: points and lines are not drawn", model->request->path);
        return true;
    }
    const bool is_new = !model->meshes[index];
    limn_mesh *mesh = limn_model_mesh(model, index, (int)node);
    limn_material *material = mesh ? limn_model_material(model, from->mMaterialIndex) : NULL;
    limn_object *object =
        material ? limn_scene_add_object(import->document->scene, mesh, material, import->error)
                 : NULL;
    if (!object)
        return false;
    place(model, node, from->mNumBones > 0, &object->placement);
    object->name = limn_copy_text(
        limn_model_name(model, "nodes", model->nodes[node].node->mName.data), import->error);
    return object->name && limn_import_count(import, "meshes", is_new);
}

/* A glTF light falls off with the square of the distance, and is measured in candela. limn's is
 * given the same brightness at a third of its radius. */
static bool add_light(limn_model *model, const struct aiLight *from) {
    const int node = limn_model_find_node(model, from->mName.data);
    const vec3s power = limn_v3(&from->mColorDiffuse.r);
    const float candela = glms_vec3_max(power);
    if (!model->gltf || node < 0 || from->mType != aiLightSource_POINT || !(candela > 0))
        return true;
    limn_light *light = limn_scene_add_light(model->import->document->scene, model->import->error);
    if (!light)
        return false;
    const double range = metadata(model->nodes[node].node->mMetaData, "PBR_LightRange", 0);
    light->radius = range > 0 ? (float)range : glm_clamp(3 * sqrtf(candela / GLM_PIf), 1, 30);
    const float distance = light->radius / 3, falloff = (8.0F / 9) * (8.0F / 9);
    light->intensity = fminf(candela / GLM_PIf / (distance * distance) / falloff, 4);
    limn_put3(light->color, glms_vec3_scale(power, 1 / candela));
    place(model, (size_t)node, false, &light->placement);
    return true;
}

static bool add_contents(limn_model *model) {
    const struct aiScene *scene = model->scene;
    limn_import *import = model->import;
    const size_t first = import->document->scene->object_count;
    bool ok = limn_model_animate(model);
    for (size_t i = 0; ok && i < model->node_count; i++)
        for (unsigned k = 0; ok && !model->nodes[i].bare && k < model->nodes[i].node->mNumMeshes;
             k++)
            ok = add_object(model, i, model->nodes[i].node->mMeshes[k]);
    if (ok && import->document->scene->object_count == first)
        return limn_fail_in(import->error, model->request->path, "the model has no meshes");
    unsigned joints = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        joints = scene->mMeshes[i]->mNumBones > joints ? scene->mMeshes[i]->mNumBones : joints;
    for (unsigned i = 0; ok && i < scene->mNumLights; i++)
        ok = add_light(model, scene->mLights[i]);
    return ok && limn_import_count(import, "joints", joints);
}

/* A model that is `kept` outlasts its request, and so has its own copy of the bytes. */
static bool open_fbx(limn_model *model, bool kept) {
    limn_bytes file = {model->request->bytes, model->request->size};
    if (kept)
        file.at = (const uint8_t *)limn_arena_text(&model->arena, (const char *)file.at, file.size);
    return file.at ? limn_fbx_open(model, file) : limn_fail_memory(model->import->error);
}

static bool open_model(limn_model *model, bool kept) {
    if (limn_has_extension(model->request->path, ".fbx") && !open_fbx(model, kept))
        return false;
    if (!limn_model_open(model))
        return false;
    const struct aiScene *scene = model->scene;
    model->meshes = limn_arena_alloc(&model->arena, scene->mNumMeshes, sizeof *model->meshes);
    model->materials =
        limn_arena_alloc(&model->arena, scene->mNumMaterials, sizeof *model->materials);
    model->textures = limn_arena_alloc(&model->arena, scene->mNumTextures, sizeof *model->textures);
    if (!model->meshes || !model->materials || !model->textures)
        return limn_fail_memory(model->import->error);
    return !scene->mRootNode || list_nodes(model);
}

/* Lets go of what is one request's own. */
static void end_request(limn_model *model) {
    for (unsigned i = 0; model->materials && i < model->scene->mNumMaterials; i++) {
        limn_material_release(model->materials[i]);
        model->materials[i] = NULL;
    }
    for (size_t i = 0; i < model->node_count; i++)
        model->nodes[i].moves = false;
    limn_rig_release(model->rig);
    model->rig = NULL;
    model->request = NULL;
}

void limn_model_destroy(void *value) {
    limn_model *model = value;
    if (!model)
        return;
    for (unsigned i = 0; model->meshes && i < model->scene->mNumMeshes; i++)
        limn_mesh_release(model->meshes[i]);
    for (unsigned i = 0; model->textures && i < model->scene->mNumTextures; i++)
        limn_texture_release(model->textures[i]);
    aiReleaseImport(model->scene);
    if (model->fbx)
        limn_table_free(&model->fbx->objects, NULL);
    limn_table_free(&model->node_names, NULL);
    free(model->nodes);
    free(model->animations);
    limn_arena_free(&model->arena);
    free(model);
}

/* A file that is asked for a second time, with another animation or other materials, stays open. */
bool limn_read_model(limn_import *import, const limn_model_request *request) {
    struct limn_import_cache *cache = import->cache;
    limn_model *model = limn_table_get(&cache->open_models, request->path);
    bool is_kept = model != NULL, ok = true;
    if (!is_kept)
        model = limn_alloc(1, sizeof *model, import->error);
    if (!model)
        return false;
    model->import = import;
    model->request = request;
    if (!is_kept) {
        const bool again = limn_table_get(&cache->read_models, request->path);
        ok = open_model(model, again) &&
             limn_table_put(again ? &cache->open_models : &cache->read_models, request->path,
                            again ? (void *)model : cache, import->error);
        is_kept = ok && again;
    }
    ok = ok && add_contents(model);
    end_request(model);
    if (!is_kept)
        limn_model_destroy(model);
    return ok;
}
