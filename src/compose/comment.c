#include "compose/comment.h"

void limn_print_safely(limn_text *out, const char *text, size_t length) {
    for (const char *c = text; c < text + length; c++) {
        const bool ends_comment =
            *c == '/' && out->length > 0 && out->bytes[out->length - 1] == '*';
        if (*c == '\n' || *c == '`')
            limn_text_add(out, *c == '`' ? "'" : " ");
        else if (*c >= ' ' && *c <= '~' && *c != '\\' && *c != '$' && !ends_comment)
            limn_text_append(out, c, 1);
    }
}
