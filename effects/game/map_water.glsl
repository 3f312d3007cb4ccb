// Keeps a map's water as bright as its game shows it: a texture, laid over the bed at some opacity.
// The bed, the caustics and the reflections still show, as light and shade. List it after `water`.

uniform sampler2D paint;       // The game's texture, whose sRGB values are filtered as they are.
uniform vec3 mean = vec3(1.0); // color: That texture's mean colour.
uniform float pattern = 0.3;   // 0..1: How much of the texture's own pattern shows.
uniform float opacity = 1.0;   // 0..2: If set, how thickly the game lays it over the bed.
const bool adds = false;       // The game adds it to the bed.
const bool lit = false;        // The game lights it with a lightmap, which is listed before `water`.
uniform vec4 veil = vec4(0.0); // color: What the game lays over the picture from under water, and how thickly.
uniform float murk = 0.0;      // 0..100: If set, the veil is a fog, which hides two thirds at 1 / murk metres.

float mean_of(vec3 color) {
    return dot(color, vec3(1.0 / 3.0));
}

// The light of sRGB values, within one level and with no powers.
vec3 light_of(vec3 level) {
    return level * max(0.04068 + level * (0.56908 + level * 0.39737), 1.0 / 12.92);
}

// The picture near a place, blurred. Where it counts toward the level, square roots stand in for sRGB values.
vec3 blurred(vec2 place, bool by_level) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        float turn = float(i) * 1.7;
        vec3 color = limn_scene_color(place + vec2(cos(turn), sin(turn)) * (0.014 + 0.005 * float(i))).rgb;
        sum += 0.25 * (by_level ? sqrt(abs(color)) : color);
    }
    return by_level ? sum * sum : sum;
}

void surface(vec2 uv, vec2 screen_uv, vec3 normal, vec3 geometry_normal, vec3 view_direction, inout vec3 albedo,
             inout vec3 emission, inout vec3 baked_light, inout vec3 behind, inout float see_through) {
    vec3 bed = blurred(screen_uv, adds || limn_given(opacity));
    vec3 game = mix(limn_to_srgb(mean), texture(paint, uv + (normal - geometry_normal).xz * 0.3).rgb, pattern);
    if (lit) {
        game *= limn_to_srgb(baked_light);
    }
    float kept = adds ? 1.0 : 1.0 - opacity;
    if (adds || limn_given(opacity)) {
        // Caustics have added about a twentieth to the bed.
        game = game * opacity + limn_to_srgb(bed) * (0.96 * kept);
    }
    float level = mean_of(game) + 0.0001;
    // That level as light, roughly.
    float light = level * (0.04 + level * (0.62 + 0.34 * level));

    // Water should show the bed from above, and at a slant mirror things between black and its own brightness.
    vec3 own = albedo * baked_light + emission;
    float facing = dot(geometry_normal, view_direction), slant = (1.0 - facing) * (1.0 - facing);
    float mirrored = 0.06 + 1.5 * slant * slant;
    float least = mean_of(own) + mean_of(bed) * max(see_through - mirrored, 0.0);
    float shown = mean_of(behind + own);
    float expected = least + clamp(shown - least, 0.0, light * mirrored);
    // What it shows besides is light and shade, held in so that a whole pool keeps its level. Slopes cancel out.
    float detail = 1.0 + 0.4 * (shown - expected) / (shown + expected + 0.6 * light);
    detail *= 1.0 + clamp(0.8 * (facing - dot(normal, view_direction)), -0.25, 0.25);

    // Square roots stand in for sRGB values. The water lends its hue as far as it is bright enough to.
    vec3 water = sqrt(max(behind + own, 0.0));
    float share = 0.6 / max(mean_of(water), level);
    vec3 result = light_of((game * (1.0 - mean_of(water) * share) + water * (level * share)) * detail);

    // The bed has been through the scene's fog, and the texture has not.
    see_through = kept * kept;
    behind = result * see_through;
    emission = result - behind;
    albedo *= min(light / (shown + 0.00001), 1.0);
    baked_light = vec3(0.0);
}

void screen(vec2 screen_uv, inout vec3 color, inout vec3 transmit) {
    float cover = veil.a * (limn_given(murk) ? 1.0 - exp(-murk * limn_scene_depth(screen_uv)) : 1.0);
    color = limn_from_srgb(mix(limn_to_srgb(color), limn_to_srgb(veil.rgb), cover));
    transmit *= 1.0 - cover;
}
