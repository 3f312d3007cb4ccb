/* Runs a tree on the CPU, in doubles. Allocates nothing. */
#ifndef LIMN_EFFECT_EVALUATE_H
#define LIMN_EFFECT_EVALUATE_H

#include "effect/tree.h"

/* A value for each standard name, and for each of one effect's my_ names. */
typedef struct limn_state {
    limn_value names[LIMN_NAME_COUNT];
    limn_value own[LIMN_MAX_OWN];
} limn_state;

/* What a tree can read. A constant needs none of it. */
typedef struct limn_machine {
    limn_vec4 *params; /* by index */
    const limn_value *slots;
    const limn_state *frame;
    void (*sample)(const void *user, int param, const double *uv, double *rgba);
    const void *user;
    uint64_t given;            /* a bit for each parameter */
    limn_track *const *tracks; /* by parameter */
} limn_machine;

/* For an expression that reads no local variable. */
void limn_evaluate(const limn_machine *machine, const limn_expr *expr, limn_value *value);
/* Calls a specialised stage function on the state. `result` may be NULL. */
void limn_run_stage(const limn_machine *machine, const limn_function *function, limn_state *state,
                    limn_value *result);
/* Whether `a op b` holds, for a comparison. */
bool limn_compare(limn_operator op, double a, double b);

#endif
