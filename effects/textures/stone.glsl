// Tiling pale stone, bare or laid as cobbles, for an albedo colour to tint.

vec3 rock(vec2 uv) {
    float mottle = limn_grain(uv, 4.0, 15.0, 0.7);
    return mix(vec3(0.6, 0.61, 0.63), vec3(0.8, 0.76, 0.7), 0.5 + mottle * 1.6) * (1.0 + 0.5 * limn_grain(uv, 16.0, 33.0, 0.85) + 0.4 * mottle);
}

float chips(vec2 uv) {
    return limn_grain(uv, 5.0, 51.0, 0.6) - 0.35 * abs(limn_grain(uv, 3.0, 77.0, 0.5));
}

// How far inside a cobble a point is, and a number for the cobble.
vec2 cobble(vec2 uv) {
    vec2 wobble = limn_drift(uv, 12.0, vec2(1.0, 5.0));
    vec3 cells = limn_cells_tiled(uv * 8.0 + wobble * 0.16, vec2(8.0), 2.0);
    return vec2(cells.y - cells.x - 0.03 - 0.12 * cells.x * cells.x, cells.z);
}

float cobbled(vec2 uv) {
    float shoulder = 1.0 - clamp(cobble(uv).x * 3.5, 0.0, 1.0);
    return 1.0 - shoulder * shoulder * shoulder + 0.5 * limn_grain(uv, 16.0, 51.0, 0.55);
}

vec4 generate_stone(vec2 uv) { // size 256x256 color
    return vec4(min(rock(uv), 1.0), 1.0);
}

vec4 generate_stone_normal(vec2 uv) { // size 256x256
    return limn_normal_texel(vec2(chips(uv + vec2(0.004, 0.0)), chips(uv + vec2(0.0, 0.004))) - chips(uv), 0.11);
}

vec4 generate_cobbles(vec2 uv) { // size 512x512 color
    vec2 stone = cobble(uv);
    vec3 face = rock(uv) * mix(vec3(0.55, 0.57, 0.62), vec3(1.0, 0.95, 0.86), stone.y);
    return vec4(min(mix(rock(uv) * vec3(0.16, 0.15, 0.11), face, smoothstep(-0.01, 0.1, stone.x)), 1.0), 1.0);
}

vec4 generate_cobbles_normal(vec2 uv) { // size 512x512
    return limn_normal_texel(vec2(cobbled(uv + vec2(0.002, 0.0)), cobbled(uv + vec2(0.0, 0.002))) - cobbled(uv), 0.22);
}
