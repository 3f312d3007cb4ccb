/* GIF, WebP, MP4 and WebM, by streaming raw frames to ffmpeg. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "encode/job.h"
#include "encode/webp.h"
#include "encode/yuv.h"

#define MAX_ARGUMENTS 64
#define PALETTE_PREVIEWS 16
#define MAX_SMOOTH_GIF_FPS 50
#define PATIENCE_SECONDS 5

/* Without these, players guess which matrix the colours were converted with. */
#define BT709_TAGS                                                                                 \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

typedef struct video {
    limn_output output;
    limn_process *ffmpeg;
    limn_yuv yuv; /* zeroed for a format that is sent RGBA */
} video;

/* What differs between the formats. */
typedef struct codec {
    const char *name, *encoder;
    /* For a format that counts time in ticks: how many in a second, and the most in one frame. */
    double ticks, most_ticks;
    int most_side;
    void (*describe)(limn_job *job, limn_text *words); /* adds arguments, one space apart */
} codec;

static const codec *codec_of(const limn_job *job);

static const char *encoder_of(const limn_job *job) {
    const bool is_still = job->format->codec == LIMN_CODEC_WEBP && job->options.frame_count == 1;
    return is_still ? "libwebp" : codec_of(job)->encoder;
}

/* Fitting a whole number of frames to a loop can raise the rate just past one frame a tick. */
static double frame_rate(const limn_job *job) {
    const double ticks = codec_of(job)->ticks;
    return ticks > 0 ? fmin(job->options.fps, ticks) : job->options.fps;
}

static long ticks_before(const limn_job *job, size_t frame) {
    return lround((double)frame * codec_of(job)->ticks / frame_rate(job));
}

/* The palette comes from previews sent ahead of the clip, so ffmpeg need not hold the frames until
 * it has seen them all. An ordered dither stays put from frame to frame. */
static void describe_gif(limn_job *job, limn_text *words) {
    const size_t count = job->options.frame_count;
    job->previews = count < PALETTE_PREVIEWS ? count : PALETTE_PREVIEWS;
    if (job->options.fps > MAX_SMOOTH_GIF_FPS)
        limn_warn(job->options.log, "%s: browsers play a GIF of over %d frames a second slowly",
                  job->path, MAX_SMOOTH_GIF_FPS);
    limn_text_printf(words,
                     "-filter_complex split[a][b];[a]trim=end_frame=%zu,palettegen[palette];"
                     "[b]trim=start_frame=%zu,setpts=PTS-STARTPTS[clip];"
                     "[clip][palette]paletteuse=dither=bayer:bayer_scale=4 -loop 0 "
                     "-final_delay %ld -f gif",
                     job->previews, job->previews,
                     ticks_before(job, count) - ticks_before(job, count - 1));
}

static void describe_webp(limn_job *job, limn_text *words) {
    (void)job;
    limn_text_add(words, "-pix_fmt bgra -quality 88 -compression_level 2 -loop 0 -f webp");
}

static void describe_mp4(limn_job *job, limn_text *words) {
    (void)job;
    limn_text_add(words, BT709_TAGS " -preset veryfast -crf 17 -movflags +faststart -f mp4");
}

static void describe_webm(limn_job *job, limn_text *words) {
    (void)job;
    limn_text_add(words,
                  BT709_TAGS " -crf 22 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -f webm");
}

static const codec *codec_of(const limn_job *job) {
    /* In the order of limn_codec. */
    static const codec codecs[] = {
        {"a GIF", "gif", 100, UINT16_MAX, UINT16_MAX, describe_gif},
        {"a WebP", "libwebp_anim", 1000, 0xffffff, 16383, describe_webp},
        {"an MP4", "libx264", 0, 0, 16384, describe_mp4},
        {"a WebM", "libvpx-vp9", 0, 0, UINT16_MAX, describe_webm},
    };
    return &codecs[job->format->codec - LIMN_CODEC_GIF];
}

