/* One number: a slider, and a box to type it in. */
#include <math.h>

#include "studio.h"
#include "widgets.h"

#define SHOWN "%.5g" /* what fits the box */

/* A wide range is spread by asinh: even within `knee` of zero, and by ratios beyond. */
typedef struct slider {
    const binding *binding;
    int component;
    double low, high, knee;
    GtkWidget *scale, *entry;
} slider;

static double position_of(const slider *s, double value) {
    const double from = asinh(s->low / s->knee), to = asinh(s->high / s->knee);
    return (asinh(value / s->knee) - from) / (to - from);
}

static double value_at(const slider *s, double position) {
    const double from = asinh(s->low / s->knee), to = asinh(s->high / s->knee);
    return s->knee * sinh(from + (to - from) * position);
}

static void fit_range(slider *s, double value) {
    const limn_param *param = s->binding->param;
    const double usual = fabsf(param->initial[s->component]);
    const double reach = 10 * fmax(fmax(usual, fabs(value) / 4), 1);
    s->low = param->ranged ? param->min : -reach;
    s->high = param->ranged ? fmax(param->max, param->min + 1e-6) : reach;
    const double far = fmax(fabs(s->low), fabs(s->high));
    const double near = usual > 0 ? usual : fmin(far, 1);
    s->knee = far > 8 * near && !g_str_has_prefix(param->unit, "deg") ? near / 2 : far * 100;
}

static float current(const slider *s) {
    limn_vec4 value;
    binding_get(s->binding, value);
    return value[s->component];
}

static void show(const slider *s, float value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    gtk_editable_set_text(GTK_EDITABLE(s->entry), g_ascii_formatd(text, sizeof text, SHOWN, value));
}

static void set(const slider *s, float number) {
    const limn_param *param = s->binding->param;
    limn_vec4 value;
    binding_get(s->binding, value);
    number = param->type == LIMN_INT ? roundf(number) : number;
    number = param->ranged ? CLAMP(number, param->min, param->max) : number;
    show(s, number);
    if (value[s->component] == number)
        return;
    value[s->component] = number;
    binding_set(s->binding, value);
}

static gboolean on_slide(slider *s, GtkScrollType how, double position) {
    (void)how;
    position = CLAMP(position, 0, 1);
    gtk_range_set_value(GTK_RANGE(s->scale), position);
    set(s, tidy_number(value_at(s, position), fmin(s->knee, s->high - s->low) / 100));
    return TRUE;
}

static void on_typed(slider *s) {
    char *text = g_strdelimit(g_strdup(gtk_editable_get_text(GTK_EDITABLE(s->entry))), ",", '.');
    char *rest, shown[G_ASCII_DTOSTR_BUF_SIZE];
    const float value = (float)g_ascii_strtod(g_strstrip(text), &rest);
    const bool is_new = strcmp(text, g_ascii_formatd(shown, sizeof shown, SHOWN, current(s))) != 0;
    if (is_new && rest > text && !*rest && isfinite(value))
        set(s, value);
    g_free(text);
    show(s, current(s));
    if (s->scale)
        gtk_range_set_value(GTK_RANGE(s->scale), position_of(s, current(s)));
}

/* The wheel scrolls the panel, even over a slider. */
static void ignore_wheel(GtkWidget *scale) {
    GListModel *controllers = gtk_widget_observe_controllers(scale);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        GtkEventController *controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
        g_object_unref(controller);
    }
    g_object_unref(controllers);
}

static void on_leave(slider *s) {
    if (!gtk_widget_has_css_class(s->entry, "typed"))
        return;
    gtk_widget_remove_css_class(s->entry, "typed");
    on_typed(s);
}

void slider_finish_typing(GtkWindow *window) {
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkWidget *entry = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_ENTRY) : NULL;
    if (entry && gtk_widget_has_css_class(entry, "typed"))
        g_signal_emit_by_name(entry, "activate");
}

static void on_text_changed(slider *s) {
    if (gtk_widget_get_state_flags(s->entry) & GTK_STATE_FLAG_FOCUS_WITHIN)
        gtk_widget_add_css_class(s->entry, "typed");
}

GtkWidget *slider_create(const binding *b, int component) {
    GtkWidget *row = row_new(0);
    slider *s = widget_keep(row, &(slider){.binding = b, .component = component}, sizeof *s);
    fit_range(s, current(s));
    if (limn_type_size(b->param->type) > 1) {
        const char axis[] = {(b->param->color ? "rgba" : "xyzw")[component], '\0'};
        gtk_widget_set_size_request(add(row, styled(gtk_label_new(axis), "note")), 10, -1);
    }
    /* An option compiles a shader for each value, so it is typed and not dragged. */
    if (!b->param->option) {
        s->scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
        gtk_range_set_round_digits(GTK_RANGE(s->scale), -1);
        gtk_range_set_value(GTK_RANGE(s->scale), position_of(s, current(s)));
        gtk_scale_set_has_origin(GTK_SCALE(s->scale), s->low >= 0);
        ignore_wheel(s->scale);
        ON(add(row, stretched(s->scale)), "change-value", on_slide, s);
    }
    s->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "xalign", 1.0,
                            "halign", GTK_ALIGN_END, "hexpand", !s->scale, NULL);
    show(s, current(s));
    ON(add(row, s->entry), "activate", on_typed, s);
    ON(s->entry, "changed", on_text_changed, s);
    GtkEventController *focus = gtk_event_controller_focus_new();
    ON(focus, "leave", on_leave, s);
    gtk_widget_add_controller(s->entry, focus);
    return row;
}
