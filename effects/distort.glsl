// Makes textures waver. The pattern repeats with the texture, so one that tiles still tiles.

const int kind = 0;            // water|random|arturo|fractal: Crossing waves, a restless shimmer,
                               // rolling plasma, or swirls within swirls.
uniform float amplitude = 1.0; // 0..20: At 1, texels stray by about 2% of the texture.
uniform float width = 1.0;     // 0.02..8: The pattern's size, rounded to fit the texture.
uniform float speed = 1.0;     // -20..20: At 1 it comes round in 4 seconds.
uniform sampler2D field;       // Two fields of offsets, in red and green and in blue and alpha.

vec4 generate_field(vec2 uv) { // size 128x128
    vec2 p = uv * 4.0;
    vec2 period = vec2(4.0);
    return vec4(limn_noise_tiled(p, period, 2.0), limn_noise_tiled(p + 0.5, period, 13.0),
                limn_noise_tiled(p + vec2(0.25, 0.7), period, 29.0), limn_noise_tiled(p + vec2(0.7, 0.25), period, 47.0));
}

// The whole number of repeats nearest to `count` at width 1. A tie must round alike in doubles and in floats.
float repeats(float count) {
    return max(floor(count / width + 0.499), 1.0);
}

// Each point circles on an ellipse of its own.
vec2 stir(vec2 at, float phase) {
    vec4 offsets = texture(field, at) * 2.0 - 1.0;
    return offsets.xy * cos(LIMN_TAU * phase) + offsets.zw * sin(LIMN_TAU * phase);
}

vec2 offset_at(vec2 uv) {
    float slow = limn_phase(speed * 0.25);
    float quick = limn_phase(speed * 0.5);
    if (kind == KIND_WATER) {
        vec3 along = uv.x * vec3(repeats(3.0), -repeats(2.0), repeats(1.0)) + uv.y * vec3(repeats(1.0), repeats(3.0), -repeats(5.0));
        vec3 waves = sin(LIMN_TAU * (along - vec3(quick, slow, quick + 0.3)));
        return vec2(dot(waves, vec3(0.5, -0.35, 0.3)), dot(waves, vec3(0.25, 0.5, -0.25)));
    } else if (kind == KIND_RANDOM) {
        return stir(uv * repeats(3.0), quick * 2.0) + stir(uv.yx * repeats(2.0) + 0.37, -slow * 3.0) * 0.8;
    } else if (kind == KIND_ARTURO) {
        vec2 bend = sin(LIMN_TAU * (uv.yx * repeats(1.0) + vec2(slow, 0.3 - slow)));
        return sin(LIMN_TAU * (uv.yx * repeats(2.0) + vec2(-slow, slow)) + bend.yx * 2.0 + bend);
    }
    vec2 large = stir(uv * repeats(1.0), slow);
    vec2 middle = stir(uv.yx * repeats(2.0) + large * 0.12 + 0.37, -slow);
    return large * 2.0 + middle + stir(uv * repeats(5.0) + middle * 0.2, quick) * 0.45;
}

void warp(inout vec2 uv) {
    uv += offset_at(uv) * (amplitude * 0.018);
}
