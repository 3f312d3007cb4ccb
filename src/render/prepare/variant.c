/* Makes the shaders that draw a material on a kind of mesh. */
#include "material/use.h"
#include "render/prepare/plan.h"

enum {
    SHADOW_STAGES = LIMN_STAGE_BIT(GUST) | LIMN_STAGE_BIT(VERTEX) | LIMN_STAGE_BIT(SURFACE),
    COLOR_STAGES = SHADOW_STAGES | LIMN_STAGE_BIT(LIGHT) | LIMN_STAGE_BIT(SHADE)
};

static const char *const trait_flags[LIMN_TRAITS] = {[LIMN_TINTED] = "tinted",
                                                     [LIMN_COLORS] = "mesh.colors",
                                                     [LIMN_UVS1] = "mesh.uvs1",
                                                     [LIMN_SKINNED] = "mesh.skinned",
                                                     [LIMN_FLOW] = "mesh.flow",
                                                     [LIMN_FLEX] = "mesh.flex",
                                                     [LIMN_WATER_LEVELS] = "mesh.water_levels",
                                                     [LIMN_PARTICLES] = "particles"};

static bool any_writes(const limn_variant *variant, limn_stage stage, limn_name name) {
    for (size_t i = 0; i < variant->stack.count; i++)
        if (limn_writes(variant->stack.members[i].program->stages[stage], name))
            return true;
    return false;
}

/* An effect's `trim` holds only while nothing else in the stack moves or changes its alpha. */
static bool can_trim(const limn_variant *variant) {
    int alpha_writers = 0;
    if (variant->look.sprite == LIMN_ON)
        return false;
    for (size_t i = 1; i < variant->stack.count; i++) {
        const limn_function *const *stages = variant->stack.members[i].program->stages;
        if (stages[LIMN_STAGE_WARP] || stages[LIMN_STAGE_LOOKUP])
            return false;
        alpha_writers += limn_writes(stages[LIMN_STAGE_SURFACE], LIMN_NAME_ALPHA) ||
                         limn_writes(stages[LIMN_STAGE_VERTEX], LIMN_NAME_VERTEX_COLOR);
    }
    return alpha_writers == 1 && variant->look.blend > LIMN_BLEND_CUTOUT &&
           !any_writes(variant, LIMN_STAGE_SURFACE, LIMN_NAME_REFLECTION) &&
           !any_writes(variant, LIMN_STAGE_VERTEX, LIMN_NAME_UV) &&
           !any_writes(variant, LIMN_STAGE_VERTEX, LIMN_NAME_WORLD_POSITION);
}

/* A bare picture must come out exactly as it is, and grain would pile up in a cloud of particles.
 */
static bool needs_dither(const limn_variant *variant) {
    bool is_shaded = variant->look.unlit != LIMN_ON || limn_has_trait(variant, LIMN_COLORS);
    /* A picture hides the bands of the effects on it, until fog covers it. */
    const limn_layer *base = variant->material->base;
    const bool has_picture = base->maps[limn_albedo_map_index(base)].texture != NULL;
    const unsigned banding = has_picture ? LIMN_STAGE_BIT(SHADE) : LIMN_COLORING_STAGES;
    for (size_t i = 1; i < variant->stack.count; i++)
        is_shaded |= (variant->stack.layers[i]->layer->effect->stages & banding) != 0;
    return is_shaded && !limn_is_cloud(&variant->look);
}

static void add_flag(limn_text *flags, bool wanted, const char *flag) {
    if (wanted)
        limn_text_printf(flags, " %s", flag);
}

static void add_shared_flags(const limn_plan *plan, const limn_variant *variant, limn_text *flags) {
    static const char *const blends[] = {"", "", "blend.cutout", "blended", "blended blend.add"};
    const limn_settings *settings = &plan->settings;
    const limn_look *look = &variant->look;
    const bool is_host = variant->role == LIMN_FOR_HOST;
    limn_text_printf(flags, " %s %s %s", settings->flags, settings->water_flag,
                     blends[look->blend]);
    add_flag(flags, plan->needs.visibility, "visibility");
    add_flag(flags, !is_host, settings->sun_flags);
    add_flag(flags, !is_host || plan->setup.host_effects & LIMN_HOST_LIGHTS, settings->light_flags);
    add_flag(flags, !is_host && settings->vertex_lights, "lights.vertex");
    add_flag(flags, variant->role != LIMN_FOR_MESH, is_host ? "sky host" : "sky");
    add_flag(flags, look->double_sided == LIMN_ON, "double_sided");
    add_flag(flags, look->billboard != LIMN_BILLBOARD_OFF, "billboard");
    add_flag(flags, look->billboard == LIMN_BILLBOARD_UPRIGHT, "upright");
    add_flag(flags, variant->moves_particles, "particles.in_shader");
    for (int i = 0; i < LIMN_TRAITS; i++)
        add_flag(flags, trait_flags[i] && limn_has_trait(variant, i), trait_flags[i]);
}

