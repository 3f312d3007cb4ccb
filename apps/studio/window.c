/* The window: its title bar, its two pages, and the banner that says what is wrong. */
#include "studio.h"
#include "widgets.h"

static const char style[] =
    ".stage { background: #17181a; }"
    ".readout { color: #8b9098; font-size: 85%; padding: 4px 10px; }"
    ".player { min-width: 22px; min-height: 8px; border-radius: 50%;"
    "  border: 2px solid alpha(white, 0.8); box-shadow: 0 0 3px black; }"
    ".timeline { padding: 4px 8px; }"
    ".note { opacity: 0.62; font-size: 90%; }"
    ".section { opacity: 0.5; font-size: 75%; font-weight: bold; padding: 8px 12px 2px; }"
    ".side { font-size: 90%; }"
    ".tabs { padding: 8px; }"
    ".tabs button { min-height: 22px; padding: 2px 6px; }"
    ".side entry.search { min-height: 26px; }"
    ".outline row { padding: 3px 12px; }"
    ".chooser row { padding: 4px 8px; }"
    ".inspector { padding: 8px; }"
    ".card { background: alpha(currentColor, 0.055); border-radius: 8px; padding: 0 6px 0 0; }"
    ".card .body { padding: 0 0 8px 10px; }"
    ".card button.image-button { min-width: 18px; padding: 2px 4px; }"
    ".card switch { margin-left: 6px; }"
    ".card switch slider { min-width: 18px; min-height: 18px; }"
    ".card switch image { opacity: 0; }"
    ".control slider { min-width: 14px; min-height: 14px; margin: -6px; background: #c9ccd1; }"
    ".control entry, .control button { min-height: 22px; padding: 0 5px; }"
    ".control scale { padding: 6px 10px 6px 6px; }"
    ".control.bound:not(.written) .reset { opacity: 0; }"
    ".control.written > box:first-child { color: #8fc1ff; }"
    ".control.unset:not(.written) entry { color: alpha(white, 0.4); }"
    ".control scale:disabled { opacity: 0.35; }"
    ".control.words { padding-right: 32px; }"
    ".banner { background: #2f4560; color: white; border-radius: 8px; padding: 6px 6px 6px 14px;"
    "  margin: 12px; box-shadow: 0 2px 8px alpha(black, 0.5); }"
    ".banner.mistake { background: #8f2a2a; }"
    ".gallery { padding: 12px 24px 24px; }"
    ".gallery flowboxchild { border-radius: 8px; padding: 6px; }"
    ".gallery flowboxchild:hover { background: alpha(currentColor, 0.1); }"
    ".gallery overlay { background: #17181a; border-radius: 6px; }"
    "window.message .dialog-vbox { padding: 18px 6px 0; }"
    ".form { padding: 18px; }"
    ".form label.error { color: #ff9c94; }";

void window_tell(studio *app, const char *message, bool is_mistake) {
    char *valid = g_utf8_make_valid(message, -1);
    gtk_label_set_text(GTK_LABEL(app->banner_text), valid);
    g_free(valid);
    (is_mistake ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(app->banner, "mistake");
    gtk_widget_set_visible(app->banner_choices, app->session && app->session->rival);
    gtk_widget_set_visible(app->banner, *message);
    if (*message)
        g_debug("banner %s", message);
}

static void show_title(studio *app, const char *title, const char *subtitle) {
    gtk_window_set_title(app->window, title);
    gtk_label_set_text(GTK_LABEL(app->title), title);
    gtk_label_set_text(GTK_LABEL(app->subtitle), subtitle);
}

/* Without the scene's own folder, which would fill the line. */
static const char *shorten(session *s, const char *message) {
    GString *text = g_string_new(message);
    const char *folder = brief_take(s, g_path_get_dirname(s->path));
    if (*g_path_skip_root(folder))
        g_string_replace(text, brief(s, "%s" G_DIR_SEPARATOR_S, folder), "", 0);
    return brief_take(s, g_string_free(text, FALSE));
}

static void show_status(studio *app) {
    session *s = app->session;
    const char *name = brief_take(s, g_filename_display_basename(s->path));
    const char *folder = brief_take(s, g_path_get_dirname(s->path));
    if (g_str_has_prefix(s->path, brief(s, "%s" G_DIR_SEPARATOR_S, g_get_home_dir())))
        folder = brief(s, "~%s", folder + strlen(g_get_home_dir()));
    show_title(app, brief(s, "%s%s", session_is_modified(s) ? "• " : "", name),
               s->is_draft ? "Not saved yet" : brief_take(s, g_filename_display_name(folder)));
    if (s->rival)
        window_tell(app,
                    brief(s, "%s changed on disk, and you have unsaved changes.%s%s", name,
                          *s->problem.message ? "\n" : "", shorten(s, s->problem.message)),
                    *s->problem.message);
    else if (*s->problem.message)
        window_tell(app, shorten(s, s->problem.message), true);
    else if (g_strcmp0(s->warnings->str, app->dismissed) != 0)
        window_tell(app, shorten(s, s->warnings->str), false);
    else
        window_tell(app, "", false);
}

void window_changed(void *user, session_change change) {
    studio *app = user;
    show_status(app);
    actions_update(app);
    if (change == SESSION_STRUCTURE)
        sidebar_rebuild(app);
    else if (!app->side.rebuild)
        controls_mark(app->side.cards);
    if (change != SESSION_STATUS) {
        shader_window_update(app);
        timeline_update(app);
        viewport_wake(app);
    }
}

void window_show_gallery(studio *app, bool shown) {
    gtk_stack_set_visible_child_name(GTK_STACK(app->pages), shown ? "gallery" : "editor");
    gallery_set_active(app, shown);
    actions_update(app);
}

static GMenuModel *menu(void) {
    static const char *const items[][2] = {{"Save As…", "studio.save-as"},
                                           {"Add a Light", "studio.add-light"},
                                           {"Show the Shader", "studio.shader"},
                                           {"Half Resolution", "studio.coarse"},
                                           {"Quit", "studio.quit"}};
    GMenu *all = g_menu_new();
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
        g_menu_append(all, items[i][0], items[i][1]);
    return G_MENU_MODEL(all);
}

static GtkWidget *button_new(const char *label, const char *help, const char *action) {
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", help, "action-name",
                        action, "valign", GTK_ALIGN_CENTER, NULL);
}

