/* Orders what is blended or reads the scene, far to near, in as few draws as that allows.
 *
 * Instances and particles of different objects are ordered among each other. One joins its batch's
 * last draw unless a later draw covers the same part of the picture. */
#include "render/frame/frame.h"

enum {
    SHARED_DRAWS = 256, /* that overlapping lists of instances may be cut into, between them */
    FEWEST_PARTS = 8,
    FURTHEST_JOIN = 32, /* draws back */
    MOST_PANES = 16
};

typedef struct orderer {
    limn_job *job;
    size_t parts;     /* the most draws that one list is cut into */
    bool all_added;   /* nothing hides anything */
    unsigned changes; /* to the draws or to what they cover */
} orderer;

static vec3s place_of(const limn_gpu_instance *instance) {
    return limn_xyz(instance->rows[0][3], instance->rows[1][3], instance->rows[2][3]);
}

static bool is_added(const limn_batch *batch) {
    return batch->variant->look.blend == LIMN_BLEND_ADD && !batch->variant->color.reads_color;
}

static bool lies_across_a_liquid(const limn_job *job, vec3s point) {
    const limn_plan *plan = job->plan;
    const vec3s eye = job->eye.position;
    for (size_t i = 0; i < plan->room.liquid_count; i++) {
        const limn_box *box = &plan->room.liquids[i]->bounds;
        const bool over = point.x >= box->min[0] && point.x <= box->max[0] &&
                          point.z >= box->min[2] && point.z <= box->max[2];
        const float level = limn_box_center(box).y;
        if (plan->room.liquids[i]->shown && over && (point.y < level) != (eye.y < level))
            return true;
    }
    return false;
}

/* What lies across a liquid's surface comes first, then the liquids, then the rest. */
static uint32_t group_of(const limn_job *job, const limn_entry *entry, vec3s center) {
    if (entry->batch->variant->look.liquid == LIMN_ON)
        return 1;
    return lies_across_a_liquid(job, center) ? 0 : 2;
}

static uint32_t key_of(uint32_t group, float depth) {
    return group << 30 | ~limn_sort_key(depth) >> 2;
}

/* Whether its instances take one place in the order, together. */
static bool stays_together(const orderer *in, const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    return entry->capacity == 0 || entry->object->keep_order || variant->color.reads_color ||
           variant->look.liquid == LIMN_ON || in->all_added;
}

static void offer(const orderer *in, limn_entry *entry) {
    limn_plan *plan = in->job->plan;
    const limn_eye *eye = &in->job->eye;
    const vec3s center =
        entry->object->emitter ? place_of(&entry->self) : limn_box_center(&entry->bounds);
    const uint32_t group = group_of(in->job, entry, center);
    entry->order = (limn_entry_order){.region = limn_region_of(in->job, entry, false)};
    entry->batch[0].open = entry->batch[1].open = NULL;
    if (stays_together(in, entry)) {
        /* A refracting shell counts from its near side, so that what it holds is drawn first. */
        const bool refracts = entry->batch->variant->color.reads_color;
        const float ahead = refracts ? limn_depth_span(eye, &entry->bounds) : 0;
        plan->room.blended[plan->room.order.count] = (limn_blended){entry, NULL, NULL};
        limn_sort_add(&plan->room.order, key_of(group, limn_depth_of(eye, center) - ahead));
        return;
    }
    for (const limn_gpu_instance *at = entry->instances; at < entry->instances + entry->count;
         at++) {
        plan->room.blended[plan->room.order.count] = (limn_blended){entry, at, NULL};
        /* The lowest bits would cost the sort a pass. */
        limn_sort_add(&plan->room.order, key_of(group, limn_depth_of(eye, place_of(at))) & ~255U);
    }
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
            item->key >> 30 == 2 && !limn_writes_depth(thing->entry->batch->variant);
        const vec3s point =
            thing->instance ? place_of(thing->instance) : limn_box_center(&thing->entry->bounds);
        item->key = 2 * rank;
        for (size_t i = 0; movable && i < count && panes[i].rank > rank; i++) {
            if (is_in_front(&panes[i], point)) {
                item->key = 2 * panes[i].rank + 1;
                break;
            }
        }
    }
    if (count > 0)
        limn_sort(&plan->room.order);
}

/* A see-through shell has its inside drawn before its outside, which takes draws of its own. */
static bool is_apart(const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    const bool is_solid = glms_vec3_min(limn_box_size(&entry->object->mesh->bounds)) > 0;
    if (entry->object->ranges || variant->color.reads_color)
        return true;
    return is_solid && variant->look.blend == LIMN_BLEND_ALPHA &&
           variant->look.double_sided == LIMN_ON;
}

