/* The grammar of statements. Each function returns a list, which may be empty. */
#include "effect/parser.h"

static limn_stmt *parse_statement(limn_parser *parser);

/* A local array, then an assignment for each element that it is given. */
static limn_stmt *declare_array(limn_parser *parser, const char *name, limn_type type, int length,
                                bool constant) {
    limn_maker *make = &parser->make;
    limn_stmt *first = limn_make_stmt(make, LIMN_DECLARE), *last = first;
    const limn_expr **elements = NULL;
    if (constant || length == LIMN_UNSIZED || limn_peek(parser, "=")) {
        limn_expect_token(parser, "=");
        elements = limn_parse_elements(parser, type, &length);
    }
    bool fixed = constant;
    for (int i = 0; fixed && i < length; i++)
        fixed = elements[i]->pace == LIMN_CONSTANT;
    if (fixed) {
        limn_define_row(parser, name, LIMN_FIXED, elements, length);
        return NULL;
    }
    limn_variable *variable = limn_define(parser, name, type, LIMN_LOCAL, length);
    variable->is_readonly = constant;
    first->variable = variable;
    for (int i = 0; elements && i < length; i++) {
        last = last->next = limn_make_stmt(make, LIMN_ASSIGN);
        last->target = limn_check_index(parser, limn_make_variable(make, variable),
                                        limn_make_literal(make, LIMN_INT, &(double){i}));
        last->value = elements[i];
    }
    return first;
}

static limn_stmt *declare(limn_parser *parser, const char *name, limn_type type, bool constant) {
    limn_stmt *stmt = limn_make_stmt(&parser->make, LIMN_DECLARE);
    if (constant || limn_peek(parser, "=")) {
        limn_expect_token(parser, "=");
        stmt->value = limn_parse_expr_of(parser, type, "the value");
    }
    if (constant && stmt->value->pace == LIMN_CONSTANT) {
        limn_define_constant(parser, name, stmt->value);
        return NULL;
    }
    limn_variable *variable = limn_define(parser, name, type, LIMN_LOCAL, 0);
    variable->is_readonly = constant;
    stmt->variable = variable;
    return stmt;
}

static limn_stmt *parse_declarations(limn_parser *parser) {
    const bool constant = limn_accept(parser, "const");
    const limn_type type = limn_expect_type(parser);
    const int length_of_all = limn_parse_length(parser);
    limn_stmt *first = NULL, **link = &first;
    do {
        const char *name = limn_expect_new_name(parser)->text;
        const int length = length_of_all ? length_of_all : limn_parse_length(parser);
        *link = length ? declare_array(parser, name, type, length, constant)
                       : declare(parser, name, type, constant);
        while (*link)
            link = &(*link)->next;
    } while (limn_accept(parser, ","));
    limn_expect_token(parser, ";");
    return first;
}

/* An assignment, a step by one, or a call; without its semicolon. */
static limn_stmt *parse_change(limn_parser *parser) {
    static const char *const signs[] = {"=", "+=", "-=", "*=", "/="};
    bool up = limn_accept(parser, "++"), down = !up && limn_accept(parser, "--");
    const limn_expr *target = limn_parse_expr(parser);
    limn_stmt *stmt = limn_make_stmt(&parser->make, LIMN_ASSIGN);
    stmt->target = target;
    up = up || (!down && limn_accept(parser, "++"));
    down = down || (!up && limn_accept(parser, "--"));
    if (up || down) {
        stmt->op = up ? LIMN_ADD : LIMN_SUBTRACT;
        stmt->value = limn_make_literal(
            &parser->make, target->type == LIMN_INT ? LIMN_INT : LIMN_FLOAT, &(double){1});
    }
    for (int op = LIMN_SET; op <= LIMN_DIVIDE && !stmt->value; op++) {
        if (limn_accept(parser, signs[op])) {
            stmt->op = (limn_operator)op;
            stmt->value = limn_promote(parser, limn_parse_expr(parser), target->type);
        }
    }
    if (!stmt->value) {
        if (target->kind != LIMN_CALL && limn_peek(parser, ";"))
            limn_refuse(&parser->make, target->place, "this value is not used");
        *stmt = (limn_stmt){LIMN_EVALUATE, stmt->place, .value = target};
        return stmt;
    }
    const limn_expr *result = stmt->op == LIMN_SET
                                  ? stmt->value
                                  : limn_check_operation(parser, stmt->op, target, stmt->value);
    limn_check_type(parser, result, target->type, "the value");
    return stmt;
}

