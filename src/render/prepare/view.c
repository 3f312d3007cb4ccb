#include "render/prepare/plan.h"

enum {
    ROLE_SCENE = 100,
    ROLE_COPY,
    ROLE_FINISHED,
    ROLE_VISIBILITY,
    ROLE_LATE,
    ROLE_BETWEEN,
    ROLE_PASS = 200
};

static int shadow_size_for(const limn_plan *plan, const int area[4]) {
    const int span = area[2] + area[3];
    if (!plan->settings.shadows)
        return 0;
    if (plan->scene->sun.shadow_size > 0)
        return plan->scene->sun.shadow_size;
    return span > 1400 ? 2048 : span > 400 ? 1024 : 512;
}

static bool make_shadow_maps(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    if (!view->shadow_size)
        return true;
    const limn_image_desc desc = {GL_DEPTH_COMPONENT24, view->shadow_size, view->shadow_size,
                                  .layers = LIMN_CASCADES, .smooth = true};
    limn_image *image = limn_store_image(plan->store, desc, error);
    for (int i = 0; image && i < LIMN_CASCADES; i++) {
        view->cascades[i] =
            limn_store_framebuffer(plan->store, (limn_attachments){NULL, image, .part = i}, error);
        if (!view->cascades[i])
            return false;
    }
    return image != NULL;
}

/* A copy keeps the framebuffer's own coordinates, which resolving requires. */
static limn_image_desc copy_of(const limn_view_targets *view, GLenum format, uint64_t role) {
    return (limn_image_desc){format, view->area[0] + view->area[2], view->area[1] + view->area[3],
                             .role = role};
}

static bool make_color_copy(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    const limn_format *format = &plan->settings.format;
    const bool for_ending = plan->setup.target == LIMN_TARGET_HOST ? plan->needs.screen_stages > 0
                                                                   : format->multisampled;
    if (!plan->needs.color_copy && !for_ending)
        return true;
    limn_image_desc desc = copy_of(view, format->color, ROLE_COPY);
    desc.smooth = format->color != GL_RGBA32F || plan->store->device.float_filtering;
    view->color_copy = limn_store_canvas(plan->store, desc, error);
    return view->color_copy != NULL;
}

static GLenum depth_of(const limn_plan *plan, const limn_view_targets *view) {
    return view->float_depth ? GL_DEPTH_COMPONENT32F : plan->settings.format.depth;
}

static int own_samples(const limn_format *format) {
    return format->multisampled ? format->samples : 0;
}

/* A picture's own depth buffer, or one that a host's is copied to. */
static limn_image *store_depth(limn_plan *plan, const limn_view_targets *view, limn_error *error) {
    limn_image_desc desc = copy_of(view, depth_of(plan, view), ROLE_SCENE);
    desc.samples = own_samples(&plan->settings.format);
    desc.shows_samples = plan->depth_copy.shader != NULL;
    return limn_store_image(plan->store, desc, error);
}

static const limn_framebuffer *store_depth_copy(limn_plan *plan, const limn_view_targets *view,
                                                uint64_t role, limn_error *error) {
    if (view->depth_samples)
        return limn_store_canvas(plan->store, copy_of(view, GL_RG32F, role), error);
    limn_image *image =
        limn_store_image(plan->store, copy_of(view, depth_of(plan, view), role), error);
    return image ? limn_store_framebuffer(plan->store, (limn_attachments){.depth = image}, error)
                 : NULL;
}

static bool make_depth_copy(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    const limn_format *format = &plan->settings.format;
    const bool reads_own = plan->setup.target == LIMN_TARGET_PICTURE && !format->multisampled;
    if (!plan->needs.depth_copy && (reads_own || !plan->needs.screen_reads_depth))
        return true;
    if (format->depth == GL_NONE)
        return limn_fail_as(
            DEVICE, error,
            "an effect reads the scene's depth, and the bound framebuffer has no depth buffer");
    if (format->depth == GL_DEPTH_COMPONENT32 && plan->store->device.es)
        return limn_fail_as(DEVICE, error,
                            "an effect reads the scene's depth, and OpenGL ES cannot copy a "
                            "32-bit depth buffer; ask for 24 bits with a stencil");
    if (plan->depth_copy.shader) {
        const limn_attachments images = {.depth = store_depth(plan, view, error)};
        if (!images.depth ||
            !(view->depth_samples = limn_store_framebuffer(plan->store, images, error)))
            return false;
    }
    view->depth_copy = store_depth_copy(plan, view, ROLE_COPY, error);
    if (!view->depth_copy || !plan->settings.glass)
        return view->depth_copy != NULL;
    view->late_depth = store_depth_copy(plan, view, ROLE_LATE, error);
    return view->late_depth != NULL;
}

