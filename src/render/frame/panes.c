/* Corrects the order by depth around things too long to have one depth: glass, and blended floors
 * and walls. */
#include "render/frame/frame.h"

enum { MOST_PANES = 16, MOST_SHEETS = 4 };

#define FLAT 0.1F /* the most thickness, as a share of the width */

/* Neither a liquid, nor across one from the eye. */
static bool is_in_the_open(const limn_sort_item *item) {
    return item->key >> 30 == 2;
}

/* Keys an item to go before (-1), at (0) or after (1) a rank, within its group. */
static void set_rank(limn_sort_item *item, uint32_t rank, int side) {
    item->key = (item->key & 3U << 30) | (4 * rank + (uint32_t)(side + 1));
}

/* The box of a refracting object, in the mesh's own terms, with the eye in those terms too. */
typedef struct pane {
    mat4s from_world;
    limn_box box;
    vec3s eye;
    uint32_t rank; /* in the order */
} pane;

/* Whether the point and the eye are both outside one face of the box. */
static bool is_in_front(const pane *glass, vec3s point) {
    const vec3s local = glms_mat4_mulv3(glass->from_world, point, 1);
    for (int axis = 0; axis < 3; axis++)
        if (glm_min(local.raw[axis], glass->eye.raw[axis]) > glass->box.max[axis] ||
            glm_max(local.raw[axis], glass->eye.raw[axis]) < glass->box.min[axis])
            return true;
    return false;
}

/* Lists the nearest of them, nearest first. */
static size_t find_panes(const limn_job *job, pane panes[MOST_PANES]) {
    const limn_plan *plan = job->plan;
    const vec3s eye =
        glms_vec3_muladds(job->eye.forward, job->eye.ortho ? -1e6F : 0, job->eye.position);
    size_t count = 0;
    for (size_t rank = plan->room.order.count; rank-- > 0 && count < MOST_PANES;) {
        const limn_entry *entry = plan->room.blended[plan->room.order.items[rank].index].entry;
        const limn_variant *variant = entry->batch->variant;
        if (!variant->color.reads_color || variant->look.liquid == LIMN_ON ||
            !limn_writes_depth(variant))
            continue;
        pane *glass = &panes[count++];
        *glass = (pane){glms_mat4_identity(), entry->bounds, eye, (uint32_t)rank};
        if (entry->capacity == 0 && variant->reach == 0 && !limn_is_skinned(entry->object) &&
            variant->look.billboard == LIMN_BILLBOARD_OFF) {
            glass->from_world = glms_mat4_inv(limn_instance_matrix(&entry->self));
            glass->box = entry->object->mesh->bounds;
            glass->eye = glms_mat4_mulv3(glass->from_world, eye, 1);
        }
    }
    return count;
}

/* What stands before the far end of a long pane would be drawn before it, and so be seen through
 * it. Such things move to just after the pane. */
static void bring_before_glass(const limn_job *job) {
    limn_plan *plan = job->plan;
    pane panes[MOST_PANES];
    const size_t count = find_panes(job, panes);
    for (uint32_t rank = 0; count > 0 && rank < plan->room.order.count; rank++) {
        limn_sort_item *item = &plan->room.order.items[rank];
        const limn_blended *thing = &plan->room.blended[item->index];
        const bool movable =
            is_in_the_open(item) && !limn_writes_depth(thing->entry->batch->variant);
        set_rank(item, rank, 0);
        for (size_t i = 0; movable && i < count && panes[i].rank > rank; i++) {
            if (is_in_front(&panes[i], thing->place)) {
                set_rank(item, panes[i].rank, 1);
                break;
            }
        }
    }
    if (count > 0)
        limn_sort(&plan->room.order);
}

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

/* What is on the eye's side of the sheet comes after it, and what is beyond comes before. */
static void part_by(limn_room *room, const sheet *flat) {
    limn_sort_item *items = room->order.items;
    uint32_t own = 0;
    while (own < room->order.count && room->blended[items[own].index].entry != flat->entry)
        own++;
    if (own == room->order.count || !is_in_the_open(&items[own]))
        return;
    bool moved = false;
    for (uint32_t rank = 0; rank < room->order.count; rank++) {
        const vec3s place = room->blended[items[rank].index].place;
        const float height = glms_vec3_dot(glms_vec3_sub(place, flat->center), flat->normal);
        const int side = rank < own ? 1 : -1;
        const bool moves =
            is_in_the_open(&items[rank]) && height * (float)side > 1e-5F * flat->span;
        set_rank(&items[rank], moves ? own : rank, moves ? side : 0);
        moved |= moves;
    }
    if (moved)
        limn_sort(&room->order);
}

void limn_order_around_panes(const limn_job *job, limn_entry *const *entries, size_t count) {
    sheet sheets[MOST_SHEETS + 1];
    bring_before_glass(job);
    /* The longest is applied last, so it wins where two disagree. */
    for (size_t i = find_sheets(job, entries, count, sheets); i-- > 0;)
        part_by(&job->plan->room, &sheets[i]);
}
