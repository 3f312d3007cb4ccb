/* The open scene. Its YAML text is the one source of truth: the document is what that text last
 * loaded as, and history is a list of texts. Nothing here knows about widgets. */
#ifndef STUDIO_SESSION_H
#define STUDIO_SESSION_H

#include <gio/gio.h>
#include <limn/edit.h>
#include <limn/load.h>

typedef enum session_change {
    SESSION_STATUS,   /* only what is saved, or what is wrong */
    SESSION_VALUES,   /* values that their controls already show */
    SESSION_STRUCTURE /* anything */
} session_change;

typedef struct session_host {
    /* Makes a scene the one that is drawn. After a failure the one before still is. */
    bool (*prepare)(void *user, limn_scene *scene, limn_error *error);
    void (*changed)(void *user, session_change change);
    void *user;
} session_host;

/* One value in the document: a layer's parameter, or else floats of the scene or a light. */
typedef struct slot {
    limn_layer *layer;
    const limn_param *param;
    float *floats;
} slot;

typedef struct session {
    session_host host;
    char *path;           /* absolute; in a draft it only says where relative paths start */
    bool is_draft;        /* it has no file yet */
    bool is_preset;       /* it began as a preset, whose fog and screen effects only show it off */
    char *scratch;        /* a temporary folder that holds an example's files, or NULL */
    bool is_gone;         /* its file has been removed, so the text is here alone */
    const char *encoding; /* of its file, or NULL for UTF-8; the texts here are always UTF-8 */
    char *text;
    char *saved; /* the file's text as it was last seen, or a draft's first text */
    char *rival; /* what another program wrote to the file while there were unsaved changes */
    GPtrArray *undo, *redo;
    char *gesture; /* what the last edit changed: more of the same, soon after, is one step */
    gint64 gesture_time;

    limn_document *document; /* NULL until the text has loaded once */
    limn_edit *edit;         /* NULL while the text does not load */
    int size[2];             /* the scene's own, which the viewport overrides */
    limn_error problem;      /* "" for none */
    GString *warnings;
    guint settle_timer;
    char *followed;    /* the key that session_followers was last asked about */
    GArray *followers; /* and its answer */
    GPtrArray *briefs;
    guint briefs_idle;

    GHashTable *monitors, *watched; /* by folder; each file or link target, to its name */
    guint watch_timer;
    char *changed_effect; /* the path of one that is in use */
    bool others_changed;  /* any other file but the scene's */
} session;

/* Fails only if there is no text to edit. Call session_reload next. */
session *session_open(const char *input, session_host host, limn_error *error);
void session_close(session *s);
/* Loads the text again. A mistake becomes the problem, and the last good document stays. */
void session_reload(session *s);
bool session_is_modified(const session *s);
bool session_may_have_aliases(const session *s);

/* Ends a change to `edit`, of which `ok` is the result and `problem` any error. It loads the new
 * text, and takes the change back if that fails. */
bool session_commit(session *s, bool ok, session_change change);
/* The same for a change that was also made to the document, so that nothing need load. */
void session_commit_live(session *s, bool ok, const char *gesture);
/* The slots that a key reaches besides its own, through `from` or an anchor. Ask once the key has
 * its new value, both in `edit` and in its own slot. The first call for a key loads the text. */
const GArray *session_followers(session *s, const char *key, const float *value);
/* While playing, a new rate carries on from where the old one was. This forgets that, so that the
 * picture is the one that the file gives. */
void session_rewind(const session *s);
void session_undo(session *s);
void session_redo(session *s);

/* These report failure as the problem. */
bool session_save(session *s);
bool session_save_as(session *s, const char *path);
/* Looks at the scene's file, and returns whether its text became the session's. */
bool session_check_file(session *s);
/* Takes the rival text, which can be undone, or else dismisses it. */
void session_resolve(session *s, bool take_rival);
/* Its file's name, with no folder or extension. */
const char *session_name(session *s);
/* Where to offer to save it: its path, but never in a temporary folder. */
const char *session_home(session *s);
/* A file's path as a YAML value, relative to the scene if it has a file. */
const char *session_refer(session *s, const char *file);

/* Shared by the session's own files. */
/* Adds the slots of `live` that differ in `fresh`: all, or only those that hold `value` there.
 * False if the two documents have other slots. */
bool documents_compare(const limn_document *live, const limn_document *fresh, const float *value,
                       GArray *differing);
/* Calls `visit` with the path and text of each scalar under `key`, until it returns false. */
typedef bool scalar_visitor(session *s, const char *key, const char *text, void *user);
bool visit_scalars(session *s, const limn_edit *edit, const char *key, scalar_visitor *visit,
                   void *user);
/* The file that a scalar names, if it names one: an absolute path. */
const char *session_locate(session *s, const char *name);
bool session_read_input(session *s, const char *input, limn_error *error);
void session_remove_scratch(session *s);
/* Replaces the text, which it takes, as one step of history. */
void session_replace(session *s, char *text);
/* Shows an effect's new code without loading the scene. False if more than its code changed. */
bool session_revise_effect(session *s, const char *path);
void session_watch(session *s);
void session_unwatch(session *s);

/* These strings last until the main loop is next idle. */
const char *brief(session *s, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *brief_take(session *s, char *text); /* frees it, with g_free */
const char *brief_quote(session *s, const char *text);
const char *brief_path(session *s, const char *parent, const char *key); /* escapes the key */
/* These return false. */
bool fail(limn_error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_with(limn_error *error, GError *cause); /* frees it */

#endif
