/* Building text, and reading and writing numbers the same under any locale. */
#ifndef LIMN_BASE_TEXT_H
#define LIMN_BASE_TEXT_H

#include "base/error.h"

/* Starts zeroed. If memory runs out it stops growing and `failed` is set, so check once, last. */
typedef struct limn_text {
    char *bytes; /* ends in a zero byte; NULL while empty */
    size_t length, capacity;
    bool failed;
} limn_text;

void limn_text_append(limn_text *text, const void *bytes, size_t length);
void limn_text_add(limn_text *text, const char *string);
/* Not for floating-point numbers, which printf writes by locale: pass limn_number(x).text. */
void limn_text_printf(limn_text *text, const char *format, ...) LIMN_PRINTF(2, 3);
/* A JSON string with its quotes, which YAML reads too. */
void limn_text_quote(limn_text *text, const char *string);
const char *limn_text_string(const limn_text *text); /* never NULL */
/* Hands the bytes to the caller to free; or frees them and fails if memory ran out. */
char *limn_text_take(limn_text *text, limn_error *error);
void limn_text_free(limn_text *text);

typedef struct limn_digits {
    char text[64];
} limn_digits;

/* The shortest decimal that reads back as the same float, with no exponent: "2", "0.001". */
limn_digits limn_number(double value);
/* Reads a decimal number, with an optional sign and exponent. Returns where it ends, or NULL. */
const char *limn_parse_number(const char *text, double *value);

bool limn_starts_with(const char *text, const char *prefix);
/* These two ignore the case of ASCII letters. */
bool limn_same_word(const char *a, const char *b);
bool limn_has_extension(const char *path, const char *extension); /* extension: ".png" */
/* The index of a word in a list that ends in NULL, or -1. */
int limn_find_word(const char *const *words, const char *word);
/* Fails with "'word' is not one of a, b, c", and the nearest of them. */
void limn_error_choices(limn_error *error, const char *const *words, const char *word);

#endif
