#include "encode/indexed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Colours that will share one index, as a run of the list of distinct colours. */
typedef struct cluster {
    size_t first, count;
    double mean[3];
    double spread; /* the squared error along the channel that has the most */
    int channel;
} cluster;

typedef struct histogram {
    uint32_t *table; /* for each 24-bit colour, its uses; later, its index */
    size_t count, capacity;
    uint32_t *colors;
} histogram;

static uint32_t color_of(const uint8_t *pixel) {
    return pixel[0] | (uint32_t)pixel[1] << 8 | (uint32_t)pixel[2] << 16;
}

static double level_of(uint32_t color, int channel) {
    return color >> (8 * channel) & 255;
}

static cluster make_cluster(const histogram *h, size_t first, size_t count) {
    cluster c = {.first = first, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        double weight = 0;
        double sum = 0;
        double squares = 0;
        for (size_t i = first; i < first + count; i++) {
            const double level = level_of(h->colors[i], channel);
            /* The square root lets a small bright highlight keep a colour of its own. */
            const double uses = ceil(sqrt(h->table[h->colors[i]]));
            weight += uses;
            sum += uses * level;
            squares += uses * level * level;
        }
        c.mean[channel] = sum / weight;
        const double spread = squares - sum * c.mean[channel];
        if (count > 1 && spread > c.spread) {
            c.spread = spread;
            c.channel = channel;
        }
    }
    return c;
}

/* Splits the cluster with the most error at its mean, until there are enough. */
static size_t make_clusters(histogram *h, cluster *clusters, size_t limit) {
    size_t count = 0;
    if (h->count > 0)
        clusters[count++] = make_cluster(h, 0, h->count);
    while (count > 0 && count < limit) {
        cluster *worst = clusters;
        for (size_t i = 1; i < count; i++)
            if (clusters[i].spread > worst->spread)
                worst = &clusters[i];
        uint32_t *colors = h->colors + worst->first;
        size_t below = 0;
        for (size_t i = 0; i < worst->count; i++) {
            const uint32_t color = colors[i];
            if (level_of(color, worst->channel) < worst->mean[worst->channel]) {
                colors[i] = colors[below];
                colors[below++] = color;
            }
        }
        if (below == 0 || below == worst->count)
            break;
        clusters[count++] = make_cluster(h, worst->first + below, worst->count - below);
        *worst = make_cluster(h, worst->first, below);
    }
    return count;
}

bool limn_make_indexed(const uint8_t *pixels, size_t count, bool holes, limn_indexed *indexed,
                       limn_error *error) {
    *indexed = (limn_indexed){.indices = limn_alloc(count, 1, error)};
    histogram h = {.table = limn_alloc((size_t)1 << 24, sizeof *h.table, error)};
    bool ok = indexed->indices && h.table;
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t color = color_of(pixels + i * 4);
        if (!(holes && pixels[i * 4 + 3] < 128) && h.table[color]++ == 0)
            ok = LIMN_PUSH(h.colors, h.count, h.capacity, color, error);
    }
    cluster clusters[256];
    const size_t used = ok ? make_clusters(&h, clusters, holes ? 255 : 256) : 0;
    for (size_t index = 0; index < used; index++) {
        for (int channel = 0; channel < 3; channel++)
            indexed->palette[index][channel] = (uint8_t)lround(clusters[index].mean[channel]);
        for (size_t i = 0; i < clusters[index].count; i++)
            h.table[h.colors[clusters[index].first + i]] = (uint32_t)index;
    }
    for (size_t i = 0; ok && i < count; i++)
        indexed->indices[i] =
            holes && pixels[i * 4 + 3] < 128 ? 255 : (uint8_t)h.table[color_of(pixels + i * 4)];
    free(h.table);
    free(h.colors);
    return ok;
}

void limn_put_u32s(limn_text *file, const uint32_t *values, size_t count) {
    for (const uint32_t *value = values; value < values + count; value++)
        limn_text_append(file, (const uint8_t[]){*value, *value >> 8, *value >> 16, *value >> 24},
                         4);
}

void limn_put_f32(limn_text *file, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    limn_put_u32s(file, &bits, 1);
}

void limn_put_palette(limn_text *file, const limn_indexed *indexed) {
    limn_text_append(file, (const uint8_t[]){0, 1}, 2);
    limn_text_append(file, indexed->palette, sizeof indexed->palette);
}
