/* Moves frames from a source to a writer. While the source draws one frame, the one before is on
 * its way back from the device and earlier ones are being encoded on other threads. */
#include "encode/job.h"

#include "base/error.h"
#include "base/workers.h"

#define BUFFER_BUDGET ((size_t)512 << 20) /* bytes of frames that may wait to be encoded */

static size_t step_count(const limn_job *job) {
    return job->previews + job->options.frame_count;
}

/* A frame's time depends on its number alone, so a clip made in pieces equals one made whole. */
double limn_job_time(const limn_job *job, size_t frame) {
    const limn_clip_options *options = &job->options;
    return options->time + (double)(options->first_frame + frame) / options->fps;
}

static double step_time(const limn_job *job, size_t step) {
    const limn_clip_options *options = &job->options;
    const size_t frame = step < job->previews
                             ? (2 * step + 1) * options->frame_count / (2 * job->previews)
                             : step - job->previews;
    return limn_job_time(job, frame);
}

bool limn_job_report(const limn_job *job, limn_error *error) {
    const limn_progress progress = job->options.progress;
    const size_t total = job->options.frame_count;
    const size_t done = (size_t)((uint64_t)job->done * total / step_count(job));
    return !progress.report || progress.report(progress.user, done, total) ||
           limn_fail_in(error, job->path, "interrupted after %zu of %zu frames", done, total);
}

static bool write_step(void *user, size_t step, const uint8_t *pixels, limn_error *error) {
    limn_job *job = user;
    return job->writer->write(job, step, pixels, error);
}

static bool begin_step(const limn_job *job, size_t step, limn_error *error) {
    const limn_frame_source *source = job->source;
    return step == step_count(job) || !source->begin ||
           source->begin(source->user, step_time(job, step), error);
}

static bool await(const limn_job *job, limn_workers *workers, bool all, limn_error *error) {
    while (!limn_workers_wait(workers, all))
        if (!limn_job_report(job, error))
            return false;
    return limn_workers_check(workers, error);
}

static bool pump(limn_job *job, limn_workers *workers, limn_error *error) {
    const limn_frame_source *source = job->source;
    if (!begin_step(job, 0, error))
        return false;
    while (job->done < step_count(job)) {
        if (!begin_step(job, job->done + 1, error) || !await(job, workers, false, error))
            return false;
        uint8_t *pixels = limn_workers_buffer(workers, error);
        if (!pixels || !source->read(source->user, step_time(job, job->done), pixels, error))
            return false;
        limn_workers_submit(workers, job->done++);
        if (!limn_job_report(job, error))
            return false;
    }
    return await(job, workers, true, error);
}

static size_t thread_count(const limn_job *job) {
    const size_t limits[] = {step_count(job), BUFFER_BUDGET / job->frame_size};
    size_t count = job->writer->parallel ? limn_core_count() : 1;
    for (size_t i = 0; i < 2; i++)
        count = limits[i] < count ? limits[i] : count;
    return count;
}

bool limn_job_run(limn_job *job, limn_error *error) {
    const limn_writer *writer = job->writer;
    bool ok = limn_job_report(job, error) && (!writer->open || writer->open(job, error));
    ok = ok && (!job->rehearse || job->rehearse(job, error));
    if (ok) {
        limn_workers *workers =
            limn_workers_create(thread_count(job), job->frame_size, write_step, job, error);
        ok = workers && pump(job, workers, error);
        if (!ok && writer->interrupt)
            writer->interrupt(job);
        limn_workers_destroy(workers);
    }
    ok = ok && (!writer->finish || writer->finish(job, error));
    if (writer->close)
        writer->close(job);
    return ok;
}

bool limn_save_frames(const limn_frame_source *source, const char *path,
                      const limn_clip_options *options, limn_error *error) {
    limn_job job;
    return limn_job_plan(&job, source, path, options, error) && limn_job_run(&job, error);
}
