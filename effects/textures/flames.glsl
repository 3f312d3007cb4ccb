// Pictures for fire: a looping flame, a puff of smoke and a point of light.

// 16 frames on a 4x4 grid, as `sprite` expects by default. The wick is near the foot of each cell.
vec4 generate_flame_sheet(vec2 uv) { // size 512x512 color
    float phase = (floor(uv.y * 4.0) * 4.0 + floor(uv.x * 4.0)) / 16.0;
    vec2 p = vec2(fract(uv.x * 4.0) - 0.5, 0.92 - fract(uv.y * 4.0));
    float lick = limn_noise_tiled(vec2(p.x * 4.0 + 9.0, p.y * 2.5 - phase * 4.0 + 8.0), vec2(64.0, 4.0), 5.0) - 0.5;
    float rise = p.y / (0.76 + 0.05 * sin(LIMN_TAU * phase * 2.0) + 0.03 * sin(LIMN_TAU * phase * 3.0 + 1.0));
    float along = clamp(rise, 0.0, 1.0);
    p.x += along * (0.05 * along * sin(LIMN_TAU * (along * 0.8 - phase)) + 0.1 * lick);
    // A teardrop: round at the foot, and drawn to a point.
    float half_width = 0.45 * sqrt(along) * (1.0 - along) * (1.0 - 0.15 * along);
    float heat = rise == along ? (half_width * half_width - p.x * p.x) / (0.17 * half_width + 0.002) : 0.0;
    vec3 flame = mix(vec3(1.0, 0.16, 0.01), vec3(1.0, 0.56, 0.08), smoothstep(0.05, 0.45, heat));
    flame = mix(flame, vec3(1.0, 0.95, 0.7), smoothstep(0.45, 0.85, heat));
    float wick = 1.0 - smoothstep(0.0, 0.2, length(vec2(p.x * 1.3, p.y - 0.03)));
    return vec4(mix(flame, vec3(0.12, 0.14, 0.8), wick), smoothstep(0.0, 0.25, heat) * (1.0 - 0.7 * wick));
}

vec4 generate_smoke(vec2 uv) { // size 128x128 color
    vec2 curl = limn_drift(uv, 3.0, vec2(14.0, 19.0));
    float billows = limn_fractal_tiled(uv * 4.0 + curl, vec2(4.0), 6.0, 0.5);
    float body = 1.0 - smoothstep(0.05, 0.5, distance(uv, vec2(0.5)));
    return vec4(vec3(0.6 + 0.55 * billows), body * smoothstep(0.0, 0.9, body * 0.7 + billows * 1.2 - 0.55));
}

// White, with an alpha that peaks at the centre and has a long tail: a spark, or a lamp's halo.
vec4 generate_halo(vec2 uv) { // size 128x128 16-bit
    float rest = max(1.0 - 2.02 * distance(uv, vec2(0.5)), 0.0);
    return vec4(vec3(1.0), rest * rest * rest * (0.35 + 0.65 * rest * rest));
}
