/* Everything a renderer keeps on the device, found by a hash of what it was made from. Whatever is
 * found or added joins the store's present holder, and lasts until all its holders are released. */
#ifndef LIMN_RENDER_STORE_H
#define LIMN_RENDER_STORE_H

#include "base/index.h"
#include "compose/compose.h"
#include "material/mipmap.h"
#include "render/device/state.h"

/* What is slow to make and small to keep stays a while longer, in case it is wanted again. */
typedef enum limn_keeping {
    LIMN_KEEP_NOT,
    LIMN_KEEP_PROGRAM,
    LIMN_KEEP_GENERATED,
    LIMN_KEEPINGS
} limn_keeping;

typedef struct limn_stored {
    uint64_t key;
    void (*destroy)(struct limn_stored *stored); /* of what it holds, not of itself */
    limn_keeping keeping;
    size_t holders;
    struct limn_stored *older, *newer; /* among the spares, while it has no holder */
} limn_stored;

typedef struct limn_holder {
    size_t count, capacity;
    limn_stored **items;
} limn_holder;

typedef struct limn_spares {
    size_t count;
    limn_stored *oldest, *newest;
} limn_spares;

typedef struct limn_store {
    limn_device device;
    char *cache_folder;
    limn_index items;
    limn_holder *holder;
    limn_spares spares[LIMN_KEEPINGS];
    size_t programs_compiled;
    GLuint empty_array;
    /* A screen effect may turn one level into many, so no texture is kept as patches. */
    bool reads_plainly;
} limn_store;

/* store.c */
bool limn_store_open(limn_store *store, const char *cache_folder, limn_error *error);
/* Every holder must have been released. */
void limn_store_close(limn_store *store);
void *limn_store_find(limn_store *store, uint64_t key);
/* An item of `size` bytes that begins with `start`, and is otherwise zeroed. */
void *limn_store_add(limn_store *store, limn_stored start, size_t size, limn_error *error);
/* Removes a new item that could not be completed. */
void limn_store_drop(limn_store *store, limn_stored *stored);
/* Calls no OpenGL: what is left with no holder waits for the next sweep. */
void limn_store_release(limn_store *store, limn_holder *holder);
bool limn_store_needs_sweep(const limn_store *store);
void limn_store_sweep(limn_store *store);
/* Fails if the device has run out of memory since this was last asked. */
bool limn_store_check(const limn_store *store, const char *what, limn_error *error);
uint64_t limn_key_of(const char *kind, const void *bytes, size_t size);

/* shader.c */
static inline bool limn_is_texture(const limn_binding *binding) {
    return !binding->param || binding->param->type == LIMN_SAMPLER;
}

typedef struct limn_shader {
    limn_stored stored;
    GLuint id;
    GLint values, mesh, argument, shared, particles; /* uniform locations */
    char *vertex, *pixel;
} limn_shader;

const limn_shader *limn_store_shader(limn_store *store, const limn_composition *composition,
                                     limn_error *error);

/* mesh.c */
struct limn_buffer;

typedef struct limn_gpu_mesh {
    limn_stored stored;
    limn_mesh *mesh;
    GLuint array, buffers[2];
    /* The mesh's own indices are followed by six copies: near to far along +X, -X, +Y and so on. */
    bool ordered;
    uint32_t copies; /* of its vertices and indices, one after another */
} limn_gpu_mesh;

/* `deep` asks for the ordered copies, for a mesh that hides much of itself. */
const limn_gpu_mesh *limn_store_mesh(limn_store *store, limn_mesh *mesh, bool welded, bool deep,
                                     limn_error *error);
/* A small mesh many times over. A GPU shades one instance's vertices at a time, in groups that four
 * would leave nearly empty. */
const limn_gpu_mesh *limn_store_copies(limn_store *store, limn_mesh *mesh, bool welded,
                                       uint32_t copies, limn_error *error);
void limn_bind_mesh(const limn_gpu_mesh *mesh, const limn_shader *shader);
/* Points the bound mesh at a buffer's instances, from one of them on. */
void limn_point_at_instances(const struct limn_buffer *buffer, size_t first);

/* image.c: what is drawn into, or filled for each frame. */
typedef struct limn_image_desc {
    GLenum format;
    int width, height;
    int samples, layers, levels; /* each 0 for a plain texture */
    bool smooth;                 /* filtered; a depth texture then compares */
    uint64_t role;               /* tells apart images that are otherwise alike */
    bool shows_samples;          /* to shaders; without this, one with samples is a renderbuffer */
} limn_image_desc;

static inline GLenum limn_image_target(const limn_image_desc *desc) {
    if (desc->samples)
        return desc->shows_samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_RENDERBUFFER;
    return desc->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

typedef struct limn_image {
    limn_stored stored;
    limn_image_desc desc;
    GLuint name;
    GLint samples;     /* that shaders are shown, which may be more than were asked for */
    uint64_t contents; /* for its user to note what it holds */
} limn_image;

/* Any of the images may be NULL. */
typedef struct limn_attachments {
    limn_image *color, *depth;
    int part;           /* the colour's level, or the depth's layer */
    limn_image *second; /* takes a shader's second colour */
} limn_attachments;

typedef struct limn_framebuffer {
    limn_stored stored;
    GLuint name;
    limn_image *color, *depth; /* either may be NULL */
} limn_framebuffer;

typedef struct limn_buffer {
    limn_stored stored;
    GLuint name;
    GLenum target;
} limn_buffer;

limn_image *limn_store_image(limn_store *store, limn_image_desc desc, limn_error *error);
const limn_framebuffer *limn_store_framebuffer(limn_store *store, limn_attachments images,
                                               limn_error *error);
/* A plain image and a framebuffer that draws into it. */
const limn_framebuffer *limn_store_canvas(limn_store *store, limn_image_desc desc,
                                          limn_error *error);
const limn_buffer *limn_store_buffer(limn_store *store, GLenum target, size_t size, uint64_t role,
                                     limn_error *error);
/* Replaces the image's first rows. */
void limn_image_fill(const limn_image *image, int unit, int width, int rows, const void *texels);
/* Replaces a run of an RGBA32F image's texels, counted row by row, from a copy of the whole. */
void limn_image_patch(const limn_image *image, int unit, size_t first, size_t count,
                      const float *whole);

/* texture.c */
typedef struct limn_gpu_texture {
    limn_stored stored;
    GLuint name;
    int patches[3]; /* the width, height and last level, if it is kept as in software/patches.h */
} limn_gpu_texture;

const limn_gpu_texture *limn_store_texture(limn_store *store, limn_texture *texture,
                                           const limn_texture_use *use, limn_error *error);
/* Returns 0 on failure. */
GLuint limn_store_sampler(limn_store *store, const limn_wrap wrap[2], limn_filter filter,
                          int anisotropy, limn_error *error);
bool limn_texture_key(limn_store *store, limn_texture *texture, uint64_t *key, limn_error *error);

/* generate.c */
bool limn_generator_key(limn_store *store, limn_texture *texture, uint64_t *key, limn_error *error);
/* Keeps a tunable generator's shader and inputs in the store, so that running it again compiles
 * nothing. */
bool limn_keep_generator(limn_store *store, limn_texture *texture, limn_error *error);
limn_texture *limn_generate(limn_store *store, limn_texture *texture, limn_error *error);

#endif
