/* Works out a layer's values for a moment. */
#include "base/math.h"
#include "material/layer.h"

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

/* The names of the frame that are not as the slots last saw them, a bit for each. */
static uint32_t note_frame(limn_compiled *compiled, const limn_state *state) {
    const uint32_t read = compiled->frame ? compiled->program->names : 0;
    uint32_t changed = 0;
    for (int name = 0; read >> name; name++) {
        for (int i = 0; read >> name & 1 && i < 3; i++) {
            changed |= (uint32_t)(compiled->frame[name][i] != state->names[name].v[i]) << name;
            compiled->frame[name][i] = state->names[name].v[i];
        }
    }
    return changed;
}

/* Moves those of the parameters that have keys to a time, and returns which they are. */
static uint64_t follow_keys(limn_layer *layer, uint64_t params, double time, double loop) {
    uint64_t keyed = 0;
    for (size_t i = 0; i < layer->effect->param_count; i++) {
        if (params >> i & 1 && layer->tracks[i]) {
            limn_track_sample(layer->tracks[i], time, loop, layer->values[i]);
            keyed |= (uint64_t)1 << i;
        }
    }
    return keyed;
}

/* A clock whose rate reads parameters that have keys. */
typedef struct keyed_rate {
    limn_layer *layer;
    limn_compiled *compiled;
    const limn_machine *machine;
    size_t slot;
    double loop;
    bool strayed; /* values and earlier slots have been left at another time */
} keyed_rate;

static double rate_at(void *user, double time) {
    keyed_rate *rate = user;
    const limn_slot *slots = rate->compiled->program->slots;
    const uint64_t params = slots[rate->slot].reads.params;
    const uint64_t keyed = follow_keys(rate->layer, params, time, rate->loop);
    for (size_t i = 0; i < rate->slot; i++) {
        const limn_reads *reads = &slots[i].reads;
        const bool may_feed = !slots[i].is_clock && !reads->clock && !(reads->params & ~params);
        if (may_feed && reads->params & keyed)
            limn_evaluate(rate->machine, slots[i].expr, &rate->compiled->slots[i]);
    }
    limn_value value;
    limn_evaluate(rate->machine, slots[rate->slot].expr, &value);
    rate->strayed = true;
    return value.v[0];
}

/* A hash of everything but the time that a rate is made from. */
static uint64_t source_of(const limn_layer *layer, const limn_reads *reads,
                          const limn_moment *moment) {
    uint64_t hash = limn_hash(LIMN_HASH_START + layer->keyings, &moment->loop, sizeof moment->loop);
    hash = limn_hash(hash, &layer->given, sizeof layer->given);
    for (size_t i = 0; i < layer->effect->param_count; i++)
        if ((reads->params | reads->peaks) >> i & 1 && !layer->tracks[i])
            hash = limn_hash(hash + i, layer->values[i], sizeof(limn_vec4));
    for (int name = 0; reads->names >> name; name++)
        if (reads->names >> name & 1)
            hash = limn_hash(hash, moment->state.names[name].v, 3 * sizeof(double));
    return hash;
}

static void read_keyed_clock(keyed_rate *keyed, const limn_moment *moment) {
    const limn_layer *layer = keyed->layer;
    const limn_slot *slot = &keyed->compiled->program->slots[keyed->slot];
    const limn_track *tracks[LIMN_MAX_PARAMS];
    limn_rate rate = {rate_at, keyed, tracks, .loop = moment->loop};
    for (size_t i = 0; i < layer->effect->param_count; i++)
        if (slot->reads.params >> i & 1 && layer->tracks[i])
            tracks[rate.track_count++] = layer->tracks[i];
    limn_clock_read_keyed(&keyed->compiled->clocks[slot->clock], &rate,
                          source_of(layer, &slot->reads, moment), moment->time,
                          &keyed->compiled->slots[keyed->slot]);
    if (keyed->strayed)
        rate_at(keyed, moment->time);
}

limn_machine limn_layer_update(limn_layer *layer, limn_compiled *compiled,
                               const limn_moment *moment) {
    const uint64_t keyed = follow_keys(layer, UINT64_MAX, moment->time, moment->loop);
    const bool is_stale = compiled->revision != layer->revision || !compiled->frame;
    compiled->revision = layer->revision;
    const uint32_t changed = note_frame(compiled, &moment->state);
    const limn_machine machine = {layer->values, compiled->slots, &moment->state, sample,
                                  compiled,      layer->given,    layer->tracks};
    for (size_t i = 0; i < compiled->program->slot_count; i++) {
        const limn_slot *slot = &compiled->program->slots[i];
        limn_value *value = &compiled->slots[i];
        const bool follows_keys = slot->reads.params & keyed;
        if (slot->is_clock && follows_keys && !slot->reads.clock) {
            read_keyed_clock(&(keyed_rate){layer, compiled, &machine, i, .loop = moment->loop},
                             moment);
            continue;
        }
        if (is_stale || follows_keys || slot->reads.clock || slot->reads.names & changed) {
            limn_evaluate(&machine, slot->expr, value);
            if (slot->is_clock)
                value->v[LIMN_CLOCK_ASKED] = value->v[0];
        }
        if (slot->is_clock)
            limn_clock_read(&compiled->clocks[slot->clock], moment->time, moment->loop, value);
    }
    return machine;
}
