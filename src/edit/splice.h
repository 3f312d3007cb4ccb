/* The changes to YAML text that every edit is made of. Each writes through a rewriter. */
#ifndef LIMN_EDIT_SPLICE_H
#define LIMN_EDIT_SPLICE_H

#include "edit/writer.h"

/* A value, by the list or mapping that holds it. The root has no parent. */
typedef struct limn_slot {
    const limn_yaml *node, *parent;
    size_t index;
} limn_slot;

/* Whether two values read the same, however they are written. */
bool limn_splice_same(const limn_yaml *a, const limn_yaml *b);
void limn_splice_replace(limn_rewriter *out, limn_slot slot, const limn_yaml *value);
/* `key` is NULL for a list. An index past the end appends. */
void limn_splice_add(limn_rewriter *out, const limn_yaml *parent, size_t index, const char *key,
                     const limn_yaml *value);
void limn_splice_remove(limn_rewriter *out, limn_slot holder, size_t index);
void limn_splice_move(limn_rewriter *out, const limn_yaml *list, size_t from, size_t to);

#endif
