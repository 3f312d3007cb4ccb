#include "import/clamp.h"

#include "base/math.h"

bool limn_layer_set_clamped(limn_layer *layer, const char *name, const float *values, size_t count,
                            limn_error *error) {
    const limn_param *param = limn_effect_find_param(limn_layer_effect(layer), name, error);
    limn_vec4 within;
    for (size_t i = 0; param && i < count; i++)
        within[i] = param->ranged  ? glm_clamp(values[i], param->min, param->max)
                    : param->color ? glm_max(values[i], 0)
                                   : values[i];
    return param && limn_layer_set(layer, name, within, count, error);
}
