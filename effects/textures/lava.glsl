// Tiling plates of cooling crust on molten rock: albedo, normal map and glow.

vec2 bent(vec2 uv) {
    return uv + 0.07 * vec2(limn_grain(uv, 4.0, 2.0, 0.45), limn_grain(uv, 4.0, 31.0, 0.45));
}

// How far a point is onto a plate. Below 0 it is molten, and the gaps widen where the rock is hotter.
float crust(vec2 uv) {
    vec3 plates = limn_cells_tiled(bent(uv) * 6.0, vec2(6.0), 4.0);
    float hot = smoothstep(0.3, 0.85, limn_noise_tiled(uv * 3.0, vec2(3.0), 12.0));
    return plates.y - plates.x - 0.012 - 0.2 * hot * hot - 0.2 * plates.x * plates.x * hot;
}

float rubble(vec2 uv) {
    return limn_fractal_tiled(uv * 18.0, vec2(18.0), 7.0, 0.62);
}

float relief(vec2 uv) {
    return smoothstep(0.0, 0.22, crust(uv)) * (0.55 + 0.6 * rubble(uv));
}

vec4 generate_lava(vec2 uv) { // size 256x256 color
    return vec4(mix(vec3(0.012, 0.008, 0.008), vec3(0.075, 0.06, 0.058), clamp(relief(uv) * rubble(uv) * 1.4, 0.0, 1.0)), 1.0);
}

vec4 generate_lava_normal(vec2 uv) { // size 512x512
    return limn_normal_texel(vec2(relief(uv + vec2(0.002, 0.0)), relief(uv + vec2(0.0, 0.002))) - relief(uv), 0.14);
}

vec4 generate_lava_glow(vec2 uv) { // size 512x512 color
    float onto = crust(uv);
    float grit = rubble(uv);
    vec3 crazing = limn_cells_tiled(bent(uv) * 19.0, vec2(19.0), 9.0);
    float heat = 0.62 * exp2(-max(onto, 0.0) * 13.0) * (0.6 + 0.8 * grit) + 0.42 * smoothstep(0.0, 0.22, -onto) * (1.4 - grit);
    heat += 0.42 * exp2((crazing.x - crazing.y) * 16.0) * (1.0 - smoothstep(0.0, 0.42, onto)) * step(0.0, onto) * min(onto * 12.0, 1.0);
    heat = clamp(heat, 0.0, 1.0);
    return vec4(smoothstep(0.02, 0.8, heat) * min(heat * 2.5, 1.0), 0.52 * pow(heat, 4.0), 0.05 * pow(heat, 8.0), 1.0);
}
