// Burns a thing away behind a glowing edge. Run it backward to make the thing appear.

uniform float progress = 0.0;               // 0..1: 0 is whole and 1 is gone. Until it is given, the effect plays by itself.
const int kind = 0;                         // noise|direction|radial: Holes open all over, a front crosses it, or one
                                            // hole spreads.
uniform float angle = 90.0;                 // -360..360 degrees: The way that a front travels: 0 is right, 90 is up.
uniform vec2 center = vec2(0.5, 0.5);       // 0..1: Where a radial hole starts, from the top left.
uniform float ragged = 0.2;                 // 0..1: How much the pattern breaks up a front or a radial hole.
uniform sampler2D pattern;                  // Its red says what goes first, from black to white.
uniform float scale = 1.0;                  // 0.05..32: Repeats of the pattern over the thing's height.
uniform float edge = 0.1;                   // 0..1: The width of the glowing edge.
uniform vec3 color_ = vec3(1.0, 0.2, 0.02);  // color: The edge's colour.
uniform float intensity = 6.0;              // 0..100: The edge's brightness.
uniform float char_ = 0.85;                 // 0..1: How much it blackens just ahead of the edge.
uniform vec4 cover = vec4(0.0, 0.0, 0.0, 1.0); // color: What is left when the whole picture dissolves. Until it
                                            // is given, what was clear stays clear.
uniform float height = 0.0;                 // 0..10000 m: For a model in several parts, its whole height.
uniform float rate = 0.5;                   // 0..8 Hz: Times a second that it goes and comes back by itself.

// The values are spread almost evenly, so that things go at a steady pace.
vec4 generate_pattern(vec2 uv) { // size 256x256 16-bit
    float grain = limn_grain(uv, 4.0, 11.0, 0.4);
    return vec4(vec3(0.5 + 0.62 * grain * inversesqrt(grain * grain + 0.09)), 1.0);
}

float played() {
    float there_and_back = 1.0 - abs(2.0 * limn_phase(rate) - 1.0);
    return clamp(limn_given(progress) ? progress : 1.1 * there_and_back - 0.05, 0.0, 1.0);
}

// When a place goes, from 0 to 1, on a thing of that shape.
float turn_of(vec2 place, vec2 size, float grain) {
    vec2 corner = limn_place(vec2(1.0), size);
    float sweep = 0.0;
    if (kind == KIND_DIRECTION) {
        vec2 way = limn_heading(angle);
        sweep = 0.5 + dot(place, way * (0.5 / dot(abs(way), corner)));
    } else if (kind == KIND_RADIAL) {
        vec2 start = limn_place(center, size);
        sweep = distance(place, start) * (1.0 / length(abs(start) + corner));
    }
    return mix(clamp(sweep, 0.0, 1.0), clamp(grain, 0.0, 1.0), kind == KIND_NOISE ? 1.0 : ragged);
}

// Below 0 a place is gone, up to 1 it glows, and up to 2 it is charred.
float ahead_of_edge(float turn, float done) {
    // The pattern changes faster from place to place than a sweep does.
    float wide = max(edge, 0.0001) * mix(0.35, 1.7, kind == KIND_NOISE ? 1.0 : ragged);
    // The char and the glow come in quickly, so that holes open soon after the start.
    float ahead = (turn - (done - 2.0 * wide * (1.0 - done) * (1.0 - done) * (1.0 - done))) / wide;
    return done <= 0.0 ? 2.0 : (done >= 1.0 ? -1.0 : ahead);
}

// The edge's light, and the share of the thing's own colour that stays.
vec4 burn(float ahead) {
    float heat = clamp(1.0 - ahead, 0.0, 1.0);
    return vec4((color_ * intensity) * (heat * heat), 1.0 - char_ * (1.0 - smoothstep(0.8, 2.0, ahead)));
}

// What is left of a pixel, with a soft edge one pixel wide.
float left_of(float ahead) {
    return clamp(ahead / clamp(fwidth(ahead), 0.0001, 2.0), 0.0, 1.0);
}

// The mesh's own coordinates hold the pattern still on it as it moves and bends.
void vertex(float is_sprite, vec3 local_position, vec3 rest_position, vec3 object_position, mat3 object_axes,
            float object_height, float height_fraction, float object_seed, vec2 mesh_uv, inout vec3 my_solid,
            inout vec2 my_place) {
    if (is_sprite < 0.5) {
        vec3 metres = local_position * vec3(length(object_axes[0]), length(object_axes[1]), length(object_axes[2]));
        vec2 offset = vec2(metres.x, rest_position.y - object_position.y);
        my_place = limn_mesh_place(offset, height, object_height, height_fraction, mesh_uv);
        bool level = height <= 0.0 && limn_is_level(object_height);
        my_solid = level ? vec3(my_place, my_place.x - my_place.y) : metres / (height > 0.0 ? height : object_height);
        my_solid = my_solid * scale + object_seed * 7.0;
    }
}

void surface(float is_sprite, float is_hull, vec2 uv, vec2 sprite_size, float object_seed, vec3 my_solid, vec2 my_place,
             inout vec3 albedo, inout vec3 emission, inout vec3 specularity, inout float alpha,
             inout float object_alpha, inout float coverage) {
    float turn = 0.0;
    if (is_sprite > 0.5) {
        vec2 place = limn_place(limn_on_grid(uv, sprite_size), sprite_size);
        // Each copy has a pattern of its own, unless the pattern was drawn to fit the sprite.
        vec2 shift = limn_given(pattern) ? vec2(0.0) : floor(object_seed * 255.0 + 0.37) * vec2(0.618, 0.755);
        turn = turn_of(place, sprite_size, textureLod(pattern, place * scale + 0.5 + shift, 0.0).r);
    } else {
        // Three views of the pattern make a solid one. Their sum is spread out evenly again.
        float sum = texture(pattern, my_solid.xy).r + texture(pattern, my_solid.yz + 0.37).r +
                    texture(pattern, my_solid.zx + 0.71).r - 1.5;
        turn = turn_of(my_place, vec2(1.0), 0.5 + 0.62 * sum * inversesqrt(sum * sum + 0.55));
    }
    // A hull would show through the holes, so it goes first.
    float ahead = ahead_of_edge(turn, played() * (is_hull > 0.5 ? 8.0 : 1.0));
    vec4 burnt = burn(ahead);
    float left = is_sprite > 0.5 && limn_is_pixel_art(sprite_size) ? 1.0 : left_of(ahead);
    albedo *= burnt.a;
    specularity *= burnt.a;
    // A solid surface cannot fade at the cut, so its glow eases to a middle tone there.
    emission = emission * burnt.a + burnt.rgb * (is_sprite > 0.5 ? 1.0 : mix(0.12, 1.0, left * left));
    alpha *= left;
    object_alpha *= left;
    coverage *= step(0.0, ahead);
}

void screen(vec2 uv, vec2 screen_size, inout vec3 color, inout float alpha, inout vec3 transmit) {
    vec2 place = limn_place(uv, screen_size);
    float ahead = ahead_of_edge(turn_of(place, screen_size, texture(pattern, place * scale + 0.5).r), played());
    vec4 burnt = burn(ahead);
    float left = left_of(ahead);
    float covered = limn_given(cover) ? cover.a : alpha;
    color = mix(cover.rgb * covered, color * burnt.a + burnt.rgb * alpha, left);
    alpha = mix(covered, alpha, left);
    transmit *= left * burnt.a;
}
