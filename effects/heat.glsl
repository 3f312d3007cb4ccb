// Rising hot air. A mesh becomes a haze that makes what lies behind it shimmer; a sprite or the picture shimmers itself.
// material: blend=alpha shadows=false

uniform float strength = 1.0; // 0..8: At 1, things stray by up to a hundredth of the picture's or sprite's height.
uniform float size = 1.0;     // 0.1..8: The size of the eddies.
uniform float speed = 1.0;    // -8..8: How fast they rise.
const bool haze_ = false;     // Makes a sprite a haze too, in the shape of its opacity.
uniform sampler2D eddies;     // Two fields of offsets, in red and green and in blue and alpha.

const float STRAY = 0.01;

vec4 generate_eddies(vec2 uv) { // size 128x128
    vec2 period = vec2(7.0, 12.0);
    vec2 p = uv * period;
    return vec4(limn_noise_tiled(p, period, 5.0), limn_noise_tiled(p + 0.5, period, 19.0),
                limn_noise_tiled(p + vec2(0.3, 0.7), period, 31.0), limn_noise_tiled(p + vec2(0.8, 0.2), period, 43.0));
}

// Up to 1 on each axis, at a place whose y runs upward. The pattern turns over as it rises.
vec2 shimmer(vec2 place) {
    vec4 field = textureLod(eddies, place * (1.0 / size) - vec2(0.0, limn_phase(0.3 * speed / size)), 0.0) * 2.0 - 1.0;
    float turn = LIMN_TAU * limn_phase(0.8 * speed);
    return (field.xy * cos(turn) + field.zw * sin(turn)) * vec2(1.0, 0.6);
}

void frame(inout float screen_reach) {
    screen_reach = 2.0 * STRAY * strength;
}

// On a small sprite a hundredth would be lost, so it strays by at least a texel.
float texels_strayed(vec2 sprite_size) {
    return strength * max(STRAY * sprite_size.y, 1.3);
}

void vertex(vec2 sprite_size, float is_sprite, vec3 world_position, vec3 normal, vec3 camera_position,
            vec3 camera_forward, float is_orthographic, inout vec2 margin, inout vec2 my_place, inout float my_eye) {
    if (is_sprite > 0.5 && !haze_) {
        margin += 1.4 * texels_strayed(sprite_size);
    } else {
        my_place = 0.5 * vec2(world_position.x + world_position.z, world_position.y);
    }
    if (is_sprite < 0.5) {
        my_eye = limn_eye_above(normal, camera_position - world_position, camera_forward, is_orthographic);
    }
}

void warp(vec2 sprite_size, float is_sprite, inout vec2 uv) {
    if (is_sprite > 0.5 && !haze_) {
        uv += shimmer(uv * vec2(0.5 * sprite_size.x / sprite_size.y, -0.5)) * texels_strayed(sprite_size) / sprite_size;
    }
}

void surface(float is_sprite, vec2 my_place, vec2 mesh_uv, float my_eye, float view_depth, float is_orthographic,
             vec2 screen_uv, vec2 screen_size, inout vec3 albedo, inout vec3 specularity, inout vec3 behind,
             inout float see_through, inout float alpha) {
    if (is_sprite < 0.5 || haze_) {
        // It dies away toward a card's edges and a solid's rim, so that it has no outline.
        vec2 inside = clamp(10.0 * mesh_uv * (1.0 - mesh_uv), 0.0, 1.0);
        float felt = alpha * inside.x * inside.y;
        if (is_sprite < 0.5) {
            felt *= min(1.5 * limn_face_on(my_eye, view_depth, is_orthographic), 1.0) * min(4.0 / max(view_depth, 0.0001), 1.4);
        }
        vec2 shift = shimmer(my_place) * (STRAY * strength * felt);
        behind += limn_scene_color(screen_uv + limn_span(shift, screen_size)).rgb;
        albedo = vec3(0.0);
        specularity = vec3(0.0);
        see_through = 1.0;
        alpha = min(20.0 * alpha, 1.0);
    }
}

void screen(vec2 uv, vec2 screen_size, inout vec3 color, inout float alpha) {
    vec2 shift = shimmer(limn_on_page(uv, screen_size) * vec2(1.3, -1.8)) * (0.4 * STRAY * strength);
    vec4 seen = limn_scene_color(uv + limn_span(shift, screen_size));
    color = seen.rgb;
    alpha = seen.a;
}
