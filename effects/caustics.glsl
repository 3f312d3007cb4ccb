// The net of light that waves throw on whatever is under water.
// The generated pattern is one tile in which each later frame is the same picture moved along, so
// the whole animation costs one small texture, read once a pixel.

uniform float intensity = 1.0;  // 0..10: How much they brighten the light that is there.
uniform float scale = 1.0;      // 0.02..50: The pattern's size. At 1 its rings are half a metre across.
uniform float speed = 1.0;      // -10..10: At 1 the pattern comes round in 2.5 seconds.
uniform float depth_fade = 4.0; // 0..1000 m: The depth at which they are half as bright; 0 never fades.
uniform float depth = 1.0;      // 0..1000 m: If set, they show on the whole surface, wet or dry, as at this depth.
uniform vec3 tint = vec3(0.85, 1.0, 1.0); // color: The colour of the added light.
uniform sampler2D texture_;     // color: A sheet or .spr to use instead. At scale 1 it repeats every 3 m.
const vec2 grid = vec2(1.0, 1.0); // 1..256 grid: The columns and rows of that sheet.
uniform float last = 0.0;       // 0..65536: How many of its cells are frames; 0 for all.
uniform sampler2D pattern;      // Red is the generated pattern, and green is its next frame.

vec4 generate_pattern(vec2 uv) { // size 512x512
    return vec4(limn_caustic_light(uv, 0.0026, 0.0, 12.0, 3.0, true),
                limn_caustic_light(uv, 0.0026, 0.02, 12.0, 3.0, true), 0.0, 1.0);
}

vec3 light_at(vec2 metres) {
    if (limn_given(texture_)) {
        float count = last >= 1.0 ? min(floor(last), grid.x * grid.y) : grid.x * grid.y;
        float cell = min(floor(limn_phase(speed * 0.4) * count), count - 1.0);
        vec4 texel = limn_cell(texture_, metres * (1.0 / (3.0 * scale)), cell);
        return texel.rgb * texel.a;
    }
    float frame = limn_phase(speed * 0.4) * 50.0;
    vec2 shift = fract(floor(frame) * vec2(0.22, 0.46));
    vec2 frames = texture(pattern, metres * (1.0 / (6.0 * scale)) + shift).rg;
    return vec3(mix(frames.x, frames.y, fract(frame)));
}

void surface(vec3 world_position, vec3 geometry_normal, float water_depth, vec3 sun_direction,
             inout vec3 albedo, inout vec3 baked_light, inout vec3 ambient_scale, inout vec3 my_gain) {
    float sunk = limn_given(depth) ? depth : water_depth;
    if (sunk <= 0.0) {
        return;
    }
    // The rays lean towards the sun. Leaning away from a wall too keeps its pattern from streaking.
    vec2 lean = sun_direction.xz * 0.4 + geometry_normal.xz * 0.8;
    vec2 entry = world_position.xz + lean * (limn_given(depth) ? -world_position.y : sunk);
    // Light needs a little depth to come to a focus, and undersides get only what bounces.
    float fade = min(sunk * 8.0, 1.0) / (1.0 + sunk * (depth_fade > 0.0 ? 1.0 / depth_fade : 0.0));
    fade *= 0.7 + 0.3 * geometry_normal.y;
    vec3 gain = light_at(entry) * fade * (tint * (intensity * 3.0));
    if (limn_given(depth)) {
        // Through the colour, so that unlit surfaces and pictures get them too.
        albedo += albedo * gain;
    } else {
        // Maps are dim under water, so dim baked light is given more than its share.
        baked_light += baked_light * gain * (0.8 + 0.25 * inversesqrt(max(baked_light.g, 0.0) + 0.002));
        ambient_scale += ambient_scale * gain * 0.15;
        my_gain = gain;
    }
}

void light(vec3 my_gain, inout vec3 diffuse) {
    diffuse += diffuse * my_gain;
}
