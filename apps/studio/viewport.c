/* Draws the scene in a GtkGLArea, in the shape that `limn render` would give it. */

#include "base/system.h"
#include "studio.h"
#include "widgets.h"

enum { SLOW_FRAME_MS = 100 };

static limn_scene *scene_of(const studio *app) {
    return app->session && app->session->document ? app->session->document->scene : NULL;
}

static void on_realize(studio *app) {
    viewport *view = &app->view;
    gtk_gl_area_make_current(GTK_GL_AREA(view->area));
    const GError *cause = gtk_gl_area_get_error(GTK_GL_AREA(view->area));
    if (cause) {
        fail(&view->failure, "the viewport needs OpenGL 3.3: %s", cause->message);
        return;
    }
    char *cache = limn_cache_folder();
    view->renderer = limn_renderer_create(&(limn_renderer_desc){cache}, &view->failure);
    free(cache);
}

static void on_unrealize(studio *app) {
    if (!app->view.renderer)
        return;
    gtk_gl_area_make_current(GTK_GL_AREA(app->view.area));
    g_clear_pointer(&app->view.renderer, limn_renderer_destroy);
}

void viewport_restart(studio *app) {
    if (!app->view.renderer)
        return;
    on_unrealize(app);
    on_realize(app);
}

/* A device that cannot keep up plays at half resolution, and pauses at full. */
static bool is_halved(const studio *app) {
    return app->view.is_coarse || (app->timeline.is_playing && app->view.slow_frames >= 3);
}

static int wanted_size(const studio *app, int axis) {
    return MAX(app->view.pixels[axis] >> is_halved(app), 1);
}

static bool prepare(const studio *app, limn_scene *scene, limn_error *error) {
    static const limn_setup setup = {
        .target = LIMN_TARGET_PICTURE, .alpha = LIMN_ALPHA_BLACK, .tunable = true};
    scene->size[0] = wanted_size(app, 0);
    scene->size[1] = wanted_size(app, 1);
    /* Shaders leave gusts out of a scene that has no player to make them. */
    const bool has_player = scene->player.present;
    scene->player.present = has_player || app->view.camera.mode == CAMERA_WALK;
    const bool ok = limn_prepare(app->view.renderer, scene, &setup, error);
    scene->player.present = has_player;
    return ok;
}

bool viewport_prepare(void *user, limn_scene *scene, limn_error *error) {
    studio *app = user;
    viewport *view = &app->view;
    gtk_widget_realize(view->area);
    if (!view->renderer)
        return fail(error, "%s", view->failure.message);
    const int samples = scene->samples;
    const bool is_new = scene != scene_of(app);
    if (view->is_coarse)
        scene->samples = 1;
    gtk_gl_area_make_current(GTK_GL_AREA(view->area));
    if (!prepare(app, scene, error))
        return false;
    if (is_new) {
        view->samples = samples;
        view->scene_gusts = scene->wind.gust_count;
    }
    return true;
}

void viewport_set_coarse(studio *app, bool is_coarse) {
    app->view.is_coarse = is_coarse;
    if (scene_of(app))
        scene_of(app)->samples = is_coarse ? 1 : app->view.samples;
    viewport_wake(app);
}

void viewport_forget_footsteps(studio *app) {
    if (scene_of(app))
        scene_of(app)->wind.gust_count = app->view.scene_gusts;
}

/* The scene's own gusts stay, so that scrubbing back finds them. */
static void drop_old_footsteps(limn_wind *wind, size_t first, double time) {
    size_t kept = first;
    for (size_t i = first; i < wind->gust_count; i++)
        if (wind->gusts[i].start + 2 * wind->gusts[i].duration > time)
            wind->gusts[kept++] = wind->gusts[i];
    wind->gust_count = kept;
}

static bool draw(studio *app, limn_scene *scene, limn_error *error) {
    viewport *view = &app->view;
    if ((scene->size[0] != wanted_size(app, 0) || scene->size[1] != wanted_size(app, 1)) &&
        !prepare(app, scene, error))
        return false;
    if (!app->timeline.is_playing)
        session_rewind(app->session);
    drop_old_footsteps(&scene->wind, view->scene_gusts, app->timeline.time);
    const limn_camera own_camera = scene->camera;
    const limn_player own_player = scene->player;
    camera_apply(&view->camera, scene);
    const gint64 start = g_get_monotonic_time();
    const bool ok = limn_draw(view->renderer, &(limn_frame){.time = app->timeline.time}, error);
    limn_finish(view->renderer);
    const gint64 end = g_get_monotonic_time();
    scene->camera = own_camera;
    scene->player = own_player;
    view->frame_ms = (double)(end - start) / 1000;
    if (!is_halved(app))
        view->slow_frames = view->frame_ms > SLOW_FRAME_MS ? view->slow_frames + 1 : 0;
    /* A slow device leaves the rest of the window some time. */
    view->next_frame = view->frame_ms > 12 ? end + MIN((end - start) / 4, 50000) : end;
    return ok && limn_present(view->renderer, error);
}

