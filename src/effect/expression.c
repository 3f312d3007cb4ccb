/* The grammar of expressions. */
#include "effect/parser.h"

static int parse_arguments(limn_parser *parser, const limn_expr **args) {
    int count = 0;
    limn_expect_token(parser, "(");
    if (limn_accept(parser, ")"))
        return 0;
    do {
        if (count == LIMN_MAX_ARGS)
            limn_refuse_here(parser, "a call takes at most %d arguments", LIMN_MAX_ARGS);
        args[count++] = limn_parse_expr(parser);
    } while (limn_accept(parser, ","));
    limn_expect_token(parser, ")");
    return count;
}

static bool is_misspelt_argument(const limn_function *function, const char *name) {
    for (int i = 0; i < function->arg_count; i++) {
        limn_nearest nearest = {.wrong = function->args[i]->name};
        limn_nearest_offer(&nearest, name);
        if (function->args[i]->is_stand_in && function->args[i]->standard < 0 && *nearest.best)
            return true;
    }
    return false;
}

/* A standard name that the signature lacks is reported once, and then taken as if it had it. */
static const limn_variable *take_unlisted(limn_parser *parser, const limn_token *token, int name) {
    const limn_type type = limn_names[name].info.type;
    if (parser->unlisted[name])
        return parser->unlisted[name];
    if (!is_misspelt_argument(parser->function, token->text))
        limn_report(&parser->make, token->place,
                    "to use '%s', add `%s%s %s` to the function's signature", token->text,
                    token == parser->statement ? "inout " : "", limn_type_name(type), token->text);
    parser->unlisted[name] = limn_stand_in(parser, token->text, type);
    parser->scope_count--;
    return parser->unlisted[name];
}

static const limn_variable *find_variable(limn_parser *parser, const limn_token *token) {
    const limn_variable *variable = limn_find_variable(parser, token->text);
    if (variable && variable->storage == LIMN_GLOBAL)
        return limn_carry(parser, variable);
    if (variable && variable->type != LIMN_VOID)
        return variable;
    limn_refuse_foreign(parser, token);
    const int standard = limn_find_name(token->text);
    if (standard >= 0 && parser->function)
        return take_unlisted(parser, token, standard);
    limn_report_unknown(parser, token);
    limn_abandon(&parser->make);
}

static const limn_expr *parse_variable(limn_parser *parser, const limn_token *token) {
    const limn_variable *variable = find_variable(parser, token);
    if (variable->length && limn_peek(parser, ".") &&
        strcmp(parser->token->next->text, "length") == 0) {
        static const char *const words[] = {".", "length", "(", ")"};
        for (size_t i = 0; i < LIMN_COUNT(words); i++)
            limn_expect_token(parser, words[i]);
        return limn_make_literal(&parser->make, LIMN_INT, &(double){variable->length});
    }
    if (variable->length && !limn_peek(parser, "["))
        limn_refuse_here(parser, "'%s' is an array; use one element at a time", variable->name);
    if (variable->storage == LIMN_PARAM && !variable->length && parser->function)
        parser->function->params |= (uint64_t)1 << variable->index;
    return limn_make_variable(&parser->make, variable);
}

static const limn_expr *parse_primary(limn_parser *parser) {
    limn_type type = LIMN_VOID;
    const bool is_type = limn_peek_type(parser, &type);
    const limn_token *token = limn_take(parser);
    if (token->kind == LIMN_TOKEN_INT || token->kind == LIMN_TOKEN_FLOAT)
        return limn_make_literal(
            &parser->make, token->kind == LIMN_TOKEN_INT ? LIMN_INT : LIMN_FLOAT, &token->number);
    if (strcmp(token->text, "(") == 0) {
        const limn_expr *inner = limn_parse_expr(parser);
        limn_expect_token(parser, ")");
        return inner;
    }
    if (token->kind != LIMN_TOKEN_NAME)
        limn_refuse_here(parser, "expected a value, not '%s'", token->text);
    const bool truth = strcmp(token->text, "true") == 0;
    if (truth || strcmp(token->text, "false") == 0)
        return limn_make_literal(&parser->make, LIMN_BOOL, &(double){truth});
    if (!is_type && !limn_peek(parser, "("))
        return parse_variable(parser, token);

    if (!is_type && !limn_find_builtin(token->text) &&
        !limn_find_function(parser->effect->functions, token->text))
        limn_refuse_foreign(parser, token);
    const limn_expr *args[LIMN_MAX_ARGS];
    const int count = parse_arguments(parser, args);
    parser->make.place = token->place;
    return is_type ? limn_check_construct(parser, type, args, count)
                   : limn_check_call(parser, token->text, args, count);
}

static const limn_expr *parse_postfix(limn_parser *parser) {
    const limn_expr *expr = parse_primary(parser);
    for (;;) {
        if (limn_accept(parser, ".")) {
            expr = limn_check_swizzle(parser, expr, limn_take(parser)->text);
        } else if (limn_accept(parser, "[")) {
            expr = limn_check_index(parser, expr, limn_parse_expr_of(parser, LIMN_INT, "an index"));
            limn_expect_token(parser, "]");
        } else {
            return expr;
        }
    }
}

static const limn_expr *parse_unary(limn_parser *parser) {
    const bool plus = limn_peek(parser, "+"), minus = limn_peek(parser, "-");
    if (!plus && !minus && !limn_peek(parser, "!"))
        return parse_postfix(parser);
    const limn_place place = limn_take(parser)->place;
    limn_nest(parser);
    const limn_expr *operand = parse_unary(parser);
    parser->nesting--;
    parser->make.place = place;
    return plus ? operand
                : limn_check_operation(parser, minus ? LIMN_NEGATE : LIMN_NOT, operand, NULL);
}

static const limn_expr *parse_binary(limn_parser *parser, int loosest) {
    const limn_expr *left = parse_unary(parser);
    for (;;) {
        limn_refuse_stray(parser);
        int op = LIMN_ADD;
        while (op <= LIMN_OR && !limn_peek(parser, limn_operators[op].text))
            op++;
        if (op > LIMN_OR || limn_operators[op].precedence < loosest)
            return left;
        const limn_place place = limn_take(parser)->place;
        const limn_expr *right = parse_binary(parser, limn_operators[op].precedence + 1);
        parser->make.place = place;
        left = limn_check_operation(parser, (limn_operator)op, left, right);
    }
}

const limn_expr *limn_parse_expr(limn_parser *parser) {
    limn_nest(parser);
    const limn_expr *expr = parse_binary(parser, 0);
    if (limn_accept(parser, "?")) {
        limn_check_type(parser, expr, LIMN_BOOL, "the condition");
        const limn_expr *args[3] = {expr, limn_parse_expr(parser)};
        if (limn_type_size(args[1]->type) == 0)
            limn_refuse_here(parser, "?: cannot choose a %s", limn_type_name(args[1]->type));
        limn_expect_token(parser, ":");
        args[2] = limn_promote(parser, limn_parse_expr(parser), args[1]->type);
        args[1] = limn_promote(parser, args[1], args[2]->type);
        limn_check_type(parser, args[2], args[1]->type, "the other choice");
        expr = limn_make_expr(&parser->make, LIMN_CHOOSE, args[1]->type, args, 3);
    }
    parser->nesting--;
    return expr;
}

const limn_expr *limn_parse_expr_of(limn_parser *parser, limn_type type, const char *what) {
    const limn_expr *expr = limn_promote(parser, limn_parse_expr(parser), type);
    limn_check_type(parser, expr, type, what);
    return expr;
}
