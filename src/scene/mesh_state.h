/* What a mesh keeps besides its public fields, which come first. */
#ifndef LIMN_SCENE_MESH_STATE_H
#define LIMN_SCENE_MESH_STATE_H

#include <limn/mesh.h>

typedef struct limn_mesh_state {
    limn_mesh mesh;
    /* 4 a vertex: the change in (u, v) for one unit along the tangent, then along the bitangent. */
    const float *uv_slopes;
    float mean_edge;
    bool uvs_tile;                /* some uv lies outside 0..1 */
    const limn_box *joint_bounds; /* the vertices that each joint moves, in the joint's space */
    size_t array_count;
    void *arrays[16]; /* that it owns */
} limn_mesh_state;

static inline limn_mesh_state *limn_state_of_mesh(const limn_mesh *mesh) {
    return (limn_mesh_state *)mesh;
}

#endif
