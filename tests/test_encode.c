/* The writers, fed with frames whose every pixel is known. */
#include <limn/clip.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/file.h"
#include "support/program.h"

/* The left half is a flat colour that tells the time; the right is `right`, or noise. */
typedef struct pattern {
    limn_frame_source source;
    uint8_t right[4];
    bool noisy;
} pattern;

static int green_at(double time) {
    return 40 + (int)lround(time * 100) % 200;
}

static bool paint(void *user, double time, uint8_t *pixels, limn_error *error) {
    (void)error;
    const pattern *self = user;
    const int width = self->source.size[0];
    uint32_t noise = (uint32_t)green_at(time);
    for (int i = 0; i < width * self->source.size[1]; i++, pixels += 4) {
        memcpy(pixels, (uint8_t[]){220, (uint8_t)green_at(time), 30, 255}, 4);
        if (i % width >= width / 2)
            memcpy(pixels, self->right, 4);
        for (int channel = 0; self->noisy && channel < 3; channel++)
            pixels[channel] = (uint8_t)((noise = noise * 1664525U + 1013904223U) >> 24);
    }
    return true;
}

static bool save(const char *name, pattern frames, limn_clip_options options, limn_error *error) {
    frames.source.read = paint;
    frames.source.user = &frames;
    return limn_save_frames(&frames.source, test_path(name), &options, error);
}

static void must_save(const char *name, pattern frames, limn_clip_options options) {
    limn_error error;
    test_require(save(name, frames, options, &error), &error);
}

static const char *refusal(const char *name, pattern frames, limn_clip_options options) {
    limn_error error;
    assert_false(save(name, frames, options, &error));
    return test_format("%s", error.message);
}

static const pattern plain = {{.size = {64, 32}}, .right = {20, 90, 200, 255}};
static const pattern cut_out = {{.size = {64, 32}, .transparent = true}, .right = {0, 0, 0, 0}};
static const pattern noisy = {{.size = {256, 256}}, .noisy = true};
static const limn_clip_options one_second = {.duration = 1, .fps = 10};

static void assert_colour(test_picture picture, int x, int y, const int rgb[3], int tolerance) {
    for (int i = 0; i < 3; i++)
        assert_between(test_pixel(picture, x, y)[i], rgb[i] - tolerance, rgb[i] + tolerance);
}

static void png_keeps_every_byte(void **state) {
    (void)state;
    uint8_t pixels[7 * 5 * 4];
    limn_error error;
    for (int opaque = 0; opaque < 2; opaque++) {
        for (size_t i = 0; i < sizeof pixels; i++)
            pixels[i] = opaque && i % 4 == 3 ? 255 : (uint8_t)(i * 37);
        test_require(limn_save_pixels(test_path("A.PNG"), pixels, 7, 5, &error), &error);
        assert_memory_equal(test_read_picture(test_path("A.PNG")).pixels, pixels, sizeof pixels);
    }
    must_save("a.jpeg", plain, (limn_clip_options){0});
    assert_colour(test_read_picture(test_path("a.jpeg")), 50, 9, (int[]){20, 90, 200}, 2);
}

/* Noise does not compress, so these fill many bands and chunks, with the longest rows too. */
static void large_pngs_pass_a_strict_reader(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {1, 300}, {701, 403}, {LIMN_MAX_TEXTURE_SIZE, 9}};
    for (int i = 0; i < 8; i++) {
        const int *size = sizes[i / 2], opaque = i % 2;
        const size_t bytes = (size_t)size[0] * (size_t)size[1] * 4;
        uint8_t *pixels = test_alloc(bytes);
        uint32_t noise = 1;
        for (size_t k = 0; k < bytes; k++)
            pixels[k] = opaque && k % 4 == 3 ? 255 : (noise = noise * 1664525U + 1013904223U) >> 24;
        limn_error error;
        test_require(limn_save_pixels(test_path("n.png"), pixels, size[0], size[1], &error),
                     &error);
        assert_memory_equal(test_read_picture(test_path("n.png")).pixels, pixels, bytes);
        if (size[0] == 701)
            assert_string_equal(test_run("ffmpeg", "-v", "error", "-err_detect", "crccheck+explode",
                                         "-i", "n.png", "-f", "null", "-")
                                    .err,
                                "");
    }
}

