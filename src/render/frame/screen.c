/* The end of a frame: screen effects, then tone mapping in the last of their draws. */
#include "render/frame/frame.h"

static void draw_veil(const limn_job *job, const limn_screen_step *step,
                      const limn_image *const *passes) {
    const limn_framebuffer *visibility = job->view->visibility;
    limn_bind_image(LIMN_UNIT_VISIBILITY, NULL);
    limn_pipeline_bind(&step->veil, passes);
    limn_bind_target(visibility->name, job->area);
    limn_set_raster(job->device, (limn_raster){.blends = true});
    limn_draw_triangle(job->plan->store);
    limn_bind_image(LIMN_UNIT_VISIBILITY, visibility->color);
}

static void run_steps(limn_job *job, const limn_screen_step *step, const limn_image *source) {
    const limn_plan *plan = job->plan;
    const limn_view_targets *view = job->view;
    const limn_image *passes[LIMN_MOST_PASSES];
    if (plan->environment)
        limn_bind_image(LIMN_UNIT_RADIANCE, plan->environment->radiance);
    for (int stage = 0; step; step = step->next) {
        const limn_framebuffer *into = view->finished;
        if (step->image >= 0)
            into = view->passes[step->image];
        else if (step->next)
            into = view->between[stage++ % 2];
        limn_bind_image(LIMN_UNIT_SCENE, source);
        limn_pipeline_bind(&step->pipeline, passes);
        limn_set_raster(job->device, (limn_raster){.encodes = !plan->settings.format.encoded});
        if (into)
            limn_bind_canvas(into, 0);
        else
            limn_bind_target(job->framebuffer, job->area);
        limn_draw_triangle(plan->store);
        job->stats.draw_calls++;
        if (step->veil.shader && view->visibility)
            draw_veil(job, step, passes);
        if (into)
            *(step->image >= 0 ? &passes[step->number] : &source) = into->color;
    }
}

static const limn_screen_step *ending_of(const limn_job *job) {
    return job->liquid && job->liquid->submerged ? job->liquid->submerged : job->plan->ending;
}

bool limn_ending_reads_depth(const limn_job *job) {
    bool reads = false;
    for (const limn_screen_step *step = ending_of(job); step; step = step->next)
        reads |= step->pipeline.reads_depth;
    return reads;
}

void limn_end_frame(limn_job *job) {
    const limn_view_targets *view = job->view;
    const bool multisampled = job->plan->settings.format.multisampled;
    const limn_screen_step *steps = ending_of(job);
    if (job->frame->objects && !view->scene)
        return;
    const bool copies = view->scene ? multisampled : steps != NULL;
    if (copies)
        limn_copy_color(job, NULL);
    const limn_framebuffer *picture = copies ? view->color_copy : view->scene;
    const bool reads_depth = limn_ending_reads_depth(job);
    if (reads_depth && (multisampled || !view->scene))
        limn_copy_depth(job, view->depth_copy, NULL);
    else if (reads_depth)
        limn_bind_image(LIMN_UNIT_DEPTH, view->scene->depth);
    limn_bind_visibility(job);
    if (steps)
        run_steps(job, steps, picture->color);
    if (view->scene)
        job->view->picture = steps ? view->finished : picture;
}
