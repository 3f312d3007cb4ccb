/* Chooses and makes the shaders that draw a material on a kind of mesh. */
#include "material/use.h"
#include "render/frame.h"

enum {
    SHADOW_STAGES = LIMN_STAGE_BIT(GUST) | LIMN_STAGE_BIT(VERTEX) | LIMN_STAGE_BIT(SURFACE),
    COLOR_STAGES = SHADOW_STAGES | LIMN_STAGE_BIT(LIGHT) | LIMN_STAGE_BIT(SHADE)
};

typedef enum trait {
    SKY,
    TINTED,
    TILING,
    COLORS,
    UVS1,
    SKINNED,
    FLOW,
    FLEX,
    WATER_LEVELS,
    QUAD,
    COARSE,
    TRAITS
} trait;

static const char *const trait_flags[TRAITS] = {[SKY] = "sky",
                                                [TINTED] = "tinted",
                                                [TILING] = "tiling",
                                                [COLORS] = "mesh.colors",
                                                [UVS1] = "mesh.uvs1",
                                                [SKINNED] = "mesh.skinned",
                                                [FLOW] = "mesh.flow",
                                                [FLEX] = "mesh.flex",
                                                [WATER_LEVELS] = "mesh.water_levels",
                                                [QUAD] = "quad",
                                                [COARSE] = ""};

/* Four corners that show a texture once, in one colour. */
static bool is_quad(const limn_mesh_data *data) {
    bool corners = data->vertex_count == 4 && !data->colors && !data->joint_count;
    for (size_t i = 0; corners && i < 8; i++)
        corners = data->uvs[i] == 0 || data->uvs[i] == 1;
    return corners;
}

/* Whether one of its triangles could run from near the camera to the horizon. */
static bool is_coarse(const limn_object *object) {
    const limn_mesh *mesh = object->mesh;
    /* A lone one may be scaled to any size. */
    const bool is_lone = object->instance_count == 0 && !object->emitter;
    const float size = glms_vec3_max(limn_box_size(&mesh->bounds));
    return mesh->mean_edge > 20 || (is_lone && mesh->mean_edge > 0.25F * size);
}

static bool is_tinted(const limn_plan *plan, const limn_object *object) {
    if (object->emitter || (object->instance_count > 0 && plan->setup.target == LIMN_TARGET_HOST))
        return true;
    for (size_t i = 0; i < object->instance_count; i++)
        if (!glms_vec4_eq(
                glms_vec4(limn_v3(object->instances[i].color), object->instances[i].color[3]), 1))
            return true;
    return false;
}

/* A bit for each trait. */
static unsigned traits_of(const limn_plan *plan, const limn_object *object) {
    if (!object)
        return 1U << SKY;
    const limn_mesh_data *data = &object->mesh->data;
    const bool has[TRAITS] = {[TINTED] = is_tinted(plan, object),
                              [TILING] = object->mesh->uvs_tile,
                              [COLORS] = data->colors,
                              [UVS1] = data->uvs1,
                              [SKINNED] = limn_is_skinned(object),
                              [FLOW] = data->flow,
                              [FLEX] = data->flex,
                              [WATER_LEVELS] = data->water_levels,
                              [QUAD] = is_quad(data),
                              [COARSE] = plan->targets.multisampled && is_coarse(object)};
    unsigned bits = 0;
    for (size_t i = 0; i < LIMN_COUNT(has); i++)
        bits |= has[i] ? 1U << i : 0;
    return bits;
}

static bool any_writes(const limn_coat *coat, limn_stage stage, limn_name name) {
    for (size_t i = 0; i < coat->stack.count; i++)
        if (limn_writes(coat->stack.members[i].program->stages[stage], name))
            return true;
    return false;
}

/* An effect's `trim` holds only while nothing else in the stack moves or changes its alpha. */
static bool can_trim(const limn_coat *coat) {
    int alpha_writers = 0;
    for (size_t i = 1; i < coat->stack.count; i++) {
        const limn_function *const *stages = coat->stack.members[i].program->stages;
        if (stages[LIMN_STAGE_WARP] || stages[LIMN_STAGE_LOOKUP])
            return false;
        alpha_writers += limn_writes(stages[LIMN_STAGE_SURFACE], LIMN_NAME_ALPHA) ||
                         limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_VERTEX_COLOR);
    }
    return alpha_writers == 1 && coat->look.blend > LIMN_BLEND_CUTOUT &&
           !any_writes(coat, LIMN_STAGE_SURFACE, LIMN_NAME_REFLECTION) &&
           !any_writes(coat, LIMN_STAGE_VERTEX, LIMN_NAME_UV) &&
           !any_writes(coat, LIMN_STAGE_VERTEX, LIMN_NAME_WORLD_POSITION);
}

