// Mirrors the environment and lets the scene through, each as much as a map says.
// Both can be full at once: the reflection shows even where nothing else of the surface does.
// material: blend=alpha

uniform sampler2D map;            // channel environment: Red is reflection, and blue is transparency.
uniform float reflection_ = 0.3;  // 0..1: Multiplies the red. With a map it starts at 1.
uniform float transparency = 0.6; // 0..1: Multiplies the blue. With a map it starts at 1.
const bool override_alpha = true; // The transparency replaces the material's alpha, and does not multiply it.

void surface(vec2 uv, inout float reflection, inout float alpha) {
    vec2 shares = texture(map, uv).rb * vec2(limn_given(map) && !limn_given(reflection_) ? 1.0 : reflection_,
                                             limn_given(map) && !limn_given(transparency) ? 1.0 : transparency);
    reflection = mix(reflection, 1.0, shares.x);
    alpha = (override_alpha ? 1.0 : alpha) * (1.0 - shares.y);
}
