/* The mouse and keys in the viewport. */
#include <math.h>

#include "studio.h"
#include "widgets.h"

enum { CLICK_PIXELS = 4 };

static const struct {
    guint key;
    int axis;
    float sign;
} moves[] = {{GDK_KEY_d, 0, 1},     {GDK_KEY_a, 0, -1},     {GDK_KEY_e, 1, 1},
             {GDK_KEY_q, 1, -1},    {GDK_KEY_w, 2, 1},      {GDK_KEY_s, 2, -1},
             {GDK_KEY_Up, 2, 1},    {GDK_KEY_Down, 2, -1},  {GDK_KEY_Right, 0, 1},
             {GDK_KEY_Left, 0, -1}, {GDK_KEY_Shift_L, 3, 2}};

/* The scene, with the camera now the user's; or NULL if there is none. */
static limn_scene *steer(studio *app) {
    if (!app->session->document)
        return NULL;
    limn_scene *scene = app->session->document->scene;
    camera_take_over(&app->view.camera, scene, app->timeline.time);
    actions_update(app);
    viewport_wake(app);
    return scene;
}

void navigation_step(studio *app, float seconds) {
    limn_vec4 way = {0, 0, 0, 1}; /* the last is the pace */
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        if (app->view.held_keys & 1U << i)
            way[moves[i].axis] += moves[i].sign;
    limn_scene *scene = way[0] != 0 || way[1] != 0 || way[2] != 0 ? steer(app) : NULL;
    if (scene)
        camera_travel(&app->view.camera, scene, app->timeline.time, way, seconds * way[3]);
}

void navigation_set_mode(studio *app, camera_mode mode) {
    if (!app->session || !app->session->document || mode == app->view.camera.mode)
        return;
    camera_set_mode(&app->view.camera, mode, app->session->document->scene, app->timeline.time);
    limn_error error;
    if (mode == CAMERA_WALK && !viewport_prepare(app, app->session->document->scene, &error))
        window_tell(app, error.message, true);
    if (mode == CAMERA_WALK)
        timeline_play(app, true);
    gtk_widget_grab_focus(app->view.area);
    actions_update(app);
    viewport_wake(app);
}

void navigation_reset(studio *app) {
    app->view.camera = (camera){.mode = CAMERA_ORBIT};
    viewport_forget_footsteps(app);
    actions_update(app);
    viewport_wake(app);
}

static bool write_point(session *s, limn_edit *edit, const char *key, const limn_vec3 point,
                        float distance, limn_error *error) {
    const double step = pow(10, floor(log10(distance / 1000.0)));
    limn_vec3 tidy;
    for (int i = 0; i < 3; i++)
        tidy[i] = (float)(round(point[i] / step) * step);
    return limn_edit_set(edit, key, brief_numbers(s, tidy, 3), error);
}

bool navigation_write_camera(studio *app, limn_edit *edit, limn_error *error) {
    static const char *const motions[] = {"camera.path", "camera.look_path", "camera.turntable"};
    session *s = app->session;
    const camera *own = &app->view.camera;
    if (!own->is_own)
        return true;
    limn_scene seen = *s->document->scene;
    camera_apply(own, &seen);
    const limn_camera *c = &seen.camera;
    const float lens = c->ortho > 0 ? tidy_number(c->ortho, 1e-6) : c->fov;
    bool ok = write_point(s, edit, "camera.position", c->position, own->distance, error) &&
              write_point(s, edit, "camera.look_at", c->look_at, own->distance, error) &&
              (c->ortho > 0 || limn_edit_remove(edit, "camera.ortho", error)) &&
              limn_edit_set(edit, c->ortho > 0 ? "camera.ortho" : "camera.fov",
                            brief_numbers(s, &lens, 1), error);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(motions); i++)
        ok = limn_edit_remove(edit, motions[i], error);
    return ok;
}

static void pick(studio *app, double x, double y) {
    const limn_document *document = app->session->document;
    if (!document)
        return;
    limn_scene seen = *document->scene;
    camera_apply(&app->view.camera, &seen);
    const limn_object *object =
        camera_pick(&seen, app->timeline.time, 2 * x / gtk_widget_get_width(app->view.area) - 1,
                    1 - 2 * y / gtk_widget_get_height(app->view.area));
    if (object)
        sidebar_select(app, subject_of_object(app->session, object));
}

static void on_drag_begin(studio *app) {
    app->view.dragged[0] = app->view.dragged[1] = 0;
    app->view.is_click = true;
    gtk_widget_grab_focus(app->view.area);
}

static void on_drag(GtkGestureDrag *drag, double x, double y, studio *app) {
    viewport *view = &app->view;
    view->is_click = view->is_click && hypot(x, y) < CLICK_PIXELS;
    const limn_scene *scene = view->is_click ? NULL : steer(app);
    if (!scene)
        return;
    const double height = gtk_widget_get_height(view->area);
    const float right = (x - view->dragged[0]) / height, down = (y - view->dragged[1]) / height;
    const bool pans =
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) != GDK_BUTTON_PRIMARY ||
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) & GDK_SHIFT_MASK;
    if (pans && view->camera.mode == CAMERA_ORBIT)
        camera_pan(&view->camera, scene, right, down);
    else
        camera_turn(&view->camera, right, down);
    view->dragged[0] = x;
    view->dragged[1] = y;
}

static void on_drag_end(GtkGestureDrag *drag, double right, double down, studio *app) {
    double x, y;
    if (app->view.is_click && gtk_gesture_drag_get_start_point(drag, &x, &y))
        pick(app, x + right, y + down);
}

static gboolean on_scroll(studio *app, double right, double down) {
    (void)right;
    if (steer(app))
        camera_zoom(&app->view.camera, (float)down);
    return TRUE;
}

static unsigned key_bit(guint key) {
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        if (moves[i].key == gdk_keyval_to_lower(key))
            return 1U << i;
    return 0;
}

static gboolean on_key_down(studio *app, guint key, guint code, GdkModifierType modifiers) {
    (void)code;
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || (!key_bit(key) && key != GDK_KEY_space))
        return FALSE;
    if (key == GDK_KEY_space)
        timeline_play(app, !app->timeline.is_playing);
    app->view.held_keys |= key_bit(key);
    viewport_wake(app);
    return TRUE;
}

static void on_key_up(studio *app, guint key) {
    app->view.held_keys &= ~key_bit(key);
}

static void release_keys(studio *app) {
    app->view.held_keys = 0;
}

/* Back from a slider, the keys walk or fly again with no click. */
static void on_enter(studio *app) {
    if (app->view.camera.mode != CAMERA_ORBIT && !GTK_IS_TEXT(gtk_window_get_focus(app->window)))
        gtk_widget_grab_focus(app->view.area);
}

static GtkEventController *listen(studio *app, void *controller) {
    gtk_widget_add_controller(app->view.area, controller);
    return controller;
}

void navigation_install(studio *app) {
    GtkEventController *drag = listen(app, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    ON(drag, "drag-begin", on_drag_begin, app);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), app);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), app);
    GtkEventController *keys = listen(app, gtk_event_controller_key_new());
    ON(keys, "key-pressed", on_key_down, app);
    ON(keys, "key-released", on_key_up, app);
    ON(listen(app, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)), "scroll",
       on_scroll, app);
    ON(listen(app, gtk_event_controller_motion_new()), "enter", on_enter, app);
    ON(listen(app, gtk_event_controller_focus_new()), "leave", release_keys, app);
    ON(app->window, "notify::is-active", release_keys, app);
}
