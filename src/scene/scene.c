/* Making a scene, and adding to and taking from it. */
#include <limn/scene.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"

limn_scene *limn_scene_create(limn_library *library, limn_error *error) {
    limn_scene *scene = limn_alloc(1, sizeof *scene, error);
    if (!scene)
        return NULL;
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

static void destroy_object(limn_object *object) {
    free(object->name);
    limn_mesh_release(object->mesh);
    limn_material_release(object->material);
    limn_placement_clear(&object->placement);
    free(object->instances);
    free(object->emitter);
    free(object);
}

static void destroy_light(limn_light *light) {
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
    free(scene->drivers);
    free(scene->objects);
    free(scene->lights);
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
    free(scene);
}

limn_object *limn_scene_add_object(limn_scene *scene, limn_mesh *mesh, limn_material *material,
                                   limn_error *error) {
    if (!mesh || !material) {
        limn_fail(error, "an object needs a mesh and a material");
        return NULL;
    }
    limn_object *object = limn_alloc(1, sizeof *object, error);
    if (!object ||
        !LIMN_PUSH(scene->objects, scene->object_count, scene->object_capacity, object, error)) {
        free(object);
        return NULL;
    }
    object->mesh = limn_mesh_retain(mesh);
    object->material = limn_material_retain(material);
    limn_placement_init(&object->placement);
    return object;
}

limn_light *limn_scene_add_light(limn_scene *scene, limn_error *error) {
    limn_light *light = limn_alloc(1, sizeof *light, error);
    if (!light ||
        !LIMN_PUSH(scene->lights, scene->light_count, scene->light_capacity, light, error)) {
        free(light);
        return NULL;
    }
    *light =
        (limn_light){.color = {1, 1, 1}, .intensity = 1, .radius = 10 / scene->metres_per_unit};
    limn_placement_init(&light->placement);
    return light;
}

bool limn_scene_add_volume(limn_scene *scene, const limn_volume *volume, limn_error *error) {
    const limn_volume copy = *volume;
    if (!LIMN_PUSH(scene->volumes, scene->volume_count, scene->volume_capacity, copy, error))
        return false;
    limn_material_retain(copy.material);
    return true;
}

bool limn_scene_add_driver(limn_scene *scene, const limn_driver *driver, limn_error *error) {
    return LIMN_PUSH(scene->drivers, scene->driver_count, scene->driver_capacity, *driver, error);
}

/* Searches from the end, where what comes and goes in a game usually is. */
#define TAKE_OUT(array, count, item, destroy)                                                      \
    for (size_t after = 0; after < (count); after++) {                                             \
        const size_t index = (count)-1 - after;                                                    \
        if ((array)[index] == (item)) {                                                            \
            memmove(&(array)[index], &(array)[index + 1], after * sizeof *(array));                \
            (count)--;                                                                             \
            destroy(item);                                                                         \
            break;                                                                                 \
        }                                                                                          \
    }

void limn_scene_remove_object(limn_scene *scene, limn_object *object) {
    TAKE_OUT(scene->objects, scene->object_count, object, destroy_object)
}

void limn_scene_remove_light(limn_scene *scene, limn_light *light) {
    TAKE_OUT(scene->lights, scene->light_count, light, destroy_light)
}

/* A game that moves its instances every frame keeps its array. */
static limn_instance *room_for(limn_object *object, size_t count, limn_error *error) {
    if (object->instances && count <= object->instance_count)
        return object->instances;
    return limn_alloc(count, sizeof *object->instances, error);
}

static void keep_instances(limn_object *object, limn_instance *instances, size_t count) {
    if (instances != object->instances)
        free(object->instances);
    object->instances = instances;
    object->instance_count = count;
    object->instance_revision++;
}

bool limn_object_set_instances(limn_object *object, const limn_instance *instances, size_t count,
                               limn_error *error) {
    limn_instance *copy = count ? room_for(object, count, error) : NULL;
    if (count && !copy)
        return false;
    if (copy)
        memmove(copy, instances, count * sizeof *copy);
    keep_instances(object, copy, count);
    return true;
}

bool limn_object_set_transforms(limn_object *object, const float *matrices, size_t count,
                                limn_error *error) {
    limn_instance *made = count ? room_for(object, count, error) : NULL;
    if (count && !made)
        return false;
    for (size_t i = 0; i < count; i++) {
        made[i] = (limn_instance){.color = {1, 1, 1, 1}, .seed = limn_random(0, i)};
        memcpy(made[i].transform, matrices + 16 * i, sizeof made[i].transform);
    }
    keep_instances(object, made, count);
    return true;
}
