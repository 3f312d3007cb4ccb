#include "render/device/readback.h"

void limn_begin_reading(limn_reading *reading, const limn_framebuffer *picture, bool opaque) {
    reading->width = picture->color->desc.width;
    reading->height = picture->color->desc.height;
    reading->opaque = opaque;
    const size_t size = 4 * (size_t)reading->width * (size_t)reading->height;
    if (!reading->buffer)
        glGenBuffers(1, &reading->buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, reading->buffer);
    if (reading->capacity != size)
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    reading->capacity = size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->name);
    glReadPixels(0, 0, reading->width, reading->height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glFlush();
}

/* Turns the rows top first. An opaque picture's alpha may hold a cutout's coverage. */
static void copy_rows(const limn_reading *reading, const uint8_t *from, uint8_t *to) {
    const size_t width = (size_t)reading->width;
    uint32_t alpha;
    memcpy(&alpha, (uint8_t[]){0, 0, 0, reading->opaque ? 255 : 0}, sizeof alpha);
    for (int row = reading->height - 1; row >= 0; row--) {
        const uint8_t *source = from + 4 * width * (size_t)row;
        for (size_t x = 0; x < width; x++, to += 4) {
            uint32_t pixel;
            memcpy(&pixel, source + 4 * x, sizeof pixel);
            pixel |= alpha;
            memcpy(to, &pixel, sizeof pixel);
        }
    }
}

bool limn_end_reading(const limn_device *device, const limn_reading *reading, uint8_t *pixels,
                      limn_error *error) {
    GLint hosts = 0;
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &hosts);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, reading->buffer);
    const uint8_t *mapped =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)reading->capacity, GL_MAP_READ_BIT);
    if (mapped) {
        copy_rows(reading, mapped, pixels);
        glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)hosts);
    return mapped || limn_fail_as(MEMORY, error, "%s has no memory left to read the picture back",
                                  device->name);
}

void limn_free_reading(limn_reading *reading) {
    glDeleteBuffers(1, &reading->buffer);
}
