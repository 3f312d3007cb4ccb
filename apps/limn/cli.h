/* What the commands share. A command is one file that defines a `command`, and one row in
 * commands.c. Parsing, --help, the man page and completion all read its table of options. */
#ifndef LIMN_CLI_H
#define LIMN_CLI_H

#include <stdio.h>

#include <limn/clip.h>
#include <limn/headless.h>

#include "base/system.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MAX_OPTIONS 32 /* of one command */
#define MAX_OPERANDS 2

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_WRONG_CALL = 2 };

typedef enum option_type {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_PATH,
    OPTION_CHOICE,
    OPTION_NUMBER,
    OPTION_INTEGER,
    OPTION_SIZE, /* "WxH", or one number for both */
    OPTION_RANGE /* "A-B", or one number for both */
} option_type;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is written
typedef struct option {
    const char *name; /* without its dashes; NULL ends a table */
    option_type type;
    const char *placeholder, *help;
    double min, max;            /* for each number */
    const char *const *choices; /* ends in NULL */
    char letter;
    bool required, repeatable;
} option;

typedef struct arguments arguments;

typedef struct command {
    const char *name;     /* one word, or two as in "bake noise" */
    const char *operands; /* such as "EXAMPLE DIR" or "[NAME]" */
    const char *summary;
    const option *options; /* may be NULL */
    bool loads_input;      /* also takes the options that load_input reads */
    int (*run)(const arguments *args);
} command;

typedef struct option_value {
    size_t count;       /* times it was given */
    const char **texts; /* each time's */
    double numbers[2];  /* the last time's; a choice is its index */
} option_value;

struct arguments {
    const command *command;
    const char *operands[MAX_OPERANDS]; /* NULL where not given */
    option_value values[MAX_OPTIONS];
    bool help;
};

/* commands.c */
extern const command *const commands[]; /* ends in NULL */

/* arguments.c */
const option *command_option(const command *self, size_t index); /* NULL past the last */
/* Returns an exit status. Free the arguments whatever it is. */
int parse_arguments(arguments *args, const command *self, char *const *words);
void free_arguments(arguments *args);
/* An option is asked for by its name. One that the command does not take counts as not given. */
bool has_option(const arguments *args, const char *name);
const char *option_text(const arguments *args, const char *name); /* NULL if not given */
limn_strings option_texts(const arguments *args, const char *name);
double option_number(const arguments *args, const char *name, double fallback);
/* Leaves `pair` as it is if the option was not given. */
void option_pair(const arguments *args, const char *name, int pair[2]);

/* report.c. The first two print to standard error and return the exit status. */
int failed(const limn_error *error);
int wrong_call(const command *self, const char *format, ...);
/* Reports a wrong call if --output is given and does not name one picture. */
bool check_picture_output(const arguments *args);
limn_log warnings(void);
void print_json_string(const char *text);
void print_number(double number); /* valid in JSON */

/* progress.c: draws a bar on a terminal, and turns Ctrl-C into cancelling the job. */
limn_progress progress_bar(void);
void clear_progress_bar(void);
/* Ends the process by the signal that cancelled a job, if one did, as a shell expects. */
void pass_on_interrupt(void);

/* input.c */
extern const option input_options[];
/* The load options that the command line gives, for a command to add to. */
limn_load_options input_load_options(const arguments *args);
/* Loads the first operand with just those. */
limn_document *load_input(const arguments *args, limn_error *error);
/* Whether a --set names this key of the scene, or something within it. */
bool sets_key(const arguments *args, const char *key);

/* device.c */
typedef struct device {
    limn_headless *context;
    limn_renderer *renderer;
} device;

/* Close it whether or not it opens. */
bool open_device(device *gpu, limn_error *error);
void close_device(device *gpu);

/* help.c */
void print_overview(FILE *out);
void print_help(const command *self);
/* "limn render INPUT -o OUT [OPTIONS]" */
void format_usage(const command *self, char *text, size_t size);
/* "-o, --output OUT" */
void format_option(const option *row, char *text, size_t size);
/* Prints text that starts at `column`, wrapping it back to that column, and ends the line. */
void print_wrapped(const char *text, int column);

#endif
