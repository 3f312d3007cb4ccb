/* Effects that limn itself chooses, which no file of the user's replaces. */
#ifndef LIMN_MATERIAL_BUILT_IN_H
#define LIMN_MATERIAL_BUILT_IN_H

#include <limn/material.h>

/* As limn_layer_create and limn_material_add. */
limn_layer *limn_layer_built_in(limn_library *library, const char *effect, limn_error *error);
limn_layer *limn_material_add_built_in(limn_material *material, const char *effect,
                                       limn_error *error);

#endif
