/* Godot 3 and 4: a shader, and a material resource that gives it its textures. */
#include <math.h>
#include <string.h>

#include "base/math.h"
#include "export/exporter.h"
#include "export/foreign.h"
#include "export/godot/godot_particles.h"
#include "export/godot/godot_scripts.h"

bool limn_godot_picks(const limn_exporter *exporter, const limn_param *param) {
    return exporter->backend->dialect->print_parameter && exporter->piece.material && param &&
           param->color && (param->type == LIMN_VEC3 || param->type == LIMN_VEC4);
}

/* Godot makes a picked colour linear only where it draws in linear light. Each is declared as a
 * vec4 in Godot 3, which has no picker for a vec3. */
static bool print_color(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    if (!limn_godot_picks(composer->recipe->user, binding->param))
        return false;
    const bool is_rgb = binding->param->type == LIMN_VEC3;
    const bool widens = is_rgb && limn_has_flag(composer, "godot4");
    limn_set_flag(composer, "calls.limn_linear");
    limn_text_printf(out, widens ? "limn_linear(vec4(%s, 1.0), %s)%s" : "limn_linear(%s, %s)%s",
                     binding->name, limn_thread(composer, LIMN_BOOL, "gamma_space"),
                     is_rgb ? ".rgb" : "");
    return true;
}

/* Godot's keywords, and its built-in functions, which nothing may hide. */
static const char reserved[] =
    " E acosh all any asinh atanh color_conversion_disabled cosh determinant equal faceforward "
    "filter_linear filter_linear_mipmap* filter_nearest filter_nearest_mipmap* fma fragment frexp "
    "global group_uniforms hint_albedo hint_aniso hint_anisotropy hint_black hint_black_albedo "
    "hint_color hint_default_* hint_depth_texture hint_enum hint_normal "
    "hint_normal_roughness_texture hint_range hint_roughness_* hint_screen_texture hint_white "
    "instance instance_index inverse isinf isnan ldexp light modf not refract render_mode "
    "repeat_disable repeat_enable round shader_type sinh source_color stencil_mode tanh transpose "
    "trunc vertex ";

static const limn_dialect dialect = {LIMN_GLSL_HOOKS, .reserved = reserved,
                                     .print_parameter = print_color};

static bool is_version_4(const limn_exporter *exporter) {
    return exporter->backend == &limn_godot4_backend;
}

/* In a stack of the add-on, the base and the first effect stand for the game's own material. */
static const char *own_sampling(const limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_yaml *sampling = limn_export_option(exporter, "sampling");
    const limn_material *material = exporter->piece.material;
    if (!sampling || !material || !material->effects.count)
        return NULL;
    const bool is_own =
        uniform->layer == material->base || uniform->layer == material->effects.layers[0];
    return is_own ? sampling->text : NULL;
}

static const char *sampler_hints(limn_exporter *exporter, const limn_uniform *uniform) {
    const bool is_color = uniform->map && uniform->param->color && exporter->piece.material;
    if (!is_version_4(exporter))
        return is_color ? " : hint_albedo" : "";
    if (!uniform->map && !exporter->piece.material)
        return " : filter_linear, repeat_disable";
    if (!uniform->map)
        return strcmp(uniform->name, "limn_depth_texture") == 0
                   ? " : hint_depth_texture, filter_nearest, repeat_disable"
                   : " : hint_screen_texture, filter_linear, repeat_disable";
    const char *own = own_sampling(exporter, uniform);
    if (own)
        return limn_export_format(
            exporter, " : %s%s%s", is_color ? "source_color, " : "",
            uniform->param->channel == LIMN_CHANNEL_NORMAL ? "hint_normal, " : "", own);
    return limn_export_format(exporter, " : %sfilter_linear%s, repeat_%s",
                              is_color ? "source_color, " : "",
                              uniform->map->filter == LIMN_BILINEAR ? "" : "_mipmap",
                              limn_godot_clamps(uniform->map) ? "disable" : "enable");
}

