/* Adding, moving and removing copies of a preset. */
#include <stdlib.h>

#include "base/counted.h"
#include "base/error.h"
#include "base/memory.h"
#include "material/layer.h"
#include "scene/copy.h"
#include "scene/emitter.h"
#include "scene/flash.h"
#include "scene/preset.h"
#include "scene/space.h"
#include "scene/state.h"

limn_preset *limn_preset_retain(limn_preset *preset) {
    return limn_retain(preset);
}

void limn_preset_release(limn_preset *preset) {
    if (!limn_release(preset))
        return;
    limn_scene_destroy(preset->parts);
    limn_free_counted(preset);
}

double limn_preset_duration(const limn_preset *preset) {
    return preset ? preset->duration : 0;
}

/* Where a handle is in the scene's list, or would be. */
static size_t index_of(const limn_scene_state *state, limn_placed placed) {
    size_t low = 0, high = state->copy_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (state->copies[middle]->handle < placed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

limn_preset_copy *limn_find_copy(const limn_scene *scene, limn_placed placed) {
    if (!scene)
        return NULL;
    const limn_scene_state *state = limn_state_of_scene(scene);
    const size_t index = index_of(state, placed);
    limn_preset_copy *copy = index < state->copy_count ? state->copies[index] : NULL;
    return copy && copy->handle == placed && !copy->ended ? copy : NULL;
}

static void free_copy(limn_preset_copy *copy) {
    const limn_scene *parts = copy->preset->parts;
    for (size_t i = 0; copy->parts && i < parts->object_count + parts->light_count; i++)
        limn_track_release(copy->parts[i].path);
    limn_preset_release(copy->preset);
    free(copy->objects);
    free(copy->lights);
    free(copy->parts);
    free(copy);
}

/* A copy's parts were added together, so those that are left are neighbours in the scene. */
void limn_destroy_copy(limn_scene *scene, limn_preset_copy *copy) {
    const limn_scene *parts = copy->preset->parts;
    const limn_object *first_object = NULL;
    const limn_light *first_light = NULL;
    size_t objects = 0, lights = 0;
    for (size_t i = 0; i < parts->object_count; i++)
        if (copy->objects[i] && objects++ == 0)
            first_object = copy->objects[i];
    for (size_t i = 0; i < parts->light_count; i++)
        if (copy->lights[i] && lights++ == 0)
            first_light = copy->lights[i];
    limn_scene_remove_objects(scene, first_object, objects);
    limn_scene_remove_lights(scene, first_light, lights);
    free_copy(copy);
}

static void release_preset(void *preset) {
    limn_preset_release(preset);
}

void limn_free_presets(limn_scene *scene) {
    limn_scene_state *state = limn_state_of_scene(scene);
    for (size_t i = 0; i < state->copy_count; i++)
        free_copy(state->copies[i]);
    limn_list_free(&state->copies, &state->copy_room);
    limn_table_free(&state->presets, release_preset);
}

static void move_part(const limn_scene *scene, limn_placement *placement,
                      const limn_copied_part *part, const limn_placement *original,
                      const mat4s *whole) {
    placement->z_up = scene->up == LIMN_Z_UP;
    limn_put16(placement->transform, glms_mat4_mul(*whole, limn_m4(original->transform)));
    for (size_t i = 0; part->path && i < part->path->key_count; i++)
        limn_put3(part->path->keys[i].value,
                  limn_apply(whole, limn_v3(original->path->keys[i].value), 0));
}

static void move_copy(const limn_scene *scene, limn_preset_copy *copy, mat4s transform) {
    const limn_scene *parts = copy->preset->parts;
    const mat4s whole = glms_mat4_mul(transform, limn_scene_from_metres(scene));
    for (size_t i = 0; i < parts->object_count; i++) {
        limn_object *object = copy->objects[i];
        const limn_placement *original = &parts->objects[i]->placement;
        if (!object)
            continue;
        move_part(scene, &object->placement, &copy->parts[i], original, &whole);
        /* An emitter converts its own metres to the scene's terms, so that is undone here. */
        if (object->emitter)
            limn_put16(object->placement.offset,
                       glms_mat4_mul(limn_m4(original->offset), limn_scene_to_metres(scene)));
    }
    for (size_t i = 0; i < parts->light_count; i++) {
        limn_light *light = copy->lights[i];
        if (!light)
            continue;
        move_part(scene, &light->placement, &copy->parts[parts->object_count + i],
                  &parts->lights[i]->placement, &whole);
        light->radius = parts->lights[i]->radius * limn_largest_scale(&whole);
    }
}

/* Delays the parts of one copy. Those of a model are listed together, and go on sharing a rig. */
typedef struct delayer {
    double delay;
    const limn_rig *original;
    limn_rig *delayed; /* borrowed from the last part that had a rig */
} delayer;

/* A copy of a track, which begins later unless it repeats. */
static limn_track *delay_track(const limn_track *from, double delay, limn_error *error) {
    limn_track *track =
        limn_track_create(from->keys, from->key_count, from->easing, from->period, error);
    for (size_t i = 0; track && from->period == 0 && i < from->key_count; i++)
        track->keys[i].time += delay;
    return track;
}

static bool own_path(limn_placement *placement, limn_copied_part *part, double delay,
                     limn_error *error) {
    limn_track *shared = placement->path;
    if (!shared)
        return true;
    part->path = delay_track(shared, delay, error);
    if (!part->path)
        return false;
    placement->path = limn_track_retain(part->path);
    limn_track_release(shared);
    return true;
}

static bool delay_rig(limn_placement *placement, delayer *later, limn_error *error) {
    limn_rig *shared = placement->rig;
    if (!shared || later->delay == 0)
        return true;
    if (shared == later->original)
        limn_rig_retain(later->delayed);
    else
        later->delayed = limn_rig_copy(shared, -later->delay * shared->speed, error);
    later->original = shared;
    placement->rig = later->delayed;
    limn_rig_release(shared);
    return placement->rig != NULL;
}

/* A flicker whose keys end is a flash, which each copy has at its own time. */
static bool delay_flash(limn_light *light, double delay, limn_error *error) {
    limn_layer *shared = light->flicker;
    if (limn_flash_end(light) <= 0 || delay == 0)
        return true;
    light->flicker = limn_layer_copy(shared, error);
    bool ok = light->flicker != NULL;
    for (size_t i = 0; ok && i < shared->effect->param_count; i++) {
        if (!shared->tracks[i])
            continue;
        limn_track_release(light->flicker->tracks[i]);
        light->flicker->tracks[i] = delay_track(shared->tracks[i], delay, error);
        ok = light->flicker->tracks[i] != NULL;
    }
    limn_layer_release(shared);
    return ok;
}

static bool copy_parts(limn_scene *scene, limn_preset_copy *copy, double delay, limn_error *error) {
    const limn_scene *parts = copy->preset->parts;
    limn_copied_part *part = copy->parts;
    delayer later = {.delay = delay};
    for (size_t i = 0; i < parts->object_count; i++, part++) {
        limn_object *object = limn_scene_copy_object(scene, parts->objects[i], error);
        if (!object)
            return false;
        copy->objects[i] = object;
        limn_state_of_object(object)->listed_at = &copy->objects[i];
        if (object->emitter)
            object->emitter->particles.seed += (uint32_t)(copy->handle - 1);
        if (!own_path(&object->placement, part, delay, error) ||
            !delay_rig(&object->placement, &later, error))
            return false;
    }
    for (size_t i = 0; i < parts->light_count; i++, part++) {
        limn_light *light = limn_scene_copy_light(scene, parts->lights[i], error);
        if (!light)
            return false;
        copy->lights[i] = light;
        limn_state_of_light(light)->listed_at = &copy->lights[i];
        if (!own_path(&light->placement, part, delay, error) ||
            !delay_rig(&light->placement, &later, error) || !delay_flash(light, delay, error))
            return false;
    }
    return true;
}

static limn_preset_copy *create_copy(limn_preset *preset, limn_placed handle, limn_error *error) {
    const size_t objects = preset->parts->object_count, lights = preset->parts->light_count;
    limn_preset_copy *copy = limn_alloc(1, sizeof *copy, error);
    if (!copy)
        return NULL;
    *copy = (limn_preset_copy){.handle = handle,
                               .preset = limn_preset_retain(preset),
                               .objects = limn_alloc(objects, sizeof *copy->objects, error),
                               .lights = limn_alloc(lights, sizeof *copy->lights, error),
                               .parts = limn_alloc(objects + lights, sizeof *copy->parts, error),
                               .start = -INFINITY,
                               .emitters_shown = true,
                               .meshes_shown = true,
                               .brightness = 1};
    copy->stop = copy->fade_start = copy->fade_end = copy->end = INFINITY;
    if (copy->objects && copy->lights && copy->parts)
        return copy;
    free_copy(copy);
    return NULL;
}

limn_preset_copy *limn_add_copy(limn_scene *scene, limn_preset *preset, const limn_vec3 position,
                                double delay, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(preset, "preset", error) ||
        !limn_not_null(position, "position", error))
        return NULL;
    if (!isfinite(position[0]) || !isfinite(position[1]) || !isfinite(position[2])) {
        limn_fail(error, "a preset's position is not finite");
        return NULL;
    }
    limn_scene_state *state = limn_state_of_scene(scene);
    limn_preset_copy *copy = create_copy(preset, ++state->copies_made, error);
    if (!copy)
        return NULL;
    if (!copy_parts(scene, copy, delay, error) ||
        !LIMN_LIST_PUSH(state->copies, state->copy_count, state->copy_room, copy, error)) {
        limn_destroy_copy(scene, copy);
        return NULL;
    }
    move_copy(scene, copy, glms_translate_make(limn_v3(position)));
    return copy;
}

limn_placed limn_preset_place(limn_preset *preset, limn_scene *scene, const limn_vec3 position,
                              limn_error *error) {
    const double now = scene && scene->loop == 0 ? limn_state_of_scene(scene)->drawn_time : 0;
    const limn_preset_copy *copy = limn_add_copy(scene, preset, position, now, error);
    if (!copy)
        return 0;
    for (size_t i = 0; i < preset->parts->object_count; i++) {
        limn_emitter *emitter = copy->objects[i]->emitter;
        if (emitter && limn_has_start(&emitter->particles))
            emitter->particles.start += now;
    }
    return copy->handle;
}

void limn_placed_move(limn_scene *scene, limn_placed placed, const limn_mat4 transform) {
    limn_preset_copy *copy = limn_find_copy(scene, placed);
    if (copy && transform)
        move_copy(scene, copy, limn_m4(transform));
}

void limn_placed_jump(limn_scene *scene, limn_placed placed, const limn_mat4 transform) {
    limn_placed_move(scene, placed, transform);
    const limn_placed_parts parts = limn_placed_get_parts(scene, placed);
    for (size_t i = 0; i < parts.object_count; i++)
        limn_object_jump(parts.objects[i]);
}

void limn_placed_remove(limn_scene *scene, limn_placed placed) {
    limn_preset_copy *copy = limn_find_copy(scene, placed);
    if (!copy)
        return;
    limn_scene_state *state = limn_state_of_scene(scene);
    limn_list_close(&state->copies, &state->copy_room, &state->copy_count, index_of(state, placed),
                    1);
    limn_destroy_copy(scene, copy);
}

bool limn_placed_exists(const limn_scene *scene, limn_placed placed) {
    return limn_find_copy(scene, placed) != NULL;
}

limn_placed_parts limn_placed_get_parts(const limn_scene *scene, limn_placed placed) {
    const limn_preset_copy *copy = limn_find_copy(scene, placed);
    if (!copy)
        return (limn_placed_parts){0};
    const limn_scene *parts = copy->preset->parts;
    return (limn_placed_parts){parts->object_count, copy->objects, parts->light_count,
                               copy->lights};
}

limn_object *limn_placed_find(const limn_scene *scene, limn_placed placed, const char *name) {
    const limn_placed_parts parts = limn_placed_get_parts(scene, placed);
    for (size_t i = 0; name && i < parts.object_count; i++) {
        limn_object *object = parts.objects[i];
        if (object && object->name && strcmp(object->name, name) == 0)
            return object;
    }
    return NULL;
}
