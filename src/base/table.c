#include "base/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* The entry that holds a key, or the unused one where it would go. */
static limn_table_entry *probe(const limn_table *table, const void *key, size_t size,
                               uint64_t hash) {
    for (size_t i = (size_t)hash;; i++) {
        limn_table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static bool grow(limn_table *table, limn_error *error) {
    const size_t capacity = table->capacity ? table->capacity * 2 : 16;
    limn_table_entry *entries = limn_alloc(capacity, sizeof *entries, error);
    if (!entries)
        return false;
    limn_table_entry *old = table->entries;
    const size_t old_capacity = table->capacity;
    table->entries = entries;
    table->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *probe(table, old[i].key, old[i].size, old[i].hash) = old[i];
    free(old);
    return true;
}

void *limn_table_find(const limn_table *table, const void *key, size_t size) {
    if (table->count == 0)
        return NULL;
    return probe(table, key, size, limn_hash(LIMN_HASH_START, key, size))->value;
}

bool limn_table_store(limn_table *table, const void *key, size_t size, void *value,
                      limn_error *error) {
    if (table->count * 2 >= table->capacity && !grow(table, error))
        return false;
    const uint64_t hash = limn_hash(LIMN_HASH_START, key, size);
    limn_table_entry *entry = probe(table, key, size, hash);
    if (!entry->key) {
        const char *copy = limn_arena_text(&table->keys, key, size);
        if (!copy)
            return limn_fail_memory(error);
        *entry = (limn_table_entry){copy, size, hash, NULL};
        table->count++;
    }
    entry->value = value;
    return true;
}

void *limn_table_get(const limn_table *table, const char *key) {
    return limn_table_find(table, key, strlen(key));
}

bool limn_table_put(limn_table *table, const char *key, void *value, limn_error *error) {
    return limn_table_store(table, key, strlen(key), value, error);
}

void limn_table_free(limn_table *table, void (*release)(void *value)) {
    for (size_t i = 0; release && i < table->capacity; i++)
        if (table->entries[i].key)
            release(table->entries[i].value);
    free(table->entries);
    limn_arena_free(&table->keys);
    *table = (limn_table){0};
}
