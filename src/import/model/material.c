/* Assimp's materials as limn's. A glTF's numbers are read from its own JSON, which has them all. */
#include <assimp/material.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "import/clamp.h"
#include "import/model/model.h"

#define PBR "pbrMetallicRoughness."
#define GLOSSY "extensions.KHR_materials_pbrSpecularGlossiness"

typedef struct converter {
    limn_model *model;
    const struct aiMaterial *from;
    const limn_yaml *json; /* NULL unless the file is glTF and the material is in it */
    limn_material *material;
} converter;

static void set(const converter *c, const char *name, const float *values, size_t count) {
    limn_layer_set_clamped(c->material->base, name, values, count, NULL);
}

static void set_float(const converter *c, const char *name, float value) {
    set(c, name, &value, 1);
}

static bool get_float(const converter *c, const char *key, unsigned type, unsigned index,
                      float *out) {
    return aiGetMaterialFloatArray(c->from, key, type, index, out, NULL) == aiReturn_SUCCESS;
}

static bool get_color(const converter *c, const char *key, unsigned type, unsigned index,
                      limn_vec4 out) {
    struct aiColor4D color = {0};
    const bool found = aiGetMaterialColor(c->from, key, type, index, &color) == aiReturn_SUCCESS;
    memcpy(out, &color, sizeof color);
    return found;
}

static limn_texture *decode_embedded(const limn_model *model, size_t index) {
    const struct aiTexture *from = model->scene->mTextures[index];
    limn_error *error = model->import->error;
    char name[512];
    snprintf(name, sizeof name, "%s#%zu", model->request->path, index);
    if (from->mHeight == 0)
        return limn_decode_image(model->import, name, (const uint8_t *)from->pcData, from->mWidth);
    limn_texture *texture =
        limn_texture_create(name, (int)from->mWidth, (int)from->mHeight, LIMN_RGBA8, NULL, error);
    for (size_t i = 0; texture && i < (size_t)from->mWidth * from->mHeight; i++) {
        const struct aiTexel texel = from->pcData[i];
        memcpy((uint8_t *)texture->pixels + i * 4, (uint8_t[]){texel.r, texel.g, texel.b, texel.a},
               4);
    }
    return texture;
}

/* Assimp names a picture within the file "*INDEX", or in an FBX by the file that it came from. */
static size_t find_embedded(const limn_model *model, const char *name) {
    const struct aiScene *scene = model->scene;
    if (name[0] == '*')
        return strtoul(name + 1, NULL, 10);
    for (size_t i = 0; !model->gltf && i < scene->mNumTextures; i++)
        if (strcmp(limn_path_name(scene->mTextures[i]->mFilename.data), limn_path_name(name)) == 0)
            return i;
    return SIZE_MAX;
}

/* Leaves `texture` NULL, with a warning, where a format is known to name files that it lacks. */
static bool find_texture(limn_model *model, const char *name, limn_texture **texture) {
    const size_t index = find_embedded(model, name);
    if (index < model->scene->mNumTextures) {
        if (!model->textures[index])
            model->textures[index] = decode_embedded(model, index);
        *texture = model->textures[index];
        return *texture != NULL;
    }
    const char *file = model->request->path;
    char *path = limn_model_find(model, name);
    *texture = path ? limn_import_texture(model->import, path) : NULL;
    if (path) {
        free(path);
        return *texture != NULL;
    }
    if (!limn_has_extension(file, ".fbx"))
        return limn_fail_in(
            model->import->error, file,
            "cannot find its texture '%s'; put it beside the model, or in a search folder", name);
    limn_import_warn(model->import, "%s: cannot find its texture '%s'", file, name);
    return true;
}

