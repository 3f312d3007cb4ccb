/* The keys at the top of a scene, and the order in which they are applied. */
#include <stdio.h>

#include "base/embedded.h"
#include "base/file.h"
#include "load/loader.h"
#include "scene/flash.h"

#define DEFAULT_DURATION 2.0 /* seconds, for a loop or framing when nothing suggests one */

typedef struct scene_keys {
    limn_scene scene; /* a copy, for the plain values alone */
    limn_lighting_keys lighting;
    int version;
    double duration;
    const limn_yaml *schema, *loop, *camera, *player, *wind, *fog, *caustics, *materials, *objects,
        *preview, *volumes, *effects, *post, *kit;
} scene_keys;

static const char *const tonemaps[] = {"none", "neutral", "aces", NULL};

#define SETTING(kind, member, ...)                                                                 \
    LIMN_FIELD_AS(#member, kind, scene_keys, scene.member, __VA_ARGS__)

const limn_field limn_scene_fields[] = {
    LIMN_FIELD(INT, scene_keys, version, "The version of the scene format.", .min = 0,
               .max = LIMN_SCENE_VERSION),
    LIMN_FIELD_AS("$schema", TEXT, scene_keys, schema, "For editors; limn ignores it."),
    SETTING(INT2, size, "The picture's width and height.", .min = 1, .max = LIMN_MAX_TEXTURE_SIZE),
    SETTING(INT, samples, "Samples a pixel; 1 turns anti-aliasing off.", .min = 1, .max = 32),
    SETTING(INT, anisotropy, "Anisotropic filtering; 1 turns it off.", .min = 1, .max = 16),
    SETTING(CHOICE, tonemap, "How bright colours are brought into range.", .choices = tonemaps),
    SETTING(FLOAT, exposure, "Multiplies the light before tone mapping.", .max = LIMN_FAR),
    SETTING(BOOL, reduce_flashing, "Keeps flickering lights slow and shallow."),
    SETTING(FLOAT, environment_intensity, "Multiplies the environment's light.", .max = LIMN_FAR),
    LIMN_FIELD(DOUBLE, scene_keys, duration, "A clip's length, in seconds.", .max = LIMN_FAR),
    LIMN_FIELD(NODE, scene_keys, loop, "Loops over the duration, or over this many seconds.",
               .schema = "boolean|number"),
    LIMN_FIELD(NODE, scene_keys, camera, "Without one, the scene is framed.", .schema = "camera"),
    LIMN_FIELD(INLINE, scene_keys, lighting, "", .fields = limn_lighting_fields),
    LIMN_FIELD(NODE, scene_keys, player, "Whom fog centres on and plants part for.",
               .schema = "player"),
    LIMN_FIELD(NODE, scene_keys, wind, "Drives water, plants, particles and fog.",
               .schema = "wind"),
    LIMN_FIELD(NODE, scene_keys, fog, "The effect that fogs every material.", .schema = "@fog"),
    LIMN_FIELD(NODE, scene_keys, caustics, "The effect on whatever lies under water.",
               .schema = "@caustics"),
    LIMN_FIELD(NODE, scene_keys, materials, "Materials, by name.", .schema = "{material"),
    LIMN_FIELD(NODE, scene_keys, objects, "What is drawn.", .schema = "[entry"),
    LIMN_FIELD(NODE, scene_keys, preview, "Objects that are left out when this file is a preset.",
               .schema = "[entry"),
    LIMN_FIELD(NODE, scene_keys, volumes, "Boxes of liquid.", .schema = "[volume"),
    LIMN_FIELD(NODE, scene_keys, effects, "Added to every material.", .schema = "stack"),
    LIMN_FIELD(NODE, scene_keys, post, "Effects on the whole picture.", .schema = "stack"),
    LIMN_FIELD(NODE, scene_keys, kit, "Settings of an exported kit, by their names in its shaders.",
               .schema = "object"),
    {0}};

typedef struct player_keys {
    limn_player player;
    const limn_yaml *path;
} player_keys;

const limn_field limn_player_fields[] = {
    LIMN_FIELD_AS("position", VEC3, player_keys, player.position, "Where the player stands."),
    LIMN_FIELD(NODE, player_keys, path, "A walk, which leaves footsteps.", .schema = "path"),
    LIMN_FIELD_AS("stride", FLOAT, player_keys, player.stride, "Metres between footsteps.",
                  .min = 0.01, .max = LIMN_FAR),
    {0}};

static bool read_player(limn_loader *loader, const limn_yaml *node) {
    limn_player *player = &loader->scene->player;
    if (!node)
        return true;
    player->present = !limn_is_off(node);
    if (!player->present)
        return true;
    player_keys keys = {*player, NULL};
    if (!limn_read_fields(&loader->reader, node, "the player", limn_player_fields, &keys))
        return false;
    *player = keys.player;
    return limn_read_path(&loader->reader, keys.path, "position", &player->path);
}

typedef struct volume_keys {
    limn_volume volume;
    const limn_yaml *material;
} volume_keys;

const limn_field limn_volume_fields[] = {
    LIMN_FIELD_AS("min", VEC3, volume_keys, volume.box.min, "The box's lowest corner."),
    LIMN_FIELD_AS("max", VEC3, volume_keys, volume.box.max, "Its highest corner."),
    LIMN_FIELD_AS("level", FLOAT, volume_keys, volume.level, "The height of the surface."),
    LIMN_FIELD_AS("clear", BOOL, volume_keys, volume.clear, "What is inside gets caustics."),
    LIMN_FIELD(NODE, volume_keys, material, "The surface's.", .schema = "string|material"),
    {0}};

static bool read_volumes(limn_loader *loader, const limn_yaml *node) {
    limn_reader *reader = &loader->reader;
    if (node && !limn_expect(reader, node, LIMN_YAML_LIST, "volumes", "a list"))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        volume_keys keys = {.volume = {.level = NAN, .clear = true}};
        if (!limn_read_fields(reader, node->items[i], "a volume", limn_volume_fields, &keys))
            return false;
        if (glms_vec3_min(limn_box_size(&keys.volume.box)) <= 0)
            return limn_fail_at(reader->error, node->items[i]->place,
                                "a volume's 'max' must exceed its 'min' on every axis");
        if (isnan(keys.volume.level))
            keys.volume.level = keys.volume.box.max[1];
        if (keys.volume.level < keys.volume.box.min[1])
            return limn_fail_at(reader->error, node->items[i]->place,
                                "a volume's 'level' cannot be below its 'min'");
        keys.volume.material = limn_object_material(loader, keys.material);
        if (!keys.volume.material ||
            !limn_scene_add_volume(loader->scene, &keys.volume, reader->error))
            return false;
    }
    return true;
}

