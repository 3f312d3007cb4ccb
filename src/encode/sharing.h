/* Chooses other names for files that two exports to one folder would both need. */
#ifndef LIMN_ENCODE_SHARING_H
#define LIMN_ENCODE_SHARING_H

#include "encode/folder.h"
#include "encode/record.h"

typedef struct limn_sharing {
    const limn_folder_job *job;
    limn_record record; /* as the folder has it now */
    limn_text source;
    limn_table clashes; /* the names that are to give way */
} limn_sharing;

/* A record that cannot be read counts as empty here; limn_write_folder reports it. */
void limn_sharing_begin(limn_sharing *sharing, const limn_folder_job *job);
void limn_sharing_end(limn_sharing *sharing);
/* Where this input and another wrote the same file, and this one now differs, its material or
 * screen effect is to give way. Returns whether it found any that it had not before. */
bool limn_sharing_find_clashes(limn_sharing *sharing, const limn_folder_file *files, size_t count);
/* For limn_export_desc. What has once given way keeps its own name. */
bool limn_sharing_gives_way(void *sharing, const char *name, const char *own_name);
/* Says which names gave way for the first time. */
void limn_sharing_warn(const limn_sharing *sharing);
/* Where NAME.md is another target's note, this one's becomes NAME.TARGET.md, and the files that
 * point to it follow. The new names last until the end. */
bool limn_sharing_name_notes(limn_sharing *sharing, limn_folder_file *files, size_t count,
                             limn_error *error);

#endif
