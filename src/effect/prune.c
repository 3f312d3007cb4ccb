/* Finds what a specialised function still uses, working back from its end. */
#include "effect/program.h"

typedef struct usage {
    bool used[LIMN_MAX_VARIABLES], written[LIMN_MAX_VARIABLES];
} usage;

bool limn_has_output(const limn_expr *expr) {
    for (int i = 0; i < expr->count; i++)
        if ((expr->kind == LIMN_CALL && expr->function->args[i]->is_out) ||
            limn_has_output(expr->args[i]))
            return true;
    return false;
}

static void note(usage *use, const limn_expr *expr) {
    if (!expr)
        return;
    if (expr->kind == LIMN_VARIABLE && expr->variable->storage <= LIMN_ARGUMENT)
        use->used[expr->variable->index] = true;
    for (int i = 0; i < expr->count; i++) {
        note(use, expr->args[i]);
        if (expr->kind == LIMN_CALL && expr->function->args[i]->is_out)
            use->written[limn_root_variable(expr->args[i])->index] = true;
    }
}

static limn_stmt *reverse(limn_stmt *list) {
    limn_stmt *reversed = NULL;
    while (list) {
        limn_stmt *rest = list->next;
        list->next = reversed;
        reversed = list;
        list = rest;
    }
    return reversed;
}

static bool is_dead(const usage *use, const limn_stmt *stmt) {
    if (stmt->value && limn_has_output(stmt->value))
        return false;
    if (stmt->kind == LIMN_DECLARE)
        return !use->used[stmt->variable->index];
    const bool holds_others =
        stmt->kind == LIMN_BLOCK || stmt->kind == LIMN_IF || stmt->kind == LIMN_FOR;
    return stmt->kind == LIMN_EVALUATE || (holds_others && !stmt->body && !stmt->otherwise);
}

static limn_stmt *prune_list(usage *use, limn_stmt *list) {
    limn_stmt *kept = NULL;
    for (limn_stmt *stmt = reverse(list), *earlier; stmt; stmt = earlier) {
        earlier = stmt->next;
        stmt->otherwise = prune_list(use, stmt->otherwise);
        stmt->body = prune_list(use, stmt->body);
        if (is_dead(use, stmt))
            continue;
        note(use, stmt->value);
        note(use, stmt->target);
        if (stmt->target)
            use->written[limn_root_variable(stmt->target)->index] = true;
        stmt->next = kept;
        kept = stmt;
    }
    return kept;
}

void limn_prune(limn_function *function) {
    usage use = {{false}, {false}};
    function->body = prune_list(&use, function->body);
    const int count = function->arg_count;
    function->arg_count = 0;
    for (int i = 0; i < count; i++) {
        const limn_variable *argument = function->args[i];
        /* A helper keeps its signature, since its callers' arguments may have effects. */
        if (function->stage >= 0 && !use.used[argument->index])
            continue;
        if (argument->is_out && use.written[argument->index])
            function->written |= 1U << function->arg_count;
        function->args[function->arg_count++] = argument;
    }
}

bool limn_writes(const limn_function *function, limn_name name) {
    for (int i = 0; function && i < function->arg_count; i++)
        if (function->args[i]->standard == (int)name)
            return function->written >> i & 1;
    return false;
}
