#include <stdio.h>

#include "render/prepare/plan.h"

static bool reads_picture(const limn_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        if (stack->layers[i]->effect->reads_scene_color)
            return true;
    return false;
}

static bool has_any(const limn_stack *stack, unsigned stages) {
    for (size_t i = 0; i < stack->count; i++)
        if (stack->layers[i]->enabled && stack->layers[i]->effect->stages & stages)
            return true;
    return false;
}

static bool has_veil(const limn_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        for (const limn_function *function = stack->layers[i]->effect->functions; function;
             function = function->next)
            if (function->stage == LIMN_STAGE_SHADE && !limn_repaints(function))
                return true;
    return false;
}

void limn_note_material(struct limn_material_features *features, const limn_material *material,
                        bool has_colors) {
    const limn_look look = limn_material_look(material);
    features->blended |= look.blend == LIMN_BLEND_ALPHA;
    features->added |= look.blend == LIMN_BLEND_ADD;
    features->liquid |= look.liquid == LIMN_ON;
    features->reads_picture |= reads_picture(&material->effects);
    features->glass |= look.liquid != LIMN_ON && reads_picture(&material->effects);
    features->veiled |= has_veil(&material->effects);
    /* A picture hides bands, until fog covers it. */
    const limn_layer *base = material->base;
    if (base->maps[limn_albedo_map_index(base)].texture && !limn_is_cloud(&look)) {
        features->gradients |= has_any(&material->effects, LIMN_STAGE_BIT(SHADE));
        return;
    }
    features->gradients |= has_colors || look.unlit != LIMN_ON || limn_is_cloud(&look);
    features->gradients |= has_any(&material->effects, LIMN_COLORING_STAGES);
}

static const char *tonemap_flag(const limn_scene *scene) {
    static const char *const flags[] = {"tonemap.none", "tonemap.neutral", "tonemap.aces"};
    return scene->tonemap == LIMN_TONEMAP_NONE && scene->exposure == 1 ? "" : flags[scene->tonemap];
}

/* Whether any pixel is made of more than one surface, or of a surface and the background. */
static bool mixes_surfaces(const limn_plan *plan) {
    const limn_scene *scene = plan->scene;
    const struct limn_material_features *has = &plan->features.materials;
    if (has->blended || has->added || has->reads_picture || reads_picture(&scene->effects))
        return true;
    if (scene->sky && limn_material_look(scene->sky).blend != LIMN_BLEND_OPAQUE)
        return true;
    return scene->samples > 1;
}

static limn_format picture_format(const limn_plan *plan) {
    const limn_scene *scene = plan->scene;
    const limn_device *device = &plan->store->device;
    const struct limn_material_features *has = &plan->features.materials;
    const bool mixes = mixes_surfaces(plan), may_submerge = has->liquid || scene->volume_count > 0;
    limn_format format = {.depth = GL_DEPTH_COMPONENT24,
                          .samples = scene->samples < device->max_samples ? scene->samples
                                                                          : device->max_samples,
                          .multisampled = scene->samples > 1,
                          .transparent = scene->background[3] < 1 && !scene->sky};
    format.finishes = format.transparent || has_any(&scene->post, ~0U);
    /* Light that is added and then veiled must not be clipped in between. */
    format.finishes |= has->blended && has->added;
    format.finishes |= *tonemap_flag(scene) && (mixes || may_submerge);
    format.encodes_opaque =
        device->shortcuts.shaders_encode && device->srgb_switch && !format.finishes;
    format.encoded = format.encodes_opaque && !mixes && !may_submerge;
    format.color = format.encoded ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    if (format.finishes)
        format.color = GL_RGBA16F;
    return format;
}

static limn_format host_format(const limn_plan *plan) {
    const limn_host_format *host = &plan->host_format;
    const bool encoded = host->color == GL_RGBA8 || host->color == GL_RGB8 ||
                         host->color == GL_RGB10_A2 || host->color == GL_RGB565;
    return (limn_format){host->color,
                         host->depth,
                         host->samples,
                         .multisampled = host->samples > 1,
                         .finishes = has_any(&plan->scene->post, ~0U),
                         .encoded = encoded,
                         .encodes_opaque = encoded};
}

static bool has_haze(const limn_plan *plan) {
    const limn_scene *scene = plan->scene;
    const struct limn_material_features *has = &plan->features.materials;
    bool is_asked = false;
    for (size_t i = 0; i < scene->post.count; i++)
        is_asked |= scene->post.layers[i]->effect->reads_visibility;
    if (!is_asked)
        return false;
    if (has->blended || has->added || has->liquid || has->veiled)
        return true;
    return scene->fog || scene->volume_count > 0 || has_veil(&scene->effects);
}

