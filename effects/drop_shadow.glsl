// A shadow of a thing's own shape, behind it or lying on the ground. On a mesh it is a solid
// silhouette, as on a menu; on the whole picture it shows where that is transparent.

uniform vec4 color_ = vec4(0.0, 0.0, 0.01, 0.65); // color: The shadow's colour and opacity.
uniform vec2 offset = vec2(2.0, 2.0);             // -256..256: Right and down, in a sprite's texels. Otherwise pixels,
                                                  // and 8 until given.
uniform float softness = 0.0;                     // 0..64: How far its edge blurs, in the same units.
const int kind = 0;                               // behind|ground: `ground` lays a sprite's shadow out from its foot,
                                                  // in place of `offset`.
uniform vec2 slant = vec2(0.55, 0.3);             // -2..2: Where the top of a ground shadow falls: right of the foot and
                                                  // above it, in heights of the sprite.
uniform float foot = 1.0;                         // 0..1: How far down its frame the sprite meets the ground.

const int READS = 12;

vec2 pixels() {
    return limn_given(offset) ? offset : vec2(8.0);
}

// Points spread evenly over a disc. Each pixel turns them its own way, which leaves no bands.
vec2 on_disc(int index, vec2 turn) {
    float angle = float(index) * 2.39996;
    return limn_along(vec2(cos(angle), sin(angle)) * (softness * sqrt((float(index) + 0.5) / float(READS))), turn);
}

// Neighbouring pixels get angles far apart, so the grain is too fine to see.
vec2 turn_at(vec2 pixel) {
    return limn_heading(360.0 * fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))));
}

// The point of the sprite whose shadow falls at `uv`.
vec2 caster(vec2 uv, vec2 sprite_size) {
    if (kind == KIND_BEHIND) {
        return uv - limn_texel_step(offset, sprite_size);
    }
    vec2 here = limn_on_grid(uv, sprite_size);
    float up = (foot - here.y) / (slant.y < 0.0 ? min(slant.y, -0.01) : max(slant.y, 0.01));
    return vec2(here.x - up * (slant.x * sprite_size.y / sprite_size.x), foot - up);
}

void vertex(float is_hull, vec2 sprite_size, float object_height, vec3 camera_position, vec3 camera_right,
            vec3 camera_up, vec3 camera_forward, float is_orthographic, float pixel_size, vec3 normal,
            inout vec3 world_position, inout float reach, inout vec2 margin) {
    // Where the shadows of the frame's top and bottom fall, in heights down from its middle.
    vec2 ends = foot - 0.5 - vec2(foot, foot - 1.0) * slant.y;
    vec2 on_ground = vec2(abs(slant.x), max(max(abs(ends.x), abs(ends.y)) - 0.5, 0.0)) * sprite_size.y;
    margin += ceil((kind == KIND_BEHIND ? abs(offset) : on_ground) + softness);
    if (is_hull > 0.5) {
        world_position += (camera_right * pixels().x - camera_up * pixels().y) * pixel_size;
        // A curved edge goes back along the line of sight, or it would cut into the line of a `contour`.
        vec3 away = normalize(mix(world_position - camera_position, camera_forward, is_orthographic));
        float on_edge = max(1.0 - 2.0 * abs(dot(normal, away)), 0.0);
        world_position += away * (on_edge * min(sqrt(abs(12.0 * pixel_size * object_height)), 0.3 * object_height));
        reach = 0.05 * object_height;
    }
}

void surface(float is_sprite, float is_hull, vec2 uv, vec2 sprite_size, float object_alpha, inout vec3 albedo,
             inout vec3 emission, inout float alpha) {
    if (is_sprite > 0.5) {
        float shadow = 0.0;
        if (limn_given(softness)) {
            vec2 turn = turn_at(uv * sprite_size);
            for (int i = 0; i < READS; i++) {
                shadow += limn_albedo(caster(uv + limn_texel_step(on_disc(i, turn), sprite_size), sprite_size)).a;
            }
            shadow /= float(READS);
        } else {
            shadow = limn_albedo(caster(uv, sprite_size)).a;
        }
        limn_lay_under(vec4(color_.rgb, color_.a * shadow), 1.0 - limn_albedo(uv).a, object_alpha, albedo, emission, alpha);
    } else if (is_hull > 0.5) {
        albedo = color_.rgb;
        emission = vec3(0.0);
        alpha *= color_.a;
    }
}

float picture_alpha(vec2 uv) {
    return max(abs(uv.x - 0.5), abs(uv.y - 0.5)) < 0.5 ? limn_scene_color(uv).a : 0.0;
}

void screen(vec2 uv, vec2 screen_size, inout vec3 color, inout float alpha) {
    vec2 from = uv - pixels() / screen_size;
    float shadow = 0.0;
    if (limn_given(softness)) {
        vec2 turn = turn_at(uv * screen_size);
        for (int i = 0; i < READS; i++) {
            shadow += picture_alpha(from + on_disc(i, turn) / screen_size) / float(READS);
        }
    } else {
        shadow = picture_alpha(from);
    }
    float added = shadow * color_.a * (1.0 - alpha);
    color += color_.rgb * added;
    alpha += added;
}
