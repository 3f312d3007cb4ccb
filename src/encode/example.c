/* Copies a built-in example out to a folder. */
#include <stdlib.h>
#include <string.h>

#include <limn/clip.h>

#include "base/embedded.h"
#include "base/file.h"
#include "encode/folder.h"

#define EXAMPLES LIMN_EMBEDDED "examples/"

/* The scene itself, or an effect or another scene among the examples that it names. */
static bool belongs_to(const limn_embedded_file *file, const limn_embedded_file *scene) {
    const bool is_effect = limn_has_extension(file->path, ".glsl");
    return file == scene ||
           (limn_starts_with(file->path, EXAMPLES) &&
            strstr(scene->bytes, is_effect ? file->stem : limn_path_name(file->path)));
}

static bool check_free(const limn_embedded_file *file, const char *path, limn_error *error) {
    (void)file;
    return !limn_file_exists(path) || limn_fail_in(error, path, "it is already there");
}

static bool copy(const limn_embedded_file *file, const char *path, limn_error *error) {
    return limn_make_folder_for(path, error) &&
           limn_file_write(path, file->bytes, file->size, error);
}

static bool for_each_file(const limn_embedded_file *scene, const char *folder,
                          bool (*act)(const limn_embedded_file *, const char *, limn_error *),
                          limn_error *error) {
    bool ok = true;
    for (const limn_embedded_file *file = limn_embedded_files; ok && file->path; file++) {
        if (!belongs_to(file, scene))
            continue;
        char *path = limn_path_join(folder, file->path + strlen(EXAMPLES), error);
        ok = path && act(file, path, error);
        free(path);
    }
    return ok;
}

char *limn_save_example(const char *name, const char *folder, limn_error *error) {
    limn_nearest nearest = {.wrong = name};
    const limn_embedded_file *scene;
    for (size_t i = 0; (scene = limn_embedded_in("examples", ".yaml", i)); i++) {
        if (strcmp(scene->stem, name) == 0)
            break;
        limn_nearest_offer(&nearest, scene->stem);
    }
    if (!scene) {
        limn_fail(error, "there is no example '%s'%s", name, limn_nearest_hint(&nearest));
        return NULL;
    }
    if (!for_each_file(scene, folder, check_free, error) ||
        !for_each_file(scene, folder, copy, error))
        return NULL;
    return limn_path_join(folder, limn_path_name(scene->path), error);
}
