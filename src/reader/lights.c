/* The entries of `lights`. */
#include "reader/reader.h"

typedef struct light_keys {
    limn_placement_keys placement;
    limn_rows_keys rows;
    limn_vec3 color;
    float intensity, radius;
    int mode;
    const limn_yaml *name, *flicker;
} light_keys;

static const char *const light_modes[] = {"pixel", "vertex", NULL};

const limn_field limn_light_fields[] = {
    LIMN_FIELD(TEXT, light_keys, name, "For --set."),
    LIMN_FIELD(INLINE, light_keys, placement, "", .fields = limn_placement_fields),
    LIMN_FIELD(RGB, light_keys, color, "Its colour."),
    LIMN_FIELD(FLOAT, light_keys, intensity, "Its brightness at the centre.", .max = LIMN_FAR),
    LIMN_FIELD(FLOAT, light_keys, radius, "Where it has faded to nothing.", .max = LIMN_FAR),
    LIMN_FIELD(CHOICE, light_keys, mode, "Where it is worked out.", .choices = light_modes),
    LIMN_FIELD(NODE, light_keys, flicker, "A kind of flicker, or an effect with a lamp stage.",
               .schema = "string|boolean|object"),
    LIMN_FIELD(INLINE, light_keys, rows, "", .fields = limn_rows_fields),
    {0}};

#define COLUMN(name, member)                                                                       \
    { name, offsetof(light_keys, member), 1, 1 }

static const limn_column light_columns[] = {COLUMN("x", placement.pose.position[0]),
                                            COLUMN("y", placement.pose.position[1]),
                                            COLUMN("z", placement.pose.position[2]),
                                            COLUMN("r", color[0]),
                                            COLUMN("g", color[1]),
                                            COLUMN("b", color[2]),
                                            COLUMN("intensity", intensity),
                                            COLUMN("radius", radius),
                                            {0}};

/* Whether a name is that of a lamp effect, or of a broken one. Looking for one that is not there
 * lists folders, so `others` remembers those. */
static bool is_lamp_effect(limn_library *library, const char *name, limn_table *others) {
    if (limn_table_get(others, name))
        return false;
    limn_error why;
    const limn_effect *effect = limn_library_effect(library, name, &why);
    if (effect)
        return limn_effect_stages(effect) & 1U << LIMN_STAGE_LAMP;
    if (strstr(why.message, ".glsl:"))
        return true;
    limn_table_put(others, name, others, NULL);
    return false;
}

/* `candle`, the parameters of `flicker`, or any lamp effect as it is written in a stack. */
static limn_layer *read_flicker(limn_reader *reader, const limn_yaml *node, limn_table *others) {
    const limn_yaml *name = node->kind == LIMN_YAML_MAP && node->count == 1 ? node->keys[0] : node;
    bool on;
    if (is_lamp_effect(reader->library, name->text, others))
        return limn_read_effect(reader, node);
    if (node->kind != LIMN_YAML_SCALAR || limn_yaml_bool(node, "", &on, NULL))
        return limn_read_layer(reader, "flicker", node, node);
    const limn_yaml *key = &(limn_yaml){LIMN_YAML_SCALAR, .place = node->place, .text = "kind"};
    const limn_yaml values = {LIMN_YAML_MAP, .place = node->place, .text = "",
                              .count = 1,    .keys = &key,         .items = &node};
    return limn_read_layer(reader, "flicker", node, &values);
}

static bool add_light(limn_loader *loader, const limn_yaml *at, const light_keys *keys,
                      limn_table *other_names) {
    limn_reader *reader = &loader->reader;
    if (keys->radius < 0 || keys->intensity < 0 || glms_vec3_min(limn_v3(keys->color)) < 0)
        return limn_fail_at(reader->error, at->place,
                            "a light's colour, intensity and radius cannot be negative");
    limn_light made = {
        .intensity = keys->intensity, .radius = keys->radius, .per_vertex = keys->mode};
    memcpy(made.color, keys->color, sizeof made.color);
    limn_placement_init(&made.placement);
    limn_light *light = limn_copy_light(loader, &made);
    if (!limn_at(reader, at, light) ||
        !limn_read_placement(loader, &keys->placement, &light->placement))
        return false;
    if (!keys->flicker || limn_is_off(keys->flicker))
        return true;
    light->flicker = read_flicker(reader, keys->flicker, other_names);
    return light->flicker != NULL;
}

/* One light; or with `file` or `rows`, many that start from the entry's other keys. */
static bool read_light(limn_loader *loader, const limn_yaml *node, limn_table *other_names) {
    light_keys keys = {
        .placement.pose.scale = {1, 1, 1}, .color = {1, 1, 1}, .intensity = 1, .radius = 10};
    if (node->kind == LIMN_YAML_SCALAR)
        keys.rows.file = node;
    else if (!limn_read_fields(&loader->reader, node, "a light", limn_light_fields, &keys))
        return false;
    if (!keys.rows.file && !keys.rows.rows && !keys.rows.columns)
        return add_light(loader, node, &keys, other_names);
    limn_rows rows;
    if (!limn_open_rows(loader, keys.rows, node, light_columns, &rows))
        return false;
    for (size_t i = 0; i < rows.list->count; i++) {
        light_keys one = keys;
        if (!limn_read_row(loader, &rows, i, "a light", limn_light_fields, &one) ||
            !add_light(loader, rows.list->items[i], &one, other_names))
            return false;
    }
    return true;
}

static bool read_light_list(limn_loader *loader, const limn_yaml *node, limn_table *other_names) {
    const limn_scene *scene = loader->scene;
    for (size_t i = 0; i < node->count; i++) {
        const size_t first = scene->light_count;
        if (!read_light(loader, node->items[i], other_names) &&
            !limn_reader_carry_on(&loader->reader))
            return false;
        if (scene->light_count == first + 1 &&
            !limn_note_key(loader, scene->lights[first], "lights", i, NULL, NULL))
            return false;
    }
    return true;
}

bool limn_read_lights(limn_loader *loader, const limn_yaml *node) {
    if (!node || node->kind == LIMN_YAML_NULL)
        return true;
    limn_table other_names = {0};
    const bool ok = node->kind == LIMN_YAML_LIST ? read_light_list(loader, node, &other_names)
                                                 : read_light(loader, node, &other_names);
    limn_table_free(&other_names, NULL);
    return ok;
}
