/* An effect specialised for one layer: options folded in, dead code pruned, and (for limn's own
 * renderer) whatever is constant over a frame moved out into slots that the CPU fills. */
#ifndef LIMN_EFFECT_PROGRAM_H
#define LIMN_EFFECT_PROGRAM_H

#include "effect/problems.h"
#include "effect/tree.h"

/* What a stack is drawn on, as is_sprite and is_hull tell it. */
typedef enum limn_form { LIMN_AS_MESH, LIMN_AS_SPRITE, LIMN_AS_HULL, LIMN_FORMS } limn_form;

/* What specialising needs to know of a parameter. */
typedef struct limn_setting {
    const float *value; /* an option's; or a sampler's flat colour, when it has no texture */
    bool given;
    bool may_be_given; /* limn_given is then read for each frame, and is not a constant */
    int size[2];       /* of a sampler's texture; zero without one */
    bool varies;       /* each object may have its own value, so none is worked out ahead */
    bool is_open;      /* an option is left in the code, as a uniform is */
} limn_setting;

typedef struct limn_slot {
    const limn_expr *expr; /* reads only parameters, the frame and earlier slots */
    bool is_clock;         /* `expr` is a rate, and the slot is vec3(phase, cycle, cycles) */
    size_t clock;          /* which of the program's clocks it is */
    uint64_t hash;
    limn_reads reads; /* all that `expr` does, through other slots too */
} limn_slot;

/* Counted. */
typedef struct limn_program {
    limn_arena arena;
    const limn_effect *effect;
    limn_form form;
    limn_function *functions;                      /* the stages that do anything, in file order */
    const limn_function *stages[LIMN_STAGE_COUNT]; /* the last of each kind, or NULL */
    size_t slot_count, slot_capacity, clock_count;
    limn_slot *slots;
    uint32_t names;        /* those of the frame that its slots read */
    limn_value *values;    /* room for its slots, if its layers share those too */
    limn_index *listed_in; /* if it is shared, under this key */
    uint64_t key;
    /* What the renderer has lately found its generated textures' keys to be, by their inputs. */
    struct limn_known_key {
        uint64_t inputs, key;
    } generated[4];
} limn_program;

/* Without `hoist`, uniforms and clocks stay in the code, for engines with no CPU half. */
limn_program *limn_specialise(const limn_effect *effect, const limn_setting *settings,
                              limn_form form, bool hoist, limn_error *error);
/* Whether the effect does anything else in that form than on a mesh. */
bool limn_minds_form(const limn_effect *effect, limn_form form);
/* As with `hoist`, but made once for all settings that give the same code. */
limn_program *limn_specialise_shared(const limn_effect *effect, const limn_setting *settings,
                                     limn_form form, limn_error *error);
/* One function that reads no parameters, and those that it calls, copied into an arena. */
const limn_function *limn_specialise_function(const limn_function *function, limn_arena *arena,
                                              limn_error *error);
/* Adds the mistakes that show only once it is specialised, at its defaults. */
void limn_specialise_mistakes(const limn_effect *effect, limn_problems *problems);
void limn_forget_shared(limn_effect *effect);
void limn_program_release(limn_program *program);

/* Drops the statements and arguments that nothing depends on, and fills in `written`. */
void limn_prune(limn_function *function);
/* Whether evaluating it writes to a variable, through a call. */
bool limn_has_output(const limn_expr *expr);
/* Whether a specialised stage, which may be NULL, writes a standard name. */
bool limn_writes(const limn_function *function, limn_name name);

#endif
