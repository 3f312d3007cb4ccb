/* Draws surfaces: their state, hulls and trails, and the opaque ones in order. */
#include "render/frame/frame.h"

static limn_cull cull_of(const limn_variant *variant) {
    return variant->look.double_sided == LIMN_ON ? LIMN_CULL_NONE : LIMN_CULL_BACK;
}

static limn_raster raster_of(const limn_job *job, const limn_variant *variant,
                             const limn_pipeline *pipeline) {
    const bool is_color = pipeline == &variant->color;
    const bool cut_already = is_color && limn_is_cut_already(variant);
    const bool has_depth = is_color && variant->depth.shader;
    limn_raster raster = {cut_already ? LIMN_SAME_DEPTH : LIMN_NO_FURTHER,
                          limn_is_reversed(job->eye.depth),
                          .writes_depth =
                              !has_depth && limn_writes_depth(variant) && !job->shares_depth,
                          .no_color = pipeline == &variant->depth,
                          .blends = variant->look.blend > LIMN_BLEND_CUTOUT,
                          .coverage = variant->smooth_cutout && !cut_already,
                          .encodes = !variant->encodes,
                          .cull = cull_of(variant)};
    if (!job->plan->needs.depth_test)
        raster.test = LIMN_ANY_DEPTH;
    if (job->behind_glass) {
        raster.test = LIMN_FURTHER;
        raster.writes_depth = false;
    }
    return raster;
}

static void bind_pipeline(limn_job *job, const limn_variant *variant, const limn_pipeline *pipeline,
                          limn_raster raster) {
    job->bound = pipeline;
    job->bound_batch = NULL;
    limn_pipeline_bind(pipeline, NULL);
    limn_set_raster(job->device, raster);
    if (variant->can_cross_glass)
        limn_pipeline_set_argument(pipeline, (vec4s){{job->behind_glass}});
    if (variant->environment && pipeline == &variant->color) {
        limn_bind_image(LIMN_UNIT_RADIANCE, variant->environment->radiance);
        limn_bind_image(LIMN_UNIT_IRRADIANCE, variant->environment->irradiance->color);
    }
}

static void bind_mesh(limn_job *job, const limn_draw_call *draw) {
    const limn_batch *batch = draw->batch;
    const limn_gpu_mesh *mesh = limn_mesh_to_issue(draw);
    if (job->bound_batch == batch && mesh == batch->mesh)
        return;
    job->bound_batch = mesh == batch->mesh ? batch : NULL;
    limn_bind_mesh(mesh, job->bound->shader);
    limn_set_winding(batch->mirrored);
}

/* A ribbon may twist, so neither side is culled. `cull` is what to go back to. */
static void draw_trails(limn_job *job, const limn_draw_call *draw, limn_cull cull) {
    if (!draw->has_trails)
        return;
    job->bound_batch = NULL;
    limn_bind_mesh(draw->batch->variant->trail, job->bound->shader);
    limn_set_winding(false);
    limn_set_cull(LIMN_CULL_NONE);
    limn_issue_trails(job, draw);
    limn_set_cull(cull);
}

/* Draws any trails, which go under their particles. */
static void begin_draw(limn_job *job, const limn_draw_call *draw, const limn_pipeline *pipeline) {
    const limn_variant *variant = draw->batch->variant;
    if (job->bound != pipeline)
        bind_pipeline(job, variant, pipeline, raster_of(job, variant, pipeline));
    draw_trails(job, draw, cull_of(variant));
    bind_mesh(job, draw);
}

/* They are not culled, since a wall with one side still casts from behind. */
void limn_draw_casters(limn_job *job, const limn_draw_list *list, limn_raster raster) {
    const vec3s sunlight = glms_vec3_negate(glms_vec3(job->uniforms.sun_direction));
    job->bound = NULL;
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        const limn_variant *variant = draw->batch->variant;
        if (job->bound != &variant->shadow)
            bind_pipeline(job, variant, &variant->shadow, raster);
        draw_trails(job, draw, raster.cull);
        bind_mesh(job, draw);
        limn_issue_depth(job, draw, sunlight);
    }
}

/* Covers the picture at the far plane. */
static void draw_everywhere(limn_job *job, const limn_variant *variant, limn_raster raster) {
    raster.cull = LIMN_CULL_NONE;
    raster.writes_depth = false;
    bind_pipeline(job, variant, &variant->color, raster);
    limn_set_winding(true);
    limn_draw_triangle(job->plan->store);
}

void limn_shade_host(limn_job *job) {
    const limn_variant *host = job->plan->host;
    if (!host || job->frame->objects)
        return;
    limn_copy_color(job, NULL);
    limn_copy_depth(job, job->view->depth_copy, NULL);
    limn_raster raster = raster_of(job, host, &host->color);
    raster.test = LIMN_FURTHER;
    raster.blends = true;
    draw_everywhere(job, host, raster);
}

static void draw_hull(limn_job *job, const limn_draw_call *draw, const limn_pipeline *pipeline) {
    const limn_variant *variant = draw->batch->variant;
    limn_raster raster = raster_of(job, variant, pipeline);
    raster.coverage = false;
    raster.cull = LIMN_CULL_FRONT;
    bind_pipeline(job, variant, pipeline, raster);
    bind_mesh(job, draw);
    limn_issue(job, draw);
}

void limn_draw_surface(limn_job *job, const limn_draw_call *draw) {
    const limn_look *look = &draw->batch->variant->look;
    for (const limn_hull *hull = draw->batch->variant->hulls; hull; hull = hull->next)
        draw_hull(job, draw, &hull->pipeline);
    begin_draw(job, draw, &draw->batch->variant->color);
    if (look->blend != LIMN_BLEND_ALPHA || look->double_sided != LIMN_ON ||
        look->liquid == LIMN_ON || draw->count > 1) {
        limn_issue(job, draw);
        return;
    }
    /* The inside of a see-through shell lies behind its outside. */
    limn_set_cull(LIMN_CULL_FRONT);
    limn_issue(job, draw);
    limn_set_cull(LIMN_CULL_BACK);
    limn_issue(job, draw);
    limn_set_cull(LIMN_CULL_NONE);
}

void limn_draw_depth_first(limn_job *job, const limn_draw_list *list) {
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->batch->variant->depth.shader) {
            begin_draw(job, draw, &draw->batch->variant->depth);
            if (draw->entry->object->ranges)
                limn_issue(job, draw);
            else
                limn_issue_depth(job, draw, job->eye.forward);
        }
    }
}

void limn_draw_depth_alone(limn_job *job, const limn_draw_call *draw) {
    const limn_variant *variant = draw->batch->variant;
    limn_raster raster = raster_of(job, variant, &variant->color);
    raster.no_color = raster.writes_depth = true;
    bind_pipeline(job, variant, &variant->color, raster);
    bind_mesh(job, draw);
    limn_issue(job, draw);
    job->bound = NULL;
}

void limn_draw_surfaces(limn_job *job) {
    const limn_plan *plan = job->plan;
    limn_draw_depth_first(job, &plan->room.opaque);
    /* That pass is much work in few draws, so the device can do it while the rest are queued. */
    if (job->bound)
        limn_start_early(job->device);
    for (size_t i = 0; i < plan->room.opaque.count; i++)
        limn_draw_surface(job, &plan->room.opaque.draws[i]);
    limn_fill_background(job);
    if (plan->sky && !job->frame->objects)
        draw_everywhere(job, plan->sky, raster_of(job, plan->sky, &plan->sky->color));
    limn_draw_sorted(job);
}
