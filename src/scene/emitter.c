/* Each particle's place, in closed form from its number and age.
 *
 * Particle n is born at some moment within the n'th interval of 1 / rate seconds, and draws its
 * random numbers from n. In a loop a whole number of them are born, and n wraps.
 *
 * Particles are worked out in batches, a step at a time, in loops with no calls or branches that a
 * compiler turns into vector code. */
#include "scene/emitter.h"

#include "scene/motion.h"

#define WIND_LAG 0.3F    /* seconds that a particle takes to pick up the wind */
#define GUST_SPEED 2.0F  /* metres a second, at the height of a gust of strength 1 */
#define LEAST_DRAG 1e-5  /* any less is lost in rounding */
#define POSE_RATE 2048.0 /* a second: more births than this share a moving emitter's poses */

enum { BATCH = 64 };

/* What each of a particle's random numbers decides. */
enum {
    BIRTH,
    LIFE,
    SPEED,
    SIZE,
    ANGLE,
    SPIN,
    SEED,
    SPREAD,
    SPREAD_TURN,
    PLACE,
    WANDER = PLACE + 3,
    WANDER_RATE = WANDER + 3
};

/* What all of an emitter's particles share at one time, in the scene's terms. */
typedef struct flight {
    const limn_particles *desc;
    const limn_placement *placement;
    double time, loop, rate;
    mat4s from_metres;
    mat4s emitter; /* the scene from the emitter's metres, now */
    vec3s wind, downwind;
    size_t gust_count;
    limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS];
} flight;

/* One number for each particle of a batch. */
typedef float column[BATCH];

typedef struct batch {
    int count;
    int64_t numbers[BATCH];
    uint64_t seeds[BATCH];
    column age;   /* seconds */
    column spent; /* the share of its life that has gone */
    column scale; /* the object's, when it was born */
    column position[3], velocity[3];
} batch;

static inline vec3s get(column *vectors, int i) {
    return limn_xyz(vectors[0][i], vectors[1][i], vectors[2][i]);
}

static inline void put(column *vectors, int i, vec3s value) {
    vectors[0][i] = value.x;
    vectors[1][i] = value.y;
    vectors[2][i] = value.z;
}

/* Fills a column with random numbers from `low` to `high`. */
static void draw(const batch *some, int what, float low, float high, float *out) {
    for (int i = 0; i < some->count; i++)
        out[i] = low == high ? low : low + (high - low) * limn_random(some->seeds[i], what);
}

static void vary(const batch *some, int what, float value, float variation, float *out) {
    draw(some, what, value * (1 - variation), value * (1 + variation), out);
}

/* The sine of an angle of 0 turns or more, to within 2e-7. */
static inline float sine(float turns) {
    const float near = turns - (float)(int32_t)(turns + 0.5F);
    const float x = copysignf(0.25F - fabsf(0.25F - fabsf(near)), near) * (float)LIMN_TAU;
    const float s = x * x;
    return x * (1 - s * (1 / 6.0F) *
                        (1 - s * (1 / 20.0F) *
                                 (1 - s * (1 / 42.0F) *
                                          (1 - s * (1 / 72.0F) * (1 - s * (1 / 110.0F))))));
}

static inline float cosine(float turns) {
    return sine(turns + 0.25F);
}

/* Fills a column with 1 - exp(-rate * age): a series for a 64th of the time, doubled six times. */
static void approach(const batch *some, const float *rates, float *out) {
    for (int i = 0; i < some->count; i++)
        out[i] = glm_min(rates[i] * some->age[i], 32);
    for (int i = 0; i < some->count; i++) {
        const float x = out[i] / 64;
        float share = x * (1 - x / 2 * (1 - x * (1 / 3.0F) * (1 - x / 4)));
        for (int doubling = 0; doubling < 6; doubling++)
            share *= 2 - share;
        out[i] = share;
    }
}

/* limn_lean for a batch, whose turns are the random numbers `turn`. */
static void lean(const batch *some, vec3s unit, const float *cosines, int turn, column *out) {
    const vec3s x = limn_across(unit), y = glms_vec3_cross(unit, x);
    column turns;
    draw(some, turn, 0, 1, turns);
    for (int i = 0; i < some->count; i++) {
        const float aside = sqrtf(fabsf(1 - cosines[i] * cosines[i]));
        const vec3s leant =
            limn_step(glms_vec3_scale(unit, cosines[i]), x, aside * cosine(turns[i]));
        put(out, i, limn_step(leant, y, aside * sine(turns[i])));
    }
}

static void any_directions(const batch *some, column *out) {
    column cosines;
    draw(some, PLACE, 1, -1, cosines);
    lean(some, limn_xyz(0, 1, 0), cosines, PLACE + 1, out);
}

