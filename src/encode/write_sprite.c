/* Gathers a clip's frames for a .spr, whose one palette depends on them all. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "encode/job.h"
#include "encode/spr.h"

#define MAX_SPRITE_PIXELS ((size_t)1 << 26)

static bool open_sprite(limn_job *job, limn_error *error) {
    const size_t count = job->options.frame_count;
    if (count > MAX_SPRITE_PIXELS / (job->frame_size / 4))
        return limn_fail_in(error, job->path,
                            "%zu frames of %dx%d are more than a sprite's limit of %zu pixels",
                            count, job->source->size[0], job->source->size[1], MAX_SPRITE_PIXELS);
    job->state = limn_alloc(count, job->frame_size, error);
    return job->state != NULL;
}

static bool write_frame(limn_job *job, size_t step, const uint8_t *pixels, limn_error *error) {
    (void)error;
    memcpy((uint8_t *)job->state + step * job->frame_size, pixels, job->frame_size);
    return true;
}

static bool finish_sprite(limn_job *job, limn_error *error) {
    const int *size = job->source->size;
    limn_text file = {0};
    const bool ok = limn_encode_spr(&file, job->state, size[0], size[1], job->options.frame_count,
                                    job->options.alpha, error) &&
                    limn_file_write(job->path, file.bytes, file.length, error);
    limn_text_free(&file);
    return ok;
}

static void close_sprite(limn_job *job) {
    free(job->state);
}

const limn_writer limn_sprite_writer = {
    .open = open_sprite, .write = write_frame, .finish = finish_sprite, .close = close_sprite};
