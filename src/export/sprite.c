/* A material for an engine's 2D sprites, whose texture and frame are the engine's own. */
#include "export/exporter.h"

/* The material as a sprite wears it. Its albedo map only stands for the engine's texture. */
static void make_flat(limn_exporter *exporter, limn_material *material) {
    limn_error *error = exporter->make.error;
    const int blend = limn_material_look(material).blend;
    material->look = (limn_look){.blend = blend == LIMN_BLEND_OPAQUE ? LIMN_BLEND_ALPHA : blend,
                                 .billboard = LIMN_BILLBOARD_OFF,
                                 .unlit = LIMN_ON,
                                 .double_sided = LIMN_OFF,
                                 .fog = LIMN_OFF,
                                 .caustics = LIMN_OFF,
                                 .shadows = LIMN_OFF,
                                 .sprite = LIMN_ON};
    limn_layer *base = material->base;
    limn_export_require(exporter, limn_layer_clear(base, "region", error));
    limn_texture *blank = limn_texture_create("sprite", 1, 1, LIMN_RGBA8, NULL, error);
    const bool ok =
        blank && limn_layer_set_map(base, "albedo_map", &(limn_map){.texture = blank}, error);
    limn_texture_release(blank);
    limn_export_require(exporter, ok);
}

/* The cells that the stack cuts the texture into, across and down. */
static void find_grid(const limn_piece *piece, float grid[2]) {
    double share[2]; /* of the blank texture's one texel */
    limn_albedo_size(piece->members, piece->member_count, share);
    for (int axis = 0; axis < 2; axis++)
        grid[axis] = (float)round(1 / share[axis]);
}

/* The vertex stages start from the engine's frame, which a sheet's cell then holds. */
static void describe_frame(limn_exporter *exporter) {
    float grid[2];
    find_grid(&exporter->piece, grid);
    limn_text *start = limn_export_part(exporter, "vertex_locals");
    if (grid[0] * grid[1] == 1) {
        limn_text_add(start, "sprite_size = limn_frame.zw;\n"
                             "sprite_region = limn_frame / atlas_size.xyxy;\n");
        return;
    }
    limn_text_printf(start,
                     "sprite_size = min(limn_frame.zw, atlas_size / vec2(%s));\n"
                     "sprite_region = vec4(0.0, 0.0, 1.0, 1.0);\n",
                     limn_export_floats(exporter, grid, 2));
}

static void warn_of_light_stages(const limn_exporter *exporter) {
    const limn_piece *piece = &exporter->piece;
    if (limn_material_look(piece->material).unlit == LIMN_ON)
        return;
    for (size_t i = 0; i < piece->member_count; i++)
        if (piece->members[i].program->stages[LIMN_STAGE_LIGHT])
            limn_warn(exporter->desc->log,
                      "%s: %s takes only part of '%s': a 2D light does not run its `light` stage",
                      piece->title, exporter->backend->engine.name,
                      piece->members[i].layer->effect->name);
}

void limn_export_sprite(limn_exporter *exporter, const limn_material *material) {
    limn_piece *piece = &exporter->piece;
    const limn_backend *backend = exporter->backend;
    piece->material = material;
    piece->copy = limn_material_copy(material, exporter->make.error);
    limn_export_require(exporter, piece->copy != NULL);
    make_flat(exporter, piece->copy);
    limn_export_begin_material(exporter, piece->copy, backend->sprite);
    limn_export_flag(exporter, "flat one_file");
    describe_frame(exporter);
    limn_export_survey(exporter, NULL);
    warn_of_light_stages(exporter);
    backend->describe(exporter);
    limn_export_write_files(exporter, piece->layout->files, piece->name, NULL);
    limn_export_end_piece(exporter);
}

bool limn_is_sprite_texture(const limn_exporter *exporter, const limn_binding *binding) {
    const limn_material *copy = exporter->piece.copy;
    return exporter->desc->is_2d && copy && binding->member == 0 &&
           binding->param == &copy->base->effect->params[limn_albedo_map_index(copy->base)];
}

void limn_read_sprite(limn_composer *composer, limn_text *out, const limn_binding *binding,
                      const char *uv, const char *cell, const char *lod) {
    if (cell) {
        limn_set_flag(composer, "calls.limn_sprite_cell");
        uv = limn_format(composer, "limn_sprite_cell(%s, %s, vec2(%d.0, %d.0))", uv, cell,
                         binding->grid[0], binding->grid[1]);
    }
    limn_text_printf(out, "limn_sprite_texel(%s, %s, %s", uv, lod ? lod : "0.0",
                     limn_thread(composer, LIMN_VEC2, "atlas_size"));
    if (limn_has_flag(composer, "decodes"))
        limn_text_printf(out, ", %s", limn_thread(composer, LIMN_BOOL, "gamma_space"));
    if (limn_has_flag(composer, "godot3") || limn_has_flag(composer, "godot4"))
        limn_text_printf(out, ", %s", limn_thread(composer, LIMN_SAMPLER, "TEXTURE"));
    limn_text_add(out, ")");
}
