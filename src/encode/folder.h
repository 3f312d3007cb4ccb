/* Writes a set of files into a folder that may hold the user's own. */
#ifndef LIMN_ENCODE_FOLDER_H
#define LIMN_ENCODE_FOLDER_H

#include <limn/load.h>
#include <limn/progress.h>

#include "base/text.h"

typedef struct limn_folder_file {
    const char *name; /* may be in one folder */
    limn_text bytes;
    bool shared; /* as in limn_export_file */
} limn_folder_file;

typedef struct limn_folder_job {
    const char *folder;
    /* The file there that lists what limn wrote, with hashes that show what has been changed. */
    const char *record;
    const limn_document *document;               /* whose files are never replaced */
    bool force;                                  /* replaces what the record does not vouch for */
    void (*wrote)(void *user, const char *path); /* may be NULL */
    void *user;
    /* The input, as a path or a built-in's name, and what it was made into. A file that another
     * such pair made is not replaced. */
    const char *input, *target;
    limn_progress progress; /* counts files; stopping at any report changes nothing */
    limn_log log;           /* hears of files that are left over, or copied aside */
    bool is_partial;        /* the input has other files, which are not left over */
} limn_folder_job;

/* What the record calls the job's input and target. */
void limn_name_source(const limn_folder_job *job, const limn_folder_file *files, size_t count,
                      limn_text *source);
/* Makes the folder that a file is to go in, with its parents. */
bool limn_make_folder_for(const char *path, limn_error *error);
/* Writes every file, or else leaves the folder as it was. It follows no link out of the folder. */
bool limn_write_folder(const limn_folder_job *job, const limn_folder_file *files, size_t count,
                       limn_error *error);

#endif
