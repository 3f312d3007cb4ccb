/* An effect as a typed tree. Every node lives in an arena and is never changed once made. */
#ifndef LIMN_EFFECT_TREE_H
#define LIMN_EFFECT_TREE_H

#include "base/error.h"
#include "base/index.h"
#include "base/table.h"
#include "effect/builtins.h"
#include "effect/names.h"

enum {
    LIMN_MAX_PARAMS = 64,
    LIMN_MAX_ARGS = 32,
    LIMN_MAX_ELEMENTS = 64,   /* of an array */
    LIMN_MAX_OWN = 16,        /* my_ names in an effect */
    LIMN_MAX_VARIABLES = 256, /* in a function */
    LIMN_MAX_STORAGE = 1024,  /* numbers that a function's variables hold */
    LIMN_MAX_TURNS = 1024     /* of one loop */
};

/* How often a value can change. */
typedef enum limn_pace { LIMN_CONSTANT, LIMN_PER_FRAME, LIMN_VARYING } limn_pace;

typedef enum limn_storage {
    LIMN_LOCAL,
    LIMN_ARGUMENT,
    LIMN_PARAM, /* a uniform or an option */
    LIMN_FIXED, /* a const that users cannot set */
    LIMN_PASS,  /* an earlier pass, as a sampler */
    LIMN_GLOBAL /* in no tree: each function that uses it has a variable of its own for it */
} limn_storage;

typedef struct limn_variable {
    const char *name;
    limn_type type;
    limn_storage storage;
    int length;   /* of an array; 0 if it is not one */
    int index;    /* among its function's variables, or its effect's parameters or passes */
    int offset;   /* into its function's storage */
    int standard; /* a stage's argument: its limn_name, or -1 */
    int own;      /* a stage's argument: which of the effect's my_ names it is, or -1 */
    bool is_in, is_out;
    bool is_option, is_counter, is_readonly;
    bool reassigned;
    bool hides;       /* another, or is ill spelt for some engine: a shader needs a new name */
    bool is_stand_in; /* for one whose declaration has a mistake; void if its type is not known */
    const struct limn_expr *initial; /* a LIMN_FIXED one's value, or a LIMN_GLOBAL one's first */
    /* Of a uniform or const array: its values, and the function that gives one by its index. */
    const struct limn_expr *const *elements;
    const struct limn_function *picker;
    const struct limn_variable *global; /* that this local or argument carries; or NULL */
    const struct limn_function *user;   /* a LIMN_GLOBAL one's stage */
} limn_variable;

typedef enum limn_operator {
    LIMN_SET, /* plain assignment */
    LIMN_ADD,
    LIMN_SUBTRACT,
    LIMN_MULTIPLY,
    LIMN_DIVIDE,
    LIMN_LESS,
    LIMN_LESS_EQUAL,
    LIMN_GREATER,
    LIMN_GREATER_EQUAL,
    LIMN_EQUAL,
    LIMN_NOT_EQUAL,
    LIMN_AND,
    LIMN_OR,
    LIMN_NEGATE,
    LIMN_NOT,
    LIMN_OPERATOR_COUNT
} limn_operator;

typedef struct limn_operator_row {
    const char *text;
    int precedence; /* higher binds tighter */
} limn_operator_row;

extern const limn_operator_row limn_operators[LIMN_OPERATOR_COUNT];

typedef enum limn_expr_kind {
    LIMN_LITERAL,
    LIMN_VARIABLE,
    LIMN_FRAME_INPUT, /* a standard name that holds for the whole frame */
    LIMN_SLOT,        /* a value that the CPU works out for each frame */
    LIMN_OPERATION,
    LIMN_CHOOSE, /* ?: */
    LIMN_CONSTRUCT,
    LIMN_SWIZZLE,
    LIMN_INDEX,
    LIMN_BUILTIN,
    LIMN_CALL
} limn_expr_kind;

typedef struct limn_expr {
    limn_expr_kind kind;
    limn_type type;
    limn_pace pace;
    limn_place place;
    int depth; /* of the tree below it */
    int count;
    const struct limn_expr **args;
    /* The limn_operator, limn_name or slot; or a swizzle's components, two bits each. */
    int code;
    const double *value;
    const limn_variable *variable;
    const limn_builtin *builtin;
    const struct limn_function *function;
} limn_expr;

typedef enum limn_stmt_kind {
    LIMN_DECLARE, /* variable, and value if it has one */
    LIMN_ASSIGN,  /* target op= value */
    LIMN_EVALUATE,
    LIMN_BLOCK,
    LIMN_IF,  /* value, body, otherwise */
    LIMN_FOR, /* for (variable = first; variable op value; variable += step) body */
    LIMN_RETURN,
    LIMN_BREAK,
    LIMN_CONTINUE
} limn_stmt_kind;

typedef struct limn_stmt {
    limn_stmt_kind kind;
    limn_place place;
    const char *comment; /* the lines just above it, or NULL */
    const limn_variable *variable;
    limn_operator op;
    const limn_expr *target, *value, *first, *step;
    bool jumps; /* a loop that has a break or continue */
    struct limn_stmt *body, *otherwise, *next;
} limn_stmt;

/* A pass's or generated texture's size. */
typedef struct limn_extent {
    int width, height; /* in pixels; or */
    int rows;          /* this many rows, in the picture's shape; or */
    int divisor;       /* the picture's size over this */
    bool color;        /* a generated texture holds colour, and is kept as sRGB */
    bool precise;      /* a generated texture keeps 16 bits */
    bool coarse;       /* a pass needs only 8 */
} limn_extent;

