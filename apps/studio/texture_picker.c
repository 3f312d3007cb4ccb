/* Chooses a sampler's picture: a file, a built-in texture, or none. */
#include "studio.h"
#include "widgets.h"

#define FROM_FILE "From a file…"

typedef struct picker {
    studio *app;
    const binding *binding;
} picker;

/* The controls may be made again while the dialog is open, so it keeps its own copy. */
typedef struct question {
    binding binding;
    limn_param param;
} question;

static void on_file(const char *path, void *user) {
    question *asked = user;
    if (path)
        binding_set_picture(&asked->binding, session_refer(asked->binding.s, path));
    g_free((char *)asked->param.name);
    g_free(asked);
}

static void on_choice(const char *name, void *user) {
    const picker *p = user;
    session *s = p->binding->s;
    if (strcmp(name, FROM_FILE) != 0) {
        binding_set_picture(p->binding, name);
        return;
    }
    question *asked = g_new(question, 1);
    *asked =
        (question){*p->binding, {.name = g_strdup(p->binding->param->name), .type = LIMN_SAMPLER}};
    asked->binding.param = &asked->param;
    ask_path(p->app->window, "Choose a picture", GTK_FILE_CHOOSER_ACTION_OPEN, session_home(s),
             on_file, asked);
}

static void list_choices(GtkWidget *list, void *user) {
    session *s = ((const picker *)user)->binding->s;
    chooser_offer(list, FROM_FILE, NULL);
    chooser_offer(list, "none", NULL);
    const char *name;
    for (size_t i = 0; (name = limn_builtin_texture(s->document->scene->library, i)); i++)
        chooser_offer(list, brief(s, "builtin:%s", name), NULL);
}

GtkWidget *texture_picker_create(studio *app, const binding *b) {
    const limn_map *map = limn_layer_map(subject_layer(b->s, b->what, b->layer), b->param);
    const char *name = map && map->texture ? map->texture->name : b->param->fallback;
    GtkWidget *row = row_new(0);
    picker *p = widget_keep(row, &(picker){app, b}, sizeof *p);
    const char *shown = name ? brief_take(b->s, g_filename_display_basename(name)) : "none";
    add(row, stretched(chooser_create(shown, list_choices, on_choice, p)));
    return row;
}
