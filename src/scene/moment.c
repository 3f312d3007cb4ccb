#include "scene/moment.h"

#include "scene/space.h"

mat4s limn_world_from_scene(const limn_scene *scene) {
    return glms_mat4_inv(limn_scene_from_metres(scene));
}

limn_eye limn_eye_of(const limn_scene *scene, const limn_view *view) {
    const vec3s metres = glms_vec3_fill(scene->metres_per_unit),
                units = glms_vec3_fill(1 / scene->metres_per_unit);
    const mat4s view_from_world = glms_mat4_mul(limn_m4(view->view), limn_scene_from_metres(scene));
    limn_eye eye = {.view_from_world = glms_mat4_mul(glms_scale_make(metres), view_from_world),
                    .depth = view->depth};
    eye.clip_from_view = glms_scale(limn_m4(view->projection), units);
    /* Scaling a projection changes no picture, and this makes a perspective one's w metres. */
    if (eye.clip_from_view.m23 != 0)
        eye.clip_from_view = glms_mat4_scale(eye.clip_from_view, 1 / fabsf(eye.clip_from_view.m23));
    eye.clip_from_world = glms_mat4_mul(eye.clip_from_view, eye.view_from_world);
    const mat4s world_from_view = glms_mat4_inv(eye.view_from_world);
    eye.right = glms_vec3(world_from_view.col[0]);
    eye.up = glms_vec3(world_from_view.col[1]);
    eye.forward = glms_vec3_negate(glms_vec3(world_from_view.col[2]));
    eye.position = glms_vec3(world_from_view.col[3]);
    eye.in_scene = glms_mat4_mulv3(limn_scene_from_metres(scene), eye.position, 1);
    eye.ortho = eye.clip_from_view.m23 == 0;
    return eye;
}

/* The camera's path, unless the eye is somewhere else: on a turntable, or where a host put it. */
static const limn_track *path_of_eye(const limn_scene *scene, double time, const limn_eye *eye) {
    if (!scene->camera.path || scene->camera.turntable != 0)
        return NULL;
    limn_vec4 point;
    limn_track_sample(scene->camera.path, time, scene->loop, point);
    const float rounding = 1e-4F * (1 + glms_vec3_norm(eye->in_scene));
    return glms_vec3_distance(limn_v3(point), eye->in_scene) < rounding ? scene->camera.path : NULL;
}

static void note_courses(const limn_scene *scene, const limn_eye *eye, limn_moment *moment) {
    limn_course *camera = &moment->courses[0], *player = &moment->courses[1];
    camera->name = LIMN_NAME_CAMERA_POSITION;
    camera->path = path_of_eye(scene, moment->time, eye);
    limn_put16(camera->world_from_path, limn_world_from_scene(scene));
    *player = *camera;
    player->name = LIMN_NAME_PLAYER_POSITION;
    if (scene->player.present)
        player->path = scene->player.path;
}

void limn_moment_of(const limn_scene *scene, double time, const limn_eye *eye, const int size[2],
                    limn_layer *fog, limn_compiled *compiled_fog, limn_moment *moment) {
    const mat4s world = limn_world_from_scene(scene);
    limn_state *state = &moment->state;
    moment->time = time;
    moment->loop = scene->loop;
    note_courses(scene, eye, moment);
    limn_state_put(state, LIMN_NAME_CAMERA_POSITION, eye->position);
    limn_state_put(state, LIMN_NAME_CAMERA_FORWARD, eye->forward);
    limn_state_put(state, LIMN_NAME_CAMERA_RIGHT, eye->right);
    limn_state_put(state, LIMN_NAME_CAMERA_UP, eye->up);
    state->names[LIMN_NAME_IS_ORTHOGRAPHIC].v[0] = eye->ortho;

    limn_vec3 player;
    const bool present = limn_scene_player(scene, time, player);
    limn_state_put(state, LIMN_NAME_PLAYER_POSITION,
                   present ? limn_apply(&world, limn_v3(player), 1) : eye->position);
    state->names[LIMN_NAME_HAS_PLAYER].v[0] = present;

    const vec3s wind =
        limn_unit(limn_apply(&world, limn_v3(scene->wind.direction), 0), limn_xyz(1, 0, 0));
    limn_state_put(state, LIMN_NAME_WIND_DIRECTION, wind);
    limn_state_put(state, LIMN_NAME_WIND, glms_vec3_scale(wind, scene->wind.speed));
    const vec3s travel =
        limn_unit(limn_apply(&world, limn_v3(scene->sun.direction), 0), limn_xyz(0, -1, 0));
    limn_state_put(state, LIMN_NAME_SUN_DIRECTION, glms_vec3_negate(travel));
    limn_state_put(state, LIMN_NAME_SUN_COLOR,
                   glms_vec3_scale(limn_v3(scene->sun.color), scene->sun.intensity));
    limn_state_put(state, LIMN_NAME_AMBIENT_COLOR, limn_v3(scene->ambient));
    limn_state_put(state, LIMN_NAME_SCREEN_SIZE, limn_xyz((float)size[0], (float)size[1], 0));
    state->names[LIMN_NAME_REDUCE_FLASHING].v[0] = scene->reduce_flashing;

    state->names[LIMN_NAME_FOG_REACH].v[0] = 0;
    if (fog && compiled_fog->program->stages[LIMN_STAGE_FRAME]) {
        const limn_machine machine = limn_layer_update(fog, compiled_fog, moment);
        limn_run_stage(&machine, compiled_fog->program->stages[LIMN_STAGE_FRAME], state, NULL);
    }
}

bool limn_moment_from_camera(const limn_scene *scene, double time, limn_moment *moment,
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

static size_t list(limn_layer **layers, size_t count, limn_layer *const *more, size_t more_count) {
    for (size_t i = 0; i < more_count; i++)
        if (more[i] && more[i]->enabled)
            layers[count++] = more[i];
    return count;
}

size_t limn_scene_layers(const limn_scene *scene, const limn_material *material, bool has_water,
                         limn_layer *layers[LIMN_MAX_LAYERS]) {
    const limn_look look = limn_material_look(material);
    const bool distant = material == scene->sky || material == scene->environment;
    layers[0] = material->base;
    size_t count = list(layers, 1, material->effects.layers, material->effects.count);
    count = list(layers, count, scene->effects.layers, distant ? 0 : scene->effects.count);
    count = list(layers, count, &scene->caustics, has_water && look.caustics == LIMN_ON);
    return list(layers, count, &scene->fog, look.fog == LIMN_ON);
}
