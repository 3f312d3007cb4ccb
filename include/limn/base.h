/* Types that every part of limn shares.
 *
 * A function that can fail returns false or NULL and says why in its last argument, which may be
 * NULL. The library keeps no globals, prints nothing and never exits. An object belongs to one
 * thread at a time, together with the library it was made from. */
#ifndef LIMN_BASE_H
#define LIMN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The libraries export what is declared between LIMN_BEGIN and LIMN_END, and nothing else. */
#if defined(__GNUC__) && !defined(_WIN32)
#define LIMN_SHOW _Pragma("GCC visibility push(default)")
#define LIMN_HIDE _Pragma("GCC visibility pop")
#else
#define LIMN_SHOW
#define LIMN_HIDE
#endif
#ifdef __cplusplus
#define LIMN_BEGIN LIMN_SHOW extern "C" {
#define LIMN_END                                                                                   \
    }                                                                                              \
    LIMN_HIDE
#else
#define LIMN_BEGIN LIMN_SHOW
#define LIMN_END LIMN_HIDE
#endif

#define LIMN_VERSION "0.1.0"

LIMN_BEGIN

typedef enum limn_error_code {
    LIMN_ERROR_NONE,
    LIMN_ERROR_INVALID, /* a value, name, scene, effect or file's contents is wrong or past a limit
                         */
    LIMN_ERROR_CALL,    /* an argument is NULL, or the call is out of order */
    LIMN_ERROR_FILE,    /* a file or program could not be found, read or written */
    LIMN_ERROR_MEMORY,  /* the process or the device has run out */
    LIMN_ERROR_DEVICE,  /* there is no usable context, or the device cannot do it */
    LIMN_ERROR_CANCELLED
} limn_error_code;

typedef struct limn_error {
    char message[1024]; /* "file:line:column: what is wrong", with as much of the place as is known
                         */
    limn_error_code code;
} limn_error;

/* Where warnings go. A zeroed log drops them. */
typedef struct limn_log {
    void (*warn)(void *user, const char *message);
    void *user;
} limn_log;

typedef float limn_vec2[2];
typedef float limn_vec3[3];
typedef float limn_vec4[4];
typedef float limn_mat4[16]; /* column-major, as OpenGL takes it */

/* Empty while min exceeds max. */
typedef struct limn_box {
    limn_vec3 min, max;
} limn_box;

typedef struct limn_key {
    double time; /* seconds */
    limn_vec4 value;
} limn_key;

typedef enum limn_easing {
    LIMN_EASE_LINEAR,
    LIMN_EASE_STEP,
    LIMN_EASE_SMOOTH,  /* a spline through the keys */
    LIMN_EASE_ROTATION /* the values are quaternions, x y z w */
} limn_easing;

/* A value that changes with time. Counted: see limn_track_retain. */
typedef struct limn_track {
    limn_easing easing;
    double period; /* repeats after this many seconds; 0 holds the first and last keys */
    size_t key_count;
    limn_key *keys;
} limn_track;

/* Copies the keys, which must be in order of time. */
limn_track *limn_track_create(const limn_key *keys, size_t count, limn_easing easing, double period,
                              limn_error *error);
/* Every retain and release function accepts NULL. Whatever stores a pointer to a counted object
 * owns one reference, and releases it when it is destroyed. */
limn_track *limn_track_retain(limn_track *track);
void limn_track_release(limn_track *track);
/* `loop` is the length of a seamless loop, or 0. A repeating track is fitted to it. */
void limn_track_sample(const limn_track *track, double time, double loop, limn_vec4 value);

LIMN_END
#endif
