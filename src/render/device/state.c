#include "render/device/state.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"

enum { NEVER = 1000, ES_STORES = 10 };

/* All of these are turned off. A context has one from a version on, or else by an extension. */
static const struct {
    GLenum name;
    int gl_version, es_version;
    const char *extension;
} switches[] = {{GL_CULL_FACE, 33, 30, NULL},
                {GL_DEPTH_TEST, 33, 30, NULL},
                {GL_DITHER, 33, 30, NULL},
                {GL_POLYGON_OFFSET_FILL, 33, 30, NULL},
                {GL_RASTERIZER_DISCARD, 33, 30, NULL},
                {GL_SAMPLE_ALPHA_TO_COVERAGE, 33, 30, NULL},
                {GL_SAMPLE_COVERAGE, 33, 30, NULL},
                {GL_SCISSOR_TEST, 33, 30, NULL},
                {GL_STENCIL_TEST, 33, 30, NULL},
                {GL_SAMPLE_MASK, 33, 31, NULL},
                {GL_SAMPLE_SHADING, 40, 32, "GL_ARB_sample_shading"},
                {GL_FRAMEBUFFER_SRGB, 33, NEVER, "GL_EXT_sRGB_write_control"},
                {GL_DEPTH_CLAMP, 33, NEVER, "GL_EXT_depth_clamp"},
                {GL_MULTISAMPLE, 33, NEVER, "GL_EXT_multisample_compatibility"},
                {GL_COLOR_LOGIC_OP, 33, NEVER, NULL},
                {GL_POLYGON_SMOOTH, 33, NEVER, NULL},
                {GL_PRIMITIVE_RESTART, 33, NEVER, NULL},
                {GL_SAMPLE_ALPHA_TO_ONE, 33, NEVER, "GL_EXT_multisample_compatibility"},
                {GL_ALPHA_TEST, NEVER, NEVER, "GL_ARB_compatibility"},
                {GL_POLYGON_STIPPLE, NEVER, NEVER, "GL_ARB_compatibility"},
                {GL_CLIP_DISTANCE0, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE1, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE2, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE3, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE4, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE5, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE6, 33, NEVER, "GL_EXT_clip_cull_distance"},
                {GL_CLIP_DISTANCE7, 33, NEVER, "GL_EXT_clip_cull_distance"}};
/* The two alignments are set to 4, and the rest to 0. OpenGL ES has only the first ES_STORES. */
static const GLenum stores[] = {GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
                                GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,   GL_UNPACK_ROW_LENGTH,
                                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT,
                                GL_UNPACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES};
