/* Arrays of pointers that keep their order, and lose items quickly at either end. */
#ifndef LIMN_BASE_LIST_H
#define LIMN_BASE_LIST_H

#include <limn/base.h>

/* The memory around such an array. Starts zeroed. */
typedef struct limn_list_room {
    size_t skipped; /* places before its first item */
    size_t capacity;
} limn_list_room;

/* `array` is the address of the array's pointer, which these may change. */
bool limn_list_reserve(void *array, limn_list_room *room, size_t count, size_t more,
                       limn_error *error);
/* Takes out `run` items from `first` on, by moving whichever side of them is shorter. */
void limn_list_close(void *array, limn_list_room *room, size_t *count, size_t first, size_t run);
void limn_list_free(void *array, const limn_list_room *room);

/* False when memory runs out. */
#define LIMN_LIST_PUSH(array, count, room, value, error)                                           \
    (limn_list_reserve(&(array), &(room), count, 1, error) && ((array)[(count)++] = (value), true))

#endif
