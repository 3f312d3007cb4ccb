/* The list, kept in a folder, of the files that limn wrote there. Each line has a file's hash and
 * name, then a tab and the source that it was made from. Sources that made the same bytes each have
 * a line. */
#ifndef LIMN_ENCODE_RECORD_H
#define LIMN_ENCODE_RECORD_H

#include "base/table.h"
#include "base/text.h"

/* What the export at hand means for a line's file. */
typedef enum limn_fate {
    LIMN_UNTOUCHED,
    LIMN_WRITTEN,
    LIMN_COPIED,   /* written, after the old one was copied aside */
    LIMN_STALE,    /* from this source, which no longer writes it */
    LIMN_UNCLAIMED /* from no known source, and not written */
} limn_fate;

typedef struct limn_record_line {
    uint64_t hash;
    const char *name;
    const char *source; /* "" if it is not known */
    bool is_dropped;
    limn_fate fate;
    struct limn_record_line *next;
    struct limn_record_line *namesake; /* the next whose name differs at most by case */
} limn_record_line;

/* Starts zeroed. */
typedef struct limn_record {
    limn_arena arena;
    limn_table names;
    limn_record_line *first, *last;
} limn_record;

bool limn_is_record(const char *text);
bool limn_record_parse(limn_record *record, const char *text, limn_error *error);
/* Adds a line for a file, and returns it. `namesake` links it to earlier lines of that name. */
limn_record_line *limn_record_add(limn_record *record, uint64_t hash, const char *name,
                                  const char *source, limn_error *error);
/* The latest line for a name in any case, or NULL. */
limn_record_line *limn_record_find(const limn_record *record, const char *name);
bool limn_record_is_from(const limn_record_line *line, const char *source);
/* Whether a source had a line for that file before the export at hand. */
bool limn_record_lists(const limn_record *record, const char *name, const char *source);
/* Whether two sources, each "INPUT for TARGET", differ at most in their target. */
bool limn_same_input(const char *a, const char *b);
void limn_record_print(const limn_record *record, limn_text *out);
void limn_record_free(limn_record *record);

#endif
