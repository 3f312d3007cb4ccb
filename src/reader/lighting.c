/* The background, sky, environment and sun, and the default lighting of a scene that has none. */
#include "material/built_in.h"
#include "reader/surroundings.h"

const limn_field limn_lighting_fields[] = {
    LIMN_FIELD(NODE, limn_lighting_keys, background,
               "A colour, sky, transparent, or an equirectangular picture.",
               .schema = "string|color|surroundings"),
    LIMN_FIELD(NODE, limn_lighting_keys, sky, "The sky's parameters.", .schema = "@sky"),
    LIMN_FIELD(NODE, limn_lighting_keys, environment,
               "What lights the scene from all round: sky, none, or a picture.",
               .schema = "string|boolean|surroundings"),
    LIMN_FIELD(NODE, limn_lighting_keys, ambient, "Light from everywhere.", .schema = "color"),
    LIMN_FIELD(NODE, limn_lighting_keys, sun, "Light from one direction.", .schema = "boolean|sun"),
    LIMN_FIELD(NODE, limn_lighting_keys, lights, "Point lights.", .schema = "[light|light|string"),
    LIMN_FIELD(BOOL, limn_lighting_keys, default_rig,
               "Keeps the default sun and sky light, which the other keys then adjust."),
    {0}};

const limn_field limn_sun_fields[] = {
    LIMN_FIELD(VEC3, limn_sun, direction, "The way the light travels."),
    LIMN_FIELD(RGB, limn_sun, color, "Its colour."),
    LIMN_FIELD(FLOAT, limn_sun, intensity, "1 makes a white surface that faces it white.",
               .max = LIMN_FAR),
    LIMN_FIELD(BOOL, limn_sun, shadows, "Whether it casts them."),
    LIMN_FIELD(FLOAT, limn_sun, shadow_distance, "How far from the camera shadows reach.",
               .min = 0.001, .max = LIMN_FAR),
    LIMN_FIELD(INT, limn_sun, shadow_size, "Texels a side of each shadow map; 0 suits the picture.",
               .min = 0, .max = 8192),
    {0}};

typedef struct surroundings_keys {
    const limn_yaml *file, *effects, *intensity;
} surroundings_keys;

const limn_field limn_environment_fields[] = {
    LIMN_FIELD(TEXT, surroundings_keys, file, "An equirectangular picture, or sky."),
    LIMN_FIELD(NODE, surroundings_keys, effects, "Effects that draw it, or change it.",
               .schema = "stack"),
    LIMN_FIELD(NODE, surroundings_keys, intensity, "Multiplies the light that it gives.",
               .schema = "number"),
    {0}};

static bool read_sun(limn_loader *loader, const limn_yaml *node) {
    limn_sun *sun = &loader->scene->sun;
    bool on = !limn_is_off(node);
    if (sun->intensity == 0) {
        sun->intensity = 1;
        sun->shadows = true;
    }
    if (!on)
        sun->intensity = 0;
    if (!on || limn_yaml_bool(node, "", &on, NULL))
        return true;
    return limn_read_fields(&loader->reader, node, "the sun", limn_sun_fields, sun) &&
           (glms_vec3_norm2(limn_v3(sun->direction)) > FLT_MIN ||
            limn_fail_at(loader->reader.error, node->place, "the sun's direction cannot be zero"));
}

static const limn_yaml the_sky = {.kind = LIMN_YAML_SCALAR, .text = "sky"};

/* A file of the user's replaces the effect only where the scene has named it. */
static bool add_layer(limn_loader *loader, limn_material *material, const char *effect,
                      const limn_yaml *at, const limn_yaml *values) {
    limn_reader *reader = &loader->reader;
    const bool is_named = limn_yaml_is(at, effect) || at->kind == LIMN_YAML_MAP;
    const bool is_default = at == &the_sky && !values;
    if (!is_named || is_default) {
        limn_layer *layer = limn_material_add_built_in(material, effect, reader->error);
        return layer && (!values || limn_amend_layer(reader, layer, values));
    }
    limn_layer *layer = limn_read_layer(reader, effect, at, values);
    const bool ok = layer && limn_stack_push(&material->effects, layer, reader->error);
    limn_layer_release(layer);
    return ok;
}

