/* AppGameKit: GLSL 110 and ES 1.00 in one set of files, and a script that sets them up. */
#include <string.h>

#include "export/foreign.h"

/* Cascaded shadows take the slots past the first four. */
enum { SLOTS = 8, SLOTS_BESIDE_SHADOWS = 4 };

static const limn_dialect dialect = {LIMN_GLSL_HOOKS, .reserved = ""};

/* In a screen effect's script, each image is a variable. */
static void bind_image(limn_exporter *exporter, const limn_uniform *u, size_t slot) {
    limn_text *script = limn_export_part(exporter, "settings");
    const char *image = u->is_pass ? u->name : strstr(u->name, "depth") ? "depth" : "picture";
    limn_text_printf(script, "SetObjectImage(object, %s, %zu)\n", image, slot);
    if (!u->is_pass)
        return;
    limn_text_printf(limn_export_part(exporter, "parameters"), "uniform vec2 limn_size_%s;\n",
                     u->name);
    limn_text_printf(script,
                     "SetShaderConstantByName(shader, \"limn_size_%s\", GetImageWidth(%s), "
                     "GetImageHeight(%s), 0, 0)\n",
                     u->name, u->name, u->name);
}

static void describe_texture(limn_exporter *exporter, const limn_uniform *u, size_t slot) {
    const limn_piece *piece = &exporter->piece;
    limn_export_check_slot(exporter, u, slot, SLOTS);
    if (slot == SLOTS_BESIDE_SHADOWS && piece->material && piece->look.unlit != LIMN_ON)
        limn_warn(exporter->desc->log,
                  "%s: it has over four textures, and in agk cascaded shadows replace the rest",
                  piece->title);
    limn_text_printf(limn_export_part(exporter, "parameters"),
                     "uniform sampler2D texture%zu; // %s\n#define %s texture%zu\n", slot,
                     limn_export_help(exporter, u), u->name, slot);
    limn_text *script = limn_export_part(exporter, "settings");
    if (u->file)
        limn_text_printf(script,
                         "image = LoadImage(folder$ + \"%s\")\nSetImageWrapU(image, 1)\n"
                         "SetImageWrapV(image, 1)\nSetObjectImage(object, image, %zu)\n",
                         u->file, slot);
    else if (piece->material)
        limn_text_printf(script, "// Give the object a render image as stage %zu: %s\n", slot,
                         u->help);
    else
        bind_image(exporter, u, slot);
}

static void describe(limn_exporter *exporter) {
    limn_export_set_part(exporter, "settings", "");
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

/* Each pass declares its own texture slots, so the effect as a whole declares nothing. */
static void describe_nothing(limn_exporter *exporter) {
    (void)exporter;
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

static const limn_backend_file passes[] = {
    {"%.ps", "agk/pass.ps", NULL}, {"+passes", "agk/pass.agc", NULL}, {0}};
static const limn_backend_file screen_files[] = {
    {"%.agc", "agk/screen.agc", NULL}, {"%.md", "agk/screen.md", NULL}, {0}};
static const limn_layout screen = {
    {"agk/pass.ps"}, passes, screen_files, .describe = describe_nothing, .declare = describe};

const limn_backend limn_agk_backend = {
    .engine = {"agk", "AppGameKit: a .vs, a .ps and a script that sets them up"},
    .flags = "decodes wraps snaps own_reads packs_passes",
    .dialect = &dialect,
    .texture_extension = ".png",
    .material = {{"agk/mesh.vs", "agk/mesh.ps"}, .files = files, .limits = limits},
    .screen = &screen,
    .describe = describe};
