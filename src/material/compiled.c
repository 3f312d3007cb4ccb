/* Specialising a layer, and working out its values for a moment. */
#include <stdlib.h>

#include "base/math.h"
#include "base/text.h"
#include "material/layer.h"

/* limn_cycle wraps here outside a loop: a float counts this far exactly, with bits to spare. */
static const double cycle_wrap = 65536;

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

static bool resolve_maps(limn_layer *layer, limn_compiled *compiled, limn_error *error) {
    const limn_effect *effect = layer->effect;
    compiled->maps = limn_alloc(effect->param_count, sizeof *compiled->maps, error);
    for (; compiled->maps && compiled->map_count < effect->param_count; compiled->map_count++) {
        const size_t i = compiled->map_count;
        if (!resolve_map(layer, &effect->params[i], &compiled->maps[i], error)) {
            limn_error_locate(error, (limn_place){effect->file, 0, 0});
            return false;
        }
        const limn_texture *texture = compiled->maps[i].texture;
        if (layer->tunable && texture && texture->generator &&
            may_be_remade(texture, &effect->params[i]))
            limn_layer_set_tunable(texture->generator, true);
    }
    return compiled->maps != NULL;
}

static limn_program *specialise(const limn_layer *layer, const limn_compiled *compiled, bool hoist,
                                limn_error *error) {
    const limn_effect *effect = layer->effect;
    limn_setting settings[LIMN_MAX_PARAMS];
    for (size_t i = 0; i < effect->param_count; i++) {
        const limn_texture *texture = compiled->maps[i].texture;
        settings[i] = (limn_setting){layer->values[i],
                                     limn_layer_is_given(layer, &effect->params[i]),
                                     hoist && limn_may_be_given(layer, &effect->params[i]),
                                     {texture ? texture->width : 0, texture ? texture->height : 0}};
    }
    return limn_specialise(effect, settings, hoist, error);
}

limn_compiled *limn_layer_compile(limn_layer *layer, limn_error *error) {
    if (layer->compiled && layer->compiled->code == layer->effect->functions)
        return layer->compiled;
    limn_compiled *compiled = limn_compiled_retain(limn_alloc(1, sizeof *compiled, error));
    if (compiled && resolve_maps(layer, compiled, error) &&
        (compiled->program = specialise(layer, compiled, true, error))) {
        compiled->slots = limn_alloc(compiled->program->slot_count, sizeof *compiled->slots, error);
        compiled->clocks =
            limn_alloc(compiled->program->slot_count, sizeof *compiled->clocks, error);
        compiled->code = layer->effect->functions;
        if (compiled->slots && compiled->clocks) {
            limn_compiled_release(layer->compiled);
            return layer->compiled = compiled;
        }
    }
    limn_compiled_release(compiled);
    return NULL;
}

limn_program *limn_layer_portable(limn_layer *layer, limn_error *error) {
    /* Only hoisting finds a rate that varies over the frame. */
    return limn_layer_compile(layer, error) ? specialise(layer, layer->compiled, false, error)
                                            : NULL;
}

limn_compiled *limn_compiled_retain(limn_compiled *compiled) {
    if (compiled)
        compiled->references++;
    return compiled;
}

void limn_compiled_release(limn_compiled *compiled) {
    if (!compiled || --compiled->references > 0)
        return;
    limn_program_destroy(compiled->program);
    for (size_t i = 0; i < compiled->map_count; i++)
        limn_texture_release(compiled->maps[i].texture);
    free(compiled->maps);
    free(compiled->slots);
    free(compiled->clocks);
    free(compiled);
}

void limn_layer_rewind(limn_layer *layer) {
    limn_compiled *compiled = layer->compiled;
    for (size_t i = 0; compiled && i < compiled->program->slot_count; i++)
        compiled->clocks[i] = (limn_clock){.asked = compiled->clocks[i].asked};
}

/* Turns a clock's rate into phase, cycle and cycles. With `smooth`, a changed rate carries on
 * from where the old one had got to. */
