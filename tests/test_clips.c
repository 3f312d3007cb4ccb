/* Clips and sheets of real scenes, through the real program. */
#include <limn/clip.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "support/program.h"

/* Added light, a blended pane and a solid edge, all moving. */
static const char scene[] =
    "size: [32, 32]\nsamples: 1\ncamera: {position: [0, 0, 3], look_at: [0, 0, 0], ortho: 2}\n"
    "objects:\n"
    "- {shape: quad, size: [0.5, 0.5], position: [0, 0, -0.2], spin: [0, 0, 360],\n"
    "   material: {albedo: \"#20c040\", unlit: true}}\n"
    "- {shape: quad, size: [1.6, 0.6], spin: [0, 0, 300],\n"
    "   material: {albedo: \"#4060ff\", alpha: 0.4, blend: alpha, unlit: true}}\n"
    "- {shape: quad, size: [0.4, 1.6], position: [0, 0, 0.2], spin: [0, 0, -360],\n"
    "   material: {albedo: \"#c06010\", blend: add, unlit: true}}\n";

static int write_scene(void **state) {
    (void)state;
    test_write("s.yaml", scene);
    return 0;
}

static void pieces_equal_the_whole_and_the_loop_closes(void **state) {
    (void)state;
#define LOOP "render", "s.yaml", "--duration=1", "--fps=7", "--loop"
    test_limn(0, LOOP, "-o", "whole/%02d.png");
    test_limn(0, LOOP, "-o", "pieces/%02d.png", "--frames", "4-7");
    test_limn(0, LOOP, "-o", "pieces/%02d.png", "--frames", "0-3");
    test_limn(0, LOOP, "-o", "end.png", "--time", "1");
    assert_int_equal(test_count_files("pieces"), 7);
    for (int i = 0; i < 7; i++)
        assert_true(test_same_bytes(test_path(test_format("whole/%02d.png", i)),
                                    test_path(test_format("pieces/%02d.png", i))));
    const test_picture first = test_read_picture(test_path("whole/00.png"));
    assert_true(test_compare(first, test_read_picture(test_path("whole/01.png"))).worst > 50);
    assert_true(test_compare(first, test_read_picture(test_path("end.png"))).worst <= 1);
}

