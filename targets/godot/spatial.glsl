@include limn:targets/common/banner.txt
@include limn:targets/common/needs.glsl
@need calls.limn_srgb
@if mesh.flex & godot4
@need flex_in_uv1
@end
shader_type spatial;
render_mode
    @if !lit
    unshaded,
    @elif !stack
    diffuse_lambert, specular_schlick_ggx,
    @end
    @if stack
    @insert render_modes
    @end
    @if godot4 & blended
    // Mobile cuts a colour off at 2 before it blends, so there it is multiplied by its alpha first.
    #if CURRENT_RENDERER == RENDERER_MOBILE
    blend_premul_alpha,
    @if blend.add
    #else
    blend_add,
    @end
    #endif
    @elif blend.add
    blend_add,
    @end
    @if hull | stack.cull_front
    cull_front,
    @elif double_sided
    cull_disabled,
    @end
    @if godot4 & !engine_fog
    fog_disabled,
    @end
    @if shell | stack.depth_never
    depth_draw_never,
    @elif !blended & calls.limn_scene_color | !blended & calls.limn_scene_depth | stack.depth_always | stack.refraction
    depth_draw_always,
    @end
    skip_vertex_transform;

@insert parameters
@if stack
@include stack_uniforms.glsl
@end
@if godot4 & liquid & writes.world_position
// The seconds that height_at goes by. The material's script sets it.
uniform float limn_clock = -1.0;
@end
@if godot3 & has.light & calls.limn_scene_color | godot3 & has.light & calls.limn_scene_depth
// light() cannot see the screen, and needs nothing from it: leave these empty.
uniform sampler2D limn_no_screen;
uniform sampler2D limn_no_depth;
@end

@insert varyings
@if godot4 & pixel.is_shadow
varying flat float limn_is_shadow;
@end
@if godot4 & lit & writes.metallic & !writes.sheen & !stack
varying vec3 limn_albedo;
varying vec3 limn_specularity;
@end

@include limn:targets/common/functions.glsl
@if godot4
// The Compatibility renderer decodes colours with a cubic that crushes dark ones. This is its inverse.
vec3 limn_for_godot(vec3 c) {
    vec3 x = limn_srgb(max(c, 0.0)) + 0.02;
    for (int i = 0; i < 3; i++) {
        x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - max(c, 0.0)) / (x * (x * 0.915918 + 1.364342) + 0.012523);
    }
    return x;
}

@else
vec3 limn_for_godot(vec3 c) {
    return limn_srgb(c);
}

@end
@insert vertex_functions
@include limn:targets/common/pixel_functions.glsl
void vertex() {
    @shader vertex
    @if godot4 & vertex.is_shadow | godot4 & pixel.is_shadow
    // A shadow is drawn from its light. Godot says so itself only from 4.5 on.
    mat4 limn_apart = INV_VIEW_MATRIX - MAIN_CAM_INV_VIEW_MATRIX;
    float is_shadow = step(0.001, length(limn_apart[2].xyz) + length(limn_apart[3].xyz));
    @end
    @if godot4 & pixel.is_shadow
    limn_is_shadow = is_shadow;
    @end
    @include engine.glsl
    @if godot4
    mat4 limn_model = MODEL_MATRIX;
    @else
    mat4 limn_model = WORLD_MATRIX;
    @end
    @if vertex.local_position
    vec3 limn_unposed = VERTEX;
    @end
    vec3 limn_position = VERTEX;
    @if uses.normal
    vec3 limn_normal = NORMAL;
    @end
    @if uses.tangent
    vec4 limn_tangent = vec4(TANGENT, dot(cross(NORMAL, TANGENT), BINORMAL) < 0.0 ? -1.0 : 1.0);
    @end
    @if vertex.mesh_uv & stack & sprite
    vec2 limn_uv = (UV - limn_region.xy) / limn_region.zw;
    @elif vertex.mesh_uv
    vec2 limn_uv = UV;
    @end
    @if vertex.uv1 | vertex.mesh_flex & flex_in_uv1
    vec2 limn_uv1 = UV2;
    @end
    @if vertex.vertex_color & stack
    @need calls.limn_linear
    vec4 limn_vertex_color = godot_vertex_color_use_as_albedo ? limn_linear(COLOR, godot_vertex_color_is_srgb || OUTPUT_IS_SRGB) : vec4(1.0);
    @elif vertex.vertex_color
    vec4 limn_vertex_color = COLOR;
    @end
    @if trails
    @include trail.glsl
    @end
    @if billboard | vertex.age | vertex.object_seed
    @include seed.glsl
    @end
    @include limn:targets/common/vertex.glsl
    @need vertex.view_from_world
    VERTEX = (view_from_world * vec4(world_position, 1.0)).xyz;
    @if lit | casts_shadows
    @need uses.normal
    NORMAL = (view_from_world * vec4(normal, 0.0)).xyz;
    @end
}

