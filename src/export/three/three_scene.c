/* A scene's objects and lights as JSON, for targets/three/glue/limn-preset.js. */
#include <limn/particles.h>
#include <string.h>

#include "base/math.h"
#include "export/emitters.h"
#include "scene/emitter.h"
#include "scene/moment.h"

#define MOST_IN_A_PAGE 20000 /* vertices and instances */
#define POOL_DEPTH 1.5F      /* metres from a liquid down to the page's floor */
#define SUNKEN 0.3F          /* metres that things may reach below the ground */

/* Opens another item of a part that is a list. */
static limn_text *next_item(limn_exporter *exporter, const char *part) {
    limn_text *out = limn_export_part(exporter, part);
    limn_text_add(out, out->length ? ",\n" : "");
    return out;
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void add_numbers(limn_text *out, const char *key, const float *values, size_t count) {
    if (!values)
        return;
    limn_text_printf(out, "  \"%s\": [", key);
    for (size_t i = 0; i < count; i++)
        limn_text_printf(out, "%s%s", i ? "," : "", limn_number(values[i]).text);
    limn_text_add(out, "],\n");
}

static void add_mesh(limn_text *out, const limn_mesh_data *data) {
    const size_t count = data->vertex_count;
    add_numbers(out, "position", data->positions, 3 * count);
    add_numbers(out, "normal", data->normals, 3 * count);
    add_numbers(out, "tangent", data->tangents, 4 * count);
    add_numbers(out, "uv", data->uvs, 2 * count);
    add_numbers(out, "uv1", data->uvs1, 2 * count);
    add_numbers(out, "color", data->colors, 4 * count);
    add_numbers(out, "flex", data->flex, count);
    limn_text_add(out, "  \"indices\": [");
    for (size_t i = 0; i < data->index_count; i++)
        limn_text_printf(out, "%s%u", i ? "," : "", (unsigned)data->indices[i]);
    limn_text_add(out, "]\n");
}

static void add_instances(limn_exporter *exporter, limn_text *out, const limn_object *object) {
    bool has_alpha = false;
    for (size_t i = 0; i < object->instance_count; i++)
        has_alpha |= object->instances[i].color[3] < 1;
    if (has_alpha)
        limn_warn(exporter->desc->log, "%s: the alpha of its instances' colours is not exported",
                  object->name ? object->name : object->material->name);
    limn_text_add(out, "  \"instances\": [\n");
    for (size_t i = 0; i < object->instance_count; i++) {
        const limn_instance *each = &object->instances[i];
        limn_text_printf(
            out, "%s    [%s, %s, %s]", i ? ",\n" : "",
            limn_export_floats(exporter, each->transform, 16),
            limn_export_floats(exporter, each->color, 3),
            limn_export_floats(exporter, (limn_vec3){each->angle, each->age, each->seed}, 3));
    }
    limn_text_add(out, "\n  ],\n");
}

static void add_ramp(limn_exporter *exporter, limn_text *out, const char *key,
                     const limn_ramp *ramp, int size) {
    limn_text_printf(out, "    \"%s\": [", key);
    for (size_t i = 0; i < ramp->count; i++)
        limn_text_printf(out, "%s[%s, %s]", i ? ", " : "", limn_number(ramp->keys[i].time).text,
                         limn_export_floats(exporter, ramp->keys[i].value, size));
    limn_text_add(out, "],\n");
}

/* Where all are of one colour, the order in which they are drawn hardly shows. */
static bool changes_color(const limn_ramp *ramp) {
    for (size_t i = 1; i < ramp->count; i++)
        if (!glms_vec3_eqv(limn_v3(ramp->keys[i].value), limn_v3(ramp->keys[0].value)))
            return true;
    return false;
}

static void add_particles(limn_exporter *exporter, limn_text *out, const limn_object *object) {
    static const char *const grounds[] = {"none", "die", "bounce"};
    const limn_particles *p = limn_object_particles(object);
    const double duration = limn_stream_length(p);
    limn_text_printf(out, "  \"particles\": {\n    \"timed\": %s, \"start\": %s, \"burst\": %u,\n",
                     truth(limn_has_start(p)), limn_number(p->start).text, (unsigned)p->burst);
    /* JSON has no word for infinity. */
    limn_text_printf(out, "    \"duration\": %s, \"shape\": \"%s\", \"seed\": %.0f,\n",
                     isinf(duration) ? "1e999" : limn_number(duration).text,
                     limn_emitter_shape_names[p->shape],
                     limn_export_emitter_seed(exporter, object));
    limn_text_printf(out,
                     "    \"ground\": \"%s\", \"ground_follows\": %s, \"trail_segments\": %d,\n",
                     grounds[p->ground], truth(p->ground_follows), LIMN_EXPORTED_TRAIL_SEGMENTS);
    limn_emitter_value values[LIMN_EMITTER_VALUES];
    limn_export_emitter_values(exporter, object, values);
    for (const limn_emitter_value *each = values; each < values + LIMN_EMITTER_VALUES; each++)
        limn_text_printf(out, each->count > 1 ? "    \"%s\": [%s],\n" : "    \"%s\": %s,\n",
                         each->key, limn_export_floats(exporter, each->value, each->count));
    add_ramp(exporter, out, "size", &p->size, 1);
    add_ramp(exporter, out, "color", &p->color, 4);
    limn_text_printf(out, "    \"wind_share\": %s\n  },\n", limn_number(p->wind).text);
}

static void add_emitter(limn_exporter *exporter, limn_text *out, const limn_object *object,
                        const char *name) {
    if (limn_export_part(exporter, "motion")->length == 0) {
        limn_export_flag(exporter, "has_emitters");
        limn_export_set_part(
            exporter, "motion",
            limn_export_motion(exporter, object, exporter->backend->dialect, "three/motion.glsl"));
    }
    add_particles(exporter, out, object);
    limn_export_warn_of_emitter(exporter, object, name);
    if (limn_export_sorts_particles(object) && changes_color(&limn_object_particles(object)->color))
        limn_warn(exporter->desc->log, "%s: its particles are drawn oldest first, not far to near",
                  object->name ? object->name : name);
}

/* Objects share a mesh's numbers. Each page has one object, so there nothing is shared. */
static const char *mesh_of(limn_exporter *exporter, const limn_object *object) {
    const limn_mesh *mesh = limn_export_mesh(exporter, object);
    const char *name = exporter->scene ? limn_export_known(exporter, mesh) : NULL;
    if (name)
        return name;
    name = limn_export_format(exporter, "mesh%zu", exporter->mesh_count++);
    limn_export_note(exporter, mesh, name);
    limn_text *out = next_item(exporter, "meshes");
    limn_text_printf(out, "\"%s\": {\n", name);
    add_mesh(out, &mesh->data);
    limn_text_add(out, "}");
    return name;
}

static void add_object(limn_exporter *exporter, const limn_object *object, const char *name) {
    limn_text *out = next_item(exporter, "objects");
    limn_text *imports = limn_export_part(exporter, "resources");
    const char *import =
        limn_export_format(exporter, "'%s': await import('./%s.js'),\n", name, name);
    if (!strstr(limn_text_string(imports), import))
        limn_text_add(imports, import);
    const limn_look look = limn_material_look(object->material);
    limn_text_printf(out, "{\n  \"material\": \"%s\", \"castShadow\": %s, \"liquid\": %s,\n", name,
                     truth(look.shadows == LIMN_ON), truth(look.liquid == LIMN_ON));
    limn_mat4 matrix;
    limn_export_place(exporter, object, name, matrix);
    add_numbers(out, "matrix", matrix, 16);
    if (limn_object_particles(object))
        add_emitter(exporter, out, object, name);
    else if (object->instance_count > 0)
        add_instances(exporter, out, object);
    limn_text_printf(out, "  \"mesh\": \"%s\"\n}", mesh_of(exporter, object));
}

static void add_light(limn_exporter *exporter, size_t index) {
    const limn_light *light = exporter->desc->scene->lights[index];
    limn_text *out = next_item(exporter, "lights");
    limn_text_printf(out, "{\n  \"radius\": %s,\n",
                     limn_number(light->radius * exporter->desc->scene->metres_per_unit).text);
    add_numbers(out, "color", light->color, 3);
    limn_flicker_keys flicker;
    if (limn_export_flicker(exporter, index, 1, &flicker)) {
        limn_text_printf(out, "  \"flickerSeconds\": %s, \"once\": %s,\n",
                         limn_number(flicker.seconds).text, truth(flicker.once));
        add_numbers(out, "flicker", flicker.values, LIMN_FLICKER_KEYS);
    }
    limn_mat4 matrix;
    limn_export_place_light(exporter, light, matrix);
    add_numbers(out, "matrix", matrix, 16);
    limn_text_printf(out, "  \"intensity\": %s\n}", limn_number(light->intensity).text);
}

/* Plants, scatters and particles mean nothing on a ball, so the page shows the object itself. */
static bool is_worth_showing(const limn_scene *scene, const limn_object *object) {
    const mat4s turn = limn_world_from_scene(scene);
    return turn.m00 == 1 && turn.m11 == 1 &&
           (object->emitter || object->instance_count > 0 || object->mesh->data.flex) &&
           object->mesh->data.vertex_count + object->instance_count <= MOST_IN_A_PAGE;
}

static void add_stage(limn_exporter *exporter, vec3s eye, vec3s target, float floor) {
    const limn_scene *scene = exporter->desc->scene;
    const limn_state *state = &exporter->moment.state;
    const float lights = scene->environment != NULL;
    const struct {
        const char *key;
        vec3s value;
    } fields[] = {{"eye", eye},
                  {"target", target},
                  {"sunDirection", limn_state_get(state, LIMN_NAME_SUN_DIRECTION)},
                  {"sunColor", limn_state_get(state, LIMN_NAME_SUN_COLOR)},
                  {"ambient", limn_state_get(state, LIMN_NAME_AMBIENT_COLOR)},
                  {"above", glms_vec3_scale(limn_export_sky(exporter, 30), lights)},
                  {"below", glms_vec3_scale(limn_export_sky(exporter, -30), lights)},
                  {"background", limn_export_sky(exporter, 15)}};
    limn_text *out = limn_export_part(exporter, "stage");
    limn_text_printf(out, "fov: %s,\nfloor: %s,\n", limn_number(scene->camera.fov).text,
                     limn_number(floor).text);
    for (size_t i = 0; i < LIMN_COUNT(fields); i++)
        limn_text_printf(out, "%s: [%s],\n", fields[i].key,
                         limn_export_floats(exporter, fields[i].value.raw, 3));
}

static float floor_under(const limn_scene *scene, const limn_object *object) {
    const float lowest =
        object && !object->emitter ? limn_object_bounds(scene, object, 0).min[1] : 0;
    if (object && limn_material_look(object->material).liquid == LIMN_ON)
        return lowest - POOL_DEPTH;
    return lowest > -SUNKEN ? -0.01F : lowest;
}

void limn_describe_three_page(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    const limn_scene *scene = exporter->desc->scene;
    const char *scene_name = exporter->scene;
    const limn_object *object = piece->object;
    if (!piece->material || !(scene_name || (object && is_worth_showing(scene, object))))
        return;
    limn_export_flag(exporter, scene_name ? "in_scene" : "shows_object");
    const float floor =
        floor_under(scene, scene_name && scene->object_count ? *scene->objects : object);
    if (scene_name) {
        limn_export_set_part(exporter, "scene_name", scene_name);
        add_stage(exporter, limn_v3(scene->camera.position), limn_v3(scene->camera.look_at), floor);
        return;
    }
    /* A burst has no size when it starts. */
    const limn_particles *particles = limn_object_particles(object);
    const bool is_timed = particles && limn_has_start(particles);
    const limn_box box =
        limn_object_bounds(scene, object, is_timed ? particles->start + particles->life / 2 : 0);
    const vec3s centre = glms_vec3_center(limn_v3(box.min), limn_v3(box.max));
    const float reach = glms_vec3_norm(limn_box_size(&box));
    add_object(exporter, object, piece->name);
    limn_three_glue(exporter, "limn-preset.js");
    add_stage(exporter, glms_vec3_muladds(limn_xyz(0, 0.4F, 1.2F), reach, centre), centre, floor);
}

void limn_write_three_scene(limn_exporter *exporter) {
    static const limn_layout layout = {0};
    static const limn_backend_file files[] = {{"%_scene.js", "three/scene.js", NULL},
                                              {"%_scene.json", "three/scene.json", NULL},
                                              {"%_motion.glsl", "three/scene.glsl", NULL},
                                              {0}};
    const limn_scene *scene = exporter->desc->scene;
    const char *name = exporter->scene;
    exporter->piece = (limn_piece){.layout = &layout, .flags = ""};
    limn_export_set_part(exporter, "name", name);
    for (size_t i = 0; i < scene->object_count; i++) {
        const char *material = limn_export_material_of(exporter, scene->objects[i]);
        if (material)
            add_object(exporter, scene->objects[i], material);
    }
    for (size_t i = 0, count = limn_export_light_count(exporter); i < count; i++)
        add_light(exporter, i);
    limn_three_glue(exporter, "limn-preset.js");
    limn_export_write_files(exporter, files, name, NULL);
    limn_export_end_piece(exporter);
}
