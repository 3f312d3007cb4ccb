/* A map's materials, one for each texture, set of light styles and way of being drawn. */
#include "base/text.h"
#include "import/bsp/reader.h"
#include "import/clamp.h"

#define NO_TEXTURE UINT32_MAX

static vec3s linear_color(const float *srgb) {
    return limn_xyz(limn_srgb_decode(srgb[0]), limn_srgb_decode(srgb[1]),
                    limn_srgb_decode(srgb[2]));
}

static bool add_frames(limn_map_reader *reader, const limn_skin *skin, limn_material *material) {
    limn_error *error = reader->error;
    if (!material->look.blend)
        material->look.blend = LIMN_BLEND_OPAQUE;
    limn_layer *layer = limn_material_add_built_in(material, "sprite", error);
    const float grid[2] = {(float)skin->grid[0], (float)skin->grid[1]};
    return layer && limn_layer_set(layer, "grid", grid, 2, error) &&
           limn_layer_set_float(layer, "last", (float)skin->frame_count, error) &&
           limn_layer_set_float(layer, "fps", reader->bsp->goldsrc ? 10 : 5, error);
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
           (skin->frame_count < 2 || add_frames(reader, skin, material));
}

static bool set_blend(const limn_finish_key *key, limn_material *material, limn_error *error) {
    if (key->mode == LIMN_MODE_OPAQUE || (key->mode == LIMN_MODE_BLENDED && key->opacity == 1))
        return true;
    const bool adds = key->mode == LIMN_MODE_ADDED || key->mode == LIMN_MODE_GLOW;
    material->look.blend = adds ? LIMN_BLEND_ADD : LIMN_BLEND_ALPHA;
    return limn_material_set_float(material, "alpha", key->opacity, error);
}

static bool set_up_wall(limn_map_reader *reader, const limn_finish_key *key,
                        limn_material *material) {
    limn_error *error = reader->error;
    material->look.unlit = key->style_count > 0 ? LIMN_OFF : LIMN_ON;
    material->look.caustics = key->wet ? LIMN_AUTO : LIMN_OFF;
    if (!set_blend(key, material, error))
        return false;
    if (key->mode == LIMN_MODE_COLOR)
        return limn_material_set(material, "albedo", linear_color(key->color).raw, 3, error);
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

static vec3s mean_color(const limn_texture *texture) {
    const uint8_t *texels = texture->pixels;
    const size_t count = (size_t)texture->width * (size_t)texture->height;
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < count * 4; i += 4)
        sum = glms_vec3_add(sum, limn_xyz(texels[i], texels[i + 1], texels[i + 2]));
    return glms_vec3_adds(linear_color(glms_vec3_divs(sum, 255.0F * (float)count).raw), 0.001F);
}

/* The water takes the texture's hue, and the texture mottles its depths. */
static bool tint_water(limn_map_reader *reader, uint32_t texture, limn_material *material) {
    const limn_skin *skin = limn_map_skin(reader, texture);
    if (!skin || skin->frame_count != 1)
        return skin != NULL;
    const vec3s mean = mean_color(skin->color);
    const float strongest = glms_vec3_max(mean);
    const vec3s deep = glms_vec3_scale(mean, glm_clamp(strongest, 0.06F, 0.15F) / strongest);
    return limn_material_set(material, "water.color", deep.raw, 3, reader->error) &&
           limn_material_set(material, "albedo", glms_vec3_div(glms_vec3_one(), mean).raw, 3,
                             reader->error) &&
           limn_material_set_texture(material, "albedo", skin->color, reader->error) &&
           limn_material_add_built_in(material, "turbulence", reader->error);
}

static bool set_up_water(limn_map_reader *reader, const limn_finish_key *key,
                         limn_material *material) {
    /* A puddle must be murky to be seen at all, while a lake's bed should still show. */
    const float clarity = glm_clamp(key->depth * LIMN_BSP_METRES * 3.5F, 1.5F, 10) *
                          (key->kind == LIMN_SURFACE_SLIME ? 0.4F : 1) *
                          (key->mode == LIMN_MODE_OPAQUE ? 1 : 2 - key->opacity);
    /* Maps have no wind and little to reflect, so waves and reflections are exaggerated. */
    const struct {
        const char *name;
        float value;
    } settings[] = {{"clarity", clarity},
                    {"foam", 0},
                    {"chop", 2.5F},
                    {"reflection", 2.5F},
                    {"own_light", glm_max(reader->water_light, 0.4F)}};
    limn_layer *layer = limn_material_add_built_in(material, "water", reader->error);
    bool ok = layer != NULL;
    for (size_t i = 0; ok && i < LIMN_COUNT(settings); i++)
        ok = limn_layer_set_float(layer, settings[i].name, settings[i].value, reader->error);
    return ok && (key->texture == NO_TEXTURE || tint_water(reader, key->texture, material));
}

static bool set_up_sky(limn_map_reader *reader, const limn_finish_key *key,
                       limn_material *material) {
    material->look.unlit = LIMN_ON;
    material->look.shadows = LIMN_OFF;
    return limn_map_set_up_sky(reader, key->texture, material);
}

static limn_material *find_material(limn_map_reader *reader, const limn_finish_key *key) {
    static bool (*const set_up[])(limn_map_reader *, const limn_finish_key *, limn_material *) = {
        [LIMN_SURFACE_WALL] = set_up_wall,   [LIMN_SURFACE_SKY] = set_up_sky,
        [LIMN_SURFACE_WATER] = set_up_water, [LIMN_SURFACE_SLIME] = set_up_water,
        [LIMN_SURFACE_MURK] = set_up_warped, [LIMN_SURFACE_GLOW] = set_up_warped};
    limn_material *material = limn_table_find(&reader->materials, key, sizeof *key);
    if (material)
        return material;
    const char *name =
        key->texture == NO_TEXTURE ? "water" : reader->bsp->textures[key->texture].name;
    if (!limn_bsp_spend(reader->bsp, 4096))
        return NULL;
    material =
        limn_material_create(reader->scene->library, *name ? name : "unnamed", reader->error);
    const bool ok = material && set_up[key->kind](reader, key, material) &&
                    limn_import_material(reader->import, material) &&
                    limn_table_store(&reader->materials, key, sizeof *key, material, reader->error);
    limn_material_release(material); /* the document keeps it */
    return ok ? material : NULL;
}

limn_material *limn_map_material(limn_map_reader *reader, const limn_surface *surface, bool wet) {
    const limn_brush *brush = surface->brush;
    limn_finish_key key = {
        .texture = surface->face->mapping->texture, .kind = (uint8_t)surface->kind, .wet = wet};
    if (limn_brush_is_blended(brush) && surface->kind != LIMN_SURFACE_SKY) {
        key.mode = (uint8_t)brush->mode;
        key.opacity = brush->opacity;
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
    return find_material(reader, &(limn_finish_key){.texture = NO_TEXTURE,
                                                    .kind = LIMN_SURFACE_WATER,
                                                    .depth = cell->depth});
}