void fragment() {
    @shader pixel
    @if godot4 & pixel.is_shadow
    float is_shadow = limn_is_shadow;
    @end
    @include engine.glsl
    @if pixel.front_facing
    float front_facing = FRONT_FACING ? 1.0 : 0.0;
    @end
    @include limn:targets/common/surface.glsl
    @include limn:targets/common/cut.glsl

    @if !lit
    vec3 lit_color = albedo + emission;
    @include limn:targets/common/finish.glsl
    ALBEDO = lit_color;
    @if godot4 & blended
    @need blends_as_light input.scene_texture
    #if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    vec4 limn_blended = limn_blend_as_light(ALBEDO, alpha, textureLod(limn_scene_texture, SCREEN_UV, 0.0).rgb);
    ALBEDO = limn_linear(limn_blended, true).rgb;
    alpha = limn_blended.a;
    #endif
    @end
    @else
    @if writes.baked_light
    emission += albedo * (1.0 - metallic) * baked_light;
    @end
    @if pixel.lit_color
    @need pixel.sun_direction pixel.sun_color pixel.ambient_color pixel.ambient_scale
    // Godot lights the surface afterwards, so this is an estimate.
    vec3 lit_color = emission + albedo * (ambient_color * ambient_scale + sun_color * max(dot(normal, sun_direction), 0.0));
    @end
    @if shaded
    @include limn:targets/common/shade.glsl
    albedo *= limn_kept;
    specularity *= limn_kept;
    emission = emission * limn_kept + limn_added;
    @end
    @need pixel.view_from_world
    ALBEDO = albedo;
    EMISSION = emission;
    NORMAL = (view_from_world * vec4(normal, 0.0)).xyz;
    ROUGHNESS = roughness;
    METALLIC = metallic;
    SPECULAR = 0.5 * sqrt(max(dot(specularity, vec3(1.0 / 3.0)), 0.0));
    @if godot4 & writes.metallic & !writes.sheen & !stack
    limn_albedo = albedo;
    limn_specularity = specularity;
    #if CURRENT_RENDERER != RENDERER_FORWARD_PLUS
    // The sky's light that bounces more than once among the facets, which only Forward+ counts.
    ALBEDO *= 1.0 + albedo * metallic * (1.0 / (1.0 - 0.55 * clamp(roughness, 0.0, 1.0)) - 1.0);
    #endif
    @end
    @if writes.ambient_scale
    AO = dot(ambient_scale, vec3(1.0 / 3.0));
    @end
    @if stack
    @include stack_lighting.glsl
    @end
    @end
    @need pixel.gamma_space
    if (gamma_space) {
        ALBEDO = limn_for_godot(ALBEDO);
        @if lit
        EMISSION = limn_for_godot(EMISSION);
        @end
    }
    @if stack.refraction & lit
    @include stack_refraction.glsl
    @end
    @if blended
    ALPHA = alpha;
    @end
    @if godot4 & blended
    #if CURRENT_RENDERER == RENDERER_MOBILE
    PREMUL_ALPHA_FACTOR = alpha;
    @if blend.add
    ALPHA = 0.0;
    @end
    #endif
    @end
}
@insert light_function
