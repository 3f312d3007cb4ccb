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

static void offer(limn_room *room, limn_candidate candidate, uint32_t key) {
    room->candidates[room->order.count] = candidate;
    *candidate.open = NULL;
    limn_sort_add(&room->order, key);
}

/* The camera sees an object's ranges, so there it shares no draw, and has one for each winding. */
static limn_candidate candidate_of(limn_entry *entry, bool mirrored, bool for_camera) {
    limn_batch *batch = entry->batch + mirrored;
    const bool is_apart = for_camera && entry->object->ranges;
    return (limn_candidate){entry, batch,
                            .open = is_apart ? &entry->own_draws[mirrored] : &batch->open};
}

static void offer_groups(limn_job *job, const frustum *view, limn_entry *entry, bool for_camera) {
    const float reach = entry->batch->variant->reach;
    const bool sorts = for_camera && !entry->object->keep_order;
    const uint32_t whole = for_camera ? opaque_key(job, &entry->bounds) : 0;
    for (const limn_group *group = entry->groups; group < entry->groups + entry->group_count;
         group++) {
        if (limn_box_is_empty(&group->bounds) ||
            (reach >= 0 && !touches(view, &group->bounds, reach)))
            continue;
        limn_candidate candidate = candidate_of(entry, group->mirrored, for_camera);
        if (entry->buffer)
            candidate.chunk = group;
        else
            candidate.instance = &entry->instances[group->first];
        offer(&job->plan->room, candidate, sorts ? opaque_key(job, &group->bounds) : whole);
    }
}

static void offer_opaque(limn_job *job, const frustum *view, const limn_proxy *proxy,
                         bool for_camera) {
    limn_room *room = &job->plan->room;
    limn_entry *entry = proxy->entry;
    const uint32_t key = for_camera ? opaque_key(job, &proxy->bounds) : 0;
    if (proxy->is_simple) {
        const limn_gpu_instance *instance = &room->simple[proxy - room->proxies];
        offer(room, (limn_candidate){entry, proxy->batch, instance, .open = &proxy->batch->open},
              key);
    } else if (entry->groups) {
        offer_groups(job, view, entry, for_camera);
    } else {
        const bool mirrored =
            !entry->object->emitter && limn_mirrors(entry->batch->variant, &entry->self);
        limn_candidate whole = candidate_of(entry, mirrored, for_camera);
        whole.instance = entry->capacity == 0 ? &entry->self : NULL;
        offer(room, whole, key);
    }
}

static bool is_seen(const frustum *view, const limn_proxy *proxy) {
    return proxy->batch->variant->reach < 0 || touches(view, &proxy->bounds, 0);
}

static limn_draw_call *start_draw(limn_draw_list *list, const limn_candidate *candidate,
                                  const limn_buffer *buffer, size_t first) {
    limn_draw_call *draw = &list->draws[list->count++];
    *draw = (limn_draw_call){candidate->batch, candidate->entry, buffer, .first = (uint32_t)first,
                             .has_trails = limn_has_trails(candidate->entry->object)};
    return draw;
}

static void add_chunk(limn_draw_list *list, const limn_candidate *candidate) {
    limn_draw_call *last = list->count ? &list->draws[list->count - 1] : NULL;
    if (!last || last->entry != candidate->entry || last->batch != candidate->batch ||
        last->first + last->count != candidate->chunk->first)
        last = start_draw(list, candidate, candidate->entry->buffer, candidate->chunk->first);
    last->count += candidate->chunk->count;
}

/* A whole list is an emitter's particles, or a blended object's instances when it casts shadows. */
static void add_to_draw(limn_plan *plan, limn_draw_list *list, limn_candidate *candidate) {
    if (!*candidate->open || candidate->batch->variant->moves_particles)
        *candidate->open = start_draw(list, candidate, plan->instance_buffer, 0);
    limn_draw_call *draw = *candidate->open;
    candidate->first = draw->count;
    if (candidate->instance) {
        draw->count++;
        return;
    }
    draw->count += (uint32_t)candidate->entry->count;
    draw->has_trails |= limn_has_trails(candidate->entry->object);
}

static void copy_instances(limn_room *room, const limn_candidate *candidate) {
    limn_gpu_instance *out = &room->instances[(*candidate->open)->first + candidate->first];
    if (candidate->instance)
        *out = *candidate->instance;
    else
        memcpy(out, candidate->entry->instances, candidate->entry->count * sizeof *out);
}

/* Makes one draw of each batch, where its first object stood in the order. */
static void join(limn_plan *plan, limn_draw_list *list) {
    limn_room *room = &plan->room;
    limn_sort(&room->order);
    list->count = 0;
    for (size_t i = 0; i < room->order.count; i++) {
        limn_candidate *candidate = &room->candidates[room->order.items[i].index];
        if (candidate->chunk)
            add_chunk(list, candidate);
        else
            add_to_draw(plan, list, candidate);
    }
    for (limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->buffer != plan->instance_buffer || draw->batch->variant->moves_particles)
            continue;
        draw->first = (uint32_t)room->instance_count;
        room->instance_count += draw->count;
    }
    for (size_t i = 0; i < room->order.count; i++) {
        const limn_candidate *candidate = &room->candidates[i];
        if (!candidate->chunk && !candidate->batch->variant->moves_particles)
            copy_instances(room, candidate);
    }
}

void limn_gather_casters(limn_job *job, const mat4s *clip_from_world, limn_draw_list *list) {
    limn_room *room = &job->plan->room;
    const frustum view = frustum_of(clip_from_world);
    room->order.count = 0;
    for (const limn_proxy *proxy = room->proxies; proxy < room->proxies + room->proxy_count;
         proxy++)
        if (proxy->casts && is_seen(&view, proxy))
            offer_opaque(job, &view, proxy, false);
    join(job->plan, list);
}

/* The host's surfaces have no objects to take a level from, so its shader looks through these. */
static void table_volumes(limn_job *job, const frustum *view) {
    const limn_scene *scene = job->plan->scene;
    limn_room *room = &job->plan->room;
    const size_t first = room->texel_count;
    for (const limn_volume *volume = scene->volumes; volume < scene->volumes + scene->volume_count;
         volume++) {
        const limn_box box =
            limn_box_transform(&volume->box, (const float *)job->world_from_scene.raw);
        if (!volume->clear || !touches(view, &box, 0))
            continue;
        limn_put_row(room->table[room->texel_count++], box.min[0], box.min[1], box.min[2],
                     volume->level * scene->metres_per_unit);
        limn_put_row(room->table[room->texel_count++], box.max[0], box.max[1], box.max[2], 0);
    }
    job->uniforms.water = (vec4s){{(float)first, (float)room->texel_count}};
}

void limn_gather_view(limn_job *job) {
    limn_room *room = &job->plan->room;
    const frustum view = frustum_of(&job->eye.clip_from_world);
    if (job->plan->host && job->plan->scene->volume_count > 0)
        table_volumes(job, &view);
    size_t sorted = 0;
    room->order.count = 0;
    for (const limn_proxy *proxy = room->proxies; proxy < room->proxies + room->proxy_count;
         proxy++) {
        if (!is_seen(&view, proxy))
            continue;
        if (proxy->batch->variant->sorted)
            room->to_sort[sorted++] = proxy->entry;
        else
            offer_opaque(job, &view, proxy, true);
    }
    join(job->plan, &room->opaque);
    limn_order_blended(job, room->to_sort, sorted);
}
