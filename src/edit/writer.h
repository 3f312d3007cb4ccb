/* Makes new YAML text from old, front to back: copying, skipping, and printing values. */
#ifndef LIMN_EDIT_WRITER_H
#define LIMN_EDIT_WRITER_H

#include "base/text.h"
#include "edit/layout.h"

typedef struct limn_rewriter {
    const char *old;
    size_t at; /* how much of the old text has been copied or skipped */
    limn_text text;
    const char *line_break;
    bool json; /* words and keys are written in quotes */
} limn_rewriter;

limn_rewriter limn_rewriter_start(const char *old, const limn_yaml *root);
/* Copies the old text up to `start`, then skips it up to `end`. Neither goes back. */
void limn_rewriter_cut(limn_rewriter *out, size_t start, size_t end);
void limn_rewriter_new_line(limn_rewriter *out, size_t column);
/* Copies the rest, and hands over the text. */
char *limn_rewriter_finish(limn_rewriter *out, limn_error *error);

/* Whether a value asks for lines of its own. */
bool limn_rewriter_is_block(const limn_yaml *value);
/* Prints a value on one line. */
void limn_rewriter_flow(limn_rewriter *out, const limn_yaml *value);
/* Prints a value in its own style, starting here, which is at `column`. */
void limn_rewriter_value(limn_rewriter *out, const limn_yaml *value, size_t column);
/* These print "key: value", or a list's item where `key` is NULL. */
void limn_rewriter_flow_entry(limn_rewriter *out, const char *key, const limn_yaml *value);
void limn_rewriter_block_entry(limn_rewriter *out, const char *key, const limn_yaml *value,
                               size_t column);

#endif
