/* A material's shaders for one kind of mesh, and the other things that are drawn with layers. */
#ifndef LIMN_RENDER_VARIANT_H
#define LIMN_RENDER_VARIANT_H

#include <limn/scene.h>

#include "effect/particle_motion.h"
#include "render/prepare/owner.h"

enum { LIMN_RADIANCE_LEVELS = 6, LIMN_MOST_PASSES = 16 };
enum { LIMN_TRAIL_POINTS = 17, LIMN_TRAIL_TEXELS = 2 * LIMN_TRAIL_POINTS };
enum { LIMN_COLORING_STAGES = LIMN_STAGE_BIT(SURFACE) | LIMN_STAGE_BIT(SHADE) };

/* A sky or picture, blurred for each roughness. */
typedef struct limn_environment {
    limn_pipeline capture, prefilter;
    limn_image *radiance;
    const limn_framebuffer *source, *levels[LIMN_RADIANCE_LEVELS], *irradiance;
} limn_environment;

/* One draw over the whole picture: a pass into its own texture, or a screen stage. */
typedef struct limn_screen_step {
    limn_pipeline pipeline;
    limn_pipeline veil; /* has a shader if the stage hides some of the scene from later ones */
    int image;          /* a pass's, among each view's; -1 for a screen stage */
    int number;         /* a pass's, among its effect's */
    struct limn_screen_step *next;
} limn_screen_step;

/* What a mesh or object is like, as far as shaders care. */
typedef enum limn_trait {
    LIMN_TINTED,
    LIMN_TILING,
    LIMN_COLORS,
    LIMN_UVS1,
    LIMN_SKINNED,
    LIMN_FLOW,
    LIMN_FLEX,
    LIMN_WATER_LEVELS,
    LIMN_QUAD,
    LIMN_COARSE,
    LIMN_PARTICLES,
    LIMN_FADED, /* blended by an alpha of its own, though its material is opaque */
    LIMN_TRAITS
} limn_trait;

typedef enum limn_role {
    LIMN_FOR_MESH,
    LIMN_FOR_SKY,
    LIMN_FOR_VOLUME, /* a liquid that is only seen from inside */
    LIMN_FOR_HOST    /* whatever the host has drawn */
} limn_role;

/* A mesh's back faces, drawn again for a layer that asks. */
typedef struct limn_hull {
    limn_live_stack stack;
    limn_pipeline pipeline;
    struct limn_hull *next;
} limn_hull;

typedef struct limn_variant {
    limn_material *material;
    limn_role role;
    unsigned traits; /* of its meshes */
    size_t users;
    size_t place; /* in the plan's list */
    bool built;
    uint64_t stamp; /* of the material, as it was built */

    limn_owner owner;
    limn_look look;
    const float *cutoff; /* the value of its alpha_cutoff */
    limn_live_stack stack;
    limn_pipeline color, shadow; /* `shadow` has no shader if it casts none */
    limn_pipeline depth; /* a lit cutout's, drawn first so that only the nearest leaf is shaded */
    limn_hull *hulls;    /* in the order of drawing */
    const limn_environment *environment;
    limn_screen_step *submerged; /* a liquid's: the frame's end, for a camera under it */
    bool sorted;                 /* drawn after the opaque surfaces, far to near */
    bool moves;                  /* some effect moves its vertices */
    bool smooth_cutout;
    bool reads_welds;     /* in any of its pipelines */
    bool can_cross_glass; /* its shader can draw only the pixels that are behind glass */
    bool encodes;         /* its shader writes sRGB values */
    /* An emitter's: */
    const limn_particle_motion *motion;
    bool moves_particles; /* its shaders run the motion; otherwise they are given instances */
    const limn_gpu_mesh *trail;

    /* As of the last frame that showed it: */
    uint64_t frame;
    float tallest;
    float reach; /* negative if it is not known */
    float screen_reach, scene_reach;
} limn_variant;

static inline bool limn_has_trait(const limn_variant *variant, limn_trait trait) {
    return variant->traits >> trait & 1;
}

static inline bool limn_is_cloud(const limn_look *look) {
    return look->blend > LIMN_BLEND_CUTOUT && look->billboard != LIMN_BILLBOARD_OFF;
}

/* A faded object's other instances may be solid. */
static inline bool limn_writes_depth(const limn_variant *variant) {
    return variant->look.blend <= LIMN_BLEND_CUTOUT || variant->look.liquid == LIMN_ON ||
           limn_has_trait(variant, LIMN_FADED);
}

static inline bool limn_is_glass(const limn_variant *variant) {
    if (!variant->color.reads_color || variant->look.liquid == LIMN_ON)
        return false;
    return limn_writes_depth(variant) ||
           (variant->color.reads_nearest && !limn_is_cloud(&variant->look));
}

static inline bool limn_is_cut_already(const limn_variant *variant) {
    return variant->depth.shader && variant->look.blend == LIMN_BLEND_CUTOUT;
}

/* variants.c: the plan's set of them. */
unsigned limn_traits_of(const struct limn_plan *plan, const limn_object *object);
limn_variant *limn_find_variant(const struct limn_plan *plan, const limn_material *material,
                                limn_role role, unsigned traits);
/* Finds or adds one, not yet built, and counts one more user of it. */
limn_variant *limn_use_variant(struct limn_plan *plan, limn_material *material, limn_role role,
                               unsigned traits, limn_error *error);
void limn_release_variant(struct limn_plan *plan, limn_variant *variant);
uint64_t limn_stamp_variant(const limn_variant *variant);
/* Marks those whose materials have changed as not built, and returns whether there were any. */
bool limn_check_variants(struct limn_plan *plan);

/* variant.c */
bool limn_build_variant(struct limn_plan *plan, limn_variant *variant, limn_error *error);
/* trail.c: for the present owner. */
const limn_gpu_mesh *limn_plan_trail(struct limn_plan *plan, bool welded, limn_error *error);
/* environment.c: the scene's is made once, and any other for the present owner. */
const limn_environment *limn_plan_environment(struct limn_plan *plan, const limn_material *material,
                                              limn_error *error);
/* screen.c: the steps that end a frame: the liquid's screen stages, if one is given, then the
 * scene's. */
bool limn_plan_screen(struct limn_plan *plan, const limn_live_stack *liquid,
                      limn_screen_step **steps, limn_error *error);

#endif
