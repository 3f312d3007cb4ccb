/* Shorthand for GTK. */
#ifndef STUDIO_WIDGETS_H
#define STUDIO_WIDGETS_H

#include <gtk/gtk.h>

/* Calls `function(data)`, and ignores the signal's own arguments. */
#define ON(object, signal, function, data)                                                         \
    g_signal_connect_swapped(object, signal, G_CALLBACK(function), data)

GtkWidget *row_new(int spacing);
GtkWidget *column_new(int spacing);
/* Appends to a box, and returns the child. */
GtkWidget *add(GtkWidget *box, GtkWidget *child);
GtkWidget *styled(GtkWidget *widget, const char *css_class);
GtkWidget *stretched(GtkWidget *widget);
/* Set to the left; a label is cut short where it lacks room, and a paragraph wraps. */
GtkWidget *label_new(const char *text);
GtkWidget *paragraph_new(const char *text);
/* `action` may be NULL. */
GtkWidget *icon_button_new(const char *icon, const char *help, const char *action);
GtkWidget *scroller_new(GtkWidget *child);
const char *drop_down_text(GtkWidget *drop_down);
void box_clear(GtkWidget *box);
/* A copy of some bytes that lasts as long as the widget. */
void *widget_keep(GtkWidget *widget, const void *bytes, size_t size);
void *widget_kept(GtkWidget *widget);
/* A window over `parent` that Escape closes. */
GtkWindow *dialog_new(GtkWindow *parent, const char *title, bool is_modal);

/* Asks for a file or folder. `done` gets NULL if the user cancels. `start` may be NULL. */
typedef void path_chosen(const char *path, void *user);
void ask_path(GtkWindow *parent, const char *title, GtkFileChooserAction action, const char *start,
              path_chosen *done, void *user);

#endif
