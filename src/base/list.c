#include "base/list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void **memory_of(const void *array, const limn_list_room *room) {
    void **items;
    memcpy(&items, array, sizeof items);
    return items ? items - room->skipped : NULL;
}

static void point_into(void *array, const limn_list_room *room, void **memory) {
    memory += room->skipped;
    memcpy(array, &memory, sizeof memory);
}

bool limn_list_reserve(void *array, limn_list_room *room, size_t count, size_t more,
                       limn_error *error) {
    if (room->skipped + count + more <= room->capacity)
        return true;
    void **memory = memory_of(array, room);
    if (room->skipped > count + more) {
        memmove(memory, memory + room->skipped, count * sizeof *memory);
        room->skipped = 0;
    }
    if (!limn_reserve(&memory, &room->capacity, room->skipped + count + more, sizeof *memory,
                      error))
        return false;
    point_into(array, room, memory);
    return true;
}

void limn_list_close(void *array, limn_list_room *room, size_t *count, size_t first, size_t run) {
    void **memory = memory_of(array, room), **items = memory + room->skipped;
    const size_t after = *count - first - run;
    *count -= run;
    if (after <= first) {
        memmove(items + first, items + first + run, after * sizeof *items);
        return;
    }
    memmove(items + run, items, first * sizeof *items);
    room->skipped += run;
    point_into(array, room, memory);
}

void limn_list_free(void *array, const limn_list_room *room) {
    free(memory_of(array, room));
}
