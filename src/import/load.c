/* Turns each kind of input into a scene's tree, and reads that. */
#include <stdlib.h>

#include "base/embedded.h"
#include "base/file.h"
#include "import/loader.h"

static const char *const scene_extensions[] = {".yaml", ".yml", ".json", NULL};
static const char *const picture_extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp",
                                                 ".gif", ".psd", ".hdr",  ".dds", ".spr",
                                                 ".ppm", ".pgm", NULL};

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !limn_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

const char *limn_builtin_example(size_t index) {
    const limn_embedded_file *file = limn_embedded_in("examples", ".yaml", index);
    return file ? file->stem : NULL;
}

static bool is_opaque(const limn_texture *texture) {
    const size_t count = (size_t)texture->width * (size_t)texture->height;
    const uint8_t *bytes = texture->pixels;
    const uint16_t *words = texture->pixels;
    for (size_t i = 0; texture->format != LIMN_RGBA32F && i < count; i++)
        if (texture->format == LIMN_RGBA8 ? bytes[i * 4 + 3] != UINT8_MAX
                                          : words[i * 4 + 3] != UINT16_MAX)
            return false;
    return true;
}

/* Whether opposite edges differ by no more than neighbouring texels do. */
static bool tiles(const limn_texture *texture) {
    enum { SAMPLES = 256 };
    float seam = 0, inside = 0;
    for (int i = 0; i < SAMPLES * 2; i++) {
        const float along = (float)(i % SAMPLES) / SAMPLES;
        const float texel = 1.0F / (i < SAMPLES ? texture->width : texture->height);
        limn_vec4 row[4];
        for (int k = 0; k < 4; k++) {
            const float across = (k - 1.5F) * texel;
            limn_texture_sample(texture, i < SAMPLES ? across : along, i < SAMPLES ? along : across,
                                true, row[k]);
        }
        seam += glm_vec4_distance(row[1], row[2]);
        inside += glm_vec4_distance(row[0], row[1]) + glm_vec4_distance(row[2], row[3]);
    }
    return seam <= inside + SAMPLES * 0.01F;
}

static bool mentions(limn_strings strings, const char *word) {
    for (size_t i = 0; i < strings.count; i++)
        if (strstr(strings.items[i], word))
            return true;
    return false;
}

/* An effect that reads past a photograph's edge must not pull in the opposite one. */
static const char *picture_wrap(const limn_import *import, const limn_picture *picture) {
    const bool slides =
        mentions(import->options->effects, "slide") || mentions(import->options->sets, "slide");
    return slides || picture->frame_count > 0 || tiles(picture->texture) ? "auto" : "mirror";
}

/* A quad two metres high that fills an orthographic view, texel for pixel. */
static bool describe_picture(limn_import *import, const char *path, limn_text *yaml) {
    const limn_picture *picture = limn_import_picture(import, path);
    if (!picture)
        return false;
    const bool is_sheet = picture->frame_count > 0;
    const int width = picture->texture->width / (is_sheet ? picture->grid[0] : 1);
    const int height = picture->texture->height / (is_sheet ? picture->grid[1] : 1);
    limn_text_printf(
        yaml,
        "size: [%d, %d]\nsamples: 1\nbackground: transparent\nambient: 1\n"
        "camera: { position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2 }\n"
        "objects:\n  - { shape: quad, size: [%s, 2], material: picture }\n"
        "materials:\n  picture:\n    unlit: true\n%s    albedo:\n      wrap: %s\n      file: ",
        width, height, limn_number(2.0 * width / height).text,
        is_opaque(picture->texture) ? "" : "    blend: alpha\n", picture_wrap(import, picture));
    if (picture->frame_count > 1)
        import->document->duration = picture->frame_count / (double)LIMN_SPRITE_FPS;
    return limn_import_count(import, "width", width) &&
           limn_import_count(import, "height", height) &&
           (!is_sheet || limn_import_count(import, "frames", picture->frame_count));
}

