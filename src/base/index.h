/* A hash table from numbers to pointers, from which they can be removed again. */
#ifndef LIMN_BASE_INDEX_H
#define LIMN_BASE_INDEX_H

#include <limn/base.h>

typedef struct limn_index_slot {
    uint64_t key;
    void *value; /* NULL in an unused slot */
} limn_index_slot;

/* Starts zeroed. */
typedef struct limn_index {
    size_t count, capacity;
    limn_index_slot *slots;
} limn_index;

void *limn_index_find(const limn_index *index, uint64_t key);
/* The key must not be there yet, and the value is not NULL. */
bool limn_index_add(limn_index *index, uint64_t key, void *value, limn_error *error);
void limn_index_remove(limn_index *index, uint64_t key);
void limn_index_free(limn_index *index);

#endif
