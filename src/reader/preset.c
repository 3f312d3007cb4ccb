/* Reads a whole preset for a game, and keeps the built-in ones that a scene has asked for. */
#include "scene/preset.h"

#include <stdlib.h>

#include "base/counted.h"
#include "material/use.h"
#include "reader/reader.h"
#include "scene/state.h"

#define DEFAULT_DURATION 1.0 /* seconds */

/* A preset may have any key of a scene, so only a near miss of one that matters here is refused. */
static bool check_keys(const limn_yaml *root, limn_error *error) {
    static const char *const used[] = {"materials", "objects", "lights", "duration", NULL};
    if (root->kind != LIMN_YAML_MAP)
        return limn_fail_at(error, root->place, "a preset is a mapping with 'objects' or 'lights'");
    for (size_t i = 0; i < root->count; i++) {
        const limn_yaml *key = root->keys[i];
        limn_nearest nearest = {.wrong = key->text};
        for (size_t k = 0; used[k]; k++)
            limn_nearest_offer(&nearest, used[k]);
        if (limn_find_word(used, key->text) < 0 && nearest.best[0] && nearest.distance <= 2)
            return limn_fail_at(error, key->place, "a preset has no '%s'%s", key->text,
                                limn_nearest_hint(&nearest));
    }
    if (limn_yaml_get(root, "objects") || limn_yaml_get(root, "lights"))
        return true;
    return limn_fail_at(error, root->place,
                        "this preset has no objects or lights to place; if it is a material, use "
                        "limn_material_preset or limn_material_parse");
}

static bool read_duration(const limn_loader *loader, const limn_yaml *root, double *duration) {
    const limn_yaml *node = limn_yaml_get(root, "duration");
    *duration = 0;
    if (node && node->kind != LIMN_YAML_NULL &&
        !(limn_yaml_number(node, "", duration, NULL) && *duration >= 0 && *duration <= LIMN_FAR))
        return limn_yaml_expected(node, "duration", "a number of seconds", loader->reader.error);
    if (*duration == 0)
        *duration = loader->reader.last_time > 0 ? loader->reader.last_time : DEFAULT_DURATION;
    return true;
}

/* Copies share these layers, so none of them has to wait for this. */
static bool compile_flickers(const limn_scene *scene, limn_error *error) {
    for (size_t i = 0; i < scene->light_count; i++) {
        limn_layer *flicker = scene->lights[i]->flicker;
        if (flicker && !(limn_check_use(limn_layer_effect(flicker), LIMN_ON_LIGHT, error) &&
                         limn_layer_compile(flicker, error)))
            return false;
    }
    return true;
}

limn_preset *limn_read_whole_preset(limn_loader *loader, limn_scope *scope) {
    limn_error *error = loader->reader.error;
    if (!scope || !limn_check_version(loader, scope->root) || !check_keys(scope->root, error))
        return NULL;
    const limn_yaml name = {LIMN_YAML_SCALAR, .place = scope->root->place, .text = scope->name};
    limn_reader_enter(&loader->reader, scope);
    double duration = 0;
    if (!limn_forecast_objects(loader, limn_yaml_get(scope->root, "objects")) ||
        !limn_add_preset_parts(loader, scope, &name) ||
        !read_duration(loader, scope->root, &duration) || !compile_flickers(loader->scene, error))
        return NULL;
    limn_preset *preset = limn_alloc_counted(sizeof *preset, error);
    if (preset)
        *preset = (limn_preset){loader->scene, duration};
    return preset;
}

static limn_scope *open_built_in(limn_reader *reader, const char *name) {
    return limn_read_preset(reader, &(limn_yaml){.kind = LIMN_YAML_SCALAR, .text = name});
}

static limn_scope *open_text(limn_reader *reader, const char *yaml) {
    const limn_yaml *root =
        limn_yaml_parse(&reader->arena, "preset", yaml, strlen(yaml), reader->error);
    return root ? limn_scope_create(reader, root, "preset") : NULL;
}

static limn_preset *read_with(limn_scope *(*open_scope)(limn_reader *, const char *),
                              limn_library *library, const char *text, limn_error *error) {
    limn_scene *scene = limn_scene_create(library, error);
    if (!scene)
        return NULL;
    limn_error why = {0};
    limn_loader loader = limn_loader_for(scene, &why);
    limn_preset *preset = limn_read_whole_preset(&loader, open_scope(&loader.reader, text));
    limn_loader_free(&loader);
    if (preset)
        return preset;
    limn_scene_destroy(scene);
    if (error)
        *error = why;
    return NULL;
}

limn_preset *limn_preset_load(limn_library *library, const char *name, limn_error *error) {
    return limn_not_null(name, "name", error) ? read_with(open_built_in, library, name, error)
                                              : NULL;
}

limn_preset *limn_preset_parse(limn_library *library, const char *yaml, limn_error *error) {
    return limn_not_null(yaml, "text", error) ? read_with(open_text, library, yaml, error) : NULL;
}

limn_preset *limn_scene_preset(limn_scene *scene, const char *name, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(name, "name", error))
        return NULL;
    limn_table *kept = &limn_state_of_scene(scene)->presets;
    limn_preset *preset = limn_table_get(kept, name);
    if (preset)
        return preset;
    preset = limn_preset_load(scene->library, name, error);
    if (preset && limn_table_put(kept, name, preset, error))
        return preset;
    limn_preset_release(preset);
    return NULL;
}

limn_placed limn_scene_add_preset(limn_scene *scene, const char *name, const limn_vec3 position,
                                  limn_error *error) {
    limn_preset *preset = limn_scene_preset(scene, name, error);
    return preset ? limn_preset_place(preset, scene, position, error) : 0;
}

limn_placed limn_scene_play_preset(limn_scene *scene, const char *name, const limn_vec3 position,
                                   double time, limn_error *error) {
    limn_preset *preset = limn_scene_preset(scene, name, error);
    return preset ? limn_preset_play(preset, scene, position, time, error) : 0;
}
