/* Objects: the room that each needs, and where it and its instances stand in a frame. */
#include "render/frame.h"
#include "scene/emitter.h"
#include "scene/space.h"

enum { CHUNK_SIZE = 256, FEWEST_BAKED = 64, JOINTS_A_ROW = 256 };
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

static bool is_skinned(const limn_object *object) {
    return object->mesh->data.joint_count > 0 && object->placement.rig;
}

static size_t most_groups(const limn_entry *entry) {
    return entry->buffer ? entry->capacity / CHUNK_SIZE + 1 : entry->capacity;
}

static bool plan_groups(limn_plan *plan, limn_entry *entry, limn_error *error) {
    const size_t singles = plan->store->device.software ? MOST_SINGLES_IN_SOFTWARE : MOST_SINGLES;
    if (entry->bakes && entry->capacity > singles &&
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
    for (size_t i = 0; is_skinned(object) && i < object->mesh->data.joint_count;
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
    entry->bakes = !object->emitter && entry->capacity >= FEWEST_BAKED && !is_skinned(object);
    return entry->capacity == 0 || entry->batch->coat->sorted || plan_groups(plan, entry, error);
}

static bool plan_sorter(limn_plan *plan, limn_sorter *sorter, size_t capacity, limn_error *error) {
    sorter->items = limn_plan_alloc(plan, 2 * capacity, sizeof *sorter->items, error);
    sorter->spare = sorter->items ? sorter->items + capacity : NULL;
    return sorter->items != NULL;
}

static bool plan_frame_room(limn_plan *plan, limn_error *error) {
    size_t draws = 0, candidates = 0, instances = 1, largest = 0, particles = 0;
    const size_t passes = plan->shadow_size ? 1 + LIMN_CASCADES : 1;
    for (const limn_entry *entry = plan->entries; entry < plan->entries + plan->entry_count;
         entry++) {
        draws += entry->buffer || (entry->groups && entry->object->ranges) ? most_groups(entry) : 1;
        candidates += entry->groups ? most_groups(entry) : 1;
        instances += entry->buffer ? 0
                                   : most(entry->capacity, 1) *
                                         (entry->batch->coat->shadow.shader ? passes : 1);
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
    plan->instances = limn_plan_alloc(plan, instances, sizeof *plan->instances, error);
    plan->instance_buffer = limn_store_buffer(plan->store, GL_ARRAY_BUFFER,
                                              instances * sizeof *plan->instances, 0, error);
    return plan->particles && plan->candidates && plan->instances && plan->instance_buffer &&
           plan_sorter(plan, &plan->order, candidates, error) &&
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

static void put_rows(float rows[3][4], const mat4s *matrix) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            rows[row][column] = matrix->raw[column][row];
}

static bool mirrors(const mat4s *matrix) {
    return glms_vec3_dot(glms_vec3_cross(limn_v3(matrix->raw[0]), limn_v3(matrix->raw[1])),
                         limn_v3(matrix->raw[2])) < 0;
}

/* A billboard may turn any way about its origin. */
static limn_box placed_bounds(const limn_entry *entry, const limn_box *local, const mat4s *world) {
    if (entry->batch->coat->look.billboard == LIMN_BILLBOARD_OFF)
        return limn_box_transform(local, (const float *)world->raw);
    const vec3s furthest =
        glms_vec3_maxv(glms_vec3_negate(limn_v3(local->min)), limn_v3(local->max));
    const float radius = glms_vec3_norm(furthest) * limn_largest_scale(world), *at = world->raw[3];
    return (limn_box){{at[0] - radius, at[1] - radius, at[2] - radius},
                      {at[0] + radius, at[1] + radius, at[2] + radius}};
}

static limn_box place_instance(const limn_job *job, limn_entry *entry, const limn_box *local,
                               const mat4s *parent, const limn_instance *instance,
                               limn_gpu_instance *out) {
    const mat4s world = glms_mat4_mul(*parent, limn_m4(instance->transform));
    const limn_box bounds = placed_bounds(entry, local, &world);
    put_rows(out->rows, &world);
    memcpy(out->tint, instance->color, sizeof out->tint);
    out->roll = instance->angle;
    out->age = instance->age;
    out->seed = instance->seed;
    out->first_joint = entry->self.first_joint;
    out->water_level = limn_volume_level(job, &bounds);
    if (out == entry->instances)
        entry->mirrored = mirrors(&world);
    return bounds;
}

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

static void order_by_place(limn_sorter *order, const limn_instance *instances, size_t count) {
    limn_box places = limn_box_empty();
    for (size_t i = 0; i < count; i++)
        limn_box_add(&places, limn_v3(instances[i].transform + 12));
    for (order->count = 0; order->count < count;)
        limn_sort_add(order, morton_key(instances[order->count].transform + 12, &places));
    limn_sort(order);
}

static void place_instances(const limn_job *job, limn_entry *entry, const limn_box *local,
                            const mat4s *parent, const limn_instance *instances) {
    limn_sorter *order = &job->plan->instance_order;
    const uint32_t group_size = entry->buffer ? CHUNK_SIZE : 1;
    if (entry->buffer)
        order_by_place(order, instances, entry->count);
    entry->group_count = 0;
    entry->rest_bounds = limn_box_empty();
    for (uint32_t i = 0; i < entry->count; i++) {
        const limn_box bounds = place_instance(
            job, entry, local, parent, &instances[entry->buffer ? order->items[i].index : i],
            &entry->instances[i]);
        limn_box_merge(&entry->rest_bounds, &bounds);
        if (!entry->groups)
            continue;
        if (i % group_size == 0)
            entry->groups[entry->group_count++] = (limn_group){bounds, i, 0};
        limn_group *group = &entry->groups[entry->group_count - 1];
        limn_box_merge(&group->bounds, &bounds);
        group->count++;
    }
    if (!entry->buffer)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, entry->buffer->name);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(entry->count * sizeof *entry->instances),
                    entry->instances);
}

static void pose_joints(limn_plan *plan, const limn_entry *entry) {
    const limn_mesh_data *data = &entry->object->mesh->data;
    const limn_rig *rig = entry->object->placement.rig;
    for (size_t i = 0; i < data->joint_count; i++) {
        const mat4s skin = glms_mat4_mul(limn_m4(rig->pose[data->joints[i].node]),
                                         limn_m4(data->joints[i].joint_from_mesh));
        put_rows(plan->joints[(size_t)entry->self.first_joint + i], &skin);
    }
}

static bool has_moved(const limn_gpu_instance *before, const limn_gpu_instance *now) {
    return limn_hash(0, before->rows, sizeof before->rows) !=
           limn_hash(0, now->rows, sizeof now->rows);
}

static void place_entry(const limn_job *job, limn_entry *entry) {
    limn_plan *plan = job->plan;
    const limn_object *object = entry->object;
    mat4s world;
    limn_placement_at(&object->placement, job->frame->time, plan->scene->loop, (float *)world.raw);
    world = glms_mat4_mul(job->world_from_scene, world);
    const bool skinned = is_skinned(object);
    const limn_box local = skinned ? limn_object_local_bounds(object) : object->mesh->bounds;
    if (skinned)
        pose_joints(plan, entry);
    const limn_gpu_instance before = entry->self;
    put_rows(entry->self.rows, &world);
    entry->count = entry->capacity ? object->instance_count : 1;
    if (entry->capacity == 0) {
        entry->rest_bounds = placed_bounds(entry, &local, &world);
        entry->self.water_level = limn_volume_level(job, &entry->rest_bounds);
        entry->mirrored = mirrors(&world);
    } else if (object->emitter) {
        entry->count = limn_emitter_particles(plan->scene, object, job->frame->time,
                                              plan->particles, entry->capacity);
        place_instances(job, entry, &local, &job->world_from_scene, plan->particles);
    } else if (!entry->baked || entry->baked_revision != object->instance_revision ||
               has_moved(&before, &entry->self)) {
        place_instances(job, entry, &local, &world, object->instances);
        entry->baked = entry->bakes;
        entry->baked_revision = object->instance_revision;
    }
    entry->bounds = entry->rest_bounds;
    entry->mirrored = entry->mirrored && entry->batch->coat->look.billboard == LIMN_BILLBOARD_OFF;
}

static bool show(limn_job *job, limn_entry *entry, limn_error *error) {
    const limn_object *object = entry->object;
    const limn_coat *coat = entry->batch->coat;
    if (object->mesh != entry->batch->mesh->mesh || object->material != coat->material ||
        (!object->emitter && object->instance_count > entry->capacity))
        return limn_fail(
            error,
            "an object's mesh, material or number of instances has changed; call limn_prepare");
    if (object->hidden && coat->look.liquid != LIMN_ON)
        return true;
    place_entry(job, entry);
    entry->shown = !object->hidden && entry->count > 0;
    if (!entry->shown)
        return true;
    const float reach = glm_max(coat->reach, 0);
    for (int i = 0; i < 3; i++) {
        entry->bounds.min[i] -= reach;
        entry->bounds.max[i] += reach;
    }
    limn_box_merge(&job->bounds, &entry->bounds);
    entry->casts = coat->shadow.shader != NULL;
    return true;
}

bool limn_place_entries(limn_job *job, limn_error *error) {
    limn_plan *plan = job->plan;
    const limn_frame *frame = job->frame;
    job->bounds = limn_box_empty();
    bool same = plan->entry_count == plan->scene->object_count;
    for (size_t i = 0; same && i < plan->entry_count; i++) {
        limn_entry *entry = &plan->entries[i];
        entry->shown = false;
        same = entry->object == plan->scene->objects[i];
        if (same && !frame->objects && !show(job, entry, error))
            return false;
    }
    for (size_t i = 0; same && frame->objects && i < frame->object_count; i++) {
        limn_entry *entry = limn_plan_recall(plan, 'E', frame->objects[i], 0);
        same = entry != NULL;
        if (same && !show(job, entry, error))
            return false;
    }
    if (same && plan->joint_image)
        limn_image_fill(plan->joint_image, LIMN_UNIT_POSE, plan->joint_image->desc.width,
                        plan->joint_image->desc.height, plan->joints);
    return same ||
           limn_fail(error,
                     "the scene's objects are not those that were prepared; call limn_prepare");
}
