/* Where each object and its instances stand in a frame. */
#include "render/frame.h"
#include "scene/emitter.h"
#include "scene/space.h"

enum { MIRRORED_KEY = 1 << 30 }; /* above every Morton key */

/* A mesh's extent in its own terms. */
typedef struct extent {
    limn_box box;
    float radius; /* a billboard's, which may turn any way about its origin; otherwise negative */
} extent;

static void put_rows(float rows[3][4], const mat4s *matrix) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            rows[row][column] = matrix->raw[column][row];
}

static extent extent_of(const limn_entry *entry) {
    const limn_object *object = entry->object;
    const limn_box box =
        limn_is_skinned(object) ? limn_object_local_bounds(object) : object->mesh->bounds;
    if (entry->batch->coat->look.billboard == LIMN_BILLBOARD_OFF)
        return (extent){box, -1};
    return (extent){
        box, glms_vec3_norm(glms_vec3_maxv(glms_vec3_negate(limn_v3(box.min)), limn_v3(box.max)))};
}

static inline limn_box placed_bounds(const extent *local, const mat4s *world) {
    if (local->radius < 0)
        return limn_box_transform(&local->box, (const float *)world->raw);
    const float radius = local->radius * limn_largest_scale(world), *at = world->raw[3];
    return (limn_box){{at[0] - radius, at[1] - radius, at[2] - radius},
                      {at[0] + radius, at[1] + radius, at[2] + radius}};
}

/* Whether something has left the world: it is not a number, or too far off to work with. */
static bool is_lost(const limn_box *box) {
    float size = 0;
    for (int i = 0; i < 3; i++)
        size += fabsf(box->min[i]) + fabsf(box->max[i]);
    return !(size < 1e15F);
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

static void order_by_place(limn_sorter *order, const limn_coat *coat,
                           const limn_instance *instances, size_t count) {
    limn_box places = limn_box_empty();
    for (size_t i = 0; i < count; i++)
        if (glms_vec3_norm2(limn_v3(instances[i].transform + 12)) < 1e12F)
            limn_box_add(&places, limn_v3(instances[i].transform + 12));
    for (order->count = 0; order->count < count;) {
        const mat4s transform = limn_m4(instances[order->count].transform);
        limn_gpu_instance own;
        put_rows(own.rows, &transform);
        limn_sort_add(order, (limn_mirrors(coat, &own) ? MIRRORED_KEY : 0) |
                                 morton_key(transform.raw[3], &places));
    }
    limn_sort(order);
}

static void add_to_group(limn_entry *entry, uint32_t index, const limn_box *bounds, bool mirrored) {
    limn_group *group = entry->groups + entry->group_count;
    if (index > 0 && entry->buffer && group[-1].count < LIMN_CHUNK_SIZE &&
        group[-1].mirrored == mirrored) {
        limn_box_merge(&group[-1].bounds, bounds);
        group[-1].count++;
    } else {
        *group = (limn_group){*bounds, index, 1, mirrored};
        entry->group_count++;
    }
}

static void place_instances(const limn_job *job, limn_entry *entry, const extent *local,
                            const mat4s *parent, const limn_instance *instances) {
    limn_sorter *order = &job->plan->instance_order;
    const limn_coat *coat = entry->batch->coat;
    if (entry->buffer)
        order_by_place(order, coat, instances, entry->count);
    entry->group_count = 0;
    limn_box all = limn_box_empty();
    for (uint32_t i = 0; i < entry->count; i++) {
        const limn_instance *instance = &instances[entry->buffer ? order->items[i].index : i];
        limn_gpu_instance *out = &entry->instances[i];
        mat4s world = glms_mat4_mul(*parent, limn_m4(instance->transform));
        limn_box bounds = placed_bounds(local, &world);
        if (is_lost(&bounds)) {
            world = glms_mat4_zero();
            bounds = limn_box_empty();
        }
        put_rows(out->rows, &world);
        memcpy(out->tint, instance->color, sizeof out->tint);
        out->roll = instance->angle;
        out->age = instance->age;
        out->seed = instance->seed;
        out->first_joint = entry->self.first_joint;
        if (coat->color.reads_level)
            out->water_level = limn_volume_level(job->plan->scene, &bounds);
        limn_box_merge(&all, &bounds);
        /* Chunks go by the order's own key, so that rounding cannot start more than there is room
         * for. */
        if (entry->buffer)
            add_to_group(entry, i, &bounds,
                         limn_mirrors(coat, &entry->self) != (order->items[i].key >= MIRRORED_KEY));
        else if (entry->groups)
            add_to_group(entry, i, &bounds, limn_mirrors(coat, out));
    }
    entry->rest_bounds = all;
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
    bool moved = false;
    for (int i = 0; i < 12; i++)
        moved |= before->rows[i / 4][i % 4] != now->rows[i / 4][i % 4];
    return moved;
}

static void place_entry(const limn_job *job, limn_entry *entry) {
    limn_plan *plan = job->plan;
    const limn_object *object = entry->object;
    mat4s world;
    limn_placement_at(&object->placement, job->frame->time, plan->scene->loop, (float *)world.raw);
    world = glms_mat4_mul(job->world_from_scene, world);
    const extent local = extent_of(entry);
    if (limn_is_skinned(object))
        pose_joints(plan, entry);
    const limn_gpu_instance before = entry->self;
    put_rows(entry->self.rows, &world);
    entry->count = object->instance_count;
    if (entry->capacity == 0) {
        entry->rest_bounds = placed_bounds(&local, &world);
        entry->count = is_lost(&entry->rest_bounds) ? 0 : 1;
        if (entry->batch->coat->color.reads_level)
            entry->self.water_level = limn_volume_level(plan->scene, &entry->rest_bounds);
    } else if (object->emitter) {
        entry->count = limn_emitter_particles(plan->scene, object, job->frame->time,
                                              plan->particles, entry->capacity);
        place_instances(job, entry, &local, &job->world_from_scene, plan->particles);
    } else if (!entry->baked || entry->baked_revision != limn_state_of_object(object)->revision ||
               has_moved(&before, &entry->self)) {
        place_instances(job, entry, &local, &world, object->instances);
        entry->baked = entry->bakes;
        entry->baked_revision = limn_state_of_object(object)->revision;
    }
    entry->bounds = limn_grown(entry->rest_bounds, glm_max(entry->batch->coat->reach, 0));
}

static bool show(limn_job *job, limn_entry *entry, limn_error *error) {
    const limn_object *object = entry->object;
    const limn_coat *coat = entry->batch->coat;
    if (object->mesh != entry->batch->mesh->mesh || object->material != coat->material ||
        entry->emits != (object->emitter != NULL) ||
        (!object->emitter && object->instance_count > entry->capacity))
        return limn_fail(error, "an object's mesh, material, emitter or number of instances has "
                                "changed; call limn_prepare");
    if (object->hidden && coat->look.liquid != LIMN_ON)
        return true;
    place_entry(job, entry);
    entry->shown = !object->hidden && entry->count > 0 && !limn_box_is_empty(&entry->rest_bounds);
    if (!entry->shown)
        return true;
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
