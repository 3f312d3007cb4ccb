/* One composition in progress, as its files and the dialects share it. A failure jumps out. */
#ifndef LIMN_COMPOSE_COMPOSER_H
#define LIMN_COMPOSE_COMPOSER_H

#include "compose/compose.h"
#include "compose/scratch.h"

typedef enum limn_side { LIMN_VERTEX_SIDE, LIMN_PIXEL_SIDE } limn_side;

/* A variable of the main function that is passed to a function as an extra argument. */
typedef struct limn_extra {
    limn_type type;
    const char *name;
    struct limn_extra *next;
} limn_extra;

/* A lookup's place in the chain that reads one texture. */
typedef struct limn_link {
    const limn_binding *binding;
    size_t after;   /* how many places in the chain are passed */
    bool has_level; /* an outer lookup has chosen the mipmap */
} limn_link;

/* A function as it is printed. */
typedef struct limn_routine {
    const char *name;
    size_t member;
    const limn_function *function; /* NULL for one that the composer makes up */
    limn_link link;                /* a lookup's */
    limn_extra *extras;
    limn_text *body;
    struct limn_routine *caller;
} limn_routine;

struct limn_composer {
    limn_maker make;
    const limn_recipe *recipe;
    limn_composition *result;
    const char *prefixes[LIMN_MAX_LAYERS]; /* "flow", "flow2" */
    limn_table parts, names, printed, templates;
    limn_scratch *texts;
    limn_side side;
    limn_routine *routine; /* the one being printed; NULL in the main function */
    int free_floats[4];    /* where the packed vectors with 1, 2 and 3 floats to spare have them */
    struct limn_relay *relays;
    bool takes_every_branch; /* of a template, to check it */
};

static inline const char *limn_condition_of(const limn_composer *composer, size_t member) {
    return composer->recipe->conditions ? composer->recipe->conditions[member] : NULL;
}

/* composer.c. Text and strings last as long as the composer. */
limn_text *limn_new_text(limn_composer *composer);
limn_text *limn_part(limn_composer *composer, const char *name);
const char *limn_format(limn_composer *composer, const char *format, ...) LIMN_PRINTF(2, 3);
void limn_remember(limn_composer *composer, limn_table *table, const void *key, size_t size,
                   void *value);
/* Sets FAMILY.NAME, where the name may be an effect's own and so is not declared. */
void limn_set_family_flag(limn_composer *composer, const char *family, const char *name);
/* The flag of these two must be declared. */
void limn_set_flag(limn_composer *composer, const char *flag);
bool limn_has_flag(const limn_composer *composer, const char *flag);
/* `wanted`, with a number after it if that is taken. */
const char *limn_unique_name(limn_composer *composer, const char *wanted);
/* The spelling, at this point, of a variable of the main function. It is passed down through every
 * call on the way, since some engines' inputs are visible only in main. */
const char *limn_thread(limn_composer *composer, limn_type type, const char *name);
/* The main function's variable for an argument of a member's stage. */
const char *limn_main_name(limn_composer *composer, size_t member, const limn_variable *argument);

/* naming.c. Globals are named first, so that a local printed early is renamed rather than hiding a
 * uniform that is first used later. */
void limn_name_globals(limn_composer *composer);
/* EFFECT_NAME if that is free, for a member's parameter or pass, or else for one of its own values.
 */
const char *limn_global_name(limn_composer *composer, size_t member, const char *name, bool is_own);
const char *limn_local_name(limn_composer *composer, const limn_variable *variable);
/* The name without the text that the dialect must escape. */
const char *limn_escape_name(limn_composer *composer, const char *name);

/* bindings.c */
const limn_binding *limn_bind(limn_composer *composer, size_t member, const limn_variable *variable,
                              const limn_member *cutter);
void limn_print_slot(limn_composer *composer, limn_text *out, const limn_expr *slot);
void limn_declare_bindings(limn_composer *composer);

/* relay.c */
/* The spelling, on this side, of a uniform vec4. */
const char *limn_uniform_vector(limn_composer *composer, const char *uniform);
void limn_declare_relays(limn_composer *composer);

/* print.c */
/* A GLSL type or built-in function, as the dialect spells it. */
const char *limn_spell(const limn_composer *composer, const char *word);
const char *limn_spell_type(const limn_composer *composer, limn_type type);
/* A product with a matrix. Each operand must bind as tightly as `*` does. */
const char *limn_product_text(limn_composer *composer, const char *left, const char *right);
void limn_print_expr(limn_composer *composer, limn_text *out, const limn_expr *expr);
const char *limn_expr_text(limn_composer *composer, const limn_expr *expr);
const char *limn_float_text(limn_composer *composer, double value);
/* Starts and ends a function of the composer's own. `signature` lists its own arguments. */
limn_routine *limn_begin_routine(limn_composer *composer, size_t member, const char *name);
void limn_end_routine(limn_composer *composer, limn_type type, const char *signature);
/* Prints the function on this side, unless it is there already. */
const limn_routine *limn_print_function(limn_composer *composer, size_t member,
                                        const limn_function *function, limn_link link);
/* Ends a call's list of arguments with what the routine needs besides. */
void limn_end_call(limn_composer *composer, limn_text *out, const limn_routine *routine);
/* A call of a stage, with `uv` and `cell` (which may be NULL) in place of the main function's. */
void limn_print_stage_call(limn_composer *composer, limn_text *out, const limn_routine *routine,
                           const char *uv, const char *cell);

/* winds.c: with the flag turns_wind, a stage that reads the wind is called through a function of
 * the same signature, which mixes what it makes of the old wind and of the new. */
bool limn_needs_both_winds(const limn_composer *composer, const limn_function *function);
limn_routine *limn_print_both_winds(limn_composer *composer, const limn_routine *stage,
                                    const char *signature);

/* reads.c: texture(), textureLod(), limn_next() and limn_cell(). */
void limn_print_albedo_read(limn_composer *composer, limn_text *out, const limn_expr *call);
void limn_print_read(limn_composer *composer, limn_text *out, const limn_expr *call);

/* template.c. With no `out`, it only sets flags. */
void limn_run_template(limn_composer *composer, const char *path, limn_text *out);

#endif
