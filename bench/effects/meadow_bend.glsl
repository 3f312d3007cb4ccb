// The peers' meadow: each blade nods along its own Z, and keeps its normal.

void vertex(vec3 local_position, vec3 object_position, mat3 object_axes, float object_height,
            inout vec3 world_position, inout vec3 normal, inout float reach) {
    float swing = sin(LIMN_TAU * limn_phase(2.0 / LIMN_TAU) + object_position.x * 0.7 + object_position.z * 0.5);
    world_position += object_axes[2] * (local_position.y * local_position.y * 0.3 * swing);
    reach = 0.3 * object_height;
}
