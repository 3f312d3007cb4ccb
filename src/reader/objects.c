/* The entries of `objects`. Each is made about the origin, then repeated, then moved into place. */
#include <stdlib.h>

#include "reader/reader.h"
#include "scene/state.h"

typedef struct object_keys {
    limn_placement_keys placement;
    limn_shape_keys shape;
    limn_model_keys model;
    const limn_yaml *name, *map, *preset, *particles, *material, *instances, *scatter;
    bool hidden, keep_order;
} object_keys;

const limn_field limn_object_fields[] = {
    LIMN_FIELD(TEXT, object_keys, name, "For --set, and for a scatter's `on`."),
    LIMN_FIELD_AS("shape", CHOICE, object_keys, shape.shape.kind, "A generated mesh.",
                  .choices = limn_shape_names),
    LIMN_FIELD_AS("model", TEXT, object_keys, model.file, "A glTF, OBJ, FBX or MDL file."),
    LIMN_FIELD(TEXT, object_keys, map, "A BSP file."),
    LIMN_FIELD(TEXT, object_keys, preset, "A built-in preset, or a YAML file."),
    LIMN_FIELD(NODE, object_keys, particles, "Emits copies of the shape.", .schema = "particles"),
    LIMN_FIELD(INLINE, object_keys, placement, "", .fields = limn_placement_fields),
    LIMN_FIELD(NODE, object_keys, material, "Replaces all of its materials.",
               .schema = "string|material"),
    LIMN_FIELD_AS("materials", NODE, object_keys, model.materials,
                  "Changes to a model's or preset's materials, by name.", .schema = "object"),
    LIMN_FIELD_AS("effects", NODE, object_keys, model.effects, "Added to its materials.",
                  .schema = "stack"),
    LIMN_FIELD_AS("animation", TEXT, object_keys, model.animation, "Its name, or none."),
    LIMN_FIELD_AS("animation_speed", DOUBLE, object_keys, model.speed, "1 plays it as made.",
                  .min = -1000, .max = 1000),
    LIMN_FIELD_AS("animation_start", DOUBLE, object_keys, model.start,
                  "Seconds into the animation, at time 0."),
    LIMN_FIELD(NODE, object_keys, instances, "Copies, as a list or a file.",
               .schema = "string|array|rows"),
    LIMN_FIELD(NODE, object_keys, scatter, "Copies, strewn over the ground.", .schema = "scatter"),
    LIMN_FIELD(BOOL, object_keys, hidden, "Leaves it undrawn."),
    LIMN_FIELD(BOOL, object_keys, keep_order, "Draws instances as listed, not by their distance."),
    LIMN_FIELD(INLINE, object_keys, shape, "", .fields = limn_shape_fields),
    {0}};

/* A list of entries. One that another stands on is placed first, wherever it is listed. */
typedef struct entry_state {
    enum { WAITING, PLACING, PLACED } state;
    const limn_object *surface;
} entry_state;

typedef struct entry_list {
    limn_loader *loader;
    const limn_yaml *node;
    const char *name;
    entry_state *states;
    limn_table names; /* of entries, filled when the first is asked for */
    bool has_names;
} entry_list;

static bool check_kind(limn_reader *reader, const limn_yaml *entry) {
    static const char *const kinds[] = {"shape", "model", "map", "preset", NULL};
    const limn_yaml *kind = NULL;
    for (size_t i = 0; i < entry->count; i++) {
        const limn_yaml *key = entry->keys[i];
        if (limn_find_word(kinds, key->text) < 0)
            continue;
        if (kind)
            return limn_fail_at(reader->error, key->place, "an object has '%s' or '%s', not both%s",
                                kind->text, key->text,
                                limn_yaml_get(entry, "preset")
                                    ? "; for a preset's material, write material: {preset: NAME}"
                                    : "");
        kind = key;
    }
    return kind || limn_yaml_get(entry, "particles") ||
           limn_fail_at(reader->error, entry->place,
                        "an object needs a 'shape', 'model', 'map', 'preset' or 'particles'");
}

