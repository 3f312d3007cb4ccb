// Cloth, hair and leaves that swing in the wind, each vertex as freely as its mesh allows.

uniform float displacement = 0.1; // 0..20 m: The furthest that a wholly free vertex moves.
uniform float tightness = 1.0;    // 0..100: Resists the wind, and quickens the swing.
uniform float period = 1.0;       // 0..100: Higher values flutter more, as in Neverwinter Nights.

void gust(vec3 rest_position, vec3 gust_position, float gust_age, float gust_radius,
          float gust_strength, inout vec3 my_push) {
    vec3 away = (rest_position - gust_position) / max(gust_radius, 0.001);
    my_push += away * (max(1.0 - dot(away, away), 0.0) * sin(gust_age * LIMN_TAU * 0.5) * gust_strength * 12.0);
}

void vertex(vec3 rest_position, float mesh_flex, vec3 wind, vec3 my_push, inout vec3 world_position,
            inout float reach) {
    float rate = 0.25 + 0.1 * sqrt(tightness);
    float place = dot(rest_position, vec3(0.21, 0.33, 0.17));
    float swing = sin(LIMN_TAU * (limn_phase(rate) - place));
    float flutter = sin(LIMN_TAU * (limn_phase(rate * 2.7) - place * 2.3)) * period / (period + 3.0);
    vec3 air = wind + my_push;
    vec3 force = air * (0.5 + 0.45 * swing + 0.3 * flutter) + cross(air, vec3(0.0, 0.4, 0.0)) * flutter;
    force /= 1.5 + 0.25 * tightness;
    world_position += force * (displacement * mesh_flex * inversesqrt(1.0 + dot(force, force)));
    reach = displacement;
}
