/* Writes the scene that shows a picture, material, model or map. */
#include <stdlib.h>

#include "base/file.h"
#include "load/loader.h"

/* Those after .plt are not read, but get a picture's error. */
static const char *const picture_extensions[] = {
    ".png",  ".jpg", ".jpeg", ".jfif", ".jpe", ".webp", ".tga", ".bmp", ".gif",  ".psd",
    ".hdr",  ".exr", ".dds",  ".spr",  ".ppm", ".pgm",  ".plt", ".tif", ".tiff", ".avif",
    ".heic", ".ktx", ".ktx2", ".jxl",  ".svg", ".xcf",  ".qoi", NULL};

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !limn_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

/* Writes a scene that ends just before the input's path, and returns the key that it goes under. */
static const char *describe_file(limn_import *import, const char *path, limn_text *yaml) {
    limn_document *document = import->document;
    if (has_any_extension(path, picture_extensions)) {
        document->kind = "image";
        return limn_describe_picture(import, path, yaml) ? "materials.picture.albedo.file" : NULL;
    }
    if (limn_has_extension(path, ".mtr")) {
        document->kind = "material";
        limn_text_add(yaml, "objects:\n  - shape: sphere\n    material: ");
        return "objects.0.material";
    }
    const bool is_map = limn_has_extension(path, ".bsp");
    document->kind = is_map ? "map" : "model";
    limn_text_printf(yaml, "objects:\n  - %s: ", document->kind);
    return is_map ? "objects.0.map" : "objects.0.model";
}

/* The same, for an input that may be in an archive or a search folder. */
static const char *describe_bare(limn_import *import, const char *name, limn_text *yaml) {
    char *path = limn_import_resolve(import, "", name);
    if (!path && !limn_folder_exists(name))
        path = limn_import_search(import, name);
    if (!path) {
        limn_fail_in(import->error, name, "%s",
                     limn_folder_exists(name) ? "it is a folder; name a file in it"
                                              : "there is no such file");
        return NULL;
    }
    const char *key = describe_file(import, path, yaml);
    free(path);
    return key;
}

/* The path is put into the tree, not the text, since it need not be UTF-8. */
static const limn_yaml *open_file(limn_loader *loader, const char *path) {
    limn_reader *reader = &loader->reader;
    limn_text yaml = {0};
    loader->import->is_bare = true;
    const char *key = describe_bare(loader->import, path, &yaml);
    const limn_yaml *root = key ? limn_parse_argument(reader, NULL, limn_text_string(&yaml)) : NULL;
    limn_text_free(&yaml);
    limn_yaml *name = root ? limn_reader_alloc(reader, 1, sizeof *name) : NULL;
    if (!name)
        return NULL;
    *name = (limn_yaml){.kind = LIMN_YAML_SCALAR, .text = path};
    return limn_set_path(reader, root, key, name);
}

typedef struct folder_models {
    size_t count;
    char name[256];
} folder_models;

static bool note_model(void *user, const char *name) {
    static const char *const extensions[] = {".gltf", ".glb", ".obj", ".fbx", NULL};
    folder_models *found = user;
    if (*name != '.' && has_any_extension(name, extensions) && found->count++ == 0)
        snprintf(found->name, sizeof found->name, "%s", name);
    return found->count < 2;
}

/* A model is often handed over as a folder, with its buffers and textures. */
const limn_yaml *limn_open_bare(limn_loader *loader, const char *path) {
    folder_models found = {0};
    limn_folder_list(path, note_model, &found);
    if (found.count != 1)
        return open_file(loader, path);
    const size_t size = strlen(path) + strlen(found.name) + 2;
    char *model = limn_reader_alloc(&loader->reader, size, 1);
    if (!model)
        return NULL;
    snprintf(model, size, "%s/%s", path, found.name);
    return open_file(loader, model);
}

char *limn_bare_as_scene(const char *path, limn_error *error) {
    limn_import import;
    if (!limn_import_begin(&import, NULL, error))
        return NULL;
    limn_text yaml = {0};
    const bool ok = describe_bare(&import, path, &yaml);
    limn_text_quote(&yaml, path);
    const char *kind = import.document->kind;
    const bool has_backdrop = strcmp(kind, "image") != 0 && strcmp(kind, "map") != 0;
    limn_text_add(&yaml, has_backdrop ? "\nbackground: \"" LIMN_BACKDROP "\"\n" : "\n");
    limn_import_end(&import, false);
    if (ok)
        return limn_text_take(&yaml, error);
    limn_text_free(&yaml);
    return NULL;
}
