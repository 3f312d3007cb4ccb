/* The order of a frame. */
#include "render/frame.h"

#include <limn/system.h>

static void look(limn_job *job) {
    const limn_scene *scene = job->plan->scene;
    /* In a host's shadow pass, effects and billboards go by the camera that was last drawn. */
    if (job->frame->depth_only && job->plan->has_eye) {
        job->eye = job->plan->eye;
        return;
    }
    limn_view view;
    if (job->frame->view && !job->frame->depth_only)
        view = *job->frame->view;
    else
        limn_scene_view(scene, job->frame->time,
                        (float)job->plan->targets.area[2] / (float)job->plan->targets.area[3], NULL,
                        &view);
    job->eye = limn_eye_of(scene, &view);
}

static void update_layers(limn_plan *plan) {
    for (limn_live_layer *live = plan->layers; live; live = live->next)
        live->machine = limn_layer_update(live->layer, live->compiled, &plan->moment);
    for (limn_coat *coat = plan->coats; coat; coat = coat->next)
        limn_update_coat(plan, coat);
}

static bool work_out(limn_job *job, limn_error *error) {
    limn_plan *plan = job->plan;
    limn_scene *scene = plan->scene;
    const double time = job->frame->time;
    look(job);
    for (size_t i = 0; i < scene->driver_count; i++)
        scene->drivers[i].update(scene->drivers[i].user, scene, time, job->eye.in_scene.raw);
    limn_moment_of(scene, time, &job->eye, plan->targets.area + 2,
                   plan->fog ? plan->fog->layer : NULL, plan->fog ? plan->fog->compiled : NULL,
                   &plan->moment);
    double *camera_depth = plan->moment.state.names[LIMN_NAME_CAMERA_WATER_DEPTH].v;
    *camera_depth = 0;
    update_layers(plan);
    if (!limn_place_entries(job, error))
        return false;
    /* Now the camera can be found to be under water, and the near and far planes fitted. */
    const float to_water = limn_update_water(job);
    limn_fill_rays(job);
    if (!job->frame->view)
        limn_fit_depth(job, to_water);
    if (*camera_depth > 0)
        update_layers(plan);
    limn_fill_uniforms(job);
    plan->instance_count = 0;
    if (job->frame->depth_only) {
        const limn_eye light = limn_eye_of(scene, job->frame->view);
        job->uniforms.clip_from_world = light.clip_from_world;
        job->eye.depth = light.depth;
        limn_gather_casters(job, &light.clip_from_world, &plan->casters[0]);
        return true;
    }
    plan->eye = job->eye;
    plan->has_eye = true;
    limn_gather_view(job);
    limn_fit_shadows(job);
    return limn_update_lights(job, error);
}

static void submit(limn_job *job) {
    limn_plan *plan = job->plan;
    limn_send_uniforms(job);
    limn_use_uniforms(job, 0);
    glBindBuffer(GL_ARRAY_BUFFER, plan->instance_buffer->name);
    /* New storage, so that the last frame's draws need not be waited for. */
    if (plan->instance_count > 0)
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(plan->instance_count * sizeof *plan->instances),
                     plan->instances, GL_STREAM_DRAW);
    if (job->frame->depth_only) {
        limn_begin_target(job);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        limn_draw_casters(job, &plan->casters[0]);
        return;
    }
    limn_update_environments(plan);
    limn_draw_shadows(job);
    limn_send_lights(job);
    limn_use_uniforms(job, 0);
    limn_draw_host_visibility(job);
    limn_begin_target(job);
    limn_draw_surfaces(job);
    limn_end_frame(job);
}

bool limn_draw_frame(limn_plan *plan, const limn_frame *frame, const limn_host_state *host,
                     limn_stats *stats, limn_error *error) {
    const limn_targets *targets = &plan->targets;
    const bool hosted = frame->depth_only || !targets->scene;
    if (!isfinite(frame->time))
        return limn_fail(error, "the frame's time is not a finite number");
    if (frame->depth_only && (!plan->setup.host_shadow_pass || !frame->view))
        return limn_fail(
            error,
            "a depth-only frame needs the light's view, and host_shadow_pass in limn_prepare");
    if (hosted && !frame->depth_only && (targets->color_copy || targets->depth_copy) &&
        memcmp(host->viewport, targets->area, sizeof targets->area) != 0)
        return limn_fail(error, "the viewport is not the one that was prepared; call limn_prepare");
    limn_job job = {plan, frame, .world_from_scene = limn_world_from_scene(plan->scene)};
    job.framebuffer = hosted ? (GLuint)host->draw_framebuffer : targets->scene->name;
    memcpy(job.area, hosted ? host->viewport : targets->area, sizeof job.area);
    if (!hosted)
        limn_clear_target(&job);
    const double start = limn_now();
    if (!work_out(&job, error))
        return false;
    job.stats.cpu_ms = (limn_now() - start) * 1000;
    submit(&job);
    *stats = job.stats;
    return true;
}
