/* Clears what a frame is drawn into, and copies it for the effects that read it. */
#include "render/frame/frame.h"

static vec4s background_of(const limn_plan *plan) {
    const float *color = plan->scene->background;
    return glms_vec4_scale(glms_vec4(limn_v3(color), 1),
                           plan->settings.format.transparent ? color[3] : 1);
}

static bool sky_covers(const limn_job *job) {
    const limn_variant *sky = job->plan->sky;
    return sky && sky->look.blend == LIMN_BLEND_OPAQUE && !job->frame->objects;
}

void limn_clear_target(const limn_job *job, limn_depth_range range) {
    const limn_plan *plan = job->plan;
    const bool encodes = plan->settings.format.encodes_opaque;
    vec4s color = background_of(plan);
    for (int i = 0; i < 3 && encodes; i++)
        color.raw[i] = limn_srgb_encode(color.raw[i]);
    const float depth = limn_is_reversed(range) ? 0 : 1;
    const bool is_covered = !job->device->es && (sky_covers(job) || plan->fill.shader);
    limn_bind_target(job->framebuffer, job->area);
    limn_clear(job->device, is_covered ? NULL : color.raw, !encodes,
               plan->needs.depth_test ? &depth : NULL);
    if (job->view->visibility)
        limn_clear_second(0);
    limn_start_early(job->device);
}

void limn_fill_background(limn_job *job) {
    const limn_plan *plan = job->plan;
    if (!plan->fill.shader || sky_covers(job))
        return;
    job->bound = NULL;
    limn_pipeline_bind(&plan->fill, NULL);
    limn_pipeline_set_argument(&plan->fill, background_of(plan));
    limn_set_raster(job->device,
                    (limn_raster){plan->needs.depth_test ? LIMN_NO_FURTHER : LIMN_ANY_DEPTH,
                                  limn_is_reversed(job->eye.depth),
                                  .encodes = !plan->settings.format.encodes_opaque});
    limn_draw_triangle(plan->store);
}

void limn_bind_depth(const limn_job *job, const limn_framebuffer *copy) {
    if (copy)
        limn_bind_image(LIMN_UNIT_DEPTH, job->view->depth_samples ? copy->color : copy->depth);
    else
        limn_bind_image(LIMN_UNIT_DEPTH, NULL);
}

void limn_begin_target(limn_job *job) {
    const limn_view_targets *view = job->view;
    job->bound = NULL;
    limn_bind_target(job->framebuffer, job->area);
    limn_set_depth_range(job->device, job->eye.depth);
    limn_bind_image(LIMN_UNIT_SCENE, view->color_copy ? view->color_copy->color : NULL);
    limn_bind_depth(job, view->depth_copy);
}

bool limn_share_depth(const limn_job *job) {
    if (!job->view->scene || job->plan->settings.format.multisampled ||
        !job->device->texture_barrier)
        return false;
    limn_texture_barrier();
    limn_bind_image(LIMN_UNIT_DEPTH, job->view->scene->depth);
    return true;
}

static void blit(limn_job *job, const limn_framebuffer *to, GLbitfield what, const int area[4]) {
    const limn_format *format = &job->plan->settings.format;
    /* Samples are averaged in linear light; a plain copy is quicker with no conversion. */
    limn_set_raster(
        job->device,
        (limn_raster){.writes_depth = true, .encodes = format->multisampled && !format->encoded});
    limn_blit(job->framebuffer, to->name, what, area);
}

static void area_of(const limn_job *job, const limn_region *region, int area[4]) {
    for (int i = 0; i < 4; i++)
        area[i] = region ? region->edges[i] - (i < 2 ? 0 : region->edges[i - 2]) : job->area[i];
}

void limn_copy_color(limn_job *job, const limn_region *region) {
    if (job->visibility_only)
        return;
    int area[4];
    area_of(job, region, area);
    blit(job, job->view->color_copy, GL_COLOR_BUFFER_BIT, area);
    limn_bind_target(job->framebuffer, job->area);
    job->bound = NULL;
}

/* The colour's copy averages a pixel's samples, so a wire that covers only one of them shows there.
 */
static void copy_samples_of_depth(limn_job *job, const limn_framebuffer *copy, const int area[4]) {
    const limn_plan *plan = job->plan;
    const limn_view_targets *view = job->view;
    if (!view->scene)
        blit(job, view->depth_samples, GL_DEPTH_BUFFER_BIT, area);
    limn_bind_target(copy->name, area);
    limn_bind_image(LIMN_UNIT_DEPTH, view->depth_samples->depth);
    limn_pipeline_bind(&plan->depth_copy, NULL);
    const float way = limn_is_reversed(job->eye.depth) ? -1 : 1;
    limn_pipeline_set_argument(&plan->depth_copy,
                               (vec4s){{(float)view->depth_samples->depth->samples, way}});
    limn_set_raster(job->device, (limn_raster){0});
    limn_draw_triangle(plan->store);
}

void limn_copy_depth(limn_job *job, const limn_framebuffer *copy, const limn_region *region) {
    int area[4];
    area_of(job, region, area);
    if (job->view->depth_samples)
        copy_samples_of_depth(job, copy, area);
    else
        blit(job, copy, GL_DEPTH_BUFFER_BIT, area);
    limn_bind_target(job->framebuffer, job->area);
    job->bound = NULL;
}
