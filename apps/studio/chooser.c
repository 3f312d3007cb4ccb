/* A button that opens a list of names, narrowed by typing; Enter takes the best match. */
#include "studio.h"
#include "widgets.h"

typedef struct chooser {
    chooser_fill *fill;
    chooser_done *done;
    void *user;
    GtkWidget *popover, *search, *list;
} chooser;

void chooser_offer(GtkWidget *list, const char *name, const char *help) {
    GtkWidget *lines = column_new(0);
    add(lines, label_new(name));
    if (help) {
        char *line = g_strdelimit(g_strdup(help), "\n", ' ');
        gtk_label_set_max_width_chars(GTK_LABEL(add(lines, styled(label_new(line), "note"))), 50);
        gtk_widget_set_tooltip_text(lines, line);
        g_free(line);
    }
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", lines, "name", name, NULL);
    gtk_list_box_append(GTK_LIST_BOX(list), row);
}

static const char *wanted(const chooser *c) {
    return gtk_editable_get_text(GTK_EDITABLE(c->search));
}

static gboolean matches(GtkListBoxRow *row, gpointer user) {
    return strstr(gtk_widget_get_name(GTK_WIDGET(row)), wanted(user)) != NULL;
}

static void on_row(chooser *c, GtkListBoxRow *row) {
    gtk_popover_popdown(GTK_POPOVER(c->popover));
    c->done(gtk_widget_get_name(GTK_WIDGET(row)), c->user);
}

static void on_enter(chooser *c) {
    GtkListBoxRow *best = NULL, *row;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(c->list), i)); i++)
        if (matches(row, c) &&
            (!best || strcmp(gtk_widget_get_name(GTK_WIDGET(row)), wanted(c)) == 0))
            best = row;
    if (best)
        on_row(c, best);
}

static void on_open(GtkMenuButton *button, gpointer user) {
    chooser *c = user;
    GtkWidget *all = column_new(6);
    c->search = add(all, gtk_search_entry_new());
    c->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    g_object_set(add(all, scroller_new(styled(c->list, "chooser"))), "propagate-natural-height",
                 TRUE, "propagate-natural-width", TRUE, "max-content-height", 380, NULL);
    c->fill(c->list, c->user);
    gtk_list_box_set_filter_func(GTK_LIST_BOX(c->list), matches, c, NULL);
    ON(c->search, "changed", gtk_list_box_invalidate_filter, c->list);
    ON(c->search, "activate", on_enter, c);
    ON(c->list, "row-activated", on_row, c);
    c->popover = g_object_new(GTK_TYPE_POPOVER, "child", all, NULL);
    ON(c->search, "stop-search", gtk_popover_popdown, c->popover);
    gtk_menu_button_set_popover(button, c->popover);
}

GtkWidget *chooser_create(const char *label, chooser_fill *fill, chooser_done *done, void *user) {
    GtkWidget *text = label_new(label);
    g_object_set(text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 20, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", text, "always-show-arrow", TRUE, NULL);
    chooser *c =
        widget_keep(button, &(chooser){.fill = fill, .done = done, .user = user}, sizeof *c);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_open, c, NULL);
    return button;
}
