// Moves the particles of an exported scene. Exported by limn.
// You may use and change this file with no conditions.
shader_type particles;
render_mode disable_velocity;

// A steady emitter follows its node: its rate is the count divided by the node's lifetime.
// A timed one needs an explosiveness of 1, and the node's restart() plays it again.
group_uniforms timing;
uniform bool timed;
uniform int count; // the node's amount is this times (1 + trail segments)
uniform float rate; // births a second
uniform float delay; // seconds before the first birth
uniform int burst; // births at the start
uniform float duration; // seconds of births at the rate; negative is for ever
uniform int seed : hint_range(0, 1042440);

// A variation is the share by which each particle's value may be more or less.
group_uniforms launch;
uniform int shape : hint_enum("Point", "Sphere", "Disc", "Ring", "Box");
uniform float radius;
uniform vec3 area; // of a box
uniform float life; // seconds; the node's lifetime must cover the longest
uniform float life_variation : hint_range(0.0, 1.0);
uniform vec3 velocity;
uniform float speed_variation : hint_range(0.0, 1.0);
uniform float spread : hint_range(0.0, 180.0); // degrees
uniform float outward; // speed away from the centre

group_uniforms motion;
uniform vec3 gravity;
uniform float drag; // a second
uniform vec3 wind; // the speed that the air gives a particle, unless the game sets limn_air
uniform float wind_share; // how much of limn_air and the gusts it takes
uniform float turbulence; // metres
uniform float turbulence_rate; // a second
uniform int ground : hint_enum("None", "Die", "Bounce");
uniform float ground_height;
uniform bool ground_follows; // the height is from the emitter, not the world's origin
uniform float bounce : hint_range(0.0, 1.0);
uniform float friction : hint_range(0.0, 1.0);

group_uniforms appearance;
uniform float angle; // degrees of roll either way
uniform float spin; // degrees a second either way
uniform float stretch; // seconds of travel that lengthen it
uniform float trail; // seconds of flight that its ribbon covers
uniform float trail_width; // for a particle of size 1
uniform int trail_segments;
uniform float size_variation : hint_range(0.0, 1.0);
// Values over a life from 0 to 1. Colours are linear.
uniform int size_count;
uniform float size_times[16];
uniform float size_values[16];
uniform int color_count;
uniform float color_times[16];
uniform vec4 color_values[16];

group_uniforms weather;
uniform vec4 limn_air; // the wind's velocity, with w at 1
uniform vec3 limn_downwind;
// Two rows for each gust: its position and radius; then its age from 0 to 1 and beyond, duration and strength.
uniform int limn_gust_count;
uniform vec4 limn_gust_rows[16];

const float GUST_SPEED = 2.0; // metres a second, at a strength of 1
const float NUMBERS = 1042441.0; // after which the particles repeat

// What the motion below is told, as rows of an emitter that has just one particle. The columns of
// `birth` are three rows of its emitter's pose; then its number, the seconds since its turn began,
// and how much of a whole turn it has.
vec4 limn_emitter_row(float row, mat4 birth, vec3 mean_air) {
    int i = int(row);
    if (i >= 70) {
        return limn_gust_rows[i - 70];
    }
    if (i >= 35) {
        return i % 2 == 1 ? vec4(color_times[(i - 35) / 2]) : color_values[(i - 35) / 2];
    }
    if (i >= 19) {
        return vec4(size_times[i - 19], size_values[i - 19], 0.0, 0.0);
    }
    float turn = birth[3].x < float(burst) ? 0.0 : 1.0 / max(rate, 0.000001);
    vec3 squares = birth[0].xyz * birth[0].xyz + birth[1].xyz * birth[1].xyz + birth[2].xyz * birth[2].xyz;
    vec4 rows[19] = {
        vec4(birth[3].x, 1.0, 1.0, float(seed)),
        vec4(life, life_variation, speed_variation, size_variation),
        vec4(area, radius),
        vec4(velocity, spread),
        vec4(gravity, drag),
        vec4(mean_air, wind_share * GUST_SPEED),
        vec4(limn_downwind, float(ground_follows)),
        vec4(float(shape), outward, turbulence, turbulence_rate),
        vec4(angle, spin, stretch, trail),
        vec4(float(ground), ground_height, bounce, friction),
        vec4(19.0, float(size_count), 35.0, float(color_count)), // where the ramps are
        vec4(13.0, 2.0, 15.0, 1.0), // where the births and the pose are
        vec4(70.0, float(limn_gust_count), 0.0, 0.0), // where the gusts are
        vec4(0.0, -birth[3].y, 0.0, 0.0),
        vec4(birth[3].z, birth[3].z * turn - birth[3].y, 0.0, 0.0),
        vec4(0.0, sqrt(max(squares.x, max(squares.y, squares.z))), 0.0, 0.0),
        birth[0], birth[1], birth[2]
    };
    return rows[i];
}

@insert vertex_functions
const float UNBORN = 0.0;
const float BORN = 1.0;
const float LEFT_OUT = 2.0;

