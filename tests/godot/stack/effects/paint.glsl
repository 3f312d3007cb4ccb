// Flat colour, so that all renderers can agree.
// material: unlit

uniform vec3 tint = vec3(1.0); // color: Multiplies the colour.

void surface(inout vec3 albedo) {
    albedo *= tint;
}
