@ The functions through which pixels see the scene: its copy, its depth and its environment.
@if pixel.scene_depth | calls.limn_scene_position | calls.limn_nearest_depth
@need calls.limn_scene_depth
@end
@if rays | calls.limn_scene_position
@include rays.glsl
@end
@if calls.limn_scene_color | calls.limn_scene_depth | calls.limn_scene_visibility
// Where a point of the picture is in a copy of the scene.
vec2 limn_copied(vec2 uv) {
    @if inset
    vec2 half_pixel = 0.5 * abs(${limn.viewport}.xy);
    return clamp(uv, half_pixel, 1.0 - half_pixel) * ${limn.texels}.xy + ${limn.texels}.zw;
    @else
    return vec2(uv.x, 1.0 - uv.y);
    @end
}
@end
@if calls.limn_scene_color
uniform sampler2D limn_scene;
vec4 limn_scene_texel(vec2 uv) {
    @if after_a_stage
    vec4 texel = textureLod(limn_scene, vec2(uv.x, 1.0 - uv.y), 0.0);
    @else
    vec4 texel = textureLod(limn_scene, limn_copied(uv), 0.0);
    @end
    @if scene_is_encoded
    texel = limn_decode(texel);
    @end
    @if opaque_picture
    texel.a = 1.0;
    @end
    return texel;
}
vec4 limn_scene_color(vec2 uv) {
    @if shadow_pass | capture
    return vec4(0.0);
    @else
    return limn_scene_texel(uv);
    @end
}
@end
@if calls.limn_scene_depth
uniform sampler2D limn_depth;
float limn_view_depth(float d) {
    @if shadow_pass | sky & !host
    return 1e6;
    @else
    float depth = (${limn.depth}.x * d + ${limn.depth}.y) / (${limn.depth}.z * d + ${limn.depth}.w);
    return d == max(${limn.forward}.w, 0.0) ? 1e6 : depth;
    @end
}
float limn_scene_depth(vec2 uv) {
    return limn_view_depth(textureLod(limn_depth, limn_copied(uv), 0.0).r);
}
@end
@if calls.limn_nearest_depth
@include nearest_depth.glsl
@end
@if calls.limn_scene_visibility & !visibility
float limn_scene_visibility(vec2 uv) {
    return 1.0;
}
@elif calls.limn_scene_visibility
uniform sampler2D limn_visibility;
float limn_scene_visibility(vec2 uv) {
    vec2 shown = textureLod(limn_visibility, limn_copied(uv), 0.0).rg;
    return shown.r / max(shown.g, 0.004);
}
@end
@if calls.limn_scene_position
vec3 limn_scene_position(vec2 uv) {
    return limn_point(uv, limn_scene_depth(uv));
}
@end
@if calls.limn_project
vec3 limn_project(vec3 point) {
    vec4 at = vec4(point, 1.0) * mat4(${limn.picture[0]}, ${limn.picture[1]}, ${limn.picture[2]}, ${limn.picture[3]});
    return vec3(at.xy / max(at.w, 1e-6), at.z);
}
@end
@if calls.limn_environment | capture
@include octahedron.glsl
@end
@if calls.limn_environment
@if environment
uniform sampler2D limn_radiance;
vec3 limn_environment(vec3 direction, float roughness) {
    float level = 5.0 * sqrt(clamp(roughness, 0.0, 1.0));
    return textureLod(limn_radiance, limn_to_octahedron(direction), level).rgb * ${limn.ambient}.w;
}
@else
vec3 limn_environment(vec3 direction, float roughness) {
    return ${limn.backdrop}.rgb;
}
@end
@end
