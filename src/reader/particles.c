/* The keys of an emitter. */
#include <math.h>

#include "reader/reader.h"

typedef struct particle_keys {
    limn_particles particles;
    int burst;
    const limn_yaml *size, *color, *ground;
} particle_keys;

#define PARTICLE(kind, member, ...)                                                                \
    LIMN_FIELD_AS(#member, kind, particle_keys, particles.member, __VA_ARGS__)

static const char *const ground_names[] = {"none", "die", "bounce", NULL};

const limn_field limn_ground_fields[] = {
    LIMN_FIELD_AS("height", FLOAT, limn_particles, ground_height, "In the scene, in metres."),
    LIMN_FIELD_AS("hit", CHOICE, limn_particles, ground, "What a particle does there.",
                  .choices = ground_names),
    LIMN_FIELD(FLOAT, limn_particles, bounce, "The share of its falling speed that it keeps.",
               .max = 1),
    LIMN_FIELD(FLOAT, limn_particles, friction, "The share of its level speed that a bounce takes.",
               .max = 1),
    LIMN_FIELD_AS("follows", BOOL, limn_particles, ground_follows,
                  "Measures the height from the emitter."),
    {0}};

const limn_field limn_particle_fields[] = {
    PARTICLE(CHOICE, shape, "Where they are born.", .choices = limn_emitter_shape_names),
    PARTICLE(FLOAT, radius, "Of a sphere, disc or ring.", .max = LIMN_FAR),
    PARTICLE(VEC3, area, "The sides of a box.", .max = LIMN_FAR),
    PARTICLE(FLOAT, rate, "Births a second.", .max = LIMN_FAR),
    PARTICLE(FLOAT, life, "Seconds.", .max = LIMN_FAR),
    PARTICLE(FLOAT, life_variation, "The share that a life may differ by.", .max = 1),
    PARTICLE(VEC3, velocity, "At birth, in metres a second."),
    PARTICLE(FLOAT, speed_variation, "The share that a speed may differ by.", .max = 1),
    PARTICLE(FLOAT, spread, "Degrees that one may stray from the velocity.", .max = 180),
    PARTICLE(FLOAT, outward, "Speed away from the emitter's centre."),
    PARTICLE(VEC3, gravity, "Metres a second, each second."),
    PARTICLE(FLOAT, drag, "How fast speed is lost, a second.", .max = LIMN_FAR),
    PARTICLE(FLOAT, wind, "The share of the wind that carries them.", .max = LIMN_FAR),
    PARTICLE(FLOAT, turbulence, "Metres that one wanders.", .max = LIMN_FAR),
    PARTICLE(FLOAT, turbulence_rate, "Wanderings a second.", .max = LIMN_FAR),
    PARTICLE(FLOAT, angle, "Degrees that one may start rolled by."),
    PARTICLE(FLOAT, spin, "Degrees a second that one may roll by."),
    PARTICLE(FLOAT, stretch, "Seconds of travel that one is drawn out by.", .max = LIMN_FAR),
    LIMN_FIELD(NODE, particle_keys, size, "One size, or sizes over life.",
               .schema = "number|array|object"),
    PARTICLE(FLOAT, size_variation, "The share that a size may differ by.", .max = 1),
    LIMN_FIELD(NODE, particle_keys, color, "One colour, or colours over life.",
               .schema = "color|array|object"),
    PARTICLE(INT, seed, "Picks another run of them.", .max = INT32_MAX),
    PARTICLE(DOUBLE, start, "When the first is born, in seconds."),
    PARTICLE(DOUBLE, duration, "Seconds for which they are born at the rate.", .min = 0.001,
             .max = LIMN_FAR),
    LIMN_FIELD(INT, particle_keys, burst, "Births at the start.", .max = LIMN_MAX_PARTICLES),
    LIMN_FIELD(NODE, particle_keys, ground, "A level plane that they die or bounce on.",
               .schema = "string|ground"),
    PARTICLE(FLOAT, trail, "Seconds of flight that a ribbon behind each covers.", .max = LIMN_FAR),
    {0}};

/* One value; a list, spread evenly over a life; or keys whose times run from 0 to 1. */
static bool read_ramp(limn_reader *reader, const limn_yaml *node, const limn_param *param,
                      limn_ramp *ramp) {
    if (!node)
        return true;
    const limn_yaml *first = node->count > 0 ? node->items[0] : NULL;
    const bool is_one = !first || (param->color && node->kind == LIMN_YAML_LIST &&
                                   first->kind == LIMN_YAML_SCALAR && first->text[0] != '#');
    *ramp = (limn_ramp){.count = is_one ? 1 : node->count};
    if (is_one)
        return limn_read_value(reader, node, param, ramp->keys[0].value);
    if (node->count > LIMN_MAX_RAMP_KEYS)
        return limn_fail_at(reader->error, node->place, "'%s' has more than the limit of %d values",
                            param->name, LIMN_MAX_RAMP_KEYS);
    if (node->kind == LIMN_YAML_MAP || first->kind == LIMN_YAML_MAP || first->count == 2) {
        const limn_key *keys = limn_read_keys(reader, node, param);
        return keys && memcpy(ramp->keys, keys, node->count * sizeof *keys);
    }
    for (size_t i = 0; i < node->count; i++) {
        ramp->keys[i].time = i > 0 ? (double)i / (double)(node->count - 1) : 0;
        if (!limn_read_value(reader, node->items[i], param, ramp->keys[i].value))
            return false;
    }
    return true;
}

/* `die`, `bounce`, or keys; among which `bounce` or `friction` says that they bounce. */
static bool read_ground(limn_reader *reader, const limn_yaml *node, limn_particles *particles) {
    if (!node || limn_is_off(node))
        return true;
    const bool bounces = limn_yaml_is(node, "bounce") || limn_yaml_get(node, "bounce") ||
                         limn_yaml_get(node, "friction");
    particles->ground = bounces ? LIMN_GROUND_BOUNCE : LIMN_GROUND_DIE;
    if (limn_yaml_is(node, "bounce") || limn_yaml_is(node, "die"))
        return true;
    return limn_expect(reader, node, LIMN_YAML_MAP, "ground", "die, bounce or a mapping") &&
           limn_read_fields(reader, node, "a ground", limn_ground_fields, particles);
}

/* A stream that is given a start and no end runs on from there. A burst has one only if asked. */
static void settle_timing(const limn_yaml *node, particle_keys *keys) {
    keys->particles.burst = (uint32_t)keys->burst;
    const bool runs_on = limn_yaml_get(node, keys->burst > 0 ? "rate" : "start") != NULL;
    if (keys->particles.duration == 0 && runs_on && keys->particles.rate > 0)
        keys->particles.duration = INFINITY;
}

bool limn_read_particles(limn_loader *loader, const limn_yaml *node, limn_object *object) {
    static const limn_param size = {
        .name = "size", .type = LIMN_FLOAT, .ranged = true, .max = 1e4F};
    static const limn_param color = {.name = "color", .type = LIMN_VEC4, .color = true};
    limn_reader *reader = &loader->reader;
    particle_keys keys = {.particles = limn_particles_defaults()};
    if (!limn_read_fields(reader, node, "particles", limn_particle_fields, &keys) ||
        !read_ramp(reader, keys.size, &size, &keys.particles.size) ||
        !read_ramp(reader, keys.color, &color, &keys.particles.color) ||
        !read_ground(reader, keys.ground, &keys.particles))
        return false;
    settle_timing(node, &keys);
    if (!limn_at(reader, node, limn_object_set_particles(object, &keys.particles, reader->error)))
        return false;
    const double end = limn_object_particles_end(object);
    if (isfinite(end))
        reader->last_time = fmax(reader->last_time, end);
    return true;
}
