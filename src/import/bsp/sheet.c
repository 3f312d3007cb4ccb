#include "import/bsp/sheet.h"

#include <math.h>

#include "base/memory.h"

void limn_sheet_grid(int frame_count, int grid[2]) {
    const int square = (int)ceil(sqrt(frame_count));
    grid[0] = square;
    while (frame_count % grid[0] != 0 && grid[0] <= square * 4)
        grid[0]++;
    if (grid[0] > square * 4)
        grid[0] = square;
    grid[1] = (frame_count + grid[0] - 1) / grid[0];
}

typedef struct color_sum {
    uint64_t rgb[3], count;
} color_sum;

static void add_if_solid(color_sum *sum, const uint8_t *texel) {
    if (texel[3] == 0)
        return;
    for (int c = 0; c < 3; c++)
        sum->rgb[c] += texel[c];
    sum->count++;
}

void limn_fill_holes(limn_texture *texture) {
    const size_t width = (size_t)texture->width;
    const size_t total = width * (size_t)texture->height;
    uint8_t *pixels = texture->pixels;
    color_sum all = {0};
    for (size_t i = 0; i < total; i++)
        add_if_solid(&all, pixels + i * 4);
    const size_t steps[] = {1, total - 1, width, total - width};
    for (size_t i = 0; all.count > 0 && i < total; i++) {
        if (pixels[i * 4 + 3] != 0)
            continue;
        color_sum beside = {0};
        for (size_t k = 0; k < LIMN_COUNT(steps); k++) {
            const size_t other = i + steps[k];
            add_if_solid(&beside, pixels + (other < total ? other : other - total) * 4);
        }
        const color_sum *sum = beside.count > 0 ? &beside : &all;
        for (int c = 0; c < 3; c++)
            pixels[i * 4 + c] = (uint8_t)(sum->rgb[c] / sum->count);
    }
}
