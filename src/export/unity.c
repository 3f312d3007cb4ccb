/* Unity's Universal Render Pipeline: a shader, its material, and the .meta files that join them. */
#include <string.h>

#include "export/foreign.h"

/* Each takes the next semantic. */
static void declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                            const char *name) {
    (void)composer;
    int index = 0;
    for (size_t i = 0; i < out->length; i++)
        index += out->bytes[i] == '\n';
    limn_text_printf(out, "%s %s : TEXCOORD%d;\n", limn_type_name(type), name, index);
}

static const limn_dialect dialect = {
    "",
    " all any atan2 cbuffer clip compile ddx ddy dword export frac groupshared INV_PI HALF_PI lerp "
    "line lineadj linear matrix mul nointerpolation pass PI real register rsqrt sampler saturate "
    "snorm string technique texture triangle TWO_PI unorm vector float2 float3 float4 half2 half3 "
    "half4 int2 int3 int4 limn_cofactors view_from_world clip_from_view ",
    "limn_out.",
    "limn_in.",
    limn_skip_binding,
    declare_varying,
    limn_read_exported,
    .print_builtin = limn_call_exported};

/* The same for the same file, so that exporting again keeps a project's references. */
static const char *guid_of(limn_exporter *exporter, const char *file) {
    const uint64_t first = limn_hash(LIMN_HASH_START, file, strlen(file));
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
    limn_text_printf(limn_export_part(exporter, "properties"),
                     "[NoScaleOffset] %s (\"%s\", 2D) = \"white\" {}\n", u->name, u->name);
    limn_text_printf(limn_export_part(exporter, "textures"),
                     "TEXTURE2D(%s); SAMPLER(sampler%s); // %s\n", u->name, u->name,
                     limn_export_help(exporter, u));
    limn_text_printf(limn_export_part(exporter, "references"),
                     "- %s:\n    m_Texture: {fileID: 2800000, guid: %s, type: 3}\n"
                     "    m_Scale: {x: 1, y: 1}\n    m_Offset: {x: 0, y: 0}\n",
                     u->name, guid_of(exporter, u->file));
    add_texture_meta(exporter, u);
}

/* Colours are vectors, which Unity passes on as they are. */
static void describe_value(limn_exporter *exporter, const limn_uniform *u) {
    const bool is_vector = u->type > LIMN_FLOAT;
    const char *kind = is_vector ? "Vector" : "Float";
    if (u->type == LIMN_FLOAT && u->param && u->param->ranged)
        kind = limn_export_format(
            exporter, "Range(%s)",
            limn_export_floats(exporter, (float[]){u->param->min, u->param->max}, 2));
    limn_text_printf(limn_export_part(exporter, "properties"), "%s (\"%s\", %s) = %s%s%s\n",
                     u->name, u->name, kind, is_vector ? "(" : "",
                     limn_export_floats(exporter, u->value, is_vector ? 4 : 1),
                     is_vector ? ")" : "");
    limn_text_printf(limn_export_part(exporter, "parameters"), "%s %s; // %s\n",
                     limn_type_name(u->type == LIMN_BOOL ? LIMN_FLOAT : u->type), u->name,
                     limn_export_help(exporter, u));
}

static void describe(limn_exporter *exporter) {
    const char *shader = limn_export_format(exporter, "%s.shader", exporter->piece.name);
    limn_text_add(limn_export_part(exporter, "guid"), guid_of(exporter, shader));
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->file)
            describe_texture(exporter, u);
        else if (u->type != LIMN_SAMPLER)
            describe_value(exporter, u);
    }
}

static const limn_backend_file files[] = {{"%.shader", "unity/material.shader", NULL},
                                          {"%.shader.meta", "unity/shader.meta", NULL},
                                          {"%.mat", "unity/material.mat", NULL},
                                          {"%.md", "unity/note.md", NULL},
                                          {0}};
static const limn_limit limits[] = {
    {"pixel.sun_shadow", "a surface there cannot ask whether it is in shadow", false}, {0}};

const limn_backend limn_unity_backend = {
    .engine = {"unity", "A .shader for the Universal Render Pipeline, with its material"},
    .flags = "hlsl one_file",
    .dialect = &dialect,
    .texture_extension = ".png",
    .material = {{"unity/material.shader"}, .files = files, .limits = limits},
    .describe = describe,
    .edit = limn_spell_as_hlsl};
