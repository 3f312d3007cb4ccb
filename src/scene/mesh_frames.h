/* Works out the directions at a mesh's vertices from its triangles. */
#ifndef LIMN_SCENE_MESH_FRAMES_H
#define LIMN_SCENE_MESH_FRAMES_H

#include <limn/mesh.h>

typedef struct limn_mesh_frames {
    const limn_mesh_data *data;
    /* Vertices from `first_twin` on are copies of the vertices that `twins` lists. */
    size_t first_twin;
    const uint32_t *twins;
    /* The arrays to complete. A normal or tangent that has a direction keeps it. */
    float *normals, *tangents, *uv_slopes;
} limn_mesh_frames;

/* 1 if the triangle shows its texture as it is, -1 if mirrored, 0 if it has no area in it. */
int limn_uv_handedness(const float *uvs, const uint32_t corners[3]);
bool limn_mesh_frames_complete(const limn_mesh_frames *frames, limn_error *error);

#endif
