#include "export/godot/godot_particles.h"

#include "scene/emitter_table.h"
#include "scene/motion.h"

#define WARM_UP_STEPS                                                                              \
    30.0                   /* a second, in which Godot preprocesses until it has passed the time   \
                            */
#define LONGEST_WAIT 10.0  /* seconds of warming up that are spent on the gaps between births */
#define ENDLESS_CYCLE 60.0 /* seconds, for a node whose cycle means nothing */
#define TRAIL_MARK (-4096.0F) /* in the second uv set, as targets/godot/trail.glsl expects */

enum { BY_INDEX = 0, BY_LIFETIME = 1, BY_VIEW_DEPTH = 3, BOUNDS_IN_A_LIFE = 4 };

/* How the node's slots take their turns. */
typedef struct schedule {
    double count; /* particles, each with a slot for itself and one for each segment of its trail */
    double lifetime, preprocess;
    double start; /* from a slot's restart */
    double first; /* the number of the particle that Godot counts as 0 */
} schedule;

/* A function of Godot's cannot see a particle's data, so its birth and its air are passed down to
 * the table. */
static bool pass_birth(limn_composer *composer, limn_text *out, const limn_expr *call) {
    if (strcmp(call->builtin->name, "limn_emitter_row") != 0)
        return false;
    limn_text_printf(out, "limn_emitter_row(%s", limn_expr_text(composer, call->args[0]));
    limn_text_printf(out, ", %s", limn_thread(composer, LIMN_MAT4, "birth"));
    limn_text_printf(out, ", %s)", limn_thread(composer, LIMN_VEC3, "mean_air"));
    return true;
}

const char *limn_godot_particle_shader(limn_exporter *exporter, const limn_object *object) {
    limn_dialect dialect = *exporter->backend->dialect;
    dialect.print_builtin = pass_birth;
    /* Godot lets no local hide a uniform. */
    limn_emitter_value values[LIMN_EMITTER_VALUES];
    limn_export_emitter_values(exporter, object, values);
    limn_text *reserved = limn_export_text(exporter);
    limn_text_printf(reserved,
                     "%s timed count delay burst duration seed shape ground ground_* "
                     "trail_* size_* color_* wind_share ",
                     dialect.reserved);
    for (size_t i = 0; i < LIMN_COUNT(values); i++)
        limn_text_printf(reserved, "%s ", values[i].key);
    dialect.reserved = limn_text_string(reserved);
    return limn_export_motion(exporter, object, &dialect, "godot/particles.gdshader");
}

/* Godot restarts the slots in turn, each a little before its next particle is due. It has been
 * running for a whole number of steps when limn's time is 0. */
static schedule steady_schedule(const limn_particles *particles) {
    const double rate = particles->rate > 0 ? particles->rate : 1;
    const double count = ceil(rate * limn_longest_life(particles)) + 3;
    const double wanted = fmin(count / rate, limn_longest_life(particles) + LONGEST_WAIT);
    const double steps = ceil(wanted * WARM_UP_STEPS), warm = steps / WARM_UP_STEPS;
    const double first = ceil(-warm * rate) + 1;
    return (schedule){count, count / rate, (steps - 0.5) / WARM_UP_STEPS, warm + first / rate,
                      first};
}

/* All the slots start together, and each then goes from one particle to the next by itself. */
static schedule timed_schedule(const limn_object *object) {
    const limn_particles *particles = limn_object_particles(object);
    const double end =
        particles->start + limn_stream_length(particles) + limn_longest_life(particles);
    return (schedule){.count = (double)limn_emitter_capacity(object->emitter, 0),
                      .lifetime = isinf(end) ? ENDLESS_CYCLE : fmax(end, 0.1),
                      .start = particles->start};
}

static void print_ramp(limn_exporter *exporter, limn_text *out, const char *name,
                       const limn_ramp *ramp, int size) {
    float times[LIMN_MAX_RAMP_KEYS];
    for (size_t i = 0; i < ramp->count; i++)
        times[i] = (float)ramp->keys[i].time;
    limn_text_printf(out,
                     "shader_parameter/%s_count = %zu\n"
                     "shader_parameter/%s_times = PackedFloat32Array(%s)\n"
                     "shader_parameter/%s_values = Packed%sArray(",
                     name, ramp->count, name, limn_export_floats(exporter, times, (int)ramp->count),
                     name, size > 1 ? "Vector4" : "Float32");
    for (size_t i = 0; i < ramp->count; i++)
        limn_text_printf(out, "%s%s", i ? ", " : "",
                         limn_export_floats(exporter, ramp->keys[i].value, size));
    limn_text_add(out, ")\n");
}

static void print_number(limn_exporter *exporter, limn_text *out, const char *key, double value) {
    limn_text_printf(out, "%s = %s\n", key,
                     limn_export_floats(exporter, &(float){(float)value}, 1));
}

