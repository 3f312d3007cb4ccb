#include <errno.h>
#include <signal.h>
#include <string.h>

#include "cli.h"

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static bool starts_name(const command *self, const char *word) {
    const size_t length = strcspn(self->name, " ");
    return strlen(word) == length && strncmp(self->name, word, length) == 0;
}

static const command *find_command(char *const *words) {
    for (const command *const *each = commands; *each; each++) {
        const char *kind = strchr((*each)->name, ' ');
        if (starts_name(*each, words[0]) && (!kind || (words[1] && !strcmp(kind + 1, words[1]))))
            return *each;
    }
    return NULL;
}

/* Answers words that name no command, such as "rendr" or a bare "bake". */
static int unknown_command(char *const *words, bool wants_help) {
    const char *names[64] = {0};
    char kinds[256] = "";
    for (size_t i = 0; commands[i]; i++) {
        names[i] = commands[i]->name;
        if (!starts_name(commands[i], words[0]))
            continue;
        snprintf(kinds + strlen(kinds), sizeof kinds - strlen(kinds), "%s%s", *kinds ? "," : "",
                 strchr(names[i], ' '));
        if (wants_help)
            print_help(commands[i]);
    }
    if (*kinds)
        return wants_help ? EXIT_OK : wrong_call(NULL, "%s takes one of:%s", words[0], kinds);
    return wrong_call(NULL, "there is no command '%s'%s", words[0],
                      limn_suggest(words[0], names).text);
}

static int run(char *const *words) {
    if (!words[0]) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("limn " LIMN_VERSION);
        return EXIT_OK;
    }
    const bool wants_help = is_help(words[0]);
    if (wants_help && !*++words) {
        print_overview(stdout);
        return EXIT_OK;
    }
    const command *self = find_command(words);
    if (!self)
        return unknown_command(words, wants_help || (words[1] && is_help(words[1])));
    arguments args = {.help = wants_help};
    int status = parse_arguments(&args, self, words + (strchr(self->name, ' ') ? 2 : 1));
    if (status == EXIT_OK && args.help)
        print_help(self);
    else if (status == EXIT_OK)
        status = self->run(&args);
    free_arguments(&args);
    return status;
}

int main(int count, char **words) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error that can be cleaned up after */
#endif
    limn_keep_freed_memory();
    int status = run(words + (count > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "limn: cannot write to standard output: %s\n", strerror(errno));
        status = EXIT_FAILED;
    }
    if (status != EXIT_OK)
        pass_on_interrupt();
    return status;
}
