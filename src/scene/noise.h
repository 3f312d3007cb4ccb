/* Smooth noise for generated geometry. */
#ifndef LIMN_SCENE_NOISE_H
#define LIMN_SCENE_NOISE_H

#include "base/math.h"

/* From 0 to 1, with features about one unit apart. Each octave adds some half the size. */
float limn_smooth_noise(uint64_t seed, vec3s point, int octaves);

#endif
