/* A prepared scene: all that drawing it needs, made ahead so that a frame allocates nothing. */
#ifndef LIMN_RENDER_PLAN_H
#define LIMN_RENDER_PLAN_H

#include <limn/render.h>

#include "render/clusters.h"
#include "render/pipeline.h"
#include "render/region.h"
#include "render/sort.h"
#include "scene/state.h"
#include "scene/water_map.h"

/* A layer, held as it was compiled. */
typedef struct limn_live_layer {
    limn_layer *layer;
    limn_compiled *compiled;
    limn_machine machine; /* as of this frame */
    struct limn_live_layer *next;
} limn_live_layer;

typedef struct limn_live_stack {
    size_t count;
    limn_live_layer **layers;
    limn_member *members;
} limn_live_stack;

enum { LIMN_RADIANCE_LEVELS = 6, LIMN_CHUNK_SIZE = 256 };

/* A sky or picture, blurred for each roughness. */
typedef struct limn_environment {
    limn_pipeline capture;
    limn_image *radiance;
    const limn_framebuffer *source, *levels[LIMN_RADIANCE_LEVELS], *irradiance;
    struct limn_environment *next;
} limn_environment;

/* One draw over the whole picture: a pass into its own texture, or a screen stage. */
typedef struct limn_screen_step {
    limn_pipeline pipeline;
    const limn_framebuffer *pass; /* NULL for a screen stage */
    limn_pipeline veil; /* has a shader if the stage hides some of the scene from later ones */
    struct limn_screen_step *next;
} limn_screen_step;

/* A material, as it is drawn on one kind of mesh. */
typedef struct limn_coat {
    const limn_material *material;
    limn_look look;
    limn_live_stack stack;
    limn_pipeline color, shadow; /* `shadow` has no shader if it casts none */
    limn_pipeline depth; /* a lit cutout's, drawn first so that only the nearest leaf is shaded */
    const limn_environment *environment;
    limn_screen_step *submerged; /* a liquid's: the frame's end, for a camera under it */
    bool sorted;                 /* drawn after the opaque surfaces, far to near */
    bool smooth_cutout;
    bool encodes; /* its shader writes sRGB values */
    float tallest;
    float reach, screen_reach,
        scene_reach; /* as of this frame; reach is negative if it is not known */
    struct limn_coat *next;
} limn_coat;

/* Objects that one call can draw. Each is followed by its mirror image's. */
typedef struct limn_batch {
    limn_coat *coat;
    const limn_gpu_mesh *mesh;
    bool mirrored;
    struct limn_draw_call *open; /* the draw that is gathering it */
} limn_batch;

/* Instances of one object that stand near each other. */
typedef struct limn_group {
    limn_box bounds;
    uint32_t first, count;
    bool mirrored;
} limn_group;

/* How far a sorted entry has got with being put into draws. */
typedef struct limn_entry_order {
    limn_region region;
    struct limn_draw_call *draw; /* that its last instance went into */
    size_t count;                /* of its instances there */
    unsigned checked;            /* when that draw was last found fit for it */
} limn_entry_order;

typedef struct limn_entry {
    limn_object *object;
    limn_batch *batch;
    size_t capacity; /* of instances or particles; 0 for a plain object */
    bool emits;      /* it was prepared with an emitter */
    /* As of this frame: */
    bool shown, casts;
    limn_entry_order order;
    struct limn_draw_call *own_draws[2]; /* those that are gathering it, if it has ranges */
    limn_box rest_bounds;
    limn_box bounds;        /* with what vertex effects add */
    limn_gpu_instance self; /* a plain object's one instance; or what all of them share */
    size_t count;
    limn_gpu_instance *instances; /* placed */
    /* Opaque instances are culled and ordered in groups: each alone, or where that would take
     * longer than it saves, in chunks that are sent only when they change. */
    limn_group *groups;
    size_t group_count;
    const limn_buffer *buffer; /* of the chunks */
    /* A long list of instances is placed again only when it changes. */
    bool bakes, baked;
    unsigned baked_revision;
} limn_entry;

typedef struct limn_draw_call {
    const limn_batch *batch;
    const limn_entry *entry; /* the first */
    GLuint buffer;           /* of instances */
    uint32_t first, count;
    limn_region region; /* that a sorted draw can fall in */
} limn_draw_call;

typedef struct limn_draw_list {
    size_t count;
    limn_draw_call *draws;
} limn_draw_list;

/* Something in view that waits to be put in order. */
typedef struct limn_candidate {
    limn_entry *entry;
    limn_batch *batch;
    const limn_group *group; /* NULL for the whole entry */
    limn_draw_call *draw;
} limn_candidate;

/* An entry, or one of its instances, that is drawn in order of depth. */
typedef struct limn_blended {
    limn_entry *entry;
    const limn_gpu_instance *instance; /* NULL for the whole entry */
    limn_draw_call *draw;
} limn_blended;

