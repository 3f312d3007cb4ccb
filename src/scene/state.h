/* What scenes, objects and lights keep besides their public fields, which come first. */
#ifndef LIMN_SCENE_STATE_H
#define LIMN_SCENE_STATE_H

#include <limn/scene.h>

#include "base/list.h"
#include "base/table.h"

enum { LIMN_EDIT_LOG = 256 };

/* Outlives its scene for as long as a renderer holds it, so no other scene can be mistaken for it.
 */
typedef struct limn_lifetime {
    bool ended;
} limn_lifetime;

typedef struct limn_scene_state {
    limn_scene scene;
    limn_lifetime *lifetime;
    limn_list_room object_room, light_room, copy_room;
    size_t volume_capacity, driver_capacity, gust_capacity;
    uint64_t objects_made, lights_made;
    limn_table presets; /* the built-in ones that it has read, by name */
    uint64_t copies_made;
    double drawn_time; /* of the last frame, or 0 */
    size_t copy_count;
    struct limn_preset_copy **copies; /* the placed presets, in order of their handles */
} limn_scene_state;

/* One parameter's values for an object and its instances. Where none is set, x is not a number. */
typedef struct limn_own_values {
    limn_layer *layer;
    size_t param;
    limn_vec4 of_object;
    size_t count, capacity;
    limn_vec4 *of_instances; /* those from `count` on are not set */
    size_t below_one;        /* how many of them have an x under 1 */
} limn_own_values;

typedef struct limn_object_state {
    limn_object object;
    uint64_t serial; /* rises along the scene's list, and gives the object its seed */
    size_t instance_capacity;
    bool tinted; /* some instance is not white, or has not been */
    /* Every change to the instances counts. Those after `whole_revision` changed one each, and
     * `edits` has the latest, at their revision modulo its length. */
    uint64_t revision, whole_revision;
    uint32_t *edits;
    size_t own_count, own_capacity;
    limn_own_values *own;
    limn_object **listed_at; /* in a placed preset, to be cleared if the object goes first */
} limn_object_state;

typedef struct limn_light_state {
    limn_light light;
    uint64_t serial;
    limn_light **listed_at; /* as an object's */
} limn_light_state;

static inline limn_scene_state *limn_state_of_scene(const limn_scene *scene) {
    return (limn_scene_state *)scene;
}

static inline limn_object_state *limn_state_of_object(const limn_object *object) {
    return (limn_object_state *)object;
}

static inline limn_light_state *limn_state_of_light(const limn_light *light) {
    return (limn_light_state *)light;
}

static inline bool limn_is_skinned(const limn_object *object) {
    return object->mesh->data.joint_count > 0 && object->placement.rig;
}

static inline bool limn_has_instance_values(const limn_object *object) {
    const limn_object_state *state = limn_state_of_object(object);
    for (size_t i = 0; i < state->own_count; i++)
        if (state->own[i].count > 0)
            return true;
    return false;
}

void limn_lifetime_release(limn_lifetime *lifetime);
/* Each removes `count` neighbours in the scene's list, and moves the rest of it only once. */
void limn_scene_remove_objects(limn_scene *scene, const limn_object *first, size_t count);
void limn_scene_remove_lights(limn_scene *scene, const limn_light *first, size_t count);
/* Moves the objects and lights from these on into a new scene, as if they had never been added. */
limn_scene *limn_scene_split(limn_scene *scene, size_t first_object, size_t first_light,
                             limn_error *error);

/* instances.c */
void limn_note_edit(limn_object *object, size_t index);

/* own_values.c */
void limn_free_own_values(limn_object_state *state);
/* Instance `from`, which was the last, has taken the place of `to`. */
void limn_move_own_values(limn_object_state *state, size_t from, size_t to);
/* Forgets those of the instances from `count` on. */
void limn_trim_own_values(limn_object_state *state, size_t count);
/* Whether it or an instance has an alpha of its own that calls for a blend its material lacks. */
bool limn_is_faded(const limn_object *object);
bool limn_instance_has_values(const limn_object_state *state, size_t instance);
/* An instance's value, or else its object's, or else NULL. */
const float *limn_own_value(const limn_own_values *values, size_t instance);

#endif
