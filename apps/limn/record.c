#include "record.h"

#define VALUE_COLUMN 18

static void end_field(record *out) {
    if (out->json && out->in_list)
        putchar(']');
    else if (!out->json && out->fields > 0)
        puts(out->items > 0 ? "" : "none");
}

void record_key(record *out, const char *name, bool list) {
    end_field(out);
    if (out->json) {
        fputs(out->fields > 0 ? ",\n  " : "{\n  ", stdout);
        print_json_string(name);
        fputs(list ? ": [" : ": ", stdout);
    } else {
        printf("%-*s ", VALUE_COLUMN - 1, name);
    }
    *out = (record){.json = out->json, .in_list = list, .fields = out->fields + 1};
}

void record_text(record *out, const char *text) {
    const bool follows = out->items++ > 0;
    if (out->json) {
        fputs(follows ? ", " : "", stdout);
        print_json_string(text);
        return;
    }
    if (follows)
        printf("\n%*s", VALUE_COLUMN, "");
    for (; *text; text++) /* a name from a file must not steer the terminal */
        putchar((unsigned char)*text < ' ' ? '?' : *text);
}

void record_number(record *out, double number) {
    fputs(out->items++ > 0 ? ", " : "", stdout);
    print_number(number);
}

void record_field(record *out, const char *name, double number) {
    record_key(out, name, false);
    record_number(out, number);
}

void record_end(record *out) {
    end_field(out);
    if (out->json)
        puts("\n}");
}