typedef struct limn_targets {
    int area[4]; /* the viewport */
    GLenum color_format, depth_format;
    bool inset; /* which does not start at the framebuffer's corner */
    bool multisampled;
    bool encoded;        /* it holds sRGB values that OpenGL does not know of */
    bool encodes_opaque; /* the shaders of surfaces that do not blend write sRGB values */
    bool transparent;    /* its alpha matters */
    bool finishes;       /* every frame ends with screen steps */
    bool uses_depth;
    bool float_depth;  /* which runs from 0 to 1 */
    int screen_stages; /* the most that any frame ends with */
    bool screen_reads_color, screen_reads_depth;
    const limn_framebuffer *scene; /* NULL for the host's */
    const limn_framebuffer *color_copy, *depth_copy;
    const limn_framebuffer *between[2]; /* for screen stages to take turns with */
    const limn_framebuffer *finished;   /* where screen steps end; NULL for the host's */
    const limn_framebuffer *picture;    /* whichever holds the last frame */
} limn_targets;

typedef struct limn_visibility {
    bool wanted;                    /* by a screen effect */
    const limn_framebuffer *target; /* whose image surfaces draw it into */
    const limn_framebuffer *result; /* with one sample */
    limn_pipeline fill;             /* for a host's own surfaces */
} limn_visibility;

typedef struct limn_lights {
    size_t capacity;
    int direct; /* how many the shaders have built in, if they use no clusters */
    bool per_vertex;
    limn_gpu_light *list;
    limn_clusters *clusters;
    limn_image *list_image, *span_image, *entry_image;
} limn_lights;

typedef struct limn_plan {
    limn_arena arena;
    limn_store *store;
    limn_scene *scene;
    limn_setup setup;
    limn_table known; /* what has been made, by the addresses it was made for */
    limn_text flags;  /* that every surface's shader has */
    int units;        /* texture units in use */

    limn_live_layer *layers, *fog;
    limn_coat *coats, *sky;
    limn_environment *environments;
    limn_pipeline prefilter, present[2];
    limn_pipeline fill; /* has a shader if the background is drawn last, in place of a clear */
    const limn_environment *environment; /* the scene's, if a screen stage reads it */
    limn_screen_step *ending;
    limn_targets targets;
    limn_visibility visibility;
    limn_lights lights;
    int shadow_size; /* 0 without shadows */
    const limn_framebuffer *cascades[LIMN_CASCADES];
    bool has_water;
    bool has_gradients; /* something is drawn besides bare pictures and flat colours */
    limn_water_map *water_map;
    limn_image *water_image;
    size_t joint_count;
    float (*joints)[3][4];
    limn_image *joint_image;

    size_t entry_count, liquid_count;
    limn_entry *entries, **liquids;
    const limn_buffer *uniform_buffer, *instance_buffer;

    /* Room for one frame's work. */
    bool has_eye;
    limn_eye eye; /* the last camera */
    limn_moment moment;
    limn_state scratch;
    limn_instance *particles;
    limn_candidate *candidates;
    limn_entry **to_sort;
    limn_blended *blended, *assigned;
    limn_sorter order, instance_order;
    size_t instance_count;
    limn_gpu_instance *instances;
    limn_draw_list opaque, sorted, casters[LIMN_CASCADES];
} limn_plan;

static inline bool limn_holds_bytes(const limn_targets *targets) {
    return targets->encoded || targets->color_format == GL_SRGB8_ALPHA8;
}

/* plan.c */
limn_plan *limn_plan_create(limn_store *store, limn_scene *scene, const limn_setup *setup,
                            const limn_host_state *host, limn_error *error);
void limn_plan_destroy(limn_plan *plan);
void *limn_plan_alloc(limn_plan *plan, size_t count, size_t size, limn_error *error);
/* What was made for something, under a one-letter kind and a variant. */
void *limn_plan_recall(const limn_plan *plan, char kind, const void *source, uint64_t variant);
bool limn_plan_note(limn_plan *plan, char kind, const void *source, uint64_t variant, void *made,
                    limn_error *error);
bool limn_plan_stack(limn_plan *plan, limn_layer *const *layers, size_t count,
                     limn_live_stack *stack, limn_error *error);
bool limn_plan_pipeline(limn_plan *plan, const limn_pipeline_desc *desc, limn_pipeline *pipeline,
                        limn_error *error);

/* Each of these is in the file of its subject, beside the function that uses it in a frame. */
bool limn_plan_format(limn_plan *plan, const limn_host_state *host, limn_error *error);
const char *limn_tonemap_flag(const limn_scene *scene); /* "" if there is nothing to do */
bool limn_plan_targets(limn_plan *plan, limn_error *error);
bool limn_plan_visibility(limn_plan *plan, int samples, limn_error *error);
bool limn_plan_lights(limn_plan *plan, limn_error *error);
bool limn_plan_shadows(limn_plan *plan, limn_error *error);
bool limn_plan_water(limn_plan *plan, limn_error *error);
bool limn_plan_entries(limn_plan *plan, limn_error *error);
/* `object` is NULL for the sky, and for a liquid that is only seen from inside. */
limn_coat *limn_plan_coat(limn_plan *plan, const limn_material *material, const limn_object *object,
                          limn_error *error);
const limn_environment *limn_plan_environment(limn_plan *plan, const limn_material *material,
                                              limn_error *error);
/* The steps that end a frame: the liquid's screen stages, if one is given, then the scene's. */
bool limn_plan_screen(limn_plan *plan, const limn_live_stack *liquid, limn_screen_step **steps,
                      limn_error *error);

#endif
