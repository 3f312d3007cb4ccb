@ For the add-on, which copies each godot_NAME from the property NAME of the game's own material.
uniform bool godot_vertex_color_use_as_albedo;
uniform bool godot_vertex_color_is_srgb;
@if sprite
uniform vec4 limn_region = vec4(0.0, 0.0, 1.0, 1.0); // the frame, as shares of the texture
@end
@if stack.ao
uniform float godot_ao_light_affect;
@end
@if stack.rim
uniform float godot_rim;
uniform float godot_rim_tint;
uniform sampler2D godot_rim_texture : hint_default_white;
@end
@if stack.clearcoat
uniform float godot_clearcoat;
uniform float godot_clearcoat_roughness;
uniform sampler2D godot_clearcoat_texture : hint_default_white;
@end
@if stack.backlight
uniform vec3 godot_backlight : source_color;
uniform sampler2D godot_backlight_texture : hint_default_black;
@end
@if stack.subsurface
uniform float godot_subsurf_scatter_strength;
uniform sampler2D godot_subsurf_scatter_texture : hint_default_white;
@end
@if stack.anisotropy
uniform float godot_anisotropy;
uniform sampler2D godot_anisotropy_flowmap : hint_anisotropy;
@end
@if stack.refraction
uniform float godot_refraction_scale;
uniform sampler2D godot_refraction_texture : hint_default_white;
uniform int godot_refraction_texture_channel;
uniform sampler2D limn_refracted : hint_screen_texture, filter_linear_mipmap, repeat_disable;
uniform sampler2D limn_refracted_depth : hint_depth_texture, filter_nearest, repeat_disable;
@end
@if stack.height
uniform sampler2D godot_heightmap_texture : hint_default_black;
uniform float godot_heightmap_scale;
uniform bool godot_heightmap_deep_parallax;
uniform int godot_heightmap_min_layers;
uniform int godot_heightmap_max_layers;
uniform bool godot_heightmap_flip_tangent;
uniform bool godot_heightmap_flip_binormal;
uniform bool godot_heightmap_flip_texture;

// How far below the surface the relief lies, from 0 to 1.
float limn_relief(vec2 uv) {
    float height = texture(godot_heightmap_texture, uv).r;
    return godot_heightmap_flip_texture ? height : 1.0 - height;
}
@end
