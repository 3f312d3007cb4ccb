/* Times a clip three ways: drawn alone, encoded alone, and drawn to a file.
 * Usage: bench-clip INPUT OUTPUT WxH FRAMES. Prints the three times in seconds. */
#include <limn/io.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

#define FPS 60.0

/* Encoding alone plays this many of the clip's frames forwards and backwards, from memory. */
enum { KEPT = 30 };

typedef struct clip {
    limn_renderer *renderer;
    limn_document *document;
    const char *output;
    limn_clip_options options;
    size_t frame_size;
    uint8_t *kept;
} clip;

static bool draw(const clip *job, size_t frame, limn_error *error) {
    return limn_draw(job->renderer, &(limn_frame){.time = (double)frame / FPS}, error);
}

static bool keep_frames(const clip *job, limn_error *error) {
    bool ok = limn_prepare(job->renderer, job->document->scene,
                           &(limn_setup){.fixed = true, .target = LIMN_TARGET_PICTURE}, error);
    for (size_t i = 0; ok && i < KEPT; i++)
        ok =
            draw(job, i, error) && limn_read(job->renderer, job->kept + i * job->frame_size, error);
    return ok;
}

/* As `limn bench` draws: nothing is read back. */
static bool draw_alone(clip *job, limn_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < job->options.frame_count; i++) {
        ok = draw(job, i, error);
        limn_finish(job->renderer);
    }
    return ok;
}

static bool replay(void *user, double time, uint8_t *pixels, limn_error *error) {
    (void)error;
    const clip *job = user;
    const long turn = lround(time * FPS) % (2L * (KEPT - 1));
    memcpy(pixels, job->kept + (size_t)labs(KEPT - 1 - turn) * job->frame_size, job->frame_size);
    return true;
}

static bool encode_alone(clip *job, limn_error *error) {
    const int *size = job->document->scene->size;
    const limn_frame_source source = {.size = {size[0], size[1]}, .read = replay, .user = job};
    return limn_save_frames(&source, job->output, &job->options, error);
}

static bool draw_and_encode(clip *job, limn_error *error) {
    return limn_save_clip(job->renderer, job->document, job->output, &job->options, error);
}

static bool measure(clip *job, limn_error *error) {
    static bool (*const ways[])(clip *, limn_error *) = {draw_alone, encode_alone, draw_and_encode};
    bool ok = keep_frames(job, error);
    for (int i = 0; ok && i < 3; i++) {
        const double start = limn_now();
        ok = ways[i](job, error);
        printf("%.3f%c", limn_now() - start, i == 2 ? '\n' : ' ');
    }
    return ok;
}

int main(int count, char **words) {
    char *rest = NULL;
    const long width = count == 5 ? strtol(words[3], &rest, 10) : 0;
    const long height = rest && *rest == 'x' ? strtol(rest + 1, NULL, 10) : 0;
    if (width < 1 || height < 1 || width > 4096 || height > 4096) {
        fputs("usage: bench-clip INPUT OUTPUT WxH FRAMES\n", stderr);
        return 2;
    }
    limn_keep_freed_memory();
    limn_error error = {.message = "out of memory"};
    clip job = {.output = words[2],
                .options = {.fps = FPS, .frame_count = strtoul(words[4], NULL, 10)},
                .frame_size = (size_t)(width * height * 4)};
    job.kept = malloc(KEPT * job.frame_size);
    job.document = job.kept ? limn_load(words[1], NULL, &error) : NULL;
    limn_headless *context = job.document ? limn_headless_create(LIMN_OPENGL, &error) : NULL;
    job.renderer = context ? limn_renderer_create(NULL, &error) : NULL;
    if (job.renderer) {
        job.document->scene->size[0] = (int)width;
        job.document->scene->size[1] = (int)height;
    }
    const bool ok = job.renderer && measure(&job, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    limn_renderer_destroy(job.renderer);
    limn_headless_destroy(context);
    limn_document_destroy(job.document);
    free(job.kept);
    return !ok;
}
