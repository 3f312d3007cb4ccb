// Colours a surface by the way it faces, with no light, so that all renderers can agree.
// material: unlit

uniform vec3 tint = vec3(1.0); // color: Multiplies the colour.

void surface(vec3 normal, inout vec3 albedo) {
    albedo = 0.5 + 0.5 * normal;
    albedo *= tint;
}