static double decode(int level) {
    return level <= 10 ? level / 255.0 / 12.92 : pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

static double encode(double light) {
    return 255 *
           (light <= 0.0031308 ? light * 12.92 : 1.055 * pow(fmin(light, 1), 1 / 2.4) - 0.055);
}

/* The worst difference between a live picture and a cell laid over a colour as its JSON says. */
static double composite_error(test_picture sheet, int cell, const int behind[3],
                              test_picture live) {
    const int left = cell % 2 * live.width, top = cell / 2 * live.height;
    double worst = 0;
    for (int y = 0; y < live.height; y++)
        for (int x = 0; x < live.width; x++)
            for (int i = 0; i < 3; i++) {
                const uint8_t *texel = test_pixel(sheet, left + x, top + y);
                const double light = decode(texel[i]) + decode(behind[i]) * (1 - texel[3] / 255.0);
                worst = fmax(worst, fabs(round(encode(light)) - test_pixel(live, x, y)[i]));
            }
    return worst;
}

static void check_sheet(const char *input) {
    static const int behind[][3] = {{0, 0, 0}, {255, 255, 255}, {255, 0, 0}};
    test_limn(0, "render", input, "--size=32", "--duration=1", "--loop", "--sheet=2x2", "-oa.png");
    test_assert_contains(test_read_text(test_path("a.json")),
                         "encode(decode(rgb) + decode(behind) * (1 - alpha))");
    const test_picture sheet = test_read_picture(test_path("a.png"));
    assert_int_equal(test_pixel(sheet, 0, 0)[3], 0);
    assert_true(test_mean(sheet, 0, 0, 64, 64, 0) > 2);
    for (int i = 0; i < 3; i++) {
        const int *rgb = behind[i];
        test_limn(0, "render", input, "--size=32", "--duration=1", "--loop", "--fps=4", "--alpha",
                  "straight", "-o", "live%d.png", "--set",
                  test_format("background=\"#%02x%02x%02x\"", rgb[0], rgb[1], rgb[2]));
        for (int cell = 0; cell < 4; cell++) {
            const test_picture live = test_read_picture(test_path(test_format("live%d.png", cell)));
            assert_between(composite_error(sheet, cell, rgb, live), 0, 2);
        }
    }
}

static void a_sheet_composites_like_the_live_render(void **state) {
    (void)state;
    check_sheet("s.yaml");
}

static void so_does_the_campfire(void **state) {
    (void)state;
    check_sheet("preset:campfire");
}

static void transparent_drops_a_named_background(void **state) {
    (void)state;
#define STILL "render", "s.yaml", "--set", "background=\"#ffffff\"", "--transparent"
    test_limn(0, STILL, "-o", "clear.png");
    test_limn(0, STILL, "-o", "black.png", "--alpha", "black");
    assert_int_equal(test_read_picture(test_path("clear.png")).pixels[3], 0);
    assert_memory_equal(test_read_picture(test_path("black.png")).pixels,
                        ((uint8_t[]){0, 0, 0, 255}), 4);
}

static void a_turntable_shows_the_back_half_way(void **state) {
    (void)state;
    test_write("t.yaml",
               "size: [16, 16]\nsamples: 1\nbackground: \"#000000\"\n"
               "camera: {position: [0, 0, 3], look_at: [0, 0, 0], ortho: 2}\n"
               "objects: [{shape: box, position: [0.5, 0, 0], material: {unlit: true}}]\n");
    test_limn(0, "render", "t.yaml", "--turntable", "--sheet", "2x1", "-o", "t.png");
    const test_picture sheet = test_read_picture(test_path("t.png"));
    for (int i = 0; i < 4; i++)
        assert_int_equal(test_pixel(sheet, 4 + 8 * i, 8)[0], i == 1 || i == 2 ? 255 : 0);
}

static void an_interrupt_leaves_only_the_old_file(void **state) {
    (void)state;
    const char *old = test_write("stop/a.mp4", "old");
    const int process = test_start((const char *const[]){TEST_LIMN, "render", "s.yaml",
                                                         "--duration=9999", "-ostop/a.mp4", NULL});
    for (int tries = 0; test_count_files("stop") < 2 && tries < 6000; tries++)
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    kill(process, SIGINT);
    test_assert_contains(test_expect(128 + SIGINT, test_wait(process)).err, "interrupted");
    assert_int_equal(test_count_files("stop"), 1);
    assert_string_equal(test_read_text(old), "old");
}

static bool stop_at_once(void *user, size_t done, size_t total) {
    (void)user;
    (void)total;
    return done == 0;
}

typedef struct thread_job {
    const char *input, *cancelled, *output;
    limn_error error;
    bool ok;
} thread_job;

/* The cancelled job leaves a frame on its way, which must not turn up in the next. */
static void *save_on_own_context(void *argument) {
    thread_job *job = argument;
    limn_headless *context = limn_headless_create(LIMN_OPENGL, &job->error);
    limn_renderer *renderer = context ? limn_renderer_create(NULL, &job->error) : NULL;
    limn_document *document = renderer ? limn_load(job->input, NULL, &job->error) : NULL;
    const limn_clip_options cancel = {.time = 0.1, .sheet = {2, 2}, .progress = {stop_at_once, 0}};
    job->ok = document && !limn_save_clip(renderer, document, job->cancelled, &cancel, NULL) &&
              limn_save_clip(renderer, document, job->output, NULL, &job->error);
    limn_renderer_destroy(renderer);
    limn_document_destroy(document);
    limn_headless_destroy(context);
    return NULL;
}

static void two_threads_draw_what_the_program_does(void **state) {
    (void)state;
    test_limn(0, "render", "s.yaml", "-o", "alone.png");
    thread_job jobs[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        jobs[i] = (thread_job){test_path("s.yaml"), test_path("never.png"),
                               .output = test_path(test_format("thread%d.png", i))};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, save_on_own_context, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        test_require(jobs[i].ok, &jobs[i].error);
        assert_true(test_same_bytes(jobs[i].output, test_path("alone.png")));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_equal_the_whole_and_the_loop_closes),
        cmocka_unit_test(a_sheet_composites_like_the_live_render),
        cmocka_unit_test(so_does_the_campfire),
        cmocka_unit_test(transparent_drops_a_named_background),
        cmocka_unit_test(a_turntable_shows_the_back_half_way),
        cmocka_unit_test(an_interrupt_leaves_only_the_old_file),
        cmocka_unit_test(two_threads_draw_what_the_program_does),
    };
    return cmocka_run_group_tests(tests, write_scene, NULL);
}
