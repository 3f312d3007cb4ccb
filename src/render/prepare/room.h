/* The lists that a frame fills, made ahead so that drawing allocates nothing. */
#ifndef LIMN_RENDER_ROOM_H
#define LIMN_RENDER_ROOM_H

#include "base/sort.h"
#include "render/prepare/clusters.h"
#include "render/prepare/entry.h"

enum { LIMN_MOST_PARTS = 64 }; /* draws that a sorted list is cut into, to mix it with others */

typedef struct limn_draw_call {
    const limn_batch *batch;
    const limn_entry *entry;   /* the first */
    const limn_buffer *buffer; /* of instances */
    uint32_t first, count;
    /* Particles that the shader works out are a run of the entry's, or else listed in the table. */
    bool listed;
    bool shared; /* with other entries than the first */
    bool has_trails, crosses_glass;
    limn_region region; /* that a sorted draw can fall in */
} limn_draw_call;

typedef struct limn_draw_list {
    size_t count;
    limn_draw_call *draws;
} limn_draw_list;

/* An entry that this frame shows. A frame looks through these many times, so they are small and lie
 * side by side. Most objects are simple: one opaque instance of a whole mesh. Once such a one is
 * placed, nothing reads its entry again. */
typedef struct limn_proxy {
    limn_box bounds;
    limn_entry *entry;
    limn_batch *batch; /* its mirror image's, if it is simple and mirrored */
    bool is_simple, casts;
} limn_proxy;

/* Something in view that waits to be put in order. */
typedef struct limn_candidate {
    limn_entry *entry;
    limn_batch *batch;
    const limn_gpu_instance *instance; /* if it is just one */
    const limn_group *chunk;           /* if it is one of those in the entry's own buffer */
    limn_draw_call **open;             /* the draw that is gathering it */
    uint32_t first;                    /* among that draw's instances */
} limn_candidate;

#define LIMN_WHOLE_ENTRY UINT32_MAX

/* An entry, or one of its instances or particles, that is drawn in order of depth. */
typedef struct limn_blended {
    limn_entry *entry;
    limn_draw_call *draw;
    vec3s place;
    uint32_t index; /* or LIMN_WHOLE_ENTRY */
} limn_blended;

static inline const limn_gpu_instance *limn_instance_of(const limn_blended *thing) {
    return thing->entry->capacity ? &thing->entry->instances[thing->index] : &thing->entry->self;
}

typedef struct limn_light_room {
    size_t capacity;
    limn_owner owner;
    limn_gpu_light *list;
    limn_clusters *clusters;
    limn_image *list_image, *span_image, *entry_image;
} limn_light_room;

enum { LIMN_ROOM_ARRAYS = 20 };

typedef struct limn_room {
    /* Each of the arrays below, for growing and freeing. */
    struct limn_room_array {
        void *memory;
        size_t size;
    } arrays[LIMN_ROOM_ARRAYS];

    size_t shown_count;
    limn_variant **shown;
    size_t proxy_count;
    limn_proxy *proxies;
    limn_gpu_instance *simple; /* the instance of each that is simple, at the same index */
    size_t liquid_count;
    limn_entry **liquids, **to_sort;
    limn_candidate *candidates;
    limn_blended *blended, *assigned, *members;
    limn_sorter order, instance_order;
    size_t instance_count;
    limn_gpu_instance *instances;
    limn_draw_list opaque, sorted, casters[LIMN_CASCADES];

    /* What vertex shaders look up: joints, objects' own values and emitters. Its first texel
     * is not used. The next are baked lists' values, which last from frame to frame. */
    size_t kept_texels, texel_count;
    bool rearranges; /* those lists have changed */
    limn_vec4 *table;
    limn_holder table_holder;
    limn_image *table_image;

    limn_light_room lights;
} limn_room;

/* Makes whatever is too small larger. */
bool limn_make_room(struct limn_plan *plan, limn_error *error);
void limn_free_room(struct limn_plan *plan);

#endif
