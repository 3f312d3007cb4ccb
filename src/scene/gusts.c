/* The scene's gusts, and those that the player's feet make. */
#include "base/error.h"
#include "base/memory.h"
#include "base/track.h"
#include "scene/check.h"
#include "scene/motion.h"
#include "scene/state.h"

#define STEP_SECONDS 4.0
#define STEP_RADIUS 1.5F /* metres */
#define STEP_STRENGTH 0.5F
#define STEP_SIDEWAYS 0.12F /* metres from the path to each foot */

typedef struct nearest_gusts {
    vec3s eye;
    size_t count;
    limn_live_gust *gusts;
    float distances[LIMN_MAX_LIVE_GUSTS]; /* to each one's edge */
    size_t furthest;
} nearest_gusts;

bool limn_scene_add_gust(limn_scene *scene, const limn_gust *gust, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(gust, "gust", error))
        return false;
    const limn_gust copy = *gust;
    const float duration = copy.duration;
    const limn_limit limits[] = {
        {"a gust's position", copy.position, 3, -1e9F, 1e9F},
        {"a gust's duration", &duration, 1, 0.001F, 1e9F},
        {"a gust's radius", &copy.radius, 1, 0.001F, LIMN_VAST},
        {"a gust's strength", &copy.strength, 1, -LIMN_VAST, LIMN_VAST},
    };
    if (!isfinite(copy.start))
        return limn_fail(error, "a gust's start is not finite");
    limn_wind *wind = &scene->wind;
    return limn_check_limits(limits, LIMN_COUNT(limits), error) &&
           LIMN_PUSH(wind->gusts, wind->gust_count, limn_state_of_scene(scene)->gust_capacity, copy,
                     error);
}

void limn_scene_drop_gusts(limn_scene *scene, double time) {
    if (!scene)
        return;
    limn_wind *wind = &scene->wind;
    size_t kept = 0;
    for (size_t i = 0; i < wind->gust_count; i++)
        if (wind->gusts[i].start + wind->gusts[i].duration >= time)
            wind->gusts[kept++] = wind->gusts[i];
    wind->gust_count = kept;
}

static void offer(nearest_gusts *nearest, const limn_gust *gust, double seconds_old) {
    const float distance = glms_vec3_distance(limn_v3(gust->position), nearest->eye) - gust->radius;
    const bool full = nearest->count == LIMN_MAX_LIVE_GUSTS;
    if (full && distance >= nearest->distances[nearest->furthest])
        return;
    const size_t slot = full ? nearest->furthest : nearest->count++;
    nearest->distances[slot] = distance;
    nearest->gusts[slot] = (limn_live_gust){.age = seconds_old / gust->duration,
                                            .duration = gust->duration,
                                            .radius = gust->radius,
                                            .strength = gust->strength};
    memcpy(nearest->gusts[slot].position, gust->position, sizeof gust->position);
    for (size_t i = 0; i < nearest->count; i++)
        if (nearest->distances[i] > nearest->distances[nearest->furthest])
            nearest->furthest = i;
}

/* The length from a key to the next. A jump is not walked. */
static double leg_length(const limn_track *path, size_t index) {
    const limn_key *from = &path->keys[index], *to = from + 1;
    if (index + 1 >= path->key_count || to->time == from->time || path->easing == LIMN_EASE_STEP)
        return 0;
    return glms_vec3_distance(limn_v3(from->value), limn_v3(to->value));
}

/* A place on a path, which moves along it by distance. */
typedef struct walker {
    const limn_track *path;
    size_t leg;
    double leg_start; /* the distance to the leg's first key */
} walker;

static double distance_at(walker *walk, double clock) {
    const size_t leg = limn_track_key_before(walk->path, clock);
    for (*walk = (walker){walk->path, 0, 0}; walk->leg < leg; walk->leg++)
        walk->leg_start += leg_length(walk->path, walk->leg);
    const limn_key *key = &walk->path->keys[leg];
    const double length = leg_length(walk->path, leg);
    if (length == 0 || clock <= key->time)
        return walk->leg_start;
    return walk->leg_start + length * (clock - key->time) / (key[1].time - key->time);
}

