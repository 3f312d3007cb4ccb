/* What the engines that take emitters share. Each runs effects/base/particles.glsl as the composer
 * prints it, and its own glue only fills in the table of src/scene/emitter_table.h. */
#ifndef LIMN_EXPORT_EMITTERS_H
#define LIMN_EXPORT_EMITTERS_H

#include "export/exporter.h"

enum { LIMN_EXPORTED_TRAIL_SEGMENTS = 16, LIMN_EMITTER_VALUES = 23 };

/* A number or a vector, under its key in a scene file. */
typedef struct limn_emitter_value {
    const char *key;
    int count;
    limn_vec3 value;
} limn_emitter_value;

/* The values that every engine takes as they are. `wind` is the velocity that the air gives. */
void limn_export_emitter_values(const limn_exporter *exporter, const limn_object *object,
                                limn_emitter_value values[LIMN_EMITTER_VALUES]);
/* What the emitter's seed adds to each particle's number. */
double limn_export_emitter_seed(const limn_exporter *exporter, const limn_object *object);
/* Whether limn draws its particles from far to near, in place of oldest first. */
bool limn_export_sorts_particles(const limn_object *object);
void limn_export_warn_of_emitter(limn_exporter *exporter, const limn_object *object,
                                 const char *name);
/* The text of a template within targets/, whose part `vertex_functions` is the motion. */
const char *limn_export_motion(limn_exporter *exporter, const limn_object *object,
                               const limn_dialect *dialect, const char *template);

#endif