/* Refuses a key that this kind of object would ignore. */
static bool check_key(limn_reader *reader, const limn_yaml *key, const object_keys *keys) {
    const char *kind = keys->model.file ? "model"
                       : keys->map      ? "map"
                       : keys->preset   ? "preset"
                                        : limn_shape_names[keys->shape.shape.kind];
    const bool is_shape = !keys->model.file && !keys->map && !keys->preset;
    const bool repeats = limn_yaml_is(key, "instances") || limn_yaml_is(key, "scatter");
    bool applies = true;
    if (limn_find_field(limn_shape_fields, key->text))
        applies = is_shape && limn_shape_reads(keys->shape.shape.kind, key->text);
    else if (limn_starts_with(key->text, "animation"))
        applies = keys->model.file;
    else if (repeats || limn_yaml_is(key, "particles"))
        applies = !keys->map && !(keys->preset && !repeats);
    if (applies)
        return !(repeats && keys->instances && keys->scatter) ||
               limn_fail_at(reader->error, key->place, "give 'instances' or 'scatter', not both");
    limn_text valid = {0};
    for (const limn_field *field = limn_shape_fields; is_shape && field->name; field++)
        if (limn_shape_reads(keys->shape.shape.kind, field->name))
            limn_text_printf(&valid, "%s%s", valid.length ? ", " : "; it has ", field->name);
    limn_fail_at(reader->error, key->place, "a %s has no '%s'%s", kind, key->text,
                 limn_text_string(&valid));
    limn_text_free(&valid);
    return false;
}

static bool read_keys(limn_reader *reader, const limn_yaml *entry, object_keys *keys) {
    const limn_yaml *shape = limn_yaml_get(entry, "shape");
    const int kind = shape ? limn_find_word(limn_shape_names, shape->text) : -1;
    *keys = (object_keys){.placement.pose.scale = {1, 1, 1}, .model.speed = 1};
    keys->shape.shape = limn_shape_defaults(kind < 0 ? LIMN_SHAPE_QUAD : (limn_shape_kind)kind);
    if (!shape)
        limn_put3(keys->shape.shape.size, limn_xyz(1, 1, 1));
    const size_t problems = reader->problem_count;
    if (!limn_read_fields(reader, entry, "an object", limn_object_fields, keys))
        return false;
    /* A misspelt kind has been reported, so skip the errors that it would cause. */
    if (reader->problem_count > problems && (!check_kind(reader, entry) || (shape && kind < 0))) {
        reader->error->message[0] = '\0';
        return false;
    }
    if (limn_has_extension(keys->model.file ? keys->model.file->text : "", ".bsp")) {
        keys->map = keys->model.file;
        keys->model.file = NULL;
    }
    bool ok = check_kind(reader, entry);
    for (size_t i = 0; ok && i < entry->count; i++)
        ok = check_key(reader, entry->keys[i], keys) || limn_reader_carry_on(reader);
    const limn_yaml *changes = keys->model.materials;
    return ok && (!changes ||
                  limn_expect(reader, changes, LIMN_YAML_MAP, "materials", "a mapping of names"));
}

static bool add_map(limn_loader *loader, const limn_model_keys *keys,
                    const limn_placement *placement) {
    if (loader->hooks->add_map)
        return loader->hooks->add_map(loader, keys, placement);
    return limn_fail_at(loader->reader.error, keys->file->place,
                        "a map cannot be copied or moved, so a game's preset cannot hold one");
}

bool limn_add_preset_parts(limn_loader *loader, limn_scope *scope, const limn_yaml *name) {
    limn_reader *reader = &loader->reader;
    if (!scope)
        return false;
    if (scope->open || loader->depth >= LIMN_MAX_PRESET_DEPTH)
        return limn_fail_at(reader->error, name->place,
                            "the preset '%s' holds itself, or lies more than %d presets deep",
                            name->text, LIMN_MAX_PRESET_DEPTH);
    const limn_yaml *objects = limn_yaml_get(scope->root, "objects");
    const limn_yaml *lights = limn_yaml_get(scope->root, "lights");
    if (!objects && !lights)
        return limn_fail_at(reader->error, name->place,
                            "the preset '%s' is only a material: write {shape: ..., material: "
                            "{preset: %s}}",
                            name->text, name->text);
    limn_scope *outer = limn_reader_enter(reader, scope);
    scope->open = true;
    loader->depth++;
    const bool ok =
        limn_read_objects(loader, objects, "objects") && limn_read_lights(loader, lights);
    loader->depth--;
    scope->open = false;
    limn_reader_enter(reader, outer);
    return ok;
}

static bool add_shape(limn_loader *loader, const limn_yaml *entry, object_keys *keys) {
    limn_object object = {.mesh = limn_read_shape(loader, entry, &keys->shape)};
    if (!object.mesh && !limn_reader_carry_on(&loader->reader))
        return false;
    if (keys->particles && !keys->material && !keys->model.effects &&
        !limn_yaml_get(entry, "shape"))
        object.material = limn_object_material(
            loader, limn_parse_argument(&loader->reader, NULL, "albedo: builtin:dot"));
    else
        object.material = limn_object_material(loader, keys->material);
    limn_placement_init(&object.placement);
    if (object.material && !object.mesh)
        loader->reader.error->message[0] = '\0';
    return object.mesh && object.material &&
           limn_at(&loader->reader, entry, limn_copy_object(loader, &object));
}

