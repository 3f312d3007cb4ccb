/* Places an object's instances, and gathers them into the groups that are culled and ordered. */
#include "render/frame/frame.h"

enum { MIRRORED_KEY = 1 << 30 }; /* above every Morton key */

/* Interleaves the bits of a place's three coordinates, so that neighbours sort together. */
static uint32_t morton_key(const float *place, const limn_box *within) {
    const float scale = 1023 / glm_max(glms_vec3_max(limn_box_size(within)), FLT_MIN);
    uint32_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits = (uint32_t)fminf(fmaxf((place[axis] - within->min[axis]) * scale, 0), 1023);
        bits = (bits | bits << 16) & 0x030000FFU;
        bits = (bits | bits << 8) & 0x0300F00FU;
        bits = (bits | bits << 4) & 0x030C30C3U;
        key |= ((bits | bits << 2) & 0x09249249U) << axis;
    }
    return key;
}

static void order_by_place(limn_sorter *order, const limn_variant *variant,
                           const limn_instance *instances, size_t count) {
    limn_box places = limn_box_empty();
    for (size_t i = 0; i < count; i++)
        if (glms_vec3_norm2(limn_v3(instances[i].transform + 12)) < 1e12F)
            limn_box_add(&places, limn_v3(instances[i].transform + 12));
    for (order->count = 0; order->count < count;) {
        const mat4s transform = limn_m4(instances[order->count].transform);
        limn_gpu_instance own;
        limn_put_rows(own.rows, &transform);
        limn_sort_add(order, (limn_mirrors(variant, &own) ? MIRRORED_KEY : 0) |
                                 morton_key(transform.raw[3], &places));
    }
    limn_sort(order);
}

static void add_to_group(limn_entry *entry, uint32_t place, const limn_box *bounds, bool mirrored) {
    limn_group *group = entry->groups + entry->group_count;
    if (place > 0 && entry->buffer && group[-1].count < LIMN_CHUNK_SIZE &&
        group[-1].mirrored == mirrored) {
        limn_box_merge(&group[-1].bounds, bounds);
        group[-1].count++;
    } else {
        *group = (limn_group){*bounds, place, 1, mirrored};
        entry->group_count++;
    }
}

/* Returns its bounds. */
static inline limn_box place_one(const limn_job *job, limn_entry *entry,
                                 const limn_mesh_extent *local, const mat4s *parent,
                                 const limn_instance *instance, limn_gpu_instance *out) {
    mat4s world = glms_mat4_mul(*parent, limn_m4(instance->transform));
    const limn_box bounds = limn_placed_bounds(local, &world);
    if (limn_box_is_empty(&bounds))
        world = glms_mat4_zero();
    *out = entry->self;
    limn_put_rows(out->rows, &world);
    memcpy(out->tint, instance->color, sizeof out->tint);
    out->roll = instance->angle;
    out->age = instance->age;
    out->seed = instance->seed;
    if (entry->batch->variant->color.reads_level)
        out->water_level = limn_volume_level(job->plan->scene, &bounds);
    if (entry->batch->variant->moves)
        entry->largest_scale = glm_max(entry->largest_scale, limn_largest_scale(&world));
    return bounds;
}

static void send(const limn_entry *entry, size_t first, size_t count) {
    if (entry->buffer)
        limn_buffer_patch(entry->buffer, first * sizeof *entry->instances, entry->instances + first,
                          count * sizeof *entry->instances);
}

void limn_place_list(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                     const mat4s *world, const limn_instance *instances) {
    limn_sorter *order = &job->plan->room.instance_order;
    const limn_variant *variant = entry->batch->variant;
    const bool has_own = limn_has_instance_values(entry->object);
    if (entry->buffer)
        order_by_place(order, variant, instances, entry->count);
    entry->group_count = 0;
    entry->largest_scale = 0;
    entry->place_count = entry->count;
    limn_box all = limn_box_empty();
    for (uint32_t i = 0; i < entry->count; i++) {
        const uint32_t index = entry->buffer ? order->items[i].index : i;
        limn_gpu_instance *out = &entry->instances[i];
        const limn_box bounds = place_one(job, entry, local, world, &instances[index], out);
        if (has_own)
            out->own_values = limn_table_instance_values(job->plan, entry, index);
        limn_box_merge(&all, &bounds);
        if (entry->buffer) {
            entry->places[index] = i;
            /* Chunks go by the order's own key, so that rounding cannot start more than there is
             * room for. */
            add_to_group(entry, i, &bounds,
                         limn_mirrors(variant, &entry->self) !=
                             (order->items[i].key >= MIRRORED_KEY));
        } else if (entry->groups) {
            add_to_group(entry, i, &bounds, limn_mirrors(variant, out));
        }
    }
    entry->rest_bounds = all;
    send(entry, 0, entry->count);
    limn_send_instance_values(job->plan, entry, 0, entry->count);
}

static limn_group *chunk_at(const limn_entry *entry, uint32_t place) {
    limn_group *group = entry->groups + place / LIMN_CHUNK_SIZE;
    while (group->first + group->count <= place)
        group++;
    return group;
}

static void bound_again(const limn_entry *entry, const limn_mesh_extent *local, limn_group *group) {
    group->bounds = limn_box_empty();
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const mat4s world = limn_instance_matrix(&entry->instances[i]);
        const limn_box bounds = limn_placed_bounds(local, &world);
        if (limn_largest_scale(&world) > 0)
            limn_box_merge(&group->bounds, &bounds);
    }
}

/* An instance that has been removed keeps its place, with no size, for the next that is added. */
static bool patch_one(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                      const mat4s *world, uint32_t index) {
    const bool exists = index < entry->count;
    if (!exists && index >= entry->place_count)
        return true;
    limn_gpu_instance placed = {0};
    limn_box bounds = limn_box_empty();
    if (exists) {
        bounds = place_one(job, entry, local, world, &entry->object->instances[index], &placed);
        placed.own_values = limn_table_instance_values(job->plan, entry, index);
        limn_send_instance_values(job->plan, entry, index, 1);
    }
    const bool mirrored = limn_mirrors(entry->batch->variant, &placed);
    if (index >= entry->place_count) {
        if (index > entry->place_count || entry->group_count == limn_most_groups(entry))
            return false;
        if (entry->buffer)
            entry->places[index] = index;
        entry->place_count++;
        add_to_group(entry, index, &bounds, mirrored);
    }
    const uint32_t place = entry->buffer ? entry->places[index] : index;
    limn_group *group = entry->buffer ? chunk_at(entry, place) : &entry->groups[place];
    if (exists && group->mirrored != mirrored && group->count > 1)
        return false;
    entry->instances[place] = placed;
    group->mirrored = exists ? mirrored : group->mirrored;
    bound_again(entry, local, group);
    send(entry, place, 1);
    return true;
}

bool limn_patch_list(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                     const mat4s *world) {
    const limn_object_state *state = limn_state_of_object(entry->object);
    if (!entry->groups || state->whole_revision > entry->baked_revision ||
        state->revision - entry->baked_revision > LIMN_EDIT_LOG)
        return false;
    for (uint64_t revision = entry->baked_revision + 1; revision <= state->revision; revision++)
        if (!patch_one(job, entry, local, world, state->edits[revision % LIMN_EDIT_LOG]))
            return false;
    entry->rest_bounds = limn_box_empty();
    for (size_t i = 0; i < entry->group_count; i++)
        limn_box_merge(&entry->rest_bounds, &entry->groups[i].bounds);
    return true;
}
