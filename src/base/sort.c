#include "base/sort.h"

void limn_sort(limn_sorter *sorter) {
    uint32_t differing = 0;
    for (size_t i = 1; i < sorter->count; i++)
        differing |= sorter->items[i].key ^ sorter->items[0].key;
    for (int shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift & 255) == 0)
            continue;
        limn_sort_item *from = sorter->items, *to = sorter->spare;
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < sorter->count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < sorter->count; i++)
            to[starts[from[i].key >> shift & 255]++] = from[i];
        sorter->items = to;
        sorter->spare = from;
    }
}
