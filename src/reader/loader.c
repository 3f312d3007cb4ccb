/* A loader's life, and the keys by which what a scene says twice is built once. */
#include "reader/reader.h"

static bool refuse(limn_loader *loader, const limn_yaml *name) {
    return limn_fail_at(loader->reader.error, name->place,
                        "'%.200s' is a file; load this preset with limn-io's limn_preset_load_file",
                        name->text);
}

static const limn_yaml *refuse_list(limn_loader *loader, const limn_yaml *name) {
    refuse(loader, name);
    return NULL;
}

static limn_material *refuse_material(limn_loader *loader, const limn_yaml *name) {
    refuse(loader, name);
    return NULL;
}

static bool refuse_model(limn_loader *loader, const limn_model_keys *keys) {
    return refuse(loader, keys->file);
}

limn_loader limn_loader_for(limn_scene *scene, limn_error *error) {
    static const limn_loader_hooks no_files = {refuse_list, refuse_material,
                                               .add_model = refuse_model};
    return (limn_loader){{.library = scene->library, .error = error}, scene, .hooks = &no_files};
}

static void release_mesh(void *mesh) {
    limn_mesh_release(mesh);
}

static void release_material(void *material) {
    limn_material_release(material);
}

void limn_loader_free(limn_loader *loader) {
    limn_table_free(&loader->meshes, release_mesh);
    limn_table_free(&loader->materials, release_material);
    limn_text_free(&loader->key);
    limn_surveys_free(&loader->surveys);
    limn_reader_free(&loader->reader);
}

bool limn_note_key(limn_loader *loader, const void *thing, const char *list, size_t index,
                   const char *key, const char *name) {
    return !loader->hooks->note_key ||
           loader->hooks->note_key(loader, thing, list, index, key, name);
}

bool limn_check_version(limn_loader *loader, const limn_yaml *root) {
    const limn_yaml *version = limn_yaml_get(root, "version");
    double number;
    if (version && limn_yaml_number(version, "", &number, NULL) && number > LIMN_SCENE_VERSION)
        return limn_fail_at(loader->reader.error, version->place,
                            "this scene is version %s, and limn " LIMN_VERSION
                            " reads up to version %d: update limn",
                            version->text, LIMN_SCENE_VERSION);
    return true;
}

static void move_to(const limn_yaml *node, const char *origin) {
    /* The tree is new and not yet shared. */
    ((limn_yaml *)node)->place = (limn_place){origin, 0, 0};
    for (size_t i = 0; !node->alias && i < node->count; i++) {
        if (node->kind == LIMN_YAML_MAP)
            move_to(node->keys[i], origin);
        move_to(node->items[i], origin);
    }
}

const limn_yaml *limn_parse_argument(limn_reader *reader, const char *origin, const char *text) {
    const limn_yaml *root =
        limn_yaml_parse(&reader->arena, origin ? origin : "", text, strlen(text), reader->error);
    if (root)
        move_to(root, origin ? root->place.file : NULL);
    return root;
}

void limn_key_begin(limn_loader *loader, const void *pointer) {
    const void *const start[] = {loader->reader.scope, pointer};
    loader->key.length = 0;
    limn_text_append(&loader->key, start, sizeof start);
}

void limn_key_add(limn_loader *loader, const limn_yaml *node) {
    const char *opening = !node ? "-" : node->amends ? "a" : &"~slm"[node->kind];
    limn_text_append(&loader->key, opening, 1);
    if (!node)
        return;
    limn_text_append(&loader->key, node->text, strlen(node->text) + 1);
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == LIMN_YAML_MAP)
            limn_key_add(loader, node->keys[i]);
        limn_key_add(loader, node->items[i]);
    }
    limn_text_append(&loader->key, ")", 1);
}

void *limn_key_find(const limn_loader *loader, const limn_table *table) {
    return loader->key.failed ? NULL
                              : limn_table_find(table, loader->key.bytes, loader->key.length);
}

bool limn_key_store(limn_loader *loader, limn_table *table, void *value) {
    return loader->key.failed ? limn_fail_memory(loader->reader.error)
                              : limn_table_store(table, loader->key.bytes, loader->key.length,
                                                 value, loader->reader.error);
}
