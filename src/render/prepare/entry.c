/* The room that each object needs: for its own instances, and in the lists of a frame. */
#include <stdlib.h>

#include "render/prepare/plan.h"

enum { FEWEST_BAKED = 64, LARGEST_NOT_SWARM = 4096 };
enum { MOST_COPIED_VERTICES = 32, MESH_COPIES = 64 };

static size_t most(size_t a, size_t b) {
    return a > b ? a : b;
}

size_t limn_count_needed(const limn_plan *plan, const limn_object *object) {
    if (object->emitter)
        return most(limn_emitter_capacity(object->emitter, plan->scene->loop), 1);
    return object->instanced ? most(object->instance_count, 1) : 0;
}

size_t limn_rows_needed(const limn_plan *plan, const limn_entry *entry) {
    if (!entry->batch->variant->moves_particles)
        return 0;
    return 1 + limn_emitter_most_rows(plan->scene, entry->object, !plan->setup.fixed);
}

bool limn_is_swarm(const limn_plan *plan, const limn_object *object) {
    return object->emitter && limn_count_needed(plan, object) > LARGEST_NOT_SWARM;
}

static bool needs_no_order(const limn_plan *plan, const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    if (!entry->object->emitter)
        return false;
    return !variant->sorted || entry->object->keep_order ||
           (limn_is_added(variant) && limn_is_swarm(plan, entry->object));
}

static size_t texels_needed(const limn_entry *entry) {
    const size_t rows = 1 + (entry->object->emitter ? 0 : entry->capacity);
    const size_t joints =
        limn_is_skinned(entry->object) ? entry->object->mesh->data.joint_count : 0;
    return 3 * joints + rows * limn_own_texels(entry);
}

static limn_demand demand_of(const limn_plan *plan, const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    const size_t count = most(entry->capacity, 1);
    const size_t passes = variant->shadow.shader && plan->settings.shadows ? 1 + LIMN_CASCADES : 1;
    limn_demand demand = {count * passes, 2,
                          .candidates = entry->groups ? limn_most_groups(entry) : 1,
                          .texels = texels_needed(entry)};
    if (variant->moves_particles) {
        demand.instances = 0;
        demand.texels += entry->emitter_rows + (entry->is_run ? 0 : count);
    } else if (limn_has_trails(entry->object)) {
        demand.texels += count * LIMN_TRAIL_TEXELS;
    }
    if (entry->buffer) {
        demand.instances = 0;
        demand.draws = demand.candidates;
    } else if (entry->is_run) {
        demand.blended = 1;
    } else if (variant->sorted) {
        demand.blended = count;
        /* A draw also starts wherever the winding changes, which a billboard's or a
         * particle's never does. */
        const bool winds_alike = variant->look.billboard != LIMN_BILLBOARD_OFF || variant->motion;
        const bool is_cut = winds_alike && count > LIMN_MOST_PARTS;
        demand.draws = is_cut ? LIMN_MOST_PARTS + 1 : most(count, 2);
    }
    return demand;
}

/* Unsigned sums wrap, so a difference can be added whatever its sign. */
static void set_demand(limn_plan *plan, limn_entry *entry, limn_demand now) {
    limn_demand *total = &plan->demand;
    total->instances += now.instances - entry->demand.instances;
    total->draws += now.draws - entry->demand.draws;
    total->candidates += now.candidates - entry->demand.candidates;
    total->blended += now.blended - entry->demand.blended;
    total->texels += now.texels - entry->demand.texels;
    entry->demand = now;
    plan->room.rearranges |= entry->kept_at > 0 || (entry->bakes && now.texels > 0);
}

static void free_lists(limn_plan *plan, limn_entry *entry) {
    free(entry->instances);
    free(entry->groups);
    free(entry->places);
    limn_store_release(plan->store, &entry->holder);
    entry->instances = NULL;
    entry->groups = NULL;
    entry->places = NULL;
    entry->buffer = NULL;
    entry->copies = NULL;
    entry->baked = false;
    entry->count = entry->group_count = 0;
}

static bool make_chunks(limn_plan *plan, limn_entry *entry, limn_error *error) {
    /* Where samples tie in depth, their order shows, so it must not depend on the device. */
    const bool orders_more =
        plan->store->device.shortcuts.orders_more && !plan->settings.format.multisampled;
    const size_t most_ordered = orders_more ? 100000 : 2048;
    if (!entry->bakes || entry->object->keep_order || entry->capacity <= most_ordered)
        return true;
    limn_borrow_device(plan);
    plan->store->holder = &entry->holder;
    entry->buffer =
        limn_store_buffer(plan->store, GL_ARRAY_BUFFER, entry->capacity * sizeof *entry->instances,
                          1 + entry->serial, error);
    entry->places =
        entry->buffer ? limn_alloc(entry->capacity, sizeof *entry->places, error) : NULL;
    return entry->places != NULL;
}

static bool make_copies(limn_plan *plan, limn_entry *entry, limn_error *error) {
    limn_mesh *mesh = entry->object->mesh;
    if (!limn_is_swarm(plan, entry->object) || mesh->data.vertex_count > MOST_COPIED_VERTICES)
        return true;
    limn_borrow_device(plan);
    plan->store->holder = &entry->holder;
    entry->copies = limn_store_copies(plan->store, mesh, entry->batch->variant->reads_welds,
                                      MESH_COPIES, error);
    return entry->copies != NULL;
}

static bool make_lists(limn_plan *plan, limn_entry *entry, limn_error *error) {
    const limn_object *object = entry->object;
    entry->bakes = entry->capacity >= FEWEST_BAKED && !object->emitter && !limn_is_skinned(object);
    if (entry->capacity == 0)
        return true;
    if (entry->batch->variant->moves_particles)
        return make_copies(plan, entry, error);
    entry->instances = limn_alloc(entry->capacity, sizeof *entry->instances, error);
    if (!entry->instances || entry->batch->variant->sorted || object->emitter)
        return entry->instances != NULL;
    if (!make_chunks(plan, entry, error))
        return false;
    entry->groups = limn_alloc(limn_most_groups(entry), sizeof *entry->groups, error);
    return entry->groups != NULL;
}

bool limn_fit_entry(limn_plan *plan, limn_entry *entry, limn_error *error) {
    const limn_object *object = entry->object;
    for (size_t i = 0; limn_is_skinned(object) && i < object->mesh->data.joint_count; i++)
        if ((size_t)object->mesh->data.joints[i].node >= object->placement.rig->node_count)
            return limn_fail(error, "a mesh's joint names a node that its rig does not have");
    const size_t needed = limn_count_needed(plan, object);
    /* A list that has grown once is likely to grow again. */
    if (needed == 0 || needed > entry->capacity)
        entry->capacity = needed + (entry->capacity > 0 ? needed / 2 : 0);
    free_lists(plan, entry);
    if (!make_lists(plan, entry, error))
        return false;
    entry->is_run = needs_no_order(plan, entry);
    entry->emitter_rows = limn_rows_needed(plan, entry);
    set_demand(plan, entry, demand_of(plan, entry));
    if (!entry->is_run)
        plan->longest_list = most(plan->longest_list, entry->capacity);
    return entry->fitted = true;
}

void limn_free_entry(limn_plan *plan, limn_entry *entry) {
    set_demand(plan, entry, (limn_demand){0});
    free_lists(plan, entry);
    limn_release_kind(plan, entry->kind);
    free(entry);
}
