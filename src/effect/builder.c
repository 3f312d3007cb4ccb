#include "effect/builder.h"

#include <string.h>

enum { DEEPEST_EXPRESSION = 128, LARGEST_TREE = 64 << 20 };

const limn_operator_row limn_operators[LIMN_OPERATOR_COUNT] = {
    {"", 0},   {"+", 6},  {"-", 6},  {"*", 7},  {"/", 7},  {"<", 5}, {"<=", 5}, {">", 5},
    {">=", 5}, {"==", 4}, {"!=", 4}, {"&&", 3}, {"||", 2}, {"-", 8}, {"!", 8}};

void limn_refuse(limn_builder *builder, limn_place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    limn_error_vset(builder->error, place, format, args);
    va_end(args);
    longjmp(builder->escape, 1);
}

void *limn_build(limn_builder *builder, size_t count, size_t size) {
    if (builder->arena->total > LARGEST_TREE)
        limn_refuse(builder, builder->place, "the effect is too large once its calls are expanded");
    void *memory = limn_arena_alloc(builder->arena, count, size);
    if (!memory)
        limn_refuse(builder, builder->place, "out of memory");
    return memory;
}

char *limn_build_text(limn_builder *builder, const char *text, size_t length) {
    return memcpy(limn_build(builder, length + 1, 1), text, length);
}

limn_expr *limn_build_expr(limn_builder *builder, limn_expr_kind kind, limn_type type,
                           const limn_expr *const *args, int count) {
    limn_expr *expr = limn_build(builder, 1, sizeof *expr);
    *expr = (limn_expr){.kind = kind, .type = type, .place = builder->place, .count = count};
    expr->args = limn_build(builder, (size_t)count, sizeof *expr->args);
    for (int i = 0; i < count; i++) {
        expr->args[i] = args[i];
        expr->pace = args[i]->pace > expr->pace ? args[i]->pace : expr->pace;
        expr->depth = args[i]->depth >= expr->depth ? args[i]->depth + 1 : expr->depth;
    }
    if (expr->depth > DEEPEST_EXPRESSION)
        limn_refuse(builder, expr->place, "this expression is over %d deep; split it up",
                    DEEPEST_EXPRESSION);
    return expr;
}

limn_expr *limn_build_literal(limn_builder *builder, limn_type type, const double *value) {
    limn_expr *expr = limn_build_expr(builder, LIMN_LITERAL, type, NULL, 0);
    const size_t size = (size_t)limn_type_size(type);
    expr->value = memcpy(limn_build(builder, size, sizeof *value), value, size * sizeof *value);
    return expr;
}

limn_expr *limn_build_swizzle(limn_builder *builder, const limn_expr *vector, int size, int code) {
    limn_expr *expr = limn_build_expr(builder, LIMN_SWIZZLE, limn_vector_of(size), &vector, 1);
    expr->code = code & ((1 << (2 * size)) - 1);
    return expr;
}

limn_stmt *limn_build_stmt(limn_builder *builder, limn_stmt_kind kind) {
    limn_stmt *stmt = limn_build(builder, 1, sizeof *stmt);
    stmt->kind = kind;
    stmt->place = builder->place;
    return stmt;
}
