/* Loading the text, and its history. */
#include "session.h"

enum {
    GESTURE_MICROSECONDS = 1000000,
    SETTLE_MILLISECONDS = 400,
};

session *session_open(const char *input, session_host host, limn_error *error) {
    session *s = g_new0(session, 1);
    s->host = host;
    s->undo = g_ptr_array_new_with_free_func(g_free);
    s->redo = g_ptr_array_new_with_free_func(g_free);
    s->briefs = g_ptr_array_new_with_free_func(g_free);
    s->followers = g_array_new(FALSE, FALSE, sizeof(slot));
    s->warnings = g_string_new(NULL);
    if (session_read_input(s, input, error))
        return s;
    session_close(s);
    return NULL;
}

void session_close(session *s) {
    if (!s)
        return;
    session_unwatch(s);
    session_remove_scratch(s);
    g_clear_handle_id(&s->settle_timer, g_source_remove);
    g_clear_handle_id(&s->briefs_idle, g_source_remove);
    limn_document_destroy(s->document);
    limn_edit_destroy(s->edit);
    g_ptr_array_unref(s->undo);
    g_ptr_array_unref(s->redo);
    g_ptr_array_unref(s->briefs);
    g_array_unref(s->followers);
    g_string_free(s->warnings, TRUE);
    char *const strings[] = {s->path,    s->text,     s->saved,         s->rival,
                             s->gesture, s->followed, s->changed_effect};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_free(s);
}

bool session_is_modified(const session *s) {
    return s->is_gone || g_strcmp0(s->text, s->saved) != 0;
}

bool session_may_have_aliases(const session *s) {
    return strchr(s->text, '&') && strchr(s->text, '*');
}

static void note_warning(void *warnings, const char *message) {
    GString *all = warnings;
    g_string_append_printf(all, "%s%s", all->len ? "\n" : "", message);
}

static limn_document *load(session *s, const char *text) {
    s->problem.message[0] = '\0';
    g_string_truncate(s->warnings, 0);
    g_clear_handle_id(&s->settle_timer, g_source_remove);
    const limn_load_options options = {
        .text = text, .log = {note_warning, s->warnings}, .earlier = s->document};
    return limn_load(s->path, &options, &s->problem);
}

static void forget_followers(session *s) {
    g_clear_pointer(&s->followed, g_free);
    g_array_set_size(s->followers, 0);
}

/* Takes the document, which may be NULL after a failure. */
static bool show(session *s, limn_document *document) {
    if (!document)
        return false;
    const int size[] = {document->scene->size[0], document->scene->size[1]};
    if (!s->host.prepare(s->host.user, document->scene, &s->problem)) {
        limn_document_destroy(document);
        return false;
    }
    forget_followers(s);
    limn_document_destroy(s->document);
    s->document = document;
    memcpy(s->size, size, sizeof size);
    s->problem.message[0] = '\0';
    session_watch(s);
    return true;
}

static void reset_edit(session *s) {
    limn_edit_destroy(s->edit);
    s->edit = limn_edit_create(s->path, s->text, NULL);
}

void session_reload(session *s) {
    const gint64 start = g_get_monotonic_time();
    limn_document *document = load(s, s->text);
    const gint64 loaded = g_get_monotonic_time();
    if (show(s, document)) {
        g_debug("reloaded in %.1f ms, prepared in %.1f ms", (double)(loaded - start) / 1000,
                (double)(g_get_monotonic_time() - loaded) / 1000);
        reset_edit(s);
    } else {
        g_clear_pointer(&s->edit, limn_edit_destroy);
        session_watch(s);
    }
    s->host.changed(s->host.user, SESSION_STRUCTURE);
}

bool session_revise_effect(session *s, const char *path) {
    const gint64 start = g_get_monotonic_time();
    char *source = NULL;
    if (!s->edit || !g_file_get_contents(path, &source, NULL, NULL))
        return false;
    limn_scene *scene = s->document->scene;
    if (!limn_library_revise_effect(scene->library, path, brief_take(s, source), NULL))
        return false;
    if (!s->host.prepare(s->host.user, scene, &s->problem)) {
        limn_library_revise_effect(scene->library, path, NULL, NULL);
        return false;
    }
    g_debug("revised in %.1f ms", (double)(g_get_monotonic_time() - start) / 1000);
    s->problem.message[0] = '\0';
    s->host.changed(s->host.user, SESSION_VALUES);
    return true;
}

