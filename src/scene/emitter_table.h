/* All that effects/base/particles.glsl is told of an emitter at one moment, as rows of four floats.
 * Lengths are metres in the world, with Y up; times are seconds from the moment, so never large. */
#ifndef LIMN_SCENE_EMITTER_TABLE_H
#define LIMN_SCENE_EMITTER_TABLE_H

#include "effect/particle_motion.h"
#include "scene/emitter.h"

/* Particle numbers repeat after this many, the square of the hash's prime. */
#define LIMN_PARTICLE_NUMBERS (1021 * 1021)

/* The first rows. A list is given by its first row and the count of its keys. */
enum {
    /* The number of particle 0; the index at which a loop takes numbers back to 0; the births in a
     * loop; and what the seed adds to every number. */
    LIMN_ROW_NUMBERS,
    LIMN_ROW_LIFE,     /* life, life_variation, speed_variation, size_variation */
    LIMN_ROW_EXTENT,   /* area, radius */
    LIMN_ROW_AIM,      /* velocity, spread */
    LIMN_ROW_GRAVITY,  /* gravity, drag */
    LIMN_ROW_WIND,     /* the velocity that the steady wind gives, and the speed that a gust does */
    LIMN_ROW_DOWNWIND, /* the wind's direction, ground_follows */
    LIMN_ROW_BIRTH,    /* shape, outward, turbulence, turbulence_rate */
    LIMN_ROW_LOOK,     /* angle, spin, stretch, trail */
    LIMN_ROW_GROUND,   /* ground, ground_height, bounce, friction */
    /* Lists of sizes, each (share of life, size); and of colours, each (share), (colour). */
    LIMN_ROW_RAMPS,
    /* Lists of births, each (births since particle 0's interval began, time); and of poses, each
     * (time, scale) and then the three rows of the matrix that places the emitter. */
    LIMN_ROW_HISTORY,
    /* A list of gusts, each (position, radius), (share of its life gone, duration, strength). */
    LIMN_ROW_GUSTS,
    LIMN_FIXED_ROWS
};

enum {
    LIMN_MOST_BIRTH_KEYS = 256,
    LIMN_MOST_POSES = 512,
    LIMN_MOST_EMITTER_ROWS = LIMN_FIXED_ROWS + 3 * LIMN_MAX_RAMP_KEYS + LIMN_MOST_BIRTH_KEYS +
                             4 * LIMN_MOST_POSES + 2 * LIMN_MAX_LIVE_GUSTS
};

typedef struct limn_emitter_table {
    size_t particle_count; /* indices from 0, the oldest; some of them may not be alive */
    size_t row_count;
    limn_vec4 *rows; /* the caller's, with room for limn_emitter_most_rows */
} limn_emitter_table;

static inline void limn_put_row(float *row, double x, double y, double z, double w) {
    row[0] = (float)x;
    row[1] = (float)y;
    row[2] = (float)z;
    row[3] = (float)w;
}

/* At most LIMN_MOST_EMITTER_ROWS. It is enough for the coming frame; with `may_change`, also for
 * all that moving the emitter by hand, changing its values and adding gusts can call for. */
size_t limn_emitter_most_rows(const limn_scene *scene, const limn_object *object, bool may_change);
/* Its cost does not depend on the number of particles. Allocates nothing. */
limn_emitter_table limn_emitter_table_at(const limn_scene *scene, const limn_object *object,
                                         double time, limn_vec4 *rows);
/* The two parts of that which add the lists of LIMN_ROW_HISTORY. */
void limn_add_birth_keys(limn_emitter_table *table, const limn_emitter *emitter, double time,
                         double loop);
void limn_add_pose_keys(limn_emitter_table *table, const limn_scene *scene,
                        const limn_object *object, double time);

/* emitter_bounds.c: a box that is sure to hold every particle and trail, for a mesh that reaches
 * `radius` from its origin. It is empty if there are none. */
limn_box limn_emitter_bounds(const limn_emitter_table *table, float radius);
/* The most that a particle scales its mesh. */
float limn_largest_particle(const limn_emitter_table *table);

/* What each of the motion's kernels gives. `alive` is 1 or 0. */
typedef struct limn_whole_particles {
    limn_column alive, axes[3][3], position[3], color[4], roll, spent, seed;
} limn_whole_particles;

typedef struct limn_particle_places {
    limn_column alive, position[3];
} limn_particle_places;

/* emitter.c: up to LIMN_LANES particles, worked out on the CPU. */
typedef struct limn_particle_batch {
    size_t first, count;
    union {
        limn_whole_particles whole;
        limn_particle_places places;
        limn_column outputs[sizeof(limn_whole_particles) / sizeof(limn_column)];
    };
} limn_particle_batch;

/* NULL only if memory ran out, and the object's material has changed to another library's. */
const limn_particle_motion *limn_object_particle_motion(const limn_object *object,
                                                        limn_error *error);
/* Fills the batch that starts at `first`, with one of the motion's kernels. `along` is -1, or a
 * place on their trails from 0 to 1. False if there are no more. */
bool limn_run_particles(const limn_kernel *kernel, const limn_emitter_table *table, size_t first,
                        float along, limn_particle_batch *batch);

#endif
