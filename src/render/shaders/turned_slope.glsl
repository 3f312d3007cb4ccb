@ Exports include this file, so it keeps to the effect language.
@if calls.limn_turned_slope
// A normal map's slope, with y up, where the mesh's u and v run these ways across the map.
vec2 limn_turned_slope(vec2 slope, vec2 u, vec2 v) {
    vec2 downward = vec2(slope.x, -slope.y);
    return vec2(dot(downward, normalize(u + vec2(0.00000001, 0.0))), -dot(downward, normalize(v + vec2(0.0, 0.00000001))));
}

@end
