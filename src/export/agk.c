/* AppGameKit: GLSL 110 and ES 1.00 in one pair of files, and a script that sets them up. */
#include "export/foreign.h"

enum { SLOTS = 8 };

static const limn_dialect dialect = {
    "",
    " texture0 texture1 texture2 texture3 texture4 texture5 texture6 texture7 texture2D "
    "texture2DLod hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 ",
    "v_",
    "v_",
    limn_skip_binding,
    limn_declare_varying,
    limn_read_exported,
    .print_builtin = limn_call_exported};

static void describe_texture(limn_exporter *exporter, const limn_uniform *u, size_t slot) {
    limn_export_check_slot(exporter, u, slot, SLOTS);
    limn_text_printf(limn_export_part(exporter, "parameters"),
                     "uniform sampler2D texture%zu; // %s\n#define %s texture%zu\n", slot,
                     limn_export_help(exporter, u), u->name, slot);
    limn_text *script = limn_export_part(exporter, "settings");
    if (u->file)
        limn_text_printf(script,
                         "image = LoadImage(folder$ + \"%s\")\nSetImageWrapU(image, 1)\n"
                         "SetImageWrapV(image, 1)\nSetObjectImage(object, image, %zu)\n",
                         u->file, slot);
    else
        limn_text_printf(script, "// Give the object a render image as stage %zu: %s\n", slot,
                         u->help);
}

static void describe(limn_exporter *exporter) {
    size_t slot = 0;
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (u->type == LIMN_SAMPLER) {
            describe_texture(exporter, u, slot++);
            continue;
        }
        const char *name =
            limn_declare_as_floats(exporter, limn_export_part(exporter, "parameters"), u, false);
        limn_text_printf(limn_export_part(exporter, "settings"),
                         "SetShaderConstantByName(shader, \"%s\", %s)\n", name,
                         limn_export_floats(exporter, u->value, 4));
    }
}

static const limn_backend_file files[] = {{"%.vs", "agk/mesh.vs", NULL},
                                          {"%.ps", "agk/mesh.ps", NULL},
                                          {"%.agc", "agk/setup.agc", NULL},
                                          {"%.md", "agk/note.md", NULL},
                                          {0}};
static const limn_limit limits[] = {
    {"sun_only", "the engine sums its lights itself, so the effect sees only the sun", false},
    {"pixel.sun_shadow", "a surface there cannot ask whether it is in shadow", false},
    {0}};

const limn_backend limn_agk_backend = {
    .engine = {"agk", "AppGameKit: a .vs, a .ps and a script that sets them up"},
    .flags = "decodes wraps snaps",
    .dialect = &dialect,
    .texture_extension = ".png",
    .material = {{"agk/mesh.vs", "agk/mesh.ps"}, .files = files, .limits = limits},
    .describe = describe,
    .edit = limn_export_route_reads};
