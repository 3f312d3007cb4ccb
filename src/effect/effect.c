/* Questions about a parsed effect. */
#include <string.h>

#include "base/text.h"
#include "effect/tree.h"

const char *limn_effect_name(const limn_effect *effect) {
    return effect->name;
}

const char *limn_effect_file(const limn_effect *effect) {
    return effect->file;
}

const char *limn_effect_help(const limn_effect *effect) {
    return effect->help;
}

unsigned limn_effect_stages(const limn_effect *effect) {
    return effect->stages;
}

size_t limn_effect_param_count(const limn_effect *effect) {
    return effect->param_count;
}

const limn_param *limn_effect_param(const limn_effect *effect, size_t index) {
    return index < effect->param_count ? &effect->params[index] : NULL;
}

const limn_param *limn_effect_find_param(const limn_effect *effect, const char *name,
                                         limn_error *error) {
    for (size_t i = 0; i < effect->param_count; i++)
        if (strcmp(effect->params[i].name, name) == 0)
            return &effect->params[i];
    if (error) {
        limn_nearest nearest = {.wrong = name};
        for (size_t i = 0; i < effect->param_count; i++)
            limn_nearest_offer(&nearest, effect->params[i].name);
        limn_fail(error, "%s has no parameter '%s'%s", effect->name, name,
                  limn_nearest_hint(&nearest));
    }
    return NULL;
}

bool limn_effect_is_for_surfaces(const limn_effect *effect) {
    return (effect->stages & limn_names[LIMN_NAME_WORLD_POSITION].info.read_in) != 0;
}

const limn_function *limn_find_function(const limn_function *list, const char *name) {
    while (list && strcmp(list->name, name) != 0)
        list = list->next;
    return list;
}

const limn_function *limn_find_generator(const limn_function *list, const char *name) {
    while (list && (list->stage != LIMN_STAGE_GENERATE ||
                    strcmp(list->name + strlen("generate_"), name) != 0))
        list = list->next;
    return list;
}
