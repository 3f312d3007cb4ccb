/* One Godot 4 scene of the exported materials' objects, with their particles and lights. */
#include <limn/particles.h>

#include "base/math.h"
#include "export/exporter.h"
#include "scene/moment.h"
#include "scene/motion.h"

#define FLICKER_SECONDS 10
#define FLICKER_KEYS 400
/* Godot's light fades later than limn's, so a shorter range lights about the same ground. */
#define RANGE_SHARE 0.8F

/* The sections of the file, which must come in this order. */
typedef struct tscn {
    limn_exporter *exporter;
    limn_text *files, *resources, *nodes;
} tscn;

static const char *floats(const tscn *out, const float *values, int count) {
    return limn_export_floats(out->exporter, values, count);
}

static void set(const tscn *out, const char *property, float value) {
    limn_text_printf(out->nodes, "%s = %s\n", property, floats(out, &value, 1));
}

static void set_range(const tscn *out, const char *property, float middle, float either_way) {
    set(out, limn_export_format(out->exporter, "%s_min", property), middle - either_way);
    set(out, limn_export_format(out->exporter, "%s_max", property), middle + either_way);
}

static void set_vector(const tscn *out, const char *property, vec3s value) {
    limn_text_printf(out->nodes, "%s = Vector3(%s)\n", property, floats(out, value.raw, 3));
}

static void begin_node(const tscn *out, const char *name, size_t index, const char *type,
                       const limn_placement *placement) {
    limn_mat4 m;
    limn_placement_at(placement, 0, 0, m);
    const float rows[] = {m[0], m[4], m[8],  m[1],  m[5],  m[9],
                          m[2], m[6], m[10], m[12], m[13], m[14]};
    limn_text_printf(out->nodes,
                     "\n[node name=\"%s_%zu\" type=\"%s\" parent=\".\"]\n"
                     "transform = Transform3D(%s)\n",
                     name, index, type, floats(out, rows, 12));
    if (limn_placement_moves(placement))
        limn_warn(out->exporter->desc->log, "%s: it moves, and is exported where it is at time 0",
                  name);
}

static void begin_resource(const tscn *out, const char *type, size_t index) {
    limn_text_printf(out->resources, "\n[sub_resource type=\"%s\" id=\"%s_%zu\"]\n", type, type,
                     index);
}

static void refer(limn_text *text, const char *property, const char *type, size_t index) {
    limn_text_printf(text, "%s = SubResource(\"%s_%zu\")\n", property, type, index);
}

static void add_instances(const tscn *out, const limn_object *object, size_t index) {
    begin_resource(out, "MultiMesh", index);
    limn_text_printf(out->resources,
                     "transform_format = 1\nuse_colors = true\ninstance_count = %zu\n",
                     object->instance_count);
    refer(out->resources, "mesh", "ArrayMesh", index);
    limn_text_add(out->resources, "buffer = PackedFloat32Array(");
    for (size_t i = 0; i < 16 * object->instance_count; i++) {
        const limn_instance *instance = &object->instances[i / 16];
        const size_t row = i % 16 / 4, column = i % 4;
        const float value =
            row < 3 ? instance->transform[4 * column + row] : instance->color[column];
        limn_text_printf(out->resources, "%s%s", i ? ", " : "", limn_number(value).text);
    }
    limn_text_add(out->resources, ")\n");
    refer(out->nodes, "multimesh", "MultiMesh", index);
}

/* Returns the largest size, which the curve is a share of. */
static float add_ramps(const tscn *out, const limn_particles *particles, size_t index) {
    const limn_ramp *size = &particles->size, *color = &particles->color;
    float largest = 1e-6F;
    for (size_t i = 0; i < size->count; i++)
        largest = fmaxf(largest, size->keys[i].value[0]);
    begin_resource(out, "Curve", index);
    for (size_t i = 0; i < size->count; i++)
        limn_text_printf(out->resources, "%sVector2(%s, %s), 0.0, 0.0, 1, 1",
                         i ? ", " : "_data = [", limn_number(size->keys[i].time).text,
                         limn_number(size->keys[i].value[0] / largest).text);
    limn_text_printf(out->resources, "]\npoint_count = %zu\n", size->count);
    begin_resource(out, "Gradient", index);
    for (size_t i = 0; i < color->count; i++)
        limn_text_printf(out->resources, "%s%s", i ? ", " : "offsets = PackedFloat32Array(",
                         limn_number(color->keys[i].time).text);
    for (size_t i = 0; i < color->count; i++)
        limn_text_printf(out->resources, "%s%s", i ? ", " : ")\ncolors = PackedColorArray(",
                         floats(out, color->keys[i].value, 4));
    limn_text_add(out->resources, ")\n");
    refer(out->nodes, "scale_amount_curve", "Curve", index);
    refer(out->nodes, "color_ramp", "Gradient", index);
    return largest;
}

