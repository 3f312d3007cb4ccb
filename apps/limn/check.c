#include <stdlib.h>
#include <string.h>

#include "cli.h"

/* The loader logs further problems before it returns the first, so they are held back. */
typedef struct held_lines {
    char *text;
    size_t length;
} held_lines;

static void hold(void *user, const char *message) {
    held_lines *lines = user;
    const size_t room = strlen(message) + 2;
    char *text = realloc(lines->text, lines->length + room);
    if (!text)
        return;
    lines->text = text;
    lines->length += (size_t)snprintf(text + lines->length, room, "%s\n", message);
}

/* Some problems, such as a stack that reads too many texels, show only in its shaders. */
static bool compile(limn_scene *scene, limn_log log, limn_error *error) {
    device gpu;
    bool ok = true;
    if (open_device(&gpu, error)) {
        ok = limn_prepare(gpu.renderer, scene,
                          &(limn_setup){.fixed = true, .target = LIMN_TARGET_PICTURE}, error);
    } else {
        log.warn(log.user, error->message);
        log.warn(log.user, "so the shaders were not checked");
    }
    close_device(&gpu);
    return ok;
}

static int run(const arguments *args) {
    limn_error error;
    held_lines lines = {0};
    limn_load_options options = input_load_options(args);
    options.keep_going = true;
    options.log = (limn_log){hold, &lines};
    limn_document *document = limn_load(args->operands[0], &options, &error);
    const bool ok = document && compile(document->scene, options.log, &error);
    limn_document_destroy(document);
    const int status = ok ? EXIT_OK : failed(&error);
    if (lines.text)
        fputs(lines.text, stderr);
    if (ok)
        printf("%s: ok%s\n", args->operands[0], lines.text ? ", with warnings" : "");
    free(lines.text);
    return status;
}

const command check_command = {
    "check", "INPUT", "Reports every problem in an input, drawing nothing.", NULL, true, run};
