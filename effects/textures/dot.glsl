// A white dot that fades to nothing at its rim: a particle's picture when it has no other.

vec4 generate_dot(vec2 uv) { // size 64x64
    vec2 offset = uv * 2.0 - 1.0;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    return vec4(1.0, 1.0, 1.0, inside * inside);
}
