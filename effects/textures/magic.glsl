// Pictures for spells, white so that any colour can tint them.

float stroke(vec2 p, vec2 from, vec2 to) {
    vec2 line = to - from;
    return distance(p, from + line * clamp(dot(p - from, line) / max(dot(line, line), 0.0001), 0.0, 1.0));
}

// A row of eight made-up letters on black, which tiles. Each is a stave with three branches.
vec4 generate_runes(vec2 uv) { // size 512x64 color
    vec2 p = fract(uv * vec2(8.0, 1.0)) - 0.5;
    float away = stroke(p, vec2(0.0, -0.3), vec2(0.0, 0.3));
    for (int branch = 0; branch < 3; branch++) {
        vec4 chance = limn_hash4(vec2(uv.x * 8.0, float(branch) + 40.0));
        float root = (floor(chance.x * 4.0) - 1.5) * 0.2;
        vec2 tip = vec2(chance.y < 0.4 ? -0.2 : 0.2, root + (abs(root) > 0.2 ? -sign(root) : sign(chance.z - 0.5)) * 0.2);
        away = min(away, stroke(p, vec2(0.0, root), tip));
    }
    return vec4(vec3(max(1.0 - smoothstep(0.018, 0.04, away), 0.16 * (1.0 - smoothstep(0.0, 0.16, away)))), 1.0);
}

// Arms of light that wind into a bright eye, inside a bright rim. It is a disc, by its alpha.
vec4 generate_vortex(vec2 uv) { // size 512x512 color
    vec2 arm = uv * 2.0 - 1.0;
    float radius = length(arm) + 0.0001;
    float turn = atan(arm.y, arm.x) / LIMN_TAU + 0.5 + 0.2 * log2(radius + 0.08);
    float wisps = limn_fractal_tiled(vec2(turn * 7.0, radius * 2.5), vec2(7.0, 64.0), 23.0, 0.55);
    float arms = pow(clamp(wisps * 1.25, 0.0, 1.0), 5.0);
    float glow = 0.012 + arms * (0.15 + 0.6 * radius * radius) + exp2(radius * -11.0) * (1.2 + 3.0 * arms) + 0.5 * wisps * pow(min(radius / 0.95, 1.0), 14.0);
    return vec4(vec3(min(glow, 1.0)), 1.0 - smoothstep(0.95, 0.98, radius));
}
