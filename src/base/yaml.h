/* A YAML or JSON document as a tree that knows where each of its values was written. */
#ifndef LIMN_BASE_YAML_H
#define LIMN_BASE_YAML_H

#include "base/error.h"
#include "base/memory.h"

enum {
    LIMN_YAML_MAX_DEPTH = 64,
    LIMN_YAML_MAX_VALUES = 1 << 24,
    LIMN_YAML_MAX_ALIASED = 1 << 22 /* values that aliases may stand for, all told */
};

typedef enum limn_yaml_kind {
    LIMN_YAML_NULL, /* nothing, `~` or `null` */
    LIMN_YAML_SCALAR,
    LIMN_YAML_LIST,
    LIMN_YAML_MAP
} limn_yaml_kind;

typedef struct limn_yaml limn_yaml;

/* Nodes are shared between an anchor and its aliases, so they are never changed once made. */
struct limn_yaml {
    limn_yaml_kind kind;
    bool quoted; /* a scalar in quotes, or in a | or > block */
    bool flow;   /* a list or mapping in brackets */
    bool alias;  /* written as *name: the span is that name, and the children are the anchor's */
    bool merged; /* a key that `<<` brought in: it and its value are written elsewhere */
    bool amends; /* made by a --set path: it changes what has its name, if anything does */
    limn_place place;
    /* The bytes of the source from `start` up to `end`, with quotes, brackets and any anchor. A
     * block list or mapping ends with its last value. An empty value has an empty span. */
    uint32_t start, end;
    const char *text; /* "" for a list or mapping */
    size_t count;
    const limn_yaml **items; /* a list's items, or a mapping's values */
    const limn_yaml **keys;  /* a mapping's, all scalars and all different */
};

#define LIMN_YAML_BACKSLASHES                                                                      \
    "within double quotes a backslash starts an escape; write a path in single quotes"

/* The tree lives in the arena, with copies of `file` and of its strings. An empty document is one
 * null node. A colour that lost its quotes, and so became a comment, is an error. */
const limn_yaml *limn_yaml_parse(limn_arena *arena, const char *file, const char *text, size_t size,
                                 limn_error *error);

/* The index of a key in a mapping, or -1. `map` may be NULL or any kind of node. */
ptrdiff_t limn_yaml_find(const limn_yaml *map, const char *key);
/* The value of that key, or NULL. */
const limn_yaml *limn_yaml_get(const limn_yaml *map, const char *key);
/* Whether a node, which may be NULL, is this scalar. */
bool limn_yaml_is(const limn_yaml *node, const char *text);

/* Fails with "'name' must be WHAT, not ..." at the node. */
bool limn_yaml_expected(const limn_yaml *node, const char *name, const char *what,
                        limn_error *error);
/* Each of these reads one value, and fails as limn_yaml_expected does. */
bool limn_yaml_number(const limn_yaml *node, const char *name, double *value, limn_error *error);
/* true, on or yes; false, off or no. */
bool limn_yaml_bool(const limn_yaml *node, const char *name, bool *value, limn_error *error);
/* The index of a word in a list that ends in NULL. */
bool limn_yaml_choice(const limn_yaml *node, const char *name, const char *const *words, int *index,
                      limn_error *error);
/* A list of exactly `count` numbers, or one number for them all. */
bool limn_yaml_floats(const limn_yaml *node, const char *name, float *values, size_t count,
                      limn_error *error);
/* "#rgb", "#rrggbb" or "#rrggbbaa" in sRGB; or a linear grey, [r, g, b] or [r, g, b, a]. */
bool limn_yaml_color(const limn_yaml *node, const char *name, limn_vec4 color, limn_error *error);

#endif
