/* Draws the sun's shadow maps. */
#include "render/frame/frame.h"

static const limn_raster casting = {LIMN_NEARER, .writes_depth = true};

static void bind_cascade(const limn_job *job, int index) {
    limn_bind_target(job->view->cascades[index]->name, job->cascade_areas[index]);
}

void limn_draw_host_casters(const limn_job *job) {
    const limn_frame *frame = job->frame;
    const limn_host_state *host = &job->plan->loan->state;
    if (!frame->draw_casters || job->cascade_count == 0)
        return;
    for (int i = 0; i < job->cascade_count; i++) {
        bind_cascade(job, i);
        limn_clear_depth_of(job->device, job->cascade_areas[i], 1);
    }
    limn_state_lend(job->device, host);
    for (int i = 0; i < job->cascade_count; i++) {
        limn_view light = job->cascades[i];
        limn_put16(light.view, glms_mat4_mul(limn_m4(light.view), job->world_from_scene));
        bind_cascade(job, i);
        limn_set_raster(job->device, casting);
        frame->draw_casters(frame->user, &light);
    }
    limn_host_state unused;
    limn_state_borrow(job->device, 0, &unused);
}

void limn_draw_shadows(limn_job *job) {
    const limn_view_targets *view = job->view;
    if (!view->shadow_size)
        return;
    limn_bind_image(LIMN_UNIT_SHADOWS, NULL);
    for (int i = 0; i < job->cascade_count; i++) {
        bind_cascade(job, i);
        if (!job->frame->draw_casters)
            limn_clear_depth_of(job->device, job->cascade_areas[i], 1);
        limn_use_uniforms(job, 1 + i);
        limn_draw_casters(job, &job->plan->room.casters[i], casting);
        limn_start_early(job->device);
    }
    limn_bind_image(LIMN_UNIT_SHADOWS, view->cascades[0]->depth);
}