/* NAME is looked for in the working folder too, so that a picture or preset can use one's own. */
static limn_layer *read_added_effect(limn_reader *reader, const limn_yaml *entry) {
    const limn_yaml *name = entry->kind == LIMN_YAML_MAP && entry->count ? entry->keys[0] : entry;
    const limn_effect *effect = limn_library_effect(reader->library, name->text, NULL);
    if (effect && !limn_starts_with(limn_effect_file(effect), LIMN_EMBEDDED))
        return limn_read_effect(reader, entry);
    limn_scope nearby = *reader->scope;
    nearby.library = limn_library_view(reader->library, "", reader->error);
    if (!nearby.library)
        return NULL;
    limn_scope *outer = limn_reader_enter(reader, &nearby);
    limn_layer *layer = limn_read_effect(reader, entry);
    limn_reader_enter(reader, outer);
    return layer;
}

static bool is_one_thing(const limn_loader *loader) {
    return loader->import->is_bare && !limn_input_is(loader, "map");
}

/* One that serves both goes on a single thing, and otherwise on the whole picture. A photograph is
 * a whole picture, unless it is to become a material. */
static bool goes_on_surfaces(const limn_loader *loader, const limn_effect *effect) {
    if (!limn_effect_is_for_screen(effect) || !limn_effect_is_for_surfaces(effect))
        return limn_effect_is_for_surfaces(effect);
    if (limn_is_plain_picture(loader))
        return loader->import->options->for_export;
    return is_one_thing(loader);
}

/* A scene's effects leave each material's blend alone, but a single thing takes the one asked for.
 */
static bool add_to_surfaces(limn_loader *loader, limn_layer *layer) {
    limn_scene *scene = loader->scene;
    for (size_t i = 0; layer->enabled && is_one_thing(loader) && i < scene->object_count; i++) {
        limn_material *material = scene->objects[i]->material;
        if (!material->look.blend && limn_material_look(material).blend == LIMN_BLEND_OPAQUE)
            material->look.blend = layer->effect->look.blend;
    }
    return limn_stack_push(&scene->effects, layer, loader->reader.error);
}

