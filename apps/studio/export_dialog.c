/* Writes the selected material, or everything, as an engine's own files. */
#include <limn/export.h>

#include "form.h"
#include "widgets.h"

typedef struct export_form {
    form form;
    GtkWidget *engine, *help, *scope, *fog, *post, *kit, *force;
    GPtrArray *names; /* of the materials, as they were when it opened */
    limn_export_options options;
} export_form;

static const limn_engine *engine_of(const export_form *e) {
    return limn_engine_at(gtk_drop_down_get_selected(GTK_DROP_DOWN(e->engine)));
}

static bool has_kit(const export_form *e) {
    return strcmp(engine_of(e)->name, "nwn") == 0;
}

static void list_file(void *notes, const char *path) {
    char *name = g_path_get_basename(path);
    g_string_append_printf(notes, "\n    %s", name);
    g_free(name);
}

static void read_answers(form *f) {
    export_form *e = (export_form *)f;
    const bool is_all = gtk_drop_down_get_selected(GTK_DROP_DOWN(e->scope)) == 0;
    e->options = (limn_export_options){
        .engine = engine_of(e)->name,
        .material = is_all
                        ? NULL
                        : e->names->pdata[gtk_drop_down_get_selected(GTK_DROP_DOWN(e->scope)) - 1],
        .scene_name = is_all ? g_intern_string(session_name(f->app->session)) : NULL,
        .kit = has_kit(e) && gtk_check_button_get_active(GTK_CHECK_BUTTON(e->kit)),
        .force = gtk_check_button_get_active(GTK_CHECK_BUTTON(e->force)),
        .wrote = list_file,
        .user = f->notes,
        .log = f->load.log,
        .progress = form_progress(f),
        .input = g_intern_string(session_home(f->app->session)),
        .preview_fog = gtk_check_button_get_active(GTK_CHECK_BUTTON(e->fog)),
        .preview_post = is_all && gtk_check_button_get_active(GTK_CHECK_BUTTON(e->post))};
}

/* `seen` is the scene as the viewport shows it, with any preview. */
static bool write_files(form *f, limn_document *seen, limn_renderer *renderer) {
    const limn_export_options *options = &((export_form *)f)->options;
    const limn_load_options load = {.text = f->load.text, .earlier = seen};
    limn_document *own = limn_load_for_export(f->scene, &load, options, &f->job.error);
    if (!own)
        return false;
    const bool is_of_preview =
        options->material && !limn_document_material(own, options->material, NULL);
    const limn_document *document = is_of_preview ? seen : own;
    if (!options->preview_fog)
        g_clear_pointer(&document->scene->fog, limn_layer_release);
    if (!options->preview_post)
        limn_stack_clear(&document->scene->post);
    const bool ok = limn_save_export(renderer, document, f->path, options, &f->job.error);
    limn_document_destroy(own);
    return ok;
}

static void on_engine(export_form *e) {
    gtk_label_set_text(GTK_LABEL(e->help), engine_of(e)->help);
    form_show(e->kit, has_kit(e));
    if (e->form.path_entry)
        gtk_editable_set_text(GTK_EDITABLE(e->form.path_entry), engine_of(e)->name);
}

static void on_scope(export_form *e) {
    form_show(e->post, gtk_drop_down_get_selected(GTK_DROP_DOWN(e->scope)) == 0 &&
                           e->form.app->session->document->scene->post.count > 0);
}

static GtkWidget *add_choice(form *f, const char *label, bool is_on) {
    return form_add(f, "",
                    g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", is_on, NULL));
}

void export_dialog_open(studio *app) {
    static const form_kind kind = {"Export", "Export", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                   read_answers, write_files};
    export_form *e = form_create(app, &kind, sizeof *e);
    form *f = &e->form;
    session *s = app->session;
    GtkStringList *engines = gtk_string_list_new(NULL);
    for (size_t i = 0; limn_engine_at(i); i++)
        gtk_string_list_append(engines, limn_engine_at(i)->name);
    GtkStringList *scopes = gtk_string_list_new((const char *const[]){"Everything", NULL});
    e->names = g_ptr_array_new_with_free_func(g_free);
    g_object_set_data_full(G_OBJECT(f->window), "names", e->names,
                           (GDestroyNotify)g_ptr_array_unref);
    for (subject what = {SUBJECT_MATERIAL, 0}; subject_material(s, what); what.index++) {
        g_ptr_array_add(e->names, g_strdup(subject_material(s, what)->name));
        gtk_string_list_append(scopes,
                               brief_take(s, g_utf8_make_valid(subject_title(s, what), -1)));
    }

    e->scope = form_add(f, "Material", gtk_drop_down_new(G_LIST_MODEL(scopes), NULL));
    if (subject_material(s, app->side.selected))
        gtk_drop_down_set_selected(GTK_DROP_DOWN(e->scope), (guint)app->side.selected.index + 1);
    e->engine = form_add(f, "Engine", gtk_drop_down_new(G_LIST_MODEL(engines), NULL));
    e->help = form_add(f, "", styled(paragraph_new(""), "note"));
    const bool is_preset =
        s->is_preset || (s->edit && limn_edit_get(s->edit, "preview").kind == LIMN_EDIT_LIST);
    e->fog = add_choice(f, "With the scene's fog, in place of the engine's", !is_preset);
    e->post = add_choice(f, "With the screen effects", !is_preset);
    e->kit = add_choice(f, "With the kit, which replaces the game's stock shaders", false);
    e->force = add_choice(f, "Replace files changed by hand, or made from another scene", false);
    form_show(e->fog, s->document->scene->fog != NULL);
    ON(e->scope, "notify::selected", on_scope, e);
    on_scope(e);
    ON(e->engine, "notify::selected", on_engine, e);
    on_engine(e);
    form_present(f, "Folder", engine_of(e)->name);
}
