/* Everything that a button, menu item or shortcut can ask for. */
#include "studio.h"
#include "widgets.h"

static bool always(const studio *app) {
    (void)app;
    return true;
}

static bool is_editing(const studio *app) {
    return app->session && gtk_stack_get_visible_child(GTK_STACK(app->pages)) != app->gallery;
}

static bool is_loaded(const studio *app) {
    return is_editing(app) && app->session->edit;
}

static bool can_undo(const studio *app) {
    return is_editing(app) && app->session->undo->len > 0;
}

static bool can_redo(const studio *app) {
    return is_editing(app) && app->session->redo->len > 0;
}

static bool has_own_view(const studio *app) {
    return is_loaded(app) && app->view.camera.is_own;
}

static void quit(studio *app) {
    files_leave(app, NULL);
}

static void toggle_gallery(studio *app) {
    window_show_gallery(app, is_editing(app) || !app->session);
}

static void undo(studio *app) {
    session_undo(app->session);
}

static void redo(studio *app) {
    session_redo(app->session);
}

static void play(studio *app) {
    timeline_play(app, !app->timeline.is_playing);
}

static void rewind_time(studio *app) {
    app->timeline.time = 0;
    viewport_forget_footsteps(app);
    timeline_play(app, app->timeline.is_playing);
}

static void keep_view(studio *app) {
    session *s = app->session;
    if (session_commit(s, navigation_write_camera(app, s->edit, &s->problem), SESSION_VALUES))
        navigation_reset(app);
}

static void find(studio *app) {
    gtk_widget_grab_focus(app->side.search);
    gtk_editable_select_region(GTK_EDITABLE(app->side.search), 0, -1);
}

static void add_effect(studio *app) {
    if (app->side.add_effect)
        gtk_menu_button_popup(GTK_MENU_BUTTON(app->side.add_effect));
}

/* A little above what the camera looks at. */
static void add_light(studio *app) {
    session *s = app->session;
    camera view = app->view.camera;
    camera_take_over(&view, s->document->scene, app->timeline.time);
    view.target[1] += view.distance / 5;
    for (int i = 0; i < 3; i++)
        view.target[i] = tidy_number(view.target[i], view.distance / 100);
    const float radius = tidy_number(view.distance, view.distance / 10);
    const char *light = brief(s, "{position: %s, radius: %s}", brief_numbers(s, view.target, 3),
                              brief_numbers(s, &radius, 1));
    const bool ok = keep_default_lighting(s) &&
                    limn_edit_insert(s->edit, "lights", SIZE_MAX, light, &s->problem);
    if (session_commit(s, ok, SESSION_STRUCTURE))
        sidebar_select(app, (subject){SUBJECT_LIGHT, s->document->scene->light_count - 1});
}

static void take_rival(studio *app) {
    session_resolve(app->session, true);
}

static void keep_mine(studio *app) {
    session_resolve(app->session, false);
}

static const struct {
    const char *name, *keys;
    void (*act)(studio *app);
    bool (*is_possible)(const studio *app);
} commands[] = {
    {"gallery", "<Control>n", toggle_gallery, always},
    {"open", "<Control>o", files_open, always},
    {"quit", "<Control>q", quit, always},
    {"save-as", "<Control><Shift>s", files_save_as, is_editing},
    {"save", "<Control>s", files_save, is_editing},
    {"redo", "<Control><Shift>z|<Control>y", redo, can_redo},
    {"undo", "<Control>z", undo, can_undo},
    {"play", "<Control>p", play, is_editing},
    {"rewind", NULL, rewind_time, is_editing},
    {"reset-view", NULL, navigation_reset, has_own_view},
    {"keep-view", NULL, keep_view, has_own_view},
    {"find", "<Control>f", find, is_loaded},
    {"add-effect", "<Control>i", add_effect, is_loaded},
    {"add-light", NULL, add_light, is_loaded},
    {"shader", "<Control>u", shader_window_open, is_loaded},
    {"render", "<Control>r", render_dialog_open, is_loaded},
    {"export", "<Control>e", export_dialog_open, is_loaded},
    {"take-rival", NULL, take_rival, is_editing},
    {"keep-mine", NULL, keep_mine, is_editing},
};

static GSimpleAction *action_named(const studio *app, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(app->actions), name));
}

void actions_update(studio *app) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(action_named(app, commands[i].name),
                                    commands[i].is_possible(app));
    g_simple_action_set_state(action_named(app, "camera"),
                              g_variant_new_int32((int)app->view.camera.mode));
}

static void on_camera(GSimpleAction *action, GVariant *mode, gpointer app) {
    (void)action;
    navigation_set_mode(app, (camera_mode)g_variant_get_int32(mode));
}

static void on_coarse(GSimpleAction *action, GVariant *is_coarse, gpointer app) {
    g_simple_action_set_state(action, is_coarse);
    viewport_set_coarse(app, g_variant_get_boolean(is_coarse));
}

void actions_install(studio *app) {
    static const GActionEntry states[] = {
        {.name = "camera", .parameter_type = "i", .state = "0", .change_state = on_camera},
        {.name = "coarse", .state = "false", .change_state = on_coarse}};
    app->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(app->actions), states, G_N_ELEMENTS(states), app);
    GtkEventController *keys = gtk_shortcut_controller_new();
    /* Before a text box, which has an undo of its own. */
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        GSimpleAction *action = g_simple_action_new(commands[i].name, NULL);
        ON(action, "activate", slider_finish_typing, app->window);
        ON(action, "activate", commands[i].act, app);
        g_action_map_add_action(G_ACTION_MAP(app->actions), G_ACTION(action));
        g_object_unref(action);
        char name[32];
        g_snprintf(name, sizeof name, "studio.%s", commands[i].name);
        if (commands[i].keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(commands[i].keys),
                                 gtk_named_action_new(name)));
    }
    for (int mode = CAMERA_ORBIT; mode <= CAMERA_WALK; mode++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(
                gtk_keyval_trigger_new(GDK_KEY_1 + (guint)mode, GDK_CONTROL_MASK),
                gtk_named_action_new("studio.camera"), "i", mode));
    gtk_widget_add_controller(GTK_WIDGET(app->window), keys);
    gtk_widget_insert_action_group(GTK_WIDGET(app->window), "studio", G_ACTION_GROUP(app->actions));
}
