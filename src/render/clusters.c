#include "render/clusters.h"

#include "scene/space.h"

/* A light as the camera has it: x right, y down, z away. */
typedef struct sphere {
    vec3s center;
    float radius;
} sphere;

/* One axis of the picture. A point at `side` and `depth` lies at cell
 * (side * scale + depth * shear + shift) / (depth * w_slope + w_offset). */
typedef struct axis {
    float scale, shear, shift, w_slope, w_offset;
    int cells;
} axis;

typedef struct grid {
    limn_clusters *clusters;
    axis across, down;
    float edges[LIMN_CLUSTER_SLICES + 1];
    bool filling; /* otherwise counting */
} grid;

static sphere sphere_of(const limn_eye *eye, const limn_gpu_light *light) {
    const vec3s seen = limn_apply(&eye->view_from_world, glms_vec3(light->place), 1);
    return (sphere){limn_xyz(seen.x, -seen.y, -seen.z), 1 / sqrtf(light->place.w)};
}

static axis axis_of(const mat4s *projection, int row, int cells) {
    const float half = 0.5F * (float)cells, sign = row == 0 ? 1 : -1;
    const float w_slope = -projection->m23, w_offset = projection->m33;
    return (axis){projection->raw[row][row] * half,
                  (w_slope - sign * projection->raw[2][row]) * half,
                  (w_offset + sign * projection->raw[3][row]) * half,
                  w_slope,
                  w_offset,
                  cells};
}

static float cell_at(const axis *on, float side, float depth) {
    return (side * on->scale + depth * on->shear + on->shift) /
           (depth * on->w_slope + on->w_offset);
}

static float side_at(const axis *on, int cell, float depth) {
    return ((float)cell * (depth * on->w_slope + on->w_offset) - depth * on->shear - on->shift) /
           on->scale;
}

/* The cells that anything within `reach` of `side` can fall in, between two depths. */
static void cell_range(const axis *on, float side, float reach, const float depths[2],
                       int range[2]) {
    reach = on->scale < 0 ? -reach : reach;
    const float low =
        glm_min(cell_at(on, side - reach, depths[0]), cell_at(on, side - reach, depths[1]));
    const float high =
        glm_max(cell_at(on, side + reach, depths[0]), cell_at(on, side + reach, depths[1]));
    range[0] = (int)glm_clamp(low, 0, (float)on->cells);
    range[1] = (int)glm_clamp(high + 1, 0, (float)on->cells);
}

static float gap(float value, float a, float b) {
    return glm_max(glm_max(glm_min(a, b) - value, value - glm_max(a, b)), 0);
}

static void visit_slice(const grid *in, sphere light, uint16_t index, int slice) {
    limn_clusters *clusters = in->clusters;
    const float depths[] = {glm_max(in->edges[slice], light.center.z - light.radius),
                            glm_min(in->edges[slice + 1], light.center.z + light.radius)};
    const float disc = glm_pow2(light.radius) - glm_pow2(gap(light.center.z, depths[0], depths[1]));
    int rows[2], columns[2];
    if (depths[0] > depths[1] || disc < 0)
        return;
    cell_range(&in->down, light.center.y, sqrtf(disc), depths, rows);
    for (int row = rows[0]; row < rows[1]; row++) {
        const vec4s sides = {
            {side_at(&in->down, row, depths[0]), side_at(&in->down, row, depths[1]),
             side_at(&in->down, row + 1, depths[0]), side_at(&in->down, row + 1, depths[1])}};
        const float chord =
            disc - glm_pow2(gap(light.center.y, glms_vec4_min(sides), glms_vec4_max(sides)));
        if (chord < 0)
            continue;
        cell_range(&in->across, light.center.x, sqrtf(chord), depths, columns);
        uint32_t(*spans)[2] =
            clusters->spans + (slice * clusters->size[1] + row) * clusters->size[0];
        for (int column = columns[0]; column < columns[1]; column++) {
            if (in->filling)
                clusters->entries[spans[column][1]] = index;
            spans[column][1]++;
        }
    }
}

static void visit_lights(const grid *in, const limn_eye *eye, const limn_gpu_light *lights,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sphere light = sphere_of(eye, &lights[i]);
        for (int slice = 0;
             slice < in->clusters->size[2] && in->edges[slice] <= light.center.z + light.radius;
             slice++)
            if (in->edges[slice + 1] >= light.center.z - light.radius)
                visit_slice(in, light, (uint16_t)i, slice);
    }
}

/* Slices span just the depths that lights reach, each a little thicker than the last. */
static void slice_depths(grid *in, const limn_eye *eye, const limn_gpu_light *lights,
                         size_t count) {
    limn_clusters *clusters = in->clusters;
    float from = FLT_MAX, to = -FLT_MAX, smallest = FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        const sphere light = sphere_of(eye, &lights[i]);
        from = glm_min(from, light.center.z - light.radius);
        to = glm_max(to, light.center.z + light.radius);
        smallest = glm_min(smallest, light.radius);
    }
    from = count == 0 ? 1 : eye->ortho ? from : glm_max(from, 1e-5F);
    const float span = count == 0 ? 1 : glm_max(to - from, 1e-3F);
    const float first = glm_clamp(glm_max(from, smallest), 1e-3F * span, span);
    clusters->depth_offset = first - from;
    clusters->scale = (float)clusters->size[2] / log2f(1 + span / first);
    clusters->bias = -log2f(first) * clusters->scale;
    for (int slice = 0; slice <= clusters->size[2]; slice++)
        in->edges[slice] = from + first * (exp2f((float)slice / clusters->scale) - 1);
}

void limn_clusters_fill(limn_clusters *clusters, const limn_eye *eye, const limn_gpu_light *lights,
                        size_t count) {
    static const int finest[] = {LIMN_CLUSTER_COLUMNS, LIMN_CLUSTER_ROWS, LIMN_CLUSTER_SLICES};
    grid in = {.clusters = clusters};
    int *size = clusters->size, coarseness = 1;
    do {
        for (int i = 0; i < 3; i++)
            size[i] = (finest[i] + coarseness - 1) / coarseness;
        coarseness *= 2;
        in.across = axis_of(&eye->clip_from_view, 0, size[0]);
        in.down = axis_of(&eye->clip_from_view, 1, size[1]);
        slice_depths(&in, eye, lights, count);
        const size_t cells = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
        memset(clusters->spans, 0, cells * sizeof *clusters->spans);
        visit_lights(&in, eye, lights, count);
        clusters->entry_count = 0;
        for (size_t cell = 0; cell < cells; cell++) {
            const uint32_t entries = clusters->spans[cell][1];
            clusters->spans[cell][0] = clusters->spans[cell][1] = (uint32_t)clusters->entry_count;
            clusters->entry_count += entries;
        }
    } while (clusters->entry_count > clusters->entry_capacity);
    in.filling = true;
    visit_lights(&in, eye, lights, count);
}
