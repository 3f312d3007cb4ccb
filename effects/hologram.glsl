// Shows a thing as projected light: see-through and of one colour, with scan lines, a bright edge and
// a signal that slips now and then.
// material: shadows=false

uniform vec3 color_ = vec3(0.02, 0.5, 1.0); // color: The light's colour.
uniform float intensity = 1.3;              // 0..20: Its brightness.
uniform float opacity = 0.6;                // 0..1: How much it hides of what is behind it.
uniform float lines = 48.0;                 // 1..1000: Scan lines over the thing's height. Pixel art has one for two rows.
uniform float line_depth = 0.55;            // 0..1: How dark it is between them.
uniform float rate = 0.5;                   // -4..4 Hz: Bright bars that climb it each second.
uniform float glitch = 1.0;                 // 0..8: How far the signal slips sideways.
uniform float flicker = 0.15;               // 0..1: How much its brightness wavers. `reduce_flashing` calms both.
uniform float height = 0.0;                 // 0..10000 m: For a model in several parts, its whole height.

const float SLIP = 0.035; // heights
const float STRIPS = 24.0;

// The signal slips in short bursts.
float burst(float calm) {
    return smoothstep(0.75, 0.85, limn_noise_in_time(6.0, 5.0)) * (1.0 - calm);
}

// How far the row at `down` has slipped, in heights. It happens in a band that wanders.
float slip(float down, float calm) {
    float across = clamp((down - (limn_noise_in_time(3.0, 14.0) - 0.5)) * 9.0, -1.0, 1.0);
    return (SLIP * 2.6 * glitch * burst(calm)) * across * (1.0 - across * across);
}

// A picture slips in whole strips.
float strip_slip(float v, float strips, float calm) {
    return slip((floor(v * strips) + 0.5) / strips - 0.5, calm);
}

// From 0 on a line to 1 between two. Lines too fine to draw give way to ones twice as far apart.
float between_lines(float down, float pixel) {
    float crowding = pixel * (lines * 4.0);
    if (crowding <= 1.0) {
        return 0.5 + 0.5 * cos(down * (LIMN_TAU * lines));
    }
    float octave = log2(crowding);
    float angle = down * (LIMN_TAU * lines) * exp2(-floor(octave) - 1.0);
    float coarse = cos(angle);
    return 0.5 + 0.5 * mix(2.0 * coarse * coarse - 1.0, coarse, smoothstep(0.6, 1.0, fract(octave)));
}

vec3 projected(vec3 seen, float edge, float down, float between, float calm) {
    float tone = clamp(limn_luminance(seen), 0.0, 1.0);
    float past = fract(down + limn_phase(calm > 0.5 ? clamp(rate, -1.0, 1.0) : rate));
    float tail = (1.0 - past) * (1.0 - past);
    float bar = min(past * 40.0, 1.0) * tail * (tail * tail) * (tail * tail);
    float light = (0.03 + 1.3 * tone + edge) * (1.0 - line_depth * between) * (1.0 + 1.2 * bar) + 0.1 * bar;
    float waver = limn_flicker_flame(4.0, vec2(0.4, 0.6) * flicker, 3.0, calm);
    // The brightest parts burn toward white.
    return (color_ * light + 0.15 * light * light) * (intensity * waver);
}

void frame(inout float screen_reach) {
    screen_reach = 0.001;
}

// It owns the normal so that none is derived.
void vertex(float is_sprite, vec2 sprite_size, vec3 rest_position, vec3 object_position, float object_height,
            float height_fraction, vec2 mesh_uv, vec3 camera_right, float reduce_flashing, inout vec3 world_position,
            inout vec3 normal, inout vec2 margin, inout float reach, inout float my_down) {
    if (is_sprite > 0.5) {
        margin.x += ceil(SLIP * glitch * sprite_size.y);
    } else {
        // The lines stay level while limbs move through them.
        float tall = height > 0.0 ? height : object_height;
        my_down = limn_is_level(tall) ? mesh_uv.y - 0.5 : 0.5 - (rest_position.y - object_position.y) / tall;
        world_position += camera_right * (0.6 * slip(0.5 - height_fraction, reduce_flashing) * tall);
        reach = SLIP * glitch * tall;
    }
}

void warp(float is_sprite, vec2 sprite_size, float reduce_flashing, inout vec2 uv) {
    if (is_sprite > 0.5 && burst(reduce_flashing) > 0.0) {
        float rows = ceil(sprite_size.y / STRIPS);
        uv.x -= floor(strip_slip(uv.y, sprite_size.y / rows, reduce_flashing) * sprite_size.y + 0.5) / sprite_size.x;
    }
}

// 1 near a sprite's edge, and 0 well inside it.
float sprite_edge(vec2 uv, vec2 sprite_size) {
    vec2 aside = max(floor(0.012 * sprite_size.y + 0.5), 1.0) / sprite_size;
    return 1.0 - min(min(limn_albedo(uv + vec2(aside.x, 0.0)).a, limn_albedo(uv - vec2(aside.x, 0.0)).a),
                     min(limn_albedo(uv + vec2(0.0, aside.y)).a, limn_albedo(uv - vec2(0.0, aside.y)).a));
}

// A mesh takes what is behind it from the scene instead of blending, so its far parts stay hidden.
void surface(float is_sprite, vec2 uv, vec2 sprite_size, float my_down, vec3 normal, vec3 view_direction, vec2 screen_uv,
             float reduce_flashing, inout vec3 albedo, inout vec3 emission, inout vec3 specularity, inout float alpha,
             inout float object_alpha, inout vec3 behind, inout float see_through) {
    if (is_sprite > 0.5) {
        float pixel = fwidth(uv.y);
        vec3 light = vec3(0.0);
        if (alpha > 0.0) {
            float down = limn_on_grid(uv, sprite_size).y - 0.5;
            float between = 0.0;
            if (limn_is_pixel_art(sprite_size)) {
                between = 0.7 * mix(step(0.5, fract(0.5 * uv.y * sprite_size.y)), 0.5, smoothstep(1.0, 1.3, pixel * sprite_size.y));
            } else {
                between = between_lines(down, pixel);
            }
            light = projected(albedo + emission, 0.9 * sprite_edge(uv, sprite_size), down, between, reduce_flashing);
        }
        float hides = mix(opacity, 1.0, min(max(max(light.r, light.g), light.b), 1.0) * 0.6);
        emission = light / max(hides, 0.000001);
        alpha *= hides;
        object_alpha *= hides;
    } else {
        float turned = 1.0 - min(abs(dot(normal, view_direction)), 1.0);
        float between = between_lines(my_down, fwidth(my_down));
        emission = projected(0.6 * albedo + emission, 1.6 * turned * turned * turned, my_down, between, reduce_flashing);
        float clear = (1.0 - opacity) * (1.0 - see_through);
        behind += limn_scene_color(screen_uv).rgb * clear;
        see_through += clear;
    }
    albedo = vec3(0.0);
    specularity = vec3(0.0);
}

void screen(vec2 uv, vec2 screen_size, float reduce_flashing, inout vec3 color, inout float alpha) {
    float down = uv.y - 0.5;
    vec4 seen = limn_scene_color(limn_fold_inside(uv - limn_span(vec2(strip_slip(uv.y, STRIPS, reduce_flashing), 0.0), screen_size)));
    float between = between_lines(3.0 * down, 3.0 / screen_size.y);
    color = projected(seen.rgb / max(seen.a, 0.0001), 0.0, down, between, reduce_flashing) * seen.a;
    alpha = seen.a;
}
