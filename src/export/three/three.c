/* three.js: an ES module that puts a stack on its materials, and a page that shows it. The package
 * asks for the same as data. */
#include <string.h>

#include "base/embedded.h"
#include "export/foreign.h"

/* The macros, functions and uniforms of three.js's own shaders. */
static const limn_dialect dialect = {
    LIMN_GLSL_HOOKS,
    .reserved = " BRDF_* D_* EON_* FON_* F_* G_* LTC_* RE_* Schlick_to_F0 V_* cubeUV_* dHdxy_fwd "
                "inverse ltc_1 ltc_2 pc_fragColor saturate transpose "};

static bool is_for_package(const limn_exporter *exporter) {
    const limn_yaml *flags = limn_export_option(exporter, "flags");
    return flags && strstr(flags->text, "as_data");
}

void limn_three_glue(limn_exporter *exporter, const char *name) {
    static const char import[] = " from './";
    if (is_for_package(exporter) || limn_table_get(&exporter->files, name))
        return;
    const char *text =
        limn_embedded_find(
            limn_export_format(exporter, LIMN_EMBEDDED "targets/three/glue/%s", name))
            ->bytes;
    limn_export_add(exporter,
                    (limn_export_file){(char *)name, .text = (char *)text, .shared = true});
    for (const char *at = text; (at = strstr(at, import));) {
        at += strlen(import);
        limn_three_glue(exporter, limn_export_format(exporter, "%.*s", (int)strcspn(at, "'"), at));
    }
}

/* The second of two like effects is NAME_2. */
static const char *key_of(limn_exporter *exporter, const limn_layer *layer) {
    int count = 1;
    for (const limn_member *member = exporter->piece.members; member->layer != layer; member++)
        count += member->layer->effect == layer->effect;
    const char *word = limn_export_word(exporter, layer->effect->name);
    return count > 1 ? limn_export_format(exporter, "%s_%d", word, count) : word;
}

static void describe_texture(limn_exporter *exporter, limn_text *out, const limn_uniform *u) {
    static const char *const wraps[] = {"repeat", "repeat", "clamp", "mirror"};
    /* A bundler finds only files that are named outright. */
    limn_text_printf(out,
                     is_for_package(exporter) ? ", \"file\": \"%s\""
                                              : ", \"file\": new URL('./%s', import.meta.url)",
                     u->file);
    limn_text_printf(out, ", \"wrap\": [\"%s\", \"%s\"]%s%s", wraps[u->map->wrap[0]],
                     wraps[u->map->wrap[1]], u->srgb ? ", \"srgb\": true" : "",
                     u->map->filter == LIMN_NEAREST ? ", \"nearest\": true" : "");
}

static void describe_parameter(limn_exporter *exporter, limn_text *out, const limn_uniform *u) {
    const limn_param *param = u->param;
    limn_text_printf(out, ", \"effect\": \"%s\", \"parameter\": \"%s\"%s",
                     key_of(exporter, u->layer), param->name,
                     param->color ? ", \"color\": true" : "");
    for (int i = 0; param->choices && param->choices[i]; i++)
        limn_text_printf(out, "%s\"%s\"%s", i ? ", " : ", \"choices\": [", param->choices[i],
                         param->choices[i + 1] ? "" : "]");
}

/* The part "values" is what glue/limn-uniforms.js calls Described, for each uniform. */
static void describe(limn_exporter *exporter) {
    const limn_piece *piece = &exporter->piece;
    limn_export_declare(exporter);
    if (!exporter->desc->is_2d)
        limn_describe_three_page(exporter);
    if (piece->material && !exporter->desc->is_2d)
        limn_export_flag_shell(exporter);
    limn_three_glue(exporter, piece->material ? "limn-exported.js" : "limn-screen.js");
    if (piece->look.liquid == LIMN_ON && !exporter->desc->is_2d)
        limn_three_glue(exporter, "limn-height.js");
    limn_text *values = limn_export_part(exporter, "values");
    for (const limn_uniform *u = piece->uniforms; u; u = u->next) {
        limn_text_printf(values, "\"%s\": { \"value\": %s", u->name,
                         u->type == LIMN_SAMPLER ? "null"
                                                 : limn_export_value(exporter, u, "[", "]"));
        if (u->param)
            describe_parameter(exporter, values, u);
        if (u->map)
            describe_texture(exporter, values, u);
        limn_text_add(values, u->next ? " }," : " }");
        if (!is_for_package(exporter))
            limn_text_printf(values, " // %s", limn_export_help(exporter, u));
        limn_text_add(values, "\n");
    }
}

static const limn_limit limits[] = {{"loses_sheen", "MeshStandardMaterial has no sheen", false},
                                    {0}};

#define STACK_FILES                                                                                \
    {"%.js", "three/material.js", NULL}, {"%.json", "three/piece.json", NULL}, {                   \
        "%.glsl", "three/piece.glsl", NULL                                                         \
    }

static const limn_backend_file material_files[] = {STACK_FILES,
                                                   {"%_height.js", "three/height_data.js", NULL},
                                                   {"%.html", "three/page.html", NULL},
                                                   {"%.md", "three/note.md", NULL},
                                                   {0}};
static const limn_backend_file hull_files[] = {STACK_FILES, {0}};
static const limn_backend_file sprite_files[] = {
    STACK_FILES, {"%.md", "three/sprite.md", NULL}, {0}};
static const limn_layout sprite = {{"three/sprite.glsl"}, .files = sprite_files};
static const limn_backend_file passes[] = {
    {"+passes", "three/pass.js", NULL}, {"%.glsl", "three/pass_data.glsl", NULL}, {0}};
static const limn_backend_file screen_files[] = {{"%.js", "three/screen.js", NULL},
                                                 {"%.json", "three/screen.json", NULL},
                                                 {"%.html", "three/page.html", NULL},
                                                 {"%.md", "three/note.md", NULL},
                                                 {0}};

static const limn_layout screen = {{"three/pass.glsl"},
                                   passes,
                                   .files = screen_files,
                                   .declare = limn_export_declare,
                                   .merges = true};

const limn_backend limn_three_backend = {
    .engine = {"three", "An ES module for three.js, and a page that shows it"},
    .flags = "turns_wind",
    .dialect = &dialect,
    .texture_extension = ".png",
    .float_extension = ".dds",
    .material = {{"three/material.glsl"},
                 .flags = "turns_wind hosted",
                 .adapt = limn_add_game_maps,
                 .files = material_files,
                 .limits = limits,
                 .hull = hull_files},
    .screen = &screen,
    .sprite = &sprite,
    .describe = describe,
    .write_scene = limn_write_three_scene};
