/* Arenas and growing arrays. */
#ifndef LIMN_BASE_MEMORY_H
#define LIMN_BASE_MEMORY_H

#include <limn/base.h>

#define LIMN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Many allocations that are freed together. Starts zeroed. */
typedef struct limn_arena {
    struct limn_arena_block *blocks;
    size_t total; /* bytes handed out */
} limn_arena;

/* Zeroed; NULL when memory runs out or the size overflows. */
void *limn_arena_alloc(limn_arena *arena, size_t count, size_t size);
char *limn_arena_text(limn_arena *arena, const char *text, size_t length);
void limn_arena_free(limn_arena *arena);

/* calloc that reports failure, and does not fail for a count of 0. */
void *limn_alloc(size_t count, size_t size, limn_error *error);
char *limn_copy_text(const char *text, limn_error *error);

/* Makes room for `count` items. `array` is the address of the array's pointer. */
bool limn_reserve(void *array, size_t *capacity, size_t count, size_t size, limn_error *error);

/* Appends a value to an array with its count and capacity; false when memory runs out. */
#define LIMN_PUSH(array, count, capacity, value, error)                                            \
    (limn_reserve(&(array), &(capacity), (count) + 1, sizeof *(array), error) &&                   \
     ((array)[(count)++] = (value), true))

#define LIMN_HASH_START 0xcbf29ce484222325U
/* Continues a hash of bytes. Quick, and not for defence against chosen input. */
uint64_t limn_hash(uint64_t hash, const void *bytes, size_t size);

#endif
