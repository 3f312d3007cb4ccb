@ The game's own refraction. It comes last, since Compatibility's screen holds sRGB values.
@need pixel.uv pixel.view_depth
vec4 limn_bending = texture(godot_refraction_texture, uv);
float limn_bend = godot_refraction_texture_channel < 4 ? limn_bending[godot_refraction_texture_channel] : dot(limn_bending.rgb, vec3(1.0 / 3.0));
vec2 limn_bent = SCREEN_UV - NORMAL.xy * (limn_bend * godot_refraction_scale);
float limn_far = textureLod(limn_refracted_depth, limn_bent, 0.0).r;
vec4 limn_there = INV_PROJECTION_MATRIX * vec4(0.0, 0.0, mix(CLIP_SPACE_FAR, 1.0, limn_far), 1.0);
// What stands in front is not shown, and what is just behind is bent less.
limn_bent = mix(SCREEN_UV, limn_bent, smoothstep(0.0, 1.0, -limn_there.z / limn_there.w - view_depth));
EMISSION += textureLod(limn_refracted, limn_bent, 8.0 * roughness).rgb * ((1.0 - alpha) * EXPOSURE);
ALBEDO *= alpha;
alpha = 1.0;