static void float_textures_are_encoded_as_srgb(void **state) {
    (void)state;
    limn_error error;
    limn_texture *texture =
        limn_texture_create("t", 1, 1, LIMN_RGBA32F, (float[]){0.5F, 7, -1, 0.5F}, &error);
    test_require(texture && limn_save_texture(test_path("t.png"), texture, &error), &error);
    limn_texture_release(texture);
    assert_memory_equal(test_read_picture(test_path("t.png")).pixels,
                        ((uint8_t[]){188, 255, 0, 128}), 4);
}

static void frames_are_numbered_and_timed(void **state) {
    (void)state;
    must_save("run/f%03d.png", plain, (limn_clip_options){.time = 0.5, .duration = 1, .fps = 10});
    assert_int_equal(test_count_files("run"), 10);
    for (int i = 0; i < 10; i++)
        assert_int_equal(test_read_picture(test_path(test_format("run/f%03d.png", i))).pixels[1],
                         green_at(0.5 + i * 0.1));
    limn_clip_options piece = {.duration = 1, .fps = 10, .first_frame = 8, .frame_count = 5};
    must_save("end/%d.png", plain, piece);
    assert_int_equal(test_count_files("end"), 2);
    piece.first_frame = 10;
    test_assert_contains(refusal("end/%d.png", plain, piece), "frames 0 to 9");
}

static void a_loop_closes_on_a_frame(void **state) {
    (void)state;
    pattern looping = plain;
    looping.source.loop = 1.2;
    must_save("loop/%d.png", looping, (limn_clip_options){.duration = 1.2, .fps = 3});
    assert_int_equal(test_count_files("loop"), 4);
    assert_int_equal(test_read_picture(test_path("loop/3.png")).pixels[1], green_at(0.9));
}

static void only_a_frame_number_is_special_in_a_name(void **state) {
    (void)state;
    static const char *const stills[] = {"100%.png", "50%done.png", "%s%n.png", "%04d/a.png"};
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(limn_output_kind_of(stills[i], NULL), LIMN_OUTPUT_PICTURE);
    assert_int_equal(limn_output_kind_of("a%04d.MP4", NULL), LIMN_OUTPUT_VIDEO);
    must_save("odd/9%s_%02d%n.png", plain, (limn_clip_options){.first_frame = 7, .frame_count = 1});
    assert_true(limn_file_exists(test_path("odd/9%s_07%n.png")));
}

static void a_sheet_runs_along_rows(void **state) {
    (void)state;
    must_save("a \"sheet\".png", cut_out, (limn_clip_options){.duration = 1.2, .sheet = {3, 2}});
    const test_picture sheet = test_read_picture(test_path("a \"sheet\".png"));
    assert_true(sheet.width == 192 && sheet.height == 64);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(test_pixel(sheet, i % 3 * 64, i / 3 * 32 + 31)[1], green_at(i * 0.2));
        assert_int_equal(test_pixel(sheet, i % 3 * 64 + 63, i / 3 * 32)[3], 0);
    }
    const char *json = test_read_text(test_path("a \"sheet\".json"));
    test_assert_contains(json, "\"image\": \"a \\\"sheet\\\".png\"");
    test_assert_contains(json, "\"fps\": 5,");
    test_assert_contains(json, "\"alpha\": \"premultiplied\"");
    const limn_clip_options small = {.sheet = {2, 1}};
    must_save("a \"sheet\".png", plain, small);
    const char *level = test_write("level.json", "{}");
    test_assert_contains(refusal("level.png", plain, small), "level.json: ");
    assert_string_equal(test_read_text(level), "{}");
    test_assert_contains(refusal("b.png", plain, (limn_clip_options){.sheet = {1000, 1}}), "16384");
}

/* Decodes every frame to NAME.d/N.png, as a player that obeys the colour tags would. */
static int decode(const char *name, const char *decoder) {
    const char *folder = test_format("%s.d", name);
    assert_true(limn_folder_create(test_path(folder), NULL));
    test_expect(0, test_run("ffmpeg", "-v", "error", "-c:v", decoder, "-i", name, "-sws_flags",
                            "accurate_rnd+full_chroma_int", "-start_number", "0",
                            test_format("%s/%%d.png", folder)));
    return test_count_files(folder);
}

