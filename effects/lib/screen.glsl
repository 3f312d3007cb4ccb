// Measures for screen effects that look alike at any size.

// A distance in heights of the picture, as a step in uv.
vec2 limn_span(vec2 heights, vec2 screen_size) {
    return heights * vec2(screen_size.y / screen_size.x, 1.0);
}

// A place in the picture, in heights of it from the top left.
vec2 limn_on_page(vec2 uv, vec2 screen_size) {
    return uv * vec2(screen_size.x / screen_size.y, 1.0);
}
