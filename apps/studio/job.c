#include "job.h"
#include "base/system.h"

static gboolean finish(gpointer data) {
    job *work = data;
    GCancellable *cancel = work->cancel;
    work->finish(work);
    g_object_unref(cancel);
    return G_SOURCE_REMOVE;
}

static bool run_on_device(job *work) {
    limn_headless *context = limn_headless_create(LIMN_OPENGL, &work->error);
    if (!context)
        return false;
    char *cache = limn_cache_folder();
    limn_renderer *renderer = limn_renderer_create(&(limn_renderer_desc){cache}, &work->error);
    const bool ok = renderer && work->run(work, renderer);
    if (renderer)
        limn_renderer_destroy(renderer);
    limn_headless_destroy(context);
    free(cache);
    return ok;
}

static void run(gpointer data, gpointer user) {
    (void)user;
    job *work = data;
    work->ok = !g_cancellable_is_cancelled(work->cancel) && run_on_device(work);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, work, NULL);
}

GThreadPool *worker_create(void) {
    return g_thread_pool_new(run, NULL, 1, TRUE, NULL);
}

void job_start(GThreadPool *worker, job *work) {
    g_object_ref(work->cancel);
    g_thread_pool_push(worker, work, NULL);
}
