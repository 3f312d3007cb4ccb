#include "scene/overhang.h"

static vec2s pair_of(const limn_state *state, limn_name name) {
    return (vec2s){{(float)state->names[name].v[0], (float)state->names[name].v[1]}};
}

/* Runs the stage at the top of the tallest object. */
static void run_at_top(const limn_mover *mover, float height, limn_state *state) {
    limn_state_level_point(state, limn_xyz(0, height, 0));
    state->names[LIMN_NAME_HEIGHT_FRACTION].v[0] = state->names[LIMN_NAME_MESH_FLEX].v[0] = 1;
    state->names[LIMN_NAME_OBJECT_HEIGHT].v[0] = height;
    state->names[LIMN_NAME_REACH].v[0] = 0;
    memset(state->own, 0, (size_t)mover->program->effect->own_count * sizeof *state->own);
    limn_run_stage(&mover->machine, mover->program->stages[LIMN_STAGE_VERTEX], state, NULL);
}

limn_overhang limn_overhang_of(const limn_member *members, const limn_mover *movers, size_t count,
                               float height, limn_state *scratch) {
    const bool is_sprite = members[0].program->form == LIMN_AS_SPRITE;
    limn_overhang over = {.is_known = true};
    limn_albedo_size(members, count, scratch->names[LIMN_NAME_SPRITE_SIZE].v);
    scratch->names[LIMN_NAME_MARGIN] = (limn_value){{0}};
    for (size_t i = 0; i < count; i++) {
        const limn_function *vertex = movers[i].program->stages[LIMN_STAGE_VERTEX];
        const bool moves = limn_writes(vertex, LIMN_NAME_WORLD_POSITION);
        const bool frames = is_sprite && (limn_writes(vertex, LIMN_NAME_MARGIN) ||
                                          limn_writes(vertex, LIMN_NAME_SPRITE_SIZE));
        if (!moves && !frames)
            continue;
        run_at_top(&movers[i], height, scratch);
        over.is_known &= !(members[i].compiled->varied & vertex->params);
        over.is_known &= !moves || limn_writes(vertex, LIMN_NAME_REACH);
        over.reach += moves ? (float)fabs(scratch->names[LIMN_NAME_REACH].v[0]) : 0;
    }
    over.frame = pair_of(scratch, LIMN_NAME_SPRITE_SIZE);
    over.margin = glms_vec2_maxv(pair_of(scratch, LIMN_NAME_MARGIN), glms_vec2_zero());
    if (!is_sprite)
        over.margin = glms_vec2_zero();
    over.is_known &= over.reach + over.margin.x + over.margin.y < FLT_MAX;
    return over;
}
