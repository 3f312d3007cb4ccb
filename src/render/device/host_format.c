/* Finds what the host's framebuffer holds. */
#include "render/device/state.h"

static GLint attachment_value(GLenum attachment, GLenum name) {
    GLint kind = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* A copy has to match the host's buffers exactly, or a multisampled one cannot be resolved. */
static GLenum host_color_format(const limn_device *device, bool is_window) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_NONE)
        return GL_RGBA8;
    const GLenum side =
        buffer == GL_FRONT || buffer == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
    const GLenum color = is_window && !device->es ? side : (GLenum)buffer;
    const GLint red = attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return red > 16 ? GL_RGBA32F : red > 11 ? GL_RGBA16F : GL_R11F_G11F_B10F;
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB8_ALPHA8;
    if (red != 8)
        return red > 8 ? GL_RGB10_A2 : device->es ? GL_RGB565 : GL_RGB8;
    return attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) ? GL_RGBA8 : GL_RGB8;
}

static GLenum host_depth_format(bool is_window) {
    const GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLint bits = attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool stencil = attachment_value(is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits == 32 && attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24)
        return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 32 ? GL_DEPTH_COMPONENT32 : bits == 16 ? GL_DEPTH_COMPONENT16 : GL_NONE;
}

limn_host_format limn_query_host_format(const limn_device *device) {
    GLint samples = 0, framebuffer = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    return (limn_host_format){host_color_format(device, framebuffer == 0),
                              host_depth_format(framebuffer == 0), samples};
}

void limn_query_viewport(int area[4]) {
    glGetIntegerv(GL_VIEWPORT, area);
}