/* Whether it shows more than a bare picture, which must come out exactly as it is. */
static bool has_gradients(const limn_coat *coat, unsigned bits) {
    bool is_shaded = coat->look.unlit != LIMN_ON || bits & (1U << COLORS | 1U << TINTED);
    for (size_t i = 1; i < coat->stack.count; i++) {
        const limn_function *const *stages = coat->stack.members[i].program->stages;
        is_shaded |= stages[LIMN_STAGE_SURFACE] || stages[LIMN_STAGE_SHADE];
    }
    return is_shaded;
}

static bool make_pipeline(limn_plan *plan, limn_coat *coat, unsigned bits, const char *more,
                          unsigned stages, limn_pipeline *pipeline, limn_error *error) {
    static const char *const blends[] = {"", "", "blend.cutout", "blended", "blended blend.add"};
    const limn_look *look = &coat->look;
    limn_text flags = {0};
    limn_text_printf(&flags, "%s %s %s %s %s %s", limn_text_string(&plan->flags), more,
                     blends[look->blend], look->double_sided == LIMN_ON ? "double_sided" : "",
                     look->billboard != LIMN_BILLBOARD_OFF ? "billboard" : "",
                     look->billboard == LIMN_BILLBOARD_UPRIGHT ? "upright" : "");
    for (size_t i = 0; i < TRAITS; i++)
        limn_text_printf(&flags, " %s", bits >> i & 1 ? trait_flags[i] : "");
    const limn_layer *base = coat->material->base;
    const float cutoff =
        *limn_layer_value(base, limn_effect_find_param(base->effect, "alpha_cutoff", NULL));
    const limn_pipeline_desc desc = {coat->stack.members,
                                     coat->stack.count,
                                     stages,
                                     NULL,
                                     limn_text_string(&flags),
                                     LIMN_SHADERS "surface.vert",
                                     LIMN_SHADERS "surface.frag",
                                     plan->scene->anisotropy,
                                     .blended = look->blend != LIMN_BLEND_OPAQUE,
                                     .cutoff = look->blend == LIMN_BLEND_CUTOUT ? cutoff : 0,
                                     .clamp_cells = !(bits & 1U << TILING)};
    const bool ok = (!flags.failed || limn_fail_memory(error)) &&
                    limn_plan_pipeline(plan, &desc, pipeline, error);
    limn_text_free(&flags);
    return ok;
}

static bool make_pipelines(limn_plan *plan, limn_coat *coat, unsigned bits, bool is_sky,
                           limn_error *error) {
    const limn_scene *scene = plan->scene;
    const limn_targets *targets = &plan->targets;
    /* Coverage leaves a fraction in alpha, so it is only for pictures whose alpha is ignored. */
    coat->smooth_cutout =
        coat->look.blend == LIMN_BLEND_CUTOUT && targets->multisampled && !targets->transparent;
    const limn_material *environment =
        coat->material->environment ? coat->material->environment : scene->environment;
    const bool lit = coat->look.unlit != LIMN_ON && !is_sky;
    const char *smooth = coat->smooth_cutout ? "smooth_cutout" : "";
    limn_text more = {0};
    bool made = true;
    if (lit && coat->look.blend == LIMN_BLEND_CUTOUT) {
        limn_text_printf(&more, "%s invariant depth_only ", smooth);
        made = make_pipeline(plan, coat, bits, limn_text_string(&more), SHADOW_STAGES, &coat->depth,
                             error);
        limn_text_free(&more);
        /* One that reads the scene is drawn later, in one go. */
        coat->depth.shader =
            coat->depth.reads_color || coat->depth.reads_depth ? NULL : coat->depth.shader;
    }
    coat->encodes =
        coat->look.blend > LIMN_BLEND_CUTOUT ? targets->encoded : targets->encodes_opaque;
    limn_text_printf(&more, "%s %s %s %s %s %s", lit ? "lit" : "", coat->encodes ? "encode" : "",
                     coat->depth.shader ? "invariant cut_already" : "", smooth,
                     environment ? "environment" : "",
                     bits & 1U << QUAD && can_trim(coat) ? "trims" : "");
    if (limn_writes_depth(coat))
        limn_text_add(&more, " writes_depth");
    /* Grain would pile up in a cloud of particles. */
    const bool is_cloud =
        coat->look.blend > LIMN_BLEND_CUTOUT && coat->look.billboard != LIMN_BILLBOARD_OFF;
    plan->has_gradients |= has_gradients(coat, bits);
    if (limn_holds_bytes(targets) && has_gradients(coat, bits) && !is_cloud)
        limn_text_add(&more, " dithers");
    if (bits & 1U << COARSE && coat->look.billboard == LIMN_BILLBOARD_OFF)
        limn_text_add(&more, " reaches_horizon");
    made = made && make_pipeline(plan, coat, bits, limn_text_string(&more), COLOR_STAGES,
                                 &coat->color, error);
    limn_text_free(&more);
    if (!made)
        return false;
    coat->sorted =
        coat->look.blend > LIMN_BLEND_CUTOUT || coat->color.reads_color || coat->color.reads_depth;
    if (coat->color.reads_environment && environment &&
        !(coat->environment = limn_plan_environment(plan, environment, error)))
        return false;
    if (is_sky || coat->look.shadows != LIMN_ON ||
        (!plan->shadow_size && !plan->setup.host_shadow_pass))
        return true;
    const bool has_holes = coat->look.blend != LIMN_BLEND_OPAQUE ||
                           any_writes(coat, LIMN_STAGE_SURFACE, LIMN_NAME_COVERAGE);
    return make_pipeline(plan, coat, bits, "shadow_pass",
                         SHADOW_STAGES & ~(has_holes ? 0 : LIMN_STAGE_BIT(SURFACE)), &coat->shadow,
                         error);
}

