// The slow wobble of lava and slime in Quake and Half-Life.

uniform float amplitude = 0.125; // 0..1: How far the texture moves, in repeats.
uniform float rate = 0.16;       // -4..4 Hz: Wobbles each second.

void warp(inout vec2 uv) {
    uv += amplitude * sin(LIMN_TAU * (uv.yx * 0.5 + limn_phase(rate)));
}
