#include "camera.h"

#include <math.h>
#include <string.h>

#define STEEPEST 1.55F  /* radians */
#define WALK_SPEED 2.0F /* metres a second */
#define STEP_UP 0.6F    /* metres that the player can climb at once */

typedef struct axes {
    limn_vec3 right, up, back;
} axes;

static void advance(limn_vec3 point, const limn_vec3 way, float distance) {
    for (int i = 0; i < 3; i++)
        point[i] += way[i] * distance;
}

static axes axes_at(float yaw, float pitch) {
    const float s = sinf(yaw), c = cosf(yaw), rise = sinf(pitch), run = cosf(pitch);
    return (axes){{c, 0, -s}, {-s * rise, run, -c * rise}, {s * run, rise, c * run}};
}

/* The scene's camera at a time. */
static axes view_axes(const limn_scene *scene, double time, limn_vec3 eye, limn_view *view) {
    limn_scene_view(scene, time, (float)scene->size[0] / (float)scene->size[1], NULL, view);
    const float *m = view->view;
    const axes a = {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}};
    memset(eye, 0, sizeof(limn_vec3));
    advance(eye, a.right, -m[12]);
    advance(eye, a.up, -m[13]);
    advance(eye, a.back, -m[14]);
    return a;
}

void camera_take_over(camera *c, const limn_scene *scene, double time) {
    if (c->is_own)
        return;
    limn_view view;
    const axes a = view_axes(scene, time, c->target, &view);
    const float *at = scene->camera.look_at, *eye = c->target;
    c->distance = fmaxf(hypotf(hypotf(at[0] - eye[0], at[1] - eye[1]), at[2] - eye[2]), 1e-3F);
    c->yaw = atan2f(-a.right[2], a.right[0]);
    c->pitch = fmaxf(-STEEPEST, fminf(asinf(fmaxf(-1, fminf(a.back[1], 1))), STEEPEST));
    c->ortho = scene->camera.ortho;
    c->is_own = true;
    advance(c->target, a.back, -c->distance);
}

/* Drops the player onto whatever is under a point `climb` above their feet. */
static void stand(camera *c, const limn_scene *scene, double time, float climb) {
    const limn_vec3 from = {c->target[0], c->target[1] + climb, c->target[2]};
    float depth;
    if (limn_scene_pick(scene, time, from, (limn_vec3){0, -1, 0}, &depth))
        c->target[1] = from[1] - depth;
}

void camera_set_mode(camera *c, camera_mode mode, const limn_scene *scene, double time) {
    c->mode = mode;
    if (mode != CAMERA_WALK)
        return;
    camera_take_over(c, scene, time);
    if (scene->player.present)
        limn_scene_player(scene, time, c->target);
    stand(c, scene, time, STEP_UP);
    c->distance = 4;
    c->pitch = 0.4F;
    c->ortho = 0;
}

void camera_turn(camera *c, float right, float down) {
    /* Flying turns about the eye, and the others about the target. */
    const float pivot = c->mode == CAMERA_FLY ? c->distance : 0;
    advance(c->target, axes_at(c->yaw, c->pitch).back, pivot);
    c->yaw -= right * 3;
    c->pitch = fmaxf(-STEEPEST, fminf(c->pitch + down * 3, STEEPEST));
    advance(c->target, axes_at(c->yaw, c->pitch).back, -pivot);
}

void camera_pan(camera *c, const limn_scene *scene, float right, float down) {
    const axes a = axes_at(c->yaw, c->pitch);
    const float half_angle = scene->camera.fov * 3.14159265F / 360;
    const float height = c->ortho > 0 ? c->ortho : 2 * c->distance * tanf(half_angle);
    advance(c->target, a.right, -right * height);
    advance(c->target, a.up, down * height);
}

void camera_zoom(camera *c, float steps) {
    const float factor = powf(1.12F, steps);
    if (c->mode == CAMERA_FLY)
        advance(c->target, axes_at(c->yaw, c->pitch).back, c->distance * (factor - 1));
    else if (c->distance * factor > 1e-3F && c->distance * factor < 1e6F) {
        c->distance *= factor;
        c->ortho *= factor;
    }
}

void camera_travel(camera *c, limn_scene *scene, double time, const limn_vec3 way, float seconds) {
    const bool walks = c->mode == CAMERA_WALK;
    const axes a = axes_at(c->yaw, walks ? 0 : c->pitch);
    const float reach = seconds * (walks ? WALK_SPEED : c->distance / 2);
    advance(c->target, a.right, way[0] * reach);
    advance(c->target, a.back, -way[2] * reach);
    if (!walks) {
        c->target[1] += way[1] * reach;
        return;
    }
    stand(c, scene, time, STEP_UP);
    c->walked += hypotf(way[0], way[2]) * reach;
    if (c->walked < scene->player.stride)
        return;
    c->walked = 0;
    limn_gust step = {.start = time, .duration = 4, .radius = 1.5F, .strength = 0.5F};
    memcpy(step.position, c->target, sizeof step.position);
    limn_scene_add_gust(scene, &step, NULL);
}

void camera_apply(const camera *c, limn_scene *scene) {
    if (!c->is_own)
        return;
    scene->camera = (limn_camera){.fov = scene->camera.fov, .ortho = c->ortho};
    memcpy(scene->camera.look_at, c->target, sizeof c->target);
    memcpy(scene->camera.position, c->target, sizeof c->target);
    advance(scene->camera.position, axes_at(c->yaw, c->pitch).back, c->distance);
    if (c->mode != CAMERA_WALK)
        return;
    scene->camera.fov = fmaxf(scene->camera.fov, 50);
    scene->player = (limn_player){.present = true, .stride = scene->player.stride};
    memcpy(scene->player.position, c->target, sizeof c->target);
}

limn_object *camera_pick(const limn_scene *scene, double time, float x, float y) {
    limn_view view;
    limn_vec3 origin, direction = {0};
    const axes a = view_axes(scene, time, origin, &view);
    float *spread = scene->camera.ortho > 0 ? origin : direction;
    advance(spread, a.right, x / view.projection[0]);
    advance(spread, a.up, y / view.projection[5]);
    advance(direction, a.back, -1);
    return limn_scene_pick(scene, time, origin, direction, NULL);
}
