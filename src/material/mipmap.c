#include "material/mipmap.h"

#include <stdlib.h>

#include "base/math.h"
#include "base/memory.h"
#include "material/texel.h"

enum { ENCODE_STEPS = 8192, COVERAGE_BINS = 1024 };

/* Lets a texel with no alpha still lend a little colour, so that empty areas are not black. */
static const float least_weight = 1.0F / 4096;

typedef struct job {
    const limn_texture *texture;
    const int *area;
    const limn_texture_use *use;
    float decode[256];
    uint8_t encode[ENCODE_STEPS + 1];
    double coverage; /* of the first level */
} job;

/* Linear texels, or none for the texture's own. */
typedef struct level {
    int width, height;
    vec4s *texels;
} level;

static vec4s texel_at(const job *work, const level *from, int x, int y) {
    if (from->texels)
        return from->texels[(size_t)y * (size_t)from->width + (size_t)x];
    const limn_texture *texture = work->texture;
    const size_t at =
        4 * ((size_t)(work->area[1] + y) * (size_t)texture->width + (size_t)(work->area[0] + x));
    if (texture->format == LIMN_RGBA8) {
        const uint8_t *bytes = (const uint8_t *)texture->pixels + at;
        return (vec4s){{work->decode[bytes[0]], work->decode[bytes[1]], work->decode[bytes[2]],
                        (float)bytes[3] * (1.0F / 255)}};
    }
    vec4s texel;
    for (size_t i = 0; i < 4; i++) {
        const float value = limn_texel_component(texture->pixels, texture->format, at + i);
        const bool encoded = work->use->color && i < 3 && texture->format == LIMN_RGBA16;
        texel.raw[i] = encoded ? limn_srgb_decode(value) : fminf(fmaxf(value, -60000), 60000);
    }
    return texel;
}

/* The two or three texels that one of the next level covers, along one axis. */
static int footprint(int size, int at, float weights[3]) {
    const int half = size / 2;
    weights[0] = size == 1 ? 1 : size % 2 ? (float)(half - at) / (float)size : 0.5F;
    weights[1] = (float)half / (float)size;
    weights[2] = (float)(at + 1) / (float)size;
    return size == 1 ? 1 : 2 + size % 2;
}

static void halve(const job *work, const level *from, const level *to) {
    for (int y = 0; y < to->height; y++) {
        float down[3], across[3];
        const int rows = footprint(from->height, y, down);
        for (int x = 0; x < to->width; x++) {
            const int columns = footprint(from->width, x, across);
            vec4s sum = {{0, 0, 0, 0}};
            float alpha = 0, total = 0;
            for (int j = 0; j < rows; j++) {
                for (int i = 0; i < columns; i++) {
                    const vec4s texel = texel_at(work, from, 2 * x + i, 2 * y + j);
                    const float share = down[j] * across[i];
                    const float weight =
                        work->use->blended ? share * (glm_max(texel.w, 0) + least_weight) : share;
                    sum = glms_vec4_muladds(texel, weight, sum);
                    alpha += texel.w * share;
                    total += weight;
                }
            }
            sum = glms_vec4_scale(sum, 1 / total);
            sum.w = alpha;
            to->texels[(size_t)y * (size_t)to->width + (size_t)x] = sum;
        }
    }
}

/* Alpha between four texels, as a repeating texture is filtered. */
static float alpha_between(const job *work, const level *of, int x, int y, float right,
                           float down) {
    const int next_x = (x + 1) % of->width, next_y = (y + 1) % of->height;
    return glm_lerp(
        glm_lerp(texel_at(work, of, x, y).w, texel_at(work, of, next_x, y).w, right),
        glm_lerp(texel_at(work, of, x, next_y).w, texel_at(work, of, next_x, next_y).w, right),
        down);
}

/* In a small level much of the edge lies between texels, so it is sampled there. Returns how many
 * alphas were counted. */
static double count_alphas(const job *work, const level *of, size_t bins[COVERAGE_BINS + 1]) {
    const int steps = of->texels && of->width * of->height <= 64 * 64 ? 4 : 1;
    for (int y = 0; y < of->height * steps; y++) {
        for (int x = 0; x < of->width * steps; x++) {
            const float alpha =
                steps == 1 ? texel_at(work, of, x, y).w
                           : alpha_between(work, of, x / steps, y / steps,
                                           (x % steps + 0.5F) / steps, (y % steps + 0.5F) / steps);
            bins[(int)(glm_clamp_zo(alpha) * COVERAGE_BINS)]++;
        }
    }
    return (double)of->width * of->height * steps * steps;
}

