/* Terrain, rocks and rivers. */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/track.h"
#include "scene/check.h"
#include "scene/noise.h"
#include "scene/shapes/builder.h"

enum { FACETS = 16 };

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

/* The bed and the bank meet at the shore with the same slope. */
static float dig_basin(const limn_shape *shape, vec3s point, float hills) {
    const limn_basin *basin = &shape->basin;
    const vec3s from_center = glms_vec3_divs(
        glms_vec3_sub(point, limn_xyz(basin->center[0], 0, basin->center[1])), basin->radius);
    const float bays = limn_smooth_noise(shape->seed + 1U, glms_vec3_scale(from_center, 1.3F), 2);
    const float out = glms_vec3_norm(from_center) * (0.8F + 0.4F * bays); /* 1 at the shore */
    if (out < 1)
        return -basin->depth * (1 - out * out) * (1 - 0.6F * out * out);
    const float land = glm_max(hills, 0) + 0.15F * basin->depth;
    return -land * expm1f((1 - out) * 0.8F * basin->depth / land);
}

static limn_vertex terrain_at(const void *user, vec2s at) {
    const limn_shape *shape = user;
    vec3s point = limn_xyz((at.x - 0.5F) * shape->size[0], 0, (at.y - 0.5F) * shape->size[1]);
    const float hills = hill_height(shape, point, at);
    point.y = shape->basin.radius > 0 ? dig_basin(shape, point, hills) : hills;
    return (limn_vertex){.position = point, .uv = at};
}

void limn_build_terrain(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    const limn_basin *basin = &shape->basin;
    const limn_limit limits[] = {
        {"the basin's center", basin->center, 2, -LIMN_VAST, LIMN_VAST},
        {"the basin's radius", &basin->radius, 1, 0.001F, LIMN_VAST},
        {"the basin's depth", &basin->depth, 1, 0.001F, LIMN_VAST},
    };
    if (shape->heightmap && !shape->heightmap->pixels)
        builder->failed =
            !limn_fail(builder->error, "a heightmap must be a picture, which %s is not",
                       shape->heightmap->name);
    else if (basin->radius != 0)
        builder->failed = !limn_check_limits(limits, LIMN_COUNT(limits), builder->error);
    limn_builder_grid(builder, shape->segments, shape->segments, terrain_at, shape);
}

/* A lump with flats chipped off it. */
typedef struct rock {
    const limn_shape *shape;
    vec3s facets[FACETS]; /* each plane's normal, over its distance from the middle */
    int face;
} rock;

static vec3s rock_point(const rock *stone, vec3s way) {
    way = glms_vec3_normalize(way);
    /* A high power takes the nearest plane, but wears the edges round. */
    float sum = 1;
    for (int i = 0; i < FACETS; i++)
        sum += powf(glm_max(glms_vec3_dot(way, stone->facets[i]), 0), 24);
    const float rough = limn_smooth_noise(stone->shape->seed, glms_vec3_scale(way, 2.5F), 3);
    const float radius = stone->shape->radius * powf(sum, -1.0F / 24) * (1.02F + 0.16F * rough);
    return glms_vec3_mul(way, limn_xyz(radius * 1.1F, radius * 0.75F, radius * 0.95F));
}

/* The normal comes from the whole rock's surface, so that its six grids show no seams. */
static limn_vertex rock_at(const void *user, vec2s at) {
    const rock *stone = user;
    const vec3s way = glms_vec3_normalize(limn_cube_point(stone->face, at));
    const vec3s x = limn_across(way), y = glms_vec3_cross(way, x);
    const float step = 0.02F;
    const vec3s dx = glms_vec3_sub(rock_point(stone, limn_step(way, x, step)),
                                   rock_point(stone, limn_step(way, x, -step)));
    const vec3s dy = glms_vec3_sub(rock_point(stone, limn_step(way, y, step)),
                                   rock_point(stone, limn_step(way, y, -step)));
    return (limn_vertex){
        .position = rock_point(stone, way), .normal = glms_vec3_cross(dx, dy), .uv = at};
}

void limn_build_rock(limn_builder *builder) {
    rock stone = {.shape = builder->shape};
    for (int i = 0; i < FACETS; i++) {
        const float latitude = (i + limn_builder_draw(builder, 0, 1)) / FACETS;
        const vec3s normal = limn_any_direction(latitude, limn_builder_draw(builder, 0, 1));
        stone.facets[i] = glms_vec3_divs(normal, limn_builder_draw(builder, 0.68F, 0.92F));
    }
    for (; stone.face < 6; stone.face++)
        limn_builder_grid(builder, stone.shape->segments, stone.shape->segments, rock_at, &stone);
}

/* The middle line is a spline whose keys are timed by distance, which keeps it from overshooting
 * where points are unevenly spaced. */
typedef struct river {
    const limn_shape *shape;
    limn_track line;
    vec3s last;    /* the middle of the row before, and */
    double length; /* the distance to it along the line */
} river;

static vec3s river_point(const river *water, double distance) {
    limn_vec4 value;
    limn_track_value(&water->line, distance, value);
    return limn_v3(value);
}

static limn_vertex river_at(const void *user, vec2s at) {
    river *water = *(river *const *)user;
    const size_t legs = water->line.key_count - 1, leg = (size_t)glm_min(at.y * legs, legs - 1);
    const limn_key *key = &water->line.keys[leg];
    const double span = key[1].time - key->time, distance = key->time + (at.y * legs - leg) * span;
    const vec3s middle = river_point(water, distance);
    const vec3s ahead = glms_vec3_sub(river_point(water, distance + span / 50),
                                      river_point(water, distance - span / 50));
    const vec3s right = limn_unit(glms_vec3_cross(limn_xyz(0, 1, 0), ahead), limn_xyz(1, 0, 0));
    water->length += glms_vec3_distance(middle, water->last);
    water->last = middle;
    const float side = 2 * at.x - 1, width = water->shape->width;
    return (limn_vertex){.position = limn_step(middle, right, side * width / 2),
                         .normal = glms_vec3_cross(ahead, right),
                         .uv = {{at.x, water->length / width}},
                         .flow = {{0, 1 - 0.5F * side * side}}}; /* the banks hold it back */
}

static bool lay_line(const limn_shape *shape, limn_track *line, limn_error *error) {
    const size_t count = shape->points ? shape->point_count : 0;
    const limn_limit limit = {"a point's coordinates", shape->points, 3 * count, -LIMN_VAST,
                              LIMN_VAST};
    line->keys = limn_alloc(count, sizeof *line->keys, error);
    if (!line->keys || !limn_check_limits(&limit, 1, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        limn_key *key = &line->keys[line->key_count];
        const vec3s point = limn_v3(shape->points + 3 * i);
        limn_put3(key->value, point);
        if (i > 0)
            key->time = key[-1].time + glms_vec3_distance(point, limn_v3(key[-1].value));
        line->key_count += i == 0 || key->time > key[-1].time;
    }
    return line->key_count >= 2 || limn_fail(error, "a ribbon needs at least two different points");
}

void limn_build_ribbon(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    river water = {.shape = shape, .line = {.easing = LIMN_EASE_SMOOTH}};
    builder->failed = !lay_line(shape, &water.line, builder->error);
    if (!builder->failed) {
        water.last = limn_v3(shape->points);
        limn_builder_grid(builder, shape->rings, shape->segments * (water.line.key_count - 1),
                          river_at, &(river *){&water});
    }
    free(water.line.keys);
}
