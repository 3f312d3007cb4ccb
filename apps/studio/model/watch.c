/* Reloads when a file in use changes. It watches folders, since many editors save by renaming. */
#include "session.h"

enum {
    AFTER_SAVE_MILLISECONDS = 5,
    WHILE_WRITING_MILLISECONDS = 300 /* for systems that do not say when a file is closed */
};

static gboolean look_again(gpointer user) {
    session *s = user;
    s->watch_timer = 0;
    const bool others_changed = s->others_changed;
    s->others_changed = false;
    const char *effect = brief_take(s, g_steal_pointer(&s->changed_effect));
    if (!session_check_file(s) && (others_changed || (effect && !session_revise_effect(s, effect))))
        session_reload(s);
    s->host.changed(s->host.user, SESSION_STATUS);
    return G_SOURCE_REMOVE;
}

static bool notice(session *s, GFile *file) {
    const char *path = file ? g_file_peek_path(file) : NULL;
    if (!path)
        return false;
    const char *name = g_hash_table_lookup(s->watched, path);
    /* Any new effect may hide a built-in one, and any file may mend a scene that does not load. */
    bool matters = name || g_str_has_suffix(path, ".glsl") || !s->edit;
    /* A whole folder may be replaced. Reloading watches the one that now has its name. */
    matters |= g_hash_table_remove(s->monitors, path);
    if (name && g_str_has_suffix(name, ".glsl") && !s->changed_effect)
        s->changed_effect = g_strdup(name);
    if (matters && g_strcmp0(name, s->path) != 0 &&
        !(name && g_strcmp0(name, s->changed_effect) == 0))
        s->others_changed = true;
    return matters;
}

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      session *s) {
    (void)monitor;
    const bool first = notice(s, file), second = notice(s, other);
    if (!first && !second)
        return;
    const bool is_whole = event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT ||
                          event == G_FILE_MONITOR_EVENT_MOVED_IN ||
                          (event == G_FILE_MONITOR_EVENT_RENAMED && second);
    g_clear_handle_id(&s->watch_timer, g_source_remove);
    s->watch_timer = g_timeout_add(is_whole ? AFTER_SAVE_MILLISECONDS : WHILE_WRITING_MILLISECONDS,
                                   look_again, s);
}

static void watch_folder(session *s, const char *folder) {
    if (g_hash_table_contains(s->monitors, folder))
        return;
    GFile *file = g_file_new_for_path(folder);
    GFileMonitor *monitor = g_file_monitor_directory(file, G_FILE_MONITOR_WATCH_MOVES, NULL, NULL);
    g_object_unref(file);
    if (!monitor)
        return;
    g_signal_connect(monitor, "changed", G_CALLBACK(on_change), s);
    g_hash_table_insert(s->monitors, g_strdup(folder), monitor);
}

static void watch_file(session *s, const char *name) {
    const char *first = brief_take(s, g_canonicalize_filename(name, NULL));
    for (const char *path = first; path && !g_hash_table_contains(s->watched, path);) {
        const char *folder = brief_take(s, g_path_get_dirname(path));
        g_hash_table_insert(s->watched, g_strdup(path), g_strdup(first));
        watch_folder(s, folder);
        const char *target = brief_take(s, g_file_read_link(path, NULL));
        path = target ? brief_take(s, g_canonicalize_filename(target, folder)) : NULL;
    }
}

static bool watch_named_folder(session *s, const char *key, const char *text, void *user) {
    (void)key, (void)user;
    if (strpbrk(text, "/\\"))
        watch_folder(s, brief_take(s, g_path_get_dirname(session_locate(s, text))));
    return true;
}

/* A load that fails lists no files, and what mends it may be saved in a folder not used before. */
static void watch_named_folders(session *s) {
    limn_edit *edit = limn_edit_create(s->path, s->text, NULL);
    if (edit)
        visit_scalars(s, edit, "", watch_named_folder, NULL);
    limn_edit_destroy(edit);
}

static void stop(gpointer monitor) {
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

void session_watch(session *s) {
    if (!s->monitors) {
        s->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop);
        s->watched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    g_hash_table_remove_all(s->watched);
    watch_file(s, s->path);
    watch_folder(s, brief(s, "%s/effects", brief_take(s, g_path_get_dirname(s->path))));
    for (size_t i = 0; s->document && i < s->document->file_count; i++)
        watch_file(s, s->document->files[i]);
    if (*s->problem.message)
        watch_named_folders(s);
}

void session_unwatch(session *s) {
    g_clear_handle_id(&s->watch_timer, g_source_remove);
    g_clear_pointer(&s->monitors, g_hash_table_unref);
    g_clear_pointer(&s->watched, g_hash_table_unref);
}
