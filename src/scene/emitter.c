/* Each particle's place, in closed form from its number and age.
 *
 * Particle n is born at some moment within the n'th interval of 1 / rate seconds, and draws its
 * random numbers from n. In a loop a whole number of them are born, and n wraps. */
#include "scene/emitter.h"

#include "scene/motion.h"

#define WIND_LAG 0.3F   /* seconds that a particle takes to pick up the wind */
#define GUST_SPEED 2.0F /* metres a second, at the height of a gust of strength 1 */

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
    DRAWS = WANDER + 6
};

/* What all of an emitter's particles share at one time, in the scene's terms. */
typedef struct flight {
    const limn_particles *desc;
    const limn_placement *placement;
    double time, loop;
    mat4s from_metres;
    mat4s emitter; /* the scene from the emitter's metres, now */
    vec3s wind, downwind;
    size_t gust_count;
    limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS];
} flight;

typedef struct particle {
    uint64_t seed;
    float age;   /* seconds */
    float scale; /* the object's, when it was born */
    vec3s position, velocity;
} particle;

static float draw(const particle *one, int what) {
    return limn_random(one->seed, what);
}

static float draw_signed(const particle *one, int what) {
    return 2 * draw(one, what) - 1;
}

static float vary(const particle *one, int what, float variation) {
    return 1 + variation * draw_signed(one, what);
}

static double births_alive(const limn_particles *desc, double rate) {
    return fmin(ceil(rate * limn_longest_life(desc)), LIMN_MAX_PARTICLES) + 1;
}

size_t limn_emitter_capacity(const limn_emitter *emitter, double loop) {
    return births_alive(&emitter->particles, limn_loop_rate(emitter->particles.rate, loop));
}

static vec3s birthplace(const limn_particles *desc, const particle *one) {
    const float a = draw(one, PLACE), b = draw(one, PLACE + 1), c = draw(one, PLACE + 2);
    const vec3s up = limn_xyz(0, 1, 0);
    switch (desc->shape) {
    case LIMN_EMIT_SPHERE:
        return glms_vec3_scale(limn_any_direction(a, b), desc->radius * cbrtf(c));
    case LIMN_EMIT_DISC:
        return glms_vec3_scale(limn_lean(up, 0, a), desc->radius * sqrtf(b));
    case LIMN_EMIT_RING:
        return glms_vec3_scale(limn_lean(up, 0, a), desc->radius);
    case LIMN_EMIT_BOX:
        return glms_vec3_mul(limn_xyz(a - 0.5F, b - 0.5F, c - 0.5F), limn_v3(desc->area));
    default:
        return limn_xyz(0, 0, 0);
    }
}

static void launch(const flight *all, particle *one) {
    const limn_particles *desc = all->desc;
    const vec3s place = birthplace(desc, one), aim = limn_v3(desc->velocity);
    const float cosine = glm_lerp(1, cosf(glm_rad(desc->spread)), draw(one, SPREAD));
    const vec3s way = limn_lean(limn_unit(aim, limn_xyz(0, 1, 0)), cosine, draw(one, SPREAD_TURN));
    vec3s velocity = glms_vec3_scale(way, glms_vec3_norm(aim));
    if (desc->outward != 0) {
        const vec3s any = limn_any_direction(draw(one, PLACE), draw(one, PLACE + 1));
        velocity = limn_step(velocity, limn_unit(place, any), desc->outward);
    }
    velocity = glms_vec3_scale(velocity, vary(one, SPEED, desc->speed_variation));

    mat4s emitter = all->emitter;
    if (limn_placement_moves(all->placement))
        emitter = glms_mat4_mul(
            limn_placement_peek(all->placement, all->time - one->age, all->loop), all->from_metres);
    one->scale = limn_largest_scale(&emitter) / all->from_metres.m00;
    one->position = limn_apply(&emitter, place, 1);
    one->velocity = limn_apply(&emitter, velocity, 0);
}

/* Solves dv/dt = gravity - drag v. */
static void fall(const flight *all, particle *one) {
    const double drag = all->desc->drag, age = one->age;
    const bool dragged = drag * age > 1e-6;
    const double coasted = dragged ? -expm1(-drag * age) / drag : age;
    const double fallen = dragged ? (age - coasted) / drag : age * age / 2;
    const vec3s gravity =
        glms_vec3_scale(limn_apply(&all->from_metres, limn_v3(all->desc->gravity), 0), one->scale);
    one->position = limn_step(limn_step(one->position, one->velocity, coasted), gravity, fallen);
    one->velocity = limn_step(glms_vec3_scale(one->velocity, 1 - drag * coasted), gravity, coasted);
}

/* A gust swells and dies as sin^2; this is the area under that, up to an age. */
static float gust_blown(float age) {
    const float turn = glm_clamp_zo(age) * (float)LIMN_TAU;
    return (turn - sinf(turn)) / (2 * (float)LIMN_TAU);
}

static void blow(const flight *all, particle *one) {
    const float caught = -expm1f(-one->age / WIND_LAG);
    one->position = limn_step(one->position, all->wind, one->age - WIND_LAG * caught);
    one->velocity = limn_step(one->velocity, all->wind, caught);

    const vec3s ungusted = one->position;
    const float speed = GUST_SPEED * all->desc->wind * all->from_metres.m00;
    for (const limn_live_gust *gust = all->gusts; gust < all->gusts + all->gust_count; gust++) {
        const vec3s away =
            glms_vec3_divs(glms_vec3_sub(ungusted, limn_v3(gust->position)), gust->radius);
        const float inside = 1 - glms_vec3_norm2(away);
        if (inside <= 0)
            continue;
        const float seconds = gust->duration * (gust_blown(gust->age) -
                                                gust_blown(gust->age - one->age / gust->duration));
        one->position = limn_step(one->position, limn_step(all->downwind, away, 2),
                                  speed * gust->strength * inside * inside * seconds);
    }
}

