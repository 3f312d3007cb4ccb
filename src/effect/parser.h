/* Reads an effect file in one pass, checking as it goes: nothing is used before it is defined. */
#ifndef LIMN_EFFECT_PARSER_H
#define LIMN_EFFECT_PARSER_H

#include "effect/lex.h"

enum { LIMN_MAX_SCOPE = 1024, LIMN_UNSIZED = -1 /* the length of an array declared with [] */ };

typedef struct limn_parser {
    limn_maker make;
    limn_library *library;
    limn_effect *effect;
    const limn_token *token, *previous;
    limn_function *function;     /* the one being read */
    const limn_token *statement; /* the first token of the one in hand */
    limn_stmt *loop;             /* the innermost */
    int nesting, pass_count;
    int failures;  /* of limn_try */
    bool has_gaps; /* a declaration was left out */
    /* Stand-ins for the standard names that the function in hand uses, and does not list. */
    limn_variable *unlisted[LIMN_NAME_COUNT];
    int scope_start, scope_count; /* the innermost scope starts at the first */
    limn_variable *scope[LIMN_MAX_SCOPE];
} limn_parser;

/* `shared` is for the files of effects/lib, which have functions and no stages. */
limn_effect *limn_parse_effect(limn_library *library, const char *name, const char *file,
                               const char *source, bool shared, limn_error *error);
/* Adds every mistake to a list. It returns what could be read, which must never be drawn. */
limn_effect *limn_parse_mistakes(limn_library *library, const char *file, const char *source,
                                 limn_problems *problems, limn_error *error);
void limn_effect_destroy(limn_effect *effect);

typedef struct limn_outer_scope {
    int start, count;
} limn_outer_scope;

/* tokens.c */
void limn_refuse_stray(limn_parser *parser); /* if no effect may hold the next token */
void limn_report_missing(limn_parser *parser, const char *text);
int limn_type_named(const char *name); /* or -1 */
bool limn_is_keyword(const char *name);
const limn_token *limn_take(limn_parser *parser);
bool limn_accept(limn_parser *parser, const char *text);
void limn_expect_token(limn_parser *parser, const char *text);
bool limn_peek_type(const limn_parser *parser, limn_type *type);
limn_type limn_expect_type(limn_parser *parser);
/* A name that is free to be defined. */
const limn_token *limn_expect_new_name(limn_parser *parser);
limn_outer_scope limn_open_scope(limn_parser *parser);
void limn_close_scope(limn_parser *parser, limn_outer_scope outer);
bool limn_is_in_scope(const limn_parser *parser, const char *name); /* the innermost */
/* Guards the stack: pair each call with `parser->nesting--`. */
void limn_nest(limn_parser *parser);
limn_variable *limn_find_variable(const limn_parser *parser, const char *name);
limn_variable *limn_define(limn_parser *parser, const char *name, limn_type type,
                           limn_storage storage, int length);
/* A name for a constant expression, which may depend on options. */
limn_variable *limn_define_constant(limn_parser *parser, const char *name, const limn_expr *value);

/* foreign.c: names of GLSL, Shadertoy and Godot. The first returns whether it is one. */
bool limn_report_foreign(limn_parser *parser, const char *name, limn_place place);
/* It also leaves the statement, quietly, for a name whose declaration has a mistake. */
void limn_refuse_foreign(limn_parser *parser, const limn_token *token);

/* recover.c */
typedef void limn_parse_step(limn_parser *parser, void *result);
bool limn_try(limn_parser *parser, limn_parse_step *parse, void *result);
/* Goes over tokens that could not be read, noting their names, and stops before `end`. */
void limn_pass_over(limn_parser *parser, const limn_token *first, const limn_token *end);
/* Reports each unknown name that a statement reads, once it has been passed over. */
void limn_check_operands(limn_parser *parser, const limn_token *first, const limn_token *end);
void limn_report_unknown(limn_parser *parser, const limn_token *name);
limn_variable *limn_stand_in(limn_parser *parser, const char *name, limn_type type);
/* Each gives the token after what starts there, however it is spoilt. */
const limn_token *limn_end_of_statement(const limn_token *first);
const limn_token *limn_end_of_brackets(const limn_token *token);
bool limn_starts_function(const limn_token *token);
bool limn_is_defined_after(const limn_token *token, const char *name);
/* Whether what starts there can only be outside a function. */
bool limn_leaves_function(const limn_token *token);
/* A closing brace before the next function that closes nothing; or NULL. */
const limn_token *limn_spare_brace(const limn_token *token);

