// Directions in a plane.

// A vector as seen along and across `way`, times the length of `way`. With way.y negated, it turns back.
vec2 limn_along(vec2 v, vec2 way) {
    return vec2(dot(v, way), dot(v, vec2(-way.y, way.x)));
}

// One of six even directions. `turn` is in sixths of a circle.
vec2 limn_spoke(int index, float turn) {
    float angle = (float(index) + turn) * (LIMN_TAU / 6.0);
    return vec2(cos(angle), sin(angle));
}

// The texel of a normal map for a surface that rises by `rise`, along u and v, over the distance `run`.
vec4 limn_normal_texel(vec2 rise, float run) {
    return vec4(normalize(vec3(-rise.x, rise.y, run)) * 0.5 + 0.5, 1.0);
}
