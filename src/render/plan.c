#include "render/plan.h"

#include <stdlib.h>

#include "material/use.h"
#include "render/frame.h"

void *limn_plan_alloc(limn_plan *plan, size_t count, size_t size, limn_error *error) {
    void *memory = limn_arena_alloc(&plan->arena, count, size);
    if (!memory)
        limn_fail_memory(error);
    return memory;
}

void *limn_plan_recall(const limn_plan *plan, char kind, const void *source, uint64_t variant) {
    const uint64_t key[] = {(uint64_t)kind, (uintptr_t)source, variant};
    return limn_table_find(&plan->known, key, sizeof key);
}

bool limn_plan_note(limn_plan *plan, char kind, const void *source, uint64_t variant, void *made,
                    limn_error *error) {
    const uint64_t key[] = {(uint64_t)kind, (uintptr_t)source, variant};
    return limn_table_store(&plan->known, key, sizeof key, made, error);
}

static limn_live_layer *hold_layer(limn_plan *plan, limn_layer *layer, limn_error *error) {
    limn_live_layer *live = limn_plan_recall(plan, 'L', layer, 0);
    if (live)
        return live;
    limn_layer_set_tunable(layer, plan->setup.tunable);
    live = limn_layer_compile(layer, error) ? limn_plan_alloc(plan, 1, sizeof *live, error) : NULL;
    if (!live)
        return NULL;
    *live = (limn_live_layer){limn_layer_retain(layer), limn_compiled_retain(layer->compiled),
                              .next = plan->layers};
    plan->layers = live;
    return limn_plan_note(plan, 'L', layer, 0, live, error) ? live : NULL;
}

bool limn_plan_stack(limn_plan *plan, limn_layer *const *layers, size_t count,
                     limn_live_stack *stack, limn_error *error) {
    stack->count = 0;
    stack->layers = limn_plan_alloc(plan, count, sizeof *stack->layers, error);
    stack->members = limn_plan_alloc(plan, count, sizeof *stack->members, error);
    if (!stack->layers || !stack->members)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!layers[i]->enabled)
            continue;
        limn_live_layer *live = stack->layers[stack->count] = hold_layer(plan, layers[i], error);
        if (!live)
            return false;
        stack->members[stack->count++] =
            (limn_member){live->layer, live->compiled, live->compiled->program};
    }
    return true;
}

bool limn_plan_pipeline(limn_plan *plan, const limn_pipeline_desc *desc, limn_pipeline *pipeline,
                        limn_error *error) {
    if (!limn_pipeline_create(plan->store, &plan->arena, desc, pipeline, error))
        return false;
    const int units = LIMN_UNIT_MATERIAL + pipeline->texture_count;
    plan->units = units > plan->units ? units : plan->units;
    return true;
}

static bool plan_scene(limn_plan *plan, const limn_host_state *host, limn_error *error) {
    const limn_scene *scene = plan->scene;
    if (!limn_check_layers(scene->post.layers, scene->post.count, LIMN_ON_PICTURE, error) ||
        !limn_check_layers(scene->effects.layers, scene->effects.count, LIMN_ON_SURFACE, error))
        return false;
    /* A host can add gusts at any time, so only a scene that cannot have any does without them. */
    const bool gusts = plan->setup.target == LIMN_TARGET_HOST ||
                       limn_state_of_scene(scene)->gust_capacity > 0 || scene->player.present;
    limn_text_add(&plan->flags, gusts ? " gusts" : "");
    /* A host's orthographic view may start behind its eye. */
    if (plan->setup.target == LIMN_TARGET_HOST)
        limn_text_add(&plan->flags, " sees_behind");
    if (scene->fog && scene->fog->enabled && !(plan->fog = hold_layer(plan, scene->fog, error)))
        return false;
    if (!limn_plan_format(plan, host, error) || !limn_plan_lights(plan, error) ||
        !limn_plan_shadows(plan, error) || !limn_plan_water(plan, error) ||
        (scene->post.count > 0 && plan->targets.finishes &&
         !limn_plan_screen(plan, NULL, &plan->ending, error)))
        return false;
    for (const limn_screen_step *step = plan->ending; step; step = step->next)
        plan->visibility.wanted |= step->pipeline.reads_visibility;
    limn_text_add(&plan->flags, plan->visibility.wanted ? " visibility" : "");
    if (!limn_plan_entries(plan, error))
        return false;
    if (scene->sky && !(plan->sky = limn_plan_coat(plan, scene->sky, NULL, error)))
        return false;
    for (size_t i = 0; i < scene->volume_count; i++)
        if (scene->volumes[i].material &&
            !limn_plan_coat(plan, scene->volumes[i].material, NULL, error))
            return false;
    plan->uniform_buffer =
        limn_store_buffer(plan->store, GL_UNIFORM_BUFFER,
                          (size_t)LIMN_UNIFORM_STRIDE * (1 + LIMN_CASCADES), 0, error);
    if (plan->targets.finishes && !plan->ending &&
        !limn_plan_screen(plan, NULL, &plan->ending, error))
        return false;
    return plan->uniform_buffer && limn_plan_targets(plan, error) &&
           (!plan->flags.failed || limn_fail_memory(error));
}

limn_plan *limn_plan_create(limn_store *store, limn_scene *scene, const limn_setup *setup,
                            const limn_host_state *host, limn_error *error) {
    limn_plan *plan = limn_alloc(1, sizeof *plan, error);
    if (!plan)
        return NULL;
    plan->store = store;
    plan->scene = scene;
    plan->setup = *setup;
    plan->units = LIMN_UNIT_MATERIAL;
    if (plan_scene(plan, host, error))
        return plan;
    limn_plan_destroy(plan);
    return NULL;
}

void limn_plan_destroy(limn_plan *plan) {
    if (!plan)
        return;
    for (limn_live_layer *live = plan->layers; live; live = live->next) {
        limn_compiled_release(live->compiled);
        limn_layer_release(live->layer);
    }
    limn_table_free(&plan->known, NULL);
    limn_text_free(&plan->flags);
    limn_arena_free(&plan->arena);
    free(plan);
}
