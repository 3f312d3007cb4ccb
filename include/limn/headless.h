/* An OpenGL context with no window: on a GPU if there is one, otherwise on Mesa's software
 * renderer. Part of limn-io. */
#ifndef LIMN_HEADLESS_H
#define LIMN_HEADLESS_H

#include <limn/base.h>

LIMN_BEGIN

typedef struct limn_headless limn_headless;

typedef enum limn_api { LIMN_OPENGL, LIMN_OPENGL_ES } limn_api;

/* The new context is current on the calling thread. The environment variable LIMN_DEVICE picks the
 * device: "cpu", "gpu", or the number of a GPU from 0. */
limn_headless *limn_headless_create(limn_api api, limn_error *error);
bool limn_headless_make_current(limn_headless *context, limn_error *error);
void limn_headless_destroy(limn_headless *context);

LIMN_END
#endif
