/* Specialising a layer. */
#include <stdlib.h>
#include <string.h>

#include "base/counted.h"
#include "base/text.h"
#include "material/layer.h"

static bool resolve_map(limn_layer *layer, const limn_param *param, limn_map *map,
                        limn_error *error) {
    *map = *limn_layer_map(layer, param);
    for (int i = 0; i < 2; i++)
        map->wrap[i] = param->clamp && map->wrap[i] == LIMN_WRAP_AUTO ? LIMN_CLAMP : map->wrap[i];
    if (limn_texture_retain(map->texture) || !param->fallback)
        return true;
    if (limn_starts_with(param->fallback, "builtin:"))
        map->texture =
            limn_texture_builtin(layer->library, param->fallback + strlen("builtin:"), error);
    else
        map->texture = limn_texture_generated(layer, param->name, error);
    return map->texture != NULL;
}

/* Whether a slider can call for a generated texture to be made again: its generator reads one, or
 * it is an albedo, whose mipmaps are fitted to alpha_cutoff. */
static bool may_be_remade(const limn_texture *texture, const limn_param *param) {
    const limn_effect *effect = texture->generator->effect;
    for (size_t i = 0; i < effect->param_count; i++)
        if (effect->params[i].baked)
            return true;
    return param->channel == LIMN_CHANNEL_ALBEDO;
}

static limn_map *resolve_maps(limn_layer *layer, limn_error *error) {
    const limn_effect *effect = layer->effect;
    limn_map *maps = limn_maps_create(effect, error);
    for (size_t i = 0; maps && i < effect->param_count; i++) {
        if (effect->params[i].type != LIMN_SAMPLER)
            continue;
        if (!resolve_map(layer, &effect->params[i], &maps[i], error)) {
            limn_error_locate(error, (limn_place){effect->file, 0, 0});
            limn_maps_destroy(maps, effect);
            return NULL;
        }
        const limn_texture *texture = maps[i].texture;
        if (layer->tunable && texture && texture->generator &&
            may_be_remade(texture, &effect->params[i]))
            limn_layer_set_tunable(texture->generator, true);
    }
    return maps;
}

/* Lights come in crowds, and each runs its lamp as soon as it is updated. So those that share a
 * program can use one set of slots. */
static bool shares_slots(const limn_effect *effect) {
    return effect->stages == 1U << LIMN_STAGE_LAMP;
}

bool limn_is_progress(const limn_param *param) {
    return param->type == LIMN_FLOAT && !param->option && strcmp(param->name, "progress") == 0;
}

bool limn_is_told_given(const limn_layer *layer, const limn_param *param) {
    if (param->option || param->is_switch || param->baked || param->type == LIMN_SAMPLER)
        return false;
    return layer->open_givens && param->optional && !limn_layer_is_given(layer, param);
}

bool limn_plays_by_itself(const limn_layer *layer, const limn_param *param) {
    return param->optional && limn_is_progress(param) && !limn_layer_is_given(layer, param) &&
           !layer->open_givens;
}

static bool is_given_later(const limn_layer *layer, const limn_param *param) {
    return limn_plays_by_itself(layer, param) || limn_is_told_given(layer, param);
}

static limn_program *specialise(const limn_layer *layer, const limn_map *maps, limn_form form,
                                bool hoist, limn_error *error) {
    const limn_effect *effect = layer->effect;
    limn_setting settings[LIMN_MAX_PARAMS];
    for (size_t i = 0; i < effect->param_count; i++) {
        const limn_texture *texture = maps[i].texture;
        settings[i] = (limn_setting){layer->values[i],
                                     limn_layer_is_given(layer, &effect->params[i]),
                                     hoist && limn_may_be_given(layer, &effect->params[i]),
                                     {texture ? texture->width : 0, texture ? texture->height : 0},
                                     hoist ? layer->varied >> i & 1
                                           : is_given_later(layer, &effect->params[i]),
                                     !hoist && layer->open_options};
    }
    if (hoist)
        return limn_specialise_shared(effect, settings, form, error);
    return limn_specialise(effect, settings, form, false, error);
}

