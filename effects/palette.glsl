// Fits every colour to a palette, or swaps some colours for others.

const int kind = 0;             // fit|swap: `swap` leaves alone the colours that are not in the palette.
uniform sampler2D colors;       // color clamp: The palette is this picture's top row, of up to 256 colours.
uniform float row = 1.0;        // 0..255: The row, counted from 0, that is drawn in place of the top one, if there is one.
uniform float dither = 0.0;     // 0..1: How far `fit` mixes the two nearest colours in a pattern.
uniform float rows = 0.0;       // 0..4096: That pattern's cells down the picture, to match `pixelate`; 0 is one a pixel or texel.
uniform float tolerance = 0.03; // 0..1: How far from the palette a colour may be and still be swapped.
uniform sampler2D nearest;      // clamp: Made from the palette: the two of its colours that are nearest to any other,
                                // and in blue whether they are too alike for it to tell apart.

const float SIDE = 32.0;                // of the cube of colours in `nearest`
const vec3 SEEN = vec3(0.62, 0.8, 0.5); // how much a difference in red, green and blue matters

// Ramps of grey, fire, earth, leaf, water and violet, with an olive and a pink.
vec4 generate_colors(vec2 uv) { // size 32x1 color
    vec3 chosen[32] = vec3[](
        vec3(16, 14, 26), vec3(40, 38, 58), vec3(72, 74, 96), vec3(112, 118, 138), vec3(160, 168, 182), vec3(208, 214, 220), vec3(252, 250, 242),
        vec3(92, 24, 42), vec3(164, 38, 44), vec3(222, 74, 38), vec3(246, 132, 42), vec3(252, 190, 66), vec3(254, 236, 140),
        vec3(58, 36, 38), vec3(102, 62, 46), vec3(150, 98, 62), vec3(202, 150, 104), vec3(240, 200, 160),
        vec3(22, 52, 48), vec3(42, 92, 54), vec3(84, 138, 58), vec3(150, 190, 78),
        vec3(26, 38, 92), vec3(40, 78, 150), vec3(62, 134, 200), vec3(132, 192, 232), vec3(34, 118, 122), vec3(92, 204, 184),
        vec3(66, 36, 94), vec3(128, 66, 156), vec3(116, 112, 56), vec3(244, 160, 176));
    vec3 levels = vec3(0.0);
    for (int i = 0; i < 32; i++) {
        levels = uv.x * 32.0 > float(i) ? chosen[i] : levels;
    }
    return vec4(limn_from_srgb(levels / 255.0), 1.0);
}

vec3 entry(float index, float line) {
    vec2 size = limn_texture_size(colors);
    float column = floor((index + 0.5) * max(size.x / 256.0, 1.0));
    return textureLod(colors, (vec2(column, min(line, size.y - 1.0)) + 0.5) / size, 0.0).rgb;
}

vec4 generate_nearest(vec2 uv) { // size 1024x32
    vec2 texel = floor(uv * vec2(SIDE * SIDE, SIDE));
    float blue = floor((texel.x + 0.5) / SIDE);
    vec3 wanted = (vec3(texel.x - blue * SIDE, texel.y, blue) + 0.5) / SIDE;
    vec2 least = vec2(100.0);
    vec2 found = vec2(0.0);
    for (int i = 0; i < 256; i++) {
        if (float(i) >= limn_texture_size(colors).x) {
            break;
        }
        float apart = length((sqrt(entry(float(i), 0.0)) - wanted) * SEEN);
        if (apart < least.x) {
            least = vec2(apart, least.x);
            found = vec2(float(i), found.x);
        } else if (apart < least.y && apart > least.x) {
            least.y = apart;
            found.y = float(i);
        }
    }
    float between = length((sqrt(entry(found.x, 0.0)) - sqrt(entry(found.y, 0.0))) * SEEN);
    return vec4(found / 255.0, step(between, 1.5 / SIDE), 1.0);
}

vec3 fitted(vec3 color, vec2 uv, vec2 size) {
    vec3 root = sqrt(clamp(color, 0.0, 1.0));
    vec3 cell = min(floor(root * SIDE), SIDE - 1.0);
    vec3 found = textureLod(nearest, (vec2(cell.z * SIDE + cell.x, cell.y) + 0.5) / vec2(SIDE * SIDE, SIDE), 0.0).rgb;
    vec2 pair = floor(found.rg * 255.0 + 0.5);
    if (kind == KIND_FIT && found.b + dither <= 0.0) {
        return entry(pair.x, floor(row + 0.5));
    }
    vec3 first = entry(pair.x, 0.0);
    vec3 second = entry(pair.y, 0.0);
    vec3 between = (sqrt(second) - sqrt(first)) * SEEN;
    vec3 away = (root - sqrt(first)) * SEEN;
    float edge = 0.5;
    if (kind == KIND_FIT && dither > 0.0) {
        edge = mix(0.5, limn_bayer(uv * size / (rows > 0.0 ? max(floor(size.y / rows + 0.5), 1.0) : 1.0)), dither);
    }
    bool is_second = dot(away, between) > edge * dot(between, between);
    if (kind == KIND_SWAP && length(is_second ? away - between : away) > tolerance) {
        return color;
    }
    if (limn_texture_size(colors).y > 1.0) {
        return entry(is_second ? pair.y : pair.x, floor(row + 0.5));
    }
    return is_second ? second : first;
}

void surface(vec2 uv, vec2 sprite_size, inout vec3 albedo, inout vec3 emission) {
    limn_recolor(fitted(albedo + emission, uv, sprite_size), albedo, emission);
}

void screen(vec2 uv, vec2 screen_size, float alpha, inout vec3 color) {
    float filled = limn_filled(color, alpha);
    color = fitted(color / filled, uv, screen_size) * filled;
}
