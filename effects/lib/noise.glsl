// Hashes and noise. The hashes work on whole numbers that a float holds exactly, so every GPU,
// every engine and limn's CPU evaluator get the same bits. They repeat every 1021 cells.

// The remainder after dividing by the prime 1021. The half keeps rounding away from the edges.
vec4 limn_remainder(vec4 n) {
    return n - floor((n + 0.5) / 1021.0) * 1021.0;
}

// Four hashes from 0 to 1, one for each pair of whole numbers, up to 4,000 in size.
vec4 limn_hash_pairs(vec4 x, vec4 y) {
    vec4 a = limn_remainder(x * 157.0 + y * 431.0 + 211.0);
    vec4 b = limn_remainder(a * a + y * 113.0);
    return limn_remainder(b * (b + 37.0) + a) / 1021.0;
}

// Brings whole numbers of any size within the hash's range.
vec2 limn_hash_cell(vec2 cell) {
    return cell - floor((cell + 0.5) / 1021.0) * 1021.0;
}

// Four independent numbers from 0 to 1 for the cell that holds p.
vec4 limn_hash4(vec2 p) {
    vec2 cell = limn_hash_cell(floor(p));
    return limn_hash_pairs(cell.x + vec4(0.0, 269.0, 541.0, 787.0), cell.y + vec4(0.0, 617.0, 173.0, 379.0));
}

// A number from 0 to 1 for the cell that holds p.
float limn_hash(vec2 p) {
    return limn_hash4(p).x;
}

// Blends the values at a cell's corners. Returns the value, then its slope along x and y.
vec3 limn_blend_corners(vec4 corners, vec2 within) {
    vec2 ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    vec2 rate = 30.0 * within * within * (within - 1.0) * (within - 1.0);
    vec2 rows = mix(corners.xz, corners.yw, ease.x);
    float across = mix(corners.y - corners.x, corners.w - corners.z, ease.y);
    return vec3(mix(rows.x, rows.y, ease.y), vec2(across, rows.y - rows.x) * rate);
}

// Smooth noise from 0 to 1 with one feature a unit, then its slope along x and y.
vec3 limn_noise_slope(vec2 p) {
    vec2 cell = limn_hash_cell(floor(p));
    vec4 corners = limn_hash_pairs(cell.x + vec4(0.0, 1.0, 0.0, 1.0), cell.y + vec4(0.0, 0.0, 1.0, 1.0));
    return limn_blend_corners(corners, fract(p));
}

// Smooth noise from 0 to 1, with one feature a unit.
float limn_noise(vec2 p) {
    return limn_noise_slope(p).x;
}

// Gradient noise, about 0 to 1, that repeats every `period` units (whole numbers up to 1,000).
// It shows no grid. A whole-number `seed` up to 1,000 picks another pattern.
float limn_noise_tiled(vec2 p, vec2 period, float seed) {
    vec4 corner = floor(p).xxyy + vec4(0.0, 1.0, 0.0, 1.0);
    corner -= floor((corner + 0.5) / period.xxyy) * period.xxyy;
    vec4 angle = LIMN_TAU * limn_hash_pairs(corner.xyxy + seed * 2.0, corner.zzww + seed * 3.0);
    vec2 within = fract(p);
    vec4 ramps = cos(angle) * (within.x - vec4(0.0, 1.0, 0.0, 1.0)) + sin(angle) * (within.y - vec4(0.0, 0.0, 1.0, 1.0));
    return 0.5 + 0.75 * limn_blend_corners(ramps, within).x;
}

// Five octaves of limn_noise_tiled, for generated textures. Each is `gain` times the one before.
float limn_fractal_tiled(vec2 p, vec2 period, float seed, float gain) {
    float sum = 0.0;
    float power = 0.0;
    float weight = 1.0;
    float scale = 1.0;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * (limn_noise_tiled(p * scale, period * scale, seed + float(octave) * 17.0) - 0.5);
        power += weight * weight;
        weight *= gain;
        scale *= 2.0;
    }
    return 0.5 + sum * inversesqrt(power);
}

// The same about 0, with `count` of its largest features across a texture.
float limn_grain(vec2 uv, float count, float seed, float gain) {
    return limn_fractal_tiled(uv * count, vec2(count), seed, gain) - 0.5;
}

// Two independent noises about 0 that tile with a texture, for bending its coordinates.
vec2 limn_drift(vec2 uv, float count, vec2 seeds) {
    return vec2(limn_noise_tiled(uv * count, vec2(count), seeds.x), limn_noise_tiled(uv * count, vec2(count), seeds.y)) - 0.5;
}

// Cells around scattered points, repeating every `period` units. Returns the distances to the
// nearest and the second nearest point, and a number from 0 to 1 for the nearest.
vec3 limn_cells_tiled(vec2 p, vec2 period, float seed) {
    vec3 best = vec3(8.0, 8.0, 0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 cell = floor(p) + vec2(float(x), float(y));
            vec4 chance = limn_hash4(cell - floor((cell + 0.5) / period) * period + seed * vec2(7.0, 13.0));
            float away = distance(cell + chance.xy, p);
            best = away < best.x ? vec3(away, best.x, chance.z) : vec3(best.x, min(best.y, away), best.z);
        }
    }
    return best;
}

// Smooth noise from 0 to 1 over time, with `rate` features a second. It loops when the scene does.
// A whole-number `seed` picks another sequence.
float limn_noise_in_time(float rate, float seed) {
    float phase = limn_phase(rate);
    float next = limn_cycle(rate) + 1.0;
    float from = limn_hash(vec2(limn_cycle(rate), seed));
    float to = limn_hash(vec2(next < limn_cycles(rate) ? next : 0.0, seed));
    return mix(from, to, phase * phase * (3.0 - 2.0 * phase));
}
