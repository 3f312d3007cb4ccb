// Drags the wet picture along a map of directions, as a stiff brush would.

uniform sampler2D map;        // A value c drags at the angle 2 pi c + pi/2, clockwise from up. Without one, it swirls.
const int channel = 0;        // red|green|blue|alpha: The map's channel that holds c.
uniform float amount = 0.07;  // -1..1: The length of the drag, as a share of the texture.
const int iterations = 7;     // 1..32: Reads along the drag.
uniform float pulse = 0.0;    // 0..8 Hz: Swings the drag back and forth; 0 holds it.
uniform float bristles = 1.0; // 0..1: 0 blurs evenly; at 1 separate strokes each pull out a streak of colour.
const bool keep_alpha = true; // Off, the shape's outline is dragged too.
uniform sampler2D hair_map;   // Streaks along u: red is where a stroke starts, and green how long a hair stays loaded.

vec4 generate_map(vec2 uv) { // size 256x256 16-bit
    return vec4(0.5 + 0.4 * (limn_noise_tiled(uv * 2.0, vec2(2.0), 14.0) - 0.62));
}

vec4 generate_hair_map(vec2 uv) { // size 128x1024 16-bit
    float lane = uv.y * 44.0 + limn_noise_tiled(uv * vec2(3.0, 16.0), vec2(3.0, 16.0), 1.0) * 1.5;
    float across = fract(lane) * 2.0 - 1.0;
    float hair = limn_noise_tiled(uv * vec2(6.0, 240.0), vec2(6.0, 240.0), 2.0);
    float start = limn_hash(vec2(mod(floor(lane), 44.0), 3.0)) * 0.8 + across * across * 0.1 + hair * 0.1;
    return vec4(start, (0.25 + hair) * (1.0 - pow(abs(across), 6.0)), 0.0, 1.0);
}

// A stroke pulled in one of 32 directions: how far it has come, and how much paint it still carries.
vec2 stroke(vec2 place, float direction) {
    float angle = direction * (LIMN_TAU / 32.0);
    vec2 at = limn_along(place, vec2(cos(angle), sin(angle)));
    vec2 hair = textureLod(hair_map, at, 0.0).rg;
    float come = fract(hair.x - at.x * (sign(amount) / max(abs(amount), 0.001)));
    float left = smoothstep(0.0, 0.3, hair.y * 1.3 - come) * (1.0 - smoothstep(0.8, 1.0, come));
    // Where one stroke meets the next, the jump would read a far too blurred mipmap.
    float steady = 1.0 - smoothstep(2.0, 4.0, fwidth(come) * abs(amount) / (length(fwidth(at)) + 0.000001));
    return vec2(come, left * steady);
}

vec4 lookup(vec2 uv, vec3 rest_position, vec2 mesh_uv) {
    float angle = texture(map, uv)[channel] * LIMN_TAU;
    vec2 shape = limn_sheet_shape(rest_position, mesh_uv);
    vec2 way = vec2(cos(angle), sin(angle)) * shape.yx;
    vec2 drag = way * (amount * cos(LIMN_TAU * limn_phase(pulse)));

    // Strokes cannot be turned point by point without crumpling, so those of the two nearest
    // fixed directions overlap.
    vec2 place = limn_sheet_place(uv, shape);
    vec2 heading = limn_sheet_place(way, shape);
    float pair = atan(heading.y, heading.x) * (16.0 / LIMN_TAU);
    float turn = smoothstep(0.05, 0.45, abs(fract(pair + 0.5) - 0.5));
    vec2 first = stroke(place, floor(pair + 0.5) * 2.0) * vec2(1.0, min(2.0 - 2.0 * turn, 1.0));
    vec2 second = stroke(place, floor(pair) * 2.0 + 1.0) * vec2(1.0, min(2.0 * turn, 1.0));
    float apart = bristles * clamp(2.0 - length(fwidth(place)) * 60.0, 0.0, 1.0);
    vec2 loads = vec2(first.y, second.y) * (2.0 * float(iterations) / max(first.y + second.y, 1.0));

    vec4 here = limn_next(uv);
    float total = mix(1.0, float(iterations) * max(1.0 - first.y - second.y, 0.01), apart);
    vec4 sum = vec4(here.rgb, 1.0) * (here.a * total);
    for (int i = 1; i < iterations; i++) {
        float along = float(i) / float(iterations);
        vec2 carried = mod(float(i), 2.0) > 0.5 ? vec2(first.x, loads.x) : vec2(second.x, loads.y);
        vec4 paint = limn_next(uv + drag * mix(along, carried.x * (0.65 + 0.35 * along), apart));
        float share = mix(1.0, carried.y, apart);
        sum += vec4(paint.rgb, 1.0) * (paint.a * share);
        total += share;
    }
    return vec4(sum.a > 0.0001 ? sum.rgb / sum.a : here.rgb, keep_alpha ? here.a : sum.a / total);
}
