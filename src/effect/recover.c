/* Going on after a mistake. The statement or declaration that has it is left out, and each name
 * that it declares gets a stand-in, so that one mistake makes one message. */
#include "base/text.h"
#include "effect/parser.h"

static bool is_name(const limn_token *token) {
    return token->kind == LIMN_TOKEN_NAME && !limn_is_keyword(token->text);
}

bool limn_starts_function(const limn_token *token) {
    return is_name(token) && is_name(token->next) && limn_token_is(token->next->next, "(") &&
           limn_type_named(token->next->text) < 0;
}

bool limn_is_defined_after(const limn_token *token, const char *name) {
    for (; token->kind != LIMN_TOKEN_END; token = token->next)
        if (limn_token_is(token->next, name) && limn_starts_function(token))
            return true;
    return false;
}

bool limn_leaves_function(const limn_token *token) {
    if (token->kind == LIMN_TOKEN_END)
        return true;
    const bool at_margin = token->starts_line && token->place.column == 1;
    if (!limn_starts_function(token))
        return at_margin && limn_token_is(token, "uniform");
    /* `float x(1.0);` is some other mistake. */
    while (token->kind != LIMN_TOKEN_END && !strchr(");{}", *token->text))
        token = token->next;
    return limn_token_is(token, ")") && limn_token_is(token->next, "{");
}

const limn_token *limn_end_of_statement(const limn_token *first) {
    int depth = 0;
    bool is_list = false; /* braces that follow = hold an array's values */
    for (const limn_token *token = first;; token = token->next) {
        if (token->kind == LIMN_TOKEN_END || (token != first && limn_leaves_function(token)))
            return token;
        is_list |= depth == 0 && limn_token_is(token, "=");
        depth += limn_token_is(token, "{") - limn_token_is(token, "}");
        if (depth < 0)
            return token;
        if (depth == 0 && (limn_token_is(token, ";") || (limn_token_is(token, "}") && !is_list)))
            return token->next;
    }
}

const limn_token *limn_end_of_brackets(const limn_token *token) {
    int depth = 0;
    for (; !limn_leaves_function(token) && !strchr("{}", *token->text); token = token->next) {
        depth += limn_token_is(token, "(") - limn_token_is(token, ")");
        if (depth <= 0 && strchr(");", *token->text))
            return token->next;
    }
    return token;
}

const limn_token *limn_spare_brace(const limn_token *token) {
    for (int depth = 0; !limn_leaves_function(token); token = token->next) {
        depth += limn_token_is(token, "{") - limn_token_is(token, "}");
        if (depth < 0)
            return token;
    }
    return NULL;
}

limn_variable *limn_stand_in(limn_parser *parser, const char *name, limn_type type) {
    if (parser->scope_count == LIMN_MAX_SCOPE)
        limn_stop(&parser->make, parser->make.place, "too many names are in scope");
    limn_variable *variable = limn_make(&parser->make, 1, sizeof *variable);
    *variable = (limn_variable){name,       limn_type_size(type) > 0 ? type : LIMN_VOID,
                                LIMN_LOCAL, .standard = -1,
                                .own = -1,  .is_stand_in = true};
    return parser->scope[parser->scope_count++] = variable;
}

static void note_use(limn_parser *parser, const limn_token *name) {
    bool known = limn_find_variable(parser, name->text) != NULL;
    for (limn_function *function = parser->effect->functions; function; function = function->next) {
        const bool is_it = limn_token_is(name, function->name);
        function->called |= is_it;
        known |= is_it;
    }
    if (!known)
        limn_report_foreign(parser, name->text, name->written);
}

/* What the tokens that are passed over declare. */
typedef struct declaration {
    bool is_open;   /* a comma brings another name */
    bool is_opaque; /* a constant's value or an array's length would be needed */
    int type;
} declaration;

static void note_name(limn_parser *parser, declaration *row, bool may_declare) {
    const limn_token *name = parser->token, *before = parser->previous;
    if (limn_token_is(before, "."))
        return;
    const bool follows_type = is_name(before) || limn_token_is(before, "]");
    const bool follows_comma = row->is_open && limn_token_is(before, ",");
    if (!may_declare || !(follows_type || follows_comma) || name->next->kind == LIMN_TOKEN_NAME ||
        limn_type_named(name->text) >= 0) {
        note_use(parser, name);
        return;
    }
    row->is_open = true;
    row->type = follows_type ? limn_type_named(before->text) : row->type;
    const bool is_typed = row->type >= 0 && !row->is_opaque && !strchr("[(", *name->next->text);
    if (!limn_is_in_scope(parser, name->text))
        limn_stand_in(parser, name->text, is_typed ? (limn_type)row->type : LIMN_VOID);
}

void limn_pass_over(limn_parser *parser, const limn_token *first, const limn_token *end) {
    static const limn_token nothing = {LIMN_TOKEN_SIGN, .text = ";"};
    declaration row = {0};
    int brackets = 0, braces = 0;
    parser->previous = &nothing;
    for (parser->token = first; parser->token != end; parser->token = parser->token->next) {
        const limn_token *token = parser->token;
        brackets += limn_peek(parser, "(") - limn_peek(parser, ")");
        braces += limn_peek(parser, "{") - limn_peek(parser, "}");
        row.is_opaque |= limn_peek(parser, "const");
        if (token->problem)
            limn_report(&parser->make, token->written, "%s", token->problem);
        else if (braces == 0 && is_name(token))
            note_name(parser, &row, brackets <= 0 || is_name(parser->previous));
        parser->previous = token;
    }
    if (first == end)
        parser->previous = first;
}

void limn_report_unknown(limn_parser *parser, const limn_token *name) {
    limn_nearest nearest = {.wrong = name->text};
    for (int i = 0; i < parser->scope_count; i++)
        limn_nearest_offer(&nearest, parser->scope[i]->name);
    limn_report(&parser->make, name->written, "unknown name '%s'%s", name->text,
                limn_nearest_hint(&nearest));
}

static bool is_known(limn_parser *parser, const limn_token *name) {
    if (limn_find_variable(parser, name->text) || limn_find_name(name->text) >= 0 ||
        limn_type_named(name->text) >= 0)
        return true;
    if (!limn_token_is(name->next, "("))
        return limn_token_is(name, "true") || limn_token_is(name, "false");
    /* The library's functions are loaded only when a call is parsed. */
    if (limn_starts_with(name->text, "limn_") || limn_find_builtin(name->text))
        return true;
    return limn_find_function(parser->effect->functions, name->text) ||
           limn_is_defined_after(name, name->text);
}

void limn_check_operands(limn_parser *parser, const limn_token *first, const limn_token *end) {
    for (const limn_token *sign = first; sign != end && sign->next != end; sign = sign->next) {
        const limn_token *name = sign->next;
        if (limn_token_is(sign, "{"))
            return;
        const bool is_operand = sign->kind == LIMN_TOKEN_SIGN && !strchr(".)]", *sign->text);
        if (!is_operand || !is_name(name) || is_name(name->next) || is_known(parser, name))
            continue;
        if (!limn_report_foreign(parser, name->text, name->written))
            limn_report_unknown(parser, name);
    }
}

typedef struct step {
    limn_parser *parser;
    limn_parse_step *parse;
    void *result;
} step;

static void take_step(void *user) {
    const step *next = user;
    next->parse(next->parser, next->result);
}

bool limn_try(limn_parser *parser, limn_parse_step *parse, void *result) {
    const int nesting = parser->nesting;
    const bool ok = limn_attempt(&parser->make, take_step, &(step){parser, parse, result});
    parser->nesting = nesting;
    parser->failures += !ok;
    return ok;
}
