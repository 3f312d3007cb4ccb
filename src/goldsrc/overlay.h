/* The polygons that a Half-Life client draws caustics on. */
#ifndef LIMN_GOLDSRC_OVERLAY_H
#define LIMN_GOLDSRC_OVERLAY_H

#include <limn/material.h>

#include "base/text.h"

/* Appends the file that targets/goldsrc/limn_caustics.c reads. `caustics` is a layer of that
 * effect, which gives the pattern's size, speed and fade. A map with no water is an error. */
bool limn_encode_overlay(limn_text *file, const char *map_path, const limn_layer *caustics,
                         limn_error *error);
/* The value of one of the layer's parameters, or zeros if its effect has none of that name. */
const float *limn_setting_of(const limn_layer *layer, const char *param);

#endif
