/* Describing an emitter. Where its particles are is worked out in emitter.c. */
#include <limn/particles.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/check.h"
#include "scene/emitter.h"

const char *const limn_emitter_shape_names[] = {"point", "sphere", "disc", "ring", "box", NULL};

limn_particles limn_particles_defaults(void) {
    return (limn_particles){
        .shape = LIMN_EMIT_SPHERE,
        .radius = 0.15F,
        .area = {1, 1, 1},
        .rate = 40,
        .life = 1.5F,
        .life_variation = 0.2F,
        .velocity = {0, 1, 0},
        .speed_variation = 0.2F,
        .spread = 10,
        .wind = 0.3F,
        .turbulence_rate = 0.5F,
        .size = {1, {{0, {0.5F}}}},
        .size_variation = 0.2F,
        .color = {4,
                  {{0, {1, 1, 1, 0}}, {0.1, {1, 1, 1, 1}}, {0.5, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}},
    };
}

static bool check_ramp(const char *name, const limn_ramp *ramp, size_t width, limn_error *error) {
    if (ramp->count < 1 || ramp->count > LIMN_MAX_RAMP_KEYS)
        return limn_fail(error, "%s must have from 1 to %d keys", name, LIMN_MAX_RAMP_KEYS);
    for (size_t i = 0; i < ramp->count; i++) {
        const limn_key *key = &ramp->keys[i];
        if (!(key->time >= (i > 0 ? key[-1].time : 0) && key->time <= 1))
            return limn_fail(error, "the keys of %s must run in order from 0 to 1", name);
        if (!limn_check_limits(&(limn_limit){name, key->value, width, 0, LIMN_VAST}, 1, error))
            return false;
    }
    return true;
}

static bool check(const limn_particles *particles, limn_error *error) {
    const limn_limit limits[] = {
        {"radius", &particles->radius, 1, 0, LIMN_VAST},
        {"area", particles->area, 3, 0, LIMN_VAST},
        {"rate", &particles->rate, 1, 0, LIMN_VAST},
        {"life", &particles->life, 1, 0.001F, 3600},
        {"life_variation", &particles->life_variation, 1, 0, 1},
        {"velocity", particles->velocity, 3, -LIMN_VAST, LIMN_VAST},
        {"speed_variation", &particles->speed_variation, 1, 0, 1},
        {"spread", &particles->spread, 1, 0, 180},
        {"outward", &particles->outward, 1, -LIMN_VAST, LIMN_VAST},
        {"gravity", particles->gravity, 3, -LIMN_VAST, LIMN_VAST},
        {"drag", &particles->drag, 1, 0, 1000},
        {"wind", &particles->wind, 1, 0, 100},
        {"turbulence", &particles->turbulence, 1, 0, LIMN_VAST},
        {"turbulence_rate", &particles->turbulence_rate, 1, 0, 1000},
        {"angle", &particles->angle, 1, 0, 360},
        {"spin", &particles->spin, 1, -LIMN_VAST, LIMN_VAST},
        {"stretch", &particles->stretch, 1, 0, 100},
        {"size_variation", &particles->size_variation, 1, 0, 1},
    };
    if ((unsigned)particles->shape > LIMN_EMIT_BOX)
        return limn_fail(error, "there is no emitter shape %d", (int)particles->shape);
    if (!limn_check_limits(limits, LIMN_COUNT(limits), error))
        return false;
    if (particles->rate * limn_longest_life(particles) > LIMN_MAX_PARTICLES)
        return limn_fail(error, "this rate and life would keep more than %d particles alive",
                         LIMN_MAX_PARTICLES);
    return check_ramp("size", &particles->size, 1, error) &&
           check_ramp("color", &particles->color, 4, error);
}

bool limn_object_set_particles(limn_object *object, const limn_particles *particles,
                               limn_error *error) {
    if (!check(particles, error))
        return false;
    if (!object->emitter)
        object->emitter = limn_alloc(1, sizeof *object->emitter, error);
    if (object->emitter)
        object->emitter->particles = *particles;
    return object->emitter != NULL;
}

const limn_particles *limn_object_particles(const limn_object *object) {
    return object->emitter ? &object->emitter->particles : NULL;
}
