// Turns textures about a point and winds them into a spiral, for portals and whirlpools.

uniform vec2 center = vec2(0.5); // -100..100: The point, in texture coordinates.
uniform float twist = 0.4;       // -8..8: How many turns further the centre has gone than the rim.
uniform float radius = 0.5;      // 0.001..100: Where the twist ends.
uniform float speed = 0.25;      // -20..20 Hz: Clockwise turns each second.

void warp(inout vec2 uv) {
    vec2 arm = uv - center;
    float inside = max(1.0 - length(arm) * (1.0 / radius), 0.0);
    float angle = LIMN_TAU * (limn_phase(speed) + twist * inside * inside);
    uv = center + arm * cos(angle) + vec2(arm.y, -arm.x) * sin(angle);
}
