/* The plan's record of each object, and of each kind of object that it is ready for. */
#ifndef LIMN_RENDER_ENTRY_H
#define LIMN_RENDER_ENTRY_H

#include "render/prepare/variant.h"
#include "scene/emitter_table.h"

enum { LIMN_CHUNK_SIZE = 256 };

/* Objects that one call can draw. */
typedef struct limn_batch {
    limn_variant *variant;
    const limn_gpu_mesh *mesh;
    bool mirrored;
    struct limn_draw_call *open; /* the draw that is gathering it */
} limn_batch;

/* A material on a mesh. */
typedef struct limn_kind {
    limn_batch batches[2]; /* the second is its mirror image's */
    limn_mesh *mesh;
    limn_variant *twin; /* kept ready for its objects to fade, or to be solid again; or NULL */
    limn_holder holder;
    size_t users;
    size_t place;       /* in the plan's list */
    bool kept;          /* the game has asked for it to stay ready */
    uint64_t last_used; /* for one with no users */
} limn_kind;

/* Instances of one object that stand near each other. */
typedef struct limn_group {
    limn_box bounds;
    uint32_t first, count;
    bool mirrored;
} limn_group;

/* The most that a frame may have to hold. */
typedef struct limn_demand {
    size_t instances, draws, candidates, blended, texels;
} limn_demand;

/* x0, y0, x1, y1 in the framebuffer. */
typedef struct limn_region {
    int edges[4];
} limn_region;

/* How far a sorted entry has got with being put into draws. */
typedef struct limn_entry_order {
    limn_region region;
    struct limn_draw_call *draw; /* that its last instance went into */
    size_t count, left;          /* of its instances: all, and those still to be put in */
    size_t part;                 /* counts down the times that it may yet change draws */
    unsigned checked;            /* when that draw was last found fit for it */
    bool crosses_glass;          /* it may lie both before some glass and behind it */
} limn_entry_order;

typedef struct limn_entry {
    /* All that a frame reads of a simple object's. */
    limn_object *object; /* which may have been removed, unless the survey was whole */
    uint64_t serial;
    limn_kind *kind;
    limn_batch *batch; /* the kind's */
    size_t signature;  /* of what else about the object its room depends on */
    size_t own_count;  /* the object's, when it was last reviewed */
    size_t capacity;   /* of instances or particles; 0 for a plain object */
    float seed;
    bool fitted;

    limn_demand demand;
    bool is_run;         /* an emitter whose particles are drawn together, as they were born */
    size_t emitter_rows; /* that the table has room for */
    uint64_t listed;     /* the last frame that named it among its objects */

    /* As of this frame, unless it is simple: see limn_proxy. */
    bool shown;
    limn_box rest_bounds;
    limn_box bounds;        /* with what vertex effects add */
    float largest_scale;    /* of its instances */
    limn_gpu_instance self; /* a plain object's one instance; or what all of them share */
    size_t count;
    limn_gpu_instance *instances; /* placed; NULL if the shader works them out */
    limn_emitter_table emitter;
    const limn_gpu_mesh *copies; /* of a swarm's mesh, if that is small */
    limn_entry_order order;
    struct limn_draw_call *own_draws[2]; /* those that are gathering it, if it has ranges */

    /* Opaque instances are culled and ordered in groups: each alone, or where that would take
     * longer than it saves, in chunks that are sent only when they change. */
    limn_group *groups;
    size_t group_count;
    const limn_buffer *buffer; /* of the chunks */
    limn_holder holder;
    uint32_t *places; /* of each instance among the chunks, as far as `place_count` */
    size_t place_count;
    /* A long list of instances is placed again only where it changes. */
    bool bakes, baked;
    uint64_t baked_revision;
    size_t kept_at; /* where the table keeps its own values, then each instance's; or 0 */
} limn_entry;

/* Mirrored instances start a chunk of their own, as do some that are added one at a time. */
static inline size_t limn_most_groups(const limn_entry *entry) {
    return entry->buffer ? entry->capacity / LIMN_CHUNK_SIZE + 16 : entry->capacity;
}

/* In the table, for one object's or instance's own values. */
static inline size_t limn_own_texels(const limn_entry *entry) {
    const size_t count = (size_t)entry->batch->variant->color.varied_count;
    return count > 0 ? 1 + count : 0;
}

static inline bool limn_has_trails(const limn_object *object) {
    return object->emitter && object->emitter->particles.trail > 0;
}

static inline bool limn_is_added(const limn_variant *variant) {
    return variant->look.blend == LIMN_BLEND_ADD && !variant->color.reads_color;
}

/* kinds.c */
/* Finds or adds the object's kind, and counts one more user of it. */
limn_kind *limn_use_kind(struct limn_plan *plan, const limn_object *object, limn_error *error);
void limn_release_kind(struct limn_plan *plan, limn_kind *kind);
/* Gives it a twin if its material can fade, and otherwise takes that away. */
bool limn_pair_kind(struct limn_plan *plan, limn_kind *kind, limn_error *error);
/* Forgets all but the latest few that have no users, and all of those that would need building. */
void limn_forget_kinds(struct limn_plan *plan);
void limn_free_kinds(struct limn_plan *plan);
bool limn_build_kind(struct limn_plan *plan, limn_kind *kind, limn_error *error);

/* survey.c. Unless it is `whole`, it only finds the objects that are new. It calls no OpenGL. */
bool limn_survey_objects(struct limn_plan *plan, bool whole, limn_error *error);
/* Whether a survey would change the entry. */
bool limn_is_stale(const struct limn_plan *plan, const limn_entry *entry);
/* NULL if it has none. */
limn_entry *limn_entry_of(const struct limn_plan *plan, const limn_object *object);

/* entry.c */
/* The instances or particles that the object has now; 0 if it is plain. */
size_t limn_count_needed(const struct limn_plan *plan, const limn_object *object);
size_t limn_rows_needed(const struct limn_plan *plan, const limn_entry *entry);
/* Whether it is an emitter of thousands. If their light is only added, they are not worth
 * ordering among other things. */
bool limn_is_swarm(const struct limn_plan *plan, const limn_object *object);
bool limn_fit_entry(struct limn_plan *plan, limn_entry *entry, limn_error *error);
void limn_free_entry(struct limn_plan *plan, limn_entry *entry);

#endif
