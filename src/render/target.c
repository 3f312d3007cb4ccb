/* What a frame is drawn into, and the copies of it that effects read. */
#include <stdio.h>

#include "render/frame.h"

enum { ROLE_SCENE = 100, ROLE_COPY, ROLE_FINISHED, ROLE_BETWEEN };

static bool plan_copies(limn_plan *plan, limn_error *error) {
    limn_targets *targets = &plan->targets;
    const bool own = plan->setup.target == LIMN_TARGET_PICTURE;
    bool color = own && targets->multisampled, depth = false;
    for (const limn_coat *coat = plan->coats; coat; coat = coat->next) {
        color |= coat->color.reads_color;
        depth |= coat->color.reads_depth;
        targets->uses_depth |=
            coat->look.blend <= LIMN_BLEND_CUTOUT || coat->look.liquid == LIMN_ON;
    }
    color |= targets->screen_reads_color && !own;
    depth |= targets->screen_reads_depth && (!own || targets->multisampled);
    targets->uses_depth |= depth || targets->screen_reads_depth || !own;
    /* A copy keeps the framebuffer's own coordinates, which resolving requires. */
    limn_image_desc desc = {targets->color_format, targets->area[0] + targets->area[2],
                            targets->area[1] + targets->area[3],
                            .smooth = targets->color_format != GL_RGBA32F ||
                                      plan->store->device.float_filtering,
                            .role = ROLE_COPY};
    if (color && !(targets->color_copy = limn_store_canvas(plan->store, desc, error)))
        return false;
    if (!depth)
        return true;
    if (targets->depth_format == GL_NONE)
        return limn_fail(
            error,
            "an effect reads the scene's depth, and the bound framebuffer has no depth buffer");
    if (targets->depth_format == GL_DEPTH_COMPONENT32 && plan->store->device.es)
        return limn_fail(error, "an effect reads the scene's depth, and OpenGL ES cannot copy a "
                                "32-bit depth buffer; ask for 24 bits with a stencil");
    desc.format = targets->depth_format;
    desc.smooth = false;
    limn_image *image = limn_store_image(plan->store, desc, error);
    return image &&
           (targets->depth_copy = limn_store_framebuffer(plan->store, (limn_attachments){.depth = image}, error));
}

/* Where a clear costs as much as a draw, pixels that surfaces cover are better written once. A
 * tiling GPU needs its clear, and the software renderer's is quicker than any draw, so those fill
 * only a background that has to be toned. */
static bool plan_fill(limn_plan *plan, limn_error *error) {
    const limn_device *device = &plan->store->device;
    const limn_targets *targets = &plan->targets;
    const char *tonemap = targets->finishes ? "" : limn_tonemap_flag(plan->scene);
    if (!*tonemap && (device->es || device->software || !targets->uses_depth))
        return true;
    char flags[64];
    snprintf(flags, sizeof flags, "furthest %s %s %s", tonemap, plan->visibility.wanted ? "visibility" : "",
             targets->encodes_opaque ? "encode" : "");
    const limn_pipeline_desc desc = {
        .flags = flags, .vertex = LIMN_SHADERS "picture.vert", .pixel = LIMN_SHADERS "fill.frag"};
    return limn_plan_pipeline(plan, &desc, &plan->fill, error);
}

bool limn_plan_targets(limn_plan *plan, limn_error *error) {
    limn_targets *targets = &plan->targets;
    limn_store *store = plan->store;
    const int width = targets->area[2], height = targets->area[3];
    for (int i = 0; i < 2 && i + 1 < targets->screen_stages; i++)
        if (!(targets->between[i] =
                  limn_store_canvas(store,
                                    (limn_image_desc){GL_RGBA16F, width, height, .smooth = true,
                                                      .role = ROLE_BETWEEN + (uint64_t)i},
                                    error)))
            return false;
    if (plan->setup.target == LIMN_TARGET_HOST)
        return plan_copies(plan, error) && limn_plan_visibility(plan, 0, error);

    const int samples = plan->scene->samples < store->device.max_samples
                            ? plan->scene->samples
                            : store->device.max_samples;
    limn_image_desc desc = {
        targets->color_format, width, height, targets->multisampled ? samples : 0, .smooth = true,
        .role = ROLE_SCENE};
    limn_image *color = limn_store_image(store, desc, error);
    desc.format = targets->depth_format;
    desc.smooth = false;
    limn_image *depth = color ? limn_store_image(store, desc, error) : NULL;
    if (!depth || !limn_plan_visibility(plan, desc.samples, error))
        return false;
    limn_image *second = plan->visibility.wanted ? plan->visibility.target->color : NULL;
    targets->scene = limn_store_framebuffer(store, (limn_attachments){color, depth, 0, second}, error);
    if (!targets->scene || !plan_copies(plan, error) || !plan_fill(plan, error))
        return false;
    return targets->screen_stages == 0 ||
           (targets->finished = limn_store_canvas(
                store,
                (limn_image_desc){GL_RGBA8, width, height, .smooth = true, .role = ROLE_FINISHED},
                error));
}

