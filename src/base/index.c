#include "base/index.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t home_of(const limn_index *index, uint64_t key) {
    return (size_t)(key * 0x9e3779b97f4a7c15U >> 32) & (index->capacity - 1);
}

/* The slot that holds a key, or the unused one where it would go. */
static size_t probe(const limn_index *index, uint64_t key) {
    size_t at = home_of(index, key);
    while (index->slots[at].value && index->slots[at].key != key)
        at = (at + 1) & (index->capacity - 1);
    return at;
}

void *limn_index_find(const limn_index *index, uint64_t key) {
    return index->count ? index->slots[probe(index, key)].value : NULL;
}

static bool grow(limn_index *index, limn_error *error) {
    limn_index larger = {index->count, index->capacity ? 2 * index->capacity : 16, NULL};
    larger.slots = limn_alloc(larger.capacity, sizeof *larger.slots, error);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].value)
            larger.slots[probe(&larger, index->slots[i].key)] = index->slots[i];
    free(index->slots);
    index->slots = larger.slots;
    index->capacity = larger.capacity;
    return true;
}

bool limn_index_add(limn_index *index, uint64_t key, void *value, limn_error *error) {
    if (2 * index->count >= index->capacity && !grow(index, error))
        return false;
    index->slots[probe(index, key)] = (limn_index_slot){key, value};
    index->count++;
    return true;
}

void limn_index_remove(limn_index *index, uint64_t key) {
    if (!limn_index_find(index, key))
        return;
    const size_t mask = index->capacity - 1;
    size_t hole = probe(index, key);
    /* Later keys move back into the hole, unless that would put them before their own place. */
    for (size_t at = (hole + 1) & mask; index->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(index, index->slots[at].key)) & mask) >= ((at - hole) & mask)) {
            index->slots[hole] = index->slots[at];
            hole = at;
        }
    }
    index->slots[hole].value = NULL;
    index->count--;
}

void limn_index_free(limn_index *index) {
    free(index->slots);
    *index = (limn_index){0};
}