static const GLenum blend_names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                     GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                     GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static GLint get(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool limn_device_query(limn_device *device, limn_error *error) {
    const int version = epoxy_gl_version();
    if (version == 0)
        return limn_fail_as(DEVICE, error, "no OpenGL context is current on this thread");
    *device = (limn_device){.es = !epoxy_is_desktop_gl()};
    snprintf(device->name, sizeof device->name, "%s", (const char *)glGetString(GL_RENDERER));
    if (version < (device->es ? 30 : 33))
        return limn_fail_as(DEVICE, error,
                            "limn needs OpenGL 3.3 or ES 3.0, and this context on %s is %d.%d",
                            device->name, version / 10, version % 10);
    for (size_t i = 0; i < LIMN_COUNT(switches); i++)
        if (version >= (device->es ? switches[i].es_version : switches[i].gl_version) ||
            (switches[i].extension && epoxy_has_gl_extension(switches[i].extension)))
            device->switches |= (uint64_t)1 << i;
    device->clip_control =
        epoxy_has_gl_extension(device->es ? "GL_EXT_clip_control" : "GL_ARB_clip_control");
    device->srgb_switch = !device->es || epoxy_has_gl_extension("GL_EXT_sRGB_write_control");
    device->texture_barrier = !device->es && epoxy_has_gl_extension("GL_ARB_texture_barrier");
    device->reads_samples = version >= 31;
    device->gathers = !device->es && epoxy_has_gl_extension("GL_ARB_gpu_shader5");
    device->multisample_switch =
        !device->es || epoxy_has_gl_extension("GL_EXT_multisample_compatibility");
    device->separate_masks = !device->es || version >= 32;
    device->separate_blends = version >= (device->es ? 32 : 40);
    const int draw_buffers = get(GL_MAX_DRAW_BUFFERS);
    device->draw_buffers = draw_buffers < LIMN_DRAW_BUFFERS ? draw_buffers : LIMN_DRAW_BUFFERS;
    device->program_binaries =
        (device->es || epoxy_has_gl_extension("GL_ARB_get_program_binary")) &&
        get(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
    device->float_targets = !device->es || epoxy_has_gl_extension("GL_EXT_color_buffer_float");
    device->float_filtering = !device->es || epoxy_has_gl_extension("GL_OES_texture_float_linear");
    const int texture = get(GL_MAX_TEXTURE_SIZE), renderbuffer = get(GL_MAX_RENDERBUFFER_SIZE);
    device->max_size = texture < renderbuffer ? texture : renderbuffer;
    device->shortcuts =
        limn_shortcuts_for((const char *)glGetString(GL_VENDOR), device->name, device->es);
    device->max_varyings = get(GL_MAX_FRAGMENT_INPUT_COMPONENTS) / 4;
    device->max_samples = get(GL_MAX_SAMPLES);
    device->max_layers = get(GL_MAX_ARRAY_TEXTURE_LAYERS);
    device->max_anisotropy = epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")
                                 ? get(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)
                                 : 1;
    return true;
}

void limn_gl_switch(GLenum capability, bool on) {
    if (on)
        glEnable(capability);
    else
        glDisable(capability);
}

void limn_gl_bind(int unit, GLenum target, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    glBindSampler((GLuint)unit, sampler);
}

void limn_gl_clear_depth(const limn_device *device, float depth) {
    if (device->es)
        glClearDepthf(depth);
    else
        glClearDepth(depth);
}

static void set_depth_range(const limn_device *device, float from, float to) {
    if (device->es)
        glDepthRangef(from, to);
    else
        glDepthRange(from, to);
}

static void save_bindings(const limn_device *device, limn_host_state *host) {
    host->program = get(GL_CURRENT_PROGRAM);
    host->vertex_array = get(GL_VERTEX_ARRAY_BINDING);
    host->array_buffer = get(GL_ARRAY_BUFFER_BINDING);
    host->uniform_buffer = get(GL_UNIFORM_BUFFER_BINDING);
    host->pack_buffer = get(GL_PIXEL_PACK_BUFFER_BINDING);
    host->unpack_buffer = get(GL_PIXEL_UNPACK_BUFFER_BINDING);
    host->renderbuffer = get(GL_RENDERBUFFER_BINDING);
    host->draw_framebuffer = get(GL_DRAW_FRAMEBUFFER_BINDING);
    host->read_framebuffer = get(GL_READ_FRAMEBUFFER_BINDING);
    host->active_texture = get(GL_ACTIVE_TEXTURE);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &host->block_buffer);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, 0, &host->block_start);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, 0, &host->block_size);
    for (int unit = 0; unit < host->units; unit++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        host->textures[unit][0] = get(GL_TEXTURE_BINDING_2D);
        host->textures[unit][1] = get(GL_TEXTURE_BINDING_2D_ARRAY);
        host->textures[unit][2] = get(GL_SAMPLER_BINDING);
        if (unit == LIMN_UNIT_DEPTH && device->reads_samples)
            host->multisampled_texture = get(GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    }
}

/* Where draw buffers can differ, those that limn does not use keep their blend functions by being
 * left alone. */
static void set_blend(const limn_device *device, GLuint buffer, const GLint blend[6]) {
    if (device->separate_blends) {
        glBlendFuncSeparatei(buffer, (GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2],
                             (GLenum)blend[3]);
        glBlendEquationSeparatei(buffer, (GLenum)blend[4], (GLenum)blend[5]);
    } else {
        glBlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
        glBlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
    }
}

static void borrow_blending(const limn_device *device, limn_host_state *host) {
    static const GLint over[] = {
        GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD};
    for (size_t i = 0; i < LIMN_COUNT(blend_names); i++) {
        host->blend[0][i] = host->blend[1][i] = get(blend_names[i]);
        if (device->separate_blends)
            glGetIntegeri_v(blend_names[i], 1, &host->blend[1][i]);
    }
    host->blending[0] = glIsEnabled(GL_BLEND);
    glGetBooleanv(GL_COLOR_WRITEMASK, host->color_masks[0]);
    for (GLuint i = 1; device->separate_masks && i < (GLuint)device->draw_buffers; i++) {
        host->blending[i] = glIsEnabledi(GL_BLEND, i);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, host->color_masks[i]);
    }
    glDisable(GL_BLEND);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_blend(device, 0, over);
    set_blend(device, 1, over);
}

static void restore_blending(const limn_device *device, const limn_host_state *host) {
    const GLboolean *mask = host->color_masks[0];
    set_blend(device, 0, host->blend[0]);
    set_blend(device, 1, host->blend[1]);
    limn_gl_switch(GL_BLEND, host->blending[0]);
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    for (GLuint i = 1; device->separate_masks && i < (GLuint)device->draw_buffers; i++) {
        mask = host->color_masks[i];
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        if (host->blending[i])
            glEnablei(GL_BLEND, i);
        else
            glDisablei(GL_BLEND, i);
    }
}

