/* A still, or one numbered file for each frame. */
#include <stdlib.h>

#include "encode/folder.h"
#include "encode/job.h"

/* Numbered frames usually go in a folder of their own. */
static bool make_folder(limn_job *job, limn_error *error) {
    return limn_output_kind_of(job->path, error) != LIMN_OUTPUT_FRAMES ||
           limn_make_folder_for(job->path, error);
}

static bool write_frame(limn_job *job, size_t step, const uint8_t *pixels, limn_error *error) {
    const int *size = job->source->size;
    char *path = limn_frame_path(job->path, job->options.first_frame + step, error);
    const bool ok = path && limn_save_pixels(path, pixels, size[0], size[1], error);
    free(path);
    return ok;
}

const limn_writer limn_picture_writer = {
    .parallel = true, .open = make_folder, .write = write_frame};
