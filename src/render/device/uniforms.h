/* The data that the renderer's shaders read, laid out as they declare it. */
#ifndef LIMN_RENDER_UNIFORMS_H
#define LIMN_RENDER_UNIFORMS_H

#include <limn/scene.h>

#include "base/math.h"

enum { LIMN_CASCADES = 3, LIMN_DIRECT_LIGHTS = 4 };
/* Of the textures that hold lists. The shaders that read them repeat these numbers. */
enum { LIMN_TABLE_WIDTH = 1024, LIMN_LIGHTS_A_ROW = 512, LIMN_CLUSTER_LIST_WIDTH = 1024 };
/* Each pass has its own copy of the uniforms, this far apart: the camera's, then the cascades'. */
enum { LIMN_UNIFORM_STRIDE = 2048 };

typedef struct limn_gpu_light {
    vec4s place; /* position, and 1 / radius^2 */
    vec4s color;
} limn_gpu_light;

/* The block limn_frame of shaders/common.glsl, which describes each field. */
typedef struct limn_uniforms {
    mat4s clip_from_world, picture;
    vec4s sunward[3], cascades[LIMN_CASCADES];
    vec4s eye, right, up, forward, origin[3], ray[3];
    vec4s viewport, texels, depth;
    vec4s sun_direction, sun_color, ambient, backdrop;
    vec4s shadow_ends, clusters, cluster_size, water;
    int32_t gust_count, first_vertex_light, light_count, unused;
    limn_gpu_light lights[LIMN_DIRECT_LIGHTS];
    vec4s gusts[2 * LIMN_MAX_LIVE_GUSTS];
} limn_uniforms;

/* The attributes from limn_row0 on, in shaders/surface.vert. */
typedef struct limn_gpu_instance {
    float rows[3][4]; /* world from mesh */
    limn_vec4 tint;
    float roll, age, seed;
    float first_joint; /* in the table */
    float water_level;
    float own_values; /* where they start in the table; 0 for none */
    float trail;      /* the same for the points of a particle's trail */
} limn_gpu_instance;

enum { LIMN_EMITTER_UNIFORMS = 48 };

/* limn_particles in shaders/particles.glsl. A shader that is given instances has only the first
 * four numbers. */
typedef struct limn_particle_draw {
    float order;       /* where the table lists the particles; 0 for all of one emitter's */
    float emitter;     /* where that one is in the table */
    float count;       /* of particles */
    float trail_width; /* 0 draws the particles themselves */
    float copies;      /* of the mesh, in one instance */
    float copies_a_vertex, unused;
    /* If there is only one emitter, its first texels are here too. Fetching some thirty for each
     * vertex would cost more than all the arithmetic. */
    float texel_count;
    limn_vec4 texels[LIMN_EMITTER_UNIFORMS];
} limn_particle_draw;

/* Texture units. A material's own textures take those from LIMN_UNIT_MATERIAL on. */
typedef enum limn_unit_id {
    LIMN_UNIT_SCENE,
    LIMN_UNIT_DEPTH,
    LIMN_UNIT_SHADOWS,
    LIMN_UNIT_RADIANCE,
    LIMN_UNIT_IRRADIANCE,
    LIMN_UNIT_LIGHTS,
    LIMN_UNIT_CLUSTERS,
    LIMN_UNIT_CLUSTER_LISTS,
    LIMN_UNIT_WATER,
    LIMN_UNIT_TABLE,
    LIMN_UNIT_MATERIAL,
    LIMN_UNIT_VISIBILITY = LIMN_UNIT_SHADOWS, /* for screen effects, which read no shadows */
    LIMN_UNIT_COUNT = 32                      /* the fewest that any device has */
} limn_unit_id;

#endif
