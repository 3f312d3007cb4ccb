/* Finds a time in a sorted list. */
#ifndef LIMN_BASE_SEARCH_H
#define LIMN_BASE_SEARCH_H

#include <stddef.h>

/* The last of `count` times that is no later than `time`, or else the first. They lie `stride`
 * bytes apart, so that they can be fields of an array's items. */
static inline size_t limn_last_before(const double *times, size_t stride, size_t count,
                                      double time) {
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (*(const double *)((const char *)times + middle * stride) <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

#endif
