/* A game's preset from a file. */
#include "load/loader.h"

static limn_preset *read_file(limn_loader *loader, const char *path) {
    limn_reader *reader = &loader->reader;
    const limn_yaml *root = limn_loader_document(loader, path);
    limn_preset *preset =
        root ? limn_read_whole_preset(loader, limn_preset_scope(reader, root)) : NULL;
    if (!preset)
        return NULL;
    loader->import->document->scene = NULL;
    /* A driver knows its lights by their addresses, so it would not reach their copies. */
    if (loader->scene->driver_count == 0)
        return preset;
    limn_fail_in(reader->error, path,
                 "a model with animated lights cannot be copied; give it animation: none");
    limn_preset_release(preset);
    return NULL;
}

limn_preset *limn_preset_load_file(limn_library *library, const char *path, limn_error *error) {
    limn_error own = {0};
    limn_import import;
    if (!limn_not_null(path, "path", error) ||
        !limn_import_begin_with(&import, library, NULL, error ? error : &own))
        return NULL;
    limn_loader loader;
    limn_loader_open(&loader, &import, false);
    limn_preset *preset = read_file(&loader, path);
    limn_loader_free(&loader);
    limn_import_end(&import, false);
    return preset;
}
