/* What is under water: by a map's volumes if the scene has them, or else by its liquid surfaces. */
#include "render/frame/frame.h"
#include "scene/space.h"

float limn_volume_level(const limn_scene *scene, const limn_box *bounds) {
    float level = -1e4F;
    /* The object's upright axis, in the scene's own terms. */
    const mat4s scene_from_world = limn_scene_from_metres(scene);
    const vec3s center = limn_box_center(bounds);
    const limn_box upright = {{center.x, bounds->min[1], center.z},
                              {center.x, bounds->max[1], center.z}};
    const limn_box axis = limn_box_transform(&upright, (const float *)scene_from_world.raw);
    for (const limn_volume *volume = scene->volumes; volume < scene->volumes + scene->volume_count;
         volume++)
        if (limn_boxes_meet(&volume->box, &axis) && volume->clear)
            level = glm_max(level, volume->level * scene->metres_per_unit);
    return level;
}

static const limn_gpu_instance *instance_of(const limn_entry *entry, size_t index) {
    if (entry->capacity == 0)
        return &entry->self;
    return &entry->instances[entry->buffer ? entry->places[index] : index];
}

static void redraw_map(limn_plan *plan) {
    limn_box bounds = limn_box_empty();
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < plan->room.liquid_count && i <= UINT16_MAX; i++) {
            const limn_entry *entry = plan->room.liquids[i];
            for (size_t k = 0; !entry->object->hidden && k < entry->count; k++) {
                const mat4s world = limn_instance_matrix(instance_of(entry, k));
                const limn_box box =
                    limn_box_transform(&entry->object->mesh->bounds, (const float *)world.raw);
                limn_box_merge(&bounds, &box);
                if (pass == 1)
                    limn_water_map_add(plan->water_map, entry->object->mesh,
                                       (const float *)world.raw, (uint16_t)i);
            }
        }
        if (pass == 0)
            limn_water_map_clear(plan->water_map, &bounds);
    }
    limn_image_fill(plan->water_image, LIMN_UNIT_WATER, LIMN_WATER_MAP_SIZE, LIMN_WATER_MAP_SIZE,
                    plan->water_map->levels);
}

static void update_map(limn_job *job) {
    limn_plan *plan = job->plan;
    uint64_t contents =
        limn_hash(LIMN_HASH_START, &(uintptr_t){(uintptr_t)plan->water_map}, sizeof(uintptr_t));
    for (size_t i = 0; i < plan->room.liquid_count; i++) {
        const limn_entry *entry = plan->room.liquids[i];
        const uint64_t fields[] = {entry->serial, (uintptr_t)entry->kind, entry->object->hidden,
                                   limn_state_of_object(entry->object)->revision};
        contents = limn_hash(contents, fields, sizeof fields);
        contents = limn_hash(contents, entry->self.rows, sizeof entry->self.rows);
    }
    if (plan->water_image->contents != contents)
        redraw_map(plan);
    plan->water_image->contents = contents;

    const limn_box *bounds = &plan->water_map->bounds;
    const vec3s size = glms_vec3_maxv(limn_box_size(bounds), glms_vec3_fill(1e-6F));
    if (!limn_box_is_empty(bounds))
        job->uniforms.water =
            (vec4s){{1 / size.x, 1 / size.z, -bounds->min[0] / size.x, -bounds->min[2] / size.z}};
}

/* The level of the waves over the camera, where they could reach it. */
static float surface_over_camera(limn_job *job) {
    limn_plan *plan = job->plan;
    const vec3s eye = job->eye.position;
    uint16_t owner = 0;
    const float level = limn_water_map_level(plan->water_map, eye.x, eye.z, &owner);
    if (level <= LIMN_DRY)
        return level;
    const limn_entry *entry = plan->room.liquids[owner];
    const limn_variant *variant = job->liquid = entry->batch->variant;
    if (variant->reach >= 0 && fabsf(eye.y - level) > variant->reach)
        return level;
    limn_mover movers[LIMN_MAX_LAYERS];
    for (size_t i = 0; i < variant->stack.count; i++)
        movers[i] =
            (limn_mover){variant->stack.layers[i]->machine, variant->stack.members[i].program};
    return limn_moved_height(plan->scene, entry->object, job->frame->time, movers,
                             variant->stack.count, limn_xyz(eye.x, level, eye.z), &plan->scratch);
}

float limn_update_water(limn_job *job) {
    limn_plan *plan = job->plan;
    const limn_scene *scene = plan->scene;
    float level = LIMN_DRY;
    if (plan->water_map) {
        update_map(job);
        level = surface_over_camera(job);
    }
    limn_box eye = limn_box_empty();
    limn_box_add(&eye, job->eye.in_scene);
    for (size_t i = 0; i < scene->volume_count; i++) {
        if (limn_boxes_meet(&scene->volumes[i].box, &eye)) {
            level = scene->volumes[i].level * scene->metres_per_unit;
            job->liquid = limn_find_variant(plan, scene->volumes[i].material, LIMN_FOR_VOLUME, 0);
        }
    }
    const float depth = job->eye.ortho ? 0 : glm_max(level - job->eye.position.y, 0);
    plan->moment.state.names[LIMN_NAME_CAMERA_WATER_DEPTH].v[0] = depth;
    job->liquid = depth > 0 ? job->liquid : NULL;
    return fabsf(level - job->eye.position.y);
}
