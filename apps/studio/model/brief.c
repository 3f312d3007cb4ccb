/* Short-lived strings, such as key paths and values, that no caller has to free. */
#include "session.h"

static gboolean forget(gpointer user) {
    session *s = user;
    g_ptr_array_set_size(s->briefs, 0);
    s->briefs_idle = 0;
    return G_SOURCE_REMOVE;
}

const char *brief_take(session *s, char *text) {
    g_ptr_array_add(s->briefs, text);
    if (!s->briefs_idle)
        s->briefs_idle = g_idle_add_full(G_PRIORITY_DEFAULT, forget, s, NULL);
    return text;
}

const char *brief(session *s, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return brief_take(s, text);
}

const char *brief_quote(session *s, const char *text) {
    char *quoted = limn_edit_quote(text, NULL);
    const char *kept = brief(s, "%s", quoted ? quoted : "");
    free(quoted);
    return kept;
}

const char *brief_path(session *s, const char *parent, const char *key) {
    GString *path = g_string_new(parent);
    if (*parent)
        g_string_append_c(path, '.');
    for (; *key; key++) {
        if (*key == '.' || *key == '\\')
            g_string_append_c(path, '\\');
        g_string_append_c(path, *key);
    }
    return brief_take(s, g_string_free(path, FALSE));
}

bool fail(limn_error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    return false;
}

bool fail_with(limn_error *error, GError *cause) {
    fail(error, "%s", cause->message);
    g_error_free(cause);
    return false;
}
