/* Filling in a limn_error. The failing functions return false, so a caller can return them. */
#ifndef LIMN_BASE_ERROR_H
#define LIMN_BASE_ERROR_H

#include <limn/base.h>
#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define LIMN_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define LIMN_PRINTF(format_index, first)
#endif

/* Lines and columns count from 1; 0 leaves one out. */
typedef struct limn_place {
    const char *file;
    int line, column;
} limn_place;

void limn_error_vset(limn_error *error, limn_place place, const char *format, va_list args)
    LIMN_PRINTF(3, 0);
void limn_error_set(limn_error *error, limn_place place, const char *format, ...) LIMN_PRINTF(3, 4);
/* Puts a place before the message that is there, unless it already starts with a file and line. */
void limn_error_locate(limn_error *error, limn_place place);
void limn_warn(limn_log log, const char *format, ...) LIMN_PRINTF(2, 3);

static inline bool limn_false(void) {
    return false;
}

static inline bool limn_recode(limn_error *error, limn_error_code code) {
    if (error)
        error->code = code;
    return false;
}

/* Macros, so that a static analyser sees that they are false. */
#define limn_fail_at(error, place, ...) (limn_error_set(error, place, __VA_ARGS__), limn_false())
#define limn_fail(error, ...) limn_fail_at(error, ((limn_place){NULL, 0, 0}), __VA_ARGS__)
#define limn_fail_in(error, file, ...) limn_fail_at(error, ((limn_place){file, 0, 0}), __VA_ARGS__)
/* Those above give the code LIMN_ERROR_INVALID. `code` is the end of another's name. */
#define limn_fail_as(code, error, ...)                                                             \
    (limn_error_set(error, (limn_place){0}, __VA_ARGS__), limn_recode(error, LIMN_ERROR_##code))
#define limn_fail_file(error, file, ...)                                                           \
    (limn_error_set(error, (limn_place){file, 0, 0}, __VA_ARGS__),                                 \
     limn_recode(error, LIMN_ERROR_FILE))
#define limn_fail_memory(error) limn_fail_as(MEMORY, error, "out of memory")

/* For an argument of a public call that must not be NULL. */
#define limn_not_null(pointer, what, error)                                                        \
    ((pointer) || limn_fail_as(CALL, error, "the %s is NULL", what))

/* Finds the valid name nearest to a misspelt one. Start with {.wrong = name}. */
typedef struct limn_nearest {
    const char *wrong;
    char best[96];
    size_t distance;
    char hint[128];
} limn_nearest;

void limn_nearest_offer(limn_nearest *nearest, const char *candidate);
/* "; did you mean 'x'?", or "" if nothing offered was close. */
const char *limn_nearest_hint(limn_nearest *nearest);

#endif
