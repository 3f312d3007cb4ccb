/* A liquid's vertex stages as one list of steps on single numbers, which any script can say. */
#ifndef LIMN_EXPORT_HEIGHT_TRACE_H
#define LIMN_EXPORT_HEIGHT_TRACE_H

#include "effect/kernel_steps.h"
#include "export/exporter.h"

/* What a script is given. A step's LIMN_OP_INPUT is an index into the trace's `inputs`. */
typedef enum limn_trace_source {
    LIMN_TRACE_POINT, /* at rest: only its x and z change while the script looks for a height */
    LIMN_TRACE_SECONDS,
    LIMN_TRACE_WIND_DIRECTION,
    LIMN_TRACE_WIND_SPEED,
    LIMN_TRACE_MATRIX, /* world_from_mesh: three numbers for each of four columns */
    LIMN_TRACE_UNIFORM,
    LIMN_TRACE_SOURCES
} limn_trace_source;

typedef struct limn_trace_input {
    limn_trace_source source;
    int component;
    const limn_uniform *uniform; /* a LIMN_OP_SAMPLE's index / 4 is that of a sampler's input */
} limn_trace_input;

/* The caller frees `inputs` and the steps' `items`. */
typedef struct limn_trace {
    limn_exporter *exporter;
    limn_steps steps;
    size_t input_count, input_capacity;
    limn_trace_input *inputs;
    const limn_member *member; /* being traced */
    limn_step_value names[LIMN_NAME_COUNT];
} limn_trace;

/* Leaves the moved point in names[LIMN_NAME_WORLD_POSITION]. A failure jumps to the steps' maker.
 */
void limn_trace_height(limn_trace *trace);

#endif
