/* Generated meshes, and scattering copies of an object. Lengths are in metres, with Y up. */
#ifndef LIMN_SHAPES_H
#define LIMN_SHAPES_H

#include <limn/scene.h>

LIMN_BEGIN

#define LIMN_MAX_SEGMENTS 2048
#define LIMN_MAX_SCATTER 4000000
#define LIMN_SCATTER_AREA 10.0F /* each side of the ground, given neither `area` nor `on` */

/* Beside each are the fields of limn_shape that it reads. */
typedef enum limn_shape_kind {
    /* Centred on the origin. */
    LIMN_SHAPE_QUAD,     /* size[0..1], segments; faces +Z */
    LIMN_SHAPE_PLANE,    /* size[0..1] along X and Z, segments; faces +Y */
    LIMN_SHAPE_SPHERE,   /* radius, segments, rings */
    LIMN_SHAPE_BOX,      /* size, segments; each face shows the whole picture */
    LIMN_SHAPE_CYLINDER, /* radius, height, segments, rings, open */
    LIMN_SHAPE_CONE,     /* radius, height, segments, rings, open */
    LIMN_SHAPE_TORUS,    /* radius, width (of the tube), segments, rings; lies flat */
    /* size[0..1], segments, height, hill_size, seed, heightmap, basin. With points, a channel of
     * that width runs through them as a ribbon would, as deep as the basin, its shore at height 0.
     */
    LIMN_SHAPE_TERRAIN,
    LIMN_SHAPE_ROCK, /* radius, segments, seed */
    /* points, width, segments (between two points), rings (across). Faces +Y, with `flow`; u runs
     * across it from 0 to 1, and v along it at the same scale. */
    LIMN_SHAPE_RIBBON,
    /* Plants stand on the origin, and have `flex` and vertex colours. */
    LIMN_SHAPE_BLADE,  /* height, width, segments, bend; faces +Z */
    LIMN_SHAPE_TUFT,   /* of grass: height, width, segments, bend, count, radius, seed */
    LIMN_SHAPE_REED,   /* a clump: the same */
    LIMN_SHAPE_KELP,   /* a clump: the same */
    LIMN_SHAPE_FLOWER, /* a clump: the same. The petals take the material's colour */
    LIMN_SHAPE_TRUNK,  /* with its branches: height, radius (of the crown), width, count, seed */
    LIMN_SHAPE_LEAVES, /* the cards that fit the trunk with the same values */
    LIMN_SHAPE_TREE,   /* both in one mesh, for the texture builtin:tree */
    LIMN_SHAPE_COUNT
} limn_shape_kind;

/* The kinds' names in order, ending with NULL. */
extern const char *const limn_shape_names[];

/* A hollow in a terrain. Its shore is at height 0, so a plane at the origin fills it. */
typedef struct limn_basin {
    limn_vec2 center; /* X and Z */
    float radius;     /* 0 for no basin */
    float depth;
} limn_basin;

typedef struct limn_shape {
    limn_shape_kind kind;
    limn_vec3 size;
    float radius, height, width;
    int segments, rings;
    bool open;  /* no end caps */
    float bend; /* how far a plant leans over, 0 to 1 */
    int count;  /* of blades, stems or limbs */
    uint32_t seed;
    float hill_size;               /* from one hilltop to the next */
    const limn_texture *heightmap; /* its red, times `height`, replaces the hills; borrowed */
    limn_basin basin;
    size_t point_count;
    const float *points; /* 3 each, in the order the water runs; borrowed */
} limn_shape;

limn_shape limn_shape_defaults(limn_shape_kind kind);
/* Whether a kind reads the field with this name: "radius", "heightmap", "basin", "points"... */
bool limn_shape_reads(limn_shape_kind kind, const char *field);
/* Checks the fields that the kind reads. The same values always give the same mesh. */
limn_mesh *limn_shape_create(const limn_shape *shape, limn_error *error);

/* A limn_vec2 other than `area` is a range: least, then most. */
typedef struct limn_scatter {
    size_t count;
    /* The ground covered, centred on the object: X and Z. With `on`, 0 takes the whole surface. */
    limn_vec2 area;
    const limn_object *on; /* whose surface they stand on, as it is at time 0; may be NULL */
    /* Its red is the density. It is laid over the area, or without one by the uvs of `on`. */
    const limn_texture *mask;
    uint32_t seed;
    limn_vec2 scale;
    limn_vec2 tilt;        /* degrees from upright */
    limn_vec2 height;      /* with `on`: only where the ground is this high in the scene */
    limn_vec2 slope;       /* with `on`: only where the ground is this steep, in degrees */
    float align;           /* 0 stands upright, on ground that faces up; 1 stands square to any */
    float turn;            /* each is turned about its stem by up to this many degrees */
    float color_variation; /* 0 to 1: in patches, and from one to the next */
    float clumping;        /* 0 to 1: how much density and size vary from patch to patch */
    float patch_size;      /* in metres */
} limn_scatter;

limn_scatter limn_scatter_defaults(void);
/* Replaces the object's instances with exactly `count`; fails if next to no ground qualifies.
 * Place the object first: its rotation and scale apply to each copy, not to the area. */
bool limn_object_scatter(const limn_scene *scene, limn_object *object, const limn_scatter *scatter,
                         limn_error *error);

LIMN_END
#endif
