/* Walks a function as the evaluator does, but makes a step where that would work out a number. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "effect/kernel_scope.h"

static _Noreturn void refuse(scope *in, limn_place place, const char *what) {
    limn_refuse(&in->steps->make, place, "%s cannot be unrolled into plain steps", what);
}

static int toward_zero(scope *in, int a) {
    const int size = binary(in, LIMN_OP_FLOOR, binary(in, LIMN_OP_ABS, a, 0), 0);
    const int is_negative = binary(in, LIMN_OP_LESS, a, 0);
    return limn_steps_operate(in->steps, LIMN_OP_SELECT, is_negative,
                              binary(in, LIMN_OP_SUBTRACT, 0, size), size);
}

/* A scalar stands for every component. */
static value spread(value from, limn_type type) {
    for (int i = 1; type <= LIMN_FLOAT && i < 16; i++)
        from.at[i] = from.at[0];
    return from;
}

static int operate(scope *in, limn_operator op, int a, int b) {
    static const limn_opcode codes[LIMN_OPERATOR_COUNT] = {[LIMN_ADD] = LIMN_OP_ADD,
                                                           [LIMN_SUBTRACT] = LIMN_OP_SUBTRACT,
                                                           [LIMN_MULTIPLY] = LIMN_OP_MULTIPLY,
                                                           [LIMN_DIVIDE] = LIMN_OP_DIVIDE,
                                                           [LIMN_LESS] = LIMN_OP_LESS,
                                                           [LIMN_LESS_EQUAL] = LIMN_OP_LESS_EQUAL,
                                                           [LIMN_EQUAL] = LIMN_OP_EQUAL,
                                                           [LIMN_AND] = LIMN_OP_MULTIPLY,
                                                           [LIMN_OR] = LIMN_OP_MAX};
    switch (op) {
    case LIMN_SET:
        return b;
    case LIMN_GREATER:
        return binary(in, LIMN_OP_LESS, b, a);
    case LIMN_GREATER_EQUAL:
        return binary(in, LIMN_OP_LESS_EQUAL, b, a);
    case LIMN_NOT_EQUAL:
        return negation(in, binary(in, LIMN_OP_EQUAL, a, b));
    case LIMN_NEGATE:
        return binary(in, LIMN_OP_SUBTRACT, 0, a);
    case LIMN_NOT:
        return negation(in, a);
    default:
        return binary(in, codes[op], a, b);
    }
}

static value matrix_product(scope *in, const limn_expr *left, const limn_expr *right,
                            limn_type type) {
    const value a = limn_kernel_value(in, left), b = limn_kernel_value(in, right);
    const int side = limn_matrix_side(limn_is_matrix(left->type) ? left->type : right->type);
    const int rows = limn_is_matrix(left->type) ? side : 1;
    value out = {{0}};
    for (int i = 0; i < limn_type_size(type); i++)
        for (int k = 0; k < side; k++)
            out.at[i] = binary(
                in, LIMN_OP_ADD, out.at[i],
                binary(in, LIMN_OP_MULTIPLY, a.at[k * rows + i % rows], b.at[i / rows * side + k]));
    return out;
}

static value combine(scope *in, limn_operator op, const limn_expr *left, const limn_expr *right,
                     limn_type type) {
    if (op == LIMN_MULTIPLY && left->type > LIMN_FLOAT && right->type > LIMN_FLOAT &&
        (limn_is_matrix(left->type) || limn_is_matrix(right->type)))
        return matrix_product(in, left, right, type);
    value a = spread(limn_kernel_value(in, left), left->type);
    const value b = right == left ? a : spread(limn_kernel_value(in, right), right->type);
    for (int i = 0; i < limn_type_size(type); i++)
        a.at[i] = operate(in, op, a.at[i], b.at[i]);
    if (op == LIMN_DIVIDE && type == LIMN_INT)
        a.at[0] = toward_zero(in, a.at[0]);
    return a;
}

static int dot(scope *in, const value *a, const value *b, int size) {
    int sum = 0;
    for (int i = 0; i < size; i++)
        sum = binary(in, LIMN_OP_ADD, sum, binary(in, LIMN_OP_MULTIPLY, a->at[i], b->at[i]));
    return sum;
}

