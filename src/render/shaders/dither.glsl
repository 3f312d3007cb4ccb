@ Turns the steps that 8 bits leave in a gradient into fine grain.
// Under half a level either way, so that a colour which 8 bits hold exactly is left as it is.
float limn_grain(bool varies) {
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    return varies ? noise * (0.86 / 255.0) - 0.43 / 255.0 : 0.0;
}

bool limn_varies(vec3 color) {
    return fwidth(color.r + color.g * 1.3 + color.b * 0.7) > 0.0;
}

vec3 limn_dithered(vec3 color, float grain) {
    @if encode
    return color + grain;
    @elif last
    // Just under the sRGB curve's slope, since a picture's exact colours must stay exact.
    vec3 root = sqrt(color);
    return color + root * (root * (0.72 * grain) + 1.5 * grain);
    @else
    // OpenGL is to encode this light, so the grain is scaled by about the sRGB curve's slope.
    return color * (1.0 + 3.1 * grain) + 0.088 * grain;
    @end
}

// By the exact curve: limn_encode's error would let the grain change an exact 8-bit colour.
vec3 limn_encode_with(vec3 c, float grain) {
    c = clamp(c, 0.0, 1.0);
    vec3 curve = 1.055 * pow(c, vec3(1.0 / 2.4)) + (grain - 0.055);
    return mix(c * 12.92 + grain, curve, greaterThan(c, vec3(0.0031308)));
}
