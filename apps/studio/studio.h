/* The editor's window. Each part is one file, which builds its widgets and keeps them current. */
#ifndef STUDIO_STUDIO_H
#define STUDIO_STUDIO_H

#include <gtk/gtk.h>
#include <limn/io.h>

#include "model/binding.h"
#include "model/camera.h"

typedef struct viewport {
    GtkWidget *frame, *area, *readout, *marker;
    limn_renderer *renderer;
    limn_error failure; /* why there is no renderer, or no picture */
    int pixels[2];
    bool is_coarse; /* half as many pixels each way, and no anti-aliasing */
    int samples;    /* the scene's own */
    camera camera;
    size_t scene_gusts; /* footsteps follow the scene's own gusts */
    unsigned held_keys;
    double dragged[2];
    bool is_click;
    guint tick;
    gint64 last_tick, next_frame; /* microseconds */
    double frame_ms;
    int slow_frames; /* in a row, at full resolution */
} viewport;

typedef struct timeline {
    GtkWidget *play, *scale, *clock;
    double time;
    bool is_playing;
} timeline;

typedef struct sidebar {
    GtkWidget *panel, *tabs, *outline, *search, *scroller, *cards, *tools;
    GtkWidget *first_control, *add_effect; /* or NULL */
    GtkSizeGroup *titles;
    subject selected;
    char *selected_key; /* finds it again if a reload changes the order of materials */
    GHashTable *opened; /* whether each card that the user has toggled is open */
    guint rebuild;
    bool shows_last; /* an effect was just added */
} sidebar;

typedef struct studio {
    GMainLoop *loop;
    GtkWindow *window;
    GSimpleActionGroup *actions;
    GtkWidget *pages, *title, *subtitle;
    GtkWidget *banner, *banner_text, *banner_choices;
    const char *dismissed; /* warnings that are not to be shown again; interned */
    session *session;      /* NULL until something is opened */
    viewport view;
    timeline timeline;
    sidebar side;
    GtkTextBuffer *shaders[2]; /* NULL while their window is closed */
    GtkWidget *gallery;
    GCancellable *gallery_job;
    GThreadPool *worker;
} studio;

/* window.c */
void window_create(studio *app);
void window_show_gallery(studio *app, bool shown);
void window_changed(void *user, session_change change);
/* Shows a message until the next change. */
void window_tell(studio *app, const char *message, bool is_mistake);

/* actions.c */
void actions_install(studio *app);
void actions_update(studio *app);

/* files.c. Leaving asks about unsaved work, then opens `input`, or quits if that is NULL. */
void files_leave(studio *app, const char *input);
session *files_read(studio *app, const char *input, limn_error *error);
void files_adopt(studio *app, session *s);
void files_open(studio *app);
void files_save(studio *app);
void files_save_as(studio *app);

/* viewport.c */
GtkWidget *viewport_create(studio *app);
bool viewport_prepare(void *user, limn_scene *scene, limn_error *error);
/* Draws soon, and goes on drawing while anything moves. */
void viewport_wake(studio *app);
/* Makes a new renderer, which holds no scene. */
void viewport_restart(studio *app);
void viewport_set_coarse(studio *app, bool is_coarse);
void viewport_forget_footsteps(studio *app);

/* navigation.c */
void navigation_install(studio *app);
/* Moves the camera by the keys that are held. */
void navigation_step(studio *app, float seconds);
void navigation_set_mode(studio *app, camera_mode mode);
void navigation_reset(studio *app);
/* Writes the viewport's camera into an edit of the scene, if the user has moved it. */
bool navigation_write_camera(studio *app, limn_edit *edit, limn_error *error);

/* timeline.c */
GtkWidget *timeline_create(studio *app);
void timeline_play(studio *app, bool is_playing);
void timeline_update(studio *app);

/* sidebar.c */
GtkWidget *sidebar_create(studio *app);
void sidebar_select(studio *app, subject what);
/* Makes the list and the controls again, once the present signal is over. */
void sidebar_rebuild(studio *app);
void sidebar_clear(studio *app);

/* inspector.c */
void inspector_fill(studio *app, const char *title);

/* controls.c. Each adds a row to a card, unless the search leaves it out. */
void controls_add(studio *app, GtkWidget *card, const binding *b);
/* A choice of words for a key. The word "auto" removes the key. */
void controls_add_words(studio *app, GtkWidget *card, const char *parent, const char *key,
                        const char *help, const char *const *words, const char *chosen);
/* Marks the rows under a widget whose values are now in the text. */
void controls_mark(GtkWidget *widget);

/* slider.c, color_picker.c and texture_picker.c */
GtkWidget *color_picker_create(const binding *b);
GtkWidget *slider_create(const binding *b, int component);
/* Takes in a number that was typed and not yet entered. */
void slider_finish_typing(GtkWindow *window);
GtkWidget *texture_picker_create(studio *app, const binding *b);

/* chooser.c: a button that opens a list of names to search. */
typedef void chooser_fill(GtkWidget *list, void *user);
typedef void chooser_done(const char *name, void *user);
GtkWidget *chooser_create(const char *label, chooser_fill *fill, chooser_done *done, void *user);
void chooser_offer(GtkWidget *list, const char *name, const char *help);

/* gallery.c */
GtkWidget *gallery_create(studio *app);
/* The first sentence of a preset's or example's opening comment. The caller frees it. */
char *gallery_describe(const char *input);
void gallery_set_active(studio *app, bool is_active);

/* shader_window.c */
void shader_window_open(studio *app);
void shader_window_update(studio *app);

/* render_dialog.c and export_dialog.c */
void render_dialog_open(studio *app);
void export_dialog_open(studio *app);

#endif
