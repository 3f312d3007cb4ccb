/* What kernel.c, which compiles expressions, shares with kernel_flow.c, and with no other file. */
#ifndef LIMN_EFFECT_KERNEL_SCOPE_H
#define LIMN_EFFECT_KERNEL_SCOPE_H

#include <string.h>

#include "effect/kernel_steps.h"

typedef limn_step_value value;

/* One call, being inlined. */
typedef struct scope {
    limn_steps *steps;
    const limn_function *function;
    int count, *storage; /* its variables, then these two */
    int *jump;           /* the kind of statement by which a lane is on its way out; or 0 */
    int *result;
} scope;

value limn_kernel_value(scope *in, const limn_expr *expr);
void limn_kernel_assign(scope *in, const limn_stmt *stmt);
void limn_kernel_statements(scope *in, const limn_stmt *stmt);

static inline int binary(scope *in, limn_opcode op, int a, int b) {
    return limn_steps_operate(in->steps, op, a, b, 0);
}

static inline int negation(scope *in, int truth) {
    return binary(in, LIMN_OP_EQUAL, truth, 0);
}

static inline void put(scope *in, const limn_variable *variable, value from) {
    memcpy(in->storage + variable->offset, from.at, limn_type_size(variable->type) * sizeof(int));
}

#endif
