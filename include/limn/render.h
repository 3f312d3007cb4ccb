/* Draws a scene with OpenGL 3.3 core or OpenGL ES 3.0.
 *
 * Every call needs the same OpenGL context to be current, and leaves that context's state as it
 * found it. Only limn_prepare compiles or allocates. */
#ifndef LIMN_RENDER_H
#define LIMN_RENDER_H

#include <limn/scene.h>

LIMN_BEGIN

typedef struct limn_renderer limn_renderer;

typedef struct limn_renderer_desc {
    const char *cache_folder; /* keeps compiled programs between runs; NULL for none */
} limn_renderer_desc;

typedef enum limn_target {
    /* The framebuffer and viewport that are bound, over what is there, sharing its depth buffer.
     * Nothing is cleared, and the scene's size, samples and background colour are not used. */
    LIMN_TARGET_HOST,
    /* A picture of the renderer's own, to read or present. */
    LIMN_TARGET_PICTURE
} limn_target;

/* How a picture's pixels hold transparency. Colour is sRGB-encoded in all three. */
typedef enum limn_alpha {
    LIMN_ALPHA_STRAIGHT,      /* as PNG expects; added light gets the least alpha that holds it */
    LIMN_ALPHA_PREMULTIPLIED, /* multiplied in linear light: decode, then add (1 - alpha) x behind
                               */
    LIMN_ALPHA_BLACK          /* opaque, over black */
} limn_alpha;

typedef struct limn_setup {
    limn_target target;
    limn_alpha alpha;
    bool host_shadow_pass; /* also prepare for frames with `depth_only` */
    /* Slower shaders that draw the same picture, in which an optional parameter can be given or
     * cleared, and the sun can rise from 0, with no limn_prepare. See limn_layer_is_live. */
    bool tunable;
} limn_setup;

typedef struct limn_frame {
    double time;           /* seconds */
    const limn_view *view; /* NULL for the scene's camera */
    /* Draws only these objects, with no sky or screen effects; NULL for the whole scene. */
    limn_object *const *objects;
    size_t object_count;
    /* Draws shadow casters into the bound depth buffer, from the light's `view`. */
    bool depth_only;
} limn_frame;

/* Counts from the last frame. */
typedef struct limn_stats {
    size_t draw_calls, triangles, instances;
    size_t programs_compiled; /* since the renderer was created, cache hits included */
    double cpu_ms;            /* culling, sorting and evaluating effects, without OpenGL calls */
} limn_stats;

/* `desc` may be NULL. */
limn_renderer *limn_renderer_create(const limn_renderer_desc *desc, limn_error *error);
void limn_renderer_destroy(limn_renderer *renderer);
/* The driver's name for the device. */
const char *limn_renderer_name(const limn_renderer *renderer);
limn_stats limn_renderer_stats(const limn_renderer *renderer);

/* Compiles and uploads all that the scene needs, reusing what the last call made. The scene is
 * borrowed until the next successful call. For a host target, bind the framebuffer and set the
 * viewport first, and prepare again when its size or format changes. `setup` may be NULL.
 * On failure the scene prepared before can still be drawn, if it has not been changed. */
bool limn_prepare(limn_renderer *renderer, limn_scene *scene, const limn_setup *setup,
                  limn_error *error);
bool limn_draw(limn_renderer *renderer, const limn_frame *frame, limn_error *error);
/* Waits until the device has drawn everything. */
void limn_finish(limn_renderer *renderer);

/* Copies the picture out as RGBA bytes, top row first. */
bool limn_read(limn_renderer *renderer, uint8_t *pixels, limn_error *error);
/* The same in two steps, so that the next frame can be drawn while one is on its way. At most two
 * reads may be open, and they end in the order they began. */
bool limn_read_begin(limn_renderer *renderer, limn_error *error);
bool limn_read_end(limn_renderer *renderer, uint8_t *pixels, limn_error *error);
/* Stretches the picture over the bound framebuffer's viewport. */
bool limn_present(limn_renderer *renderer, limn_error *error);

/* The shaders that draw a prepared object, borrowed until the next limn_prepare; or false. */
bool limn_renderer_shaders(const limn_renderer *renderer, const limn_object *object,
                           const char **vertex, const char **pixel);
/* Runs a generated texture's recipe, and returns the result as a new texture with pixels. */
limn_texture *limn_renderer_bake(limn_renderer *renderer, limn_texture *texture, limn_error *error);

LIMN_END
#endif
