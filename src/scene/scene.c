/* Making a scene, and adding to and taking from it. */
#include <limn/scene.h>
#include <stdlib.h>

#include "base/counted.h"
#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"
#include "scene/preset.h"
#include "scene/state.h"

limn_scene *limn_scene_create(limn_library *library, limn_error *error) {
    if (!limn_not_null(library, "library", error))
        return NULL;
    limn_scene_state *state = limn_alloc(1, sizeof *state, error);
    if (!state || !(state->lifetime = limn_alloc_counted(sizeof *state->lifetime, error))) {
        free(state);
        return NULL;
    }
    limn_scene *scene = &state->scene;
    *scene = (limn_scene){
        .library = limn_library_retain(library),
        .metres_per_unit = 1,
        .size = {1280, 720},
        .samples = 4,
        .anisotropy = 1,
        .exposure = 1,
        .camera = {.position = {0, 0, 5}, .fov = 45},
        .background = {0, 0, 0, 1},
        .environment_intensity = 1,
        .sun = {.direction = {-1, -1, -0.5F}, .color = {1, 1, 1}, .shadow_distance = 60},
        .wind = {.direction = {1, 0, 0}},
        .player = {.stride = 0.7F},
    };
    return scene;
}

void limn_lifetime_release(limn_lifetime *lifetime) {
    if (limn_release(lifetime))
        limn_free_counted(lifetime);
}

static void destroy_object(limn_object *object) {
    if (limn_state_of_object(object)->listed_at)
        *limn_state_of_object(object)->listed_at = NULL;
    limn_free_own_values(limn_state_of_object(object));
    free(limn_state_of_object(object)->edits);
    free(object->name);
    limn_mesh_release(object->mesh);
    limn_material_release(object->material);
    limn_placement_clear(&object->placement);
    free(object->instances);
    free(object->emitter);
    free(object);
}

static void destroy_light(limn_light *light) {
    if (limn_state_of_light(light)->listed_at)
        *limn_state_of_light(light)->listed_at = NULL;
    limn_placement_clear(&light->placement);
    limn_layer_release(light->flicker);
    free(light);
}

void limn_scene_destroy(limn_scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < scene->driver_count; i++)
        if (scene->drivers[i].destroy)
            scene->drivers[i].destroy(scene->drivers[i].user);
    for (size_t i = 0; i < scene->object_count; i++)
        destroy_object(scene->objects[i]);
    for (size_t i = 0; i < scene->light_count; i++)
        destroy_light(scene->lights[i]);
    for (size_t i = 0; i < scene->volume_count; i++)
        limn_material_release(scene->volumes[i].material);
    limn_free_presets(scene);
    free(scene->drivers);
    limn_list_free(&scene->objects, &limn_state_of_scene(scene)->object_room);
    limn_list_free(&scene->lights, &limn_state_of_scene(scene)->light_room);
    free(scene->volumes);
    free(scene->wind.gusts);
    limn_track_release(scene->camera.path);
    limn_track_release(scene->camera.look_path);
    limn_track_release(scene->player.path);
    limn_material_release(scene->sky);
    limn_material_release(scene->environment);
    limn_layer_release(scene->fog);
    limn_layer_release(scene->caustics);
    limn_stack_clear(&scene->effects);
    limn_stack_clear(&scene->post);
    limn_library_release(scene->library);
    limn_state_of_scene(scene)->lifetime->ended = true;
    limn_lifetime_release(limn_state_of_scene(scene)->lifetime);
    free(scene);
}

limn_object *limn_scene_add_object(limn_scene *scene, limn_mesh *mesh, limn_material *material,
                                   limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(mesh, "mesh", error) ||
        !limn_not_null(material, "material", error))
        return NULL;
    limn_scene_state *owner = limn_state_of_scene(scene);
    limn_object_state *state = limn_alloc(1, sizeof *state, error);
    if (!state || !LIMN_LIST_PUSH(scene->objects, scene->object_count, owner->object_room,
                                  &state->object, error)) {
        free(state);
        return NULL;
    }
    state->serial = owner->objects_made++;
    state->object.mesh = limn_mesh_retain(mesh);
    state->object.material = limn_material_retain(material);
    limn_placement_init(&state->object.placement);
    state->object.placement.z_up = scene->up == LIMN_Z_UP;
    return &state->object;
}

