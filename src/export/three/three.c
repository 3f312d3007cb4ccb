/* three.js: an ES module that patches MeshStandardMaterial, and a page that shows it. */
#include "export/exporter.h"

/* The macros, functions and uniforms of three.js's own shaders. */
static const limn_dialect dialect = {
    LIMN_GLSL_HOOKS,
    .reserved = " BRDF_* D_* EON_* FON_* F_* G_* LTC_* RE_* Schlick_to_F0 V_* cubeUV_* dHdxy_fwd "
                "inverse ltc_1 ltc_2 pc_fragColor saturate transpose "};

static void describe(limn_exporter *exporter) {
    static const char *const wraps[] = {"Repeat", "Repeat", "ClampToEdge", "MirroredRepeat"};
    limn_export_declare(exporter);
    if (!exporter->desc->is_2d)
        limn_describe_three_page(exporter);
    limn_text *values = limn_export_part(exporter, "values");
    limn_text *textures = limn_export_part(exporter, "textures");
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        const char *open = limn_export_format(
            exporter, "new THREE.Vector%d(", u->type == LIMN_SAMPLER ? 0 : limn_type_size(u->type));
        const char *value = u->map ? limn_export_format(exporter, "textures.%s", u->name)
                            : u->type == LIMN_SAMPLER ? "null"
                                                      : limn_export_value(exporter, u, open, ")");
        limn_text_printf(values, "%s: { value: %s }, // %s\n", u->name, value,
                         limn_export_help(exporter, u));
        if (u->map)
            limn_text_printf(textures,
                             "%s: await load(new URL('./%s', import.meta.url), THREE.%sColorSpace, "
                             "THREE.%sWrapping, "
                             "THREE.%sWrapping, THREE.%sFilter),\n",
                             u->name, u->file, u->srgb ? "SRGB" : "No", wraps[u->map->wrap[0]],
                             wraps[u->map->wrap[1]],
                             u->map->filter == LIMN_NEAREST ? "Nearest" : "Linear");
    }
}

static const limn_limit limits[] = {
    {"loses_sheen", "MeshStandardMaterial has no sheen", false},
    {"pixel.sun_shadow", "a surface there cannot ask whether it is in shadow", false},
    {0}};

static const limn_backend_file material_files[] = {{"%.js", "three/material.js", NULL},
                                                   {"%.html", "three/page.html", NULL},
                                                   {"%.md", "three/note.md", NULL},
                                                   {0}};
static const limn_backend_file hull_files[] = {{"%.js", "three/material.js", NULL}, {0}};
static const limn_backend_file sprite_files[] = {
    {"%.js", "three/sprite.js", NULL}, {"%.md", "three/sprite.md", NULL}, {0}};
static const limn_layout sprite = {{"three/sprite.js"}, .files = sprite_files};
static const limn_backend_file passes[] = {{"+passes", "three/pass.js", NULL}, {0}};
static const limn_backend_file screen_files[] = {{"%.js", "three/screen.js", NULL},
                                                 {"%.html", "three/page.html", NULL},
                                                 {"%.md", "three/note.md", NULL},
                                                 {0}};

static const limn_layout screen = {{"three/pass.js"}, passes, .files = screen_files};

const limn_backend limn_three_backend = {
    .engine = {"three", "An ES module for three.js, and a page that shows it"},
    .flags = "turns_wind",
    .dialect = &dialect,
    .texture_extension = ".png",
    .float_extension = ".dds",
    .material = {{"three/material.js"},
                 .files = material_files,
                 .limits = limits,
                 .hull = hull_files},
    .screen = &screen,
    .sprite = &sprite,
    .describe = describe,
    .write_scene = limn_write_three_scene};
