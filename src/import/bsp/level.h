/* What a map holds once its entities are placed: the surfaces to draw, and the liquid around them.
 * Map units, Z up. */
#ifndef LIMN_IMPORT_BSP_LEVEL_H
#define LIMN_IMPORT_BSP_LEVEL_H

#include "import/bsp/box_tree.h"
#include "import/bsp/winding.h"

typedef enum limn_render_mode {
    LIMN_MODE_OPAQUE,
    LIMN_MODE_COLOR,
    LIMN_MODE_BLENDED,
    LIMN_MODE_GLOW,
    LIMN_MODE_CUTOUT,
    LIMN_MODE_ADDED
} limn_render_mode;

/* The world, or an entity made of brushes. */
typedef struct limn_brush {
    const limn_bsp_model *model;
    vec3s origin;
    mat3s turn;             /* about its origin */
    limn_box box;           /* before it is moved to its origin */
    limn_contents contents; /* a liquid, or empty */
    bool is_water_entity;   /* its top is a liquid's surface, whatever its texture */
    bool fills_box;         /* its tree does not give the shape of its liquid */
    bool has_underside;     /* its top has a second face, which looks down */
    bool hidden, moves;
    limn_render_mode mode;
    float opacity;
    vec3s color;  /* sRGB, 0 to 1 */
    float scroll; /* texels a second, for textures that scroll */
} limn_brush;

typedef enum limn_surface_kind {
    LIMN_SURFACE_WALL,
    LIMN_SURFACE_SKY,
    LIMN_SURFACE_WATER, /* see-through */
    LIMN_SURFACE_SLIME, /* see-through, but less so */
    LIMN_SURFACE_MURK,  /* a liquid's texture with nothing to see behind it */
    LIMN_SURFACE_GLOW   /* lava and teleporters */
} limn_surface_kind;

/* One face of one brush. */
typedef struct limn_surface {
    const limn_bsp_face *face;
    const limn_brush *brush;
    limn_surface_kind kind;
    limn_box box;
    float depth; /* of the liquid that it bounds, or 0 */
} limn_surface;

/* A box around one convex part of a liquid. */
typedef struct limn_cell {
    limn_box box;
    limn_contents contents;
    const limn_brush *brush;
    float level;                 /* the height of the liquid's surface */
    float depth;                 /* from there to the liquid's lowest point */
    const limn_surface *surface; /* NULL if the liquid has none */
} limn_cell;

/* A convex, anticlockwise part of a surface. All of it that is below `level` is under water. */
typedef struct limn_piece {
    const limn_surface *surface;
    const vec3s *corners;
    size_t corner_count;
    float level; /* or LIMN_DRY */
} limn_piece;

typedef struct limn_level {
    limn_bsp bsp;
    size_t brush_count, surface_count;
    limn_brush *brushes; /* the world comes first */
    limn_surface *surfaces;
    size_t cell_count, cell_capacity;
    limn_cell *cells;
    limn_box_entry *cell_tree;
    const limn_cell **leaf_cells; /* for each of the world's liquid leaves */
    size_t piece_count, piece_capacity;
    limn_piece *pieces; /* in the order of their surfaces */
} limn_level;

/* Borrows the file's bytes. Close the level whether or not this succeeds. */
bool limn_level_open(limn_level *level, const char *path, limn_bytes file, limn_error *error);
void limn_level_close(limn_level *level);

/* The last two steps of opening. */
bool limn_level_find_liquids(limn_level *level);
bool limn_level_cut_pieces(limn_level *level);

/* Whether light reaches what lies in the cell. */
bool limn_cell_is_clear(const limn_cell *cell);
/* The mean light on what is under water within a box, where 1 leaves a texture as it is. */
float limn_level_wet_light(const limn_level *level, limn_box around);
bool limn_surface_is_see_through(const limn_surface *surface);
/* Whether the surface is the level top of a liquid. */
bool limn_surface_is_pool(const limn_surface *surface);
bool limn_brush_is_blended(const limn_brush *brush);
limn_render_mode limn_entity_render_mode(const limn_bsp_entity *entity);

/* spawn.c: moves, turns or hides a brush as the game does when it starts. */
bool limn_brush_spawn(limn_bsp *bsp, const limn_bsp_entity *entity, limn_brush *brush);
/* From where it was built to where it stands, and back. */
vec3s limn_brush_place(const limn_brush *brush, vec3s point);
limn_box limn_brush_place_box(const limn_brush *brush, limn_box box);
vec3s limn_brush_as_built(const limn_brush *brush, vec3s point);
#endif
