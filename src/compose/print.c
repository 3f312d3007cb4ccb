/* Prints specialised trees. A function is printed when it is first called, so above its caller. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "compose/comment.h"
#include "compose/composer.h"

enum { CHOICE = 1, PREFIX = 8, ATOM = 9 };

const char *limn_float_text(limn_composer *composer, double value) {
    return limn_scratch_float(&composer->make, value);
}

const char *limn_swapped(const limn_swap *swaps, const char *word) {
    for (; swaps && swaps->from; swaps++)
        if (strcmp(swaps->from, word) == 0)
            return swaps->to;
    return word;
}

const char *limn_spell(const limn_composer *composer, const char *word) {
    return limn_swapped(composer->recipe->dialect->spellings, word);
}

const char *limn_spell_type(const limn_composer *composer, limn_type type) {
    return limn_spell(composer, limn_type_name(type));
}

const char *limn_product_text(limn_composer *composer, const char *left, const char *right) {
    if (!composer->recipe->dialect->print_product)
        return limn_format(composer, "%s * %s", left, right);
    limn_text *text = limn_new_text(composer);
    composer->recipe->dialect->print_product(text, left, right);
    return limn_text_string(text);
}

static void print_value(limn_composer *composer, limn_text *out, limn_type type,
                        const double *value) {
    if (type == LIMN_BOOL) {
        limn_text_add(out, *value != 0 ? "true" : "false");
    } else if (type == LIMN_INT) {
        limn_text_printf(out, "%ld", (long)fmin(fmax(*value, -2147483647), 2147483647));
    } else if (type == LIMN_FLOAT) {
        limn_text_add(out, limn_float_text(composer, *value));
    } else {
        const bool matrix = limn_is_matrix(type);
        const int count = matrix ? limn_matrix_side(type) : limn_type_size(type),
                  size = matrix ? count : 1;
        bool same = !matrix;
        for (int i = 1; i < count; i++)
            same = same && value[i] == value[0];
        if (same && composer->recipe->dialect->print_conversion) {
            composer->recipe->dialect->print_conversion(out, type,
                                                        limn_float_text(composer, *value));
            return;
        }
        limn_text_printf(out, "%s(", limn_spell_type(composer, type));
        for (int i = 0; i < (same ? 1 : count); i++) {
            limn_text_add(out, i ? ", " : "");
            print_value(composer, out, limn_vector_of(size), value + i * size);
        }
        limn_text_add(out, ")");
    }
}

/* A missing texture folds to `x * 1.0`, which is printed as `x`. */
static const limn_expr *without_ones(const limn_expr *expr) {
    if (expr->kind != LIMN_OPERATION || expr->code != LIMN_MULTIPLY)
        return expr;
    const limn_expr *kept = expr->args[0], *factor = expr->args[1];
    bool is_one =
        factor->kind == LIMN_LITERAL && !limn_is_matrix(factor->type) && kept->type == expr->type;
    for (int i = 0; is_one && i < limn_type_size(factor->type); i++)
        is_one = factor->value[i] == 1;
    return is_one ? without_ones(kept) : expr;
}

static int precedence(const limn_expr *expr) {
    if (expr->kind == LIMN_LITERAL)
        return expr->type <= LIMN_FLOAT && *expr->value < 0 ? PREFIX : ATOM;
    return expr->kind == LIMN_OPERATION ? limn_operators[expr->code].precedence
           : expr->kind == LIMN_CHOOSE  ? CHOICE
                                        : ATOM;
}

static void print_operand(limn_composer *composer, limn_text *out, const limn_expr *expr,
                          int least) {
    const bool wraps = precedence(without_ones(expr)) < least;
    limn_text_add(out, wraps ? "(" : "");
    limn_print_expr(composer, out, expr);
    limn_text_add(out, wraps ? ")" : "");
}

