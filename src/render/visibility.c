/* How much of each surface shows through fog, smoke and murk, for screen effects that go by depth.
 *
 * Surfaces write it as a second colour. Red is the share that shows, and green is 0 where there is
 * no surface, so that red over green is right on a smoothed edge too. */
#include "render/frame.h"

enum { ROLE_VISIBILITY = 200 };

static bool plan_for_host(limn_plan *plan, limn_image_desc desc, limn_error *error) {
    limn_visibility *made = &plan->visibility;
    desc.format = plan->targets.depth_format;
    limn_image *depth = limn_store_image(plan->store, desc, error);
    if (!depth)
        return false;
    made->target = limn_store_framebuffer(
        plan->store, (limn_attachments){NULL, depth, .second = made->result->color}, error);
    const limn_pipeline_desc fill = {.flags = "furthest visibility surfaces",
                                     .vertex = LIMN_SHADERS "picture.vert",
                                     .pixel = LIMN_SHADERS "fill.frag"};
    return made->target && limn_plan_pipeline(plan, &fill, &made->fill, error);
}

bool limn_plan_visibility(limn_plan *plan, int samples, limn_error *error) {
    limn_visibility *made = &plan->visibility;
    const int *area = plan->targets.area;
    if (!made->wanted)
        return true;
    limn_image_desc desc = {GL_RG8, area[0] + area[2], area[1] + area[3], .role = ROLE_VISIBILITY};
    made->target = made->result = limn_store_canvas(plan->store, desc, error);
    if (!made->result)
        return false;
    if (plan->setup.target == LIMN_TARGET_HOST)
        return plan_for_host(plan, desc, error);
    desc.samples = samples;
    made->target = limn_store_canvas(plan->store, desc, error);
    return made->target != NULL;
}

static bool hides_anything(const limn_plan *plan) {
    for (const limn_coat *coat = plan->coats; coat; coat = coat->next)
        if (coat->sorted || coat->color.has_shade)
            return true;
    return false;
}

void limn_draw_host_visibility(limn_job *job) {
    const limn_plan *plan = job->plan;
    if (!plan->visibility.wanted || plan->targets.scene || job->frame->objects)
        return;
    limn_job apart = *job;
    apart.framebuffer = plan->visibility.target->name;
    apart.visibility_only = true;
    limn_blit(job->framebuffer, apart.framebuffer, GL_DEPTH_BUFFER_BIT, job->area);
    limn_begin_target(&apart);
    const float start = hides_anything(plan) ? 0 : 1;
    glClearBufferfv(GL_COLOR, 1, (const float[4]){start, start});
    if (start == 1)
        return;
    /* The host's own surfaces show. */
    limn_pipeline_bind(&plan->visibility.fill);
    glDepthFunc(limn_is_reversed(job->eye.depth) ? GL_LESS : GL_GREATER);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    limn_draw_triangle(plan->store);
    apart.bound = NULL;
    limn_draw_surfaces(&apart);
    job->stats = apart.stats;
    job->bound = NULL;
}

void limn_bind_visibility(const limn_job *job) {
    const limn_visibility *made = &job->plan->visibility;
    if (!made->wanted)
        return;
    if (job->plan->targets.scene && made->target != made->result)
        limn_blit(made->target->name, made->result->name, GL_COLOR_BUFFER_BIT, job->area);
    limn_gl_bind(LIMN_UNIT_VISIBILITY, GL_TEXTURE_2D, made->result->color->name, 0);
}
