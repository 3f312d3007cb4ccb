// Pen lines along silhouettes, creases and the edges between colours.

uniform float width = 4.0;   // 0..24 px: A line's width in a picture 1080 pixels high. It scales with the picture.
uniform vec4 color_ = vec4(0.012, 0.011, 0.02, 1.0); // color: The ink, and its opacity.
uniform float crease = 35.0; // 5..180 degrees: The least bend of a surface that gets a line.
uniform float detail = 0.5;  // 0..1: Lines between colours: 0 draws shapes alone, and 1 faint edges too.
uniform float pressure = 0.5; // 0..1: How much the line swells and thins.
uniform float fill = 1.0;    // 0..1: How much of the picture shows under the lines; the rest is white.
uniform sampler2D paper_map; // builtin:paper: Its green varies the pressure, and its red roughens the line.

// A distance in pixels of a 1080-row picture, as a step in uv.
vec2 span(vec2 pixels, vec2 size) {
    return limn_span(pixels / 1080.0, size);
}

// Colour over white, on a scale that is even to the eye.
vec4 pass_tone(vec2 uv, vec2 screen_size) { // size 540 rows
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        vec4 seen = limn_scene_color(uv + span(limn_spoke(i * 2, 0.25), screen_size) * (0.6 + width * 0.15));
        sum += sqrt(clamp(seen.rgb + 1.0 - seen.a, 0.0, 1.0));
    }
    return vec4(sum / 3.0, 1.0);
}

// Which way the colour changes, with its angle doubled so that opposite sides of a line agree.
vec4 pass_slope(vec2 uv, vec2 screen_size) { // size 270 rows
    vec3 across = vec3(0.0);
    vec3 down = vec3(0.0);
    for (int i = 0; i < 6; i++) {
        vec3 tone = texture(pass_tone, uv + span(limn_spoke(i, 0.25), screen_size) * 3.5).rgb;
        across += tone * limn_spoke(i, 0.25).x;
        down += tone * limn_spoke(i, 0.25).y;
    }
    return vec4(dot(across, across) - dot(down, down), 2.0 * dot(across, down), 0.0, 1.0);
}

// The direction across the nearest edge, smoothed so that lines flow.
vec4 pass_flow(vec2 uv, vec2 screen_size) { // size 270 rows
    vec2 sum = texture(pass_slope, uv).xy;
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_slope, uv + span(limn_spoke(i, 0.25), screen_size) * 6.5).xy;
    }
    return vec4(sum, 0.0, 1.0);
}

// Halves the angle again.
vec2 across_edge(vec2 doubled) {
    float sum = length(doubled) + abs(doubled.x) + 0.000001;
    return normalize(doubled.x < 0.0 ? vec2(doubled.y, sum) : vec2(sum, doubled.y));
}

// Compares the surface on the two sides of a pixel: the cosine of its bend, and how many times
// further one side is than the other. Depth is not filtered, so it is read at whole pixels.
vec2 compare(vec3 middle, vec2 uv, vec2 pixels, vec2 size) {
    vec2 reach = max(floor(pixels * (size.y / 1080.0) + 0.5), sign(pixels)) / size;
    vec3 before = middle - limn_scene_position(uv - reach);
    vec3 after = limn_scene_position(uv + reach) - middle;
    vec2 squares = vec2(dot(before, before), dot(after, after)) + 0.000000000001;
    vec2 found = vec2(dot(before, after), max(squares.x, squares.y)) * inversesqrt(squares.x * squares.y);
    vec2 outside = abs(uv - 0.5) - (0.5 - reach);
    // The background is too far off for its points to be told apart.
    float nearest = min(limn_scene_depth(uv), min(limn_scene_depth(uv - reach), limn_scene_depth(uv + reach)));
    return max(outside.x, outside.y) > 0.0 || limn_is_background(nearest) ? vec2(1.0) : found;
}

// 1 on a silhouette or a crease. A crease shows only near the middle of a span, so its span is longer.
float broken(vec3 middle, vec2 uv, vec2 axis, vec2 size) {
    vec2 near = compare(middle, uv, axis * (width * 0.5), size);
    vec2 far = compare(middle, uv, axis * width, size);
    float bend = far.y > 9.0 ? near.x : min(near.x, far.x);
    float limit = cos(radians(crease));
    return max(1.0 - smoothstep(limit - 0.06, limit, bend), smoothstep(4.0, 7.0, near.y));
}

