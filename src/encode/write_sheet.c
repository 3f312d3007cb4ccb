/* A grid of frames in one picture, and the JSON that tells a game how to play and blend it. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "encode/job.h"

static const struct {
    const char *name, *source, *destination, *formula;
} blends[] = {
    [LIMN_ALPHA_STRAIGHT] = {"straight", "src_alpha", "one_minus_src_alpha",
                             "decode(rgb) * alpha + decode(behind) * (1 - alpha)"},
    [LIMN_ALPHA_PREMULTIPLIED] = {"premultiplied", "one", "one_minus_src_alpha",
                                  "decode(rgb) + decode(behind) * (1 - alpha)"},
    [LIMN_ALPHA_BLACK] = {"black", "one", "one", "decode(rgb) + decode(behind)"},
};

/* The user did not name the JSON file, so it may replace only an earlier sheet's. */
static bool check_json(const char *sheet, limn_error *error) {
    char *path = limn_sheet_json_path(sheet, error);
    const bool exists = path && limn_file_exists(path);
    char *old = exists ? (char *)limn_file_read(path, NULL, error) : NULL;
    const bool is_ours = old && strstr(old, "\"cell_width\"") && strstr(old, "\"composite\"");
    if (old && !is_ours)
        limn_fail_in(error, path,
                     "the sheet's description would replace this file, which is not one; move it, "
                     "or give the sheet another name");
    const bool ok = path && (!exists || is_ours);
    free(old);
    free(path);
    return ok;
}

static bool open_sheet(limn_job *job, limn_error *error) {
    if (!check_json(job->path, error))
        return false;
    job->state = limn_alloc(job->options.frame_count, job->frame_size, error);
    return job->state != NULL;
}

static bool write_cell(limn_job *job, size_t step, const uint8_t *pixels, limn_error *error) {
    (void)error;
    const size_t columns = (size_t)job->options.sheet[0], height = (size_t)job->source->size[1];
    const size_t row_size = (size_t)job->source->size[0] * 4;
    uint8_t *corner =
        (uint8_t *)job->state + (step / columns * height * columns + step % columns) * row_size;
    for (size_t y = 0; y < height; y++)
        memcpy(corner + y * columns * row_size, pixels + y * row_size, row_size);
    return true;
}

static char *describe(const limn_job *job, limn_error *error) {
    const limn_clip_options *options = &job->options;
    const int *grid = options->sheet, *cell = job->source->size;
    limn_text json = {0};
    limn_text_add(&json, "{\n  \"image\": ");
    limn_text_quote(&json, limn_path_name(job->path));
    limn_text_printf(&json, ",\n  \"width\": %d,\n  \"height\": %d,\n", grid[0] * cell[0],
                     grid[1] * cell[1]);
    limn_text_printf(&json, "  \"columns\": %d,\n  \"rows\": %d,\n", grid[0], grid[1]);
    limn_text_printf(&json, "  \"cell_width\": %d,\n  \"cell_height\": %d,\n", cell[0], cell[1]);
    limn_text_printf(&json, "  \"frames\": %zu,\n  \"order\": \"along rows, from the top left\",\n",
                     options->frame_count);
    limn_text_printf(&json, "  \"start\": %s,\n  \"duration\": %s,\n  \"fps\": %s,\n",
                     limn_number(options->time).text, limn_number(options->duration).text,
                     limn_number(options->fps).text);
    limn_text_printf(&json, "  \"loop\": %s,\n  \"color_space\": \"srgb\",\n  \"alpha\": \"%s\",\n",
                     job->source->loop == options->duration ? "true" : "false",
                     blends[options->alpha].name);
    limn_text_printf(&json,
                     "  \"blend\": {\"space\": \"linear\", \"source\": \"%s\", "
                     "\"destination\": \"%s\"},\n",
                     blends[options->alpha].source, blends[options->alpha].destination);
    limn_text_printf(&json,
                     "  \"composite\": \"encode(%s), where decode is sRGB to linear light and "
                     "encode is its inverse\"\n}\n",
                     blends[options->alpha].formula);
    return limn_text_take(&json, error);
}

/* The picture is committed last, so a failure never leaves it without its JSON file. */
static bool finish_sheet(limn_job *job, limn_error *error) {
    const int *grid = job->options.sheet, *cell = job->source->size;
    char *json_path = limn_sheet_json_path(job->path, error);
    char *json = json_path ? describe(job, error) : NULL;
    limn_output picture = {0};
    const bool ok = json &&
                    limn_encode_picture(&picture, job->path, job->state, grid[0] * cell[0],
                                        grid[1] * cell[1], error) &&
                    limn_job_report(job, error) &&
                    limn_file_write(json_path, json, strlen(json), error) &&
                    limn_output_commit(&picture, error);
    limn_output_abandon(&picture);
    free(json);
    free(json_path);
    return ok;
}

static void close_sheet(limn_job *job) {
    free(job->state);
}

const limn_writer limn_sheet_writer = {
    .open = open_sheet, .write = write_cell, .finish = finish_sheet, .close = close_sheet};
