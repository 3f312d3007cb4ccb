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

/* One texel has a bit for each value that is there, and the values follow it. */
float limn_table_own_values(limn_plan *plan, const limn_entry *entry, size_t instance) {
    limn_room *room = &plan->room;
    const limn_pipeline *pipeline = &entry->batch->variant->color;
    limn_vec4 *texels = room->table + room->texel_count;
    unsigned present = 0;
    for (int i = 0; i < pipeline->varied_count; i++) {
        const float *value =
            own_value(limn_state_of_object(entry->object), &pipeline->varied[i], instance);
        if (value)
            memcpy(texels[1 + i], value, sizeof *texels);
        present |= value ? 1U << i : 0;
    }
    if (!present)
        return 0;
    texels[0][0] = (float)present;
    room->texel_count += 1 + (size_t)pipeline->varied_count;
    return (float)(texels - room->table);
}

void limn_send_table(const limn_plan *plan) {
    const limn_room *room = &plan->room;
    const int count = room->texel_count > 1 ? (int)room->texel_count : 0;
    limn_image_fill(room->table_image, LIMN_UNIT_TABLE,
                    count < LIMN_TABLE_WIDTH ? count : LIMN_TABLE_WIDTH,
                    (count + LIMN_TABLE_WIDTH - 1) / LIMN_TABLE_WIDTH, room->table);
}
