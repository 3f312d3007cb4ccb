/* A map's materials, one for each texture, set of light styles and way of being drawn. */
#include "base/text.h"
#include "import/bsp/reader.h"
#include "import/clamp.h"

bool limn_map_add_frames(limn_material *material, const int grid[2], int count, float fps,
                         limn_error *error) {
    if (!material->look.blend)
        material->look.blend = LIMN_BLEND_OPAQUE;
    limn_layer *layer = limn_material_add_built_in(material, "sprite", error);
    const float cells[2] = {(float)grid[0], (float)grid[1]};
    return layer && limn_layer_set(layer, "grid", cells, 2, error) &&
           limn_layer_set_float(layer, "last", (float)count, error) &&
           limn_layer_set_clamped(layer, "fps", &fps, 1, error);
}

static bool add_scroll(limn_map_reader *reader, const limn_finish_key *key,
                       limn_material *material) {
    limn_layer *layer = limn_material_add_built_in(material, "slide", reader->error);
    const float speed = key->scroll / (float)limn_map_texture_size(reader, key->texture, 0);
    return layer && limn_layer_set_clamped(layer, "speed", (limn_vec2){speed, 0}, 2, reader->error);
}

static bool add_texture(limn_map_reader *reader, const limn_finish_key *key,
                        limn_material *material) {
    limn_error *error = reader->error;
    const limn_skin *skin = limn_map_skin(reader, key->texture);
    if (!skin)
        return false;
    if (skin->has_holes && !material->look.blend)
        material->look.blend = LIMN_BLEND_CUTOUT;
    return limn_material_set_texture(material, "albedo", skin->color, error) &&
           (!skin->has_holes || limn_material_set_float(material, "alpha_cutoff", 0.25F, error)) &&
           (!skin->glow || limn_material_set_texture(material, "emission", skin->glow, error)) &&
           (key->scroll == 0 || add_scroll(reader, key, material)) &&
           (skin->frame_count < 2 || limn_map_add_frames(material, skin->grid, skin->frame_count,
                                                         reader->bsp->goldsrc ? 10 : 5, error));
}

static bool set_blend(const limn_finish_key *key, limn_material *material, limn_error *error) {
    if (key->mode == LIMN_MODE_OPAQUE || (key->mode == LIMN_MODE_BLENDED && key->opacity == 1))
        return true;
    const bool adds = key->mode == LIMN_MODE_ADDED || key->mode == LIMN_MODE_GLOW;
    material->look.blend = adds ? LIMN_BLEND_ADD : LIMN_BLEND_ALPHA;
    return limn_material_set_float(material, "alpha", glm_min(key->opacity, 1), error);
}

static bool set_up_wall(limn_map_reader *reader, const limn_finish_key *key,
                        limn_material *material) {
    limn_error *error = reader->error;
    material->look.unlit = key->style_count > 0 ? LIMN_OFF : LIMN_ON;
    material->look.caustics = key->wet ? LIMN_AUTO : LIMN_OFF;
    if (!set_blend(key, material, error))
        return false;
    if (key->mode == LIMN_MODE_COLOR)
        return limn_material_set(material, "albedo", limn_linear_color(key->color).raw, 3, error);
    return add_texture(reader, key, material) &&
           (key->style_count == 0 || (limn_material_set_float(material, "specular", 0, error) &&
                                      limn_map_add_lightmap(reader, key, material)));
}

/* The games' own way with a liquid: its texture, unlit and wobbling. */
static bool set_up_warped(limn_map_reader *reader, const limn_finish_key *key,
                          limn_material *material) {
    material->look.unlit = LIMN_ON;
    material->look.double_sided = LIMN_ON;
    return set_blend(key, material, reader->error) &&
           limn_material_add_built_in(material, "turbulence", reader->error) &&
           add_texture(reader, key, material);
}

static bool set_up_sky(limn_map_reader *reader, const limn_finish_key *key,
                       limn_material *material) {
    material->look.unlit = LIMN_ON;
    material->look.shadows = LIMN_OFF;
    return limn_map_set_up_sky(reader, key->texture, material);
}

