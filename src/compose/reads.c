/* Texture reads. One on a channel passes through the stack's warps, then down its lookups. */
#include <math.h>
#include <string.h>

#include "compose/composer.h"

/* The member's stage, if it applies to a sampler. */
static const limn_function *acting(const limn_composer *composer, size_t member, limn_stage stage,
                                   const limn_param *sampler) {
    const limn_member *source = &composer->recipe->members[member];
    const bool applies = sampler && sampler->channel != LIMN_CHANNEL_NONE &&
                         composer->side == LIMN_PIXEL_SIDE && !composer->recipe->picture &&
                         source->layer->channels >> sampler->channel & 1;
    return applies ? source->program->stages[stage] : NULL;
}

/* The coordinates after a map's own transform. */
static const char *transformed(limn_composer *composer, const limn_map *map, const char *uv) {
    if (map && map->transformed) {
        double m[6];
        for (int i = 0; i < 6; i++)
            m[i] = map->transform[i];
        const limn_expr *turn = limn_make_literal(&composer->make, LIMN_MAT2, m);
        const limn_expr *shift = limn_make_literal(&composer->make, LIMN_VEC2, m + 4);
        const char *turned = limn_product_text(composer, limn_expr_text(composer, turn),
                                               limn_format(composer, "(%s)", uv));
        uv = limn_format(composer, "%s + %s", turned, limn_expr_text(composer, shift));
    }
    return uv;
}

static void print_fetch(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod) {
    composer->recipe->dialect->read_texture(composer, out, binding,
                                            transformed(composer, binding->map, uv),
                                            binding->grid[0] ? cell : NULL, lod);
}

static void print_chain(limn_composer *composer, limn_text *out, limn_link link, const char *uv,
                        const char *cell, const char *level) {
    const char *further = link.binding->grid[0] ? cell : NULL;
    if (level)
        further = further ? limn_format(composer, "%s, %s", further, level) : level;
    for (size_t place = link.after; place < composer->recipe->member_count; place++) {
        /* The material's own lookup is nearest to the texture. */
        const size_t member = (place + 1) % composer->recipe->member_count;
        const limn_function *lookup =
            acting(composer, member, LIMN_STAGE_LOOKUP, link.binding->param);
        if (!lookup)
            continue;
        const char *condition = limn_condition_of(composer, member);
        const limn_link rest = {link.binding, place + 1, .has_level = level != NULL};
        const limn_routine *routine = limn_print_function(composer, member, lookup, rest);
        if (condition)
            limn_text_printf(out, "(%s ? ", condition);
        limn_print_stage_call(composer, out, routine, uv, further);
        if (condition) {
            limn_text_add(out, " : ");
            print_chain(composer, out, rest, uv, cell, level);
            limn_text_add(out, ")");
        }
        return;
    }
    print_fetch(composer, out, link.binding, uv, cell, level);
}

/* Checks the lookups that a sampler passes through, and returns the member that cuts it into
 * cells, or NULL. */
static const limn_member *survey(limn_composer *composer, const limn_param *sampler) {
    if (!sampler)
        return NULL;
    const limn_member *cutter = NULL;
    limn_text *names = limn_new_text(composer);
    double reads = 1;
    for (size_t member = 0; member < composer->recipe->member_count; member++) {
        const limn_function *lookup = acting(composer, member, LIMN_STAGE_LOOKUP, sampler);
        const limn_member *source = &composer->recipe->members[member];
        if (!lookup)
            continue;
        limn_text_printf(names, "%s%s", names->length ? ", " : "", source->layer->effect->name);
        reads *= lookup->reads > 1 ? lookup->reads : 1;
        if (!source->layer->effect->cuts_lookups)
            continue;
        if (cutter)
            limn_refuse(&composer->make, (limn_place){0},
                        "%s and %s both cut the %s texture into cells; keep one, or give them "
                        "different channels",
                        cutter->layer->effect->name, source->layer->effect->name,
                        limn_channel_name(sampler->channel));
        cutter = source;
    }
    if (reads > LIMN_MAX_READS)
        limn_refuse(&composer->make, (limn_place){0},
                    "the stack [%s] reads the %s texture %s times a pixel, and the limit is %d",
                    limn_text_string(names), limn_channel_name(sampler->channel),
                    limn_number(reads).text, LIMN_MAX_READS);
    return cutter;
}

static bool is_warped(const limn_composer *composer, const limn_param *sampler) {
    for (size_t member = 0; member < composer->recipe->member_count; member++)
        if (acting(composer, member, LIMN_STAGE_WARP, sampler))
            return true;
    return false;
}

