/* Where a session's text comes from, and saving it. */
#include <glib/gstdio.h>
#include <limn/clip.h>

#include "session.h"
#include "text_file.h"

static bool is_scene_file(session *s, const char *path) {
    const char *name = brief_take(s, g_ascii_strdown(brief_take(s, g_path_get_basename(path)), -1));
    return g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml") ||
           g_str_has_suffix(name, ".json") || !strchr(name, '.');
}

/* An example may bring effect files, which must lie beside it. */
static bool read_example(session *s, const char *name, limn_error *error) {
    GError *cause = NULL;
    s->scratch = g_dir_make_tmp("limn-XXXXXX", &cause);
    if (!s->scratch)
        return fail_with(error, cause);
    char *path = limn_save_example(name, s->scratch, error);
    s->path = g_strdup(path);
    free(path);
    return s->path && (s->text = text_file_read(s->path, NULL, error));
}

/* A new scene that draws as the input does, named after `file`. */
static bool read_draft(session *s, const char *input, const char *file, limn_error *error) {
    const char *dot = strrchr(brief_take(s, g_path_get_basename(file)), '.');
    const int length = (int)(strlen(file) - (dot ? strlen(dot) : 0));
    s->path = g_canonicalize_filename(brief(s, "%.*s.yaml", length, file), NULL);
    char *text = limn_input_as_scene(input, error);
    s->text = g_strdup(text);
    free(text);
    return s->text != NULL;
}

bool session_read_input(session *s, const char *input, limn_error *error) {
    const char *file = brief_take(s, g_canonicalize_filename(input, NULL));
    bool ok;
    s->is_draft = true;
    if (g_str_has_prefix(input, "example:")) {
        ok = read_example(s, strchr(input, ':') + 1, error);
    } else if (g_str_has_prefix(input, "preset:")) {
        s->is_preset = true;
        ok = read_draft(s, input, strchr(input, ':') + 1, error);
    } else if (!is_scene_file(s, file)) {
        ok = read_draft(s, file, file, error);
    } else if (g_file_test(file, G_FILE_TEST_EXISTS) &&
               !g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        ok = read_draft(s, file, "scene", error); /* a pipe */
    } else {
        s->is_draft = false;
        s->path = g_strdup(file);
        ok = (s->text = text_file_read(file, &s->encoding, error));
    }
    s->saved = g_strdup(s->text);
    return ok;
}

static void remove_tree(const char *path) {
    GDir *folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
        g_free(child);
    }
    g_clear_pointer(&folder, g_dir_close);
    g_remove(path);
}

void session_remove_scratch(session *s) {
    if (s->scratch)
        remove_tree(s->scratch);
    g_clear_pointer(&s->scratch, g_free);
}

const char *session_name(session *s) {
    char *name = g_filename_display_basename(s->path), *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return brief_take(s, name);
}

const char *session_home(session *s) {
    return s->scratch ? brief_take(s, g_path_get_basename(s->path)) : s->path;
}

static void set_saved(session *s, const char *text) {
    g_free(s->saved);
    s->saved = g_strdup(text);
    s->is_gone = false;
}

bool session_check_file(session *s) {
    char *text = s->is_draft ? NULL : text_file_read(s->path, &s->encoding, &(limn_error){0});
    s->is_gone = !s->is_draft && !text;
    g_clear_pointer(&s->rival, g_free);
    if (text && strcmp(text, s->text) == 0)
        set_saved(s, text);
    if (!text || g_strcmp0(text, s->saved) == 0) {
        g_free(text);
        return false;
    }
    const bool is_free = !session_is_modified(s);
    s->rival = text;
    if (is_free)
        session_resolve(s, true);
    return is_free;
}

void session_resolve(session *s, bool take_rival) {
    if (!s->rival)
        return;
    g_free(s->saved);
    s->saved = g_steal_pointer(&s->rival);
    if (take_rival)
        session_replace(s, g_strdup(s->saved));
    else
        s->host.changed(s->host.user, SESSION_STATUS);
}

static bool write_text(session *s, const char *path, const char *text) {
    const bool ok = text_file_write(path, text, s->encoding, &s->problem);
    if (ok)
        set_saved(s, text);
    g_clear_pointer(&s->gesture, g_free);
    return ok;
}

bool session_save(session *s) {
    session_check_file(s);
    const bool ok = !s->rival && write_text(s, s->path, s->text);
    if (ok && s->edit)
        s->problem.message[0] = '\0';
    s->host.changed(s->host.user, SESSION_STATUS);
    return ok;
}

/* From the folder of `scene` to `file`, with forward slashes; absolute if they share no folder. */
static const char *relative_path(session *s, const char *scene, const char *file) {
    GString *path = g_string_new(NULL);
    const char *folder = brief_take(s, g_path_get_dirname(scene));
    for (; *g_path_skip_root(folder); folder = brief_take(s, g_path_get_dirname(folder))) {
        if (g_str_has_prefix(file, folder) && G_IS_DIR_SEPARATOR(file[strlen(folder)]))
            break;
        g_string_append(path, "../");
    }
    if (*g_path_skip_root(folder))
        g_string_append(path, file + strlen(folder) + 1);
    else
        g_string_assign(path, file);
    return brief_take(s, g_strdelimit(g_string_free(path, FALSE), G_DIR_SEPARATOR_S, '/'));
}

