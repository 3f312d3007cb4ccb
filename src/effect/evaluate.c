#include "effect/evaluate.h"

#include <math.h>
#include <string.h>

#include "base/track.h"

/* One call in progress. */
typedef struct activation {
    const limn_machine *machine;
    double *storage;
    limn_value result;
} activation;

static void evaluate(activation *call, const limn_expr *expr, limn_value *out);
static limn_stmt_kind run(activation *call, const limn_stmt *stmt);

static void copy(double *to, const double *from, limn_type type) {
    for (int i = 0, size = limn_type_size(type); i < size; i++)
        to[i] = from[i];
}

/* A scalar stands for every component. */
static double component(const limn_value *value, limn_type type, int index) {
    return value->v[type <= LIMN_FLOAT ? 0 : index];
}

bool limn_compare(limn_operator op, double a, double b) {
    switch (op) {
    case LIMN_LESS:
        return a < b;
    case LIMN_LESS_EQUAL:
        return a <= b;
    case LIMN_GREATER:
        return a > b;
    case LIMN_GREATER_EQUAL:
        return a >= b;
    case LIMN_EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

static double operate(limn_operator op, double a, double b, limn_type type) {
    switch (op) {
    case LIMN_ADD:
        return a + b;
    case LIMN_SUBTRACT:
        return a - b;
    case LIMN_MULTIPLY:
        return a * b;
    case LIMN_DIVIDE:
        return type != LIMN_INT ? a / b : b != 0 ? trunc(a / b) : 0;
    case LIMN_NEGATE:
        return -a;
    case LIMN_NOT:
        return a == 0;
    case LIMN_SET:
    case LIMN_AND:
    case LIMN_OR:
        return b; /* the left side of && and || has been seen not to settle it */
    default:
        return limn_compare(op, a, b);
    }
}

static void combine(limn_operator op, const limn_value *a, limn_type a_type, const limn_value *b,
                    limn_type b_type, limn_type type, limn_value *out) {
    const bool product = op == LIMN_MULTIPLY && a_type > LIMN_FLOAT && b_type > LIMN_FLOAT &&
                         (limn_is_matrix(a_type) || limn_is_matrix(b_type));
    if (!product) {
        for (int i = 0, size = limn_type_size(type); i < size; i++)
            out->v[i] = operate(op, component(a, a_type, i), component(b, b_type, i), type);
        return;
    }
    const int side = limn_matrix_side(limn_is_matrix(a_type) ? a_type : b_type);
    const int rows = limn_is_matrix(a_type) ? side : 1;
    for (int i = 0; i < limn_type_size(type); i++) {
        out->v[i] = 0;
        for (int k = 0; k < side; k++)
            out->v[i] += a->v[k * rows + i % rows] * b->v[i / rows * side + k];
    }
}

/* The start of an element, kept inside its whole. */
static int element_offset(activation *call, const limn_expr *expr) {
    limn_value index = {{0}};
    evaluate(call, expr->args[1], &index);
    return (int)fmin(fmax(index.v[0], 0), expr->code - 1) * limn_type_size(expr->type);
}

/* Where one component of a variable, or of a part of one, is stored. */
static double *locate(activation *call, const limn_expr *expr, int index) {
    if (expr->kind == LIMN_SWIZZLE)
        return locate(call, expr->args[0], limn_swizzle_at(expr, index));
    if (expr->kind == LIMN_INDEX)
        return locate(call, expr->args[0], element_offset(call, expr) + index);
    return call->storage + expr->variable->offset + index;
}

static void store(activation *call, const limn_expr *target, const double *value) {
    for (int i = 0; i < limn_type_size(target->type); i++)
        *locate(call, target, i) = value[i];
}

static void read_variable(activation *call, const limn_variable *variable, limn_value *out) {
    if (variable->storage == LIMN_FIXED)
        evaluate(call, variable->initial, out);
    else if (variable->storage == LIMN_PARAM)
        for (int i = 0; i < 4; i++)
            out->v[i] = call->machine->params[variable->index][i];
    else if (variable->storage != LIMN_PASS)
        copy(out->v, call->storage + variable->offset, variable->type);
}

static void read_element(activation *call, const limn_expr *expr, limn_value *out) {
    const limn_expr *whole = expr->args[0];
    if (whole->kind == LIMN_VARIABLE && whole->variable->length > 0) {
        copy(out->v, locate(call, expr, 0), expr->type);
        return;
    }
    limn_value value = {{0}};
    evaluate(call, whole, &value);
    copy(out->v, value.v + element_offset(call, expr), expr->type);
}

static void construct(activation *call, const limn_expr *expr, limn_value *out) {
    int filled = 0;
    for (int i = 0; i < expr->count; i++) {
        limn_value part = {{0}};
        evaluate(call, expr->args[i], &part);
        copy(out->v + filled, part.v, expr->args[i]->type);
        filled += limn_type_size(expr->args[i]->type);
    }
    for (; filled < limn_type_size(expr->type); filled++)
        out->v[filled] = out->v[0];
    if (expr->type < LIMN_FLOAT)
        out->v[0] = expr->type == LIMN_INT ? trunc(out->v[0]) : out->v[0] != 0;
}

static double peak_of(const limn_machine *machine, int param) {
    const limn_track *track = machine->tracks[param];
    return track ? limn_track_peak(track) : machine->params[param][0];
}

static void call_builtin(activation *call, const limn_expr *expr, limn_value *out) {
    const limn_builtin *builtin = expr->builtin;
    limn_value args[3] = {{{0}}};
    limn_type types[3] = {LIMN_FLOAT, LIMN_FLOAT, LIMN_FLOAT};
    for (int i = 0; i < expr->count; i++) {
        evaluate(call, expr->args[i], &args[i]);
        types[i] = expr->args[i]->type;
    }
    if (builtin->each)
        for (int i = 0, size = limn_type_size(expr->type); i < size; i++)
            out->v[i] =
                builtin->each(component(&args[0], types[0], i), component(&args[1], types[1], i),
                              component(&args[2], types[2], i));
    else if (builtin->whole)
        builtin->whole(args, limn_type_size(types[0]), out->v);
    else if (builtin->kind == LIMN_GIVEN)
        out->v[0] = (double)(call->machine->given >>
                                 (expr->count ? expr->args[0]->variable->index : expr->code) &
                             1);
    else if (builtin->kind == LIMN_PEAK)
        out->v[0] = peak_of(call->machine, expr->code);
    else if (types[0] == LIMN_SAMPLER && call->machine->sample)
        call->machine->sample(call->machine->user, expr->args[0]->variable->index, args[1].v,
                              out->v);
    else
        *out = (limn_value){{0}};
}

static void call_function(activation *caller, const limn_expr *expr, limn_value *out) {
    const limn_function *function = expr->function;
    double storage[LIMN_MAX_STORAGE];
    memset(storage, 0, (size_t)function->storage * sizeof *storage);
    activation call = {caller->machine, storage, {{0}}};
    for (int i = 0; i < expr->count; i++) {
        evaluate(caller, expr->args[i], out);
        copy(storage + function->args[i]->offset, out->v, function->args[i]->type);
    }
    run(&call, function->body);
    for (int i = 0; i < expr->count; i++)
        if (function->args[i]->is_out)
            store(caller, expr->args[i], storage + function->args[i]->offset);
    *out = call.result;
}

static void evaluate_operation(activation *call, const limn_expr *expr, limn_value *out) {
    const limn_operator op = (limn_operator)expr->code;
    const limn_expr *left = expr->args[0], *right = expr->args[expr->count - 1];
    limn_value a = {{0}}, b = {{0}};
    evaluate(call, left, &a);
    if ((op == LIMN_AND && a.v[0] == 0) || (op == LIMN_OR && a.v[0] != 0)) {
        out->v[0] = a.v[0];
        return;
    }
    if (expr->count == 2)
        evaluate(call, right, &b);
    combine(op, &a, left->type, &b, right->type, expr->type, out);
}

static void evaluate(activation *call, const limn_expr *expr, limn_value *out) {
    switch (expr->kind) {
    case LIMN_LITERAL:
        copy(out->v, expr->value, expr->type);
        break;
    case LIMN_VARIABLE:
        read_variable(call, expr->variable, out);
        break;
    case LIMN_FRAME_INPUT:
        copy(out->v, call->machine->frame->names[expr->code].v, expr->type);
        break;
    case LIMN_SLOT:
        copy(out->v, call->machine->slots[expr->code].v, expr->type);
        break;
    case LIMN_OPERATION:
        evaluate_operation(call, expr, out);
        break;
    case LIMN_CHOOSE:
        evaluate(call, expr->args[0], out);
        evaluate(call, expr->args[out->v[0] != 0 ? 1 : 2], out);
        break;
    case LIMN_CONSTRUCT:
        construct(call, expr, out);
        break;
    case LIMN_SWIZZLE: {
        limn_value vector = {{0}};
        evaluate(call, expr->args[0], &vector);
        for (int i = 0; i < limn_type_size(expr->type); i++)
            out->v[i] = vector.v[limn_swizzle_at(expr, i)];
        break;
    }
    case LIMN_INDEX:
        read_element(call, expr, out);
        break;
    case LIMN_BUILTIN:
        call_builtin(call, expr, out);
        break;
    case LIMN_CALL:
        call_function(call, expr, out);
        break;
    }
}

/* A specialised loop's bounds are literals, already known to end. */
static limn_stmt_kind run_loop(activation *call, const limn_stmt *loop, double bound) {
    double *counter = call->storage + loop->variable->offset;
    for (*counter = *loop->first->value; limn_compare(loop->op, *counter, bound);
         *counter += *loop->step->value) {
        const limn_stmt_kind end = run(call, loop->body);
        if (end == LIMN_RETURN)
            return end;
        if (end == LIMN_BREAK)
            break;
    }
    return LIMN_BLOCK;
}

/* Runs a list of statements. Returns the jump that cut it short, or LIMN_BLOCK. */
static limn_stmt_kind run(activation *call, const limn_stmt *stmt) {
    limn_stmt_kind end = LIMN_BLOCK;
    for (; stmt && end == LIMN_BLOCK; stmt = stmt->next) {
        limn_value value = {{0}}, old = {{0}}, result = {{0}};
        if (stmt->value)
            evaluate(call, stmt->value, &value);
        switch (stmt->kind) {
        case LIMN_DECLARE:
            copy(call->storage + stmt->variable->offset, value.v, stmt->variable->type);
            break;
        case LIMN_ASSIGN:
            evaluate(call, stmt->target, &old);
            combine(stmt->op, &old, stmt->target->type, &value,
                    stmt->value ? stmt->value->type : LIMN_VOID, stmt->target->type, &result);
            store(call, stmt->target, result.v);
            break;
        case LIMN_EVALUATE:
            break;
        case LIMN_BLOCK:
            end = run(call, stmt->body);
            break;
        case LIMN_IF:
            end = run(call, value.v[0] != 0 ? stmt->body : stmt->otherwise);
            break;
        case LIMN_FOR:
            end = run_loop(call, stmt, value.v[0]);
            break;
        default:
            call->result = value;
            end = stmt->kind;
        }
    }
    return end;
}

void limn_evaluate(const limn_machine *machine, const limn_expr *expr, limn_value *value) {
    double no_locals = 0;
    *value = (limn_value){{0}};
    evaluate(&(activation){machine, &no_locals, {{0}}}, expr, value);
}

static double *bound_value(limn_state *state, const limn_variable *argument) {
    return argument->own >= 0 ? state->own[argument->own].v : state->names[argument->standard].v;
}

void limn_run_stage(const limn_machine *machine, const limn_function *function, limn_state *state,
                    limn_value *result) {
    double storage[LIMN_MAX_STORAGE];
    memset(storage, 0, (size_t)function->storage * sizeof *storage);
    activation call = {machine, storage, {{0}}};
    for (int i = 0; i < function->arg_count; i++)
        copy(storage + function->args[i]->offset, bound_value(state, function->args[i]),
             function->args[i]->type);
    run(&call, function->body);
    for (int i = 0; i < function->arg_count; i++)
        if (function->args[i]->is_out)
            copy(bound_value(state, function->args[i]), storage + function->args[i]->offset,
                 function->args[i]->type);
    if (result)
        *result = call.result;
}
