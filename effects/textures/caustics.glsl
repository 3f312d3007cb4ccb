// One frame of tiling, looping caustics, white on black.

uniform float phase = 0.0;  // 0..1: The place in the loop.
uniform float scale = 5.0;  // 2..32: How many bright rings fit across the picture.
uniform float seed = 0.0;   // 0..1000: Picks another pattern.
uniform float blur = 0.005; // 0.0005..0.1: The least width of a line, as a share of the picture.

vec4 generate_caustics(vec2 uv) { // size 256x256
    float light = limn_caustic_light(uv, blur, phase, scale, floor(seed) + 3.0, false);
    // Games add this to sRGB colours, where the faint lines would be lost without a lift.
    return vec4(vec3(pow(light, 0.8)), 1.0);
}