// A slot keeps its emitter's pose in USERDATA1 to 3. USERDATA4 is its particle's number, the seconds
// since that one's turn began, whether it is born, and which segment of the trail it is, if any.
// USERDATA5 is where the emitter was in the last frame, and how long that frame was.
// USERDATA6 is the mean of the air's velocity since the birth, and over how many seconds. The motion
// takes that as a steady wind, so a particle has drifted by the wind's integral, and never jumps.
void start() {
    uint parts = uint(trail_segments + 1);
    float part = float(INDEX % parts), number = float(INDEX / parts);
    float turn = 1.0 / max(rate, 0.000001);
    bool is_fresh = CUSTOM.w >= 0.0;
    if (is_fresh) {
        USERDATA5 = vec4(EMISSION_TRANSFORM[3].xyz, 1.0);
    }
    if (!timed) {
        // NUMBER is a cycle ahead in the frame that ends one, so a slot counts the cycles itself.
        float seconds = part / float(parts) * turn - delay;
        float cycles = max(ceil((USERDATA4.y - seconds) / LIFETIME - 0.01), 1.0);
        number = is_fresh ? number : USERDATA4.x + cycles * float(count);
        USERDATA4 = vec4(number - floor((number + 0.5) / NUMBERS) * NUMBERS, seconds, UNBORN, part);
    } else if (is_fresh) {
        USERDATA4 = vec4(number, -delay - max(number - float(burst), 0.0) * turn, UNBORN, part);
    }
}

void process() {
    vec4 slot = USERDATA4;
    slot.y += DELTA;
    float at_once = float(burst), stride = float(count);
    float total = at_once + rate * (duration < 0.0 ? 1e20 : duration);
    while (timed && slot.x + stride < total) {
        float wait = (stride + min(slot.x - at_once, 0.0)) / rate;
        if (slot.y < wait) {
            break;
        }
        slot.xyz = vec3(slot.x + stride, slot.y - wait, UNBORN);
        slot.x -= duration < 0.0 && slot.x > at_once + NUMBERS ? NUMBERS : 0.0;
    }
    if (slot.z == UNBORN) {
        mat4 pose = transpose(EMISSION_TRANSFORM);
        USERDATA1 = pose[0];
        USERDATA2 = pose[1];
        USERDATA3 = pose[2];
        USERDATA6 = vec4(0.0);
    }
    vec3 air = mix(wind, limn_air.xyz * wind_share, limn_air.w);
    USERDATA6.w += DELTA;
    USERDATA6.xyz = mix(USERDATA6.xyz, air, USERDATA6.w > 0.0 ? DELTA / USERDATA6.w : 1.0);

    mat4 birth = mat4(USERDATA1, USERDATA2, USERDATA3, vec4(slot.xy, min(total - slot.x, 1.0), 0.0));
    float segments = float(trail_segments);
    mat3 axes;
    vec3 place, state;
    vec4 color;
    bool alive = limn_place_particle(0.0, slot.w > 0.0 ? (slot.w - 1.0) / segments : -1.0, axes, place, color, state, birth, USERDATA6.xyz);
    if (alive && state.y >= 0.0 && slot.z == UNBORN) {
        slot.z = fract(state.z) < AMOUNT_RATIO ? BORN : LEFT_OUT;
        // It was born during the frame, so it leaves from along the emitter's way.
        float share = min(state.y * life / max(RESTART ? USERDATA5.w : DELTA, 0.000001), 1.0);
        vec3 back = (USERDATA5.xyz - EMISSION_TRANSFORM[3].xyz) * share;
        place += back;
        USERDATA1.w += back.x;
        USERDATA2.w += back.y;
        USERDATA3.w += back.z;
        birth = mat4(USERDATA1, USERDATA2, USERDATA3, birth[3]);
    }
    USERDATA4 = slot;
    USERDATA5 = vec4(EMISSION_TRANSFORM[3].xyz, DELTA);
    COLOR = color;
    CUSTOM = vec4(state, -1.0); // w tells the material that z is a seed
    if (!alive || slot.z != BORN) {
        TRANSFORM = mat4(vec4(0.0), vec4(0.0), vec4(0.0), EMISSION_TRANSFORM[3]);
        COLOR = vec4(0.0);
        CUSTOM = vec4(0.0, 0.0, 0.0, -1.0);
    } else if (slot.w == 0.0) {
        TRANSFORM = mat4(vec4(axes[0], 0.0), vec4(axes[1], 0.0), vec4(axes[2], 0.0), vec4(place, 1.0));
    } else {
        // The material makes a segment from the heading at each of its ends, and the way between.
        vec3 heading = axes[1] * trail_width, end;
        limn_place_particle(0.0, slot.w / segments, axes, end, color, state, birth, USERDATA6.xyz);
        TRANSFORM = mat4(vec4(heading, 0.0), vec4(axes[1] * trail_width, 0.0), vec4(end - place, 0.0), vec4(place, 1.0));
        CUSTOM = vec4(slot.w - 1.0, state.yz, -1.0 - segments);
    }
}
