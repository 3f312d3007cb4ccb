/* --help. */
#include <string.h>

#include "cli.h"

#define LINE_WIDTH 80
#define HELP_COLUMN 26

void print_wrapped(const char *text, int column) {
    int used = column;
    while (*(text += strspn(text, " \n"))) {
        const int length = (int)strcspn(text, " \n");
        if (used > column && used + 1 + length > LINE_WIDTH)
            used = printf("\n%*s", column, "") - 1;
        used += printf("%s%.*s", used > column ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

void format_usage(const command *self, char *text, size_t size) {
    snprintf(text, size, "limn %s%s%s", self->name, *self->operands ? " " : "", self->operands);
    bool has_others = false;
    const option *row;
    for (size_t i = 0; (row = command_option(self, i)); i++) {
        const size_t used = strlen(text);
        has_others = has_others || !row->required;
        if (row->required && row->letter)
            snprintf(text + used, size - used, " -%c %s", row->letter, row->placeholder);
        else if (row->required)
            snprintf(text + used, size - used, " --%s %s", row->name, row->placeholder);
    }
    if (has_others)
        snprintf(text + strlen(text), size - strlen(text), " [OPTIONS]");
}

void format_option(const option *row, char *text, size_t size) {
    const char letter[] = {'-', row->letter, ',', ' ', '\0'};
    snprintf(text, size, "%s--%s%s%s", row->letter ? letter : "", row->name,
             row->placeholder ? " " : "", row->placeholder ? row->placeholder : "");
}

void print_overview(FILE *out) {
    fputs("limn: stackable real-time shader effects for games\n\n"
          "usage: limn COMMAND [ARGUMENTS]\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-15s%s\n", (*each)->name, (*each)->summary);
    fputs("\nAn INPUT is a scene, a model, a map, an image, preset:NAME or example:NAME.\n"
          "'limn COMMAND --help' lists a command's options, and 'limn --version' the version.\n\n"
          "Try: limn render example:village -o village.png\n",
          out);
}

void print_help(const command *self) {
    char text[256];
    format_usage(self, text, sizeof text);
    printf("usage: %s\n\n%s\n\n", text, self->summary);
    const option *row;
    for (size_t i = 0; (row = command_option(self, i)); i++) {
        format_option(row, text, sizeof text);
        if (printf("  %-*s  ", HELP_COLUMN - 4, text) > HELP_COLUMN)
            printf("\n%*s", HELP_COLUMN, "");
        print_wrapped(row->help, HELP_COLUMN);
    }
}
