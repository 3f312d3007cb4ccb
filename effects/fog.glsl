// Fog that is measured from the player, lies low, glows near lights and leaves dark places dark.
// With `start` or `end` it is classic distance fog, measured from the camera, and the other
// features cost nothing unless they are set too.

uniform float density = 0.3;      // 0..1: At 0.3 it hides half at 19 m; at 1, half at 2 m.
uniform vec3 color_ = vec3(0.40, 0.46, 0.53); // color: The fog's colour. A sandstorm's starts as sand.
const int center = 0;             // player|camera: Where it is clear. With no player, the camera.
uniform float height = 3.0;       // -10000..10000 m: The ceiling, if set. Below 0 it fills only pits.
const bool fill_from_below = true; // Thin fog hugs the ground, and denser fog rises to the ceiling.
uniform float max_opacity = 1.0;  // 0..1: The most that it hides.
const bool respect_darkness = true; // Dark surfaces stay dark, and bright ones show from further.
uniform float light_glow = 1.0;   // 0..8: How much point lights cut through it and make it glow.
const int kind = 0;               // plain|sandstorm|blackout|invert|pulse|rainbow|rings|two_tone: Its look.
uniform vec3 second_color = vec3(0.85, 0.42, 0.16); // color: The rings, or the far half of two_tone.
uniform float spacing = 5.0;      // 0.1..1000 m: Between rings, or between a rainbow's colours.
uniform float speed = 1.0;        // 0..4: How fast a sandstorm, pulse or rainbow moves.
uniform float start = 0.0;        // 0..100000 m: Where classic fog begins.
uniform float end = 100.0;        // 0..100000 m >=start: Where classic fog hides everything.
const int ease = 0;               // smooth|linear: How classic fog thickens between them.
uniform sampler2D sand;           // A sandstorm's billows in red, and its grains in green.

vec4 generate_sand(vec2 uv) { // size 256x256
    float billows = limn_fractal_tiled(uv * vec2(3.0, 6.0), vec2(3.0, 6.0), 5.0, 0.6);
    float streaks = limn_noise_tiled(uv * vec2(6.0, 40.0), vec2(6.0, 40.0), 9.0);
    return vec4(billows, mix(streaks, limn_hash(uv * vec2(128.0, 256.0)), 0.55), 0.0, 1.0);
}

bool is_classic() {
    return limn_given(start) || limn_given(end);
}

bool respects_darkness() {
    return respect_darkness && (!is_classic() || limn_given(respect_darkness));
}

bool glows() {
    return kind != KIND_BLACKOUT && (!is_classic() || limn_given(light_glow));
}

vec3 own_color() {
    return kind == KIND_SANDSTORM && !limn_given(color_) ? vec3(0.62, 0.38, 0.17) : color_;
}

// Halvings of the light in each metre. Pale fog scatters more than dark fog.
float extinction() {
    float paleness = respects_darkness() ? 0.85 + 0.35 * min(limn_luminance(own_color()), 1.0) : 1.0;
    return is_classic() ? 3.0 / max(end, 0.01) : paleness * density * 0.14 / (1.0 - 0.72 * density);
}

// 0 at the ceiling, and 1 on the ground.
float lowness(float y) {
    float under = clamp((height - y) * (1.0 / max(abs(height), 0.5)), 0.0, 1.0);
    float over = (1.0 - under) * (1.0 - under);
    return fill_from_below ? under * mix(under, 1.0, density) : 1.0 - over * over;
}

// The sky is seen through a layer that thins upwards, so the far ground meets it with no edge.
float sky_cover(float rise) {
    if (limn_given(height)) {
        float band = clamp(1.0 - rise / max(min(height, 10.0) * sqrt(extinction()) * 0.25, 0.001), 0.0, 1.0);
        return band * band * (3.0 - 2.0 * band) * min(extinction() * 1000.0, 1.0);
    }
    return 1.0 - exp2(extinction() * -7.0 / max(rise, 0.00001));
}

// About 1 on average. `drift` is how far the billows and the grains have gone, in tiles.
float blown_sand(vec3 point, vec2 downwind, vec2 drift) {
    vec2 at = limn_along(point.xz, downwind) + point.y * vec2(0.3, 1.3);
    float billows = texture(sand, at * (1.0 / 16.0) - vec2(drift.x, 0.0)).r;
    float grains = texture(sand, at * 0.125 - vec2(drift.y, 0.0)).g;
    return max(2.6 * billows - 0.3, 0.1) * max(3.0 * grains - 0.5, 0.1);
}

void frame(inout float fog_reach) {
    fog_reach = is_classic() ? max(end, 0.01) : (density > 0.0 ? min(8.0 / extinction(), 1000000.0) : 0.0);
}

void light(vec3 light_color, float light_distance, inout vec3 my_glow) {
    if (glows()) {
        my_glow += light_distance > 0.0 ? light_color : vec3(0.0);
    }
}