/* A different slow wave on each axis, growing from nothing at birth. */
static void wander(const flight *all, particle *one) {
    const float reach = all->desc->turbulence * one->scale * all->from_metres.m00;
    for (int axis = 0; axis < 3; axis++) {
        const float phase = draw(one, WANDER + axis) * (float)LIMN_TAU;
        const float rate =
            all->desc->turbulence_rate * vary(one, WANDER + 3 + axis, 0.5F) * (float)LIMN_TAU;
        const float grown = -expm1f(-0.5F * rate * one->age), wave = sinf(phase + rate * one->age);
        one->position.raw[axis] += reach * grown * wave;
        one->velocity.raw[axis] +=
            reach * rate * (grown * cosf(phase + rate * one->age) + 0.5F * (1 - grown) * wave);
    }
}

static void read_ramp(const limn_ramp *ramp, float age, limn_vec4 value) {
    const limn_track track = {.key_count = ramp->count, .keys = (limn_key *)ramp->keys};
    limn_track_sample(&track, age, 0, value);
}

static mat4s shape_particle(const flight *all, const particle *one, float size) {
    const mat4s *basis = &all->from_metres;
    vec3s x = glms_vec3_scale(limn_v3(basis->raw[0]), size);
    vec3s y = glms_vec3_scale(limn_v3(basis->raw[1]), size);
    vec3s z = glms_vec3_scale(limn_v3(basis->raw[2]), size);
    if (all->desc->stretch > 0) {
        const float width = size * basis->m00;
        const vec3s ahead = limn_unit(one->velocity, glms_vec3_normalize(limn_v3(basis->raw[1])));
        x = glms_vec3_scale(limn_across(ahead), width);
        y = limn_step(glms_vec3_scale(ahead, width), one->velocity, all->desc->stretch);
        z = glms_vec3_cross(x, ahead);
    }
    return limn_axes(x, y, z, one->position);
}

static limn_instance fly(const flight *all, particle *one, float life) {
    const limn_particles *desc = all->desc;
    launch(all, one);
    fall(all, one);
    if (desc->turbulence > 0)
        wander(all, one);
    if (desc->wind > 0)
        blow(all, one);

    limn_instance instance = {.age = one->age / life, .seed = draw(one, SEED)};
    instance.angle = glm_rad(desc->angle * draw_signed(one, ANGLE) +
                             desc->spin * draw_signed(one, SPIN) * one->age);
    limn_vec4 size;
    read_ramp(&desc->size, instance.age, size);
    read_ramp(&desc->color, instance.age, instance.color);
    size[0] *= one->scale * vary(one, SIZE, desc->size_variation);
    limn_put16(instance.transform, shape_particle(all, one, size[0]));
    return instance;
}

static void begin_flight(flight *all, const limn_scene *scene, const limn_object *object,
                         double time) {
    const limn_particles *desc = &object->emitter->particles;
    *all = (flight){.desc = desc,
                    .placement = &object->placement,
                    .time = limn_loop_time(time, scene->loop),
                    .loop = scene->loop,
                    .from_metres = limn_scene_from_metres(scene),
                    .downwind = limn_unit(limn_v3(scene->wind.direction), limn_xyz(0, 0, 0))};
    all->emitter =
        glms_mat4_mul(limn_placement_peek(all->placement, time, all->loop), all->from_metres);
    all->wind =
        glms_vec3_scale(all->downwind, desc->wind * scene->wind.speed / scene->metres_per_unit);
    if (desc->wind > 0)
        all->gust_count = limn_gusts_lately(scene, time, limn_longest_life(desc),
                                            limn_v3(all->emitter.raw[3]), all->gusts);
}

void limn_emitter_visit(const limn_scene *scene, const limn_object *object, double time,
                        limn_particle_visitor *visit, void *user) {
    flight all;
    begin_flight(&all, scene, object, time);
    const double rate = limn_loop_rate(all.desc->rate, all.loop), births = all.time * rate;
    if (!(rate > 0 && fabs(births) < 1e18 && rate * all.loop < 1e18))
        return;
    const int64_t newest = floor(births), per_loop = llround(rate * all.loop);
    for (int64_t n = newest + 1 - (int64_t)births_alive(all.desc, rate); n <= newest; n++) {
        const int64_t number = per_loop > 0 ? (n % per_loop + per_loop) % per_loop : n;
        particle one = {.seed = (uint64_t)number + all.desc->seed * 0x2545f4914f6cdd1dU};
        one.age = (births - (double)n - draw(&one, BIRTH)) / rate;
        const float life = all.desc->life * vary(&one, LIFE, all.desc->life_variation);
        if (one.age >= 0 && one.age < life) {
            const limn_instance instance = fly(&all, &one, life);
            visit(user, &instance);
        }
    }
}

typedef struct particle_list {
    limn_instance *items;
    size_t count, capacity;
} particle_list;

static void collect(void *user, const limn_instance *instance) {
    particle_list *list = user;
    if (list->count < list->capacity)
        list->items[list->count++] = *instance;
}

size_t limn_emitter_particles(const limn_scene *scene, const limn_object *object, double time,
                              limn_instance *particles, size_t capacity) {
    particle_list list = {particles, 0, capacity};
    limn_emitter_visit(scene, object, time, collect, &list);
    return list.count;
}