/* Quake's ports read "density red green blue" from the world. */
static bool add_fog(limn_map_reader *reader, limn_material *material, bool is_sky) {
    const limn_bsp_entity *world = reader->bsp->entities;
    float fog[4] = {0, 0.3F, 0.3F, 0.3F};
    limn_bsp_numbers(world, limn_bsp_world_key(reader->bsp, "_fog"), fog, 4);
    if (reader->bsp->goldsrc || fog[0] <= 0)
        return true;
    const float density = fog[0] / (64 * LIMN_BSP_METRES);
    const float sky = limn_bsp_number(world, limn_bsp_world_key(reader->bsp, "_skyfog"), 0.5F);
    const vec3s color = limn_linear_color(glms_vec3_clamp(limn_v3(fog + 1), 0, 1).raw);
    limn_layer *layer = limn_material_add_built_in(material, "quake_fog", reader->error);
    return layer && limn_layer_set_clamped(layer, "density", &density, 1, reader->error) &&
           limn_layer_set(layer, "color", color.raw, 3, reader->error) &&
           (!is_sky || limn_layer_set_clamped(layer, "cover", &sky, 1, reader->error));
}

static bool add_srgb_blend(limn_material *material, limn_error *error) {
    const bool adds = material->look.blend == LIMN_BLEND_ADD;
    if (material->look.unlit != LIMN_ON || !(adds || material->look.blend == LIMN_BLEND_ALPHA))
        return true;
    limn_layer *layer = limn_material_add_built_in(material, "srgb_blend", error);
    return layer && limn_layer_set_float(layer, "adds", adds, error);
}

bool limn_map_finish_material(limn_map_reader *reader, limn_material *material, bool is_sky) {
    return add_srgb_blend(material, reader->error) && add_fog(reader, material, is_sky) &&
           limn_import_material(reader->import, material);
}

static limn_material *find_material(limn_map_reader *reader, const limn_finish_key *key) {
    static bool (*const set_up[])(limn_map_reader *, const limn_finish_key *,
                                  limn_material *) = {[LIMN_SURFACE_WALL] = set_up_wall,
                                                      [LIMN_SURFACE_SKY] = set_up_sky,
                                                      [LIMN_SURFACE_WATER] = limn_map_set_up_water,
                                                      [LIMN_SURFACE_SLIME] = limn_map_set_up_water,
                                                      [LIMN_SURFACE_MURK] = set_up_warped,
                                                      [LIMN_SURFACE_GLOW] = set_up_warped};
    limn_material *material = limn_table_find(&reader->materials, key, sizeof *key);
    if (material)
        return material;
    const char *name =
        key->texture == LIMN_NO_TEXTURE ? "water" : reader->bsp->textures[key->texture].name;
    if (!limn_bsp_spend(reader->bsp, 4096))
        return NULL;
    material =
        limn_material_create(reader->scene->library, *name ? name : "unnamed", reader->error);
    const bool ok = material && set_up[key->kind](reader, key, material) &&
                    limn_map_finish_material(reader, material, key->kind == LIMN_SURFACE_SKY) &&
                    limn_table_store(&reader->materials, key, sizeof *key, material, reader->error);
    limn_material_release(material); /* the document keeps it */
    return ok ? material : NULL;
}

/* Half-Life draws both faces of an entity's liquid, from either side. Added, that can pass 1. */
static float opacity_of(const limn_bsp *bsp, const limn_surface *surface) {
    const limn_brush *brush = surface->brush;
    if (!bsp->goldsrc || !brush->has_underside || surface->kind == LIMN_SURFACE_WALL)
        return brush->opacity;
    const bool adds = brush->mode == LIMN_MODE_ADDED;
    return brush->opacity * (adds ? 2 : 2 - brush->opacity);
}

limn_material *limn_map_material(limn_map_reader *reader, const limn_surface *surface, bool wet) {
    const limn_brush *brush = surface->brush;
    limn_finish_key key = {.texture = reader->shown[surface - reader->level.surfaces],
                           .kind = (uint8_t)surface->kind,
                           .wet = wet};
    if (limn_brush_is_blended(brush) && surface->kind != LIMN_SURFACE_SKY) {
        key.mode = (uint8_t)brush->mode;
        key.opacity = opacity_of(reader->bsp, surface);
    }
    key.depth = surface->depth;
    if (key.mode == LIMN_MODE_COLOR)
        limn_put3(key.color, brush->color);
    if (limn_starts_with(limn_bsp_texture_name(reader->bsp, surface->face), "scroll"))
        key.scroll = brush->scroll;
    if (limn_surface_is_lit(reader->bsp, surface)) {
        const limn_patch *patch = &reader->patches[surface->face - reader->bsp->faces];
        key.style_count = (uint8_t)patch->light.style_count;
        memcpy(key.styles, patch->light.styles, sizeof key.styles);
    }
    return find_material(reader, &key);
}

limn_material *limn_map_plain_water(limn_map_reader *reader, const limn_cell *cell) {
    return find_material(reader, &(limn_finish_key){.texture = LIMN_NO_TEXTURE,
                                                    .kind = LIMN_SURFACE_WATER,
                                                    .depth = cell->depth});
}