static void scale_vectors(column *vectors, const float *factors, int count) {
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < count; i++)
            vectors[axis][i] *= factors[i];
}

static void choose_birthplaces(const limn_particles *desc, batch *some) {
    column reach = {0};
    if (desc->shape == LIMN_EMIT_POINT || desc->shape == LIMN_EMIT_BOX) {
        for (int axis = 0; axis < 3; axis++) {
            const float half = desc->shape == LIMN_EMIT_BOX ? desc->area[axis] / 2 : 0;
            draw(some, PLACE + axis, -half, half, some->position[axis]);
        }
        return;
    }
    if (desc->shape == LIMN_EMIT_SPHERE) {
        any_directions(some, some->position);
        draw(some, PLACE + 2, 0, 1, reach);
        for (int i = 0; i < some->count; i++)
            reach[i] = desc->radius * powf(reach[i], 1 / 3.0F);
    } else {
        lean(some, limn_xyz(0, 1, 0), reach, PLACE, some->position);
        draw(some, PLACE + 1, desc->shape == LIMN_EMIT_RING ? 1 : 0, 1, reach);
        for (int i = 0; i < some->count; i++)
            reach[i] = desc->radius * sqrtf(reach[i]);
    }
    scale_vectors(some->position, reach, some->count);
}

static void choose_velocities(const limn_particles *desc, batch *some) {
    const vec3s aim = limn_v3(desc->velocity);
    column numbers;
    draw(some, SPREAD, 1, cosf(glm_rad(desc->spread)), numbers);
    lean(some, limn_unit(aim, limn_xyz(0, 1, 0)), numbers, SPREAD_TURN, some->velocity);
    vary(some, SPEED, glms_vec3_norm(aim), desc->speed_variation, numbers);
    scale_vectors(some->velocity, numbers, some->count);
    if (desc->outward == 0)
        return;
    column any[3];
    any_directions(some, any);
    vary(some, SPEED, desc->outward, desc->speed_variation, numbers);
    for (int i = 0; i < some->count; i++) {
        const vec3s away = limn_unit(get(some->position, i), get(any, i));
        put(some->velocity, i, limn_step(get(some->velocity, i), away, numbers[i]));
    }
}

/* Takes some of the batch from the emitter's metres to the scene. */
static void launch(const flight *all, mat4s emitter, batch *some, int first, int end) {
    const float scale = limn_largest_scale(&emitter) / all->from_metres.m00;
    for (int i = first; i < end; i++) {
        some->scale[i] = scale;
        put(some->position, i, limn_apply(&emitter, get(some->position, i), 1));
        put(some->velocity, i, limn_apply(&emitter, get(some->velocity, i), 0));
    }
}

static mat4s emitter_at(const flight *all, double time) {
    return glms_mat4_mul(limn_placement_peek(all->placement, time, all->loop), all->from_metres);
}

/* Each particle leaves from where the emitter was at its birth, or at that of its group's first. */
static void launch_on_the_move(const flight *all, batch *some) {
    const double group = floor(all->rate / POSE_RATE);
    for (int first = 0, end = 1; first < some->count; first = end++) {
        double time = all->time - some->age[first];
        if (group > 1) {
            const double start = floor((double)some->numbers[first] / group) * group;
            while (end < some->count && some->numbers[end] > some->numbers[end - 1] &&
                   (double)some->numbers[end] < start + group)
                end++;
            time = start / all->rate;
        }
        launch(all, emitter_at(all, time), some, first, end);
    }
}

/* Solves dv/dt = gravity - drag v. */
static void fall(const flight *all, batch *some) {
    const double drag = all->desc->drag, lag = 1 / fmax(drag, LEAST_DRAG);
    column coasted, fallen;
    for (int i = 0; i < some->count; i++) {
        coasted[i] = some->age[i];
        fallen[i] = some->age[i] * some->age[i] / 2;
    }
    for (int i = 0; drag > LEAST_DRAG && i < some->count; i++) {
        const double seconds = (1 - exp(-drag * some->age[i])) * lag;
        coasted[i] = seconds;
        fallen[i] = (some->age[i] - seconds) * lag;
    }
    const vec3s gravity = limn_apply(&all->from_metres, limn_v3(all->desc->gravity), 0);
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < some->count; i++) {
            const float pull = gravity.raw[axis] * some->scale[i], speed = some->velocity[axis][i];
            some->position[axis][i] += speed * coasted[i] + pull * fallen[i];
            some->velocity[axis][i] += (pull - (float)drag * speed) * coasted[i];
        }
    }
}

