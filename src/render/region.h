/* Rectangles of the picture, for copying no more of the scene than is read. */
#ifndef LIMN_RENDER_REGION_H
#define LIMN_RENDER_REGION_H

#include <stdbool.h>

/* x0, y0, x1, y1 in the framebuffer. */
typedef struct limn_region {
    int edges[4];
} limn_region;

bool limn_region_is_empty(limn_region area);
limn_region limn_region_joined(limn_region a, limn_region b);
limn_region limn_region_shared(limn_region a, limn_region b);
bool limn_region_overlaps(limn_region a, limn_region b);

#endif
