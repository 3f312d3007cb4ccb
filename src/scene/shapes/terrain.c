/* Hills, with a basin for a lake and a channel for a river. */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/check.h"
#include "scene/noise.h"
#include "scene/shapes/course.h"

enum { PIECES_A_LEG = 16 };

/* The piece of the channel's middle line that is nearest to a vertex, of those tried so far. */
typedef struct nearest {
    size_t end; /* the piece runs to this point from the one before; 0 for none yet */
    float distance;
} nearest;

typedef struct terrain {
    const limn_shape *shape;
    vec2s *line;
    nearest *channel; /* for each vertex; NULL without a channel */
} terrain;

static vec3s level_point(const limn_shape *shape, vec2s at) {
    return limn_xyz((at.x - 0.5F) * shape->size[0], 0, (at.y - 0.5F) * shape->size[1]);
}

static nearest *nearest_at(const terrain *land, int column, int row) {
    const int last = land->shape->segments;
    return &land->channel[(size_t)glm_clamp(row, 0, last) * (last + 1) +
                          (size_t)glm_clamp(column, 0, last)];
}

static void try_piece(const terrain *land, int column, int row, size_t end) {
    nearest *best = nearest_at(land, column, row);
    if (end == 0 || end == best->end)
        return;
    const float last = land->shape->segments;
    const vec3s point = level_point(land->shape, (vec2s){{column / last, row / last}});
    const vec2s from = glms_vec2_sub((vec2s){{point.x, point.z}}, land->line[end - 1]);
    const vec2s piece = glms_vec2_sub(land->line[end], land->line[end - 1]);
    const float along =
        glm_clamp_zo(glms_vec2_dot(from, piece) / glm_max(glms_vec2_norm2(piece), FLT_MIN));
    const float distance = glms_vec2_distance(from, glms_vec2_scale(piece, along));
    if (best->end == 0 || distance < best->distance)
        *best = (nearest){end, distance};
}

/* Each vertex tries its neighbours' pieces, in sweeps from each corner of the grid, so the work
 * does not grow with the length of the line. */
static void spread_pieces(const terrain *land) {
    const int last = land->shape->segments;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner & 1 ? -1 : 1, down = corner & 2 ? -1 : 1;
        for (int row = down > 0 ? 0 : last; row >= 0 && row <= last; row += down)
            for (int column = right > 0 ? 0 : last; column >= 0 && column <= last;
                 column += right) {
                try_piece(land, column, row, nearest_at(land, column - right, row)->end);
                try_piece(land, column, row, nearest_at(land, column, row - down)->end);
            }
    }
}

static bool survey_channel(terrain *land, const limn_track *course, limn_error *error) {
    const limn_shape *shape = land->shape;
    const size_t pieces = PIECES_A_LEG * (course->key_count - 1), side = shape->segments + 1;
    land->line = limn_alloc(pieces + 1, sizeof *land->line, error);
    land->channel = limn_alloc(side * side, sizeof *land->channel, error);
    if (!land->line || !land->channel)
        return false;
    for (size_t i = 0; i <= pieces; i++) {
        const vec3s point = limn_course_point(course, (double)i / pieces);
        land->line[i] = (vec2s){{point.x, point.z}};
        try_piece(land, lroundf(glm_clamp_zo(point.x / shape->size[0] + 0.5F) * shape->segments),
                  lroundf(glm_clamp_zo(point.z / shape->size[1] + 0.5F) * shape->segments), i);
    }
    spread_pieces(land);
    return true;
}

static float hill_height(const limn_shape *shape, vec3s point, vec2s at) {
    if (shape->heightmap) {
        /* The mesh's edges run through the middles of the outer texels. */
        const float width = shape->heightmap->width, height = shape->heightmap->height;
        limn_vec4 texel;
        limn_texture_sample(shape->heightmap, (0.5F + at.x * (width - 1)) / width,
                            (0.5F + at.y * (height - 1)) / height, false, texel);
        return shape->height * texel[0];
    }
    const vec3s scaled = glms_vec3_scale(point, 2 / shape->hill_size);
    return shape->height * glm_smooth(limn_smooth_noise(shape->seed, scaled, 4));
}

/* The height at a distance from the middle of a hollow whose shore is about `radius` from it. The
 * bed and the bank meet at the shore with the same slope. */
static float dig(const limn_shape *shape, vec3s point, float hills, float distance, float radius) {
    const float depth = shape->basin.depth;
    const float bays =
        limn_smooth_noise(shape->seed + 1U, glms_vec3_scale(point, 1.3F / radius), 2);
    const float out = distance / radius * (0.8F + 0.4F * bays); /* 1 at the shore */
    if (out < 1)
        return -depth * (1 - out * out) * (1 - 0.6F * out * out);
    const float bank = glm_max(hills, 0) + 0.15F * depth;
    return -bank * expm1f((1 - out) * 0.8F * depth / bank);
}

static limn_vertex terrain_at(const void *user, vec2s at) {
    const terrain *land = user;
    const limn_shape *shape = land->shape;
    const limn_basin *basin = &shape->basin;
    vec3s point = level_point(shape, at);
    const float hills = hill_height(shape, point, at);
    float dug = FLT_MAX;
    if (basin->radius > 0) {
        const vec3s out = glms_vec3_sub(point, limn_xyz(basin->center[0], 0, basin->center[1]));
        dug = dig(shape, out, hills, glms_vec3_norm(out), basin->radius);
    }
    if (land->channel) {
        const nearest *river =
            nearest_at(land, lroundf(at.x * shape->segments), lroundf(at.y * shape->segments));
        dug = glm_min(dug, dig(shape, point, hills, river->distance, shape->width / 2));
    }
    point.y = dug < FLT_MAX ? dug : hills;
    return (limn_vertex){.position = point, .uv = at};
}

static bool check(const limn_shape *shape, limn_error *error) {
    const limn_basin *basin = &shape->basin;
    const limn_limit limits[] = {
        {"the basin's depth", &basin->depth, 1, 0.001F, LIMN_VAST},
        {"the basin's center", basin->center, 2, -LIMN_VAST, LIMN_VAST},
        {"the basin's radius", &basin->radius, 1, 0.001F, LIMN_VAST},
    };
    if (shape->heightmap && !shape->heightmap->pixels)
        return limn_fail(error, "a heightmap must be a picture, which %s is not",
                         shape->heightmap->name);
    /* A channel takes only the basin's depth. */
    return limn_check_limits(
        limits, basin->radius != 0 ? LIMN_COUNT(limits) : shape->point_count > 0, error);
}

void limn_build_terrain(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    terrain land = {.shape = shape};
    limn_track course = {0};
    builder->failed = !check(shape, builder->error);
    if (!builder->failed && shape->point_count > 0)
        builder->failed = !limn_course_lay(shape, &course, builder->error) ||
                          !survey_channel(&land, &course, builder->error);
    limn_builder_grid(builder, shape->segments, shape->segments, terrain_at, &land);
    free(course.keys);
    free(land.line);
    free(land.channel);
}