/* `flags` are those of this pipeline alone, and are freed. */
static bool make_pipeline(limn_plan *plan, const limn_variant *variant,
                          const limn_live_stack *stack, limn_text *flags, unsigned stages,
                          limn_pipeline *pipeline, limn_error *error) {
    const int blend = variant->look.blend;
    add_shared_flags(plan, variant, flags);
    const limn_pipeline_desc desc = {
        stack->members,
        stack->count,
        stages,
        NULL,
        limn_text_string(flags),
        LIMN_SHADERS "surface.vert",
        LIMN_SHADERS "surface.frag",
        plan->scene->anisotropy,
        .blended = blend != LIMN_BLEND_OPAQUE,
        .cutoff = blend == LIMN_BLEND_CUTOUT ? *variant->cutoff : 0,
        .clamp_cells = !limn_has_trait(variant, LIMN_TILING),
        .particle_motion = variant->moves_particles ? variant->motion->function : NULL};
    const bool ok = (!flags->failed || limn_fail_memory(error)) &&
                    limn_plan_pipeline(plan, &desc, pipeline, error);
    limn_text_free(flags);
    return ok;
}

static bool is_lit(const limn_variant *variant) {
    return variant->look.unlit != LIMN_ON && variant->role != LIMN_FOR_SKY;
}

/* A faded object's solid instances hide what is behind them, and the rest are blended as any other.
 */
static bool make_depth(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const bool is_lit_cutout = is_lit(variant) && variant->look.blend == LIMN_BLEND_CUTOUT;
    if (!is_lit_cutout && !limn_has_trait(variant, LIMN_FADED))
        return true;
    limn_text flags = {0};
    limn_text_add(&flags, "invariant depth_only");
    add_flag(&flags, variant->smooth_cutout, "smooth_cutout");
    if (!make_pipeline(plan, variant, &variant->stack, &flags, SHADOW_STAGES, &variant->depth,
                       error))
        return false;
    /* One that reads the scene is drawn later, in one go. */
    if (variant->depth.reads_color || variant->depth.reads_depth)
        variant->depth.shader = NULL;
    return true;
}

static bool can_cross_glass(const limn_plan *plan, const limn_variant *variant) {
    const limn_look *look = &variant->look;
    if (!plan->settings.glass || variant->role != LIMN_FOR_MESH || limn_is_cloud(look))
        return false;
    if (variant->depth.shader)
        return look->blend > LIMN_BLEND_CUTOUT;
    if (look->liquid == LIMN_ON)
        return false;
    /* One that shows the picture through itself, as a hologram or other glass does, is see-through
     * too. */
    bool shows_through = false;
    for (size_t i = 0; i < variant->stack.count; i++)
        shows_through |= variant->stack.layers[i]->layer->effect->reads_scene_color;
    return shows_through || !limn_writes_depth(variant);
}

