/* Changes to a folder that are made all together, or not at all. */
#ifndef LIMN_BASE_CHANGES_H
#define LIMN_BASE_CHANGES_H

#include "base/memory.h"

typedef enum limn_entry_kind {
    LIMN_NO_ENTRY,
    LIMN_FILE_ENTRY,
    LIMN_FOLDER_ENTRY,
    LIMN_LINK_ENTRY,
    LIMN_DEVICE_ENTRY /* or a pipe, or a socket */
} limn_entry_kind;

/* What a path itself names; a link at its end is not followed. */
limn_entry_kind limn_entry_at(const char *path);
/* Whether a path leads to a pipe or a device, which can be read only once. */
bool limn_is_stream(const char *path);
/* The way from a folder to a path, with links followed, for the caller to free. NULL if either is
 * not there. */
char *limn_path_between(const char *folder, const char *path);

typedef struct limn_changes {
    size_t count, capacity;
    struct limn_change *steps;
    limn_arena paths;
    int lock; /* a file descriptor, or -1 */
} limn_changes;

/* Makes the folder if need be, and waits until no other program is changing it in this way. Call
 * limn_changes_end whether or not this succeeds. */
bool limn_changes_begin(limn_changes *changes, const char *folder, limn_error *error);
/* With its parents. */
bool limn_changes_make_folder(limn_changes *changes, const char *path, limn_error *error);
/* Removes a file or a link, if one is there. */
bool limn_changes_remove(limn_changes *changes, const char *path, limn_error *error);
/* The file stays under a hidden name until the end. It then takes the place of any file or link at
 * `path`, so whatever else leads to the old bytes keeps them. */
bool limn_changes_write(limn_changes *changes, const char *path, const void *bytes, size_t size,
                        limn_error *error);
/* Keeps every change if `keep` and all can be made. Otherwise it undoes them, and returns false. */
bool limn_changes_end(limn_changes *changes, bool keep, limn_error *error);

#endif
