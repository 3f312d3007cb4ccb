/* raylib: the plain GLSL shaders, with a C header that loads them. */
#include "export/foreign.h"

/* raylib binds a material's maps 7 to 9 as cube maps. */
static const int maps[] = {0, 1, 2, 3, 4, 5, 6, 10};
/* The textures that a screen effect may have; targets/raylib/screen.inl has room for as many. */
enum { SCREEN_TEXTURES = 16 };

static const char *load_texture(limn_exporter *exporter, const limn_uniform *uniform) {
    static const char *const wraps[] = {"REPEAT", "REPEAT", "CLAMP", "MIRROR_REPEAT"};
    const limn_map *map = uniform->map;
    return limn_export_format(exporter,
                              "limn_load_texture(folder, \"%s\", RL_TEXTURE_WRAP_%s, "
                              "RL_TEXTURE_WRAP_%s, RL_TEXTURE_FILTER_%s)",
                              uniform->file, wraps[map->wrap[0]], wraps[map->wrap[1]],
                              map->filter == LIMN_NEAREST ? "NEAREST" : "LINEAR");
}

/* `call` is limn_set or limn_set_effect, and `to` is its first argument. */
static void set_value(limn_exporter *exporter, const limn_uniform *u, const char *call,
                      const char *to) {
    limn_text *out = limn_export_part(exporter, "settings");
    if (u->type < LIMN_FLOAT)
        limn_text_printf(out, "%s_int(%s, \"%s\", %s);\n", call, to, u->name,
                         limn_number(u->value[0]).text);
    else
        limn_text_printf(out, "%s(%s, \"%s\", %d, %s);\n", call, to, u->name,
                         limn_type_size(u->type), limn_export_floats(exporter, u->value, 4));
}

static void describe_material(limn_exporter *exporter) {
    limn_export_declare(exporter);
    limn_text *out = limn_export_part(exporter, "settings");
    size_t slot = exporter->desc->is_2d; /* a sprite's own texture has the first */
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->type != LIMN_SAMPLER) {
            set_value(exporter, u, "limn_set", "material");
            continue;
        }
        limn_export_check_slot(exporter, u, slot, LIMN_COUNT(maps));
        limn_text_printf(out, "limn_set_map(material, %d, \"%s\", ", maps[slot++], u->name);
        if (u->file)
            limn_text_printf(out, "%s);\n", load_texture(exporter, u));
        else
            limn_text_printf(out, "limn_no_texture()); /* %s */\n", u->help);
    }
}

static void describe_screen(limn_exporter *exporter) {
    size_t slot = 0;
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->file) {
            limn_export_check_slot(exporter, u, slot++, SCREEN_TEXTURES);
            limn_text_printf(limn_export_part(exporter, "settings"),
                             "limn_add_texture(&effect, \"%s\", %s);\n", u->name,
                             load_texture(exporter, u));
        } else if (u->type != LIMN_SAMPLER) {
            set_value(exporter, u, "limn_set_effect", "&effect");
        }
    }
}

static const limn_backend_file material_files[] = {LIMN_GLSL_MESH_SHADERS,
                                                   {"%.h", "raylib/material.inl", NULL},
                                                   {"%.md", "raylib/note.md", NULL},
                                                   {0}};
static const limn_backend_file hull_files[] = {
    LIMN_GLSL_MESH_SHADERS, {"%.h", "raylib/material.inl", NULL}, {0}};
static const limn_backend_file sprite_files[] = {LIMN_GLSL_SPRITE_SHADERS,
                                                 {"%.h", "raylib/sprite.inl", NULL},
                                                 {"%.md", "raylib/sprite.md", NULL},
                                                 {0}};
static const limn_layout sprite = {{"glsl/sprite.vert", "glsl/sprite.frag"}, .files = sprite_files};
static const limn_backend_file passes[] = {{"%.frag", "glsl/picture.frag", NULL},
                                           {"%.es.frag", "glsl/picture.frag", "es"},
                                           {"+passes", "raylib/pass.inl", NULL},
                                           {0}};
static const limn_backend_file screen_files[] = {
    {"%.h", "raylib/screen.inl", NULL}, {"%.md", "raylib/screen.md", NULL}, {0}};
static const limn_layout screen = {{"glsl/picture.frag"},
                                   passes,
                                   screen_files,
                                   .describe = describe_screen,
                                   .declare = limn_export_declare};

const limn_backend limn_raylib_backend = {
    .engine = {"raylib", "GLSL 330 and 300 es, with a C header that loads the material"},
    .flags = "in_and_out decodes",
    .dialect = &limn_glsl_dialect,
    .texture_extension = ".png",
    .float_extension = ".dds",
    .material = {{"glsl/mesh.vert", "glsl/mesh.frag"}, .files = material_files, .hull = hull_files},
    .screen = &screen,
    .sprite = &sprite,
    .describe = describe_material};
