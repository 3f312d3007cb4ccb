@ Exports include this file, so it keeps to the effect language.
@if calls.limn_turned_slope
// A normal map's slope, with y up, where the mesh's u and v run these ways across the map.
vec2 limn_turned_slope(vec2 slope, vec2 u, vec2 v) {
    vec2 downward = vec2(slope.x, -slope.y);
    vec2 a = u + vec2(0.00000001, 0.0);
    vec2 b = v + vec2(0.0, 0.00000001);
    // Enlarging the map leaves its slopes as they are; shearing it does not.
    float scale = max(sqrt(abs(a.x * b.y - a.y * b.x)), 0.1 * max(length(a), length(b)));
    return vec2(dot(downward, a), -dot(downward, b)) / scale;
}

@end