/* A picked colour's first `count` numbers. */
static const char *srgb_of(limn_exporter *exporter, const limn_uniform *uniform, int count) {
    limn_vec4 color = {0, 0, 0, uniform->type == LIMN_VEC4 ? uniform->value[3] : 1};
    for (int i = 0; i < 3; i++)
        color[i] = roundf(limn_srgb_encode(uniform->value[i]) * 1e5F) / 1e5F;
    return limn_export_floats(exporter, color, count);
}

static limn_type declared_type(const limn_exporter *exporter, const limn_uniform *uniform) {
    return limn_godot_picks(exporter, uniform->param) && !is_version_4(exporter) ? LIMN_VEC4
                                                                                 : uniform->type;
}

static const char *value_hints(limn_exporter *exporter, const limn_uniform *uniform) {
    const limn_param *param = uniform->param;
    const limn_type type = declared_type(exporter, uniform);
    const char *open = limn_export_format(exporter, "%s(", limn_type_name(type));
    if (limn_godot_picks(exporter, param))
        return limn_export_format(exporter, " : %s_color = %s%s)",
                                  is_version_4(exporter) ? "source" : "hint", open,
                                  srgb_of(exporter, uniform, limn_type_size(type)));
    const char *value = limn_export_value(exporter, uniform, open, ")");
    if (param && param->ranged && uniform->type == LIMN_INT)
        return limn_export_format(exporter, " : hint_range(%s, %s) = %s",
                                  limn_number(ceilf(param->min)).text,
                                  limn_number(floorf(param->max)).text, value);
    if (!param || !param->ranged || uniform->type != LIMN_FLOAT)
        return limn_export_format(exporter, " = %s", value);
    const char *range = limn_export_floats(exporter, (float[]){param->min, param->max}, 2);
    return limn_export_format(exporter, " : hint_range(%s) = %s", range, value);
}

/* Sprites that share a material each have their own `progress` through what plays once. */
static bool is_each_sprites(const limn_exporter *exporter, const limn_uniform *uniform) {
    return exporter->piece.copy && is_version_4(exporter) && uniform->param &&
           limn_is_progress(uniform->param) && !uniform->layer->open_givens;
}

void limn_declare_for_godot(limn_exporter *exporter) {
    limn_text *out = limn_export_part(exporter, "parameters");
    const char *group = NULL;
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        limn_text_add(out, group && group != u->group ? "\n" : "");
        if (group != u->group && is_version_4(exporter))
            limn_text_printf(out, "group_uniforms %.*s_values;\n", (int)strcspn(u->name, "_"),
                             u->name);
        group = u->group;
        limn_text_printf(out, "// %s\n%suniform %s %s%s;\n", limn_export_help(exporter, u),
                         is_each_sprites(exporter, u) ? "instance " : "",
                         limn_type_name(declared_type(exporter, u)), u->name,
                         u->type == LIMN_SAMPLER ? sampler_hints(exporter, u)
                                                 : value_hints(exporter, u));
        if (u->param && limn_is_told_given(u->layer, u->param))
            limn_text_printf(out, "uniform bool %s_given;\n", u->name);
    }
}

/* The material repeats each value, so that a script can read it back. */
static void describe(limn_exporter *exporter) {
    static const char *const vectors[] = {"", "", "Vector2(", "Vector3(", "Vector4("};
    limn_export_flag_shell(exporter);
    limn_flag_godot_trails(exporter);
    limn_flag_godot_script(exporter);
    limn_declare_for_godot(exporter);
    const limn_yaml *modes = limn_export_option(exporter, "render_modes");
    limn_export_set_part(exporter, "render_modes", modes ? modes->text : "");
    const bool four = is_version_4(exporter);
    const char *quote = four ? "\"" : "";
    limn_text *resources = limn_export_part(exporter, "resources");
    limn_text *values = limn_export_part(exporter, "values");
    int id = 1;
    for (const limn_uniform *u = exporter->piece.uniforms; u; u = u->next) {
        if (is_each_sprites(exporter, u)) {
            limn_text *names = limn_export_part(exporter, "own_names");
            limn_text_printf(names, "%s`%s`", names->length ? " and " : "", u->name);
            limn_export_flag(exporter, "has_own_values");
            continue;
        }
        if (u->type == LIMN_SAMPLER && !u->file)
            continue;
        limn_text_printf(values, "%s/%s = ", four ? "shader_parameter" : "shader_param", u->name);
        if (u->file) {
            limn_text_printf(resources, "[ext_resource path=\"%s\" type=\"%s\" id=%s%d%s]\n",
                             u->file, four ? "Texture2D" : "Texture", quote, ++id, quote);
            limn_text_printf(values, "ExtResource(%s%d%s)\n", quote, id, quote);
        } else if (limn_godot_picks(exporter, u->param)) {
            limn_text_printf(values, "Color(%s)\n", srgb_of(exporter, u, 4));
        } else {
            const char *open =
                u->type == LIMN_VEC4 && !four ? "Plane(" : vectors[limn_type_size(u->type)];
            limn_text_printf(values, "%s\n", limn_export_value(exporter, u, open, ")"));
        }
    }
}

