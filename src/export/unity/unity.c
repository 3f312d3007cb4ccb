/* Unity's Universal Render Pipeline: a shader, its material, and the .meta files that join them. */
#include <string.h>

#include "base/math.h"
#include "export/foreign.h"

/* The same for the same seed and file, so that exporting again keeps a project's references. */
static const char *guid_of(limn_exporter *exporter, const char *file) {
    const uint64_t first = limn_hash(LIMN_HASH_START ^ exporter->desc->seed, file, strlen(file));
    return limn_export_format(exporter, "%016llx%016llx", (unsigned long long)first,
                              (unsigned long long)limn_hash(first, file, strlen(file)));
}

static void add_texture_meta(limn_exporter *exporter, const limn_uniform *uniform) {
    static const int wraps[] = {0, 0, 1, 2};
    const char *name = limn_export_format(exporter, "%s.meta", uniform->file);
    if (!limn_export_is_new(exporter, name))
        return;
    const limn_map *map = uniform->map;
    const char *text = limn_export_format(
        exporter,
        "fileFormatVersion: 2\nguid: %s\nTextureImporter:\n  serializedVersion: 11\n"
        "  mipmaps:\n    enableMipMap: 1\n    sRGBTexture: %d\n"
        "  textureSettings:\n    serializedVersion: 2\n    filterMode: %d\n    wrapU: %d\n"
        "    wrapV: %d\n  nPOTScale: 0\n  alphaUsage: 1\n  textureType: 0\n  textureShape: 1\n"
        "  platformSettings:\n  - serializedVersion: 3\n    buildTarget: DefaultTexturePlatform\n"
        "    maxTextureSize: 16384\n    textureFormat: -1\n    textureCompression: 0\n",
        guid_of(exporter, uniform->file), uniform->srgb, map->filter == LIMN_NEAREST ? 0 : 2,
        wraps[map->wrap[0]], wraps[map->wrap[1]]);
    limn_export_add(exporter, (limn_export_file){(char *)name, .text = (char *)text});
}

static void describe_texture(limn_exporter *exporter, const limn_uniform *u) {
    limn_text_printf(limn_export_part(exporter, "textures"),
                     "TEXTURE2D(%s); SAMPLER(sampler%s); // %s\n", u->name, u->name,
                     limn_export_help(exporter, u));
    if (u->is_pass)
        return;
    limn_text_printf(limn_export_part(exporter, "properties"),
                     "[NoScaleOffset] %s (\"%s\", 2D) = \"white\" {}\n", u->name, u->name);
    limn_text_printf(limn_export_part(exporter, "references"),
                     "- %s:\n    m_Texture: {fileID: 2800000, guid: %s, type: 3}\n"
                     "    m_Scale: {x: 1, y: 1}\n    m_Offset: {x: 0, y: 0}\n",
                     u->name, guid_of(exporter, u->file));
    add_texture_meta(exporter, u);
}

/* Unity decodes a Color from sRGB, but passes an HDR one on as it is. */
static void describe_color(limn_exporter *exporter, const limn_uniform *u) {
    const bool is_bright = glms_vec3_max(limn_v3(u->value)) > 1;
    limn_vec4 shown = {0, 0, 0, u->type == LIMN_VEC4 ? u->value[3] : 1};
    for (int i = 0; i < 3; i++)
        shown[i] = is_bright ? u->value[i] : limn_srgb_encode(u->value[i]);
    limn_text_printf(limn_export_part(exporter, "properties"), "%s%s (\"%s\", Color) = (%s)\n",
                     is_bright ? "[HDR] " : "", u->name, u->name,
                     limn_export_floats(exporter, shown, 4));
}

static void describe_numbers(limn_exporter *exporter, const limn_uniform *u) {
    const bool is_vector = u->type > LIMN_FLOAT;
    const char *kind = is_vector ? "Vector" : "Float", *drawer = "";
    if (u->type == LIMN_BOOL) {
        drawer = "[ToggleUI] ";
    } else if (!is_vector && u->param && u->param->ranged) {
        drawer = u->type == LIMN_INT ? "[IntRange] " : "";
        kind = limn_export_format(
            exporter, "Range(%s)",
            limn_export_floats(exporter, (float[]){u->param->min, u->param->max}, 2));
    }
    limn_text_printf(limn_export_part(exporter, "properties"),
                     is_vector ? "%s%s (\"%s\", %s) = (%s)\n" : "%s%s (\"%s\", %s) = %s\n", drawer,
                     u->name, u->name, kind,
                     limn_export_floats(exporter, u->value, is_vector ? 4 : 1));
}

