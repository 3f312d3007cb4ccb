/* Orders what is blended or reads the scene, far to near, in as few draws as that allows.
 *
 * Instances and particles of different objects are ordered among each other. One joins its batch's
 * last draw unless a later draw covers the same part of the picture. */
#include "render/frame/frame.h"

enum {
    SHARED_DRAWS = 256, /* that overlapping lists of instances may be cut into, between them */
    FEWEST_PARTS = 8,
    FURTHEST_JOIN = 32 /* draws back */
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
    if (entry->capacity == 0 || entry->object->keep_order || in->all_added)
        return true;
    return variant->color.reads_color || variant->look.liquid == LIMN_ON || entry->is_run;
}

static size_t list_members(limn_entry *entry, limn_blended *list) {
    if (entry->batch->variant->moves_particles)
        return limn_list_particles(entry, list);
    for (uint32_t i = 0; i < entry->count; i++)
        list[i] = (limn_blended){entry, NULL, place_of(&entry->instances[i]), i};
    return entry->count;
}

static void offer(const orderer *in, limn_entry *entry) {
    limn_room *room = &in->job->plan->room;
    const limn_eye *eye = &in->job->eye;
    const vec3s center =
        entry->object->emitter ? place_of(&entry->self) : limn_box_center(&entry->bounds);
    const uint32_t group = group_of(in->job, entry, center);
    entry->order =
        (limn_entry_order){.region = limn_region_of(in->job, entry, false), .part = in->parts};
    entry->batch[0].open = entry->batch[1].open = NULL;
    limn_blended *list = room->blended + room->order.count;
    if (stays_together(in, entry)) {
        /* A refracting shell counts from its near side, so that what it holds is drawn first. */
        const bool refracts = entry->batch->variant->color.reads_color;
        const float ahead = refracts ? limn_depth_span(eye, &entry->bounds) : 0;
        *list = (limn_blended){entry, NULL, center, LIMN_WHOLE_ENTRY};
        limn_sort_add(&room->order, key_of(group, limn_depth_of(eye, center) - ahead));
        return;
    }
    entry->order.count = entry->order.left = list_members(entry, list);
    /* The lowest bits would cost the sort a pass. */
    for (size_t i = 0; i < entry->order.count; i++)
        limn_sort_add(&room->order, key_of(group, limn_depth_of(eye, list[i].place)) & ~255U);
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
    if (draw->batch->variant->moves_particles && !draw->listed)
        return false;
    if (draw->entry != entry && (is_apart(entry) || is_apart(draw->entry)))
        return false;
    for (const limn_draw_call *later = draw + 1; later < end; later++) {
        if (limn_is_added(later->batch->variant) && limn_is_added(draw->batch->variant))
            continue;
        if (later->batch->variant->color.reads_color ||
            limn_region_overlaps(later->region, entry->order.region))
            return false;
    }
    return true;
}

/* A long list is drawn in a few parts, smaller toward the camera, where the order shows most.
 * Part p starts when (p / parts) squared of the list is left. */
static bool has_reached(const orderer *in, const limn_entry_order *order, size_t part) {
    return (uint64_t)order->left * in->parts * in->parts <= (uint64_t)order->count * part * part;
}

static limn_draw_call *start_draw(orderer *in, limn_entry *entry, limn_batch *batch) {
    limn_draw_list *list = &in->job->plan->room.sorted;
    batch->open = &list->draws[list->count++];
    *batch->open = (limn_draw_call){batch, entry, .buffer = in->job->plan->instance_buffer};
    return batch->open;
}

static void add_to_draw(orderer *in, limn_entry *entry, limn_draw_call *draw) {
    draw->region = limn_region_joined(draw->region, entry->order.region);
    draw->shared |= entry != draw->entry;
    draw->has_trails |= limn_has_trails(entry->object);
    draw->crosses_glass |= entry->order.crosses_glass;
    in->changes++;
}

static limn_draw_call *draw_for(orderer *in, const limn_blended *thing) {
    limn_entry *entry = thing->entry;
    limn_batch *batch = entry->batch;
    if (!entry->object->emitter && limn_mirrors(batch->variant, limn_instance_of(thing)))
        batch++;
    limn_entry_order *order = &entry->order;
    const bool may_leave = order->count <= in->parts || has_reached(in, order, order->part);
    if (order->draw && order->draw->batch == batch && (order->checked == in->changes || !may_leave))
        return order->draw;
    if (!can_join(&in->job->plan->room.sorted, batch->open, entry))
        start_draw(in, entry, batch)->listed = batch->variant->moves_particles;
    if (order->draw != batch->open) {
        add_to_draw(in, entry, batch->open);
        while (order->part > 0 && has_reached(in, order, order->part))
            order->part--;
    }
    order->checked = in->changes;
    return order->draw = batch->open;
}

