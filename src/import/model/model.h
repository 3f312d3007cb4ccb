/* One model on its way from Assimp into the scene. */
#ifndef LIMN_IMPORT_MODEL_H
#define LIMN_IMPORT_MODEL_H

#include <assimp/scene.h>

#include "base/math.h"
#include "import/cache.h"

typedef struct limn_model_node {
    const struct aiNode *node;
    limn_node pose;              /* within its parent, at rest */
    mat4s rest;                  /* model from node */
    bool moves;                  /* it, or a node above it, is animated */
    bool bare;                   /* its meshes are shown by a node within it */
    struct limn_fbx_object *fbx; /* the Model that it stands for; or NULL */
} limn_model_node;

typedef struct limn_model {
    limn_import *import;
    const limn_model_request *request;
    limn_arena arena;
    const limn_yaml *gltf; /* the JSON of a glTF file, for what Assimp leaves out; or NULL */
    struct limn_fbx *fbx;  /* the like for an FBX; or NULL */
    const struct aiScene *scene;
    size_t node_count, node_capacity;
    limn_model_node *nodes; /* parents first */
    limn_table node_names;
    size_t animation_count, animation_capacity;
    const char **animations; /* their names */
    limn_rig *rig;
    const char *library; /* the path of an OBJ's .mtl, if one was found */
    bool missing_library;
    /* Each is made when it is first needed. */
    limn_mesh **meshes;
    limn_material **materials;
    limn_texture **textures;
} limn_model;

/* Runs Assimp, listing each file that it reads. */
bool limn_model_open(limn_model *model);
/* Joins the corners that a format other than glTF keeps apart, once they all have normals. */
bool limn_model_join_vertices(limn_model *model);
/* The corners of its faces' triangles, in the arena; NULL when memory runs out. */
uint32_t *limn_model_triangles(const struct aiMesh *mesh, limn_arena *arena, size_t *index_count);
/* A file that the model names, as a path to free; or NULL. */
char *limn_model_find(const limn_model *model, const char *name);

/* Sets `gltf`, and writes the file anew with each node and material named "#INDEX". Assimp matches
 * joints and channels to nodes by name, which in glTF may be missing or shared. */
bool limn_gltf_prepare(limn_model *model, limn_text *renamed);
/* The entry of a list of the JSON that such a name stands for, or NULL. */
const limn_yaml *limn_gltf_entry(const limn_model *model, const char *list, const char *name);
/* Follows a dotted path of keys. `node` may be NULL. */
const limn_yaml *limn_gltf_at(const limn_yaml *node, const char *path);
/* The item of a list that a number in the JSON picks, or NULL. */
const limn_yaml *limn_gltf_item(const limn_yaml *list, const limn_yaml *index);
/* The name that the file itself has for a node or material. */
const char *limn_model_name(const limn_model *model, const char *list, const char *name);

static inline mat4s limn_from_assimp(const struct aiMatrix4x4 *m) {
    return (mat4s){{{m->a1, m->b1, m->c1, m->d1},
                    {m->a2, m->b2, m->c2, m->d2},
                    {m->a3, m->b3, m->c3, m->d3},
                    {m->a4, m->b4, m->c4, m->d4}}};
}

/* The node's `rest` must still be relative to its parent. */
bool limn_model_add_node(limn_model *model, limn_model_node node);
/* `name` lasts as long as the model; NULL stands for memory that ran out. */
bool limn_model_add_animation(limn_model *model, const char *name);
/* The index of the first node with a name, or -1. */
int limn_model_find_node(const limn_model *model, const char *name);
/* Makes the rig if the model has a skin or plays an animation. */
bool limn_model_animate(limn_model *model);
/* These two are borrowed. `node` is the one that shows the mesh. */
limn_mesh *limn_model_mesh(limn_model *model, unsigned index, int node);
limn_material *limn_model_material(limn_model *model, unsigned index);

#endif