static void read_clock(limn_clock *clock, const limn_moment *moment, bool smooth,
                       limn_value *slot) {
    const double rate = isfinite(clock->asked) ? limn_loop_rate(clock->asked, moment->loop) : 0;
    const double time = limn_loop_time(moment->time, moment->loop);
    if (smooth && clock->running && rate != clock->rate)
        clock->offset += (clock->rate - rate) * clock->time;
    *clock = (limn_clock){true, clock->asked, rate, time, clock->offset};
    const double turns = rate * time + clock->offset;
    const double cycles = moment->loop > 0 ? fmax(1, round(fabs(rate) * moment->loop)) : cycle_wrap;
    slot->v[0] = turns - floor(turns);
    slot->v[1] = limn_loop_time(floor(turns), cycles);
    slot->v[2] = cycles;
}

static void generate_texel(const limn_texture *texture, const double *uv, double *rgba) {
    limn_moment still = {0};
    limn_compiled *compiled = limn_layer_compile(texture->generator, NULL);
    if (!compiled)
        return;
    const limn_machine machine = limn_layer_update(texture->generator, compiled, &still);
    const limn_function *function =
        limn_find_generator(compiled->program->functions, texture->generator_name);
    limn_value texel;
    memcpy(still.state.names[LIMN_NAME_UV].v, uv, 2 * sizeof *uv);
    limn_run_stage(&machine, function, &still.state, &texel);
    for (int i = 0; i < 4; i++)
        rgba[i] = fmin(fmax(texel.v[i], 0), 1);
}

/* A texture read on the CPU. One that only the host's GPU holds reads as mid grey. */
static void sample(const void *user, int index, const double *uv, double *rgba) {
    const limn_compiled *compiled = user;
    const limn_map *map = &compiled->maps[index];
    const limn_texture *texture = map->texture;
    const float *m = map->transformed ? map->transform : (const float[6]){1, 0, 0, 1, 0, 0};
    const bool repeat = map->wrap[0] != LIMN_CLAMP;
    double at[2];
    for (int i = 0; i < 2; i++) {
        at[i] = m[i] * uv[0] + m[2 + i] * uv[1] + m[4 + i];
        at[i] = !isfinite(at[i]) ? 0 : repeat ? at[i] - floor(at[i]) : fmin(fmax(at[i], 0), 1);
    }
    limn_vec4 value = {0.5F, 0.5F, 0.5F, 1};
    if (texture->pixels)
        limn_texture_sample(texture, (float)at[0], (float)at[1], repeat, value);
    const bool decode =
        compiled->program->effect->params[index].color && texture->format != LIMN_RGBA32F;
    for (int i = 0; i < 4; i++)
        rgba[i] = decode && i < 3 ? limn_srgb_decode(value[i]) : value[i];
    if (texture->generator)
        generate_texel(texture, at, rgba);
}

/* The names of the frame that are not as the slots last saw them, as a slot's `reads`. */
static uint64_t note_frame(limn_compiled *compiled, const limn_state *state) {
    const uint64_t read = compiled->program->reads & ~LIMN_READS_CLOCK;
    uint64_t changed = LIMN_READS_CLOCK;
    for (int name = 0; read >> name; name++) {
        for (int i = 0; read >> name & 1 && i < 3; i++) {
            changed |= (uint64_t)(compiled->frame[name][i] != state->names[name].v[i]) << name;
            compiled->frame[name][i] = state->names[name].v[i];
        }
    }
    return changed;
}

limn_machine limn_layer_update(limn_layer *layer, limn_compiled *compiled,
                               const limn_moment *moment) {
    /* A layer with a track must stay a pure function of time, so its clocks keep no offsets. */
    bool tracked = false;
    for (size_t i = 0; i < layer->effect->param_count; i++) {
        tracked |= layer->tracks[i] != NULL;
        if (layer->tracks[i])
            limn_track_sample(layer->tracks[i], moment->time, moment->loop, layer->values[i]);
    }
    layer->revision += tracked;
    const bool is_stale = compiled->revision != layer->revision;
    compiled->revision = layer->revision;
    const uint64_t changed = note_frame(compiled, &moment->state);
    const limn_machine machine = {layer->values, compiled->slots, &moment->state,
                                  sample,        compiled,        layer->given};
    for (size_t i = 0; i < compiled->program->slot_count; i++) {
        const limn_slot *slot = &compiled->program->slots[i];
        if (is_stale || slot->reads & changed) {
            limn_evaluate(&machine, slot->expr, &compiled->slots[i]);
            compiled->clocks[i].asked = compiled->slots[i].v[0];
        }
        if (slot->is_clock)
            read_clock(&compiled->clocks[i], moment, !tracked, &compiled->slots[i]);
    }
    return machine;
}
