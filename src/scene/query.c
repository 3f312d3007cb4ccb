/* Questions answered by running a scene's effects on the CPU. */
#include "base/table.h"
#include "base/text.h"
#include "scene/moment.h"
#include "scene/motion.h"

enum { MOST_LAYERS = 2 * LIMN_MAX_STACK + 3, MOST_STEPS = 48 };

void limn_state_level_point(limn_state *state, vec3s point) {
    limn_state_put(state, LIMN_NAME_WORLD_POSITION, point);
    limn_state_put(state, LIMN_NAME_REST_POSITION, point);
    limn_state_put(state, LIMN_NAME_NORMAL, limn_xyz(0, 1, 0));
    limn_state_put(state, LIMN_NAME_TANGENT, limn_xyz(1, 0, 0));
    limn_state_put(state, LIMN_NAME_BITANGENT, limn_xyz(0, 0, -1));
    state->names[LIMN_NAME_VERTEX_COLOR] = (limn_value){{1, 1, 1, 1}};
    state->names[LIMN_NAME_OBJECT_AXES] = (limn_value){{1, 0, 0, 0, 1, 0, 0, 0, 1}};
    state->names[LIMN_NAME_CREST].v[0] = 0;
}

/* What the vertex shader would know of the object, and the gusts. */
typedef struct setting {
    const limn_mesh *mesh;
    mat4s world, local;
    size_t gust_count;
    limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS];
    mat4s world_from_scene;
    float metres;
} setting;

static void place_point(const setting *at, vec3s point, limn_state *state) {
    const limn_mesh *mesh = at->mesh;
    const vec3s local = limn_apply(&at->local, point, 1);
    limn_state_level_point(state, point);
    limn_state_put(state, LIMN_NAME_LOCAL_POSITION, local);
    limn_state_put(state, LIMN_NAME_OBJECT_POSITION, glms_vec3(at->world.col[3]));
    for (int i = 0; i < 9; i++)
        state->names[LIMN_NAME_OBJECT_AXES].v[i] = at->world.raw[i / 3][i % 3];
    /* Texture coordinates run evenly over a level surface, so its first vertex gives them all. */
    const vec3s tangent = limn_v3(mesh->data.tangents),
                away = glms_vec3_sub(local, limn_v3(mesh->data.positions));
    const vec3s bitangent = glms_vec3_scale(glms_vec3_cross(limn_v3(mesh->data.normals), tangent),
                                            mesh->data.tangents[3]);
    for (int i = 0; i < 2; i++)
        state->names[LIMN_NAME_UV].v[i] = mesh->data.uvs[i] +
                                          mesh->uv_slopes[i] * glms_vec3_dot(away, tangent) +
                                          mesh->uv_slopes[2 + i] * glms_vec3_dot(away, bitangent);
    state->names[LIMN_NAME_MESH_UV] = state->names[LIMN_NAME_UV1] = state->names[LIMN_NAME_UV];
}

static vec3s move(const setting *at, const limn_mover *movers, size_t count, vec3s point,
                  limn_state *state) {
    place_point(at, point, state);
    for (const limn_mover *mover = movers; mover < movers + count; mover++) {
        const limn_function *const *stages = mover->program->stages;
        if (!stages[LIMN_STAGE_VERTEX])
            continue;
        memset(state->own, 0, sizeof state->own);
        for (size_t i = 0; stages[LIMN_STAGE_GUST] && i < at->gust_count; i++) {
            const limn_live_gust *gust = &at->gusts[i];
            limn_state_put(state, LIMN_NAME_GUST_POSITION,
                           limn_apply(&at->world_from_scene, limn_v3(gust->position), 1));
            state->names[LIMN_NAME_GUST_AGE].v[0] = gust->age;
            state->names[LIMN_NAME_GUST_DURATION].v[0] = gust->duration;
            state->names[LIMN_NAME_GUST_RADIUS].v[0] = gust->radius * at->metres;
            state->names[LIMN_NAME_GUST_STRENGTH].v[0] = gust->strength;
            limn_run_stage(&mover->machine, stages[LIMN_STAGE_GUST], state, NULL);
        }
        limn_run_stage(&mover->machine, stages[LIMN_STAGE_VERTEX], state, NULL);
    }
    return limn_state_get(state, LIMN_NAME_WORLD_POSITION);
}

