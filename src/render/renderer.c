/* The public calls, each of which borrows the host's context and gives it back. */
#include "render/renderer.h"

#include <stdlib.h>

limn_renderer *limn_renderer_create(const limn_renderer_desc *desc, limn_error *error) {
    limn_renderer *renderer = limn_alloc(1, sizeof *renderer, error);
    limn_store *store = renderer ? &renderer->store : NULL;
    if (!store || !limn_device_query(&store->device, error) ||
        (desc && desc->cache_folder &&
         !(store->cache_folder = limn_copy_text(desc->cache_folder, error)))) {
        free(renderer);
        return NULL;
    }
    glGenVertexArrays(1, &store->empty_array);
    return renderer;
}

void limn_renderer_destroy(limn_renderer *renderer) {
    if (!renderer)
        return;
    limn_plan_destroy(renderer->plan);
    limn_store_free(&renderer->store);
    for (size_t i = 0; i < LIMN_COUNT(renderer->readings); i++)
        glDeleteBuffers(1, &renderer->readings[i].buffer);
    free(renderer);
}

const char *limn_renderer_name(const limn_renderer *renderer) {
    return renderer->store.device.name;
}

limn_stats limn_renderer_stats(const limn_renderer *renderer) {
    limn_stats stats = renderer->stats;
    stats.programs_compiled = renderer->store.programs_compiled;
    return stats;
}

/* The shaders of limn_present, for an encoded picture and a linear one. A scene with a liquid may
 * end in either, from frame to frame. */
static bool plan_present(limn_plan *plan, limn_error *error) {
    const limn_targets *targets = &plan->targets;
    const char *const flags[2][2] = {{"opaque_picture", ""},
                                     {"scene_is_linear opaque_picture", "scene_is_linear"}};
    const bool needed[2] = {targets->finished || targets->color_format == GL_RGBA8,
                            targets->color_format == GL_SRGB8_ALPHA8};
    for (int linear = 0; targets->scene && linear < 2; linear++) {
        const limn_pipeline_desc desc = {.flags = flags[linear][targets->transparent],
                                         .vertex = LIMN_SHADERS "picture.vert",
                                         .pixel = LIMN_SHADERS "copy.frag"};
        if (needed[linear] && !limn_plan_pipeline(plan, &desc, &plan->present[linear], error))
            return false;
    }
    return true;
}

bool limn_prepare(limn_renderer *renderer, limn_scene *scene, const limn_setup *setup,
                  limn_error *error) {
    limn_store *store = &renderer->store;
    limn_host_state host;
    limn_state_borrow(&store->device, LIMN_UNIT_COUNT, &host);
    limn_store_begin(store);
    limn_plan *plan =
        limn_plan_create(store, scene, setup ? setup : &(limn_setup){0}, &host, error);
    if (plan && !plan_present(plan, error)) {
        limn_plan_destroy(plan);
        plan = NULL;
    }
    if (plan) {
        limn_plan_destroy(renderer->plan);
        renderer->plan = plan;
        limn_store_sweep(store);
    }
    limn_state_restore(&store->device, &host);
    return plan != NULL;
}

bool limn_draw(limn_renderer *renderer, const limn_frame *frame, limn_error *error) {
    if (!renderer->plan)
        return limn_fail(error, "there is no scene to draw; call limn_prepare");
    limn_host_state host;
    limn_state_borrow(&renderer->store.device, renderer->plan->units, &host);
    if (renderer->plan->setup.target == LIMN_TARGET_HOST)
        limn_state_narrow(&renderer->store.device, &host);
    const bool ok = limn_draw_frame(renderer->plan, frame, &host, &renderer->stats, error);
    limn_state_restore(&renderer->store.device, &host);
    return ok;
}

void limn_finish(limn_renderer *renderer) {
    (void)renderer;
    glFinish();
}

bool limn_renderer_shaders(const limn_renderer *renderer, const limn_object *object,
                           const char **vertex, const char **pixel) {
    const limn_entry *entry =
        renderer->plan ? limn_plan_recall(renderer->plan, 'E', object, 0) : NULL;
    if (entry) {
        *vertex = entry->batch->coat->color.shader->vertex;
        *pixel = entry->batch->coat->color.shader->pixel;
    }
    return entry != NULL;
}

limn_texture *limn_renderer_bake(limn_renderer *renderer, limn_texture *texture,
                                 limn_error *error) {
    if (texture->gl_name) {
        limn_fail(error, "a borrowed texture cannot be read back");
        return NULL;
    }
    if (!texture->generator)
        return limn_texture_retain(texture);
    limn_host_state host;
    limn_state_borrow(&renderer->store.device, LIMN_UNIT_COUNT, &host);
    limn_texture *baked = limn_generate(&renderer->store, texture, error);
    limn_state_restore(&renderer->store.device, &host);
    return baked;
}
