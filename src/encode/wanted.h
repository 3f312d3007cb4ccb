/* Which of a document's materials an export of all of it takes, and under what name. */
#ifndef LIMN_ENCODE_WANTED_H
#define LIMN_ENCODE_WANTED_H

#include <limn/load.h>

typedef struct limn_short_name {
    char text[256];
} limn_short_name;

/* A file's name with no folder or extension, or a built-in's with no "preset:" or "example:". */
limn_short_name limn_input_name(const char *input);
/* A preset's material: the one of its own name, or else the first that it lists. May be NULL. */
limn_material *limn_main_material(const limn_document *document, const char *name);
/* Fills `wanted`, which has room for all of them, and returns how many. `name` may be NULL. */
size_t limn_wanted_materials(const limn_document *document, const char *name, limn_log log,
                             limn_material **wanted);

#endif