static void assign(orderer *in, limn_blended **out, limn_blended thing) {
    thing.draw = draw_for(in, &thing);
    thing.draw->count++;
    thing.entry->order.left--;
    *(*out)++ = thing;
}

/* All of an emitter's particles, oldest first, with nothing done for each. */
static void assign_run(orderer *in, limn_blended **out, limn_blended whole) {
    limn_entry *entry = whole.entry;
    limn_batch *batch = entry->batch;
    if (batch->variant->moves_particles ||
        !can_join(&in->job->plan->room.sorted, batch->open, entry))
        start_draw(in, entry, batch);
    whole.draw = batch->open;
    add_to_draw(in, entry, whole.draw);
    whole.draw->count += (uint32_t)entry->count;
    *(*out)++ = whole;
}

static void assign_together(orderer *in, limn_blended **out, limn_blended whole) {
    limn_room *room = &in->job->plan->room;
    limn_entry *entry = whole.entry;
    const bool sorts = !entry->object->keep_order && !limn_is_added(entry->batch->variant);
    if (entry->object->emitter && !sorts) {
        assign_run(in, out, whole);
        return;
    }
    limn_sorter *order = &room->instance_order;
    const size_t count = entry->order.count = entry->order.left =
        list_members(entry, room->members);
    for (order->count = 0; order->count < count;) {
        const float depth = limn_depth_of(&in->job->eye, room->members[order->count].place);
        limn_sort_add(order, sorts ? ~limn_sort_key(depth) >> 8 : 0);
    }
    limn_sort(order);
    for (size_t i = 0; i < count; i++)
        assign(in, out, room->members[order->items[i].index]);
}

/* Gives each draw its stretch of the instances, or of the table. */
static void lay_out(limn_room *room) {
    for (limn_draw_call *draw = room->sorted.draws; draw < room->sorted.draws + room->sorted.count;
         draw++) {
        if (draw->batch->variant->moves_particles && !draw->listed)
            continue;
        size_t *used = draw->listed ? &room->texel_count : &room->instance_count;
        draw->first = (uint32_t)*used;
        *used += draw->count;
        draw->count = 0;
    }
}

static void send(limn_plan *plan, const limn_blended *thing) {
    const limn_entry *entry = thing->entry;
    limn_draw_call *draw = thing->draw;
    const size_t at = (size_t)draw->first + draw->count;
    if (draw->listed) {
        limn_put_row(plan->room.table[at], limn_emitter_texel(plan, entry), thing->index, 0, 0);
        draw->count++;
    } else if (thing->index != LIMN_WHOLE_ENTRY || entry->capacity == 0) {
        plan->room.instances[at] = *limn_instance_of(thing);
        draw->count++;
    } else if (entry->instances) {
        memcpy(&plan->room.instances[at], entry->instances,
               entry->count * sizeof *entry->instances);
        draw->count += (uint32_t)entry->count;
    }
}

static void make_draws(orderer *in) {
    limn_room *room = &in->job->plan->room;
    limn_blended *end = room->assigned;
    for (size_t i = 0; i < room->order.count; i++) {
        const limn_blended *thing = &room->blended[room->order.items[i].index];
        if (thing->index != LIMN_WHOLE_ENTRY || thing->entry->capacity == 0)
            assign(in, &end, *thing);
        else
            assign_together(in, &end, *thing);
    }
    lay_out(room);
    for (const limn_blended *thing = room->assigned; thing < end; thing++)
        send(in->job->plan, thing);
}

void limn_order_blended(limn_job *job, limn_entry *const *entries, size_t count) {
    limn_plan *plan = job->plan;
    orderer in = {job, .all_added = true, .changes = 1};
    size_t lists = 1;
    for (size_t i = 0; i < count; i++) {
        in.all_added &= limn_is_added(entries[i]->batch->variant);
        lists += entries[i]->count > 1;
    }
    in.parts = (size_t)glm_clamp((float)SHARED_DRAWS / (float)lists, FEWEST_PARTS, LIMN_MOST_PARTS);
    plan->room.order.count = plan->room.sorted.count = 0;
    for (size_t i = 0; i < count; i++)
        offer(&in, entries[i]);
    limn_sort(&plan->room.order);
    if (!in.all_added) {
        limn_order_around_glass(job);
        limn_order_around_sheets(job, entries, count);
    }
    make_draws(&in);
}
