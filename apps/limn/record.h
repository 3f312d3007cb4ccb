/* Named values on standard output, as aligned lines or as one JSON object. */
#ifndef LIMN_CLI_RECORD_H
#define LIMN_CLI_RECORD_H

#include "cli.h"

#define JSON_OPTION                                                                                \
    { "json", OPTION_FLAG, .help = "Prints JSON." }

/* Start with {.json = ...}. */
typedef struct record {
    bool json, in_list;
    size_t fields, items;
} record;

/* Each key is followed by one value; or, with `list`, by any number. */
void record_key(record *out, const char *name, bool list);
void record_text(record *out, const char *text);
void record_number(record *out, double number);
/* A key with one number. */
void record_field(record *out, const char *name, double number);
void record_end(record *out);

#endif
