@ How three.js reads the picture so far and the sky. limn-frame.js fills the uniforms and sets the LIMN_ macros.
@if !picture
#ifdef LIMN_STILL_AIR
#define limn_gust_place(i) vec4(0.0, 0.0, 0.0, 1.0)
#define limn_old_wind_share 0.0
#endif

@end
@if calls.limn_scene_color & !picture
@need calls.limn_linear
#if defined(TONE_MAPPING) && defined(LIMN_TONE_MAPPING)
// A canvas is tone-mapped already, and the material's result will be too. This undoes three.js's operators, by their numbers.
vec3 limn_before_tone_mapping(vec3 shown) {
    shown = min(shown, 0.995);
    #if LIMN_TONE_MAPPING == 2
    shown /= 1.0 - shown;
    #elif LIMN_TONE_MAPPING == 3
    vec3 y = pow(shown, vec3(1.0 / 2.2)), a = 6.2 - 6.2 * y, b = 0.5 - 1.7 * y;
    shown = (sqrt(b * b + 0.24 * a * y) - b) / (2.0 * a) + 0.004;
    #elif LIMN_TONE_MAPPING == 4
    vec3 y = mat3(0.643038, 0.059269, 0.005962, 0.311187, 0.931436, 0.063929, 0.045775, 0.009295, 0.930118) * shown;
    vec3 a = 1.0 - 0.983729 * y, b = 0.0245786 - 0.432951 * y;
    vec3 fitted = (sqrt(b * b + 4.0 * a * (0.000090537 + 0.238081 * y)) - b) * (0.3 / a);
    shown = mat3(1.764741, -0.147028, -0.036337, -0.675778, 1.160252, -0.162436, -0.088963, -0.013224, 1.198773) * fitted;
    #elif LIMN_TONE_MAPPING == 6
    const mat3 limn_inset = mat3(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const mat3 limn_outset = mat3(1.127101, -0.14133, -0.14133, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    vec3 y = clamp(inverse(limn_outset) * pow(LINEAR_SRGB_TO_LINEAR_REC2020 * shown, vec3(1.0 / 2.2)), 0.005, 0.995);
    vec3 stops = clamp(0.606 + 0.115 * log(y / (1.0 - y)), 0.05, 0.98);
    for (int i = 0; i < 2; i++) {
        vec3 here = agxDefaultContrastApprox(stops);
        stops = clamp(stops + (y - here) * 0.01 / max(agxDefaultContrastApprox(stops + 0.01) - here, 0.001), 0.0, 1.0);
    }
    shown = LINEAR_REC2020_TO_LINEAR_SRGB * (inverse(limn_inset) * exp2(16.5 * stops - 12.47393));
    #elif LIMN_TONE_MAPPING == 7
    float top = max(max(shown.r, shown.g), max(shown.b, 0.76)), peak = 0.0576 / (1.0 - top) + 0.52;
    shown = (top + (shown - top) * (1.0 + 0.15 * (peak - top))) * (peak / top);
    float least = max(min(min(shown.r, shown.g), shown.b), 0.0);
    shown += least < 0.04 ? 0.4 * sqrt(least) - least : 0.04;
    #endif
    return LIMN_TONE_MAPPING == 5 ? shown : max(shown, 0.0) / toneMappingExposure;
}
#else
#define limn_before_tone_mapping(shown) (shown)
#endif

// The light that a pixel shows. It has this surface's fog taken out, since that is to be added again.
vec4 limn_light_of(vec4 seen) {
    #ifdef USE_FOG
    #ifdef FOG_EXP2
    float fogged = min(1.0 - exp(-fogDensity * fogDensity * vFogDepth * vFogDepth), 0.9);
    #else
    float fogged = min(smoothstep(fogNear, fogFar, vFogDepth), 0.9);
    #endif
    seen.rgb = max(seen.rgb - fogColor * fogged, 0.0) / (1.0 - fogged);
    #endif
    if (linearToOutputTexel(vec4(0.5)).g > 0.6) seen = limn_linear(seen, true);
    return vec4(limn_before_tone_mapping(seen.rgb), seen.a);
}

vec4 limn_scene_color(vec2 uv, mat4 clip_from_view) {
    vec2 place = limn_texel_place(uv, clip_from_view);
    @if flat | !liquid
    if (linearToOutputTexel(vec4(0.5)).g > 0.6) {
        // A canvas's pixels are decoded first and filtered afterwards, or sharp edges would darken.
        vec2 size = vec2(textureSize(limn_scene_texture, 0)), at = clamp(place * size - 0.5, vec2(0.0), size - 1.0);
        ivec4 edges = ivec4(floor(at), ceil(at));
        vec4 first = mix(limn_light_of(texelFetch(limn_scene_texture, edges.xy, 0)), limn_light_of(texelFetch(limn_scene_texture, edges.zy, 0)), fract(at.x));
        vec4 second = mix(limn_light_of(texelFetch(limn_scene_texture, edges.xw, 0)), limn_light_of(texelFetch(limn_scene_texture, edges.zw, 0)), fract(at.x));
        return mix(first, second, fract(at.y));
    }
    @end
    return limn_light_of(textureLod(limn_scene_texture, place, 0.0));
}

@elif calls.limn_scene_color
vec4 limn_scene_color(vec2 uv, mat4 clip_from_view) {
    return textureLod(limn_scene_texture, limn_texel_place(uv, clip_from_view), 0.0);
}

@end
@if calls.limn_scene_depth & !flat
uniform float limn_depth_span; // the doublings that a logarithmic buffer covers

// The depth of the opaque surface there, in metres; a million where there is none.
float limn_scene_depth(vec2 uv, mat4 clip_from_view, vec3 depth_range) {
    float stored = textureLod(limn_depth_texture, limn_texel_place(uv, clip_from_view), 0.0).r;
    #if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
    depth_range = vec3(0.0, 1.0, 0.0);
    #endif
    float z = mix(depth_range.x, depth_range.y, stored);
    float depth = (z * clip_from_view[3].w - clip_from_view[3].z) / (z * clip_from_view[2].w - clip_from_view[2].z);
    #if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
    depth = clip_from_view[3].w > 0.5 ? depth : exp2(stored * limn_depth_span) - 1.0;
    #endif
    return stored == depth_range.z ? 1000.0 * 1000.0 : depth;
}

@end
@if calls.limn_environment & !picture
uniform samplerCube limn_sky;

// A liquid mirrors the sky that is seen. Anything else has the environment that three.js gives it, if there is one.
vec3 limn_game_sky(vec3 direction, float roughness) {
    @if !liquid
    #if defined(USE_ENVMAP) && defined(STANDARD)
    vec3 seen = normalize(mat3(viewMatrix) * direction);
    return getIBLRadiance(seen, seen, roughness);
    #endif
    @end
    return textureLod(limn_sky, direction, 7.0 * roughness).rgb;
}

@end
