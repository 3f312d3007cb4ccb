/* A scene's wind, fog and caustics. */
#include "reader/surroundings.h"

typedef struct wind_keys {
    limn_vec3 direction;
    float speed;
    const limn_yaml *gusts;
} wind_keys;

const limn_field limn_wind_fields[] = {
    LIMN_FIELD(VEC3, wind_keys, direction, "The way it blows."),
    LIMN_FIELD(FLOAT, wind_keys, speed, "Metres a second.", .max = 1000),
    LIMN_FIELD(NODE, wind_keys, gusts, "Gusts that spread from a point.", .schema = "[gust"),
    {0}};

const limn_field limn_gust_fields[] = {
    LIMN_FIELD(VEC3, limn_gust, position, "Where it starts."),
    LIMN_FIELD(DOUBLE, limn_gust, start, "When it starts, in seconds."),
    LIMN_FIELD(DOUBLE, limn_gust, duration, "Seconds.", .min = 0.001, .max = LIMN_FAR),
    LIMN_FIELD(FLOAT, limn_gust, radius, "How far it spreads.", .min = 0.001, .max = LIMN_FAR),
    LIMN_FIELD(FLOAT, limn_gust, strength, "1 is an ordinary gust.", .max = 1000),
    {0}};

bool limn_read_wind(limn_loader *loader, const limn_yaml *node) {
    limn_reader *reader = &loader->reader;
    limn_wind *wind = &loader->scene->wind;
    if (!node || limn_is_off(node))
        return true;
    wind_keys keys = {{1, 0, 0}, wind->speed, NULL};
    if (!limn_read_fields(reader, node, "the wind", limn_wind_fields, &keys) ||
        (keys.gusts && !limn_expect(reader, keys.gusts, LIMN_YAML_LIST, "gusts", "a list")))
        return false;
    memcpy(wind->direction, keys.direction, sizeof keys.direction);
    wind->speed = keys.speed;
    for (size_t i = 0; keys.gusts && i < keys.gusts->count; i++) {
        limn_gust gust = {.duration = 4, .radius = 5, .strength = 1};
        if (!limn_read_fields(reader, keys.gusts->items[i], "a gust", limn_gust_fields, &gust) ||
            !limn_scene_add_gust(loader->scene, &gust, reader->error))
            return false;
    }
    return true;
}

/* Changes the scene's fog or caustics, making the layer if a map has not. */
static bool read_scene_layer(limn_loader *loader, const limn_yaml *node, const char *effect,
                             limn_layer **layer) {
    if (!node)
        return true;
    if (limn_is_off(node)) {
        limn_layer_release(*layer);
        *layer = NULL;
        return true;
    }
    if (!*layer)
        *layer = limn_read_layer(&loader->reader, effect, node, NULL);
    return *layer && limn_amend_layer(&loader->reader, *layer, node);
}

static bool has_liquid(const limn_scene *scene) {
    for (size_t i = 0; i < scene->object_count; i++)
        if (limn_material_look(scene->objects[i]->material).liquid == LIMN_ON)
            return true;
    return scene->volume_count > 0;
}

bool limn_read_caustics(limn_loader *loader, const limn_yaml *node) {
    static const limn_yaml on = {.kind = LIMN_YAML_SCALAR, .text = "true"};
    limn_scene *scene = loader->scene;
    if (!node && has_liquid(scene))
        node = &on;
    return read_scene_layer(loader, node, "caustics", &scene->caustics);
}

bool limn_read_fog(limn_loader *loader, const limn_yaml *node) {
    return read_scene_layer(loader, node, "fog", &loader->scene->fog);
}
