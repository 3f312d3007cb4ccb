/* A map's sky: Quake's two drifting layers, or Half-Life's six pictures. */
#include <stdlib.h>

#include "base/text.h"
#include "import/bsp/reader.h"
#include "import/bsp/sheet.h"
#include "material/texel.h"

enum { SIDES = 6, MAX_SIDE_SIZE = 2048 };

/* NULL, with `ok` left alone, if there is no such file. */
static limn_texture *find_side(limn_map_reader *reader, const char *sky, const char *side,
                               bool *ok) {
    static const char *const extensions[] = {".tga", ".png", ".bmp"};
    char *path = NULL;
    for (size_t i = 0; !path && i < LIMN_COUNT(extensions); i++) {
        limn_text name = {0};
        limn_text_printf(&name, "gfx/env/%.64s%s%s", sky, side, extensions[i]);
        path = limn_import_find(reader->import, reader->bsp->path, limn_text_string(&name));
        limn_text_free(&name);
    }
    limn_texture *texture = path ? limn_import_texture(reader->import, path) : NULL;
    *ok = *ok && (texture || !path);
    free(path);
    return texture;
}

/* Side by side, each at the size of the first. */
static limn_texture *join_sides(const char *name, limn_texture *const *sides, limn_error *error) {
    const int size = limn_least(sides[0]->width, MAX_SIDE_SIZE);
    limn_texture *strip = limn_texture_create(name, size * SIDES, size, LIMN_RGBA8, NULL, error);
    if (!strip)
        return NULL;
    limn_texture_state_of(strip)->filters_encoded = true;
    uint8_t *out = strip->pixels;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size * SIDES; x++) {
            limn_vec4 texel;
            limn_texture_sample(sides[x / size], ((float)(x % size) + 0.5F) / (float)size,
                                ((float)y + 0.5F) / (float)size, false, texel);
            for (int c = 0; c < 4; c++)
                *out++ = c < 3 ? (uint8_t)lroundf(glm_clamp_zo(texel[c]) * 255) : 255;
        }
    }
    return strip;
}

/* Sets the reader's skybox if all six pictures are there. */
static bool find_skybox(limn_map_reader *reader) {
    /* Towards +x, -x, +y, -y, +z and -z in the map. */
    static const char *const suffixes[SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
    const limn_bsp_entity *world = reader->bsp->entities;
    const char *name = limn_bsp_value(world, *limn_bsp_value(world, "skyname") ? "skyname" : "sky");
    reader->sought_skybox = true;
    if (!*name && !reader->bsp->goldsrc)
        return true;
    name = *name ? name : "desert";
    limn_texture *sides[SIDES];
    bool ok = true;
    for (int i = 0; i < SIDES; i++) {
        if ((sides[i] = find_side(reader, name, suffixes[i], &ok)))
            continue;
        if (ok)
            limn_import_warn(reader->import,
                             "%s: gfx/env/%.64s%s.tga not found, so another sky "
                             "stands in",
                             reader->bsp->path, name, suffixes[i]);
        return ok;
    }
    return (reader->skybox = join_sides(name, sides, reader->error)) != NULL;
}

static bool add_skybox(limn_map_reader *reader, limn_material *material) {
    const limn_map map = {reader->skybox, .wrap = {LIMN_CLAMP, LIMN_CLAMP},
                          .filter = LIMN_BILINEAR};
    limn_layer *layer = limn_material_add_built_in(material, "skybox", reader->error);
    return layer && limn_layer_set_map(layer, "sides", &map, reader->error) &&
           limn_layer_set_float(layer, "size", (float)map.texture->height, reader->error);
}

/* The left half of the texture is the near layer, where index 0 is clear; the right is the far. */
static bool add_cloud_layer(limn_map_reader *reader, uint32_t texture, int half,
                            limn_layer *layer) {
    const limn_miptex *miptex = &reader->bsp->textures[texture];
    const limn_skin *skin = limn_map_skin(reader, texture);
    const int width = miptex->width / 2;
    const limn_map map = {.texture = skin ? limn_texture_create(miptex->name, width, miptex->height,
                                                                LIMN_RGBA8, NULL, reader->error)
                                          : NULL,
                          .filter = LIMN_BILINEAR};
    if (!map.texture)
        return false;
    for (int i = 0; i < width * miptex->height; i++) {
        const size_t from =
            (size_t)(i / width) * miptex->width + (size_t)(half * width + i % width);
        uint8_t *texel = (uint8_t *)map.texture->pixels + (size_t)i * 4;
        memcpy(texel, (const uint8_t *)skin->color->pixels + from * 4, 3);
        texel[3] = half == 0 && miptex->indices[from] == 0 ? 0 : 255;
    }
    limn_fill_holes(map.texture);
    limn_texture_state_of(map.texture)->filters_encoded = true;
    const bool ok =
        limn_layer_set_map(layer, half == 0 ? "near_map" : "far_map", &map, reader->error);
    limn_texture_release(map.texture);
    return ok;
}

bool limn_map_set_up_sky(limn_map_reader *reader, uint32_t texture, limn_material *material) {
    if (!reader->sought_skybox && !find_skybox(reader))
        return false;
    if (reader->skybox)
        return add_skybox(reader, material);
    const limn_miptex *miptex = &reader->bsp->textures[texture];
    if (reader->bsp->goldsrc || !miptex->indices || miptex->width < 2)
        return limn_material_add_built_in(material, "sky", reader->error) != NULL;
    limn_layer *layer = limn_material_add_built_in(material, "cloud_layers", reader->error);
    return layer && add_cloud_layer(reader, texture, 0, layer) &&
           add_cloud_layer(reader, texture, 1, layer);
}
