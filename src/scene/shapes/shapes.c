/* The table of shapes: what each reads, its defaults, and what builds it. */
#include "base/error.h"
#include "base/memory.h"
#include "scene/check.h"
#include "scene/shapes/builder.h"

#define TINY 1e-4F

typedef struct recipe {
    void (*build)(limn_builder *builder);
    const char *fields; /* each with a space on both sides */
    limn_shape defaults;
    int least_segments, least_rings; /* if more than 1 */
    limn_extras extras;
} recipe;

const char *const limn_shape_names[] = {
    "quad",  "plane", "sphere", "box",  "cylinder", "cone",  "torus",  "terrain", "rock", "ribbon",
    "blade", "tuft",  "reed",   "kelp", "flower",   "trunk", "leaves", "tree",    NULL};

#define ROUND                                                                                      \
    {                                                                                              \
        limn_build_cylinder, " radius height segments rings open ",                                \
            .defaults = {.radius = 0.5F, .height = 1, .segments = 32, .rings = 1},                 \
            .least_segments = 3                                                                    \
    }
#define CLUMP " height width segments bend count radius seed "
#define TREE                                                                                       \
    {                                                                                              \
        limn_build_tree, " height radius width count seed ",                                       \
            .defaults = {.height = 6, .radius = 2.9F, .width = 0.46F, .count = 11},                \
            .extras = LIMN_EXTRAS_PLANT                                                            \
    }

static const recipe recipes[LIMN_SHAPE_COUNT] = {
    [LIMN_SHAPE_QUAD] = {limn_build_quad, " size segments ",
                         .defaults = {.size = {1, 1, 1}, .segments = 1}},
    [LIMN_SHAPE_PLANE] = {limn_build_plane, " size segments ",
                          .defaults = {.size = {1, 1, 1}, .segments = 1}},
    [LIMN_SHAPE_SPHERE] = {limn_build_sphere, " radius segments rings ",
                           .defaults = {.radius = 1, .segments = 48, .rings = 32},
                           .least_segments = 3, .least_rings = 2},
    [LIMN_SHAPE_BOX] = {limn_build_box, " size segments ",
                        .defaults = {.size = {1, 1, 1}, .segments = 1}},
    [LIMN_SHAPE_CYLINDER] = ROUND,
    [LIMN_SHAPE_CONE] = ROUND,
    [LIMN_SHAPE_TORUS] = {limn_build_torus, " radius width segments rings ",
                          .defaults = {.radius = 1, .width = 0.6F, .segments = 48, .rings = 24},
                          .least_segments = 3, .least_rings = 3},
    [LIMN_SHAPE_TERRAIN] = {limn_build_terrain,
                            " size segments height hill_size seed heightmap basin points width ",
                            .defaults = {.size = {40, 40, 1},
                                         .segments = 96,
                                         .height = 2,
                                         .width = 4,
                                         .hill_size = 24,
                                         .basin = {.depth = 1.5F}}},
    [LIMN_SHAPE_ROCK] = {limn_build_rock, " radius segments seed ",
                         .defaults = {.radius = 0.5F, .segments = 10}},
    [LIMN_SHAPE_RIBBON] = {limn_build_ribbon, " points width segments rings ",
                           .defaults = {.width = 2, .segments = 16, .rings = 8},
                           .extras = LIMN_EXTRAS_FLOW},
    [LIMN_SHAPE_BLADE] = {limn_build_blade, " height width segments bend ",
                          .defaults = {.height = 1, .width = 0.07F, .segments = 3},
                          .extras = LIMN_EXTRAS_PLANT},
    [LIMN_SHAPE_TUFT] = {limn_build_tuft, CLUMP,
                         .defaults = {.height = 0.6F,
                                      .width = 0.03F,
                                      .segments = 3,
                                      .bend = 0.5F,
                                      .count = 9,
                                      .radius = 0.16F},
                         .extras = LIMN_EXTRAS_PLANT},
    [LIMN_SHAPE_REED] = {limn_build_reed, CLUMP,
                         .defaults = {.height = 1.8F,
                                      .width = 0.035F,
                                      .segments = 6,
                                      .bend = 0.35F,
                                      .count = 14,
                                      .radius = 0.18F},
                         .extras = LIMN_EXTRAS_PLANT},
    [LIMN_SHAPE_KELP] = {limn_build_kelp, CLUMP,
                         .defaults = {.height = 3,
                                      .width = 0.16F,
                                      .segments = 12,
                                      .bend = 0.15F,
                                      .count = 3,
                                      .radius = 0.2F},
                         .extras = LIMN_EXTRAS_PLANT},
    [LIMN_SHAPE_FLOWER] = {limn_build_flower, CLUMP,
                           .defaults = {.height = 0.7F,
                                        .width = 0.09F,
                                        .segments = 3,
                                        .bend = 0.3F,
                                        .count = 3,
                                        .radius = 0.14F},
                           .extras = LIMN_EXTRAS_PLANT},
    [LIMN_SHAPE_TRUNK] = TREE,
    [LIMN_SHAPE_LEAVES] = TREE,
    [LIMN_SHAPE_TREE] = TREE,
};

