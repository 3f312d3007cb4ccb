@ Functions for pixels. Some engines draw upside down, which shows in their projection's sign.
@if calls.limn_cell_place
@include cells.glsl
@end
@if calls.limn_project
// A point's place in the picture, from the top left, then its depth.
vec3 limn_project(vec3 place, mat4 view_from_world, mat4 clip_from_view) {
    vec4 seen = ${view_from_world * vec4(place, 1.0)};
    vec4 clip = ${clip_from_view * seen};
    return vec3(0.5 + vec2(0.5, -0.5 * sign(clip_from_view[1].y)) * clip.xy / max(clip.w, 0.000001), -seen.z);
}

@end
@if calls.limn_scene_color | calls.limn_scene_depth | calls.limn_ray
vec2 limn_texel_place(vec2 uv, mat4 clip_from_view) {
    @if three
    float way = sign(clip_from_view[1].y);
    return vec2(uv.x, (0.5 + 0.5 * way) - uv.y * way);
    @else
    return clamp(vec2(uv.x, 0.5 + (0.5 - uv.y) * sign(clip_from_view[1].y)), 0.0, 0.99999);
    @end
}

@end
@if three
@include limn:targets/three/scene_reads.glsl
@elif calls.limn_scene_color & decodes & linear_screen & !passes_screen
vec4 limn_scene_color(vec2 uv, mat4 clip_from_view, bool unused) {
    return textureLod(limn_scene_texture, limn_texel_place(uv, clip_from_view), 0.0);
}