static bool make_color(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const limn_format *format = &plan->settings.format;
    const limn_look *look = &variant->look;
    const limn_material *environment = variant->material->environment;
    if (!environment && variant->role != LIMN_FOR_HOST)
        environment = plan->scene->environment;
    const bool blends = look->blend > LIMN_BLEND_CUTOUT || variant->role == LIMN_FOR_HOST;
    variant->encodes = blends ? format->encoded : format->encodes_opaque;
    limn_text flags = {0};
    add_flag(&flags, is_lit(variant), "lit");
    add_flag(&flags, variant->encodes, "encode");
    add_flag(&flags, variant->depth.shader, "invariant");
    add_flag(&flags, limn_is_cut_already(variant), "cut_already");
    add_flag(&flags, variant->smooth_cutout, "smooth_cutout");
    add_flag(&flags, environment, "environment");
    variant->can_cross_glass = can_cross_glass(plan, variant);
    add_flag(&flags, variant->can_cross_glass, "crosses_glass");
    add_flag(&flags, limn_has_trait(variant, LIMN_QUAD) && can_trim(variant), "trims");
    add_flag(&flags, limn_writes_depth(variant), "writes_depth");
    add_flag(&flags, limn_holds_bytes(format) && needs_dither(variant), "dithers");
    if (format->multisampled && look->billboard == LIMN_BILLBOARD_OFF)
        add_flag(&flags, limn_has_trait(variant, LIMN_COARSE), "reaches_horizon");
    if (!make_pipeline(plan, variant, &variant->stack, &flags, COLOR_STAGES, &variant->color,
                       error))
        return false;
    variant->reads_welds = variant->color.reads_welds;
    variant->sorted = blends || variant->color.reads_color || variant->color.reads_depth;
    plan->needs.color_copy |= variant->color.reads_color;
    plan->needs.depth_copy |= variant->color.reads_depth;
    plan->needs.nearest_depth |= variant->color.reads_nearest;
    plan->needs.depth_test |= limn_writes_depth(variant);
    if (!variant->color.reads_environment || !environment)
        return true;
    variant->environment = limn_plan_environment(plan, environment, error);
    return variant->environment != NULL;
}

