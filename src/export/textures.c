/* The files of a piece's textures: ordinary pictures, and half floats where 8 bits would not do. */
#include <string.h>

#include "base/embedded.h"
#include "export/foreign.h"

/* Block compression saves next to nothing on a smaller picture, whose texels are seen large. */
enum { BLOCK = 4, FEWEST_COMPRESSED = 256 * 256 };

bool limn_export_is_float(const limn_exporter *exporter, const limn_param *param,
                          const limn_texture *texture) {
    if (!exporter->backend->float_extension)
        return false;
    /* Eight bits of sRGB are as fine as a screen shows. */
    return texture->format == LIMN_RGBA32F || (texture->format == LIMN_RGBA16 && !param->color);
}

/* Only a surface's colours may lose a little. Data, palettes, sheets and pixel art may not. */
static bool may_compress(const limn_exporter *exporter, const limn_binding *binding) {
    const limn_texture *texture = binding->map->texture;
    if (!exporter->piece.material || exporter->desc->is_2d || texture->format == LIMN_RGBA32F)
        return false;
    if (!binding->param->color || binding->param->channel == LIMN_CHANNEL_NONE)
        return false;
    if (binding->grid[0] || binding->map->filter == LIMN_NEAREST)
        return false;
    return texture->width % BLOCK == 0 && texture->height % BLOCK == 0 &&
           texture->width * texture->height >= FEWEST_COMPRESSED;
}

/* The built-in effect that draws a texture, if it does so with none of the user's values. */
static const limn_embedded_file *stock_source(const limn_texture *texture) {
    if (!texture->generator)
        return NULL;
    const limn_effect *effect = texture->generator->effect;
    for (size_t i = 0; i < effect->param_count; i++)
        if (effect->params[i].baked && limn_layer_is_given(texture->generator, &effect->params[i]))
            return NULL;
    return limn_embedded_find(effect->file);
}

/* Every export gives a built-in texture this name, so a folder holds it once. The hash keeps apart
 * those that are stored in other ways, or that another release draws. */
static const char *shared_stem(limn_exporter *exporter, const limn_texture *texture,
                               const char *storage) {
    const limn_embedded_file *source = stock_source(texture);
    const uint64_t hash = limn_hash(limn_hash(LIMN_HASH_START, storage, strlen(storage)),
                                    source->bytes, source->size);
    const char *effect = texture->generator->effect->name, *name = texture->generator_name;
    if (!strstr(source->folder, "textures"))
        name = limn_export_format(exporter, "%s_%s", effect, name);
    return limn_export_format(exporter, "limn_%s_%06x", name, (unsigned)(hash >> 40));
}

static const char *new_stem(limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_piece *piece = &exporter->piece;
    const bool is_base = uniform->group == piece->members[0].layer->effect->name;
    return limn_export_name(exporter,
                            limn_export_format(exporter, "%s_%s", piece->name,
                                               is_base ? uniform->param->name : uniform->name));
}

/* Samplers that store a texture alike share its file. */
static void use_file(limn_exporter *exporter, limn_uniform *uniform, const limn_binding *binding) {
    const limn_backend *backend = exporter->backend;
    const limn_piece *piece = &exporter->piece;
    limn_texture *texture = uniform->map->texture;
    const bool is_float = limn_export_is_float(exporter, uniform->param, texture);
    const char *extension = is_float ? backend->float_extension : backend->texture_extension;
    const bool blended = piece->material && piece->look.blend != LIMN_BLEND_OPAQUE &&
                         uniform->param->channel == LIMN_CHANNEL_ALBEDO && uniform->param->color;
    const char *settings = NULL;
    if (backend->import_settings)
        settings = backend->import_settings(exporter, binding, may_compress(exporter, binding));
    uniform->srgb = uniform->param->color && !is_float;
    const char *storage =
        limn_export_format(exporter, "%s %d %s%s", extension, blended, settings ? settings : "",
                           backend->decodes_by_texture && uniform->srgb ? "srgb" : "");
    const bool shared = stock_source(texture) != NULL;
    const char *key = shared ? shared_stem(exporter, texture, storage)
                             : limn_export_format(exporter, "%p %s", (void *)texture, storage);
    uniform->file = limn_table_get(&exporter->known, key);
    if (uniform->file)
        return;
    char *name = (char *)limn_export_format(exporter, "%s%s",
                                            shared ? key : new_stem(exporter, uniform), extension);
    limn_export_require(exporter,
                        limn_table_put(&exporter->known, key, name, exporter->make.error));
    uniform->file = name;
    if (settings) {
        char *beside = (char *)limn_export_format(exporter, "%s" LIMN_IMPORT_EXTENSION, name);
        limn_export_add(exporter, (limn_export_file){beside, (char *)settings, .shared = shared});
    }
    limn_export_add(exporter, (limn_export_file){name, .texture = texture, .color = uniform->srgb,
                                                 .blended = blended, .shared = shared});
}

/* For an engine that takes no floats. Each texture has one file, named after its first use. */
static void use_bytes(limn_exporter *exporter, limn_uniform *uniform, bool in_vertex) {
    limn_texture *texture = uniform->map->texture;
    const bool is_float = texture->format == LIMN_RGBA32F;
    uniform->srgb = uniform->param->color || is_float;
    uniform->file = limn_export_known(exporter, texture);
    if (uniform->file)
        return;
    if (is_float || (texture->format == LIMN_RGBA16 && in_vertex))
        limn_warn(exporter->desc->log, "%s: %s is exported with 8 bits a channel",
                  exporter->piece.title, texture->name);
    uniform->file = limn_export_format(exporter, "%s%s", new_stem(exporter, uniform),
                                       exporter->backend->texture_extension);
    limn_export_add(exporter, (limn_export_file){(char *)uniform->file, .texture = texture});
    limn_export_note(exporter, texture, uniform->file);
}

void limn_export_texture(limn_exporter *exporter, limn_uniform *uniform,
                         const limn_binding *binding) {
    const limn_texture *texture = uniform->map->texture;
    if (!texture->pixels && !texture->generator)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s: %s is a texture of the host's, which has no pixels to export",
                    exporter->piece.title, uniform->name);
    if (binding->grid[0] > texture->width || binding->grid[1] > texture->height)
        limn_refuse(&exporter->make, (limn_place){0},
                    "%s: at %dx%d pixels it cannot be cut into %dx%d cells", texture->name,
                    texture->width, texture->height, binding->grid[0], binding->grid[1]);
    const bool is_float = limn_export_is_float(exporter, uniform->param, texture);
    limn_export_flag(exporter, is_float ? "has_floats" : "has_pictures");
    if (exporter->backend->float_extension)
        use_file(exporter, uniform, binding);
    else
        use_bytes(exporter, uniform, binding->in_vertex);
}