// How much shows of the clearest surface that a line here could belong to.
float clearest(vec2 uv, vec2 size) {
    vec2 reach = max(floor(width * 0.5 * (size.y / 1080.0) + 0.5), 1.0) / size;
    float level = max(limn_scene_visibility(uv - vec2(reach.x, 0.0)), limn_scene_visibility(uv + vec2(reach.x, 0.0)));
    float upright = max(limn_scene_visibility(uv - vec2(0.0, reach.y)), limn_scene_visibility(uv + vec2(0.0, reach.y)));
    // Lines stay black in a light haze.
    return smoothstep(0.02, 0.85, max(limn_scene_visibility(uv), max(level, upright)));
}

// Red is a break in the shape; green is how much darker a point is than either side of it; blue is
// how much of that break shows, and alpha how much of the surface does.
vec4 pass_marks(vec2 uv, vec2 screen_size) { // size 540 rows
    vec2 pixel = (floor(uv * screen_size) + 0.5) / screen_size;
    vec3 middle = limn_scene_position(pixel);
    float shape = max(broken(middle, pixel, vec2(1.0, 0.0), screen_size), broken(middle, pixel, vec2(0.0, 1.0), screen_size));
    float shown = clearest(pixel, screen_size);

    vec2 side = span(across_edge(texture(pass_flow, uv).xy), screen_size) * (1.0 + width);
    vec3 dip = (texture(pass_tone, uv - side).rgb + texture(pass_tone, uv + side).rgb) * 0.5 - texture(pass_tone, uv).rgb;
    float nearest = min(limn_scene_depth(pixel), min(limn_scene_depth(uv - 2.0 * side), limn_scene_depth(uv + 2.0 * side)));
    return vec4(shape, dot(dip, vec3(0.35, 0.45, 0.2)), shape * shown, limn_is_background(nearest) ? 1.0 : shown);
}

// Joins the marks into strokes, along the edge. Red is the stroke, and green its opacity times that.
vec4 pass_lines(vec2 uv, vec2 screen_size) { // size 540 rows 8-bit
    vec2 across = across_edge(texture(pass_flow, uv).xy);
    vec4 own = texture(pass_marks, uv);
    float dip = own.g;
    vec2 shape = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        dip += texture(pass_marks, uv + span(vec2(-across.y, across.x), screen_size) * ((float(i) - 1.5) * 5.5)).g;
    }
    for (int i = 0; i < 3; i++) {
        shape += texture(pass_marks, uv + span(limn_spoke(i * 2, 0.25), screen_size) * 1.4).rb;
    }
    float needed = 0.1 * exp2(-3.5 * detail);
    float by_shape = min(shape.x / 2.2, 1.0);
    float by_color = clamp(dip / 5.0 / needed * 0.5, 0.0, 1.0) * step(0.001, detail);
    // Over a hidden surface, a line between colours is only as strong as their difference.
    float color_opacity = max(own.a, min(dip * (1.6 * dip), 1.0));
    // A faint edge must not show a hidden line that happens to lie on it.
    color_opacity *= smoothstep(0.0, 0.5, by_color / max(by_shape, 0.0001));
    float opacity = max(by_shape * shape.y / max(shape.x, 0.0001), by_color * color_opacity);
    return vec4(max(by_shape, by_color), opacity, 0.0, 1.0);
}

void screen(vec2 uv, vec2 screen_size, float alpha, inout vec3 color) {
    vec2 sheet = texture(paper_map, limn_on_page(uv, screen_size) * 1.3).rg - 0.5;
    vec2 line = texture(pass_lines, uv).rg;
    float needed = clamp(0.5 - (sheet.y * 0.9 + sheet.x * 0.3) * pressure, 0.08, 0.9);
    float ink = limn_crisp(line.x - needed) * min(line.y / max(line.x, needed), 1.0) * color_.a * min(width, 1.0);
    color = mix(mix(vec3(alpha), color, fill), color_.rgb * alpha, ink);
}
