/* A broadleaf tree: a trunk, limbs, twigs, and a puff of leaf cards at the end of each twig.
 *
 * Every part draws its random numbers whether or not it is kept, so the trunk and the leaves of
 * one seed fit each other. */
#include "scene/shapes/builder.h"

enum { TWIGS = 5, CARDS = 11 };

typedef struct tree {
    limn_builder *builder;
    bool wood, leaves;   /* what is kept */
    vec3s center, radii; /* of the crown */
    float puff_radius;
} tree;

/* A quadratic Bezier curve with a thickness. */
typedef struct bough {
    const tree *owner;
    vec3s from, via, to;
    float radius, tip_radius;
    float flare; /* how much the roots swell its foot */
} bough;

typedef struct card {
    const tree *owner;
    vec3s puff; /* the middle of the puff it is part of */
    vec3s center, right, down;
    vec3s tint;
} card;

static vec3s jitter(limn_builder *builder, float reach) {
    const float latitude = limn_builder_draw(builder, 0, 1);
    return glms_vec3_scale(limn_any_direction(latitude, limn_builder_draw(builder, 0, 1)), reach);
}

/* 0 at the crown's middle, and of length 1 on its outside. */
static vec3s in_crown(const tree *plant, vec3s point) {
    return glms_vec3_div(glms_vec3_sub(point, plant->center), plant->radii);
}

static vec3s bough_point(const bough *wood, float t) {
    return glms_vec3_lerp(glms_vec3_lerp(wood->from, wood->via, t),
                          glms_vec3_lerp(wood->via, wood->to, t), t);
}

static float bough_radius(const bough *wood, float t) {
    return glm_lerp(wood->radius, wood->tip_radius, t);
}

static limn_vertex bough_at(const void *user, vec2s at) {
    const bough *wood = user;
    const float t = wood->flare > 0 ? (1 - at.y) * (1 - at.y) : 1 - at.y; /* more rings low down */
    const vec3s whole = glms_vec3_sub(wood->to, wood->from);
    const vec3s ahead = glms_vec3_normalize(glms_vec3_lerp(glms_vec3_sub(wood->via, wood->from),
                                                           glms_vec3_sub(wood->to, wood->via), t));
    const vec3s z =
        glms_vec3_normalize(glms_vec3_cross(limn_across(glms_vec3_normalize(whole)), ahead));
    const vec3s way = limn_around(at.x);
    const vec3s out = limn_step(glms_vec3_scale(glms_vec3_cross(ahead, z), way.x), z, way.z);
    const float swell = wood->flare * expf(-16 * t) * (1 + 0.45F * limn_around(5 * at.x).x);

    limn_vertex vertex = {.normal = limn_step(out, ahead, swell)};
    vertex.position = limn_step(bough_point(wood, t), out, bough_radius(wood, t) * (1 + swell));
    vertex.uv = (vec2s){{at.x, -t * glms_vec3_norm(whole) / (wood->radius * (float)LIMN_TAU)}};
    if (wood->owner->leaves) /* the bark's strip of builtin:tree, which is twice as wide as high */
        vertex.uv = (vec2s){{0.125F + at.x / 4, vertex.uv.y / 2}};
    const float open =
        glm_smoothstep(0.5F, 1.4F, glms_vec3_norm(in_crown(wood->owner, vertex.position)));
    vertex.color = glms_vec3_fill(glm_lerp(0.45F, 1, open) / (1 + 0.4F * swell));
    return vertex;
}

/* Normals point out of the puff and the crown, not the card, so that foliage is lit as a mass. */
static limn_vertex card_at(const void *user, vec2s at) {
    const card *leaf = user;
    const tree *plant = leaf->owner;
    limn_vertex vertex = {.uv = {{plant->wood ? 0.5F + at.x / 2 : at.x, at.y}}};
    vertex.position =
        limn_step(limn_step(leaf->center, leaf->right, at.x - 0.5F), leaf->down, at.y - 0.5F);
    const vec3s crown = in_crown(plant, vertex.position);
    const vec3s puff =
        glms_vec3_divs(glms_vec3_sub(vertex.position, leaf->puff), plant->puff_radius);
    vertex.normal = limn_step(limn_step(crown, puff, 0.6F), limn_xyz(0, 1, 0), 0.25F);
    const float open =
        glm_smoothstep(0.2F, 1.25F, glms_vec3_norm(crown) + 0.25F * crown.y + 0.25F * puff.y);
    vertex.color = glms_vec3_mul(
        leaf->tint, glms_vec3_lerp(limn_xyz(0.2F, 0.3F, 0.36F), limn_xyz(1, 1, 1), open));
    return vertex;
}

