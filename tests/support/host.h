/* A stand-in for someone else's game: a framebuffer and a shader of its own, in which it draws a
 * striped bank that slopes up out of a pool. */
#ifndef LIMN_TESTS_HOST_H
#define LIMN_TESTS_HOST_H

#include <epoxy/gl.h>

#include "support/geometry.h"

enum { TEST_HOST_SIDE = 48 }; /* of its viewport */

/* Zero is OpenGL, RGBA8 with 24 bits of depth, one sample, and a viewport at the origin. */
typedef struct test_host_desc {
    limn_api api;
    GLenum color, depth;
    int samples;
    int margin; /* left of the viewport; half as much lies below it */
    limn_depth_range range;
} test_host_desc;

typedef struct test_host {
    test_host_desc desc;
    limn_renderer *renderer;
    limn_view view;
    GLuint framebuffers[2], renderbuffers[3], program, array;
} test_host;

/* On the shared context of test_renderer. Its framebuffer is left bound. */
test_host test_host_create(test_host_desc desc);
void test_host_destroy(test_host *host);
/* Binds and clears the framebuffer, and draws the bank: the plane y = -1 - z / 2. */
void test_host_begin(const test_host *host);
/* Draws the same bank, moved up by `lift`, wherever it passes the depth test. */
void test_host_draw_bank(const test_host *host, float lift);
/* The viewport in sRGB. Fails on an OpenGL error, or if the margin has been drawn on. */
test_picture test_host_read(const test_host *host);
/* Prepares for the host's framebuffer, then draws a frame over the bank and reads it. */
test_picture test_host_draw(const test_host *host, limn_scene *scene, double time);
test_picture test_host_redraw(const test_host *host, limn_frame frame);
/* The pixel that shows a point. */
const uint8_t *test_host_pixel(const test_host *host, test_picture picture, vec3s point);

/* A lit red ball, half sunk in the bank, and a pool at y = 0. The pool's red and green are those
 * of the bank a little to the right, and its blue is a tenth of the water's depth in metres. */
limn_scene *test_pool_scene(void);
/* Something of everything: a lake, grass, fire, sky, shadows, many lights and a screen effect. */
limn_document *test_busy_scene(void);

#endif
