/* The document that one load fills in, with its files, materials, facts and warnings. */
#include "import/import.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "import/archive.h"
#include "import/cache.h"

typedef struct growing_document {
    limn_document document;
    size_t material_capacity, file_capacity, fact_capacity;
} growing_document;

static growing_document *growing(limn_document *document) {
    return (growing_document *)document;
}

static void release_texture(void *texture) {
    limn_texture_release(texture);
}

static void destroy_scene(void *scene) {
    limn_scene_destroy(scene);
}

bool limn_import_begin(limn_import *import, const limn_load_options *options, limn_error *error) {
    limn_library *library = limn_library_create(error);
    const bool ok = library && limn_import_begin_with(import, library, options, error);
    limn_library_release(library);
    return ok;
}

bool limn_import_begin_with(limn_import *import, limn_library *library,
                            const limn_load_options *options, limn_error *error) {
    static const limn_load_options defaults;
    *import = (limn_import){.options = options ? options : &defaults, .error = error};
    import->cache = limn_alloc(1, sizeof *import->cache, error);
    import->document = limn_alloc(1, sizeof(growing_document), error);
    limn_scene *scene =
        import->cache && import->document ? limn_scene_create(library, error) : NULL;
    if (!scene) {
        limn_import_end(import, false);
        return false;
    }
    import->document->scene = scene;
    import->document->kind = "scene";
    if (limn_import_open_search(import))
        return true;
    limn_import_end(import, false);
    return false;
}

limn_document *limn_import_end(limn_import *import, bool ok) {
    struct limn_import_cache *cache = import->cache;
    if (cache) {
        limn_table_free(&cache->models, destroy_scene);
        limn_table_free(&cache->pictures, limn_picture_destroy);
        limn_table_free(&cache->open_models, limn_model_destroy);
        limn_table_free(&cache->read_models, NULL);
        limn_table_free(&cache->files, NULL);
        limn_table_free(&cache->folders, NULL);
        limn_table_free(&cache->archives, limn_archive_destroy);
        for (size_t i = 0; i < cache->place_count; i++)
            free(cache->places[i]);
        free(cache->places);
        limn_table_free(&cache->materials, NULL);
        limn_table_free(&cache->facts, NULL);
        limn_table_free(&cache->warnings, NULL);
        limn_arena_free(&cache->arena);
        free(cache);
    }
    limn_document *document = ok ? import->document : NULL;
    if (!ok)
        limn_document_destroy(import->document);
    import->document = NULL;
    import->cache = NULL;
    return document;
}

void limn_document_destroy(limn_document *document) {
    if (!document)
        return;
    if (document->scene)
        limn_scene_destroy(document->scene);
    for (size_t i = 0; i < document->material_count; i++)
        limn_material_release(document->materials[i]);
    for (size_t i = 0; i < document->file_count; i++)
        free(document->files[i]);
    for (size_t i = 0; i < document->fact_count; i++) {
        free(document->facts[i].name);
        free(document->facts[i].text);
    }
    if (document->keys)
        limn_table_free(document->keys, free);
    free(document->keys);
    if (document->pictures)
        limn_table_free(document->pictures, release_texture);
    free(document->pictures);
    free(document->materials);
    free(document->files);
    free(document->facts);
    free(document);
}

limn_material *limn_document_material(const limn_document *document, const char *name,
                                      limn_error *error) {
    for (size_t i = 0; i < document->material_count; i++)
        if (strcmp(document->materials[i]->name, name) == 0)
            return document->materials[i];
    limn_nearest nearest = {.wrong = name};
    for (size_t i = 0; i < document->material_count; i++)
        limn_nearest_offer(&nearest, document->materials[i]->name);
    limn_fail(error, "there is no material named '%s'%s", name, limn_nearest_hint(&nearest));
    return NULL;
}

const char *limn_document_key(const limn_document *document, const void *material_or_light) {
    return document->keys
               ? limn_table_find(document->keys, &material_or_light, sizeof material_or_light)
               : NULL;
}

