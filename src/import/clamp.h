/* Values from other programs' files, which may lie outside a parameter's range. */
#ifndef LIMN_IMPORT_CLAMP_H
#define LIMN_IMPORT_CLAMP_H

#include <limn/material.h>

/* limn_layer_set, with each value brought within the range. */
bool limn_layer_set_clamped(limn_layer *layer, const char *name, const float *values, size_t count,
                            limn_error *error);

#endif
