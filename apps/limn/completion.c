#include <string.h>

#include "cli.h"

static void print_names(const char *prefix, const char *(*name_at)(size_t)) {
    const char *name;
    for (size_t i = 0; (name = name_at(i)); i++)
        printf(" %s%s", prefix, name);
}

/* Cases for the word after an option that takes a value. */
static void print_values(const command *self) {
    const option *row;
    for (size_t i = 0; (row = command_option(self, i)); i++) {
        if (row->type == OPTION_FLAG)
            continue;
        printf("        --%s", row->name);
        if (row->letter)
            printf(" | -%c", row->letter);
        fputs(") words='", stdout);
        for (size_t j = 0; row->choices && row->choices[j]; j++)
            printf(" %s", row->choices[j]);
        if (strcmp(row->name, "effect") == 0)
            print_names("", limn_builtin_effect);
        printf("'%s ;;\n", row->type == OPTION_PATH ? " files=yes" : "");
    }
}

static void print_operands(const command *self) {
    fputs("words='", stdout);
    if (strstr(self->operands, "INPUT")) {
        print_names("preset:", limn_builtin_preset);
        print_names("example:", limn_builtin_example);
    }
    if (strstr(self->operands, "EXAMPLE"))
        print_names("", limn_builtin_example);
    if (strstr(self->operands, "NAME"))
        print_names("", limn_builtin_effect);
    printf("'%s", *self->operands ? " files=yes" : "");
}

static void print_command(const command *self) {
    printf("    '%s '*)\n        case $previous in\n", self->name);
    print_values(self);
    fputs("        *) if [[ $word == -* ]]; then words='--help", stdout);
    const option *row;
    for (size_t i = 0; (row = command_option(self, i)); i++)
        printf(" --%s", row->name);
    fputs("'; else ", stdout);
    print_operands(self);
    fputs("; fi ;;\n        esac ;;\n", stdout);
}

/* Bash splits words at colons, so the word is taken from the line and trimmed back afterwards. */
static int run(const arguments *args) {
    (void)args;
    fputs("# Completion for limn in bash, and in zsh after 'autoload bashcompinit; bashcompinit'.\n"
          "_limn() {\n"
          "    local line=${COMP_LINE:0:COMP_POINT} words='' files='' before word previous name\n"
          "    word=${line##* } before=${line% *} previous=${line% *}\n"
          "    previous=${previous##* }\n"
          "    COMPREPLY=()\n"
          "    case ${line#* } in\n",
          stdout);
    for (const command *const *each = commands; *each; each++)
        print_command(*each);
    fputs("    *)\n        before=\"$before \"\n        for name in", stdout);
    for (const command *const *each = commands; *each; each++)
        printf(" '%s'", (*each)->name);
    fputs("; do\n"
          "            [[ $name == \"${before#* }\"* ]] || continue\n"
          "            name=${name#\"${before#* }\"}\n"
          "            words+=\" ${name%% *}\"\n"
          "        done ;;\n"
          "    esac\n"
          "    while IFS= read -r name; do\n"
          "        [[ $word == *:* ]] && name=${name#*:}\n"
          "        [[ $name ]] && COMPREPLY+=(\"$name\")\n"
          "    done <<<\"$(compgen -W \"$words\" -- \"$word\"\n"
          "        [[ $files ]] && compgen -f -- \"$word\")\"\n"
          "}\n"
          "complete -o filenames -F _limn limn\n",
          stdout);
    return EXIT_OK;
}

const command completion_command = {"completion", "", "Prints the completion script for bash.",
                                    .run = run};
