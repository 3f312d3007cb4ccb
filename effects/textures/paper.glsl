// Cold-pressed paper, as numbers for the ink effects: its tooth in red, cloudy sizing in green and
// alpha, and fibres in blue.

// Thin, wandering hairs that lie along the second coordinate.
float hairs(vec2 p, float seed) {
    float ridge = abs(limn_noise_tiled(p * vec2(44.0, 9.0), vec2(44.0, 9.0), seed) - 0.5);
    float present = limn_noise_tiled(p * vec2(40.0, 14.0), vec2(40.0, 14.0), seed + 5.0);
    return max(1.0 - ridge * 7.0, 0.0) * smoothstep(0.4, 0.7, present);
}

vec4 generate_paper(vec2 uv) { // size 512x512
    float tooth = 0.65 * limn_noise_tiled(uv * 84.0, vec2(84.0), 1.0) + 0.5 * limn_noise_tiled(uv * 171.0, vec2(171.0), 2.0);
    vec2 clouds = vec2(limn_fractal_tiled(uv * 5.0, vec2(5.0), 3.0, 0.62), limn_fractal_tiled(uv * 7.0, vec2(7.0), 9.0, 0.62));
    vec2 p = uv + (clouds - 0.5) * 0.012;
    float upright = max(hairs(p, 20.0), hairs(p.yx, 30.0));
    float slanted = max(hairs(vec2(p.x + p.y, p.x - p.y), 40.0), hairs(vec2(p.x - p.y, p.x + p.y), 50.0));
    return vec4(tooth - 0.075, clouds.x, max(upright, slanted), clouds.y);
}
