/* Runs a kernel's steps, in loops with no calls or branches that a compiler turns into vector code.
 *
 * Lanes go in chunks. A value that is the same in all lanes fills one chunk only, and so does any
 * that is made from such values alone. */
#include "base/math.h"
#include "effect/kernel.h"

enum { CHUNK = 16 };

/* Where the system can choose at load time, there is a copy for processors with wider vectors. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif

typedef struct operand {
    const float *lanes;
    bool varies;
} operand;

static inline uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float choose(bool first, float a, float b) {
    const uint32_t mask = -(uint32_t)first;
    return float_of((bits_of(a) & mask) | (bits_of(b) & ~mask));
}

/* The sum has no room for a fraction. Right up to four million. */
static inline float nearest_whole(float x) {
    const float shifted = x + 0x1.8p23F;
    return shifted - 0x1.8p23F;
}

static inline float round_down(float x) {
    const float whole = nearest_whole(x);
    return whole - choose(whole > x, 1, 0);
}

/* To within 2e-7. */
static inline float sine(float turns) {
    const float near = turns - nearest_whole(turns);
    const float x = copysignf(0.25F - fabsf(0.25F - fabsf(near)), near) * (float)LIMN_TAU;
    const float s = x * x;
    const float tail = 1 / 5040.0F - s * (1 / 362880.0F - s * (1 / 39916800.0F));
    return x * (1 - s * (1 / 6.0F - s * (1 / 120.0F - s * tail)));
}

/* Stops short of the numbers that are too small to multiply at full speed. */
static inline float power_of_two(float exponent) {
    const float within = choose(exponent > -60, choose(exponent < 127, exponent, 127), -60);
    const float whole = nearest_whole(within), x = (within - whole) * GLM_LN2f;
    const float tail = 1 / 24.0F + x * (1 / 120.0F + x * (1 / 720.0F + x * (1 / 5040.0F)));
    const float series = 1 + x * (1 + x * (0.5F + x * (1 / 6.0F + x * tail)));
    return series * float_of((uint32_t)((int32_t)whole + 127) << 23);
}

/* The exponent, and a series for what is left, which lies between sqrt(1/2) and sqrt(2). */
static inline float log_of_two(float x) {
    const uint32_t least = 0x3f3504f3, bits = bits_of(x) + (0x3f800000 - least);
    const float rest = float_of((bits & 0x7fffff) + least);
    const float z = (rest - 1) / (rest + 1), s = z * z;
    const float series = 1 + s * (1 / 3.0F + s * (1 / 5.0F + s * (1 / 7.0F)));
    return (float)((int32_t)(bits >> 23) - 127) + z * series * (2 * GLM_LOG2Ef);
}

/* `varying` has a bit for each operand that varies. */
typedef void step_loop(float *restrict out, const float *restrict a, const float *restrict b,
                       const float *restrict c, unsigned varying, int lanes);

#define LOOP(name, formula)                                                                        \
    WIDE static void name(float *restrict out, const float *restrict a, const float *restrict b,   \
                          const float *restrict c, unsigned varying, int lanes) {                  \
        (void)b, (void)c;                                                                          \
        for (int done = 0; done < lanes; done += CHUNK, out += CHUNK) {                            \
            for (int i = 0; i < CHUNK; i++)                                                        \
                out[i] = formula;                                                                  \
            a += varying & 1 ? CHUNK : 0;                                                          \
            b += varying & 2 ? CHUNK : 0;                                                          \
            c += varying & 4 ? CHUNK : 0;                                                          \
        }                                                                                          \
    }

LOOP(loop_add, a[i] + b[i])
LOOP(loop_subtract, a[i] - b[i])
LOOP(loop_multiply, a[i] * b[i])
LOOP(loop_divide, a[i] / b[i])
LOOP(loop_multiply_add, a[i] * b[i] + c[i])
LOOP(loop_min, choose(a[i] < b[i], a[i], b[i]))
LOOP(loop_max, choose(a[i] > b[i], a[i], b[i]))
LOOP(loop_abs, fabsf(a[i]))
LOOP(loop_floor, round_down(a[i]))
LOOP(loop_fract, a[i] - round_down(a[i]))
LOOP(loop_sqrt, sqrtf(a[i]))
LOOP(loop_sine, sine(a[i]))
LOOP(loop_exp2, power_of_two(a[i]))
LOOP(loop_log2, log_of_two(a[i]))
LOOP(loop_less, choose(a[i] < b[i], 1, 0))
LOOP(loop_less_equal, choose(a[i] <= b[i], 1, 0))
LOOP(loop_equal, choose(a[i] == b[i], 1, 0))
LOOP(loop_select, choose(a[i] != 0, b[i], c[i]))
LOOP(loop_copy, a[i])

static step_loop *const loops[] = {
    loop_add,  loop_subtract, loop_multiply, loop_divide,     loop_multiply_add, loop_min,
    loop_max,  loop_abs,      loop_floor,    loop_fract,      loop_sqrt,         loop_sine,
    loop_exp2, loop_log2,     loop_less,     loop_less_equal, loop_equal,        loop_select};

static void fill_chunk(float *out, float value) {
    for (int i = 0; i < CHUNK; i++)
        out[i] = value;
}

