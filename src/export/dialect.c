/* How exported GLSL reads textures, the clock and the scene. The functions that it calls are in
 * targets/common/. These flags of a backend's bear on it:
 *
 *   decodes         sRGB textures are decoded by the shader wherever gamma_space holds
 *   wraps           the engine's samplers only repeat, so the shader clamps and mirrors
 *   snaps           they only filter smoothly, so the shader picks the nearest texel
 *   passes_screen   the screen's textures are engine inputs, which must be passed to functions */
#include <string.h>

#include "export/exporter.h"

/* The main function's variables that a built-in function takes, after its own arguments. */
static const struct {
    const char *function, *name;
    limn_type type;
    const char *only_with; /* a flag, or NULL */
} extras[] = {
    {"limn_phase", "seconds", LIMN_FLOAT, NULL},
    {"limn_cycle", "seconds", LIMN_FLOAT, NULL},
    {"limn_project", "view_from_world", LIMN_MAT4, NULL},
    {"limn_project", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_scene_color", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_scene_color", "gamma_space", LIMN_BOOL, "decodes"},
    {"limn_scene_color", "SCREEN_TEXTURE", LIMN_SAMPLER, "passes_screen"},
    {"limn_scene_depth", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_scene_depth", "depth_range", LIMN_VEC3, NULL},
    {"limn_scene_depth", "DEPTH_TEXTURE", LIMN_SAMPLER, "passes_screen"},
    {"limn_scene_position", "view_from_world", LIMN_MAT4, NULL},
    {"limn_scene_position", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_scene_position", "depth_range", LIMN_VEC3, NULL},
    {"limn_scene_position", "DEPTH_TEXTURE", LIMN_SAMPLER, "passes_screen"},
};

/* Uniforms are declared from the piece's own list, which has the inputs too. */
void limn_skip_binding(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    (void)composer;
    (void)out;
    (void)binding;
}

void limn_declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                          const char *name) {
    limn_text_printf(out, "%s %s %s%s;\n",
                     limn_has_flag(composer, "in_and_out") ? "LIMN_VARYING" : "varying",
                     limn_type_name(type), composer->recipe->dialect->varying_out, name);
}

bool limn_call_exported(limn_composer *composer, limn_text *out, const limn_expr *call) {
    /* Godot 4 draws upside down, so its y runs the other way across the picture. */
    if (strcmp(call->builtin->name, "dFdy") == 0 && limn_has_flag(composer, "godot4")) {
        limn_text_printf(out, "(dFdy(%s) * -1.0)", limn_expr_text(composer, call->args[0]));
        return true;
    }
    if (call->builtin->kind < LIMN_PHASE)
        return false;
    limn_text_printf(out, "%s(", call->builtin->name);
    for (int i = 0; i < call->count; i++)
        limn_text_printf(out, "%s%s", i ? ", " : "", limn_expr_text(composer, call->args[i]));
    for (size_t i = 0; i < LIMN_COUNT(extras); i++)
        if (strcmp(extras[i].function, call->builtin->name) == 0 &&
            (!extras[i].only_with || limn_has_flag(composer, extras[i].only_with)))
            limn_text_printf(out, ", %s", limn_thread(composer, extras[i].type, extras[i].name));
    limn_text_add(out, ")");
    return true;
}

static bool is_adjusted(const limn_composer *composer, const limn_map *map) {
    return map && ((limn_has_flag(composer, "wraps") &&
                    (map->wrap[0] > LIMN_REPEAT || map->wrap[1] > LIMN_REPEAT)) ||
                   (limn_has_flag(composer, "snaps") && map->filter == LIMN_NEAREST));
}

/* Statements that do to `uv` what the engine's sampler cannot. `size` is in texels. */
static void print_adjustments(limn_composer *composer, limn_text *body, const limn_map *map,
                              const int size[2], bool wraps) {
    for (int axis = 0; axis < 2 && wraps; axis++) {
        const char c = "xy"[axis];
        const char *edge = limn_float_text(composer, 0.5 / size[axis]);
        if (map->wrap[axis] == LIMN_MIRROR)
            limn_text_printf(body, "    uv.%c = 1.0 - abs(mod(uv.%c, 2.0) - 1.0);\n", c, c);
        if (map->wrap[axis] > LIMN_REPEAT)
            limn_text_printf(body, "    uv.%c = clamp(uv.%c, %s, 1.0 - %s);\n", c, c, edge, edge);
    }
    if (limn_has_flag(composer, "snaps") && map->filter == LIMN_NEAREST)
        limn_text_printf(body,
                         "    uv = (floor(uv * vec2(%d.0, %d.0)) + 0.5) / vec2(%d.0, %d.0);\n",
                         size[0], size[1], size[0], size[1]);
}

/* A function that reads one sampler: a cell of it, or with its wrap and filter made up for. */
static const char *reader(limn_composer *composer, const limn_binding *binding, bool cell,
                          bool lod) {
    const char *key = limn_format(composer, "fetch %d %s %d", composer->side, binding->name, lod);
    const limn_routine *routine = limn_table_get(&composer->printed, key);
    if (routine)
        return routine->name;
    routine = limn_begin_routine(
        composer, binding->member,
        limn_unique_name(composer, limn_format(composer, "fx_fetch_%s", binding->name)));
    const limn_texture *texture = binding->map->texture;
    const int *grid = cell ? binding->grid : (const int[2]){1, 1};
    const int size[2] = {texture->width > grid[0] ? texture->width / grid[0] : 1,
                         texture->height > grid[1] ? texture->height / grid[1] : 1};
    print_adjustments(composer, routine->body, binding->map, size,
                      cell || limn_has_flag(composer, "wraps"));
    if (cell) {
        limn_set_flag(composer, "calls.limn_cell_place");
        limn_text_printf(
            routine->body,
            "    vec3 place = limn_cell_place(uv, extra, vec2(%d.0, %d.0), vec2(%d.0, %d.0));\n"
            "    return textureLod(%s, place.xy, place.z);\n",
            grid[0], grid[1], size[0], size[1], binding->name);
    } else {
        limn_text_printf(routine->body, "    return texture%s(%s, uv%s);\n", lod ? "Lod" : "",
                         binding->name, lod ? ", extra" : "");
    }
    limn_end_routine(composer, LIMN_VEC4, cell || lod ? "vec2 uv, float extra" : "vec2 uv");
    limn_remember(composer, &composer->printed, key, strlen(key), (void *)routine);
    return routine->name;
}

void limn_read_exported(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod) {
    const limn_map *map = binding->map;
    if (!lod && (composer->side == LIMN_VERTEX_SIDE || (map && map->filter == LIMN_BILINEAR)))
        lod = "0.0";
    const char *extra = cell ? cell : lod;
    const bool decodes = map && limn_has_flag(composer, "decodes") &&
                         (binding->param->color || map->texture->format == LIMN_RGBA32F);
    limn_text_add(out, decodes ? "limn_linear(" : "");
    if (map && (cell || is_adjusted(composer, map)))
        limn_text_printf(out, "%s(", reader(composer, binding, cell != NULL, lod != NULL));
    else
        limn_text_printf(out, "texture%s(%s, ", lod ? "Lod" : "", binding->name);
    limn_text_printf(out, "%s%s%s)", uv, extra ? ", " : "", extra ? extra : "");
    if (decodes) {
        limn_set_flag(composer, "calls.limn_linear");
        limn_text_printf(out, ", %s)", limn_thread(composer, LIMN_BOOL, "gamma_space"));
    }
}
