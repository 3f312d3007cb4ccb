/* The files of a piece's textures. */
#include <string.h>

#include "export/exporter.h"

bool limn_export_keeps_levels(const limn_exporter *exporter) {
    const char *extension = exporter->backend->texture_extension;
    return strcmp(extension, ".dds") == 0 || strcmp(extension, ".res") == 0;
}

/* How the file must be stored for the engine to read what limn's renderer does. */
static limn_export_file describe_file(const limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_piece *piece = &exporter->piece;
    limn_export_file file = {.texture = uniform->map->texture};
    if (!limn_export_keeps_levels(exporter))
        return file;
    const bool is_godot3 = exporter->backend == &limn_godot3_backend;
    file.color = uniform->param->color;
    /* Godot 3's 3D shaders have samplers that decode. */
    file.decoded = file.color && limn_composition_has(&exporter->composition, "decodes") &&
                   !(is_godot3 && piece->material);
    file.mipmaps = uniform->map->filter != LIMN_BILINEAR;
    file.clamped = is_godot3 && limn_godot_clamps(uniform->map);
    file.blended = piece->material && piece->look.blend != LIMN_BLEND_OPAQUE &&
                   uniform->param->channel == LIMN_CHANNEL_ALBEDO;
    if (file.blended && piece->look.blend == LIMN_BLEND_CUTOUT) {
        const limn_layer *base = piece->members[0].layer;
        file.cutoff =
            *limn_layer_value(base, limn_effect_find_param(base->effect, "alpha_cutoff", NULL));
    }
    return file;
}

static const char *file_name(limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_piece *piece = &exporter->piece;
    const bool is_base = uniform->group == piece->members[0].layer->effect->name;
    const char *stem = limn_export_format(exporter, "%s_%s", piece->name,
                                          is_base ? uniform->param->name : uniform->name);
    return limn_export_format(exporter, "%s%s", limn_export_name(exporter, stem),
                              exporter->backend->texture_extension);
}

/* Samplers that store a texture alike share its file. A plain picture is known by its texture. */
static const void *identity(limn_exporter *exporter, const limn_export_file *file) {
    if (!limn_export_keeps_levels(exporter))
        return file->texture;
    char *key = (char *)limn_export_format(
        exporter, "%p %d%d%d%d%d %s %d %d", (const void *)file->texture, file->color, file->decoded,
        file->mipmaps, file->clamped, file->blended, limn_number(file->cutoff).text, file->grid[0],
        file->grid[1]);
    const void *first = limn_table_get(&exporter->known, key);
    limn_export_require(exporter,
                        first || limn_table_put(&exporter->known, key, key, exporter->make.error));
    return first ? first : key;
}

void limn_export_texture(limn_exporter *exporter, limn_uniform *uniform,
                         const limn_binding *binding) {
    const limn_piece *piece = &exporter->piece;
    limn_export_file file = describe_file(exporter, uniform);
    const limn_texture *texture = file.texture;
    if (!texture->pixels && !texture->generator)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s: %s is a texture of the host's, which has no pixels to export",
                    piece->title, uniform->name);
    if (binding->grid[0] > texture->width || binding->grid[1] > texture->height)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s: at %dx%d pixels it cannot be cut into %dx%d cells", texture->name,
                    texture->width, texture->height, binding->grid[0], binding->grid[1]);
    memcpy(file.grid, binding->grid, sizeof file.grid);
    const bool as_bytes = !limn_export_keeps_levels(exporter);
    const bool is_float = texture->format == LIMN_RGBA32F;
    uniform->srgb = as_bytes ? uniform->param->color || is_float
                             : file.color && !file.decoded && texture->format == LIMN_RGBA8;
    const void *known = identity(exporter, &file);
    uniform->file = limn_export_known(exporter, known);
    if (uniform->file)
        return;
    if (as_bytes && (is_float || (texture->format == LIMN_RGBA16 && binding->in_vertex)))
        limn_warn(exporter->desc->log, "%s: %s is exported with 8 bits a channel", piece->title,
                  texture->name);
    uniform->file = file.name = (char *)file_name(exporter, uniform);
    limn_export_note(exporter, known, uniform->file);
    limn_export_add(exporter, file);
}