static bool check_limits(const limn_job *job, limn_error *error) {
    const codec *kind = codec_of(job);
    const double fps = job->options.fps;
    const int *size = job->source->size;
    if (size[0] > kind->most_side || size[1] > kind->most_side)
        return limn_fail_in(error, job->path, "%s is at most %d pixels a side, not %dx%d",
                            kind->name, kind->most_side, size[0], size[1]);
    if (kind->ticks == 0)
        return true;
    const double bent = job->source->loop > 0 ? 0.5 / job->options.duration : 0;
    if (fps > kind->ticks + bent)
        return limn_fail_in(error, job->path,
                            "%s holds at most %s frames a second, not %s; lower the rate, or write "
                            "a .webp or .mp4",
                            kind->name, limn_number(kind->ticks).text, limn_number(fps).text);
    return kind->ticks / fps <= kind->most_ticks ||
           limn_fail_in(error, job->path, "a frame of %s lasts at most %s seconds; raise the rate",
                        kind->name, limn_number(kind->most_ticks / kind->ticks).text);
}

/* Players take H.264 only with half-size colour, which there needs even sides. */
static bool make_planes(const limn_job *job, limn_yuv *yuv, limn_error *error) {
    const size_t width = (size_t)job->source->size[0], height = (size_t)job->source->size[1];
    *yuv =
        (limn_yuv){width, height,
                   .has_alpha = job->source->transparent && job->options.alpha != LIMN_ALPHA_BLACK};
    if (job->format->codec == LIMN_CODEC_H264 && (width % 2 || height % 2)) {
        yuv->width += width % 2;
        yuv->height += height % 2;
        limn_warn(job->options.log, "%s: MP4 needs even sides, so the edge is repeated to %zux%zu",
                  job->path, yuv->width, yuv->height);
    }
    yuv->planes = limn_alloc(limn_yuv_size(yuv), 1, error);
    return yuv->planes != NULL;
}

static void describe_input(const limn_job *job, const limn_yuv *yuv, limn_text *words) {
    if (yuv->planes)
        limn_text_printf(words, "-pix_fmt %s -s %zux%zu " BT709_TAGS,
                         yuv->has_alpha ? "yuva420p" : "yuv420p", yuv->width, yuv->height);
    else
        limn_text_printf(words, "-pix_fmt rgba -s %dx%d", job->source->size[0],
                         job->source->size[1]);
    limn_text_printf(words, " -framerate %s -f rawvideo -i pipe:0 -c:v %s ",
                     limn_number(frame_rate(job)).text, encoder_of(job));
}

static limn_process *start_ffmpeg(limn_job *job, const video *clip, limn_error *error) {
    limn_text words = {0};
    limn_text_add(&words, "ffmpeg -nostdin -v error -xerror -y ");
    describe_input(job, &clip->yuv, &words);
    codec_of(job)->describe(job, &words);
    /* The path is never split, and "file:" keeps it from being read as an option or a protocol. */
    const size_t settings_length = words.length + 1;
    limn_text_printf(&words, " file:%s", clip->output.temporary);
    char *line = limn_text_take(&words, error);
    if (!line)
        return NULL;
    const char *arguments[MAX_ARGUMENTS] = {line};
    for (size_t i = 0, count = 1; i < settings_length; i++)
        if (line[i] == ' ') {
            line[i] = '\0';
            arguments[count++] = line + i + 1;
        }
    limn_error cause;
    limn_process *ffmpeg = limn_process_start(arguments, &cause);
    if (!ffmpeg)
        limn_fail_in(error, job->path, "%s", cause.message);
    free(line);
    return ffmpeg;
}

