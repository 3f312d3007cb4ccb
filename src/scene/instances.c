/* An object's instances, and the record of changes that lets a renderer send only those. */
#include <stdlib.h>

#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"
#include "scene/state.h"

static bool reserve(limn_object *object, size_t count, limn_error *error) {
    return limn_reserve(&object->instances, &limn_state_of_object(object)->instance_capacity, count,
                        sizeof *object->instances, error);
}

static void note_tint(limn_object_state *state, const limn_instance *instance) {
    for (int i = 0; i < 4; i++)
        state->tinted |= instance->color[i] != 1;
}

static void note_whole(limn_object *object, size_t count) {
    limn_object_state *state = limn_state_of_object(object);
    object->instanced = true;
    object->instance_count = count;
    state->whole_revision = ++state->revision;
    for (size_t i = 0; i < count && !state->tinted; i++)
        note_tint(state, &object->instances[i]);
    limn_trim_own_values(state, count);
}

void limn_note_edit(limn_object *object, size_t index) {
    limn_object_state *state = limn_state_of_object(object);
    if (!state->edits)
        state->edits = limn_alloc(LIMN_EDIT_LOG, sizeof *state->edits, NULL);
    state->revision++;
    if (state->edits)
        state->edits[state->revision % LIMN_EDIT_LOG] = (uint32_t)index;
    else
        state->whole_revision = state->revision;
}

bool limn_object_set_instances(limn_object *object, const limn_instance *instances, size_t count,
                               limn_error *error) {
    if (!limn_not_null(object, "object", error) ||
        (count && !limn_not_null(instances, "array", error)) || !reserve(object, count, error))
        return false;
    if (count > 0)
        memmove(object->instances, instances, count * sizeof *instances);
    note_whole(object, count);
    return true;
}

bool limn_object_set_transforms(limn_object *object, const float *matrices, size_t count,
                                limn_error *error) {
    if (!limn_not_null(object, "object", error) ||
        (count && !limn_not_null(matrices, "array", error)) || !reserve(object, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        limn_instance *made = &object->instances[i];
        *made = (limn_instance){.color = {1, 1, 1, 1}, .seed = limn_random(0, i)};
        memcpy(made->transform, matrices + 16 * i, sizeof made->transform);
    }
    note_whole(object, count);
    return true;
}

bool limn_object_set_instance(limn_object *object, size_t index, const limn_instance *instance,
                              limn_error *error) {
    if (!limn_not_null(object, "object", error) || !limn_not_null(instance, "instance", error))
        return false;
    if (index > object->instance_count)
        return limn_fail(error, "there is no instance %zu among %zu", index,
                         object->instance_count);
    const limn_instance copy = *instance;
    if (!reserve(object, index + 1, error))
        return false;
    object->instanced = true;
    object->instances[index] = copy;
    object->instance_count += index == object->instance_count;
    note_tint(limn_state_of_object(object), &copy);
    limn_note_edit(object, index);
    return true;
}

void limn_object_remove_instance(limn_object *object, size_t index) {
    if (!object || index >= object->instance_count)
        return;
    const size_t last = --object->instance_count;
    object->instances[index] = object->instances[last];
    limn_move_own_values(limn_state_of_object(object), last, index);
    limn_note_edit(object, index);
    limn_note_edit(object, last);
}
