/* An FBX file's transforms, bind poses and animation, which each version of Assimp gets wrong in a
 * way of its own. Assimp still gives the hierarchy, meshes, weights and materials. */
#ifndef LIMN_IMPORT_FBX_H
#define LIMN_IMPORT_FBX_H

#include "import/model/fbx_records.h"
#include "import/model/model.h"

typedef struct limn_fbx_link {
    struct limn_fbx_object *object;
    limn_bytes property; /* the one that it drives, if any */
    struct limn_fbx_link *next;
} limn_fbx_link;

typedef struct limn_fbx_object {
    const limn_fbx_record *record;
    limn_fbx_link *links, *last_link; /* what is connected to it, in the file's order */
    int node;                         /* a Model's index among the nodes, or -1 */
    int depth;                        /* the deepest that a Model has been met */
    bool playing;                     /* an AnimationCurveNode of the animation being read */
} limn_fbx_object;

typedef struct limn_fbx {
    const limn_fbx_record *defaults; /* a Model's properties */
    limn_table objects;              /* by id */
    limn_fbx_object root;
    limn_fbx_object stacks; /* its links are the animations that move anything */
} limn_fbx;

enum { LIMN_FBX_MOVE, LIMN_FBX_TURN, LIMN_FBX_SIZE, LIMN_FBX_PARTS };
extern const char *const limn_fbx_parts[LIMN_FBX_PARTS]; /* the names of their properties */

/* All that decides where a Model is within its parent. */
typedef struct limn_fbx_transform {
    vec3s parts[LIMN_FBX_PARTS];
    int order;
    versors before, after; /* the turns on either side of its own */
    vec3s turn_offset, turn_pivot, size_offset, size_pivot;
} limn_fbx_transform;

/* fbx.c */

/* Sets `fbx` and names the animations, before Assimp runs. */
bool limn_fbx_open(limn_model *model, limn_bytes file);
bool limn_fbx_list_nodes(limn_model *model);
/* The first link, from this one on, to an object such as a "Model"; or NULL. */
const limn_fbx_link *limn_fbx_next(const limn_fbx_link *link, const char *kind);
/* Its values start at index 4. NULL if the object does not state it. */
const limn_fbx_record *limn_fbx_property(const limn_fbx_record *object, const char *name);
limn_fbx_transform limn_fbx_transform_of(const limn_fbx *fbx, const limn_fbx_object *object);
/* One node; or, with pivots, a hinge and the Model within it, so that it swings in true arcs.
 * Returns how many. */
size_t limn_fbx_pose(const limn_fbx_transform *transform, limn_node poses[2]);
/* Sets a joint of the mesh that `node` shows, if the file has a bind pose for that bone. */
void limn_fbx_bind(const limn_model *model, int node, const char *bone, limn_joint *joint);

/* fbx_animation.c */

bool limn_fbx_moves(const limn_fbx_object *stack);
/* Gives the model's rig the tracks of one animation, and says how many seconds that lasts. */
bool limn_fbx_play(limn_model *model, size_t index, double *length);

#define LIMN_FBX_EACH(link, object, kind)                                                          \
    for (const limn_fbx_link *(link) = limn_fbx_next((object)->links, kind); (link);               \
         (link) = limn_fbx_next((link)->next, kind))

#endif
