#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/counted.h"
#include "base/text.h"
#include "material/layer.h"

/* Takes over the reference to `base`, which may be NULL after a failure. */
static limn_material *make(const char *name, limn_layer *base, limn_error *error) {
    limn_material *material = base ? limn_alloc_counted(sizeof *material, error) : NULL;
    if (!material) {
        limn_layer_release(base);
        return NULL;
    }
    material->base = base;
    material->name = limn_copy_text(name ? name : "material", error);
    if (material->name)
        return material;
    limn_material_release(material);
    return NULL;
}

limn_material *limn_material_create(limn_library *library, const char *name, limn_error *error) {
    if (!limn_not_null(library, "library", error))
        return NULL;
    return make(name, limn_layer_of(library, limn_library_base(library, error), error), error);
}

limn_material *limn_material_copy(const limn_material *material, limn_error *error) {
    if (!limn_not_null(material, "material", error))
        return NULL;
    limn_material *copy = make(material->name, limn_layer_copy(material->base, error), error);
    if (!copy)
        return NULL;
    if (material->origin && !(copy->origin = limn_copy_text(material->origin, error))) {
        limn_material_release(copy);
        return NULL;
    }
    copy->look = material->look;
    copy->environment = limn_material_retain(material->environment);
    for (size_t i = 0; i < material->effects.count; i++) {
        copy->effects.layers[i] = limn_layer_copy(material->effects.layers[i], error);
        if (!copy->effects.layers[i]) {
            limn_material_release(copy);
            return NULL;
        }
        copy->effects.count++;
    }
    return copy;
}

limn_material *limn_material_retain(limn_material *material) {
    return limn_retain(material);
}

void limn_material_release(limn_material *material) {
    if (!limn_release(material))
        return;
    limn_layer_release(material->base);
    limn_stack_clear(&material->effects);
    limn_material_release(material->environment);
    free(material->name);
    free(material->origin);
    limn_free_counted(material);
}

limn_layer *limn_material_add(limn_material *material, const char *effect, limn_error *error) {
    if (!limn_not_null(material, "material", error))
        return NULL;
    return limn_stack_add(&material->effects, material->base->library, effect, error);
}

/* The layer that a key names, leaving `*key` at the parameter's name. */
static limn_layer *find_layer(const limn_material *material, const char **key, limn_error *error) {
    if (!limn_not_null(material, "material", error) || !limn_not_null(*key, "key", error))
        return NULL;
    const char *dot = strrchr(*key, '.');
    if (!dot)
        return material->base;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)(dot - *key), *key);
    *key = dot + 1;
    limn_layer *layer = limn_find_layer(&material->effects, name);
    if (!layer)
        limn_fail(error, "the material '%s' has no effect '%s'", material->name, name);
    return layer;
}

limn_layer *limn_material_find(const limn_material *material, const char *key,
                               const limn_param **param, limn_error *error) {
    limn_layer *layer = find_layer(material, &key, error);
    *param = layer ? limn_effect_find_param(layer->effect, key, error) : NULL;
    return *param ? layer : NULL;
}

static int count_varied(const limn_layer *layer) {
    int count = 0;
    for (uint64_t bits = layer->varied; bits; bits &= bits - 1)
        count++;
    return count;
}

static bool vary(limn_material *material, limn_layer *layer, const limn_param *param,
                 limn_error *error) {
    if (layer->varied >> limn_param_index(layer, param) & 1)
        return true;
    int count = count_varied(material->base);
    for (size_t i = 0; i < material->effects.count; i++)
        count += count_varied(material->effects.layers[i]);
    if (count >= LIMN_MAX_VARIED)
        return limn_fail(error, "at most %d of a material's parameters can vary", LIMN_MAX_VARIED);
    return limn_layer_vary(layer, param, error);
}

limn_layer *limn_material_find_array(const limn_material *material, const char *key,
                                     const limn_param **first) {
    limn_layer *layer = find_layer(material, &key, NULL);
    *first = layer ? limn_find_array(layer->effect, key) : NULL;
    return *first ? layer : NULL;
}