static bool open_video(limn_job *job, limn_error *error) {
    video *clip = job->state = limn_alloc(1, sizeof *clip, error);
    const bool is_planar =
        job->format->codec == LIMN_CODEC_H264 || job->format->codec == LIMN_CODEC_VP9;
    if (!clip || !check_limits(job, error) || (is_planar && !make_planes(job, &clip->yuv, error)) ||
        !limn_output_open(&clip->output, job->path, error))
        return false;
    clip->ffmpeg = start_ffmpeg(job, clip, error);
    return clip->ffmpeg != NULL;
}

/* A missing encoder shows as a complaint about any of its options, so ffmpeg is asked outright. */
static bool lacks_encoder(const char *encoder, const char *complaint) {
    if (strstr(complaint, "Unknown encoder"))
        return true;
    char topic[32], answer[256] = "";
    snprintf(topic, sizeof topic, "encoder=%s", encoder);
    limn_process *ffmpeg =
        limn_process_start((const char *[]){"ffmpeg", "-v", "error", "-h", topic, NULL}, NULL);
    if (ffmpeg && limn_process_wait(ffmpeg, PATIENCE_SECONDS))
        limn_process_output(ffmpeg, answer, sizeof answer);
    limn_process_destroy(ffmpeg);
    return strstr(answer, "is not recognized") || strstr(answer, "no encoders");
}

static bool fail_ffmpeg(const limn_job *job, const char *cause, limn_error *error) {
    const char *name = codec_of(job)->name;
    if (limn_starts_with(cause, "exit status") && lacks_encoder(encoder_of(job), cause))
        return limn_fail_in(error, job->path,
                            "this ffmpeg was built without %s, which %s needs; install a fuller "
                            "one, or choose another format",
                            encoder_of(job), name);
    return limn_fail_file(error, job->path, "cannot write %s: ffmpeg failed (%s)", name, cause);
}

static bool write_frame(limn_job *job, size_t step, const uint8_t *pixels, limn_error *error) {
    (void)step;
    const video *clip = job->state;
    const limn_yuv *yuv = &clip->yuv;
    if (yuv->planes)
        limn_yuv_convert(yuv, pixels, (size_t)job->source->size[0], (size_t)job->source->size[1]);
    if (yuv->planes ? limn_process_write(clip->ffmpeg, yuv->planes, limn_yuv_size(yuv))
                    : limn_process_write(clip->ffmpeg, pixels, job->frame_size))
        return true;
    limn_error cause = {.message = "it stopped reading frames"};
    if (limn_process_wait(clip->ffmpeg, PATIENCE_SECONDS))
        limn_process_succeeded(clip->ffmpeg, &cause);
    return fail_ffmpeg(job, cause.message, error);
}

static void interrupt_video(limn_job *job) {
    limn_process_kill(((const video *)job->state)->ffmpeg);
}

static bool finish_video(limn_job *job, limn_error *error) {
    video *clip = job->state;
    while (!limn_process_wait(clip->ffmpeg, 0.1))
        if (!limn_job_report(job, error))
            return false;
    limn_error cause;
    if (!limn_process_succeeded(clip->ffmpeg, &cause))
        return fail_ffmpeg(job, cause.message, error);
    if (fseek(clip->output.file, 0, SEEK_END) == 0 && ftell(clip->output.file) == 0)
        return fail_ffmpeg(job, "it wrote nothing", error);
    if (job->format->codec == LIMN_CODEC_WEBP &&
        !limn_webp_set_length(clip->output.temporary, ticks_before(job, job->options.frame_count)))
        return limn_fail_file(error, job->path, "cannot write the length of its last frame");
    return limn_output_commit(&clip->output, error);
}

static void close_video(limn_job *job) {
    video *clip = job->state;
    if (!clip)
        return;
    limn_process_destroy(clip->ffmpeg);
    limn_output_abandon(&clip->output);
    free(clip->yuv.planes);
    free(clip);
}

const limn_writer limn_video_writer = {.open = open_video,
                                       .write = write_frame,
                                       .interrupt = interrupt_video,
                                       .finish = finish_video,
                                       .close = close_video};
