/* Making trees. A failure jumps to the caller's setjmp; the arena holds all there is to free. */
#ifndef LIMN_EFFECT_BUILDER_H
#define LIMN_EFFECT_BUILDER_H

#include <setjmp.h>

#include "effect/tree.h"

typedef struct limn_builder {
    limn_arena *arena;
    limn_error *error;
    limn_place place; /* of the nodes being made */
    jmp_buf escape;
} limn_builder;

_Noreturn void limn_refuse(limn_builder *builder, limn_place place, const char *format, ...)
    LIMN_PRINTF(3, 4);
void *limn_build(limn_builder *builder, size_t count, size_t size);
char *limn_build_text(limn_builder *builder, const char *text, size_t length);

/* A node that changes as often as the fastest of its arguments, which are copied. */
limn_expr *limn_build_expr(limn_builder *builder, limn_expr_kind kind, limn_type type,
                           const limn_expr *const *args, int count);
limn_expr *limn_build_literal(limn_builder *builder, limn_type type, const double *value);
limn_expr *limn_build_swizzle(limn_builder *builder, const limn_expr *vector, int size, int code);
limn_stmt *limn_build_stmt(limn_builder *builder, limn_stmt_kind kind);

#endif
