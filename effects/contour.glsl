// A line round one object. On a sprite it follows the texels exactly; on a mesh it keeps its width
// at any distance. For lines over the whole picture, see `outline`.

uniform vec4 color = vec4(1.0); // color: The line's colour and opacity.
uniform float width = 1.0;      // 0..32: Whole texels on a sprite, and pixels on a mesh. Until it is given, it is 3 on
                                // a mesh, and grows with a sprite of over 256 texels.
const int side = 0;             // outer|inner: The side of the edge that the line is on. On a mesh, an
                                // inner line follows only curved surfaces.
const int corners = 0;          // round|square: How the line turns a sprite's corners.

// Up to this width every texel in reach is read. A wider line spreads the same reads out.
const int RINGS = 4;

float pixels() {
    return limn_given(width) ? width : 3.0;
}

// On a large drawing one texel would be a hair.
bool is_widened(vec2 sprite_size) {
    return !limn_given(width) && max(sprite_size.x, sprite_size.y) > 256.5;
}

float texels_wide(vec2 sprite_size) {
    return floor(width * (is_widened(sprite_size) ? max(sprite_size.x, sprite_size.y) / 150.0 : 1.0) + 0.5);
}

// 1 for a mesh with Y or Z upright, whose lowest part may be on a floor.
float stands(mat3 axes) {
    vec3 y = axes * vec3(0.0, 1.0, 0.0);
    vec3 z = axes * vec3(0.0, 0.0, 1.0);
    return smoothstep(0.94, 0.99, max(abs(y.y) / max(length(y), 0.000001), abs(z.y) / max(length(z), 0.000001)));
}

void vertex(float is_hull, vec2 sprite_size, float object_height, float height_fraction, mat3 object_axes, vec3 camera_position,
            vec3 camera_forward, float is_orthographic, float pixel_size, vec3 normal, inout vec3 world_position,
            inout float reach, inout vec2 margin) {
    if (side == SIDE_OUTER) {
        margin += texels_wide(sprite_size);
        if (is_hull > 0.5) {
            // The push is level with the picture, so all of it shows.
            vec3 ray = mix(world_position - camera_position, camera_forward, is_orthographic);
            float depth = max(abs(dot(ray, camera_forward)), 0.0001);
            vec3 outward = normal - ray * (dot(normal, camera_forward) / depth);
            float push = pixels() * pixel_size;
            vec3 shift = outward * (push / max(length(outward), 0.3));
            // At the foot it would sink into the floor, so there it comes up along the line of sight.
            float sunk = max(-shift.y, 0.0) * (1.0 - smoothstep(0.0, 0.05, height_fraction)) * stands(object_axes);
            world_position += shift - ray * (1.2 * sunk / max(-ray.y, 0.25 * depth));
            reach = 0.02 * object_height;
        }
    }
}

// How far a texel is on the other side of the edge from the line.
float beyond(vec2 uv) {
    return side == SIDE_OUTER ? limn_albedo(uv).a : 1.0 - limn_albedo(uv).a;
}

// The most of that among four texels, a quarter turn apart.
float beyond_four(vec2 uv, vec2 texels, vec2 sprite_size) {
    vec2 ahead = texels / sprite_size;
    vec2 aside = vec2(-texels.y, texels.x) / sprite_size;
    return max(max(beyond(uv + ahead), beyond(uv - ahead)), max(beyond(uv + aside), beyond(uv - aside)));
}

// The most of it within `texels`. Each ring is a square, of which one side is walked.
float beyond_in_rings(vec2 uv, float texels, vec2 sprite_size) {
    float spread = max(texels / float(RINGS), 1.0);
    float most = 0.0;
    for (int ring = 1; ring <= RINGS; ring++) {
        if (float(ring) > texels) break;
        for (int along = 0; along < 2 * RINGS; along++) {
            if (along >= 2 * ring) break;
            vec2 offset = vec2(float(ring), float(along - ring + 1));
            if (corners == CORNERS_ROUND && spread > 1.0) {
                offset *= float(ring) / length(offset);
            }
            if (corners == CORNERS_SQUARE || length(offset) < texels + 0.24) {
                most = max(most, beyond_four(uv, floor(offset * spread + 0.5), sprite_size));
            }
        }
    }
    return most;
}

// Four reads make the thinnest line, and eight a widened one, whose drawing has no lone texels.
float beyond_nearby(vec2 uv, vec2 sprite_size) {
    float texels = texels_wide(sprite_size);
    if (!is_widened(sprite_size) && (texels > 1.0 || corners == CORNERS_SQUARE)) {
        return beyond_in_rings(uv, texels, sprite_size);
    }
    float most = beyond_four(uv, vec2(texels, 0.0), sprite_size);
    if (is_widened(sprite_size)) {
        most = max(most, beyond_four(uv, vec2(corners == CORNERS_ROUND ? sqrt(0.5) : 1.0) * texels, sprite_size));
    }
    return most;
}

// Near a curved surface's edge, the square of how far it faces the eye grows evenly with distance.
float inside_edge(float facing) {
    float squared = facing * facing;
    float from_edge = squared / max(length(vec2(dFdx(squared), dFdy(squared))), 0.000001);
    return clamp(pixels() + 0.5 - from_edge, 0.0, min(pixels(), 1.0));
}

void surface(float is_sprite, float is_hull, vec2 uv, vec2 sprite_size, float object_alpha, vec3 geometry_normal,
             vec3 view_direction, inout vec3 albedo, inout vec3 emission, inout vec3 specularity, inout float alpha,
             inout float coverage) {
    if (is_sprite > 0.5) {
        float own = limn_albedo(uv).a;
        float nearby = side == SIDE_OUTER ? own : 1.0 - own;
        if (nearby < 1.0) {
            nearby = beyond_nearby(uv, sprite_size);
        }
        if (side == SIDE_OUTER) {
            limn_lay_under(color, max(nearby - own, 0.0), object_alpha, albedo, emission, alpha);
        } else {
            float line = limn_clearer(own, 1.0 - nearby) * color.a;
            albedo = mix(albedo, color.rgb, line);
            emission *= 1.0 - line;
        }
    } else if (side == SIDE_INNER) {
        float line = inside_edge(dot(geometry_normal, view_direction)) * color.a;
        albedo *= 1.0 - line;
        specularity *= 1.0 - line;
        emission = mix(emission, color.rgb, line);
    } else if (is_hull > 0.5) {
        albedo = color.rgb;
        emission = vec3(0.0);
        alpha *= color.a;
        coverage *= step(0.001, pixels() * color.a);
    }
}
