#include "form.h"

#include "widgets.h"

static void on_destroy(form *f) {
    g_string_free(f->notes, TRUE);
    g_free(f);
}

static gboolean on_close(form *f) {
    f->closes = true;
    g_cancellable_cancel(f->job.cancel);
    return f->timer != 0;
}

void *form_create(studio *app, const form_kind *kind, size_t size) {
    form *f = g_malloc0(size);
    *f = (form){.kind = kind, .app = app, .notes = g_string_new(NULL), .rows = column_new(8)};
    f->window = dialog_new(app->window, kind->title, true);
    gtk_window_set_default_size(f->window, 520, -1);
    gtk_window_set_resizable(f->window, FALSE);
    ON(f->window, "close-request", on_close, f);
    g_object_set_data_full(G_OBJECT(f->window), "form", f, (GDestroyNotify)on_destroy);
    timeline_play(app, false);
    return f;
}

GtkWidget *form_add(form *f, const char *label, GtkWidget *control) {
    GtkWidget *row = add(f->rows, row_new(8));
    gtk_widget_set_size_request(add(row, label_new(label)), 90, -1);
    return add(row, stretched(control));
}

void form_show(GtkWidget *control, bool shown) {
    gtk_widget_set_visible(gtk_widget_get_parent(control), shown);
}

static bool report_progress(void *user, size_t done, size_t total) {
    form *f = user;
    if (done > 0)
        g_atomic_int_set(&f->permille, (int)(1000 * done / total));
    return !g_cancellable_is_cancelled(f->job.cancel);
}

limn_progress form_progress(form *f) {
    return (limn_progress){report_progress, f};
}

static void note(void *user, const char *message) {
    g_string_append_printf(((form *)user)->notes, "\n%s", message);
}

static bool run(job *work, limn_renderer *renderer) {
    form *f = (form *)work;
    limn_document *document = limn_load(f->scene, &f->load, &work->error);
    const bool ok = document && !g_cancellable_is_cancelled(work->cancel) &&
                    f->kind->write(f, document, renderer);
    limn_document_destroy(document);
    return ok;
}

static void set_running(const form *f, bool is_running) {
    if (is_running)
        gtk_widget_grab_focus(f->stop);
    gtk_widget_set_sensitive(f->rows, !is_running);
    gtk_widget_set_sensitive(f->start, !is_running);
    gtk_widget_set_opacity(f->bar, is_running);
    gtk_button_set_label(GTK_BUTTON(f->stop), is_running ? "Cancel" : "Close");
}

static void report(const form *f, const char *text, bool is_mistake) {
    gtk_label_set_text(GTK_LABEL(f->report),
                       brief_take(f->app->session, g_utf8_make_valid(text, -1)));
    (is_mistake ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(f->report, "error");
    g_debug("report %s", text);
}

static void finish(job *work) {
    form *f = (form *)work;
    const bool was_cancelled = g_cancellable_is_cancelled(work->cancel);
    if (work->ok)
        report(f, brief(f->app->session, "Wrote %s%s", f->path, f->notes->str), false);
    else
        report(f, was_cancelled ? "Cancelled." : work->error.message, !was_cancelled);
    g_clear_handle_id(&f->timer, g_source_remove);
    g_clear_object(&work->cancel);
    g_free((char *)f->load.text);
    g_free(f->scene);
    g_free(f->path);
    set_running(f, false);
    if (f->closes)
        gtk_window_destroy(f->window);
}

static gboolean show_progress(gpointer user) {
    form *f = user;
    const int permille = g_atomic_int_get(&f->permille);
    if (permille < 0)
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(f->bar));
    else
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(f->bar), permille / 1000.0);
    return G_SOURCE_CONTINUE;
}

