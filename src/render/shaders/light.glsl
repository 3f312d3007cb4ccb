@ Exports include this file, so it keeps to the effect language.
@ One light: Lambert, and GGX with Hammon's height-correlated shadowing and Schlick's Fresnel.
float limn_nl = clamp(dot(normal, light_direction), 0.0, 1.0);
// With h = light + eye, not normalised, the lobe needs one division and waits for no square root.
// limn_hh is a quarter of its length squared.
float limn_hh = 0.5 * dot(light_direction, view_direction) + 0.500002, limn_nh = limn_nl + limn_facing;
vec3 limn_shine = vec3(0.0, 0.0, 0.0);
@if branchless
{
@else
if (limn_f90 > 0.0) {
@end
    float limn_least = limn_hh * (limn_a * limn_a);
    float limn_spread = max(limn_hh + limn_nh * limn_nh * (0.25 * (limn_a * limn_a) - 0.25), limn_least);
    // Only its last step differs from light to light.
    float limn_shadowing = limn_nl * ((2.0 - 2.0 * limn_a) * limn_nv + limn_a) + limn_a * limn_nv;
    float limn_lobe = (0.5 * limn_hh * limn_least) / (limn_spread * limn_spread * limn_shadowing);
    float limn_edge = 1.0 - sqrt(limn_hh), limn_fresnel = limn_edge * limn_edge;
    limn_fresnel *= limn_fresnel * limn_edge;
    limn_shine = (limn_f0 + (limn_f90 - limn_f0) * limn_fresnel) * (limn_lobe * limn_nl);
}
@if renderer & !pixel.diffuse & !pixel.specular & !writes.sheen
@insert light_calls
lit_color += (limn_matte * limn_nl + limn_shine) * light_color;
@else
vec3 limn_arriving = light_color * limn_nl;
vec3 diffuse = limn_matte * limn_arriving, specular = limn_shine * light_color;
@if writes.sheen
@need pixel.sheen_roughness
// Estevez and Kulla's distribution, with Neubelt's visibility.
float limn_fuzz = 1.0 / max(sheen_roughness * sheen_roughness, 0.01);
specular += sheen * light_color * (limn_nl * (2.0 + limn_fuzz) * pow(max(1.0 - 0.25 * limn_nh * limn_nh / limn_hh, 0.0001), 0.5 * limn_fuzz) /
                                   (8.0 * (limn_nl + limn_nv - limn_nl * limn_nv)));
@end
@insert light_calls
lit_color += diffuse + specular;
@end
