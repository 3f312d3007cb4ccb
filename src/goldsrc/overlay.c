#include "goldsrc/overlay.h"

#include <limn/goldsrc.h>
#include <stdlib.h>

#include "base/file.h"
#include "encode/indexed.h"
#include "import/bsp/level.h"
#include "scene/moment.h"

#define TILE 128.0F   /* map units that the sprite spans at scale 1 */
#define LIFT 0.25F    /* map units off the wall, to win the depth test */
#define LEAN 0.8F     /* of the pattern on a wall, for each unit of depth */
#define SHALLOWS 5.0F /* map units */
/* The client adds its sprite to the picture, where limn multiplies. This is the wall that it is
 * tuned for, in sRGB under plain light. */
#define TYPICAL_WALL 0.45F

enum { MAX_CORNERS = 4000000, MAX_POLYGON = 256, CUTS = 5 };

typedef struct overlay {
    limn_level level;
    limn_text corners;
    size_t corner_count;
    float tile;
    limn_machine machine;
    const limn_function *stage;
    limn_moment moment;
    const limn_piece *piece;
} overlay;

typedef struct outline {
    size_t count;
    vec3s corners[MAX_POLYGON * 2];
} outline;

const float *limn_setting_of(const limn_layer *layer, const char *param) {
    static const limn_vec4 zeros;
    const limn_param *found = limn_effect_find_param(limn_layer_effect(layer), param, NULL);
    return found ? limn_layer_value(layer, found) : zeros;
}

static void read_white(const void *user, int param, const double *uv, double *rgba) {
    (void)user;
    (void)param;
    (void)uv;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 1;
}

/* Runs the effect itself with a white pattern, so that the fade is the one that limn draws. */
static float gain_at(overlay *o, vec3s point) {
    limn_state *state = &o->moment.state;
    limn_state_put(state, LIMN_NAME_GEOMETRY_NORMAL,
                   limn_bsp_upright(o->piece->surface->face->normal));
    limn_state_put(state, LIMN_NAME_BAKED_LIGHT, glms_vec3_one());
    state->names[LIMN_NAME_WATER_DEPTH].v[0] = (o->piece->level - point.z) * LIMN_BSP_METRES;
    if (o->stage)
        limn_run_stage(&o->machine, o->stage, state, NULL);
    return glms_vec3_max(limn_state_get(state, LIMN_NAME_BAKED_LIGHT));
}

static float brightness_at(overlay *o, vec3s point) {
    const limn_surface *surface = o->piece->surface;
    const vec3s light = limn_bsp_light_at(&o->level.bsp, surface->face,
                                          glms_vec3_sub(point, surface->brush->origin));
    const float wall = TYPICAL_WALL * glm_max(glms_vec3_max(light), LIMN_BED_LIGHT);
    return glm_clamp_zo(limn_srgb_encode(limn_srgb_decode(wall) * gain_at(o, point)) - wall);
}

/* Where the pattern's coordinate on one axis is `tiles`. Walls lean it out into the water, so that
 * it runs on unbroken from the floor. */
static limn_bsp_plane pattern_plane(const overlay *o, int axis, float tiles) {
    const float lean = o->piece->surface->face->normal.raw[axis] * LEAN;
    return (limn_bsp_plane){limn_xyz(axis == 0, axis == 1, -lean),
                            tiles * o->tile - lean * o->piece->level};
}

static void clip(outline *shape, limn_bsp_plane plane, float side) {
    outline kept;
    plane = (limn_bsp_plane){glms_vec3_scale(plane.normal, side), plane.distance * side};
    kept.count = shape->count <= MAX_POLYGON
                     ? limn_winding_clip(shape->corners, shape->count, plane, kept.corners)
                     : 0;
    shape->count = kept.count;
    memcpy(shape->corners, kept.corners, kept.count * sizeof *kept.corners);
}

static void put_polygon(overlay *o, const outline *shape, const float tile[2]) {
    if (shape->count < 3 || glms_vec3_norm(limn_winding_area(shape->corners, shape->count)) < 0.01F)
        return;
    for (size_t i = 0; i < shape->count; i++) {
        const vec3s point = shape->corners[i];
        for (int k = 0; k < 3; k++)
            limn_put_f32(&o->corners, point.raw[k]);
        for (int axis = 0; axis < 2; axis++)
            limn_put_f32(
                &o->corners,
                glm_clamp_zo(limn_bsp_side(pattern_plane(o, axis, tile[axis]), point) / o->tile));
        limn_put_f32(&o->corners, brightness_at(o, point));
        LIMN_PUT_U32S(&o->corners, i + 1 == shape->count);
    }
    o->corner_count += shape->count;
}

