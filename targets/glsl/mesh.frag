@include head.glsl
@include limn:targets/common/needs.glsl
uniform mat4 matView, matProjection;
@if lit
@need pixel.world_position pixel.sun_direction pixel.sun_color pixel.ambient_color
@need pixel.baked_light calls.limn_environment input.sky_light
uniform int lightCount;
uniform vec4 lightPlaces[8]; // position and radius
uniform vec3 lightColors[8]; // linear
@end

@insert parameters

#define LIMN_VARYING in
@insert varyings
layout(location = 0) out vec4 finalColor;

@include limn:targets/common/functions.glsl
@include limn:targets/common/pixel_functions.glsl
void main() {
    @shader pixel
    @include engine.glsl
    @if pixel.front_facing
    float front_facing = gl_FrontFacing ? 1.0 : 0.0;
    @end
    @include limn:targets/common/surface.glsl
    @include limn:targets/common/cut.glsl

    @if lit
    @include limn:targets/common/before_lights.glsl
    vec3 limn_gloss = mix(limn_f0, max(limn_f0, limn_f90 * (1.0 - roughness)), pow(1.0 - min(limn_nv, 1.0), 5.0));
    vec3 limn_around = limn_matte * (1.0 - limn_gloss) * limn_environment(normal, 1.0) +
                       limn_gloss * limn_environment(reflect(-view_direction, normal), roughness);
    vec3 lit_color = emission + limn_matte * baked_light + (albedo * ambient_color + limn_around * limn_sky_light) * ambient_scale;
    {
        vec3 light_direction = sun_direction, light_color = sun_color;
        @if pixel.light_distance
        float light_distance = 0.0;
        @end
        @include limn:src/render/shaders/light.glsl
    }
    for (int limn_light = 0; limn_light < lightCount; limn_light++) {
        vec4 limn_place = vec4(lightPlaces[limn_light].xyz, pow(lightPlaces[limn_light].w, -2.0));
        vec3 light_color = lightColors[limn_light];
        @include limn:src/render/shaders/point_light.glsl
    }
    @else
    vec3 lit_color = albedo + emission;
    @end
    @include limn:targets/common/finish.glsl
    @if raylib
    @need calls.limn_srgb
    finalColor = vec4(limn_srgb(lit_color), alpha);
    @if blended
    @need blends_as_light input.scene_texture input.has_scene_texture
    if (limn_has_scene_texture > 0.0) {
        vec3 limn_behind = texelFetch(limn_scene_texture, ivec2(gl_FragCoord.xy), 0).rgb;
        finalColor = limn_blend_as_light(lit_color, alpha, limn_behind);
    }
    @end
    @elif blended
    // Premultiplied, or an 8-bit framebuffer would clip bright colours before blending them.
    finalColor = vec4(lit_color * alpha, alpha);
    @else
    finalColor = vec4(lit_color, alpha);
    @end
}
