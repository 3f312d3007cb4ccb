/* A map's convex polygons, each a list of corners. */
#ifndef LIMN_IMPORT_BSP_WINDING_H
#define LIMN_IMPORT_BSP_WINDING_H

#include "import/bsp/bsp.h"

#define LIMN_BSP_ON_PLANE 0.02F /* map units */

/* Writes the part of a polygon that is in front of a plane, which has at most twice the corners,
 * and returns how many it has. */
size_t limn_winding_clip(const vec3s *corners, size_t count, limn_bsp_plane plane, vec3s *out);
/* Along the normal of a polygon that runs anticlockwise, and as long as its area. */
vec3s limn_winding_area(const vec3s *corners, size_t count);
vec3s limn_winding_center(const vec3s *corners, size_t count);

#endif
