@ The game's point light number limn_light, with its own falloff.
vec3 light_direction = limn_y_up * (mat3(m_view_inv) * (lightPosition[limn_light].xyz - vPosView));
float light_distance = max(length(light_direction), 0.0001);
light_direction /= light_distance;
#if GAMMA_CORRECTION == 1
float limn_far = light_distance * light_distance / max(abs(lightColor[limn_light].a), 0.0001);
vec3 light_color = lightColor[limn_light].rgb * (max(1.0 - limn_far, 0.0) / (lightMaxIntensityInv + lightFalloffFactor * limn_far));
bool limn_is_ambient = lightColor[limn_light].a < 0.0;
#else
vec3 light_color = limn_game_light((lightDiffuse[limn_light].rgb + lightAmbient[limn_light].rgb) /
                                   (1.0 + lightQuadraticAtten[limn_light] * light_distance * light_distance));
bool limn_is_ambient = lightAmbient[limn_light].rgb != vec3(0.0);
#endif
if (limn_is_ambient) {
    light_direction = normal;
}
