/* Materials' textures on the device, and the samplers that read them. */
#include <stdlib.h>

#include "material/mipmap.h"
#include "material/texel.h"
#include "render/device/software/patches.h"

bool limn_texture_key(limn_store *store, limn_texture *texture, uint64_t *key, limn_error *error) {
    if (texture->generator)
        return limn_generator_key(store, texture, key, error);
    limn_texture_state *state = limn_texture_state_of(texture);
    if (!state->digest) {
        const size_t texels =
            texture->pixels ? (size_t)texture->width * (size_t)texture->height : 0;
        const uint64_t fields[] = {(uint64_t)texture->width, texture->format, texture->gl_name};
        state->digest = limn_hash(limn_key_of("pixels", fields, sizeof fields), texture->pixels,
                                  texels * limn_texel_size(texture->format));
    }
    *key = state->digest;
    return true;
}

typedef struct upload {
    GLenum target, format, type;
    int layer, layers;
    uint16_t *wide; /* room for sRGB bytes that are sent as linear values, or NULL */
    uint16_t linear[256];
} upload;

static const void *widen(const upload *to, const uint8_t *bytes, size_t texels) {
    for (size_t i = 0; i < 4 * texels; i++)
        to->wide[i] = i % 4 == 3 ? (uint16_t)(bytes[i] * 257) : to->linear[bytes[i]];
    return to->wide;
}

static void send_level(void *user, int level, int width, int height, const void *texels) {
    const upload *to = user;
    texels = to->wide ? widen(to, texels, (size_t)width * (size_t)height) : texels;
    glTexParameteri(to->target, GL_TEXTURE_MAX_LEVEL, level);
    if (to->target == GL_TEXTURE_2D) {
        glTexImage2D(to->target, level, (GLint)to->format, width, height, 0, GL_RGBA, to->type,
                     texels);
        return;
    }
    if (to->layer == 0)
        glTexImage3D(to->target, level, (GLint)to->format, width, height, to->layers, 0, GL_RGBA,
                     to->type, NULL);
    glTexSubImage3D(to->target, level, 0, 0, to->layer, width, height, 1, GL_RGBA, to->type,
                    texels);
}

static GLenum format_for(const limn_device *device, const limn_texture *texture, bool color) {
    if (texture->format == LIMN_RGBA8)
        return color ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    /* A half float has only 11 bits, too few for a height map. */
    if (color || !device->float_filtering)
        return GL_RGBA16F;
    return texture->format == LIMN_RGBA16 && !device->es ? GL_RGBA16 : GL_RGBA32F;
}

static bool widen_if_faster(const limn_device *device, size_t texels, upload *to,
                            limn_error *error) {
    if (to->format != GL_SRGB8_ALPHA8 ||
        texels * (size_t)to->layers > device->shortcuts.most_widened)
        return true;
    for (int i = 0; i < 256; i++)
        to->linear[i] = (uint16_t)lrintf(65535 * limn_srgb_decode((float)i / 255));
    to->format = GL_RGBA16;
    to->type = GL_UNSIGNED_SHORT;
    to->wide = limn_alloc(texels, 4 * sizeof *to->wide, error);
    return to->wide != NULL;
}

static bool send(limn_store *store, const limn_texture *texture, const limn_texture_use *use,
                 GLuint name, limn_error *error) {
    const limn_device *device = &store->device;
    const int columns = use->grid[0] ? use->grid[0] : 1, rows = use->grid[0] ? use->grid[1] : 1;
    const int width = texture->width / columns, height = texture->height / rows;
    if (width < 1 || height < 1)
        return limn_fail_in(error, texture->name,
                            "at %dx%d pixels it cannot be cut into %dx%d cells", texture->width,
                            texture->height, columns, rows);
    if (width > device->max_size || height > device->max_size ||
        columns * rows > device->max_layers)
        return limn_fail_in(
            error, texture->name,
            "it is %d cells of %dx%d, and %s holds at most %d cells of %d pixels a side",
            columns * rows, width, height, device->name, device->max_layers, device->max_size);
    upload to = {
        use->grid[0] ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, format_for(device, texture, use->color),
        texture->format == LIMN_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, .layers = columns * rows};
    limn_gl_bind(0, to.target, name, 0);
    bool ok = widen_if_faster(device, (size_t)width * (size_t)height, &to, error);
    for (; ok && to.layer < to.layers; to.layer++) {
        /* Where cells do not divide the sheet evenly, each starts at its first whole texel. */
        const int x = (to.layer % columns * texture->width + columns - 1) / columns;
        const int y = (to.layer / columns * texture->height + rows - 1) / rows;
        ok = limn_make_levels(texture, (int[]){x, y, width, height}, use, send_level, &to, error);
    }
    free(to.wide);
    return ok;
}

