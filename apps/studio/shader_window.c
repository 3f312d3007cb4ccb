/* Shows the GLSL that draws the selected material, and follows it as it changes. */
#include "studio.h"
#include "widgets.h"

void shader_window_update(studio *app) {
    if (!app->shaders[0] || !app->session->document)
        return;
    const limn_object *object = subject_drawn_object(app->session, app->side.selected);
    const char *texts[2];
    const bool found =
        object && limn_renderer_shaders(app->view.renderer, object, &texts[0], &texts[1]);
    for (int i = 0; i < 2; i++) {
        const char *text = found ? texts[i] : "// No object is drawn with this material.";
        char *shown;
        g_object_get(app->shaders[i], "text", &shown, NULL);
        if (strcmp(shown, text) != 0)
            gtk_text_buffer_set_text(app->shaders[i], text, -1);
        g_free(shown);
    }
}

static void on_destroy(studio *app) {
    app->shaders[0] = app->shaders[1] = NULL;
}

void shader_window_open(studio *app) {
    static const char *const names[] = {"Vertex", "Pixel"};
    if (app->shaders[0])
        return;
    GtkWidget *tabs = gtk_notebook_new();
    for (int i = 0; i < 2; i++) {
        GtkWidget *text =
            g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, "wrap-mode",
                         GTK_WRAP_WORD_CHAR, "left-margin", 10, "top-margin", 8, NULL);
        app->shaders[i] = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
        gtk_notebook_append_page(GTK_NOTEBOOK(tabs), scroller_new(text), gtk_label_new(names[i]));
    }
    GtkWindow *window = dialog_new(app->window, "Generated shader", false);
    gtk_window_set_default_size(window, 860, 640);
    gtk_window_set_child(window, tabs);
    gtk_notebook_set_current_page(GTK_NOTEBOOK(tabs), 1);
    ON(window, "destroy", on_destroy, app);
    shader_window_update(app);
    gtk_window_present(window);
}
