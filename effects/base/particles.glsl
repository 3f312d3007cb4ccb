// Where a particle is, in closed form from its number. Lengths are metres, with Y up.
//
// A target calls limn_place_particle(), and supplies `vec4 limn_emitter_row(float row)`: all that
// is known of the emitter, as src/scene/emitter_table.h lays it out.
// The CPU runs this file too (src/effect/kernel.h),
// so a function returns only at its end, and a loop jumps only by `if (...) break;`.

const float ROW_NUMBERS = 0.0;
const float ROW_LIFE = 1.0;
const float ROW_EXTENT = 2.0;
const float ROW_AIM = 3.0;
const float ROW_GRAVITY = 4.0;
const float ROW_WIND = 5.0;
const float ROW_DOWNWIND = 6.0;
const float ROW_BIRTH = 7.0;
const float ROW_LOOK = 8.0;
const float ROW_GROUND = 9.0;
const float ROW_RAMPS = 10.0;
const float ROW_HISTORY = 11.0;
const float ROW_GUSTS = 12.0;

const float SHAPE_SPHERE = 1.0;
const float SHAPE_DISC = 2.0;
const float SHAPE_RING = 3.0;
const float SHAPE_BOX = 4.0;
const float GROUND_DIE = 1.0;
const float GROUND_BOUNCE = 2.0;

const float WIND_LAG = 0.3; // seconds that a particle takes to pick up the wind
const float PRIME = 1021.0;

// The remainder of one whole number by another. The half keeps rounding away from the edges,
// even with a GPU's rough division, for as long as n is under 2.7 million.
float limn_wrap_whole(float n, float period) {
    return n - floor((n + 0.5) / period) * period;
}

// Three whole numbers below 1021 that stand for a particle. They come from rounds of a Feistel
// network on numbers that a float holds exactly, so every device gets the same bits, and no two
// of a million particles get the same three.
vec3 limn_particle_hash(float index) {
    vec4 numbers = limn_emitter_row(ROW_NUMBERS);
    float number = numbers.x + index;
    if (index >= numbers.y) {
        number = limn_wrap_whole(index - numbers.y, numbers.z);
    }
    number += numbers.w;
    float high = floor((number + 0.5) / PRIME);
    float low = number - high * PRIME;
    float a = limn_wrap_whole(low * (low + 431.0) + high, PRIME);
    float b = limn_wrap_whole(a * (a + 157.0) + low, PRIME);
    float c = limn_wrap_whole(b * (b + 113.0) + a, PRIME);
    float d = limn_wrap_whole(c * (c + 617.0) + b, PRIME);
    return vec3(b, c, d) / 4096.0;
}

// Four numbers from 0 to 1. Each set of odd weights below 4096 gives another four.
vec4 limn_particle_dice(vec3 hash, vec4 x, vec4 y, vec4 z) {
    return fract(hash.x * x + hash.y * y + hash.z * z);
}

// Finds a value among keys in order, which are `width` rows each. `list` is their first row and
// their count. Returns the rows of the keys on either side, and the share of the way between.
vec3 limn_find_keys(vec2 list, float width, float value) {
    vec3 found = vec3(list.x, list.x, 0.0);
    if (list.y > 1.0) {
        float span = list.y - 1.0;
        for (int halving = 0; halving < 9; halving++) {
            if (span <= 1.0) break;
            float leap = floor(span * 0.5);
            float probe = found.x + leap * width;
            found.x = limn_emitter_row(probe).x <= value ? probe : found.x;
            span -= leap;
        }
        found.y = found.x + width;
        float from = limn_emitter_row(found.x).x;
        found.z = clamp((value - from) / max(limn_emitter_row(found.y).x - from, 0.000001), 0.0, 1.0);
    }
    return found;
}

// One row of the keys that were found, blended.
vec4 limn_blend_keys(vec3 found, float row) {
    return mix(limn_emitter_row(found.x + row), limn_emitter_row(found.y + row), found.z);
}

vec3 limn_direction_or(vec3 way, vec3 otherwise) {
    float squared = dot(way, way);
    return squared > 0.000000000001 ? way * inversesqrt(squared) : otherwise;
}

