#include "render/prepare/clusters.h"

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
                  (w_offset + sign * projection->raw[3][row]) * half, w_slope, w_offset};
}

/* An axis at one depth, where it is a straight line: cell = side * slope + offset. */
typedef struct line {
    float slope, offset;
} line;

static line line_at(const axis *on, float depth) {
    const float inverse = 1 / (depth * on->w_slope + on->w_offset);
    return (line){on->scale * inverse, (depth * on->shear + on->shift) * inverse};
}

/* The cells that anything within `reach` of `side` can fall in, between two depths. */
static inline void cell_range(const line lines[2], int cells, float side, float reach,
                              int range[2]) {
    const float a = side * lines[0].slope + lines[0].offset,
                a_reach = reach * fabsf(lines[0].slope);
    const float b = side * lines[1].slope + lines[1].offset,
                b_reach = reach * fabsf(lines[1].slope);
    range[0] = (int)glm_clamp(glm_min(a - a_reach, b - b_reach), 0, (float)cells);
    range[1] = (int)glm_clamp(glm_max(a + a_reach, b + b_reach) + 1, 0, (float)cells);
}

static inline float gap(float value, float low, float high) {
    return glm_max(glm_max(low - value, value - high), 0);
}

static inline void visit_row(const grid *in, uint32_t (*spans)[2], const int columns[2],
                             uint16_t light) {
    if (!in->filling) {
        /* Marks where the light starts and stops; a running sum then gives each cell's count. */
        spans[columns[0]][1]++;
        spans[columns[1]][1]--;
        return;
    }
    for (int column = columns[0]; column < columns[1]; column++)
        in->clusters->entries[spans[column][1]++] = light;
}

static void visit_slice(const grid *in, sphere light, uint16_t index, int slice) {
    const int *size = in->clusters->size;
    const float from = glm_max(in->edges[slice], light.center.z - light.radius);
    const float to = glm_min(in->edges[slice + 1], light.center.z + light.radius);
    const float disc = glm_pow2(light.radius) - glm_pow2(gap(light.center.z, from, to));
    if (from > to || disc < 0)
        return;
    const line across[] = {line_at(&in->across, from), line_at(&in->across, to)};
    const line down[] = {line_at(&in->down, from), line_at(&in->down, to)};
    const float heights[] = {1 / down[0].slope, 1 / down[1].slope};
    int rows[2], columns[2];
    cell_range(down, size[1], light.center.y, sqrtf(disc), rows);
    for (int row = rows[0]; row < rows[1]; row++) {
        const float a = ((float)row + 0.5F - down[0].offset) * heights[0],
                    a_half = 0.5F * fabsf(heights[0]);
        const float b = ((float)row + 0.5F - down[1].offset) * heights[1],
                    b_half = 0.5F * fabsf(heights[1]);
        const float chord = disc - glm_pow2(gap(light.center.y, glm_min(a - a_half, b - b_half),
                                                glm_max(a + a_half, b + b_half)));
        if (chord < 0)
            continue;
        cell_range(across, size[0], light.center.x, sqrtf(chord), columns);
        visit_row(in, in->clusters->spans + (slice * size[1] + row) * size[0], columns, index);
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
    int *size = clusters->size, coarseness = clusters->coarseness;
    do {
        for (int i = 0; i < 3; i++)
            size[i] = (finest[i] + coarseness - 1) / coarseness;
        coarseness *= 2;
        in.across = axis_of(&eye->clip_from_view, 0, size[0]);
        in.down = axis_of(&eye->clip_from_view, 1, size[1]);
        slice_depths(&in, eye, lights, count);
        const size_t cells = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
        memset(clusters->spans, 0, (cells + 1) * sizeof *clusters->spans);
        visit_lights(&in, eye, lights, count);
        uint32_t entries = 0;
        size_t total = 0;
        for (size_t cell = 0; cell < cells; cell++) {
            entries += clusters->spans[cell][1];
            clusters->spans[cell][0] = clusters->spans[cell][1] = (uint32_t)total;
            total += entries;
        }
        clusters->entry_count = total;
    } while (clusters->entry_count > clusters->entry_capacity);
    in.filling = true;
    visit_lights(&in, eye, lights, count);
}
