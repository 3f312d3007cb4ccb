/* What the renderer needs of a particle emitter. */
#ifndef LIMN_SCENE_EMITTER_H
#define LIMN_SCENE_EMITTER_H

#include <limn/particles.h>

struct limn_emitter {
    limn_particles particles;
};

static inline double limn_longest_life(const limn_particles *particles) {
    return particles->life * (1.0 + particles->life_variation);
}

/* The most particles that are ever alive at once, in a scene with this `loop`. */
size_t limn_emitter_capacity(const limn_emitter *emitter, double loop);
/* Writes the particles alive at `time`, at most `capacity`, and returns how many. Their
 * transforms are in the scene's space, not the object's. Allocates nothing. */
size_t limn_emitter_particles(const limn_scene *scene, const limn_object *object, double time,
                              limn_instance *particles, size_t capacity);

#endif
