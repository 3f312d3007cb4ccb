// A force field. It glows at its rim and where it meets things, and rings spread from each hit.
// Put it on a sphere or a wall of its own. A sprite gets a bubble round it, and the whole picture is seen from inside one.
// material: blend=alpha unlit double_sided shadows=false

uniform vec3 color_ = vec3(0.03, 0.4, 1.0); // color: The field's colour.
uniform float intensity = 1.0;             // 0..20: Its brightness. Take it to 0 as the shield fails.
uniform float contact = 0.12;              // 0..10 m: How far the glow spreads from where it meets things.
uniform float cells = 5.0;                 // 1..32: How fine its hexagons are.
uniform float grid = 0.8;                  // 0..4: Their brightness between hits.
uniform vec4 hits[4];                      // Where it was hit, in metres from its origin, then that hit's progress from
                                           // 0 to 1. On a sprite or the picture only the direction counts.
uniform vec3 hit_color = vec3(0.2, 0.7, 1.0); // color: The colour of a hit. Under `reduce_flashing` a hit is dim.
uniform float hit_size = 0.6;              // 0.01..4: How far a hit's ring spreads, in heights of the shield.
uniform float radius = 1.0;                // 0.1..4: A sprite's bubble; 1 passes through the corners of its frame.
uniform float rate = 0.5;                  // -4..4 Hz: Waves of light that climb it each second.

const vec3 MIRROR = vec3(-0.5, -0.809017, 0.309017);

// Three mirrors fold every direction onto one face of an icosahedron. This is the point on that
// face, from a corner, in lengths of its edge. Hexagons there meet all round a ball with no seam.
vec2 on_face(vec3 direction) {
    vec3 p = abs(direction);
    for (int fold = 0; fold < 3; fold++) {
        p = vec3(abs(p.xy), p.z);
        p -= MIRROR * (2.0 * min(dot(p, MIRROR), 0.0));
    }
    float out_by = max(dot(p.yz, vec2(0.356822, 0.934172)), 0.0001);
    return vec2(p.x, dot(p.yz, vec2(0.934172, -0.356822))) * (0.755761 / out_by) - vec2(0.5, -0.288675);
}

// The distance to the nearest line between hexagons that are 1 across.
float from_line(vec2 p) {
    vec2 tile = vec2(1.0, 1.732051);
    vec2 a = abs(fract(p / tile) - 0.5) * tile;
    vec2 b = 0.5 * tile - a;
    return 0.5 - min(max(a.x, dot(a, 0.5 * tile)), max(b.x, dot(b, 0.5 * tile)));
}

// The rings of all the hits at a point, then their sparks. A hit at `hits[i].xyz * scale` is in heights.
vec2 struck(vec3 point, float scale, bool by_direction) {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        float done = hits[i].w;
        if (done > 0.0 && done < 1.0) {
            vec3 at = by_direction ? hits[i].xyz * (0.5 / max(length(hits[i].xyz), 0.000001)) : hits[i].xyz * scale;
            float away = distance(point, at) * (1.0 / hit_size);
            float behind_front = done * (2.0 - done) - away;
            float ring = clamp(behind_front * 25.0, 0.0, 1.0) * max(1.0 - 3.0 * behind_front, 0.0);
            float spark = max(1.0 - 4.0 * away, 0.0) * max(1.0 - 2.5 * done, 0.0);
            sum += vec2(ring * ring * (1.0 - done), spark * spark);
        }
    }
    return sum;
}

// `point` is in heights from the middle, one of which is `pixels` long, and `edge` is 1 at the rim.
vec3 field(vec3 point, vec2 on_grid, float pixels, float edge, float shown, vec2 hit, float calm) {
    float count = floor(cells + 0.5);
    float sharpness = min(pixels * (0.556 / count), 33.3);
    float inset = from_line(on_grid * count);
    float near_line = max(1.0 - 4.0 * inset, 0.0);
    // A line thinner than a pixel grows fainter instead.
    float lines = clamp(1.0 - inset * sharpness, 0.0, 1.0) * min(0.05 * sharpness, 1.0) + 0.2 * near_line * near_line;
    float wave = 0.5 + 0.5 * sin(LIMN_TAU * (point.y - limn_phase(calm > 0.5 ? clamp(rate, -1.0, 1.0) : rate)));
    float idle = 0.015 + 2.0 * edge * edge * edge + grid * lines * (0.08 + 0.5 * wave * wave * wave + edge);
    float blow = (hit.x * (0.7 + 4.0 * lines) + 5.0 * hit.y) * (calm > 0.5 ? 0.15 : 1.0);
    return (color_ * intensity) * (idle * shown) + (hit_color * intensity) * blow;
}

// The glow hides as much as it is bright, so it shows against a pale sky too.
float hidden_by(vec3 glow) {
    return min(max(max(glow.r, glow.g), glow.b), 1.0);
}

