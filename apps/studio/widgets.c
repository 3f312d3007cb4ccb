#include "widgets.h"

GtkWidget *row_new(int spacing) {
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
}

GtkWidget *column_new(int spacing) {
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *add(GtkWidget *box, GtkWidget *child) {
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

GtkWidget *styled(GtkWidget *widget, const char *css_class) {
    gtk_widget_add_css_class(widget, css_class);
    return widget;
}

GtkWidget *stretched(GtkWidget *widget) {
    gtk_widget_set_hexpand(widget, TRUE);
    return widget;
}

GtkWidget *label_new(const char *text) {
    char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    g_free(valid);
    return label;
}

GtkWidget *paragraph_new(const char *text) {
    GtkWidget *label = label_new(text);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                 PANGO_WRAP_WORD_CHAR, "max-width-chars", 44, NULL);
    return label;
}

GtkWidget *icon_button_new(const char *icon, const char *help, const char *action) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", help,
                                     "action-name", action, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, help, -1);
    return styled(button, "flat");
}

GtkWidget *scroller_new(GtkWidget *child) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

const char *drop_down_text(GtkWidget *drop_down) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(drop_down));
    return item ? gtk_string_object_get_string(item) : "";
}

void box_clear(GtkWidget *box) {
    for (GtkWidget *child; (child = gtk_widget_get_first_child(box));) {
        if (GTK_IS_LIST_BOX(box))
            gtk_list_box_remove(GTK_LIST_BOX(box), child);
        else
            gtk_box_remove(GTK_BOX(box), child);
    }
}

void *widget_keep(GtkWidget *widget, const void *bytes, size_t size) {
    void *copy = g_memdup2(bytes, size);
    g_object_set_data_full(G_OBJECT(widget), "kept", copy, g_free);
    return copy;
}

void *widget_kept(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), "kept");
}

GtkWindow *dialog_new(GtkWindow *parent, const char *title, bool is_modal) {
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "title", title, "transient-for", parent,
                                     "modal", is_modal, "destroy-with-parent", TRUE, NULL);
    gtk_window_set_titlebar(window, gtk_header_bar_new());
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
    return window;
}

typedef struct path_question {
    path_chosen *done;
    void *user;
} path_question;

static void on_path(GtkNativeDialog *dialog, int response, path_question *question) {
    GFile *file = response == GTK_RESPONSE_ACCEPT
                      ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog))
                      : NULL;
    question->done(file ? g_file_peek_path(file) : NULL, question->user);
    g_clear_object(&file);
    g_free(question);
    g_object_unref(dialog);
}

void ask_path(GtkWindow *parent, const char *title, GtkFileChooserAction action, const char *start,
              path_chosen *done, void *user) {
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
    char *folder = g_path_get_dirname(start ? start : ""), *name = NULL;
    GFile *place = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), place, NULL);
    if (start && action == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog),
                                          name = g_filename_display_basename(start));
    const path_question question = {done, user};
    g_signal_connect(dialog, "response", G_CALLBACK(on_path),
                     g_memdup2(&question, sizeof question));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
    g_object_unref(place);
    g_free(folder);
    g_free(name);
}