limn_light *limn_scene_add_light(limn_scene *scene, limn_error *error) {
    if (!limn_not_null(scene, "scene", error))
        return NULL;
    limn_scene_state *owner = limn_state_of_scene(scene);
    limn_light_state *state = limn_alloc(1, sizeof *state, error);
    if (!state || !LIMN_LIST_PUSH(scene->lights, scene->light_count, owner->light_room,
                                  &state->light, error)) {
        free(state);
        return NULL;
    }
    state->serial = owner->lights_made++;
    state->light =
        (limn_light){.color = {1, 1, 1}, .intensity = 1, .radius = 10 / scene->metres_per_unit};
    limn_placement_init(&state->light.placement);
    state->light.placement.z_up = scene->up == LIMN_Z_UP;
    return &state->light;
}

bool limn_scene_add_volume(limn_scene *scene, const limn_volume *volume, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(volume, "volume", error))
        return false;
    const limn_volume copy = *volume;
    size_t *capacity = &limn_state_of_scene(scene)->volume_capacity;
    if (!LIMN_PUSH(scene->volumes, scene->volume_count, *capacity, copy, error))
        return false;
    limn_material_retain(copy.material);
    return true;
}

bool limn_scene_add_driver(limn_scene *scene, const limn_driver *driver, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(driver, "driver", error))
        return false;
    size_t *capacity = &limn_state_of_scene(scene)->driver_capacity;
    return LIMN_PUSH(scene->drivers, scene->driver_count, *capacity, *driver, error);
}

limn_scene *limn_scene_split(limn_scene *scene, size_t first_object, size_t first_light,
                             limn_error *error) {
    const size_t objects = scene->object_count - first_object,
                 lights = scene->light_count - first_light;
    limn_scene *part = limn_scene_create(scene->library, error);
    limn_scene_state *from = limn_state_of_scene(scene), *to = limn_state_of_scene(part);
    if (!part || !limn_list_reserve(&part->objects, &to->object_room, 0, objects, error) ||
        !limn_list_reserve(&part->lights, &to->light_room, 0, lights, error)) {
        limn_scene_destroy(part);
        return NULL;
    }
    for (size_t i = 0; i < objects; i++)
        part->objects[part->object_count++] = scene->objects[first_object + i];
    for (size_t i = 0; i < lights; i++)
        part->lights[part->light_count++] = scene->lights[first_light + i];
    scene->object_count = first_object;
    scene->light_count = first_light;
    to->objects_made = from->objects_made;
    to->lights_made = from->lights_made;
    from->objects_made -= objects;
    from->lights_made -= lights;
    return part;
}

/* Finds an item by its serial, destroys `run` of them from there on, and closes the gap. */
#define TAKE_OUT(array, count, room, item, run, state_of, destroy)                                 \
    size_t low = 0, high = (count);                                                                \
    while (low + 1 < high) {                                                                       \
        const size_t middle = (low + high) / 2;                                                    \
        *(state_of((array)[middle])->serial > state_of(item)->serial ? &high : &low) = middle;     \
    }                                                                                              \
    if (low + (run) <= (count) && (array)[low] == (item)) {                                        \
        for (size_t i = 0; i < (run); i++)                                                         \
            destroy((array)[low + i]);                                                             \
        limn_list_close(&(array), &(room), &(count), low, run);                                    \
    }

void limn_scene_remove_objects(limn_scene *scene, const limn_object *first, size_t count) {
    if (!scene || !first)
        return;
    TAKE_OUT(scene->objects, scene->object_count, limn_state_of_scene(scene)->object_room, first,
             count, limn_state_of_object, destroy_object)
}

void limn_scene_remove_lights(limn_scene *scene, const limn_light *first, size_t count) {
    if (!scene || !first)
        return;
    TAKE_OUT(scene->lights, scene->light_count, limn_state_of_scene(scene)->light_room, first,
             count, limn_state_of_light, destroy_light)
}

void limn_scene_remove_object(limn_scene *scene, limn_object *object) {
    limn_scene_remove_objects(scene, object, 1);
}

void limn_scene_remove_light(limn_scene *scene, limn_light *light) {
    limn_scene_remove_lights(scene, light, 1);
}