static void add_puff(const tree *plant, vec3s center) {
    limn_builder *builder = plant->builder;
    const float warmth = limn_builder_draw(builder, 0.8F, 1.2F),
                start = limn_builder_draw(builder, 0, 1);
    for (int i = 0; i < CARDS; i++) {
        const vec3s out = limn_any_direction((i + 0.5F) / CARDS, start + i * LIMN_GOLDEN_TURN);
        const vec3s facing = glms_vec3_normalize(glms_vec3_add(out, jitter(builder, 0.85F)));
        const float size = plant->puff_radius * limn_builder_draw(builder, 1.25F, 1.7F);
        const float shade = limn_builder_draw(builder, 0.85F, 1);
        /* The twig in the picture grows from the bottom edge, which is the one nearest the wood. */
        const vec3s right = limn_unit(glms_vec3_cross(out, facing), limn_across(facing));
        card leaf = {.owner = plant, .puff = center, .tint = {{shade * warmth, shade, shade}}};
        leaf.center = limn_step(center, glms_vec3_mul(out, limn_xyz(1, 0.75F, 1)),
                                plant->puff_radius * limn_builder_draw(builder, 0.45F, 0.8F));
        leaf.right = glms_vec3_scale(right, size);
        leaf.down = glms_vec3_cross(leaf.right, facing);
        if (plant->leaves)
            limn_builder_grid(builder, 1, 1, card_at, &leaf);
    }
}

/* It leaves its parent sideways, and turns up toward its end. */
static bough add_bough(const tree *plant, const bough *parent, float t, vec3s to, int sides) {
    bough wood = {.owner = plant, .from = bough_point(parent, t), .to = to};
    const float length = glms_vec3_distance(wood.from, to);
    wood.via =
        glms_vec3_add(glms_vec3_center(wood.from, to), jitter(plant->builder, 0.14F * length));
    wood.via.y -= 0.1F * length;
    wood.radius = 0.62F * bough_radius(parent, t);
    wood.tip_radius = 0.2F * wood.radius;
    if (plant->wood)
        limn_builder_grid(plant->builder, sides, sides - 1, bough_at, &wood);
    return wood;
}

static void add_limb(const tree *plant, const bough *trunk, int index) {
    limn_builder *builder = plant->builder;
    const float low = (index + 0.3F) / builder->shape->count; /* 0 at the top */
    const vec3s way = limn_any_direction(
        0.76F * low, index * LIMN_GOLDEN_TURN + limn_builder_draw(builder, -0.06F, 0.06F));
    const vec3s end = limn_step(plant->center, glms_vec3_mul(way, plant->radii),
                                limn_builder_draw(builder, 0.52F, 0.85F));
    const bough limb = add_bough(plant, trunk, glm_lerp(0.92F, 0.36F, low), end, 6);
    add_puff(plant, end);
    for (int i = 1; i < TWIGS; i++) {
        const vec3s aside =
            limn_lean(way, limn_builder_draw(builder, -0.3F, 0.3F), (float)i / (TWIGS - 1) + low);
        const vec3s tip =
            limn_step(end, aside, plant->puff_radius * limn_builder_draw(builder, 0.8F, 1.25F));
        add_bough(plant, &limb, limn_builder_draw(builder, 0.4F, 0.8F), tip, 4);
        add_puff(plant, tip);
    }
}

void limn_build_tree(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    const float half_depth = glm_min(0.37F * shape->height, 1.6F * shape->radius);
    tree plant = {.builder = builder,
                  .wood = shape->kind != LIMN_SHAPE_LEAVES,
                  .leaves = shape->kind != LIMN_SHAPE_TRUNK,
                  .radii = {{shape->radius, half_depth, shape->radius}},
                  .puff_radius = 0.25F * sqrtf(shape->radius * half_depth)};
    plant.center = jitter(builder, 0.12F * glm_min(shape->radius, shape->height));
    plant.center.y = shape->height - 1.08F * half_depth;

    /* It starts below the origin, so that it stands on a slope without a gap. */
    bough trunk = {.owner = &plant,
                   .from = {{0, -0.03F * shape->height, 0}},
                   .to = {{plant.center.x, plant.center.y + 0.25F * half_depth, plant.center.z}},
                   .radius = shape->width / 2,
                   .tip_radius = shape->width / 9,
                   .flare = 1.1F};
    trunk.via = limn_xyz(-plant.center.x, 0.5F * trunk.to.y, -plant.center.z);
    if (plant.wood)
        limn_builder_grid(builder, 10, 10, bough_at, &trunk);
    add_puff(&plant, trunk.to);
    for (int i = 0; i < shape->count; i++)
        add_limb(&plant, &trunk, i);
}