static void read_transform(const limn_yaml *info, limn_map *map) {
    const limn_yaml *transform = limn_gltf_at(info, "extensions.KHR_texture_transform");
    limn_vec2 scale = {1, 1}, offset = {0, 0};
    float rotation = 0, set_index = (float)map->uv_set;
    const struct {
        const char *key;
        float *values;
        size_t count;
    } parts[] = {{"scale", scale, 2},
                 {"offset", offset, 2},
                 {"rotation", &rotation, 1},
                 {"texCoord", &set_index, 1}};
    for (size_t i = 0; i < LIMN_COUNT(parts); i++) {
        const limn_yaml *node = limn_yaml_get(transform, parts[i].key);
        if (node)
            limn_yaml_floats(node, "", parts[i].values, parts[i].count, NULL);
    }
    map->uv_set = set_index == 1;
    limn_map_transform(map, scale, rotation, offset);
}

static void read_sampling(const converter *c, enum aiTextureType type, const limn_yaml *info,
                          limn_map *map) {
    if (!c->model->gltf) {
        struct aiUVTransform moved;
        unsigned count = sizeof moved / sizeof(float);
        if (aiGetMaterialFloatArray(c->from, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&moved,
                                    &count) == aiReturn_SUCCESS &&
            moved.mScaling.x != 0 && moved.mScaling.y != 0)
            limn_map_transform(
                map, (limn_vec2){moved.mScaling.x, moved.mScaling.y}, 0,
                (limn_vec2){moved.mTranslation.x, 1 - moved.mScaling.y - moved.mTranslation.y});
        return;
    }
    const limn_yaml *gltf = c->model->gltf;
    const limn_yaml *texture =
        limn_gltf_item(limn_yaml_get(gltf, "textures"), limn_yaml_get(info, "index"));
    const limn_yaml *sampler =
        limn_gltf_item(limn_yaml_get(gltf, "samplers"), limn_yaml_get(texture, "sampler"));
    /* The numbers are OpenGL's GL_NEAREST and GL_LINEAR. */
    if (limn_yaml_is(limn_yaml_get(sampler, "magFilter"), "9728"))
        map->filter = LIMN_NEAREST;
    else if (limn_yaml_is(limn_yaml_get(sampler, "minFilter"), "9729"))
        map->filter = LIMN_BILINEAR;
    read_transform(info, map);
}

