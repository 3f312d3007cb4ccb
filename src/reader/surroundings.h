/* The keys of a scene that say what its objects stand in: light, wind, fog and caustics. */
#ifndef LIMN_READER_SURROUNDINGS_H
#define LIMN_READER_SURROUNDINGS_H

#include "reader/reader.h"

#define LIMN_BACKDROP "#3c3f45" /* behind an input that is not a scene */

typedef struct limn_lighting_keys {
    const limn_yaml *background, *sky, *environment, *ambient, *sun, *lights;
    bool default_rig;
} limn_lighting_keys;

/* What decides an input's default lighting. */
typedef struct limn_lit_input {
    bool needs_backdrop, needs_light; /* it has none of its own, and ought to */
    bool is_preset;
    bool is_bare;     /* a model or the like, given without a scene */
    bool transparent; /* it is drawn on nothing, unless the user chose a background */
} limn_lit_input;

bool limn_read_lighting(limn_loader *loader, const limn_lighting_keys *keys,
                        const limn_lit_input *input);
/* In these three, `node` may be NULL. A scene with a liquid then gets caustics. */
bool limn_read_wind(limn_loader *loader, const limn_yaml *node);
bool limn_read_fog(limn_loader *loader, const limn_yaml *node);
bool limn_read_caustics(limn_loader *loader, const limn_yaml *node);

extern const limn_field limn_wind_fields[], limn_gust_fields[], limn_sun_fields[],
    limn_lighting_fields[], limn_environment_fields[];

#endif
