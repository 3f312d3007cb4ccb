// Light along a thing's edge, as from a lamp behind it. It lifts a character out of a dark scene.

uniform vec3 color = vec3(0.15, 0.55, 1.0); // color: The light's colour.
uniform float intensity = 2.5;              // 0..50: Its brightness.
uniform float width = 0.3;                  // 0.01..1: How far in from the edge it reaches.
uniform float softness = 0.7;               // 0..1: 0 is a crisp band, as in a cartoon.
uniform float angle = 35.0;                 // -360..360 degrees: The side that it is on: 0 is right, 90 is up.
uniform float wrap = 0.1;                   // 0..1: Its strength on the other side; 1 is even all round.

// How much of the light gets to a texel past whatever of the sprite lies `texels` from it.
float exposed(vec2 uv, float own, vec2 texels, vec2 sprite_size) {
    return limn_clearer(own, limn_albedo(uv + limn_texel_step(texels, sprite_size)).a);
}

// A sprite has no normal, so its rim is where the light's side is clear: a bright line, then a dimmer one.
float on_sprite(vec2 uv, vec2 sprite_size) {
    float own = limn_albedo(uv).a;
    float deep = max(limn_edge_texels(0.2 * width, sprite_size), 1.0);
    vec2 way = limn_heading(angle);
    vec2 thin = way * max(0.45 * deep, 1.0);
    vec2 aside = vec2(-thin.y, thin.x);
    float lit = max(exposed(uv, own, thin, sprite_size), exposed(uv, own, way * deep, sprite_size) * (1.0 - softness));
    float around = max(exposed(uv, own, aside, sprite_size), exposed(uv, own, -aside, sprite_size));
    return max(lit, wrap * max(around, exposed(uv, own, -thin, sprite_size)));
}

float on_mesh(vec3 normal, vec3 view_direction, vec3 toward) {
    float facing = abs(dot(normal, view_direction));
    float reached = 1.35 * sqrt(width);
    float blur = max(softness * reached, fwidth(facing)) + 0.0001;
    float edge = smoothstep(0.0, 1.0, (reached - facing) / blur);
    return edge * mix(smoothstep(-0.2, 0.8, dot(normal, toward)), 1.0, wrap);
}

// A flat face turns away all at once, and would be flooded. It is lit as by a lamp, so that its own
// colours show, and glows only toward the light's side of the thing. `out_by` is in heights from the middle.
vec3 on_flat(float out_by, vec3 albedo) {
    float near_side = clamp(1.0 + (out_by - 0.62) * (0.45 / width), 0.0, 1.0);
    return (0.015 + 0.3 * albedo) * (1.0 + near_side) + 0.7 * near_side * near_side * near_side;
}

void vertex(float is_sprite, vec3 rest_position, vec3 object_position, vec3 camera_right, float object_height,
            float height_fraction, inout vec2 my_form) {
    if (is_sprite < 0.5 && !limn_is_level(object_height)) {
        vec3 offset = (rest_position - object_position) / object_height;
        vec2 place = vec2(dot(offset, camera_right), 0.5 - height_fraction);
        // Something far wider than it is tall, such as a slab of floor, has no such side.
        float compact = 1.0 - smoothstep(1.2, 2.5, length(offset.xz));
        my_form = vec2(dot(place, limn_heading(angle)) * compact, object_height);
    }
}

void surface(float is_sprite, float is_hull, vec2 uv, vec2 sprite_size, vec3 normal, vec3 geometry_normal,
             vec3 view_direction, vec3 camera_right, vec3 camera_up, float pixel_size, vec2 my_form, vec3 albedo,
             inout vec3 emission) {
    vec3 caught = 0.75 + 0.5 * albedo;
    if (is_sprite > 0.5) {
        emission += (color * intensity) * caught * (0.45 * on_sprite(uv, sprite_size));
    } else if (is_hull < 0.5) {
        vec2 way = limn_heading(angle);
        // About the radians that the surface turns through over the thing's height.
        float bend = dot(fwidth(geometry_normal), vec3(1.0)) * my_form.y / pixel_size;
        caught = mix(on_flat(my_form.x, albedo), caught, min(bend, 1.0));
        emission += (color * intensity) * caught * on_mesh(normal, view_direction, camera_right * way.x - camera_up * way.y);
    }
}