static void add_birthplace(const tscn *out, const limn_particles *particles) {
    static const int shapes[] = {[LIMN_EMIT_POINT] = 0,
                                 [LIMN_EMIT_SPHERE] = 1,
                                 [LIMN_EMIT_DISC] = 6,
                                 [LIMN_EMIT_RING] = 6,
                                 [LIMN_EMIT_BOX] = 3};
    limn_text_printf(out->nodes, "emission_shape = %d\n", shapes[particles->shape]);
    if (particles->shape == LIMN_EMIT_SPHERE) {
        set(out, "emission_sphere_radius", particles->radius);
    } else if (particles->shape == LIMN_EMIT_BOX) {
        set_vector(out, "emission_box_extents", glms_vec3_scale(limn_v3(particles->area), 0.5F));
    } else if (particles->shape != LIMN_EMIT_POINT) {
        set_vector(out, "emission_ring_axis", limn_xyz(0, 1, 0));
        set(out, "emission_ring_height", 0);
        set(out, "emission_ring_radius", particles->radius);
        set(out, "emission_ring_inner_radius",
            particles->shape == LIMN_EMIT_RING ? particles->radius : 0);
    }
}

/* Godot has steady accelerations where limn has wind, drag and an outward speed. Each is replaced
 * by the one that carries a particle as far over its life. */
static void add_particles(const tscn *out, const limn_particles *particles, size_t index) {
    const float life = particles->life, longest = life * (1 + particles->life_variation);
    const float speed = glms_vec3_norm(limn_v3(particles->velocity));
    const float slowed = particles->drag * life;
    const float lost = slowed > 1e-3F ? 1 + expm1f(-slowed) / slowed : 0;
    const vec3s wind = limn_state_get(&out->exporter->moment.state, LIMN_NAME_WIND);
    limn_text_printf(out->nodes, "amount = %ld\nparticle_flag_align_y = %s\n",
                     lroundf(fmaxf(particles->rate * longest, 1)),
                     particles->stretch > 0 ? "true" : "false");
    set(out, "lifetime", longest);
    set(out, "preprocess", longest);
    set(out, "lifetime_randomness", 2 * particles->life_variation * life / longest);
    refer(out->nodes, "mesh", "ArrayMesh", index);
    add_birthplace(out, particles);
    set_vector(out, "direction", speed > 0 ? limn_v3(particles->velocity) : limn_xyz(0, 1, 0));
    set(out, "spread", particles->spread);
    set_vector(out, "gravity",
               glms_vec3_muladds(wind, 1.4F * particles->wind / life, limn_v3(particles->gravity)));
    set_range(out, "initial_velocity", speed, speed * particles->speed_variation);
    set_range(out, "radial_accel", 2 * particles->outward / life, 0);
    set_range(out, "damping", 2 * speed * lost / life, 0);
    set_range(out, "angle", 0, particles->angle);
    set_range(out, "angular_velocity", 0, particles->spin);
    const float size = add_ramps(out, particles, index);
    set_range(out, "scale_amount", size, size * particles->size_variation);
}

static void add_object(const tscn *out, const limn_object *object, size_t index, const char *name) {
    const limn_particles *particles = limn_object_particles(object);
    limn_text_printf(out->files, "[ext_resource type=\"Material\" path=\"%s.tres\" id=\"%zu\"]\n",
                     name, index);
    begin_resource(out, "ArrayMesh", index);
    limn_print_godot_mesh(out->exporter, out->resources, object->mesh);
    begin_node(out, name, index,
               particles                ? "CPUParticles3D"
               : object->instance_count ? "MultiMeshInstance3D"
                                        : "MeshInstance3D",
               &object->placement);
    const limn_look look = limn_material_look(object->material);
    limn_text_printf(out->nodes, "material_override = ExtResource(\"%zu\")\ncast_shadow = %d\n",
                     index, look.shadows == LIMN_ON);
    set(out, "extra_cull_margin", 1 + limn_box_size(&object->mesh->bounds).y);
    /* Emitters that share a place are drawn in the order listed, as limn draws them. */
    set(out, "sorting_offset", 0.001F * (float)index);
    limn_text_add(out->nodes, "sorting_use_aabb_center = false\n");
    if (particles)
        add_particles(out, particles, index);
    else if (object->instance_count > 0)
        add_instances(out, object, index);
    else
        refer(out->nodes, "mesh", "ArrayMesh", index);
}

