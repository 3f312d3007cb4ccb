// Shows a surface's height, from black at 1 m to white at 5 m, in even steps of sRGB.
// material: liquid unlit

void surface(vec3 world_position, inout vec3 albedo) {
    albedo = vec3(pow(((world_position.y - 1.0) / 4.0 + 0.055) / 1.055, 2.4));
}
