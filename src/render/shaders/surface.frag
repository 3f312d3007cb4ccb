@shader pixel
@include common.glsl
@insert uniforms
#define LIMN_VARYING in
@insert varyings
@insert relay_inputs
@if own_values
flat in vec4 v_own[${own_count}];
flat in int v_owned;
#define limn_own v_own
#define limn_owned v_owned
@end
@if host
@need pixel.screen_uv pixel.to_eye calls.limn_scene_color calls.limn_scene_position
@end
layout(location = 0) out vec4 limn_output;
@if visibility
layout(location = 1) out vec4 limn_shown;
@end
@need pixel.albedo pixel.alpha pixel.emission
@if lit
@need pixel.normal pixel.view_direction pixel.roughness pixel.metallic pixel.specularity
@need pixel.ambient_scale pixel.baked_light
@end
@if writes.reflection & !shadow_pass
@need pixel.normal pixel.view_direction calls.limn_environment
@end
@if lit & environment
@need calls.limn_environment
uniform sampler2D limn_irradiance;
@end
@if lit & sun & shadows
@need pixel.sun_shadow
@end
@if lit & lights.1 | lit & lights.clustered
@need pixel.world_position
@end
@if lit & lights.clustered
@need pixel.view_depth pixel.screen_uv
uniform usampler2D limn_clusters, limn_cluster_lists;
@include light_list.glsl
@end
@if lit & lights.vertex
@need pixel.vertex_light
in vec3 v_vertex_light;
@end
@if pixel.sun_shadow & shadows
@need pixel.world_position pixel.view_depth pixel.geometry_normal
@include shadow.glsl
@end
@if pixel.water_depth & water.volumes & host
@include table.glsl
@elif pixel.water_depth & mesh.water_levels | pixel.water_depth & water.volumes
@need pixel.water_level pixel.world_position
in float v_water_level;
@elif pixel.water_depth & water.map
@need pixel.world_position
uniform sampler2D limn_water;
@end
@if writes.behind & calls.limn_scene_color & !opaque_picture & !shadow_pass & !depth_only
@need shows_nothing_through pixel.screen_uv pixel.see_through
@end
@if pixel.scene_depth
@need pixel.screen_uv
@end
@if pixel.pixel_size
@need pixel.view_depth
@end
@if pixel.geometry_normal
@need pixel.normal
@end
@if pixel.view_direction | pixel.view_distance | pixel.view_depth
@need pixel.to_eye
@end
@if pixel.to_eye & !capture & !host
LIMN_VARYING vec3 v_to_eye;
LIMN_VARYING float v_view_depth;
@end
@if host
@need own.vertex_color own.world_position own.rest_position own.normal
@elif !mesh.colors & !tinted & !writes.vertex_color
@need own.vertex_color
const vec4 vertex_color = vec4(1.0);
@end
@if !writes.crest
@need own.crest
const float crest = 0.0;
@end
@if sky & !host
const float is_sky = 1.0;
@else
const float is_sky = 0.0;
@end
@include scene.glsl
@if crosses_glass
uniform vec4 limn_argument; // x is 1 while the pixels behind glass are drawn
@if !calls.limn_scene_depth
uniform sampler2D limn_depth;
@end
@end
@include tonemap.glsl
@if dithers
@include dither.glsl
@end
@if patches
@include patches.glsl
@end

