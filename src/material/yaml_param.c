/* One parameter from YAML. What keys there are comes from each effect's own declarations. */
#include <stdio.h>

#include "base/math.h"
#include "material/yaml.h"

#define BUILTIN "builtin:"

static const limn_picture *builtin_picture(limn_reader *reader, const limn_yaml *node) {
    limn_picture *picture = limn_table_get(&reader->textures, node->text);
    if (picture)
        return picture;
    picture = limn_reader_alloc(reader, 1, sizeof *picture);
    if (!picture)
        return NULL;
    picture->texture =
        limn_texture_builtin(reader->library, node->text + strlen(BUILTIN), reader->error);
    if (limn_at(reader, node, picture->texture) &&
        limn_table_put(&reader->textures, node->text, picture, reader->error))
        return picture;
    limn_texture_release(picture->texture);
    return NULL;
}

const limn_picture *limn_read_picture(limn_reader *reader, const limn_yaml *node) {
    if (limn_starts_with(node->text, BUILTIN))
        return builtin_picture(reader, node);
    if (!reader->files) {
        limn_fail_at(reader->error, node->place,
                     "only \"builtin:\" textures can be named here, not '%s'", node->text);
        return NULL;
    }
    return reader->files->picture(reader->files->user, node);
}

typedef struct map_keys {
    const limn_yaml *file, *wrap;
    int uv, filter;
    limn_vec2 scale, offset;
    float rotation;
} map_keys;

static const char *const wraps[] = {"auto", "repeat", "clamp", "mirror", NULL};
static const char *const filters[] = {"trilinear", "bilinear", "nearest", NULL};

const limn_field limn_map_fields[] = {
    LIMN_FIELD(TEXT, map_keys, file, "A picture, or builtin:NAME."),
    LIMN_FIELD(INT, map_keys, uv, "Which set of texture coordinates reads it.", .max = 1),
    LIMN_FIELD(NODE, map_keys, wrap, "repeat, clamp or mirror; or a pair, for u and v.",
               .schema = "string|[string"),
    LIMN_FIELD(CHOICE, map_keys, filter, "How texels are blended.", .choices = filters),
    LIMN_FIELD(VEC2, map_keys, scale, "Multiplies the coordinates."),
    LIMN_FIELD(VEC2, map_keys, offset, "Is added to them, last."),
    LIMN_FIELD(FLOAT, map_keys, rotation, "Degrees that the picture turns clockwise."),
    {0}};

void limn_map_transform(limn_map *map, const limn_vec2 scale, float radians,
                        const limn_vec2 offset) {
    const float c = cosf(radians), s = sinf(radians);
    const float transform[] = {c * scale[0], -s * scale[0], s * scale[1],
                               c * scale[1], offset[0],     offset[1]};
    memcpy(map->transform, transform, sizeof transform);
    map->transformed =
        radians != 0 || scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0;
}

static bool read_map(limn_reader *reader, limn_layer *layer, const limn_param *param,
                     const limn_yaml *node) {
    if (limn_is_off(node))
        return limn_at(reader, node, limn_layer_clear(layer, param->name, reader->error));
    map_keys keys = {.scale = {1, 1}, .file = node->kind == LIMN_YAML_SCALAR ? node : NULL};
    if (node->kind == LIMN_YAML_MAP &&
        !limn_read_fields(reader, node, "a texture", limn_map_fields, &keys))
        return false;
    if (!keys.file)
        return limn_yaml_expected(node, param->name, "a picture, builtin:NAME or {file: ...}",
                                  reader->error);
    limn_map map = {.uv_set = keys.uv, .filter = (limn_filter)keys.filter};
    for (size_t i = 0; keys.wrap && i < 2; i++) {
        int wrap = 0;
        if (!limn_yaml_choice(keys.wrap->count == 2 ? keys.wrap->items[i] : keys.wrap, "wrap",
                              wraps, &wrap, reader->error))
            return false;
        map.wrap[i] = (limn_wrap)wrap;
    }
    limn_map_transform(&map, keys.scale, glm_rad(keys.rotation), keys.offset);
    const limn_picture *picture = limn_read_picture(reader, keys.file);
    if (!picture)
        return false;
    const bool plays = picture->sheet && strcmp(param->name, "albedo_map") == 0;
    map.texture = plays ? picture->sheet : picture->texture;
    if (plays || (picture->frame_count > 0 && !picture->sheet))
        reader->sheet = picture;
    return limn_at(reader, node, limn_layer_set_map(layer, param->name, &map, reader->error));
}

