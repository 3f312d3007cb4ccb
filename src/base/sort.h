/* Orders things by a 32-bit key in linear time, keeping the order of equal keys. */
#ifndef LIMN_BASE_SORT_H
#define LIMN_BASE_SORT_H

#include <limn/base.h>
#include <string.h>

typedef struct limn_sort_item {
    uint32_t key, index;
} limn_sort_item;

/* Two arrays of the same capacity. */
typedef struct limn_sorter {
    size_t count;
    limn_sort_item *items, *spare;
} limn_sorter;

/* A key that orders as the float does. */
static inline uint32_t limn_sort_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

/* The item's index is its place in the order of adding. */
static inline void limn_sort_add(limn_sorter *sorter, uint32_t key) {
    sorter->items[sorter->count] = (limn_sort_item){key, (uint32_t)sorter->count};
    sorter->count++;
}

void limn_sort(limn_sorter *sorter);

#endif
