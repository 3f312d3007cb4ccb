/* How exported GLSL reads the clock and the scene. The functions that it calls are in
 * targets/common/. With the flags passes_screen and passes_depth, the screen's textures are engine
 * inputs, which must be passed to functions. */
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
    {"limn_scene_depth", "DEPTH_TEXTURE", LIMN_SAMPLER, "passes_depth"},
    {"limn_nearest_depth", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_nearest_depth", "depth_range", LIMN_VEC3, NULL},
    {"limn_nearest_depth", "DEPTH_TEXTURE", LIMN_SAMPLER, "passes_depth"},
    {"limn_scene_position", "view_from_world", LIMN_MAT4, NULL},
    {"limn_scene_position", "clip_from_view", LIMN_MAT4, NULL},
    {"limn_scene_position", "depth_range", LIMN_VEC3, NULL},
    {"limn_scene_position", "DEPTH_TEXTURE", LIMN_SAMPLER, "passes_depth"},
};

/* Godot 3's light() has no screen. It repeats the surface code only for the effects' own values,
 * so blank textures can stand in. */
static const limn_swap without_screen[] = {
    {"SCREEN_TEXTURE", "limn_no_screen"}, {"DEPTH_TEXTURE", "limn_no_depth"}, {0}};

/* Uniforms are declared from the piece's own list, which has the inputs too. */
void limn_skip_binding(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    (void)composer;
    (void)out;
    (void)binding;
}

void limn_declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                          const char *name) {
    /* A sprite's vertex stages run in its pixel shader, so what they pass on is a local. */
    if (!limn_has_flag(composer, "flat"))
        limn_text_add(out, limn_has_flag(composer, "in_and_out") ? "LIMN_VARYING " : "varying ");
    limn_text_printf(out, "%s %s%s;\n", limn_type_name(type),
                     composer->recipe->dialect->varying_out, name);
}

static void print_given(limn_composer *composer, limn_text *out, const limn_expr *parameter) {
    const size_t member = composer->routine ? composer->routine->member : 0;
    const limn_binding *binding = limn_bind(composer, member, parameter->variable, NULL);
    if (limn_is_told_given(composer->recipe->members[member].layer, binding->param))
        limn_text_printf(out, "%s_given", binding->name);
    else /* see limn_plays_by_itself */
        limn_text_printf(out, "(%s >= 0.0)", limn_expr_text(composer, parameter));
}

bool limn_call_exported(limn_composer *composer, limn_text *out, const limn_expr *call) {
    /* Godot 4 draws upside down, so its y runs the other way across the picture. */
    if (strcmp(call->builtin->name, "dFdy") == 0 && limn_has_flag(composer, "godot4")) {
        limn_text_printf(out, "(dFdy(%s) * -1.0)", limn_expr_text(composer, call->args[0]));
        return true;
    }
    if (call->builtin->kind == LIMN_GIVEN) {
        print_given(composer, out, call->args[0]);
        return true;
    }
    if (call->builtin->kind < LIMN_PHASE)
        return false;
    limn_text_printf(out, "%s(", call->builtin->name);
    for (int i = 0; i < call->count; i++)
        limn_text_printf(out, "%s%s", i ? ", " : "", limn_expr_text(composer, call->args[i]));
    const limn_swap *names = limn_has_flag(composer, "in_light") ? without_screen : NULL;
    for (size_t i = 0; i < LIMN_COUNT(extras); i++)
        if (strcmp(extras[i].function, call->builtin->name) == 0 &&
            (!extras[i].only_with || limn_has_flag(composer, extras[i].only_with)))
            limn_text_printf(
                out, ", %s",
                limn_thread(composer, extras[i].type, limn_swapped(names, extras[i].name)));
    limn_text_add(out, ")");
    return true;
}
