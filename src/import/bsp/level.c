/* Places a map's brush entities, and decides what each face is. */
#include "import/bsp/level.h"

#include <stdlib.h>

#include "base/text.h"

/* A pattern that ends in '*' matches whatever starts with the rest of it. */
static bool matches(const char *const *patterns, const char *name) {
    for (; *patterns; patterns++) {
        const size_t last = strlen(*patterns) - 1;
        if (strncmp(name, *patterns, (*patterns)[last] == '*' ? last : last + 2) == 0)
            return true;
    }
    return false;
}

static const char *const unseen_classes[] = {
    "trigger_*",           "game_zone_player",     "env_bubbles",
    "func_ladder",         "func_friction",        "func_monsterclip",
    "func_clip",           "func_mortar_field",    "func_tankcontrols",
    "func_traincontrols",  "func_vehiclecontrols", "func_buyzone",
    "func_bomb_target",    "func_escapezone",      "func_hostage_rescue",
    "func_vip_safetyzone", "func_episodegate",     NULL};
static const char *const still_classes[] = {"func_wall", "func_illusionary", "func_detail*",
                                            "func_conveyor", NULL};
static const char *const unseen_textures[] = {
    "aaatrigger",   "trigger",    "clip",      "null",        "hint",         "skip",
    "origin",       "bevel",      "solidhint", "boundingbox", "contentwater", "contentempty",
    "contentsolid", "contentsky", "hintskip",  NULL};

bool limn_brush_is_blended(const limn_brush *brush) {
    return brush->mode != LIMN_MODE_OPAQUE && brush->mode != LIMN_MODE_CUTOUT;
}

limn_render_mode limn_entity_render_mode(const limn_bsp_entity *entity) {
    const int mode = (int)limn_bsp_number(entity, "rendermode", 0);
    return mode >= 0 && mode <= LIMN_MODE_ADDED ? (limn_render_mode)mode : LIMN_MODE_OPAQUE;
}

static void read_appearance(const limn_bsp_entity *entity, limn_brush *brush) {
    brush->mode = limn_entity_render_mode(entity);
    const float amount =
        limn_bsp_number(entity, "renderamt", limn_brush_is_blended(brush) ? 0 : 255);
    brush->opacity = brush->mode == LIMN_MODE_OPAQUE ? 1 : glm_clamp_zo(amount / 255);
    const vec3s color = glms_vec3_clamp(limn_bsp_vector(entity, "rendercolor"), 0, 255);
    brush->color = glms_vec3_divs(color, 255);
    brush->scroll = (256 * color.y + color.z) / (color.x > 0 ? -16.0F : 16.0F);
    /* The game packs a conveyor's speed into its colour when it starts. */
    if (strcmp(limn_bsp_value(entity, "classname"), "func_conveyor") == 0) {
        const float speed = limn_bsp_number(entity, "speed", 0);
        brush->scroll = speed != 0 ? speed : brush->scroll != 0 ? brush->scroll : 100;
    }
}

/* Quake's engines and their later ports have only an opacity, where 0 means the default. */
static void read_quake_appearance(const limn_bsp_entity *entity, limn_brush *brush) {
    const float alpha = limn_bsp_number(entity, "alpha", 0);
    if (alpha > 0 && alpha < 1) {
        brush->mode = LIMN_MODE_BLENDED;
        brush->opacity = alpha;
    }
}

/* Stored bounds are a unit out in Quake, so the faces are measured. */
static bool measure(limn_bsp *bsp, limn_brush *brush) {
    brush->box = limn_box_empty();
    for (size_t i = 0; i < brush->model->face_count; i++) {
        const limn_bsp_face *face = &bsp->faces[brush->model->first_face + i];
        if (!limn_bsp_spend(bsp, 64 + (uint64_t)face->corner_count * 16))
            return false;
        const limn_box box = limn_box_around(face->corners, face->corner_count);
        limn_box_merge(&brush->box, &box);
    }
    const limn_box *stored = &brush->model->box;
    for (int i = 0; i < 3; i++) {
        if (stored->min[i] < brush->box.min[i] - 1)
            brush->box.min[i] = stored->min[i];
        if (stored->max[i] > brush->box.max[i] + 1)
            brush->box.max[i] = stored->max[i];
    }
    return true;
}

