/* The camera's keys. */
#include "load/loader.h"

typedef struct camera_keys {
    limn_camera camera;
    const limn_yaml *path, *look_path, *turntable;
} camera_keys;

#define LENS(key, kind, member, ...)                                                               \
    LIMN_FIELD_AS(key, kind, camera_keys, camera.member, __VA_ARGS__)

const limn_field limn_camera_fields[] = {
    LENS("position", VEC3, position, "Where it stands."),
    LENS("look_at", VEC3, look_at, "The point at the middle of the picture."),
    LENS("fov", FLOAT, fov, "The vertical field of view, in degrees.", .min = 0.1, .max = 179),
    LENS("ortho", FLOAT, ortho, "The height seen, with no perspective.", .max = LIMN_FAR),
    LENS("near", FLOAT, near_plane, "The nearest distance drawn.", .max = LIMN_FAR),
    LENS("far", FLOAT, far_plane, "The farthest distance drawn.", .max = LIMN_FAR),
    LIMN_FIELD(NODE, camera_keys, path, "Replaces the position.", .schema = "path"),
    LIMN_FIELD(NODE, camera_keys, look_path, "Replaces look_at.", .schema = "path"),
    LIMN_FIELD(NODE, camera_keys, turntable,
               "Degrees a second around look_at; true is one turn a clip.",
               .schema = "number|boolean"),
    {0}};

static bool read_turntable(limn_loader *loader, const limn_yaml *node, float *rate) {
    const limn_yaml *own = limn_yaml_get(loader->reader.scope->root, "duration");
    double duration = loader->import->options->duration;
    bool on;
    if (!limn_yaml_bool(node, "", &on, NULL))
        return limn_yaml_floats(node, "turntable", rate, 1, loader->reader.error);
    if (duration <= 0 && !(own && limn_yaml_number(own, "", &duration, NULL) && duration > 0))
        duration = 8;
    *rate = on ? (float)(360 / duration) : 0;
    return true;
}

/* Whether the keys of a path say what to look at, as well as where to stand. */
static bool path_looks(const limn_yaml *path) {
    const limn_yaml *keys = limn_yaml_get(path, "keys");
    keys = keys ? keys : path;
    return keys && keys->count > 0 && limn_yaml_get(keys->items[0], "look_at");
}

/* Whether a key is written in the scene, and not on the command line. */
static bool is_written(const limn_yaml *node, const char *key) {
    const limn_yaml *value = limn_yaml_get(node, key);
    return value && value->place.line > 0;
}

/* A view that was asked for by name takes the place of the scene's own. */
static void keep_view(const limn_camera *view, const limn_yaml *node, camera_keys *keys) {
    if (is_written(node, "position"))
        memcpy(keys->camera.position, view->position, sizeof view->position);
    if (is_written(node, "look_at"))
        memcpy(keys->camera.look_at, view->look_at, sizeof view->look_at);
    if (is_written(node, "path"))
        keys->path = NULL;
    if (is_written(node, "look_path"))
        keys->look_path = NULL;
}

bool limn_read_camera(limn_loader *loader, const limn_yaml *node) {
    limn_reader *reader = &loader->reader;
    limn_camera *camera = &loader->scene->camera;
    const char *view = loader->import->options->view;
    if (view && !loader->import->has_views)
        return limn_fail(reader->error,
                         "there is no view '%.80s': only a map has views, and the input holds none",
                         view);
    if (!node)
        return true;
    camera_keys keys = {.camera = *camera};
    if (!limn_read_fields(reader, node, "the camera", limn_camera_fields, &keys))
        return false;
    if (view)
        keep_view(camera, node, &keys);
    *camera = keys.camera;
    if (camera->far_plane > 0 && camera->far_plane <= camera->near_plane)
        return limn_fail_at(reader->error, node->place,
                            "the camera's 'far' must exceed its 'near'");
    if (!keys.look_path && path_looks(keys.path))
        keys.look_path = keys.path;
    if (!keys.path && !keys.look_path && limn_yaml_get(node, "position") &&
        glms_vec3_eqv(limn_v3(camera->position), limn_v3(camera->look_at)) &&
        limn_yaml_get(node, "look_at"))
        return limn_fail_at(reader->error, node->place,
                            "the camera's 'position' and 'look_at' are the same point");
    return (!keys.turntable || read_turntable(loader, keys.turntable, &camera->turntable)) &&
           limn_read_path(reader, keys.path, "position", &camera->path) &&
           limn_read_path(reader, keys.look_path, "look_at", &camera->look_path);
}