/* A name and its arguments, with the bracket left open. */
static void print_call(limn_composer *composer, limn_text *out, const char *name,
                       const limn_expr *call) {
    limn_text_add(out, name);
    limn_text_add(out, "(");
    for (int i = 0; i < call->count; i++) {
        limn_text_add(out, i ? ", " : "");
        limn_print_expr(composer, out, call->args[i]);
    }
}

static void print_builtin(limn_composer *composer, limn_text *out, const limn_expr *call) {
    const limn_builtin_kind kind = call->builtin->kind;
    const limn_dialect *dialect = composer->recipe->dialect;
    if (kind != LIMN_MATHS)
        limn_set_flag(composer, limn_format(composer, "calls.%s", call->builtin->name));
    if (kind >= LIMN_TEXTURE && kind <= LIMN_NEXT_CELL && kind != LIMN_GIVEN) {
        limn_print_read(composer, out, call);
    } else if (kind == LIMN_ALBEDO_READ) {
        limn_print_albedo_read(composer, out, call);
    } else if (!dialect->print_builtin || !dialect->print_builtin(composer, out, call)) {
        print_call(composer, out, limn_spell(composer, call->builtin->name), call);
        limn_text_add(out, ")");
    }
}

static bool is_special_product(const limn_composer *composer, int op, const limn_expr *a,
                               const limn_expr *b) {
    return op == LIMN_MULTIPLY && (limn_is_matrix(a->type) || limn_is_matrix(b->type)) &&
           composer->recipe->dialect->print_product;
}

static void print_special_product(limn_composer *composer, limn_text *out, const limn_expr *a,
                                  const limn_expr *b) {
    const char *left = limn_expr_text(composer, a);
    composer->recipe->dialect->print_product(out, left, limn_expr_text(composer, b));
}

static void print_constructor(limn_composer *composer, limn_text *out, const limn_expr *expr) {
    const limn_dialect *dialect = composer->recipe->dialect;
    const bool is_vector = expr->type > LIMN_FLOAT && !limn_is_matrix(expr->type);
    if (is_vector && expr->count == 1 && dialect->print_conversion) {
        dialect->print_conversion(out, expr->type, limn_expr_text(composer, expr->args[0]));
        return;
    }
    print_call(composer, out, limn_spell_type(composer, expr->type), expr);
    limn_text_add(out, ")");
}

/* Godot prints a shader again without its spaces and brackets, and two minus signs then read as
 * `--`. So `a - -b` is printed as `a + b`, and `-(-b)` as `b`. */
static void print_without_signs(limn_composer *composer, limn_text *out, const limn_expr *expr) {
    const limn_expr *negative = without_ones(expr->args[expr->count - 1]);
    if (expr->count == 2) {
        print_operand(composer, out, expr->args[0], limn_operators[expr->code].precedence);
        limn_text_add(out, " + ");
    }
    if (negative->kind == LIMN_LITERAL)
        print_value(composer, out, negative->type, &(double){-*negative->value});
    else
        print_operand(composer, out, negative->args[0], PREFIX);
}

static bool is_negative(const limn_expr *expr) {
    if (expr->kind == LIMN_LITERAL)
        return precedence(expr) == PREFIX;
    return expr->kind == LIMN_OPERATION && expr->code == LIMN_NEGATE;
}

static void print_operation(limn_composer *composer, limn_text *out, const limn_expr *expr) {
    if (strcmp(limn_operators[expr->code].text, "-") == 0 &&
        is_negative(without_ones(expr->args[expr->count - 1]))) {
        print_without_signs(composer, out, expr);
        return;
    }
    const limn_operator_row *op = &limn_operators[expr->code];
    if (expr->count == 2 &&
        is_special_product(composer, expr->code, expr->args[0], expr->args[1])) {
        print_special_product(composer, out, expr->args[0], expr->args[1]);
        return;
    }
    if (expr->count == 2) {
        print_operand(composer, out, expr->args[0], op->precedence);
        limn_text_printf(out, " %s ", op->text);
    } else {
        limn_text_add(out, op->text);
    }
    print_operand(composer, out, expr->args[expr->count - 1], op->precedence + 1);
}

