// How lights and glows waver. Each function gives a factor for the brightness.
// `calm` is reduce_flashing: at 1, nothing changes direction more than twice a second.

float limn_flicker_pulse(float rate, float calm) {
    return 1.0 + 0.5 * sin(LIMN_TAU * limn_phase(calm > 0.5 ? min(rate, 1.0) : rate));
}

// A slow wander with a quicker flutter on it, each as deep as `depths` says.
float limn_flicker_flame(float rate, vec2 depths, float seed, float calm) {
    float wander = limn_noise_in_time(calm > 0.5 ? min(rate, 1.5) : rate, seed) * 2.0 - 1.0;
    float flutter = limn_noise_in_time(rate * 3.5, seed + 331.0) * 2.0 - 1.0;
    return 1.0 + depths.x * wander + depths.y * flutter * (1.0 - calm);
}

// One strike at a random moment of each turn: a few strokes, each weaker than the last.
float limn_flicker_lightning(float speed, float seed, float calm) {
    float rate = calm > 0.5 ? min(speed * 0.5, 0.5) : speed * 0.5;
    vec4 chance = limn_hash4(vec2(limn_cycle(rate), seed));
    float since = clamp((limn_phase(rate) - 0.02 - 0.6 * chance.x) / 0.35, 0.0, 1.0);
    float stroke = fract(since * (2.2 + 2.0 * chance.y));
    float strokes = min(stroke * 12.0, 1.0) * (1.0 - stroke) * (1.0 - stroke) * (1.0 - since);
    float swell = since * (1.0 - since) * (1.0 - since);
    return 0.2 + (calm > 0.5 ? swell * 8.0 : strokes * (4.0 + 5.0 * chance.z));
}

// Bursts of crackling, with pauses.
float limn_flicker_welder(float speed, float seed, float calm) {
    float burst = limn_noise_in_time(calm > 0.5 ? min(speed * 2.0, 1.5) : speed * 3.0, seed);
    float crackle = limn_noise_in_time(speed * 28.0, seed + 331.0);
    return 0.15 + (calm > 0.5 ? 1.6 * burst : smoothstep(0.3, 0.4, burst) * (0.3 + 3.0 * crackle * crackle));
}

// `kind` counts from 1 through candle, lightning, campfire, pulse, slow_pulse, fast_pulse and
// welder. Any other is steady. `seed` is a whole number.
float limn_flicker(int kind, float speed, float seed, float calm) {
    if (kind == 1) {
        return limn_flicker_flame(speed * 3.0, vec2(0.2, 0.13), seed, calm);
    } else if (kind == 2) {
        return limn_flicker_lightning(speed, seed, calm);
    } else if (kind == 3) {
        return limn_flicker_flame(speed * 2.0, vec2(0.13, 0.06), seed, calm);
    } else if (kind >= 4 && kind <= 6) {
        return limn_flicker_pulse(speed * (kind == 4 ? 1.0 : (kind == 5 ? 0.1 : 5.0)), calm);
    } else if (kind == 7) {
        return limn_flicker_welder(speed, seed, calm);
    }
    return 1.0;
}
