/* What a frame is drawn into, and the copies of it that effects read. */
#include "render/frame.h"

enum { ROLE_SCENE = 100, ROLE_COPY, ROLE_FINISHED, ROLE_BETWEEN };

static GLint attachment_value(GLenum attachment, GLenum name) {
    GLint kind = GL_NONE, value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind != GL_NONE)
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* A copy has to match the host's buffers exactly, or a multisampled one cannot be resolved. */
static GLenum host_color_format(const limn_device *device, bool is_window) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer == GL_NONE)
        return GL_RGBA8;
    const GLenum side =
        buffer == GL_FRONT || buffer == GL_FRONT_LEFT ? GL_FRONT_LEFT : GL_BACK_LEFT;
    const GLenum color = is_window && !device->es ? side : (GLenum)buffer;
    const GLint red = attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return red > 16 ? GL_RGBA32F : red > 11 ? GL_RGBA16F : GL_R11F_G11F_B10F;
    if (attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB8_ALPHA8;
    if (red != 8)
        return red > 8 ? GL_RGB10_A2 : device->es ? GL_RGB565 : GL_RGB8;
    return attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) ? GL_RGBA8 : GL_RGB8;
}

static GLenum host_depth_format(bool is_window) {
    const GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLint bits = attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool stencil = attachment_value(is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits == 32 && attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (bits == 24)
        return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    return bits == 32 ? GL_DEPTH_COMPONENT32 : bits == 16 ? GL_DEPTH_COMPONENT16 : GL_NONE;
}

const char *limn_tonemap_flag(const limn_scene *scene) {
    static const char *const flags[] = {"tonemap.none", "tonemap.neutral", "tonemap.aces"};
    return scene->tonemap == LIMN_TONEMAP_NONE && scene->exposure == 1 ? "" : flags[scene->tonemap];
}

/* A bit for each limn_blend in use. */
static unsigned blends_of(const limn_scene *scene) {
    unsigned blends = 0;
    for (size_t i = 0; i < scene->object_count; i++)
        blends |= 1U << limn_material_look(scene->objects[i]->material).blend;
    return blends;
}

static bool reads_picture(const limn_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        if (stack->layers[i]->effect->reads_scene_color)
            return true;
    return false;
}

/* Whether each pixel is one surface's or the sky's alone, so that their shaders can tone it. */
static bool tones_alone(const limn_scene *scene, unsigned blends) {
    bool mixes = blends || !scene->sky ||
                 limn_material_look(scene->sky).blend != LIMN_BLEND_OPAQUE ||
                 scene->volume_count > 0 || reads_picture(&scene->effects);
    for (size_t i = 0; i < scene->object_count && !mixes; i++) {
        const limn_material *material = scene->objects[i]->material;
        mixes = limn_material_look(material).liquid == LIMN_ON || reads_picture(&material->effects);
    }
    return !mixes;
}

bool limn_plan_format(limn_plan *plan, const limn_host_state *host, limn_error *error) {
    const limn_scene *scene = plan->scene;
    limn_targets *targets = &plan->targets;
    for (size_t i = 0; i < scene->post.count; i++)
        targets->finishes |= scene->post.layers[i]->enabled;
    if (plan->setup.target == LIMN_TARGET_HOST) {
        GLint samples = 0;
        glGetIntegerv(GL_SAMPLES, &samples);
        memcpy(targets->area, host->viewport, sizeof targets->area);
        targets->multisampled = samples > 1;
        targets->color_format =
            host_color_format(&plan->store->device, host->draw_framebuffer == 0);
        targets->depth_format = host_depth_format(host->draw_framebuffer == 0);
        const GLenum format = targets->color_format;
        targets->encoded =
            format == GL_RGBA8 || format == GL_RGB8 || format == GL_RGB10_A2 || format == GL_RGB565;
        targets->encodes_opaque = targets->encoded;
    } else {
        memcpy(targets->area + 2, scene->size, sizeof scene->size);
        targets->multisampled = scene->samples > 1;
        targets->transparent = scene->background[3] < 1 && !scene->sky;
        /* Light that is added and then veiled must not be clipped in between. */
        const unsigned veiled = 1U << LIMN_BLEND_ALPHA | 1U << LIMN_BLEND_ADD,
                       blends = blends_of(scene) & veiled;
        targets->finishes |= targets->transparent || blends == veiled ||
                             (*limn_tonemap_flag(scene) && !tones_alone(scene, blends));
        targets->color_format = targets->finishes ? GL_RGBA16F : GL_SRGB8_ALPHA8;
        targets->depth_format = GL_DEPTH_COMPONENT24;
        /* The software renderer converts to and from sRGB more slowly than a shader does, so
         * it is left to convert only where it blends or averages. */
        targets->encodes_opaque =
            plan->store->device.software && !targets->finishes && plan->store->device.srgb_switch;
        targets->encoded = targets->encodes_opaque && !targets->multisampled && !blends;
        targets->color_format = targets->encoded ? GL_RGBA8 : targets->color_format;
    }
    /* Each surface is toned as it is drawn into a host's picture, or one that needs no last pass.
     */
    if (plan->setup.target == LIMN_TARGET_HOST || !targets->finishes)
        limn_text_printf(&plan->flags, " %s", limn_tonemap_flag(scene));
    targets->inset = targets->area[0] || targets->area[1];
    limn_text_printf(&plan->flags, " %s %s %s %s", targets->inset ? "inset" : "",
                     targets->multisampled ? "multisampled" : "",
                     targets->encoded ? "scene_is_encoded" : "",
                     targets->transparent ? "" : "opaque_picture");
    return (targets->area[2] > 0 && targets->area[3] > 0) ||
           limn_fail(error, "the picture or viewport has no area");
}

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
           (targets->depth_copy = limn_store_framebuffer(plan->store, NULL, image, 0, error));
}

