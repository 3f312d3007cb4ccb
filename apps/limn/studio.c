/* The editor is a separate program, so that the other commands never load GTK. */
#include "cli.h"

static int run(const arguments *args) {
    limn_error error;
    const char *input = args->operands[0];
    const char *const plain[] = {"limn-studio", input, NULL};
    const char *const dashed[] = {"limn-studio", "--", input, NULL};
    limn_become_program(input && *input == '-' ? dashed : plain, &error);
    fprintf(stderr,
            "%s\nThe editor needs GTK 4: install it (on Debian, libgtk-4-dev) and build limn "
            "again.\n",
            error.message);
    return EXIT_FAILED;
}

const command studio_command = {"studio", "[INPUT]", "Opens the live editor.", .run = run};