/* Whether the entry can be drawn as early as `draw`. */
static bool can_join(const limn_draw_list *list, const limn_draw_call *draw,
                     const limn_entry *entry) {
    const limn_draw_call *end = list->draws + list->count;
    if (!draw || end - draw > FURTHEST_JOIN)
        return false;
    if (draw->entry != entry && (is_apart(entry) || is_apart(draw->entry)))
        return false;
    for (const limn_draw_call *later = draw + 1; later < end; later++) {
        if (is_added(later->batch) && is_added(draw->batch))
            continue;
        if (later->batch->variant->color.reads_color ||
            limn_region_overlaps(later->region, entry->order.region))
            return false;
    }
    return true;
}

static limn_draw_call *draw_for(orderer *in, limn_entry *entry, const limn_gpu_instance *instance) {
    limn_draw_list *list = &in->job->plan->room.sorted;
    limn_batch *batch = &entry->batch[limn_mirrors(entry->batch->variant, instance)];
    limn_entry_order *order = &entry->order;
    const bool stays = order->checked == in->changes || order->count * in->parts < entry->count;
    if (order->draw && order->draw->batch == batch && stays) {
        order->count++;
        return order->draw;
    }
    if (!can_join(list, batch->open, entry)) {
        batch->open = &list->draws[list->count++];
        *batch->open = (limn_draw_call){batch, entry, .buffer = in->job->plan->instance_buffer};
    }
    if (order->draw != batch->open) {
        batch->open->region = limn_region_joined(batch->open->region, order->region);
        order->count = 0;
        in->changes++;
    }
    order->count++;
    order->checked = in->changes;
    return order->draw = batch->open;
}

static void assign(orderer *in, limn_blended **out, limn_entry *entry,
                   const limn_gpu_instance *instance) {
    limn_draw_call *draw = draw_for(in, entry, instance);
    draw->count++;
    *(*out)++ = (limn_blended){entry, instance, draw};
}

static void assign_together(orderer *in, limn_blended **out, limn_entry *entry) {
    limn_sorter *order = &in->job->plan->room.instance_order;
    const bool sorts = !entry->object->keep_order && !is_added(entry->batch);
    for (order->count = 0; order->count < entry->count;) {
        const float depth = limn_depth_of(&in->job->eye, place_of(&entry->instances[order->count]));
        limn_sort_add(order, sorts ? ~limn_sort_key(depth) >> 8 : 0);
    }
    limn_sort(order);
    for (size_t i = 0; i < entry->count; i++)
        assign(in, out, entry, &entry->instances[order->items[i].index]);
}

static void make_draws(orderer *in) {
    limn_plan *plan = in->job->plan;
    limn_blended *end = plan->room.assigned;
    for (size_t i = 0; i < plan->room.order.count; i++) {
        const limn_blended *thing = &plan->room.blended[plan->room.order.items[i].index];
        if (thing->instance || thing->entry->capacity == 0)
            assign(in, &end, thing->entry, thing->instance ? thing->instance : &thing->entry->self);
        else
            assign_together(in, &end, thing->entry);
    }
    for (limn_draw_call *draw = plan->room.sorted.draws;
         draw < plan->room.sorted.draws + plan->room.sorted.count; draw++) {
        draw->first = (uint32_t)plan->room.instance_count;
        plan->room.instance_count += draw->count;
        draw->count = 0;
    }
    for (const limn_blended *thing = plan->room.assigned; thing < end; thing++)
        plan->room.instances[thing->draw->first + thing->draw->count++] = *thing->instance;
}

void limn_order_blended(limn_job *job, limn_entry *const *entries, size_t count) {
    limn_plan *plan = job->plan;
    orderer in = {job, .all_added = true, .changes = 1};
    size_t lists = 1;
    for (size_t i = 0; i < count; i++) {
        in.all_added &= is_added(entries[i]->batch);
        lists += entries[i]->count > 1;
    }
    in.parts = (size_t)glm_clamp((float)SHARED_DRAWS / (float)lists, FEWEST_PARTS, LIMN_MOST_PARTS);
    plan->room.order.count = plan->room.sorted.count = 0;
    for (size_t i = 0; i < count; i++)
        offer(&in, entries[i]);
    limn_sort(&plan->room.order);
    bring_before_glass(job);
    make_draws(&in);
}