static void print_values(limn_exporter *exporter, limn_text *out, const limn_object *object) {
    const limn_particles *particles = limn_object_particles(object);
    limn_emitter_value values[LIMN_EMITTER_VALUES];
    limn_export_emitter_values(exporter, object, values);
    limn_text_printf(out,
                     "shader_parameter/shape = %d\nshader_parameter/ground = %d\n"
                     "shader_parameter/ground_follows = %s\n",
                     (int)particles->shape, (int)particles->ground,
                     particles->ground_follows ? "true" : "false");
    for (const limn_emitter_value *each = values; each < values + LIMN_EMITTER_VALUES; each++)
        limn_text_printf(out,
                         each->count > 1 ? "shader_parameter/%s = Vector3(%s)\n"
                                         : "shader_parameter/%s = %s\n",
                         each->key, limn_export_floats(exporter, each->value, each->count));
    print_number(exporter, out, "shader_parameter/wind_share", particles->wind);
    print_ramp(exporter, out, "size", &particles->size, 1);
    print_ramp(exporter, out, "color", &particles->color, 4);
}

/* How far from the emitter its particles go, in its own units. */
static float reach_of(const limn_scene *scene, const limn_object *object) {
    const limn_particles *particles = limn_object_particles(object);
    const mat4s to_metres = limn_scene_to_metres(scene);
    float reach = 0;
    for (int i = 1; i <= BOUNDS_IN_A_LIFE; i++) {
        const double time = particles->start + particles->life * i / BOUNDS_IN_A_LIFE;
        limn_vec4 rows[LIMN_MOST_EMITTER_ROWS];
        const limn_emitter_table table = limn_emitter_table_at(scene, object, time, rows);
        if (table.particle_count == 0)
            continue;
        const limn_box box = limn_emitter_bounds(&table, 1);
        const mat4s placed = limn_placement_peek(&object->placement, time, scene->loop);
        const vec3s origin = limn_apply(&to_metres, limn_v3(placed.raw[3]), 1);
        const float furthest = fmaxf(glms_vec3_max(glms_vec3_sub(limn_v3(box.max), origin)),
                                     glms_vec3_max(glms_vec3_sub(origin, limn_v3(box.min))));
        reach = fmaxf(reach, furthest / fmaxf(limn_largest_scale(&placed), 1e-6F));
    }
    return ceilf(reach) + 1;
}

void limn_print_godot_emitter(limn_exporter *exporter, const limn_object *object,
                              limn_text *material, limn_text *node) {
    const limn_particles *particles = limn_object_particles(object);
    const bool is_timed = limn_has_start(particles);
    const bool ends = isfinite(limn_stream_length(particles));
    const schedule turns = is_timed ? timed_schedule(object) : steady_schedule(particles);
    const int segments = particles->trail > 0 ? LIMN_EXPORTED_TRAIL_SEGMENTS : 0;
    const double seed = limn_export_emitter_seed(exporter, object) + turns.first;

    limn_text_printf(material,
                     "shader_parameter/timed = %s\nshader_parameter/burst = %u\n"
                     "shader_parameter/count = %.0f\n"
                     "shader_parameter/seed = %.0f\n"
                     "shader_parameter/trail_segments = %d\n",
                     is_timed ? "true" : "false", (unsigned)particles->burst, turns.count,
                     limn_loop_time(seed, LIMN_PARTICLE_NUMBERS), segments);
    print_number(exporter, material, "shader_parameter/delay", turns.start);
    print_number(exporter, material, "shader_parameter/duration",
                 ends ? limn_stream_length(particles) : -1);
    print_values(exporter, material, object);

    const int by_age = is_timed ? BY_INDEX : BY_LIFETIME;
    limn_text_printf(node, "amount = %.0f\nfixed_fps = 0\ninterpolate = false\ndraw_order = %d\n",
                     turns.count * (1 + segments),
                     limn_export_sorts_particles(object) ? BY_VIEW_DEPTH : by_age);
    print_number(exporter, node, "lifetime", turns.lifetime);
    if (is_timed)
        limn_text_printf(node, "explosiveness = 1.0\none_shot = %s\n", ends ? "true" : "false");
    else
        print_number(exporter, node, "preprocess", turns.preprocess);
    const float reach = reach_of(exporter->desc->scene, object);
    const float box[] = {-reach, -reach, -reach, 2 * reach, 2 * reach, 2 * reach};
    limn_text_printf(node, "visibility_aabb = AABB(%s)\n", limn_export_floats(exporter, box, 6));
}

const limn_mesh *limn_godot_trail_mesh(limn_exporter *exporter) {
    static float positions[] = {-0.5F, 0, 0, 0.5F, 0, 0, -0.5F, -1, 0, 0.5F, -1, 0};
    static float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    static float uvs[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static float marks[] = {0, TRAIL_MARK, 0, TRAIL_MARK, 0, TRAIL_MARK, 0, TRAIL_MARK};
    static uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    limn_mesh *mesh = limn_make(&exporter->make, 1, sizeof *mesh);
    mesh->data = (limn_mesh_data){.vertex_count = 4,
                                  .index_count = LIMN_COUNT(indices),
                                  .positions = positions,
                                  .normals = normals,
                                  .tangents = tangents,
                                  .uvs = uvs,
                                  .uvs1 = marks,
                                  .indices = indices};
    mesh->bounds = (limn_box){{-0.5F, -1, 0}, {0.5F, 0, 0}};
    return mesh;
}

void limn_flag_godot_trails(limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    for (size_t i = 0; exporter->backend->write_scene && i < scene->object_count; i++) {
        const limn_particles *particles = limn_object_particles(scene->objects[i]);
        if (particles && particles->trail > 0 &&
            scene->objects[i]->material == exporter->piece.material) {
            limn_export_flag(exporter, "trails");
            return;
        }
    }
}
