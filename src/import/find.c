/* Finds a file whose name was written on a system that ignores letter case. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "import/cache.h"

typedef struct listing {
    struct limn_import_cache *cache;
    const char *folder;
    limn_text key;
} listing;

static const char *make_key(listing *list, const char *name, size_t length) {
    list->key.length = 0;
    limn_text_printf(&list->key, "%s//%.*s", list->folder, (int)length, name);
    if (list->key.failed)
        return "";
    for (char *c = list->key.bytes + list->key.length - length; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
    return list->key.bytes;
}

static bool remember_name(void *user, const char *name) {
    listing *list = user;
    const char *key = make_key(list, name, strlen(name));
    const char *other = limn_table_get(&list->cache->folders, key);
    /* Of names that differ only in case, the same one wins whatever order they are listed in. */
    if (other && strcmp(other, name) > 0)
        return true;
    char *copy = limn_arena_text(&list->cache->arena, name, strlen(name));
    return copy && limn_table_put(&list->cache->folders, key, copy, NULL);
}

/* How a folder spells a name, or NULL. Each folder is listed once. */
static const char *real_name(limn_import *import, const char *folder, const char *name) {
    listing list = {import->cache, folder, {0}};
    limn_table *names = &import->cache->folders;
    if (!limn_table_get(names, make_key(&list, "", 0)) &&
        limn_table_put(names, make_key(&list, "", 0), import, NULL))
        limn_folder_list(folder, remember_name, &list);
    const char *found = limn_table_get(names, make_key(&list, name, strlen(name)));
    limn_text_free(&list.key);
    return found;
}

/* Frees `folder`, and returns the path of one file or folder within it; or NULL. */
static char *descend(limn_import *import, char *folder, const char *name) {
    char *path = limn_path_join(folder, name, NULL);
    if (path && !limn_file_exists(path) && !limn_folder_exists(path)) {
        free(path);
        const char *spelt = real_name(import, folder, name);
        path = spelt ? limn_path_join(folder, spelt, NULL) : NULL;
    }
    free(folder);
    return path;
}

char *limn_import_resolve(limn_import *import, const char *folder, const char *name) {
    char *path = limn_path_join(folder, name, NULL);
    if (!path || limn_file_exists(path))
        return path;
    free(path);
    char *parts = limn_copy_text(name, NULL);
    path = parts ? limn_copy_text(*name == '/' || *name == '\\' ? "/" : folder, NULL) : NULL;
    for (char *part = parts; path && *part;) {
        const size_t length = strcspn(part, "/\\");
        char *next = part + length + (part[length] != '\0');
        part[length] = '\0';
        if (length > 0)
            path = descend(import, path, part);
        part = next;
    }
    free(parts);
    if (path && limn_file_exists(path))
        return path;
    free(path);
    return NULL;
}

static char *find_in_folders(limn_import *import, const char *folder, const char *name) {
    char *path = limn_import_resolve(import, folder, name);
    if (!path) {
        char *parent = limn_path_join(folder, "..", NULL);
        path = parent ? limn_import_resolve(import, parent, name) : NULL;
        free(parent);
    }
    for (size_t i = 0; !path && i < import->options->search.count; i++)
        path = limn_import_resolve(import, import->options->search.items[i], name);
    return path;
}

char *limn_import_find(limn_import *import, const char *beside, const char *name) {
    char *folder = limn_path_folder(beside, NULL);
    if (!folder)
        return NULL;
    /* Models often keep the whole path from their author's machine: try each shorter tail. */
    char *path = find_in_folders(import, folder, name);
    for (const char *tail = strpbrk(name, "/\\"); !path && tail; tail = strpbrk(tail + 1, "/\\"))
        path = find_in_folders(import, folder, tail + 1);
    free(folder);
    return path;
}
