/* Objects: the batch that draws each, and the room that it needs. */
#include "render/frame.h"
#include "scene/emitter.h"
#include "scene/space.h"

enum { FEWEST_BAKED = 64, JOINTS_A_ROW = 256 };
/* The most instances of an object that are ordered one by one. */
enum { MOST_SINGLES = 2048, MOST_SINGLES_IN_SOFTWARE = 100000 };

static size_t most(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Whichever way up its mesh was made, the object is no taller than this. */
static float tallest(const limn_plan *plan, const limn_object *object) {
    mat4s world;
    limn_placement_at(&object->placement, 0, plan->scene->loop, (float *)world.raw);
    float scale = object->instance_count ? 0 : 1;
    for (size_t i = 0; i < object->instance_count; i++) {
        const mat4s instance = limn_m4(object->instances[i].transform);
        scale = glm_max(scale, limn_largest_scale(&instance));
    }
    return glms_vec3_max(limn_box_size(&object->mesh->bounds)) * scale *
           limn_largest_scale(&world) * plan->scene->metres_per_unit;
}

static limn_batch *plan_batch(limn_plan *plan, const limn_object *object, limn_error *error) {
    limn_coat *coat = limn_plan_coat(plan, object->material, object, error);
    if (!coat)
        return NULL;
    coat->tallest = glm_max(coat->tallest, tallest(plan, object));
    limn_batch *batch = limn_plan_recall(plan, 'B', coat, (uintptr_t)object->mesh);
    if (batch)
        return batch;
    const limn_gpu_mesh *mesh = limn_store_mesh(plan->store, object->mesh, coat->color.reads_welds,
                                                coat->look.blend == LIMN_BLEND_CUTOUT, error);
    batch = mesh ? limn_plan_alloc(plan, 2, sizeof *batch, error) : NULL;
    for (int i = 0; batch && i < 2; i++)
        batch[i] = (limn_batch){coat, mesh, .mirrored = i};
    return batch && limn_plan_note(plan, 'B', coat, (uintptr_t)object->mesh, batch, error) ? batch
                                                                                           : NULL;
}

/* Mirrored instances start a chunk of their own. */
static size_t most_groups(const limn_entry *entry) {
    return entry->buffer ? entry->capacity / LIMN_CHUNK_SIZE + 2 : entry->capacity;
}

static bool plan_groups(limn_plan *plan, limn_entry *entry, limn_error *error) {
    const size_t singles = plan->store->device.software ? MOST_SINGLES_IN_SOFTWARE : MOST_SINGLES;
    if (entry->bakes && entry->capacity > singles && !entry->object->keep_order &&
        !(entry->buffer = limn_store_buffer(plan->store, GL_ARRAY_BUFFER,
                                            entry->capacity * sizeof *entry->instances,
                                            1 + (uint64_t)(entry - plan->entries), error)))
        return false;
    entry->groups = limn_plan_alloc(plan, most_groups(entry), sizeof *entry->groups, error);
    return entry->groups != NULL;
}

static bool plan_entry(limn_plan *plan, limn_entry *entry, limn_error *error) {
    const limn_object *object = entry->object;
    if (!(entry->batch = plan_batch(plan, object, error)) ||
        !limn_plan_note(plan, 'E', object, 0, entry, error))
        return false;
    entry->self = (limn_gpu_instance){.tint = {1, 1, 1, 1},
                                      .seed = limn_random(1, (uint64_t)(entry - plan->entries)),
                                      .first_joint = (float)plan->joint_count};
    for (size_t i = 0; limn_is_skinned(object) && i < object->mesh->data.joint_count;
         i++, plan->joint_count++)
        if ((size_t)object->mesh->data.joints[i].node >= object->placement.rig->node_count)
            return limn_fail(error, "a mesh's joint names a node that its rig does not have");
    if (entry->batch->coat->look.liquid == LIMN_ON)
        plan->liquids[plan->liquid_count++] = entry;
    entry->capacity = object->emitter
                          ? most(limn_emitter_capacity(object->emitter, plan->scene->loop), 1)
                          : object->instance_count;
    if (entry->capacity > 0 && !(entry->instances = limn_plan_alloc(
                                     plan, entry->capacity, sizeof *entry->instances, error)))
        return false;
    entry->emits = object->emitter != NULL;
    entry->bakes = !object->emitter && entry->capacity >= FEWEST_BAKED && !limn_is_skinned(object);
    return entry->capacity == 0 || entry->batch->coat->sorted || plan_groups(plan, entry, error);
}

static bool plan_sorter(limn_plan *plan, limn_sorter *sorter, size_t capacity, limn_error *error) {
    sorter->items = limn_plan_alloc(plan, 2 * capacity, sizeof *sorter->items, error);
    sorter->spare = sorter->items ? sorter->items + capacity : NULL;
    return sorter->items != NULL;
}

static size_t most_draws(const limn_entry *entry) {
    if (entry->batch->coat->sorted)
        return limn_most_blended_draws(entry);
    return entry->groups && entry->buffer ? most_groups(entry) : 2;
}

static bool plan_frame_room(limn_plan *plan, limn_error *error) {
    size_t draws = 0, candidates = 0, instances = 1, largest = 0, particles = 0, blended = 0;
    const size_t passes = plan->shadow_size ? 1 + LIMN_CASCADES : 1;
    for (const limn_entry *entry = plan->entries; entry < plan->entries + plan->entry_count;
         entry++) {
        draws += most_draws(entry);
        candidates += entry->groups ? most_groups(entry) : 1;
        instances += entry->buffer ? 0
                                   : most(entry->capacity, 1) *
                                         (entry->batch->coat->shadow.shader ? passes : 1);
        blended += entry->batch->coat->sorted ? most(entry->capacity, 1) : 0;
        largest = most(largest, entry->capacity);
        particles = most(particles, entry->object->emitter ? entry->capacity : 0);
    }
    limn_draw_list *lists[] = {&plan->opaque, &plan->sorted, &plan->casters[0], &plan->casters[1],
                               &plan->casters[2]};
    for (size_t i = 0; i < LIMN_COUNT(lists); i++)
        if (!(lists[i]->draws = limn_plan_alloc(plan, draws, sizeof(limn_draw_call), error)))
            return false;
    plan->particles = limn_plan_alloc(plan, particles, sizeof *plan->particles, error);
    plan->candidates = limn_plan_alloc(plan, candidates, sizeof *plan->candidates, error);
    plan->to_sort = limn_plan_alloc(plan, plan->entry_count, sizeof *plan->to_sort, error);
    plan->blended = limn_plan_alloc(plan, 2 * blended, sizeof *plan->blended, error);
    plan->assigned = plan->blended ? plan->blended + blended : NULL;
    plan->instances = limn_plan_alloc(plan, instances, sizeof *plan->instances, error);
    plan->instance_buffer = limn_store_buffer(plan->store, GL_ARRAY_BUFFER,
                                              instances * sizeof *plan->instances, 0, error);
    return plan->particles && plan->candidates && plan->to_sort && plan->blended &&
           plan->instances && plan->instance_buffer &&
           plan_sorter(plan, &plan->order, most(candidates, blended), error) &&
           plan_sorter(plan, &plan->instance_order, largest, error);
}

bool limn_plan_entries(limn_plan *plan, limn_error *error) {
    const limn_scene *scene = plan->scene;
    plan->entries = limn_plan_alloc(plan, scene->object_count, sizeof *plan->entries, error);
    plan->liquids = limn_plan_alloc(plan, scene->object_count, sizeof *plan->liquids, error);
    if (!plan->entries || !plan->liquids)
        return false;
    for (; plan->entry_count < scene->object_count; plan->entry_count++) {
        limn_entry *entry = &plan->entries[plan->entry_count];
        entry->object = scene->objects[plan->entry_count];
        if (!plan_entry(plan, entry, error))
            return false;
    }
    if (plan->joint_count > 0) {
        const size_t rows = plan->joint_count / JOINTS_A_ROW + 1;
        plan->joints = limn_plan_alloc(plan, rows * JOINTS_A_ROW, sizeof *plan->joints, error);
        plan->joint_image = limn_store_image(
            plan->store,
            (limn_image_desc){GL_RGBA32F, 3 * JOINTS_A_ROW, (int)rows, .role = LIMN_UNIT_POSE},
            error);
        if (!plan->joints || !plan->joint_image)
            return false;
    }
    return plan_frame_room(plan, error);
}
