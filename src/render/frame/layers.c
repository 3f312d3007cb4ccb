/* Works out, for this frame, the layers of whatever is drawn, and how far their effects reach. */
#include "render/frame/frame.h"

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

void limn_update_variant(limn_plan *plan, limn_variant *variant) {
    limn_state *state = &plan->scratch;
    bool reach_known = true;
    limn_update_owner(plan, &variant->owner);
    variant->reach = variant->screen_reach = variant->scene_reach = 0;
    for (size_t i = 0; i < variant->stack.count; i++) {
        const limn_live_layer *live = variant->stack.layers[i];
        const limn_function *const *stages = live->compiled->program->stages;
        const bool on_screen = widen(plan, live, LIMN_NAME_SCREEN_REACH, &variant->screen_reach),
                   in_scene = widen(plan, live, LIMN_NAME_SCENE_REACH, &variant->scene_reach);
        /* An object's own values may take it further than its material's. */
        const bool varies = live->compiled->varied != 0;
        if (live->layer->effect->reads_scene_color && (varies || (!on_screen && !in_scene)))
            variant->screen_reach = 1;
        if (!limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_WORLD_POSITION))
            continue;
        limn_state_level_point(state, limn_xyz(0, variant->tallest, 0));
        state->names[LIMN_NAME_HEIGHT_FRACTION].v[0] = state->names[LIMN_NAME_MESH_FLEX].v[0] = 1;
        state->names[LIMN_NAME_OBJECT_HEIGHT].v[0] = variant->tallest;
        const double reach = limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_REACH)
                                 ? fabs(stated(plan, live, LIMN_STAGE_VERTEX, LIMN_NAME_REACH))
                                 : NAN;
        reach_known = reach_known && !varies && reach < FLT_MAX;
        variant->reach += reach_known ? (float)reach : 0;
    }
    variant->reach = reach_known ? variant->reach : -1;
}
