// Moves the particles of an exported scene. Exported by limn.
// You may use and change this file with no conditions.
shader_type particles;
render_mode disable_velocity;

// A variation is the share by which each particle's value may be more or less.
group_uniforms birth;
uniform int shape : hint_enum("Point", "Sphere", "Disc", "Ring", "Box");
uniform float radius;
uniform vec3 area; // of a box
uniform float life; // seconds; the node's lifetime must cover the longest
uniform float life_variation : hint_range(0.0, 1.0);
uniform vec3 velocity;
uniform float speed_variation : hint_range(0.0, 1.0);
uniform float spread : hint_range(0.0, 180.0); // degrees
uniform float outward; // speed away from the centre

group_uniforms flight;
uniform vec3 gravity;
uniform float drag; // a second
uniform vec3 wind; // the speed that the air gives a particle
uniform float turbulence; // metres
uniform float turbulence_rate; // a second

group_uniforms look;
uniform float angle; // degrees of roll either way
uniform float spin; // degrees a second either way
uniform float stretch; // seconds of travel that lengthen it
uniform float size_variation : hint_range(0.0, 1.0);
// Values over a life from 0 to 1. Colours are linear.
uniform int size_count;
uniform float size_times[16];
uniform vec4 size_values[16];
uniform int color_count;
uniform float color_times[16];
uniform vec4 color_values[16];

const float WIND_LAG = 0.3;

// Three numbers from 0 to 1.
vec3 random(float seed, uint which) {
    uvec3 v = uvec3(uint(seed * 16777216.0), which, 7u) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> 16u;
    }
    return vec3(v >> 8u) / 16777216.0;
}

vec3 direction_or(vec3 v, vec3 otherwise) {
    return length(v) > 0.000001 ? normalize(v) : otherwise;
}

vec3 across(vec3 axis) {
    return normalize(cross(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
}

vec3 lean(vec3 axis, float cosine, float turn) {
    vec3 aside = across(axis) * cos(TAU * turn) + cross(axis, across(axis)) * sin(TAU * turn);
    return axis * cosine + aside * sqrt(max(1.0 - cosine * cosine, 0.0));
}

float ramp_share(float spent, float from, float to) {
    return clamp((spent - from) / max(to - from, 0.000001), 0.0, 1.0);
}

// A particle keeps only its birth: USERDATA1 is its place and age, USERDATA2 its seed and scale.
void start() {
    float seed = random(float((NUMBER + RANDOM_SEED) % 16777216u) / 16777216.0, 0u).x;
    vec3 where = random(seed, 1u), how = random(seed, 2u), up = vec3(0.0, 1.0, 0.0);
    vec3 any_way = lean(up, where.x * 2.0 - 1.0, where.y);
    vec3 place = shape == 0   ? vec3(0.0)
                 : shape == 1 ? any_way * radius * pow(where.z, 1.0 / 3.0)
                 : shape == 4 ? (where - 0.5) * area
                              : lean(up, 0.0, where.x) * radius * (shape == 2 ? sqrt(where.y) : 1.0);
    vec3 speed = lean(direction_or(velocity, up), mix(1.0, cos(radians(spread)), how.x), how.y) * length(velocity);
    speed = (speed + direction_or(place, any_way) * outward) * (1.0 + speed_variation * (how.z * 2.0 - 1.0));
    VELOCITY = (EMISSION_TRANSFORM * vec4(speed, 0.0)).xyz;
    USERDATA1 = vec4((EMISSION_TRANSFORM * vec4(place, 1.0)).xyz, 0.0);
    USERDATA2 = vec4(seed, length(EMISSION_TRANSFORM[0].xyz), 0.0, 0.0);
}

void process() {
    USERDATA1.w += DELTA;
    float age = USERDATA1.w, seed = USERDATA2.x, scale = USERDATA2.y;
    vec3 varied = random(seed, 3u) * 2.0 - 1.0;
    float spent = age / (life * (1.0 + life_variation * varied.x));

    float slowed = drag * age;
    float coasted = slowed < 0.01 ? age : (1.0 - exp(-slowed)) / drag;
    float fallen = slowed < 0.01 ? age * age / 2.0 : (age - coasted) / drag;
    float caught = 1.0 - exp(-age / WIND_LAG);
    vec3 growth = turbulence_rate * PI * (0.5 + random(seed, 4u));
    vec3 grown = 1.0 - exp(-growth * age), wave = TAU * random(seed, 5u) + 2.0 * growth * age;
    vec3 place = USERDATA1.xyz + VELOCITY * coasted + wind * (age - WIND_LAG * caught) +
                 scale * (gravity * fallen + turbulence * grown * sin(wave));
    vec3 speed = VELOCITY * exp(-slowed) + wind * caught +
                 scale * (gravity * coasted + turbulence * growth * (2.0 * grown * cos(wave) + (1.0 - grown) * sin(wave)));

    float size = size_values[0].x;
    for (int i = 1; i < size_count; i++) {
        size = mix(size, size_values[i].x, ramp_share(spent, size_times[i - 1], size_times[i]));
    }
    COLOR = color_values[0];
    for (int i = 1; i < color_count; i++) {
        COLOR = mix(COLOR, color_values[i], ramp_share(spent, color_times[i - 1], color_times[i]));
    }
    size *= scale * (1.0 + size_variation * varied.y);
    vec3 ahead = stretch > 0.0 ? direction_or(speed, vec3(0.0, 1.0, 0.0)) : vec3(0.0, 1.0, 0.0);
    TRANSFORM = mat4(vec4(across(ahead) * size, 0.0), vec4(ahead * size + speed * stretch, 0.0),
                     vec4(cross(across(ahead), ahead) * size, 0.0), vec4(place, 1.0));
    float roll = radians(angle * varied.z + spin * (random(seed, 6u).x * 2.0 - 1.0) * age);
    CUSTOM = vec4(roll, spent, seed, -1.0); // w tells the material that z is a seed
    if (spent >= 1.0) {
        ACTIVE = false;
    }
}
