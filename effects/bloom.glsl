// A wide, soft glow around whatever is bright.

uniform float intensity = 1.0; // 0..8: The glow's strength.
uniform float threshold = 0.7; // 0..16: The brightness at which things glow; it eases in from half of this.
uniform float radius = 0.7;    // 0..1: 0 hugs the light, and 1 veils the picture.
uniform vec3 tint = vec3(1.0); // color: Multiplies the glow.
const bool keep_alpha = false; // Keeps the glow off a transparent background.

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

vec4 pass_bright(vec2 uv, vec2 screen_size) { // size 360 rows
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 offset = limn_span(vec2(float(x), float(y)) / 1080.0, screen_size);
            vec3 light = clamp(limn_scene_color(uv + offset).rgb, 0.0, 4096.0);
            float level = max(peak(light), 0.0001);
            // The shoulder stops one very bright pixel from flashing as it comes and goes.
            sum += light * (smoothstep(threshold * 0.5, threshold * 1.5 + 0.0001, level) / (1.0 + level / 12.0));
        }
    }
    return vec4(sum / 9.0, 1.0);
}

// Five halvings. A function cannot be handed a pass, so each has a loop of its own.
vec4 pass_down180(vec2 uv, vec2 screen_size) { // size 180 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_bright, around(uv, i, 1.35, 360.0, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_down90(vec2 uv, vec2 screen_size) { // size 90 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_down180, around(uv, i, 1.35, 180.0, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_down45(vec2 uv, vec2 screen_size) { // size 45 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_down90, around(uv, i, 1.35, 90.0, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_down22(vec2 uv, vec2 screen_size) { // size 22 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_down45, around(uv, i, 1.35, 45.0, screen_size));
    }
    return sum / 6.0;
}

vec4 pass_down11(vec2 uv, vec2 screen_size) { // size 11 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_down22, around(uv, i, 1.35, 22.0, screen_size));
    }
    return sum / 6.0;
}

// The four widest levels together, each smoothed by two rings.
vec4 pass_wide(vec2 uv, vec2 screen_size) { // size 90 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 12; i++) {
        float texels = i < 6 ? 0.65 : 1.3;
        vec4 wider = texture(pass_down11, around(uv, i, texels * 1.1, 11.0, screen_size));
        wider = widen(texture(pass_down22, around(uv, i, texels * 1.1, 22.0, screen_size)), wider);
        sum += widen(texture(pass_down45, around(uv, i, texels * 0.9, 45.0, screen_size)), wider);
    }
    return widen(texture(pass_down90, uv), sum / 12.0);
}

vec4 pass_glow(vec2 uv, vec2 screen_size) { // size 180 rows
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        sum += texture(pass_wide, around(uv, i, 0.9, 90.0, screen_size));
    }
    return widen(texture(pass_down180, uv), sum / 6.0);
}

void screen(vec2 uv, inout vec3 color, inout float alpha) {
    vec3 glow = texture(pass_glow, uv).rgb * tint * intensity;
    // Light fills the room left below white, so that with no tonemap it does not clip.
    vec3 veil = 1.0 - exp(-glow);
    color += veil * max(1.0 - color, 0.0) * (keep_alpha ? alpha : 1.0);
    if (!keep_alpha) {
        alpha += peak(veil) * (1.0 - alpha);
    }
}