/* The layers that ask for other hulls act on this one as they do on the mesh. */
static bool make_hull(limn_plan *plan, limn_variant *variant, const bool *asks, size_t cause,
                      limn_error *error) {
    const size_t count = variant->stack.count;
    limn_layer *layers[LIMN_MAX_LAYERS];
    for (size_t i = 0; i < count; i++)
        layers[i] = variant->stack.layers[i]->layer;
    limn_hull *hull = limn_plan_alloc(plan, 1, sizeof *hull, error);
    if (!hull || !limn_plan_stack(plan, layers, count, LIMN_AS_HULL, &hull->stack, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (asks[i] && i != cause) {
            hull->stack.layers[i] = variant->stack.layers[i];
            hull->stack.members[i] = variant->stack.members[i];
        }
    }
    limn_text flags = {0};
    add_flag(&flags, variant->encodes, "encode");
    add_flag(&flags, limn_writes_depth(variant), "writes_depth");
    add_flag(&flags, variant->can_cross_glass, "crosses_glass");
    if (!make_pipeline(plan, variant, &hull->stack, &flags, COLOR_STAGES & ~LIMN_STAGE_BIT(LIGHT),
                       &hull->pipeline, error))
        return false;
    variant->moves = true;
    variant->reads_welds |= hull->pipeline.reads_welds;
    hull->next = variant->hulls; /* a later layer's goes under an earlier one's */
    variant->hulls = hull;
    return true;
}

static bool make_hulls(limn_plan *plan, limn_variant *variant, limn_error *error) {
    if (variant->role != LIMN_FOR_MESH || variant->look.sprite == LIMN_ON)
        return true;
    bool asks[LIMN_MAX_LAYERS] = {0};
    for (size_t i = 0; i < variant->stack.count; i++)
        if (!limn_layer_adds_hull(variant->stack.layers[i]->layer, &asks[i], error))
            return false;
    for (size_t i = 0; i < variant->stack.count; i++)
        if (asks[i] && !make_hull(plan, variant, asks, i, error))
            return false;
    return true;
}

static bool make_shadow(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const bool is_wanted = plan->settings.shadows || plan->setup.host_shadow_pass;
    if (!is_wanted || variant->role != LIMN_FOR_MESH || variant->look.shadows != LIMN_ON)
        return true;
    const bool has_holes = variant->look.blend != LIMN_BLEND_OPAQUE ||
                           any_writes(variant, LIMN_STAGE_SURFACE, LIMN_NAME_COVERAGE);
    limn_text flags = {0};
    limn_text_add(&flags, "shadow_pass");
    return make_pipeline(plan, variant, &variant->stack, &flags,
                         SHADOW_STAGES & ~(has_holes ? 0 : LIMN_STAGE_BIT(SURFACE)),
                         &variant->shadow, error);
}

static bool make_submerged(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const bool is_surface = variant->look.liquid == LIMN_ON && plan->water_map;
    if (!is_surface && variant->role != LIMN_FOR_VOLUME)
        return true;
    for (size_t i = 0; i < variant->stack.count; i++)
        if (variant->stack.members[i].program->stages[LIMN_STAGE_SCREEN])
            return limn_plan_screen(plan, &variant->stack, &variant->submerged, error);
    return true;
}

/* The map of liquids is drawn from instances. */
static bool find_motion(const limn_plan *plan, limn_variant *variant, limn_error *error) {
    if (!limn_has_trait(variant, LIMN_PARTICLES))
        return true;
    variant->moves_particles =
        !plan->store->device.shortcuts.particles_on_cpu && variant->look.liquid != LIMN_ON;
    variant->motion = limn_library_particle_motion(variant->material->base->library, error);
    return variant->motion != NULL;
}

static bool make_trail(limn_plan *plan, limn_variant *variant, limn_error *error) {
    if (variant->motion)
        variant->trail = limn_plan_trail(plan, variant->color.reads_welds, error);
    return !variant->motion || variant->trail;
}

static size_t list_layers(const limn_plan *plan, const limn_variant *variant,
                          limn_layer *layers[LIMN_MAX_LAYERS]) {
    const limn_scene *scene = plan->scene;
    if (variant->role != LIMN_FOR_HOST)
        return limn_scene_layers(scene, variant->material, plan->settings.water, layers);
    size_t count = 0;
    layers[count++] = variant->material->base;
    if (scene->caustics && plan->settings.water && plan->setup.host_effects & LIMN_HOST_CAUSTICS)
        layers[count++] = scene->caustics;
    if (scene->fog && plan->setup.host_effects & LIMN_HOST_FOG)
        layers[count++] = scene->fog;
    return count;
}

static bool make_all(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const limn_format *format = &plan->settings.format;
    limn_layer *layers[LIMN_MAX_LAYERS];
    const size_t count = list_layers(plan, variant, layers);
    const bool is_volume = variant->role == LIMN_FOR_VOLUME;
    const limn_use use =
        is_volume || variant->look.liquid == LIMN_ON ? LIMN_ON_LIQUID : LIMN_ON_SURFACE;
    /* Coverage leaves a fraction in alpha, so it is only for pictures whose alpha is ignored. */
    variant->smooth_cutout =
        variant->look.blend == LIMN_BLEND_CUTOUT && format->multisampled && !format->transparent;
    if (!limn_check_layers(layers + 1, count - 1, use, error) ||
        !limn_plan_stack(plan, layers, count, limn_form_of(&variant->look), &variant->stack,
                         error) ||
        !make_submerged(plan, variant, error) || !find_motion(plan, variant, error))
        return false;
    variant->moves = any_writes(variant, LIMN_STAGE_VERTEX, LIMN_NAME_WORLD_POSITION);
    variant->moves |=
        variant->look.sprite == LIMN_ON && any_writes(variant, LIMN_STAGE_VERTEX, LIMN_NAME_MARGIN);
    if (is_volume)
        return true;
    return make_depth(plan, variant, error) && make_color(plan, variant, error) &&
           make_hulls(plan, variant, error) && make_shadow(plan, variant, error) &&
           make_trail(plan, variant, error);
}

bool limn_build_variant(limn_plan *plan, limn_variant *variant, limn_error *error) {
    const limn_material *material = variant->material;
    const limn_layer *base = material->base;
    limn_owner_clear(plan, &variant->owner);
    *variant =
        (limn_variant){variant->material,
                       variant->role,
                       variant->traits,
                       variant->users,
                       variant->place,
                       .look = limn_material_look(material),
                       .cutoff = limn_layer_value(
                           base, limn_effect_find_param(base->effect, "alpha_cutoff", NULL))};
    if (limn_has_trait(variant, LIMN_FADED))
        variant->look.blend = LIMN_BLEND_ALPHA;
    limn_make_for(plan, &variant->owner);
    variant->built = make_all(plan, variant, error);
    variant->stamp = limn_stamp_variant(variant);
    if (variant->built)
        return true;
    limn_error label;
    limn_fail(&label, "material '%s'", material->name);
    limn_error_locate(error,
                      (limn_place){material->origin ? material->origin : label.message, 0, 0});
    return false;
}