/* Writes a scene that ends just before the input's path, and returns the key that it goes under. */
static const char *describe_bare(limn_import *import, const char *path, limn_text *yaml) {
    limn_document *document = import->document;
    if (!limn_file_exists(path)) {
        limn_fail_in(import->error, path, "%s",
                     limn_folder_exists(path) ? "it is a folder; name a file in it"
                                              : "there is no such file");
        return NULL;
    }
    if (has_any_extension(path, picture_extensions)) {
        document->kind = "image";
        return describe_picture(import, path, yaml) ? "materials.picture.albedo.file" : NULL;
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

/* The path is put into the tree, not the text, since it need not be UTF-8. */
static const limn_yaml *open_bare(limn_loader *loader, const char *path) {
    limn_reader *reader = &loader->reader;
    limn_text yaml = {0};
    loader->is_bare = true;
    const char *key = describe_bare(&loader->import, path, &yaml);
    const limn_yaml *root = key ? limn_parse_argument(reader, NULL, limn_text_string(&yaml)) : NULL;
    limn_text_free(&yaml);
    limn_yaml *name = root ? limn_reader_alloc(reader, 1, sizeof *name) : NULL;
    if (!name)
        return NULL;
    *name = (limn_yaml){.kind = LIMN_YAML_SCALAR, .text = path};
    return limn_set_path(reader, root, key, name);
}

static const limn_yaml *open_scene(limn_loader *loader, const char *path) {
    const char *text = loader->import.options->text;
    if (!text)
        return limn_loader_document(loader, path);
    if (limn_file_exists(path) && !limn_import_list_file(&loader->import, path))
        return NULL;
    return limn_yaml_parse(&loader->reader.arena, path, text, strlen(text), loader->reader.error);
}

/* The embedded file that "preset:NAME" or "example:NAME" stands for; any other input as it is. */
static const char *input_path(const char *input, limn_error *error) {
    if (limn_starts_with(input, "preset:"))
        return limn_builtin_yaml("presets", strchr(input, ':') + 1, error);
    if (limn_starts_with(input, "example:"))
        return limn_builtin_yaml("examples", strchr(input, ':') + 1, error);
    return input;
}

/* A name with no extension, such as /dev/stdin, is a scene too. */
static bool is_scene(const char *path) {
    return has_any_extension(path, scene_extensions) ||
           (!strchr(limn_path_name(path), '.') && !limn_folder_exists(path));
}

char *limn_input_as_scene(const char *input, limn_error *error) {
    const char *path = input_path(input, error);
    if (!path || is_scene(path))
        return path ? (char *)limn_file_read(path, NULL, error) : NULL;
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
static const limn_yaml *open_folder(limn_loader *loader, const char *folder) {
    folder_models found = {0};
    limn_folder_list(folder, note_model, &found);
    if (found.count != 1)
        return open_bare(loader, folder);
    const size_t size = strlen(folder) + strlen(found.name) + 2;
    char *path = limn_reader_alloc(&loader->reader, size, 1);
    if (!path)
        return NULL;
    snprintf(path, size, "%s/%s", folder, found.name);
    return open_bare(loader, path);
}

/* Gives the input's tree, and the path that names in it are relative to. */
static const limn_yaml *open_input(limn_loader *loader, const char *input, const char **path) {
    *path = input_path(input, loader->reader.error);
    if (!*path || !limn_loader_add_effects(loader, *path))
        return NULL;
    if (limn_starts_with(input, "preset:"))
        loader->import.document->kind = "preset";
    if (loader->import.options->text || is_scene(*path))
        return open_scene(loader, *path);
    *path = "";
    return limn_folder_exists(input) ? open_folder(loader, input) : open_bare(loader, input);
}

/* On a bare model, a key that only objects have goes to the model: "animation=Walk". */
static const char *set_prefix(const limn_loader *loader, const char *assignment) {
    char key[32];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(assignment, ".="), assignment);
    return loader->is_bare && !limn_find_field(limn_scene_fields, key) &&
                   limn_find_field(limn_object_fields, key)
               ? "objects.0."
               : "";
}

static bool load(limn_loader *loader, const char *input) {
    limn_reader *reader = &loader->reader;
    const limn_strings sets = loader->import.options->sets;
    const char *path;
    const limn_yaml *root = open_input(loader, input, &path);
    if (root && root->kind == LIMN_YAML_NULL && sets.count == 0)
        return limn_fail_at(reader->error, root->place, "the scene is empty");
    for (size_t i = 0; root && i < sets.count; i++)
        root = limn_set(reader, root, set_prefix(loader, sets.items[i]), sets.items[i]);
    if (!root || !limn_check_version(loader, root))
        return false;
    loader->top = reader->scope = limn_scope_create(reader, root, path);
    return reader->scope && limn_read_scene(loader, root);
}

static void release_mesh(void *mesh) {
    limn_mesh_release(mesh);
}

static void release_material(void *material) {
    limn_material_release(material);
}

limn_document *limn_load(const char *input, const limn_load_options *options, limn_error *error) {
    limn_error own = {{0}};
    limn_loader loader = {0};
    if (!limn_import_begin(&loader.import, options, error ? error : &own))
        return NULL;
    limn_loader_connect(&loader);
    limn_reader *reader = &loader.reader;
    bool ok = load(&loader, input);
    if (!ok)
        limn_reader_carry_on(reader);
    if (reader->problem_count > 0) {
        *reader->error = reader->first_problem;
        ok = false;
    }
    limn_table_free(&loader.meshes, release_mesh);
    limn_table_free(&loader.materials, release_material);
    limn_table_free(&loader.models, limn_release_model);
    limn_text_free(&loader.key);
    limn_reader_free(reader);
    return limn_import_end(&loader.import, ok);
}
