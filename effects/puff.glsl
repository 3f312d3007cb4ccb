// Lights a flat card as a ball of smoke or dust: rounded, and with light that reaches its far side.

uniform float roundness = 1.0;    // 0..2: How far the normal turns outward at the card's edge.
uniform float translucency = 0.6; // 0..1: The share of light that scatters through, and not off, it.

void surface(vec2 mesh_uv, vec3 tangent, vec3 bitangent, inout vec3 normal) {
    vec2 outward = (mesh_uv - 0.5) * (roundness * 3.0);
    normal = normalize(normal + tangent * outward.x - bitangent * outward.y);
}

void light(vec3 albedo, vec3 normal, vec3 light_direction, vec3 light_color, inout vec3 diffuse) {
    diffuse = mix(diffuse, albedo * light_color * (0.55 + 0.3 * dot(normal, light_direction)), translucency);
}