// A unit vector at a right angle to another.
vec3 limn_square_to(vec3 axis) {
    vec3 other = abs(axis.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    return normalize(other - axis * dot(other, axis));
}

// A unit vector leant over until its tip has dropped by 0 to 2, `turn` of the way round itself.
vec3 limn_lean_over(vec3 axis, float drop, float turn) {
    vec3 aside = limn_square_to(axis);
    vec2 around = vec2(cos(LIMN_TAU * turn), sin(LIMN_TAU * turn)) * sqrt(abs(drop * (2.0 - drop)));
    return axis * (1.0 - drop) + aside * around.x + cross(axis, aside) * around.y;
}

// Where a particle starts and how fast, in its emitter's axes. `pace` scales its speed.
void limn_launch(vec3 hash, float pace, out vec3 position, out vec3 velocity) {
    vec4 birth = limn_emitter_row(ROW_BIRTH);
    vec4 extent = limn_emitter_row(ROW_EXTENT);
    vec4 aim = limn_emitter_row(ROW_AIM);
    vec2 stray = limn_particle_dice(hash, vec4(1187.0, 2903.0, 1.0, 1.0), vec4(3301.0, 761.0, 1.0, 1.0), vec4(2459.0, 1637.0, 1.0, 1.0)).xy;
    vec3 ahead = limn_direction_or(aim.xyz, vec3(0.0, 1.0, 0.0));
    float sine = sin(radians(0.5 * aim.w));
    velocity = limn_lean_over(ahead, 2.0 * sine * sine * stray.x, stray.y) * (length(aim.xyz) * pace);
    position = vec3(0.0);
    if (birth.x > 0.0 || birth.y != 0.0) {
        vec4 where = limn_particle_dice(hash, vec4(2531.0, 1049.0, 3571.0, 1.0), vec4(1693.0, 2819.0, 587.0, 1.0), vec4(3187.0, 1871.0, 2339.0, 1.0));
        bool level = birth.x == SHAPE_DISC || birth.x == SHAPE_RING;
        vec3 away = limn_lean_over(vec3(0.0, 1.0, 0.0), level ? 1.0 : 2.0 * where.x, where.y);
        if (birth.x == SHAPE_SPHERE) {
            position = away * (extent.w * pow(where.z, 1.0 / 3.0));
        }
        if (level) {
            position = away * (extent.w * (birth.x == SHAPE_DISC ? sqrt(where.z) : 1.0));
        }
        if (birth.x == SHAPE_BOX) {
            position = (where.xyz - 0.5) * extent.xyz;
            away = limn_direction_or(position, away);
        }
        velocity += away * (birth.y * pace);
    }
}

// Solves dv/dt = gravity - drag v. Returns how far a speed of 1 has carried a particle, and how
// far a gravity of 1 has.
vec2 limn_coast(float drag, float seconds) {
    vec2 moved = vec2(seconds, 0.5 * seconds * seconds);
    if (drag > 0.0) {
        // Under a light drag the exact form is lost in rounding, and a series takes its place.
        float x = drag * seconds;
        float fallen = moved.y * (1.0 - x * (1.0 / 3.0 - x * (1.0 / 12.0 - x * (1.0 / 60.0 - x * (1.0 / 360.0)))));
        float coasted = (1.0 - exp(-x)) / drag;
        moved = x < 0.25 ? vec2(seconds - drag * fallen, fallen) : vec2(coasted, (seconds - coasted) / drag);
    }
    return moved;
}

// A toss is a height over the ground, an upward speed, an upward gravity and a drag.
// Returns the height and the upward speed after some seconds.
vec2 limn_toss_at(vec4 toss, float seconds) {
    vec2 moved = limn_coast(toss.w, seconds);
    return vec2(toss.x + dot(toss.yz, moved), toss.y + (toss.z - toss.w * toss.y) * moved.x);
}

// When a toss that gravity pulls upward stops sinking; `life` for any other.
float limn_toss_turn(vec4 toss, float life) {
    float turn = life;
    if (toss.z > 0.0 && toss.y < 0.0) {
        float unslowed = -toss.y / toss.z;
        turn = min(life, toss.w * unslowed < 0.001 ? unslowed : log(1.0 + toss.w * unslowed) / toss.w);
    }
    return turn;
}

// When a toss meets the ground, given a later time at which it would be under it.
float limn_toss_landing(vec4 toss, float under) {
    float over = 0.0;
    float span = under;
    for (int halving = 0; halving < 12; halving++) {
        span *= 0.5;
        over += limn_toss_at(toss, over + span).x >= 0.0 ? span : 0.0;
    }
    vec2 last = limn_toss_at(toss, over + span);
    return over + span - clamp(last.x / min(last.y, -0.000001), 0.0, span);
}

// The hops after a landing, each shorter than the last by the same share. Returns the height and
// the upward speed; then the seconds of level flight that friction has left, and their pace.
vec4 limn_bounce(vec4 toss, float impact, float seconds) {
    vec4 ground = limn_emitter_row(ROW_GROUND);
    float bounce = clamp(ground.z, 0.001, 0.99);
    float slide = max(1.0 - ground.w, 0.000001);
    float rebound = -impact * bounce;
    vec4 result = vec4(limn_toss_at(vec4(0.0, rebound, toss.zw), seconds), slide * seconds, slide);
    if (toss.z < 0.0) {
        float first = max(-2.0 * rebound / toss.z, 0.000001);
        float left = 1.0 - seconds * (1.0 - bounce) / first;
        float hops = left > 0.0 ? floor(log(left) / log(bounce)) : 1000.0;
        float lively = pow(bounce, hops);
        float sliding = pow(slide, hops);
        float within = seconds - first * (1.0 - lively) / (1.0 - bounce);
        vec2 hop = limn_toss_at(vec4(0.0, rebound * lively, toss.z, 0.0), within);
        float travelled = first * (1.0 - lively * sliding) / (1.0 - bounce * slide) + sliding * within;
        result = vec4(left > 0.0 ? hop : vec2(0.0), slide * travelled, slide * sliding);
    }
    return result;
}

// A different slow wave on each axis, growing from nothing at birth.
void limn_wander(vec3 hash, float scale, float seconds, inout vec3 position, inout vec3 velocity) {
    vec4 birth = limn_emitter_row(ROW_BIRTH);
    if (birth.z > 0.0) {
        vec3 phase = limn_particle_dice(hash, vec4(733.0, 3779.0, 2111.0, 1.0), vec4(2687.0, 1291.0, 3463.0, 1.0), vec4(1523.0, 2957.0, 887.0, 1.0)).xyz;
        vec3 haste = limn_particle_dice(hash, vec4(3119.0, 1429.0, 2741.0, 1.0), vec4(919.0, 3643.0, 1789.0, 1.0), vec4(2213.0, 673.0, 3833.0, 1.0)).xyz;
        vec3 growth = (haste + 0.5) * (birth.w * LIMN_TAU * 0.5);
        vec3 grown = 1.0 - exp(growth * -seconds);
        vec3 wave = LIMN_TAU * phase + growth * (2.0 * seconds);
        vec3 swing = sin(wave) * (birth.z * scale);
        position += grown * swing;
        velocity += growth * (grown * cos(wave) * (2.0 * birth.z * scale) + (1.0 - grown) * swing);
    }
}

// A gust swells and dies as sin^2; this is the area under that, up to a share of its life.
float limn_gust_blown(float spent) {
    float turns = clamp(spent, 0.0, 1.0);
    return 0.5 * (turns - sin(LIMN_TAU * turns) / LIMN_TAU);
}

// The wind's work on a particle that was born `age` seconds ago, over its first `seconds`.
void limn_blow(float age, float seconds, inout vec3 position, inout vec3 velocity) {
    vec4 air = limn_emitter_row(ROW_WIND);
    if (dot(air.xyz, air.xyz) > 0.0) {
        float caught = 1.0 - exp(seconds * (-1.0 / WIND_LAG));
        position += air.xyz * (seconds - WIND_LAG * caught);
        velocity += air.xyz * caught;
    }
    vec4 gusts = limn_emitter_row(ROW_GUSTS);
    vec3 downwind = limn_emitter_row(ROW_DOWNWIND).xyz;
    vec3 unblown = position;
    for (int gust = 0; gust < 32; gust++) {
        if (float(gust) >= gusts.y) break;
        vec4 place = limn_emitter_row(gusts.x + 2.0 * float(gust));
        vec4 force = limn_emitter_row(gusts.x + 2.0 * float(gust) + 1.0);
        vec3 away = (unblown - place.xyz) / place.w;
        float inside = max(1.0 - dot(away, away), 0.0);
        float blown = limn_gust_blown(force.x - (age - seconds) / force.y) - limn_gust_blown(force.x - age / force.y);
        position += (downwind + 2.0 * away) * (inside * inside * blown * (air.w * force.y * force.z));
    }
}

// Takes a particle from its birth through its first `seconds`. False if the ground has ended it.
// `origin` is the height of its emitter, and `scale` the size.
bool limn_fly(vec3 hash, float age, float life, float seconds, float origin, float scale, inout vec3 position, inout vec3 velocity) {
    vec4 gravity = limn_emitter_row(ROW_GRAVITY);
    vec4 ground = limn_emitter_row(ROW_GROUND);
    vec3 pull = gravity.xyz * scale;
    float height = limn_emitter_row(ROW_DOWNWIND).w > 0.0 ? origin + ground.y * scale : ground.y;
    bool alive = true;
    vec4 flight = vec4(0.0, 0.0, seconds, 1.0);
    if (ground.x > 0.0) {
        vec4 toss = vec4(max(position.y - height, 0.0), velocity.y, pull.y, gravity.w);
        float turn = limn_toss_turn(toss, life);
        flight.xy = limn_toss_at(toss, seconds);
        if (ground.x == GROUND_DIE) {
            alive = limn_toss_at(toss, min(age, turn)).x >= 0.0;
        }
        if (ground.x == GROUND_BOUNCE && limn_toss_at(toss, min(seconds, turn)).x < 0.0) {
            float landing = limn_toss_landing(toss, turn);
            flight = limn_bounce(toss, limn_toss_at(toss, landing).y, max(seconds - landing, 0.0));
            flight.z += landing;
        }
    }
    vec2 moved = limn_coast(gravity.w, flight.z);
    position += velocity * moved.x + pull * moved.y;
    velocity += (pull - gravity.w * velocity) * moved.x;
    vec2 thrown = vec2(position.y, velocity.y);
    limn_wander(hash, scale, flight.z, position, velocity);
    limn_blow(age, flight.z, position, velocity);
    if (ground.x > 0.0) {
        // The air lifts or lowers it by no more than its height, so that it lands where it bounces.
        float rise = max(flight.x, 0.0);
        float lift = position.y - thrown.x;
        position.y = height + rise + clamp(lift, -rise, rise);
        velocity = vec3(velocity.x, abs(lift) < rise ? velocity.y - thrown.y : 0.0, velocity.z) * flight.w;
        velocity.y += flight.y;
    }
    return alive;
}

// One of an emitter's particles, counted from its oldest. False if it is not alive.
// `axes` and `position` place its mesh. `state` is its roll, the share of its life that has gone,
// and its seed. With `along` from 0 to 1 in place of -1, it is instead that point of its trail,
// whose Y axis points the way it was going and is as long as the trail is wide.
bool limn_place_particle(float index, float along, out mat3 axes, out vec3 position, out vec4 color, out vec3 state) {
    vec3 hash = limn_particle_hash(index);
    vec4 lot = limn_particle_dice(hash, vec4(1571.0, 2393.0, 3259.0, 827.0), vec4(2551.0, 971.0, 1907.0, 3511.0), vec4(3407.0, 1777.0, 691.0, 2267.0));
    vec4 lives = limn_emitter_row(ROW_LIFE);
    vec3 varied = 1.0 + lives.yzw * (2.0 * lot.yzw - 1.0);
    float life = lives.x * varied.x;

    // Particle n is born as the count of births passes some point between n and n + 1.
    vec4 history = limn_emitter_row(ROW_HISTORY);
    float count = index + lot.x;
    float age = -limn_blend_keys(limn_find_keys(history.xy, 1.0, count), 0.0).y;
    bool born = count >= limn_emitter_row(history.x).x && count <= limn_emitter_row(history.x + history.y - 1.0).x;

    // It leaves from where the emitter was then.
    vec3 velocity;
    limn_launch(hash, varied.y, position, velocity);
    vec3 pose = limn_find_keys(history.zw, 4.0, -age);
    float scale = limn_blend_keys(pose, 0.0).y;
    vec4 x = limn_blend_keys(pose, 1.0);
    vec4 y = limn_blend_keys(pose, 2.0);
    vec4 z = limn_blend_keys(pose, 3.0);
    position = vec3(x.w + dot(x.xyz, position), y.w + dot(y.xyz, position), z.w + dot(z.xyz, position));
    velocity = vec3(dot(x.xyz, velocity), dot(y.xyz, velocity), dot(z.xyz, velocity));
    vec4 look = limn_emitter_row(ROW_LOOK);
    float seconds = age - max(along, 0.0) * min(look.w, age);
    bool aloft = limn_fly(hash, age, life, seconds, y.w, scale, position, velocity);

    float spent = age / life;
    vec4 ramps = limn_emitter_row(ROW_RAMPS);
    float size = limn_blend_keys(limn_find_keys(ramps.xy, 1.0, spent), 0.0).y * varied.z * scale;
    color = limn_blend_keys(limn_find_keys(ramps.zw, 2.0, spent), 1.0);
    float stretch = look.z;
    float roll = 0.0;
    if (along >= 0.0) {
        size *= 1.0 - along;
        stretch = 0.0;
    }
    if (along < 0.0 && look.x + abs(look.y) > 0.0) {
        vec2 turning = limn_particle_dice(hash, vec4(1997.0, 3691.0, 1.0, 1.0), vec4(3041.0, 1361.0, 1.0, 1.0), vec4(1103.0, 2609.0, 1.0, 1.0)).xy;
        roll = radians(dot(2.0 * turning - 1.0, vec2(look.x, look.y * age)));
    }
    axes = mat3(vec3(size, 0.0, 0.0), vec3(0.0, size, 0.0), vec3(0.0, 0.0, size));
    if (stretch > 0.0 || along >= 0.0) {
        vec3 ahead = limn_direction_or(velocity, vec3(0.0, 1.0, 0.0));
        vec3 aside = limn_square_to(ahead) * size;
        axes = mat3(aside, ahead * size + velocity * stretch, cross(aside, ahead));
    }
    state = vec3(roll, spent, (hash.y + hash.z / PRIME) * (4096.0 / PRIME));
    return born && aloft && age < life;
}