/* global.c, function.c: each reads what starts at the next token. */
void limn_parse_globals(limn_parser *parser);
void limn_parse_function(limn_parser *parser, bool shared);

/* carry.c */
bool limn_is_changed_below(const limn_parser *parser, const char *name);
/* What stands for a global variable in the function in hand. */
const limn_variable *limn_carry(limn_parser *parser, const limn_variable *global);
void limn_end_carrying(limn_parser *parser, limn_function *function);

/* array.c */
int limn_parse_length(limn_parser *parser); /* "[4]"; 0 if there is no bracket */
/* "float[](a, b)" or "{a, b}". It fills in an unsized `length`. */
const limn_expr **limn_parse_elements(limn_parser *parser, limn_type type, int *length);
/* A uniform or const array, and a read of one. */
void limn_define_row(limn_parser *parser, const char *name, limn_storage storage,
                     const limn_expr **elements, int length);
const limn_expr *limn_check_element(limn_parser *parser, const limn_variable *array,
                                    const limn_expr *index);

/* expression.c, statement.c */
const limn_expr *limn_parse_expr(limn_parser *parser);
const limn_expr *limn_parse_expr_of(limn_parser *parser, limn_type type, const char *what);
limn_stmt *limn_parse_block(limn_parser *parser); /* after its opening brace, in an open scope */

/* check.c, call.c: each makes a typed node, or refuses at the maker's place. */
const limn_expr *limn_check_operation(limn_parser *parser, limn_operator op, const limn_expr *left,
                                      const limn_expr *right); /* right is NULL if unary */
const limn_expr *limn_check_construct(limn_parser *parser, limn_type type,
                                      const limn_expr *const *args, int count);
const limn_expr *limn_check_swizzle(limn_parser *parser, const limn_expr *vector, const char *text);
const limn_expr *limn_check_index(limn_parser *parser, const limn_expr *whole,
                                  const limn_expr *index);
/* `args` has room for LIMN_MAX_ARGS. */
const limn_expr *limn_check_call(limn_parser *parser, const char *name, const limn_expr **args,
                                 int count);
const limn_expr *limn_call_builtin(limn_parser *parser, const limn_builtin *first,
                                   const limn_expr *const *args, int count);
/* The call of a function that the arguments are known to fit. */
const limn_expr *limn_make_call(limn_parser *parser, const limn_function *callee,
                                const limn_expr *const *args, int count);
/* A constant that depends on no option becomes a literal; the rest stay. */
const limn_expr *limn_fold(limn_parser *parser, const limn_expr *expr);
/* A whole number written where a float or vector is `wanted` becomes a float; the rest stay. */
const limn_expr *limn_promote(limn_parser *parser, const limn_expr *expr, limn_type wanted);
void limn_check_type(limn_parser *parser, const limn_expr *expr, limn_type type, const char *what);
void limn_check_writable(limn_parser *parser, const limn_expr *target);

/* hints.c: what comments declare. */
void limn_read_param_hints(limn_parser *parser, limn_param *param, const char *comment);
void limn_read_extent(limn_parser *parser, limn_function *function, const char *comment);
void limn_read_look(limn_parser *parser, limn_directive line);
void limn_read_channels(limn_parser *parser, limn_directive line);

/* stage.c: checks a function whose name makes it a stage, before and after its body. */
void limn_begin_stage(limn_parser *parser, limn_function *function, const char *comment);
void limn_bind_stage_argument(limn_parser *parser, limn_variable *argument);
void limn_end_stage(limn_parser *parser, const limn_function *function, bool is_whole);
limn_type limn_stage_result(limn_stage stage);
int limn_stage_of(const char *function_name); /* or -1 */

static inline bool limn_peek(const limn_parser *parser, const char *text) {
    return limn_token_is(parser->token, text);
}

#define limn_refuse_here(parser, ...)                                                              \
    limn_refuse(&(parser)->make, (parser)->make.place, __VA_ARGS__)

#endif