/* Where a clear costs as much as a draw, pixels that surfaces cover are better written once. A
 * tiling GPU needs its clear, and the software renderer's is quicker than any draw. */
static bool plan_fill(limn_plan *plan, limn_error *error) {
    const limn_device *device = &plan->store->device;
    const limn_pipeline_desc desc = {.flags = "furthest",
                                     .vertex = LIMN_SHADERS "picture.vert",
                                     .pixel = LIMN_SHADERS "fill.frag"};
    return device->es || device->software || !plan->targets.uses_depth ||
           limn_plan_pipeline(plan, &desc, &plan->fill, error);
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
        return plan_copies(plan, error);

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
    if (!depth || !(targets->scene = limn_store_framebuffer(store, color, depth, 0, error)) ||
        !plan_copies(plan, error) || !plan_fill(plan, error))
        return false;
    return targets->screen_stages == 0 ||
           (targets->finished = limn_store_canvas(
                store,
                (limn_image_desc){GL_RGBA8, width, height, .smooth = true, .role = ROLE_FINISHED},
                error));
}

static vec4s background_of(const limn_plan *plan) {
    const float *color = plan->scene->background, alpha = plan->targets.transparent ? color[3] : 1;
    vec4s value = glms_vec4_scale(glms_vec4(limn_v3(color), 1), alpha);
    for (int i = 0; i < 3 && plan->targets.encodes_opaque; i++)
        value.raw[i] = limn_srgb_encode(value.raw[i]);
    return value;
}

static bool sky_covers(const limn_job *job) {
    const limn_coat *sky = job->plan->sky;
    return sky && sky->look.blend == LIMN_BLEND_OPAQUE && !job->frame->objects;
}

void limn_clear_target(const limn_job *job) {
    const limn_plan *plan = job->plan;
    const limn_device *device = &plan->store->device;
    const limn_targets *targets = &plan->targets;
    const vec4s color = background_of(plan);
    glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
    limn_gl_srgb(device, !targets->encodes_opaque);
    glClearColor(color.x, color.y, color.z, color.w);
    limn_gl_clear_depth(device,
                        job->frame->view && limn_is_reversed(job->frame->view->depth) ? 0 : 1);
    glClear((sky_covers(job) || plan->fill.shader ? 0 : GL_COLOR_BUFFER_BIT) |
            (targets->uses_depth ? GL_DEPTH_BUFFER_BIT : 0));
    limn_gl_srgb(device, false);
    limn_gl_start(device);
}

void limn_fill_background(limn_job *job) {
    const limn_plan *plan = job->plan;
    if (!plan->fill.shader || sky_covers(job))
        return;
    job->bound = NULL;
    limn_pipeline_bind(&plan->fill);
    glUniform4fv(plan->fill.shader->mesh, 1, background_of(plan).raw);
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
    const int *view = targets->area,
              whole[] = {view[0], view[1], view[0] + view[2], view[1] + view[3]};
    const int *at = area ? area : whole;
    /* Samples are averaged in linear light; a plain copy is quicker with no conversion. */
    limn_gl_srgb(&job->plan->store->device, targets->multisampled && !targets->encoded);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, job->framebuffer);
    glBindFramebuffer(
        GL_DRAW_FRAMEBUFFER,
        (what == GL_COLOR_BUFFER_BIT ? targets->color_copy : targets->depth_copy)->name);
    glBlitFramebuffer(at[0], at[1], at[2], at[3], at[0], at[1], at[2], at[3], what, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
    job->bound = NULL; /* which sets the conversion again */
}