/* A different slow wave on each axis, growing from nothing at birth. */
static void wander(const flight *all, batch *some) {
    const float turbulence = all->desc->turbulence * all->from_metres.m00;
    for (int axis = 0; axis < 3; axis++) {
        column phase, growth, grown; /* a wave turns through twice its growth, in radians */
        draw(some, WANDER + axis, 0, 1, phase);
        vary(some, WANDER_RATE + axis, all->desc->turbulence_rate * GLM_PIf, 0.5F, growth);
        approach(some, growth, grown);
        for (int i = 0; i < some->count; i++) {
            const float turns = phase[i] + growth[i] * GLM_1_PIf * some->age[i];
            const float reach = turbulence * some->scale[i], wave = sine(turns);
            some->position[axis][i] += reach * grown[i] * wave;
            some->velocity[axis][i] +=
                reach * growth[i] * (2 * grown[i] * cosine(turns) + (1 - grown[i]) * wave);
        }
    }
}

/* A gust swells and dies as sin^2; this is the area under that, up to an age. */
static float gust_blown(float age) {
    const float turns = glm_clamp_zo(age);
    return (turns - sine(turns) / (float)LIMN_TAU) / 2;
}

static vec3s gusted(const flight *all, vec3s position, float age) {
    const float speed = GUST_SPEED * all->desc->wind * all->from_metres.m00;
    vec3s moved = position;
    for (const limn_live_gust *gust = all->gusts; gust < all->gusts + all->gust_count; gust++) {
        const vec3s away = glms_vec3_sub(position, limn_v3(gust->position));
        const float inside = 1 - glms_vec3_norm2(away) / (gust->radius * gust->radius);
        if (!(inside > 0))
            continue;
        const float seconds =
            gust->duration * (gust_blown(gust->age) - gust_blown(gust->age - age / gust->duration));
        moved = limn_step(moved, limn_step(all->downwind, away, 2 / gust->radius),
                          speed * gust->strength * inside * inside * seconds);
    }
    return moved;
}

static void blow(const flight *all, batch *some) {
    column rates, caught;
    for (int i = 0; i < BATCH; i++)
        rates[i] = 1 / WIND_LAG;
    approach(some, rates, caught);
    const vec3s wind = all->wind;
    for (int i = 0; i < some->count; i++) {
        put(some->position, i,
            limn_step(get(some->position, i), wind, some->age[i] - WIND_LAG * caught[i]));
        put(some->velocity, i, limn_step(get(some->velocity, i), wind, caught[i]));
    }
    for (int i = 0; all->gust_count > 0 && i < some->count; i++)
        put(some->position, i, gusted(all, get(some->position, i), some->age[i]));
}

/* Each key in turn draws the value towards its own, as far as the particle has got to it. */
static void read_ramp(const batch *some, const limn_ramp *ramp, int width, column *out) {
    for (int channel = 0; channel < width; channel++)
        for (int i = 0; i < BATCH; i++)
            out[channel][i] = ramp->keys[0].value[channel];
    for (const limn_key *key = ramp->keys + 1; key < ramp->keys + ramp->count; key++) {
        const float start = key[-1].time, pace = 1 / fmax(key->time - key[-1].time, 1e-30);
        column share;
        for (int i = 0; i < some->count; i++)
            share[i] = glm_clamp_zo((some->spent[i] - start) * pace);
        for (int channel = 0; channel < width; channel++) {
            const float value = key->value[channel];
            for (int i = 0; i < some->count; i++)
                out[channel][i] += (value - out[channel][i]) * share[i];
        }
    }
}

/* Points a particle's +Y along its motion. */
static mat4s stretched(const flight *all, vec3s position, vec3s velocity, float size) {
    const float width = size * all->from_metres.m00;
    const vec3s up = glms_vec3_divs(limn_v3(all->from_metres.raw[1]), all->from_metres.m00);
    const vec3s ahead = limn_unit(velocity, up), x = glms_vec3_scale(limn_across(ahead), width);
    const vec3s y = limn_step(glms_vec3_scale(ahead, width), velocity, all->desc->stretch);
    return limn_axes(x, y, glms_vec3_cross(x, ahead), position);
}

static void write_instances(const flight *all, batch *some, limn_instance *restrict out) {
    const limn_particles *desc = all->desc;
    column size, variety, color[4], angle, spin, seed;
    read_ramp(some, &desc->size, 1, &size);
    read_ramp(some, &desc->color, 4, color);
    vary(some, SIZE, 1, desc->size_variation, variety);
    draw(some, ANGLE, -glm_rad(desc->angle), glm_rad(desc->angle), angle);
    draw(some, SPIN, -glm_rad(desc->spin), glm_rad(desc->spin), spin);
    draw(some, SEED, 0, 1, seed);
    for (int i = 0; i < some->count; i++, out++) {
        const float scale = size[i] * variety[i] * some->scale[i];
        const vec3s position = get(some->position, i);
        if (desc->stretch > 0) {
            limn_put16(out->transform, stretched(all, position, get(some->velocity, i), scale));
        } else {
            for (int k = 0; k < 12; k++)
                out->transform[k] = all->from_metres.raw[k / 4][k % 4] * scale;
            limn_put3(out->transform + 12, position);
            out->transform[15] = 1;
        }
        for (int channel = 0; channel < 4; channel++)
            out->color[channel] = color[channel][i];
        out->angle = angle[i] + spin[i] * some->age[i];
        out->age = some->spent[i];
        out->seed = seed[i];
    }
}