@elif calls.limn_scene_color & decodes
@if passes_screen
vec4 limn_scene_color(vec2 uv, mat4 clip_from_view, bool is_srgb, sampler2D limn_scene_texture) {
@else
vec4 limn_scene_color(vec2 uv, mat4 clip_from_view, bool is_srgb) {
@end
    vec2 place = limn_texel_place(uv, clip_from_view);
    @if godot3 | godot4 | raylib
    if (is_srgb) {
        // Pixels are decoded first and filtered afterwards, or edges would darken.
        vec2 size = vec2(textureSize(limn_scene_texture, 0));
        vec2 at = clamp(place * size - 0.5, vec2(0.0), size - 1.0);
        vec4 edges = (vec4(floor(at), ceil(at)) + 0.5) / size.xyxy;
        vec4 first = mix(limn_linear(textureLod(limn_scene_texture, edges.xy, 0.0), true),
                         limn_linear(textureLod(limn_scene_texture, edges.zy, 0.0), true), fract(at.x));
        vec4 second = mix(limn_linear(textureLod(limn_scene_texture, edges.xw, 0.0), true),
                          limn_linear(textureLod(limn_scene_texture, edges.zw, 0.0), true), fract(at.x));
        @if raylib & picture | raylib & flat
        return vec4(mix(first, second, fract(at.y)).rgb, 1.0); // raylib's blending leaves alpha meaningless
        @else
        return mix(first, second, fract(at.y));
        @end
    }
    return textureLod(limn_scene_texture, place, 0.0);
    @elif own_reads
    return limn_linear(limn_read_screen(place), is_srgb);
    @else
    return limn_linear(textureLod(limn_scene_texture, place, 0.0), is_srgb);
    @end
}

@elif calls.limn_scene_color
vec4 limn_scene_color(vec2 uv, mat4 clip_from_view) {
    @if own_reads
    return limn_read_screen(limn_texel_place(uv, clip_from_view));
    @else
    return textureLod(limn_scene_texture, limn_texel_place(uv, clip_from_view), 0.0);
    @end
}

@end
@if calls.limn_scene_depth & flat
// A 2D picture has no depth.
float limn_scene_depth(vec2 uv, mat4 clip_from_view, vec3 depth_range) {
    return 1000.0 * 1000.0;
}

@elif calls.limn_scene_depth & !own_scene_depth & !three
// The depth of the opaque surface there, in metres; a million where there is none.
@if passes_depth
float limn_scene_depth(vec2 uv, mat4 clip_from_view, vec3 depth_range, sampler2D limn_depth_texture) {
@else
float limn_scene_depth(vec2 uv, mat4 clip_from_view, vec3 depth_range) {
@end
    @if own_reads
    float stored = limn_read_depth(limn_texel_place(uv, clip_from_view)).r;
    @else
    float stored = textureLod(limn_depth_texture, limn_texel_place(uv, clip_from_view), 0.0).r;
    @end
    float z = mix(depth_range.x, depth_range.y, stored);
    float depth = (z * clip_from_view[3].w - clip_from_view[3].z) / (z * clip_from_view[2].w - clip_from_view[2].z);
    return stored == depth_range.z ? 1000.0 * 1000.0 : depth;
}

@end
@if calls.limn_nearest_depth
// The depth of the nearest of the four pixels that a read of the picture there takes colour from.
@if passes_depth
float limn_nearest_depth(vec2 uv, vec2 pixel, mat4 clip_from_view, vec3 depth_range, sampler2D depths) {
@else
float limn_nearest_depth(vec2 uv, vec2 pixel, mat4 clip_from_view, vec3 depth_range) {
@end
    vec2 arm = vec2(0.5, 0.5);
    float nearest = 1000.0 * 1000.0;
    for (int i = 0; i < 4; i++) {
        @if passes_depth
        nearest = min(nearest, limn_scene_depth(uv + arm * pixel, clip_from_view, depth_range, depths));
        @else
        nearest = min(nearest, limn_scene_depth(uv + arm * pixel, clip_from_view, depth_range));
        @end
        arm = vec2(-arm.y, arm.x);
    }
    return nearest;
}

@end
@if calls.limn_scene_visibility
// An engine keeps no record of what its fog and smoke hide.
float limn_scene_visibility(vec2 uv) {
    return 1.0;
}

@end
@if calls.limn_ray
// The point in the world at a place in the picture and a depth.
vec3 limn_point(vec2 uv, float depth, mat4 view_from_world, mat4 clip_from_view) {
    vec4 centre = ${clip_from_view * vec4(0.0, 0.0, -depth, 1.0)};
    vec2 clip = (limn_texel_place(uv, clip_from_view) * 2.0 - 1.0) * centre.w;
    vec3 seen = vec3((clip - centre.xy) / vec2(clip_from_view[0].x, clip_from_view[1].y), -depth);
    return (${vec4(seen - view_from_world[3].xyz, 0.0) * view_from_world}).xyz;
}

@end
@if calls.limn_scene_position & passes_depth
vec3 limn_scene_position(vec2 uv, mat4 view_from_world, mat4 clip_from_view, vec3 depth_range, sampler2D depths) {
    return limn_point(uv, limn_scene_depth(uv, clip_from_view, depth_range, depths), view_from_world, clip_from_view);
}

@elif calls.limn_scene_position
vec3 limn_scene_position(vec2 uv, mat4 view_from_world, mat4 clip_from_view, vec3 depth_range) {
    return limn_point(uv, limn_scene_depth(uv, clip_from_view, depth_range), view_from_world, clip_from_view);
}

@end
@if calls.limn_environment & godot4
// The game's own sky as a panorama, and its turn. The material's script sets them.
uniform sampler2D limn_sky_map : hint_default_transparent, filter_linear_mipmap, repeat_enable;
uniform mat3 limn_sky_turn;

@end
@if calls.limn_environment
// The light from a direction: three bands of sky, which blur together with roughness.
vec3 limn_environment(vec3 direction, float roughness) {
    @if three & !picture
    #ifndef LIMN_NO_SKY
    return limn_game_sky(direction, roughness);
    #endif
    @end
    @if godot4
    vec3 way = limn_unit(direction * limn_sky_turn);
    vec2 place = vec2(atan(-way.x, 0.000001 - way.z) / TAU, clamp(acos(clamp(way.y, -1.0, 1.0)) / PI, 0.01 + 0.3 * roughness, 0.99 - 0.3 * roughness));
    vec4 own = textureLod(limn_sky_map, place, 6.0 * roughness);
    if (own.a > 0.5) {
        return own.rgb;
    }
    @end
    float up = limn_unit(direction).y;
    float blur = 0.02 + roughness * roughness;
    vec3 sky = mix(limn_sky_level, limn_sky_above, mix(sqrt(max(up, 0.0)), 0.6 + 0.15 * up, roughness));
    return mix(limn_sky_below, sky, smoothstep(-blur, blur, up + 0.02));
}

@end
@if blends_as_light
@need calls.limn_linear calls.limn_srgb
@include blend.glsl
@end
@include limn:src/render/shaders/turned_slope.glsl
@insert pixel_functions