static void destroy_texture(limn_stored *stored) {
    glDeleteTextures(1, &((limn_gpu_texture *)stored)->name);
}

const limn_gpu_texture *limn_store_texture(limn_store *store, limn_texture *texture,
                                           const limn_texture_use *use, limn_error *error) {
    uint64_t key = 0;
    if (!limn_texture_key(store, texture, &key, error))
        return NULL;
    /* Patches depend on the texels, and a slider that changes those must not change the shader. */
    const bool is_tuned = texture->generator && texture->generator->tunable;
    const bool patches = store->device.shortcuts.patches_greys && !store->reads_plainly;
    const bool may_patch = patches && use->trilinear && !use->color && !is_tuned;
    const float fields[] = {use->color,
                            use->blended,
                            use->mipmaps,
                            use->cutoff,
                            (float)use->grid[0],
                            (float)use->grid[1],
                            may_patch ? (float)(1 + use->repeats[0] + 2 * use->repeats[1]) : 0};
    key = limn_hash(key, fields, sizeof fields);
    limn_gpu_texture *gpu = limn_store_find(store, key);
    if (gpu)
        return limn_keep_generator(store, texture, error) ? gpu : NULL;
    limn_texture *pixels =
        texture->generator ? limn_generate(store, texture, error) : limn_texture_retain(texture);
    gpu = pixels ? limn_store_add(store, (limn_stored){key, .destroy = destroy_texture},
                                  sizeof *gpu, error)
                 : NULL;
    if (gpu) {
        gpu->stored.keeping = texture->generator ? LIMN_KEEP_GENERATED : LIMN_KEEP_NOT;
        glGenTextures(1, &gpu->name);
        const bool sent = may_patch && limn_suits_patches(pixels, use)
                              ? limn_send_patches(pixels, use, gpu, error)
                              : send(store, pixels, use, gpu->name, error);
        if (!sent || !limn_store_check(store, pixels->name, error)) {
            limn_store_drop(store, &gpu->stored);
            gpu = NULL;
        }
    }
    limn_texture_release(pixels);
    return gpu;
}

static void destroy_sampler(limn_stored *stored) {
    glDeleteSamplers(1, &((limn_gpu_texture *)stored)->name);
}

GLuint limn_store_sampler(limn_store *store, const limn_wrap wrap[2], limn_filter filter,
                          int anisotropy, limn_error *error) {
    static const GLint wraps[] = {GL_REPEAT, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    anisotropy =
        anisotropy < store->device.max_anisotropy ? anisotropy : store->device.max_anisotropy;
    const GLint fields[] = {wraps[wrap[0]], wraps[wrap[1]], (GLint)filter, anisotropy};
    const uint64_t key = limn_key_of("sampler", fields, sizeof fields);
    limn_gpu_texture *sampler = limn_store_find(store, key);
    if (sampler || !(sampler = limn_store_add(store, (limn_stored){key, .destroy = destroy_sampler},
                                              sizeof *sampler, error)))
        return sampler ? sampler->name : 0;
    glGenSamplers(1, &sampler->name);
    glSamplerParameteri(sampler->name, GL_TEXTURE_WRAP_S, fields[0]);
    glSamplerParameteri(sampler->name, GL_TEXTURE_WRAP_T, fields[1]);
    glSamplerParameteri(sampler->name, GL_TEXTURE_MIN_FILTER,
                        filter == LIMN_BILINEAR ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(sampler->name, GL_TEXTURE_MAG_FILTER,
                        filter == LIMN_NEAREST ? GL_NEAREST : GL_LINEAR);
    if (anisotropy > 1 && filter == LIMN_TRILINEAR)
        glSamplerParameteri(sampler->name, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    return sampler->name;
}
