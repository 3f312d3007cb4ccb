#include <ctype.h>
#include <limn/goldsrc.h>
#include <string.h>

#include "cli.h"

#define WAD_SIZE 128

static const option options[] = {
    {"output", OPTION_PATH, "OUT",
     .help = "Frames as out_%04d.png, a .png, a video, a .spr, or a .wad of +0 to +9 textures.",
     .letter = 'o', .required = true},
    {"size", OPTION_SIZE, "WxH", .help = "One frame's size in pixels (256; 128 in a WAD).",
     .min = 8, .max = 4096},
    {"frames", OPTION_INTEGER, "N", .help = "The frames in the loop. A WAD always has ten.",
     .min = 1, .max = 10000},
    {"sheet", OPTION_SIZE, "COLSxROWS",
     .help = "A grid of frames that span the loop, with a .json beside it.", .min = 1, .max = 1024},
    {"duration", OPTION_NUMBER, "S", .help = "The loop's length in seconds (2.5).", .min = 0.01,
     .max = 1000},
    {"fps", OPTION_NUMBER, "N", .help = "Frames a second (30; 25 in a GIF and 10 in a .spr).",
     .min = 0.001, .max = 1000},
    {"time", OPTION_NUMBER, "T", .help = "The time of a still or of frame 0, in seconds (0).",
     .min = -1e10, .max = 1e10},
    {"scale", OPTION_INTEGER, "N", .help = "How many bright rings fit across (5).", .min = 2,
     .max = 32},
    {"seed", OPTION_INTEGER, "N", .help = "Another number gives another pattern.", .max = 1000},
    {"name", OPTION_TEXT, "NAME", .help = "What follows +0 in a WAD's textures (caustics)."},
    {0},
};

static bool is_wad(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof ".wad"; i++)
        if (tolower((unsigned char)dot[i]) != ".wad"[i])
            return false;
    return dot != NULL;
}

static int check_call(const arguments *args, const char *output) {
    static const char *const timing[] = {"frames", "sheet", "duration", "fps", "time"};
    for (size_t i = 0; is_wad(output) && i < COUNT(timing); i++)
        if (has_option(args, timing[i]) && !(i == 0 && option_number(args, "frames", 0) == 10))
            return wrong_call(
                args->command,
                "a WAD has ten frames, which the game plays in one second, so it takes no --%s",
                timing[i]);
    if (is_wad(output))
        return EXIT_OK;
    const limn_output_kind kind = limn_output_kind_of(output, NULL);
    if (kind == LIMN_OUTPUT_UNKNOWN)
        return wrong_call(
            args->command,
            "%s: the name must end in .png, .jpg, .gif, .webp, .mp4, .webm, .spr or .wad", output);
    if (has_option(args, "name"))
        return wrong_call(args->command, "--name is for a .wad");
    if (has_option(args, "sheet") && kind != LIMN_OUTPUT_PICTURE)
        return wrong_call(args->command, "--sheet makes one .png or .jpg");
    if (has_option(args, "frames") && kind == LIMN_OUTPUT_PICTURE)
        return wrong_call(args->command, "for several frames, name the output like out_%%04d.png, "
                                         "or give --sheet in place of --frames");
    if (has_option(args, "frames") && has_option(args, "fps") && has_option(args, "duration"))
        return wrong_call(args->command, "give only two of --frames, --fps and --duration");
    if (has_option(args, "sheet") && has_option(args, "fps") && has_option(args, "duration"))
        return wrong_call(args->command, "give only two of --sheet, --fps and --duration");
    if (has_option(args, "fps") && !has_option(args, "sheet") && kind == LIMN_OUTPUT_PICTURE)
        return wrong_call(args->command, "one picture has no --fps; for frames, name the output "
                                         "like out_%%04d.png");
    return EXIT_OK;
}

static int run(const arguments *args) {
    const char *output = option_text(args, "output");
    const int status = check_call(args, output);
    if (status != EXIT_OK)
        return status;
    limn_clip_options clip = {.time = option_number(args, "time", 0),
                              .fps = option_number(args, "fps", 0),
                              .progress = progress_bar(),
                              .log = warnings()};
    option_pair(args, "sheet", clip.sheet);
    const double frames = option_number(args, "frames", clip.sheet[0] * clip.sheet[1]);
    const int size = is_wad(output) ? WAD_SIZE : 0;
    limn_caustics caustics = {
        .size = {size, size},
        .scale = (int)option_number(args, "scale", 0),
        .seed = (int)option_number(args, "seed", 0),
        .loop = option_number(args, "duration", clip.fps > 0 ? frames / clip.fps : 0)};
    option_pair(args, "size", caustics.size);
    const limn_frame_source source = limn_caustics_frames(&caustics);
    if (frames > 0)
        clip.fps = frames / source.loop;
    const char *name = has_option(args, "name") ? option_text(args, "name") : "caustics";
    limn_error error;
    device gpu = {0};
    bool ok = open_device(&gpu, &error);
    caustics.renderer = gpu.renderer;
    ok = ok && (is_wad(output) ? limn_save_wad(&source, name, output, &error)
                               : limn_save_frames(&source, output, &clip, &error));
    clear_progress_bar();
    close_device(&gpu);
    return ok ? EXIT_OK : failed(&error);
}

const command bake_caustics_command = {
    "bake caustics", "",    "Saves a tiling, looping pattern of underwater light.",
    options,         false, run};
