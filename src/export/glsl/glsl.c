/* Plain GLSL with a JSON list of its bindings. */
#include "export/exporter.h"

const limn_dialect limn_glsl_dialect = {LIMN_GLSL_HOOKS, .reserved = " inverse transpose "};

static void describe_sampler(limn_text *out, const limn_uniform *uniform) {
    static const char *const wraps[] = {"repeat", "repeat", "clamp", "mirror"};
    static const char *const filters[] = {"trilinear", "bilinear", "nearest"};
    const limn_map *map = uniform->map;
    const char *format = uniform->srgb                        ? "SRGB8_ALPHA8"
                         : map->texture->format == LIMN_RGBA8 ? "RGBA8"
                                                              : "RGBA16F";
    limn_text_printf(out,
                     ", \"file\": \"%s\", \"format\": \"%s\", \"size\": [%d, %d], "
                     "\"wrap\": [\"%s\", \"%s\"], \"filter\": \"%s\"",
                     uniform->file, format, map->texture->width, map->texture->height,
                     wraps[map->wrap[0]], wraps[map->wrap[1]], filters[map->filter]);
}

static void describe_json(limn_exporter *exporter) {
    limn_export_declare(exporter);
    limn_text *out = limn_export_part(exporter, "bindings");
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        limn_text_printf(out, "{\"name\": \"%s\", \"type\": \"%s\", \"source\": \"%s\"", u->name,
                         limn_type_name(u->type),
                         u->param     ? "parameter"
                         : u->is_pass ? "pass"
                                      : "input");
        if (u->map)
            describe_sampler(out, u);
        else if (u->type != LIMN_SAMPLER)
            limn_text_printf(out, ", \"value\": %s", limn_export_value(exporter, u, "[", "]"));
        if (u->param && u->param->ranged)
            limn_text_printf(out, ", \"min\": %s, \"max\": %s", limn_number(u->param->min).text,
                             limn_number(u->param->max).text);
        limn_text_add(out, ", \"help\": ");
        limn_text_quote(out, limn_export_help(exporter, u));
        limn_text_add(out, u->next ? "},\n" : "}\n");
    }
}

static const limn_backend_file glsl_material[] = {LIMN_GLSL_MESH_SHADERS,
                                                  {"%.json", "glsl/material.json", NULL},
                                                  {"%.md", "glsl/note.md", NULL},
                                                  {0}};
static const limn_backend_file glsl_hull[] = {
    LIMN_GLSL_MESH_SHADERS, {"%.json", "glsl/material.json", NULL}, {0}};
static const limn_backend_file glsl_sprite[] = {LIMN_GLSL_SPRITE_SHADERS,
                                                {"%.json", "glsl/sprite.json", NULL},
                                                {"%.md", "glsl/sprite.md", NULL},
                                                {0}};
static const limn_layout sprite = {{"glsl/sprite.vert", "glsl/sprite.frag"}, .files = glsl_sprite};
static const limn_backend_file glsl_passes[] = {{"%.frag", "glsl/picture.frag", NULL},
                                                {"%.es.frag", "glsl/picture.frag", "es"},
                                                {"+passes", "glsl/pass.json", NULL},
                                                {0}};
static const limn_backend_file glsl_screen[] = {{"%.vert", "glsl/picture.vert", NULL},
                                                {"%.es.vert", "glsl/picture.vert", "es"},
                                                {"%.json", "glsl/screen.json", NULL},
                                                {"%.md", "glsl/note.md", NULL},
                                                {0}};
static const limn_layout screen = {{"glsl/picture.frag"}, glsl_passes, .files = glsl_screen};

const limn_backend limn_glsl_backend = {
    .engine = {"glsl", "GLSL 330 and 300 es, with a JSON list of bindings"},
    .flags = "in_and_out",
    .dialect = &limn_glsl_dialect,
    .texture_extension = ".png",
    .float_extension = ".dds",
    .material = {{"glsl/mesh.vert", "glsl/mesh.frag"}, .files = glsl_material, .hull = glsl_hull},
    .screen = &screen,
    .sprite = &sprite,
    .describe = describe_json};
