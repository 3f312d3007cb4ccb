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