static const char *chosen_path(const form *f) {
    session *s = f->app->session;
    const char *home = brief_take(s, g_canonicalize_filename(session_home(s), NULL));
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(f->path_entry));
    if (g_str_has_prefix(typed, "~/"))
        typed = brief(s, "%s%s", g_get_home_dir(), typed + 1);
    return brief_take(s, g_canonicalize_filename(typed, brief_take(s, g_path_get_dirname(home))));
}

/* The scene's text with the viewport's camera. */
static char *text_as_seen(studio *app, limn_error *error) {
    limn_edit *edit = limn_edit_create(app->session->path, app->session->text, error);
    const bool ok = edit && app->session->document && navigation_write_camera(app, edit, error);
    char *text = ok ? g_strdup(limn_edit_text(edit)) : NULL;
    limn_edit_destroy(edit);
    return text;
}

static void on_start(form *f) {
    session *s = f->app->session;
    const char *path = chosen_path(f);
    const bool is_confirmed = strcmp(gtk_button_get_label(GTK_BUTTON(f->start)), "Replace") == 0;
    const bool must_ask = !is_confirmed && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    gtk_button_set_label(GTK_BUTTON(f->start), must_ask ? "Replace" : f->kind->verb);
    if (must_ask) {
        report(f, brief(s, "%s is already there.", path), false);
        return;
    }
    f->job = (job){.run = run, .finish = finish};
    f->load = (limn_load_options){.text = text_as_seen(f->app, &f->job.error), .log = {note, f}};
    if (!f->load.text) {
        report(f, f->job.error.message, true);
        return;
    }
    f->job.cancel = g_cancellable_new();
    f->scene = g_strdup(s->path);
    f->path = g_strdup(path);
    f->permille = -1;
    g_string_truncate(f->notes, 0);
    f->kind->read(f);
    f->timer = g_timeout_add(100, show_progress, f);
    report(f, "", false);
    set_running(f, true);
    job_start(f->app->worker, &f->job);
}

static void on_stop(form *f) {
    if (f->timer)
        g_cancellable_cancel(f->job.cancel);
    else
        gtk_window_destroy(f->window);
}

static void on_path_changed(form *f) {
    gtk_button_set_label(GTK_BUTTON(f->start), f->kind->verb);
}

static void on_path_chosen(const char *path, void *entry) {
    if (path)
        gtk_editable_set_text(entry, path);
}

static void on_browse(form *f) {
    ask_path(f->window, f->kind->title, f->kind->path_is, chosen_path(f), on_path_chosen,
             f->path_entry);
}

void form_present(form *f, const char *label, const char *path) {
    GtkWidget *place = styled(form_add(f, label, row_new(0)), "linked");
    f->path_entry = add(place, g_object_new(GTK_TYPE_ENTRY, "text", path, "hexpand", TRUE,
                                            "activates-default", TRUE, NULL));
    ON(f->path_entry, "changed", on_path_changed, f);
    ON(add(place, gtk_button_new_with_label("Browse…")), "clicked", on_browse, f);

    GtkWidget *all = styled(column_new(10), "form");
    add(all, f->rows);
    f->bar = add(all, gtk_progress_bar_new());
    f->report = paragraph_new("");
    g_object_set(add(all, scroller_new(f->report)), "propagate-natural-height", TRUE,
                 "max-content-height", 240, "vscrollbar-policy", GTK_POLICY_AUTOMATIC, NULL);
    GtkWidget *buttons = add(all, row_new(8));
    gtk_widget_set_halign(buttons, GTK_ALIGN_END);
    f->stop = add(buttons, gtk_button_new());
    f->start = add(buttons, styled(gtk_button_new_with_label(f->kind->verb), "suggested-action"));
    ON(f->stop, "clicked", on_stop, f);
    ON(f->start, "clicked", on_start, f);
    set_running(f, false);
    gtk_window_set_child(f->window, all);
    gtk_window_set_default_widget(f->window, f->start);
    gtk_window_present(f->window);
    gtk_widget_grab_focus(f->path_entry);
}
