// Cel shading: light falls in flat bands, with a crisp highlight. A sprite gets a lit side and a
// shaded one from its shape, and a whole picture has its tones flattened. Add `contour` for the ink line.

uniform float bands = 2.0;                    // 1..8: Tones of light, besides the shadow.
uniform float softness = 0.0;                 // 0..1: How far each band blurs into the next.
uniform vec3 shadow = vec3(0.75, 0.7, 1.0);   // color: Tints the side that is in shadow.
uniform float highlight = 0.35;               // 0..4: The highlight's brightness. On a mesh, roughness sets its size.
uniform float angle = 135.0;                  // -360..360 degrees: Where a sprite's light comes from: 0 is right, 90 is up.
uniform float depth = 0.14;                   // 0..0.5: How far a sprite's shaded side reaches in from its edge.

// Rounds to a whole number. `blur` is how much the value changes over a pixel.
float stepped(float value, float blur) {
    float soft = clamp(blur, 0.0001, 1.0) * (1.0 - softness) + softness;
    return floor(value) + clamp((fract(value) - 0.5) / soft + 0.5, 0.0, 1.0);
}

// Steps a colour's brightness evenly to the eye, and keeps its hue.
vec3 flattened(vec3 painted) {
    float steps = floor(bands + 0.5) + 3.0;
    float seen = sqrt(max(max(painted.r, painted.g), max(painted.b, 0.000001))) * steps;
    // Dark things get finer steps, or they would merge. The darkest tones are kept.
    float finer = seen < 2.0 ? 3.0 : 1.0;
    float tone = max(stepped(seen * finer, fwidth(seen) * finer) * (seen < 2.0 ? 1.0 / 3.0 : 1.0), min(seen, 1.0 / 3.0));
    return painted * (tone * tone / (seen * seen));
}

// Bands would not show on a dark colour, so light falls on a paler one of its hue, as a painter would mix it.
vec3 lifted(vec3 albedo) {
    vec3 tinted = albedo + 0.004;
    float peak = max(max(tinted.r, tinted.g), tinted.b);
    return albedo + tinted * (0.05 * max(1.0 - 4.0 * peak, 0.0) / peak);
}

float clear_at(vec2 uv, float own, vec2 texels, vec2 sprite_size) {
    return limn_clearer(own, limn_albedo(uv + limn_texel_step(texels, sprite_size)).a);
}

void surface(float is_sprite, vec2 uv, vec2 sprite_size, vec3 normal, inout vec3 albedo, inout float metallic,
             inout vec3 specularity, inout vec3 ambient_scale, inout float my_blur) {
    if (is_sprite > 0.5) {
        vec2 toward = limn_heading(angle) * limn_edge_texels(depth, sprite_size);
        float own = limn_albedo(uv).a;
        float lit_side = clear_at(uv, own, 0.6 * toward, sprite_size);
        // A thin part, such as a blade, is near both edges. It gets a narrower shade.
        float shaded = mix(clear_at(uv, own, -toward, sprite_size), clear_at(uv, own, -0.4 * toward, sprite_size), lit_side);
        float gleam = lit_side * (1.0 - shaded);
        // Pixel art is in flat tones already.
        albedo = limn_is_pixel_art(sprite_size) ? albedo : flattened(albedo);
        albedo = albedo * mix(vec3(1.0), 0.7 * shadow * shadow, shaded);
        albedo += (albedo + limn_luminance(albedo)) * (highlight * gleam);
    } else {
        // Smooth reflections would spoil the flat colour.
        metallic = 0.0;
        specularity = vec3(0.0);
        ambient_scale *= shadow;
        my_blur = length(fwidth(normal)) * 0.7;
    }
}

void light(float is_sprite, vec3 normal, vec3 view_direction, vec3 light_direction, vec3 light_color,
           float light_distance, float sun_shadow, vec3 albedo, float roughness, float my_blur, inout vec3 diffuse,
           inout vec3 specular) {
    if (is_sprite < 0.5) {
        // The edge of a cast shadow is made as crisp as that of a band.
        float unshadowed = light_distance > 0.0 ? 1.0 : sun_shadow;
        float crisp = mix(smoothstep(0.4, 0.6, unshadowed), unshadowed, softness);
        vec3 arriving = light_color * (crisp / max(unshadowed, 0.001));

        // The first band starts a little short of the edge of the light, where shadow maps are least sure.
        float steps = floor(bands + 0.5);
        float band = clamp(stepped((dot(normal, light_direction) - 0.12) * steps / 0.88 + 0.5, my_blur * steps), 0.0, steps);
        float lit = min(band, 1.0);
        vec3 paint = lifted(albedo);
        diffuse = paint * arriving * (0.85 * band / steps);

        vec3 halfway = light_direction + view_direction;
        float off = distance(normal, halfway / max(length(halfway), 0.0001));
        float size = 0.1 + 0.3 * roughness;
        float spot = clamp((size - off) / (my_blur + softness * size + 0.0001) + 0.5, 0.0, 1.0);
        specular = arriving * min(0.12 + 2.5 * paint, 1.0) * (highlight * spot * lit * min(3.0 - 3.0 * roughness, 1.0));
    }
}

void screen(inout vec3 color) {
    color = flattened(color);
}
