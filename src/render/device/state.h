/* Borrowing the host's OpenGL context, and giving it back as it was. */
#ifndef LIMN_RENDER_STATE_H
#define LIMN_RENDER_STATE_H

#include <epoxy/gl.h>

#include "render/device/software/shortcuts.h"
#include "render/device/uniforms.h"

enum { LIMN_DRAW_BUFFERS = 8 };

typedef struct limn_device {
    bool es;
    limn_shortcuts shortcuts;
    bool clip_control, srgb_switch, multisample_switch, texture_barrier, program_binaries,
        float_targets, float_filtering, gathers, reads_samples;
    bool separate_masks, separate_blends; /* each draw buffer may have its own */
    uint64_t switches;                    /* a bit for each in state.c that the context has */
    int draw_buffers;
    int max_size, max_samples, max_layers, max_anisotropy, max_varyings;
    char name[256];
} limn_device;

typedef struct limn_host_state {
    int units;
    uint64_t switches;
    GLint program, vertex_array, array_buffer, uniform_buffer, pack_buffer, unpack_buffer,
        renderbuffer;
    GLint draw_framebuffer, read_framebuffer, active_texture, viewport[4], scissor[4];
    GLint block_buffer;
    GLint64 block_start, block_size;
    GLint textures[LIMN_UNIT_COUNT][3]; /* 2D, array and sampler */
    GLint multisampled_texture;         /* on LIMN_UNIT_DEPTH */
    GLint stores[12];
    GLint blend[2][6]; /* of the colour, and of the visibility */
    GLint depth_function, cull_face, front_face, polygon_mode[2], clip_origin, clip_depth;
    GLboolean blending[LIMN_DRAW_BUFFERS], color_masks[LIMN_DRAW_BUFFERS][4], depth_mask;
    /* The framebuffer's own settings, where limn_state_narrow has changed them. */
    bool draws_elsewhere, reads_elsewhere;
    GLenum draw_buffers[LIMN_DRAW_BUFFERS], read_buffer;
    GLfloat clear_color[4], clear_depth, depth_range[2];
} limn_host_state;

/* The framebuffer that is bound for drawing. */
typedef struct limn_host_format {
    GLenum color, depth; /* the depth may be GL_NONE */
    int samples;
} limn_host_format;

/* host_format.c */
limn_host_format limn_query_host_format(const limn_device *device);
void limn_query_viewport(int area[4]);

bool limn_device_query(limn_device *device, limn_error *error);
/* Saves what limn may change, on the first `units` texture units, and sets plain defaults. */
void limn_state_borrow(const limn_device *device, int units, limn_host_state *host);
/* Makes the host's framebuffer draw to and read from its first draw buffer alone. */
void limn_state_narrow(const limn_device *device, limn_host_state *host);
/* Puts back only the host's program, buffers and textures, for it to draw with. */
void limn_state_lend(const limn_device *device, const limn_host_state *host);
void limn_state_restore(const limn_device *device, const limn_host_state *host);

void limn_gl_switch(GLenum capability, bool on);
void limn_gl_bind(int unit, GLenum target, GLuint texture, GLuint sampler);
void limn_gl_clear_depth(const limn_device *device, float depth);

#endif
