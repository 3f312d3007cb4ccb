/* Compiles composed shaders, and keeps their binaries on disk. */
#include <stdlib.h>

#include "base/file.h"
#include "render/device/store.h"

static const char *const unit_names[LIMN_UNIT_MATERIAL] = {
    "limn_scene",  "limn_depth",    "limn_shadows",       "limn_radiance", "limn_irradiance",
    "limn_lights", "limn_clusters", "limn_cluster_lists", "limn_water",    "limn_table"};

/* What a cached binary starts with. The driver never sees bytes that fail the checksum. */
typedef struct binary_header {
    uint64_t checksum;
    uint64_t format;
} binary_header;

static uint64_t checksum(uint64_t key, const uint8_t *file, size_t size) {
    return limn_hash(key, file + sizeof(uint64_t), size - sizeof(uint64_t));
}

static bool is_linked(GLuint program) {
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked;
}

/* NULL if binaries are not kept. */
static char *binary_path(const limn_store *store, uint64_t key) {
    if (!store->cache_folder || !store->device.program_binaries)
        return NULL;
    const char *version = (const char *)glGetString(GL_VERSION);
    key = limn_hash(limn_hash(key, store->device.name, strlen(store->device.name)), version,
                    strlen(version));
    limn_text path = {0};
    limn_text_printf(&path, "%s/%016llx.program", store->cache_folder, (unsigned long long)key);
    return limn_text_take(&path, NULL);
}

static bool load_binary(const limn_shader *shader, const char *path) {
    size_t size = 0;
    uint8_t *file = limn_file_read(path, &size, NULL);
    binary_header header;
    bool loaded = file && size > sizeof header;
    if (loaded) {
        memcpy(&header, file, sizeof header);
        loaded = header.checksum == checksum(shader->stored.key, file, size);
    }
    if (loaded)
        glProgramBinary(shader->id, (GLenum)header.format, file + sizeof header,
                        (GLsizei)(size - sizeof header));
    free(file);
    return loaded && is_linked(shader->id);
}

/* A cache that cannot be written only costs time, so failures are let pass. */
static void save_binary(const limn_store *store, const limn_shader *shader, const char *path) {
    GLint length = 0;
    glGetProgramiv(shader->id, GL_PROGRAM_BINARY_LENGTH, &length);
    const size_t size = sizeof(binary_header) + (size_t)length;
    uint8_t *file = length > 0 ? limn_alloc(size, 1, NULL) : NULL;
    if (file && limn_folder_create(store->cache_folder, NULL)) {
        GLenum format = 0;
        glGetProgramBinary(shader->id, length, NULL, &format, file + sizeof(binary_header));
        binary_header header = {0, format};
        memcpy(file, &header, sizeof header);
        header.checksum = checksum(shader->stored.key, file, size);
        memcpy(file, &header, sizeof header);
        limn_file_write(path, file, size, NULL);
    }
    free(file);
}

static bool refuse(char *log, limn_error *error) {
    log[strcspn(log, "\n")] = '\0';
    return limn_fail_as(DEVICE, error, "the driver refused the shader: %s", log);
}

static bool attach(GLuint program, GLenum kind, const char *source, limn_error *error) {
    const GLuint stage = glCreateShader(kind);
    GLint compiled = GL_FALSE;
    char log[512] = "";
    glShaderSource(stage, 1, &source, NULL);
    glCompileShader(stage);
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(stage, sizeof log, NULL, log);
    glAttachShader(program, stage);
    glDeleteShader(stage);
    return compiled || refuse(log, error);
}

static bool link_program(const limn_store *store, const limn_shader *shader, limn_error *error) {
    char *path = binary_path(store, shader->stored.key);
    bool ok = path && load_binary(shader, path);
    if (!ok && attach(shader->id, GL_VERTEX_SHADER, shader->vertex, error) &&
        attach(shader->id, GL_FRAGMENT_SHADER, shader->pixel, error)) {
        char log[512] = "";
        if (path)
            glProgramParameteri(shader->id, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
        glLinkProgram(shader->id);
        glGetProgramInfoLog(shader->id, sizeof log, NULL, log);
        ok = is_linked(shader->id) || refuse(log, error);
        if (ok && path)
            save_binary(store, shader, path);
    }
    free(path);
    return ok;
}

static void connect(limn_shader *shader, const limn_binding *bindings) {
    glUseProgram(shader->id);
    for (int unit = 0; unit < LIMN_UNIT_MATERIAL; unit++)
        glUniform1i(glGetUniformLocation(shader->id, unit_names[unit]), unit);
    glUniform1i(glGetUniformLocation(shader->id, "limn_visibility"), LIMN_UNIT_VISIBILITY);
    for (int unit = LIMN_UNIT_MATERIAL; bindings; bindings = bindings->next)
        if (limn_is_texture(bindings))
            glUniform1i(glGetUniformLocation(shader->id, bindings->name), unit++);
    const GLuint block = glGetUniformBlockIndex(shader->id, "limn_frame");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(shader->id, block, 0);
    shader->values = glGetUniformLocation(shader->id, "limn_values");
    shader->mesh = glGetUniformLocation(shader->id, "limn_mesh");
    shader->shared = glGetUniformLocation(shader->id, "limn_shared");
    shader->particles = glGetUniformLocation(shader->id, "limn_particles");
    shader->argument = glGetUniformLocation(shader->id, "limn_argument");
}

static void destroy(limn_stored *stored) {
    limn_shader *shader = (limn_shader *)stored;
    glDeleteProgram(shader->id);
    free(shader->vertex);
    free(shader->pixel);
}

const limn_shader *limn_store_shader(limn_store *store, const limn_composition *composition,
                                     limn_error *error) {
    const char *vertex = composition->texts[0], *pixel = composition->texts[1];
    const uint64_t key =
        limn_hash(limn_key_of("shader", vertex, strlen(vertex)), pixel, strlen(pixel));
    limn_shader *shader = limn_store_find(store, key);
    if (shader)
        return shader;
    shader = limn_store_add(store, (limn_stored){key, .destroy = destroy}, sizeof *shader, error);
    if (!shader)
        return NULL;
    shader->stored.keeping = LIMN_KEEP_PROGRAM;
    shader->id = glCreateProgram();
    shader->vertex = limn_copy_text(vertex, error);
    shader->pixel = limn_copy_text(pixel, error);
    if (!shader->vertex || !shader->pixel || !link_program(store, shader, error)) {
        limn_store_drop(store, &shader->stored);
        return NULL;
    }
    store->programs_compiled++;
    connect(shader, composition->bindings);
    return shader;
}
