/* What earlier exports left in a folder: files that nothing writes now, and files whose source the
 * record does not give. */
#ifndef LIMN_ENCODE_LEFTOVERS_H
#define LIMN_ENCODE_LEFTOVERS_H

#include "encode/folder.h"
#include "encode/record.h"

/* Holds a copy of each file of unknown source that was replaced. Engines skip a name with a dot. */
#define LIMN_KEPT_FOLDER ".limn-old"

/* Whether the old text of a file shows that it is another material's: it has textures of its own,
 * and `files` hold none of them. */
bool limn_is_other_material(const limn_record *record, const char *name, const char *text,
                            const limn_folder_file *files, size_t count);
/* Once the job's files are in the record: marks the lines of files that it leaves behind, and drops
 * those that are gone or that another source still needs. */
void limn_mark_leftovers(limn_record *record, const limn_folder_job *job, const char *source);
void limn_warn_of_leftovers(const limn_record *record, const limn_folder_job *job);

#endif