static bool exists(limn_shape_kind kind) {
    return (unsigned)kind < LIMN_SHAPE_COUNT;
}

limn_shape limn_shape_defaults(limn_shape_kind kind) {
    limn_shape shape = exists(kind) ? recipes[kind].defaults : (limn_shape){0};
    shape.kind = kind;
    return shape;
}

bool limn_shape_reads(limn_shape_kind kind, const char *field) {
    const size_t length = strlen(field);
    for (const char *space = exists(kind) ? recipes[kind].fields : " "; space[1];
         space = strchr(space + 1, ' '))
        if (strncmp(space + 1, field, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

static bool check(const limn_shape *shape, limn_error *error) {
    if (!exists(shape->kind))
        return limn_fail(error, "there is no shape %d", (int)shape->kind);
    const recipe *how = &recipes[shape->kind];
    const float segments = shape->segments, rings = shape->rings, count = shape->count;
    const limn_limit limits[] = {
        {"size", shape->size, shape->kind == LIMN_SHAPE_BOX ? 3 : 2, TINY, LIMN_VAST},
        {"radius", &shape->radius, 1, limn_shape_reads(shape->kind, "bend") ? 0 : TINY, LIMN_VAST},
        {"height", &shape->height, 1, shape->kind == LIMN_SHAPE_TERRAIN ? 0 : TINY, LIMN_VAST},
        {"width", &shape->width, 1, TINY, LIMN_VAST},
        {"segments", &segments, 1, glm_max(how->least_segments, 1), LIMN_MAX_SEGMENTS},
        {"rings", &rings, 1, glm_max(how->least_rings, 1), LIMN_MAX_SEGMENTS},
        {"bend", &shape->bend, 1, 0, 1},
        {"count", &count, 1, 1, 1000},
        {"hill_size", &shape->hill_size, 1, TINY, LIMN_VAST},
    };
    for (size_t i = 0; i < LIMN_COUNT(limits); i++)
        if (limn_shape_reads(shape->kind, limits[i].name) &&
            !limn_check_limits(&limits[i], 1, error))
            return false;
    return true;
}

limn_mesh *limn_shape_create(const limn_shape *shape, limn_error *error) {
    if (!limn_not_null(shape, "shape", error))
        return NULL;
    if (!check(shape, error))
        return NULL;
    limn_builder builder = {.shape = shape, .error = error};
    recipes[shape->kind].build(&builder);
    return limn_builder_finish(&builder, recipes[shape->kind].extras);
}

size_t limn_shape_count_vertices(const limn_shape *shape) {
    if (!check(shape, NULL))
        return 0;
    limn_builder builder = {.shape = shape, .counting = true};
    recipes[shape->kind].build(&builder);
    return builder.failed ? 0 : builder.vertex_count;
}