static bool add_effect(limn_loader *loader, const char *text) {
    limn_scene *scene = loader->scene;
    limn_reader *reader = &loader->reader;
    char origin[256];
    snprintf(origin, sizeof origin, "--effect %s", text);
    const limn_yaml *entry = limn_parse_argument(reader, origin, text);
    limn_layer *layer = entry ? read_added_effect(reader, entry) : NULL;
    if (!layer)
        return false;
    const limn_effect *effect = limn_layer_effect(layer);
    const unsigned stages = limn_effect_stages(effect);
    bool ok = true;
    if (goes_on_surfaces(loader, effect))
        ok = add_to_surfaces(loader, layer);
    else if (stages & 1U << LIMN_STAGE_SCREEN)
        ok = limn_stack_push(&scene->post, layer, reader->error);
    else if (!(stages & 1U << LIMN_STAGE_LAMP))
        ok = limn_fail(reader->error, "it has no stage that runs on a surface, picture or light");
    else if (scene->light_count == 0)
        ok = limn_fail(reader->error, "it works on point lights, and the input has none");
    for (size_t i = 0; stages & 1U << LIMN_STAGE_LAMP && i < scene->light_count; i++) {
        limn_layer_release(scene->lights[i]->flicker);
        scene->lights[i]->flicker = limn_layer_retain(layer);
    }
    limn_layer_release(layer);
    return limn_at(reader, entry, ok);
}

/* Whether to go on: after a success, or after a failure that `keep_going` has logged. */
static bool step(limn_loader *loader, bool ok) {
    return ok || limn_reader_carry_on(&loader->reader);
}

static bool read_materials(limn_loader *loader, const limn_yaml *materials) {
    limn_reader *reader = &loader->reader;
    for (size_t i = 0; materials && i < materials->count; i++) {
        const limn_yaml *name = materials->keys[i];
        if (name->amends)
            continue;
        limn_material *material = limn_scope_material(reader, reader->scope, name->text, name);
        if (!step(loader, material && limn_import_material(loader->import, material) &&
                              limn_at(reader, name, limn_check_material_count(loader)) &&
                              limn_note_key(loader, material, NULL, 0, NULL, name->text)))
            return false;
    }
    return true;
}

/* Lists the materials that have no name in the scene, then lets --set change them by theirs. */
static bool finish_materials(limn_loader *loader, const limn_yaml *materials) {
    limn_reader *reader = &loader->reader;
    for (size_t i = 0; i < loader->scene->object_count; i++)
        if (!limn_import_material(loader->import, loader->scene->objects[i]->material))
            return false;
    for (size_t i = 0; materials && i < materials->count; i++) {
        const limn_yaml *name = materials->keys[i];
        if (!name->amends || limn_scope_has_read(reader->scope, name->text))
            continue;
        limn_material *material =
            limn_document_material(loader->import->document, name->text, reader->error);
        if (!step(loader, limn_at(reader, name, material) &&
                              limn_change_material(loader, material, materials->items[i])))
            return false;
    }
    return true;
}

/* A preset with nothing to show is shown on a sphere. */
static bool show_on_sphere(limn_loader *loader) {
    limn_reader *reader = &loader->reader;
    const limn_yaml *name = limn_parse_argument(reader, NULL, reader->scope->name);
    const limn_yaml *objects = limn_parse_argument(reader, NULL, "[{shape: sphere}]");
    objects = limn_set_path(reader, objects, "0.material", name);
    return objects && limn_read_objects(loader, objects, "preview");
}

static bool read_contents(limn_loader *loader, scene_keys *keys) {
    const bool is_preset = limn_input_is(loader, "preset");
    loader->import->document->only_preview = is_preset && !keys->objects;
    /* For a sheet, a preset that can be placed is shown by itself. */
    if (is_preset && loader->import->options->transparent && keys->objects) {
        keys->preview = NULL;
        if (keys->camera && keys->camera->place.line > 0)
            keys->camera = NULL;
        if (keys->fog && keys->fog->place.line > 0)
            keys->fog = NULL;
    }
    loader->reader.scope->open = true;
    return limn_forecast_objects(loader, keys->objects) &&
           read_materials(loader, keys->materials) &&
           step(loader, limn_read_objects(loader, keys->objects, "objects")) &&
           step(loader, limn_read_objects(loader, keys->preview, "preview")) &&
           (!is_preset || keys->objects || keys->preview || show_on_sphere(loader)) &&
           step(loader, read_volumes(loader, keys->volumes)) &&
           finish_materials(loader, keys->materials);
}

static bool read_effects(limn_loader *loader, const scene_keys *keys) {
    limn_reader *reader = &loader->reader;
    limn_scene *scene = loader->scene;
    bool ok = step(loader, limn_read_fog(loader, keys->fog)) &&
              step(loader, limn_read_caustics(loader, keys->caustics)) &&
              step(loader, !keys->effects ||
                               limn_read_stack(reader, keys->effects, &scene->effects, false)) &&
              step(loader, !keys->post || limn_read_stack(reader, keys->post, &scene->post, true));
    const limn_strings added = loader->import->options->effects;
    for (size_t i = 0; ok && i < added.count; i++)
        ok = step(loader, add_effect(loader, added.items[i]));
    return ok;
}

