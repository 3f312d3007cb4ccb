/* A screen effect for Godot: a shader for each pass, and a node whose script chains viewports. */
#include "export/exporter.h"

/* The script copies the material's values to each pass. */
static void describe(limn_exporter *exporter) {
    exporter->backend->describe(exporter);
    limn_text *names = limn_export_part(exporter, "value_names");
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->type != LIMN_SAMPLER || u->file)
            limn_text_printf(names, "\"%s\",\n", u->name);
        if (u->param && limn_is_told_given(u->layer, u->param))
            limn_text_printf(names, "\"%s_given\",\n", u->name);
    }
}

#define PASSES(extension)                                                                          \
    {                                                                                              \
        {"%" extension, "godot/canvas.glsl", NULL}, {"+passes", "godot/pass.gd", NULL},            \
            {"+references", "godot/pass.tscn", NULL}, {"+steps", "godot/pass_node.tscn", NULL}, {  \
            0                                                                                      \
        }                                                                                          \
    }

static const limn_backend_file passes_3[] = PASSES(".shader");
static const limn_backend_file passes_4[] = PASSES(".gdshader");
static const limn_backend_file files[] = {
    {"%.tres", "godot/material.tres", NULL}, {"%.gd", "godot/screen.gd", NULL},
    {"%.tscn", "godot/screen.tscn", NULL},   {"%.md", "godot/screen.md", NULL},
    {"%.json", "godot/screen.json", NULL},   {0}};

const limn_layout limn_godot3_screen = {{"godot/canvas.glsl"},
                                        passes_3,
                                        files,
                                        .flags = "one_file decodes linear_screen own_scene_depth",
                                        .describe = describe,
                                        .declare = limn_declare_for_godot};
const limn_layout limn_godot4_screen = {{"godot/canvas.glsl"},
                                        passes_4,
                                        files,
                                        .flags = "one_file decodes linear_screen own_scene_depth",
                                        .describe = describe,
                                        .declare = limn_declare_for_godot};