/* A statement that has a scope of its own: the body of an if or a loop. */
static limn_stmt *parse_body(limn_parser *parser) {
    const limn_outer_scope outer = limn_open_scope(parser);
    limn_stmt *body = parse_statement(parser);
    limn_close_scope(parser, outer);
    return body && body->kind == LIMN_BLOCK ? body->body : body;
}

/* What follows `if` or `for` in brackets. After a mistake there, the body is still read. */
static bool parse_head(limn_parser *parser, limn_parse_step *parse, limn_stmt *stmt) {
    const limn_token *first = parser->token;
    const bool ok = limn_try(parser, parse, stmt);
    if (!ok)
        limn_pass_over(parser, first, limn_end_of_brackets(first));
    return ok;
}

static void parse_condition(limn_parser *parser, void *result) {
    limn_stmt *stmt = result;
    limn_expect_token(parser, "(");
    const limn_expr *value = limn_parse_expr(parser);
    limn_expect_token(parser, ")");
    limn_check_type(parser, value, LIMN_BOOL, "the condition");
    stmt->value = value;
}

static limn_stmt *parse_if(limn_parser *parser) {
    limn_stmt *stmt = limn_make_stmt(&parser->make, LIMN_IF);
    const bool ok = parse_head(parser, parse_condition, stmt);
    stmt->body = parse_body(parser);
    if (limn_accept(parser, "else"))
        stmt->otherwise = parse_body(parser);
    return ok ? stmt : NULL;
}

static _Noreturn void refuse_loop(limn_parser *parser, const limn_stmt *loop) {
    limn_refuse(&parser->make, loop->place, "a loop has the form `for (int i = 0; i < 4; i++)`");
}

static void parse_counting(limn_parser *parser, void *result) {
    limn_stmt *loop = result;
    limn_expect_token(parser, "(");
    if (parser->token->next->kind != LIMN_TOKEN_NAME || parser->token->kind != LIMN_TOKEN_NAME)
        refuse_loop(parser, loop);
    const limn_type type = limn_expect_type(parser);
    const limn_token *name = limn_expect_new_name(parser);
    limn_expect_token(parser, "=");
    loop->first = limn_parse_expr_of(parser, type, "the counter's start");
    limn_variable *counter = limn_define(parser, name->text, type, LIMN_LOCAL, 0);
    counter->is_counter = true;
    if (limn_peek(parser, ","))
        refuse_loop(parser, loop);
    limn_expect_token(parser, ";");
    const limn_expr *test = limn_parse_expr(parser);
    limn_expect_token(parser, ";");
    const limn_stmt *step = parse_change(parser);
    limn_expect_token(parser, ")");

    const bool compares = test->kind == LIMN_OPERATION && test->code >= LIMN_LESS &&
                          test->code <= LIMN_GREATER_EQUAL && test->args[0]->variable == counter;
    const bool steps = step->kind == LIMN_ASSIGN && step->target->variable == counter &&
                       (step->op == LIMN_ADD || step->op == LIMN_SUBTRACT);
    if (!compares || !steps)
        refuse_loop(parser, loop);
    if (loop->first->pace != LIMN_CONSTANT || test->args[1]->pace != LIMN_CONSTANT ||
        step->value->pace != LIMN_CONSTANT)
        limn_refuse(&parser->make, loop->place,
                    "a loop's bounds and step must be constant; use a const option, or break");
    loop->variable = counter;
    loop->op = (limn_operator)test->code;
    loop->value = test->args[1];
    loop->step = step->op == LIMN_ADD
                     ? step->value
                     : limn_check_operation(parser, LIMN_NEGATE, step->value, NULL);
}

static void parse_loop_body(limn_parser *parser, limn_stmt *loop) {
    limn_stmt *outer = parser->loop;
    parser->loop = loop;
    loop->body = parse_body(parser);
    parser->loop = outer;
}

static limn_stmt *parse_for(limn_parser *parser) {
    limn_stmt *loop = limn_make_stmt(&parser->make, LIMN_FOR);
    const limn_outer_scope outer = limn_open_scope(parser);
    const bool ok = parse_head(parser, parse_counting, loop);
    parse_loop_body(parser, loop);
    limn_close_scope(parser, outer);
    return ok ? loop : NULL;
}

static bool peek_foreign(const limn_parser *parser, const char *word) {
    return limn_peek(parser, word) && !limn_find_variable(parser, word) &&
           !limn_find_function(parser->effect->functions, word);
}