bool limn_import_list_file(limn_import *import, const char *path) {
    limn_document *document = import->document;
    if (limn_starts_with(path, LIMN_EMBEDDED) || limn_table_get(&import->cache->files, path))
        return true;
    char *copy = limn_copy_text(path, import->error);
    if (!copy || !LIMN_PUSH(document->files, document->file_count, growing(document)->file_capacity,
                            copy, import->error)) {
        free(copy);
        return false;
    }
    return limn_table_put(&import->cache->files, path, copy, import->error);
}

uint8_t *limn_import_file(limn_import *import, const char *path, size_t *size) {
    char *folder = limn_path_folder(path, import->error);
    if (!folder)
        return NULL;
    const limn_archive *archive = limn_archive_at(import, folder);
    free(folder);
    if (archive)
        return limn_archive_read(import, archive, limn_path_name(path), size);
    uint8_t *bytes = limn_file_read(path, size, import->error);
    if (bytes && !limn_import_list_file(import, path)) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

/* A material's name in the document, and the last number that was put after it. */
typedef struct listed_name {
    const limn_material *material;
    size_t uses;
} listed_name;

static bool rename_material(limn_import *import, limn_material *material, listed_name *taken) {
    limn_text name = {0};
    do {
        name.length = 0;
        limn_text_printf(&name, "%s_%zu", material->name, ++taken->uses);
    } while (!name.failed && limn_table_get(&import->cache->materials, name.bytes));
    char *made = limn_text_take(&name, import->error);
    if (!made)
        return false;
    free(material->name);
    material->name = made;
    return true;
}

bool limn_import_material(limn_import *import, limn_material *material) {
    limn_document *document = import->document;
    listed_name *taken = limn_table_get(&import->cache->materials, material->name);
    if (taken && taken->material == material)
        return true;
    if (taken && !rename_material(import, material, taken))
        return false;
    listed_name *listed = limn_arena_alloc(&import->cache->arena, 1, sizeof *listed);
    if (!listed)
        return limn_fail_memory(import->error);
    *listed = (listed_name){material, 1};
    return LIMN_PUSH(document->materials, document->material_count,
                     growing(document)->material_capacity, limn_material_retain(material),
                     import->error) &&
           limn_table_put(&import->cache->materials, material->name, listed, import->error);
}

static bool add_fact(limn_import *import, const char *name, const char *text, double number) {
    limn_document *document = import->document;
    const limn_fact fact = {limn_copy_text(name, import->error),
                            text ? limn_copy_text(text, import->error) : NULL, number};
    if (fact.name && (fact.text || !text) &&
        LIMN_PUSH(document->facts, document->fact_count, growing(document)->fact_capacity, fact,
                  import->error))
        return true;
    free(fact.name);
    free(fact.text);
    return false;
}

bool limn_import_count(limn_import *import, const char *name, double number) {
    size_t *index = limn_table_get(&import->cache->facts, name);
    if (index) {
        import->document->facts[*index].number += number;
        return true;
    }
    index = limn_arena_alloc(&import->cache->arena, 1, sizeof *index);
    if (!index)
        return limn_fail_memory(import->error);
    *index = import->document->fact_count;
    return add_fact(import, name, NULL, number) &&
           limn_table_put(&import->cache->facts, name, index, import->error);
}

bool limn_import_fact(limn_import *import, const char *name, const char *text) {
    return add_fact(import, name, text, 0);
}

void limn_import_warn(limn_import *import, const char *format, ...) {
    limn_error warning;
    va_list args;
    va_start(args, format);
    limn_error_vset(&warning, (limn_place){0}, format, args);
    va_end(args);
    if (limn_table_get(&import->cache->warnings, warning.message))
        return;
    limn_table_put(&import->cache->warnings, warning.message, import, NULL);
    limn_warn(import->options->log, "%s", warning.message);
}
