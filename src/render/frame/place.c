/* Where each object stands in a frame. */
#include "render/frame/frame.h"

static limn_mesh_extent extent_of(const limn_entry *entry) {
    const limn_object *object = entry->object;
    const limn_box box =
        limn_is_skinned(object) ? limn_object_local_bounds(object) : object->mesh->bounds;
    if (entry->batch->variant->look.billboard == LIMN_BILLBOARD_OFF)
        return (limn_mesh_extent){box, -1};
    return (limn_mesh_extent){
        box, glms_vec3_norm(glms_vec3_maxv(glms_vec3_negate(limn_v3(box.min)), limn_v3(box.max)))};
}

static bool has_moved(const limn_gpu_instance *before, const limn_gpu_instance *now) {
    bool moved = false;
    for (int i = 0; i < 12; i++)
        moved |= before->rows[i / 4][i % 4] != now->rows[i / 4][i % 4];
    return moved;
}

static void place_instances(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                            const mat4s *world, bool moved) {
    const uint64_t revision = limn_state_of_object(entry->object)->revision;
    entry->count = entry->object->instance_count;
    if (!entry->baked || moved ||
        (entry->baked_revision != revision && !limn_patch_list(job, entry, local, world)))
        limn_place_list(job, entry, local, world, entry->object->instances);
    entry->baked = entry->bakes;
    entry->baked_revision = revision;
}

static void place_entry(const limn_job *job, limn_entry *entry) {
    limn_plan *plan = job->plan;
    const limn_object *object = entry->object;
    limn_gpu_instance *self = &entry->self;
    mat4s world;
    limn_placement_at(&object->placement, job->frame->time, plan->scene->loop, (float *)world.raw);
    world = glms_mat4_mul(job->world_from_scene, world);
    const limn_mesh_extent local = extent_of(entry);
    const limn_gpu_instance before = *self;
    limn_put_rows(self->rows, &world);
    self->first_joint = limn_is_skinned(object) ? limn_table_joints(plan, object) : 0;
    self->own_values = limn_table_object_values(plan, entry);
    if (entry->capacity == 0) {
        entry->rest_bounds = limn_placed_bounds(&local, &world);
        entry->count = limn_box_is_empty(&entry->rest_bounds) ? 0 : 1;
        entry->largest_scale = entry->batch->variant->moves ? limn_largest_scale(&world) : 0;
        if (entry->batch->variant->color.reads_level)
            self->water_level = limn_volume_level(plan->scene, &entry->rest_bounds);
    } else if (object->emitter) {
        limn_place_emitter(job, entry, &local);
    } else {
        place_instances(job, entry, &local, &world, has_moved(&before, self));
    }
}

static void note_variant(limn_plan *plan, const limn_entry *entry) {
    limn_variant *variant = entry->batch->variant;
    if (variant->frame != plan->frame) {
        variant->frame = plan->frame;
        variant->tallest = 0;
        plan->room.shown[plan->room.shown_count++] = variant;
    }
    /* Whichever way up its mesh was made, the object is no taller than this. */
    if (variant->moves) {
        const float size = glms_vec3_max(limn_box_size(&entry->object->mesh->bounds));
        variant->tallest = glm_max(variant->tallest, size * entry->largest_scale);
    }
}

/* A liquid that is not drawn is still placed, for what lies under it. */
static void place(limn_job *job, limn_entry *entry, bool is_drawn) {
    limn_room *room = &job->plan->room;
    const bool is_liquid = entry->batch->variant->look.liquid == LIMN_ON;
    entry->shown = false;
    if (entry->object->emitter)
        limn_emitter_note(entry->object, job->frame->time);
    if (!is_drawn && !is_liquid)
        return;
    place_entry(job, entry);
    note_variant(job->plan, entry);
    if (is_liquid)
        room->liquids[room->liquid_count++] = entry;
    entry->shown = is_drawn && entry->count > 0 && !limn_box_is_empty(&entry->rest_bounds);
    entry->casts = entry->batch->variant->shadow.shader != NULL;
}

void limn_place_entries(limn_job *job) {
    limn_plan *plan = job->plan;
    const limn_frame *frame = job->frame;
    plan->room.shown_count = plan->room.liquid_count = 0;
    plan->room.texel_count = 1 + plan->room.kept_texels;
    for (size_t i = 0; frame->objects && i < frame->object_count; i++)
        limn_entry_of(plan, frame->objects[i])->listed = plan->frame;
    for (size_t i = 0; i < plan->entry_count; i++) {
        limn_entry *entry = plan->entries[i];
        place(job, entry,
              !entry->object->hidden && (!frame->objects || entry->listed == plan->frame));
    }
}

void limn_bound_entries(limn_job *job) {
    const limn_plan *plan = job->plan;
    job->bounds = limn_box_empty();
    for (size_t i = 0; i < plan->entry_count; i++) {
        limn_entry *entry = plan->entries[i];
        entry->bounds = limn_grown(entry->rest_bounds, glm_max(entry->batch->variant->reach, 0));
        if (entry->shown)
            limn_box_merge(&job->bounds, &entry->bounds);
    }
}
