// Tiling fractal noise, with a different pattern in each channel.

uniform float seed = 0.0;   // 0..800: Picks another pattern.
uniform float scale = 4.0;  // 1..60: The largest features across the picture.
uniform float detail = 0.5; // 0..1: The strength of each octave against the one before.

float channel(vec2 uv, float offset) {
    return limn_fractal_tiled(uv * floor(scale), vec2(floor(scale)), floor(seed) + offset, detail);
}

vec4 generate_noise(vec2 uv) { // size 256x256
    return vec4(vec3(channel(uv, 0.0)), 1.0);
}

vec4 generate_noise_rgba(vec2 uv) { // size 256x256
    return vec4(channel(uv, 0.0), channel(uv, 3.0), channel(uv, 6.0), channel(uv, 9.0));
}

vec4 generate_noise_normal(vec2 uv) { // size 256x256
    vec2 nudge = vec2(0.002, 0.0);
    float right = channel(uv + nudge, 0.0) - channel(uv - nudge, 0.0);
    float down = channel(uv + nudge.yx, 0.0) - channel(uv - nudge.yx, 0.0);
    return limn_normal_texel(vec2(right, down), 0.012 * scale);
}

vec4 generate_height(vec2 uv) { // size 512x512 16-bit
    return vec4(vec3(channel(uv, 0.0)), 1.0);
}