static void print_variable(limn_composer *composer, limn_text *out, size_t member,
                           const limn_variable *variable) {
    if (variable->storage != LIMN_PARAM) {
        limn_text_add(out, limn_local_name(composer, variable));
        return;
    }
    const limn_binding *binding = limn_bind(composer, member, variable, NULL);
    const limn_dialect *dialect = composer->recipe->dialect;
    if (!dialect->print_parameter || !dialect->print_parameter(composer, out, binding))
        limn_text_add(out, binding->name);
}

void limn_print_expr(limn_composer *composer, limn_text *out, const limn_expr *expr) {
    const size_t member = composer->routine ? composer->routine->member : 0;
    expr = without_ones(expr);
    switch (expr->kind) {
    case LIMN_LITERAL:
        print_value(composer, out, expr->type, expr->value);
        break;
    case LIMN_VARIABLE:
        print_variable(composer, out, member, expr->variable);
        break;
    case LIMN_FRAME_INPUT:
    case LIMN_SLOT:
        limn_print_slot(composer, out, expr);
        break;
    case LIMN_OPERATION:
        print_operation(composer, out, expr);
        break;
    case LIMN_CHOOSE:
        for (int i = 0; i < 3; i++) {
            limn_text_add(out, i == 0 ? "" : i == 1 ? " ? " : " : ");
            print_operand(composer, out, expr->args[i], CHOICE + 1);
        }
        break;
    case LIMN_CONSTRUCT:
        print_constructor(composer, out, expr);
        break;
    case LIMN_SWIZZLE:
        print_operand(composer, out, expr->args[0], ATOM);
        limn_text_add(out, ".");
        for (int i = 0; i < limn_type_size(expr->type); i++)
            limn_text_append(out, &"xyzw"[limn_swizzle_at(expr, i)], 1);
        break;
    case LIMN_INDEX:
        print_operand(composer, out, expr->args[0], ATOM);
        limn_text_printf(out, "[%s]", limn_expr_text(composer, expr->args[1]));
        break;
    case LIMN_BUILTIN:
        print_builtin(composer, out, expr);
        break;
    case LIMN_CALL: {
        const limn_routine *callee =
            limn_print_function(composer, member, expr->function, (limn_link){0});
        print_call(composer, out, callee->name, expr);
        limn_end_call(composer, out, callee);
        break;
    }
    }
}

const char *limn_expr_text(limn_composer *composer, const limn_expr *expr) {
    limn_text *text = limn_new_text(composer);
    limn_print_expr(composer, text, expr);
    return limn_text_string(text);
}

static void print_comment(const limn_composer *composer, limn_text *out, const char *comment,
                          int indent) {
    while (comment && *comment) {
        const size_t length = strcspn(comment, "\n");
        limn_text_printf(out, "%*s// ", 4 * indent, "");
        limn_print_safely(composer->recipe->dialect, out, comment, length);
        limn_text_add(out, "\n");
        comment += length + (comment[length] == '\n');
    }
}

static void print_statements(limn_composer *composer, limn_text *out, const limn_stmt *stmt,
                             int indent);

static void print_block(limn_composer *composer, limn_text *out, const limn_stmt *body,
                        int indent) {
    limn_text_add(out, "{\n");
    print_statements(composer, out, body, indent + 1);
    limn_text_printf(out, "%*s}", 4 * indent, "");
}

