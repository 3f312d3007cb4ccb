// A wide, soft glow around whatever is bright.

uniform float intensity = 1.0; // 0..8: The glow's strength.
uniform float threshold = 0.7; // 0..16: The brightness at which things glow; it eases in from half of this.
uniform float radius = 0.7;    // 0..1: 0 hugs the light, and 1 veils the picture.
uniform vec3 tint = vec3(1.0); // color: Multiplies the glow.
const bool keep_alpha = false; // Keeps the glow off a transparent background.

const float SLIVER = 0.01; // of a pixel: too little to read

float peak(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

// One of the reads in a ring round uv, `texels` away in a pass of `rows` rows. Six make a ring, and
// six more lie between those.
vec2 around(vec2 uv, int index, float texels, float rows, vec2 size) {
    return uv + limn_span(limn_spoke(index, index < 6 ? 0.25 : 0.75) * (texels / rows), size);
}

// Each level holds this much of the wider ones.
vec4 widen(vec4 level, vec4 wider) {
    return mix(level, wider, 0.3 + 0.6 * radius);
}

// How many texels a pass of `rows` rows has, across and down.
vec2 texels_of(float rows, vec2 size) {
    return vec2(max(floor(size.x * (rows / size.y) + 0.5), 1.0), rows);
}

// One of sixteen reads, half a texel apart, for a pass of `rows` rows. Those of all its texels make an
// even lattice, so a point of light gives the same total wherever it falls.
vec2 lattice(vec2 uv, int index, float rows, vec2 size) {
    float row = floor(float(index) / 4.0);
    return uv + (vec2(float(index) - 4.0 * row, row) - 1.5) * 0.5 / texels_of(rows, size);
}

// That read's share: 1, 3, 3 and 1 along each side.
float share(int index) {
    float row = floor(float(index) / 4.0);
    vec2 sides = 4.0 - 2.0 * abs(vec2(float(index) - 4.0 * row, row) - 1.5);
    return sides.x * sides.y / 64.0;
}

// The same from eight, where the rows halve exactly: one filtered read then takes two rows' shares.
vec2 paired(vec2 uv, int index, float rows, vec2 size) {
    return vec2(lattice(uv, index, rows, size).x, uv.y + (index < 4 ? -0.375 : 0.375) / rows);
}

float paired_share(int index) {
    return share(index < 4 ? index : index - 4) * 4.0;
}

// Each pixel is read alone, and counts by how much of it the texel covers. A read between pixels
// would dim a small light before it met the threshold.
vec4 pass_bright(vec2 uv, vec2 screen_size) { // size 360 rows
    vec2 span = screen_size / texels_of(360.0, screen_size);
    vec2 from = uv * screen_size - 0.5 * span;
    vec2 to = from + span;
    vec2 first = floor(from + SLIVER);
    vec3 sum = vec3(0.0);
    // Three columns at a time, so that their reads overlap.
    for (int x = 0; x < 16; x++) {
        float left = first.x + float(3 * x);
        if (left > to.x - SLIVER) {
            break;
        }
        vec3 lefts = left + vec3(0.0, 1.0, 2.0);
        vec3 wide = max(min(lefts + 1.0, to.x) - max(lefts, from.x), 0.0);
        vec3 across = (lefts + 0.5) / screen_size.x;
        for (int y = 0; y < 48; y++) {
            float top = first.y + float(y);
            if (top > to.y - SLIVER) {
                break;
            }
            float down = (top + 0.5) * (1.0 / screen_size.y);
            vec3 a = limn_scene_color(vec2(across.x, down)).rgb;
            vec3 b = limn_scene_color(vec2(across.y, down)).rgb;
            vec3 c = limn_scene_color(vec2(across.z, down)).rgb;
            vec3 peaks = vec3(peak(a), peak(b), peak(c));
            if (peak(peaks) > threshold * 0.5) {
                float tall = min(top + 1.0, to.y) - max(top, from.y);
                vec3 glows = wide * tall * smoothstep(threshold * 0.5, threshold * 1.5 + 0.0001, peaks);
                sum += clamp(a, 0.0, 4096.0) * glows.x + clamp(b, 0.0, 4096.0) * glows.y + clamp(c, 0.0, 4096.0) * glows.z;
            }
        }
    }
    return vec4(sum / (span.x * span.y), 1.0);
}

// Five halvings. A function cannot be handed a pass, so each has a loop of its own.
vec4 pass_down180(vec2 uv, vec2 screen_size) { // size 180 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        sum += texture(pass_bright, paired(uv, i, 180.0, screen_size)) * paired_share(i);
    }
    // The shoulder comes after the blur, or a light would glow more when it straddled two pixels.
    return vec4(sum.rgb / (1.0 + peak(sum.rgb) / 12.0), 1.0);
}

vec4 pass_down90(vec2 uv, vec2 screen_size) { // size 90 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        sum += texture(pass_down180, paired(uv, i, 90.0, screen_size)) * paired_share(i);
    }
    return sum;
}

vec4 pass_down45(vec2 uv, vec2 screen_size) { // size 45 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        sum += texture(pass_down90, paired(uv, i, 45.0, screen_size)) * paired_share(i);
    }
    return sum;
}

vec4 pass_down22(vec2 uv, vec2 screen_size) { // size 22 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        sum += texture(pass_down45, lattice(uv, i, 22.0, screen_size)) * share(i);
    }
    return sum;
}

vec4 pass_down11(vec2 uv, vec2 screen_size) { // size 11 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        sum += texture(pass_down22, lattice(uv, i, 11.0, screen_size)) * share(i);
    }
    return sum;
}

// The two widest levels together, each smoothed by two rings.
vec4 pass_widest(vec2 uv, vec2 screen_size) { // size 45 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 12; i++) {
        float texels = i < 6 ? 0.7 : 1.4;
        vec4 wider = texture(pass_down11, around(uv, i, texels, 11.0, screen_size));
        sum += widen(texture(pass_down22, around(uv, i, texels, 22.0, screen_size)), wider);
    }
    return sum / 12.0;
}

// The next two join them in the same way.
vec4 pass_wide(vec2 uv, vec2 screen_size) { // size 90 rows
    vec4 sum = vec4(0.0);
    vec4 widest = texture(pass_widest, uv);
    for (int i = 0; i < 12; i++) {
        float texels = i < 6 ? 0.65 : 1.3;
        vec4 wider = widen(texture(pass_down45, around(uv, i, texels, 45.0, screen_size)), widest);
        sum += widen(texture(pass_down90, around(uv, i, texels, 90.0, screen_size)), wider);
    }
    return sum / 12.0;
}

vec4 pass_glow(vec2 uv, vec2 screen_size) { // size 180 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_down180, around(uv, i, 0.8, 180.0, screen_size));
    }
    vec3 glow = widen(sum / 6.0, texture(pass_wide, uv)).rgb;
    // Light fills the room left below white, so that with no tonemap it does not clip.
    vec3 veil = 1.0 - exp(glow * tint * -intensity);
    return vec4(veil, peak(veil));
}

void screen(vec2 uv, inout vec3 color, inout float alpha) {
    vec4 veil = texture(pass_glow, uv);
    color += veil.rgb * clamp(1.0 - color, 0.0, 1.0) * (keep_alpha ? alpha : 1.0);
    if (!keep_alpha) {
        alpha += veil.a * (1.0 - alpha);
    }
}
