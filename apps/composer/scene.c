/* Builds the scene that a request's material, preset and screen effects are exported from. */
#include "job.h"

static bool is_wanted(const task *job, const limn_material *material) {
    for (size_t i = 0; i < job->material_count; i++)
        if (job->materials[i] == material)
            return true;
    return false;
}

/* `material` is NULL after a failure. */
static bool want(task *job, limn_material *material) {
    if (!material || is_wanted(job, material))
        return material != NULL;
    return LIMN_PUSH(job->materials, job->material_count, job->material_capacity,
                     limn_material_retain(material), &job->error);
}

static bool check_name(task *job, const limn_yaml *name) {
    const char *mistake = limn_table_get(&job->broken, name->text);
    return !mistake || limn_fail(&job->error, "%s", mistake);
}

/* A stack is one name, a mapping of names, or a list of either. */
static bool check_stack(task *job, const limn_yaml *stack) {
    bool ok = check_name(job, stack);
    for (size_t i = 0; ok && i < stack->count; i++)
        ok = stack->kind == LIMN_YAML_MAP ? check_name(job, stack->keys[i])
                                          : check_stack(job, stack->items[i]);
    return ok;
}

/* Fails with its mistake if any stack within the node names an effect that has one. */
static bool check_effects(task *job, const limn_yaml *node) {
    const limn_yaml *stack = limn_yaml_get(node, "effects");
    bool ok = !stack || check_stack(job, stack);
    for (size_t i = 0; ok && node && i < node->count; i++)
        ok = check_effects(job, node->items[i]);
    return ok;
}

static limn_material *listed(task *job, const limn_yaml *name) {
    limn_reader *reader = &job->loader.reader;
    return limn_scope_material(reader, reader->scope, name->text, name);
}

static bool is_shown(const limn_scene *scene, const limn_material *material) {
    for (size_t i = 0; i < scene->object_count; i++)
        if (scene->objects[i]->material == material)
            return true;
    return false;
}

static bool read_objects(task *job, const limn_yaml *materials, const limn_yaml *objects) {
    limn_loader *loader = &job->loader;
    bool ok = limn_forecast_objects(loader, objects);
    for (size_t i = 0; ok && materials && i < materials->count; i++)
        ok = want(job, listed(job, materials->keys[i]));
    ok = ok && limn_read_objects(loader, objects, "objects");
    for (size_t i = 0; ok && i < loader->scene->object_count; i++)
        ok = want(job, loader->scene->objects[i]->material);
    return ok;
}

/* A preset that is only a material is exported on the first mesh of its preview. */
static bool read_preview(task *job, const limn_yaml *materials, const limn_yaml *preview) {
    limn_loader *loader = &job->loader;
    limn_scene *scene = loader->scene;
    if (!materials || materials->count == 0)
        return limn_fail(&job->error, "the preset has no objects and no materials");
    const ptrdiff_t named = limn_yaml_find(materials, loader->reader.scope->name);
    limn_material *material = listed(job, materials->keys[named < 0 ? 0 : named]);
    if (!want(job, material) || !limn_forecast_objects(loader, preview) ||
        !limn_read_objects(loader, preview, "preview"))
        return false;
    if (scene->object_count > 0 && !is_shown(scene, material)) {
        limn_material_release(scene->objects[0]->material);
        scene->objects[0]->material = limn_material_retain(material);
    }
    return true;
}

static bool read_preset(task *job, const limn_yaml *root) {
    const limn_yaml *materials = limn_yaml_get(root, "materials");
    const limn_yaml *objects = limn_yaml_get(root, "objects");
    job->only_preview = !objects;
    job->loader.reader.scope->open = true;
    return limn_check_version(&job->loader, root) &&
           (objects ? read_objects(job, materials, objects)
                    : read_preview(job, materials, limn_yaml_get(root, "preview")));
}

/* The values that inputs start at, until the game feeds its own. `root` is the preset's. */
static bool read_surroundings(task *job, const limn_yaml *root) {
    limn_loader *loader = &job->loader;
    const request_keys *keys = &job->keys;
    const limn_lighting_keys lighting = {limn_yaml_get(root, "background"),
                                         limn_yaml_get(root, "sky"),
                                         limn_yaml_get(root, "environment"),
                                         limn_yaml_get(root, "ambient"),
                                         limn_yaml_get(root, "sun"),
                                         limn_yaml_get(root, "lights"),
                                         limn_yaml_is(limn_yaml_get(root, "default_rig"), "true")};
    const limn_lit_input input = {.needs_backdrop = true, .needs_light = true};
    if (!limn_read_lighting(loader, &lighting, &input))
        return false;
    while (job->only_preview && loader->scene->light_count > 0)
        limn_scene_remove_light(loader->scene, loader->scene->lights[0]);
    return limn_read_wind(loader, keys->wind ? keys->wind : limn_yaml_get(root, "wind")) &&
           limn_read_fog(loader, keys->fog) && limn_read_caustics(loader, keys->caustics);
}

static bool read_material(task *job, const char *name) {
    limn_material *material = limn_read_material(&job->loader.reader, job->keys.material, name);
    const bool ok = want(job, material);
    limn_material_release(material);
    return ok;
}

static limn_scope *open_scope(task *job, const char *name) {
    static const limn_yaml nothing = {.kind = LIMN_YAML_MAP, .text = ""};
    limn_reader *reader = &job->loader.reader;
    const limn_yaml *preset = job->keys.preset;
    if (!preset)
        return limn_scope_create(reader, &nothing, name);
    if (preset->kind == LIMN_YAML_SCALAR)
        return limn_read_preset(reader, preset);
    return limn_expect(reader, preset, LIMN_YAML_MAP, "preset", "a name or a mapping")
               ? limn_scope_create(reader, preset, name)
               : NULL;
}

bool read_scene(task *job) {
    const request_keys *keys = &job->keys;
    limn_reader *reader = &job->loader.reader;
    const char *name = keys->name ? keys->name->text : "material";
    if (!check_effects(job, keys->material) || !check_effects(job, keys->preset) ||
        (keys->post && !check_stack(job, keys->post)))
        return false;
    limn_scope *scope = open_scope(job, name);
    if (!scope)
        return false;
    limn_reader_enter(reader, scope);
    if ((keys->preset && !read_preset(job, scope->root)) || !read_surroundings(job, scope->root))
        return false;
    /* The request's own stacks see the user's effects first, which a built-in preset does not. */
    reader->library = scope->library = limn_library_root(reader->library);
    return (!keys->material || read_material(job, name)) &&
           (!keys->post || limn_read_stack(reader, keys->post, &job->loader.scene->post, true));
}
