uniform sampler2D limn_lights;
// Row 0 is the position and 1 / radius^2, and row 1 the colour.
vec4 limn_light_row(int light, int row) {
    return texelFetch(limn_lights, ivec2((light & 511) * 2 + row, light >> 9), 0);
}
