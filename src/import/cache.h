/* What one load remembers, so that nothing is read, listed or said twice. */
#ifndef LIMN_IMPORT_CACHE_H
#define LIMN_IMPORT_CACHE_H

#include "base/table.h"
#include "import/import.h"
#include "material/yaml.h"

struct limn_import_cache {
    limn_arena arena;
    limn_table pictures; /* by path */
    limn_table folders;  /* real names, by folder and name in lower case */
    limn_table archives; /* by path */
    size_t place_count, place_capacity;
    char **places;                       /* the folders and archives to search, in order */
    limn_table read_models, open_models; /* by path */
    limn_table models;                   /* scenes to copy, by the YAML that named them */
    const limn_scope *top;               /* the input's own */
    limn_reader_files reader_files;
    limn_table files, materials, facts, warnings;
};

/* Frees one of `open_models`. */
void limn_model_destroy(void *value);
/* Frees one of `pictures`. */
void limn_picture_destroy(void *value);
/* limn_import_texture, with what else the file says about the picture. */
const limn_picture *limn_import_picture(limn_import *import, const char *path);
/* Lists a file in the document that something else has read. */
bool limn_import_list_file(limn_import *import, const char *path);
/* Opens the folders and archives that the options name. A damaged archive is an error. */
bool limn_import_open_search(limn_import *import);
/* limn_import_find, looking in just those. */
char *limn_import_search(limn_import *import, const char *name);
/* The same, looking in just one folder or archive. */
char *limn_import_resolve(limn_import *import, const char *folder, const char *name);
/* The same, for a name that may be a folder's. */
char *limn_import_locate(limn_import *import, const char *folder, const char *name);

#endif