float limn_moved_height(const limn_scene *scene, const limn_object *object, double time,
                        const limn_mover *movers, size_t count, vec3s point, limn_state *scratch) {
    setting at = {object->mesh, .world_from_scene = limn_world_from_scene(scene),
                  .metres = scene->metres_per_unit};
    at.world = glms_mat4_mul(at.world_from_scene,
                             limn_placement_peek(&object->placement, time, scene->loop));
    at.local = glms_mat4_inv(at.world);
    at.gust_count = limn_scene_gusts(
        scene, time, glms_mat4_mulv3(limn_scene_from_metres(scene), point, 1).raw, at.gusts);
    /* Waves move points sideways too, so look for the one that lands here. While crests do not
     * fold, stepping back by the miss closes in on it. */
    vec3s from = point, moved = point;
    for (int step = 0; step < MOST_STEPS; step++) {
        moved = move(&at, movers, count, from, scratch);
        const vec3s miss = limn_xyz(moved.x - point.x, 0, moved.z - point.z);
        if (!(glms_vec3_norm(miss) > 1e-4F))
            break;
        from = glms_vec3_sub(from, miss);
    }
    return moved.y;
}

static bool start_moment(const limn_scene *scene, double time, limn_moment *moment,
                         limn_error *error) {
    limn_layer *fog = scene->fog && scene->fog->enabled ? scene->fog : NULL;
    if (fog && !limn_layer_compile(fog, error))
        return false;
    limn_view view;
    limn_scene_view(scene, time, (float)scene->size[0] / (float)scene->size[1], NULL, &view);
    const limn_eye eye = limn_eye_of(scene, &view);
    limn_moment_of(scene, time, &eye, scene->size, fog, fog ? fog->compiled : NULL, moment);
    return true;
}

bool limn_scene_surface_height(const limn_scene *scene, const limn_object *object, double time,
                               limn_vec3 point, limn_error *error) {
    limn_moment moment = {0};
    if (!start_moment(scene, time, &moment, error))
        return false;
    limn_layer *layers[MOST_LAYERS];
    limn_mover movers[MOST_LAYERS];
    size_t count = 0;
    for (size_t i = 0, all = limn_scene_layers(scene, object->material, false, layers); i < all;
         i++) {
        limn_compiled *compiled = limn_layer_compile(layers[i], error);
        if (!compiled)
            return false;
        if (compiled->program->stages[LIMN_STAGE_VERTEX])
            movers[count++] =
                (limn_mover){limn_layer_update(layers[i], compiled, &moment), compiled->program};
    }
    vec3s at = glms_mat4_mulv3(limn_world_from_scene(scene), limn_v3(point), 1);
    at.y = limn_moved_height(scene, object, time, movers, count, at, &moment.state);
    limn_put3(point, glms_mat4_mulv3(limn_scene_from_metres(scene), at, 1));
    return true;
}

typedef struct loop_report {
    limn_moment moment;
    limn_table said;
    limn_log log;
    limn_error *error;
} loop_report;

/* Names the rate that moves most, once for each effect and rate. */
static bool report_layer(loop_report *report, limn_layer *layer) {
    if (!layer || !layer->enabled)
        return true;
    limn_compiled *compiled = limn_layer_compile(layer, report->error);
    if (!compiled)
        return false;
    const limn_machine machine = limn_layer_update(layer, compiled, &report->moment);
    for (size_t i = 0; i < compiled->program->slot_count; i++) {
        limn_value rate;
        if (!compiled->program->slots[i].is_clock)
            continue;
        limn_evaluate(&machine, compiled->program->slots[i].expr, &rate);
        const double fitted = compiled->clocks[i].rate;
        if (!(fabs(fitted - rate.v[0]) > 0.1 * fabs(rate.v[0])))
            continue;
        limn_error line;
        limn_fail(&line, "to loop in %s s, %s runs a cycle at %s Hz in place of %s Hz",
                  limn_number(report->moment.loop).text, layer->effect->name,
                  limn_number(round(fitted * 1e4) / 1e4).text,
                  limn_number(round(rate.v[0] * 1e4) / 1e4).text);
        if (limn_table_get(&report->said, line.message))
            continue;
        limn_warn(report->log, "%s", line.message);
        if (!limn_table_put(&report->said, line.message, report, report->error))
            return false;
    }
    return true;
}

static bool report_material(loop_report *report, const limn_scene *scene,
                            const limn_material *material) {
    limn_layer *layers[MOST_LAYERS];
    bool ok = true;
    for (size_t i = 0, count = material ? limn_scene_layers(scene, material, true, layers) : 0;
         ok && i < count; i++)
        ok = report_layer(report, layers[i]);
    return ok;
}

bool limn_scene_report_loop(const limn_scene *scene, limn_log log, limn_error *error) {
    loop_report report = {.log = log, .error = error};
    bool ok = start_moment(scene, 0, &report.moment, error) &&
              report_material(&report, scene, scene->sky);
    for (size_t i = 0; ok && i < scene->object_count; i++)
        ok = report_material(&report, scene, scene->objects[i]->material);
    for (size_t i = 0; ok && i < scene->light_count; i++)
        ok = report_layer(&report, scene->lights[i]->flicker);
    for (size_t i = 0; ok && i < scene->post.count; i++)
        ok = report_layer(&report, scene->post.layers[i]);
    limn_table_free(&report.said, NULL);
    return ok;
}
