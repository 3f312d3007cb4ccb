/* The tree of records that an FBX file is, whether binary or text. Values are read on demand. */
#ifndef LIMN_IMPORT_FBX_RECORDS_H
#define LIMN_IMPORT_FBX_RECORDS_H

#include "base/bytes.h"
#include "base/memory.h"

typedef struct limn_fbx_record {
    limn_bytes name, values;
    bool binary;
    struct limn_fbx_record *first, *next; /* its first child, and its next sibling */
} limn_fbx_record;

typedef struct limn_fbx_value {
    double number;
    int64_t id; /* a whole number, exactly */
    limn_bytes text;
} limn_fbx_value;

/* The root, which points into `file`; or NULL if that is damaged. A zero byte follows the file. */
const limn_fbx_record *limn_fbx_parse(limn_arena *arena, limn_bytes file);

/* In these, `record` may be NULL, and what is not there is NULL or zero. */
const limn_fbx_record *limn_fbx_child(const limn_fbx_record *record, const char *name);
limn_fbx_value limn_fbx_value_at(const limn_fbx_record *record, size_t index);
double *limn_fbx_array(limn_arena *arena, const limn_fbx_record *record, size_t *count);

static inline bool limn_fbx_is(limn_bytes text, const char *word) {
    return text.at && text.size == strlen(word) && memcmp(text.at, word, text.size) == 0;
}

#endif
