#include "material/bake.h"

#include <stdlib.h>

#include "base/math.h"
#include "effect/kernel.h"
#include "material/layer.h"

typedef struct baking {
    const limn_function *function;
    limn_machine machine;
    const limn_kernel *kernel; /* NULL if the function needs the slower evaluator */
    limn_column uv[2], rgba[4];
} baking;

static void evaluate_lanes(baking *job, int lanes) {
    limn_state state = {0};
    for (int lane = 0; lane < lanes; lane++) {
        limn_value texel;
        for (int i = 0; i < 2; i++)
            state.names[LIMN_NAME_UV].v[i] = job->uv[i][lane];
        limn_run_stage(&job->machine, job->function, &state, &texel);
        for (int i = 0; i < 4; i++)
            job->rgba[i][lane] = (float)texel.v[i];
    }
}

static void store_lanes(const baking *job, int lanes, limn_texture *out, size_t first) {
    for (size_t i = 0; i < 4 * (size_t)lanes; i++) {
        float value = job->rgba[i % 4][i / 4];
        value = value > 0 ? value : 0;
        value = value < 1 ? value : 1;
        if (job->function->extent.color && i % 4 < 3)
            value = limn_srgb_encode(value);
        if (out->format == LIMN_RGBA8)
            ((uint8_t *)out->pixels)[4 * first + i] = (uint8_t)(int)(value * 255 + 0.5F);
        else
            ((uint16_t *)out->pixels)[4 * first + i] = (uint16_t)(int)(value * 65535 + 0.5F);
    }
}

static void draw(baking *job, limn_texture *out) {
    for (int y = 0; y < out->height; y++) {
        for (int x = 0; x < out->width; x += LIMN_LANES) {
            const int lanes = out->width - x < LIMN_LANES ? out->width - x : LIMN_LANES;
            for (int lane = 0; lane < LIMN_LANES; lane++) {
                job->uv[0][lane] = ((float)(x + lane) + 0.5F) / (float)out->width;
                job->uv[1][lane] = ((float)y + 0.5F) / (float)out->height;
            }
            if (job->kernel)
                limn_run_kernel(job->kernel,
                                &(limn_kernel_call){lanes, job->uv, .outputs = job->rgba});
            else
                evaluate_lanes(job, lanes);
            store_lanes(job, lanes, out, (size_t)y * (size_t)out->width + (size_t)x);
        }
    }
}

/* Fills `maps` with the layer's, those that the function reads being drawn first. */
static bool bake_maps(const limn_compiled *compiled, const limn_function *function, limn_map *maps,
                      limn_error *error) {
    for (size_t i = 0; i < compiled->map_count; i++) {
        if (!(function->origin->samplers >> i & 1) || !compiled->maps[i].texture)
            continue;
        maps[i] = compiled->maps[i];
        maps[i].texture = limn_bake(maps[i].texture, error);
        if (!maps[i].texture)
            return false;
    }
    return true;
}

limn_texture *limn_bake(limn_texture *texture, limn_error *error) {
    if (!texture->generator)
        return limn_texture_retain(texture);
    limn_compiled *compiled = limn_layer_compile(texture->generator, error);
    if (!compiled)
        return NULL;
    const limn_moment still = {0};
    limn_map maps[LIMN_MAX_PARAMS] = {0};
    baking job = {limn_find_generator(compiled->program->functions, texture->generator_name),
                  .machine = limn_layer_update(texture->generator, compiled, &still)};
    job.machine.user = &(limn_compiled){.program = compiled->program, .maps = maps};
    limn_texture *out = bake_maps(compiled, job.function, maps, error)
                            ? limn_texture_create(texture->name, texture->width, texture->height,
                                                  texture->format, NULL, error)
                            : NULL;
    limn_arena arena = {0};
    if (out) {
        job.kernel = limn_compile_kernel(job.function, &job.machine, 0, &arena, NULL);
        draw(&job, out);
    }
    limn_arena_free(&arena);
    for (size_t i = 0; i < LIMN_COUNT(maps); i++)
        limn_texture_release(maps[i].texture);
    return out;
}
