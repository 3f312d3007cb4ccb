#include <stdlib.h>
#include <string.h>

#include "cli.h"

static int run(const arguments *args) {
    limn_error error;
    const char *name = args->operands[0];
    if (strncmp(name, "example:", 8) == 0)
        name += 8;
    char *scene = limn_save_example(name, args->operands[1], &error);
    if (!scene)
        return failed(&error);
    puts(scene);
    free(scene);
    return EXIT_OK;
}

const command new_command = {"new", "EXAMPLE DIR",
                             "Copies an example into a folder, to start from.", .run = run};
