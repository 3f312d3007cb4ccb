// Rolling waves that run with the wind and move the mesh: a sum of twelve trochoids.
// The shorter ones are shaded for each pixel, so a coarse mesh only blunts their outline.

uniform float height = 0.5;     // 0..30 m: From trough to crest, for the larger waves.
uniform float wavelength = 10.0; // 0.1..1000 m: Of the longest wave. The shortest is a seventh of it.
uniform float steepness = 0.7;  // 0..1: Sharpens the crests, which then foam. They never fold.
uniform float spread = 0.5;     // 0..1: 0 is a swell in rows, and 1 a confused sea.
uniform float speed = 1.0;      // 0..4: At 1 they run as fast as on deep water.

const float SHORTER = 0.84; // each wave's length against the one before
const float LOWER = 0.8;    // and its height
const float BREAKING = 2.3; // a crest breaks where the surface is pinched by 1 / this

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

// The cosine and sine of one wave at a point at rest.
vec2 wave_at(float index, vec2 point, vec3 downwind) {
    float phase = limn_phase(speed * sqrt(9.81 * wavenumber(index)) / LIMN_TAU);
    float angle = dot(point, heading(index, downwind) * wavenumber(index)) + LIMN_TAU * (fract(index * index * 0.377) - phase);
    return vec2(cos(angle), sin(angle));
}

// What a wave takes from the normal (0, 1, 0): its slope, and in y how much it pinches the surface.
vec3 lean(float index, vec2 wave, vec3 downwind) {
    vec2 way = heading(index, downwind);
    return wave.xyx * (vec3(way.x, swing(), way.y) * (amplitude(index) * wavenumber(index)));
}

// `my_shorter` is what the seven shorter waves did to the normal here, and then how much of a wave's
// lean the normal takes. `my_pinch` is that of the five longer waves, and then the crest that all made.
void vertex(vec3 rest_position, vec3 wind_direction, inout vec3 world_position, inout vec3 normal,
            inout float crest, inout float reach, inout vec4 my_shorter, inout vec2 my_pinch) {
    vec3 sum = vec3(0.0);
    vec3 longer = vec3(0.0);
    for (int i = 0; i < 12; i++) {
        float index = float(i);
        vec2 way = heading(index, wind_direction);
        vec2 wave = wave_at(index, rest_position.xz, wind_direction);
        world_position += wave.xyx * (vec3(way.x * swing(), 1.0, way.y * swing()) * amplitude(index));
        sum += lean(index, wave, wind_direction);
        longer = i < 5 ? sum : longer;
    }
    my_shorter = vec4(sum - longer, 1.0) * (normal.y / length(vec3(0.0, 1.0, 0.0) - sum));
    my_pinch = vec2(longer.y, clamp(sum.y * BREAKING, 0.0, 1.0));
    normal = normalize(normal - sum * normal.y);
    crest += my_pinch.y;
    reach = height * sqrt(1.0 + swing() * swing());
}

// The vertices' share of the seven shorter waves is replaced by their true value here. They fade
// out, in two groups, as they grow too short for the pixel.
void surface(vec3 rest_position, vec3 wind_direction, vec3 view_direction, float pixel_size,
             float front_facing, vec4 my_shorter, vec2 my_pinch, inout vec3 normal, inout float crest) {
    float blur = pixel_size / (abs(view_direction.y) + 0.03);
    vec3 sum = vec3(0.0);
    for (int i = 11; i >= 5; i--) {
        sum += lean(float(i), wave_at(float(i), rest_position.xz, wind_direction), wind_direction);
        if (i == 8 || i == 5) {
            sum *= clamp(1.5 - blur * (0.6 * wavenumber(float(i) + 1.5)), 0.0, 1.0);
        }
    }
    normal = normalize(normal + (my_shorter.xyz - sum * my_shorter.w) * (2.0 * front_facing - 1.0));
    crest = clamp(crest + clamp((my_pinch.x + sum.y) * BREAKING, 0.0, 1.0) - my_pinch.y, 0.0, 1.0);
}
