/* Getting the finished picture out: to memory, or onto the host's framebuffer. */
#include "render/renderer.h"

static const limn_framebuffer *last_picture(const limn_renderer *renderer, limn_error *error) {
    const limn_plan *plan = renderer->plan;
    if (plan && plan->targets.scene && plan->targets.picture)
        return plan->targets.picture;
    limn_fail(error, "there is no picture; prepare a LIMN_TARGET_PICTURE and draw a frame");
    return NULL;
}

bool limn_read_begin(limn_renderer *renderer, limn_error *error) {
    const limn_framebuffer *picture = last_picture(renderer, error);
    if (!picture)
        return false;
    if (renderer->reads_begun - renderer->reads_ended == LIMN_COUNT(renderer->readings))
        return limn_fail(error, "two reads are open already; call limn_read_end");
    limn_reading *reading = &renderer->readings[renderer->reads_begun % 2];
    reading->width = picture->color->desc.width;
    reading->height = picture->color->desc.height;
    reading->opaque = !renderer->plan->targets.transparent;
    const size_t size = 4 * (size_t)reading->width * (size_t)reading->height;
    limn_host_state host;
    limn_state_borrow(&renderer->store.device, 0, &host);
    if (!reading->buffer)
        glGenBuffers(1, &reading->buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, reading->buffer);
    if (reading->capacity != size)
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    reading->capacity = size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->name);
    glReadPixels(0, 0, reading->width, reading->height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glFlush();
    limn_state_restore(&renderer->store.device, &host);
    renderer->reads_begun++;
    return true;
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

bool limn_read_end(limn_renderer *renderer, uint8_t *pixels, limn_error *error) {
    if (renderer->reads_begun == renderer->reads_ended)
        return limn_fail(error, "no read is open; call limn_read_begin");
    const limn_reading *reading = &renderer->readings[renderer->reads_ended++ % 2];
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
    return mapped || limn_fail(error, "%s has no memory left to read the picture back",
                               renderer->store.device.name);
}

bool limn_read(limn_renderer *renderer, uint8_t *pixels, limn_error *error) {
    if (renderer->reads_begun != renderer->reads_ended)
        return limn_fail(error, "a read is open; call limn_read_end");
    return limn_read_begin(renderer, error) && limn_read_end(renderer, pixels, error);
}

bool limn_present(limn_renderer *renderer, limn_error *error) {
    const limn_framebuffer *picture = last_picture(renderer, error);
    if (!picture)
        return false;
    limn_plan *plan = renderer->plan;
    limn_host_state host;
    limn_state_borrow(&renderer->store.device, 1, &host);
    limn_state_narrow(&renderer->store.device, &host);
    limn_use_uniforms(&(limn_job){.plan = plan}, 0);
    limn_pipeline_bind(&plan->present[picture->color->desc.format == GL_SRGB8_ALPHA8]);
    limn_gl_bind(LIMN_UNIT_SCENE, GL_TEXTURE_2D, picture->color->name, 0);
    limn_draw_triangle(&renderer->store);
    limn_state_restore(&renderer->store.device, &host);
    return true;
}
