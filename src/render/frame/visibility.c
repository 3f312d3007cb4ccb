/* How much of each surface shows through fog, smoke and murk, for screen effects that go by depth.
 *
 * Surfaces write it as a second colour. Red is the share that shows, and green is 0 where there is
 * no surface, so that red over green is right on a smoothed edge too. */
#include "render/frame/frame.h"

static bool hides_anything(const limn_plan *plan) {
    for (size_t i = 0; i < plan->room.shown_count; i++)
        if (plan->room.shown[i]->sorted || plan->room.shown[i]->color.has_shade)
            return true;
    return false;
}

void limn_draw_host_visibility(limn_job *job) {
    const limn_plan *plan = job->plan;
    if (!job->view->visibility || job->view->scene || job->frame->objects)
        return;
    limn_job apart = *job;
    apart.framebuffer = job->view->visibility_target->name;
    apart.visibility_only = true;
    limn_set_raster(job->device, (limn_raster){.writes_depth = true});
    limn_blit(job->framebuffer, apart.framebuffer, GL_DEPTH_BUFFER_BIT, job->area);
    limn_begin_target(&apart);
    const bool hides = hides_anything(plan);
    limn_clear_second(hides ? 0 : 1);
    if (hides) {
        limn_pipeline_bind(&plan->host_fill, NULL);
        limn_set_raster(job->device,
                        (limn_raster){LIMN_FURTHER, .reversed = limn_is_reversed(job->eye.depth)});
        limn_draw_triangle(plan->store);
        limn_shade_host(&apart);
        limn_draw_surfaces(&apart);
    }
    job->stats = apart.stats;
    limn_begin_target(job);
}

void limn_bind_visibility(const limn_job *job) {
    const limn_view_targets *view = job->view;
    if (!view->visibility)
        return;
    if (view->scene && view->visibility_target != view->visibility)
        limn_blit(view->visibility_target->name, view->visibility->name, GL_COLOR_BUFFER_BIT,
                  job->area);
    limn_bind_image(LIMN_UNIT_VISIBILITY, view->visibility->color);
}
