/* Mesa's software renderer fetches a uniform separately for every pixel, with a bounds check: 23
 * instructions a number, against 2 for a flat input. So on that device the vertex shader reads the
 * uniform vectors and hands them on. The picture is the same. */
#ifndef LIMN_RENDER_RELAY_H
#define LIMN_RENDER_RELAY_H

#include "compose/compose.h"

/* Vectors kept for the position, and for the varyings that the templates declare themselves. */
enum { LIMN_OWN_VARYINGS = 3 };

/* Rewrites the pixel shader's reads of limn.FIELD, limn.FIELD[N] and limn_values[N], as far as
 * there are varyings to spare. The templates mark where the new lines go. */
bool limn_relay_uniforms(limn_composition *composition, int varyings, limn_error *error);

#endif