static bool make_visibility(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    if (!plan->needs.visibility)
        return true;
    limn_image_desc desc = copy_of(view, GL_RG8, ROLE_VISIBILITY);
    view->visibility = limn_store_canvas(plan->store, desc, error);
    if (!view->visibility)
        return false;
    if (plan->setup.target == LIMN_TARGET_PICTURE) {
        desc.samples = own_samples(&plan->settings.format);
        view->visibility_target = limn_store_canvas(plan->store, desc, error);
        return view->visibility_target != NULL;
    }
    desc.format = depth_of(plan, view);
    limn_image *depth = limn_store_image(plan->store, desc, error);
    const limn_attachments images = {NULL, depth, .second = view->visibility->color};
    view->visibility_target = depth ? limn_store_framebuffer(plan->store, images, error) : NULL;
    return view->visibility_target != NULL;
}

static limn_image_desc pass_image(const limn_plan *plan, const int area[4],
                                  const limn_pass_image *pass) {
    limn_image_desc desc = {pass->coarse ? GL_RGBA8 : GL_RGBA16F, pass->width, pass->height,
                            .smooth = true, .role = ROLE_PASS + (uint64_t)pass->number};
    if (!pass->width) {
        const double scale = pass->rows ? (double)pass->rows / area[3] : 1.0 / pass->divisor;
        desc.width = (int)fmin(fmax(round(area[2] * scale), 1), plan->store->device.max_size);
        desc.height = (int)fmax(round(area[3] * scale), 1);
    }
    return desc;
}

static bool make_steps_images(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    limn_image_desc desc = {GL_RGBA16F, view->area[2], view->area[3], .smooth = true};
    for (int i = 0; i < 2 && i + 1 < plan->needs.screen_stages; i++) {
        desc.role = ROLE_BETWEEN + (uint64_t)i;
        if (!(view->between[i] = limn_store_canvas(plan->store, desc, error)))
            return false;
    }
    view->passes = limn_plan_alloc(plan, plan->needs.pass_count, sizeof *view->passes, error);
    for (size_t i = 0; view->passes && i < plan->needs.pass_count; i++) {
        desc = pass_image(plan, view->area, &plan->passes[i]);
        if (!(view->passes[i] = limn_store_canvas(plan->store, desc, error)))
            return false;
    }
    return view->passes != NULL;
}

static bool make_picture(limn_plan *plan, limn_view_targets *view, limn_error *error) {
    const limn_format *format = &plan->settings.format;
    if (plan->setup.target == LIMN_TARGET_HOST)
        return true;
    limn_image_desc desc = {format->color,       view->area[2],  view->area[3],
                            own_samples(format), .smooth = true, .role = ROLE_SCENE};
    limn_attachments images = {.color = limn_store_image(plan->store, desc, error)};
    images.depth = images.color ? store_depth(plan, view, error) : NULL;
    images.second = view->visibility ? view->visibility_target->color : NULL;
    view->scene = images.depth ? limn_store_framebuffer(plan->store, images, error) : NULL;
    if (!view->scene || plan->needs.screen_stages == 0)
        return view->scene != NULL;
    const GLenum bytes = plan->store->device.shortcuts.shaders_encode ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    desc = (limn_image_desc){bytes, view->area[2], view->area[3], .smooth = true,
                             .role = ROLE_FINISHED};
    view->finished = limn_store_canvas(plan->store, desc, error);
    return view->finished != NULL;
}

limn_view_targets *limn_find_view(limn_plan *plan, const int area[4], bool float_depth) {
    for (limn_view_targets *view = plan->views; view < plan->views + LIMN_MOST_VIEWS; view++)
        if (view->built && memcmp(view->area, area, sizeof view->area) == 0 &&
            view->float_depth == float_depth && view->shadow_size == shadow_size_for(plan, area))
            return view;
    return NULL;
}

static void drop(limn_plan *plan, limn_view_targets *view) {
    limn_owner_clear(plan, &view->owner);
    *view = (limn_view_targets){0};
}

limn_view_targets *limn_build_view(limn_plan *plan, const int area[4], bool float_depth,
                                   limn_error *error) {
    if (area[2] <= 0 || area[3] <= 0) {
        limn_fail(error, "the picture or viewport has no area");
        return NULL;
    }
    limn_view_targets *view = plan->views;
    for (limn_view_targets *other = view; other < plan->views + LIMN_MOST_VIEWS; other++)
        if (view->built && (!other->built || other->last_frame < view->last_frame))
            view = other;
    drop(plan, view);
    memcpy(view->area, area, sizeof view->area);
    view->shadow_size = shadow_size_for(plan, area);
    view->float_depth = float_depth;
    view->last_frame = plan->frame;
    limn_make_for(plan, &view->owner);
    view->built = make_depth_copy(plan, view, error) && make_visibility(plan, view, error) &&
                  make_picture(plan, view, error) && make_color_copy(plan, view, error) &&
                  make_steps_images(plan, view, error) && make_shadow_maps(plan, view, error);
    if (view->built)
        return view;
    drop(plan, view);
    return NULL;
}

void limn_drop_views(limn_plan *plan, uint64_t since, const limn_view_targets *kept) {
    for (limn_view_targets *view = plan->views; view < plan->views + LIMN_MOST_VIEWS; view++)
        if (view != kept && view->last_frame <= since)
            drop(plan, view);
}
