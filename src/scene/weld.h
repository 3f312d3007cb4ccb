/* Vertices that share a place, as at a hard edge or a texture's seam. */
#ifndef LIMN_SCENE_WELD_H
#define LIMN_SCENE_WELD_H

#include <limn/mesh.h>

/* What all the vertices at one place agree on. */
typedef struct limn_weld {
    limn_vec3 normal; /* their mean */
    limn_vec2 uv;     /* the first one's */
} limn_weld;

/* One for each vertex, for the caller to free. */
limn_weld *limn_mesh_welds(const limn_mesh *mesh, limn_error *error);

#endif