static bool read_uniform(limn_reader *reader, limn_layer *layer, const limn_param *param,
                         const limn_yaml *node) {
    if (limn_is_timed(node)) {
        limn_track *track = limn_read_track(reader, node, param);
        const bool ok =
            track &&
            limn_at(reader, node, limn_layer_animate(layer, param->name, track, reader->error));
        limn_track_release(track);
        return ok;
    }
    if (param->optional && !param->choices && limn_yaml_is(node, "none"))
        return limn_at(reader, node, limn_layer_clear(layer, param->name, reader->error));
    limn_vec4 value;
    return limn_read_value(reader, node, param, value) &&
           limn_at(reader, node,
                   limn_layer_set(layer, param->name, value, (size_t)limn_type_size(param->type),
                                  reader->error));
}

/* A list gives an array's first elements, and the rest take their defaults. A mapping changes
 * elements by their index, as a path in --set does. */
static bool read_array(limn_reader *reader, limn_layer *layer, const limn_param *first,
                       const limn_yaml *node) {
    const bool is_list = node->kind == LIMN_YAML_LIST;
    if (!is_list && !limn_expect(reader, node, LIMN_YAML_MAP, first->array, "a list"))
        return false;
    if (is_list && node->count > (size_t)first->length)
        return limn_fail_at(reader->error, node->place, "'%s' holds at most %d values, not %zu",
                            first->array, first->length, node->count);
    if (is_list && !node->amends)
        limn_layer_clear(layer, first->array, NULL);
    for (size_t i = 0; i < node->count; i++) {
        double index = (double)i;
        if (!is_list && (!limn_yaml_number(node->keys[i], "", &index, NULL) ||
                         index != floor(index) || index < 0 || index >= first->length))
            return limn_fail_at(
                reader->error, node->keys[i]->place,
                "'%s' has the elements 0 to %d, each with keys of its own, and no '%.80s'",
                first->array, first->length - 1, node->keys[i]->text);
        if (!read_uniform(reader, layer, first + (int)index, node->items[i]))
            return false;
    }
    return true;
}

static bool names_picture(const limn_yaml *node) {
    double number;
    const bool is_path = strpbrk(node->text, "./\\:") && node->text[0] != '#' &&
                         !limn_yaml_number(node, "", &number, NULL);
    return is_path || limn_yaml_get(node, "file");
}

/* limn_effect_find_param, without the cost of a hint. */
static const limn_param *find_param(const limn_effect *effect, const char *name,
                                    const char *suffix) {
    const size_t length = strlen(name);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        if (strncmp(param->name, name, length) == 0 && strcmp(param->name + length, suffix) == 0)
            return param;
    }
    return NULL;
}

static void offer_params(limn_nearest *nearest, const limn_effect *effect) {
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const char *name = limn_effect_param(effect, i)->name;
        if (limn_has_extension(name, "_map")) {
            char stem[sizeof nearest->best];
            snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen("_map")), name);
            limn_nearest_offer(nearest, stem);
        }
        const char *array = limn_effect_param(effect, i)->array;
        if (array)
            limn_nearest_offer(nearest, array);
        limn_nearest_offer(nearest, name);
    }
}

bool limn_has_param(const limn_layer *layer, const char *key) {
    const limn_effect *effect = limn_layer_effect(layer);
    return find_param(effect, key, "") || find_param(effect, key, "_map") ||
           limn_find_array(effect, key);
}

bool limn_read_param(limn_reader *reader, limn_layer *layer, const limn_yaml *key,
                     const limn_yaml *value, const char *what, limn_nearest *nearest) {
    const limn_effect *effect = limn_layer_effect(layer);
    const limn_param *first = limn_find_array(effect, key->text);
    if (first)
        return read_array(reader, layer, first, value);
    const limn_param *param = find_param(effect, key->text, "");
    const limn_param *twin = find_param(effect, key->text, "_map");
    const bool is_none = limn_yaml_is(value, "none");
    if (twin && param && param->is_switch && is_none)
        limn_layer_clear(layer, param->name, NULL);
    if (twin && (!param || names_picture(value) || is_none))
        param = twin;
    if (!param) {
        offer_params(nearest, effect);
        return limn_fail_at(reader->error, key->place, "unknown key '%.80s' in %s%s", key->text,
                            what, limn_nearest_hint(nearest));
    }
    return param->type == LIMN_SAMPLER ? read_map(reader, layer, param, value)
                                       : read_uniform(reader, layer, param, value);
}

bool limn_fit_sheet(limn_reader *reader, limn_layer *layer, const limn_picture *sheet) {
    const limn_effect *effect = limn_layer_effect(layer);
    const float grid[] = {(float)sheet->grid[0], (float)sheet->grid[1]};
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        if (!param->grid || limn_layer_is_given(layer, param))
            continue;
        const limn_param *last = find_param(effect, "last", "");
        return limn_layer_set(layer, param->name, grid, 2, reader->error) &&
               (!last || limn_layer_is_given(layer, last) ||
                limn_layer_set_float(layer, "last", (float)sheet->frame_count, reader->error));
    }
    return true;
}