bool limn_material_vary(limn_material *material, const char *key, limn_error *error) {
    const limn_param *param = NULL;
    limn_layer *layer = limn_material_find(material, key, &param, error);
    if (layer)
        return vary(material, layer, param, error);
    layer = limn_material_find_array(material, key, &param);
    bool ok = layer != NULL;
    for (int i = 0; ok && i < param->length; i++)
        ok = vary(material, layer, param + i, error);
    return ok;
}

bool limn_material_set(limn_material *material, const char *key, const float *values, size_t count,
                       limn_error *error) {
    limn_layer *layer = find_layer(material, &key, error);
    return layer && limn_layer_set(layer, key, values, count, error);
}

bool limn_material_set_float(limn_material *material, const char *key, float value,
                             limn_error *error) {
    return limn_material_set(material, key, &value, 1, error);
}

bool limn_material_set_texture(limn_material *material, const char *key, limn_texture *texture,
                               limn_error *error) {
    limn_layer *layer = find_layer(material, &key, error);
    if (!layer)
        return false;
    char twin[96];
    snprintf(twin, sizeof twin, "%s_map", key);
    const char *name = limn_effect_find_param(layer->effect, twin, NULL) ? twin : key;
    return limn_layer_set_map(layer, name, &(limn_map){.texture = texture}, error);
}

static void fill(int *field, int value) {
    if (*field == 0)
        *field = value;
}

static void fill_look(limn_look *look, const limn_look *from) {
    const limn_look_key *key;
    for (size_t i = 0; (key = limn_look_key_at(i)); i++)
        fill((int *)((char *)look + key->offset), *(const int *)((const char *)from + key->offset));
}

size_t limn_alpha_index(const limn_layer *base) {
    return limn_param_index(base, limn_effect_find_param(base->effect, "alpha", NULL));
}

size_t limn_albedo_map_index(const limn_layer *base) {
    return limn_param_index(base, limn_effect_find_param(base->effect, "albedo_map", NULL));
}

static bool is_translucent(const limn_layer *base) {
    return base->given >> limn_alpha_index(base) & 1 ||
           limn_layer_is_given(base, limn_effect_find_param(base->effect, "alpha_map", NULL));
}

/* What the material and its effects ask for. */
static limn_look stated_look(const limn_material *material) {
    limn_look look = material->look;
    for (size_t i = material->effects.count; i-- > 0;)
        if (material->effects.layers[i]->enabled)
            fill_look(&look, &material->effects.layers[i]->effect->look);
    const limn_layer *base = material->base;
    const bool has_region =
        limn_layer_is_given(base, limn_effect_find_param(base->effect, "region", NULL));
    fill(&look.sprite, has_region ? LIMN_ON : LIMN_OFF);
    fill(&look.blend, look.sprite == LIMN_ON ? LIMN_BLEND_ALPHA : LIMN_BLEND_AUTO);
    return look;
}

bool limn_can_fade(const limn_material *material) {
    const limn_layer *base = material->base;
    if (!base->varied || !(base->varied >> limn_alpha_index(base) & 1))
        return false;
    return stated_look(material).blend == LIMN_BLEND_AUTO && !is_translucent(base);
}

limn_look limn_material_look(const limn_material *material) {
    if (!material)
        return (limn_look){0};
    limn_look look = stated_look(material);
    if (look.sprite == LIMN_ON)
        look.liquid = LIMN_OFF;
    fill(&look.blend, is_translucent(material->base) ? LIMN_BLEND_ALPHA : LIMN_BLEND_OPAQUE);
    fill(&look.caustics, look.liquid == LIMN_ON || look.unlit == LIMN_ON ? LIMN_OFF : LIMN_ON);
    fill(&look.shadows,
         look.blend <= LIMN_BLEND_CUTOUT && look.liquid != LIMN_ON ? LIMN_ON : LIMN_OFF);
    fill_look(&look, &(limn_look){.billboard = LIMN_BILLBOARD_OFF,
                                  .unlit = LIMN_OFF,
                                  .double_sided = LIMN_OFF,
                                  .fog = LIMN_ON,
                                  .liquid = LIMN_OFF});
    return look;
}