static void videos_keep_their_colours_and_frames(void **state) {
    (void)state;
    static const char *const videos[][2] = {{"v.mp4", "h264"}, {"v.webm", "vp9"}, {"v.gif", "gif"}};
    pattern odd = plain;
    odd.source.size[0] = 65;
    odd.source.size[1] = 33;
    for (size_t i = 0; i < 3; i++) {
        must_save(videos[i][0], odd, one_second);
        assert_int_equal(decode(videos[i][0], videos[i][1]), 10);
        const test_picture frame =
            test_read_picture(test_path(test_format("%s.d/7.png", videos[i][0])));
        assert_int_equal(frame.width, i == 0 ? 66 : 65);
        assert_colour(frame, 8, 8, (int[]){220, green_at(0.7), 30}, 4);
        assert_colour(frame, frame.width - 1, frame.height - 1, (int[]){20, 90, 200}, 4);
    }
    test_assert_contains(test_run("ffprobe", "v.mp4").err, "yuv420p(tv, bt709/bt709/iec61966-2-1");
}

static void videos_keep_transparency(void **state) {
    (void)state;
    static const char *const videos[][2] = {
        {"t.webm", "libvpx-vp9"}, {"t.gif", "gif"}, {"t.webp", "webp"}};
    for (size_t i = 0; i < 3; i++) {
        /* ffmpeg reads a WebP only if it has one frame. */
        must_save(videos[i][0], cut_out, (limn_clip_options){.frame_count = i == 2 ? 1 : 3});
        const int last = decode(videos[i][0], videos[i][1]) - 1;
        const test_picture frame =
            test_read_picture(test_path(test_format("%s.d/%d.png", videos[i][0], last)));
        assert_between(test_pixel(frame, 8, 8)[3], 253, 255);
        assert_between(test_pixel(frame, 56, 8)[3], 0, 2);
    }
}

/* Adds up the lengths of a GIF's or WebP's frames, in milliseconds. */
static int played_length(const char *name, int *last) {
    size_t size;
    uint8_t *bytes = limn_file_read(test_path(name), &size, NULL);
    int total = 0;
    for (size_t i = 0; i + 24 < size; i++) {
        const uint8_t *at = bytes + i;
        if (memcmp(at, "\x21\xf9\x04", 3) == 0 && at[7] == 0 && at[8] == ',')
            total += *last = 10 * (at[4] | at[5] << 8);
        else if (memcmp(at, "ANMF", 4) == 0)
            total += *last = at[20] | at[21] << 8;
    }
    free(bytes);
    return total;
}

static bool move_then_pause(void *user, double time, uint8_t *pixels, limn_error *error) {
    (void)user, (void)error;
    for (int i = 0; i < 16 * 16 * 4; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)((time < 0.3 ? time : 0.3) * 800);
    return true;
}

static void the_last_frame_lasts_as_long_as_the_rest(void **state) {
    (void)state;
    static const char *const names[] = {"even.gif", "even.webp"};
    static const double rates[] = {4, 25, 30, 100};
    const limn_frame_source pausing = {.size = {16, 16}, .read = move_then_pause};
    for (size_t i = 0; i < LIMN_COUNT(names); i++) {
        int last = 0;
        for (size_t k = 0; k < LIMN_COUNT(rates); k++) {
            const limn_clip_options options = {.duration = 1, .fps = rates[k]};
            limn_error error;
            test_require(limn_save_frames(&pausing, test_path(names[i]), &options, &error), &error);
            assert_int_equal(played_length(names[i], &last), 1000);
        }
        must_save(names[i], plain, one_second);
        assert_int_equal(played_length(names[i], &last), 1000);
        assert_int_equal(last, 100);
    }
}

static void a_rate_that_a_gif_cannot_hold_is_refused(void **state) {
    (void)state;
    test_assert_contains(refusal("fast.gif", plain, (limn_clip_options){.fps = 120}),
                         "a GIF holds at most 100 frames a second");
    test_assert_contains(refusal("slow.gif", plain, (limn_clip_options){.fps = 0.001}),
                         "at most 655.35 seconds");
}

