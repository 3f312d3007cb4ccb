// Paints light and shade with an inked brush: strokes swell in shadow, and cross where it is deepest.

uniform float width = 0.045; // 0.001..4 m: A full stroke's width on the surface.
uniform float finest = 0.016; // 0..0.2: Far strokes double in width to stay above this share of the picture's height. With a width it starts at 0.
uniform float angle = 35.0;  // -360..360 degrees: The strokes' slant, anticlockwise from level.
uniform float dryness = 0.5; // 0..1: 0 is a loaded brush; 1 breaks each stroke into hairs.
uniform float darkness = 1.0; // 0..3: How much ink a shade gets.
uniform float wash = 0.6;    // 0..1: How much of the surface's own colour lies under the ink.
uniform vec3 ink_color = vec3(0.008, 0.009, 0.018); // color: The ink.
uniform vec3 paper_color = vec3(0.9, 0.86, 0.77);   // color: What shows between the strokes.
uniform sampler2D stroke_map; // The shade at which ink first lands, and its hairs; then both again for crossing strokes.

const float LANES = 32.0;

// Strokes along x, in lanes that they overlap. Returns the shade that inks this point, then its hairs.
vec2 strokes(vec2 p, float seed) {
    vec2 best = vec2(1.0, 0.5);
    for (int i = -2; i <= 2; i++) {
        float lane = floor(p.y * LANES) + float(i);
        float along = p.x * 2.0 + limn_hash(vec2(mod(lane, LANES), seed)) * 2.0;
        vec4 own = limn_hash4(vec2(mod(floor(along), 2.0) + seed * 5.0, mod(lane, LANES)));
        float t = fract(along);
        float bow = (own.x - 0.5) * (t - 0.5) * 1.6 + (own.y - 0.3) * ((t - 0.5) * (t - 0.5) - 0.1) * 4.0;
        float across = p.y * LANES - lane - 0.5 - bow;
        // The brush lands quickly and lifts off slowly.
        float pressure = sqrt(sin(pow(t, 0.7) * 3.14)) + 0.001;
        // Every other lane is painted first, so light shades are evenly spaced.
        float turn = mod(lane, 2.0) * 0.14 + own.z * 0.16;
        float shade = 0.03 + turn + pow(abs(across) / pressure, 2.0) * 0.8 + (1.0 - pressure) * 0.1;
        float hair = limn_noise_tiled(vec2(t * 3.0, across * 5.0) + own.xy * 40.0, vec2(64.0), seed);
        best = shade < best.x ? vec2(shade, hair + (t - 0.5) * 0.45) : best;
    }
    return best;
}

vec4 generate_stroke_map(vec2 uv) { // size 768x768
    float tooth = (limn_noise_tiled(uv * 230.0, vec2(230.0), 5.0) - 0.5) * 0.3;
    return vec4(strokes(uv, 1.0), strokes(vec2(uv.x + uv.y, uv.y - uv.x), 2.0)) + vec4(0.12, 1.0, 0.12, 1.0) * tooth;
}

// How much ink a stroke leaves. It runs dry along its edges and toward its end.
float brush(vec2 stroke, float shade, float blur) {
    float load = shade - stroke.x;
    float dry = smoothstep(-0.1, 0.1, stroke.y - 0.85 + dryness * 0.85 - load * 0.4) * min(dryness * 8.0, 1.0);
    return smoothstep(-blur, blur, load) * (1.0 - dry * 0.9) * (0.3 + shade * 0.75) * (1.35 - stroke.y * 0.7);
}

// A distance on the surface, along and across the strokes, in repeats of the map.
vec2 on_map(vec2 metres) {
    return limn_along(metres, vec2(cos(radians(angle)), sin(radians(angle))) / (width * LANES));
}

// `pixel` is a pixel's size on the map: across the strokes, and as a mipmap level.
float paint(vec2 at, vec2 pixel, float doublings, float shade) {
    vec4 stroke = textureLod(stroke_map, at * exp2(-doublings), pixel.y - doublings);
    float lanes_a_pixel = pixel.x * LANES * exp2(-doublings);
    float blur = 0.008 + lanes_a_pixel * 0.3;
    float ink = brush(stroke.rg, shade * 0.85 - 0.03, blur);
    if (shade * 2.0 - 1.3 > -blur) {
        ink += brush(stroke.ba, shade * 2.0 - 1.3, blur);
    }
    // Strokes too fine to see become the wash that they average to.
    return mix(ink, shade * shade * (1.05 - 0.4 * dryness), smoothstep(0.3, 0.8, lanes_a_pixel));
}

