#include <limn/export.h>
#include <limn/goldsrc.h>
#include <string.h>

#include "cli.h"

#define GOLDSRC "goldsrc"
#define MAX_TARGETS 16

static const option options[] = {
    {"to", OPTION_TEXT, "TARGET",
     .help = "godot4, godot3, three, glsl, raylib, unity, agk or nwn; or " GOLDSRC
             ", for a map's caustics.",
     .required = true},
    {"output", OPTION_PATH, "DIR", .help = "The folder, which is made if need be.", .letter = 'o',
     .required = true},
    {"material", OPTION_TEXT, "NAME",
     .help = "Only this material. By default: all, with the screen effects and a preset's scene."},
    {"png", OPTION_FLAG,
     .help = "Only PNG for 8-bit textures: far smaller, but fine detail differs a little."},
    {"kit", OPTION_FLAG, .help = "Also replaces the engine's stock shaders, where it has them."},
    {"force", OPTION_FLAG, .help = "Replaces files that limn did not write, or that were changed."},
    {0},
};

static int check_target(const arguments *args, const char *target) {
    const char *names[MAX_TARGETS] = {GOLDSRC};
    char list[256] = GOLDSRC;
    bool known = strcmp(target, GOLDSRC) == 0;
    for (size_t i = 0; limn_engine_at(i) && i + 2 < MAX_TARGETS; i++) {
        names[i + 1] = limn_engine_at(i)->name;
        known = known || strcmp(target, names[i + 1]) == 0;
        snprintf(list + strlen(list), sizeof list - strlen(list), ", %s", names[i + 1]);
    }
    return known ? EXIT_OK
                 : wrong_call(args->command, "--to takes one of %s, not '%s'%s", list, target,
                              limn_suggest(target, names).text);
}

static void print_path(void *user, const char *path) {
    (void)user;
    puts(path);
}

/* An export is too short for a bar, but Ctrl-C must not stop it half way through its files. */
static bool go_on(void *user, size_t done, size_t total) {
    (void)done;
    return progress_bar().report(user, 0, total);
}

/* The library says what is wrong; this adds the option that gets round it. */
static void add_remedy(const limn_document *document, limn_error *error) {
    const limn_stack *post = &document->scene->post;
    const char *remedy =
        strstr(error->message, "limn did not write") ? "; --force replaces it" : "";
    for (size_t i = 0; i < post->count; i++) {
        char refusal[256];
        snprintf(refusal, sizeof refusal, "cannot take '%s'",
                 limn_effect_name(limn_layer_effect(post->layers[i])));
        if (strstr(error->message, refusal))
            remedy = "; leave it out with --set 'post=[]', or name a --material";
    }
    const size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "%s", remedy);
}

static bool save(const arguments *args, limn_renderer *renderer, const limn_document *document,
                 limn_error *error) {
    const char *input = args->operands[0], *folder = option_text(args, "output");
    const limn_export_options wanted = {
        .engine = option_text(args, "to"),
        .material = option_text(args, "material"),
        .scene_name = strcmp(document->kind, "preset") == 0 ? input + strlen("preset:") : NULL,
        .kit = has_option(args, "kit"),
        .png = has_option(args, "png"),
        .force = has_option(args, "force"),
        .wrote = print_path,
        .log = warnings(),
        .progress = {.report = go_on}};
    if (strcmp(wanted.engine, GOLDSRC) != 0)
        return limn_save_export(renderer, document, folder, &wanted, error);
    return limn_export_goldsrc(renderer, document, folder,
                               &(limn_goldsrc_options){wanted.force, .wrote = print_path}, error);
}

/* A preset's fog and screen effects only show it off; a game has its own. */
static void strip_preset(const arguments *args, limn_scene *scene) {
    if (!sets_key(args, "fog")) {
        limn_layer_release(scene->fog);
        scene->fog = NULL;
    }
    if (!sets_key(args, "post") && !has_option(args, "effect"))
        limn_stack_clear(&scene->post);
}

static int run(const arguments *args) {
    const int status = check_target(args, option_text(args, "to"));
    if (status != EXIT_OK)
        return status;
    limn_error error;
    limn_load_options load = input_load_options(args);
    load.transparent = true; /* which leaves out the surroundings that a preset is shown in */
    device gpu = {0};
    limn_document *document = limn_load(args->operands[0], &load, &error);
    if (document && strcmp(document->kind, "preset") == 0)
        strip_preset(args, document->scene);
    const bool ok =
        document && open_device(&gpu, &error) && save(args, gpu.renderer, document, &error);
    if (document && !ok)
        add_remedy(document, &error);
    close_device(&gpu);
    limn_document_destroy(document);
    return ok ? EXIT_OK : failed(&error);
}

const command export_command = {
    "export", "INPUT", "Writes materials and screen effects for a game engine.",
    options,  true,    run};