static bool has_underside(const limn_bsp *bsp, const limn_brush *brush) {
    const limn_bsp_face *faces = &bsp->faces[brush->model->first_face];
    for (size_t i = 0; i < brush->model->face_count; i++)
        if (faces[i].corner_count > 0 && faces[i].normal.z < -0.99F &&
            faces[i].corners[0].z >= brush->box.max[2] - 1)
            return true;
    return false;
}

static bool add_brush(limn_level *level, size_t index) {
    limn_bsp *bsp = &level->bsp;
    const limn_bsp_entity *entity = &bsp->entities[index];
    const char *model = limn_bsp_value(entity, "model");
    const char *class_name = limn_bsp_value(entity, "classname");
    const unsigned long number = model[0] == '*' ? strtoul(model + 1, NULL, 10) : 0;
    if (number == 0)
        return true;
    if (number >= bsp->model_count)
        return limn_bsp_fail(bsp, "entity %zu names model %lu, but the map has only %zu", index,
                             number, bsp->model_count);
    limn_brush *brush = &level->brushes[level->brush_count++];
    *brush = (limn_brush){.model = &bsp->models[number],
                          .origin = limn_bsp_vector(entity, "origin"),
                          .turn = GLMS_MAT3_IDENTITY_INIT,
                          .opacity = 1};
    (bsp->goldsrc ? read_appearance : read_quake_appearance)(entity, brush);
    const bool is_func_water = strcmp(class_name, "func_water") == 0;
    const limn_contents skin =
        limn_bsp_contents((int)limn_bsp_number(entity, "skin", is_func_water ? LIMN_BSP_WATER : 0));
    brush->contents = limn_bsp_is_liquid(skin) ? skin : LIMN_BSP_EMPTY;
    brush->is_water_entity = is_func_water && limn_bsp_is_liquid(skin);
    brush->moves = !matches(still_classes, class_name);
    brush->hidden = brush->opacity == 0 || matches(unseen_classes, class_name);
    if (!limn_brush_spawn(bsp, entity, brush) || !measure(bsp, brush))
        return false;
    brush->has_underside = has_underside(bsp, brush);
    return true;
}

static bool find_brushes(limn_level *level) {
    limn_bsp *bsp = &level->bsp;
    if (!(level->brushes = limn_bsp_alloc(bsp, bsp->entity_count + 1, sizeof *level->brushes)))
        return false;
    level->brushes[level->brush_count++] = (limn_brush){.model = bsp->models,
                                                        .turn = GLMS_MAT3_IDENTITY_INIT,
                                                        .contents = LIMN_BSP_EMPTY,
                                                        .opacity = 1};
    bool ok = measure(bsp, level->brushes);
    for (size_t i = 0; ok && i < bsp->entity_count; i++)
        ok = add_brush(level, i);
    return ok;
}

/* Half-Life also warps textures named "water...", but on a plain entity that may be a water tank.
 */
static bool has_liquid_name(const limn_level *level, const limn_brush *brush, const char *name) {
    const bool may_hold_liquid = brush == level->brushes || limn_bsp_is_liquid(brush->contents);
    return name[0] == '!' || name[0] == '*' ||
           (level->bsp.goldsrc && may_hold_liquid &&
            (limn_starts_with(name, "water") || limn_starts_with(name, "laser")));
}

static limn_contents contents_beside(const limn_bsp *bsp, const limn_surface *surface, float side) {
    const limn_bsp_face *face = surface->face;
    const vec3s point = glms_vec3_add(limn_winding_center(face->corners, face->corner_count),
                                      glms_vec3_scale(face->normal, side * 0.25F));
    return limn_bsp_contents_at(bsp, surface->brush->model->root, point);
}

/* Compilers write a liquid's faces twice, once for each side. The outer one is kept, to be drawn
 * from both. False for a face that is left out. */
