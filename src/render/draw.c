/* Draws the surfaces in order, copying the scene for those that read it. */
#include "render/frame.h"

enum { MOST_COPIES = 16 };

static void bind_coat(limn_job *job, const limn_coat *coat, const limn_pipeline *pipeline) {
    if (job->bound == pipeline)
        return;
    job->bound = pipeline;
    job->bound_batch = NULL;
    limn_pipeline_bind(pipeline);
    limn_gl_switch(GL_CULL_FACE, coat->look.double_sided != LIMN_ON);
    if (pipeline == &coat->shadow)
        return;
    const bool blended = coat->look.blend > LIMN_BLEND_CUTOUT;
    limn_gl_switch(GL_BLEND, blended);
    limn_gl_srgb(&job->plan->store->device, !coat->encodes);
    const bool cut_already = coat->depth.shader && pipeline == &coat->color;
    limn_gl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, coat->smooth_cutout && !cut_already);
    glDepthFunc(cut_already ? GL_EQUAL : limn_is_reversed(job->eye.depth) ? GL_GEQUAL : GL_LEQUAL);
    glDepthMask(!cut_already && limn_writes_depth(coat) && !job->shares_depth);
    if (coat->environment) {
        limn_gl_bind(LIMN_UNIT_RADIANCE, GL_TEXTURE_2D, coat->environment->radiance->name, 0);
        limn_gl_bind(LIMN_UNIT_IRRADIANCE, GL_TEXTURE_2D,
                     coat->environment->irradiance->color->name, 0);
    }
}

static void bind_draw(limn_job *job, const limn_draw_call *draw, const limn_pipeline *pipeline) {
    const limn_batch *batch = draw->batch;
    bind_coat(job, batch->coat, pipeline);
    if (job->bound_batch != batch) {
        const limn_mesh *mesh = batch->mesh->mesh;
        const vec4s shape[] = {glms_vec4(limn_v3(mesh->bounds.min), 0.5F * mesh->mean_edge),
                               glms_vec4(limn_box_size(&mesh->bounds), 0)};
        job->bound_batch = batch;
        glBindVertexArray(batch->mesh->array);
        glFrontFace(batch->mirrored ? GL_CW : GL_CCW);
        if (pipeline->shader->mesh >= 0)
            glUniformMatrix2x4fv(pipeline->shader->mesh, 1, GL_FALSE, (const float *)shape);
    }
    glBindBuffer(GL_ARRAY_BUFFER, draw->buffer);
}

void limn_draw_casters(limn_job *job, const limn_draw_list *list) {
    const vec3s sunlight = glms_vec3_negate(glms_vec3(job->uniforms.sun_direction));
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        bind_draw(job, draw, &draw->batch->coat->shadow);
        /* A wall with one side still casts from behind. */
        glDisable(GL_CULL_FACE);
        limn_issue_depth(job, draw, sunlight);
    }
}

static void draw_surface(limn_job *job, const limn_draw_call *draw) {
    const limn_look *look = &draw->batch->coat->look;
    bind_draw(job, draw, &draw->batch->coat->color);
    if (look->blend != LIMN_BLEND_ALPHA || look->double_sided != LIMN_ON ||
        look->liquid == LIMN_ON || draw->count > 1) {
        limn_issue(job, draw);
        return;
    }
    /* The inside of a see-through shell lies behind its outside. */
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    limn_issue(job, draw);
    glCullFace(GL_BACK);
    limn_issue(job, draw);
    glDisable(GL_CULL_FACE);
}

static void draw_cutouts_depth(limn_job *job, const limn_draw_list *list) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->batch->coat->depth.shader) {
            bind_draw(job, draw, &draw->batch->coat->depth);
            if (draw->entry->object->ranges)
                limn_issue(job, draw);
            else
                limn_issue_depth(job, draw, job->eye.forward);
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/* All that the draws from `first` on may read of the scene's colour. */
static limn_region read_from(const limn_job *job, const limn_draw_call *first,
                             const limn_draw_call *end) {
    limn_region read = {{0}};
    for (const limn_draw_call *draw = first; draw < end; draw++)
        if (draw->batch->coat->color.reads_color)
            read = limn_region_joined(read, limn_region_of(job, draw->entry, true));
    return read;
}

/* A last surface that is level hides neither itself nor anything after it. */
static bool needs_its_depth(const limn_job *job, const limn_draw_call *draw, bool is_last) {
    const limn_coat *coat = draw->batch->coat;
    return limn_writes_depth(coat) && (!is_last || coat->depth.shader || draw->count > 1 ||
                                       !limn_is_level(draw->entry) || limn_ending_reads_depth(job));
}

static void provide_depth(limn_job *job, const limn_draw_list *list) {
    bool read = false, written = false;
    for (size_t i = 0; i < list->count; i++) {
        read |= list->draws[i].batch->coat->color.reads_depth;
        written |= needs_its_depth(job, &list->draws[i], i + 1 == list->count);
    }
    job->shares_depth = read && !written && limn_share_depth(job);
    if (read && !job->shares_depth)
        limn_copy_scene(job, GL_DEPTH_BUFFER_BIT, NULL);
}

static void draw_sorted(limn_job *job) {
    const limn_draw_list *list = &job->plan->sorted;
    const limn_draw_call *end = list->draws + list->count;
    bool after_liquid = false;
    provide_depth(job, list);
    draw_cutouts_depth(job, list);
    const limn_region wanted = read_from(job, list->draws, end);
    limn_region stale = wanted;
    size_t readers = 0;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++)
        readers += draw->batch->coat->color.reads_color;
    bool copied = false;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++) {
        const limn_coat *coat = draw->batch->coat;
        const bool liquid = coat->look.liquid == LIMN_ON;
        /* Liquids share one copy: each is level, so they seldom show through one another. So do
         * all but the nearest few of the other surfaces. */
        const bool deserves = liquid ? !after_liquid : !copied || readers <= MOST_COPIES;
        readers -= coat->color.reads_color;
        if (coat->color.reads_color && deserves &&
            limn_region_overlaps(stale, limn_region_of(job, draw->entry, true))) {
            limn_copy_scene(job, GL_COLOR_BUFFER_BIT,
                            limn_region_shared(stale, read_from(job, draw, end)).edges);
            stale = (limn_region){{0}};
            copied = true;
        }
        after_liquid = liquid && (after_liquid || coat->color.reads_color);
        draw_surface(job, draw);
        if (limn_region_overlaps(wanted, draw->region))
            stale = limn_region_joined(stale, draw->region);
    }
}

void limn_draw_surfaces(limn_job *job) {
    const limn_plan *plan = job->plan;
    draw_cutouts_depth(job, &plan->opaque);
    for (size_t i = 0; i < plan->opaque.count; i++)
        draw_surface(job, &plan->opaque.draws[i]);
    limn_fill_background(job);
    if (plan->sky && !job->frame->objects) {
        bind_coat(job, plan->sky, &plan->sky->color);
        glDisable(GL_CULL_FACE);
        glFrontFace(GL_CW);
        glDepthMask(GL_FALSE);
        limn_draw_triangle(plan->store);
    }
    draw_sorted(job);
}
