// Measures for screen effects that look alike at any size.

// A distance in heights of the picture, as a step in uv.
vec2 limn_span(vec2 heights, vec2 screen_size) {
    return heights * vec2(screen_size.y / screen_size.x, 1.0);
}

// A place in the picture, in heights of it from the top left.
vec2 limn_on_page(vec2 uv, vec2 screen_size) {
    return uv * vec2(screen_size.x / screen_size.y, 1.0);
}

// One of six even directions. `turn` is in sixths of a circle.
vec2 limn_spoke(int index, float turn) {
    float angle = (float(index) + turn) * (LIMN_TAU / 6.0);
    return vec2(cos(angle), sin(angle));
}