/* Leaves the map's texture NULL if the material has none of this type. */
static bool read_map(const converter *c, enum aiTextureType type, const char *json_path,
                     limn_map *map) {
    struct aiString name;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    *map = (limn_map){0};
    if (aiGetMaterialTexture(c->from, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        name.length == 0)
        return true;
    map->uv_set = uv_set == 1;
    for (int i = 0; i < 2; i++)
        map->wrap[i] = modes[i] == aiTextureMapMode_Wrap     ? LIMN_REPEAT
                       : modes[i] == aiTextureMapMode_Mirror ? LIMN_MIRROR
                                                             : LIMN_CLAMP;
    read_sampling(c, type, limn_gltf_at(c->json, json_path), map);
    return find_texture(c->model, name.data, &map->texture);
}

static bool set_map(const converter *c, const char *name, const limn_map *map) {
    return !map->texture ||
           limn_layer_set_map(c->material->base, name, map, c->model->import->error);
}

static const struct {
    const char *param, *json_path;
    enum aiTextureType type;
} slots[] = {{"albedo_map", PBR "baseColorTexture", aiTextureType_BASE_COLOR},
             {"albedo_map", PBR "baseColorTexture", aiTextureType_DIFFUSE},
             {"normal_map", "normalTexture", aiTextureType_NORMALS},
             {"roughness_map", PBR "metallicRoughnessTexture", aiTextureType_DIFFUSE_ROUGHNESS},
             {"metallic_map", PBR "metallicRoughnessTexture", aiTextureType_METALNESS},
             {"emission_map", "emissiveTexture", aiTextureType_EMISSIVE},
             {"occlusion_map", "occlusionTexture", aiTextureType_LIGHTMAP}};

static const limn_texture *texture_of(const converter *c, const char *name) {
    const limn_layer *base = c->material->base;
    const limn_map *map =
        limn_layer_map(base, limn_effect_find_param(limn_layer_effect(base), name, NULL));
    return map ? map->texture : NULL;
}

static const struct {
    const char *param, *json_path;
    size_t count;
} gltf_values[] = {
    {"albedo", PBR "baseColorFactor", 4},
    {"roughness", PBR "roughnessFactor", 1},
    {"metallic", PBR "metallicFactor", 1},
    {"albedo", GLOSSY ".diffuseFactor", 4},
    {"alpha_cutoff", "alphaCutoff", 1},
    {"normal_strength", "normalTexture.scale", 1},
    {"occlusion_strength", "occlusionTexture.strength", 1},
    {"emission", "emissiveFactor", 3},
    {"emission_strength", "extensions.KHR_materials_emissive_strength.emissiveStrength", 1},
    {"specular", "extensions.KHR_materials_specular.specularFactor", 1},
    {"specular_color", "extensions.KHR_materials_specular.specularColorFactor", 3},
    {"sheen", "extensions.KHR_materials_sheen.sheenColorFactor", 3},
    {"sheen_roughness", "extensions.KHR_materials_sheen.sheenRoughnessFactor", 1}};

static float gltf_number(const converter *c, const char *path, float otherwise) {
    const limn_yaml *node = limn_gltf_at(c->json, path);
    double value;
    return node && limn_yaml_number(node, "", &value, NULL) ? (float)value : otherwise;
}

static void convert_gltf(const converter *c) {
    limn_look *look = &c->material->look;
    const bool is_glossy = limn_gltf_at(c->json, GLOSSY);
    set_float(c, "roughness",
              is_glossy ? fmaxf(1 - gltf_number(c, GLOSSY ".glossinessFactor", 1), 0.3F) : 1);
    set_float(c, "metallic", c->json && !is_glossy);
    if (texture_of(c, "emission_map"))
        set_float(c, "emission", 0);
    for (size_t i = 0; i < LIMN_COUNT(gltf_values); i++) {
        const limn_yaml *node = limn_gltf_at(c->json, gltf_values[i].json_path);
        limn_vec4 values;
        if (node && limn_yaml_floats(node, "", values, gltf_values[i].count, NULL))
            set(c, gltf_values[i].param, values, gltf_values[i].count);
    }
    const limn_yaml *mode = limn_yaml_get(c->json, "alphaMode");
    /* Glass is shown as a faint, blended surface. */
    const float transmission =
        gltf_number(c, "extensions.KHR_materials_transmission.transmissionFactor", 0);
    if (transmission > 0)
        set_float(c, "alpha", 1 - 0.8F * transmission);
    if (limn_yaml_is(mode, "BLEND") || transmission > 0)
        look->blend = LIMN_BLEND_ALPHA;
    else if (limn_yaml_is(mode, "MASK"))
        look->blend = LIMN_BLEND_CUTOUT;
    else if (limn_material_look(c->material).blend != LIMN_BLEND_OPAQUE)
        look->blend = LIMN_BLEND_OPAQUE;
    if (limn_yaml_is(limn_yaml_get(c->json, "doubleSided"), "true"))
        look->double_sided = LIMN_ON;
    if (limn_gltf_at(c->json, "extensions.KHR_materials_unlit"))
        look->unlit = LIMN_ON;
}

static void mean_texel(const limn_texture *texture, limn_vec4 mean) {
    enum { SAMPLES = 256 };
    memset(mean, 0, sizeof(limn_vec4));
    for (uint64_t i = 0; i < SAMPLES; i++) {
        limn_vec4 texel;
        limn_texture_sample(texture, limn_random(1, i), limn_random(2, i), true, texel);
        for (int k = 0; k < 4; k++)
            mean[k] += texel[k] / SAMPLES;
    }
}

/* The maps of OBJ and FBX, whose slots do not always hold what they say. */
static bool convert_classic_maps(const converter *c) {
    limn_map bump, opacity, specular;
    limn_vec4 mean;
    if (!read_map(c, aiTextureType_HEIGHT, "", &bump) ||
        !read_map(c, aiTextureType_OPACITY, "", &opacity) ||
        !read_map(c, aiTextureType_SPECULAR, "", &specular))
        return false;
    if (bump.texture) {
        mean_texel(bump.texture, mean);
        if (mean[2] < fmaxf(mean[0], mean[1]) + 0.15F) {
            limn_import_warn(c->model->import, "%s: a bump map is left out; use a normal map",
                             bump.texture->name);
            bump.texture = NULL;
        }
    }
    if (opacity.texture) {
        c->material->look.blend = LIMN_BLEND_CUTOUT;
        c->material->look.double_sided = LIMN_ON;
        mean_texel(opacity.texture, mean);
        /* A picture with alpha of its own is the albedo's again, which already counts. */
        if (opacity.texture == texture_of(c, "albedo_map") || mean[3] < 0.99F)
            opacity.texture = NULL;
    }
    return (texture_of(c, "normal_map") || set_map(c, "normal_map", &bump)) &&
           set_map(c, "alpha_map", &opacity) && set_map(c, "specular_map", &specular);
}

/* Where there is a texture, the colour is only a fallback for it, and does not tint it. */
static void convert_classic(const converter *c) {
    limn_vec4 color;
    float value;
    if (!texture_of(c, "albedo_map") && get_color(c, AI_MATKEY_COLOR_DIFFUSE, color))
        set(c, "albedo", color, 3);
    if (!texture_of(c, "emission_map") && get_color(c, AI_MATKEY_COLOR_EMISSIVE, color) &&
        glms_vec3_max(limn_v3(color)) > 0)
        set(c, "emission", color, 3);
    if (get_float(c, AI_MATKEY_OPACITY, &value) && value > 0 && value < 1)
        set_float(c, "alpha", value);
    if (!texture_of(c, "metallic_map") && get_float(c, AI_MATKEY_METALLIC_FACTOR, &value))
        set_float(c, "metallic", value);
    if (get_float(c, AI_MATKEY_TWOSIDED, &value) && value != 0)
        c->material->look.double_sided = LIMN_ON;
    if (texture_of(c, "roughness_map"))
        return;
    if (get_float(c, AI_MATKEY_ROUGHNESS_FACTOR, &value) && value > 0)
        set_float(c, "roughness", value);
    else if (get_float(c, AI_MATKEY_SHININESS, &value) && value > 0)
        set_float(c, "roughness", powf(2 / (value + 2), 0.25F)); /* the same highlight as Phong's */
}

static bool convert(const converter *c) {
    for (size_t i = 0; i < LIMN_COUNT(slots); i++) {
        limn_map map;
        if (!read_map(c, slots[i].type, slots[i].json_path, &map) ||
            !set_map(c, slots[i].param, &map))
            return false;
    }
    if (c->model->gltf)
        convert_gltf(c);
    else
        convert_classic(c);
    return c->model->gltf || convert_classic_maps(c);
}

limn_material *limn_model_material(limn_model *model, unsigned index) {
    if (model->materials[index])
        return model->materials[index];
    converter c = {.model = model, .from = model->scene->mMaterials[index]};
    struct aiString given = {0};
    aiGetMaterialString(c.from, AI_MATKEY_NAME, &given);
    c.json = limn_gltf_entry(model, "materials", given.data);
    const char *name = limn_model_name(model, "materials", given.data);
    c.material = model->materials[index] = limn_material_create(
        model->import->document->scene->library, *name ? name : "material", model->import->error);
    return c.material && convert(&c) && limn_import_material(model->import, c.material) ? c.material
                                                                                        : NULL;
}
