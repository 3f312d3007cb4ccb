/* Draws the surfaces in order, copying the scene for those that read it. */
#include "render/frame/frame.h"

enum { MOST_COPIES = 16 };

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

static void draw_surface(limn_job *job, const limn_draw_call *draw) {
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

static void draw_depth_first(limn_job *job, const limn_draw_list *list) {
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

static bool crosses(const limn_draw_call *draw, const limn_draw_call *glass) {
    return draw->crosses_glass && limn_region_overlaps(draw->region, glass->region);
}

/* Draws the glass's depth, then those pixels of later meshes that lie behind it, for it to show.
 * Returns whether there were any such meshes. */
static bool draw_behind(limn_job *job, const limn_draw_call *glass, const limn_draw_call *end) {
    const limn_variant *variant = glass->batch->variant;
    if (!limn_is_glass(variant) || !variant->color.reads_nearest || variant->depth.shader ||
        !job->view->late_depth)
        return false;
    const limn_draw_call *draw = glass + 1;
    while (draw < end && !crosses(draw, glass))
        draw++;
    if (draw == end)
        return false;
    limn_copy_depth(job, job->view->late_depth, NULL);
    limn_bind_depth(job, job->view->late_depth);
    limn_raster raster = raster_of(job, variant, &variant->color);
    raster.no_color = raster.writes_depth = true;
    bind_pipeline(job, variant, &variant->color, raster);
    bind_mesh(job, glass);
    limn_issue(job, glass);
    job->behind_glass = true;
    for (; draw < end; draw++) {
        if (!crosses(draw, glass))
            continue;
        if (draw->batch->variant->color.reads_color) {
            const limn_region read = limn_region_of(job, draw->entry, true);
            limn_copy_color(job, &read);
        }
        draw_surface(job, draw);
    }
    job->behind_glass = false;
    limn_bind_depth(job, job->view->depth_copy);
    job->bound = NULL;
    return true;
}

/* All that the draws from `first` on may read of the scene's colour. */
static limn_region read_from(const limn_job *job, const limn_draw_call *first,
                             const limn_draw_call *end) {
    limn_region read = {{0}};
    for (const limn_draw_call *draw = first; draw < end; draw++)
        if (draw->batch->variant->color.reads_color)
            read = limn_region_joined(read, limn_region_of(job, draw->entry, true));
    return read;
}

/* A last surface that is level hides neither itself nor anything after it. */
static bool needs_its_depth(const limn_job *job, const limn_draw_call *draw, bool is_last) {
    const limn_variant *variant = draw->batch->variant;
    return limn_writes_depth(variant) &&
           (!is_last || variant->depth.shader || draw->count > 1 ||
            !limn_is_level(variant, &draw->entry->bounds) || limn_ending_reads_depth(job));
}

static limn_region depth_read_by(const limn_job *job, const limn_draw_call *draw) {
    const limn_variant *variant = draw->batch->variant;
    /* A shared draw does not know how far its other entries' reads fall. */
    if (draw->shared && (variant->screen_reach > 0 || variant->scene_reach > 0)) {
        const int *area = job->area;
        return (limn_region){{area[0], area[1], area[0] + area[2], area[1] + area[3]}};
    }
    return limn_region_joined(draw->region, limn_region_of(job, draw->entry, true));
}

static void provide_depth(limn_job *job, const limn_draw_list *list) {
    limn_region read = {{0}};
    bool written = false;
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->batch->variant->color.reads_depth)
            read = limn_region_joined(read, depth_read_by(job, draw));
        written |= draw->crosses_glass ||
                   needs_its_depth(job, draw, draw + 1 == list->draws + list->count);
    }
    const bool is_read = !limn_region_is_empty(read);
    job->shares_depth = is_read && !written && limn_share_depth(job);
    job->bound = NULL;
    if (is_read && !job->shares_depth)
        limn_copy_depth(job, job->view->depth_copy, &read);
}

static void draw_sorted(limn_job *job) {
    const limn_draw_list *list = &job->plan->room.sorted;
    const limn_draw_call *end = list->draws + list->count;
    bool after_liquid = false;
    provide_depth(job, list);
    draw_depth_first(job, list);
    const limn_region wanted = read_from(job, list->draws, end);
    limn_region stale = wanted;
    size_t readers = 0;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++)
        readers += draw->batch->variant->color.reads_color;
    bool copied = false;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++) {
        const limn_variant *variant = draw->batch->variant;
        const bool liquid = variant->look.liquid == LIMN_ON;
        /* Liquids share one copy: each is level, so they seldom show through one another. So do
         * all but the nearest few of the other surfaces. */
        const bool deserves = liquid ? !after_liquid : !copied || readers <= MOST_COPIES;
        readers -= variant->color.reads_color;
        if (deserves && draw_behind(job, draw, end))
            stale = limn_region_joined(stale, draw->region);
        if (variant->color.reads_color && deserves &&
            limn_region_overlaps(stale, limn_region_of(job, draw->entry, true))) {
            const limn_region needed = limn_region_shared(stale, read_from(job, draw, end));
            limn_copy_color(job, &needed);
            stale = (limn_region){{0}};
            copied = true;
        }
        after_liquid = liquid && (after_liquid || variant->color.reads_color);
        draw_surface(job, draw);
        if (limn_region_overlaps(wanted, draw->region))
            stale = limn_region_joined(stale, draw->region);
    }
}

void limn_draw_surfaces(limn_job *job) {
    const limn_plan *plan = job->plan;
    draw_depth_first(job, &plan->room.opaque);
    for (size_t i = 0; i < plan->room.opaque.count; i++)
        draw_surface(job, &plan->room.opaque.draws[i]);
    limn_fill_background(job);
    if (plan->sky && !job->frame->objects)
        draw_everywhere(job, plan->sky, raster_of(job, plan->sky, &plan->sky->color));
    draw_sorted(job);
}