/* Only an export knows the settings, so each is kept as the fact "kit": "NAME: VALUE". */
static bool read_kit(limn_loader *loader, const limn_yaml *kit) {
    if (!kit || kit->kind == LIMN_YAML_NULL)
        return true;
    bool ok = limn_expect(&loader->reader, kit, LIMN_YAML_MAP, "kit", "a mapping");
    for (size_t i = 0; ok && i < kit->count; i++) {
        const limn_yaml *value = kit->items[i];
        limn_text text = {0};
        limn_text_printf(&text, "%s: ", kit->keys[i]->text);
        for (size_t item = 0; item < value->count; item++)
            limn_text_printf(&text, "%s%s", item ? ", " : "[", value->items[item]->text);
        limn_text_add(&text, value->count ? "]" : value->text);
        ok = limn_import_fact(loader->import, "kit", limn_text_string(&text));
        limn_text_free(&text);
    }
    return ok;
}

/* Decides the document's duration and the scene's loop, and gives the span that a clip has. */
static bool read_timing(limn_loader *loader, const scene_keys *keys, double *span) {
    const limn_load_options *options = loader->import->options;
    limn_document *document = loader->import->document;
    double seconds = 0;
    bool loops = false;
    if (keys->loop && !limn_yaml_bool(keys->loop, "", &loops, NULL) &&
        !(limn_yaml_number(keys->loop, "", &seconds, NULL) && seconds >= 0))
        return limn_yaml_expected(keys->loop, "loop", "true, false or a number of seconds",
                                  loader->reader.error);
    const float turntable = fabsf(loader->scene->camera.turntable);
    document->duration = fmax(document->duration, loader->reader.last_time);
    document->duration = fmax(document->duration, turntable > 0 ? 360.0 / turntable : 0);
    if (keys->duration > 0 || seconds > 0)
        document->duration = keys->duration > 0 ? keys->duration : seconds;
    *span = options->duration > 0    ? options->duration
            : document->duration > 0 ? document->duration
                                     : DEFAULT_DURATION;
    loader->scene->loop = options->loop || loops ? *span : seconds;
    return true;
}

/* A preset that plays once starts out empty, and is at its best just after its flash. */
static void choose_still_time(limn_document *document) {
    const double share_after = 0.04;
    for (size_t i = 0; i < document->scene->light_count && document->still_time == 0; i++) {
        const double peak = limn_flash_peak(document->scene->lights[i]);
        if (peak > 0)
            document->still_time = peak + share_after * document->duration;
    }
}

static void apply_settings(limn_loader *loader, const limn_scene *read) {
    limn_scene *scene = loader->scene;
    const int *size = loader->import->options->size;
    memcpy(scene->size, size[0] > 0 && size[1] > 0 ? size : read->size, sizeof scene->size);
    scene->samples = read->samples;
    scene->anisotropy = read->anisotropy;
    scene->tonemap = read->tonemap;
    scene->exposure = read->exposure;
    scene->reduce_flashing = read->reduce_flashing;
    scene->environment_intensity = read->environment_intensity;
}

static bool read_lighting(limn_loader *loader, const limn_lighting_keys *keys) {
    const limn_import *import = loader->import;
    const limn_lit_input input = {
        .needs_backdrop = !import->has_background && !limn_input_is(loader, "scene"),
        .needs_light = !import->has_lighting && !limn_input_is(loader, "image"),
        .is_preset = limn_input_is(loader, "preset"),
        .is_bare = import->is_bare,
        .transparent = import->options->transparent};
    return limn_read_lighting(loader, keys, &input);
}

bool limn_read_scene(limn_loader *loader, const limn_yaml *root) {
    scene_keys keys = {.scene = *loader->scene};
    if (!limn_read_fields(&loader->reader, root, "a scene", limn_scene_fields, &keys))
        return false;
    apply_settings(loader, &keys.scene);
    double span = 0;
    const bool ok = read_contents(loader, &keys) &&
                    step(loader, read_lighting(loader, &keys.lighting)) &&
                    step(loader, limn_read_camera(loader, keys.camera)) &&
                    step(loader, limn_read_wind(loader, keys.wind)) &&
                    step(loader, read_player(loader, keys.player)) && read_effects(loader, &keys) &&
                    step(loader, read_kit(loader, keys.kit)) && read_timing(loader, &keys, &span);
    if (!ok || loader->reader.problem_count > 0)
        return ok;
    if (limn_input_is(loader, "preset"))
        choose_still_time(loader->import->document);
    if (limn_input_is(loader, "image") && !limn_frame_picture(loader, root, span))
        return false;
    limn_frame_scene(loader, keys.camera, span);
    return true;
}
