/* A kernel's statements: branches become choices, and loops are unrolled. */
#include "effect/kernel_scope.h"

enum { MOST_OPEN_EXITS = 9 };

/* What is left of a loop: the rest of one turn, and the turns after it. */
typedef struct rest_of_loop {
    const limn_stmt *loop, *next;
    double counter;
} rest_of_loop;

static void compile_stmt(scope *in, const limn_stmt *stmt);

/* Steps that only some lanes take. */
typedef struct branch {
    int truth, skip;
    int *before; /* the variables */
} branch;

static branch begin_branch(scope *in, int truth) {
    const size_t count = (size_t)in->count;
    int *before = limn_make(&in->steps->make, count, sizeof *before);
    memcpy(before, in->storage, count * sizeof *before);
    return (branch){
        truth, limn_steps_add(in->steps, (limn_kernel_step){LIMN_OP_SKIP, .in = {truth}}), before};
}

/* The other lanes get back what their variables held. */
static void end_branch(scope *in, branch taken) {
    in->steps->items[taken.skip].index = (int)in->steps->count;
    for (int i = 0; i < in->count; i++)
        in->storage[i] = limn_steps_operate(in->steps, LIMN_OP_SELECT, taken.truth, in->storage[i],
                                            taken.before[i]);
}

void limn_kernel_statements(scope *in, const limn_stmt *stmt) {
    const int before = *in->jump;
    for (; stmt && *in->jump == before; stmt = stmt->next)
        compile_stmt(in, stmt);
    if (!stmt)
        return;
    /* The rest is for the lanes that have not jumped. */
    const branch rest = begin_branch(in, negation(in, *in->jump));
    limn_kernel_statements(in, stmt);
    end_branch(in, rest);
}

static void compile_if(scope *in, const limn_stmt *stmt) {
    const int truth = limn_kernel_value(in, stmt->value).at[0];
    branch side = begin_branch(in, truth);
    limn_kernel_statements(in, stmt->body);
    end_branch(in, side);
    if (!stmt->otherwise)
        return;
    side = begin_branch(in, negation(in, truth));
    limn_kernel_statements(in, stmt->otherwise);
    end_branch(in, side);
}

static bool is_exit(const limn_stmt *stmt) {
    return stmt->kind == LIMN_IF && stmt->body && stmt->body->kind == LIMN_BREAK &&
           !stmt->otherwise;
}

/* All that follows an exit is one branch, so that one skip ends the loop. Open branches hold on to
 * registers, so it stops after some exits. Returns the truth of there being more to do. */
static int compile_turns(scope *in, rest_of_loop *rest, int exits) {
    const limn_stmt *loop = rest->loop;
    while (limn_compare(loop->op, rest->counter, *loop->value->value)) {
        in->storage[loop->variable->offset] = limn_steps_constant(in->steps, rest->counter);
        for (; rest->next && !is_exit(rest->next); rest->next = rest->next->next)
            compile_stmt(in, rest->next);
        if (rest->next && exits == 0)
            return limn_steps_constant(in->steps, 1);
        if (rest->next) {
            const branch on =
                begin_branch(in, negation(in, limn_kernel_value(in, rest->next->value).at[0]));
            rest->next = rest->next->next;
            const int more = compile_turns(in, rest, exits - 1);
            end_branch(in, on);
            return limn_steps_operate(in->steps, LIMN_OP_SELECT, on.truth, more, 0);
        }
        *rest = (rest_of_loop){loop, loop->body, rest->counter + *loop->step->value};
    }
    return 0;
}

/* Whether a list returns; or, unless it is an inner loop's, breaks or continues. */
static bool jumps_out(const limn_stmt *stmt, bool is_inner) {
    for (; stmt; stmt = stmt->next)
        if (stmt->kind == LIMN_RETURN || (stmt->kind > LIMN_RETURN && !is_inner) ||
            jumps_out(stmt->body, is_inner || stmt->kind == LIMN_FOR) ||
            jumps_out(stmt->otherwise, is_inner))
            return true;
    return false;
}

static bool jumps_only_by_exits(const limn_stmt *loop) {
    for (const limn_stmt *stmt = loop->body; stmt; stmt = stmt->next) {
        limn_stmt alone = *stmt;
        alone.next = NULL;
        if (!is_exit(stmt) && jumps_out(&alone, false))
            return false;
    }
    return true;
}

/* The lanes that took this kind of jump go on from here. */
static void land(scope *in, limn_stmt_kind kind) {
    const int took = binary(in, LIMN_OP_EQUAL, *in->jump, limn_steps_constant(in->steps, kind));
    *in->jump = limn_steps_operate(in->steps, LIMN_OP_SELECT, took, 0, *in->jump);
}

static void compile_jumping_loop(scope *in, const limn_stmt *loop) {
    for (rest_of_loop rest = {loop, .counter = *loop->first->value};
         limn_compare(loop->op, rest.counter, *loop->value->value);
         rest.counter += *loop->step->value) {
        in->storage[loop->variable->offset] = limn_steps_constant(in->steps, rest.counter);
        const branch turn = begin_branch(in, negation(in, *in->jump));
        limn_kernel_statements(in, loop->body);
        land(in, LIMN_CONTINUE);
        end_branch(in, turn);
    }
    land(in, LIMN_BREAK);
}

static void compile_loop(scope *in, const limn_stmt *loop) {
    if (!jumps_only_by_exits(loop)) {
        compile_jumping_loop(in, loop);
        return;
    }
    rest_of_loop rest = {loop, loop->body, *loop->first->value};
    for (int more = compile_turns(in, &rest, MOST_OPEN_EXITS); more != 0;) {
        const branch on = begin_branch(in, more);
        more = compile_turns(in, &rest, MOST_OPEN_EXITS);
        end_branch(in, on);
        more = limn_steps_operate(in->steps, LIMN_OP_SELECT, on.truth, more, 0);
    }
}

static void compile_stmt(scope *in, const limn_stmt *stmt) {
    in->steps->make.place = stmt->place;
    switch (stmt->kind) {
    case LIMN_DECLARE:
        put(in, stmt->variable, stmt->value ? limn_kernel_value(in, stmt->value) : (value){{0}});
        break;
    case LIMN_ASSIGN:
        limn_kernel_assign(in, stmt);
        break;
    case LIMN_EVALUATE:
        limn_kernel_value(in, stmt->value);
        break;
    case LIMN_BLOCK:
        limn_kernel_statements(in, stmt->body);
        break;
    case LIMN_IF:
        compile_if(in, stmt);
        break;
    case LIMN_FOR:
        compile_loop(in, stmt);
        break;
    default:
        if (stmt->value)
            memcpy(in->result, limn_kernel_value(in, stmt->value).at, sizeof(value));
        *in->jump = limn_steps_constant(in->steps, stmt->kind);
    }
}
