#include <stdlib.h>

#include "record.h"

#define FRAME_SECONDS (1.0 / 60)
#define WARM_UP_FRAMES 3 /* drivers finish compiling and uploading on first use */

static const option options[] = {
    {"frames", OPTION_INTEGER, "N", .help = "How many frames to time (60).", .min = 1, .max = 1e6},
    {"time", OPTION_NUMBER, "T", .help = "The time of the first timed frame, in seconds (0).",
     .min = -1e10, .max = 1e10},
    {"output", OPTION_PATH, "OUT", .help = "Saves the last frame, as a .png or .jpg.",
     .letter = 'o'},
    JSON_OPTION,
    {0},
};

/* In milliseconds. */
typedef struct timings {
    double load, device, prepare, first_frame;
    int count;
    double *frames, *cpu;
} timings;

/* The time since `clock`, which it then sets to now. */
static double lap(double *clock) {
    const double before = *clock;
    *clock = limn_now();
    return (*clock - before) * 1000;
}

static bool time_frames(limn_renderer *renderer, double start, timings *times, limn_error *error) {
    double clock = limn_now();
    for (int i = -WARM_UP_FRAMES; i < times->count; i++) {
        if (!limn_draw(renderer, &(limn_frame){.time = start + i * FRAME_SECONDS}, error))
            return false;
        limn_finish(renderer);
        const double elapsed = lap(&clock);
        if (i == -WARM_UP_FRAMES)
            times->first_frame = elapsed;
        if (i >= 0) {
            times->frames[i] = elapsed;
            times->cpu[i] = limn_renderer_stats(renderer).cpu_ms;
        }
    }
    return true;
}

static bool save_last_frame(limn_renderer *renderer, const int size[2], const char *path,
                            limn_error *error) {
    limn_texture *picture = limn_texture_create(path, size[0], size[1], LIMN_RGBA8, NULL, error);
    const bool ok = picture && limn_read(renderer, picture->pixels, error) &&
                    limn_save_texture(path, picture, error);
    limn_texture_release(picture);
    return ok;
}

static int compare_times(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double sort_for_median(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static void print_results(const arguments *args, const limn_renderer *renderer, const int size[2],
                          timings *times) {
    const limn_stats stats = limn_renderer_stats(renderer);
    record out = {.json = has_option(args, "json")};
    record_field(&out, "median_ms", sort_for_median(times->frames, times->count));
    record_field(&out, "min_ms", times->frames[0]);
    record_field(&out, "p95_ms", times->frames[times->count * 95 / 100]);
    record_field(&out, "cpu_ms", sort_for_median(times->cpu, times->count));
    record_key(&out, "renderer", false);
    record_text(&out, limn_renderer_name(renderer));
    record_key(&out, "size", true);
    record_number(&out, size[0]);
    record_number(&out, size[1]);
    record_field(&out, "frames", times->count);
    record_field(&out, "load_ms", times->load);
    record_field(&out, "device_ms", times->device);
    record_field(&out, "prepare_ms", times->prepare);
    record_field(&out, "first_frame_ms", times->first_frame);
    record_field(&out, "draw_calls", (double)stats.draw_calls);
    record_field(&out, "triangles", (double)stats.triangles);
    record_field(&out, "instances", (double)stats.instances);
    record_field(&out, "programs", (double)stats.programs_compiled);
    record_end(&out);
}

static int run(const arguments *args) {
    const char *output = option_text(args, "output");
    if (!check_picture_output(args))
        return EXIT_WRONG_CALL;
    limn_error error = {.message = "out of memory"};
    timings times = {.count = (int)option_number(args, "frames", 60)};
    times.frames = calloc((size_t)times.count * 2, sizeof *times.frames);
    if (!times.frames)
        return failed(&error);
    times.cpu = times.frames + times.count;

    device gpu = {0};
    double clock = limn_now();
    limn_document *document = load_input(args, &error);
    times.load = lap(&clock);
    bool ok = document && (!output || limn_check_output(document, output, &error)) &&
              open_device(&gpu, &error);
    times.device = lap(&clock);
    ok = ok && limn_prepare(gpu.renderer, document->scene,
                            &(limn_setup){.fixed = true, .target = LIMN_TARGET_PICTURE}, &error);
    times.prepare = lap(&clock);
    ok = ok && time_frames(gpu.renderer, option_number(args, "time", 0), &times, &error) &&
         (!output || save_last_frame(gpu.renderer, document->scene->size, output, &error));
    if (ok)
        print_results(args, gpu.renderer, document->scene->size, &times);
    close_device(&gpu);
    limn_document_destroy(document);
    free(times.frames);
    return ok ? EXIT_OK : failed(&error);
}

const command bench_command = {
    "bench", "INPUT", "Times whole frames, until the device has finished each.",
    options, true,    run};
