/* Culls the placed objects to a view, orders them, and joins them into draws. */
#include "render/frame.h"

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

static vec3s place_of(const limn_gpu_instance *instance) {
    return limn_xyz(instance->rows[0][3], instance->rows[1][3], instance->rows[2][3]);
}

/* Near to far, coarsely. The far side counts, so that a floor is drawn after what stands on it. */
static uint32_t opaque_key(const limn_job *job, const limn_box *box) {
    return limn_sort_key(limn_depth_of(&job->eye, limn_box_center(box)) +
                         limn_depth_span(&job->eye, box)) >>
           16;
}

static bool lies_across_a_liquid(const limn_job *job, vec3s point) {
    const limn_plan *plan = job->plan;
    const vec3s eye = job->eye.position;
    for (size_t i = 0; i < plan->liquid_count; i++) {
        const limn_box *box = &plan->liquids[i]->bounds;
        const bool over = point.x >= box->min[0] && point.x <= box->max[0] &&
                          point.z >= box->min[2] && point.z <= box->max[2];
        const float level = limn_box_center(box).y;
        if (plan->liquids[i]->shown && over && (point.y < level) != (eye.y < level))
            return true;
    }
    return false;
}

/* What lies across a liquid's surface, then the liquids, then the rest; each far to near. */
static uint32_t sorted_key(const limn_job *job, const limn_entry *entry) {
    const limn_coat *coat = entry->batch->coat;
    /* An emitter counts from its origin, so that those at one place stay in their listed order. */
    const vec3s center =
        entry->object->emitter ? place_of(&entry->self) : limn_box_center(&entry->bounds);
    const uint32_t group = coat->look.liquid == LIMN_ON        ? 1
                           : lies_across_a_liquid(job, center) ? 0
                                                               : 2;
    /* A refracting shell counts from its near side, so that what it holds is drawn first. */
    const float depth = limn_depth_of(&job->eye, center) -
                        (coat->color.reads_color ? limn_depth_span(&job->eye, &entry->bounds) : 0);
    return group << 30 | ~limn_sort_key(depth) >> 2;
}

static void offer(limn_plan *plan, const limn_entry *entry, const limn_group *group, uint32_t key) {
    limn_batch *batch =
        &entry->batch[group ? group->mirrored : limn_mirrors(entry->batch->coat, &entry->self)];
    plan->candidates[plan->order.count] = (limn_candidate){entry, batch, group, NULL};
    batch->open = NULL;
    limn_sort_add(&plan->order, key);
}

static void offer_opaque(limn_job *job, const frustum *view, limn_entry *entry, bool in_order) {
    const float reach = entry->batch->coat->reach;
    const uint32_t whole = in_order ? opaque_key(job, &entry->bounds) : 0;
    if (!entry->groups) {
        offer(job->plan, entry, NULL, whole);
        return;
    }
    const bool sorts = in_order && !entry->object->keep_order;
    for (const limn_group *group = entry->groups; group < entry->groups + entry->group_count;
         group++)
        if (reach < 0 || touches(view, &group->bounds, reach))
            offer(job->plan, entry, group, sorts ? opaque_key(job, &group->bounds) : whole);
}

static bool is_seen(const frustum *view, const limn_entry *entry) {
    return entry->shown && (entry->batch->coat->reach < 0 || touches(view, &entry->bounds, 0));
}

static limn_draw_call *start_draw(limn_draw_list *list, const limn_candidate *candidate,
                                  const limn_buffer *buffer, size_t first) {
    limn_draw_call *draw = &list->draws[list->count++];
    *draw = (limn_draw_call){
        candidate->batch, candidate->entry, buffer->name, (uint32_t)first, 0, false};
    return draw;
}

static void add_chunk(limn_draw_list *list, const limn_candidate *chunk) {
    limn_draw_call *last = list->count ? &list->draws[list->count - 1] : NULL;
    if (!last || last->entry != chunk->entry || last->batch != chunk->batch ||
        last->first + last->count != chunk->group->first)
        last = start_draw(list, chunk, chunk->entry->buffer, chunk->group->first);
    last->count += chunk->group->count;
}