/* Effects have no `while` or `do`, but the body of one may have mistakes of its own. */
static void refuse_while(limn_parser *parser) {
    const bool tests_last = limn_peek(parser, "do");
    const limn_token *word = limn_take(parser);
    limn_report_foreign(parser, word->text, word->written);
    parser->failures++;
    if (!tests_last)
        limn_pass_over(parser, parser->token, limn_end_of_brackets(parser->token));
    parse_loop_body(parser, limn_make_stmt(&parser->make, LIMN_FOR));
    if (tests_last && limn_accept(parser, "while"))
        limn_pass_over(parser, parser->token, limn_end_of_brackets(parser->token));
}

/* `a = b = c` is `b = c; a = b`. */
static limn_stmt *parse_chain(limn_parser *parser) {
    limn_stmt *first = parse_change(parser);
    while (first->target) {
        limn_check_writable(parser, first->target);
        if (!limn_accept(parser, "="))
            break;
        limn_stmt *inner = limn_make_stmt(&parser->make, LIMN_ASSIGN);
        inner->target = first->value;
        inner->value = limn_parse_expr_of(parser, first->value->type, "the value");
        inner->next = first;
        first = inner;
    }
    return first;
}

static limn_stmt *parse_simple(limn_parser *parser) {
    limn_stmt *stmt;
    if (limn_accept(parser, "return")) {
        stmt = limn_make_stmt(&parser->make, LIMN_RETURN);
        if (parser->function->is_unusable && parser->function->type == LIMN_VOID)
            limn_abandon(&parser->make);
        if (parser->function->type != LIMN_VOID)
            stmt->value = limn_parse_expr_of(parser, parser->function->type, "the result");
    } else if (limn_peek(parser, "break") || limn_peek(parser, "continue")) {
        const char *word = limn_take(parser)->text;
        if (!parser->loop)
            limn_refuse_here(parser, "'%s' is outside any loop", word);
        parser->loop->jumps = true;
        stmt = limn_make_stmt(&parser->make, word[0] == 'b' ? LIMN_BREAK : LIMN_CONTINUE);
    } else {
        limn_stmt **link = &stmt;
        do {
            for (*link = parse_chain(parser); *link;)
                link = &(*link)->next;
        } while (limn_accept(parser, ","));
    }
    limn_expect_token(parser, ";");
    return stmt;
}

/* A statement that holds no other. */
static void parse_plain(limn_parser *parser, void *result) {
    const limn_token *next = parser->token->next;
    const bool two_names = parser->token->kind == LIMN_TOKEN_NAME &&
                           next->kind == LIMN_TOKEN_NAME && !limn_peek(parser, "return");
    limn_type type;
    if (limn_peek(parser, "else"))
        limn_refuse(&parser->make, parser->token->place, "this 'else' has no 'if'");
    *(limn_stmt **)result = limn_peek_type(parser, &type) || two_names ? parse_declarations(parser)
                                                                       : parse_simple(parser);
}

static limn_stmt *parse_statement(limn_parser *parser) {
    const limn_token *start = parser->statement = parser->token;
    limn_stmt *stmt = NULL;
    limn_nest(parser);
    if (limn_accept(parser, "{")) {
        const limn_outer_scope outer = limn_open_scope(parser);
        stmt = limn_make_stmt(&parser->make, LIMN_BLOCK);
        stmt->body = limn_parse_block(parser);
        limn_close_scope(parser, outer);
    } else if (limn_accept(parser, "if")) {
        stmt = parse_if(parser);
    } else if (limn_accept(parser, "for")) {
        stmt = parse_for(parser);
    } else if (peek_foreign(parser, "while") || peek_foreign(parser, "do")) {
        refuse_while(parser);
    } else if (!limn_accept(parser, ";")) {
        const int scope = parser->scope_count;
        if (!limn_try(parser, parse_plain, (void *)&stmt)) {
            parser->scope_count = scope;
            limn_pass_over(parser, start, limn_end_of_statement(start));
            limn_check_operands(parser, start, parser->token);
        }
    }
    parser->nesting--;
    if (stmt)
        stmt->comment = start->above;
    return stmt;
}

limn_stmt *limn_parse_block(limn_parser *parser) {
    limn_stmt *first = NULL, **link = &first;
    while (!limn_peek(parser, "}") && !limn_leaves_function(parser->token))
        for (*link = parse_statement(parser); *link;)
            link = &(*link)->next;
    if (!limn_accept(parser, "}")) {
        limn_report_missing(parser, "}");
        parser->failures++;
    }
    return first;
}
