@ For a blended surface in an engine that blends sRGB values.
// The engine blends sRGB values where limn blends light. Given the sRGB colour behind, this finds
// the sRGB colour and alpha with which the engine arrives at limn's result.
vec4 limn_blend_as_light(vec3 color, float alpha, vec3 behind) {
    vec3 light_behind = limn_linear(vec4(behind, 1.0), true).rgb;
    @if blend.add
    vec3 change = limn_srgb(light_behind + color * alpha) - behind;
    float cover = clamp(max(change.r, max(change.g, change.b)), 0.0001, 1.0);
    return vec4(change / cover, cover);
    @else
    vec3 change = limn_srgb(mix(light_behind, color, alpha)) - behind;
    // Enough alpha to keep the colour between the two, so that layers pile up toward their own.
    vec3 shares = abs(min(change, 1.0 - behind)) / max(abs(limn_srgb(min(color, 1.0)) - behind), 0.004);
    float cover = clamp(max(shares.r, max(shares.g, shares.b)), max(alpha, 0.0001), 1.0);
    return vec4(behind + change / cover, cover);
    @end
}