/* Saves over an older file, which must survive the failure alone. Returns the message. */
static const char *fail_over(const char *name, limn_clip_options options) {
    static int folders;
    const char *folder = test_format("kept%d", folders++);
    const char *old = test_write(test_format("%s/%s", folder, name), "old");
    const char *message = refusal(test_format("%s/%s", folder, name), noisy, options);
    assert_string_equal(test_read_text(old), "old");
    assert_int_equal(test_count_files(folder), 1);
    return message;
}

static const char *fail_with_ffmpeg(const char *script, limn_clip_options options) {
    if (script)
        chmod(test_write("bin/ffmpeg", test_format("#!/bin/sh\nPATH=/usr/bin:/bin\n%s", script)),
              0700);
    const char *path = test_format("%s", getenv("PATH"));
    setenv("PATH", test_path(script ? "bin" : "nothing"), true);
    const char *message = fail_over("a.mp4", options);
    setenv("PATH", path, true);
    return message;
}

static void a_failing_ffmpeg_is_reported(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {NULL, "a.mp4: ffmpeg is needed"},
        {"echo no codec >&2; exit 3", "ffmpeg failed (exit status 3: no codec)"},
        {"case $* in *=libx264) echo Codec libx264 is not recognized; exit; esac\n"
         "echo \"Unrecognized option 'preset'.\" >&2; exit 1",
         "a.mp4: this ffmpeg was built without libx264, which an MP4 needs"},
        {"head -c 300000 >/dev/null; kill -9 $$", "killed by signal 9"},
        {"for last; do :; done; cat >\"${last#file:}\"; exit 1", "exit status 1"},
        {"cat >/dev/null", "wrote nothing"},
        {"exit 0", "stopped reading"},
    };
    for (size_t i = 0; i < LIMN_COUNT(cases); i++)
        test_assert_contains(fail_with_ffmpeg(cases[i][0], one_second), cases[i][1]);
}

static bool count_down(void *reports_left, size_t done, size_t total) {
    assert_true(done <= total);
    return (*(int *)reports_left)-- > 0;
}

static void cancelling_leaves_nothing(void **state) {
    (void)state;
    int reports_left = 3;
    limn_clip_options options = {.progress = {count_down, &reports_left}};
    test_assert_contains(fail_over("a.gif", options), "interrupted");
    reports_left = 6;
    test_assert_contains(fail_with_ffmpeg("sleep 600", options), "interrupted");
    reports_left = 3;
    options.sheet[0] = options.sheet[1] = 3;
    test_assert_contains(fail_over("a.png", options), "interrupted after 3 of 9");
}

static void a_full_disk_leaves_nothing(void **state) {
    (void)state;
    static const char *const names[] = {"a.png", "a.jpg", "a.gif", "a.webp", "a.mp4", "a.webm"};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < LIMN_COUNT(names); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
        const char *message = fail_over(names[i], (limn_clip_options){.duration = 0.1});
        setrlimit(RLIMIT_FSIZE, &usual);
        test_assert_contains(message, "too large");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_byte),
        cmocka_unit_test(large_pngs_pass_a_strict_reader),
        cmocka_unit_test(float_textures_are_encoded_as_srgb),
        cmocka_unit_test(frames_are_numbered_and_timed),
        cmocka_unit_test(a_loop_closes_on_a_frame),
        cmocka_unit_test(only_a_frame_number_is_special_in_a_name),
        cmocka_unit_test(a_sheet_runs_along_rows),
        cmocka_unit_test(videos_keep_their_colours_and_frames),
        cmocka_unit_test(videos_keep_transparency),
        cmocka_unit_test(the_last_frame_lasts_as_long_as_the_rest),
        cmocka_unit_test(a_rate_that_a_gif_cannot_hold_is_refused),
        cmocka_unit_test(a_failing_ffmpeg_is_reported),
        cmocka_unit_test(cancelling_leaves_nothing),
        cmocka_unit_test(a_full_disk_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