/* Replaces a sky or an environment with what `node` says: sky, a picture, or a mapping. */
static bool read_surroundings(limn_loader *loader, const limn_yaml *node, const limn_yaml *sky,
                              limn_material **slot) {
    limn_reader *reader = &loader->reader;
    surroundings_keys keys = {.file = node->kind == LIMN_YAML_SCALAR ? node : NULL};
    if (!keys.file &&
        !limn_read_fields(reader, node, "the surroundings", limn_environment_fields, &keys))
        return false;
    float *intensity = &loader->scene->environment_intensity;
    if (keys.intensity &&
        !(limn_yaml_floats(keys.intensity, "", intensity, 1, NULL) && *intensity >= 0))
        return limn_yaml_expected(keys.intensity, "intensity", "0 or more", reader->error);
    if (!keys.file && !keys.effects && *slot)
        return true;
    limn_material_release(*slot);
    limn_material *material = *slot = limn_material_create(reader->library, "sky", reader->error);
    if (!material)
        return false;
    material->look.unlit = LIMN_ON;
    const bool is_sky = keys.file ? limn_yaml_is(keys.file, "sky") : !keys.effects;
    const limn_yaml *key = &(limn_yaml){LIMN_YAML_SCALAR, .place = node->place, .text = "map"};
    const limn_yaml picture = {LIMN_YAML_MAP, .place = node->place, .text = "",
                               .count = 1,    .items = &keys.file,  .keys = &key};
    return (!is_sky || add_layer(loader, material, "sky", node, sky)) &&
           (is_sky || !keys.file || add_layer(loader, material, "panorama", keys.file, &picture)) &&
           (!keys.effects || limn_read_stack(reader, keys.effects, &material->effects, false));
}

static void clear_material(limn_material **slot) {
    limn_material_release(*slot);
    *slot = NULL;
}

static bool is_surroundings(const limn_yaml *node) {
    double number;
    return node->kind == LIMN_YAML_MAP || limn_yaml_is(node, "sky") ||
           (strpbrk(node->text, ".:") && !limn_yaml_number(node, "", &number, NULL));
}

static bool read_background(limn_loader *loader, const limn_yaml *node, const limn_yaml *sky) {
    limn_scene *scene = loader->scene;
    if (is_surroundings(node))
        return read_surroundings(loader, node, sky, &scene->sky);
    clear_material(&scene->sky);
    memset(scene->background, 0, sizeof scene->background);
    return limn_yaml_is(node, "transparent") ||
           limn_yaml_color(node, "", scene->background, NULL) ||
           limn_yaml_expected(node, "background", "a colour, sky, transparent or a picture",
                              loader->reader.error);
}

/* Late morning: a warm sun over the left shoulder of a framed camera, and the sky to fill. */
static bool add_default_rig(limn_loader *loader, const limn_yaml *sky) {
    limn_scene *scene = loader->scene;
    limn_put3(scene->sun.direction, limn_xyz(0.35F, -0.8F, -0.65F));
    limn_put3(scene->sun.color, limn_xyz(1, 0.95F, 0.87F));
    scene->sun.intensity = 0.8F;
    scene->sun.shadows = true;
    return scene->environment || read_surroundings(loader, &the_sky, sky, &scene->environment);
}

static bool read_ambient(limn_loader *loader, const limn_yaml *node) {
    static const limn_param ambient = {
        .name = "ambient", .type = LIMN_VEC3, .color = true, .ranged = true, .max = 1000};
    limn_vec4 color;
    if (!limn_read_value(&loader->reader, node, &ambient, color))
        return false;
    limn_put3(loader->scene->ambient, limn_v3(color));
    return true;
}

static bool read_backdrop(limn_loader *loader, const limn_lighting_keys *keys,
                          const limn_lit_input *input) {
    limn_scene *scene = loader->scene;
    const limn_yaml *background = keys->background;
    if (!background && keys->sky && !keys->environment)
        background = &the_sky;
    if (!background && input->needs_backdrop)
        limn_yaml_color(&(limn_yaml){.text = LIMN_BACKDROP}, "", scene->background, NULL);
    if (background && !read_background(loader, background, keys->sky))
        return false;
    if (background && scene->sky && !keys->environment) {
        clear_material(&scene->environment);
        scene->environment = limn_material_retain(scene->sky);
    }
    const bool is_chosen =
        keys->background && (!input->is_preset || keys->background->place.line == 0);
    if (input->transparent && !is_chosen) {
        clear_material(&scene->sky);
        memset(scene->background, 0, sizeof scene->background);
    }
    return true;
}

bool limn_read_lighting(limn_loader *loader, const limn_lighting_keys *keys,
                        const limn_lit_input *input) {
    limn_reader *reader = &loader->reader;
    limn_scene *scene = loader->scene;
    if (!read_backdrop(loader, keys, input) && !limn_reader_carry_on(reader))
        return false;
    /* Keys given for a bare model adjust the rig; in a scene they are all the light there is. */
    const bool is_named = keys->sun || keys->ambient || keys->lights ||
                          (keys->environment && !limn_is_off(keys->environment));
    if (input->needs_light && (!is_named || input->is_bare || keys->default_rig) &&
        !add_default_rig(loader, keys->sky))
        return false;
    bool ok = true;
    if (limn_is_off(keys->environment))
        clear_material(&scene->environment);
    else if (keys->environment)
        ok = read_surroundings(loader, keys->environment, keys->sky, &scene->environment) ||
             limn_reader_carry_on(reader);
    return ok &&
           (!keys->ambient || read_ambient(loader, keys->ambient) ||
            limn_reader_carry_on(reader)) &&
           (!keys->sun || read_sun(loader, keys->sun) || limn_reader_carry_on(reader)) &&
           limn_read_lights(loader, keys->lights);
}
