// A tiling bed of pebbles in sand, with its normal map.

// The height of one size of pebble, and a number from 0 to 1 for each. `kept` is their share.
vec2 stones(vec2 uv, float count, float kept) {
    vec3 cell = limn_cells_tiled(uv * count, vec2(count), count);
    float inside = min((cell.y - cell.x) * 2.2 - 0.1, 1.0) - cell.x * cell.x * 1.6;
    return vec2(sqrt(max(inside, 0.0)) * step(fract(cell.z * 7.0), kept) * 14.0 / count, cell.z);
}

vec2 bed(vec2 uv) {
    vec2 large = stones(uv, 14.0, 0.3);
    vec2 small = stones(uv, 33.0, 0.25 + 0.8 * limn_noise_tiled(uv * 3.0, vec2(3.0), 2.0));
    return large.x > small.x ? large : small;
}

vec4 generate_pebbles(vec2 uv) { // size 512x512 color
    vec2 stone = bed(uv);
    float grain = limn_noise_tiled(uv * 190.0, vec2(190.0), 1.0);
    vec3 rock = mix(vec3(0.2, 0.2, 0.19), vec3(0.36, 0.26, 0.16), fract(stone.y * 23.0)) * (0.5 + 1.1 * fract(stone.y * 57.0));
    rock *= 0.5 + 0.6 * smoothstep(0.0, 0.4, stone.x);
    return vec4(mix(vec3(0.3, 0.24, 0.15), rock, smoothstep(0.0, 0.06, stone.x)) * (0.75 + 0.5 * grain), 1.0);
}

vec4 generate_pebbles_normal(vec2 uv) { // size 512x512
    return limn_normal_texel(vec2(bed(uv + vec2(0.002, 0.0)).x, bed(uv + vec2(0.0, 0.002)).x) - bed(uv).x, 0.16);
}
