/* Prints effects as HLSL. A matrix keeps its constructor and its indexing, so HLSL's rows are
 * GLSL's columns, and every product is written backwards. */
#include <string.h>

#include "export/foreign.h"

static const limn_swap spellings[] = {{"vec2", "float2"},
                                      {"vec3", "float3"},
                                      {"vec4", "float4"},
                                      {"mat2", "float2x2"},
                                      {"mat3", "float3x3"},
                                      {"mat4", "float4x4"},
                                      {"mix", "lerp"},
                                      {"fract", "frac"},
                                      {"inversesqrt", "rsqrt"},
                                      {"dFdx", "ddx"},
                                      {"dFdy", "ddy"},
                                      {"mod", "limn_mod"},
                                      {0}};

const char *limn_hlsl_type(limn_type type) {
    return limn_swapped(spellings, limn_type_name(type));
}

static void print_product(limn_text *out, const char *left, const char *right) {
    limn_text_printf(out, "mul(%s, %s)", right, left);
}

static void print_conversion(limn_text *out, limn_type type, const char *value) {
    limn_text_printf(out, "((%s)(%s))", limn_hlsl_type(type), value);
}

static bool print_builtin(limn_composer *composer, limn_text *out, const limn_expr *call) {
    if (call->count != 2 || strcmp(call->builtin->name, "atan") != 0)
        return limn_call_exported(composer, out, call);
    const char *y = limn_expr_text(composer, call->args[0]);
    limn_text_printf(out, "atan2(%s, %s)", y, limn_expr_text(composer, call->args[1]));
    return true;
}

static void declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                            const char *name) {
    limn_text_printf(out, "%s %s : TEXCOORD%d;\n", limn_hlsl_type(type), name,
                     composer->result->varying_count - 1);
}

const limn_dialect limn_hlsl_dialect = {
    "",
    " BRDF_* DV_* D_* F_* G_* I_* SV_* V_* all any atan2 cbuffer clip clip_from_view column_major "
    "compile compile_fragment ddx ddy dword export frac glstate_* groupshared lerp line lineadj "
    "linear matrix mul nointerpolation packoffset pass pixelfragment pixelshader point real "
    "register rsqrt sampler_* saturate snorm stateblock stateblock_state string tbuffer technique "
    "technique10 technique11 triangle triangleadj unity_* unorm vector vertexfragment "
    "vertexshader view_from_world ",
    "limn_out.",
    "limn_in.",
    limn_skip_binding,
    declare_varying,
    limn_read_exported,
    print_builtin,
    .is_taken = limn_is_template_word,
    .spellings = spellings,
    .print_product = print_product,
    .print_conversion = print_conversion,
    .escape = {"ENDHLSL", "END_HLSL"}};
