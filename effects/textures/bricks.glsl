// A tiling wall of weathered bricks, with its normal, roughness and height maps.

const vec2 COURSES = vec2(4.0, 12.0);

// The place within a brick, in brick heights from its centre, and then the brick's column and row.
vec4 brick_at(vec2 uv) {
    vec2 p = uv * COURSES;
    p.x += 0.5 * mod(floor(p.y), 2.0) + 0.16 * limn_hash(vec2(mod(floor(p.y), COURSES.y), 3.0));
    return vec4((fract(p) - 0.5) * vec2(COURSES.y / COURSES.x, 1.0), mod(floor(p), COURSES));
}

// How far inside its chipped outline a point is, in brick heights. Below 0 is mortar.
float inset(vec2 uv) {
    vec4 brick = brick_at(uv);
    vec4 chance = limn_hash4(brick.zw + 11.0);
    vec2 within = brick.xy + brick.yx * vec2(1.0, -1.0) * (chance.x - 0.5) * 0.025;
    vec2 beyond = abs(within) - vec2(1.5, 0.5) + 0.15 + chance.yz * 0.025;
    float outline = 0.09 - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float wear = limn_grain(uv, 14.0, 3.0, 0.6);
    return outline - 0.035 * wear - 0.45 * max(wear - 0.17, 0.0) * (1.0 - smoothstep(0.0, 0.25, outline));
}

float relief(vec2 uv) {
    vec4 brick = brick_at(uv);
    vec4 chance = limn_hash4(brick.zw + 37.0);
    float rough = limn_grain(uv, 20.0, 9.0, 0.72);
    float face = 0.66 + 0.2 * chance.x + dot(brick.xy, (chance.yz - 0.5) * vec2(0.07, 0.16));
    face += 0.12 * rough - 0.7 * max(-rough - 0.22, 0.0);
    float shoulder = 1.0 - clamp(inset(uv) / 0.09, 0.0, 1.0);
    return mix(face, 0.2 + 0.14 * rough, shoulder * shoulder);
}

vec4 generate_bricks(vec2 uv) { // size 512x512 color
    vec4 brick = brick_at(uv);
    vec4 chance = limn_hash4(brick.zw + 71.0);
    float inside = inset(uv);
    float speckle = limn_grain(uv, 20.0, 9.0, 0.72);
    float stain = limn_grain(uv, 3.0, 40.0, 0.65);
    float firing = limn_grain(uv + chance.zw, 8.0, 60.0, 0.6);

    vec3 clay = mix(vec3(0.27, 0.062, 0.035), vec3(0.46, 0.16, 0.072), clamp(chance.x + firing * 0.9, 0.0, 1.0));
    clay = mix(clay, vec3(0.12, 0.055, 0.048), smoothstep(0.7, 1.15, chance.y + firing * 0.7));
    clay = mix(clay, vec3(0.52, 0.4, 0.31), 0.45 * smoothstep(0.08, 0.45, stain + speckle * 0.45));
    clay *= (1.0 + 0.75 * speckle) * mix(0.78, 1.0, smoothstep(0.0, 0.12, inside));
    vec3 mortar = vec3(0.4, 0.36, 0.3) * (1.0 + 0.9 * speckle) * mix(0.5, 1.0, smoothstep(0.0, 0.06, -inside));
    return vec4(mix(mortar, clay, smoothstep(-0.012, 0.012, inside)) * (1.0 + 0.5 * min(stain, 0.0)), 1.0);
}

vec4 generate_bricks_normal(vec2 uv) { // size 512x512
    vec2 nudge = vec2(0.001, 0.0);
    float right = relief(uv + nudge) - relief(uv - nudge);
    float down = relief(uv + nudge.yx) - relief(uv - nudge.yx);
    return limn_normal_texel(vec2(right, down), 0.2);
}

vec4 generate_bricks_roughness(vec2 uv) { // size 256x256
    float glaze = 0.5 + 0.2 * limn_hash(brick_at(uv).zw + 5.0) - 0.4 * limn_grain(uv, 20.0, 9.0, 0.72);
    return vec4(vec3(mix(0.95, glaze, smoothstep(0.0, 0.05, inset(uv)))), 1.0);
}

vec4 generate_bricks_height(vec2 uv) { // size 512x512 16-bit
    return vec4(vec3(relief(uv)), 1.0);
}
