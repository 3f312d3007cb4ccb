#include "base/counted.h"

#include <stdlib.h>

#include "base/memory.h"

typedef union header {
    int references;
    max_align_t alignment;
} header;

static header *header_of(void *counted) {
    return (header *)counted - 1;
}

void *limn_alloc_counted(size_t size, limn_error *error) {
    header *made = limn_alloc(1, sizeof *made + size, error);
    return made ? limn_retain(made + 1) : NULL;
}

void *limn_retain(void *counted) {
    if (counted)
        header_of(counted)->references++;
    return counted;
}

bool limn_release(void *counted) {
    return counted && --header_of(counted)->references == 0;
}

void limn_free_counted(void *counted) {
    free(header_of(counted));
}