static bool check_changes(limn_loader *loader, limn_parts parts, const limn_yaml *changes) {
    const limn_scene *scene = loader->scene;
    for (size_t k = 0; changes && k < changes->count; k++) {
        const limn_yaml *name = changes->keys[k];
        limn_nearest nearest = {.wrong = name->text};
        size_t i = parts.object;
        for (; i < scene->object_count &&
               !limn_material_is_called(scene->objects[i]->material, name->text);
             i++)
            limn_nearest_offer(&nearest, scene->objects[i]->material->name);
        if (i == scene->object_count)
            return limn_fail_at(loader->reader.error, name->place,
                                "this object has no material named '%s'%s", name->text,
                                limn_nearest_hint(&nearest));
    }
    return true;
}

/* Gives one part what its entry says about materials, particles and names. */
static bool finish_part(limn_loader *loader, const object_keys *keys, limn_object *object) {
    const bool is_file = keys->model.file || keys->map;
    limn_material *material =
        keys->material ? limn_object_material(loader, keys->material) : object->material;
    /* A file's own materials were overridden when it was read. */
    if (material && (!is_file || keys->material))
        material = limn_override(loader, material, keys->model.effects, keys->model.materials);
    if (material && keys->particles && !is_file && keys->shape.shape.kind == LIMN_SHAPE_QUAD)
        material = limn_particle_material(loader, material);
    if (!material || (keys->particles && !limn_read_particles(loader, keys->particles, object)))
        return false;
    limn_material_retain(material);
    limn_material_release(object->material);
    object->material = material;
    object->hidden = object->hidden || keys->hidden;
    object->keep_order = object->keep_order || keys->keep_order;
    if (!keys->name)
        return true;
    free(object->name);
    object->name = limn_copy_text(keys->name->text, loader->reader.error);
    return object->name != NULL;
}

static bool add_parts(limn_loader *loader, const limn_yaml *entry, object_keys *keys,
                      limn_parts parts, const limn_placement *placement) {
    limn_model_keys file = keys->model;
    file.file = keys->map ? keys->map : file.file;
    if (keys->material)
        file.effects = file.materials = NULL;
    bool ok;
    if (keys->map)
        ok = add_map(loader, &file, placement);
    else if (file.file)
        ok = loader->hooks->add_model(loader, &file);
    else if (keys->preset)
        ok = limn_add_preset_parts(loader, limn_read_preset(&loader->reader, keys->preset),
                                   keys->preset);
    else
        ok = add_shape(loader, entry, keys);
    ok = ok && check_changes(loader, parts, keys->model.materials);
    for (size_t i = parts.object; ok && i < loader->scene->object_count; i++)
        ok = finish_part(loader, keys, loader->scene->objects[i]) &&
             limn_divide_sheet(loader, entry, &keys->shape, loader->scene->objects[i]);
    return ok;
}

static bool repeat(limn_loader *loader, const object_keys *keys, limn_parts parts,
                   const limn_placement *placement, const limn_object *ground) {
    const limn_yaml *node = keys->instances ? keys->instances : keys->scatter;
    if (!node)
        return true;
    limn_object_state made = {.object.placement = *placement};
    limn_object *copies = &made.object;
    const bool ok =
        (keys->instances ? limn_read_instances(loader, node, copies)
                         : limn_read_scatter(loader, node, ground, copies)) &&
        limn_at(&loader->reader, node,
                limn_tally_parts(loader, parts, copies->instance_count) &&
                    limn_repeat_parts(loader, parts, copies->instances, copies->instance_count));
    free(copies->instances);
    return ok;
}

/* The part that covers the most ground. */
static const limn_object *widest_part(const limn_scene *scene, limn_parts parts) {
    const limn_object *widest = NULL;
    float most = -1;
    for (size_t i = parts.object; i < scene->object_count; i++) {
        const limn_object *object = scene->objects[i];
        const limn_box box = limn_box_transform(&object->mesh->bounds, object->placement.offset);
        const vec3s size = limn_box_size(&box);
        if (size.x * size.z > most) {
            most = size.x * size.z;
            widest = object;
        }
    }
    return widest;
}

static bool place_entry(entry_list *list, size_t index);

static bool index_names(entry_list *list) {
    list->has_names = true;
    /* From the end, so that the first of a name wins. */
    for (size_t i = list->node->count; i-- > 0;) {
        const limn_yaml *name = limn_yaml_get(list->node->items[i], "name");
        if (name &&
            !limn_table_put(&list->names, name->text, &list->states[i], list->loader->reader.error))
            return false;
    }
    return true;
}

