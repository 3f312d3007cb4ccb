/* The files that a scene names, and the keys by which what it says twice is built once. */
#include <stdlib.h>

#include "base/file.h"
#include "load/loader.h"

static bool offer_name(void *user, const char *name) {
    limn_nearest_offer(user, name);
    return true;
}

static void report_missing(limn_loader *loader, const limn_yaml *name, const char *what) {
    if (strpbrk(name->text, "\a\b\t\n\v\f\r\x1b")) {
        limn_fail_at(loader->reader.error, name->place,
                     "cannot find the %s: " LIMN_YAML_BACKSLASHES, what);
        return;
    }
    limn_nearest nearest = {.wrong = limn_path_name(name->text)};
    char *path = limn_path_join(loader->reader.scope->folder, name->text, NULL);
    char *folder = path ? limn_path_folder(path, NULL) : NULL;
    if (folder)
        limn_folder_list(folder, offer_name, &nearest);
    /* Names of files share their extensions, so only a near miss is worth offering. */
    limn_fail_at(loader->reader.error, name->place, "cannot find the %s '%s'%s", what,
                 path ? path : name->text,
                 nearest.distance <= 2 ? limn_nearest_hint(&nearest) : "");
    free(folder);
    free(path);
}

const char *limn_loader_path(limn_loader *loader, const limn_yaml *name, const char *what) {
    limn_import *import = &loader->import;
    char *found = limn_import_resolve(import, loader->reader.scope->folder, name->text);
    /* A path from the command line may also be relative to where the command was typed. */
    if (!found && name->place.line == 0)
        found = limn_import_resolve(import, "", name->text);
    for (size_t i = 0; !found && i < import->options->search.count; i++)
        found = limn_import_resolve(import, import->options->search.items[i], name->text);
    if (!found) {
        report_missing(loader, name, what);
        return NULL;
    }
    const char *path = limn_arena_text(&loader->reader.arena, found, strlen(found));
    free(found);
    if (!path)
        limn_fail_memory(import->error);
    return path;
}

const limn_yaml *limn_loader_document(limn_loader *loader, const char *path) {
    limn_reader *reader = &loader->reader;
    const limn_yaml *root = limn_table_get(&reader->documents, path);
    if (root)
        return root;
    size_t size;
    uint8_t *bytes = limn_import_file(&loader->import, path, &size);
    if (bytes)
        root = limn_yaml_parse(&reader->arena, path, (const char *)bytes, size, reader->error);
    free(bytes);
    const bool ok = root && limn_table_put(&reader->documents, path, (void *)root, reader->error);
    return ok ? root : NULL;
}

static const limn_picture *open_picture(void *user, const limn_yaml *name) {
    limn_loader *loader = user;
    const char *path = limn_loader_path(loader, name, "texture");
    const limn_picture *picture = path ? limn_import_picture(&loader->import, path) : NULL;
    if (path)
        limn_at(&loader->reader, name, picture);
    return picture;
}

static const limn_yaml *open_preset(void *user, const limn_yaml *name) {
    limn_loader *loader = user;
    const char *path = limn_loader_path(loader, name, "preset");
    if (!path)
        return NULL;
    const limn_yaml *root = limn_loader_document(loader, path);
    const bool ok = limn_at(&loader->reader, name, root) && limn_check_version(loader, root);
    return ok ? root : NULL;
}

static bool list_effect(void *user, const char *path) {
    return limn_import_list_file(&((limn_loader *)user)->import, path);
}

void limn_loader_connect(limn_loader *loader) {
    loader->scene = loader->import.document->scene;
    loader->files = (limn_reader_files){open_picture, open_preset, list_effect, loader};
    loader->reader = (limn_reader){.library = loader->scene->library,
                                   .error = loader->import.error,
                                   .files = &loader->files,
                                   .keep_going = loader->import.options->keep_going,
                                   .log = loader->import.options->log};
}

bool limn_note_key(limn_loader *loader, const void *thing, const char *list, size_t index,
                   const char *key, const char *name) {
    limn_document *document = loader->import.document;
    limn_error *error = loader->reader.error;
    if (loader->reader.scope != loader->top || limn_document_key(document, thing))
        return true;
    limn_text path = {0};
    if (list)
        limn_text_printf(&path, "%s.%zu%s", list, index, key ? "." : "");
    limn_text_printf(&path, "%s%s", !list ? "materials" : key ? key : "", name ? "." : "");
    for (const char *c = name; c && *c; c++)
        limn_text_printf(&path, "%s%c", *c == '.' || *c == '\\' ? "\\" : "", *c);
    if (!document->keys)
        document->keys = limn_alloc(1, sizeof *document->keys, error);
    char *text = limn_text_take(&path, error);
    if (text && document->keys &&
        limn_table_store(document->keys, &thing, sizeof thing, text, error))
        return true;
    free(text);
    return false;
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
