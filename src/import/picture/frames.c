/* An animated GIF or WebP as a sheet, whose cells all last as long. A long frame takes several. */
#include <math.h>
#include <stdlib.h>

#include "import/picture/picture.h"

enum {
    MOST_TEXELS = 1 << 26, /* in a sheet, near enough */
    MOST_ON_A_SIDE = 256,  /* cells, which is the `sprite` effect's limit */
    MOST_REPEATS = 4,      /* cells for each frame, on average */
    /* Browsers show a frame that asks for HASTY_MS or less for USUAL_MS. */
    HASTY_MS = 10,
    USUAL_MS = 100
};

static int most_on_a_side(int texels) {
    return limn_least(LIMN_MAX_TEXTURE_SIZE / texels, MOST_ON_A_SIDE);
}

static int most_cells(const limn_texture *first) {
    return limn_least(most_on_a_side(first->width) * most_on_a_side(first->height),
                      MOST_TEXELS / first->width / first->height);
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

/* As near to a square of cells as will fit. */
static void choose_grid(limn_picture *picture) {
    const limn_texture *first = picture->texture;
    const int cells = picture->frame_count, most_rows = most_on_a_side(first->height);
    const int fewest = (cells + most_rows - 1) / most_rows;
    picture->grid[0] =
        limn_least(limn_most((int)ceil(sqrt(cells)), fewest), most_on_a_side(first->width));
    picture->grid[1] = (cells + picture->grid[0] - 1) / picture->grid[0];
}

static void put_cell(const limn_picture *picture, int cell, const uint8_t *frame) {
    const limn_texture *first = picture->texture, *sheet = picture->sheet;
    const size_t pitch = (size_t)first->width * 4, columns = (size_t)picture->grid[0],
                 height = (size_t)first->height;
    uint8_t *corner = (uint8_t *)sheet->pixels +
                      ((size_t)cell / columns * height * columns + (size_t)cell % columns) * pitch;
    for (size_t y = 0; y < height; y++)
        memcpy(corner + y * columns * pitch, frame + y * pitch, pitch);
}

static bool make_sheet(const char *path, const limn_frames *frames, int count,
                       limn_picture *picture, limn_error *error) {
    const limn_texture *first = picture->texture;
    int *lasts = frames->milliseconds, step = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
        lasts[i] = lasts[i] > HASTY_MS ? lasts[i] : USUAL_MS;
        step = common_divisor(lasts[i], step);
        total += lasts[i];
    }
    picture->frame_count =
        (int)fmin(total / step, limn_least(MOST_REPEATS * count, most_cells(first)));
    picture->fps = (float)(1000 * picture->frame_count / total);
    choose_grid(picture);
    picture->sheet =
        limn_picture_texture(path, (int64_t)first->width * picture->grid[0],
                             (int64_t)first->height * picture->grid[1], LIMN_RGBA8, error);
    double end = lasts[0];
    for (int cell = 0, frame = 0; picture->sheet && cell < picture->frame_count; cell++) {
        while (frame + 1 < count && end <= (cell + 0.5) * total / picture->frame_count)
            end += lasts[++frame];
        put_cell(picture, cell,
                 frames->pixels + (size_t)frame * (size_t)first->width * (size_t)first->height * 4);
    }
    return picture->sheet != NULL;
}

bool limn_add_frames(limn_import *import, const char *path, limn_bytes file,
                     limn_picture *picture) {
    const bool is_gif = limn_is_marked(file, 0, "GIF");
    int count = 0;
    if (is_gif)
        limn_gif_end(file, &count);
    else if (limn_is_marked(file, 8, "WEBP"))
        count = limn_webp_frame_count(file);
    if (count < 2)
        return true;
    if (count > most_cells(picture->texture)) {
        limn_import_warn(
            import,
            "%s: only its first frame is shown; it has %d, and at that size limn plays up to %d",
            path, count, most_cells(picture->texture));
        return true;
    }
    limn_frames frames = {0};
    bool ok = (is_gif ? limn_read_gif_frames : limn_read_webp_frames)(file, count, &frames);
    ok = ok ? make_sheet(path, &frames, count, picture, import->error)
            : limn_fail_in(import->error, path, "one of the picture's frames is damaged");
    free(frames.pixels);
    free(frames.milliseconds);
    return ok;
}
