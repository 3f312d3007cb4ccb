// What the ink effects share.

// How much wider than tall the texture square lies on the surface, as a scale with an area of 1.
// So multiplying by its .yx undoes it.
vec2 limn_sheet_shape(vec3 position, vec2 uv) {
    vec3 along_u = dFdx(position) * dFdy(uv.y) - dFdy(position) * dFdx(uv.y);
    vec3 along_v = dFdy(position) * dFdx(uv.x) - dFdx(position) * dFdy(uv.x);
    vec2 sides = vec2(dot(along_u, along_u), dot(along_v, along_v));
    float ratio = sides.y > 0.0 ? clamp(sides.x / sides.y, 1.0 / 64.0, 64.0) : 1.0;
    return exp2(log2(ratio) * vec2(0.25, -0.25));
}

// Coordinates for a grain that stays nearly round. The shape changes from triangle to triangle, so
// it is taken in steps, which fall between the usual shapes of pictures.
vec2 limn_sheet_place(vec2 uv, vec2 shape) {
    float steps = floor(log2(shape.x) * 4.0 + 0.5);
    return uv * exp2(vec2(0.25, -0.25) * steps);
}

// A step from 0 to 1 where `level` passes zero, one pixel wide.
float limn_crisp(float level) {
    return clamp(level / max(fwidth(level), 0.00001) + 0.5, 0.0, 1.0);
}
