#include "scene/camera.h"

#include "base/text.h"
#include "base/track.h"
#include "scene/motion.h"

/* Floats are 4 mm apart at the first distance, and 1 mm at the second. Further out, a picture must
 * be tall enough to hide that: at any object's nearest point, or at a whole object. */
enum { FURTHEST_METRES = 50000, FURTHEST_CLOSE_UP = 10000, FURTHEST_HEIGHTS = 10000 };

static vec3s on_path(const limn_track *path, const limn_vec3 otherwise, double time, double loop) {
    return path ? limn_path_point(path, limn_track_clock(path, time, loop)) : limn_v3(otherwise);
}

static mat4s view_matrix(const limn_scene *scene, double time) {
    const limn_camera *camera = &scene->camera;
    const vec3s up = limn_scene_up(scene), south = glms_vec3_cross(limn_xyz(1, 0, 0), up);
    const vec3s target = on_path(camera->look_path, camera->look_at, time, scene->loop);
    vec3s eye = on_path(camera->path, camera->position, time, scene->loop);
    vec3s back = limn_unit(glms_vec3_sub(eye, target), south);
    /* Looking straight down, +X is to the right, as on a map. */
    vec3s right = limn_unit(glms_vec3_cross(up, back), limn_xyz(1, 0, 0));
    if (camera->turntable != 0) {
        const float angle = limn_turned(camera->turntable, time, scene->loop);
        eye = glms_vec3_add(target, glms_vec3_rotate(glms_vec3_sub(eye, target), angle, up));
        back = glms_vec3_rotate(back, angle, up);
        right = glms_vec3_rotate(right, angle, up);
    }
    mat4s view = limn_axes(right, glms_vec3_cross(back, right), back, eye);
    glm_inv_tr(view.raw);
    return view;
}

/* The near and far planes that hold `bounds`, with room for what vertex effects add.
 * `focus` is the distance to what the camera looks at, which the near plane stays well short of. */
static vec2s fit_planes(const limn_scene *scene, const limn_box *bounds, const limn_mat4 view,
                        float focus) {
    const float metre = 1 / scene->metres_per_unit;
    if (!bounds || limn_box_is_empty(bounds))
        return (vec2s){{0.1F * metre, 1000 * metre}};
    const limn_box seen = limn_box_transform(bounds, view);
    const float margin = glm_max(0.5F * glms_vec3_norm(limn_box_size(bounds)), 1e-4F * metre);
    const float far_plane = glm_max(-seen.min[2], 0) + margin;
    const float wanted = glm_min(glm_min(far_plane * 1e-3F, 0.1F * metre), 0.2F * focus);
    const float closest = glm_max(wanted, far_plane * 1e-6F);
    return (vec2s){{glm_max(0.5F * (-seen.max[2] - margin), closest), far_plane}};
}

float limn_camera_focus(const limn_scene *scene, double time) {
    const limn_camera *camera = &scene->camera;
    const float focus =
        glms_vec3_distance(on_path(camera->path, camera->position, time, scene->loop),
                           on_path(camera->look_path, camera->look_at, time, scene->loop));
    return focus > 0 ? focus : FLT_MAX;
}

static float picture_height(const limn_camera *camera, float distance) {
    return camera->ortho > 0 ? camera->ortho : 2 * tanf(glm_rad(camera->fov) / 2) * distance;
}

bool limn_check_camera(const limn_scene *scene, double time, limn_error *error) {
    const limn_camera *camera = &scene->camera;
    const float metres = scene->metres_per_unit;
    const vec3s eye = on_path(camera->path, camera->position, time, scene->loop);
    if (glms_vec3_max(glms_vec3_abs(eye)) * metres <= FURTHEST_CLOSE_UP)
        return true;
    for (size_t i = 0; i < scene->object_count; i++) {
        const limn_box box = limn_object_bounds(scene, scene->objects[i], time);
        if (scene->objects[i]->hidden || limn_box_is_empty(&box))
            continue;
        const vec3s nearest =
            glms_vec3_minv(glms_vec3_maxv(eye, limn_v3(box.min)), limn_v3(box.max));
        const float out = glms_vec3_max(glms_vec3_abs(nearest));
        const bool is_past = out * metres > FURTHEST_METRES;
        const float distance =
            glms_vec3_distance(eye, nearest) + (is_past ? 0 : glms_vec3_norm(limn_box_size(&box)));
        if (out * metres > FURTHEST_CLOSE_UP &&
            out > FURTHEST_HEIGHTS * picture_height(camera, distance))
            return limn_fail(
                error,
                "the camera is %s km from the origin, where positions are too coarse to draw "
                "things so near it; the limit is %d km, so move the scene closer to 0",
                limn_number(roundf(out * metres / 1000)).text,
                (is_past ? FURTHEST_METRES : FURTHEST_CLOSE_UP) / 1000);
    }
    return true;
}

void limn_camera_planes(const limn_camera *camera, float unit, float planes[2]) {
    if (camera->near_plane > 0)
        planes[0] = camera->near_plane / unit;
    if (camera->far_plane > 0)
        planes[1] = camera->far_plane / unit;
    if (planes[0] >= planes[1] && camera->near_plane > 0)
        planes[1] = 2 * planes[0];
    else if (planes[0] >= planes[1])
        planes[0] = planes[1] / 2;
}

void limn_scene_view(const limn_scene *scene, double time, float aspect, const limn_box *bounds,
                     limn_view *view) {
    const limn_camera *camera = &scene->camera;
    limn_put16(view->view, view_matrix(scene, time));
    vec2s planes = fit_planes(scene, bounds, view->view, limn_camera_focus(scene, time));
    limn_camera_planes(camera, 1, planes.raw);
    const float near_plane = planes.x, far_plane = planes.y;
    const float top = camera->ortho / 2, side = top * aspect;
    limn_put16(view->projection,
               top > 0 ? glms_ortho(-side, side, -top, top, near_plane, far_plane)
                       : glms_perspective(glm_rad(camera->fov), aspect, near_plane, far_plane));
    view->depth = LIMN_DEPTH_OPENGL;
}

bool limn_scene_player(const limn_scene *scene, double time, limn_vec3 position) {
    const limn_player *player = &scene->player;
    limn_put3(position, on_path(player->path, player->position, time, scene->loop));
    return player->present;
}
