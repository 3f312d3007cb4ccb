/* A swatch that opens a colour editor, which the viewport follows as it is dragged. */
#include <math.h>

#include "studio.h"
#include "widgets.h"

typedef struct picker {
    const binding *binding;
    float strength; /* a colour brighter than white keeps this while its hue is chosen */
    GdkRGBA shown;
    GtkWidget *swatch;
} picker;

static void paint(GtkDrawingArea *area, cairo_t *canvas, int width, int height, gpointer user) {
    (void)area;
    gdk_cairo_set_source_rgba(canvas, &((picker *)user)->shown);
    cairo_rectangle(canvas, 0, 0, width, height);
    cairo_fill(canvas);
}

static void on_color(GtkColorChooser *editor, GParamSpec *property, picker *p) {
    (void)property;
    gtk_color_chooser_get_rgba(editor, &p->shown);
    const float rgb[] = {p->shown.red, p->shown.green, p->shown.blue};
    limn_vec4 value = {[3] = roundf(p->shown.alpha * 255) / 255};
    for (int i = 0; i < 3; i++) {
        value[i] = linear_from_srgb(roundf(rgb[i] * 255) / 255);
        value[i] = p->strength > 1 ? tidy_number(value[i] * p->strength, 1e-4) : value[i];
    }
    gtk_widget_queue_draw(p->swatch);
    binding_set(p->binding, value);
}

static void on_open(GtkMenuButton *button, gpointer user) {
    picker *p = user;
    if (gtk_menu_button_get_popover(button))
        return;
    GtkWidget *editor = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "show-editor", TRUE,
                                     "use-alpha", p->binding->param->type == LIMN_VEC4, NULL);
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(editor), &p->shown);
    g_signal_connect(editor, "notify::rgba", G_CALLBACK(on_color), p);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", editor, NULL);
    gtk_menu_button_set_popover(button, popover);
}

GtkWidget *color_picker_create(const binding *b) {
    limn_vec4 v;
    binding_get(b, v);
    const float strength = fmaxf(fmaxf(v[0], v[1]), fmaxf(v[2], 1));
    const GdkRGBA shown = {srgb_from_linear(v[0] / strength), srgb_from_linear(v[1] / strength),
                           srgb_from_linear(v[2] / strength),
                           b->param->type == LIMN_VEC4 ? v[3] : 1};
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "content-height", 14,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", swatch, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(swatch), GTK_ALIGN_FILL);
    picker *p = widget_keep(button, &(picker){b, strength, shown, swatch}, sizeof *p);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), paint, p, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_open, p, NULL);
    return button;
}
