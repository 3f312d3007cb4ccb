/* The names that a target's shader templates use, which no uniform may take. */
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "export/exporter.h"

static bool is_word_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* A uniform's name always has an underscore, so no other word need be kept. */
static void add_words(limn_exporter *exporter, const char *line, limn_table *words) {
    while (*line && *line != '\n' && !limn_starts_with(line, "//")) {
        size_t length = 0;
        while (is_word_letter(line[length]))
            length++;
        if (memchr(line, '_', length))
            limn_export_require(exporter,
                                limn_table_store(words, line, length, words, exporter->make.error));
        line += limn_starts_with(line, "${") ? strcspn(line, "}") : length + (length == 0);
    }
}

void limn_export_template_words(limn_exporter *exporter, const char *path, limn_table *words) {
    static const char include[] = "@include ";
    const limn_embedded_file *file = limn_embedded_find(path);
    for (const char *line = file ? file->bytes : ""; *(line += strspn(line, " \r\n"));
         line += strcspn(line, "\n")) {
        if (*line != '@')
            add_words(exporter, line, words);
        if (!limn_starts_with(line, include))
            continue;
        const char *name = line + strlen(include);
        const int folder =
            limn_starts_with(name, LIMN_EMBEDDED) ? 0 : (int)(limn_path_name(path) - path);
        limn_export_template_words(exporter,
                                   limn_export_format(exporter, "%.*s%.*s", folder, path,
                                                      (int)strcspn(name, " \r\n"), name),
                                   words);
    }
}

bool limn_is_template_word(const limn_composer *composer, const char *name) {
    const limn_exporter *exporter = composer->recipe->user;
    return limn_table_get(&exporter->piece.words, name) != NULL;
}