@include turned_slope.glsl
@insert pixel_functions
void main() {
    @if reaches_horizon & blended | reaches_horizon & blend.cutout
    // A sample may be covered while the pixel's centre is on the horizon, where nothing is finite.
    if (abs(gl_FragCoord.w) < 1e-12) discard;
    @end
    @if crosses_glass
    // The depth test then passes whatever is hidden, so what another surface hides is left out here.
    if (limn_argument.x > 0.0) {
        @if reads_samples
        float limn_solid = texelFetch(limn_depth, ivec2(gl_FragCoord.xy), 0).g;
        @else
        float limn_solid = texelFetch(limn_depth, ivec2(gl_FragCoord.xy), 0).r;
        @end
        if ((gl_FragCoord.z - limn_solid) * ${limn.forward}.w >= 0.0) discard;
    }
    @end
    @insert varying_reads
    @if pixel.screen_uv
    vec2 screen_uv = gl_FragCoord.xy * ${limn.viewport}.xy + ${limn.viewport}.zw;
    @end
    @if host
    @include host_surface.glsl
    @end
    @if double_sided
    float front_facing = gl_FrontFacing ? 1.0 : 0.0;
    @else
    const float front_facing = 1.0;
    @end
    @if maps_normal & !pixel.geometry_normal
    // A normal map is laid on the interpolated frame as it is, and its result is normalised.
    normal *= front_facing * 2.0 - 1.0;
    @elif pixel.normal
    normal = limn_unit(normal) * (front_facing * 2.0 - 1.0);
    vec3 geometry_normal = normal;
    @end
    @if pixel.tangent & double_sided
    tangent *= front_facing * 2.0 - 1.0;
    @end
    @if pixel.bitangent & double_sided
    bitangent *= front_facing * 2.0 - 1.0;
    @end
    @if capture
    vec3 view_direction = -limn_from_octahedron(gl_FragCoord.xy * (1.0 / 512.0));
    float view_distance = 2000.0, view_depth = 2000.0;
    @if pixel.world_position
    world_position = -view_direction * view_distance;
    @end
    @elif pixel.to_eye
    float limn_far = dot(v_to_eye, v_to_eye) + 1e-20, limn_nearness = inversesqrt(limn_far);
    @if sees_behind
    limn_nearness *= v_view_depth < 0.0 ? -1.0 : 1.0;
    float view_distance = max(limn_far * limn_nearness, 0.0);
    @else
    float view_distance = limn_far * limn_nearness;
    @end
    float view_depth = v_view_depth;
    vec3 view_direction = v_to_eye * limn_nearness;
    @end
    @if pixel.pixel_size
    float pixel_size = ${limn.right}.w * view_depth + ${limn.up}.w;
    @end
    @if pixel.scene_depth
    float scene_depth = limn_scene_depth(screen_uv);
    @end
    @if pixel.water_level
    float water_depth = v_water_level - world_position.y;
    @elif pixel.water_depth & water.volumes & host
    float water_depth = -1e4;
    for (int i = int(limn.water.x); i < int(limn.water.y); i += 2) {
        // A pool's floor and walls lie on its box, so that is given a margin.
        vec4 limn_low = limn_table_at(i);
        vec3 limn_outside = max(limn_low.xyz - world_position, world_position - limn_table_at(i + 1).xyz);
        if (all(lessThan(limn_outside, vec3(0.02)))) water_depth = max(water_depth, limn_low.w - world_position.y);
    }
    @elif pixel.water_depth & water.map
    vec2 limn_over = world_position.xz * ${limn.water}.xy + ${limn.water}.zw;
    float water_depth = limn_over == clamp(limn_over, 0.0, 1.0) ? max(textureLod(limn_water, limn_over, 0.0).r - world_position.y, -1e4) : -1e4;
    @elif pixel.water_depth
    float water_depth = -1e4;
    @end
    @if pixel.sun_shadow & shadows
    float sun_shadow = limn_sunlight(world_position, geometry_normal, view_depth);
    @else
    const float sun_shadow = 1.0;
    @end
    @insert pixel_locals
    @if host
    baked_light = vec3(1.0);
    ambient_scale = specularity = vec3(0.0);
    @end
    @if has.pixel_gust & gusts
    @include gust.glsl
        @insert pixel_gust_calls
    }
    @end
    @insert surface_calls

    @if cut_already
    @need pixel.alpha_cutoff
    // A hole passes the depth test where another surface lies in the same plane. The margin is so
    // that nothing which the depth pass kept is dropped.
    @if smooth_cutout
    if (alpha < alpha_cutoff - 0.5 * fwidth(alpha) - 0.004) discard;
    @else
    if (alpha < alpha_cutoff - 0.004) discard;
    @end
    @elif blend.cutout & smooth_cutout
    @need pixel.alpha_cutoff
    // One pixel of ramp across the cut, which the samples turn into coverage.
    float limn_cover = clamp((alpha - alpha_cutoff) / max(fwidth(alpha), 1e-4) + 0.5, 0.0, 1.0);
    if (limn_cover <= 0.0) discard;
    @elif blend.cutout | shadow_pass & blended
    @need pixel.alpha_cutoff
    if (alpha < alpha_cutoff) discard;
    @elif blended & depth_only
    if (alpha < 0.999) discard;
    @elif blended
    alpha = clamp(alpha, 0.0, 1.0);
    @end
    @if writes.coverage & !cut_already
    if (coverage < 0.5) discard;
    @end
    @if depth_only & smooth_cutout
    limn_output = vec4(limn_cover);
    @elif depth_only | shadow_pass
    limn_output = vec4(0.0);
    @else
    @if blended & !writes.reflection
    if (alpha < 1.0 / 4096.0) discard;
    @elif !blended
    alpha = 1.0;
    @end

    @if lit
    @include lighting.glsl
    @else
    vec3 lit_color = albedo + emission;
    @end
    @if writes.reflection
    // A reflection is added light, so alpha does not scale it.
    vec3 limn_mirrored = limn_environment(reflect(-view_direction, normal), 0.0) * reflection;
    lit_color = (lit_color - emission) * (1.0 - reflection) + emission;
    @if !blended
    lit_color += limn_mirrored;
    @end
    @end
    @if has.shade
    @need pixel.transmit pixel.haze pixel.see_through
    @insert shade_calls
    vec3 limn_color = lit_color * transmit;
    @if writes.reflection
    limn_mirrored *= transmit;
    @end
    @if writes.behind & !repaints & !blend.add
    // What is seen through the surface is hazed already, but its tint and bending must fade in thick haze too.
    float limn_kept = clamp(3.0 * transmit.g, 0.0, 1.0);
    behind *= limn_kept;
    limn_color += haze * (1.0 - see_through * limn_kept * (limn_kept * (1.0 / 3.0) + 2.0 / 3.0));
    @elif !blend.add
    limn_color += haze * (1.0 - see_through);
    @end
    @else
    vec3 limn_color = lit_color;
    @end
    @if writes.behind
    limn_color += behind;
    @end

    @if reaches_horizon & !blended & !blend.cutout
    // Nothing is finite in a pixel whose centre is on the horizon, so it takes its neighbour's colour.
    // A discard would cost the surface its early depth test.
    if (abs(gl_FragCoord.w) <= 1.01 * fwidth(gl_FragCoord.w)) {
        bool limn_lost = abs(gl_FragCoord.w) < 1e-12;
        limn_color = limn_lost ? vec3(0.0) : limn_color;
        vec3 limn_beside = fwidth(limn_color);
        limn_color = limn_lost ? limn_beside : limn_color;
    }
    @end
    @if host
    @include host_blend.glsl
    @elif encode
    limn_color = limn_encode(limn_tonemap(limn_color));
    @elif dithers
    limn_color = limn_tonemap(limn_color);
    @else
    // Clamped, so that a blur cannot spread one huge or infinite pixel through a float target.
    limn_color = clamp(limn_tonemap(limn_color), 0.0, 60000.0);
    @end
    @if !host
    limn_color *= alpha;
    @end
    @ A map or a refracted scene hides bands by itself, until fog covers it. It is never one flat
    @ colour, nor is a plainly sunlit surface, so the test for that is saved.
    @if dithers & sprite | dithers & lit & pixel.uv | dithers & calls.limn_scene_color & !host
    @if writes.haze
    limn_color = limn_dithered(limn_color, limn_grain(true));
    @end
    @elif dithers & lit & sun & !pixel.diffuse
    limn_color = limn_dithered(limn_color, limn_grain(true));
    @elif dithers
    limn_color = limn_dithered(limn_color, limn_grain(limn_varies(limn_color)));
    @end
    @if writes.reflection & blended & encode
    limn_color += limn_encode(limn_tonemap(limn_mirrored));
    @elif writes.reflection & blended
    limn_color += limn_tonemap(limn_mirrored);
    @end
    @if shows_nothing_through
    // Where nothing lies behind, what is seen through the surface is the picture's transparency.
    alpha *= 1.0 - clamp(see_through, 0.0, 1.0) * (1.0 - limn_scene_color(screen_uv).a);
    @end
    @if repaints & visibility
    transmit = vec3(1.0);
    @insert veil_calls
    @end
    @if visibility & sky & !host
    limn_shown = vec4(0.0);
    @elif visibility & writes_depth & invariant & blended
    @need pixel.transmit
    limn_shown = alpha < 0.999 ? vec4(0.0, vec3(alpha)) : vec4(dot(transmit, vec3(1.0 / 3.0)), 1.0, 0.0, 1.0);
    @elif visibility & writes_depth & has.shade
    limn_shown = vec4(dot(transmit, vec3(1.0 / 3.0)), 1.0, 0.0, 1.0);
    @elif visibility & writes_depth
    limn_shown = vec4(1.0);
    @elif visibility & blend.add
    // For limn_scene_visibility, bright added light counts as hiding what is behind it.
    limn_shown = vec4(0.0, vec3(min(max(limn_color.r, max(limn_color.g, limn_color.b)), 1.0)));
    @elif visibility
    limn_shown = vec4(0.0, vec3(alpha));
    @end
    @if blend.add
    limn_output = vec4(limn_color, 0.0);
    @elif blend.cutout & smooth_cutout & !cut_already
    limn_output = vec4(limn_color, limn_cover);
    @else
    limn_output = vec4(limn_color, alpha);
    @end
    @end
}
