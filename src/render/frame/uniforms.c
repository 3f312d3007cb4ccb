/* Fills the block of values that every shader shares. */
#include <assert.h>

#include "render/frame/frame.h"
#include "scene/space.h"

static_assert(sizeof(limn_uniforms) <= LIMN_UNIFORM_STRIDE, "the copies would overlap");

void limn_fill_rays(limn_job *job) {
    const limn_eye *eye = &job->eye;
    limn_uniforms *out = &job->uniforms;
    const mat4s *p = &eye->clip_from_view;
    const vec3s across = glms_vec3_scale(eye->right, 2 / p->m00),
                down = glms_vec3_scale(eye->up, -2 / p->m11);
    const float x = eye->ortho ? -p->m30 : p->m20, y = eye->ortho ? -p->m31 : p->m21;
    vec4s *spread = eye->ortho ? out->origin : out->ray;
    out->origin[0] = glms_vec4(eye->position, 0);
    out->ray[0] = glms_vec4(eye->forward, 0);
    spread[0] = glms_vec4(
        limn_step(limn_step(glms_vec3(spread[0]), across, 0.5F * (x - 1)), down, -0.5F * (y + 1)),
        0);
    spread[1] = glms_vec4(across, 0);
    spread[2] = glms_vec4(down, 0);
}

static void fill_camera(limn_job *job) {
    const limn_eye *eye = &job->eye;
    const mat4s *p = &eye->clip_from_view;
    limn_uniforms *out = &job->uniforms;
    const float x = (float)job->area[0], y = (float)job->area[1], width = (float)job->area[2],
                height = (float)job->area[3];
    const bool from_zero =
        job->plan->store->device.clip_control &&
        (eye->depth == LIMN_DEPTH_ZERO_TO_ONE || eye->depth == LIMN_DEPTH_REVERSED);
    const float pixel = fabsf(2 / (p->m11 * height)), scale = from_zero ? 1 : 2,
                lowest = from_zero ? 0 : -1;
    out->clip_from_world = eye->clip_from_world;
    mat4s rows = glms_mat4_transpose(eye->clip_from_world);
    rows.col[0] = glms_vec4_scale(glms_vec4_add(rows.col[3], rows.col[0]), 0.5F);
    rows.col[1] = glms_vec4_scale(glms_vec4_sub(rows.col[3], rows.col[1]), 0.5F);
    rows.col[2] = glms_vec4(eye->forward, -glms_vec3_dot(eye->forward, eye->position));
    out->picture = rows;
    out->eye = glms_vec4(eye->position, eye->ortho);
    out->right = glms_vec4(eye->right, eye->ortho ? 0 : pixel);
    out->up = glms_vec4(eye->up, eye->ortho ? pixel : 0);
    out->forward = glms_vec4(eye->forward, limn_is_reversed(eye->depth) ? -1 : 1);
    out->origin[0].w = lowest;
    out->ray[0].w = 1;
    out->viewport = (vec4s){{1 / width, -1 / height, -x / width, 1 + y / height}};
    out->texels = (vec4s){{width / (x + width), -height / (y + height), x / (x + width), 1}};
    out->depth = (vec4s){
        {scale * p->m33, lowest * p->m33 - p->m32, scale * p->m23, lowest * p->m23 - p->m22}};
}

void limn_fill_uniforms(limn_job *job) {
    const limn_scene *scene = job->plan->scene;
    const limn_state *state = &job->plan->moment.state;
    limn_uniforms *out = &job->uniforms;
    fill_camera(job);
    out->sun_direction = glms_vec4(limn_state_get(state, LIMN_NAME_SUN_DIRECTION), 0);
    out->sun_color = glms_vec4(limn_state_get(state, LIMN_NAME_SUN_COLOR), 0);
    out->ambient = glms_vec4(limn_v3(scene->ambient), scene->environment_intensity);
    out->backdrop = glms_vec4(
        limn_v3(scene->background[3] < 1 ? scene->ambient : scene->background), scene->exposure);

    limn_live_gust gusts[LIMN_MAX_LIVE_GUSTS];
    const size_t count = limn_scene_gusts(scene, job->frame->time, job->eye.in_scene.raw, gusts);
    out->gust_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        out->gusts[2 * i] = glms_vec4(
            limn_apply(&job->world_from_scene, limn_v3(gusts[i].position), 1), gusts[i].age);
        out->gusts[2 * i + 1] = (vec4s){
            {gusts[i].duration, gusts[i].radius * scene->metres_per_unit, gusts[i].strength, 0}};
    }
}

void limn_send_uniforms(const limn_job *job) {
    unsigned char copies[1 + LIMN_CASCADES][LIMN_UNIFORM_STRIDE] = {{0}};
    for (int i = 0; i <= job->cascade_count; i++) {
        memcpy(copies[i], &job->uniforms, sizeof job->uniforms);
        if (i == 0)
            continue;
        const limn_view *light = &job->cascades[i - 1];
        const mat4s clip_from_world =
            glms_mat4_mul(limn_m4(light->projection), limn_m4(light->view));
        memcpy(copies[i], &clip_from_world, sizeof clip_from_world);
    }
    limn_buffer_replace(job->plan->uniform_buffer, copies, sizeof copies);
}

void limn_use_uniforms(const limn_job *job, int copy) {
    limn_bind_block(job->plan->uniform_buffer, (size_t)copy * LIMN_UNIFORM_STRIDE);
}
