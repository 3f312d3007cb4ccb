/* What a frame tells the device to do. */
#ifndef LIMN_RENDER_COMMANDS_H
#define LIMN_RENDER_COMMANDS_H

#include "render/device/store.h"

typedef enum limn_depth_test {
    LIMN_ANY_DEPTH,
    LIMN_NEARER,
    LIMN_NO_FURTHER,
    LIMN_SAME_DEPTH,
    LIMN_FURTHER
} limn_depth_test;

typedef enum limn_cull { LIMN_CULL_NONE, LIMN_CULL_BACK, LIMN_CULL_FRONT } limn_cull;

/* How triangles become pixels. Zero writes plain colour everywhere. */
typedef struct limn_raster {
    limn_depth_test test;
    bool reversed; /* nearer is greater */
    bool writes_depth, no_color;
    bool blends;   /* premultiplied */
    bool coverage; /* alpha says how many samples are covered */
    bool encodes;  /* an sRGB target converts what is written; plain OpenGL ES always does */
    limn_cull cull;
} limn_raster;

void limn_set_raster(const limn_device *device, limn_raster raster);
void limn_set_cull(limn_cull cull);
void limn_set_winding(bool clockwise);
/* Makes clip depth run from 0, if the range says so. */
void limn_set_depth_range(const limn_device *device, limn_depth_range range);

/* `area` is x, y, width and height. */
void limn_bind_target(GLuint framebuffer, const int area[4]);
/* The whole of one of its levels. */
void limn_bind_canvas(const limn_framebuffer *canvas, int level);
/* Binds nothing for NULL. */
void limn_bind_image(int unit, const limn_image *image);
void limn_bind_block(const limn_buffer *buffer, size_t offset);

/* These clear the bound target, whatever the raster. Either value may be NULL. */
void limn_clear(const limn_device *device, const float *color, bool encodes, const float *depth);
void limn_clear_second(float value);
void limn_clear_depth_of(const limn_device *device, const int area[4], float depth);
/* Copies a rectangle, averaging any samples. `what` is GL_COLOR_BUFFER_BIT or the like. */
void limn_blit(GLuint from, GLuint to, GLbitfield what, const int area[4]);
void limn_make_mipmaps(int unit, const limn_image *image);
/* After this, shaders may read the bound depth buffer for as long as nothing writes it. */
void limn_texture_barrier(void);

/* Gives the buffer new storage, so that earlier draws need not be waited for. */
void limn_buffer_replace(const limn_buffer *buffer, const void *bytes, size_t size);
void limn_buffer_patch(const limn_buffer *buffer, size_t offset, const void *bytes, size_t size);

/* One that covers the viewport. */
void limn_draw_triangle(const limn_store *store);
void limn_draw_range(limn_range range, uint32_t instances);

void limn_flush(void);
/* Lets a desktop GPU start on what is queued while the CPU goes on. */
void limn_start_early(const limn_device *device);
void limn_wait_for_device(void);

#endif
