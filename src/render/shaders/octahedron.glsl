// Every direction on one square, with straight up in the middle and straight down at the corners.
vec2 limn_fold(vec2 p) {
    return (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0);
}
vec2 limn_to_octahedron(vec3 d) {
    vec2 p = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-20);
    return (d.y < 0.0 ? limn_fold(p) : p) * 0.5 + 0.5;
}
vec3 limn_from_octahedron(vec2 uv) {
    vec2 p = uv * 2.0 - 1.0;
    float y = 1.0 - abs(p.x) - abs(p.y);
    p = y < 0.0 ? limn_fold(p) : p;
    return normalize(vec3(p.x, y, p.y));
}
