// Leaves out whatever is too near the camera, such as leaves that it passes through. Shadows stay.

uniform float distance_ = 0.45; // 0..1000 m: Nothing nearer is drawn.
uniform float fade = 0.1;       // 0..1000 m: Beyond that, surfaces return in a dither over this distance.

void surface(float view_distance, vec2 screen_uv, vec2 screen_size, float is_shadow, inout float coverage) {
    if (is_shadow < 0.5) {
        // Steps by the plastic number spread the dots evenly at every share.
        float dither = fract(dot(floor(screen_uv * screen_size), vec2(0.754878, 0.56984)));
        coverage *= step(distance_ + fade * dither, view_distance);
    }
}
