@ What the game's own material tells Godot's lighting, and no effect knows of.
@if stack.rim | stack.clearcoat | stack.backlight | stack.subsurface | stack.anisotropy
@need pixel.uv
@end
@if stack.ao
AO_LIGHT_AFFECT = godot_ao_light_affect;
@end
@if stack.rim
vec2 limn_rim = vec2(godot_rim, godot_rim_tint) * texture(godot_rim_texture, uv).rg;
RIM = limn_rim.x;
RIM_TINT = limn_rim.y;
@end
@if stack.clearcoat
vec2 limn_coat = vec2(godot_clearcoat, godot_clearcoat_roughness) * texture(godot_clearcoat_texture, uv).rg;
CLEARCOAT = limn_coat.x;
CLEARCOAT_ROUGHNESS = limn_coat.y;
@end
@if stack.backlight
BACKLIGHT = godot_backlight + texture(godot_backlight_texture, uv).rgb;
@end
@if stack.subsurface
SSS_STRENGTH = godot_subsurf_scatter_strength * texture(godot_subsurf_scatter_texture, uv).r;
@end
@if stack.anisotropy
@need pixel.tangent pixel.bitangent
vec4 limn_grain = texture(godot_anisotropy_flowmap, uv);
TANGENT = limn_unit((view_from_world * vec4(tangent, 0.0)).xyz);
BINORMAL = limn_unit((view_from_world * vec4(bitangent, 0.0)).xyz);
ANISOTROPY = godot_anisotropy * limn_grain.a;
ANISOTROPY_FLOW = limn_grain.rg * 2.0 - 1.0;
@end
