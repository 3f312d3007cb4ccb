/* An ASCII MDL as its file states it, and the steps that turn it into a scene's parts. */
#ifndef LIMN_IMPORT_NWN_MDL_H
#define LIMN_IMPORT_NWN_MDL_H

#include "import/nwn/material.h"

enum { LIMN_MDL_BONES = 4 }; /* to a vertex */

typedef enum limn_mdl_kind {
    LIMN_MDL_DUMMY,
    LIMN_MDL_TRIMESH,
    LIMN_MDL_SKIN,
    LIMN_MDL_DANGLYMESH,
    LIMN_MDL_ANIMMESH,
    LIMN_MDL_LIGHT,
    LIMN_MDL_EMITTER,
    LIMN_MDL_REFERENCE,
    LIMN_MDL_KINDS
} limn_mdl_kind;

/* The values that an animation can drive come first. A row of theirs starts with a time. */
typedef enum limn_mdl_list {
    LIMN_MDL_POSITION,
    LIMN_MDL_ORIENTATION,
    LIMN_MDL_SCALE,
    LIMN_MDL_ALPHA,
    LIMN_MDL_SELF_ILLUMINATION,
    LIMN_MDL_COLOR,
    LIMN_MDL_RADIUS,
    LIMN_MDL_MULTIPLIER,
    LIMN_MDL_CONTROLLERS,
    LIMN_MDL_VERTS = LIMN_MDL_CONTROLLERS,
    LIMN_MDL_FACES,
    LIMN_MDL_TVERTS,
    LIMN_MDL_TVERTS1,
    LIMN_MDL_NORMALS,
    LIMN_MDL_TANGENTS,
    LIMN_MDL_COLORS,
    LIMN_MDL_CONSTRAINTS,
    LIMN_MDL_ANIMVERTS,
    LIMN_MDL_LISTS
} limn_mdl_list;

typedef struct limn_mdl_rows {
    size_t count, width;
    const double *values;
    const int *lines; /* where each row is in the file */
    bool curved;      /* Bezier keys, whose handles are not kept */
} limn_mdl_rows;

typedef struct limn_mdl_weights {
    const char *bones[LIMN_MDL_BONES]; /* NULL past the last */
    double shares[LIMN_MDL_BONES];
    int line;
} limn_mdl_weights;

typedef struct limn_mdl_node {
    struct limn_mdl_node *next;
    limn_mdl_kind kind;
    int line;
    const char *name, *parent_name, *reference;
    limn_mdl_rows lists[LIMN_MDL_LISTS];
    size_t weight_count;
    const limn_mdl_weights *weights;
    limn_nwn_surface surface;
    double render;

    /* Filled in by limn_mdl_rig. */
    struct limn_mdl_node *parent;
    int index;                 /* in the rig */
    limn_mat4 model_from_node; /* at rest */
    /* For each controller, the keys that are playing and the length of their animation. */
    const limn_mdl_rows *playing[LIMN_MDL_CONTROLLERS];
    double lengths[LIMN_MDL_CONTROLLERS];
} limn_mdl_node;

typedef struct limn_mdl_animation {
    struct limn_mdl_animation *next;
    const char *name;
    double length;
    limn_mdl_node *nodes;
} limn_mdl_animation;

/* Everything it points to is in its arena. */
typedef struct limn_mdl {
    limn_import *import;
    const limn_model_request *request;
    limn_arena arena;
    const char *name, *supermodel;
    bool ignores_fog;
    size_t node_count;
    limn_mdl_node *nodes;
    limn_mdl_animation *animations;
    limn_table nodes_by_name;
} limn_mdl;

static inline const double *limn_mdl_row(const limn_mdl_rows *rows, size_t index) {
    return rows->values + index * rows->width;
}

/* Fills in a model that has only its import and request. */
bool limn_mdl_parse(limn_mdl *model);
/* Links the nodes and plays the requested animation. The caller releases the rig. */
limn_rig *limn_mdl_rig(limn_mdl *model);
/* A controller's value at rest, in limn's terms: quaternions and linear colours. */
void limn_mdl_rest(const limn_mdl_node *node, limn_mdl_list controller, limn_vec4 value);
/* Its value as the animation starts. */
void limn_mdl_start(const limn_mdl_node *node, limn_mdl_list controller, limn_vec4 value);
/* Its track, for the caller to release; NULL, and no failure, unless it changes with time. */
bool limn_mdl_track(limn_mdl *model, const limn_mdl_node *node, limn_mdl_list controller,
                    limn_track **track);
limn_mesh *limn_mdl_mesh(limn_mdl *model, const limn_mdl_node *node);
/* Adds the node's light to the scene, unless it is dark throughout. */
bool limn_mdl_light(limn_mdl *model, const limn_mdl_node *node, const limn_placement *placement);

#endif
