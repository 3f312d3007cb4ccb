// Leaves, bark and the ground under them.

uniform float seed = 0.0; // 0..800: Picks another pattern.

const vec3 LEAF_DARK = vec3(0.085, 0.21, 0.035);
const vec3 LEAF_LIGHT = vec3(0.24, 0.39, 0.06);

// Paints one pointed leaf that grows from `base` over what is there.
vec4 over_leaf(vec4 under, vec2 p, vec2 base, vec2 way, float size, float light) {
    vec2 q = vec2(dot(p - base, vec2(way.y, -way.x)), dot(p - base, way)) / size;
    float along = clamp(q.y, 0.0, 1.0);
    float half_width = 0.8 * pow(along, 0.7) * (1.0 - along) * (1.0 + 0.4 * along);
    float inside = smoothstep(0.0, 0.04, half_width - abs(q.x));
    float rib = 1.0 - smoothstep(0.0, 0.025, abs(q.x));
    float veins = smoothstep(0.75, 1.0, sin((along - abs(q.x) * 1.1) * 42.0));
    float shade = 0.8 + 0.3 * along + 0.07 * sign(q.x) + 0.2 * rib + 0.07 * veins;
    vec3 green = mix(LEAF_DARK, LEAF_LIGHT, light) * shade;
    return vec4(mix(under.rgb, green, inside), max(under.a, inside));
}

// A round spray of leaves that fan out from below the middle, the inner ones over the outer. Clear
// texels are green too, so that filtering leaves no dark fringe.
vec4 spray(vec2 uv) {
    vec4 painted = vec4(mix(LEAF_DARK, LEAF_LIGHT, 0.5), 0.0);
    for (int i = 0; i < 44; i++) {
        vec4 chance = limn_hash4(vec2(float(i), floor(seed)));
        float out_by = sqrt(1.0 - float(i) / 44.0);
        float angle = float(i) * 2.4 + chance.x * 0.5;
        vec2 outward = vec2(cos(angle), sin(angle));
        vec2 way = normalize(outward + (chance.yz - 0.5) * 1.1 + vec2(0.0, -0.25));
        float size = 0.15 + 0.05 * chance.w;
        vec2 middle = vec2(0.5) + outward * (0.37 * out_by);
        float light = 0.15 + 0.45 * chance.y + 0.4 * chance.x;
        painted = over_leaf(painted, uv, middle - way * (0.5 * size), way, size, light);
    }
    return painted;
}

// From 0 in a furrow to 1 on a ridge.
float bark_height(vec2 uv) {
    float wander = limn_fractal_tiled(uv * vec2(4.0, 4.0), vec2(4.0), floor(seed), 0.6) - 0.5;
    vec2 bent = uv * vec2(14.0, 3.0) + wander * vec2(1.2, 0.4);
    vec3 cells = limn_cells_tiled(bent, vec2(14.0, 3.0), floor(seed));
    float grain = limn_fractal_tiled(uv * vec2(30.0, 6.0), vec2(30.0, 6.0), floor(seed) + 5.0, 0.7);
    return smoothstep(-0.05, 0.45, cells.y - cells.x) * (0.55 + 0.2 * cells.z) + 0.3 * grain;
}

vec3 bark_color(vec2 uv) {
    vec3 wood = mix(vec3(0.06, 0.038, 0.022), vec3(0.36, 0.25, 0.145), bark_height(uv));
    float lichen = limn_fractal_tiled(uv * 2.0, vec2(2.0), floor(seed) + 9.0, 0.7);
    return wood * mix(vec3(1.0), vec3(0.85, 1.2, 0.95), smoothstep(0.5, 0.8, lichen));
}

vec4 generate_leaves(vec2 uv) { // size 256x256 color
    return spray(uv);
}

vec4 generate_leaf(vec2 uv) { // size 64x64 color
    return over_leaf(vec4(LEAF_LIGHT, 0.0), uv, vec2(0.5, 0.98), vec2(0.0, -1.0), 0.96, 0.8);
}

vec4 generate_bark(vec2 uv) { // size 256x256 color
    return vec4(bark_color(uv), 1.0);
}

vec4 generate_bark_normal(vec2 uv) { // size 256x256
    vec2 nudge = vec2(0.003, 0.0);
    return limn_normal_texel(vec2(bark_height(uv + nudge), bark_height(uv + nudge.yx)) - bark_height(uv), 0.2);
}

// For the shape `tree`: bark from u = 1/8 to 3/8, with a margin, and leaves in the right half.
vec4 generate_tree(vec2 uv) { // size 512x256 color
    if (abs(uv.x - 0.25) < 0.19) {
        return vec4(bark_color(uv * vec2(4.0, 2.0)), 1.0);
    }
    return spray(vec2(2.0 * uv.x - 1.0, uv.y));
}

// A long leaf, tip at the top, with a midrib and ripples: for reeds and kelp.
vec4 generate_frond(vec2 uv) { // size 64x128 color
    float aside = abs(uv.x - 0.5) * 2.0;
    vec2 slanted = vec2(uv.x * 3.0, uv.y * 24.0 + aside * 3.0);
    float ripples = limn_noise_tiled(slanted, vec2(3.0, 24.0), floor(seed));
    float rib = 1.0 - smoothstep(0.0, 0.16, aside);
    float shade = 0.62 + 0.2 * aside + 0.35 * aside * (ripples - 0.5) + 0.3 * rib;
    return vec4(vec3(shade), 1.0);
}

// Short turf with worn patches, about 4 m across.
vec4 generate_ground(vec2 uv) { // size 512x512 color
    float patches = limn_fractal_tiled(uv * 4.0, vec2(4.0), floor(seed), 0.75);
    float blades = limn_fractal_tiled(uv * 48.0, vec2(48.0), floor(seed) + 3.0, 0.9);
    vec3 turf = mix(vec3(0.06, 0.135, 0.022), vec3(0.14, 0.22, 0.036), patches);
    vec3 soil = vec3(0.14, 0.12, 0.05);
    float worn = 0.6 * smoothstep(0.6, 0.9, patches + 0.6 * (0.5 - blades));
    return vec4(mix(turf, soil, worn) * (0.55 + 0.9 * blades), 1.0);
}
