@if tonemap.neutral
// Khronos PBR Neutral: colours keep their value until they near white.
vec3 limn_tonemap(vec3 c) {
    c = max(c * ${limn.backdrop}.w, 0.0);
    float darkest = min(c.r, min(c.g, c.b));
    c -= darkest < 0.08 ? darkest * (1.0 - 6.25 * darkest) : 0.04;
    float peak = max(max(c.r, max(c.g, c.b)), 0.76);
    float squeezed = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3(squeezed), c * (squeezed / peak), 1.0 / (0.15 * (peak - squeezed) + 1.0));
}
@elif tonemap.aces
// Stephen Hill's fit of the ACES curve, exposed so that mid grey stays near mid grey.
vec3 limn_tonemap(vec3 c) {
    c = max(c * (${limn.backdrop}.w / 0.6), 0.0) * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081);
    return c * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}
@elif tonemap.none
vec3 limn_tonemap(vec3 c) {
    return c * ${limn.backdrop}.w;
}
@else
vec3 limn_tonemap(vec3 c) {
    return c;
}
@end
