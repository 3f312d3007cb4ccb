/* Changes values in YAML or JSON text and keeps every other byte: comments, order, layout, line
 * ends. Part of limn-io.
 *
 * A path is keys and list indices joined by dots, as in "objects.0.material.roughness"; "" is the
 * whole document. A backslash makes the next character part of a key. A value is YAML text.
 *
 * A change under an anchor shows in its aliases too. A change under an alias or a merged key is
 * written there, and leaves the anchor alone. A call that fails changes nothing. */
#ifndef LIMN_EDIT_H
#define LIMN_EDIT_H

#include <limn/base.h>

LIMN_BEGIN

typedef struct limn_edit limn_edit;

typedef enum limn_edit_kind {
    LIMN_EDIT_NONE, /* not there, or empty */
    LIMN_EDIT_SCALAR,
    LIMN_EDIT_LIST,
    LIMN_EDIT_MAP
} limn_edit_kind;

/* Its text is borrowed until the next change. */
typedef struct limn_edit_value {
    limn_edit_kind kind;
    const char *text; /* a scalar's, without its quotes; otherwise "" */
    size_t count;     /* a list's items or a mapping's keys */
} limn_edit_value;

/* Copies the text. `file` is what errors are reported against. */
limn_edit *limn_edit_create(const char *file, const char *text, limn_error *error);
void limn_edit_destroy(limn_edit *edit);
/* Borrowed until the next change. */
const char *limn_edit_text(const limn_edit *edit);
/* Replaces the file only once the new one is whole, keeping its permissions and links to it. */
bool limn_edit_save(const limn_edit *edit, const char *path, limn_error *error);

limn_edit_value limn_edit_get(const limn_edit *edit, const char *path);
/* A key of the mapping at `path`, borrowed until the next change; NULL past the last. */
const char *limn_edit_key(const limn_edit *edit, const char *path, size_t index);

/* Makes the mappings that lead to it, in place of nothing or of a scalar. */
bool limn_edit_set(limn_edit *edit, const char *path, const char *value, limn_error *error);
/* Puts a value before item `index` of a list, or last if there are not so many. Makes the list if
 * it is not there. */
bool limn_edit_insert(limn_edit *edit, const char *list, size_t index, const char *value,
                      limn_error *error);
/* Removes a key or an item. Removing what is not there does nothing. */
bool limn_edit_remove(limn_edit *edit, const char *path, limn_error *error);
/* Gives a key another name, where it stands. */
bool limn_edit_rename(limn_edit *edit, const char *path, const char *key, limn_error *error);
/* Makes item `from` item `to`. In a block list its comments go with it. */
bool limn_edit_move(limn_edit *edit, const char *list, size_t from, size_t to, limn_error *error);

/* Any text as a value, in quotes if it needs them. The caller frees it. */
char *limn_edit_quote(const char *text, limn_error *error);

LIMN_END
#endif
