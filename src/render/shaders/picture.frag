@ A screen effect, one of its passes, or a generated texture; and the end of a frame.
@include common.glsl
@need own.uv own.alpha
@if !has.generate
@need calls.limn_scene_color
@end
@insert uniforms
@insert relay_inputs
in vec2 v_corner;
layout(location = 0) out vec4 limn_output;
@include scene.glsl
@include tonemap.glsl
@if dithers
@include dither.glsl
@end
@if patches
@include patches.glsl
@end

@insert pixel_functions
void main() {
    @if has.generate | has.pass
    // These are read as textures, whose first row is the top.
    vec2 uv = v_corner, screen_uv = uv;
    @else
    vec2 uv = vec2(v_corner.x, 1.0 - v_corner.y), screen_uv = uv;
    @end
    vec4 limn_result = vec4(0.0);
    @if !has.generate
    vec4 limn_before = limn_scene_texel(screen_uv);
    vec3 color = limn_before.rgb;
    float alpha = limn_before.a;
    @end
    @if pixel.view_direction
    @need rays
    vec3 view_direction = -normalize(limn_ray(screen_uv));
    @end
    @if pixel.scene_depth
    float scene_depth = limn_scene_depth(screen_uv);
    @end
    @insert pixel_locals
    @insert picture_calls
    @if last & alpha.black & !tonemap.none & !tonemap.neutral & !tonemap.aces
    limn_result.rgb = color;
    @elif !has.generate & !has.pass
    limn_result = vec4(clamp(color, 0.0, 60000.0), clamp(alpha, 0.0, 1.0));
    @end

    @if last
    vec3 limn_color = clamp(limn_tonemap(limn_result.rgb), 0.0, 1.0);
    @if alpha.straight
    // Tone mapping sees a surface's own colour, and added light gets the least alpha that holds it.
    limn_result.a = max(limn_result.a, min(max(limn_result.r, max(limn_result.g, limn_result.b)), 1.0));
    limn_color = limn_tonemap(limn_result.rgb / max(limn_result.a, 1e-6));
    @elif alpha.black
    limn_result.a = 1.0;
    @end
    limn_result.rgb = limn_color;
    @end
    @if dithers
    bool limn_changes = limn_varies(limn_result.rgb);
    @if gradients
    if (!limn_changes) {
        // Half floats are quantised too, so a slow gradient is found by comparing with a distant texel.
        // Neighbours share that texel, which spares the cache.
        vec2 distant = floor(screen_uv * vec2(90.0, 60.0) + 2.0) / vec2(90.0, 60.0);
        float change = dot(abs(limn_scene_texel(distant).rgb - limn_before.rgb), vec3(1.0));
        limn_changes = change > 0.0 && change < dot(limn_before.rgb, vec3(0.05));
    }
    @end
    float limn_noise = limn_grain(limn_changes);
    @end
    @if dithers & encode
    limn_result.rgb = limn_encode_with(limn_result.rgb, limn_noise);
    @elif dithers
    limn_result.rgb = limn_dithered(limn_result.rgb, limn_noise);
    @elif encode
    limn_result.rgb = limn_encode(limn_result.rgb);
    @end
    @if veil
    limn_result = vec4(0.0, vec3(1.0 - dot(transmit, vec3(1.0 / 3.0))));
    @end
    limn_output = limn_result;
}