void limn_state_borrow(const limn_device *device, int units, limn_host_state *host) {
    *host = (limn_host_state){.units = units};
    save_bindings(device, host);
    borrow_blending(device, host);
    for (size_t i = 0; i < LIMN_COUNT(switches); i++) {
        if (device->switches >> i & 1 && glIsEnabled(switches[i].name)) {
            host->switches |= (uint64_t)1 << i;
            glDisable(switches[i].name);
        }
    }
    for (size_t i = 0; i < (device->es ? ES_STORES : LIMN_COUNT(stores)); i++) {
        host->stores[i] = get(stores[i]);
        glPixelStorei(stores[i], i < 2 ? 4 : 0);
    }
    host->depth_function = get(GL_DEPTH_FUNC);
    host->cull_face = get(GL_CULL_FACE_MODE);
    host->front_face = get(GL_FRONT_FACE);
    glGetIntegerv(GL_VIEWPORT, host->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, host->scissor);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &host->depth_mask);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, host->clear_color);
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &host->clear_depth);
    glGetFloatv(GL_DEPTH_RANGE, host->depth_range);
    if (!device->es) {
        glGetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    if (device->multisample_switch)
        glEnable(GL_MULTISAMPLE);
    if (device->clip_control) {
        host->clip_origin = get(GL_CLIP_ORIGIN);
        host->clip_depth = get(GL_CLIP_DEPTH_MODE);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glActiveTexture(GL_TEXTURE0);
    glDepthMask(GL_TRUE);
    set_depth_range(device, 0, 1);
}

void limn_state_narrow(const limn_device *device, limn_host_state *host) {
    for (int i = 0; i < device->draw_buffers; i++) {
        host->draw_buffers[i] = (GLenum)get(GL_DRAW_BUFFER0 + (GLenum)i);
        host->draws_elsewhere |=
            host->draw_framebuffer && i > 0 && host->draw_buffers[i] != GL_NONE;
    }
    if (host->draws_elsewhere)
        glDrawBuffers(1, host->draw_buffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
    const GLenum first = host->draw_buffers[0];
    host->read_buffer = (GLenum)get(GL_READ_BUFFER);
    host->reads_elsewhere = first != GL_NONE && first != host->read_buffer;
    if (host->reads_elsewhere)
        glReadBuffer(first);
}

static void restore_buffers(const limn_device *device, const limn_host_state *host) {
    if (host->draws_elsewhere || host->reads_elsewhere)
        glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
    if (host->draws_elsewhere)
        glDrawBuffers(device->draw_buffers, host->draw_buffers);
    if (host->reads_elsewhere)
        glReadBuffer(host->read_buffer);
}

static void restore_bindings(const limn_device *device, const limn_host_state *host) {
    for (int unit = 0; unit < host->units; unit++) {
        limn_gl_bind(unit, GL_TEXTURE_2D, (GLuint)host->textures[unit][0],
                     (GLuint)host->textures[unit][2]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)host->textures[unit][1]);
        if (unit == LIMN_UNIT_DEPTH && device->reads_samples)
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, (GLuint)host->multisampled_texture);
    }
    glActiveTexture((GLenum)host->active_texture);
    if (host->block_size > 0)
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, (GLuint)host->block_buffer,
                          (GLintptr)host->block_start, (GLsizeiptr)host->block_size);
    else
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, (GLuint)host->block_buffer);
    /* A program that the host deleted while it was in use is gone once it has been unbound. */
    glUseProgram(0);
    if (host->program && glIsProgram((GLuint)host->program))
        glUseProgram((GLuint)host->program);
    glBindVertexArray((GLuint)host->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, (GLuint)host->array_buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, (GLuint)host->uniform_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)host->pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)host->unpack_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)host->renderbuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)host->read_framebuffer);
}

void limn_state_lend(const limn_device *device, const limn_host_state *host) {
    restore_bindings(device, host);
}

void limn_state_restore(const limn_device *device, const limn_host_state *host) {
    restore_buffers(device, host);
    restore_bindings(device, host);
    restore_blending(device, host);
    for (size_t i = 0; i < LIMN_COUNT(switches); i++)
        if (device->switches >> i & 1)
            limn_gl_switch(switches[i].name, host->switches >> i & 1);
    for (size_t i = 0; i < (device->es ? ES_STORES : LIMN_COUNT(stores)); i++)
        glPixelStorei(stores[i], host->stores[i]);
    const GLint *view = host->viewport;
    glDepthFunc((GLenum)host->depth_function);
    glCullFace((GLenum)host->cull_face);
    glFrontFace((GLenum)host->front_face);
    glViewport(view[0], view[1], view[2], view[3]);
    glScissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    glDepthMask(host->depth_mask);
    glClearColor(host->clear_color[0], host->clear_color[1], host->clear_color[2],
                 host->clear_color[3]);
    limn_gl_clear_depth(device, host->clear_depth);
    set_depth_range(device, host->depth_range[0], host->depth_range[1]);
    if (!device->es)
        glPolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_mode[0]);
    if (device->clip_control)
        glClipControl((GLenum)host->clip_origin, (GLenum)host->clip_depth);
}
