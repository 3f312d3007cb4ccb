// An equirectangular picture all around, as a sky or a scene's environment.
// material: unlit shadows=false

uniform sampler2D map;         // color black: The picture, twice as wide as it is high.
uniform float rotation = 0.0;  // -360..360 degrees: Turns it about the vertical.
uniform float intensity = 1.0; // 0..100: Scales its brightness.

void surface(vec3 view_direction, inout vec3 albedo) {
    float around = atan(-view_direction.z, -view_direction.x) / LIMN_TAU + 0.5 + rotation / 360.0;
    float down = acos(clamp(-view_direction.y, -1.0, 1.0)) / (0.5 * LIMN_TAU);
    // Half a texel from each pole, so that the top row never blends with the bottom one.
    float pole = 0.5 / limn_texture_size(map).y;
    // No mipmap: the jump in `around` would pick the smallest along one line.
    albedo = textureLod(map, vec2(around, clamp(down, pole, 1.0 - pole)), 0.0).rgb * intensity;
}
