#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum { ALIGNMENT = 16, FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

typedef struct limn_arena_block {
    struct limn_arena_block *next;
    size_t used, size;
    alignas(ALIGNMENT) unsigned char bytes[];
} limn_arena_block;

static bool overflows(size_t count, size_t size) {
    return size != 0 && count > SIZE_MAX / 4 / size;
}

void *limn_arena_alloc(limn_arena *arena, size_t count, size_t size) {
    if (overflows(count, size))
        return NULL;
    const size_t needed = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    limn_arena_block *block = arena->blocks;
    if (!block || block->size - block->used < needed) {
        size_t room = arena->total < LARGEST_BLOCK ? arena->total + FIRST_BLOCK : LARGEST_BLOCK;
        room = needed > room ? needed : room;
        block = calloc(1, sizeof *block + room);
        if (!block)
            return NULL;
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
    }
    void *memory = block->bytes + block->used;
    block->used += needed;
    arena->total += needed;
    return memory;
}

char *limn_arena_text(limn_arena *arena, const char *text, size_t length) {
    char *copy = limn_arena_alloc(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void limn_arena_free(limn_arena *arena) {
    while (arena->blocks) {
        limn_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->total = 0;
}

void *limn_alloc(size_t count, size_t size, limn_error *error) {
    void *memory = overflows(count, size) ? NULL : calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        limn_fail_memory(error);
    return memory;
}

char *limn_copy_text(const char *text, limn_error *error) {
    const size_t size = strlen(text) + 1;
    char *copy = limn_alloc(size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool limn_reserve(void *array, size_t *capacity, size_t count, size_t size, limn_error *error) {
    if (count <= *capacity)
        return true;
    const size_t doubled = *capacity * 2 + 8, wanted = count > doubled ? count : doubled;
    void *items;
    memcpy(&items, array, sizeof items);
    items = overflows(wanted, size) ? NULL : realloc(items, wanted * size);
    if (!items)
        return limn_fail_memory(error);
    memcpy(array, &items, sizeof items);
    *capacity = wanted;
    return true;
}

uint64_t limn_hash(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    for (size_t left = size; left > 0;) {
        uint64_t word = 0;
        const size_t step = left < sizeof word ? left : sizeof word;
        if (step == sizeof word)
            memcpy(&word, next, sizeof word);
        else
            memcpy(&word, next, step);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
        next += step;
        left -= step;
    }
    return hash + size;
}