static int refract(scope *in, const value *args, int i) {
    const int ratio = args[2].at[0], one = limn_steps_constant(in->steps, 1);
    const int cosine = binary(in, LIMN_OP_MULTIPLY, ratio, dot(in, args, args + 1, 3));
    const int lost = binary(in, LIMN_OP_SUBTRACT, one, binary(in, LIMN_OP_MULTIPLY, ratio, ratio));
    const int square = binary(in, LIMN_OP_ADD, lost, binary(in, LIMN_OP_MULTIPLY, cosine, cosine));
    const int bend = binary(in, LIMN_OP_ADD, cosine, binary(in, LIMN_OP_SQRT, square, 0));
    const int bent = binary(in, LIMN_OP_SUBTRACT, binary(in, LIMN_OP_MULTIPLY, ratio, args->at[i]),
                            binary(in, LIMN_OP_MULTIPLY, bend, args[1].at[i]));
    return limn_steps_operate(in->steps, LIMN_OP_SELECT, binary(in, LIMN_OP_LESS, square, 0), 0,
                              bent);
}

/* One component of a function of whole vectors; -1 if there is no such function. */
static int call_whole(scope *in, const char *name, const value *args, int size, int i) {
    if (strcmp(name, "limn_emitter_row") == 0)
        return limn_steps_add(in->steps,
                              (limn_kernel_step){LIMN_OP_FETCH, .in = {args->at[0]}, .index = i});
    if (strcmp(name, "dot") == 0)
        return dot(in, args, args + 1, size);
    if (strcmp(name, "length") == 0)
        return binary(in, LIMN_OP_SQRT, dot(in, args, args, size), 0);
    if (strcmp(name, "distance") == 0) {
        value apart = {{0}};
        for (int k = 0; k < size; k++)
            apart.at[k] = binary(in, LIMN_OP_SUBTRACT, args[0].at[k], args[1].at[k]);
        return call_whole(in, "length", &apart, size, 0);
    }
    if (strcmp(name, "normalize") == 0)
        return binary(in, LIMN_OP_DIVIDE, args->at[i], call_whole(in, "length", args, size, 0));
    if (strcmp(name, "faceforward") == 0) {
        const int faces = binary(in, LIMN_OP_LESS, dot(in, args + 1, args + 2, size), 0);
        return limn_steps_operate(in->steps, LIMN_OP_SELECT, faces, args->at[i],
                                  binary(in, LIMN_OP_SUBTRACT, 0, args->at[i]));
    }
    if (strcmp(name, "reflect") == 0) {
        const int along =
            binary(in, LIMN_OP_MULTIPLY, dot(in, args, args + 1, size), args[1].at[i]);
        return binary(in, LIMN_OP_SUBTRACT, args->at[i], binary(in, LIMN_OP_ADD, along, along));
    }
    if (strcmp(name, "refract") == 0)
        return refract(in, args, i);
    if (strcmp(name, "cross") != 0)
        return -1;
    const int *a = args[0].at, *b = args[1].at, j = (i + 1) % 3, k = (i + 2) % 3;
    const int first = binary(in, LIMN_OP_MULTIPLY, a[j], b[k]);
    return binary(in, LIMN_OP_SUBTRACT, first, binary(in, LIMN_OP_MULTIPLY, a[k], b[j]));
}

static value constant(scope *in, const double *numbers, limn_type type) {
    value out = {{0}};
    for (int i = 0; i < limn_type_size(type); i++)
        out.at[i] = limn_steps_constant(in->steps, numbers[i]);
    return out;
}

/* Something that is the same in all lanes, as the machine has it now. */
static value look_up(scope *in, const limn_expr *expr) {
    if (in->steps->resolve)
        return in->steps->resolve(in->steps->user, expr, (value){{0}});
    if (!in->steps->machine)
        refuse(in, expr->place, "a parameter");
    limn_value now;
    limn_evaluate(in->steps->machine, expr, &now);
    return constant(in, now.v, expr->type);
}

static value read_texture(scope *in, const limn_expr *call) {
    const limn_machine *machine = in->steps->machine;
    if (!machine)
        refuse(in, call->place, "a texture");
    const value uv = limn_kernel_value(in, call->args[1]);
    const limn_kernel_step u = in->steps->items[uv.at[0]], v = in->steps->items[uv.at[1]];
    const int param = call->args[0]->variable->index;
    if (u.op == LIMN_OP_CONSTANT && v.op == LIMN_OP_CONSTANT) {
        double texel[4];
        machine->sample(machine->user, param, (double[]){u.number, v.number}, texel);
        return constant(in, texel, LIMN_VEC4);
    }
    value out = {{0}};
    for (int i = 0; i < 4; i++)
        out.at[i] =
            limn_steps_add(in->steps, (limn_kernel_step){LIMN_OP_SAMPLE, .in = {uv.at[0], uv.at[1]},
                                                         .index = 4 * param + i});
    return out;
}