/* What to multiply a level's alpha by, so that as much of it passes the cutoff as of the first. */
static float alpha_scale(job *work, const level *of) {
    if (work->use->cutoff <= 0)
        return 1;
    size_t bins[COVERAGE_BINS + 1] = {0}, above = 0;
    const double count = count_alphas(work, of, bins);
    int bin = COVERAGE_BINS;
    if (!of->texels) {
        for (; bin >= (int)(work->use->cutoff * COVERAGE_BINS) && bin >= 0; bin--)
            above += bins[bin];
        work->coverage = (double)above / count;
        return 1;
    }
    if (work->coverage == 0 || work->coverage == 1)
        return 1;
    for (; bin > 1 && (double)(above += bins[bin]) < work->coverage * count;)
        bin--;
    return work->use->cutoff * COVERAGE_BINS / (float)bin;
}

/* A texel that is wholly transparent takes its neighbours' colour, which filtering would show. */
static vec4s fringe_free(const job *work, const level *of, int x, int y) {
    vec4s texel = texel_at(work, of, x, y);
    if (!work->use->blended || texel.w > 0)
        return texel;
    vec4s sum = {{0, 0, 0, 0}};
    for (int j = y > 0 ? y - 1 : 0; j <= y + 1 && j < of->height; j++) {
        for (int i = x > 0 ? x - 1 : 0; i <= x + 1 && i < of->width; i++) {
            const vec4s near = texel_at(work, of, i, j);
            sum = glms_vec4_muladds(glms_vec4(glms_vec3(near), 1), near.w, sum);
        }
    }
    return sum.w > 0 ? glms_vec4(glms_vec3_scale(glms_vec3(sum), 1 / sum.w), 0) : texel;
}

static void write_level(job *work, const level *of, void *out) {
    const float scale = alpha_scale(work, of);
    size_t index = 0;
    for (int y = 0; y < of->height; y++) {
        for (int x = 0; x < of->width; x++, index++) {
            vec4s texel = fringe_free(work, of, x, y);
            texel.w = glm_min(texel.w * scale, 1);
            if (work->texture->format != LIMN_RGBA8) {
                ((vec4s *)out)[index] = texel;
                continue;
            }
            uint8_t *bytes = (uint8_t *)out + 4 * index;
            for (int i = 0; i < 3; i++)
                bytes[i] = work->encode[(int)(glm_clamp_zo(texel.raw[i]) * ENCODE_STEPS + 0.5F)];
            bytes[3] = (uint8_t)(texel.w * 255 +
                                 0.5F); /* NOLINT(bugprone-incorrect-roundings): not negative */
        }
    }
}

static void make_tables(job *work) {
    const bool color = work->use->color;
    for (int i = 0; i < 256; i++)
        work->decode[i] = color ? limn_srgb_decode((float)i / 255) : (float)i / 255;
    for (int byte = 0, step = 0; byte < 256; byte++) {
        const float limit = byte == 255 ? 2 : (work->decode[byte] + work->decode[byte + 1]) / 2;
        for (; step <= ENCODE_STEPS && (float)step < limit * ENCODE_STEPS; step++)
            work->encode[step] = (uint8_t)byte;
    }
}

bool limn_make_levels(const limn_texture *texture, const int area[4], const limn_texture_use *use,
                      limn_level_sink *sink, void *user, limn_error *error) {
    job work = {texture, area, .use = use};
    make_tables(&work);
    level now = {area[2], area[3], NULL};
    const size_t size = texture->format == LIMN_RGBA8 ? 4 : sizeof(vec4s);
    void *out = limn_alloc((size_t)now.width * (size_t)now.height, size, error);
    bool ok = out != NULL;
    for (int index = 0; ok; index++) {
        const bool as_it_is = index == 0 && texture->format == LIMN_RGBA8 && !use->blended &&
                              now.width == texture->width && now.height == texture->height;
        if (!as_it_is)
            write_level(&work, &now, out);
        sink(user, index, now.width, now.height, as_it_is ? texture->pixels : out);
        if (!use->mipmaps || (now.width == 1 && now.height == 1))
            break;
        level next = {now.width > 1 ? now.width / 2 : 1, now.height > 1 ? now.height / 2 : 1, NULL};
        next.texels = limn_alloc((size_t)next.width * (size_t)next.height, sizeof(vec4s), error);
        if ((ok = next.texels != NULL))
            halve(&work, &now, &next);
        free(now.texels);
        now = next;
    }
    free(now.texels);
    free(out);
    return ok;
}
