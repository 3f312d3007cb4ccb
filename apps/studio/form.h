/* A dialog that asks a few questions and a path, then writes files in the background from the
 * scene as it stands, saved or not, with progress and a way to cancel. */
#ifndef STUDIO_FORM_H
#define STUDIO_FORM_H

#include "job.h"
#include "studio.h"

typedef struct form form;

typedef struct form_kind {
    const char *title, *verb;
    GtkFileChooserAction path_is;
    /* On the main thread: copies the answers out of the widgets, and may set load options. */
    void (*read)(form *f);
    /* On the worker's thread. */
    bool (*write)(form *f, limn_document *document, limn_renderer *renderer);
} form_kind;

/* The first member of a struct that holds a dialog's own widgets and answers. */
struct form {
    job job;
    const form_kind *kind;
    studio *app;
    GtkWindow *window;
    GtkWidget *rows, *path_entry, *bar, *report, *start, *stop;
    guint timer; /* while the job runs */
    bool closes; /* when the job has stopped */

    /* The worker's while it runs. */
    char *scene, *path;
    limn_load_options load;
    GString *notes;
    gint permille; /* atomic; -1 until something is done */
};

/* `size` is that of the enclosing struct, which starts zeroed and goes with the window. */
void *form_create(studio *app, const form_kind *kind, size_t size);
/* Returns the control. */
GtkWidget *form_add(form *f, const char *label, GtkWidget *control);
/* Shows or hides a control with its label. */
void form_show(GtkWidget *control, bool shown);
/* Adds the path, which is relative to the scene, and the buttons. */
void form_present(form *f, const char *label, const char *path);
limn_progress form_progress(form *f);

#endif
