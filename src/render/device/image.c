/* Render targets, data textures and buffers. */
#include "render/device/store.h"

typedef struct layout {
    GLenum format, components, type, attachment;
} layout;

static const layout *layout_of(GLenum format) {
    static const layout layouts[] = {
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
        {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
        {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, GL_COLOR_ATTACHMENT0},
        {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT, GL_COLOR_ATTACHMENT0},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
        {GL_RG32F, GL_RG, GL_FLOAT, GL_COLOR_ATTACHMENT0},
        {GL_R32F, GL_RED, GL_FLOAT, GL_COLOR_ATTACHMENT0},
        {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, GL_COLOR_ATTACHMENT0},
        {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, GL_COLOR_ATTACHMENT0},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_DEPTH_ATTACHMENT},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_DEPTH_ATTACHMENT},
        {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_DEPTH_ATTACHMENT},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_DEPTH_ATTACHMENT},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, GL_DEPTH_STENCIL_ATTACHMENT},
        {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
         GL_DEPTH_STENCIL_ATTACHMENT},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0}};
    size_t i = 0;
    while (i + 1 < LIMN_COUNT(layouts) && layouts[i].format != format)
        i++;
    return &layouts[i];
}

static void make_texture(limn_image *image) {
    const limn_image_desc *desc = &image->desc;
    const layout *form = layout_of(desc->format);
    const GLenum target = limn_image_target(desc);
    const GLint filter = desc->smooth ? GL_LINEAR : GL_NEAREST,
                last = desc->levels ? desc->levels - 1 : 0;
    glGenTextures(1, &image->name);
    limn_gl_bind(0, target, image->name, 0);
    if (desc->layers)
        glTexImage3D(target, 0, (GLint)desc->format, desc->width, desc->height, desc->layers, 0,
                     form->components, form->type, NULL);
    for (int level = 0; !desc->layers && level <= last; level++)
        glTexImage2D(target, level, (GLint)desc->format, desc->width >> level,
                     desc->height >> level, 0, form->components, form->type, NULL);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, last);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, last ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (desc->smooth && form->attachment != GL_COLOR_ATTACHMENT0)
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

static void destroy_image(limn_stored *stored) {
    const limn_image *image = (const limn_image *)stored;
    if (limn_image_target(&image->desc) == GL_RENDERBUFFER)
        glDeleteRenderbuffers(1, &image->name);
    else
        glDeleteTextures(1, &image->name);
}

limn_image *limn_store_image(limn_store *store, limn_image_desc desc, limn_error *error) {
    const uint64_t fields[] = {
        desc.format,           (uint64_t)desc.width,  (uint64_t)desc.height, (uint64_t)desc.samples,
        (uint64_t)desc.layers, (uint64_t)desc.levels, desc.smooth,           desc.role,
        desc.shows_samples};
    const uint64_t key = limn_key_of("image", fields, sizeof fields);
    const int most = store->device.max_size;
    limn_image *image = limn_store_find(store, key);
    if (image)
        return image;
    if (desc.width < 1 || desc.height < 1 || desc.width > most || desc.height > most) {
        limn_fail_as(DEVICE, error,
                     "a picture of %dx%d is outside what %s can draw: 1 to %d a side", desc.width,
                     desc.height, store->device.name, most);
        return NULL;
    }
    image =
        limn_store_add(store, (limn_stored){key, .destroy = destroy_image}, sizeof *image, error);
    if (!image)
        return NULL;
    image->desc = desc;
    if (limn_image_target(&desc) == GL_TEXTURE_2D_MULTISAMPLE) {
        glGenTextures(1, &image->name);
        limn_gl_bind(LIMN_UNIT_DEPTH, GL_TEXTURE_2D_MULTISAMPLE, image->name, 0);
        (store->device.es ? glTexStorage2DMultisample : glTexImage2DMultisample)(
            GL_TEXTURE_2D_MULTISAMPLE, desc.samples, desc.format, desc.width, desc.height, GL_TRUE);
        glGetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, &image->samples);
    } else if (desc.samples) {
        glGenRenderbuffers(1, &image->name);
        glBindRenderbuffer(GL_RENDERBUFFER, image->name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc.samples, desc.format, desc.width,
                                         desc.height);
    } else {
        make_texture(image);
    }
    if (limn_store_check(store, "a picture of this size", error))
        return image;
    limn_store_drop(store, &image->stored);
    return NULL;
}

