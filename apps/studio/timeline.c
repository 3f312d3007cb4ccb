/* The bar under the viewport: time, and the choice of camera. */
#include <math.h>

#include "studio.h"
#include "widgets.h"

#define USUAL_SPAN 10.0 /* seconds */

void timeline_update(studio *app) {
    timeline *line = &app->timeline;
    const limn_document *document = app->session ? app->session->document : NULL;
    const double span = document && document->duration > 0 ? document->duration : USUAL_SPAN;
    const double start = floor(line->time / span) * span;
    gtk_range_set_range(GTK_RANGE(line->scale), start, start + span * 0.9999);
    gtk_range_set_value(GTK_RANGE(line->scale), line->time);
    char text[32];
    g_snprintf(text, sizeof text, "%.2f s", line->time);
    gtk_label_set_text(GTK_LABEL(line->clock), text);
    gtk_button_set_icon_name(GTK_BUTTON(line->play), line->is_playing
                                                         ? "media-playback-pause-symbolic"
                                                         : "media-playback-start-symbolic");
}

void timeline_play(studio *app, bool is_playing) {
    app->timeline.is_playing = is_playing;
    timeline_update(app);
    viewport_wake(app);
}

static gboolean on_scrub(GtkRange *range, GtkScrollType how, double time, studio *app) {
    (void)how;
    GtkAdjustment *span = gtk_range_get_adjustment(range);
    app->timeline.time =
        CLAMP(time, gtk_adjustment_get_lower(span), gtk_adjustment_get_upper(span));
    timeline_play(app, false);
    return TRUE;
}

static GtkWidget *camera_buttons(void) {
    static const char *const modes[][2] = {
        [CAMERA_ORBIT] = {"Orbit", "Drag to circle, Shift-drag to pan, scroll to zoom"},
        [CAMERA_FLY] = {"Fly", "Drag to look; W A S D, Q and E to move"},
        [CAMERA_WALK] = {"Walk", "W A S D move the player through water, plants and fog"}};
    GtkWidget *buttons = styled(row_new(0), "linked");
    for (int i = 0; i < (int)G_N_ELEMENTS(modes); i++) {
        GtkWidget *button = add(buttons, gtk_toggle_button_new_with_label(modes[i][0]));
        gtk_widget_set_tooltip_text(button, modes[i][1]);
        gtk_widget_set_focus_on_click(button, FALSE);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", i);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "studio.camera");
    }
    return buttons;
}

GtkWidget *timeline_create(studio *app) {
    timeline *line = &app->timeline;
    GtkWidget *bar = styled(row_new(4), "timeline");
    add(bar, icon_button_new("media-skip-backward-symbolic", "Back to 0 s", "studio.rewind"));
    line->play = add(bar, icon_button_new("", "Play or pause (Ctrl+P)", "studio.play"));
    line->scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, USUAL_SPAN, 1.0 / 30);
    g_signal_connect(add(bar, stretched(line->scale)), "change-value", G_CALLBACK(on_scrub), app);
    line->clock = add(bar, styled(gtk_label_new(""), "numeric"));
    gtk_label_set_width_chars(GTK_LABEL(line->clock), 8);
    add(bar, camera_buttons());
    add(bar,
        icon_button_new("go-home-symbolic", "Back to the scene's camera", "studio.reset-view"));
    add(bar, icon_button_new("camera-photo-symbolic", "Make this view the scene's camera",
                             "studio.keep-view"));
    return bar;
}