static int call_each(scope *in, const limn_builtin *builtin, int a, int b, int c) {
    const int out = limn_steps_call(in->steps, builtin->name, a, b, c);
    if (out >= 0)
        return out;
    return limn_steps_add(in->steps,
                          (limn_kernel_step){LIMN_OP_CALL, .in = {a, b, c}, .builtin = builtin});
}

static value call_builtin(scope *in, const limn_expr *call) {
    const char *name = call->builtin->name;
    const limn_builtin_kind kind = call->builtin->kind;
    const bool is_read = kind == LIMN_TEXTURE || kind == LIMN_TEXTURE_LOD;
    if (in->steps->resolve && (is_read || (kind >= LIMN_PHASE && kind <= LIMN_CYCLES)))
        return in->steps->resolve(in->steps->user, call,
                                  limn_kernel_value(in, call->args[is_read]));
    if (is_read)
        return read_texture(in, call);
    if (kind == LIMN_GIVEN || kind == LIMN_PEAK)
        return look_up(in, call);
    value args[3] = {{{0}}}, out = {{0}};
    for (int i = 0; i < call->count; i++)
        args[i] = spread(limn_kernel_value(in, call->args[i]), call->args[i]->type);
    for (int i = 0; i < limn_type_size(call->type); i++) {
        if (call->builtin->each)
            out.at[i] = call_each(in, call->builtin, args[0].at[i], args[1].at[i], args[2].at[i]);
        else
            out.at[i] = call_whole(in, name, args, limn_type_size(call->args[0]->type), i);
        if (out.at[i] < 0)
            refuse(in, call->place, name);
    }
    return out;
}

/* The start of an element, kept inside its whole. */
static int element_offset(scope *in, const limn_expr *expr) {
    const int index = limn_kernel_value(in, expr->args[1]).at[0];
    const limn_kernel_step *step = &in->steps->items[index];
    if (step->op != LIMN_OP_CONSTANT)
        refuse(in, expr->place, "an index that varies");
    return (int)fminf(fmaxf(step->number, 0), (float)expr->code - 1) * limn_type_size(expr->type);
}

static int *locate(scope *in, const limn_expr *expr, int index) {
    if (expr->kind == LIMN_INDEX)
        return locate(in, expr->args[0], element_offset(in, expr) + index);
    if (expr->kind == LIMN_SWIZZLE)
        return locate(in, expr->args[0], limn_swizzle_at(expr, index));
    if (expr->kind != LIMN_VARIABLE || expr->variable->storage > LIMN_ARGUMENT)
        refuse(in, expr->place, "a part of a result");
    return in->storage + expr->variable->offset + index;
}

static void store(scope *in, const limn_expr *target, const int *components) {
    for (int i = 0; i < limn_type_size(target->type); i++)
        *locate(in, target, i) = components[i];
}

void limn_kernel_assign(scope *in, const limn_stmt *stmt) {
    store(in, stmt->target,
          combine(in, stmt->op, stmt->target, stmt->value, stmt->target->type).at);
}

static scope enter(limn_steps *steps, const limn_function *function) {
    const int count = function->storage + 1 + 16;
    int *storage = limn_make(&steps->make, (size_t)count, sizeof *storage);
    int *jump = storage + function->storage;
    return (scope){steps, function, count, storage, jump, jump + 1};
}

static value call_function(scope *caller, const limn_expr *call) {
    const limn_function *function = call->function;
    scope in = enter(caller->steps, function);
    for (int i = 0; i < call->count; i++)
        put(&in, function->args[i], limn_kernel_value(caller, call->args[i]));
    limn_kernel_statements(&in, function->body);
    for (int i = 0; i < call->count; i++)
        if (function->args[i]->is_out)
            store(caller, call->args[i], in.storage + function->args[i]->offset);
    value result;
    memcpy(result.at, in.result, sizeof result.at);
    return result;
}

static value construct(scope *in, const limn_expr *expr) {
    value out = {{0}};
    int filled = 0;
    for (int i = 0; i < expr->count; i++) {
        const value part = limn_kernel_value(in, expr->args[i]);
        for (int k = 0; k < limn_type_size(expr->args[i]->type) && filled < 16; k++)
            out.at[filled++] = part.at[k];
    }
    if (expr->type == LIMN_INT)
        out.at[0] = toward_zero(in, out.at[0]);
    else if (expr->type == LIMN_BOOL)
        out.at[0] = negation(in, negation(in, out.at[0]));
    return filled == 1 ? spread(out, LIMN_FLOAT) : out;
}

