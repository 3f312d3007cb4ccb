/* Makes the steps that end a frame: screen effects, their passes, and tone mapping. */
#include "render/prepare/plan.h"

typedef struct chain {
    limn_plan *plan;
    limn_screen_step **link;
    int stage, stage_count;
    int pass_count;     /* of the effect in hand */
    bool is_seen_later; /* a later effect may ask what this one hides */
    bool has_haze;      /* on surfaces, or from an effect so far */
} chain;

/* Passes of different effects that have the same number and size share an image. */
static bool find_image(limn_plan *plan, limn_pass_image wanted, int *image, limn_error *error) {
    limn_needs *needs = &plan->needs;
    for (*image = 0; (size_t)*image < needs->pass_count; ++*image)
        if (memcmp(&plan->passes[*image], &wanted, sizeof wanted) == 0)
            return true;
    return LIMN_PUSH(plan->passes, needs->pass_count, plan->pass_capacity, wanted, error);
}

static void write_flags(const chain *made, bool is_last, bool has_effect, limn_text *flags) {
    static const char *const alphas[] = {"alpha.straight", "", "alpha.black"};
    const limn_plan *plan = made->plan;
    const limn_format *format = &plan->settings.format;
    limn_text_printf(flags, "%s %s %s %s ", plan->settings.inset ? "inset" : "",
                     made->stage > 0   ? "after_a_stage"
                     : format->encoded ? "scene_is_encoded"
                                       : "",
                     format->transparent ? "" : "opaque_picture",
                     plan->scene->environment ? "environment" : "");
    if (made->has_haze)
        limn_text_add(flags, "visibility ");
    const bool to_bytes = plan->setup.target == LIMN_TARGET_PICTURE || limn_holds_bytes(format);
    if (is_last && to_bytes && (has_effect || plan->settings.gradients))
        limn_text_add(flags, "dithers ");
    if (plan->settings.gradients || made->stage > 0)
        limn_text_add(flags, "gradients ");
    if (is_last && plan->setup.target == LIMN_TARGET_PICTURE)
        limn_text_printf(flags, "last %s %s %s",
                         plan->store->device.shortcuts.shaders_encode ? "encode" : "",
                         plan->settings.tonemap,
                         format->transparent ? alphas[plan->setup.alpha] : "alpha.black");
    else if (is_last && format->encoded)
        limn_text_add(flags, "encode");
}

/* With no member, the step only finishes the picture. */
static bool add_step(chain *made, const limn_member *member, const limn_function *function,
                     limn_error *error) {
    limn_plan *plan = made->plan;
    limn_screen_step *step = *made->link = limn_plan_alloc(plan, 1, sizeof *step, error);
    if (!step)
        return false;
    made->link = &step->next;
    const bool is_pass = function && function->stage == LIMN_STAGE_PASS;
    limn_text flags = {0};
    write_flags(made, !is_pass && made->stage == made->stage_count - 1, member != NULL, &flags);
    limn_pipeline_desc desc = {member,
                               member != NULL,
                               0,
                               function,
                               limn_text_string(&flags),
                               LIMN_SHADERS "picture.vert",
                               LIMN_SHADERS "picture.frag",
                               .anisotropy = 1};
    bool ok = limn_plan_pipeline(plan, &desc, &step->pipeline, error);
    if (ok && made->is_seen_later && limn_writes(function, LIMN_NAME_TRANSMIT)) {
        made->has_haze = true;
        limn_text_add(&flags, " veil");
        desc.flags = limn_text_string(&flags);
        ok = limn_plan_pipeline(plan, &desc, &step->veil, error);
    }
    limn_text_free(&flags);
    const limn_material *environment = plan->scene->environment;
    if (!ok || (step->pipeline.reads_environment && environment &&
                !limn_plan_environment(plan, environment, error)))
        return false;
    plan->needs.nearest_depth |= step->pipeline.reads_nearest;
    plan->needs.screen_reads_depth |= step->pipeline.reads_depth || step->pipeline.reads_visibility;
    made->stage += !is_pass;
    step->image = -1;
    if (!is_pass)
        return true;
    const limn_extent *extent = &function->extent;
    step->number = made->pass_count++;
    const limn_pass_image image = {step->number, extent->width,   extent->height,
                                   extent->rows, extent->divisor, extent->coarse};
    return find_image(plan, image, &step->image, error);
}

static int count_stages(const limn_live_stack *stack) {
    int count = 0;
    for (size_t i = 0; stack && i < stack->count; i++)
        count += stack->members[i].program->stages[LIMN_STAGE_SCREEN] != NULL;
    return count;
}

static bool add_stack(chain *made, const limn_live_stack *stack, limn_error *error) {
    for (size_t i = 0; stack && i < stack->count; i++) {
        const limn_member *member = &stack->members[i];
        const limn_function *screen = member->program->stages[LIMN_STAGE_SCREEN];
        made->pass_count = 0;
        made->is_seen_later = made->stage + 1 < made->stage_count;
        for (const limn_function *function = member->program->functions;
             screen && function != screen; function = function->next)
            if (function->stage == LIMN_STAGE_PASS && !add_step(made, member, function, error))
                return false;
        if (screen && !add_step(made, member, screen, error))
            return false;
    }
    return true;
}

bool limn_plan_screen(limn_plan *plan, const limn_live_stack *liquid, limn_screen_step **steps,
                      limn_error *error) {
    limn_live_stack post;
    if (!limn_plan_stack(plan, plan->scene->post.layers, plan->scene->post.count, LIMN_AS_MESH,
                         &post, error))
        return false;
    const int count = count_stages(liquid) + count_stages(&post);
    chain made = {plan, steps, .stage_count = count ? count : 1,
                  .has_haze = plan->settings.has_haze};
    if (made.stage_count > plan->needs.screen_stages)
        plan->needs.screen_stages = made.stage_count;
    return count ? add_stack(&made, liquid, error) && add_stack(&made, &post, error)
                 : add_step(&made, NULL, NULL, error);
}