static void describe_value(limn_exporter *exporter, const limn_uniform *u) {
    if (u->param && u->param->color && limn_type_size(u->type) >= 3)
        describe_color(exporter, u);
    else
        describe_numbers(exporter, u);
    limn_text_printf(limn_export_part(exporter, "parameters"), "%s %s; // %s\n",
                     limn_hlsl_type(u->type == LIMN_BOOL ? LIMN_FLOAT : u->type), u->name,
                     limn_export_help(exporter, u));
}

static void describe(limn_exporter *exporter) {
    static const limn_swap guids[] = {{"guid", ".shader"},
                                      {"material_guid", ".mat"},
                                      {"feature_guid", "_feature.cs"},
                                      {"last_hull_guid", "_hull.shader"},
                                      {"hull_guid", "_hull_2.shader"}};
    for (size_t i = 0; i < LIMN_COUNT(guids); i++)
        limn_export_set_part(
            exporter, guids[i].from,
            guid_of(exporter,
                    limn_export_format(exporter, "%s%s", exporter->piece.name, guids[i].to)));
    limn_export_flag_shell(exporter);
    if (limn_export_is_new(exporter, LIMN_SEED_FILE))
        limn_export_add(
            exporter,
            (limn_export_file){LIMN_SEED_FILE, .text = (char *)limn_export_format(
                                                   exporter, "%016llx\n",
                                                   (unsigned long long)exporter->desc->seed)});
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->file || u->is_pass)
            describe_texture(exporter, u);
        else if (u->type != LIMN_SAMPLER)
            describe_value(exporter, u);
    }
}

static const limn_backend_file files[] = {{"%.shader", "unity/material.shader", NULL},
                                          {"%.shader.meta", "unity/shader.meta", NULL},
                                          {"%.mat", "unity/material.mat", NULL},
                                          {"%.mat.meta", "unity/material.meta", NULL},
                                          {"%.md", "unity/note.md", NULL},
                                          {0}};
static const limn_limit limits[] = {
    {"pixel.sun_shadow", "a surface there cannot ask whether it is in shadow", false}, {0}};

static const limn_backend_file hull_files[] = {
    {"%.shader", "unity/hull.shader", NULL}, {"%.shader.meta", "unity/hull.meta", NULL}, {0}};
static const limn_backend_file sprite_files[] = {{"%.shader", "unity/sprite.shader", NULL},
                                                 {"%.shader.meta", "unity/shader.meta", NULL},
                                                 {"%.mat", "unity/material.mat", NULL},
                                                 {"%.mat.meta", "unity/material.meta", NULL},
                                                 {"%_sprite.cs", "unity/sprite.cs", NULL},
                                                 {"%.md", "unity/sprite.md", NULL},
                                                 {0}};
static const limn_layout sprite = {{"unity/sprite.shader"}, .files = sprite_files};

static const limn_backend_file passes[] = {
    {"+passes", "unity/pass.hlsl", NULL}, {"+steps", "unity/step.cs", NULL}, {0}};
static const limn_backend_file screen_files[] = {
    {"%.shader", "unity/screen.shader", NULL},  {"%.shader.meta", "unity/shader.meta", NULL},
    {"%.mat", "unity/material.mat", NULL},      {"%.mat.meta", "unity/material.meta", NULL},
    {"%_feature.cs", "unity/feature.cs", NULL}, {"%_feature.cs.meta", "unity/feature.meta", NULL},
    {"%.md", "unity/screen.md", NULL},          {0}};
static const limn_layout screen = {{"unity/pass.hlsl"}, passes, .files = screen_files};

const limn_backend limn_unity_backend = {
    .engine = {"unity", "A .shader for the Universal Render Pipeline, with its material"},
    .flags = "one_file own_reads",
    .dialect = &limn_hlsl_dialect,
    .texture_extension = ".png",
    .material = {{"unity/material.shader"},
                 .files = files,
                 .limits = limits,
                 .hull = hull_files,
                 .hull_limit = 2},
    .screen = &screen,
    .sprite = &sprite,
    .describe = describe};