static vec4s background_of(const limn_plan *plan) {
    const float *color = plan->scene->background, alpha = plan->targets.transparent ? color[3] : 1;
    return glms_vec4_scale(glms_vec4(limn_v3(color), 1), alpha);
}

static bool sky_covers(const limn_job *job) {
    const limn_coat *sky = job->plan->sky;
    return sky && sky->look.blend == LIMN_BLEND_OPAQUE && !job->frame->objects;
}

void limn_clear_target(const limn_job *job) {
    const limn_plan *plan = job->plan;
    const limn_device *device = &plan->store->device;
    const limn_targets *targets = &plan->targets;
    vec4s color = background_of(plan);
    for (int i = 0; i < 3 && targets->encodes_opaque; i++)
        color.raw[i] = limn_srgb_encode(color.raw[i]);
    glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
    limn_gl_srgb(device, !targets->encodes_opaque);
    glClearColor(color.x, color.y, color.z, color.w);
    const limn_view *view = job->frame->view;
    limn_gl_clear_depth(device,
                        limn_is_reversed(view ? view->depth : limn_own_depth_range(plan)) ? 0 : 1);
    glClear((!device->es && (sky_covers(job) || plan->fill.shader) ? 0 : GL_COLOR_BUFFER_BIT) |
            (targets->uses_depth ? GL_DEPTH_BUFFER_BIT : 0));
    if (plan->visibility.wanted)
        glClearBufferfv(GL_COLOR, 1, (const float[4]){0});
    limn_gl_srgb(device, false);
    limn_gl_start(device);
}

void limn_fill_background(limn_job *job) {
    const limn_plan *plan = job->plan;
    if (!plan->fill.shader || sky_covers(job))
        return;
    job->bound = NULL;
    limn_pipeline_bind(&plan->fill);
    glUniform4fv(plan->fill.shader->argument, 1, background_of(plan).raw);
    limn_gl_srgb(&plan->store->device, !plan->targets.encodes_opaque);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glDepthFunc(limn_is_reversed(job->eye.depth) ? GL_GEQUAL : GL_LEQUAL);
    glDepthMask(GL_FALSE);
    limn_draw_triangle(plan->store);
}

void limn_begin_target(limn_job *job) {
    const limn_plan *plan = job->plan;
    const limn_device *device = &plan->store->device;
    const limn_targets *targets = &plan->targets;
    const limn_depth_range range = job->eye.depth;
    glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
    glViewport(job->area[0], job->area[1], job->area[2], job->area[3]);
    if (device->clip_control && (range == LIMN_DEPTH_ZERO_TO_ONE || range == LIMN_DEPTH_REVERSED))
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    limn_gl_switch(GL_DEPTH_TEST, targets->uses_depth || job->frame->depth_only);
    glDepthFunc(limn_is_reversed(range) ? GL_GEQUAL : GL_LEQUAL);
    glCullFace(GL_BACK);
    limn_gl_bind(LIMN_UNIT_SCENE, GL_TEXTURE_2D,
                 targets->color_copy ? targets->color_copy->color->name : 0, 0);
    limn_gl_bind(LIMN_UNIT_DEPTH, GL_TEXTURE_2D,
                 targets->depth_copy ? targets->depth_copy->depth->name : 0, 0);
}

bool limn_share_depth(const limn_job *job) {
    const limn_targets *targets = &job->plan->targets;
    if (!targets->scene || targets->multisampled || !job->plan->store->device.texture_barrier)
        return false;
    glTextureBarrier();
    limn_gl_bind(LIMN_UNIT_DEPTH, GL_TEXTURE_2D, targets->scene->depth->name, 0);
    return true;
}

void limn_copy_scene(limn_job *job, GLbitfield what, const int *area) {
    const limn_targets *targets = &job->plan->targets;
    if (job->visibility_only && what == GL_COLOR_BUFFER_BIT)
        return;
    const int *at = area ? (const int[]){area[0], area[1], area[2] - area[0], area[3] - area[1]} : targets->area;
    /* Samples are averaged in linear light; a plain copy is quicker with no conversion. */
    limn_gl_srgb(&job->plan->store->device, targets->multisampled && !targets->encoded);
    limn_blit(job->framebuffer, (what == GL_COLOR_BUFFER_BIT ? targets->color_copy : targets->depth_copy)->name, what, at);
    glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
    job->bound = NULL; /* which sets the conversion again */
}
