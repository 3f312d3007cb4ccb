#include "compose/comment.h"

#include <string.h>

/* Prints the character, or the escape if it would complete the text that the engine acts on. */
static void print_escaped(const limn_swap *escape, limn_text *out, char c) {
    const size_t before = escape->from ? strlen(escape->from) - 1 : 0;
    const bool completes =
        escape->from && c == escape->from[before] && out->length >= before &&
        (!before || !memcmp(out->bytes + out->length - before, escape->from, before));
    if (!completes) {
        limn_text_append(out, &c, 1);
        return;
    }
    out->length -= before;
    limn_text_add(out, escape->to);
}

void limn_print_safely(const limn_dialect *dialect, limn_text *out, const char *text,
                       size_t length) {
    for (const char *c = text; c < text + length; c++) {
        const bool ends_comment =
            *c == '/' && out->length > 0 && out->bytes[out->length - 1] == '*';
        if (*c == '\n' || *c == '`')
            limn_text_add(out, *c == '`' ? "'" : " ");
        else if (*c >= ' ' && *c <= '~' && *c != '\\' && *c != '$' && !ends_comment)
            print_escaped(&dialect->escape, out, *c);
    }
}