/* Runs the light's effect on the CPU, over a loop, and keeps its brightness as an animation. */
static void add_flicker(const tscn *out, const limn_light *light, size_t index) {
    limn_exporter *exporter = out->exporter;
    limn_compiled *compiled = limn_layer_compile(light->flicker, exporter->make.error);
    limn_export_require(exporter, compiled != NULL);
    const limn_function *lamp = compiled->program->stages[LIMN_STAGE_LAMP];
    if (!lamp)
        return;
    float times[FLICKER_KEYS], energies[FLICKER_KEYS];
    limn_moment moment = exporter->moment;
    moment.loop = FLICKER_SECONDS;
    for (int i = 0; i < FLICKER_KEYS; i++) {
        moment.time = times[i] = (float)i * FLICKER_SECONDS / FLICKER_KEYS;
        const limn_machine machine = limn_layer_update(light->flicker, compiled, &moment);
        limn_state state = moment.state;
        limn_state_put(&state, LIMN_NAME_LIGHT_COLOR, glms_vec3_fill(light->intensity));
        state.names[LIMN_NAME_LIGHT_SEED].v[0] = limn_random(0, index);
        limn_run_stage(&machine, lamp, &state, NULL);
        energies[i] = glms_vec3_max(limn_state_get(&state, LIMN_NAME_LIGHT_COLOR));
    }
    begin_resource(out, "Animation", index);
    limn_text_printf(out->resources,
                     "length = %d.0\nloop_mode = 1\ntracks/0/type = \"value\"\n"
                     "tracks/0/path = NodePath(\".:light_energy\")\n"
                     "tracks/0/keys = {\n\"times\": PackedFloat32Array(%s),\n\"update\": 0,\n"
                     "\"values\": [%s]\n}\n",
                     FLICKER_SECONDS, floats(out, times, FLICKER_KEYS),
                     floats(out, energies, FLICKER_KEYS));
    begin_resource(out, "AnimationLibrary", index);
    limn_text_printf(out->resources, "_data = {\"flicker\": SubResource(\"Animation_%zu\")}\n",
                     index);
    limn_text_printf(out->nodes,
                     "\n[node name=\"flicker\" type=\"AnimationPlayer\" parent=\"light_%zu\"]\n"
                     "libraries = {\"\": SubResource(\"AnimationLibrary_%zu\")}\n"
                     "autoplay = \"flicker\"\n",
                     index, index);
}

static void add_light(const tscn *out, const limn_light *light, size_t index) {
    begin_node(out, "light", index, "OmniLight3D", &light->placement);
    float color[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        color[i] = limn_srgb_encode(light->color[i]);
    limn_text_printf(out->nodes, "light_color = Color(%s)\n", floats(out, color, 4));
    set(out, "light_energy", light->intensity);
    set(out, "omni_range", light->radius * RANGE_SHARE);
    set(out, "omni_attenuation", 0);
    if (light->flicker && light->flicker->enabled)
        add_flicker(out, light, index);
}

void limn_write_godot_scene(limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    const tscn out = {exporter, limn_export_text(exporter), limn_export_text(exporter),
                      limn_export_text(exporter)};
    const char *name = limn_export_word(exporter, exporter->desc->scene_name);
    limn_text_printf(out.nodes, "\n[node name=\"%s\" type=\"Node3D\"]\n", name);
    /* Where some objects are left out, the lights are as likely to be theirs. */
    bool is_whole = true;
    for (size_t i = 0; i < scene->object_count; i++) {
        const char *material = limn_export_known(exporter, scene->objects[i]->material);
        if (material)
            add_object(&out, scene->objects[i], i, material);
        is_whole = is_whole && material;
    }
    for (size_t i = 0; is_whole && i < scene->light_count; i++)
        add_light(&out, scene->lights[i], i);
    const char *text =
        limn_export_format(exporter, "[gd_scene format=3]\n\n%s%s%s", limn_text_string(out.files),
                           limn_text_string(out.resources), limn_text_string(out.nodes));
    limn_export_add(exporter,
                    (limn_export_file){(char *)limn_export_format(exporter, "%s.tscn", name),
                                       .text = (char *)text});
}
