/* Whether an effect has anything to do where it has been put. */
#ifndef LIMN_MATERIAL_USE_H
#define LIMN_MATERIAL_USE_H

#include <limn/material.h>

typedef enum limn_use { LIMN_ON_SURFACE, LIMN_ON_LIQUID, LIMN_ON_PICTURE, LIMN_ON_LIGHT } limn_use;

bool limn_check_use(const limn_effect *effect, limn_use use, limn_error *error);
/* Passes over layers that are NULL. */
bool limn_check_layers(limn_layer *const *layers, size_t count, limn_use use, limn_error *error);

#endif