// The ink on one plane, where the next pixels lie `right` and `down` from `place`. Each doubling of
// the strokes' width fades into the next.
float paint_plane(vec2 place, vec2 right, vec2 down, float level, float doublings, float shade) {
    vec2 pixel = vec2(abs(on_map(right).y) + abs(on_map(down).y), level);
    float nearest = floor(doublings + 0.5);
    float other = 1.0 - smoothstep(-0.15, 0.15, 0.5 - abs(doublings - nearest));
    float ink = paint(on_map(place), pixel, nearest, shade);
    if (other > 0.0) {
        ink = mix(ink, paint(on_map(place), pixel, nearest + sign(doublings - nearest), shade), other);
    }
    return ink;
}

// The shares of the three planes, across x, y and z, that the strokes are projected from.
vec3 plane_shares(vec3 facing) {
    vec3 shares = facing * facing / max(dot(facing, facing), 0.000000000001) + vec3(0.0, 0.0, 0.001);
    shares *= shares;
    shares *= shares;
    shares *= shares;
    return shares / (shares.x + shares.y + shares.z);
}

// A point as one of those planes shows it. Each is seen from outside, so that all strokes lean one way.
vec2 on_plane(int plane, vec3 point, vec3 side) {
    return plane == 0 ? vec2(-side.x * point.z, point.y) : plane == 1 ? vec2(point.x, -side.y * point.z) : vec2(side.z * point.x, point.y);
}

// The strokes are laid out in the mesh's own space, so they move with it.
void vertex(vec3 local_position, mat3 object_axes, vec3 normal, inout vec3 my_place, inout vec3 my_facing) {
    vec3 scale = vec3(length(object_axes[0]), length(object_axes[1]), length(object_axes[2]));
    my_place = local_position * scale;
    my_facing = vec3(dot(normal, object_axes[0]), dot(normal, object_axes[1]), dot(normal, object_axes[2])) / max(scale, 0.000001);
}

void shade(vec3 lit_color, vec3 albedo, float pixel_size, vec2 screen_size, vec3 my_place,
           vec3 my_facing, inout vec3 transmit, inout vec3 haze) {
    vec3 seen = max(lit_color * transmit + haze, 0.0);
    float tone = sqrt(min(limn_luminance(seen), 1.0));
    // Shadow takes more ink than a dark colour in full light does.
    float lighting = clamp(limn_luminance(seen) / (limn_luminance(albedo) + 0.00001) + 0.1, 0.1, 1.0);
    float dark = clamp((1.0 - tone * 1.3 * pow(lighting, 0.45)) * darkness, 0.0, 1.0);
    float least = limn_given(width) && !limn_given(finest) ? 0.0 : finest;
    float doublings = log2(max(pixel_size * (screen_size.y * least * 1.4 / width), 1.0));
    vec3 shares = plane_shares(my_facing);
    vec3 side = step(0.0, my_facing) * 2.0 - 1.0;
    vec3 right = dFdx(my_place);
    vec3 down = dFdy(my_place);
    float texels = limn_texture_size(stroke_map).x / (width * LANES);
    float level = 0.5 * log2(max(dot(right, right), dot(down, down)) * (texels * texels) + 0.000001);
    float ink = 0.0;
    for (int i = 0; i < 3; i++) {
        float share = i == 0 ? shares.x : i == 1 ? shares.y : shares.z;
        if (share > 0.002) {
            ink += share * paint_plane(on_plane(i, my_place, side), on_plane(i, right, side), on_plane(i, down, side), level, doublings, dark);
        }
    }
    ink = 1.0 - exp2(-ink * (2.5 + 3.0 * ink));

    // The ink carries the shading, so the wash under it is lifted toward the light.
    float water = (1.0 - wash) * (1.0 - wash);
    vec3 kept = paper_color * ((1.0 - water) / (0.4 + 0.6 * tone) * (1.0 - ink));
    transmit *= kept;
    haze = haze * kept + paper_color * (water * (1.0 - ink)) + ink_color * ink;
}
