#include "render/device/store.h"

#include <stdlib.h>

/* How many of each that nothing holds are kept. */
static const size_t most_spare[LIMN_KEEPINGS] = {
    [LIMN_KEEP_PROGRAM] = 512, [LIMN_KEEP_GENERATED] = 32};

uint64_t limn_key_of(const char *kind, const void *bytes, size_t size) {
    return limn_hash(limn_hash(LIMN_HASH_START, kind, strlen(kind)), bytes, size);
}

static void leave_spares(limn_store *store, limn_stored *stored) {
    limn_spares *spares = &store->spares[stored->keeping];
    *(stored->older ? &stored->older->newer : &spares->oldest) = stored->newer;
    *(stored->newer ? &stored->newer->older : &spares->newest) = stored->older;
    spares->count--;
}

static void join_spares(limn_store *store, limn_stored *stored) {
    limn_spares *spares = &store->spares[stored->keeping];
    stored->older = spares->newest;
    stored->newer = NULL;
    *(spares->newest ? &spares->newest->newer : &spares->oldest) = stored;
    spares->newest = stored;
    spares->count++;
}

static bool hold(limn_store *store, limn_stored *stored, limn_error *error) {
    limn_holder *holder = store->holder;
    if (!LIMN_PUSH(holder->items, holder->count, holder->capacity, stored, error))
        return false;
    if (stored->holders++ == 0)
        leave_spares(store, stored);
    return true;
}

void *limn_store_find(limn_store *store, uint64_t key) {
    limn_stored *stored = limn_index_find(&store->items, key);
    return stored && hold(store, stored, NULL) ? stored : NULL;
}

void *limn_store_add(limn_store *store, limn_stored start, size_t size, limn_error *error) {
    /* It is there already only if there was no memory to hold it with. */
    if (limn_index_find(&store->items, start.key)) {
        limn_fail_memory(error);
        return NULL;
    }
    limn_stored *stored = limn_alloc(1, size, error);
    if (!stored)
        return NULL;
    *stored = start;
    limn_holder *holder = store->holder;
    if (!limn_reserve(&holder->items, &holder->capacity, holder->count + 1, sizeof *holder->items,
                      error) ||
        !limn_index_add(&store->items, start.key, stored, error)) {
        free(stored);
        return NULL;
    }
    stored->holders = 1;
    return holder->items[holder->count++] = stored;
}

static void destroy(limn_store *store, limn_stored *stored) {
    limn_index_remove(&store->items, stored->key);
    stored->destroy(stored);
    free(stored);
}

void limn_store_drop(limn_store *store, limn_stored *stored) {
    limn_holder *holder = store->holder;
    size_t at = holder->count - 1;
    while (holder->items[at] != stored)
        at--;
    holder->items[at] = holder->items[--holder->count];
    destroy(store, stored);
}

void limn_store_release(limn_store *store, limn_holder *holder) {
    for (size_t i = 0; i < holder->count; i++)
        if (--holder->items[i]->holders == 0)
            join_spares(store, holder->items[i]);
    free(holder->items);
    *holder = (limn_holder){0};
}

bool limn_store_needs_sweep(const limn_store *store) {
    for (int i = 0; i < LIMN_KEEPINGS; i++)
        if (store->spares[i].count > most_spare[i])
            return true;
    return false;
}

static void trim(limn_store *store, limn_keeping keeping, size_t most) {
    while (store->spares[keeping].count > most) {
        limn_stored *oldest = store->spares[keeping].oldest;
        leave_spares(store, oldest);
        destroy(store, oldest);
    }
}

void limn_store_sweep(limn_store *store) {
    for (int i = 0; i < LIMN_KEEPINGS; i++)
        trim(store, i, most_spare[i]);
}

bool limn_store_open(limn_store *store, const char *cache_folder, limn_error *error) {
    if (!limn_device_query(&store->device, error) ||
        (cache_folder && !(store->cache_folder = limn_copy_text(cache_folder, error))))
        return false;
    glGenVertexArrays(1, &store->empty_array);
    return true;
}

void limn_store_close(limn_store *store) {
    for (int i = 0; i < LIMN_KEEPINGS; i++)
        trim(store, i, 0);
    limn_index_free(&store->items);
    glDeleteVertexArrays(1, &store->empty_array);
    free(store->cache_folder);
}

bool limn_store_check(const limn_store *store, const char *what, limn_error *error) {
    return glGetError() != GL_OUT_OF_MEMORY ||
           limn_fail_as(MEMORY, error, "%s has no memory left for %s", store->device.name, what);
}