/* Makes one draw of each batch, where its first object stood in the order. */
static void join(limn_plan *plan, limn_draw_list *list, bool with_ranges) {
    limn_sort(&plan->order);
    list->count = 0;
    for (size_t i = 0; i < plan->order.count; i++) {
        limn_candidate *candidate = &plan->candidates[plan->order.items[i].index];
        const limn_entry *entry = candidate->entry;
        limn_batch *batch = candidate->batch;
        if (entry->buffer) {
            add_chunk(list, candidate);
            continue;
        }
        const bool alone = with_ranges && entry->object->ranges;
        candidate->draw = batch->open && !alone
                              ? batch->open
                              : start_draw(list, candidate, plan->instance_buffer, 0);
        candidate->draw->count++;
        batch->open = alone ? batch->open : candidate->draw;
    }
    for (limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->entry->buffer)
            continue;
        draw->first = (uint32_t)plan->instance_count;
        plan->instance_count += draw->count;
        draw->count = 0;
    }
    for (size_t i = 0; i < plan->order.count; i++) {
        const limn_candidate *candidate = &plan->candidates[plan->order.items[i].index];
        const limn_entry *entry = candidate->entry;
        if (!entry->buffer)
            plan->instances[candidate->draw->first + candidate->draw->count++] =
                candidate->group ? entry->instances[candidate->group->first] : entry->self;
    }
}

void limn_gather_casters(limn_job *job, const mat4s *clip_from_world, limn_draw_list *list) {
    limn_plan *plan = job->plan;
    const frustum view = frustum_of(clip_from_world);
    plan->order.count = 0;
    for (limn_entry *entry = plan->entries; entry < plan->entries + plan->entry_count; entry++)
        if (entry->casts && is_seen(&view, entry))
            offer_opaque(job, &view, entry, false);
    join(plan, list, false);
}

/* Adds an instance to the last draw if that is of its batch, and `apart` does not forbid it. */
static void add_sorted(limn_plan *plan, const limn_entry *entry, const limn_gpu_instance *instance,
                       bool apart) {
    limn_draw_list *list = &plan->sorted;
    const limn_candidate made = {entry, &entry->batch[limn_mirrors(entry->batch->coat, instance)],
                                 NULL, NULL};
    if (apart || list->draws[list->count - 1].batch != made.batch)
        start_draw(list, &made, plan->instance_buffer, plan->instance_count);
    limn_draw_call *draw = &list->draws[list->count - 1];
    draw->count++;
    draw->mixed |= draw->entry != entry;
    plan->instances[plan->instance_count++] = *instance;
}

static void add_far_to_near(limn_job *job, const limn_entry *entry, bool apart) {
    limn_sorter *order = &job->plan->instance_order;
    /* Added light is the same in any order. */
    const bool sorts =
        !entry->object->keep_order && entry->batch->coat->look.blend != LIMN_BLEND_ADD;
    for (order->count = 0; order->count < entry->count;) {
        const vec3s place = place_of(&entry->instances[order->count]);
        limn_sort_add(order, sorts ? ~limn_sort_key(limn_depth_of(&job->eye, place)) >> 8 : 0);
    }
    limn_sort(order);
    for (size_t i = 0; i < entry->count; i++)
        add_sorted(job->plan, entry, &entry->instances[order->items[i].index], apart && i == 0);
}

static void list_sorted(limn_job *job) {
    limn_plan *plan = job->plan;
    const limn_entry *last = NULL;
    limn_sort(&plan->order);
    plan->sorted.count = 0;
    for (size_t i = 0; i < plan->order.count; i++) {
        const limn_entry *entry = plan->candidates[plan->order.items[i].index].entry;
        const bool apart = !last || entry->object->ranges || last->object->ranges ||
                           entry->batch->coat->color.reads_color;
        if (entry->capacity)
            add_far_to_near(job, entry, apart);
        else
            add_sorted(plan, entry, &entry->self, apart);
        last = entry;
    }
}

void limn_gather_view(limn_job *job) {
    limn_plan *plan = job->plan;
    const frustum view = frustum_of(&job->eye.clip_from_world);
    limn_entry *end = plan->entries + plan->entry_count;
    size_t sorted = 0;
    plan->order.count = 0;
    for (limn_entry *entry = plan->entries; entry < end; entry++) {
        sorted += entry->batch->coat->sorted;
        if (!entry->batch->coat->sorted && is_seen(&view, entry))
            offer_opaque(job, &view, entry, true);
    }
    join(plan, &plan->opaque, true);
    plan->order.count = 0;
    for (limn_entry *entry = plan->entries; sorted > 0 && entry < end; entry++)
        if (entry->batch->coat->sorted && is_seen(&view, entry))
            offer(plan, entry, NULL, sorted_key(job, entry));
    list_sorted(job);
}
