/* A row of the inspector, made from a parameter's declaration. */
#include "studio.h"
#include "widgets.h"

static bool is_wanted(const studio *app, const char *name) {
    return strstr(name, gtk_editable_get_text(GTK_EDITABLE(app->side.search))) != NULL;
}

static GtkWidget *start_row(studio *app, GtkWidget *card, const char *name, const char *unit,
                            const char *help) {
    GtkWidget *row = add(card, styled(row_new(4), "control"));
    GtkWidget *title = add(row, row_new(4));
    gtk_widget_set_size_request(title, 118, -1);
    gtk_size_group_add_widget(app->side.titles, title);
    gtk_label_set_max_width_chars(GTK_LABEL(add(title, label_new(name))), *unit ? 14 : 18);
    add(title, styled(gtk_label_new(unit), "note"));
    gtk_widget_set_tooltip_text(row, brief(app->session, "%s: %s", name, help));
    return row;
}

static void add_control(studio *app, GtkWidget *row, GtkWidget *control, const char *name) {
    add(row, stretched(control));
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    if (!app->side.first_control ||
        strcmp(name, gtk_editable_get_text(GTK_EDITABLE(app->side.search))) == 0)
        app->side.first_control = gtk_widget_get_sensitive(control) ? control : row;
}

static void on_check(GtkCheckButton *check, const binding *b) {
    binding_set(b, (limn_vec4){(float)gtk_check_button_get_active(check)});
}

static void on_choice(GtkDropDown *choices, GParamSpec *property, const binding *b) {
    (void)property;
    binding_set(b, (limn_vec4){(float)gtk_drop_down_get_selected(choices)});
}

static GtkWidget *control_for(studio *app, const binding *b) {
    const limn_param *param = b->param;
    if (param->type == LIMN_SAMPLER)
        return texture_picker_create(app, b);
    if (binding_is_animated(b))
        return styled(label_new("animated in the file"), "note");
    limn_vec4 value;
    binding_get(b, value);
    if (param->color && !(param->ranged && param->min < 0))
        return color_picker_create(b);
    GtkWidget *control;
    if (param->choices) {
        control = gtk_drop_down_new_from_strings(param->choices);
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control), (guint)value[0]);
        g_signal_connect(control, "notify::selected", G_CALLBACK(on_choice), (void *)b);
    } else if (param->type == LIMN_BOOL) {
        control = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", value[0] != 0, NULL);
        g_signal_connect(control, "toggled", G_CALLBACK(on_check), (void *)b);
    } else {
        control = column_new(2);
        for (int i = 0; i < MIN(limn_type_size(param->type), 4); i++)
            add(control, slider_create(b, i));
    }
    return control;
}

void controls_mark(GtkWidget *widget) {
    const binding *b = gtk_widget_has_css_class(widget, "bound") ? widget_kept(widget) : NULL;
    if (b && b->s->edit && binding_is_written(b))
        gtk_widget_add_css_class(widget, "written");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); !b && child;
         child = gtk_widget_get_next_sibling(child))
        controls_mark(child);
}

static void on_switch(GtkCheckButton *check, const binding *b) {
    binding_switch(b, gtk_check_button_get_active(check));
}

/* At the end of the row's title, so that the sliders stay in line. */
static void add_switch(GtkWidget *row, binding *b) {
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", binding_is_given(b), "hexpand",
                                    TRUE, "halign", GTK_ALIGN_END, "tooltip-text",
                                    "Use this value. It takes another shader.", NULL);
    GtkWidget *title = gtk_widget_get_first_child(row);
    gtk_widget_set_hexpand(title, FALSE);
    g_signal_connect(add(title, check), "toggled", G_CALLBACK(on_switch), b);
}

void controls_add(studio *app, GtkWidget *card, const binding *b) {
    const limn_param *param = b->param;
    if (!is_wanted(app, param->name))
        return;
    GtkWidget *row = styled(start_row(app, card, param->name, param->unit, param->help), "bound");
    binding *kept = widget_keep(row, b, sizeof *b);
    /* The declaration must outlast a reload, which replaces the library. */
    g_object_set_data_full(G_OBJECT(row), "library",
                           limn_library_retain(b->s->document->scene->library),
                           (GDestroyNotify)limn_library_release);
    GtkWidget *control = control_for(app, kept);
    if (binding_has_switch(b)) {
        add_switch(row, kept);
        gtk_widget_set_sensitive(control, binding_is_given(b));
    }
    add_control(app, row, control, param->name);
    GtkWidget *reset =
        icon_button_new("edit-clear-symbolic", "Remove this value from the file", NULL);
    gtk_widget_set_focusable(reset, FALSE);
    ON(add(row, styled(reset, "reset")), "clicked", binding_reset, kept);
    controls_mark(row);
    if (!binding_is_given(b))
        styled(row, "unset");
}

static void on_word(GtkWidget *choices, GParamSpec *property, studio *app) {
    (void)property;
    session *s = app->session;
    const char *key = widget_kept(choices), *word = drop_down_text(choices);
    if (!s->edit)
        return;
    const bool ok = (!g_str_has_prefix(key, "sun.") || keep_default_lighting(s)) &&
                    (strcmp(word, "auto") == 0 ? limn_edit_remove(s->edit, key, &s->problem)
                                               : limn_edit_set(s->edit, key, word, &s->problem));
    session_commit(s, ok, SESSION_STRUCTURE);
}

void controls_add_words(studio *app, GtkWidget *card, const char *parent, const char *key,
                        const char *help, const char *const *words, const char *chosen) {
    if (!is_wanted(app, key))
        return;
    GtkWidget *choices = gtk_drop_down_new_from_strings(words);
    for (guint i = 0; words[i]; i++)
        if (strcmp(words[i], chosen) == 0)
            gtk_drop_down_set_selected(GTK_DROP_DOWN(choices), i);
    const char *path = brief_path(app->session, parent, key);
    widget_keep(choices, path, strlen(path) + 1);
    g_signal_connect(choices, "notify::selected", G_CALLBACK(on_word), app);
    add_control(app, styled(start_row(app, card, key, "", help), "words"), choices, key);
}