static bool find_ground(entry_list *list, const limn_yaml *on, const limn_object **ground) {
    limn_loader *loader = list->loader;
    if (!list->has_names && !index_names(list))
        return false;
    entry_state *entry = limn_table_get(&list->names, on->text);
    double index;
    if (!entry && limn_yaml_number(on, "", &index, NULL) && index >= 0 &&
        index < (double)list->node->count)
        entry = &list->states[(size_t)index];
    if (!entry) {
        limn_nearest nearest = {.wrong = on->text};
        for (size_t i = 0; i < list->names.capacity; i++)
            if (list->names.entries[i].key)
                limn_nearest_offer(&nearest, list->names.entries[i].key);
        return limn_fail_at(loader->reader.error, on->place,
                            "no object in this list has the name or index '%s'%s", on->text,
                            limn_nearest_hint(&nearest));
    }
    if (entry->state == PLACING || loader->depth >= LIMN_MAX_PRESET_DEPTH)
        return limn_fail_at(loader->reader.error, on->place,
                            "'%s' stands on this object, or on too many others", on->text);
    loader->depth++;
    const bool ok = place_entry(list, (size_t)(entry - list->states));
    loader->depth--;
    *ground = entry->surface;
    return ok && (*ground || limn_fail_at(loader->reader.error, on->place,
                                          "'%s' has no surface to stand on", on->text));
}

static bool note_materials(const entry_list *list, size_t index, const object_keys *keys,
                           limn_parts parts) {
    limn_loader *loader = list->loader;
    const limn_yaml *given = keys->material;
    const bool is_named = given && given->kind == LIMN_YAML_SCALAR;
    const bool is_brought = !given && (keys->model.file || keys->map || keys->preset);
    const bool is_own_copy = keys->model.effects || keys->model.materials ||
                             (given && limn_has_extension(given->text, ".mtr"));
    bool ok = true;
    for (size_t i = parts.object; ok && i < loader->scene->object_count; i++) {
        const limn_material *material = loader->scene->objects[i]->material;
        if (is_brought || (is_named && is_own_copy))
            ok = limn_note_key(loader, material, list->name, index, "materials", material->name);
        else if (is_named)
            ok = limn_note_key(loader, material, NULL, 0, NULL, given->text);
        else
            ok = limn_note_key(loader, material, list->name, index, "material", NULL);
    }
    return ok;
}

static bool place_entry(entry_list *list, size_t index) {
    limn_loader *loader = list->loader;
    const limn_yaml *entry = list->node->items[index];
    entry_state *state = &list->states[index];
    if (state->state != WAITING)
        return true;
    state->state = PLACING;
    object_keys keys;
    limn_placement placement;
    limn_placement_init(&placement);
    const limn_object *ground = NULL;
    const limn_yaml *on = limn_yaml_get(limn_yaml_get(entry, "scatter"), "on");
    bool ok = read_keys(&loader->reader, entry, &keys) && (!on || find_ground(list, on, &ground)) &&
              limn_read_placement(loader, &keys.placement, &placement);
    const limn_parts parts = limn_parts_begin(loader);
    ok = ok && add_parts(loader, entry, &keys, parts, &placement) &&
         limn_at(&loader->reader, entry, limn_tally_parts(loader, parts, 1)) &&
         note_materials(list, index, &keys, parts) &&
         repeat(loader, &keys, parts, &placement, ground) &&
         (keys.map || limn_place_parts(loader, parts, &placement));
    limn_placement_clear(&placement);
    *state = (entry_state){PLACED, widest_part(loader->scene, parts)};
    return ok;
}

bool limn_read_objects(limn_loader *loader, const limn_yaml *node, const char *name) {
    limn_reader *reader = &loader->reader;
    if (!node || node->kind == LIMN_YAML_NULL)
        return true;
    if (!limn_expect(reader, node, LIMN_YAML_LIST, name, "a list"))
        return false;
    loader->placed += node->count;
    if (!limn_at(reader, node,
                 limn_within_limit(loader, (double)loader->placed, LIMN_MAX_OBJECTS, "objects")))
        return false;
    entry_list list = {loader, node, name,
                       .states = limn_alloc(node->count, sizeof *list.states, reader->error)};
    bool ok = list.states != NULL;
    for (size_t i = 0; ok && i < node->count; i++)
        ok = place_entry(&list, i) || limn_reader_carry_on(reader);
    limn_table_free(&list.names, NULL);
    free(list.states);
    return ok;
}
