/* A material from YAML: its look, its base values, and its effects. */
#include <stdlib.h>
#include <string.h>

#include "material/built_in.h"
#include "material/yaml.h"

enum { MAX_DEPTH = 32 };

static const char *const own_keys[] = {"preset", "from", "effects", "order", "environment", NULL};

static const limn_look_key *find_look_key(const char *name) {
    for (size_t i = 0; limn_look_key_at(i); i++)
        if (strcmp(limn_look_key_at(i)->name, name) == 0)
            return limn_look_key_at(i);
    return NULL;
}

static bool read_look(limn_reader *reader, limn_look *look, const limn_look_key *key,
                      const limn_yaml *node) {
    int index = -1;
    bool on;
    /* Where the first two choices are off and on, any spelling of a switch will do. */
    const limn_yaml first = {.text = key->choices[0]};
    if (limn_yaml_bool(&first, "", &on, NULL) && limn_yaml_bool(node, "", &on, NULL))
        index = on;
    else if (!limn_yaml_is(node, "auto") &&
             !limn_yaml_choice(node, key->name, key->choices, &index, reader->error))
        return false;
    const int value = index + 1;
    memcpy((char *)look + key->offset, &value, sizeof value);
    return true;
}

/* The material that shows a picture all around, borrowed. Those that name one picture share it, and
 * so share the renderer's blurred copies. */
static limn_material *panorama_of(limn_reader *reader, limn_texture *picture) {
    limn_material *material = limn_table_find(&reader->panoramas, &picture, sizeof picture);
    if (material)
        return material;
    material =
        limn_material_create(limn_library_root(reader->library), picture->name, reader->error);
    limn_layer *layer =
        material ? limn_material_add_built_in(material, "panorama", reader->error) : NULL;
    const limn_map map = {picture, .filter = LIMN_BILINEAR};
    if (layer && limn_layer_set_map(layer, "map", &map, reader->error) &&
        limn_table_store(&reader->panoramas, &picture, sizeof picture, material, reader->error))
        return material;
    limn_material_release(material);
    return NULL;
}

static bool read_environment(limn_reader *reader, limn_material *material, const limn_yaml *node) {
    limn_material *environment = NULL;
    if (!limn_is_off(node)) {
        if (!limn_expect(reader, node, LIMN_YAML_SCALAR, "environment", "a picture"))
            return false;
        const limn_picture *picture = limn_read_picture(reader, node);
        if (!picture || !(environment = panorama_of(reader, picture->texture)))
            return false;
    }
    limn_material_release(material->environment);
    material->environment = limn_material_retain(environment);
    return true;
}

static void offer_keys(limn_nearest *nearest, const limn_material *material) {
    for (size_t i = 0; own_keys[i]; i++)
        limn_nearest_offer(nearest, own_keys[i]);
    for (size_t i = 0; limn_look_key_at(i); i++)
        limn_nearest_offer(nearest, limn_look_key_at(i)->name);
    for (size_t i = 0; i < material->effects.count; i++)
        limn_nearest_offer(nearest,
                           limn_effect_name(limn_layer_effect(material->effects.layers[i])));
}

static bool read_key(limn_reader *reader, limn_material *material, const limn_yaml *key,
                     const limn_yaml *value) {
    if (limn_yaml_is(key, "environment"))
        return read_environment(reader, material, value);
    if (limn_find_word(own_keys, key->text) >= 0)
        return true;
    limn_layer *layer = limn_find_layer(&material->effects, key->text);
    const limn_look_key *look = find_look_key(key->text);
    const bool is_param = limn_has_param(material->base, key->text);
    if (layer && (value->kind == LIMN_YAML_MAP || !(look || is_param)))
        return limn_amend_layer(reader, layer, value);
    if (look)
        return read_look(reader, &material->look, look, value);
    limn_nearest nearest = {.wrong = key->text};
    if (!is_param && limn_library_effect(reader->library, key->text, NULL))
        return limn_fail_at(reader->error, key->place,
                            "the material has no effect '%s' to change: add it under 'effects'",
                            key->text);
    if (!is_param)
        offer_keys(&nearest, material);
    return limn_read_param(reader, material->base, key, value, "a material", &nearest);
}