float bubble_texels(vec2 sprite_size) {
    return 0.5 * radius * length(sprite_size);
}

void vertex(float is_sprite, vec2 sprite_size, vec3 rest_position, vec3 object_position, float object_height,
            vec3 world_position, vec3 normal, vec3 camera_position, vec3 camera_forward, float is_orthographic,
            inout vec2 margin, inout vec4 my_point, inout vec3 my_wall, inout float my_eye) {
    if (is_sprite > 0.5) {
        margin += max(ceil(bubble_texels(sprite_size) - 0.5 * sprite_size), 0.0);
    } else {
        my_point = vec4(rest_position - object_position, 1.0) * (limn_is_level(object_height) ? 1.0 : 1.0 / object_height);
        // A wall passes through its own origin, and has its hexagons laid flat.
        vec3 along = cross(normal, vec3(0.0, 1.0, 0.0001));
        along *= inversesqrt(dot(along, along) + 0.000000000001);
        my_wall = vec3(2.0 * dot(my_point.xyz, along), 2.0 * dot(my_point.xyz, cross(along, normal)), abs(dot(my_point.xyz, normal)));
        my_eye = limn_eye_above(normal, camera_position - world_position, camera_forward, is_orthographic);
    }
}

void surface(float is_sprite, vec2 uv, vec2 sprite_size, vec4 my_point, vec3 my_wall, float pixel_size,
             float my_eye, float is_orthographic, float front_facing, float scene_depth,
             float view_depth, float reduce_flashing, float object_alpha, inout vec3 albedo, inout vec3 emission,
             inout float alpha) {
    vec3 glow = vec3(0.0);
    float under = 0.0;
    if (is_sprite > 0.5) {
        float texels = bubble_texels(sprite_size);
        vec2 across = (limn_on_grid(uv, sprite_size) - 0.5) * sprite_size * vec2(1.0, -1.0) / texels;
        float pixel = max(0.7 * length(fwidth(uv * sprite_size)), 1.0) / texels;
        vec3 ball = vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
        float within = (1.0 - length(across)) / pixel;
        float inside = limn_is_pixel_art(sprite_size) ? step(0.0, within) : clamp(within, 0.0, 1.0);
        vec2 hit = struck(0.5 * ball, 1.0, true);
        glow = field(0.5 * ball, on_face(ball), 2.0 / pixel, 1.0 - ball.z, 1.0, hit, reduce_flashing) * (inside * object_alpha);
        under = alpha;
    } else {
        float scale = my_point.w;
        vec3 point = my_point.xyz;
        bool is_wall = my_wall.z < 0.001;
        vec2 on_grid = my_wall.xy;
        if (!is_wall) {
            on_grid = on_face(point);
        }
        float facing = limn_face_on(my_eye, view_depth, is_orthographic);
        float gap = abs(scene_depth - view_depth) * (0.35 + 0.65 * facing);
        float touch = max(1.0 - gap * (1.0 / max(contact, 0.0001)), 0.0);
        float edge = max(is_wall ? 0.3 : 1.0 - facing, touch);
        float pixel = pixel_size * scale;
        float pixels = (facing + 0.02) * inversesqrt((facing + 0.02) * pixel * pixel);
        glow = field(point, on_grid, pixels, edge, 1.0, struck(point, scale, false), reduce_flashing);
        float contact_line = (touch * touch) * (touch * touch);
        glow += (hit_color * intensity) * (1.5 * contact_line * contact_line);
        glow *= alpha * (is_wall ? 1.0 : 0.4 + 0.6 * front_facing);
    }
    float hides = hidden_by(glow);
    float kept = under * (1.0 - hides);
    alpha = kept + hides;
    float share = 1.0 / max(alpha, 0.000001);
    albedo *= kept * share;
    emission = (emission * kept + glow) * share;
}

// From inside, the field closes in from the picture's edges and leaves its middle clear.
void screen(vec2 uv, vec2 screen_size, float reduce_flashing, inout vec3 color, inout float alpha) {
    vec2 across = (uv - 0.5) * vec2(1.0, -1.0);
    float out_by = 2.0 * dot(across, across);
    vec3 point = vec3(across, max(0.5 - out_by, 0.0));
    float shown = clamp(2.2 * out_by - 0.4, 0.0, 1.0);
    vec2 hit = struck(point, 1.0, true);
    if (shown + hit.x + hit.y > 0.0) {
        vec2 on_grid = limn_place(uv, screen_size) * (1.3 + 0.6 * out_by);
        vec3 glow = field(point, on_grid, screen_size.y, 0.85 * out_by, shown * shown, hit, reduce_flashing);
        float hides = hidden_by(glow);
        color = color * (1.0 - hides) + glow;
        alpha += hides * (1.0 - alpha);
    }
}
