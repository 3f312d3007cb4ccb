#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool make_room(limn_text *text, size_t more) {
    text->failed = text->failed ||
                   !limn_reserve(&text->bytes, &text->capacity, text->length + more + 1, 1, NULL);
    return !text->failed;
}

void limn_text_append(limn_text *text, const void *bytes, size_t length) {
    if (!make_room(text, length))
        return;
    if (length > 0)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void limn_text_add(limn_text *text, const char *string) {
    limn_text_append(text, string, strlen(string));
}

void limn_text_printf(limn_text *text, const char *format, ...) {
    for (size_t needed = 128; make_room(text, needed);) {
        const size_t room = text->capacity - text->length;
        va_list args;
        va_start(args, format);
        const int written = vsnprintf(text->bytes + text->length, room, format, args);
        va_end(args);
        text->failed = written < 0;
        needed = (size_t)written;
        if (needed < room) {
            text->length += needed;
            return;
        }
    }
}

void limn_text_quote(limn_text *text, const char *string) {
    limn_text_add(text, "\"");
    for (const char *c = string; *c; c++) {
        if (*c == '"' || *c == '\\')
            limn_text_printf(text, "\\%c", *c);
        else if ((unsigned char)*c < ' ' || *c == '\x7f')
            limn_text_printf(text, "\\u%04x", (unsigned)*c);
        else
            limn_text_append(text, c, 1);
    }
    limn_text_add(text, "\"");
}

const char *limn_text_string(const limn_text *text) {
    return text->bytes ? text->bytes : "";
}

char *limn_text_take(limn_text *text, limn_error *error) {
    limn_text_add(text, "");
    char *bytes = text->bytes;
    if (text->failed) {
        limn_fail_memory(error);
        free(bytes);
        bytes = NULL;
    }
    *text = (limn_text){0};
    return bytes;
}

void limn_text_free(limn_text *text) {
    free(text->bytes);
    *text = (limn_text){0};
}

static double scale_by_ten(double value, int exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    const size_t size = (size_t)abs(exponent);
    const double power = size < LIMN_COUNT(powers) ? powers[size] : pow(10, (double)size);
    return exponent < 0 ? value / power : value * power;
}

limn_digits limn_number(double value) {
    limn_digits out = {"0"};
    const float size = (float)fmin(fabs(value), FLT_MAX);
    if (isnan(value) || size < FLT_MIN)
        return out;
    /* Find the fewest digits that read back: size = digits * 10^exponent. */
    int exponent = (int)floor(log10((double)size));
    double digits = round(scale_by_ten(size, -exponent));
    while (digits < 1e9 && (float)scale_by_ten(digits, exponent) != size)
        digits = round(scale_by_ten(size, -(--exponent)));
    unsigned long long whole = (unsigned long long)digits;
    for (; whole % 10 == 0; whole /= 10)
        exponent++;

    char figures[24];
    const int count = snprintf(figures, sizeof figures, "%llu", whole);
    const int top = count + exponent > 0 ? count + exponent - 1 : 0;
    char *next = out.text;
    if (value < 0)
        *next++ = '-';
    for (int place = top; place >= 0 || place >= exponent; place--) {
        if (place == -1)
            *next++ = '.';
        const int index = count - 1 - (place - exponent);
        *next++ = (char)(index >= 0 && index < count ? figures[index] : '0');
    }
    *next = '\0';
    return out;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *parse_exponent(const char *text, int *exponent) {
    if (*text != 'e' && *text != 'E')
        return text;
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*next))
        return text;
    int size = 0;
    for (; is_digit(*next); next++)
        size = size < 10000 ? size * 10 + (*next - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return next;
}

const char *limn_parse_number(const char *text, double *value) {
    const char *next = text + (*text == '-' || *text == '+');
    double digits = 0;
    int exponent = 0;
    bool any = false, fraction = false;
    for (; is_digit(*next) || (*next == '.' && !fraction); next++) {
        if (*next == '.') {
            fraction = true;
            continue;
        }
        any = true;
        if (digits < 1e18) {
            digits = digits * 10 + (*next - '0');
            exponent -= fraction && exponent > -10000;
        } else {
            exponent += !fraction && exponent < 10000;
        }
    }
    if (!any)
        return NULL;
    next = parse_exponent(next, &exponent);
    const double size = digits == 0 ? 0 : scale_by_ten(digits, exponent);
    *value = *text == '-' ? -size : size;
    return isfinite(size) ? next : NULL;
}

bool limn_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool limn_same_word(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return *a == *b;
}

bool limn_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && limn_same_word(path + length - tail, extension);
}

int limn_find_word(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

void limn_error_choices(limn_error *error, const char *const *words, const char *word) {
    limn_text list = {0};
    limn_nearest nearest = {.wrong = word};
    for (size_t i = 0; words[i]; i++) {
        limn_text_printf(&list, "%s%s", i ? ", " : "", words[i]);
        limn_nearest_offer(&nearest, words[i]);
    }
    limn_fail(error, "'%s' is not one of %s%s", word, limn_text_string(&list),
              limn_nearest_hint(&nearest));
    limn_text_free(&list);
}
