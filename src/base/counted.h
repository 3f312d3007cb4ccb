/* Memory with a reference count, which lies before it and so is in no public struct. */
#ifndef LIMN_BASE_COUNTED_H
#define LIMN_BASE_COUNTED_H

#include <limn/base.h>

/* Zeroed, with one reference. */
void *limn_alloc_counted(size_t size, limn_error *error);
/* These two accept NULL. The second returns whether that was the last reference: the caller then
 * releases what the object holds, and frees it. */
void *limn_retain(void *counted);
bool limn_release(void *counted);
void limn_free_counted(void *counted);

#endif
