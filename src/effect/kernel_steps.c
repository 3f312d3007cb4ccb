#include "effect/kernel_steps.h"

#include "base/math.h"

enum { MOST_STEPS = 1 << 20 };

int limn_steps_add(limn_steps *steps, limn_kernel_step step) {
    if (steps->count == MOST_STEPS)
        limn_refuse(&steps->make, steps->make.place, "this takes over %d steps", MOST_STEPS);
    if (!LIMN_PUSH(steps->items, steps->count, steps->capacity, step, NULL))
        limn_give_up(&steps->make, LIMN_ERROR_MEMORY);
    return (int)steps->count - 1;
}

int limn_steps_constant(limn_steps *steps, double number) {
    if (number == 0)
        return 0;
    return limn_steps_add(steps, (limn_kernel_step){LIMN_OP_CONSTANT, .number = (float)number});
}

static bool is_one(const limn_steps *steps, int value) {
    return steps->items[value].op == LIMN_OP_CONSTANT && steps->items[value].number == 1;
}

static bool is_constant(const limn_steps *steps, int value) {
    return steps->items[value].op == LIMN_OP_CONSTANT;
}

int limn_steps_operate(limn_steps *steps, limn_opcode op, int a, int b, int c) {
    if (op == LIMN_OP_SELECT && is_constant(steps, a))
        return a ? b : c;
    if (is_constant(steps, a) && is_constant(steps, b) && is_constant(steps, c)) {
        const limn_kernel_step *items = steps->items;
        return limn_steps_constant(
            steps, limn_operate_once(op, items[a].number, items[b].number, items[c].number));
    }
    if (op == LIMN_OP_MULTIPLY && (a == 0 || is_one(steps, b)))
        return a;
    if (op == LIMN_OP_MULTIPLY && (b == 0 || is_one(steps, a)))
        return b;
    if (op == LIMN_OP_SELECT && b == c)
        return b;
    if (op == LIMN_OP_ADD && (a == 0 || b == 0))
        return a + b;
    if (op == LIMN_OP_ADD) {
        const bool is_first = steps->items[b].op != LIMN_OP_MULTIPLY;
        const limn_kernel_step product = steps->items[is_first ? a : b];
        if (product.op == LIMN_OP_MULTIPLY)
            return limn_steps_operate(steps, LIMN_OP_MULTIPLY_ADD, product.in[0], product.in[1],
                                      is_first ? b : a);
    }
    return limn_steps_add(steps, (limn_kernel_step){op, .in = {a, b, c}});
}

static int unary(limn_steps *steps, limn_opcode op, int a) {
    return limn_steps_operate(steps, op, a, 0, 0);
}

static int binary(limn_steps *steps, limn_opcode op, int a, int b) {
    return limn_steps_operate(steps, op, a, b, 0);
}

static int scaled(limn_steps *steps, int a, double factor) {
    return binary(steps, LIMN_OP_MULTIPLY, a, limn_steps_constant(steps, factor));
}

static int smoothstep(limn_steps *steps, int from, int to, int x) {
    const int along = binary(steps, LIMN_OP_SUBTRACT, x, from);
    const int share =
        binary(steps, LIMN_OP_DIVIDE, along, binary(steps, LIMN_OP_SUBTRACT, to, from));
    const int t = limn_steps_call(steps, "clamp", share, 0, limn_steps_constant(steps, 1));
    const int three = limn_steps_constant(steps, 3);
    const int ease = binary(steps, LIMN_OP_ADD, three, scaled(steps, t, -2));
    return binary(steps, LIMN_OP_MULTIPLY, binary(steps, LIMN_OP_MULTIPLY, t, t), ease);
}

