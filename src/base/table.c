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
    limn_table larger = *table;
    larger.capacity = table->capacity ? table->capacity * 2 : 16;
    larger.entries = limn_alloc(larger.capacity, sizeof *larger.entries, error);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const limn_table_entry *entry = &table->entries[i];
        if (entry->key)
            *probe(&larger, entry->key, entry->size, entry->hash) = *entry;
    }
    free(table->entries);
    *table = larger;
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
