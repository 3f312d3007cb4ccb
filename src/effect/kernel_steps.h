/* A kernel's steps as they are made. A value is known by the step that makes it; 0 is zero. */
#ifndef LIMN_EFFECT_KERNEL_STEPS_H
#define LIMN_EFFECT_KERNEL_STEPS_H

#include "effect/kernel.h"
#include "effect/maker.h"

/* The step that makes each component. */
typedef struct limn_step_value {
    int at[16];
} limn_step_value;

typedef struct limn_steps {
    limn_maker make; /* of scratch memory */
    size_t count, capacity;
    limn_kernel_step *items;
    const limn_machine *machine; /* or NULL */
    /* In place of a machine: makes the steps for a parameter, a name of the frame, or a call that
     * is not plain maths. `operand` is a clock's rate or a texture's uv. May be NULL. */
    limn_step_value (*resolve)(void *user, const limn_expr *expr, limn_step_value operand);
    void *user;
} limn_steps;

int limn_steps_add(limn_steps *steps, limn_kernel_step step);
int limn_steps_constant(limn_steps *steps, double number);
/* An operation on up to three values, made simpler where it can be. */
int limn_steps_operate(limn_steps *steps, limn_opcode op, int a, int b, int c);
/* A built-in function of one component from each argument; -1 if there is no such function. */
int limn_steps_call(limn_steps *steps, const char *name, int a, int b, int c);
/* kernel.c: adds the steps of a specialised stage. `names` and `own` are as in a limn_state. */
void limn_steps_stage(limn_steps *steps, const limn_function *function, limn_step_value *names,
                      limn_step_value *own);
/* Keeps the steps that the outputs need, and gives their values registers. */
const limn_kernel *limn_steps_finish(limn_steps *steps, const int *outputs, int output_count,
                                     limn_arena *arena);

#endif
