/* Finds effect files, on disk and built in, and keeps each once it is parsed. */
#include <stdlib.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "effect/parser.h"

enum { LARGEST_EFFECT = 1 << 20, DEEPEST_IMPORT = 8 };

/* Where built-in effects are found by name. Only the first folder's are listed. */
static const char *const named_folders[] = {"effects", "effects/game"};

typedef struct entry {
    limn_effect *effect;
    bool named;            /* found by its name, and not only by its file */
    limn_effect *previous; /* holds its code from before the last revision; or NULL */
} entry;

struct limn_library {
    int references;
    int import_depth;
    size_t folder_count, folder_capacity;
    char **folders;
    size_t entry_count, entry_capacity;
    entry *entries;
};

limn_library *limn_library_create(limn_error *error) {
    return limn_library_retain(limn_alloc(1, sizeof(limn_library), error));
}

limn_library *limn_library_retain(limn_library *library) {
    if (library)
        library->references++;
    return library;
}

void limn_library_release(limn_library *library) {
    if (!library || --library->references > 0)
        return;
    for (size_t i = 0; i < library->folder_count; i++)
        free(library->folders[i]);
    for (size_t i = 0; i < library->entry_count; i++)
        limn_effect_destroy(library->entries[i].effect);
    free(library->folders);
    free(library->entries);
    free(library);
}

bool limn_library_add_folder(limn_library *library, const char *folder, limn_error *error) {
    char *copy = limn_copy_text(folder, error);
    if (copy &&
        LIMN_PUSH(library->folders, library->folder_count, library->folder_capacity, copy, error))
        return true;
    free(copy);
    return false;
}

static const limn_effect *keep(limn_library *library, limn_effect *effect, bool named,
                               limn_error *error) {
    if (!effect)
        return NULL;
    const entry added = {effect, .named = named};
    if (LIMN_PUSH(library->entries, library->entry_count, library->entry_capacity, added, error))
        return effect;
    limn_effect_destroy(effect);
    return NULL;
}

static limn_effect *parse(limn_library *library, const char *name, const char *file,
                          const char *source, limn_error *error) {
    if (strlen(source) <= LARGEST_EFFECT)
        return limn_parse_effect(library, name, file, source, false, error);
    limn_fail_in(error, file, "an effect file may hold at most 1 MiB");
    return NULL;
}

const limn_effect *limn_library_add_effect(limn_library *library, const char *name,
                                           const char *file, const char *source,
                                           limn_error *error) {
    return keep(library, parse(library, name, file, source, error), true, error);
}

/* The latest of that name, or NULL. It moves when the library grows. */
static entry *find_named(const limn_library *library, const char *name) {
    for (size_t i = library->entry_count; i-- > 0;)
        if (library->entries[i].named && strcmp(library->entries[i].effect->name, name) == 0)
            return &library->entries[i];
    return NULL;
}

static void swap_code(limn_effect *a, limn_effect *b) {
    const size_t start = offsetof(limn_effect, own_count), size = sizeof *a - start;
    const limn_effect held = *a;
    memcpy((char *)a + start, (const char *)b + start, size);
    memcpy((char *)b + start, (const char *)&held + start, size);
}

bool limn_library_revise_effect(limn_library *library, const char *name, const char *source,
                                limn_error *error) {
    const entry *found = find_named(library, name);
    if (!found)
        return limn_fail(error, "the effect '%s' is not in use", name);
    limn_effect *effect = found->effect;
    limn_effect *other =
        source ? parse(library, name, effect->file, source, error) : found->previous;
    if (source && other && !limn_effects_declare_alike(effect, other)) {
        limn_effect_destroy(other);
        return limn_fail_in(error, effect->file, "more than its code has changed");
    }
    if (source && !keep(library, other, false, error))
        return false;
    if (other)
        swap_code(effect, other);
    find_named(library, name)->previous = source ? other : NULL;
    return true;
}

static const limn_effect *load_embedded(limn_library *library, const limn_embedded_file *file,
                                        limn_error *error) {
    for (size_t i = 0; i < library->entry_count; i++)
        if (strcmp(library->entries[i].effect->file, file->path) == 0)
            return library->entries[i].effect;
    if (library->import_depth == DEEPEST_IMPORT) {
        limn_fail_in(error, file->path, "shared files call each other in a circle");
        return NULL;
    }
    const bool shared = strcmp(file->folder, "effects/lib") == 0;
    library->import_depth++;
    limn_effect *effect =
        limn_parse_effect(library, file->stem, file->path, file->bytes, shared, error);
    library->import_depth--;
    return keep(library, effect, false, error);
}

static const limn_effect *load_file(limn_library *library, const char *name, const char *path,
                                    limn_error *error) {
    size_t size = 0;
    char *source = (char *)limn_file_read(path, &size, error);
    const limn_effect *effect = NULL;
    if (source && strlen(source) != size)
        limn_fail_in(error, path, "this is not UTF-8 text; save it as UTF-8");
    else if (source)
        effect = limn_library_add_effect(library, name, path, source, error);
    free(source);
    return effect;
}

