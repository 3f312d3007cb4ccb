/* The templates declare every variable that some stack might want. This takes the rest out. */
#include <string.h>

#include "export/exporter.h"

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Their own statements come from templates, so no declaration in them has a side effect. */
static const char *const main_functions[] = {
    "void main() {", "void vertex() {", "void fragment() {", "void light() {", "const vertex = "};

static bool opens_main(const char *line) {
    for (size_t i = 0; i < LIMN_COUNT(main_functions); i++)
        if (limn_starts_with(line, main_functions[i]))
            return true;
    return false;
}

static bool has_one_value(const char *value) {
    for (int depth = 0; *value && *value != '\n' && (*value != ',' || depth > 0); value++) {
        depth += (*value == '(') - (*value == ')');
        if (*value == ';')
            return true;
    }
    return false;
}

/* The name in a line that is `TYPE name = value;`, or NULL. */
static const char *declared_name(const char *line) {
    const char *type = line + strspn(line, " ");
    const size_t type_length = strspn(type, WORD_LETTERS);
    if (type_length == 0 || type[type_length] != ' ' || limn_starts_with(type, "else "))
        return NULL;
    const char *name = type + type_length + 1, *after = name + strspn(name, WORD_LETTERS);
    return after > name && limn_starts_with(after, " = ") && has_one_value(after) ? name : NULL;
}

/* Whether the code from `text` to the brace that ends its function has the word. */
static bool is_used(const char *text, const char *word, size_t length) {
    while (*text && !limn_starts_with(text, "\n}")) {
        const size_t letters = strspn(text, WORD_LETTERS);
        if (letters == length && memcmp(text, word, length) == 0)
            return true;
        text += limn_starts_with(text, "//") ? strcspn(text, "\n") : letters ? letters : 1;
    }
    return false;
}

static size_t line_before(const char *text, size_t start) {
    while (--start > 0 && text[start - 1] != '\n') {
    }
    return start;
}

/* Works up from the function's last line, so that what only unused variables needed goes too. */
static void prune_function(limn_text *file, size_t opening, size_t closing) {
    char *text = file->bytes;
    for (size_t start = line_before(text, closing); start > opening;
         start = line_before(text, start)) {
        const char *name = declared_name(text + start);
        const size_t end = start + strcspn(text + start, "\n");
        if (!name || is_used(text + end, name, strspn(name, WORD_LETTERS)))
            continue;
        const char *above = text + line_before(text, start);
        if (limn_starts_with(above + strspn(above, " "), "//"))
            start = (size_t)(above - text);
        memmove(text + start, text + end + 1, file->length - end);
        file->length -= end + 1 - start;
    }
}

void limn_prune_variables(limn_text *file) {
    for (size_t at = 0; at < file->length; at += strcspn(file->bytes + at, "\n") + 1) {
        const char *closing = opens_main(file->bytes + at) ? strstr(file->bytes + at, "\n}") : NULL;
        if (closing)
            prune_function(file, at, (size_t)(closing + 1 - file->bytes));
    }
}
