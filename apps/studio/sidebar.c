/* The list of what a scene holds, above the controls for the one that is selected. */
#include "studio.h"
#include "widgets.h"

enum { MOST_LIGHTS_LISTED = 64 };

static const char *summary_of(session *s, subject what) {
    const limn_stack *stack = subject_stack(s, what);
    const char *names = "";
    if (*subject_origin(s, what))
        return brief(s, "from %s", subject_origin(s, what));
    for (size_t i = 0; stack && i < stack->count; i++)
        names = brief(s, "%s%s%s", names, i ? ", " : "", layer_name(stack->layers[i]));
    return names;
}

static void list_subject(studio *app, subject what) {
    GtkWidget *line = row_new(8);
    add(line, label_new(subject_title(app->session, what)));
    GtkWidget *summary = add(line, stretched(label_new(summary_of(app->session, what))));
    gtk_label_set_xalign(GTK_LABEL(styled(summary, "note")), 1);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
    widget_keep(row, &what, sizeof what);
    gtk_list_box_append(GTK_LIST_BOX(app->side.outline), row);
    if (what.kind == app->side.selected.kind && what.index == app->side.selected.index)
        gtk_list_box_select_row(GTK_LIST_BOX(app->side.outline), GTK_LIST_BOX_ROW(row));
}

static void list_subjects(studio *app) {
    const limn_document *document = app->session->document;
    for (size_t i = 0; i < document->material_count; i++)
        list_subject(app, (subject){SUBJECT_MATERIAL, i});
    subject_kind kind = SUBJECT_SUN;
    for (GtkWidget *tab = gtk_widget_get_first_child(app->side.tabs); tab;
         tab = gtk_widget_get_next_sibling(tab))
        (kind++ == app->side.selected.kind ? gtk_widget_add_css_class
                                           : gtk_widget_remove_css_class)(tab, "suggested-action");
    for (size_t i = 0, listed = 0; i < document->scene->light_count; i++)
        if (subject_key(app->session, (subject){SUBJECT_LIGHT, i}) && listed++ < MOST_LIGHTS_LISTED)
            list_subject(app, (subject){SUBJECT_LIGHT, i});
}

/* Scrolls the selected row and a new card into view, once they have their sizes. */
static gboolean reveal(GtkWidget *cards, GdkFrameClock *clock, gpointer user) {
    (void)clock;
    sidebar *side = user;
    GtkWidget *last = gtk_widget_get_last_child(cards);
    if (last && gtk_widget_get_visible(last) && gtk_widget_get_height(last) == 0)
        return G_SOURCE_CONTINUE;
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(side->outline));
    GtkAllocation place;
    if (row) {
        gtk_widget_get_allocation(GTK_WIDGET(row), &place);
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(GTK_LIST_BOX(side->outline)), place.y,
                                  place.y + place.height);
    }
    if (side->shows_last)
        gtk_adjustment_set_value(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(side->scroller)), G_MAXINT);
    side->shows_last = false;
    return G_SOURCE_REMOVE;
}

/* Before a widget that may have the keyboard goes, or is greyed. */
static void take_focus_from(const studio *app, GtkWidget *widget) {
    GtkWidget *focus = gtk_window_get_focus(app->window);
    if (focus && gtk_widget_is_ancestor(focus, widget))
        gtk_widget_grab_focus(app->view.area);
}

void sidebar_clear(studio *app) {
    sidebar *side = &app->side;
    take_focus_from(app, side->cards);
    take_focus_from(app, side->tools);
    g_clear_handle_id(&side->rebuild, g_source_remove);
    side->first_control = side->add_effect = NULL;
    box_clear(side->cards);
    box_clear(side->tools);
    box_clear(side->outline);
}

static gboolean rebuild(gpointer user) {
    studio *app = user;
    sidebar *side = &app->side;
    session *s = app->session;
    side->rebuild = 0;
    /* While the text does not load, the last controls stay, greyed, beside the last picture. */
    if (!s->edit)
        take_focus_from(app, side->panel);
    gtk_widget_set_sensitive(side->panel, s->edit != NULL);
    if (!s->edit)
        return G_SOURCE_REMOVE;
    GtkWidget *focus = gtk_window_get_focus(app->window);
    const bool is_in_list = focus && gtk_widget_is_ancestor(focus, side->outline);
    sidebar_clear(app);
    side->selected = subject_find(s, side->selected, side->selected_key);
    g_free(side->selected_key);
    side->selected_key = g_strdup(subject_key(s, side->selected));
    list_subjects(app);
    inspector_fill(app, subject_title(s, side->selected));
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(side->outline));
    if (is_in_list && row)
        gtk_widget_grab_focus(GTK_WIDGET(row));
    gtk_widget_add_tick_callback(side->cards, reveal, side, NULL);
    shader_window_update(app);
    return G_SOURCE_REMOVE;
}