void shade(vec3 world_position, vec3 player_position, vec3 camera_position, vec3 view_direction,
           float view_distance, float is_sky, vec3 wind, vec3 wind_direction,
           vec3 geometry_normal, vec3 lit_color, vec3 my_glow, inout vec3 transmit, inout vec3 haze) {
    bool on_player = center == CENTER_PLAYER && (!is_classic() || limn_given(center));
    vec3 away = world_position - (on_player ? player_position : camera_position);
    if (is_sky > 0.5) {
        away = view_direction * -30.0;
    } else if (limn_given(height)) {
        away.y = min(away.y, 0.0);
    }
    float metres = on_player ? length(away) : view_distance;

    float thickness = limn_given(height) ? lowness(world_position.y) : 1.0;
    float brightness = max(limn_luminance(lit_color), 0.0);
    vec3 glow = glows() ? my_glow * light_glow : vec3(0.0);
    if (respects_darkness() || glows()) {
        thickness /= 1.0 + 0.4 * ((respects_darkness() ? brightness : 0.0) + limn_luminance(glow));
    }
    vec3 tint = own_color();
    if (kind == KIND_SANDSTORM) {
        float gale = max(length(wind), 1.0) * speed;
        vec2 drift = vec2(limn_phase(gale / 16.0), limn_phase(gale / 4.0));
        float gust = blown_sand(is_sky > 0.5 ? away : world_position, wind_direction.xz, drift);
        thickness *= gust;
        tint *= 0.63 + 0.09 * gust;
    } else if (kind == KIND_PULSE) {
        thickness *= 1.0 + 0.7 * sin(LIMN_TAU * limn_phase(speed * 0.5));
    } else if (kind == KIND_BLACKOUT) {
        thickness *= is_classic() ? 1.0 : 1.0 + metres * (extinction() * 4.0);
    }

    float cover = is_classic() ? clamp((metres - start) * (1.0 / max(end - start, 0.001)) * thickness, 0.0, 1.0)
                               : 1.0 - exp2(metres * thickness * -extinction());
    if (is_classic() && ease == EASE_SMOOTH) {
        cover *= cover * (3.0 - 2.0 * cover);
    }
    if (is_sky > 0.5) {
        cover = sky_cover(-view_direction.y);
    }

    if (kind == KIND_BLACKOUT) {
        tint = vec3(0.0);
    } else if (kind == KIND_INVERT) {
        // The square root stands in for sRGB, so that mid grey is its own opposite.
        vec3 opposite = 1.0 - sqrt(clamp(lit_color, 0.0, 1.0));
        tint = opposite * opposite;
        cover = smoothstep(0.0, 0.6, cover);
    } else if (kind == KIND_RAINBOW) {
        // The bands widen with distance and end on one hue, which the sky takes up.
        float turn = is_sky > 0.5 ? 2.0 - view_direction.y : 2.0 * metres / (metres + spacing * 4.0);
        vec3 hue = 1.0 + 0.5 * cos(LIMN_TAU * (turn - limn_phase(speed * 0.125) + vec3(0.0, 0.67, 0.33)));
        tint = hue * limn_luminance(tint);
    } else if (kind == KIND_TWO_TONE) {
        tint = mix(tint, second_color, smoothstep(0.3, 0.95, cover));
    } else if (respects_darkness() && is_sky < 0.5) {
        // Unlit fog is dark too, until there is so much that only its own colour is left.
        float dim = 0.03 * limn_luminance(kind == KIND_SANDSTORM ? tint : own_color()) + 0.0001;
        float dark = dim / (brightness + dim);
        tint *= 1.0 - dark * (1.0 - (cover * cover) * (cover * cover));
    }
    if (glows()) {
        tint += glow * (own_color() * 0.4 + 0.06);
    }
    if (kind == KIND_RINGS && is_sky < 0.5) {
        float radius = length(away.xz);
        float off_ring = abs(radius - max(floor(radius / spacing + 0.5), 1.0) * spacing);
        float blur = max(fwidth(radius), 0.001);
        float ring = clamp((spacing * 0.015 - off_ring) / blur + 0.5, 0.0, 1.0) * min(spacing * 0.03 / blur, 1.0);
        ring *= smoothstep(0.2, 0.6, geometry_normal.y) * (1.0 - cover) * min(thickness * extinction() * 100.0, 1.0);
        tint = (tint * cover + second_color * ring) / max(cover + ring, 0.0001);
        cover += ring;
    }

    if (limn_given(max_opacity)) {
        cover = min(cover, max_opacity);
    }
    float clear = 1.0 - cover;
    if (kind == KIND_SANDSTORM) {
        clear *= 1.0 - 0.3 * min(cover * 5.0, 1.0);
    }
    haze = haze * clear + tint * cover;
    transmit *= clear;
}
