@ What the renderer's light.glsl reads, besides the light.
@need pixel.view_direction
vec3 limn_matte = albedo * (1.0 - metallic);
vec3 limn_f0 = mix(min(0.04 * specularity, 1.0), albedo, metallic);
float limn_f90 = min(max(limn_f0.r, max(limn_f0.g, limn_f0.b)) * 50.0, 1.0);
float limn_a = pow(clamp(roughness, 0.05, 1.0), 2.0);
float limn_facing = dot(normal, view_direction);
float limn_nv = max(limn_facing, 0.0001);
