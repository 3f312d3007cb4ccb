/* The height of a surface that vertex effects move, by running them on the CPU. */
#include "scene/mesh_state.h"
#include "scene/moment.h"
#include "scene/motion.h"

enum { MOST_STEPS = 48 };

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
        state->names[LIMN_NAME_UV].v[i] =
            mesh->data.uvs[i] +
            limn_state_of_mesh(mesh)->uv_slopes[i] * glms_vec3_dot(away, tangent) +
            limn_state_of_mesh(mesh)->uv_slopes[2 + i] * glms_vec3_dot(away, bitangent);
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

bool limn_scene_surface_height(const limn_scene *scene, const limn_object *object, double time,
                               limn_vec3 point, limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(object, "object", error) ||
        !limn_not_null(point, "point", error))
        return false;
    limn_moment moment = {0};
    if (!limn_moment_from_camera(scene, time, &moment, error))
        return false;
    limn_layer *layers[LIMN_MAX_LAYERS];
    limn_mover movers[LIMN_MAX_LAYERS];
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