static inline bool is_true_anywhere(operand truth, int lanes) {
    uint32_t any = 0;
    for (int i = 0; i < (truth.varies ? lanes : 1); i++)
        any |= bits_of(truth.lanes[i]);
    return any != 0;
}

/* Marks it as the same in all lanes, if it happens to be. */
static inline operand settled(operand value, int lanes) {
    uint32_t differs = 0;
    for (int i = 0; i < (value.varies ? lanes : 0); i++)
        differs |= bits_of(value.lanes[i]) ^ bits_of(value.lanes[0]);
    return (operand){value.lanes, differs != 0};
}

/* Lanes whose result is thrown away may ask for any row at all. */
static inline int offset_of(float row, float last) {
    return 4 * (int)choose(row > 0, choose(row < last, row, last), 0);
}

static inline operand fetch(const limn_kernel_call *call, int component, operand rows, int lanes,
                            float *restrict out) {
    const float *column = call->table + component, last = (float)(call->row_count - 1);
    if (!settled(rows, lanes).varies) {
        fill_chunk(out, column[offset_of(rows.lanes[0], last)]);
        return (operand){out, false};
    }
    int offsets[LIMN_LANES];
    for (int i = 0; i < lanes; i++)
        offsets[i] = offset_of(rows.lanes[i], last);
    for (int i = 0; i < lanes; i++)
        out[i] = column[offsets[i]];
    return (operand){out, true};
}

static inline operand copy(operand from, int lanes, float *restrict out) {
    loop_copy(out, from.lanes, from.lanes, from.lanes, from.varies, lanes);
    return (operand){out, from.varies};
}

static inline operand operate(limn_opcode op, operand a, operand b, operand c, int lanes,
                              float *restrict out) {
    if (op == LIMN_OP_SELECT && !a.varies) {
        const operand chosen = a.lanes[0] != 0 ? b : c;
        return copy(chosen, chosen.varies ? lanes : CHUNK, out);
    }
    const unsigned varying = a.varies | b.varies << 1 | c.varies << 2;
    loops[op](out, a.lanes, b.lanes, c.lanes, varying, varying ? lanes : CHUNK);
    return (operand){out, varying != 0};
}

float limn_operate_once(limn_opcode op, float a, float b, float c) {
    float out[CHUNK];
    const float in[3][CHUNK] = {{a}, {b}, {c}};
    loops[op](out, in[0], in[1], in[2], 0, CHUNK);
    return out[0];
}

/* For what has no loop of its own. */
static operand run_singly(const limn_kernel *kernel, const limn_kernel_step *step,
                          const operand *registers, int lanes, float *out) {
    bool varies = false;
    for (int k = 0; k < 3; k++)
        varies |= registers[step->in[k]].varies;
    for (int i = 0; i < (varies ? lanes : 1); i++) {
        double in[3], texel[4];
        for (int k = 0; k < 3; k++)
            in[k] = registers[step->in[k]].lanes[registers[step->in[k]].varies ? i : 0];
        if (step->op == LIMN_OP_SAMPLE)
            kernel->machine->sample(kernel->machine->user, step->index / 4, in, texel);
        else
            texel[0] = step->builtin->each(in[0], in[1], in[2]);
        out[i] = (float)texel[step->index % 4];
    }
    if (!varies)
        fill_chunk(out, out[0]);
    return (operand){out, varies};
}

WIDE static void run(const limn_kernel *kernel, const limn_kernel_call *call) {
    const int lanes = (call->lanes + CHUNK - 1) / CHUNK * CHUNK;
    _Alignas(64) limn_column storage[LIMN_MAX_REGISTERS];
    static const float zeros[CHUNK];
    operand registers[LIMN_MAX_REGISTERS];
    for (int i = 0; i < LIMN_MAX_REGISTERS; i++)
        registers[i] = (operand){zeros, false};
    for (int next = 0; next < kernel->step_count;) {
        const limn_kernel_step *step = &kernel->steps[next++];
        const operand a = registers[step->in[0]];
        operand *result = &registers[step->out];
        float *out = storage[step->out];
        switch (step->op) {
        case LIMN_OP_CONSTANT:
            fill_chunk(out, step->number);
            *result = (operand){out, false};
            break;
        case LIMN_OP_INPUT:
            *result = settled((operand){call->inputs[step->index], true}, lanes);
            break;
        case LIMN_OP_FETCH:
            *result = fetch(call, step->index, a, lanes, out);
            break;
        case LIMN_OP_CALL:
        case LIMN_OP_SAMPLE:
            *result = run_singly(kernel, step, registers, lanes, out);
            break;
        case LIMN_OP_SKIP:
            next = is_true_anywhere(a, lanes) ? next : step->index;
            break;
        default:
            *result =
                operate(step->op, a, registers[step->in[1]], registers[step->in[2]], lanes, out);
        }
    }
    for (int i = 0; i < kernel->output_count; i++)
        copy(registers[kernel->outputs[i]], lanes, call->outputs[i]);
}

void limn_run_kernel(const limn_kernel *kernel, const limn_kernel_call *call) {
    run(kernel, call);
}