/* Adds lines to the current routine that put its variable `uv` through a sampler's warps. */
static void print_warps(limn_composer *composer, const limn_param *sampler, const char *uv) {
    limn_text *body = composer->routine->body;
    for (size_t member = 0; member < composer->recipe->member_count; member++) {
        const limn_function *warp = acting(composer, member, LIMN_STAGE_WARP, sampler);
        if (!warp)
            continue;
        const char *condition = limn_condition_of(composer, member);
        limn_text_add(body, "    ");
        if (condition)
            limn_text_printf(body, "if (%s) ", condition);
        limn_print_stage_call(
            composer, body, limn_print_function(composer, member, warp, (limn_link){0}), uv, NULL);
        limn_text_add(body, ";\n");
        limn_set_flag(composer, "has.warp");
    }
}

static const limn_routine *warped_read(limn_composer *composer, const limn_binding *binding) {
    const char *key = limn_format(composer, "read %s", binding->name);
    limn_routine *routine = limn_table_get(&composer->printed, key);
    if (routine)
        return routine;
    routine = limn_begin_routine(
        composer, binding->member,
        limn_unique_name(composer, limn_format(composer, "fx_read_%s", binding->name)));
    print_warps(composer, binding->param, "uv");
    limn_text_add(routine->body, "    return ");
    print_chain(composer, routine->body, (limn_link){.binding = binding}, "uv", "0.0", NULL);
    limn_text_add(routine->body, ";\n");
    limn_end_routine(composer, LIMN_VEC4, "vec2 uv");
    limn_remember(composer, &composer->printed, key, strlen(key), routine);
    return routine;
}

/* Whether any of the statements does more to uv than add to it or take from it. */
static bool reassigns_uv(const limn_stmt *stmt) {
    for (; stmt; stmt = stmt->next) {
        const limn_variable *target = stmt->target ? limn_root_variable(stmt->target) : NULL;
        const bool shifts = stmt->op == LIMN_ADD || stmt->op == LIMN_SUBTRACT;
        if (target && target->standard == LIMN_NAME_UV && !shifts)
            return true;
        if (stmt->kind == LIMN_EVALUATE || reassigns_uv(stmt->body) ||
            reassigns_uv(stmt->otherwise))
            return true;
    }
    return false;
}

static bool is_turned_by_warps(const limn_composer *composer, const limn_param *sampler) {
    for (size_t member = 0; member < composer->recipe->member_count; member++) {
        const limn_function *warp = acting(composer, member, LIMN_STAGE_WARP, sampler);
        if (warp && reassigns_uv(warp->body))
            return true;
    }
    return false;
}

static bool is_turned_by_map(const limn_map *map) {
    const float *m = map->transform;
    return map->transformed && (m[0] < 0 || m[1] != 0 || m[2] != 0 || m[3] < 0);
}

/* A slope is carried back through each step that took the mesh's uv to a texel, last step first. */
static const limn_routine *unwarping(limn_composer *composer, size_t member,
                                     const limn_param *sampler, const limn_map *map) {
    const char *name = limn_format(composer, "fx_unwarp_%s", sampler->name);
    limn_routine *routine = limn_begin_routine(composer, member, limn_unique_name(composer, name));
    limn_text *body = routine->body;
    limn_text_add(body, "    vec2 at = uv;\n");
    print_warps(composer, sampler, "at");
    for (int axis = 0; axis < 2; axis++)
        if (map->wrap[axis] == LIMN_MIRROR)
            limn_text_printf(body, "    slope.%c *= fract((%s).%c * 0.5) < 0.5 ? 1.0 : -1.0;\n",
                             "xy"[axis], transformed(composer, map, "at"), "xy"[axis]);
    if (is_turned_by_map(map)) {
        const char *m[4];
        for (int i = 0; i < 4; i++) {
            const float *axis = &map->transform[i & 2];
            const float length = fmaxf(hypotf(axis[0], axis[1]), 1e-20F);
            m[i] = limn_float_text(composer, map->transform[i] / length);
        }
        limn_text_printf(body,
                         "    slope = limn_turned_slope(slope, vec2(%s, %s), vec2(%s, %s));\n",
                         m[0], m[1], m[2], m[3]);
    }
    if (is_turned_by_warps(composer, sampler)) {
        limn_text_add(body, "    vec2 along_u = uv + vec2(0.004, 0.0);\n"
                            "    vec2 along_v = uv + vec2(0.0, 0.004);\n");
        print_warps(composer, sampler, "along_u");
        print_warps(composer, sampler, "along_v");
        limn_text_add(body, "    slope = limn_turned_slope(slope, along_u - at, along_v - at);\n");
    }
    limn_text_add(body, "    return slope;\n");
    limn_set_flag(composer, "calls.limn_turned_slope");
    limn_end_routine(composer, LIMN_VEC2, "vec2 uv, vec2 slope");
    return routine;
}

