/* Environment light: a sky drawn onto an octahedral map, then blurred for each roughness. It is
 * drawn again only when a value that its shader reads has changed. */
#include "render/frame.h"

enum { SIZE = 512, IRRADIANCE_SIZE = 32 };

static bool plan_capture(limn_plan *plan, const limn_material *material, limn_pipeline *capture,
                         limn_error *error) {
    limn_layer *layers[1 + LIMN_MAX_STACK] = {material->base};
    memcpy(layers + 1, material->effects.layers, material->effects.count * sizeof *layers);
    limn_live_stack stack;
    return limn_plan_stack(plan, layers, 1 + material->effects.count, &stack, error) &&
           limn_plan_pipeline(plan,
                              &(limn_pipeline_desc){stack.members, stack.count,
                                                    LIMN_STAGE_BIT(SURFACE) | LIMN_STAGE_BIT(SHADE),
                                                    NULL, "sky capture",
                                                    LIMN_SHADERS "surface.vert",
                                                    LIMN_SHADERS "surface.frag", .anisotropy = 1},
                              capture, error);
}

static bool plan_images(limn_plan *plan, limn_environment *environment, limn_error *error) {
    uint64_t role = 1;
    for (const limn_environment *other = plan->environments; other; other = other->next)
        role++;
    limn_image_desc desc = {GL_RGBA16F, SIZE, SIZE, .levels = LIMN_RADIANCE_LEVELS, .smooth = true};
    environment->source = limn_store_canvas(plan->store, desc, error);
    desc.role = role;
    environment->radiance = limn_store_image(plan->store, desc, error);
    for (int level = 0; environment->radiance && level < LIMN_RADIANCE_LEVELS; level++)
        if (!(environment->levels[level] =
                  limn_store_framebuffer(plan->store, (limn_attachments){environment->radiance, .part = level}, error)))
            return false;
    environment->irradiance =
        limn_store_canvas(plan->store,
                          (limn_image_desc){GL_RGBA16F, IRRADIANCE_SIZE, IRRADIANCE_SIZE,
                                            .smooth = true, .role = role},
                          error);
    return environment->source && environment->radiance && environment->irradiance;
}

const limn_environment *limn_plan_environment(limn_plan *plan, const limn_material *material,
                                              limn_error *error) {
    limn_environment *environment = limn_plan_recall(plan, 'V', material, 0);
    if (environment || !(environment = limn_plan_alloc(plan, 1, sizeof *environment, error)))
        return environment;
    const limn_pipeline_desc prefilter = {
        .flags = "", .vertex = LIMN_SHADERS "picture.vert", .pixel = LIMN_SHADERS "prefilter.frag"};
    if (!plan_capture(plan, material, &environment->capture, error) ||
        !plan_images(plan, environment, error) ||
        !limn_plan_pipeline(plan, &prefilter, &plan->prefilter, error) ||
        !limn_plan_note(plan, 'V', material, 0, environment, error))
        return NULL;
    environment->next = plan->environments;
    return plan->environments = environment;
}

static void draw_environment(const limn_plan *plan, const limn_environment *environment) {
    limn_pipeline_bind(&environment->capture);
    limn_draw_over(plan->store, environment->source, 0);
    limn_draw_over(plan->store, environment->levels[0], 0);
    limn_gl_bind(LIMN_UNIT_SCENE, GL_TEXTURE_2D, environment->source->color->name, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    limn_pipeline_bind(&plan->prefilter);
    for (int level = 1; level < LIMN_RADIANCE_LEVELS; level++) {
        /* The inverse of the level that limn_environment() picks for a roughness. */
        const float roughness = glm_pow2((float)level / (LIMN_RADIANCE_LEVELS - 1));
        glUniform4f(plan->prefilter.shader->argument, roughness, (float)(2 << level) * (float)level,
                    0, 0);
        limn_draw_over(plan->store, environment->levels[level], level);
    }
    glUniform4f(plan->prefilter.shader->argument, 2, 256, 0, 0);
    limn_draw_over(plan->store, environment->irradiance, 0);
}

void limn_update_environments(limn_plan *plan) {
    for (const limn_environment *environment = plan->environments; environment;
         environment = environment->next) {
        const limn_pipeline *capture = &environment->capture;
        limn_pipeline_refresh(capture);
        const uint64_t contents = limn_hash(capture->key, capture->values,
                                            (size_t)capture->vector_count * sizeof(limn_vec4));
        if (environment->radiance->contents != contents)
            draw_environment(plan, environment);
        environment->radiance->contents = contents;
    }
}
