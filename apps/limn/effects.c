#include "effects.h"

#include <string.h>

#include "record.h"

#define BASE_NAME "material"

static const option options[] = {
    JSON_OPTION,
    {"names", OPTION_FLAG, .help = "Lists the names that a stage function can read and write."},
    {"markdown", OPTION_FLAG, .help = "Prints the reference page."},
    {0},
};

static void print_list(const char *title, const char *(*name_at)(size_t)) {
    char line[4096] = "";
    const char *name;
    for (size_t i = 0; (name = name_at(i)); i++)
        snprintf(line + strlen(line), sizeof line - strlen(line), "%s ", name);
    printf("\n%s\n  ", title);
    print_wrapped(line, 2);
}

static bool print_catalogue(limn_library *library, limn_error *error) {
    puts("Effects ('limn effects NAME' lists the parameters; '" BASE_NAME "' is the base)");
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const limn_effect *effect = limn_library_effect(library, name, error);
        if (!effect)
            return false;
        const char *help = limn_effect_help(effect), *stop = help;
        while (*stop && !(*stop == '.' && (stop[1] == ' ' || stop[1] == '\n')))
            stop++;
        char sentence[512];
        snprintf(sentence, sizeof sentence, "%.*s", (int)(stop + 1 - help), help);
        printf("  %-13s ", name);
        print_wrapped(sentence, 16);
    }
    print_list("Presets (preset:NAME)", limn_builtin_preset);
    print_list("Examples (example:NAME)", limn_builtin_example);
    char line[4096] = "";
    for (size_t i = 0; (name = limn_builtin_texture(library, i)); i++)
        snprintf(line + strlen(line), sizeof line - strlen(line), "%s ", name);
    fputs("\nTextures (builtin:NAME)\n  ", stdout);
    print_wrapped(line, 2);
    return true;
}

static void print_name_json(const limn_name_info *info) {
    printf("  {\"name\": \"%s\", \"type\": \"%s\", \"read_in\": [", info->name,
           limn_type_name(info->type));
    print_stages(info->read_in, "\"");
    fputs("], \"written_in\": [", stdout);
    print_stages(info->written_in, "\"");
    fputs("], \"help\": ", stdout);
    print_json_string(info->help);
    putchar('}');
}

static void print_name_text(const limn_name_info *info) {
    printf("%s %s\n    ", limn_type_name(info->type), info->name);
    print_wrapped(info->help, 4);
    fputs("    read in: ", stdout);
    print_stages(info->read_in, "");
    fputs(info->written_in ? "\n    written in: " : "", stdout);
    print_stages(info->written_in, "");
}

static void print_name_row(const limn_name_info *info) {
    printf("| `%s` | %s | ", info->name, limn_type_name(info->type));
    print_stages(info->read_in, "");
    fputs(" | ", stdout);
    print_stages(info->written_in, "");
    printf(" | %s |", info->help);
}

static void print_names(const effect_form *form) {
    const bool json = form == &json_form, table = form == &markdown_form;
    if (table)
        puts("\n## Names in a stage function\n\n| Name | Type | Read in | Written in | Meaning |\n"
             "|---|---|---|---|---|");
    fputs(json ? "[\n" : "", stdout);
    const limn_name_info *info;
    for (size_t i = 0; (info = limn_name_at(i)); i++) {
        (json ? print_name_json : table ? print_name_row : print_name_text)(info);
        puts(json && limn_name_at(i + 1) ? "," : "");
    }
    fputs(json ? "]\n" : "", stdout);
}

/* `name` may be a path to a .glsl file, or the name of one in this folder or its effects folder. */
static const limn_effect *find_effect(limn_library *library, const char *name, limn_error *error) {
    char path[4096];
    snprintf(path, sizeof path, "%s", name);
    char *dot = strrchr(path, '.'), *slash = strrchr(path, '/');
    if (dot && strcmp(dot, ".glsl") == 0)
        *dot = '\0';
    if (slash)
        *slash = '\0';
    const bool ok = slash ? limn_library_add_folder(library, *path ? path : "/", error)
                          : limn_library_add_folder(library, ".", error) &&
                                limn_library_add_folder(library, "effects", error);
    return ok ? limn_library_effect(library, slash ? slash + 1 : path, error) : NULL;
}

static bool print_one(limn_library *library, const char *name, const limn_effect *base,
                      const effect_form *form, limn_error *error) {
    const bool is_base = strcmp(name, BASE_NAME) == 0;
    const limn_effect *effect = is_base ? base : find_effect(library, name, error);
    if (!effect)
        return false;
    fputs(form == &json_form ? form->opening : "", stdout);
    form->print(is_base ? BASE_NAME : limn_effect_name(effect), effect);
    fputs(form->closing, stdout);
    return true;
}

static bool print_all(limn_library *library, const limn_effect *base, const effect_form *form,
                      limn_error *error) {
    fputs(form->opening, stdout);
    const char *name;
    for (size_t i = 0; (name = limn_builtin_effect(i)); i++) {
        const limn_effect *effect = limn_library_effect(library, name, error);
        if (!effect)
            return false;
        fputs(i > 0 ? form->between : "", stdout);
        form->print(name, effect);
    }
    if (form == &markdown_form) {
        fputs(form->between, stdout);
        form->print(BASE_NAME, base);
        print_names(form);
    }
    fputs(form->closing, stdout);
    return true;
}

static int run(const arguments *args) {
    const char *name = args->operands[0];
    const effect_form *form = has_option(args, "json")       ? &json_form
                              : has_option(args, "markdown") ? &markdown_form
                                                             : &text_form;
    if (has_option(args, "json") && has_option(args, "markdown"))
        return wrong_call(args->command, "give --json or --markdown, not both");
    if (has_option(args, "names") && name)
        return wrong_call(args->command,
                          "--names lists those of every effect, so it takes no NAME");
    if (has_option(args, "names")) {
        print_names(form);
        return EXIT_OK;
    }
    limn_error error;
    limn_library *library = limn_library_create(&error);
    limn_material *plain = library ? limn_material_create(library, BASE_NAME, &error) : NULL;
    const limn_effect *base = plain ? limn_layer_effect(plain->base) : NULL;
    const bool ok = base && (name                 ? print_one(library, name, base, form, &error)
                             : form == &text_form ? print_catalogue(library, &error)
                                                  : print_all(library, base, form, &error));
    limn_material_release(plain);
    limn_library_release(library);
    return ok ? EXIT_OK : failed(&error);
}

const command effects_command = {
    "effects", "[NAME]", "Lists what is built in, or one effect's parameters.",
    options,   false,    run};
