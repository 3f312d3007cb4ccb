/* Threads that work through a fixed set of buffers, so memory stays bounded however much work
 * there is. One thread owns the set and calls these functions. */
#ifndef LIMN_BASE_WORKERS_H
#define LIMN_BASE_WORKERS_H

#include <limn/base.h>

typedef struct limn_workers limn_workers;

/* Runs on a worker's thread. A single worker gets the buffers in the order they were submitted. */
typedef bool limn_work(void *user, size_t tag, const uint8_t *buffer, limn_error *error);

/* How many cores this process may run on. */
size_t limn_core_count(void);

limn_workers *limn_workers_create(size_t threads, size_t buffer_size, limn_work *work, void *user,
                                  limn_error *error);
/* Waits up to a tenth of a second for a buffer to be free or, with `all`, for all to be. */
bool limn_workers_wait(limn_workers *workers, bool all);
/* The buffer to fill next, after a wait that succeeded. NULL if memory runs out. */
uint8_t *limn_workers_buffer(limn_workers *workers, limn_error *error);
/* Hands that buffer over. */
void limn_workers_submit(limn_workers *workers, size_t tag);
/* False once any work has failed, with the first failure's message. Later work is dropped. */
bool limn_workers_check(limn_workers *workers, limn_error *error);
/* Waits for the work in hand, and drops what has not been started. Accepts NULL. */
void limn_workers_destroy(limn_workers *workers);

#endif