/* Some engines clamp a sprite's texture, so each polygon keeps within one tile of the pattern. */
static bool put_tiles(overlay *o, const outline *shape, int axis, float tile[2]) {
    if (axis == 2) {
        put_polygon(o, shape, tile);
        return true;
    }
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (size_t i = 0; i < shape->count; i++) {
        const float tiles = limn_bsp_side(pattern_plane(o, axis, 0), shape->corners[i]) / o->tile;
        low = glm_min(low, floorf(tiles));
        high = glm_max(high, ceilf(tiles));
    }
    for (int step = 0; (float)step < high - low; step++) {
        if (o->corner_count > MAX_CORNERS)
            break;
        outline strip = *shape;
        tile[axis] = low + (float)step;
        clip(&strip, pattern_plane(o, axis, tile[axis]), 1);
        clip(&strip, pattern_plane(o, axis, tile[axis] + 1), -1);
        if (!limn_bsp_spend(&o->level.bsp, 8) || !put_tiles(o, &strip, axis + 1, tile))
            return false;
    }
    return o->corner_count <= MAX_CORNERS ||
           limn_bsp_fail(&o->level.bsp, "its caustics need more than %d corners; raise their scale",
                         MAX_CORNERS);
}

static bool put_piece(overlay *o) {
    const limn_piece *piece = o->piece;
    const limn_surface *surface = piece->surface;
    /* The polygons cannot follow a door, nor keep out of a grating's holes. */
    if (piece->level == LIMN_DRY || surface->brush->moves ||
        limn_brush_is_blended(surface->brush) ||
        limn_bsp_texture_name(&o->level.bsp, surface->face)[0] == '{')
        return true;
    if (piece->corner_count > MAX_POLYGON - CUTS - 1)
        return limn_bsp_fail(&o->level.bsp, "a face under water has more than %d corners",
                             MAX_POLYGON - CUTS - 1);
    outline wet = {.count = piece->corner_count};
    for (size_t i = 0; i < wet.count; i++)
        wet.corners[i] =
            glms_vec3_add(piece->corners[i], glms_vec3_scale(surface->face->normal, LIFT));
    clip(&wet, (limn_bsp_plane){limn_xyz(0, 0, 1), piece->level}, -1);
    /* Light is blended between corners, so the shallows, where it fades in, need their own. */
    const limn_bsp_plane shallows = {limn_xyz(0, 0, 1), piece->level - SHALLOWS};
    outline deep = wet;
    clip(&deep, shallows, -1);
    clip(&wet, shallows, 1);
    const bool is_level = fabsf(surface->face->normal.z) > 0.9999F;
    return put_tiles(o, &deep, 0, (float[2]){0}) &&
           ((is_level && deep.count > 0) || put_tiles(o, &wet, 0, (float[2]){0}));
}

static bool put_pieces(overlay *o, limn_layer *caustics, limn_error *error) {
    limn_compiled *compiled =
        limn_layer_clear(caustics, "texture", error) && limn_layer_clear(caustics, "depth", error)
            ? limn_layer_compile(caustics, error)
            : NULL;
    if (!compiled)
        return false;
    o->machine = limn_layer_update(caustics, compiled, &o->moment);
    o->machine.sample = read_white;
    o->stage = compiled->program->stages[LIMN_STAGE_SURFACE];
    o->tile = TILE * glm_max(limn_setting_of(caustics, "scale")[0], 0.02F);
    for (size_t i = 0; i < o->level.piece_count; i++) {
        o->piece = &o->level.pieces[i];
        if (!put_piece(o))
            return false;
    }
    return o->corner_count > 0 ||
           limn_bsp_fail(&o->level.bsp, "nothing in the map is under water, so it has no caustics");
}

bool limn_encode_overlay(limn_text *file, const char *map_path, const limn_layer *caustics,
                         limn_error *error) {
    size_t size = 0;
    uint8_t *bytes = limn_file_read(map_path, &size, error);
    limn_layer *copy = bytes ? limn_layer_copy(caustics, error) : NULL;
    overlay *o = copy ? limn_alloc(1, sizeof *o, error) : NULL;
    bool ok = o && limn_level_open(&o->level, map_path, (limn_bytes){bytes, size}, error) &&
              put_pieces(o, copy, error);
    if (ok) {
        limn_text_add(file, "LIMC");
        LIMN_PUT_U32S(file, 1);
        limn_put_f32(file, limn_setting_of(caustics, "speed")[0] / (float)LIMN_CAUSTICS_LOOP);
        LIMN_PUT_U32S(file, (uint32_t)o->corner_count);
        limn_text_append(file, o->corners.bytes, o->corners.length);
        ok = !(file->failed || o->corners.failed) || limn_fail_memory(error);
    }
    if (o) {
        limn_level_close(&o->level);
        limn_text_free(&o->corners);
    }
    free(o);
    limn_layer_release(copy);
    free(bytes);
    return ok;
}
