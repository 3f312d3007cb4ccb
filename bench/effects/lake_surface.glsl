// The peers' lake: two sine waves, and the scene behind them shifted by the normal.

void frame(inout float screen_reach) {
    screen_reach = 0.05;
}

void vertex(inout vec3 world_position, inout vec3 normal, inout float reach) {
    float a = world_position.x * 0.9 + LIMN_TAU * limn_phase(1.5 / LIMN_TAU);
    float b = world_position.z * 1.3 + world_position.x * 0.4 + LIMN_TAU * limn_phase(2.0 / LIMN_TAU);
    world_position.y += 0.2 * sin(a) + 0.12 * sin(b);
    normal = normalize(vec3(-0.18 * cos(a) - 0.048 * cos(b), 1.0, -0.156 * cos(b)));
    reach = 0.32;
}

void surface(vec2 screen_uv, vec3 normal, vec3 camera_right, vec3 camera_up, inout vec3 emission) {
    vec2 shift = vec2(dot(normal, camera_right * 0.05), dot(normal, camera_up * -0.05));
    emission = limn_scene_color(screen_uv + shift).rgb * vec3(0.4, 0.7, 0.8);
}
