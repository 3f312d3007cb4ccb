#include "effect/particle_motion.h"

#include <stdlib.h>

#include "effect/program.h"

enum { POSITION_ARGUMENT = 3 };

limn_particle_motion *limn_particle_motion_create(const limn_effect *file, limn_error *error) {
    limn_particle_motion *motion = limn_alloc(1, sizeof *motion, error);
    if (!motion)
        return NULL;
    limn_arena *arena = &motion->arena;
    const limn_function *function = motion->function = limn_specialise_function(
        limn_find_function(file->functions, "limn_place_particle"), arena, error);
    if (function)
        motion->whole = limn_compile_kernel(function, NULL, UINT32_MAX, arena, error);
    if (motion->whole)
        motion->position =
            limn_compile_kernel(function, NULL, 1U << POSITION_ARGUMENT, arena, error);
    if (motion->position)
        return motion;
    limn_particle_motion_destroy(motion);
    return NULL;
}

void limn_particle_motion_destroy(limn_particle_motion *motion) {
    if (motion)
        limn_arena_free(&motion->arena);
    free(motion);
}
