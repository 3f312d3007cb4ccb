/* Work that would stall the window. Jobs run one at a time on a thread with its own OpenGL
 * context, and load their own documents, so they share nothing with the viewport. */
#ifndef STUDIO_JOB_H
#define STUDIO_JOB_H

#include <gio/gio.h>
#include <limn/io.h>

/* The first member of a struct that holds a job's inputs and results. */
typedef struct job {
    /* On the worker's thread. */
    bool (*run)(struct job *job, limn_renderer *renderer);
    /* On the main thread, afterwards, even if it was cancelled. It frees the job. */
    void (*finish)(struct job *job);
    GCancellable *cancel; /* job_start takes its own reference */
    bool ok;
    limn_error error;
} job;

GThreadPool *worker_create(void);
void job_start(GThreadPool *worker, job *work);

#endif
