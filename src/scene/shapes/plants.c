/* Grass, reeds, kelp and flowers, all made of bent strips.
 *
 * Vertex colours shade a plant and leave its hue to the material. In the texture u runs across a
 * leaf, and v from its tip to its root. */
#include "scene/shapes/builder.h"

typedef struct strip {
    vec3s root;
    vec3s toward; /* the level way that it leans */
    float length, width;
    float lean, curl; /* radians from upright at the root, and how much more at the tip */
    float twist;      /* radians about its own length, by the tip */
    float ruffle;     /* how far its edges wave, as a share of its width */
    float lift;       /* how far its normals turn to the sky, which softens its lighting */
    float (*outline)(float along);
    bool round; /* a tube */
    vec3s root_color, tip_color;
} strip;

static const vec3s up = {{0, 1, 0}};

static float pointed(float along) {
    return along < 1 ? 1 - 0.75F * along : 0;
}

static float sword(float along) {
    return glm_min(0.6F + 2 * along, 1) * (1 - along * along * along);
}

static float oval(float along) {
    return 2.6F * sqrtf(along) * (1 - along);
}

static float spoon(float along) {
    return along * (3.4F - 2.85F * along);
}

static float thinning(float along) {
    return 1 - 0.6F * along;
}

static float sausage(float along) {
    return along > 0 && along < 1;
}

/* The middle of a strip follows an arc of a circle. */
static vec3s spine(const strip *leaf, float along) {
    const float half = leaf->curl * along / 2, angle = leaf->lean + half;
    const float chord = leaf->length * along * (fabsf(half) > 1e-4F ? sinf(half) / half : 1);
    return limn_step(limn_step(leaf->root, up, chord * cosf(angle)), leaf->toward,
                     chord * sinf(angle));
}

static limn_vertex strip_at(const void *user, vec2s at) {
    const strip *leaf = user;
    float along = 1 - at.y;
    const float half_width = leaf->width * leaf->outline(along) / 2;
    if (leaf->outline == sausage) /* its end rows are close together, which rounds it off */
        along = glm_smooth(glm_smooth(along));
    const float angle = leaf->lean + leaf->curl * along;
    const vec3s ahead = limn_step(glms_vec3_scale(up, cosf(angle)), leaf->toward, sinf(angle));
    const float turn = leaf->twist * along + (leaf->round ? fmodf(at.x, 1) * (float)LIMN_TAU : 0);
    const vec3s side = glms_vec3_rotate(glms_vec3_cross(leaf->toward, up), turn, ahead);
    const vec3s face = glms_vec3_cross(side, ahead);
    const float across = 2 * at.x - 1;

    limn_vertex vertex = {.position = spine(leaf, along),
                          .normal = limn_step(leaf->round ? side : face, up, leaf->lift),
                          .uv = {{at.y == 0 && half_width == 0 ? 0.5F : at.x, at.y}},
                          .color = glms_vec3_lerp(leaf->root_color, leaf->tip_color, along)};
    vertex.position =
        limn_step(vertex.position, side, leaf->round ? half_width : across * half_width);
    vertex.position = limn_step(vertex.position, face,
                                leaf->ruffle * half_width * sinf(along * 11 + across * 1.2F));
    return vertex;
}

void limn_build_blade(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    const strip blade = {.toward = {{0, 0, -1}},
                         .length = shape->height,
                         .width = shape->width,
                         .curl = shape->bend * GLM_PI_2f,
                         .outline = pointed,
                         .root_color = {{0.086F, 0.2F, 0.1F}},
                         .tip_color = {{1, 1, 1}}};
    limn_builder_grid(builder, 1, shape->segments, strip_at, &blade);
}

/* One of a clump's leaves. They stand like the seeds of a sunflower, and lean outward. */
static strip sprout(limn_builder *builder, int index) {
    const limn_shape *shape = builder->shape;
    const float out = sqrtf((index + 0.5F) / shape->count), turn = index * LIMN_GOLDEN_TURN;
    const float shade = limn_builder_draw(builder, 0.75F, 1),
                dry = limn_builder_draw(builder, 0.8F, 1.25F);
    strip leaf = {.root = glms_vec3_scale(limn_around(turn), out * shape->radius),
                  .outline = sword,
                  .lift = 1.5F,
                  .root_color = {{0.16F, 0.25F, 0.2F}},
                  .tip_color = {{shade * dry, shade, shade}}};
    leaf.toward = limn_around(turn + limn_builder_draw(builder, -0.25F, 0.25F));
    leaf.length = shape->height * limn_builder_draw(builder, 0.55F, 1);
    leaf.width = shape->width * limn_builder_draw(builder, 0.7F, 1.15F);
    leaf.lean = shape->bend * out * limn_builder_draw(builder, 0.1F, 0.7F);
    leaf.curl = shape->bend * limn_builder_draw(builder, 0.5F, 2.6F);
    leaf.twist = limn_builder_draw(builder, -0.9F, 0.9F);
    return leaf;
}