/* A sprite file is a sheet, which is played unless the material already has a way to. */
static bool play_sheet(limn_reader *reader, limn_material *material, const limn_picture *sheet) {
    limn_layer *layer = limn_find_layer(&material->effects, "sprite");
    if (!layer && sheet->frame_count == 1)
        return true;
    if (layer)
        return limn_fit_sheet(reader, layer, sheet);
    layer = limn_material_add_built_in(material, "sprite", reader->error);
    return layer && limn_layer_set_float(layer, "fps", sheet->fps, reader->error) &&
           limn_fit_sheet(reader, layer, sheet);
}

static bool read_order(limn_reader *reader, limn_stack *stack, const limn_yaml *node) {
    limn_stack ordered = {0};
    bool ok = limn_expect(reader, node, LIMN_YAML_LIST, "order", "a list of its effects");
    for (size_t i = 0; ok && i < node->count; i++) {
        const limn_yaml *name = node->items[i];
        limn_layer *layer = limn_find_layer(stack, name->text);
        for (size_t k = 0; k < ordered.count; k++)
            layer = ordered.layers[k] == layer ? NULL : layer;
        ok = layer ? limn_stack_push(&ordered, layer, reader->error)
                   : limn_fail_at(reader->error, name->place,
                                  "the material has no effect '%s', or it is listed twice",
                                  name->text);
    }
    limn_stack_clear(ok ? stack : &ordered);
    if (ok)
        *stack = ordered;
    return ok;
}

bool limn_amend_material(limn_reader *reader, limn_material *material, const limn_yaml *node) {
    if (node->kind == LIMN_YAML_NULL)
        return true;
    if (!limn_expect(reader, node, LIMN_YAML_MAP, material->name, "a mapping of a material's keys"))
        return false;
    /* Effects come first, so that the other keys can change them. */
    const limn_yaml *effects = limn_yaml_get(node, "effects");
    if (effects && !limn_read_stack(reader, effects, &material->effects, false) &&
        !limn_reader_carry_on(reader))
        return false;
    reader->sheet = NULL;
    for (size_t i = 0; i < node->count; i++)
        if (!read_key(reader, material, node->keys[i], node->items[i]) &&
            !limn_reader_carry_on(reader))
            return false;
    const limn_yaml *order = limn_yaml_get(node, "order");
    return (!reader->sheet || limn_at(reader, node, play_sheet(reader, material, reader->sheet))) &&
           (!order || read_order(reader, &material->effects, order));
}

/* The material that `preset` or `from` names. */
static const limn_material *read_origin(limn_reader *reader, const limn_yaml *preset,
                                        const limn_yaml *from) {
    const limn_yaml *name = preset ? preset : from;
    if (!limn_expect(reader, name, LIMN_YAML_SCALAR, preset ? "preset" : "from", "a name"))
        return NULL;
    if (preset && from) {
        limn_fail_at(reader->error, from->place, "give 'preset' or 'from', not both");
        return NULL;
    }
    if (reader->depth >= MAX_DEPTH) {
        limn_fail_at(reader->error, name->place,
                     "materials start from one another past the limit of %d steps", MAX_DEPTH);
        return NULL;
    }
    reader->depth++;
    const limn_material *origin =
        preset ? limn_preset_material(reader, preset)
               : limn_scope_material(reader, reader->scope, from->text, from);
    reader->depth--;
    return origin;
}

limn_material *limn_copy_named(const limn_material *origin, const char *name, limn_error *error) {
    limn_material *material = limn_material_copy(origin, error);
    char *copy = material ? limn_copy_text(name, error) : NULL;
    if (!copy) {
        limn_material_release(material);
        return NULL;
    }
    free(material->name);
    material->name = copy;
    return material;
}

static bool note_origin(limn_material *material, limn_place place, limn_error *error) {
    if (!place.file || place.line < 1)
        return true;
    limn_text text = {0};
    limn_text_printf(&text, "%s:%d:%d", place.file, place.line, place.column);
    free(material->origin);
    material->origin = limn_text_take(&text, error);
    return material->origin != NULL;
}

limn_material *limn_read_material(limn_reader *reader, const limn_yaml *node, const char *name) {
    const limn_yaml *preset = limn_yaml_get(node, "preset"), *from = limn_yaml_get(node, "from");
    limn_material *material = NULL;
    if (preset || from) {
        const limn_material *origin = read_origin(reader, preset, from);
        if (origin)
            material = limn_copy_named(origin, name ? name : origin->name, reader->error);
    } else {
        material = limn_material_create(limn_library_root(reader->library),
                                        name ? name : "material", reader->error);
    }
    if (material && note_origin(material, node->place, reader->error) &&
        limn_amend_material(reader, material, node))
        return material;
    limn_material_release(material);
    return NULL;
}