/* `distance` is no further on than the walker is. */
static double clock_back_at(walker *walk, double distance) {
    while (walk->leg > 0 && walk->leg_start > distance)
        walk->leg_start -= leg_length(walk->path, --walk->leg);
    const limn_key *key = &walk->path->keys[walk->leg];
    const double length = leg_length(walk->path, walk->leg);
    if (length == 0)
        return key->time;
    return key->time + (key[1].time - key->time) * (distance - walk->leg_start) / length;
}

static limn_gust footprint(const limn_scene *scene, double clock, bool left) {
    const limn_track *path = scene->player.path;
    const float metre = 1 / scene->metres_per_unit;
    const vec3s up = limn_scene_up(scene);
    const vec3s leftward = glms_vec3_cross(up, limn_path_heading(path, clock, up));
    limn_gust gust = {
        .duration = STEP_SECONDS, .radius = STEP_RADIUS * metre, .strength = STEP_STRENGTH};
    limn_put3(gust.position, limn_step(limn_path_point(path, clock), leftward,
                                       (left ? STEP_SIDEWAYS : -STEP_SIDEWAYS) * metre));
    return gust;
}

/* Step n falls n + 1/2 strides along the path. They are found newest first, back through earlier
 * laps if the path or the scene repeats. */
static void offer_footsteps(const limn_scene *scene, double time, double linger,
                            nearest_gusts *nearest) {
    const limn_track *path = scene->player.path;
    const double lap = path->period > 0 ? path->period : scene->loop;
    const double pace = limn_track_pace(path, scene->loop);
    walker walk = {.path = path}, lap_end = walk;
    double stride = scene->player.stride, lap_steps = 0;
    if (lap > 0) {
        /* An even number of steps a lap, so that the feet still alternate where laps meet. */
        const double length = distance_at(&lap_end, lap);
        if (length <= 0)
            return;
        lap_steps = 2 * fmax(1, round(length / stride / 2));
        stride = length / lap_steps;
    }
    double now = limn_track_clock(path, time, scene->loop);
    double step = floor(distance_at(&walk, now) / stride - 0.5);
    for (int made = 0; made < LIMN_MAX_LIVE_GUSTS && (step >= 0 || lap > 0); made++) {
        if (step < 0) {
            step += lap_steps;
            now += lap;
            walk = lap_end;
        }
        const double clock = clock_back_at(&walk, (step + 0.5) * stride);
        const double age = fmax(now - clock, 0) / pace;
        if (age >= STEP_SECONDS + linger)
            return;
        const limn_gust gust = footprint(scene, clock, fmod(step, 2) == 0);
        offer(nearest, &gust, age);
        step--;
    }
}

size_t limn_gusts_lately(const limn_scene *scene, double time, double linger, vec3s eye,
                         limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS]) {
    const double loop = scene->loop;
    nearest_gusts nearest = {.eye = eye, .gusts = gusts};
    time = limn_loop_time(time, loop);
    for (size_t i = 0; i < scene->wind.gust_count; i++) {
        const limn_gust *gust = &scene->wind.gusts[i];
        /* In a loop a gust comes again each time round, even while it is still blowing. */
        for (int repeat = 0; repeat < (loop > 0 ? LIMN_MAX_LIVE_GUSTS : 1); repeat++) {
            const double age = limn_loop_time(time - gust->start, loop) + repeat * loop;
            if (!(age >= 0 && age < gust->duration + linger))
                break;
            offer(&nearest, gust, age);
        }
    }
    if (scene->player.present && scene->player.path && scene->player.stride > 0)
        offer_footsteps(scene, time, linger, &nearest);
    return nearest.count;
}

size_t limn_scene_gusts(const limn_scene *scene, double time, const limn_vec3 eye,
                        limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS]) {
    return limn_gusts_lately(scene, time, 0, limn_v3(eye), gusts);
}
