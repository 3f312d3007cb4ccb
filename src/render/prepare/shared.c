/* What belongs to no one material: the sky, screen effects, the water map and small shaders. */
#include <stdio.h>

#include "material/use.h"
#include "render/prepare/plan.h"

void limn_clear_shared(limn_plan *plan) {
    for (size_t i = plan->variant_count; i-- > 0;) {
        limn_variant *variant = plan->variants[i];
        variant->built = false;
        if (variant->role != LIMN_FOR_MESH)
            limn_release_variant(plan, variant);
    }
    limn_owner_clear(plan, &plan->shared);
    plan->stamp = 0;
    plan->fog = NULL;
    plan->sky = plan->host = NULL;
    plan->environment = NULL;
    plan->ending = NULL;
    plan->fill.shader = plan->host_fill.shader = plan->depth_copy.shader = NULL;
    plan->present[0].shader = plan->present[1].shader = NULL;
    plan->water_map = NULL;
    plan->needs = (limn_needs){0};
    limn_drop_views(plan, UINT64_MAX, NULL);
}

static bool make_water_map(limn_plan *plan, limn_error *error) {
    if (!plan->settings.water || plan->scene->volume_count > 0)
        return true;
    const limn_image_desc desc = {GL_R32F, LIMN_WATER_MAP_SIZE, .height = LIMN_WATER_MAP_SIZE};
    plan->water_map = limn_plan_alloc(plan, 1, sizeof *plan->water_map, error);
    plan->water_image = limn_store_image(plan->store, desc, error);
    if (plan->water_image)
        plan->water_image->contents = 0;
    return plan->water_map && plan->water_image;
}

static bool make_ending(limn_plan *plan, limn_error *error) {
    if (plan->settings.format.finishes && !limn_plan_screen(plan, NULL, &plan->ending, error))
        return false;
    for (const limn_screen_step *step = plan->ending; step; step = step->next)
        plan->needs.visibility |= step->pipeline.reads_visibility;
    return true;
}

static bool add_host_variant(limn_plan *plan, limn_error *error) {
    if (plan->setup.target != LIMN_TARGET_HOST || !plan->setup.host_effects)
        return true;
    limn_material *plain = limn_material_create(plan->scene->library, "the host's surfaces", error);
    plan->host = plain ? limn_use_variant(plan, plain, LIMN_FOR_HOST, 0, error) : NULL;
    limn_material_release(plain);
    return plan->host != NULL;
}

static bool add_variants(limn_plan *plan, limn_error *error) {
    const limn_scene *scene = plan->scene;
    if (scene->sky && !(plan->sky = limn_use_variant(plan, scene->sky, LIMN_FOR_SKY, 0, error)))
        return false;
    for (size_t i = 0; i < scene->volume_count; i++) {
        limn_material *material = scene->volumes[i].material;
        if (material && !limn_find_variant(plan, material, LIMN_FOR_VOLUME, 0) &&
            !limn_use_variant(plan, material, LIMN_FOR_VOLUME, 0, error))
            return false;
    }
    return add_host_variant(plan, error);
}

bool limn_begin_shared(limn_plan *plan, limn_error *error) {
    const limn_scene *scene = plan->scene;
    limn_clear_shared(plan);
    plan->store->reads_plainly = scene->post.count > 0;
    limn_make_for(plan, &plan->shared);
    if (!limn_check_layers(scene->post.layers, scene->post.count, LIMN_ON_PICTURE, error) ||
        !limn_check_layers(scene->effects.layers, scene->effects.count, LIMN_ON_SURFACE, error))
        return false;
    if (scene->fog && scene->fog->enabled &&
        !(plan->fog = limn_plan_layer(plan, scene->fog, LIMN_AS_MESH, error)))
        return false;
    plan->uniform_buffer =
        limn_store_buffer(plan->store, GL_UNIFORM_BUFFER,
                          (size_t)LIMN_UNIFORM_STRIDE * (1 + LIMN_CASCADES), 0, error);
    plan->instance_buffer =
        limn_store_buffer(plan->store, GL_ARRAY_BUFFER, sizeof(limn_gpu_instance), 0, error);
    return plan->uniform_buffer && plan->instance_buffer && make_water_map(plan, error) &&
           make_ending(plan, error) && add_variants(plan, error);
}

static bool make_small(limn_plan *plan, const char *pixel, const char *flags,
                       limn_pipeline *pipeline, limn_error *error) {
    const limn_pipeline_desc desc = {
        .flags = flags, .vertex = LIMN_SHADERS "picture.vert", .pixel = pixel};
    return pipeline->shader || limn_plan_pipeline(plan, &desc, pipeline, error);
}

/* Where a clear costs as much as a draw, pixels that surfaces cover are better written once. A
 * tiling GPU needs its clear, so that fills only a background that has to be toned. */
static bool make_fill(limn_plan *plan, limn_error *error) {
    const limn_device *device = &plan->store->device;
    const limn_format *format = &plan->settings.format;
    const char *tonemap = format->finishes ? "" : plan->settings.tonemap;
    if (!*tonemap && (device->es || device->shortcuts.clears_cheaply || !plan->needs.depth_test))
        return true;
    char flags[64];
    snprintf(flags, sizeof flags, "furthest %s %s %s", tonemap,
             plan->needs.visibility ? "visibility" : "", format->encodes_opaque ? "encode" : "");
    return make_small(plan, LIMN_SHADERS "fill.frag", flags, &plan->fill, error);
}

/* A scene with a liquid may end in an encoded picture or a linear one, from frame to frame. */
static bool make_present(limn_plan *plan, limn_error *error) {
    static const char *const flags[2][2] = {{"opaque_picture", ""},
                                            {"scene_is_linear opaque_picture", "scene_is_linear"}};
    const limn_format *format = &plan->settings.format;
    const bool finishes = plan->needs.screen_stages > 0,
               shaders_encode = plan->store->device.shortcuts.shaders_encode;
    const bool needed[2] = {(finishes && shaders_encode) || format->encoded,
                            (finishes && !shaders_encode) || format->color == GL_SRGB8_ALPHA8};
    for (int i = 0; i < 2; i++)
        if (needed[i] && !make_small(plan, LIMN_SHADERS "copy.frag", flags[i][format->transparent],
                                     &plan->present[i], error))
            return false;
    return true;
}

bool limn_complete_shared(limn_plan *plan, limn_error *error) {
    limn_needs *needs = &plan->needs;
    const bool hosted = plan->setup.target == LIMN_TARGET_HOST;
    needs->depth_test |= hosted || needs->depth_copy || needs->screen_reads_depth;
    limn_make_for(plan, &plan->shared);
    if (needs->nearest_depth && plan->settings.reads_samples &&
        !make_small(plan, LIMN_SHADERS "depth_copy.frag", "depth_copy", &plan->depth_copy, error))
        return false;
    if (!hosted)
        return make_fill(plan, error) && make_present(plan, error);
    return !needs->visibility ||
           make_small(plan, LIMN_SHADERS "fill.frag", "furthest visibility surfaces",
                      &plan->host_fill, error);
}
