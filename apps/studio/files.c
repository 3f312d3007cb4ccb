/* Opening, saving and closing, so that unsaved work is never dropped unasked. */
#include "studio.h"
#include "widgets.h"

enum { ANSWER_DISCARD = 1, PAINT_MILLISECONDS = 80 };

/* What happens once the open scene may go. */
typedef struct departure {
    studio *app;
    char *input; /* NULL to quit */
} departure;

session *files_read(studio *app, const char *input, limn_error *error) {
    return session_open(input, (session_host){viewport_prepare, window_changed, app}, error);
}

void files_adopt(studio *app, session *s) {
    session *old = app->session;
    sidebar_clear(app);
    app->session = s;
    sidebar_select(app, (subject){SUBJECT_MATERIAL, SIZE_MAX});
    app->view.camera = (camera){.mode = CAMERA_ORBIT};
    app->view.slow_frames = 0;
    app->timeline.time = 0;
    gtk_editable_set_text(GTK_EDITABLE(app->side.search), "");
    window_show_gallery(app, false);
    session_reload(s);
    /* The renderer borrows the old scene until it has prepared another. */
    if (!s->document)
        viewport_restart(app);
    session_close(old);
    timeline_play(app, true);
    gtk_widget_grab_focus(app->view.area);
}

static gboolean arrive(gpointer user) {
    departure *d = user;
    limn_error error;
    session *next = files_read(d->app, d->input, &error);
    if (next)
        files_adopt(d->app, next);
    else
        window_tell(d->app, error.message, true);
    gtk_widget_set_sensitive(GTK_WIDGET(d->app->window), TRUE);
    gtk_widget_grab_focus(d->app->view.area);
    g_free(d->input);
    g_free(d);
    return G_SOURCE_REMOVE;
}

static void depart(departure *d, bool may_go) {
    if (may_go && d->input) {
        /* Compiling may stall the window, so it is first given time to say so. */
        window_tell(d->app, "Opening, and compiling its shaders…", false);
        gtk_window_set_focus(d->app->window, NULL);
        gtk_widget_set_sensitive(GTK_WIDGET(d->app->window), FALSE);
        g_timeout_add(PAINT_MILLISECONDS, arrive, d);
        return;
    }
    if (may_go)
        g_main_loop_quit(d->app->loop);
    g_free(d->input);
    g_free(d);
}

static void on_save_path(const char *path, void *app) {
    if (path)
        session_save_as(((studio *)app)->session, path);
}

static void on_last_save_path(const char *path, void *user) {
    departure *d = user;
    depart(d, path && session_save_as(d->app->session, path));
}

static void ask_save_path(studio *app, path_chosen *done, void *user) {
    session *s = app->session;
    ask_path(app->window, "Save the scene", GTK_FILE_CHOOSER_ACTION_SAVE, session_home(s), done,
             user);
}

static void on_answer(GtkWindow *dialog, int answer, departure *d) {
    session *s = d->app->session;
    gtk_window_destroy(dialog);
    if (answer == GTK_RESPONSE_ACCEPT && s->is_draft)
        ask_save_path(d->app, on_last_save_path, d);
    else
        depart(d, answer == ANSWER_DISCARD || (answer == GTK_RESPONSE_ACCEPT && session_save(s)));
}

void files_leave(studio *app, const char *input) {
    session *s = app->session;
    departure *d = g_new(departure, 1);
    *d = (departure){app, g_strdup(input)};
    if (!s || !session_is_modified(s)) {
        depart(d, true);
        return;
    }
    GtkWidget *dialog = gtk_message_dialog_new(app->window, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                                               GTK_BUTTONS_NONE, "Save the changes to %s?",
                                               brief_take(s, g_filename_display_basename(s->path)));
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog),
                                             "They are lost otherwise.");
    gtk_dialog_add_buttons(GTK_DIALOG(dialog), "_Discard", ANSWER_DISCARD, "_Cancel",
                           GTK_RESPONSE_CANCEL, "_Save", GTK_RESPONSE_ACCEPT, NULL);
    gtk_window_set_title(GTK_WINDOW(dialog), "Unsaved changes");
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), d);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_open_path(const char *path, void *app) {
    if (path)
        files_leave(app, path);
}

void files_open(studio *app) {
    ask_path(app->window, "Open a scene, model, map or picture", GTK_FILE_CHOOSER_ACTION_OPEN,
             app->session ? session_home(app->session) : NULL, on_open_path, app);
}

void files_save_as(studio *app) {
    ask_save_path(app, on_save_path, app);
}

void files_save(studio *app) {
    if (app->session->is_draft)
        files_save_as(app);
    else
        session_save(app->session);
}
