/* Where things lie in YAML text, beyond what the tree records. Positions are byte offsets. */
#ifndef LIMN_EDIT_LAYOUT_H
#define LIMN_EDIT_LAYOUT_H

#include "base/yaml.h"

typedef struct limn_span {
    size_t start, end;
} limn_span;

size_t limn_layout_line_start(const char *text, size_t at);
size_t limn_layout_line_end(const char *text, size_t at); /* before its line break */
size_t limn_layout_next_line(const char *text, size_t at);
size_t limn_layout_column(const char *text, size_t at);
/* Whether only spaces come before it on its line. */
bool limn_layout_leads_line(const char *text, size_t at);
size_t limn_layout_skip_spaces(const char *text, size_t at);
/* Past spaces, line breaks and comments. */
size_t limn_layout_next_token(const char *text, size_t at);

/* Where a node's anchor and tag end; its start if it has neither. */
size_t limn_layout_after_anchor(const char *text, const limn_yaml *node);
/* A node without its anchor, its tag and the line breaks that end a block of text. */
limn_span limn_layout_content(const char *text, const limn_yaml *node);
/* Just after the colon that follows a key; the key's end if there is none. */
size_t limn_layout_after_colon(const char *text, const limn_yaml *key);
/* A key with its value, or an item with its dash. */
limn_span limn_layout_entry(const char *text, const limn_yaml *parent, size_t index);
/* An item of a block list with the comments above it and after it. */
limn_span limn_layout_commented(const char *text, const limn_yaml *list, size_t index);

#endif