void limn_build_tuft(limn_builder *builder) {
    for (int i = 0; i < builder->shape->count; i++) {
        const strip blade = sprout(builder, i);
        limn_builder_grid(builder, 1, builder->shape->segments, strip_at, &blade);
    }
}

/* A stiff stalk that runs through a brown head. */
static void add_bulrush(limn_builder *builder, strip stalk) {
    const limn_shape *shape = builder->shape;
    stalk.length = shape->height * limn_builder_draw(builder, 0.8F, 1);
    stalk.width = 0.4F * shape->width;
    stalk.lean *= 0.4F;
    stalk.curl *= 0.15F;
    stalk.twist = 0;
    stalk.lift = 0.6F;
    stalk.outline = thinning;
    stalk.round = true;
    limn_builder_grid(builder, 3, shape->segments, strip_at, &stalk);

    const float from = 0.8F, share = 0.12F;
    strip head = stalk;
    head.root = spine(&stalk, from);
    head.lean += stalk.curl * from;
    head.curl *= share;
    head.length *= share;
    head.width = shape->width;
    head.outline = sausage;
    head.root_color = limn_xyz(0.24F, 0.085F, 0.11F); /* brown, under a green material */
    head.tip_color = limn_xyz(0.42F, 0.16F, 0.2F);
    limn_builder_grid(builder, 5, 5, strip_at, &head);
}

void limn_build_reed(limn_builder *builder) {
    for (int i = 0; i < builder->shape->count; i++) {
        strip leaf = sprout(builder, i);
        leaf.length *= 0.92F;
        leaf.twist *= 2;
        leaf.lift = 0.9F;
        if (i % 5 == 0)
            add_bulrush(builder, leaf);
        else
            limn_builder_grid(builder, 1, builder->shape->segments, strip_at, &leaf);
    }
}

static void add_kelp_blade(limn_builder *builder, const strip *stem, float along, float turn) {
    strip blade = {.root = spine(stem, along),
                   .toward = limn_around(turn),
                   .outline = oval,
                   .ruffle = 0.3F,
                   .lift = 0.7F};
    blade.width = builder->shape->width * limn_builder_draw(builder, 0.75F, 1.1F);
    blade.length = builder->shape->height * limn_builder_draw(builder, 0.15F, 0.24F);
    blade.lean = limn_builder_draw(builder, 0.7F, 1.3F) * (1.3F - along);
    blade.curl = limn_builder_draw(builder, -0.9F, 0.7F);
    blade.twist = limn_builder_draw(builder, -1.6F, 1.6F);
    const vec3s shade = glms_vec3_lerp(stem->root_color, stem->tip_color, 0.35F + 0.65F * along);
    blade.root_color = glms_vec3_scale(shade, 0.7F);
    blade.tip_color = glms_vec3_mul(shade, limn_xyz(1.2F, 1.1F, 0.9F));
    limn_builder_grid(builder, 1, 8, strip_at, &blade);
}

void limn_build_kelp(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    for (int i = 0; i < shape->count; i++) {
        strip stem = sprout(builder, i);
        stem.length *= 0.8F;
        stem.width = 0.14F * shape->width;
        stem.outline = thinning;
        stem.lift = 0.5F;
        stem.round = true;
        limn_builder_grid(builder, 3, shape->segments, strip_at, &stem);
        for (int joint = 1; joint <= shape->segments; joint++)
            add_kelp_blade(builder, &stem, (float)joint / shape->segments,
                           (i + joint) * LIMN_GOLDEN_TURN);
    }
}

void limn_build_flower(limn_builder *builder) {
    enum { PETALS = 6 };
    const limn_shape *shape = builder->shape;
    for (int i = 0; i < shape->count; i++) {
        strip stem = sprout(builder, i);
        const float across = stem.width;
        stem.width *= 0.1F;
        stem.outline = thinning;
        stem.root_color = limn_xyz(0.03F, 0.09F, 0.02F);
        stem.tip_color = limn_xyz(0.16F, 0.36F, 0.05F);
        limn_builder_grid(builder, 1, shape->segments, strip_at, &stem);
        for (int k = 0; k < PETALS; k++) {
            strip petal = {.root = spine(&stem, 1),
                           .toward = limn_around(i * LIMN_GOLDEN_TURN + (float)k / PETALS),
                           .length = 0.6F * across,
                           .width = 0.42F * across,
                           .curl = 0.7F,
                           .lift = 2,
                           .outline = spoon,
                           .root_color = {{1, 0.62F, 0.04F}},
                           .tip_color = {{1, 1, 1}}};
            /* The head nods the way that its stem leans. */
            petal.lean = 0.85F + (stem.lean + stem.curl) * glms_vec3_dot(petal.toward, stem.toward);
            limn_builder_grid(builder, 1, 2, strip_at, &petal);
        }
    }
}
