/* One Godot 4 scene of the exported materials' objects, with their particles and lights. */
#include <stdlib.h>

#include "base/embedded.h"
#include "base/math.h"
#include "export/foreign.h"
#include "export/godot/godot_particles.h"
#include "export/godot/godot_scripts.h"

/* Godot's light falls off as (1 - (d / range)^4)^2 / d^decay. These fit that to limn's. */
#define RANGE_SHARE 0.95F
#define DECAY 0.46F
#define ENERGY_AT_RADIUS 0.48F

/* The sections of the file, which must come in this order. */
typedef struct tscn {
    limn_exporter *exporter;
    const char *name;
    limn_text *files, *resources, *nodes;
} tscn;

static const char *floats(const tscn *out, const float *values, int count) {
    return limn_export_floats(out->exporter, values, count);
}

static void set(const tscn *out, const char *property, float value) {
    limn_text_printf(out->nodes, "%s = %s\n", property, floats(out, &value, 1));
}

static void begin_node(const tscn *out, const char *name, size_t index, const char *type,
                       const limn_mat4 m) {
    const float rows[] = {m[0], m[4], m[8],  m[1],  m[5],  m[9],
                          m[2], m[6], m[10], m[12], m[13], m[14]};
    limn_text_printf(out->nodes,
                     "\n[node name=\"%s_%zu\" type=\"%s\" parent=\".\"]\n"
                     "transform = Transform3D(%s)\n",
                     name, index, type, floats(out, rows, 12));
}

static void begin_resource(const tscn *out, const char *type, size_t index) {
    limn_text_printf(out->resources, "\n[sub_resource type=\"%s\" id=\"%s_%zu\"]\n", type, type,
                     index);
}

static void refer(limn_text *text, const char *property, const char *type, size_t index) {
    limn_text_printf(text, "%s = SubResource(\"%s_%zu\")\n", property, type, index);
}

/* Objects share a mesh here as they do in the scene. Returns the number of its resource. */
static size_t add_mesh(const tscn *out, const limn_object *object, size_t index) {
    const limn_mesh *mesh = limn_export_mesh(out->exporter, object);
    const char *known = limn_export_known(out->exporter, mesh);
    if (known)
        return strtoul(known, NULL, 10);
    limn_export_note(out->exporter, mesh, limn_export_format(out->exporter, "%zu", index));
    begin_resource(out, "ArrayMesh", index);
    limn_print_godot_mesh(out->exporter, out->resources, mesh);
    return index;
}

static void add_instances(const tscn *out, const limn_object *object, size_t index, size_t mesh) {
    begin_resource(out, "MultiMesh", index);
    limn_text_printf(
        out->resources,
        "transform_format = 1\nuse_colors = true\nuse_custom_data = true\ninstance_count = %zu\n",
        object->instance_count);
    refer(out->resources, "mesh", "ArrayMesh", mesh);
    limn_text_add(out->resources, "buffer = PackedFloat32Array(");
    for (size_t i = 0; i < object->instance_count; i++) {
        const limn_instance *instance = &object->instances[i];
        /* The Compatibility renderer keeps these as half floats, so the seed takes two. */
        const float coarse = floorf(instance->seed * 1024) / 1024;
        float values[20] = {
            [16] = instance->angle, instance->age, coarse, -1 - (instance->seed - coarse) * 256};
        for (int k = 0; k < 16; k++)
            values[k] = k < 12 ? instance->transform[k % 4 * 4 + k / 4] : instance->color[k % 4];
        for (size_t k = 0; k < LIMN_COUNT(values); k++)
            limn_text_printf(out->resources, "%s%s", i + k ? ", " : "",
                             limn_number(values[k]).text);
    }
    limn_text_add(out->resources, ")\n");
    refer(out->nodes, "multimesh", "MultiMesh", index);
}

static void add_particle_shader(const tscn *out, const limn_object *object) {
    const char *file = limn_export_format(out->exporter, "%s.particles.gdshader", out->name);
    if (!limn_export_is_new(out->exporter, file))
        return;
    const char *code = limn_godot_particle_shader(out->exporter, object);
    limn_export_add(out->exporter, (limn_export_file){(char *)file, .text = (char *)code});
    limn_text_printf(out->files, "[ext_resource type=\"Shader\" path=\"%s\" id=\"particles\"]\n",
                     file);
}

/* Its number follows those of the objects' meshes. */
static void add_trail(const tscn *out) {
    const size_t mesh = out->exporter->desc->scene->object_count;
    if (limn_export_is_new(out->exporter, "the mesh of a trail")) {
        begin_resource(out, "ArrayMesh", mesh);
        limn_print_godot_mesh(out->exporter, out->resources, limn_godot_trail_mesh(out->exporter));
    }
    limn_text_add(out->nodes, "draw_passes = 2\n");
    refer(out->nodes, "draw_pass_1", "ArrayMesh", mesh);
}

static void add_particles(const tscn *out, const limn_object *object, size_t index, size_t mesh) {
    const bool has_trail = limn_object_particles(object)->trail > 0;
    add_particle_shader(out, object);
    if (has_trail)
        add_trail(out);
    refer(out->nodes, has_trail ? "draw_pass_2" : "draw_pass_1", "ArrayMesh", mesh);
    begin_resource(out, "ShaderMaterial", index);
    limn_text_add(out->resources, "shader = ExtResource(\"particles\")\n");
    refer(out->nodes, "process_material", "ShaderMaterial", index);
    limn_print_godot_emitter(out->exporter, object, out->resources, out->nodes);
}

