// Rolling waves that run with the wind and move the mesh: a sum of twelve trochoids.
// Their shading is worked out for each pixel, so a coarse mesh only blunts their outline.

uniform float height = 0.5;     // 0..30 m: From trough to crest, for the larger waves.
uniform float wavelength = 10.0; // 0.1..1000 m: Of the longest wave. The shortest is a seventh of it.
uniform float steepness = 0.7;  // 0..1: Sharpens the crests, which then foam. They never fold.
uniform float spread = 0.5;     // 0..1: 0 is a swell in rows, and 1 a confused sea.
uniform float speed = 1.0;      // 0..4: At 1 they run as fast as on deep water.

const float SHORTER = 0.84; // each wave's length against the one before
const float LOWER = 0.8;    // and its height

float amplitude(float index) {
    return 0.213 * height * pow(LOWER, index);
}

float wavenumber(float index) {
    return LIMN_TAU / (wavelength * pow(SHORTER, index));
}

// The sum of every wave's greatest slope.
float total_slope() {
    return amplitude(0.0) * wavenumber(0.0) * 9.31;
}

// How far points swing sideways for each metre that they rise. The surface would fold where the
// swings' slopes added up to 1.
float swing() {
    return steepness * min(0.95 / max(total_slope(), 0.000001), 2.5);
}

vec2 heading(float index, vec3 downwind) {
    float angle = atan(downwind.z, downwind.x + 0.00001) + (fract(index * 0.618 + 0.5) - 0.5) * spread * (2.4 + 0.2 * index);
    return vec2(cos(angle), sin(angle));
}

// The sea over a point at rest: how far it moves, its normal, and how near it is to breaking.
// Waves too short for a pixel `blur` metres wide are left out.
void sea(vec2 point, vec3 downwind, float blur, out vec3 moved, out vec3 facing, out float breaking) {
    vec2 slope = vec2(0.0);
    float pinch = 0.0;
    moved = vec3(0.0);
    for (int i = 0; i < 12; i++) {
        float index = float(i);
        vec2 way = heading(index, downwind);
        float phase = limn_phase(speed * sqrt(9.81 * wavenumber(index)) / LIMN_TAU);
        float angle = dot(point, way * wavenumber(index)) + LIMN_TAU * (fract(index * index * 0.377) - phase);
        vec2 wave = vec2(cos(angle), sin(angle)) * clamp(1.5 - blur * (0.6 * wavenumber(index)), 0.0, 1.0);
        moved += wave.xyx * (vec3(way.x * swing(), 1.0, way.y * swing()) * amplitude(index));
        slope += wave.x * (way * (amplitude(index) * wavenumber(index)));
        pinch += wave.y * (amplitude(index) * wavenumber(index));
    }
    facing = normalize(vec3(-slope.x, 1.0 - pinch * swing(), -slope.y));
    breaking = clamp(pinch * (2.3 * swing()), 0.0, 1.0);
}

void vertex(vec3 rest_position, vec3 wind_direction, inout vec3 world_position, inout vec3 normal,
            inout float crest, inout float reach, inout vec3 my_tilt, inout vec2 my_state) {
    vec3 moved = vec3(0.0);
    vec3 facing = vec3(0.0);
    float breaking = 0.0;
    sea(rest_position.xz, wind_direction, 0.0, moved, facing, breaking);
    world_position += moved;
    my_state = vec2(normal.y, breaking);
    my_tilt = (facing - vec3(0.0, 1.0, 0.0)) * normal.y;
    normal = normalize(normal + my_tilt);
    crest += breaking;
    reach = height * sqrt(1.0 + swing() * swing());
}

// Replaces what the vertices gave with the same thing, worked out here.
void surface(vec3 rest_position, vec3 wind_direction, vec3 view_direction, float pixel_size,
             float front_facing, vec3 my_tilt, vec2 my_state, inout vec3 normal, inout float crest) {
    vec3 moved = vec3(0.0);
    vec3 facing = vec3(0.0);
    float breaking = 0.0;
    sea(rest_position.xz, wind_direction, pixel_size / (abs(view_direction.y) + 0.03), moved, facing, breaking);
    normal = normalize(normal + ((facing - vec3(0.0, 1.0, 0.0)) * my_state.x - my_tilt) * (2.0 * front_facing - 1.0));
    crest = clamp(crest + breaking - my_state.y, 0.0, 1.0);
}
