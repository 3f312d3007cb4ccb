// Light of the surface's own, in full colour. It shows in the dark and lights nothing else.
// Its map is on the emission channel, so `channels: [emission]` moves it apart from the albedo.

uniform sampler2D map;             // color channel emission: Where it glows. With neither this nor `color`,
                                   // the albedo glows.
uniform vec3 color_ = vec3(1.0);   // color: Multiplies the map.
uniform float intensity = 1.0;     // 0..100: Multiplies the glow.
uniform vec3 far_color = vec3(1.0); // color: If set, the colour that it turns with distance from the camera.
uniform float far_distance = 20.0; // 0.01..10000 m: Where it has become the far colour.
const int flicker = 0;             // none|candle|lightning|campfire|pulse|slow_pulse|fast_pulse|welder: As a light's.
uniform float seed = 0.0;          // 0..1000: Puts its flicker out of step with another's.
uniform float proximity = 0.0;     // 0..1000 m: It wakes as the player comes this near. At 0 it is always awake.

void surface(vec2 uv, vec3 albedo, vec3 world_position, vec3 player_position, float view_distance,
             float reduce_flashing, inout vec3 emission) {
    vec3 glow = limn_given(map) || limn_given(color_) ? texture(map, uv).rgb * color_ : albedo;
    if (limn_given(far_color)) {
        glow = mix(glow, far_color * max(glow.r, max(glow.g, glow.b)), smoothstep(0.0, far_distance, view_distance));
    }
    if (limn_given(proximity)) {
        float away = distance(world_position, player_position) * (proximity > 0.0 ? 1.0 / max(proximity, 0.001) : 0.0);
        glow *= 1.0 - smoothstep(0.25, 1.0, away);
    }
    emission += glow * (intensity * limn_flicker(flicker, 1.0, floor(seed), reduce_flashing));
}
