#include "text_file.h"

#include <glib/gstdio.h>

#include "session.h"

enum { MOST_LINKS = 40, ANY_WRITER = 0222 };

/* The byte-order mark is converted with the rest, and so is written back. */
static const char *encoding_of(const char *bytes) {
    if (g_str_has_prefix(bytes, "\xff\xfe"))
        return "UTF-16LE";
    return g_str_has_prefix(bytes, "\xfe\xff") ? "UTF-16BE" : NULL;
}

char *text_file_read(const char *path, const char **encoding, limn_error *error) {
    char *text = NULL;
    gsize size = 0;
    GError *cause = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        fail(error, "%s: there is no such file", path);
        return NULL;
    }
    if (!g_file_get_contents(path, &text, &size, &cause)) {
        fail_with(error, cause);
        return NULL;
    }
    const char *found = encoding_of(text);
    if (found) {
        char *wide = text;
        text = g_convert(wide, (gssize)size, "UTF-8", found, NULL, &size, NULL);
        g_free(wide);
    }
    if (!text || strlen(text) != size) {
        fail(error, "%s: this is not UTF-8 or UTF-16 text", path);
        g_free(text);
        return NULL;
    }
    if (encoding)
        *encoding = found;
    return text;
}

/* Where links lead, whether or not a file is there. The caller frees it. */
static char *follow_links(const char *path) {
    char *file = g_strdup(path), *target;
    for (int i = 0; i < MOST_LINKS && (target = g_file_read_link(file, NULL)); i++) {
        char *folder = g_path_get_dirname(file);
        g_free(file);
        file =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
        g_free(folder);
        g_free(target);
    }
    return file;
}

static bool replace(const char *file, const char *bytes, gsize size, limn_error *error) {
    GStatBuf old;
    GError *cause = NULL;
    const bool exists = g_stat(file, &old) == 0;
    if (exists && !g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return fail(error, "%s: it is not an ordinary file", file);
    /* Renaming over it would succeed, but version control marks locked files this way. */
    if (exists && !(old.st_mode & ANY_WRITER))
        return fail(error, "%s: it is read-only; allow writing to it, or use Save As", file);
    const int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    if (!g_file_set_contents_full(file, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode, &cause))
        return fail_with(error, cause);
    if (exists)
        g_chmod(file, mode); /* whatever the umask took away */
    return true;
}

bool text_file_write(const char *path, const char *text, const char *encoding, limn_error *error) {
    gsize size = strlen(text);
    GError *cause = NULL;
    char *wide = encoding ? g_convert(text, -1, encoding, "UTF-8", NULL, &size, &cause) : NULL;
    if (cause)
        return fail_with(error, cause);
    char *file = follow_links(path);
    const bool ok = replace(file, wide ? wide : text, size, error);
    g_free(file);
    g_free(wide);
    return ok;
}
