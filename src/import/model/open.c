/* Runs Assimp over limn's own files, so that each is listed, and found whatever its case. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

#include "base/file.h"
#include "import/model/model.h"

typedef struct source {
    limn_model *model;
    const uint8_t *bytes; /* the model's own file */
    size_t size;
} source;

typedef struct stream {
    struct aiFile file;
    uint8_t *owned;
    const uint8_t *bytes;
    size_t size, at;
} stream;

static size_t read_stream(struct aiFile *file, char *out, size_t size, size_t count) {
    stream *in = (stream *)file;
    const size_t left = size ? (in->size - in->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(out, in->bytes + in->at, size * count);
    in->at += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *file) {
    return ((stream *)file)->at;
}

static size_t size_stream(struct aiFile *file) {
    return ((stream *)file)->size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *in = (stream *)file;
    const size_t at = offset + (origin == aiOrigin_CUR   ? in->at
                                : origin == aiOrigin_END ? in->size
                                                         : 0);
    if (at > in->size)
        return aiReturn_FAILURE;
    in->at = at;
    return aiReturn_SUCCESS;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(((stream *)file)->owned);
    free(file);
}

static uint8_t *read_companion(limn_model *model, const char *name, size_t *size) {
    char *path = limn_import_resolve(model->import, "", name);
    path = path ? path : limn_model_find(model, name);
    uint8_t *bytes = path ? limn_import_file(model->import, path, size) : NULL;
    const bool is_library = limn_has_extension(name, ".mtl");
    model->missing_library |= is_library && !path;
    if (is_library && path)
        model->library = limn_arena_text(&model->arena, path, strlen(path));
    free(path);
    return bytes;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *name, const char *mode) {
    const source *from = (const source *)(void *)io->UserData;
    stream *in = mode[0] == 'r' ? calloc(1, sizeof *in) : NULL;
    if (!in)
        return NULL;
    *in = (stream){.file = {read_stream, NULL, tell_stream, size_stream, seek_stream, NULL, NULL},
                   .bytes = from->bytes,
                   .size = from->size};
    if (strcmp(name, from->model->request->path) != 0)
        in->bytes = in->owned = read_companion(from->model, name, &in->size);
    if (!in->bytes) {
        free(in);
        return NULL;
    }
    const bool is_text = limn_has_extension(name, ".obj") || limn_has_extension(name, ".mtl");
    if (is_text && limn_starts_with((const char *)in->bytes, "\xef\xbb\xbf")) {
        in->bytes += 3;
        in->size -= 3;
    }
    return &in->file;
}

static int hex_digit(char c) {
    const char *digits = "0123456789abcdef", *found = c ? strchr(digits, c | 0x20) : NULL;
    return found ? (int)(found - digits) : -1;
}

char *limn_model_find(const limn_model *model, const char *name) {
    char *path = model->library ? limn_import_find(model->import, model->library, name) : NULL;
    path = path ? path : limn_import_find(model->import, model->request->path, name);
    limn_text other = {0};
    /* glTF writes a space as %20. */
    for (const char *c = name; !path && *c; c++) {
        const bool escaped = *c == '%' && hex_digit(c[1]) >= 0 && hex_digit(c[2]) >= 0;
        limn_text_printf(&other, "%c", escaped ? hex_digit(c[1]) * 16 + hex_digit(c[2]) : *c);
        c += escaped ? 2 : 0;
    }
    if (!path)
        path = limn_import_find(model->import, model->request->path, limn_text_string(&other));
    other.length = 0;
    limn_text_printf(&other, "textures/%s", limn_path_name(name));
    if (!path)
        path = limn_import_find(model->import, model->request->path, limn_text_string(&other));
    limn_text_free(&other);
    return path;
}

static const struct aiScene *run_assimp(source *from) {
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO io = {open_stream, close_stream, (char *)from};
    const struct aiScene *scene = aiImportFileExWithProperties(
        from->model->request->path, aiProcess_ValidateDataStructure, &io, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

/* Assimp skips an indented line, and does not count ".5" as one of a vertex's numbers. Returns
 * whether there were any such. */
static bool mend_obj(const char *obj, limn_text *out) {
    const char *copied = obj;
    for (const char *line = obj; *line; line += strspn(line, "\r\n")) {
        const size_t indent = strspn(line, " \t");
        if (indent > 0) {
            limn_text_append(out, copied, (size_t)(line - copied));
            copied = line += indent;
        }
        const char *end = line + strcspn(line, "\r\n");
        for (const char *c = line + 1; *line == 'v' && c < end; c++) {
            if (*c == '.' && (c[-1] == ' ' || c[-1] == '\t')) {
                limn_text_append(out, copied, (size_t)(c - copied));
                limn_text_add(out, "0");
                copied = c;
            }
        }
        line = end;
    }
    if (copied != obj)
        limn_text_add(out, copied);
    return copied != obj;
}

bool limn_model_open(limn_model *model) {
    const char *path = model->request->path, *extension = strrchr(limn_path_name(path), '.');
    limn_error *error = model->import->error;
    if (!extension || !aiIsExtensionSupported(extension))
        return limn_fail_in(error, path,
                            "limn does not read this kind of file; it reads scenes (.yaml), models "
                            "(.gltf, .glb, .obj, .fbx, .mdl), maps (.bsp) and pictures");
    if (model->request->size == 0)
        return limn_fail_in(error, path, "the file is empty, so the model has no meshes");
    source from = {model, model->request->bytes, model->request->size};
    limn_text renamed = {0};
    const bool is_gltf = limn_has_extension(path, ".gltf") || limn_has_extension(path, ".glb");
    bool ok = !is_gltf || limn_gltf_prepare(model, &renamed);
    const char *text = (const char *)from.bytes +
                       (limn_starts_with((const char *)from.bytes, "\xef\xbb\xbf") ? 3 : 0);
    const bool is_mended = limn_has_extension(path, ".obj") && mend_obj(text, &renamed);
    ok = ok && (!renamed.failed || limn_fail_memory(error));
    if (is_gltf || is_mended)
        from = (source){model, (const uint8_t *)renamed.bytes, renamed.length};
    const bool is_bare = is_gltf && !limn_yaml_get(model->gltf, "meshes");
    model->scene = ok && !is_bare ? run_assimp(&from) : NULL;
    limn_text_free(&renamed);
    if (model->missing_library && !model->library)
        limn_import_warn(model->import, "%s: cannot find the .mtl file that it names", path);
    if (!ok || model->scene)
        return ok && (is_gltf || limn_model_join_vertices(model));
    if (is_bare || strstr(aiGetErrorString(), "mNumMeshes is 0") ||
        strstr(aiGetErrorString(), "too small") || strstr(aiGetErrorString(), "contains no faces"))
        return limn_fail_in(error, path, "the model has no meshes");
    return limn_fail_file(error, path, "cannot read the model: %.*s",
                          (int)strcspn(aiGetErrorString(), "\r\n"), aiGetErrorString());
}
