/* The ribbon that is drawn behind each particle. */
#include "render/prepare/plan.h"

enum { VERTICES = 2 * LIMN_TRAIL_POINTS, SEGMENTS = LIMN_TRAIL_POINTS - 1 };

/* A square of two vertices a point, with the particle at the top. It shows the lower half of the
 * texture. */
static limn_mesh *create_ribbon(limn_error *error) {
    limn_vec3 positions[VERTICES], normals[VERTICES];
    limn_vec4 colors[VERTICES];
    float uvs[VERTICES][2];
    uint32_t indices[SEGMENTS][6];
    for (int i = 0; i < VERTICES; i++) {
        const int point = i / 2;
        const float across = (float)(i % 2), along = (float)point / SEGMENTS;
        limn_put3(positions[i], limn_xyz(across - 0.5F, 0.5F - along, 0));
        limn_put3(normals[i], limn_xyz(0, 0, 1));
        glm_vec4_one(colors[i]);
        uvs[i][0] = across;
        uvs[i][1] = 0.5F + 0.5F * along;
    }
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    for (uint32_t i = 0; i < 6 * SEGMENTS; i++)
        indices[i / 6][i % 6] = i / 6 * 2 + corners[i % 6];
    const limn_mesh_data data = {.vertex_count = VERTICES,
                                 .positions = (float *)positions,
                                 .normals = (float *)normals,
                                 .uvs = (float *)uvs,
                                 .uvs1 = (float *)uvs,
                                 .colors = (float *)colors,
                                 .index_count = (size_t)6 * SEGMENTS,
                                 .indices = (uint32_t *)indices};
    return limn_mesh_create(&data, error);
}

const limn_gpu_mesh *limn_plan_trail(limn_plan *plan, bool welded, limn_error *error) {
    limn_mesh *mesh = create_ribbon(error);
    const limn_gpu_mesh *made =
        mesh ? limn_store_mesh(plan->store, mesh, welded, false, error) : NULL;
    limn_mesh_release(mesh);
    return made;
}
