#include "scene/water_map.h"

#include "base/memory.h"
#include "scene/polygon.h"

enum { SIZE = LIMN_WATER_MAP_SIZE };

void limn_water_map_clear(limn_water_map *map, const limn_box *bounds) {
    map->bounds = *bounds;
    for (size_t i = 0; i < LIMN_COUNT(map->levels); i++)
        map->levels[i] = LIMN_DRY;
    memset(map->owners, 0, sizeof map->owners);
}

static bool has_area(const limn_box *bounds) {
    return bounds->max[0] > bounds->min[0] && bounds->max[2] > bounds->min[2];
}

/* Takes x and z to columns and rows. */
static mat4s cells_from_world(const limn_box *bounds) {
    const vec3s size = limn_box_size(bounds);
    const vec3s scale = limn_xyz(SIZE / size.x, 1, SIZE / size.z);
    return glms_translate(glms_scale_make(scale), limn_xyz(-bounds->min[0], 0, -bounds->min[2]));
}

static int cell(float coordinate) {
    return coordinate > 0 ? (int)glm_min(coordinate, SIZE - 1) : 0;
}

/* Each cell takes the triangle's height at the cell's middle, or as near to that as it gets. */
static void raise_row(limn_water_map *map, const limn_polygon *triangle, vec3s normal, int row,
                      uint16_t owner) {
    limn_polygon part = *triangle;
    limn_polygon_clip(&part, 2, row, row + 1);
    limn_polygon_clip(&part, 0, 0, SIZE);
    if (part.count == 0)
        return;
    const limn_box box = limn_polygon_bounds(&part);
    const vec3s known = part.corners[0].position;
    for (int column = cell(box.min[0]); column <= cell(box.max[0]); column++) {
        const float fall = normal.x * (column + 0.5F - known.x) + normal.z * (row + 0.5F - known.z);
        const float level = glm_clamp(known.y - fall / normal.y, box.min[1], box.max[1]);
        if (level > map->levels[row * SIZE + column]) {
            map->levels[row * SIZE + column] = level;
            map->owners[row * SIZE + column] = owner;
        }
    }
}

void limn_water_map_add(limn_water_map *map, const limn_mesh *mesh, const limn_mat4 world,
                        uint16_t owner) {
    if (!has_area(&map->bounds))
        return;
    const mat4s matrix = glms_mat4_mul(cells_from_world(&map->bounds), limn_m4(world));
    const float winding = glms_mat4_det(matrix) < 0 ? -1 : 1;
    for (size_t i = 0; i < mesh->data.index_count; i += 3) {
        limn_polygon triangle;
        limn_polygon_from_mesh(&triangle, mesh, i, &matrix);
        const vec3s normal = limn_polygon_fan_area(&triangle, 1);
        if (!(normal.y * winding > 0))
            continue;
        const limn_box box = limn_polygon_bounds(&triangle);
        for (int row = cell(box.min[2]); row <= cell(box.max[2]); row++)
            raise_row(map, &triangle, normal, row, owner);
    }
}

float limn_water_map_level(const limn_water_map *map, float x, float z, uint16_t *owner) {
    const limn_box *bounds = &map->bounds;
    if (!has_area(bounds) ||
        !(x >= bounds->min[0] && x <= bounds->max[0] && z >= bounds->min[2] && z <= bounds->max[2]))
        return LIMN_DRY;
    const vec3s place = glms_mat4_mulv3(cells_from_world(bounds), limn_xyz(x, 0, z), 1);
    const int index = cell(place.z) * SIZE + cell(place.x);
    if (owner)
        *owner = map->owners[index];
    return map->levels[index];
}
