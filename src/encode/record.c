#include "encode/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TITLE "Files written by limn, which it may replace:"
#define SEPARATORS "\t\r\n"

bool limn_is_record(const char *text) {
    return limn_starts_with(text, TITLE);
}

/* A name may hold anything, so what would end a field is replaced. */
static char *copy_field(limn_record *record, const char *text) {
    char *copy = limn_arena_text(&record->arena, text, strlen(text));
    for (char *c = copy; c && (c = strpbrk(c, SEPARATORS));)
        *c = '?';
    return copy;
}

static void lower(char *text) {
    for (char *c = text; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
}

limn_record_line *limn_record_find(const limn_record *record, const char *name) {
    char key[FILENAME_MAX];
    snprintf(key, sizeof key, "%s", name);
    lower(key);
    return limn_table_get(&record->names, key);
}

bool limn_record_is_from(const limn_record_line *line, const char *source) {
    const char *field = line->source;
    for (; *field && *source; field++, source++)
        if (*field != (strchr(SEPARATORS, *source) ? '?' : *source))
            return false;
    return *field == *source;
}

bool limn_record_lists(const limn_record *record, const char *name, const char *source) {
    for (const limn_record_line *line = limn_record_find(record, name); line; line = line->namesake)
        if (line->fate == LIMN_UNTOUCHED && limn_record_is_from(line, source))
            return true;
    return false;
}

bool limn_same_input(const char *a, const char *b) {
    const char *target = strrchr(a, ' ');
    if (!target)
        return false;
    const size_t length = (size_t)(target - a) + 1;
    return strncmp(a, b, length) == 0 && !strchr(b + length, ' ');
}

limn_record_line *limn_record_add(limn_record *record, uint64_t hash, const char *name,
                                  const char *source, limn_error *error) {
    limn_record_line *line = limn_arena_alloc(&record->arena, 1, sizeof *line);
    char *key = copy_field(record, name);
    name = copy_field(record, name);
    source = copy_field(record, source);
    if (!line || !key || !name || !source) {
        limn_fail_memory(error);
        return NULL;
    }
    lower(key);
    *line = (limn_record_line){hash, name, source, .namesake = limn_table_get(&record->names, key)};
    *(record->last ? &record->last->next : &record->first) = line;
    record->last = line;
    return limn_table_put(&record->names, key, line, error) ? line : NULL;
}

static bool parse_line(limn_record *record, const char *text, size_t length, limn_error *error) {
    char *name = limn_arena_text(&record->arena, text, length);
    if (!name)
        return limn_fail_memory(error);
    const uint64_t hash = strtoull(name, &name, 16);
    if (*name++ != ' ')
        return true; /* the title, or a line that someone has added */
    char *tab = strchr(name, '\t');
    if (tab)
        *tab = '\0';
    return limn_record_add(record, hash, name, tab ? tab + 1 : "", error) != NULL;
}

bool limn_record_parse(limn_record *record, const char *text, limn_error *error) {
    for (; *(text += strspn(text, "\r\n")); text += strcspn(text, "\r\n"))
        if (!parse_line(record, text, strcspn(text, "\r\n"), error))
            return false;
    return true;
}

void limn_record_print(const limn_record *record, limn_text *out) {
    limn_text_add(out, TITLE "\n");
    for (const limn_record_line *line = record->first; line; line = line->next)
        if (!line->is_dropped)
            limn_text_printf(out, "%016" PRIx64 " %s%s%s\n", line->hash, line->name,
                             *line->source ? "\t" : "", line->source);
}

void limn_record_free(limn_record *record) {
    limn_table_free(&record->names, NULL);
    limn_arena_free(&record->arena);
}
