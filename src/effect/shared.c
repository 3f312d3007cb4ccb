/* Layers whose settings give the same code share one program. */
#include "base/counted.h"
#include "effect/program.h"

/* Of all that specialising reads. */
static uint64_t key_of(const limn_effect *effect, const limn_setting *settings, limn_form form) {
    const uint64_t code[] = {(uintptr_t)effect->functions, form};
    uint64_t key = limn_hash(LIMN_HASH_START, code, sizeof code);
    for (size_t i = 0; i < effect->param_count; i++) {
        const limn_setting *setting = &settings[i];
        const int fields[] = {setting->given,   setting->may_be_given, setting->varies,
                              setting->is_open, setting->size[0],      setting->size[1]};
        key = limn_hash(key, fields, sizeof fields);
        if (effect->params[i].option || effect->params[i].type == LIMN_SAMPLER)
            key = limn_hash(key, setting->value, sizeof(limn_vec4));
    }
    return key;
}

limn_program *limn_specialise_shared(const limn_effect *effect, const limn_setting *settings,
                                     limn_form form, limn_error *error) {
    limn_shared_programs *shared = (limn_shared_programs *)&effect->shared;
    const uint64_t key = key_of(effect, settings, form);
    limn_program *program = limn_index_find(&shared->by_key, key);
    if (program)
        return limn_retain(program);
    program = limn_specialise(effect, settings, form, true, error);
    if (!program || !limn_index_add(&shared->by_key, key, program, error)) {
        limn_program_release(program);
        return NULL;
    }
    program->key = key;
    program->listed_in = &shared->by_key;
    limn_program_release(shared->latest);
    shared->latest = limn_retain(program);
    return program;
}

void limn_forget_shared(limn_effect *effect) {
    limn_program_release(effect->shared.latest);
    limn_index_free(&effect->shared.by_key);
}
