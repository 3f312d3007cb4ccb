/* How a long job says how far it has got. */
#ifndef LIMN_PROGRESS_H
#define LIMN_PROGRESS_H

#include <limn/base.h>

LIMN_BEGIN

/* Called on the caller's thread. Returning false cancels the job, which then fails. A zeroed one is
 * never called. */
typedef struct limn_progress {
    bool (*report)(void *user, size_t done, size_t total);
    void *user;
} limn_progress;

LIMN_END
#endif