static void add_object(const tscn *out, const limn_object *object, size_t index, const char *name) {
    const limn_particles *particles = limn_object_particles(object);
    limn_text_printf(out->files, "[ext_resource type=\"Material\" path=\"%s.tres\" id=\"%zu\"]\n",
                     name, index);
    const size_t mesh = add_mesh(out, object, index);
    limn_mat4 matrix;
    limn_export_place(out->exporter, object, name, matrix);
    if (particles)
        limn_export_warn_of_emitter(out->exporter, object, name);
    /* Lights are numbered apart from objects, so they keep their word. */
    begin_node(out, strcmp(name, "light") == 0 ? "light_mesh" : name, index,
               particles                ? "GPUParticles3D"
               : object->instance_count ? "MultiMeshInstance3D"
                                        : "MeshInstance3D",
               matrix);
    const limn_look look = limn_material_look(object->material);
    limn_text_printf(out->nodes, "material_override = ExtResource(\"%zu\")\ncast_shadow = %d\n",
                     index, look.shadows == LIMN_ON);
    set(out, "extra_cull_margin", 1 + limn_box_size(&object->mesh->bounds).y);
    /* Emitters that share a place are drawn in the order listed, as limn draws them. */
    set(out, "sorting_offset", 0.001F * (float)index);
    limn_text_add(out->nodes, "sorting_use_aabb_center = false\n");
    if (particles)
        add_particles(out, object, index, mesh);
    else if (object->instance_count > 0)
        add_instances(out, object, index, mesh);
    else
        refer(out->nodes, "mesh", "ArrayMesh", mesh);
}

static float radius_of(const tscn *out, const limn_light *light) {
    return light->radius * out->exporter->desc->scene->metres_per_unit;
}

static float energy_of(const tscn *out, const limn_light *light) {
    return light->intensity * ENERGY_AT_RADIUS * powf(radius_of(out, light), DECAY);
}

static void add_flicker(const tscn *out, const limn_light *light, size_t index) {
    float times[LIMN_FLICKER_KEYS];
    limn_flicker_keys energies;
    if (!limn_export_flicker(out->exporter, index, energy_of(out, light), &energies))
        return;
    for (int i = 0; i < LIMN_FLICKER_KEYS; i++)
        times[i] = (float)i * energies.seconds / LIMN_FLICKER_KEYS;
    begin_resource(out, "Animation", index);
    limn_text_printf(out->resources,
                     "length = %s\nloop_mode = %d\ntracks/0/type = \"value\"\n"
                     "tracks/0/path = NodePath(\".:light_energy\")\n"
                     "tracks/0/keys = {\n\"times\": PackedFloat32Array(%s),\n\"update\": 0,\n"
                     "\"values\": [%s]\n}\n",
                     floats(out, &energies.seconds, 1), !energies.once,
                     floats(out, times, LIMN_FLICKER_KEYS),
                     floats(out, energies.values, LIMN_FLICKER_KEYS));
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
    limn_mat4 matrix;
    limn_export_place_light(out->exporter, light, matrix);
    begin_node(out, "light", index, "OmniLight3D", matrix);
    float color[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        color[i] = limn_srgb_encode(light->color[i]);
    limn_text_printf(out->nodes, "light_color = Color(%s)\n", floats(out, color, 4));
    set(out, "light_energy", energy_of(out, light));
    set(out, "omni_range", radius_of(out, light) * RANGE_SHARE);
    set(out, "omni_attenuation", DECAY);
    add_flicker(out, light, index);
}

void limn_write_godot_scene(limn_exporter *exporter) {
    const limn_scene *scene = exporter->desc->scene;
    const char *name = exporter->scene;
    const tscn out = {exporter, name, limn_export_text(exporter), limn_export_text(exporter),
                      limn_export_text(exporter)};
    limn_text_printf(out.nodes, "\n[node name=\"%s\" type=\"Node3D\"]\n", name);
    const char *script = limn_write_godot_scene_script(exporter);
    if (script) {
        limn_text_printf(out.files, "[ext_resource type=\"Script\" path=\"%s\" id=\"script\"]\n",
                         script);
        limn_text_add(out.nodes, "script = ExtResource(\"script\")\n");
    }
    for (size_t i = 0; i < scene->object_count; i++) {
        const char *material = limn_export_material_of(exporter, scene->objects[i]);
        if (material)
            add_object(&out, scene->objects[i], i, material);
    }
    for (size_t i = 0, count = limn_export_light_count(exporter); i < count; i++)
        add_light(&out, scene->lights[i], i);
    const char *text =
        limn_export_format(exporter, "[gd_scene format=4]\n\n%s%s%s", limn_text_string(out.files),
                           limn_text_string(out.resources), limn_text_string(out.nodes));
    const char *file = limn_export_format(exporter, "%s.tscn", name);
    if (limn_table_get(&exporter->files, file)) /* a screen effect's */
        file = limn_export_format(exporter, "%s_scene.tscn", name);
    limn_export_add(exporter, (limn_export_file){(char *)file, .text = (char *)text});
}