static gboolean show_readout(gpointer user) {
    studio *app = user;
    const viewport *view = &app->view;
    if (!view->renderer || !scene_of(app))
        return G_SOURCE_REMOVE;
    const limn_stats stats = limn_renderer_stats(view->renderer);
    gtk_label_set_text(GTK_LABEL(view->readout),
                       brief(app->session, "%.1f ms on %s · %d×%d · draws: %zu · triangles: %zu",
                             view->frame_ms, limn_renderer_name(view->renderer),
                             scene_of(app)->size[0], scene_of(app)->size[1], stats.draw_calls,
                             stats.triangles));
    if (*view->failure.message)
        window_tell(app, view->failure.message, true);
    return G_SOURCE_REMOVE;
}

static void log_frame(const studio *app) {
    const viewport *view = &app->view;
    double x = 0, y = 0, inset[2];
    gtk_widget_translate_coordinates(view->area, GTK_WIDGET(app->window), 0, 0, &x, &y);
    gtk_native_get_surface_transform(GTK_NATIVE(app->window), &inset[0], &inset[1]);
    g_debug("frame %dx%d+%d+%d programs=%zu undo=%u", view->pixels[0], view->pixels[1],
            (int)(x + inset[0]), (int)(y + inset[1]),
            limn_renderer_stats(view->renderer).programs_compiled, app->session->undo->len);
}

static gboolean on_render(studio *app) {
    viewport *view = &app->view;
    if (!view->renderer || !scene_of(app))
        return TRUE;
    if (draw(app, scene_of(app), &view->failure))
        view->failure.message[0] = '\0';
    log_frame(app);
    /* Widgets cannot change while the window is being painted. */
    g_idle_add_full(G_PRIORITY_DEFAULT, show_readout, app, NULL);
    return TRUE;
}

static void on_resize(studio *app, int width, int height) {
    app->view.pixels[0] = width;
    app->view.pixels[1] = height;
}

static gboolean on_tick(GtkWidget *area, GdkFrameClock *clock, gpointer user) {
    (void)clock;
    studio *app = user;
    viewport *view = &app->view;
    const gint64 now = g_get_monotonic_time();
    if (!scene_of(app) || !gtk_widget_get_mapped(area) ||
        (!app->timeline.is_playing && !view->held_keys)) {
        view->tick = 0;
        return G_SOURCE_REMOVE;
    }
    if (now < view->next_frame)
        return G_SOURCE_CONTINUE;
    /* Time waits out a stall, such as a compile. */
    const double seconds = MIN((double)(now - view->last_tick) / G_USEC_PER_SEC, 0.5);
    view->last_tick = now;
    if (app->timeline.is_playing)
        app->timeline.time += seconds;
    navigation_step(app, (float)seconds);
    timeline_update(app);
    gtk_gl_area_queue_render(GTK_GL_AREA(area));
    return G_SOURCE_CONTINUE;
}

void viewport_wake(studio *app) {
    viewport *view = &app->view;
    gtk_widget_set_opacity(view->area, scene_of(app) != NULL);
    if (!scene_of(app))
        return;
    const int *size = app->session->size;
    gtk_aspect_frame_set_ratio(GTK_ASPECT_FRAME(view->frame), (float)size[0] / (float)size[1]);
    gtk_widget_set_visible(view->marker, view->camera.mode == CAMERA_WALK);
    gtk_gl_area_queue_render(GTK_GL_AREA(view->area));
    if (!view->tick) {
        view->last_tick = g_get_monotonic_time();
        view->tick = gtk_widget_add_tick_callback(view->area, on_tick, app, NULL);
    }
}

GtkWidget *viewport_create(studio *app) {
    viewport *view = &app->view;
    view->area = g_object_new(GTK_TYPE_GL_AREA, "focusable", TRUE, NULL);
    gtk_gl_area_set_required_version(GTK_GL_AREA(view->area), 3, 3);
    ON(view->area, "realize", on_realize, app);
    ON(view->area, "unrealize", on_unrealize, app);
    ON(view->area, "resize", on_resize, app);
    ON(view->area, "render", on_render, app);
    ON(view->area, "map", viewport_wake, app);
    navigation_install(app);

    view->marker = styled(row_new(0), "player");
    g_object_set(view->marker, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "visible",
                 FALSE, "can-target", FALSE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", view->area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), view->marker);
    view->frame = g_object_new(GTK_TYPE_ASPECT_FRAME, "child", overlay, "obey-child", FALSE,
                               "vexpand", TRUE, "hexpand", TRUE, NULL);
    view->readout = styled(label_new(""), "readout");
    GtkWidget *all = styled(column_new(0), "stage");
    add(all, view->frame);
    add(all, view->readout);
    return all;
}
