// The small waves and the foam that `water` and `ripples` are drawn with.

vec4 generate_wind_waves(vec2 uv) { // size 256x256
    return limn_wave_band(uv, 6.0, 19.0, 1.25, 5.0);
}

vec4 generate_wavelets(vec2 uv) { // size 512x512
    return limn_wave_band(uv, 7.0, 56.0, 3.6, 11.0);
}

// 0 in the middle of a bubble, and 1 on the wall between two.
float walls(vec2 uv, float count, float seed) {
    vec3 cell = limn_cells_tiled(uv * count, vec2(count), seed);
    return min(0.55 * cell.x / cell.y + 0.6 * cell.x, 1.0);
}

// Red is how long foam lingers, and green is a net of curved lines.
vec4 generate_foam(vec2 uv) { // size 512x512
    vec2 broad = limn_drift(uv, 5.0, vec2(1.0, 2.0)) + 0.5;
    vec2 fine = limn_drift(uv, 17.0, vec2(3.0, 4.0)) + 0.5;
    vec2 bent = uv + broad * 0.09 + fine * 0.022;
    float lace = 0.42 * walls(bent, 11.0, 1.0) + 0.33 * walls(bent, 27.0, 2.0) + 0.25 * walls(uv, 71.0, 3.0);
    lace = (lace - 0.58) * 1.35 + limn_fractal_tiled(uv * 6.0, vec2(6.0), 5.0, 0.6) * 0.6 + 0.2;
    vec3 net = limn_cells_tiled((uv + broad * 0.12) * 5.0, vec2(5.0), 4.0);
    return vec4(lace, 1.0 - (net.y - net.x) * (1.3 - net.x), 0.0, 1.0);
}
