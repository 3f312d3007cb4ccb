#ifdef __linux__
// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's switch for sched_getaffinity
#define _GNU_SOURCE
#endif
#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#endif

#include "base/error.h"
#include "base/memory.h"

#define MAX_THREADS 64
#define SPARE_BUFFERS 2 /* one being filled, and one waiting for the next free worker */

typedef enum slot_state { FREE, WAITING, BUSY } slot_state;

typedef struct slot {
    uint8_t *buffer;
    slot_state state;
    size_t tag, turn;
} slot;

struct limn_workers {
    limn_work *work;
    void *user;
    size_t buffer_size, slot_count, thread_count;
    pthread_t threads[MAX_THREADS];
    slot *filling;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t submitted, finished;
    slot slots[MAX_THREADS + SPARE_BUFFERS];
    size_t pending, turns;
    bool stopping, failed;
    limn_error failure;
};

size_t limn_core_count(void) {
    long count = 1;
#if defined(__linux__)
    cpu_set_t allowed; /* containers and cluster jobs get fewer cores than the machine has */
    count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                : sysconf(_SC_NPROCESSORS_ONLN);
#elif defined(_WIN32)
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    count = (long)info.dwNumberOfProcessors;
#elif defined(_SC_NPROCESSORS_ONLN)
    count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count > 1 ? (size_t)count : 1;
}

static slot *oldest_waiting(limn_workers *workers) {
    slot *oldest = NULL;
    for (slot *s = workers->slots; s < workers->slots + workers->slot_count; s++)
        if (s->state == WAITING && (!oldest || s->turn < oldest->turn))
            oldest = s;
    return oldest;
}

static void *run_worker(void *argument) {
    limn_workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        slot *job = oldest_waiting(workers);
        if (!job) {
            pthread_cond_wait(&workers->submitted, &workers->lock);
            continue;
        }
        job->state = BUSY;
        const bool dropped = workers->failed;
        pthread_mutex_unlock(&workers->lock);
        limn_error error = {.message = ""};
        const bool ok = dropped || workers->work(workers->user, job->tag, job->buffer, &error);
        pthread_mutex_lock(&workers->lock);
        if (!ok && !workers->failed) {
            workers->failed = true;
            workers->failure = error;
        }
        job->state = FREE;
        workers->pending--;
        pthread_cond_signal(&workers->finished);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

limn_workers *limn_workers_create(size_t threads, size_t buffer_size, limn_work *work, void *user,
                                  limn_error *error) {
    limn_workers *workers = limn_alloc(1, sizeof *workers, error);
    if (!workers)
        return NULL;
    threads = threads < 1 ? 1 : threads > MAX_THREADS ? MAX_THREADS : threads;
    workers->work = work;
    workers->user = user;
    workers->buffer_size = buffer_size;
    workers->slot_count = threads + SPARE_BUFFERS;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->submitted, NULL);
    pthread_cond_init(&workers->finished, NULL);
    while (workers->thread_count < threads &&
           pthread_create(&workers->threads[workers->thread_count], NULL, run_worker, workers) == 0)
        workers->thread_count++;
    if (workers->thread_count > 0)
        return workers;
    limn_workers_destroy(workers);
    limn_fail(error, "cannot start a thread");
    return NULL;
}

bool limn_workers_wait(limn_workers *workers, bool all) {
    const size_t most = all ? 0 : workers->slot_count - 1;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += 100000000;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    pthread_mutex_lock(&workers->lock);
    for (int late = 0; workers->pending > most && !late;)
        late = pthread_cond_timedwait(&workers->finished, &workers->lock, &deadline);
    const bool ready = workers->pending <= most;
    pthread_mutex_unlock(&workers->lock);
    return ready;
}

uint8_t *limn_workers_buffer(limn_workers *workers, limn_error *error) {
    slot *unused = workers->slots;
    pthread_mutex_lock(&workers->lock);
    while (unused->state != FREE)
        unused++;
    pthread_mutex_unlock(&workers->lock);
    if (!unused->buffer)
        unused->buffer = limn_alloc(workers->buffer_size, 1, error);
    workers->filling = unused;
    return unused->buffer;
}

void limn_workers_submit(limn_workers *workers, size_t tag) {
    pthread_mutex_lock(&workers->lock);
    workers->filling->state = WAITING;
    workers->filling->tag = tag;
    workers->filling->turn = workers->turns++;
    workers->pending++;
    pthread_cond_signal(&workers->submitted);
    pthread_mutex_unlock(&workers->lock);
}

bool limn_workers_check(limn_workers *workers, limn_error *error) {
    pthread_mutex_lock(&workers->lock);
    const bool failed = workers->failed;
    if (failed && error)
        *error = workers->failure;
    pthread_mutex_unlock(&workers->lock);
    return !failed;
}

void limn_workers_destroy(limn_workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->submitted);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    for (size_t i = 0; i < workers->slot_count; i++)
        free(workers->slots[i].buffer);
    pthread_cond_destroy(&workers->submitted);
    pthread_cond_destroy(&workers->finished);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}
