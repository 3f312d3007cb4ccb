/* Draws a scene with OpenGL 3.3 core or OpenGL ES 3.0.
 *
 * Every call needs the same OpenGL context to be current, and leaves that context's state as it
 * found it. */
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

/* What limn puts on the surfaces that the host has drawn, going by its depth buffer. */
typedef enum limn_host_effect {
    LIMN_HOST_FOG = 1,
    LIMN_HOST_CAUSTICS = 2,
    LIMN_HOST_LIGHTS = 4 /* the scene's point lights, which brighten the colour that is there */
} limn_host_effect;

typedef struct limn_setup {
    limn_target target;
    limn_alpha alpha;
    bool host_shadow_pass; /* also prepare for frames with `depth_only` */
    /* Slower shaders that draw the same picture, in which an optional parameter can be given or
     * cleared, and the sun can rise from 0, with no limn_prepare. See limn_layer_is_live. */
    bool tunable;
    unsigned host_effects; /* a bit mask of limn_host_effect */
    /* For a clip: slightly quicker shaders, with no room for more lights, or for gusts or tints
     * that the scene does not have yet. Adding those still works, but compiles. */
    bool fixed;
} limn_setup;

typedef struct limn_frame {
    double time;           /* seconds */
    const limn_view *view; /* NULL for the scene's camera */
    /* Draws only these objects, with no sky or screen effects; NULL for the whole scene. */
    limn_object *const *objects;
    size_t object_count;
    /* Draws shadow casters into the bound depth buffer, from the light's `view`. */
    bool depth_only;
    /* If set, it is called for each of the sun's shadow maps, with that bound, to draw the host's
     * own casters from `light`. Any state that it changes is put back when limn_draw returns. */
    void (*draw_casters)(void *user, const limn_view *light);
    void *user;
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

/* Compiles and uploads whatever the scene needs that is not ready yet, and takes up changes to
 * materials and to the scene's settings. The scene is borrowed until another is prepared. For a
 * host target, bind the framebuffer and set the viewport first, and prepare again if the
 * framebuffer's format changes. `setup` may be NULL. If another scene fails, the last one can still
 * be drawn. */
bool limn_prepare(limn_renderer *renderer, limn_scene *scene, const limn_setup *setup,
                  limn_error *error);
/* These get the prepared scene ready for things that it does not hold yet, so that adding them
 * compiles nothing. They stay ready until another scene is prepared. */
/* Plain and instanced objects. An emitter or a rigged object has other shaders: see
 * limn_prepare_like. */
bool limn_prepare_material(limn_renderer *renderer, limn_material *material, limn_mesh *mesh,
                           limn_error *error);
/* Any number of point lights, except `per_vertex` ones: for those, see limn_prepare_like. */
bool limn_prepare_lights(limn_renderer *renderer, limn_error *error);
/* Objects, emitters and lights like those of another scene, which is not kept. */
bool limn_prepare_like(limn_renderer *renderer, const limn_scene *samples, limn_error *error);

/* Draws the scene as it now is, into the bound viewport or at the scene's size. Each size is a view
 * of its own. Something of a kind that was never prepared is prepared first, which takes time. */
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
