/* Text on disk, in any encoding that a scene may have. In memory it is always UTF-8. */
#ifndef STUDIO_TEXT_FILE_H
#define STUDIO_TEXT_FILE_H

#include <limn/base.h>

/* Sets `encoding`, unless that is NULL, to the file's: NULL for UTF-8. Free the text with g_free.
 */
char *text_file_read(const char *path, const char **encoding, limn_error *error);
/* Replaces the file only once the new one is whole and on the disk, keeping its permissions and
 * symbolic links to it. Refuses a read-only file. */
bool text_file_write(const char *path, const char *text, const char *encoding, limn_error *error);

#endif
