/* raylib: the plain GLSL shaders, with a C header that loads them. */
#include "export/exporter.h"

#define RAYLIB_SCREEN_MAPS 5

/* raylib binds a material's maps 7 to 9 as cube maps. */
static const int raylib_maps[] = {0, 1, 2, 3, 4, 5, 6, 10};

static void describe_raylib_map(limn_text *out, const limn_uniform *uniform, int slot) {
    static const char *const wraps[] = {"REPEAT", "REPEAT", "CLAMP", "MIRROR_REPEAT"};
    static const char *const filters[] = {"TRILINEAR", "BILINEAR", "POINT"};
    const limn_map *map = uniform->map;
    limn_text_printf(out, "limn_set_map(&material, %d, \"%s\", folder, ", slot, uniform->name);
    if (map)
        limn_text_printf(out, "\"%s\", TEXTURE_WRAP_%s, TEXTURE_FILTER_%s);\n", uniform->file,
                         wraps[map->wrap[0]], filters[map->filter]);
    else
        limn_text_printf(out, "0, 0, 0); /* put in maps[%d]: %s */\n", slot, uniform->help);
}

static void describe_raylib(limn_exporter *exporter) {
    limn_export_declare(exporter);
    limn_text *out = limn_export_part(exporter, "settings");
    /* A screen effect's picture must be map 0, which raylib ties to what is being drawn. */
    const bool is_screen = !exporter->piece.material;
    const size_t most = is_screen ? RAYLIB_SCREEN_MAPS : LIMN_COUNT(raylib_maps);
    size_t maps = is_screen;
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        const bool is_picture = is_screen && !u->map;
        if (u->type == LIMN_SAMPLER && !is_picture && maps == most)
            limn_refuse(&exporter->make, (limn_place){0},
                        "%s: raylib cannot take '%s': a shader there gets only %zu textures",
                        exporter->piece.title, u->group, most);
        if (u->type == LIMN_SAMPLER)
            describe_raylib_map(out, u, is_picture ? 0 : raylib_maps[maps++]);
        else if (u->type < LIMN_FLOAT)
            limn_text_printf(out, "limn_set_int(material, \"%s\", %s);\n", u->name,
                             limn_number(u->value[0]).text);
        else
            limn_text_printf(out, "limn_set(material, \"%s\", %d, %s);\n", u->name,
                             limn_type_size(u->type), limn_export_floats(exporter, u->value, 4));
    }
}

static const limn_backend_file raylib_material[] = {LIMN_GLSL_MESH_SHADERS,
                                                    {"%.h", "raylib/material.inl", NULL},
                                                    {"%.md", "raylib/note.md", NULL},
                                                    {0}};
static const limn_backend_file raylib_screen[] = {{"%.frag", "glsl/picture.frag", NULL},
                                                  {"%.es.frag", "glsl/picture.frag", "es"},
                                                  {"%.h", "raylib/material.inl", NULL},
                                                  {"%.md", "raylib/note.md", NULL},
                                                  {0}};
static const limn_limit raylib_screen_limits[] = {
    {"has.pass", "it draws in several passes; the glsl target describes them", true},
    {"input.depth_texture", "it reads depth, which raylib's render textures do not keep", true},
    {0}};

static const limn_layout screen = {
    {"glsl/picture.frag"}, .files = raylib_screen, .limits = raylib_screen_limits};

const limn_backend limn_raylib_backend = {
    .engine = {"raylib", "GLSL 330 and 300 es, with a C header that loads the material"},
    .flags = "in_and_out decodes",
    .dialect = &limn_glsl_dialect,
    .texture_extension = ".dds",
    .material = {{"glsl/mesh.vert", "glsl/mesh.frag"}, .files = raylib_material},
    .screen = &screen,
    .describe = describe_raylib};
