#include "base/embedded.h"

#include <string.h>

#include "base/text.h"

const limn_embedded_file *limn_embedded_find(const char *path) {
    for (const limn_embedded_file *file = limn_embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

const limn_embedded_file *limn_embedded_in(const char *folder, const char *extension,
                                           size_t index) {
    for (const limn_embedded_file *file = limn_embedded_files; file->path; file++)
        if (strcmp(file->folder, folder) == 0 && limn_has_extension(file->path, extension) &&
            index-- == 0)
            return file;
    return NULL;
}