int limn_steps_call(limn_steps *steps, const char *name, int a, int b, int c) {
    static const struct {
        const char *name;
        limn_opcode op;
    } direct[] = {{"min", LIMN_OP_MIN},     {"max", LIMN_OP_MAX},     {"abs", LIMN_OP_ABS},
                  {"floor", LIMN_OP_FLOOR}, {"fract", LIMN_OP_FRACT}, {"sqrt", LIMN_OP_SQRT},
                  {"exp2", LIMN_OP_EXP2},   {"log2", LIMN_OP_LOG2},   {"step", LIMN_OP_LESS_EQUAL}};
    for (size_t i = 0; i < LIMN_COUNT(direct); i++)
        if (strcmp(name, direct[i].name) == 0)
            return binary(steps, direct[i].op, a, b);
    if (strcmp(name, "degrees") == 0)
        return scaled(steps, a, 360 / LIMN_TAU);
    if (strcmp(name, "radians") == 0)
        return scaled(steps, a, LIMN_TAU / 360);
    if (strcmp(name, "sin") == 0 || strcmp(name, "cos") == 0) {
        const int lead = limn_steps_constant(steps, *name == 'c' ? 0.25 : 0);
        return unary(steps, LIMN_OP_SINE,
                     binary(steps, LIMN_OP_ADD, scaled(steps, a, 1 / LIMN_TAU), lead));
    }
    if (strcmp(name, "exp") == 0)
        return unary(steps, LIMN_OP_EXP2, scaled(steps, a, GLM_LOG2E));
    if (strcmp(name, "log") == 0)
        return scaled(steps, unary(steps, LIMN_OP_LOG2, a), GLM_LN2);
    if (strcmp(name, "pow") == 0)
        return unary(steps, LIMN_OP_EXP2,
                     binary(steps, LIMN_OP_MULTIPLY, unary(steps, LIMN_OP_LOG2, a), b));
    if (strcmp(name, "inversesqrt") == 0) {
        const int root = unary(steps, LIMN_OP_SQRT, a);
        return binary(steps, LIMN_OP_DIVIDE, limn_steps_constant(steps, 1), root);
    }
    if (strcmp(name, "clamp") == 0)
        return binary(steps, LIMN_OP_MIN, binary(steps, LIMN_OP_MAX, a, b), c);
    if (strcmp(name, "mod") == 0) {
        const int times = unary(steps, LIMN_OP_FLOOR, binary(steps, LIMN_OP_DIVIDE, a, b));
        return binary(steps, LIMN_OP_SUBTRACT, a, binary(steps, LIMN_OP_MULTIPLY, times, b));
    }
    if (strcmp(name, "smoothstep") == 0)
        return smoothstep(steps, a, b, c);
    if (strcmp(name, "mix") == 0)
        return limn_steps_operate(steps, LIMN_OP_MULTIPLY_ADD,
                                  binary(steps, LIMN_OP_SUBTRACT, b, a), c, a);
    return -1;
}

/* For each value, the last step that reads it; 0 if none does. A skip counts as its own reader, if
 * anything that it skips is needed. */
static int *find_last_reads(limn_steps *steps, const int *outputs, int output_count) {
    const int count = (int)steps->count;
    int *last = limn_make(&steps->make, steps->count, sizeof *last);
    for (int i = 0; i < output_count; i++)
        last[outputs[i]] = count;
    for (int i = count - 1, next_needed = count; i > 0; i--) {
        const limn_kernel_step *step = &steps->items[i];
        if (step->op == LIMN_OP_SKIP && next_needed < step->index)
            last[i] = i;
        if (last[i] == 0)
            continue;
        next_needed = i;
        for (int k = 0; k < 3; k++)
            if (last[step->in[k]] == 0)
                last[step->in[k]] = i;
    }
    return last;
}

/* The first register whose value has been read for the last time before this step. */
static int free_register(limn_steps *steps, const int *busy_until, int step) {
    for (int i = 1; i < LIMN_MAX_REGISTERS; i++)
        if (busy_until[i] < step)
            return i;
    limn_refuse(&steps->make, steps->make.place, "this keeps over %d numbers at once",
                LIMN_MAX_REGISTERS);
}

const limn_kernel *limn_steps_finish(limn_steps *steps, const int *outputs, int output_count,
                                     limn_arena *arena) {
    const int *last = find_last_reads(steps, outputs, output_count);
    int *kept_before = limn_make(&steps->make, steps->count + 1, sizeof *kept_before);
    for (size_t i = 1; i < steps->count; i++)
        kept_before[i + 1] = kept_before[i] + (last[i] != 0);
    limn_kernel *kernel = limn_arena_alloc(arena, 1, sizeof *kernel);
    limn_kernel_step *kept = limn_arena_alloc(arena, kept_before[steps->count], sizeof *kept);
    if (!kernel || !kept)
        limn_give_up(&steps->make, LIMN_ERROR_MEMORY);
    *kernel = (limn_kernel){kept_before[steps->count], kept, steps->machine,
                            .output_count = output_count};

    int busy_until[LIMN_MAX_REGISTERS] = {0};
    for (int i = 1; i < (int)steps->count; i++) {
        limn_kernel_step *step = &steps->items[i];
        if (last[i] == 0)
            continue;
        step->out = free_register(steps, busy_until, i);
        busy_until[step->out] = last[i];
        *kept = *step;
        for (int k = 0; k < 3; k++)
            kept->in[k] = steps->items[step->in[k]].out;
        if (step->op == LIMN_OP_SKIP)
            kept->index = kept_before[step->index];
        kept++;
    }
    for (int i = 0; i < output_count; i++)
        kernel->outputs[i] = steps->items[outputs[i]].out;
    return kernel;
}