static bool classify_liquid(const limn_level *level, limn_surface *surface) {
    const limn_bsp *bsp = &level->bsp;
    const limn_brush *brush = surface->brush;
    const bool in_world = brush == level->brushes;
    const char *name = limn_bsp_texture_name(bsp, surface->face);
    const limn_contents front = contents_beside(bsp, surface, 1);
    const limn_contents back = contents_beside(bsp, surface, -1);
    const bool lining = in_world && back == LIMN_BSP_SOLID;
    if (!in_world && bsp->goldsrc) {
        const float above_base = surface->face->corners[0].z - brush->box.min[2];
        const bool has_depth = brush->box.max[2] > brush->box.min[2];
        if (surface->face->normal.z < 0.99F || (has_depth && above_base <= 0))
            return false;
    } else if (limn_bsp_is_liquid(front) && front < back && !lining) {
        return false;
    }
    const limn_contents inside = limn_bsp_is_liquid(brush->contents) ? brush->contents : back;
    if (inside == LIMN_BSP_LAVA || strstr(name, "lava") || strstr(name, "tele") ||
        limn_starts_with(name, "laser"))
        surface->kind = LIMN_SURFACE_GLOW;
    else if (lining)
        surface->kind = LIMN_SURFACE_MURK;
    else
        surface->kind = inside == LIMN_BSP_SLIME ? LIMN_SURFACE_SLIME : LIMN_SURFACE_WATER;
    return strstr(name, "skip") == NULL;
}

/* A wall that a compiler has lit and listed is drawn by the games, whatever its texture is called.
 */
static bool classify(const limn_level *level, limn_surface *surface, bool is_listed) {
    const char *name = limn_bsp_texture_name(&level->bsp, surface->face);
    const bool is_wall = is_listed && surface->brush == level->brushes && surface->face->light >= 0;
    if (surface->face->corner_count < 3 || (!is_wall && matches(unseen_textures, name)))
        return false;
    if (surface->brush->is_water_entity || has_liquid_name(level, surface->brush, name))
        return classify_liquid(level, surface);
    const bool is_sky = limn_starts_with(name, "sky") &&
                        (surface->face->mapping->special || surface->face->light < 0);
    surface->kind = is_sky ? LIMN_SURFACE_SKY : LIMN_SURFACE_WALL;
    return true;
}

static bool find_surfaces(limn_level *level) {
    size_t most = 0;
    for (size_t i = 0; i < level->brush_count; i++)
        most += level->brushes[i].model->face_count;
    bool *listed = limn_bsp_alloc(&level->bsp, level->bsp.face_count, sizeof *listed);
    if (!listed || !(level->surfaces = limn_bsp_alloc(&level->bsp, most, sizeof *level->surfaces)))
        return false;
    for (size_t i = 0; i < level->bsp.mark_count; i++)
        listed[level->bsp.marks[i]] = true;
    for (size_t b = 0; b < level->brush_count; b++) {
        const limn_brush *brush = &level->brushes[b];
        for (size_t i = 0; !brush->hidden && i < brush->model->face_count; i++) {
            const limn_bsp_face *face = &level->bsp.faces[brush->model->first_face + i];
            const limn_box box = limn_box_around(face->corners, face->corner_count);
            limn_surface surface = {face, brush, .box = limn_brush_place_box(brush, box)};
            if (classify(level, &surface, listed[face - level->bsp.faces]))
                level->surfaces[level->surface_count++] = surface;
        }
    }
    return true;
}

bool limn_surface_is_see_through(const limn_surface *surface) {
    return surface->kind == LIMN_SURFACE_WATER || surface->kind == LIMN_SURFACE_SLIME;
}

bool limn_surface_is_pool(const limn_surface *surface) {
    return (limn_surface_is_see_through(surface) || surface->kind == LIMN_SURFACE_GLOW) &&
           surface->face->normal.z > 0.99F;
}

bool limn_level_open(limn_level *level, const char *path, limn_bytes file, limn_error *error) {
    *level = (limn_level){0};
    return limn_bsp_open(&level->bsp, path, file, error) && find_brushes(level) &&
           find_surfaces(level) && limn_level_find_liquids(level) && limn_level_cut_pieces(level);
}

void limn_level_close(limn_level *level) {
    free(level->cells);
    free(level->pieces);
    limn_bsp_close(&level->bsp);
}
