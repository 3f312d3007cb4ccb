#include "render/store.h"

#include <stdlib.h>

uint64_t limn_key_of(const char *kind, const void *bytes, size_t size) {
    return limn_hash(limn_hash(LIMN_HASH_START, kind, strlen(kind)), bytes, size);
}

void *limn_store_find(limn_store *store, uint64_t key) {
    limn_stored *stored = limn_table_find(&store->items, &key, sizeof key);
    if (stored)
        stored->mark = store->mark;
    return stored;
}

void *limn_store_add(limn_store *store, uint64_t key, size_t size, void (*destroy)(limn_stored *),
                     limn_error *error) {
    limn_stored *stored = limn_alloc(1, size, error);
    if (!stored || !limn_table_store(&store->items, &key, sizeof key, stored, error)) {
        free(stored);
        return NULL;
    }
    *stored = (limn_stored){key, store->mark, 0, destroy};
    return stored;
}

static void release(void *value) {
    limn_stored *stored = value;
    if (stored)
        stored->destroy(stored);
    free(stored);
}

void limn_store_drop(limn_store *store, limn_stored *stored) {
    limn_table_store(&store->items, &stored->key, sizeof stored->key, NULL, NULL);
    release(stored);
}

void limn_store_begin(limn_store *store) {
    store->mark++;
}

void limn_store_sweep(limn_store *store) {
    limn_table kept = {0};
    bool copied = true;
    for (size_t i = 0; i < store->items.capacity; i++) {
        limn_table_entry *entry = &store->items.entries[i];
        limn_stored *stored = entry->key ? entry->value : NULL;
        if (stored && store->mark - stored->mark > stored->grace) {
            release(stored);
            entry->value = NULL;
        } else if (stored) {
            copied = copied && limn_table_store(&kept, entry->key, entry->size, stored, NULL);
        }
    }
    /* The old table still serves if there was no memory for a tidier one. */
    limn_table_free(copied ? &store->items : &kept, NULL);
    if (copied)
        store->items = kept;
}

void limn_store_free(limn_store *store) {
    limn_table_free(&store->items, release);
    glDeleteVertexArrays(1, &store->empty_array);
    free(store->cache_folder);
}

bool limn_store_check(const limn_store *store, const char *what, limn_error *error) {
    return glGetError() != GL_OUT_OF_MEMORY ||
           limn_fail(error, "%s has no memory left for %s", store->device.name, what);
}
