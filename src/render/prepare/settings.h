/* What all of a plan's shaders have in common. */
#ifndef LIMN_RENDER_SETTINGS_H
#define LIMN_RENDER_SETTINGS_H

#include <limn/render.h>

#include "render/device/state.h"

/* What the scene has had in it. Taking things out leaves these as they are, so nothing is compiled.
 */
typedef struct limn_features {
    struct limn_material_features {
        bool blended, added, liquid, reads_picture, glass, veiled;
        bool gradients; /* that could band: more than pictures and flat colours */
    } materials;
    bool sun, gusts, vertex_lights;
    bool inset;           /* a viewport that does not start at the framebuffer's corner */
    uint8_t pixel_lights; /* up to one more than LIMN_DIRECT_LIGHTS */
} limn_features;

/* Shaders work in linear light, which reaches a picture in one of three ways:
 *   a float target, toned and encoded by a last pass (`finishes`);
 *   an sRGB target, which OpenGL encodes as it writes;
 *   a target of plain bytes (`encoded`), for which each surface's shader encodes.
 * `encodes_opaque` has the shaders that do not blend encode, into either of the last two. */
typedef struct limn_format {
    GLenum color, depth;
    int samples;
    bool multisampled, finishes, encoded, encodes_opaque;
    bool transparent; /* its alpha matters */
} limn_format;

typedef struct limn_settings {
    limn_format format;
    bool inset, shadows, water, glass, gradients;
    bool reads_samples; /* of depth, so that its copy can hold each pixel's nearest */
    bool has_haze;      /* a screen effect asks what shows, and something may hide part of it */
    bool clustered, vertex_lights;
    int direct_lights;   /* how many the shaders have built in, if they use no clusters */
    const char *tonemap; /* its flag; "" if there is nothing to do */
    /* For surfaces' templates: those of the picture, the sun, point lights, and water. */
    char flags[160], sun_flags[16];
    const char *light_flags, *water_flag;
} limn_settings;

static inline bool limn_holds_bytes(const limn_format *format) {
    return format->encoded || format->color == GL_SRGB8_ALPHA8;
}

struct limn_plan;

void limn_note_material(struct limn_material_features *features, const limn_material *material,
                        bool has_colors);
limn_settings limn_choose_settings(const struct limn_plan *plan);
/* A hash of the settings, and of all else in the scene that every shader is made from. */
uint64_t limn_stamp_settings(const struct limn_plan *plan, const limn_settings *settings);

#endif