static void print_unwarped(limn_composer *composer, limn_text *out, const limn_expr *call) {
    const size_t member = composer->routine->member;
    const limn_member *owner = &composer->recipe->members[member];
    const int index = call->args[0]->variable->index;
    const limn_param *sampler = &owner->layer->effect->params[index];
    const limn_map *map = &owner->compiled->maps[index];
    const char *slope = limn_expr_text(composer, call->args[2]);
    const bool is_mirrored = map->wrap[0] == LIMN_MIRROR || map->wrap[1] == LIMN_MIRROR;
    if (!is_mirrored && !is_turned_by_map(map) && !is_turned_by_warps(composer, sampler)) {
        limn_text_printf(out, "(%s)", slope);
        return;
    }
    const limn_routine *routine = unwarping(composer, member, sampler, map);
    limn_text_printf(out, "%s(%s, %s", routine->name, limn_expr_text(composer, call->args[1]),
                     slope);
    limn_end_call(composer, out, routine);
}

/* The coordinates as written, unless they are the mesh's and the map asks for its second set. */
static const char *coordinates(limn_composer *composer, const limn_binding *binding,
                               const limn_expr *uv) {
    const int name = uv->kind == LIMN_VARIABLE ? uv->variable->standard : -1;
    if (binding->map && binding->map->uv_set == 1 && !composer->recipe->picture &&
        (name == LIMN_NAME_UV || name == LIMN_NAME_MESH_UV))
        return limn_thread(composer, LIMN_VEC2, "uv1");
    return limn_expr_text(composer, uv);
}

static void print_chained(limn_composer *composer, limn_text *out, size_t member,
                          const limn_variable *variable, const limn_expr *at) {
    const limn_effect *effect = composer->recipe->members[member].layer->effect;
    const limn_param *param =
        variable->storage == LIMN_PARAM ? &effect->params[variable->index] : NULL;
    const limn_binding *binding = limn_bind(composer, member, variable, survey(composer, param));
    const char *uv = coordinates(composer, binding, at);
    if (is_warped(composer, param)) {
        const limn_routine *read = warped_read(composer, binding);
        limn_text_printf(out, "%s(%s", read->name, uv);
        limn_end_call(composer, out, read);
    } else {
        print_chain(composer, out, (limn_link){.binding = binding}, uv, "0.0", NULL);
    }
}

void limn_print_albedo_read(limn_composer *composer, limn_text *out, const limn_expr *call) {
    const limn_member *base = composer->recipe->members;
    const size_t index = limn_albedo_map_index(base->layer);
    if (base->compiled->maps[index].texture) {
        print_chained(composer, out, 0,
                      &(limn_variable){.storage = LIMN_PARAM, .index = (int)index}, call->args[0]);
    } else if (limn_has_flag(composer, "hosted")) {
        limn_set_flag(composer, "calls.limn_albedo");
        limn_text_printf(out, "limn_game_albedo(%s, -1.0)",
                         limn_expr_text(composer, call->args[0]));
    } else {
        limn_text_add(out, limn_expr_text(composer, limn_make_literal(&composer->make, LIMN_VEC4,
                                                                      (double[]){1, 1, 1, 1})));
    }
}

void limn_print_read(limn_composer *composer, limn_text *out, const limn_expr *call) {
    const limn_builtin_kind kind = call->builtin->kind;
    const limn_routine *routine = composer->routine;
    if (kind == LIMN_NEXT || kind == LIMN_NEXT_CELL) {
        const char *uv = limn_expr_text(composer, call->args[0]);
        const char *second = call->count > 1 ? limn_expr_text(composer, call->args[1]) : NULL;
        const char *level = routine->link.has_level ? "limn_level" : NULL;
        if (kind == LIMN_NEXT)
            print_chain(composer, out, routine->link, uv, "limn_index", second ? second : level);
        else
            print_chain(composer, out, routine->link, uv, second, level);
        return;
    }
    if (kind == LIMN_TEXTURE_SLOPE) {
        print_unwarped(composer, out, call);
        return;
    }
    const limn_member *owner = &composer->recipe->members[routine->member];
    const limn_variable *variable = call->args[0]->variable;
    /* A warp or lookup reads its own textures as they are, or it would pass through itself. */
    bool chained = kind == LIMN_TEXTURE;
    for (const limn_routine *above = routine; above; above = above->caller)
        chained = chained && !(above->function && (above->function->stage == LIMN_STAGE_WARP ||
                                                   above->function->stage == LIMN_STAGE_LOOKUP));
    if (chained) {
        print_chained(composer, out, routine->member, variable, call->args[1]);
        return;
    }
    const limn_binding *binding =
        limn_bind(composer, routine->member, variable, kind == LIMN_TEXTURE_CELL ? owner : NULL);
    const char *uv = coordinates(composer, binding, call->args[1]);
    const char *third = call->count > 2 ? limn_expr_text(composer, call->args[2]) : NULL;
    print_fetch(composer, out, binding, uv, third, kind == LIMN_TEXTURE_LOD ? third : NULL);
}
