/* effects/base/particles.glsl, ready to be printed into a shader or run on the CPU. */
#ifndef LIMN_EFFECT_PARTICLE_MOTION_H
#define LIMN_EFFECT_PARTICLE_MOTION_H

#include "effect/kernel.h"

typedef struct limn_particle_motion {
    limn_arena arena;
    const limn_function *function; /* limn_place_particle, specialised */
    /* Both take index and along. One gives all that the function does, and the other only whether
     * the particle is alive, and its position. */
    const limn_kernel *whole, *position;
} limn_particle_motion;

/* Made when it is first asked for. The library owns it. */
const limn_particle_motion *limn_library_particle_motion(limn_library *library, limn_error *error);

limn_particle_motion *limn_particle_motion_create(const limn_effect *file, limn_error *error);
void limn_particle_motion_destroy(limn_particle_motion *motion);

#endif