/* Takes the text. */
static void record(session *s, char *text, const char *gesture) {
    const gint64 now = g_get_monotonic_time();
    const bool continues = gesture && g_strcmp0(gesture, s->gesture) == 0 &&
                           now - s->gesture_time < GESTURE_MICROSECONDS;
    if (strcmp(text, s->text) == 0) {
        g_free(text);
        return;
    }
    if (continues)
        g_free(s->text);
    else
        g_ptr_array_add(s->undo, s->text);
    g_ptr_array_set_size(s->redo, 0);
    s->text = text;
    g_free(s->gesture);
    s->gesture = g_strdup(gesture);
    s->gesture_time = now;
}

void session_replace(session *s, char *text) {
    record(s, text, NULL);
    session_reload(s);
}

bool session_commit(session *s, bool ok, session_change change) {
    const size_t materials = s->document->material_count;
    ok = ok && show(s, load(s, limn_edit_text(s->edit)));
    if (ok)
        record(s, g_strdup(limn_edit_text(s->edit)), NULL);
    else
        reset_edit(s);
    const bool is_same_list = ok && materials == s->document->material_count;
    s->host.changed(s->host.user, is_same_list ? change : SESSION_STRUCTURE);
    return ok;
}

const GArray *session_followers(session *s, const char *key, const float *value) {
    if (g_strcmp0(key, s->followed) == 0)
        return s->followers;
    forget_followers(s);
    s->followed = g_strdup(key);
    const limn_load_options options = {.text = limn_edit_text(s->edit), .earlier = s->document};
    limn_document *fresh = limn_load(s->path, &options, NULL);
    if (fresh)
        documents_compare(s->document, fresh, value, s->followers);
    limn_document_destroy(fresh);
    return s->followers;
}

/* Drops the last step if the text loads without it, and keeps the reason on show. */
static void take_back(session *s) {
    const limn_error problem = s->problem;
    const char *before = s->undo->len > 0 ? s->undo->pdata[s->undo->len - 1] : NULL;
    if (before && show(s, load(s, before))) {
        g_free(s->text);
        s->text = g_ptr_array_steal_index(s->undo, s->undo->len - 1);
        g_clear_pointer(&s->gesture, g_free);
        reset_edit(s);
    }
    s->problem = problem;
    s->host.changed(s->host.user, SESSION_STRUCTURE);
}

/* Once a slider rests, the text is read to check it. The live document stays, with its phases, if
 * it is sure to be right; preparing it again fits a cutout's mipmaps to its cutoff. */
static gboolean settle(gpointer user) {
    session *s = user;
    s->settle_timer = 0;
    limn_document *document = load(s, s->text);
    if (!document) {
        take_back(s);
        return G_SOURCE_REMOVE;
    }
    GArray *differing = g_array_new(FALSE, FALSE, sizeof(slot));
    const bool is_alike = documents_compare(s->document, document, NULL, differing);
    /* An alias can carry a value to what is not compared, such as a shape's size. */
    if (is_alike && differing->len == 0 && !session_may_have_aliases(s)) {
        limn_document_destroy(document);
        s->host.prepare(s->host.user, s->document->scene, &s->problem);
    } else {
        show(s, document);
    }
    g_array_unref(differing);
    s->host.changed(s->host.user, is_alike ? SESSION_VALUES : SESSION_STRUCTURE);
    return G_SOURCE_REMOVE;
}

void session_commit_live(session *s, bool ok, const char *gesture) {
    if (!ok) {
        const limn_error problem = s->problem;
        session_reload(s);
        s->problem = problem;
    } else {
        s->problem.message[0] = '\0';
        record(s, g_strdup(limn_edit_text(s->edit)), gesture);
        g_clear_handle_id(&s->settle_timer, g_source_remove);
        s->settle_timer = g_timeout_add(SETTLE_MILLISECONDS, settle, s);
    }
    s->host.changed(s->host.user, SESSION_VALUES);
}

static void travel(session *s, GPtrArray *from, GPtrArray *to) {
    if (from->len == 0)
        return;
    g_ptr_array_add(to, s->text);
    s->text = g_ptr_array_steal_index(from, from->len - 1);
    g_clear_pointer(&s->gesture, g_free);
    session_reload(s);
}

void session_undo(session *s) {
    travel(s, s->undo, s->redo);
}

void session_redo(session *s) {
    travel(s, s->redo, s->undo);
}