void limn_image_fill(const limn_image *image, int unit, int width, int rows, const void *texels) {
    const layout *form = layout_of(image->desc.format);
    limn_gl_bind(unit, GL_TEXTURE_2D, image->name, 0);
    if (width > 0 && rows > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, form->components, form->type, texels);
}

void limn_image_patch(const limn_image *image, int unit, size_t first, size_t count,
                      const float *whole) {
    const size_t width = (size_t)image->desc.width;
    limn_gl_bind(unit, GL_TEXTURE_2D, image->name, 0);
    while (count > 0) {
        const size_t x = first % width, across = count < width - x ? count : width - x;
        const size_t rows = across == width ? count / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)(first / width), (GLsizei)across,
                        (GLsizei)rows, GL_RGBA, GL_FLOAT, whole + 4 * first);
        first += across * rows;
        count -= across * rows;
    }
}

static void attach(const limn_image *image, int part, GLenum index) {
    if (!image)
        return;
    const GLenum attachment = layout_of(image->desc.format)->attachment + index;
    const GLenum target = limn_image_target(&image->desc);
    if (target == GL_RENDERBUFFER)
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, image->name);
    else if (image->desc.layers)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, image->name, 0, part);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, target, image->name, part);
}

static void destroy_framebuffer(limn_stored *stored) {
    glDeleteFramebuffers(1, &((limn_framebuffer *)stored)->name);
}

static uint64_t key_of(const limn_image *image) {
    return image ? image->stored.key : 0;
}

const limn_framebuffer *limn_store_framebuffer(limn_store *store, limn_attachments images,
                                               limn_error *error) {
    limn_image *color = images.color, *depth = images.depth;
    const uint64_t fields[] = {key_of(color), key_of(depth), key_of(images.second),
                               (uint64_t)images.part};
    const uint64_t key = limn_key_of("framebuffer", fields, sizeof fields);
    limn_framebuffer *framebuffer = limn_store_find(store, key);
    if (framebuffer ||
        !(framebuffer = limn_store_add(store, (limn_stored){key, .destroy = destroy_framebuffer},
                                       sizeof *framebuffer, error)))
        return framebuffer;
    framebuffer->color = color;
    framebuffer->depth = depth;
    glGenFramebuffers(1, &framebuffer->name);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    attach(color, images.part, 0);
    attach(images.second, 0, 1);
    attach(depth, images.part, 0);
    const GLenum buffers[] = {color ? GL_COLOR_ATTACHMENT0 : GL_NONE, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(images.second ? 2 : 1, buffers);
    glReadBuffer(buffers[0]);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return framebuffer;
    limn_store_drop(store, &framebuffer->stored);
    const limn_image_desc *desc = color ? &color->desc : &depth->desc;
    limn_fail_as(DEVICE, error, "%s cannot draw into a picture of %dx%d; it %s", store->device.name,
                 desc->width, desc->height,
                 store->device.float_targets ? "may be out of memory"
                                             : "lacks EXT_color_buffer_float");
    return NULL;
}

const limn_framebuffer *limn_store_canvas(limn_store *store, limn_image_desc desc,
                                          limn_error *error) {
    limn_image *color = limn_store_image(store, desc, error);
    return color ? limn_store_framebuffer(store, (limn_attachments){.color = color}, error) : NULL;
}

static void destroy_buffer(limn_stored *stored) {
    glDeleteBuffers(1, &((limn_buffer *)stored)->name);
}

const limn_buffer *limn_store_buffer(limn_store *store, GLenum target, size_t size, uint64_t role,
                                     limn_error *error) {
    const uint64_t fields[] = {target, size, role},
                   key = limn_key_of("buffer", fields, sizeof fields);
    limn_buffer *buffer = limn_store_find(store, key);
    if (buffer || !(buffer = limn_store_add(store, (limn_stored){key, .destroy = destroy_buffer},
                                            sizeof *buffer, error)))
        return buffer;
    buffer->target = target;
    glGenBuffers(1, &buffer->name);
    glBindBuffer(target, buffer->name);
    glBufferData(target, (GLsizeiptr)size, NULL, GL_DYNAMIC_DRAW);
    glBindBuffer(target, 0);
    if (limn_store_check(store, "a buffer", error))
        return buffer;
    limn_store_drop(store, &buffer->stored);
    return NULL;
}