static value choose(scope *in, const limn_expr *expr) {
    const int truth = limn_kernel_value(in, expr->args[0]).at[0];
    value first = limn_kernel_value(in, expr->args[1]);
    const value second = limn_kernel_value(in, expr->args[2]);
    for (int i = 0; i < limn_type_size(expr->type); i++)
        first.at[i] =
            limn_steps_operate(in->steps, LIMN_OP_SELECT, truth, first.at[i], second.at[i]);
    return first;
}

value limn_kernel_value(scope *in, const limn_expr *expr) {
    value out = {{0}};
    switch (expr->kind) {
    case LIMN_LITERAL:
        return constant(in, expr->value, expr->type);
    case LIMN_SLOT:
    case LIMN_FRAME_INPUT:
        return look_up(in, expr);
    case LIMN_OPERATION:
        return combine(in, (limn_operator)expr->code, expr->args[0], expr->args[expr->count - 1],
                       expr->type);
    case LIMN_CHOOSE:
        return choose(in, expr);
    case LIMN_CONSTRUCT:
        return construct(in, expr);
    case LIMN_SWIZZLE: {
        const value vector = limn_kernel_value(in, expr->args[0]);
        for (int i = 0; i < limn_type_size(expr->type); i++)
            out.at[i] = vector.at[limn_swizzle_at(expr, i)];
        return out;
    }
    case LIMN_BUILTIN:
        return call_builtin(in, expr);
    case LIMN_CALL:
        return call_function(in, expr);
    default:
        if (expr->kind == LIMN_VARIABLE && expr->variable->storage > LIMN_ARGUMENT)
            return look_up(in, expr);
        for (int i = 0; i < limn_type_size(expr->type); i++)
            out.at[i] = *locate(in, expr, i);
        return out;
    }
}

static value *bound_to(const limn_variable *argument, value *names, value *own) {
    return argument->own >= 0 ? &own[argument->own] : &names[argument->standard];
}

void limn_steps_stage(limn_steps *steps, const limn_function *function, value *names, value *own) {
    scope in = enter(steps, function);
    for (int i = 0; i < function->arg_count; i++)
        put(&in, function->args[i], *bound_to(function->args[i], names, own));
    limn_kernel_statements(&in, function->body);
    for (int i = 0; i < function->arg_count; i++) {
        const limn_variable *argument = function->args[i];
        if (argument->is_out)
            memcpy(bound_to(argument, names, own)->at, in.storage + argument->offset,
                   limn_type_size(argument->type) * sizeof(int));
    }
}

static int add_outputs(scope *in, int *outputs, int count, const int *components, limn_type type) {
    const int size = type == LIMN_VOID ? 0 : limn_type_size(type);
    if (count + size > LIMN_MAX_OUTPUTS)
        refuse(in, in->function->place, "a function with so many results");
    memcpy(outputs + count, components, size * sizeof *outputs);
    return count + size;
}

static const limn_kernel *compile_whole(limn_steps *steps, const limn_function *function,
                                        uint32_t wanted, limn_arena *arena) {
    limn_steps_add(steps, (limn_kernel_step){.op = LIMN_OP_CONSTANT});
    scope in = enter(steps, function);
    for (int i = 0, inputs = 0; i < function->arg_count; i++) {
        const limn_variable *argument = function->args[i];
        for (int k = 0; argument->is_in && k < limn_type_size(argument->type); k++)
            in.storage[argument->offset + k] =
                limn_steps_add(steps, (limn_kernel_step){LIMN_OP_INPUT, .index = inputs++});
    }
    limn_kernel_statements(&in, function->body);
    int outputs[LIMN_MAX_OUTPUTS];
    int count = add_outputs(&in, outputs, 0, in.result, function->type);
    for (int i = 0; i < function->arg_count; i++)
        if (function->args[i]->is_out && wanted >> i & 1)
            count = add_outputs(&in, outputs, count, in.storage + function->args[i]->offset,
                                function->args[i]->type);
    return limn_steps_finish(steps, outputs, count, arena);
}

static const limn_kernel *try_compile(limn_steps *steps, const limn_function *function,
                                      uint32_t wanted, limn_arena *arena) {
    if (setjmp(steps->make.escape))
        return NULL;
    return compile_whole(steps, function, wanted, arena);
}

const limn_kernel *limn_compile_kernel(const limn_function *function, const limn_machine *machine,
                                       uint32_t wanted, limn_arena *arena, limn_error *error) {
    limn_arena scratch = {0};
    limn_steps steps = {.make = {&scratch, error, .place = function->place}, .machine = machine};
    const limn_kernel *kernel = try_compile(&steps, function, wanted, arena);
    free(steps.items);
    limn_arena_free(&scratch);
    return kernel;
}