static const limn_limit material_limits[] = {
    {"loses_sheen", "its lighting has no sheen", false},
    {"pixel.sun_shadow", "a surface there cannot ask whether it is in shadow", false},
    {0}};

#define FILES(extension)                                                                           \
    {                                                                                              \
        {"+light_function", "godot/light.glsl", "in_light"},                                       \
            {"%" extension, "godot/spatial.glsl", NULL}, {"%.tres", "godot/material.tres", NULL},  \
            {"%.gd", "godot/material.gd", NULL}, {"%.md", "godot/note.md", NULL}, {0},             \
    }

static const limn_backend_file material_3[] = FILES(".shader");
static const limn_backend_file material_4[] = FILES(".gdshader");

#define HULL_FILES(extension)                                                                      \
    {                                                                                              \
        {"%" extension, "godot/spatial.glsl", NULL}, {"%.tres", "godot/material.tres", NULL}, {    \
            0                                                                                      \
        }                                                                                          \
    }

static const limn_backend_file hull_3[] = HULL_FILES(".shader");
static const limn_backend_file hull_4[] = HULL_FILES(".gdshader");

static const limn_backend_file sprite_files_3[] = {{"%.shader", "godot/sprite.glsl", NULL},
                                                   {"%.tres", "godot/material.tres", NULL},
                                                   {"%.gd", "godot/sprite_room3.gd", NULL},
                                                   {"%.md", "godot/sprite.md", NULL},
                                                   {0}};
static const limn_backend_file sprite_files_4[] = {{"%.gdshader", "godot/sprite.glsl", NULL},
                                                   {"%.tres", "godot/material.tres", NULL},
                                                   {"%.gd", "godot/sprite_room.gd", NULL},
                                                   {"%.md", "godot/sprite.md", NULL},
                                                   {0}};
static const limn_layout sprite_3 = {
    {"godot/sprite.glsl"}, .files = sprite_files_3, .flags = "decodes passes_screen"};
static const limn_layout sprite_4 = {
    {"godot/sprite.glsl"}, .files = sprite_files_4, .flags = "decodes turns_wind"};

const limn_backend limn_godot3_backend = {.engine = {"godot3", "A .shader and a .tres material"},
                                          .flags = "one_file decodes passes_screen passes_depth",
                                          .dialect = &dialect,
                                          .texture_extension = ".png",
                                          .float_extension = ".exr",
                                          .decodes_by_texture = true,
                                          .import_settings = limn_godot3_import,
                                          .material = {{"godot/spatial.glsl", "godot/light.glsl"},
                                                       .files = material_3,
                                                       .limits = material_limits,
                                                       .hull = hull_3},
                                          .screen = &limn_godot3_screen,
                                          .sprite = &sprite_3,
                                          .describe = describe};

const limn_backend limn_godot4_backend = {
    .engine = {"godot4", "A .gdshader and a .tres material, with a .tscn of the scene"},
    .flags = "one_file decodes turns_wind",
    .dialect = &dialect,
    .texture_extension = ".png",
    .float_extension = ".dds",
    .import_settings = limn_godot4_import,
    .material = {{"godot/spatial.glsl", "godot/light.glsl"},
                 .files = material_4,
                 .limits = material_limits,
                 .hull = hull_4},
    .screen = &limn_godot4_screen,
    .sprite = &sprite_4,
    .describe = describe,
    .write_scene = limn_write_godot_scene};
