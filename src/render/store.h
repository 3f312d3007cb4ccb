/* Everything a renderer keeps on the device, found by a hash of what it was made from. Each
 * prepare marks what it uses, and what it leaves unmarked is then freed. */
#ifndef LIMN_RENDER_STORE_H
#define LIMN_RENDER_STORE_H

#include "compose/compose.h"
#include "render/state.h"

/* For what is slow to make and small to keep, so that switching an effect off and on is free. */
enum { LIMN_GRACE = 4 };

typedef struct limn_stored {
    uint64_t key;
    unsigned mark;
    unsigned grace;                              /* how many prepares it outlives its last use by */
    void (*destroy)(struct limn_stored *stored); /* of what it holds, not of itself */
} limn_stored;

typedef struct limn_store {
    limn_device device;
    char *cache_folder;
    unsigned mark;
    limn_table items;
    size_t programs_compiled;
    GLuint empty_array;
} limn_store;

/* store.c */
void *limn_store_find(limn_store *store, uint64_t key);
/* A zeroed item of `size` bytes that starts with a limn_stored. */
void *limn_store_add(limn_store *store, uint64_t key, size_t size, void (*destroy)(limn_stored *),
                     limn_error *error);
/* Removes an item that could not be completed. */
void limn_store_drop(limn_store *store, limn_stored *stored);
void limn_store_begin(limn_store *store);
void limn_store_sweep(limn_store *store);
void limn_store_free(limn_store *store);
/* Fails if the device has run out of memory since this was last asked. */
bool limn_store_check(const limn_store *store, const char *what, limn_error *error);
uint64_t limn_key_of(const char *kind, const void *bytes, size_t size);

/* shader.c */
typedef struct limn_shader {
    limn_stored stored;
    GLuint id;
    GLint values, mesh, argument; /* uniform locations */
    char *vertex, *pixel;
} limn_shader;

const limn_shader *limn_store_shader(limn_store *store, const limn_composition *composition,
                                     limn_error *error);

/* mesh.c */
typedef struct limn_gpu_mesh {
    limn_stored stored;
    limn_mesh *mesh;
    GLuint array, buffers[2];
    /* The mesh's own indices are followed by six copies: near to far along +X, -X, +Y and so on. */
    bool ordered;
} limn_gpu_mesh;

/* `deep` asks for the ordered copies, for a mesh that hides much of itself. */
const limn_gpu_mesh *limn_store_mesh(limn_store *store, limn_mesh *mesh, bool welded, bool deep,
                                     limn_error *error);
/* Points the bound vertex array at instances in the bound buffer. */
void limn_point_at_instances(size_t first);

/* image.c: what is drawn into, or filled for each frame. */
typedef struct limn_image_desc {
    GLenum format;
    int width, height;
    int samples, layers, levels; /* each 0 for a plain texture; with samples it is a renderbuffer */
    bool smooth;                 /* filtered; a depth texture then compares */
    uint64_t role;               /* tells apart images that are otherwise alike */
} limn_image_desc;

typedef struct limn_image {
    limn_stored stored;
    limn_image_desc desc;
    GLuint name;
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
    size_t size;
} limn_buffer;

limn_image *limn_store_image(limn_store *store, limn_image_desc desc, limn_error *error);
const limn_framebuffer *limn_store_framebuffer(limn_store *store, limn_attachments images,
                                               limn_error *error);
/* A plain image and a framebuffer that draws into it. */
const limn_framebuffer *limn_store_canvas(limn_store *store, limn_image_desc desc,
                                          limn_error *error);
const limn_buffer *limn_store_buffer(limn_store *store, GLenum target, size_t size, uint64_t role,
                                     limn_error *error);
/* Copies the rectangle x, y, width, height, averaging any samples. */
void limn_blit(GLuint from, GLuint to, GLbitfield what, const int area[4]);
/* Replaces the image's first rows. */
void limn_image_fill(const limn_image *image, int unit, int width, int rows, const void *texels);

/* texture.c */
typedef struct limn_texture_use {
    bool color;   /* sRGB */
    bool blended; /* its alpha hides its colour */
    bool mipmaps;
    float cutoff;               /* the alpha whose coverage mipmaps keep; 0 for none */
    int grid[2];                /* cut into layers; zero for whole */
    bool trilinear, repeats[2]; /* how pixel shaders read it, if they alone do */
} limn_texture_use;

typedef struct limn_gpu_texture {
    limn_stored stored;
    GLuint name;
    int patches[3]; /* the width, height and last level, if it is kept as in render/patches.h */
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
