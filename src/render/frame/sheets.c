/* Corrects the order by depth around blended floors and walls, which are too long to have one
 * depth. */
#include "render/frame/frame.h"

enum { MOST_SHEETS = 4 };

#define FLAT 0.1F /* the most thickness, as a share of the width */

/* A flat blended object. */
typedef struct sheet {
    const limn_entry *entry;
    vec3s center, normal; /* toward the eye */
    float span;           /* along the view */
} sheet;

static bool find_sheet(const limn_job *job, const limn_entry *entry, sheet *found) {
    const limn_variant *variant = entry->batch->variant;
    if (entry->capacity > 0 || entry->object->emitter || limn_writes_depth(variant) ||
        variant->look.billboard != LIMN_BILLBOARD_OFF)
        return false;
    const mat4s to_world = limn_instance_matrix(&entry->self);
    vec3s size = limn_box_size(&entry->object->mesh->bounds), axes[3];
    int thin = 0;
    for (int i = 0; i < 3; i++) {
        axes[i] = glms_vec3(to_world.col[i]);
        size.raw[i] *= glms_vec3_norm(axes[i]);
        thin = size.raw[i] < size.raw[thin] ? i : thin;
    }
    const int u = (thin + 1) % 3, v = (thin + 2) % 3;
    *found = (sheet){entry, limn_box_center(&entry->bounds),
                     glms_vec3_normalize(glms_vec3_cross(axes[u], axes[v])),
                     limn_depth_span(&job->eye, &entry->bounds)};
    const vec3s sight =
        job->eye.ortho ? job->eye.forward : glms_vec3_sub(found->center, job->eye.position);
    if (glms_vec3_dot(sight, found->normal) > 0)
        found->normal = glms_vec3_negate(found->normal);
    return size.raw[thin] <= FLAT * fminf(size.raw[u], size.raw[v]);
}

/* Lists those that reach furthest along the view, longest first. */
static size_t find_sheets(const limn_job *job, limn_entry *const *entries, size_t count,
                          sheet sheets[MOST_SHEETS + 1]) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        sheet next;
        if (!find_sheet(job, entries[i], &next) || next.span <= 0)
            continue;
        size_t at = found;
        for (; at > 0 && sheets[at - 1].span < next.span; at--)
            sheets[at] = sheets[at - 1];
        sheets[at] = next;
        found += found < MOST_SHEETS;
    }
    return found;
}

/* The order around glass has settled which of these two goes first. */
static bool is_settled(const limn_entry *a, const limn_entry *b) {
    if (!limn_is_glass(a->batch->variant) && !limn_is_glass(b->batch->variant))
        return false;
    return (a->order.crosses_glass || b->order.crosses_glass) &&
           limn_region_overlaps(a->order.region, b->order.region);
}

/* Brings things from one side of the sheet's rank to the other: `way` is 1 to bring those that are
 * on the eye's side after it. None passes glass that it overlaps, unless that moves too. */
static bool bring_across(limn_room *room, const sheet *flat, uint32_t own, int way) {
    limn_region glass = {{0}};
    bool moved = false;
    for (int64_t rank = (int64_t)own - way; rank >= 0 && rank < (int64_t)room->order.count;
         rank -= way) {
        limn_sort_item *item = &room->order.items[rank];
        const limn_blended *thing = &room->blended[item->index];
        const float height = glms_vec3_dot(glms_vec3_sub(thing->place, flat->center), flat->normal);
        bool moves = limn_is_in_the_open(item) && height * (float)way > 1e-5F * flat->span;
        if (is_settled(thing->entry, flat->entry) ||
            limn_region_overlaps(thing->entry->order.region, glass))
            moves = false;
        if (!moves && limn_is_glass(thing->entry->batch->variant))
            glass = limn_region_joined(glass, thing->entry->order.region);
        limn_set_rank(item, moves ? own : (uint32_t)rank, moves ? way : 0);
        moved |= moves;
    }
    return moved;
}

/* What is on the eye's side of the sheet comes after it, and what is beyond comes before. */
static void part_by(limn_room *room, const sheet *flat) {
    limn_sort_item *items = room->order.items;
    uint32_t own = 0;
    while (own < room->order.count && room->blended[items[own].index].entry != flat->entry)
        own++;
    if (own == room->order.count || !limn_is_in_the_open(&items[own]))
        return;
    limn_set_rank(&items[own], own, 0);
    const bool brought_after = bring_across(room, flat, own, 1);
    if (bring_across(room, flat, own, -1) || brought_after)
        limn_sort(&room->order);
}

void limn_order_around_sheets(const limn_job *job, limn_entry *const *entries, size_t count) {
    sheet sheets[MOST_SHEETS + 1];
    /* The longest is applied last, so it wins where two disagree. */
    for (size_t i = find_sheets(job, entries, count, sheets); i-- > 0;)
        part_by(&job->plan->room, &sheets[i]);
}
