/* A kernel's steps as they are made. A value is known by the step that makes it; 0 is zero. */
#ifndef LIMN_EFFECT_KERNEL_STEPS_H
#define LIMN_EFFECT_KERNEL_STEPS_H

#include "effect/kernel.h"
#include "effect/maker.h"

typedef struct limn_steps {
    limn_maker make; /* of scratch memory */
    size_t count, capacity;
    limn_kernel_step *items;
    const limn_machine *machine; /* or NULL */
} limn_steps;

int limn_steps_add(limn_steps *steps, limn_kernel_step step);
int limn_steps_constant(limn_steps *steps, double number);
/* An operation on up to three values, made simpler where it can be. */
int limn_steps_operate(limn_steps *steps, limn_opcode op, int a, int b, int c);
/* A built-in function of one component from each argument; -1 if there is no such function. */
int limn_steps_call(limn_steps *steps, const char *name, int a, int b, int c);
/* Keeps the steps that the outputs need, and gives their values registers. */
const limn_kernel *limn_steps_finish(limn_steps *steps, const int *outputs, int output_count,
                                     limn_arena *arena);

#endif
