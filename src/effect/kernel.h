/* A function of the effect language, compiled to run on many sets of arguments at once.
 *
 * Calls are inlined, loops unrolled and vectors taken apart, which leaves one list of steps on
 * single floats. Each step is a plain loop over all the lanes. Both sides of an `if` are worked out
 * and chosen between, except that a side which no lane takes is skipped. */
#ifndef LIMN_EFFECT_KERNEL_H
#define LIMN_EFFECT_KERNEL_H

#include "effect/evaluate.h"

enum { LIMN_LANES = 128, LIMN_MAX_REGISTERS = 96, LIMN_MAX_OUTPUTS = 32 };

typedef enum limn_opcode {
    LIMN_OP_ADD,
    LIMN_OP_SUBTRACT,
    LIMN_OP_MULTIPLY,
    LIMN_OP_DIVIDE,
    LIMN_OP_MULTIPLY_ADD,
    LIMN_OP_MIN,
    LIMN_OP_MAX,
    LIMN_OP_ABS,
    LIMN_OP_FLOOR,
    LIMN_OP_FRACT,
    LIMN_OP_SQRT,
    LIMN_OP_SINE, /* of turns */
    LIMN_OP_EXP2,
    LIMN_OP_LOG2,
    LIMN_OP_LESS, /* a truth is 1 or 0 */
    LIMN_OP_LESS_EQUAL,
    LIMN_OP_EQUAL,
    LIMN_OP_SELECT,   /* a ? b : c */
    LIMN_OP_CONSTANT, /* `number` */
    LIMN_OP_INPUT,    /* the input `index` */
    LIMN_OP_FETCH,    /* the component `index` of the table's row a */
    LIMN_OP_CALL,     /* `builtin`, a lane at a time */
    LIMN_OP_SAMPLE,   /* the component index % 4 of the texture parameter index / 4, at (a, b) */
    LIMN_OP_SKIP      /* goes on from the step `index`, unless a is true in some lane */
} limn_opcode;

typedef struct limn_kernel_step {
    limn_opcode op;
    int out, in[3]; /* registers; one that is not used is 0, which always holds zero */
    int index;
    float number;
    const limn_builtin *builtin;
} limn_kernel_step;

typedef struct limn_kernel {
    int step_count;
    limn_kernel_step *steps;
    const limn_machine *machine;
    int output_count;
    int outputs[LIMN_MAX_OUTPUTS]; /* registers */
} limn_kernel;

/* The inputs are the components of the arguments that go in. The outputs are those of the result,
 * and then of each `out` argument that has its bit in `wanted`; nothing else is worked out. The
 * function must be specialised. The values that `machine` has now are built in, and its textures
 * are read as it runs; without one the function may read no parameters. The kernel lives in the
 * arena. */
const limn_kernel *limn_compile_kernel(const limn_function *function, const limn_machine *machine,
                                       uint32_t wanted, limn_arena *arena, limn_error *error);

/* One number for each lane. */
typedef float limn_column[LIMN_LANES];

typedef struct limn_kernel_call {
    int lanes;
    limn_column *inputs; /* filled in every lane, whether it is used or not */
    limn_column *outputs;
    const float *table; /* what limn_emitter_row() reads: four floats a row */
    int row_count;
} limn_kernel_call;

/* What an opcode up to LIMN_OP_SELECT makes of three numbers. */
float limn_operate_once(limn_opcode op, float a, float b, float c);
/* Allocates nothing. */
void limn_run_kernel(const limn_kernel *kernel, const limn_kernel_call *call);

#endif
