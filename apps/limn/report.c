/* Errors, warnings and JSON values. */
#include <math.h>
#include <stdarg.h>

#include "cli.h"

int failed(const limn_error *error) {
    clear_progress_bar();
    fprintf(stderr, "%s\n", error->message);
    return EXIT_FAILED;
}

int wrong_call(const command *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("limn: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    char usage[256] = "limn COMMAND ...";
    if (self)
        format_usage(self, usage, sizeof usage);
    fprintf(stderr, "\nusage: %s (see 'limn %s%s--help')\n", usage, self ? self->name : "",
            self ? " " : "");
    return EXIT_WRONG_CALL;
}

bool check_picture_output(const arguments *args) {
    const char *output = option_text(args, "output");
    if (!output || limn_output_kind_of(output, NULL) == LIMN_OUTPUT_PICTURE)
        return true;
    wrong_call(args->command, "--output takes one .png or .jpg file");
    return false;
}

static void print_warning(void *user, const char *message) {
    (void)user;
    clear_progress_bar();
    fprintf(stderr, "warning: %s\n", message);
}

limn_log warnings(void) {
    return (limn_log){.warn = print_warning};
}

/* The length of the UTF-8 sequence that starts here, or 0 if it is not one. */
static int sequence_length(const unsigned char *c) {
    const int length = *c < 0x80 ? 1 : *c < 0xc2 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : 4;
    const int low = *c == 0xe0 ? 0xa0 : *c == 0xf0 ? 0x90 : 0x80;
    const int high = *c == 0xed ? 0x9f : *c == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < length; i++)
        if (*c > 0xf4 || c[i] < (i == 1 ? low : 0x80) || c[i] > (i == 1 ? high : 0xbf))
            return 0;
    return length;
}

/* Names in old game files are not always UTF-8, and JSON must be: stray bytes count as Latin-1. */
void print_json_string(const char *text) {
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const int length = sequence_length(c);
        if (*c == '"' || *c == '\\')
            printf("\\%c", *c++);
        else if (length == 0 || *c < ' ')
            printf("\\u%04x", *c++);
        else
            c += fwrite(c, 1, (size_t)length, stdout) > 0 ? length : 1;
    }
    putchar('"');
}

void print_number(double number) {
    if (!isfinite(number))
        fputs("null", stdout);
    else if (number == floor(number) && fabs(number) < 1e15)
        printf("%.0f", number + 0.0);
    else
        printf("%.6g", number);
}