static void fly(const flight *all, batch *some, limn_instance *out) {
    choose_birthplaces(all->desc, some);
    choose_velocities(all->desc, some);
    if (limn_placement_moves(all->placement))
        launch_on_the_move(all, some);
    else
        launch(all, all->emitter, some, 0, some->count);
    fall(all, some);
    if (all->desc->turbulence > 0)
        wander(all, some);
    if (all->desc->wind > 0)
        blow(all, some);
    write_instances(all, some, out);
}

static void begin_flight(flight *all, const limn_scene *scene, const limn_object *object,
                         double time) {
    const limn_particles *desc = &object->emitter->particles;
    *all = (flight){.desc = desc,
                    .placement = &object->placement,
                    .time = limn_loop_time(time, scene->loop),
                    .loop = scene->loop,
                    .rate = limn_loop_rate(desc->rate, scene->loop),
                    .from_metres = limn_scene_from_metres(scene),
                    .downwind = limn_unit(limn_v3(scene->wind.direction), limn_xyz(0, 0, 0))};
    all->emitter = emitter_at(all, time);
    all->wind =
        glms_vec3_scale(all->downwind, desc->wind * scene->wind.speed / scene->metres_per_unit);
    if (desc->wind > 0)
        all->gust_count = limn_gusts_lately(scene, time, limn_longest_life(desc),
                                            limn_v3(all->emitter.raw[3]), all->gusts);
}

static double births_alive(const limn_particles *desc, double rate) {
    return fmin(ceil(rate * limn_longest_life(desc)), LIMN_MAX_PARTICLES) + 1;
}

size_t limn_emitter_capacity(const limn_emitter *emitter, double loop) {
    return births_alive(&emitter->particles, limn_loop_rate(emitter->particles.rate, loop));
}

/* Adds a particle to the batch if it is alive. `since` counts intervals, from the start of its own.
 */
static inline void offer(const limn_particles *desc, batch *some, int64_t number, double since,
                         double interval) {
    const uint64_t seed = (uint64_t)number + desc->seed * 0x2545f4914f6cdd1dU;
    const float age = (since - limn_random(seed, BIRTH)) * interval;
    const float life = desc->life * (1 + desc->life_variation * (2 * limn_random(seed, LIFE) - 1));
    some->numbers[some->count] = number;
    some->seeds[some->count] = seed;
    some->age[some->count] = age;
    some->spent[some->count] = age / life;
    some->count += (age >= 0) & (age < life);
}

void limn_emitter_visit(const limn_scene *scene, const limn_object *object, double time,
                        limn_particle_visitor *visit, void *user) {
    flight all;
    begin_flight(&all, scene, object, time);
    const double rate = all.rate, births = all.time * rate;
    if (!(rate > 0 && fabs(births) < 1e18 && rate * all.loop < 1e18))
        return;
    const int64_t newest = floor(births), per_loop = llround(rate * all.loop);
    int64_t n = newest + 1 - (int64_t)births_alive(all.desc, rate);
    int64_t number = per_loop > 0 ? (n % per_loop + per_loop) % per_loop : n;
    while (n <= newest) {
        batch some;
        for (some.count = 0; some.count < BATCH && n <= newest; n++) {
            offer(all.desc, &some, number, births - (double)n, 1 / rate);
            number = number + 1 == per_loop ? 0 : number + 1;
        }
        limn_instance particles[BATCH];
        fly(&all, &some, particles);
        visit(user, particles, (size_t)some.count);
    }
}

typedef struct particle_list {
    limn_instance *items;
    size_t count, capacity;
} particle_list;

static void collect(void *user, const limn_instance *particles, size_t count) {
    particle_list *list = user;
    const size_t room = list->capacity - list->count, kept = count < room ? count : room;
    memcpy(list->items + list->count, particles, kept * sizeof *particles);
    list->count += kept;
}

size_t limn_emitter_particles(const limn_scene *scene, const limn_object *object, double time,
                              limn_instance *particles, size_t capacity) {
    particle_list list = {particles, 0, capacity};
    limn_emitter_visit(scene, object, time, collect, &list);
    return list.count;
}