/* A variable starts at zero, as it does on the CPU. */
static void print_declaration(limn_composer *composer, limn_text *out, const limn_stmt *stmt) {
    const limn_variable *variable = stmt->variable;
    const char *name = limn_local_name(composer, variable);
    const limn_expr *value =
        stmt->value ? stmt->value
                    : limn_make_literal(&composer->make, variable->type, (double[16]){0});
    limn_text_printf(out, "%s %s", limn_spell_type(composer, variable->type), name);
    if (variable->length > 0)
        limn_text_printf(out, "[%d]; for (int limn_i = 0; limn_i < %d; limn_i++) %s[limn_i]",
                         variable->length, variable->length, name);
    limn_text_add(out, " = ");
    limn_print_expr(composer, out, value);
}

static void print_statement(limn_composer *composer, limn_text *out, const limn_stmt *stmt,
                            int indent) {
    switch (stmt->kind) {
    case LIMN_DECLARE:
        print_declaration(composer, out, stmt);
        break;
    case LIMN_ASSIGN:
        limn_print_expr(composer, out, stmt->target);
        if (is_special_product(composer, stmt->op, stmt->target, stmt->value)) {
            limn_text_add(out, " = ");
            print_special_product(composer, out, stmt->target, stmt->value);
            break;
        }
        limn_text_printf(out, " %s= ", limn_operators[stmt->op].text);
        limn_print_expr(composer, out, stmt->value);
        break;
    case LIMN_EVALUATE:
        limn_print_expr(composer, out, stmt->value);
        break;
    case LIMN_BLOCK:
        print_block(composer, out, stmt->body, indent);
        return;
    case LIMN_IF:
        limn_text_printf(out, "if (%s) ", limn_expr_text(composer, stmt->value));
        print_block(composer, out, stmt->body, indent);
        if (stmt->otherwise) {
            limn_text_add(out, " else ");
            print_block(composer, out, stmt->otherwise, indent);
        }
        return;
    case LIMN_FOR: {
        const char *counter = limn_local_name(composer, stmt->variable);
        limn_text_printf(out, "for (%s %s = %s; ", limn_spell_type(composer, stmt->variable->type),
                         counter, limn_expr_text(composer, stmt->first));
        limn_text_printf(out, "%s %s %s; ", counter, limn_operators[stmt->op].text,
                         limn_expr_text(composer, stmt->value));
        limn_text_printf(out, "%s += %s) ", counter, limn_expr_text(composer, stmt->step));
        print_block(composer, out, stmt->body, indent);
        return;
    }
    case LIMN_RETURN:
        limn_text_add(out, stmt->value ? "return " : "return");
        if (stmt->value)
            limn_print_expr(composer, out, stmt->value);
        break;
    case LIMN_BREAK:
        limn_text_add(out, "break");
        break;
    case LIMN_CONTINUE:
        limn_text_add(out, "continue");
        break;
    }
    limn_text_add(out, ";");
}

static void print_statements(limn_composer *composer, limn_text *out, const limn_stmt *stmt,
                             int indent) {
    for (; stmt; stmt = stmt->next) {
        print_comment(composer, out, stmt->comment, indent);
        limn_text_printf(out, "%*s", 4 * indent, "");
        print_statement(composer, out, stmt, indent);
        limn_text_add(out, "\n");
    }
}

limn_routine *limn_begin_routine(limn_composer *composer, size_t member, const char *name) {
    limn_routine *routine = limn_make(&composer->make, 1, sizeof *routine);
    const char *prefix = composer->recipe->dialect->function_prefix;
    if (prefix)
        name = limn_format(composer, "%s%s", prefix, name);
    *routine =
        (limn_routine){name, member, .body = limn_new_text(composer), .caller = composer->routine};
    return composer->routine = routine;
}

