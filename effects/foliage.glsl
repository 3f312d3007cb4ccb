// Lights leaves and grass as a soft mass that the sun shines through.
// material: double_sided

uniform float translucency = 0.6;           // 0..4: How much light from behind comes through.
uniform vec3 tint = vec3(1.25, 1.15, 0.45); // color: Multiplies the light that comes through.
uniform float scatter = 0.2;                // 0..1: Sunlight that bounces between leaves, and so
                                            // reaches into shadow.
const bool cards = false;                   // Trims cut-out cards away as they turn edge on, where
                                            // they would show as streaks.
const bool rounded = true;                  // The mesh's normals are shaped like the whole plant, so
                                            // both sides of a leaf share them.

void surface(float front_facing, vec3 sun_direction, vec3 sun_color, vec3 world_position,
             vec3 view_direction, float is_shadow, inout vec3 normal, inout vec3 baked_light,
             inout float alpha) {
    if (cards && is_shadow < 0.5) {
        vec3 across = cross(dFdx(world_position), dFdy(world_position));
        float face_on = abs(dot(across, view_direction)) * inversesqrt(dot(across, across) + 1e-24);
        alpha *= smoothstep(0.05, 0.4, face_on);
    }
    if (rounded) {
        normal *= 2.0 * front_facing - 1.0;
    }
    float sunward = 0.6 + 0.4 * dot(normal, sun_direction);
    baked_light += (sun_color * scatter * smoothstep(-0.1, 0.2, sun_direction.y)) * sunward;
}

void light(vec3 albedo, vec3 normal, vec3 view_direction, vec3 light_direction, vec3 light_color,
           inout vec3 diffuse) {
    // Light wraps past the edge of the lit side, and is strongest looking straight into it.
    float facing = dot(normal, light_direction);
    float into = max(-dot(view_direction, light_direction), 0.0);
    float through = 0.4 * (1.0 - abs(facing + 0.15) * 0.6) + 1.3 * into * into * into;
    diffuse += albedo * light_color * (tint * translucency) * through;
}
