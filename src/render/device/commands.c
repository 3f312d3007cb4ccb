#include "render/device/commands.h"

void limn_set_cull(limn_cull cull) {
    limn_gl_switch(GL_CULL_FACE, cull != LIMN_CULL_NONE);
    glCullFace(cull == LIMN_CULL_FRONT ? GL_FRONT : GL_BACK);
}

void limn_set_raster(const limn_device *device, limn_raster raster) {
    static const GLenum tests[][2] = {[LIMN_ANY_DEPTH] = {GL_ALWAYS, GL_ALWAYS},
                                      [LIMN_NEARER] = {GL_LESS, GL_GREATER},
                                      [LIMN_NO_FURTHER] = {GL_LEQUAL, GL_GEQUAL},
                                      [LIMN_SAME_DEPTH] = {GL_EQUAL, GL_EQUAL},
                                      [LIMN_FURTHER] = {GL_GREATER, GL_LESS}};
    const GLboolean color = !raster.no_color;
    limn_gl_switch(GL_DEPTH_TEST, raster.test != LIMN_ANY_DEPTH);
    glDepthFunc(tests[raster.test][raster.reversed]);
    glDepthMask(raster.writes_depth);
    glColorMask(color, color, color, color);
    limn_gl_switch(GL_BLEND, raster.blends);
    limn_gl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, raster.coverage);
    if (device->srgb_switch)
        limn_gl_switch(GL_FRAMEBUFFER_SRGB, raster.encodes);
    limn_set_cull(raster.cull);
}

void limn_set_winding(bool clockwise) {
    glFrontFace(clockwise ? GL_CW : GL_CCW);
}

void limn_set_depth_range(const limn_device *device, limn_depth_range range) {
    if (device->clip_control && (range == LIMN_DEPTH_ZERO_TO_ONE || range == LIMN_DEPTH_REVERSED))
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
}

void limn_bind_target(GLuint framebuffer, const int area[4]) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(area[0], area[1], area[2], area[3]);
}

void limn_bind_canvas(const limn_framebuffer *canvas, int level) {
    const limn_image_desc *desc = canvas->color ? &canvas->color->desc : &canvas->depth->desc;
    limn_bind_target(canvas->name,
                     (const int[]){0, 0, desc->width >> level, desc->height >> level});
}

void limn_bind_image(int unit, const limn_image *image) {
    const GLenum target = image ? limn_image_target(&image->desc) : GL_TEXTURE_2D;
    limn_gl_bind(unit, target, image ? image->name : 0, 0);
    if (!image)
        glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
}

void limn_bind_block(const limn_buffer *buffer, size_t offset) {
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer->name, (GLintptr)offset, sizeof(limn_uniforms));
}

void limn_clear(const limn_device *device, const float *color, bool encodes, const float *depth) {
    limn_set_raster(device, (limn_raster){.writes_depth = true, .encodes = encodes});
    if (color)
        glClearColor(color[0], color[1], color[2], color[3]);
    if (depth)
        limn_gl_clear_depth(device, *depth);
    glClear((color ? GL_COLOR_BUFFER_BIT : 0) | (depth ? GL_DEPTH_BUFFER_BIT : 0));
}

void limn_clear_depth_of(const limn_device *device, const int area[4], float depth) {
    glScissor(area[0], area[1], area[2], area[3]);
    glEnable(GL_SCISSOR_TEST);
    limn_clear(device, NULL, false, &depth);
    glDisable(GL_SCISSOR_TEST);
}

void limn_clear_second(float value) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearBufferfv(GL_COLOR, 1, (const float[]){value, value, value, value});
}

void limn_blit(GLuint from, GLuint to, GLbitfield what, const int area[4]) {
    const int x = area[0], y = area[1], right = x + area[2], top = y + area[3];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(x, y, right, top, x, y, right, top, what, GL_NEAREST);
}

void limn_make_mipmaps(int unit, const limn_image *image) {
    limn_bind_image(unit, image);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void limn_texture_barrier(void) {
    glTextureBarrier();
}

void limn_buffer_replace(const limn_buffer *buffer, const void *bytes, size_t size) {
    glBindBuffer(buffer->target, buffer->name);
    glBufferData(buffer->target, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

void limn_buffer_patch(const limn_buffer *buffer, size_t offset, const void *bytes, size_t size) {
    glBindBuffer(buffer->target, buffer->name);
    glBufferSubData(buffer->target, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void limn_draw_triangle(const limn_store *store) {
    glBindVertexArray(store->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void limn_draw_range(limn_range range, uint32_t instances) {
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                            (const void *)(range.first * sizeof(uint32_t)), (GLsizei)instances);
}

void limn_flush(void) {
    glFlush();
}

/* A tiling GPU would pay twice. */
void limn_start_early(const limn_device *device) {
    if (!device->es && !device->shortcuts.flush_triangles)
        glFlush();
}

void limn_wait_for_device(void) {
    glFinish();
}
