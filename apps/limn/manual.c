#include <string.h>

#include "cli.h"

static const char opening[] =
    ".TH LIMN 1 \"\" \"limn " LIMN_VERSION "\" \"User Commands\"\n"
    ".SH NAME\nlimn \\- stackable real-time shader effects for games\n"
    ".SH SYNOPSIS\n.B limn\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
    ".SH DESCRIPTION\n"
    "limn draws water, fog, fire, foliage, caustics and ink into pictures, clips and sprite\n"
    "sheets, and exports them to game engines. It needs no display and no GPU.\n"
    ".PP\nAn\n.I INPUT\nis a scene, a model, a map, an image,\n.BI preset: NAME\nor\n"
    ".BI example: NAME\\fR.\n"
    "An output file is replaced only by a complete one, and an input never is.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B LIMN_DEVICE\ncpu, gpu, or the number of a GPU from 0.\n"
    ".TP\n.B LIMN_API\nes draws with OpenGL ES 3.0 in place of OpenGL 3.3.\n"
    ".TP\n.B XDG_CACHE_HOME\nCompiled shaders are kept in its folder limn, which is safe to "
    "delete.\n"
    ".SH EXIT STATUS\n0 on success, 1 for bad input or a failed job, 2 for a wrong call.\n"
    ".SH SEE ALSO\n.BR ffmpeg (1)\n";

static void print_roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (; *text; text++) {
        const char *escape = *text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq";
        if (strchr("-\\'", *text))
            fputs(escape, stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static int run(const arguments *args) {
    (void)args;
    fputs(opening, stdout);
    for (const command *const *each = commands; *each; each++) {
        char text[256];
        format_usage(*each, text, sizeof text);
        print_roff(".SS ", text);
        print_roff("", (*each)->summary);
        const option *row;
        for (size_t i = 0; (row = command_option(*each, i)); i++) {
            format_option(row, text, sizeof text);
            print_roff(".TP\n.B ", text);
            print_roff("", row->help);
        }
    }
    fputs(closing, stdout);
    return EXIT_OK;
}

const command manual_command = {"manual", "", "Prints the man page.", .run = run};
