/* Particles. They keep no state: each one's place is worked out from its age, so any frame can be
 * drawn alone, and an emitter with no start, duration or burst is already running at time 0.
 *
 * Lengths are in metres and axes have Y up, whatever the scene's own terms. The object's scale
 * scales the whole effect. */
#ifndef LIMN_PARTICLES_H
#define LIMN_PARTICLES_H

#include <limn/scene.h>

LIMN_BEGIN

#define LIMN_MAX_PARTICLES 1000000 /* alive at once, from one emitter */
#define LIMN_MAX_RAMP_KEYS 16

/* Where particles are born. */
typedef enum limn_emitter_shape {
    LIMN_EMIT_POINT,
    LIMN_EMIT_SPHERE, /* within `radius` */
    LIMN_EMIT_DISC,   /* within `radius`, lying flat */
    LIMN_EMIT_RING,   /* at `radius`, lying flat */
    LIMN_EMIT_BOX     /* within `area` */
} limn_emitter_shape;

/* Their names in order, ending with NULL. */
extern const char *const limn_emitter_shape_names[];

/* What a particle does when it falls to the ground. */
typedef enum limn_ground { LIMN_GROUND_NONE, LIMN_GROUND_DIE, LIMN_GROUND_BOUNCE } limn_ground;

/* A value over a particle's life. The keys' times run in order from 0, birth, to 1, death. */
typedef struct limn_ramp {
    size_t count; /* at least 1 */
    limn_key keys[LIMN_MAX_RAMP_KEYS];
} limn_ramp;

/* A variation runs from 0 to 1: each particle's value is up to that share more or less. */
typedef struct limn_particles {
    limn_emitter_shape shape;
    float radius;
    limn_vec3 area;
    float rate; /* births a second */
    float life; /* seconds */
    float life_variation;
    limn_vec3 velocity; /* at birth, in the object's axes */
    float speed_variation;
    float spread;          /* degrees that it may stray from `velocity`; 180 is every way */
    float outward;         /* speed added away from the emitter's centre; negative draws inward */
    limn_vec3 gravity;     /* in the scene's axes */
    float drag;            /* a second: speed falls as exp(-drag * age) */
    float wind;            /* the share of the wind, steady and gusts, that carries it */
    float turbulence;      /* how far it wanders */
    float turbulence_rate; /* wanderings a second */
    float angle;           /* each starts rolled by up to this many degrees either way */
    float spin;            /* each rolls by up to this many degrees a second either way */
    /* Points the mesh's +Y along its motion, and lengthens it by this many seconds of travel. */
    float stretch;
    limn_ramp size; /* value[0] scales the object's mesh */
    float size_variation;
    limn_ramp color; /* linear, with straight alpha */
    uint32_t seed;

    /* With any of these three, nothing is born before `start`. In a loop it all comes round again.
     */
    double start; /* the scene's time, in seconds */
    double
        duration;   /* of births at `rate`; may be INFINITY. 0 is for ever, or none after a burst */
    uint32_t burst; /* births at `start` */

    limn_ground ground;
    float ground_height; /* in the scene */
    bool ground_follows; /* the height is instead from the emitter, and scaled with it */
    float bounce;        /* the share of its falling speed that a bounce gives back */
    float friction;      /* the share of its level speed that a bounce takes */

    float trail; /* the seconds of flight that a ribbon behind each particle covers */
} limn_particles;

limn_particles limn_particles_defaults(void);
/* Makes the object an emitter of copies of its mesh (usually a 1 m quad, with a billboard
 * material), in place of any it had. Checks and copies the description. A new `start` plays it
 * afresh, even if it was stopped. */
bool limn_object_set_particles(limn_object *object, const limn_particles *particles,
                               limn_error *error);
/* What was set, or NULL. */
const limn_particles *limn_object_particles(const limn_object *object);
/* No more are born after `time`, and those in flight finish. INFINITY takes that back. */
void limn_object_stop_particles(limn_object *object, double time);
/* Makes its move before the next frame a teleport: no particles are born along the way. */
void limn_object_jump(limn_object *object);
/* The time by which its last particle has gone, if the scene does not loop. It is INFINITY if the
 * emitter runs for ever, and -INFINITY if the object has none. */
double limn_object_particles_end(const limn_object *object);

LIMN_END
#endif
