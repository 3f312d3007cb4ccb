#include "base/error.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void limn_error_vset(limn_error *error, limn_place place, const char *format, va_list args) {
    if (!error)
        return;
    /* Through a copy, since an argument may be the old message. */
    limn_error made = {.code = LIMN_ERROR_INVALID};
    const size_t room = sizeof made.message / 2;
    if (place.file && place.line > 0 && place.column > 0)
        snprintf(made.message, room, "%s:%d:%d: ", place.file, place.line, place.column);
    else if (place.file && place.line > 0)
        snprintf(made.message, room, "%s:%d: ", place.file, place.line);
    else if (place.file)
        snprintf(made.message, room, "%s: ", place.file);
    const size_t used = strlen(made.message);
    vsnprintf(made.message + used, sizeof made.message - used, format, args);
    *error = made;
}

void limn_error_set(limn_error *error, limn_place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    limn_error_vset(error, place, format, args);
    va_end(args);
}

static bool starts_with_line(const char *message) {
    const char *end = strstr(message, ": ");
    if (!end)
        return false;
    const char *digits = end;
    while (digits > message && isdigit((unsigned char)digits[-1]))
        digits--;
    return digits < end && digits > message && digits[-1] == ':';
}

void limn_error_locate(limn_error *error, limn_place place) {
    if (!error || starts_with_line(error->message))
        return;
    const limn_error_code code = error->code;
    limn_error_set(error, place, "%s", error->message);
    error->code = code;
}

void limn_warn(limn_log log, const char *format, ...) {
    if (!log.warn)
        return;
    limn_error warning;
    va_list args;
    va_start(args, format);
    limn_error_vset(&warning, (limn_place){0}, format, args);
    va_end(args);
    log.warn(log.user, warning.message);
}

enum { LONGEST_NAME = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits between two names, ignoring case; swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = least(strlen(a), LONGEST_NAME), columns = least(strlen(b), LONGEST_NAME);
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                const bool same =
                    tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + !same);
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                    best = least(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

/* What other engines call a thing, which is nearer than any spelling. */
static bool is_synonym(const char *theirs, const char *ours) {
    static const char *const pairs[][2] = {{"color", "albedo"},      {"colour", "albedo"},
                                           {"diffuse", "albedo"},    {"texture", "albedo"},
                                           {"base_color", "albedo"}, {"opacity", "alpha"},
                                           {"cube", "box"},          {"target", "look_at"},
                                           {"fragment", "surface"},  {"translation", "position"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (strcmp(pairs[i][0], theirs) == 0 && strcmp(pairs[i][1], ours) == 0)
            return true;
    return false;
}

void limn_nearest_offer(limn_nearest *nearest, const char *candidate) {
    size_t distance =
        is_synonym(nearest->wrong, candidate) ? 0 : edit_distance(nearest->wrong, candidate);
    const size_t allowed = strlen(nearest->wrong) / 2 + 1;
    if (strlen(nearest->wrong) > 2 && strstr(candidate, nearest->wrong))
        distance = least(distance, allowed);
    if (distance > 0 && distance >= least(strlen(candidate), strlen(nearest->wrong) - 1) &&
        !strstr(candidate, nearest->wrong))
        return;
    if (distance > allowed || (nearest->best[0] && distance >= nearest->distance))
        return;
    nearest->distance = distance;
    snprintf(nearest->best, sizeof nearest->best, "%s", candidate);
}

const char *limn_nearest_hint(limn_nearest *nearest) {
    if (!nearest->best[0])
        return "";
    snprintf(nearest->hint, sizeof nearest->hint, "; did you mean '%s'?", nearest->best);
    return nearest->hint;
}
