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
     .help = "Only this material. By default: all, with the screen effects and the scene."},
    {"2d", OPTION_FLAG,
     .help = "For a 2D game: materials go on its own sprites, and screen effects have no depth."},
    {"kit", OPTION_FLAG, .help = "Also replaces the engine's stock shaders, where it has them."},
    {"hak", OPTION_FLAG,
     .help = "For nwn: also packs it all in a .hak, with a placeable for each object."},
    {"2da", OPTION_PATH, "FILE",
     .help = "With --hak: a placeables.2da to add rows to, or its hak or game."},
    {"force", OPTION_FLAG,
     .help = "Replaces links, changed files, and files that this input did not make."},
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
    const char *remedy = strstr(error->message, "limn did not write")
                             ? "; use another folder, or --force to replace it"
                             : "";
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

static bool save_caustics(const arguments *args, limn_renderer *renderer,
                          const limn_document *document, limn_error *error) {
    static const char *const unused[] = {"material", "kit", "hak", "2da", "effect"};
    const limn_log log = warnings();
    for (size_t i = 0; i < COUNT(unused); i++) {
        char message[64];
        snprintf(message, sizeof message, GOLDSRC " takes only caustics, so --%s is not used",
                 unused[i]);
        if (has_option(args, unused[i]))
            log.warn(log.user, message);
    }
    const limn_goldsrc_options wanted = {has_option(args, "force"), .wrote = print_path,
                                         .progress = {.report = go_on}};
    return limn_export_goldsrc(renderer, document, option_text(args, "output"), &wanted, error);
}

static int run(const arguments *args) {
    const int status = check_target(args, option_text(args, "to"));
    if (status != EXIT_OK)
        return status;
    const limn_export_options wanted = {.engine = option_text(args, "to"),
                                        .material = option_text(args, "material"),
                                        .kit = has_option(args, "kit"),
                                        .force = has_option(args, "force"),
                                        .wrote = print_path,
                                        .log = warnings(),
                                        .progress = {.report = go_on},
                                        .input = args->operands[0],
                                        .hak = has_option(args, "hak"),
                                        .placeables = option_text(args, "2da"),
                                        .is_2d = has_option(args, "2d")};
    if (wanted.is_2d && strcmp(wanted.engine, GOLDSRC) == 0)
        return wrong_call(args->command, GOLDSRC " takes only a map's caustics, so it has no --2d");
    if (wanted.placeables && !wanted.hak)
        return wrong_call(args->command, "--2da goes with --hak");
    const limn_load_options load = input_load_options(args);
    limn_error error;
    device gpu = {0};
    limn_document *document = limn_load_for_export(wanted.input, &load, &wanted, &error);
    bool ok = document && open_device(&gpu, &error);
    if (ok && strcmp(wanted.engine, GOLDSRC) == 0)
        ok = save_caustics(args, gpu.renderer, document, &error);
    else if (ok)
        ok = limn_save_export(gpu.renderer, document, option_text(args, "output"), &wanted, &error);
    if (document && !ok)
        add_remedy(document, &error);
    close_device(&gpu);
    limn_document_destroy(document);
    return ok ? EXIT_OK : failed(&error);
}

const command export_command = {
    "export", "INPUT", "Writes materials and screen effects for a game engine.",
    options,  true,    run};