/* A look through one folder for NAME.glsl, which also gathers near misses. */
typedef struct search {
    limn_nearest nearest;
    char found[256];
} search;

static bool visit_file(void *user, const char *file) {
    search *look = user;
    char stem[sizeof look->found];
    if (!limn_has_extension(file, ".glsl") || strlen(file) >= sizeof stem)
        return true;
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(file) - strlen(".glsl")), file);
    if (strcmp(stem, look->nearest.wrong) == 0)
        snprintf(look->found, sizeof look->found, "%s", file);
    else
        limn_nearest_offer(&look->nearest, stem);
    return !*look->found;
}

static void search_folder(const char *folder, search *look) {
    if (!limn_starts_with(folder, LIMN_EMBEDDED)) {
        limn_folder_list(folder, visit_file, look);
        return;
    }
    const limn_embedded_file *file;
    for (size_t i = 0; (file = limn_embedded_in(folder + strlen(LIMN_EMBEDDED), ".glsl", i)); i++)
        visit_file(look, limn_path_name(file->path));
}

const limn_effect *limn_library_effect(limn_library *library, const char *name, limn_error *error) {
    const entry *known = find_named(library, name);
    if (known)
        return known->effect;
    search look = {{.wrong = name}, ""};
    for (size_t i = 0; i < library->folder_count; i++) {
        search_folder(library->folders[i], &look);
        if (!*look.found)
            continue;
        char *path = limn_path_join(library->folders[i], look.found, error);
        const limn_effect *effect = path ? load_file(library, name, path, error) : NULL;
        free(path);
        return effect;
    }
    const limn_embedded_file *file;
    for (size_t f = 0; f < LIMN_COUNT(named_folders); f++) {
        for (size_t i = 0; (file = limn_embedded_in(named_folders[f], ".glsl", i)); i++) {
            if (strcmp(file->stem, name) != 0)
                continue;
            const limn_effect *effect = load_embedded(library, file, error);
            for (size_t e = 0; e < library->entry_count; e++)
                library->entries[e].named |= library->entries[e].effect == effect;
            return effect;
        }
    }
    for (size_t i = 0; limn_builtin_effect(i); i++)
        limn_nearest_offer(&look.nearest, limn_builtin_effect(i));
    limn_fail(error, "unknown effect '%s'%s", name, limn_nearest_hint(&look.nearest));
    return NULL;
}

const limn_effect *limn_library_base(limn_library *library, limn_error *error) {
    return load_embedded(library, limn_embedded_find(LIMN_EMBEDDED "effects/base/material.glsl"),
                         error);
}

const char *limn_builtin_effect(size_t index) {
    const limn_embedded_file *file = limn_embedded_in(named_folders[0], ".glsl", index);
    return file ? file->stem : NULL;
}

/* The file in a folder with a line that starts "TYPE PREFIXNAME(". Looking at the text first
 * spares parsing the files that a scene does not use. */
static const limn_embedded_file *find_definition(const char *folder, const char *prefix,
                                                 const char *name) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, " %s%s(", prefix, name);
    const limn_embedded_file *file;
    for (size_t i = 0; (file = limn_embedded_in(folder, ".glsl", i)); i++) {
        for (const char *at = file->bytes; (at = strstr(at, wanted)); at++) {
            const char *type = at;
            while (type > file->bytes && type[-1] > ' ' && type[-1] != '/')
                type--;
            if (type < at && (type == file->bytes || type[-1] == '\n'))
                return file;
        }
    }
    return NULL;
}

const limn_function *limn_library_function(limn_library *library, const char *name,
                                           limn_error *error) {
    const limn_embedded_file *file = find_definition("effects/lib", "", name);
    const limn_effect *effect = file ? load_embedded(library, file, error) : NULL;
    return effect ? limn_find_function(effect->functions, name) : NULL;
}

const limn_effect *limn_library_generator(limn_library *library, const char *name,
                                          limn_error *error) {
    const limn_embedded_file *file = find_definition("effects/textures", "generate_", name);
    if (!file)
        file = find_definition("effects", "generate_", name);
    if (file)
        return load_embedded(library, file, error);
    limn_nearest nearest = {.wrong = name};
    const char *known;
    for (size_t i = 0; (known = limn_builtin_texture(library, i)); i++)
        limn_nearest_offer(&nearest, known);
    limn_fail(error, "there is no built-in texture '%s'%s", name, limn_nearest_hint(&nearest));
    return NULL;
}

const char *limn_builtin_texture(limn_library *library, size_t index) {
    const limn_embedded_file *file;
    for (size_t i = 0; (file = limn_embedded_in("effects/textures", ".glsl", i)); i++) {
        const limn_effect *effect = load_embedded(library, file, NULL);
        for (const limn_function *f = effect ? effect->functions : NULL; f; f = f->next)
            if (f->stage == LIMN_STAGE_GENERATE && index-- == 0)
                return f->name + strlen("generate_");
    }
    return NULL;
}