const char *session_refer(session *s, const char *file) {
    return brief_quote(s, s->is_draft ? file : relative_path(s, s->path, file));
}

bool visit_scalars(session *s, const limn_edit *edit, const char *key, scalar_visitor *visit,
                   void *user) {
    const limn_edit_value value = limn_edit_get(edit, key);
    for (size_t i = 0; i < value.count; i++) {
        const char *name = limn_edit_key(edit, key, i);
        const char *child = brief_path(s, key, name ? name : brief(s, "%zu", i));
        if (!visit_scalars(s, edit, child, visit, user))
            return false;
    }
    return value.kind != LIMN_EDIT_SCALAR || visit(s, key, value.text, user);
}

const char *session_locate(session *s, const char *name) {
    const char *slashed = brief_take(s, g_strdelimit(g_strdup(name), "\\", '/'));
    const char *folder = brief_take(s, g_path_get_dirname(s->path));
    return brief_take(s, g_canonicalize_filename(slashed, folder));
}

/* The text on its way to another path. */
typedef struct removal {
    limn_edit *edit;
    const char *path;
} removal;

/* If a value names a file in use, makes it name that file from the new folder too. */
static bool rebase(session *s, const char *key, const char *name, void *user) {
    const removal *to = user;
    if (!strchr(name, '.') || (g_path_is_absolute(name) && !s->is_draft))
        return true;
    const char *file = session_locate(s, name);
    if (!g_hash_table_contains(s->watched, file))
        return true;
    const char *moved = relative_path(s, to->path, file);
    return strcmp(moved, brief_take(s, g_strdelimit(g_strdup(name), "\\", '/'))) == 0 ||
           limn_edit_set(to->edit, key, brief_quote(s, moved), &s->problem);
}

static bool copy_effect(session *s, const char *from, const char *to) {
    const char *source = brief_take(s, text_file_read(from, NULL, &s->problem));
    if (source && g_file_test(to, G_FILE_TEST_EXISTS))
        return g_strcmp0(source, brief_take(s, text_file_read(to, NULL, &s->problem))) == 0 ||
               fail(&s->problem, "%s: a different effect has this name; choose another folder", to);
    g_mkdir_with_parents(brief_take(s, g_path_get_dirname(to)), 0777);
    return source && text_file_write(to, source, NULL, &s->problem);
}

/* Effects are found by name beside the scene, so they go with it. */
static bool copy_effects(session *s, const char *scene) {
    const char *folder = brief_take(s, g_path_get_dirname(scene));
    for (size_t i = 0; i < s->document->file_count; i++) {
        const char *file = brief_take(s, g_canonicalize_filename(s->document->files[i], NULL));
        const char *name = relative_path(s, s->path, file);
        if (g_str_has_suffix(name, ".glsl") && !g_path_is_absolute(name) &&
            !g_str_has_prefix(name, "../") &&
            !copy_effect(s, file, brief_take(s, g_build_filename(folder, name, NULL))))
            return false;
    }
    return true;
}

static bool write_elsewhere(session *s, const char *path) {
    /* While a file is at fault, the last good document still says which ones are in use. */
    limn_edit *old = s->document ? limn_edit_create(s->path, s->text, NULL) : NULL;
    if (!old)
        return write_text(s, path, s->text);
    removal to = {limn_edit_create(path, s->text, &s->problem), path};
    const bool ok = to.edit && limn_check_output(s->document, path, &s->problem) &&
                    visit_scalars(s, old, "", rebase, &to) && copy_effects(s, path) &&
                    write_text(s, path, limn_edit_text(to.edit));
    limn_edit_destroy(to.edit);
    limn_edit_destroy(old);
    return ok;
}

/* A name that would not open as a scene gets ".yaml", unless that file is there. */
static const char *with_extension(session *s, const char *path) {
    if (is_scene_file(s, path) && strchr(brief_take(s, g_path_get_basename(path)), '.'))
        return path;
    path = brief(s, "%s.yaml", path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    fail(&s->problem, "%s: it is already there; to replace it, give its whole name", path);
    s->host.changed(s->host.user, SESSION_STATUS);
    return NULL;
}

bool session_save_as(session *s, const char *path) {
    path = with_extension(s, path);
    if (!path)
        return false;
    if (!s->is_draft && strcmp(path, s->path) == 0)
        return session_save(s);
    if (!write_elsewhere(s, path)) {
        s->host.changed(s->host.user, SESSION_STATUS);
        return false;
    }
    /* Earlier texts name their files from the old folder. */
    if (session_is_modified(s)) {
        g_ptr_array_set_size(s->undo, 0);
        g_ptr_array_set_size(s->redo, 0);
    }
    g_free(s->text);
    g_free(s->path);
    s->text = g_strdup(s->saved);
    s->path = g_strdup(path);
    s->is_draft = false;
    g_clear_pointer(&s->rival, g_free);
    session_remove_scratch(s);
    session_reload(s);
    return true;
}
