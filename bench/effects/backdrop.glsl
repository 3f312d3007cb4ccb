// Godot's surfaces mirror the background's colour, most of all at grazing angles.

void surface(vec3 normal, vec3 view_direction, float roughness, inout vec3 emission) {
    float polish = 1.0 - roughness;
    float grazing = exp2(-9.28 * max(dot(normal, view_direction), 0.0));
    emission += limn_environment(normal, roughness) * (polish * (0.04 + min(polish * polish, grazing)));
}