static GtkWidget *title_bar(studio *app) {
    GtkWidget *names = column_new(0), *left = row_new(6), *right = row_new(6);
    gtk_widget_set_valign(names, GTK_ALIGN_CENTER);
    app->title = add(names, styled(label_new(""), "title"));
    app->subtitle = add(names, styled(label_new(""), "subtitle"));
    gtk_label_set_xalign(GTK_LABEL(app->title), 0.5F);
    gtk_label_set_xalign(GTK_LABEL(app->subtitle), 0.5F);
    add(left, button_new("Gallery", "Examples and presets (Ctrl+N)", "studio.gallery"));
    add(left, button_new("Open…", "A scene, model, map or picture (Ctrl+O)", "studio.open"));
    add(left, icon_button_new("edit-undo-symbolic", "Undo (Ctrl+Z)", "studio.undo"));
    add(left, icon_button_new("edit-redo-symbolic", "Redo (Ctrl+Shift+Z)", "studio.redo"));
    add(right, button_new("Render…", "Save a still, clip or sheet (Ctrl+R)", "studio.render"));
    add(right, button_new("Export…", "Write a material for an engine (Ctrl+E)", "studio.export"));
    add(right, button_new("Save", "Write the scene's YAML (Ctrl+S)", "studio.save"));
    GMenuModel *model = menu();
    add(right, g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "open-menu-symbolic", "menu-model",
                            model, "valign", GTK_ALIGN_CENTER, NULL));
    g_object_unref(model);
    GtkWidget *bar = g_object_new(GTK_TYPE_HEADER_BAR, "title-widget", names, NULL);
    gtk_header_bar_pack_start(GTK_HEADER_BAR(bar), left);
    gtk_header_bar_pack_end(GTK_HEADER_BAR(bar), right);
    return bar;
}

static void dismiss(studio *app) {
    app->dismissed = app->session ? g_intern_string(app->session->warnings->str) : NULL;
    gtk_widget_hide(app->banner);
}

static GtkWidget *banner(studio *app) {
    app->banner = styled(row_new(10), "banner");
    g_object_set(app->banner, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "visible",
                 FALSE, NULL);
    app->banner_text = add(app->banner, stretched(paragraph_new("")));
    g_object_set(app->banner_text, "max-width-chars", 100, "lines", 4, "ellipsize",
                 PANGO_ELLIPSIZE_END, NULL);
    app->banner_choices = add(app->banner, row_new(6));
    add(app->banner_choices, button_new("Load it", "Undo brings yours back", "studio.take-rival"));
    add(app->banner_choices, button_new("Keep mine", "Saving replaces it", "studio.keep-mine"));
    ON(add(app->banner, icon_button_new("window-close-symbolic", "Dismiss", NULL)), "clicked",
       dismiss, app);
    return app->banner;
}

static gboolean on_close(studio *app) {
    slider_finish_typing(app->window);
    files_leave(app, NULL);
    return TRUE;
}

static gboolean on_drop(studio *app, const GValue *file) {
    const char *path = g_file_peek_path(g_value_get_object(file));
    slider_finish_typing(app->window);
    if (path)
        files_leave(app, path);
    return path != NULL;
}

static void load_style(void) {
    GtkCssProvider *provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, style, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    g_object_unref(provider);
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, NULL);
}

void window_create(studio *app) {
    load_style();
    app->window = g_object_new(GTK_TYPE_WINDOW, "default-width", 1360, "default-height", 780, NULL);
    actions_install(app);
    gtk_window_set_titlebar(app->window, title_bar(app));
    show_title(app, "limn studio", "Pick something to start from");

    GtkWidget *stage = column_new(0);
    add(stage, viewport_create(app));
    add(stage, timeline_create(app));
    GtkWidget *editor = g_object_new(GTK_TYPE_PANED, "start-child", stage, "end-child",
                                     sidebar_create(app), "resize-end-child", FALSE,
                                     "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    app->pages = gtk_stack_new();
    gtk_stack_add_named(GTK_STACK(app->pages), editor, "editor");
    gtk_stack_add_named(GTK_STACK(app->pages), gallery_create(app), "gallery");
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", app->pages, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), banner(app));
    gtk_window_set_child(app->window, overlay);

    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    ON(drop, "drop", on_drop, app);
    gtk_widget_add_controller(overlay, GTK_EVENT_CONTROLLER(drop));
    ON(app->window, "close-request", on_close, app);
}
