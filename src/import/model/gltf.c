/* The JSON of a glTF file. */
#include <stdio.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "import/model/model.h"

enum { GLB_HEADER = 20 }; /* with that of the first chunk */

const limn_yaml *limn_gltf_at(const limn_yaml *node, const char *path) {
    while (node && *path) {
        char key[64];
        const size_t length = strcspn(path, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        node = limn_yaml_get(node, key);
        path += length + (path[length] == '.');
    }
    return node;
}

static const limn_yaml *item_at(const limn_yaml *list, const char *digits) {
    const size_t index = strtoul(digits, NULL, 10);
    return list && index < list->count ? list->items[index] : NULL;
}

const limn_yaml *limn_gltf_item(const limn_yaml *list, const limn_yaml *index) {
    return index ? item_at(list, index->text) : NULL;
}

const limn_yaml *limn_gltf_entry(const limn_model *model, const char *list, const char *name) {
    return name[0] == '#' ? item_at(limn_yaml_get(model->gltf, list), name + 1) : NULL;
}

const char *limn_model_name(const limn_model *model, const char *list, const char *name) {
    const limn_yaml *entry = limn_gltf_entry(model, list, name),
                    *own = limn_yaml_get(entry, "name");
    return own ? own->text : entry ? "" : name;
}

static bool check_extensions(const limn_model *model) {
    static const char *const read[] = {"KHR_draco_mesh_compression",
                                       "KHR_lights_punctual",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_pbrSpecularGlossiness",
                                       "KHR_materials_sheen",
                                       "KHR_materials_specular",
                                       "KHR_materials_transmission",
                                       "KHR_materials_unlit",
                                       "KHR_texture_transform",
                                       "KHR_xmp",
                                       "KHR_xmp_json_ld",
                                       NULL};
    const char *path = model->request->path;
    const limn_yaml *required = limn_yaml_get(model->gltf, "extensionsRequired"),
                    *used = limn_yaml_get(model->gltf, "extensionsUsed");
    for (size_t i = 0; required && i < required->count; i++) {
        /* A model can be seen without a finish, whatever the file says. */
        const char *name = required->items[i]->text;
        if (limn_find_word(read, name) < 0 && !limn_starts_with(name, "KHR_materials_"))
            return limn_fail_in(model->import->error, path,
                                "it needs %s, which limn does not read; export it without", name);
    }
    for (size_t i = 0; used && i < used->count; i++)
        if (limn_find_word(read, used->items[i]->text) < 0)
            limn_import_warn(model->import, "%s: %s is left out", path, used->items[i]->text);
    return true;
}

static bool check_needs(const limn_model *model) {
    if (!check_extensions(model))
        return false;
    /* The format allows this, but Assimp does not survive it. */
    const limn_yaml *skins = limn_yaml_get(model->gltf, "skins");
    for (size_t i = 0; skins && i < skins->count; i++)
        if (!limn_yaml_get(skins->items[i], "inverseBindMatrices"))
            return limn_fail_in(model->import->error, model->request->path,
                                "skin %zu has no inverseBindMatrices, which limn needs", i);
    return true;
}

static void check_primitive(const limn_model *model, const limn_yaml *primitive) {
    static const char *const as_floats[] = {"TEXCOORD_0", "TEXCOORD_1", "WEIGHTS_0"};
    const limn_yaml *accessors = limn_yaml_get(model->gltf, "accessors");
    for (size_t i = 0; i < LIMN_COUNT(as_floats); i++) {
        const limn_yaml *index =
            limn_yaml_get(limn_yaml_get(primitive, "attributes"), as_floats[i]);
        const limn_yaml *accessor = limn_gltf_item(accessors, index);
        if (accessor && !limn_yaml_is(limn_yaml_get(accessor, "componentType"), "5126"))
            limn_import_warn(model->import, "%s: %s is stored as integers, which may be misread",
                             model->request->path, as_floats[i]);
    }
    if (limn_yaml_get(primitive, "targets"))
        limn_import_warn(model->import, "%s: morph targets are not played", model->request->path);
}

static void check_meshes(const limn_model *model) {
    const limn_yaml *meshes = limn_yaml_get(model->gltf, "meshes");
    for (size_t i = 0; meshes && i < meshes->count; i++) {
        const limn_yaml *primitives = limn_yaml_get(meshes->items[i], "primitives");
        for (size_t k = 0; primitives && k < primitives->count; k++)
            check_primitive(model, primitives->items[k]);
    }
}

/* JSON writes a character past U+FFFF as two escapes, which YAML refuses. */
static void hide_surrogates(char *json) {
    for (char *c = strchr(json, '\\'); c && c[1]; c = strchr(c + 2, '\\'))
        if (c[1] == 'u' && (c[2] == 'd' || c[2] == 'D') && c[3] >= '8' && c[4] && c[5])
            c[2] = 'F', c[3] = 'F', c[4] = 'F', c[5] = 'D';
}

/* Of two keys with one name, Assimp's parser takes the first. */
static void write_renamed(const limn_model *model, const char *json, size_t size, limn_text *out) {
    const limn_yaml *root = model->gltf;
    size_t copied = 0;
    for (size_t k = 0; root->kind == LIMN_YAML_MAP && k < root->count; k++) {
        if (!limn_yaml_is(root->keys[k], "nodes") && !limn_yaml_is(root->keys[k], "materials"))
            continue;
        for (size_t i = 0; i < root->items[k]->count; i++) {
            const limn_yaml *entry = root->items[k]->items[i];
            if (entry->kind != LIMN_YAML_MAP || entry->start < copied || entry->start >= size)
                continue;
            limn_text_append(out, json + copied, entry->start + 1 - copied);
            limn_text_printf(out, "\"name\":\"#%zu\"%s", i, entry->count ? "," : "");
            copied = entry->start + 1;
        }
    }
    limn_text_append(out, json + copied, size - copied);
}

static void put_u32(char *bytes, size_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (char)(value >> 8 * i);
}

bool limn_gltf_prepare(limn_model *model, limn_text *renamed) {
    const limn_model_request *request = model->request;
    limn_error *error = model->import->error;
    const bool is_binary = request->size >= 4 && memcmp(request->bytes, "glTF", 4) == 0;
    size_t start = limn_starts_with((const char *)request->bytes, "\xef\xbb\xbf") ? 3 : 0;
    size_t size = request->size - start;
    if (is_binary) {
        if (size < GLB_HEADER || limn_u32_at(request->bytes + 8) > size ||
            limn_u32_at(request->bytes + 12) > size - GLB_HEADER)
            return limn_fail_in(error, request->path, "the file is cut short");
        start = GLB_HEADER;
        size = limn_u32_at(request->bytes + 12);
        limn_text_append(renamed, request->bytes, GLB_HEADER);
    } else if (limn_has_extension(request->path, ".glb")) {
        return limn_fail_in(error, request->path, "it does not start as a binary glTF file does");
    }
    char *json = limn_arena_text(&model->arena, (const char *)request->bytes + start, size);
    if (!json)
        return limn_fail_memory(error);
    hide_surrogates(json);
    model->gltf = limn_yaml_parse(&model->arena, request->path, json, strlen(json), error);
    if (!model->gltf || !check_needs(model))
        return false;
    check_meshes(model);
    write_renamed(model, (const char *)request->bytes + start, strlen(json), renamed);
    if (is_binary) {
        limn_text_append(renamed, "   ", (4 - renamed->length % 4) % 4);
        const size_t json_size = renamed->length - GLB_HEADER;
        limn_text_append(renamed, request->bytes + start + size, request->size - start - size);
        if (!renamed->failed) {
            put_u32(renamed->bytes + 8, renamed->length);
            put_u32(renamed->bytes + 12, json_size);
        }
    }
    return !renamed->failed || limn_fail_memory(error);
}