void limn_end_routine(limn_composer *composer, limn_type type, const char *signature) {
    const limn_routine *routine = composer->routine;
    limn_text *out = limn_part(composer, composer->side == LIMN_PIXEL_SIDE ? "pixel_functions"
                                                                           : "vertex_functions");
    if (routine->function)
        print_comment(composer, out, routine->function->comment, 0);
    limn_text_printf(out, "%s %s(%s", limn_spell_type(composer, type), routine->name, signature);
    for (const limn_extra *extra = routine->extras; extra; extra = extra->next)
        limn_text_printf(out, "%s%s limn_at_%s", *signature || extra != routine->extras ? ", " : "",
                         limn_spell_type(composer, extra->type), extra->name);
    limn_text_add(out, ") {\n");
    limn_text_add(out, limn_text_string(routine->body));
    limn_text_add(out, "}\n\n");
    composer->routine = routine->caller;
}

static const char *signature_of(limn_composer *composer, const limn_function *function,
                                limn_link link) {
    limn_text *text = limn_new_text(composer);
    for (int i = 0; i < function->arg_count; i++) {
        const limn_variable *argument = function->args[i];
        const bool is_out = function->stage >= 0 ? function->written >> i & 1 : argument->is_out;
        limn_text_printf(text, "%s%s%s %s", i ? ", " : "",
                         !is_out           ? ""
                         : argument->is_in ? "inout "
                                           : "out ",
                         limn_spell_type(composer, argument->type),
                         limn_local_name(composer, argument));
    }
    if (link.binding && link.binding->grid[0])
        limn_text_printf(text, "%sfloat limn_index", function->arg_count ? ", " : "");
    if (link.has_level)
        limn_text_printf(text, "%sfloat limn_level", text->length ? ", " : "");
    return limn_text_string(text);
}

const limn_routine *limn_print_function(limn_composer *composer, size_t member,
                                        const limn_function *function, limn_link link) {
    /* A shared function with nothing built in is the same for every layer. */
    const bool common = function->shared && function->copy == 0;
    /* With the flag one_file, pixels can call what was printed for vertices. */
    const limn_side side = limn_has_flag(composer, "one_file") ? LIMN_VERTEX_SIDE : composer->side;
    const char *key =
        common ? limn_format(composer, "%d %s", side, function->name)
               : limn_format(composer, "%d %zu %d %p %p", composer->side, member, link.has_level,
                             (const void *)function, (const void *)link.binding);
    limn_routine *routine = limn_table_get(&composer->printed, key);
    if (routine)
        return routine;
    const char *name = function->name;
    if (!common)
        name = limn_unique_name(
            composer, limn_format(composer, "fx_%s_%s", composer->prefixes[member], name));
    routine = limn_begin_routine(composer, member, name);
    routine->function = function;
    routine->link = link;
    print_statements(composer, routine->body, function->body, 1);
    const char *signature = signature_of(composer, function, link);
    limn_end_routine(composer, function->type, signature);
    if (limn_needs_both_winds(composer, function))
        routine = limn_print_both_winds(composer, routine, signature);
    limn_remember(composer, &composer->printed, key, strlen(key), routine);
    return routine;
}

static void add_argument(limn_text *out, const char *argument) {
    const bool first = out->length == 0 || out->bytes[out->length - 1] == '(';
    limn_text_printf(out, "%s%s", first ? "" : ", ", argument);
}

void limn_end_call(limn_composer *composer, limn_text *out, const limn_routine *routine) {
    for (const limn_extra *extra = routine->extras; extra; extra = extra->next)
        add_argument(out, limn_thread(composer, extra->type, extra->name));
    limn_text_add(out, ")");
}

void limn_print_stage_call(limn_composer *composer, limn_text *out, const limn_routine *routine,
                           const char *uv, const char *cell) {
    limn_text_printf(out, "%s(", routine->name);
    for (int i = 0; i < routine->function->arg_count; i++) {
        const limn_variable *argument = routine->function->args[i];
        const bool replaced = uv && argument->standard == LIMN_NAME_UV;
        add_argument(out, replaced
                              ? uv
                              : limn_thread(composer, argument->type,
                                            limn_main_name(composer, routine->member, argument)));
    }
    if (cell)
        add_argument(out, cell);
    limn_end_call(composer, out, routine);
}
