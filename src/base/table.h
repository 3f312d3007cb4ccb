/* A hash table from strings or bytes to pointers. */
#ifndef LIMN_BASE_TABLE_H
#define LIMN_BASE_TABLE_H

#include "base/memory.h"

typedef struct limn_table_entry {
    const char *key; /* NULL in an unused entry */
    size_t size;
    uint64_t hash;
    void *value;
} limn_table_entry;

/* Starts zeroed, and keeps its own copies of the keys. */
typedef struct limn_table {
    size_t count, capacity;
    limn_table_entry *entries;
    limn_arena keys;
} limn_table;

/* NULL if the key is not there. */
void *limn_table_find(const limn_table *table, const void *key, size_t size);
/* Adds a key, or replaces its value. */
bool limn_table_store(limn_table *table, const void *key, size_t size, void *value,
                      limn_error *error);
/* The same two, for keys that are strings. */
void *limn_table_get(const limn_table *table, const char *key);
bool limn_table_put(limn_table *table, const char *key, void *value, limn_error *error);
/* Calls `release`, if there is one, with each value. */
void limn_table_free(limn_table *table, void (*release)(void *value));

#endif
