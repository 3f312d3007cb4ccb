/* The material of a map's water: limn's own, with the colour and brightness of the game's. */
#include "import/bsp/reader.h"

static vec3s mean_color(const limn_texture *texture) {
    const uint8_t *texels = texture->pixels;
    const size_t count = (size_t)texture->width * (size_t)texture->height;
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < count * 4; i += 4)
        sum = glms_vec3_add(sum, limn_xyz(texels[i], texels[i + 1], texels[i + 2]));
    return glms_vec3_adds(limn_linear_color(glms_vec3_divs(sum, 255.0F * (float)count).raw),
                          0.001F);
}

/* The water takes the texture's hue. */
static bool tint_water(limn_map_reader *reader, uint32_t texture, limn_material *material) {
    const limn_skin *skin = limn_map_skin(reader, texture);
    if (!skin || skin->frame_count != 1)
        return skin != NULL;
    const vec3s mean = mean_color(skin->color);
    const float strongest = glms_vec3_max(mean);
    const vec3s deep = glms_vec3_scale(mean, glm_clamp(strongest, 0.03F, 0.15F) / strongest);
    return limn_material_set(material, "water.color", deep.raw, 3, reader->error);
}

/* Quake lays one colour over the picture. Half-Life has a fog, which is in the texture's palette.
 */
static bool set_veil(limn_map_reader *reader, const limn_finish_key *key, limn_layer *layer) {
    const limn_bytes palette = reader->bsp->textures[key->texture].colors;
    vec4s veil =
        key->kind == LIMN_SURFACE_SLIME ? (vec4s){{0, 25, 5, 150}} : (vec4s){{130, 80, 50, 128}};
    if (reader->bsp->goldsrc) {
        const char *name = reader->bsp->textures[key->texture].name;
        if (palette.size < 15 || (name[0] != '!' && !limn_starts_with(name, "water")))
            return true;
        veil = (vec4s){{palette.at[9], palette.at[10], palette.at[11], 255}};
        if (!limn_layer_set_float(layer, "murk", palette.at[12] * 0.000025F / LIMN_BSP_METRES,
                                  reader->error))
            return false;
    }
    veil = glms_vec4_divs(veil, 255);
    limn_put3(veil.raw, limn_linear_color(veil.raw));
    return limn_layer_set(layer, "veil", veil.raw, 4, reader->error);
}

static float opacity_of(const limn_bsp *bsp, const limn_finish_key *key) {
    if (key->mode != LIMN_MODE_OPAQUE || bsp->goldsrc)
        return key->mode == LIMN_MODE_OPAQUE ? 1 : key->opacity;
    float opacity = 1;
    limn_bsp_numbers(bsp->entities, limn_bsp_world_key(bsp, "_wateralpha"), &opacity, 1);
    if (key->kind == LIMN_SURFACE_SLIME)
        limn_bsp_numbers(bsp->entities, limn_bsp_world_key(bsp, "_slimealpha"), &opacity, 1);
    return glm_clamp_zo(opacity);
}

static bool match_game(limn_map_reader *reader, const limn_finish_key *key,
                       limn_material *material) {
    limn_error *error = reader->error;
    const limn_skin *skin = &reader->skins[key->texture];
    if (skin->frame_count != 1)
        return true;
    const bool adds = key->mode == LIMN_MODE_ADDED;
    limn_layer *layer = limn_material_add_built_in(material, "map_water", error);
    const float opacity = opacity_of(reader->bsp, key);
    if (!layer || (opacity != 1 && !limn_layer_set_float(layer, "opacity", opacity, error)) ||
        !limn_layer_set_float(layer, "adds", adds, error) ||
        !limn_layer_set_float(layer, "lit", key->style_count > 0, error) ||
        !set_veil(reader, key, layer))
        return false;
    if (key->mode == LIMN_MODE_COLOR)
        return limn_layer_set(layer, "mean", limn_linear_color(key->color).raw, 3, error) &&
               limn_layer_set_float(layer, "pattern", 0, error);
    return limn_layer_set(layer, "mean", mean_color(skin->color).raw, 3, error) &&
           limn_layer_set_map(layer, "paint", &(limn_map){.texture = skin->color}, error);
}

bool limn_map_set_up_water(limn_map_reader *reader, const limn_finish_key *key,
                           limn_material *material) {
    /* A puddle must be murky to be seen at all, while a lake's bed should still show. */
    const float clarity = glm_clamp(key->depth * LIMN_BSP_METRES * 3.5F, 1.5F, 10) *
                          (key->kind == LIMN_SURFACE_SLIME ? 0.4F : 1) *
                          (key->mode == LIMN_MODE_OPAQUE ? 1 : 2 - glm_min(key->opacity, 1));
    /* Maps have no wind and little to reflect, so waves and reflections are exaggerated. */
    const struct {
        const char *name;
        float value;
    } settings[] = {{"clarity", clarity},
                    {"foam", 0},
                    {"steps", 4},
                    {"keep_level", 1},
                    {"chop", 2.5F},
                    {"reflection", 2},
                    {"own_light", key->style_count
                                      ? 0.02F
                                      : limn_srgb_decode(glm_max(reader->water_light, 0.3F))}};
    if (key->style_count > 0 && !limn_map_add_lightmap(reader, key, material))
        return false;
    limn_layer *layer = limn_material_add_built_in(material, "water", reader->error);
    bool ok = layer != NULL;
    for (size_t i = 0; ok && i < LIMN_COUNT(settings); i++)
        ok = limn_layer_set_float(layer, settings[i].name, settings[i].value, reader->error);
    return ok && (key->texture == LIMN_NO_TEXTURE || (tint_water(reader, key->texture, material) &&
                                                      match_game(reader, key, material)));
}