/* What a value that holds for a frame is made from. */
typedef struct limn_reads {
    uint64_t params; /* a bit for each */
    uint64_t peaks;  /* those that it passes to limn_peak */
    uint32_t names;  /* a bit for each limn_name of the frame */
    bool clock;
} limn_reads;

typedef struct limn_function {
    const char *name;
    const char *comment; /* the lines just above it, or NULL */
    limn_place place;
    limn_type type;
    int stage; /* a limn_stage, or -1 for a helper */
    limn_extent extent;
    int arg_count;
    const limn_variable *args[LIMN_MAX_ARGS];
    int carried_count; /* for global variables; they end a helper's `args` */
    limn_variable *carried[LIMN_MAX_ARGS];
    limn_stmt *body;
    int variable_count, storage;
    int depth;         /* of calls */
    bool shared;       /* from effects/lib */
    bool is_unusable;  /* its signature has a mistake */
    bool called;       /* by a later function of its own file */
    bool keeps_time;   /* it reads a clock, itself or through a helper */
    uint64_t params;   /* those it names, likewise */
    uint64_t samplers; /* those it reads texels of */
    /* For each stage, a call that may not be made there, in this function or below it. */
    const limn_expr *barred[LIMN_STAGE_COUNT];
    const limn_variable *picks; /* the array whose picker it is, or NULL */
    struct limn_function *next;

    /* Known once it is specialised. `args` then holds only those that are used. */
    const struct limn_function *origin;
    int copy;               /* 0 for the plain version; otherwise it has arguments built in */
    uint32_t written;       /* a bit for each of `args` */
    bool pure;              /* its result depends only on its arguments and the frame */
    limn_reads frame_reads; /* if it is pure */
    double cost;            /* nodes evaluated in one call */
    int reads;              /* calls of limn_next and limn_cell in one call */
} limn_function;

/* Those that layers use, by the settings that they were made from. */
typedef struct limn_shared_programs {
    limn_index by_key;
    struct limn_program *latest; /* held, so that a lone layer can come and go cheaply */
} limn_shared_programs;

struct limn_effect {
    limn_arena arena;
    const char *name, *file, *help;
    limn_look look;
    unsigned stages;
    unsigned channels; /* that a new layer applies to */
    size_t param_count;
    limn_param params[LIMN_MAX_PARAMS];
    limn_shared_programs shared;
    /* The rest is its code, which a revision replaces. */
    int own_count;
    const limn_variable *own[LIMN_MAX_OWN];
    limn_function *functions; /* in file order */
    bool uses_cells;          /* it calls limn_cell */
    bool cuts_lookups;        /* it does so in `lookup`, on the textures of its channels */
    bool reads_scene_color, reads_visibility;
    bool seeks_depth; /* it may read the scene's depth at other pixels than its own */
};

/* A shade stage that looks at the lit colour, and at no distance, paints the surface anew. Any
 * other is a veil, which may hide it. */
static inline bool limn_repaints(const limn_function *shade) {
    bool looks = false;
    for (int i = 0; i < shade->arg_count; i++) {
        const int name = shade->args[i]->standard;
        if (name == LIMN_NAME_VIEW_DISTANCE || name == LIMN_NAME_VIEW_DEPTH)
            return false;
        looks |= name == LIMN_NAME_LIT_COLOR;
    }
    return looks;
}

static inline bool limn_is_vector(limn_type type) {
    return type >= LIMN_VEC2 && type <= LIMN_VEC4;
}

static inline bool limn_is_matrix(limn_type type) {
    return type >= LIMN_MAT2 && type <= LIMN_MAT4;
}

static inline int limn_matrix_side(limn_type type) {
    return (int)type - LIMN_MAT2 + 2;
}

/* float, vec2, vec3 or vec4. */
static inline limn_type limn_vector_of(int size) {
    return (limn_type)(LIMN_FLOAT + size - 1);
}

static inline int limn_swizzle_at(const limn_expr *swizzle, int index) {
    return (swizzle->code >> (2 * index)) & 3;
}

/* The variable that an assignment to this expression changes, or NULL. */
static inline const limn_variable *limn_root_variable(const limn_expr *expr) {
    while (expr->kind == LIMN_SWIZZLE || expr->kind == LIMN_INDEX)
        expr = expr->args[0];
    return expr->kind == LIMN_VARIABLE ? expr->variable : NULL;
}

/* The first element of the uniform array of that name, which the others follow; or NULL. */
const limn_param *limn_find_array(const limn_effect *effect, const char *name);
/* Whether only their code differs. */
bool limn_effects_declare_alike(const limn_effect *a, const limn_effect *b);
/* The function of that name in a list, or NULL. */
const limn_function *limn_find_function(const limn_function *list, const char *name);
/* The function generate_NAME in a list, or NULL. */
const limn_function *limn_find_generator(const limn_function *list, const char *name);

/* A function of effects/lib. Returns NULL with no message if there is none of that name. */
const limn_function *limn_library_function(limn_library *library, const char *name,
                                           limn_error *error);
/* The effect that every material starts with, which no user file can stand in for. */
const limn_effect *limn_library_base(limn_library *library, limn_error *error);
/* The built-in file that has generate_NAME. */
const limn_effect *limn_library_generator(limn_library *library, const char *name,
                                          limn_error *error);

#endif
