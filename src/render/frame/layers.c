/* Works out, for this frame, the layers of whatever is drawn, and how far their effects reach. */
#include "render/frame/frame.h"
#include "scene/overhang.h"

void limn_update_owner(limn_plan *plan, const limn_owner *owner) {
    for (size_t i = 0; i < owner->layer_count; i++) {
        limn_live_layer *live = owner->layers[i];
        if (live->updated != plan->update)
            live->machine = limn_layer_update(live->layer, live->compiled, &plan->moment);
        live->updated = plan->update;
    }
}

/* Runs a stage on the CPU for the one value it states. */
static double stated(limn_plan *plan, const limn_live_layer *live, limn_stage stage,
                     limn_name name) {
    plan->scratch.names[name].v[0] = limn_names[name].initial;
    memset(plan->scratch.own, 0,
           (size_t)live->layer->effect->own_count * sizeof *plan->scratch.own);
    limn_run_stage(&live->machine, live->compiled->program->stages[stage], &plan->scratch, NULL);
    return plan->scratch.names[name].v[0];
}

/* Returns whether the layer's frame stage states this reach. */
static bool widen(limn_plan *plan, const limn_live_layer *live, limn_name name, float *reach) {
    const bool states = limn_writes(live->compiled->program->stages[LIMN_STAGE_FRAME], name);
    if (states)
        *reach = (float)fmax(*reach, stated(plan, live, LIMN_STAGE_FRAME, name));
    return states;
}

/* Negative if it is not known. */
static float reach_of(limn_plan *plan, const limn_variant *variant, const limn_live_stack *stack) {
    limn_mover movers[LIMN_MAX_LAYERS];
    for (size_t i = 0; i < stack->count; i++)
        movers[i] = (limn_mover){stack->layers[i]->machine, stack->members[i].program};
    const limn_overhang over =
        limn_overhang_of(stack->members, movers, stack->count, variant->tallest, &plan->scratch);
    if (!over.is_known)
        return -1;
    return over.reach +
           glm_max(over.margin.x / over.frame.x, over.margin.y / over.frame.y) * variant->tallest;
}

static void update_variant(limn_plan *plan, limn_variant *variant) {
    limn_update_owner(plan, &variant->owner);
    variant->reach = variant->screen_reach = variant->scene_reach = 0;
    const bool reads = variant->color.reads_color || variant->color.reads_depth;
    for (size_t i = 0; reads && i < variant->stack.count; i++) {
        const limn_live_layer *live = variant->stack.layers[i];
        const bool on_screen = widen(plan, live, LIMN_NAME_SCREEN_REACH, &variant->screen_reach),
                   in_scene = widen(plan, live, LIMN_NAME_SCENE_REACH, &variant->scene_reach);
        /* An object's own values may take it further than its material's. */
        const bool varies = live->compiled->varied != 0;
        const limn_effect *effect = live->layer->effect;
        if ((effect->reads_scene_color || effect->seeks_depth) &&
            (varies || (!on_screen && !in_scene)))
            variant->screen_reach = 1;
    }
    if (variant->moves)
        variant->reach = reach_of(plan, variant, &variant->stack);
    for (const limn_hull *hull = variant->hulls; hull && variant->reach >= 0; hull = hull->next) {
        const float reach = reach_of(plan, variant, &hull->stack);
        variant->reach = reach < 0 ? reach : fmaxf(reach, variant->reach);
    }
}

/* A layer's values lie at the end of a chain of pointers, so each link is asked for a turn ahead of
 * the next. */
void limn_update_variants(limn_plan *plan, limn_variant *const *variants, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t ahead = 1; ahead <= 3 && i + ahead < count; ahead++) {
            const limn_owner *owner = &variants[i + ahead]->owner;
            for (size_t k = 0; k < owner->layer_count; k++) {
                const limn_live_layer *live = owner->layers[k];
                if (ahead == 3) {
                    LIMN_PREFETCH(live);
                } else if (ahead == 2) {
                    LIMN_PREFETCH(&live->layer->revision);
                    LIMN_PREFETCH(live->compiled);
                } else {
                    LIMN_PREFETCH(&live->compiled->program->names);
                    LIMN_PREFETCH(live->compiled->slots);
                }
            }
        }
        update_variant(plan, variants[i]);
    }
}
