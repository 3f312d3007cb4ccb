/* Reads a command line against a command's table of options. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

const option *command_option(const command *self, size_t index) {
    const option *const tables[] = {self->options, self->loads_input ? input_options : NULL};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (const option *row = tables[i]; row && row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

static const option_value *value_of(const arguments *args, const char *name) {
    static const option_value absent;
    const option *row;
    for (size_t i = 0; (row = command_option(args->command, i)); i++)
        if (strcmp(row->name, name) == 0)
            return &args->values[i];
    return &absent;
}

bool has_option(const arguments *args, const char *name) {
    return value_of(args, name)->count > 0;
}

const char *option_text(const arguments *args, const char *name) {
    const option_value *value = value_of(args, name);
    return value->count > 0 ? value->texts[value->count - 1] : NULL;
}

limn_strings option_texts(const arguments *args, const char *name) {
    const option_value *value = value_of(args, name);
    return (limn_strings){value->texts, value->count};
}

double option_number(const arguments *args, const char *name, double fallback) {
    return has_option(args, name) ? value_of(args, name)->numbers[0] : fallback;
}

void option_pair(const arguments *args, const char *name, int pair[2]) {
    for (int i = 0; i < 2 && has_option(args, name); i++)
        pair[i] = (int)value_of(args, name)->numbers[i];
}

/* The program never sets a locale, so strtod always reads a full stop. */
static bool read_numbers(const option *row, const char *text, double numbers[2]) {
    const char *separators = row->type == OPTION_SIZE ? "xX" : row->type == OPTION_RANGE ? "-" : "";
    for (int i = 0; i < 2; i++) {
        char *end;
        numbers[1] =
            row->type == OPTION_NUMBER ? strtod(text, &end) : (double)strtoll(text, &end, 10);
        numbers[i] = numbers[1];
        if (end == text || !(numbers[i] >= row->min && numbers[i] <= row->max))
            return false;
        if (!*end)
            return row->type != OPTION_RANGE || numbers[0] <= numbers[1];
        if (!strchr(separators, *end))
            return false;
        text = end + 1;
    }
    return false;
}

static int read_choice(const command *self, const option *row, const char *text, double *index) {
    char choices[256] = "";
    for (size_t i = 0; row->choices[i]; i++) {
        *index = (double)i;
        if (strcmp(text, row->choices[i]) == 0)
            return EXIT_OK;
        snprintf(choices + strlen(choices), sizeof choices - strlen(choices), "%s%s", i ? ", " : "",
                 row->choices[i]);
    }
    return wrong_call(self, "--%s takes one of %s, not '%s'%s", row->name, choices, text,
                      limn_suggest(text, row->choices).text);
}

static int read_value(const command *self, const option *row, const char *text,
                      option_value *value) {
    static const char *const wanted[] = {
        [OPTION_NUMBER] = "a number",
        [OPTION_INTEGER] = "a whole number",
        [OPTION_SIZE] = "two whole numbers joined by x, each",
        [OPTION_RANGE] = "two whole numbers in order, joined by -, each",
    };
    const char *before = value->count > 0 ? value->texts[value->count - 1] : NULL;
    const bool replaces = before && text && !row->repeatable && strcmp(before, text) != 0;
    if (replaces && row->type == OPTION_TEXT)
        return wrong_call(self, "--%s takes one %s, not both '%s' and '%s'", row->name,
                          row->placeholder, before, text);
    if (replaces && row->type == OPTION_PATH)
        fprintf(stderr, "warning: --%s is given twice, so '%s' replaces '%s'\n", row->name, text,
                before);
    const char **texts = realloc(value->texts, (value->count + 1) * sizeof *texts);
    if (!texts)
        return failed(&(limn_error){.message = "out of memory"});
    value->texts = texts;
    texts[value->count++] = text;
    if (row->type == OPTION_CHOICE)
        return read_choice(self, row, text, value->numbers);
    if (!wanted[row->type] || read_numbers(row, text, value->numbers))
        return EXIT_OK;
    return wrong_call(self, "--%s takes %s from %.12g to %.12g, not '%s'", row->name,
                      wanted[row->type], row->min, row->max, text);
}

/* Reads "--name", "--name VALUE", "--name=VALUE", "-n VALUE" or "-nVALUE", and steps past it. */
static int read_option(arguments *args, char *const **words) {
    const command *self = args->command;
    const char *word = *(*words)++;
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    const char *attached = word[length] ? word + length + is_long : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 1 + is_long, "="), word + 1 + is_long);

    const char *names[MAX_OPTIONS + 1] = {0};
    const option *row;
    size_t index = 0;
    for (; (row = command_option(self, index)); names[index++] = row->name)
        if (is_long ? strcmp(row->name, name) == 0 : row->letter == word[1])
            break;
    if (!row)
        return wrong_call(self, "there is no option '%s'%s", word, limn_suggest(name, names).text);
    if (row->type == OPTION_FLAG && attached)
        return wrong_call(self, "--%s takes no value", row->name);
    if (row->type != OPTION_FLAG && !attached && !(attached = *(*words)++))
        return wrong_call(self, "--%s needs a value", row->name);
    return read_value(self, row, attached, &args->values[index]);
}

/* Checks the operands against their description, where brackets mark those that may be left out. */
static int check_operands(const arguments *args, char *const *given, size_t count) {
    const char *wanted = args->command->operands;
    for (size_t i = 0; i < count || *wanted; i++) {
        const int length = (int)strcspn(wanted, " ");
        if (length == 0)
            return wrong_call(args->command, "'%s' is one argument too many", given[i]);
        if (i >= count && *wanted != '[')
            return wrong_call(args->command, "%.*s is missing", length, wanted);
        wanted += length + (wanted[length] == ' ');
    }
    return EXIT_OK;
}

int parse_arguments(arguments *args, const command *self, char *const *words) {
    args->command = self;
    char *operands[MAX_OPERANDS + 1] = {0};
    size_t count = 0;
    int status = EXIT_OK;
    for (bool options_ended = false; status == EXIT_OK && *words;) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || !word[1]) {
            if (count <= MAX_OPERANDS)
                operands[count++] = *words;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            args->help = true;
        } else {
            status = read_option(args, &words);
            continue;
        }
        words++;
    }
    if (status != EXIT_OK || args->help)
        return status;
    memcpy(args->operands, operands, sizeof args->operands);
    status = check_operands(args, operands, count);
    const option *row;
    for (size_t i = 0; status == EXIT_OK && (row = command_option(self, i)); i++)
        if (row->required && args->values[i].count == 0)
            status = wrong_call(self, "--%s %s is missing", row->name, row->placeholder);
    if (status == EXIT_OK && has_option(args, "size") && sets_key(args, "size"))
        status = wrong_call(self, "give --size or --set size, not both");
    return status;
}

void free_arguments(arguments *args) {
    for (size_t i = 0; i < MAX_OPTIONS; i++)
        free(args->values[i].texts);
}
