#include <math.h>
#include <stdlib.h>

#include "cli.h"
#include "potential.h"

#define MAX_SIZE 4096
#define OPEN_SIZE 256
#define SPEED_BINS 4096
#define STILL_SPEED 0.002F /* of the current's */
#define RADIANS_PER_DEGREE 0.017453292519943295

static const char *const edge_kinds[] = {
    [EDGES_OPEN] = "open", [EDGES_WALLS] = "walls", [EDGES_TILE] = "tile", NULL};

static const option options[] = {
    {"output", OPTION_PATH, "OUT",
     .help = "A .png in which red is flow along +u, green is along +v, and 128 is still.",
     .letter = 'o', .required = true},
    {"direction", OPTION_NUMBER, "DEGREES",
     .help = "The way the current runs: 0 is right (the default), 90 is down.", .min = -360,
     .max = 360},
    {"speed", OPTION_NUMBER, "N", .help = "The value of the fastest water, up to 1 (1).", .max = 1},
    {"size", OPTION_SIZE, "WxH", .help = "The map's size (the mask's, up to 4096).", .min = 1,
     .max = MAX_SIZE},
    {"invert", OPTION_FLAG, .help = "Takes white as the obstacles. By default they are black."},
    {"edges", OPTION_CHOICE, "KIND",
     .help = "open (the default) lets water cross every edge, walls closes the two beside the "
             "current, and tile joins opposite edges.",
     .choices = edge_kinds},
    {0},
};

/* Transparent parts are water. The ramp ignores the noise that JPEG leaves in flat areas. */
static float openness(const limn_vec4 texel, bool invert) {
    const float grey = (texel[0] + texel[1] + texel[2]) / 3;
    const float blocked = (invert ? grey : 1 - grey) * texel[3];
    return fminf(fmaxf(1.5F - 2 * blocked, 0), 1);
}

/* Averages every texel under a cell, so a small map does not step over a thin wall. */
static void read_mask(const limn_texture *mask, const int size[2], bool invert, float *open) {
    const int columns = (mask->width + size[0] - 1) / size[0];
    const int rows = (mask->height + size[1] - 1) / size[1];
    for (int y = 0; y < size[1] * rows; y++)
        for (int x = 0; x < size[0] * columns; x++) {
            limn_vec4 texel;
            limn_texture_sample(mask, (x + 0.5F) / (size[0] * columns),
                                (y + 0.5F) / (size[1] * rows), false, texel);
            open[(size_t)(y / rows) * size[0] + x / columns] +=
                openness(texel, invert) / (columns * rows);
        }
}

static float speed_at(const float *velocities, size_t cell) {
    const float *velocity = velocities + 2 * cell;
    return sqrtf(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
}

/* Ideal flow is endlessly fast at a sharp corner, so the fastest 0.2% of the water is left out. */
static float top_speed(const float *velocities, size_t count) {
    float most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmaxf(most, speed_at(velocities, i));
    if (most < STILL_SPEED)
        return 0;
    size_t bins[SPEED_BINS + 1] = {0}, moving = 0;
    for (size_t i = 0; i < count; i++)
        if (speed_at(velocities, i) >= STILL_SPEED) {
            bins[(int)(speed_at(velocities, i) / most * SPEED_BINS)]++;
            moving++;
        }
    int bin = SPEED_BINS;
    for (size_t faster = bins[bin]; faster <= moving / 500 && bin > 0;)
        faster += bins[--bin];
    return most * fminf((bin + 1.0F) / SPEED_BINS, 1);
}

static void encode(const float *velocities, size_t count, float top, float speed, uint8_t *pixels) {
    for (size_t i = 0; i < count; i++, pixels += 4) {
        const float scale = 127 * speed / fmaxf(top, speed_at(velocities, i));
        pixels[0] = (uint8_t)(128 + lroundf(velocities[2 * i] * scale));
        pixels[1] = (uint8_t)(128 + lroundf(velocities[2 * i + 1] * scale));
        pixels[2] = 0;
        pixels[3] = 255;
    }
}

static bool fail_mask(const arguments *args, const char *cause, limn_error *error) {
    snprintf(error->message, sizeof error->message, "%s: %s",
             args->operands[0] ? args->operands[0] : "open water", cause);
    return false;
}

static bool save(const arguments *args, const float *velocities, const int size[2],
                 limn_error *error) {
    const size_t count = (size_t)size[0] * size[1];
    const float top = top_speed(velocities, count);
    if (top == 0)
        return fail_mask(args,
                         "no water runs from edge to edge in that direction; obstacles are black, "
                         "or white with --invert",
                         error);
    const char *path = option_text(args, "output");
    limn_texture *map = limn_texture_create(path, size[0], size[1], LIMN_RGBA8, NULL, error);
    if (!map)
        return false;
    encode(velocities, count, top, (float)option_number(args, "speed", 1), map->pixels);
    const bool ok = limn_save_texture(path, map, error);
    limn_texture_release(map);
    return ok;
}

static bool bake(const arguments *args, const limn_texture *mask, limn_error *error) {
    const double shrink = fmin(1, MAX_SIZE / fmax(mask->width, mask->height));
    int size[2] = {(int)fmax(1, round(mask->width * shrink)),
                   (int)fmax(1, round(mask->height * shrink))};
    option_pair(args, "size", size);
    const size_t count = (size_t)size[0] * size[1];
    float *open = calloc(count, 3 * sizeof *open);
    if (!open)
        return fail_mask(args, "out of memory", error);
    float *velocities = open + count;
    read_mask(mask, size, has_option(args, "invert"), open);
    const double angle = option_number(args, "direction", 0) * RADIANS_PER_DEGREE;
    const flow_problem problem = {size[0],
                                  size[1],
                                  open,
                                  {(float)cos(angle), (float)sin(angle)},
                                  (flow_edges)option_number(args, "edges", EDGES_OPEN)};
    const bool ok = solve_flow(&problem, velocities) ? save(args, velocities, size, error)
                                                     : fail_mask(args, "out of memory", error);
    free(open);
    return ok;
}

static int run(const arguments *args) {
    limn_error error;
    const char *output = option_text(args, "output");
    if (!check_picture_output(args))
        return EXIT_WRONG_CALL;
    const char *path = args->operands[0];
    if (!path && has_option(args, "invert"))
        return wrong_call(args->command, "--invert needs a MASK");
    if (path && !limn_check_overwrite(output, path, &error))
        return failed(&error);
    /* With no mask, a transparent picture stands for open water. */
    limn_texture *mask =
        path ? limn_texture_load(path, &error)
             : limn_texture_create("", OPEN_SIZE, OPEN_SIZE, LIMN_RGBA8, NULL, &error);
    const bool ok = mask && bake(args, mask, &error);
    limn_texture_release(mask);
    return ok ? EXIT_OK : failed(&error);
}

const command bake_flow_command = {
    "bake flow", "[MASK]", "Makes a flow map that runs round a mask's obstacles.",
    options,     false,    run};
