/* Triangle meshes, and the skeletons that move them. */
#ifndef LIMN_MESH_H
#define LIMN_MESH_H

#include <limn/base.h>

LIMN_BEGIN

/* In `water_levels`: no water stands over this vertex. */
#define LIMN_DRY (-1.0e9F)

typedef struct limn_joint {
    int node; /* in the rig of the object that shows the mesh */
    limn_mat4 joint_from_mesh;
} limn_joint;

/* Tightly packed arrays, one entry a vertex. All but the positions may be NULL. */
typedef struct limn_mesh_data {
    size_t vertex_count;
    const float *positions; /* 3 */
    const float *normals;   /* 3; derived from the triangles if absent */
    /* 4, as in glTF: xyz points along +u, and cross(normal, xyz) * w points up the picture, along
     * -v. Derived from the texture coordinates if absent. */
    const float *tangents;
    const float *uvs;          /* 2; (0, 0) is a picture's top left */
    const float *uvs1;         /* 2 */
    const float *colors;       /* 4, linear */
    const float *flow;         /* 2: the way and relative speed that a liquid runs, along u and v */
    const float *flex;         /* 1: how freely a plant's vertex moves, 0 at the root to 1 */
    const float *water_levels; /* 1: local height of the water over it, or LIMN_DRY */
    const uint16_t *joint_indices; /* 4 */
    const float *joint_weights;    /* 4 */
    size_t joint_count;
    const limn_joint *joints;
    size_t index_count;      /* anticlockwise triangles */
    const uint32_t *indices; /* NULL takes the vertices three at a time */
} limn_mesh_data;

/* Counted and unchanging. Its data always has normals, tangents, uvs and indices. */
typedef struct limn_mesh {
    limn_mesh_data data;
    limn_box bounds;
} limn_mesh;

/* Copies and validates the data. Where tangents are derived, a vertex on the line where a texture
 * is mirrored is split in two; the added vertices come last, and triangles keep their order. */
limn_mesh *limn_mesh_create(const limn_mesh_data *data, limn_error *error);
limn_mesh *limn_mesh_retain(limn_mesh *mesh);
void limn_mesh_release(limn_mesh *mesh);

typedef struct limn_node {
    int parent; /* an earlier node, or -1 */
    limn_vec3 position;
    limn_vec4 rotation; /* quaternion, x y z w */
    limn_vec3 scale;
    /* The playing animation, if it moves this node. The rig owns a reference to each. */
    limn_track *position_track, *rotation_track, *scale_track;
} limn_node;

/* One model's hierarchy, playing one animation. Counted; its meshes and lights share it. */
typedef struct limn_rig {
    size_t node_count;
    limn_node *nodes;
    double speed, start; /* the tracks are read at start + speed * time */
    limn_mat4 *pose;     /* model from node, as limn_rig_pose last left it */
} limn_rig;

/* Every node starts as a root at rest, for the caller to fill. */
limn_rig *limn_rig_create(size_t node_count, limn_error *error);
limn_rig *limn_rig_retain(limn_rig *rig);
void limn_rig_release(limn_rig *rig);
/* Does nothing if the rig is already posed for this time. `loop` is as for limn_track_sample. */
void limn_rig_pose(limn_rig *rig, double time, double loop);

LIMN_END
#endif
