// Cuts colours down to a few even steps. On a lit mesh it steps the paint; `toon` steps the light.

uniform float levels = 8.0;  // 2..64: Steps from black to white.
const bool keep_hue = false; // Steps the brightness, and finely the saturation, in place of red, green and blue.
                             // It is on until it or `levels` is given.
uniform float dither = 0.0;  // 0..1: Mixes neighbouring steps in a pattern of pixels or texels.

// The exact sRGB curve would cost more than all the rest. This is near enough to choose a step by.
vec3 encoded(vec3 color) {
    vec3 root = sqrt(clamp(color, 0.0, 1.0));
    return max(root * (1.293 + root * (root * 0.171 - 0.442)) - 0.022, 0.0);
}

// Within half a level, but for the darkest ten. limn_from_srgb would add an eighth to a frame's time.
vec3 decoded(vec3 level) {
    return step(0.001, level) * (0.001138 + level * (0.026555 + level * (0.56942 + level * (0.512219 - level * 0.109945))));
}

vec3 of_same_hue(vec3 color, float last, float rounding) {
    float peak = max(max(color.r, color.g), max(color.b, 0.000001));
    float low = min(min(color.r, color.g), color.b);
    float pale = floor(sqrt(low / peak) * max(last, 7.0) + rounding) / max(last, 7.0);
    vec3 tint = 1.0 - (peak - color) * ((1.0 - pale * pale) / max(peak - low, 0.000001));
    return tint * decoded(floor(encoded(vec3(peak)) * last + rounding) / last).r;
}

vec3 stepped(vec3 color, vec2 pixel) {
    float last = floor(levels) - 1.0;
    float rounding = dither > 0.0 ? mix(0.5, limn_bayer(pixel), dither) : 0.5;
    if (keep_hue || !(limn_given(keep_hue) || limn_given(levels))) {
        return of_same_hue(clamp(color, 0.0, 1.0), last, rounding);
    }
    return decoded(floor(encoded(color) * last + rounding) / last);
}

void surface(vec2 uv, vec2 sprite_size, inout vec3 albedo, inout vec3 emission) {
    limn_recolor(stepped(albedo + emission, uv * sprite_size), albedo, emission);
}

void screen(vec2 uv, vec2 screen_size, float alpha, inout vec3 color) {
    float filled = limn_filled(color, alpha);
    color = stepped(color / filled, uv * screen_size) * filled;
}
