/* Range checks on the fields of a descriptor, from a table. */
#ifndef LIMN_SCENE_CHECK_H
#define LIMN_SCENE_CHECK_H

#include <limn/base.h>

/* Lengths, speeds and the like stay within this, so that their products stay finite. */
#define LIMN_VAST 1.0e6F

typedef struct limn_limit {
    const char *name;
    const float *values;
    size_t count;
    float least, most;
} limn_limit;

bool limn_check_limits(const limn_limit *limits, size_t count, limn_error *error);

#endif
