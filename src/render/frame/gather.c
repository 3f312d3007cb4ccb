/* Culls the placed objects to a view, orders them, and joins them into draws. */
#include "render/frame/frame.h"

typedef struct frustum {
    vec4s planes[6];
} frustum;

/* Taken as OpenGL's clip volume, which holds the other depth conventions' too. */
static frustum frustum_of(const mat4s *clip_from_world) {
    const mat4s rows = glms_mat4_transpose(*clip_from_world);
    frustum made;
    for (int i = 0; i < 6; i++)
        made.planes[i] = glms_vec4_muladds(rows.col[i / 2], i % 2 ? -1 : 1, rows.col[3]);
    return made;
}

static bool touches(const frustum *view, const limn_box *box, float margin) {
    float center[3], half[3];
    for (int i = 0; i < 3; i++) {
        center[i] = 0.5F * (box->min[i] + box->max[i]);
        half[i] = 0.5F * (box->max[i] - box->min[i]) + margin;
    }
    for (const vec4s *plane = view->planes; plane < view->planes + 6; plane++)
        if (plane->x * center[0] + plane->y * center[1] + plane->z * center[2] + plane->w +
                fabsf(plane->x) * half[0] + fabsf(plane->y) * half[1] + fabsf(plane->z) * half[2] <
            0)
            return false;
    return true;
}

/* Near to far, coarsely. The far side counts, so that a floor is drawn after what stands on it. */
static uint32_t opaque_key(const limn_job *job, const limn_box *box) {
    return limn_sort_key(limn_depth_of(&job->eye, limn_box_center(box)) +
                         limn_depth_span(&job->eye, box)) >>
           16;
}

static void offer(limn_plan *plan, limn_entry *entry, const limn_group *group, uint32_t key) {
    limn_batch *batch = entry->batch;
    if (group ? group->mirrored
              : !entry->object->emitter && limn_mirrors(batch->variant, &entry->self))
        batch++;
    plan->room.candidates[plan->room.order.count] = (limn_candidate){entry, batch, group, NULL};
    batch->open = entry->own_draws[batch->mirrored] = NULL;
    limn_sort_add(&plan->room.order, key);
}

static void offer_opaque(limn_job *job, const frustum *view, limn_entry *entry, bool in_order) {
    const float reach = entry->batch->variant->reach;
    const uint32_t whole = in_order ? opaque_key(job, &entry->bounds) : 0;
    if (!entry->groups) {
        offer(job->plan, entry, NULL, whole);
        return;
    }
    const bool sorts = in_order && !entry->object->keep_order;
    for (const limn_group *group = entry->groups; group < entry->groups + entry->group_count;
         group++)
        if (!limn_box_is_empty(&group->bounds) &&
            (reach < 0 || touches(view, &group->bounds, reach)))
            offer(job->plan, entry, group, sorts ? opaque_key(job, &group->bounds) : whole);
}

static bool is_seen(const frustum *view, const limn_entry *entry) {
    return entry->shown && (entry->batch->variant->reach < 0 || touches(view, &entry->bounds, 0));
}

static limn_draw_call *start_draw(limn_draw_list *list, const limn_candidate *candidate,
                                  const limn_buffer *buffer, size_t first) {
    limn_draw_call *draw = &list->draws[list->count++];
    *draw = (limn_draw_call){candidate->batch, candidate->entry, buffer, .first = (uint32_t)first,
                             .has_trails = limn_has_trails(candidate->entry->object)};
    return draw;
}

static void add_chunk(limn_draw_list *list, const limn_candidate *chunk) {
    limn_draw_call *last = list->count ? &list->draws[list->count - 1] : NULL;
    if (!last || last->entry != chunk->entry || last->batch != chunk->batch ||
        last->first + last->count != chunk->group->first)
        last = start_draw(list, chunk, chunk->entry->buffer, chunk->group->first);
    last->count += chunk->group->count;
}

/* An emitter's particles, or a blended object's instances when it casts shadows. */
static bool is_whole_list(const limn_candidate *candidate) {
    return !candidate->group && candidate->entry->capacity > 0;
}

static void copy_instances(limn_room *room, const limn_candidate *candidate) {
    const limn_entry *entry = candidate->entry;
    limn_draw_call *draw = candidate->draw;
    limn_gpu_instance *out = &room->instances[draw->first + draw->count];
    if (is_whole_list(candidate)) {
        memcpy(out, entry->instances, entry->count * sizeof *out);
        draw->count += (uint32_t)entry->count;
    } else {
        *out = candidate->group ? entry->instances[candidate->group->first] : entry->self;
        draw->count++;
    }
}

/* Makes one draw of each batch, where its first object stood in the order. */
static void join(limn_plan *plan, limn_draw_list *list, bool with_ranges) {
    limn_sort(&plan->room.order);
    list->count = 0;
    for (size_t i = 0; i < plan->room.order.count; i++) {
        limn_candidate *candidate = &plan->room.candidates[plan->room.order.items[i].index];
        limn_entry *entry = candidate->entry;
        limn_batch *batch = candidate->batch;
        if (entry->buffer) {
            add_chunk(list, candidate);
            continue;
        }
        if (batch->variant->moves_particles) {
            candidate->draw = start_draw(list, candidate, plan->instance_buffer, 0);
            candidate->draw->count = (uint32_t)entry->count;
            continue;
        }
        /* An object with ranges shares no draw, and has at most one for each winding. */
        limn_draw_call **open = &batch->open;
        if (with_ranges && entry->object->ranges)
            open = &entry->own_draws[batch->mirrored];
        if (!*open)
            *open = start_draw(list, candidate, plan->instance_buffer, 0);
        candidate->draw = *open;
        candidate->draw->count += is_whole_list(candidate) ? (uint32_t)entry->count : 1;
        if (batch->variant->trail)
            candidate->draw->has_trails |= limn_has_trails(entry->object);
    }
    for (limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->entry->buffer || draw->batch->variant->moves_particles)
            continue;
        draw->first = (uint32_t)plan->room.instance_count;
        plan->room.instance_count += draw->count;
        draw->count = 0;
    }
    for (size_t i = 0; i < plan->room.order.count; i++) {
        const limn_candidate *candidate = &plan->room.candidates[plan->room.order.items[i].index];
        const limn_entry *entry = candidate->entry;
        if (!entry->buffer && !entry->batch->variant->moves_particles)
            copy_instances(&plan->room, candidate);
    }
}

void limn_gather_casters(limn_job *job, const mat4s *clip_from_world, limn_draw_list *list) {
    limn_plan *plan = job->plan;
    const frustum view = frustum_of(clip_from_world);
    plan->room.order.count = 0;
    for (size_t i = 0; i < plan->entry_count; i++)
        if (plan->entries[i]->casts && is_seen(&view, plan->entries[i]))
            offer_opaque(job, &view, plan->entries[i], false);
    join(plan, list, false);
}

void limn_gather_view(limn_job *job) {
    limn_plan *plan = job->plan;
    const frustum view = frustum_of(&job->eye.clip_from_world);
    size_t sorted = 0;
    plan->room.order.count = 0;
    for (size_t i = 0; i < plan->entry_count; i++) {
        limn_entry *entry = plan->entries[i];
        if (!is_seen(&view, entry))
            continue;
        if (entry->batch->variant->sorted)
            plan->room.to_sort[sorted++] = entry;
        else
            offer_opaque(job, &view, entry, true);
    }
    join(plan, &plan->room.opaque, true);
    limn_order_blended(job, plan->room.to_sort, sorted);
}
