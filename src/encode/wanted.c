#include "encode/wanted.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

limn_short_name limn_input_name(const char *input) {
    const bool is_built_in =
        limn_starts_with(input, "preset:") || limn_starts_with(input, "example:");
    const char *name = is_built_in ? strchr(input, ':') + 1 : limn_path_name(input);
    const char *dot = strrchr(name, '.');
    limn_short_name stem;
    snprintf(stem.text, sizeof stem.text, "%.*s",
             (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    return stem;
}

/* Whether it is one of the file's named `materials`. */
static bool is_listed(const limn_document *document, const limn_material *material) {
    const char *key = limn_document_key(document, material);
    return key && limn_starts_with(key, "materials.");
}

limn_material *limn_main_material(const limn_document *document, const char *name) {
    limn_material *named = limn_document_material(document, name, NULL);
    if (named && is_listed(document, named))
        return named;
    return document->material_count > 0 ? document->materials[0] : NULL;
}

static bool is_shown(const limn_scene *scene, const limn_material *material) {
    for (size_t i = 0; i < scene->object_count; i++)
        if (scene->objects[i]->material == material)
            return true;
    return false;
}

/* Leaves out the materials of the sky, of a picture, and of a preset's preview. */
static bool is_wanted(const limn_document *document, const limn_material *material,
                      const limn_material *main_material) {
    const limn_scene *scene = document->scene;
    if (material == scene->sky || material == scene->environment)
        return false;
    if (strcmp(document->kind, "image") == 0)
        return material->effects.count + scene->effects.count > 0;
    if (!main_material || material == main_material)
        return true;
    return !is_shown(scene, material) && is_listed(document, material);
}

size_t limn_wanted_materials(const limn_document *document, const char *name, limn_log log,
                             limn_material **wanted) {
    const limn_material *main_material =
        name && document->only_preview ? limn_main_material(document, name) : NULL;
    size_t count = 0;
    for (size_t i = 0; i < document->material_count; i++) {
        limn_material *material = document->materials[i];
        if (is_wanted(document, material, main_material))
            wanted[count++] = material;
        else if (main_material && is_listed(document, material))
            limn_warn(log, "%s: the material '%s' is left out, as part of its preview", name,
                      material->name);
    }
    return count;
}
