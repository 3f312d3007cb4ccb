/* Gets finished pictures back into memory, while later ones are drawn. */
#ifndef LIMN_RENDER_READBACK_H
#define LIMN_RENDER_READBACK_H

#include "render/device/store.h"

/* A picture on its way from the device. */
typedef struct limn_reading {
    GLuint buffer;
    size_t capacity;
    int width, height;
    bool opaque;
} limn_reading;

/* The host's state must have been borrowed. */
void limn_begin_reading(limn_reading *reading, const limn_framebuffer *picture, bool opaque);
bool limn_end_reading(const limn_device *device, const limn_reading *reading, uint8_t *pixels,
                      limn_error *error);
void limn_free_reading(limn_reading *reading);

#endif