static bool has_screen_stage(const limn_coat *coat) {
    for (size_t i = 0; i < coat->stack.count; i++)
        if (coat->stack.members[i].program->stages[LIMN_STAGE_SCREEN])
            return true;
    return false;
}

limn_coat *limn_plan_coat(limn_plan *plan, const limn_material *material, const limn_object *object,
                          limn_error *error) {
    const unsigned bits = traits_of(plan, object);
    limn_coat *coat = limn_plan_recall(plan, 'C', material, bits);
    if (coat || !(coat = limn_plan_alloc(plan, 1, sizeof *coat, error)))
        return coat;
    *coat = (limn_coat){material, limn_material_look(material), .next = plan->coats};
    plan->coats = coat;
    limn_layer *layers[LIMN_MAX_LAYERS];
    const size_t count = limn_scene_layers(plan->scene, material, plan->has_water, layers);
    const bool is_sky = !object && material == plan->scene->sky, is_volume = !object && !is_sky;
    const limn_use use =
        is_volume || coat->look.liquid == LIMN_ON ? LIMN_ON_LIQUID : LIMN_ON_SURFACE;
    bool ok = limn_check_layers(layers + 1, count - 1, use, error) &&
              limn_plan_stack(plan, layers, count, &coat->stack, error) &&
              (is_volume || make_pipelines(plan, coat, bits, is_sky, error));
    if (ok && (is_volume || (coat->look.liquid == LIMN_ON && plan->water_map)) &&
        has_screen_stage(coat))
        ok = limn_plan_screen(plan, &coat->stack, &coat->submerged, error);
    if (ok && limn_plan_note(plan, 'C', material, bits, coat, error))
        return coat;
    limn_error label;
    limn_fail(&label, "material '%s'", material->name);
    limn_error_locate(error,
                      (limn_place){material->origin ? material->origin : label.message, 0, 0});
    return NULL;
}

const limn_coat *limn_volume_coat(const limn_plan *plan, const limn_material *material) {
    return limn_plan_recall(plan, 'C', material, traits_of(plan, NULL));
}

/* Runs a stage on the CPU for the one value it states. */
static double stated(limn_plan *plan, const limn_live_layer *live, limn_stage stage,
                     limn_name name) {
    plan->scratch.names[name].v[0] = limn_names[name].initial;
    memset(plan->scratch.own, 0,
           (size_t)live->layer->effect->own_count * sizeof *plan->scratch.own);
    limn_run_stage(&live->machine, live->compiled->program->stages[stage], &plan->scratch, NULL);
    return plan->scratch.names[name].v[0];
}

/* Returns whether the layer's frame stage states this reach. */
static bool widen(limn_plan *plan, const limn_live_layer *live, limn_name name, float *reach) {
    const bool states = limn_writes(live->compiled->program->stages[LIMN_STAGE_FRAME], name);
    if (states)
        *reach = (float)fmax(*reach, stated(plan, live, LIMN_STAGE_FRAME, name));
    return states;
}

void limn_update_coat(limn_plan *plan, limn_coat *coat) {
    limn_state *state = &plan->scratch;
    bool reach_known = true;
    coat->reach = coat->screen_reach = coat->scene_reach = 0;
    for (size_t i = 0; i < coat->stack.count; i++) {
        const limn_live_layer *live = coat->stack.layers[i];
        const limn_function *const *stages = live->compiled->program->stages;
        const bool on_screen = widen(plan, live, LIMN_NAME_SCREEN_REACH, &coat->screen_reach),
                   in_scene = widen(plan, live, LIMN_NAME_SCENE_REACH, &coat->scene_reach);
        if (live->layer->effect->reads_scene_color && !on_screen && !in_scene)
            coat->screen_reach = 1;
        if (!limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_WORLD_POSITION))
            continue;
        limn_state_level_point(state, limn_xyz(0, coat->tallest, 0));
        state->names[LIMN_NAME_HEIGHT_FRACTION].v[0] = state->names[LIMN_NAME_MESH_FLEX].v[0] = 1;
        state->names[LIMN_NAME_OBJECT_HEIGHT].v[0] = coat->tallest;
        const double reach = limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_REACH)
                                 ? fabs(stated(plan, live, LIMN_STAGE_VERTEX, LIMN_NAME_REACH))
                                 : NAN;
        reach_known = reach_known && reach < FLT_MAX;
        coat->reach += reach_known ? (float)reach : 0;
    }
    coat->reach = reach_known ? coat->reach : -1;
}
