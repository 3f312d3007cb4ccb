/* The height of the liquid surfaces, seen from above: how a point knows that it is under water. */
#ifndef LIMN_SCENE_WATER_MAP_H
#define LIMN_SCENE_WATER_MAP_H

#include <limn/mesh.h>

#define LIMN_WATER_MAP_SIZE 256

/* In metres with Y up. Row r, column c covers x from bounds.min.x + c / SIZE of the width, and z
 * likewise by r. */
typedef struct limn_water_map {
    limn_box bounds;
    float levels[LIMN_WATER_MAP_SIZE * LIMN_WATER_MAP_SIZE];    /* or LIMN_DRY */
    uint16_t owners[LIMN_WATER_MAP_SIZE * LIMN_WATER_MAP_SIZE]; /* whose surface is highest */
} limn_water_map;

/* All dry, over the ground that `bounds` covers. */
void limn_water_map_clear(limn_water_map *map, const limn_box *bounds);
/* Raises every cell that one of the mesh's upward-facing triangles touches. */
void limn_water_map_add(limn_water_map *map, const limn_mesh *mesh, const limn_mat4 world,
                        uint16_t owner);
/* The level over a point, or LIMN_DRY. */
float limn_water_map_level(const limn_water_map *map, float x, float z, uint16_t *owner);

#endif