static bool make_slots(limn_compiled *compiled, limn_error *error) {
    limn_program *program = compiled->program;
    if (shares_slots(program->effect)) {
        if (!program->values)
            program->values = limn_alloc(program->slot_count, sizeof *program->values, error);
        compiled->slots = program->values;
        return compiled->slots != NULL;
    }
    compiled->frame = limn_alloc(LIMN_MAX_FRAME_NAMES, sizeof *compiled->frame, error);
    if (compiled->frame)
        compiled->slots = limn_alloc(compiled->program->slot_count, sizeof *compiled->slots, error);
    return compiled->slots != NULL;
}

/* Takes over `maps`, which may be NULL after a failure. */
static limn_compiled *compile(const limn_layer *layer, limn_map *maps, limn_form form,
                              limn_error *error) {
    const limn_effect *effect = layer->effect;
    if (!maps)
        return NULL;
    limn_program *program = specialise(layer, maps, form, true, error);
    limn_compiled *compiled =
        program ? limn_alloc_counted(sizeof *compiled + program->clock_count * sizeof(limn_clock),
                                     error)
                : NULL;
    if (!compiled) {
        limn_program_release(program);
        limn_maps_destroy(maps, effect);
        return NULL;
    }
    *compiled = (limn_compiled){effect->functions, program, effect->param_count, .maps = maps,
                                .varied = layer->varied};
    if (!make_slots(compiled, error)) {
        limn_compiled_release(compiled);
        return NULL;
    }
    return compiled;
}

limn_compiled *limn_layer_compile(limn_layer *layer, limn_error *error) {
    if (layer->compiled && layer->compiled->code == layer->effect->functions)
        return layer->compiled;
    limn_compiled *compiled = compile(layer, resolve_maps(layer, error), LIMN_AS_MESH, error);
    if (!compiled)
        return NULL;
    limn_compiled_release(layer->compiled);
    return layer->compiled = compiled;
}

limn_compiled *limn_layer_compile_as(limn_layer *layer, limn_form form, limn_error *error) {
    limn_compiled *mesh = limn_layer_compile(layer, error);
    if (!mesh || !limn_minds_form(layer->effect, form))
        return mesh;
    if (mesh->forms[form])
        return mesh->forms[form];
    limn_map *maps = limn_maps_create(layer->effect, error);
    for (size_t i = 0; maps && i < mesh->map_count; i++) {
        if (layer->effect->params[i].type != LIMN_SAMPLER)
            continue;
        maps[i] = mesh->maps[i];
        limn_texture_retain(maps[i].texture);
    }
    return mesh->forms[form] = compile(layer, maps, form, error);
}

static bool moves_vertices(const limn_compiled *compiled) {
    return limn_writes(compiled->program->stages[LIMN_STAGE_VERTEX], LIMN_NAME_WORLD_POSITION);
}

bool limn_layer_adds_hull(limn_layer *layer, bool *adds, limn_error *error) {
    const limn_compiled *hull = limn_layer_compile_as(layer, LIMN_AS_HULL, error);
    *adds = hull && moves_vertices(hull) && !moves_vertices(layer->compiled);
    return hull != NULL;
}

limn_program *limn_layer_portable(limn_layer *layer, limn_form form, limn_error *error) {
    /* Only hoisting finds a rate that varies over the frame. */
    const limn_compiled *compiled = limn_layer_compile_as(layer, form, error);
    return compiled ? specialise(layer, compiled->maps, form, false, error) : NULL;
}

limn_compiled *limn_compiled_retain(limn_compiled *compiled) {
    return limn_retain(compiled);
}

static void reset_clocks(limn_compiled *compiled) {
    for (size_t i = 0; i < compiled->program->clock_count; i++)
        limn_clock_reset(&compiled->clocks[i]);
}

void limn_compiled_release(limn_compiled *compiled) {
    if (!compiled || !limn_release(compiled))
        return;
    for (int form = 0; form < LIMN_FORMS; form++)
        limn_compiled_release(compiled->forms[form]);
    reset_clocks(compiled);
    if (compiled->slots != compiled->program->values)
        free(compiled->slots);
    free(compiled->frame);
    limn_maps_destroy(compiled->maps, compiled->program->effect);
    limn_program_release(compiled->program);
    limn_free_counted(compiled);
}

static void rewind_compiled(limn_compiled *compiled) {
    if (!compiled)
        return;
    reset_clocks(compiled);
    compiled->revision = 0;
    for (int form = 0; form < LIMN_FORMS; form++)
        rewind_compiled(compiled->forms[form]);
}

void limn_layer_rewind(limn_layer *layer) {
    rewind_compiled(layer->compiled);
}
