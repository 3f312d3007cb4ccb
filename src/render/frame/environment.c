/* Draws an environment again when a value that its shader reads has changed. */
#include "render/frame/frame.h"

static void draw_onto(const limn_plan *plan, const limn_framebuffer *canvas, int level) {
    limn_bind_canvas(canvas, level);
    limn_draw_triangle(plan->store);
}

static void draw_environment(const limn_plan *plan, const limn_environment *environment) {
    const limn_pipeline *prefilter = &environment->prefilter;
    limn_set_raster(&plan->store->device, (limn_raster){0});
    limn_pipeline_bind(&environment->capture, NULL);
    draw_onto(plan, environment->source, 0);
    draw_onto(plan, environment->levels[0], 0);
    limn_make_mipmaps(LIMN_UNIT_SCENE, environment->source->color);
    limn_pipeline_bind(prefilter, NULL);
    for (int level = 1; level < LIMN_RADIANCE_LEVELS; level++) {
        /* The inverse of the level that limn_environment() picks for a roughness. */
        const float roughness = glm_pow2((float)level / (LIMN_RADIANCE_LEVELS - 1));
        limn_pipeline_set_argument(prefilter, (vec4s){{roughness, (float)((2 << level) * level)}});
        draw_onto(plan, environment->levels[level], level);
    }
    limn_pipeline_set_argument(prefilter, (vec4s){{2, 256}});
    draw_onto(plan, environment->irradiance, 0);
}

static void update(const limn_plan *plan, const limn_environment *environment) {
    if (!environment)
        return;
    const limn_pipeline *capture = &environment->capture;
    limn_pipeline_refresh(capture);
    const uint64_t contents =
        limn_hash(capture->key, capture->values, (size_t)capture->vector_count * sizeof(limn_vec4));
    if (environment->radiance->contents != contents)
        draw_environment(plan, environment);
    environment->radiance->contents = contents;
}

void limn_update_environments(const limn_plan *plan) {
    update(plan, plan->environment);
    for (size_t i = 0; i < plan->room.shown_count; i++)
        if (plan->room.shown[i]->environment != plan->environment)
            update(plan, plan->room.shown[i]->environment);
}