static void choose_lights(const limn_plan *plan, limn_settings *settings) {
    static const char *const direct[] = {"", "lights.1", "lights.1 lights.2",
                                         "lights.1 lights.2 lights.3",
                                         "lights.1 lights.2 lights.3 lights.4"};
    const limn_features *features = &plan->features;
    settings->shadows = plan->scene->sun.shadows && features->sun;
    settings->clustered = features->pixel_lights > (plan->setup.fixed ? LIMN_DIRECT_LIGHTS : 0);
    settings->direct_lights = settings->clustered ? 0 : features->pixel_lights;
    snprintf(settings->sun_flags, sizeof settings->sun_flags, "%s %s", features->sun ? "sun" : "",
             settings->shadows ? "shadows" : "");
    settings->light_flags =
        settings->clustered ? "lights.clustered" : direct[settings->direct_lights];
    settings->vertex_lights = features->vertex_lights;
}

limn_settings limn_choose_settings(const limn_plan *plan) {
    const limn_scene *scene = plan->scene;
    const limn_features *features = &plan->features;
    const bool hosted = plan->setup.target == LIMN_TARGET_HOST;
    limn_settings settings = {hosted ? host_format(plan) : picture_format(plan),
                              .inset = features->inset,
                              .water = features->materials.liquid || scene->volume_count > 0,
                              .tonemap = tonemap_flag(scene), .water_flag = ""};
    settings.gradients = features->materials.gradients || scene->sky || scene->fog ||
                         has_any(&scene->effects, LIMN_COLORING_STAGES);
    if (settings.water)
        settings.water_flag = scene->volume_count > 0 ? "water.volumes" : "water.map";
    settings.glass = features->materials.glass || reads_picture(&scene->effects);
    settings.has_haze = has_haze(plan);
    choose_lights(plan, &settings);
    const limn_format *format = &settings.format;
    /* OpenGL ES cannot copy a host's samples to where a shader can read them. */
    const limn_device *device = &plan->store->device;
    settings.reads_samples =
        format->multisampled && device->reads_samples && !(hosted && device->es);
    /* Each surface is toned as it is drawn into a host's picture, or one that needs no last pass.
     * A host's orthographic view may start behind its eye. */
    snprintf(
        settings.flags, sizeof settings.flags, "%s %s %s %s %s %s %s %s",
        hosted || !format->finishes ? settings.tonemap : "", hosted ? "sees_behind" : "",
        features->gusts ? "gusts" : "", settings.inset ? "inset" : "",
        format->multisampled ? "multisampled" : "", settings.reads_samples ? "reads_samples" : "",
        format->encoded ? "scene_is_encoded" : "", format->transparent ? "" : "opaque_picture");
    return settings;
}

uint64_t limn_stamp_settings(const limn_plan *plan, const limn_settings *settings) {
    const limn_scene *scene = plan->scene;
    const limn_setup *setup = &plan->setup;
    const limn_format *format = &settings->format;
    const uint64_t fields[] = {setup->target,
                               setup->alpha,
                               setup->host_shadow_pass,
                               setup->tunable,
                               setup->host_effects,
                               format->color,
                               format->depth,
                               (uint64_t)format->samples,
                               format->finishes,
                               settings->glass,
                               settings->gradients,
                               settings->has_haze,
                               settings->vertex_lights,
                               (uintptr_t)settings->tonemap,
                               (uintptr_t)settings->water_flag,
                               (uint64_t)scene->anisotropy,
                               (uintptr_t)scene->sky};
    uint64_t stamp = limn_hash(LIMN_HASH_START, fields, sizeof fields);
    const char *const texts[] = {settings->flags, settings->sun_flags, settings->light_flags};
    for (size_t i = 0; i < LIMN_COUNT(texts); i++)
        stamp = limn_hash(stamp, texts[i], strlen(texts[i]));
    for (size_t i = 0; i < scene->volume_count; i++)
        stamp = limn_hash(stamp, &(uintptr_t){(uintptr_t)scene->volumes[i].material},
                          sizeof(uintptr_t));
    stamp = limn_stamp_material(stamp, scene->environment);
    stamp = limn_stamp_layers(stamp, &scene->fog, 1);
    stamp = limn_stamp_layers(stamp, &scene->caustics, 1);
    stamp = limn_stamp_layers(stamp, scene->effects.layers, scene->effects.count);
    return limn_stamp_layers(stamp, scene->post.layers, scene->post.count);
}
