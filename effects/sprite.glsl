// Plays the cells of a sheet as frames. Each cell has its own mipmaps, so none bleeds into the next.
// material: blend=alpha

uniform float fps = 16.0;         // 0..1000 Hz: Frames a second.
const vec2 grid = vec2(4.0, 4.0); // grid 1..256: The sheet's columns and rows.
uniform float first = 1.0;        // 1..65536: The first cell, counted from 1 along rows from the top left.
uniform float last = 0.0;         // 0..65536 >=first or 0: The last cell; 0 is the sheet's last.
const bool random = false;        // Plays the cells in a random order.
const bool blend_frames = false;  // Fades each frame into the next.
const bool stagger = false;       // Starts each instance or particle on a frame of its own.
const bool over_life = false;     // Plays once over a particle's life, in place of `fps`.
const bool double_saturation = false; // Keeps a lit sprite vivid at night.
const int alpha_ = 0;             // texture|nonzero|luma|sqrt_luma|pi_luma|length: Where opacity comes from.
                                  // All but the first suit sheets drawn on black; pi_luma also brightens.

// Keeps a time that falls exactly on a frame's start from rounding into the frame before.
const float NUDGE = 0.0001;

// The opacity for a colour, from its sRGB values, which are what the artist saw.
float opacity(vec3 linear_color) {
    vec3 seen = limn_to_srgb(linear_color);
    float luma = dot(seen, vec3(0.299, 0.587, 0.114));
    if (alpha_ == ALPHA_NONZERO) {
        return step(0.002, max(seen.r, max(seen.g, seen.b)));
    } else if (alpha_ == ALPHA_SQRT_LUMA) {
        return sqrt(max(luma, 0.0));
    } else if (alpha_ == ALPHA_PI_LUMA) {
        return luma * (LIMN_TAU / 2.0);
    }
    return alpha_ == ALPHA_LENGTH ? length(seen) : luma;
}

// Which of `count` cells shows at a whole step of a sequence that repeats after `steps`.
float pick(float tick, float steps, float count) {
    float wrapped = tick - floor((tick + 0.5) / steps) * steps;
    return random ? floor(limn_hash(vec2(wrapped, 7.0)) * count) : min(wrapped, count - 1.0);
}

vec4 lookup(vec2 uv, float object_seed, float age) {
    float cells = floor(grid.x) * floor(grid.y);
    float from = min(floor(first), cells) - 1.0;
    float count = max((last >= 1.0 ? min(floor(last), cells) : cells) - from, 1.0);

    float steps = random ? max(limn_cycles(fps), 1.0) : count;
    float place = (random ? limn_cycle(fps) + limn_phase(fps) : limn_phase(fps / count) * count) + NUDGE;
    if (over_life) {
        place = clamp(age, 0.0, 0.999) * (blend_frames ? count - 1.0 : count);
    }
    // The seed is the same all over an object but for rounding, which must not change the frame.
    float tick = floor(place) + (stagger ? floor(floor(object_seed * 255.0 + 0.37) / 256.0 * count) : 0.0);

    vec4 texel = limn_cell(uv, from + pick(tick, steps, count));
    if (blend_frames) {
        vec4 next = limn_cell(uv, from + pick(tick + 1.0, steps, count));
        // Weighted by opacity, so the colour under a clear texel never shows.
        vec2 weights = vec2(1.0 - fract(place), fract(place)) * (vec2(texel.a, next.a) + 0.0001);
        texel = vec4(mix(texel.rgb, next.rgb, weights.y / (weights.x + weights.y)), mix(texel.a, next.a, fract(place)));
    }
    if (alpha_ != ALPHA_TEXTURE) {
        texel.a *= min(opacity(texel.rgb), 1.0);
    }
    return texel;
}

void surface(inout vec3 albedo) {
    if (double_saturation) {
        albedo = max(albedo * 2.0 - limn_luminance(albedo), 0.0);
    }
    if (alpha_ == ALPHA_PI_LUMA) {
        albedo *= LIMN_TAU / 2.0;
    }
}
