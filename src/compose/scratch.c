#include "compose/scratch.h"

#include <stdio.h>
#include <string.h>

limn_text *limn_scratch_text(limn_maker *make, limn_scratch **list) {
    limn_scratch *added = limn_make(make, 1, sizeof *added);
    added->next = *list;
    *list = added;
    return &added->text;
}

bool limn_scratch_free(limn_scratch *list) {
    bool ok = true;
    for (; list; list = list->next) {
        ok = ok && !list->text.failed;
        limn_text_free(&list->text);
    }
    return ok;
}

const char *limn_scratch_format(limn_maker *make, const char *format, va_list args) {
    char small[256];
    va_list again;
    va_copy(again, args);
    const size_t length = (size_t)vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < sizeof small)
        return limn_make_text(make, small, length);
    char *large = limn_make(make, length + 1, 1);
    vsnprintf(large, length + 1, format, args);
    return large;
}

const char *limn_scratch_float(limn_maker *make, double value) {
    const limn_digits digits = limn_number(value);
    const size_t size = strlen(digits.text) + sizeof ".0";
    char *text = limn_make(make, size, 1);
    snprintf(text, size, "%s%s", digits.text, strchr(digits.text, '.') ? "" : ".0");
    return text;
}
