@ Functions for both shaders.
// A vector with no length stays so.
vec3 limn_unit(vec3 v) {
    return v / max(length(v), 0.000000000001);
}

@if calls.limn_phase | calls.limn_cycle | calls.limn_cycles
// Each rate is rounded to whole turns in ${clock_period} seconds, so nothing jumps when the clock wraps.
float limn_cycles(float rate) {
    return max(floor(abs(rate) * ${clock_period} + 0.5), 1.0);
}

@end
@if calls.limn_phase
float limn_phase(float rate, float seconds) {
    return fract(sign(rate) * (limn_cycles(rate) / ${clock_period}) * seconds);
}

@end
@if calls.limn_cycle
float limn_cycle(float rate, float seconds) {
    float cycles = limn_cycles(rate);
    float turns = floor(sign(rate) * (cycles / ${clock_period}) * seconds);
    return turns - floor((turns + 0.5) / cycles) * cycles;
}

@end
@if calls.limn_linear
vec4 limn_linear(vec4 c, bool is_srgb) {
    vec3 curve = pow((max(c.rgb, 0.0) + 0.055) / 1.055, vec3(2.4, 2.4, 2.4));
    return is_srgb ? vec4(mix(c.rgb / 12.92, curve, step(0.04045, c.rgb)), c.a) : c;
}

@end
@if calls.limn_srgb
vec3 limn_srgb(vec3 c) {
    vec3 curve = 1.055 * pow(max(c, 0.0031308), vec3(1.0, 1.0, 1.0) / 2.4) - 0.055;
    return mix(c * 12.92, curve, step(0.0031308, c));
}

@end
@if input.gusts & !nwn
// Chooses among the gusts, since some engines have no arrays of uniforms.
vec4 limn_gust_place(int i) {
    return i < 4 ? (i < 2 ? (i < 1 ? limn_gust0 : limn_gust1) : (i < 3 ? limn_gust2 : limn_gust3))
                 : (i < 6 ? (i < 5 ? limn_gust4 : limn_gust5) : (i < 7 ? limn_gust6 : limn_gust7));
}

vec3 limn_gust_shape(int i) {
    return i < 4 ? (i < 2 ? (i < 1 ? limn_gust0_shape : limn_gust1_shape) : (i < 3 ? limn_gust2_shape : limn_gust3_shape))
                 : (i < 6 ? (i < 5 ? limn_gust4_shape : limn_gust5_shape) : (i < 7 ? limn_gust6_shape : limn_gust7_shape));
}

@end
