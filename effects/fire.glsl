// Stylised fire for particles. Noise rises through them, and their alpha eats the shape away.
// The noise is fixed in the world on two upright planes, so the particles read as one flame from any side.
// material: blend=alpha unlit billboard

uniform sampler2D noise;           // Its red is the flame's pattern. It must tile.
uniform sampler2D mask;            // channel alpha: Its red is one particle's shape.
uniform float emission_ = 2.0;     // 0..100: The flame's brightness, times its colour.
uniform float time_scale = 3.0;    // -50..50 Hz: Repeats of the noise that rise past each second.
uniform vec2 texture_scale = vec2(1.0); // 0..100: Repeats of the noise in a metre, across and up.
uniform float edge_softness = 0.1; // 0..1: 0 is a hard edge.
uniform vec3 core = vec3(0.0);     // color: If set, is added to the colour deep inside the shape.
uniform float core_depth = 0.3;    // 0..1: How deep inside the core begins.
uniform float reflectance = 0.05;  // 0..1: The share of the colour kept as albedo. With `unlit: false`,
                                   // 1 lets lights fall on the flame in full.

vec4 generate_noise(vec2 uv) { // size 128x128
    vec2 curl = vec2(limn_noise_tiled(uv * 3.0, vec2(3.0), 4.0), limn_noise_tiled(uv * 3.0, vec2(3.0), 8.0)) - 0.5;
    // Round holes between ridges tear a particle's edge into pointed tongues.
    float ridges = limn_cells_tiled(uv * vec2(4.0, 3.0) + curl * 0.7, vec2(4.0, 3.0), 3.0).x;
    float wisps = limn_noise_tiled(uv * vec2(6.0, 4.0) + curl, vec2(6.0, 4.0), 21.0);
    return vec4(vec3(clamp(0.2 + 0.75 * ridges + 0.3 * wisps, 0.0, 1.0)), 1.0);
}

vec4 generate_mask(vec2 uv) { // size 64x64
    return vec4(vec3(1.0 - smoothstep(0.05, 0.48, distance(uv, vec2(0.5)))), 1.0);
}

void vertex(vec3 world_position, vec3 normal, inout vec4 my_planes, inout float my_side) {
    vec2 pan = vec2(limn_phase(time_scale * 0.2), limn_phase(time_scale));
    // The second plane is shifted, or the two would mirror each other on a diagonal.
    my_planes = world_position.xyzy * texture_scale.xyxy + (vec4(0.0, 0.0, 0.7, 0.3) - pan.xyxy);
    my_side = min(abs(normal.x), 1.0);
}

void surface(vec2 uv, vec4 my_planes, float my_side, inout vec3 albedo, inout vec3 emission, inout float alpha) {
    float pattern = mix(texture(noise, my_planes.xy).r, texture(noise, my_planes.zw).r, my_side);
    float depth = pattern * texture(mask, uv).r + alpha - 1.0;
    float edge = clamp(depth * (1.0 / max(edge_softness, 0.0001)), 0.0, 1.0);
    alpha = edge * edge * (3.0 - 2.0 * edge);
    if (limn_given(core)) {
        albedo += core * smoothstep(core_depth, core_depth + 0.15 + edge_softness, depth);
    }
    emission += albedo * emission_;
    albedo *= reflectance;
}
