/* The end of a frame: screen effects, then tone mapping in the last of their draws. */
#include "render/frame.h"

enum { MOST_PASSES = 16 };

typedef struct chain {
    limn_plan *plan;
    limn_screen_step **link;
    int stage, stage_count;
    limn_image *passes[MOST_PASSES];
    int pass_count;     /* of the effect in hand */
    bool is_seen_later; /* a later effect may ask what this one hides */
} chain;

static limn_image_desc pass_image(const chain *made, limn_extent extent) {
    const int *area = made->plan->targets.area;
    limn_image_desc desc = {GL_RGBA16F, extent.width, extent.height, .smooth = true,
                            .role =
                                limn_key_of("pass", &made->pass_count, sizeof made->pass_count)};
    if (!extent.width) {
        const double scale = extent.rows ? (double)extent.rows / area[3] : 1.0 / extent.divisor;
        desc.width = (int)fmin(fmax(round(area[2] * scale), 1), made->plan->store->device.max_size);
        desc.height = (int)fmax(round(area[3] * scale), 1);
    }
    return desc;
}

static void write_flags(const chain *made, bool is_last, bool has_effect, limn_text *flags) {
    static const char *const alphas[] = {"alpha.straight", "", "alpha.black"};
    const limn_plan *plan = made->plan;
    const limn_targets *targets = &plan->targets;
    limn_text_printf(flags, "%s %s %s %s ", targets->inset ? "inset" : "",
                     made->stage > 0    ? "after_a_stage"
                     : targets->encoded ? "scene_is_encoded"
                                        : "",
                     targets->transparent ? "" : "opaque_picture",
                     plan->scene->environment ? "environment" : "");
    const bool to_bytes = plan->setup.target == LIMN_TARGET_PICTURE || limn_holds_bytes(targets);
    if (is_last && to_bytes && (has_effect || plan->has_gradients))
        limn_text_add(flags, "dithers ");
    if (is_last && plan->setup.target == LIMN_TARGET_PICTURE)
        limn_text_printf(flags, "last encode %s %s", limn_tonemap_flag(plan->scene),
                         targets->transparent ? alphas[plan->setup.alpha] : "alpha.black");
    else if (is_last && targets->encoded)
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
                               .anisotropy = 1,
                               .passes = made->passes};
    bool ok = limn_plan_pipeline(plan, &desc, &step->pipeline, error);
    if (ok && made->is_seen_later && limn_writes(function, LIMN_NAME_TRANSMIT)) {
        limn_text_add(&flags, " veil");
        desc.flags = limn_text_string(&flags);
        ok = limn_plan_pipeline(plan, &desc, &step->veil, error);
    }
    limn_text_free(&flags);
    if (!ok ||
        (step->pipeline.reads_environment && plan->scene->environment &&
         !(plan->environment = limn_plan_environment(plan, plan->scene->environment, error))))
        return false;
    plan->targets.screen_reads_color = true;
    plan->targets.screen_reads_depth |=
        step->pipeline.reads_depth || step->pipeline.reads_visibility;
    made->stage += !is_pass;
    if (!is_pass)
        return true;
    step->pass = limn_store_canvas(plan->store, pass_image(made, function->extent), error);
    made->passes[made->pass_count++] = step->pass ? step->pass->color : NULL;
    return step->pass != NULL;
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
    if (!limn_plan_stack(plan, plan->scene->post.layers, plan->scene->post.count, &post, error))
        return false;
    const int count = count_stages(liquid) + count_stages(&post);
    chain made = {plan, steps, .stage_count = count ? count : 1};
    if (made.stage_count > plan->targets.screen_stages)
        plan->targets.screen_stages = made.stage_count;
    return count ? add_stack(&made, liquid, error) && add_stack(&made, &post, error)
                 : add_step(&made, NULL, NULL, error);
}

static void draw_veil(const limn_job *job, const limn_screen_step *step) {
    const limn_plan *plan = job->plan;
    limn_gl_bind(LIMN_UNIT_VISIBILITY, GL_TEXTURE_2D, 0, 0);
    limn_pipeline_bind(&step->veil);
    glBindFramebuffer(GL_FRAMEBUFFER, plan->visibility.result->name);
    glViewport(job->area[0], job->area[1], job->area[2], job->area[3]);
    glEnable(GL_BLEND);
    limn_draw_triangle(plan->store);
    glDisable(GL_BLEND);
    limn_gl_bind(LIMN_UNIT_VISIBILITY, GL_TEXTURE_2D, plan->visibility.result->color->name, 0);
}

static void run_steps(limn_job *job, const limn_screen_step *step, GLuint source) {
    limn_plan *plan = job->plan;
    limn_targets *targets = &plan->targets;
    if (plan->environment)
        limn_gl_bind(LIMN_UNIT_RADIANCE, GL_TEXTURE_2D, plan->environment->radiance->name, 0);
    for (int stage = 0; step; step = step->next) {
        const limn_framebuffer *into = step->pass   ? step->pass
                                       : step->next ? targets->between[stage++ % 2]
                                                    : targets->finished;
        limn_gl_bind(LIMN_UNIT_SCENE, GL_TEXTURE_2D, source, 0);
        limn_pipeline_bind(&step->pipeline);
        if (into) {
            limn_draw_over(plan->store, into, 0);
            source = step->pass ? source : into->color->name;
        } else {
            glBindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
            glViewport(job->area[0], job->area[1], job->area[2], job->area[3]);
            limn_draw_triangle(plan->store);
        }
        job->stats.draw_calls++;
        if (step->veil.shader && plan->visibility.wanted)
            draw_veil(job, step);
    }
    targets->picture = targets->finished;
}

static const limn_screen_step *ending_of(const limn_job *job) {
    return job->liquid && job->liquid->submerged ? job->liquid->submerged : job->plan->ending;
}

bool limn_ending_reads_depth(const limn_job *job) {
    bool reads = false;
    for (const limn_screen_step *step = ending_of(job); step; step = step->next)
        reads |= step->pipeline.reads_depth;
    return reads;
}

void limn_end_frame(limn_job *job) {
    limn_plan *plan = job->plan;
    limn_targets *targets = &plan->targets;
    const limn_screen_step *steps = ending_of(job);
    if (job->frame->objects && !targets->scene)
        return;
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    const bool copies = targets->scene ? targets->multisampled : steps != NULL;
    if (copies)
        limn_copy_scene(job, GL_COLOR_BUFFER_BIT, NULL);
    targets->picture = copies ? targets->color_copy : targets->scene;
    const bool reads_depth = limn_ending_reads_depth(job);
    if (reads_depth && (targets->multisampled || !targets->scene))
        limn_copy_scene(job, GL_DEPTH_BUFFER_BIT, NULL);
    else if (reads_depth)
        limn_gl_bind(LIMN_UNIT_DEPTH, GL_TEXTURE_2D, targets->scene->depth->name, 0);
    limn_bind_visibility(job);
    limn_gl_srgb(&plan->store->device, !targets->encoded);
    if (steps)
        run_steps(job, steps, targets->picture->color->name);
}
