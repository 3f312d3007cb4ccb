vec3 light_direction = limn_place.xyz - world_position;
float limn_squared = dot(light_direction, light_direction) + 1e-12, limn_inverse = inversesqrt(limn_squared);
float limn_window = max(1.0 - limn_squared * limn_place.w, 0.0);
@if pixel.light_distance
float light_distance = limn_squared * limn_inverse;
@end
light_direction *= limn_inverse;
light_color *= limn_window * limn_window;
@include light.glsl
