/* Fills the table that vertex shaders look things up in. */
#include "render/frame/frame.h"

float limn_table_joints(limn_plan *plan, const limn_object *object) {
    limn_room *room = &plan->room;
    const limn_mesh_data *data = &object->mesh->data;
    const size_t first = room->texel_count;
    for (size_t i = 0; i < data->joint_count; i++, room->texel_count += 3) {
        const mat4s skin = glms_mat4_mul(limn_m4(object->placement.rig->pose[data->joints[i].node]),
                                         limn_m4(data->joints[i].joint_from_mesh));
        limn_put_rows(room->table + room->texel_count, &skin);
    }
    return (float)first;
}

static const float *own_value(const limn_object_state *state, const limn_varied *varied,
                              size_t instance) {
    for (size_t i = 0; i < state->own_count; i++)
        if (state->own[i].layer == varied->layer && state->own[i].param == varied->param)
            return limn_own_value(&state->own[i], instance);
    return NULL;
}

/* A baked list has a place for its object, then one for each instance. */
static size_t kept_place(const limn_entry *entry, size_t instance) {
    return entry->kept_at + (instance == SIZE_MAX ? 0 : 1 + instance) * limn_own_texels(entry);
}

/* One texel has a bit for each value that is there, and the values follow it. */
static float put_values(limn_room *room, const limn_entry *entry, size_t instance) {
    const limn_pipeline *pipeline = &entry->batch->variant->color;
    const size_t first = entry->kept_at ? kept_place(entry, instance) : room->texel_count;
    unsigned present = 0;
    for (int i = 0; i < pipeline->varied_count; i++) {
        const float *value =
            own_value(limn_state_of_object(entry->object), &pipeline->varied[i], instance);
        if (value)
            memcpy(room->table[first + 1 + (size_t)i], value, sizeof *room->table);
        present |= value ? 1U << i : 0;
    }
    room->table[first][0] = (float)present;
    room->texel_count += entry->kept_at ? 0 : limn_own_texels(entry);
    return (float)first;
}

static void send(const limn_room *room, size_t first, size_t count) {
    limn_image_patch(room->table_image, LIMN_UNIT_TABLE, first, count, *room->table);
}

float limn_table_object_values(limn_plan *plan, const limn_entry *entry) {
    const bool has_any = entry->own_count > 0 && limn_own_texels(entry) > 0;
    if (!has_any && (!entry->kept_at || entry->baked))
        return (float)entry->kept_at;
    const float first = put_values(&plan->room, entry, SIZE_MAX);
    if (entry->kept_at)
        send(&plan->room, entry->kept_at, limn_own_texels(entry));
    return first;
}

float limn_table_instance_values(limn_plan *plan, const limn_entry *entry, size_t instance) {
    if (limn_own_texels(entry) == 0 ||
        !limn_instance_has_values(limn_state_of_object(entry->object), instance))
        return entry->self.own_values;
    return put_values(&plan->room, entry, instance);
}

void limn_send_instance_values(const limn_plan *plan, const limn_entry *entry, size_t first,
                               size_t count) {
    if (entry->kept_at && limn_has_instance_values(entry->object))
        send(&plan->room, kept_place(entry, first), count * limn_own_texels(entry));
}

void limn_send_table(const limn_plan *plan) {
    const limn_room *room = &plan->room;
    send(room, 1 + room->kept_texels, room->texel_count - 1 - room->kept_texels);
}
