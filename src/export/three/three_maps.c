/* The maps of a game's own three.js material. three.js reads them as usual, unless the stack warps
 * or filters them: the base then has stand-ins, whose reads targets/three/game_maps.glsl makes. */
#include "export/exporter.h"

static const struct {
    const char *map;
    const char *factor; /* that would hide the game's own, if it were given too; or NULL */
} game_maps[] = {{"albedo_map", NULL},         {"alpha_map", NULL},
                 {"normal_map", NULL},         {"roughness_map", NULL},
                 {"metallic_map", "metallic"}, {"emission_map", "emission"}};

static const limn_param *param_of(const limn_layer *base, const char *name) {
    return limn_effect_find_param(base->effect, name, NULL);
}

static bool has_maps(const limn_layer *base) {
    for (size_t i = 0; i < base->effect->param_count; i++)
        if (base->maps[i].texture)
            return true;
    return false;
}

/* A bit for each channel whose reads an effect changes. */
static unsigned reread_channels(limn_exporter *exporter, const limn_material *material) {
    unsigned channels = 0;
    for (size_t i = 0; i < material->effects.count; i++) {
        limn_layer *layer = material->effects.layers[i];
        if (!layer->enabled)
            continue;
        limn_program *program = limn_layer_portable(layer, LIMN_AS_MESH, exporter->make.error);
        limn_export_require(exporter, program != NULL);
        if (program->stages[LIMN_STAGE_WARP] || program->stages[LIMN_STAGE_LOOKUP])
            channels |= layer->channels;
        limn_program_release(program);
    }
    return channels;
}

static bool add_stand_ins(limn_layer *base, unsigned channels, limn_error *error) {
    /* A map would otherwise change what roughness starts at. */
    const float roughness = *limn_layer_value(base, param_of(base, "roughness"));
    limn_texture *blank = limn_texture_create("map", 1, 1, LIMN_RGBA8, NULL, error);
    bool ok = blank && limn_layer_set_float(base, "roughness", roughness, error);
    for (size_t i = 0; ok && i < LIMN_COUNT(game_maps); i++) {
        const char *map = game_maps[i].map, *factor = game_maps[i].factor;
        const bool is_hidden = factor && limn_layer_is_given(base, param_of(base, factor));
        if (channels >> param_of(base, map)->channel & 1 && !is_hidden)
            ok = limn_layer_set_map(base, map, &(limn_map){.texture = blank}, error);
    }
    limn_texture_release(blank);
    return ok;
}

void limn_add_game_maps(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    const limn_material *material = piece->material;
    const limn_look look = limn_material_look(material);
    if (has_maps(material->base) || look.sprite == LIMN_ON)
        return;
    const unsigned channels = reread_channels(exporter, material);
    if (!channels)
        return;
    piece->copy = limn_material_copy(material, exporter->make.error);
    limn_export_require(exporter, piece->copy != NULL);
    piece->copy->look = look;
    limn_export_require(exporter, add_stand_ins(piece->copy->base, channels, exporter->make.error));
}

bool limn_is_game_map(const limn_exporter *exporter, const limn_binding *binding) {
    return exporter->backend == &limn_three_backend && !exporter->desc->is_2d &&
           exporter->piece.copy && binding->member == 0 && binding->map;
}

void limn_read_game_map(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod) {
    const char *channel = limn_channel_name(binding->param->channel);
    limn_set_flag(composer, limn_format(composer, "game.%s", channel));
    if (cell) {
        limn_set_flag(composer, "calls.limn_sprite_cell");
        uv = limn_format(composer, "limn_sprite_cell(fract(%s), %s, vec2(%d.0, %d.0))", uv, cell,
                         binding->grid[0], binding->grid[1]);
    }
    limn_text_printf(out, "limn_game_%s(%s, %s)", channel, uv, lod ? lod : "-1.0");
}
