/* The inside of a renderer. */
#ifndef LIMN_RENDER_RENDERER_H
#define LIMN_RENDER_RENDERER_H

#include "render/frame.h"

/* A picture on its way from the device. */
typedef struct limn_reading {
    GLuint buffer;
    size_t capacity;
    int width, height;
    bool opaque;
} limn_reading;

struct limn_renderer {
    limn_store store;
    limn_plan *plan;
    limn_stats stats;
    limn_reading readings[2];
    unsigned reads_begun, reads_ended;
};

#endif
