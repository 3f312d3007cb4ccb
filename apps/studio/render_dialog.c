/* Saves a still, clip or sheet from the viewport's camera. */
#include "form.h"
#include "widgets.h"

typedef enum product { STILL, CLIP, SHEET } product;

typedef struct render_form {
    form form;
    GtkWidget *product, *size[2], *duration, *fps, *grid[2], *loop, *transparent;
    limn_clip_options options;
} render_form;

static double number(GtkWidget *spin) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(spin));
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(spin));
}

static product product_of(const render_form *r) {
    return (product)gtk_drop_down_get_selected(GTK_DROP_DOWN(r->product));
}

static void read_answers(form *f) {
    render_form *r = (render_form *)f;
    const product made = product_of(r);
    r->options = (limn_clip_options){
        .time = made == STILL ? f->app->timeline.time : 0,
        .duration = made == STILL ? 0 : number(r->duration),
        .fps = made == CLIP ? number(r->fps) : 0,
        .clear_background = gtk_check_button_get_active(GTK_CHECK_BUTTON(r->transparent)),
        .progress = form_progress(f),
        .log = f->load.log};
    for (int i = 0; i < 2; i++) {
        f->load.size[i] = (int)number(r->size[i]);
        r->options.sheet[i] = made == SHEET ? (int)number(r->grid[i]) : 0;
    }
    f->load.duration = r->options.duration;
    f->load.loop = made != STILL && gtk_check_button_get_active(GTK_CHECK_BUTTON(r->loop));
}

static bool write_frames(form *f, limn_document *document, limn_renderer *renderer) {
    return limn_check_output(document, f->path, &f->job.error) &&
           limn_save_clip(renderer, document, f->path, &((render_form *)f)->options, &f->job.error);
}

static const char *usual_name(session *s, product made) {
    static const char *const endings[] = {".png", ".mp4", "_sheet.png"};
    return brief(s, "%s%s", session_name(s), endings[made]);
}

static void on_product(render_form *r) {
    enum { CELL_SIZE = 256 };
    session *s = r->form.app->session;
    const product made = product_of(r);
    form_show(r->duration, made != STILL);
    form_show(r->loop, made != STILL);
    form_show(r->fps, made == CLIP);
    form_show(gtk_widget_get_parent(r->grid[0]), made == SHEET);
    for (int i = 0; i < 2; i++)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(r->size[i]),
                                  made == SHEET ? CELL_SIZE : s->size[i]);
    if (r->form.path_entry)
        gtk_editable_set_text(GTK_EDITABLE(r->form.path_entry), usual_name(s, made));
}

static GtkWidget *spin_new(double value, double low, double high, guint digits) {
    return g_object_new(GTK_TYPE_SPIN_BUTTON, "adjustment",
                        gtk_adjustment_new(value, low, high, 1, 10, 0), "digits", digits, "hexpand",
                        TRUE, NULL);
}

static void add_pair(form *f, const char *label, GtkWidget *pair[2], int value, int high) {
    GtkWidget *row = form_add(f, label, row_new(8));
    pair[0] = add(row, spin_new(value, 1, high, 0));
    add(row, gtk_label_new("×"));
    pair[1] = add(row, spin_new(value, 1, high, 0));
}

void render_dialog_open(studio *app) {
    static const form_kind kind = {"Render", "Render", GTK_FILE_CHOOSER_ACTION_SAVE, read_answers,
                                   write_frames};
    static const char *const products[] = {
        "Still (.png, .jpg)", "Clip (.mp4, .webm, .gif, .webp, .spr)", "Sprite sheet (.png)", NULL};
    render_form *r = form_create(app, &kind, sizeof *r);
    form *f = &r->form;
    r->product = form_add(f, "Make", gtk_drop_down_new_from_strings(products));
    add_pair(f, "Frame size", r->size, 1, LIMN_MAX_TEXTURE_SIZE);
    add_pair(f, "Cells", r->grid, 4, 256);
    r->duration =
        form_add(f, "Seconds", spin_new(limn_clip_duration(app->session->document), 0.01, 3600, 2));
    r->fps = form_add(f, "Frame rate", spin_new(30, 1, 240, 0));
    r->loop = form_add(f, "", gtk_check_button_new_with_label("Loop without a seam"));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(r->loop), TRUE);
    r->transparent = form_add(f, "", gtk_check_button_new_with_label("Leave out the background"));
    ON(r->product, "notify::selected", on_product, r);
    on_product(r);
    form_present(f, "File", usual_name(app->session, STILL));
}
