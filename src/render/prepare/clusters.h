/* Lists, for each cell of the view, the lights that reach it. No OpenGL. */
#ifndef LIMN_RENDER_CLUSTERS_H
#define LIMN_RENDER_CLUSTERS_H

#include "render/device/uniforms.h"
#include "scene/moment.h"

enum {
    LIMN_CLUSTER_COLUMNS = 64,
    LIMN_CLUSTER_ROWS = 36,
    LIMN_CLUSTER_SLICES = 64,
    LIMN_CLUSTER_CELLS = LIMN_CLUSTER_COLUMNS * LIMN_CLUSTER_ROWS * LIMN_CLUSTER_SLICES
};

typedef struct limn_clusters {
    int coarseness;                            /* the least that the finest grid is divided by */
    int size[3];                               /* columns, rows and slices in use */
    float depth_offset, scale, bias;           /* slice = log2(depth + offset) * scale + bias */
    uint32_t spans[LIMN_CLUSTER_CELLS + 1][2]; /* each cell's first entry, and one past its last */
    size_t entry_count, entry_capacity;        /* the capacity is at least the number of lights */
    uint16_t *entries;
} limn_clusters;

/* When the entries would not fit, the cells are made larger: no light is ever left out. */
void limn_clusters_fill(limn_clusters *clusters, const limn_eye *eye, const limn_gpu_light *lights,
                        size_t count);

#endif