void sidebar_rebuild(studio *app) {
    /* Before the next event, which could otherwise reach a control for something that has gone. */
    if (!app->side.rebuild)
        app->side.rebuild = g_idle_add_full(G_PRIORITY_HIGH, rebuild, app, NULL);
}

void sidebar_select(studio *app, subject what) {
    app->side.selected = what;
    g_clear_pointer(&app->side.selected_key, g_free);
    gtk_adjustment_set_value(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(app->side.scroller)), 0);
    sidebar_rebuild(app);
}

static void on_row(studio *app, GtkWidget *row) {
    sidebar_select(app, *(subject *)widget_kept(row));
}

static bool focus_first(GtkWidget *widget) {
    if (gtk_widget_grab_focus(widget))
        return true;
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !focus_first(child))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

static void on_search_enter(studio *app) {
    if (app->side.first_control)
        focus_first(app->side.first_control);
}

static void on_search_stop(studio *app) {
    gtk_editable_set_text(GTK_EDITABLE(app->side.search), "");
}

static void divide(GtkListBoxRow *row, GtkListBoxRow *before, gpointer user) {
    (void)user;
    const bool is_material = ((subject *)widget_kept(GTK_WIDGET(row)))->kind == SUBJECT_MATERIAL;
    const bool follows_material =
        before && ((subject *)widget_kept(GTK_WIDGET(before)))->kind == SUBJECT_MATERIAL;
    if (!gtk_list_box_row_get_header(row) && (!before || is_material != follows_material))
        gtk_list_box_row_set_header(
            row, styled(label_new(is_material ? "MATERIALS" : "LIGHTS"), "section"));
}

static void on_tab(studio *app, GtkWidget *tab) {
    sidebar_select(app, *(subject *)widget_kept(tab));
}

static GtkWidget *scene_tabs(studio *app) {
    static const char *const help[SUBJECT_PICTURE + 1] = {
        [SUBJECT_SUN] = "The sun and the ambient light",
        [SUBJECT_EFFECTS] = "Effects on all materials",
        [SUBJECT_PICTURE] = "Exposure, tone mapping and screen effects"};
    GtkWidget *tabs = styled(styled(row_new(0), "linked"), "tabs");
    for (subject what = {SUBJECT_SUN, 0}; what.kind <= SUBJECT_PICTURE; what.kind++) {
        GtkWidget *tab =
            add(tabs, stretched(gtk_button_new_with_label(subject_kind_title(what.kind))));
        gtk_widget_set_tooltip_text(tab, help[what.kind]);
        widget_keep(tab, &what, sizeof what);
        ON(tab, "clicked", on_tab, app);
    }
    return tabs;
}

GtkWidget *sidebar_create(studio *app) {
    sidebar *side = &app->side;
    side->opened = g_hash_table_new(NULL, NULL);
    side->titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    side->outline = styled(gtk_list_box_new(), "outline");
    gtk_list_box_set_header_func(GTK_LIST_BOX(side->outline), divide, NULL, NULL);
    ON(side->outline, "row-activated", on_row, app);

    GtkWidget *lower = styled(column_new(6), "inspector");
    side->search = add(lower, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                           "Find a parameter (Ctrl+F)", NULL));
    ON(side->search, "changed", sidebar_rebuild, app);
    ON(side->search, "activate", on_search_enter, app);
    ON(side->search, "stop-search", on_search_stop, app);
    side->cards = column_new(6);
    side->scroller = add(lower, scroller_new(side->cards));
    gtk_widget_set_vexpand(side->scroller, TRUE);
    side->tools = add(lower, row_new(6));

    GtkWidget *upper = column_new(0);
    side->tabs = add(upper, scene_tabs(app));
    gtk_widget_set_vexpand(add(upper, scroller_new(side->outline)), TRUE);
    side->panel =
        g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child", upper,
                     "end-child", lower, "position", 176, "resize-start-child", FALSE,
                     "width-request", 430, "hexpand", FALSE, NULL);
    styled(side->panel, "side");
    return side->panel;
}
