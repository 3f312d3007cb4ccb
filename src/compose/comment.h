/* Users' text within generated code. */
#ifndef LIMN_COMPOSE_COMMENT_H
#define LIMN_COMPOSE_COMMENT_H

#include "compose/compose.h"

/* Appends text on one line, keeping only printable ASCII that cannot end or continue a comment, or
 * a JavaScript template that holds it. */
void limn_print_safely(const limn_dialect *dialect, limn_text *out, const char *text,
                       size_t length);

#endif
