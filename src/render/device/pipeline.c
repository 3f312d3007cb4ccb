#include "render/device/pipeline.h"

#include "compose/composer.h"
#include "material/texel.h"

/* Vectors kept for the position, and for the varyings that the templates declare themselves. */
enum { OWN_VARYINGS = 5 };

static void declare_sampler(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    (void)composer;
    if (limn_is_texture(binding))
        limn_text_printf(out, "uniform sampler2D%s %s;\n", binding->grid[0] ? "Array" : "",
                         binding->name);
}

/* With several samples a pixel's centre may lie outside a thin triangle, where a colour or normal
 * would be extrapolated into a sparkle. Coordinates stay at the centre, for their derivatives. */
static void declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                            const char *name) {
    const bool bounded = strstr(" normal vertex_color height_fraction mesh_flex crest ",
                                limn_format(composer, " %s ", name));
    const bool is_tint = strcmp(name, "vertex_color") == 0 &&
                         !limn_has_flag(composer, "mesh.colors") &&
                         !limn_has_flag(composer, "writes.vertex_color");
    const char *kind = bounded && limn_has_flag(composer, "multisampled") ? "centroid " : "";
    limn_text_printf(out, "%sLIMN_VARYING %s v_%s;\n",
                     is_tint || limn_starts_with(name, "sprite_") ? "flat " : kind,
                     limn_type_name(type), name);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

/* The recipe's `user` is the slots that an earlier composition of it has filled, or NULL. */
static const int *patches_of(const limn_composer *composer, const limn_binding *binding) {
    const limn_texture_slot *slot = composer->recipe->user;
    for (const limn_binding *at = composer->result->bindings; slot && at != binding; at = at->next)
        slot += limn_is_texture(at);
    return slot ? slot->patches : NULL;
}

static bool is_decoded_after_filtering(const limn_binding *binding) {
    limn_texture *texture = binding->map && binding->param->color ? binding->map->texture : NULL;
    return texture &&
           (texture->gl_is_srgb_encoded || limn_texture_state_of(texture)->filters_encoded);
}

static void read_texture(limn_composer *composer, limn_text *out, const limn_binding *binding,
                         const char *uv, const char *cell, const char *lod) {
    const int *size = patches_of(composer, binding);
    if (size) {
        const limn_wrap *wrap = binding->map->wrap;
        limn_set_flag(composer, "patches");
        limn_text_printf(
            out, "limn_patch%s(%s, ivec3(%d, %d, %d), bvec2(%s, %s), bvec2(%s, %s), %s%s%s)",
            lod ? "_lod" : "", binding->name, size[0], size[1], size[2],
            truth(wrap[0] <= LIMN_REPEAT), truth(wrap[1] <= LIMN_REPEAT),
            truth(wrap[0] == LIMN_MIRROR), truth(wrap[1] == LIMN_MIRROR), uv, lod ? ", " : "",
            lod ? lod : "");
        return;
    }
    const bool decodes = is_decoded_after_filtering(binding);
    lod = !lod && composer->side == LIMN_VERTEX_SIDE ? "0.0" : lod;
    limn_text_printf(out, "%stexture%s(%s, %s%s%s)%s", decodes ? "limn_decode(" : "",
                     lod ? "Lod" : "", binding->name,
                     cell ? limn_format(composer, "vec3(%s, %s)", uv, cell) : uv, lod ? ", " : "",
                     lod ? lod : "", decodes ? ")" : "");
}

/* Lists the members' varied parameters, as far as there is room, and returns how many there are. */
static int list_varied(const limn_member *members, size_t count, limn_varied *varied) {
    int found = 0;
    for (const limn_member *member = members; member < members + count; member++) {
        for (size_t i = 0; i < member->layer->effect->param_count; i++) {
            if (!(member->compiled->varied >> i & 1))
                continue;
            if (found < LIMN_MAX_VARIED)
                varied[found] = (limn_varied){member->layer, i};
            found++;
        }
    }
    return found;
}

static int place_of_varied(limn_composer *composer, size_t member, size_t param) {
    const limn_member *members = composer->recipe->members;
    limn_varied unused[LIMN_MAX_VARIED];
    int place = list_varied(members, member, unused);
    for (size_t i = 0; i < param; i++)
        place += members[member].compiled->varied >> i & 1;
    limn_set_flag(composer, "own_values");
    return place;
}

/* Every other parameter has become a slot. */
static bool print_varied(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    const limn_layer *layer = composer->recipe->members[binding->member].layer;
    const limn_type type = binding->param->type;
    limn_text_printf(
        out, "%s(limn_own[%d].%.*s)", limn_type_name(type),
        place_of_varied(composer, binding->member, limn_param_index(layer, binding->param)),
        limn_type_size(type), "xyzw");
    return true;
}

static bool print_given(limn_composer *composer, limn_text *out, const limn_expr *call) {
    if (call->builtin->kind != LIMN_GIVEN)
        return false;
    limn_text_printf(out, "((limn_owned >> %d & 1) != 0)",
                     place_of_varied(composer, composer->routine->member,
                                     (size_t)call->args[0]->variable->index));
    return true;
}

static const limn_dialect dialect = {
    "",           " limn textureLod ", "v_",
    "v_",         declare_sampler,     declare_varying,
    read_texture, print_given,         .print_parameter = print_varied};

/* Counted here, since a driver may crash on a shader that is far past its limit. */
static bool fits_device(const limn_device *device, int room, const limn_composition *composition,
                        limn_error *error) {
    const int most = 4 * room, count = composition->varying_floats;
    return count <= most ||
           limn_fail_as(DEVICE, error,
                        "its effects pass %d values from vertices to pixels, and %s takes %d",
                        count, device->name, most);
}

static bool compose(const limn_store *store, const limn_pipeline_desc *desc,
                    limn_texture_slot *slots, limn_composition *composition, limn_error *error) {
    const limn_device *device = &store->device;
    limn_varied unused[LIMN_MAX_VARIED];
    const int varied = list_varied(desc->members, desc->member_count, unused);
    const int room = device->max_varyings - OWN_VARYINGS - (varied ? varied + 1 : 0);
    const limn_digits count = limn_number(varied);
    limn_text flags = {0};
    limn_text_printf(&flags, "%s %s %s %s %s", device->es ? "es" : "",
                     device->gathers ? "gathers" : "",
                     device->shortcuts.relays_uniforms ? "relays" : "",
                     device->shortcuts.avoids_branches ? "branchless" : "", desc->flags);
    const limn_recipe recipe = {&dialect,
                                slots,
                                desc->members,
                                desc->member_count,
                                desc->stages,
                                desc->picture,
                                limn_text_string(&flags),
                                (const char *const[]){"own_count", count.text, NULL},
                                {desc->vertex, desc->pixel},
                                device->shortcuts.relays_uniforms ? room : 0,
                                .particle_motion = desc->particle_motion};
    const bool ok = limn_compose(&recipe, composition, error) &&
                    (!flags.failed || limn_fail_memory(error)) &&
                    fits_device(device, room, composition, error);
    limn_text_free(&flags);
    return ok;
}

bool limn_pipeline_compose(const limn_store *store, const limn_pipeline_desc *desc,
                           limn_composition *composition, limn_error *error) {
    return compose(store, desc, NULL, composition, error);
}

static bool fill_slot(limn_store *store, const limn_pipeline_desc *desc,
                      const limn_composition *composition, const limn_binding *binding,
                      limn_pipeline *pipeline, limn_error *error) {
    limn_texture_slot *slot = &pipeline->textures[pipeline->texture_count++];
    *slot = (limn_texture_slot){binding->grid[0] ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                                .pass = binding->pass};
    const limn_map *map = binding->map;
    if (!map || map->texture->gl_name) {
        slot->texture = map ? map->texture->gl_name : 0;
        return !binding->grid[0] ||
               limn_fail(error,
                         "a borrowed texture cannot be cut into cells; give limn its pixels");
    }
    const bool hides = binding->param->channel == LIMN_CHANNEL_ALBEDO && desc->blended;
    const int anisotropy = binding->param->channel == LIMN_CHANNEL_NONE ? 1 : desc->anisotropy;
    const bool decodes = is_decoded_after_filtering(binding);
    const limn_texture_use use = {binding->param->color && !decodes,
                                  hides,
                                  map->filter != LIMN_BILINEAR,
                                  hides ? desc->cutoff : 0,
                                  {binding->grid[0], binding->grid[1]},
                                  map->filter == LIMN_TRILINEAR && anisotropy <= 1 &&
                                      !binding->in_vertex && !decodes,
                                  {map->wrap[0] <= LIMN_REPEAT, map->wrap[1] <= LIMN_REPEAT}};
    const bool clamps = limn_stays_in_cell(composition, binding, !desc->clamp_cells);
    const bool is_framed =
        binding->param->channel != LIMN_CHANNEL_NONE && limn_composition_has(composition, "sprite");
    limn_wrap wrap[2];
    for (int i = 0; i < 2; i++)
        wrap[i] =
            map->wrap[i] == LIMN_WRAP_AUTO && (clamps || is_framed) ? LIMN_CLAMP : map->wrap[i];
    const limn_gpu_texture *texture = limn_store_texture(store, map->texture, &use, error);
    if (!texture)
        return false;
    pipeline->key = limn_hash(pipeline->key, &texture->stored.key, sizeof texture->stored.key);
    slot->texture = texture->name;
    slot->patches = texture->patches[0] ? texture->patches : NULL;
    slot->sampler = limn_store_sampler(store, wrap, map->filter, anisotropy, error);
    return slot->sampler != 0;
}

static bool fill(limn_store *store, limn_arena *arena, const limn_pipeline_desc *desc,
                 const limn_composition *composition, limn_pipeline *pipeline, limn_error *error) {
    size_t textures = 0, copies = 0;
    for (const limn_binding *binding = composition->bindings; binding; binding = binding->next)
        textures += limn_is_texture(binding);
    for (const limn_packed *packed = composition->packed; packed; packed = packed->next)
        copies++;
    if (textures > LIMN_UNIT_COUNT - LIMN_UNIT_MATERIAL)
        return limn_fail(error, "it reads %zu textures, and the limit is %d", textures,
                         LIMN_UNIT_COUNT - LIMN_UNIT_MATERIAL);
    *pipeline = (limn_pipeline){
        .vector_count = composition->vector_count,
        .reads_color = limn_composition_has(composition, "calls.limn_scene_color"),
        .reads_depth = limn_composition_has(composition, "calls.limn_scene_depth"),
        .reads_nearest = limn_composition_has(composition, "calls.limn_nearest_depth"),
        .reads_visibility = limn_composition_has(composition, "calls.limn_scene_visibility") &&
                            limn_composition_has(composition, "visibility"),
        .has_shade = limn_composition_has(composition, "has.shade"),
        .reads_welds = limn_composition_has(composition, "follows_normal"),
        .reads_level = limn_composition_has(composition, "pixel.water_level") &&
                       !limn_composition_has(composition, "mesh.water_levels"),
        .reads_environment = limn_composition_has(composition, "calls.limn_environment")};
    pipeline->varied_count = list_varied(desc->members, desc->member_count, pipeline->varied);
    if (pipeline->varied_count > LIMN_MAX_VARIED)
        return limn_fail(error, "%d of its parameters vary, and the limit is %d",
                         pipeline->varied_count, LIMN_MAX_VARIED);
    pipeline->textures = limn_arena_alloc(arena, textures, sizeof *pipeline->textures);
    pipeline->copies = limn_arena_alloc(arena, copies, sizeof *pipeline->copies);
    pipeline->values = limn_arena_alloc(arena, (size_t)pipeline->vector_count, sizeof(limn_vec4));
    if (!pipeline->textures || !pipeline->copies || !pipeline->values)
        return limn_fail_memory(error);
    for (const limn_packed *packed = composition->packed; packed; packed = packed->next) {
        const int columns = limn_is_matrix(packed->type) ? limn_matrix_side(packed->type) : 1;
        pipeline->copies[pipeline->copy_count++] =
            (limn_value_copy){&desc->members[packed->member].compiled->slots[packed->slot],
                              packed->offset, columns, limn_type_size(packed->type) / columns};
    }
    for (const limn_binding *binding = composition->bindings; binding; binding = binding->next)
        if (limn_is_texture(binding) &&
            !fill_slot(store, desc, composition, binding, pipeline, error))
            return false;
    return true;
}

static bool has_patches(const limn_pipeline *pipeline) {
    for (int i = 0; i < pipeline->texture_count; i++)
        if (pipeline->textures[i].patches)
            return true;
    return false;
}

bool limn_pipeline_create(limn_store *store, limn_arena *arena, const limn_pipeline_desc *desc,
                          limn_pipeline *pipeline, limn_error *error) {
    limn_composition composition;
    bool ok = compose(store, desc, NULL, &composition, error) &&
              fill(store, arena, desc, &composition, pipeline, error);
    /* Only now that the textures are made is it known how each is read. */
    if (ok && has_patches(pipeline)) {
        limn_composition_free(&composition);
        ok = compose(store, desc, pipeline->textures, &composition, error);
    }
    ok = ok && (pipeline->shader = limn_store_shader(store, &composition, error));
    if (ok)
        pipeline->key ^= pipeline->shader->stored.key;
    limn_composition_free(&composition);
    return ok;
}

/* What is not a number becomes the lowest float. */
static float finite_float(double value) {
    if (value > FLT_MAX)
        return FLT_MAX;
    return value > -FLT_MAX ? (float)value : -FLT_MAX;
}

void limn_pipeline_refresh(const limn_pipeline *pipeline) {
    for (const limn_value_copy *copy = pipeline->copies;
         copy < pipeline->copies + pipeline->copy_count; copy++)
        for (int column = 0; column < copy->columns; column++)
            for (int row = 0; row < copy->rows; row++)
                pipeline->values[copy->offset + 4 * column + row] =
                    finite_float(copy->from->v[column * copy->rows + row]);
}

/* The material's values, for the objects that have none of their own. */
static void send_shared(const limn_pipeline *pipeline) {
    limn_vec4 values[LIMN_MAX_VARIED];
    for (int i = 0; i < pipeline->varied_count; i++)
        memcpy(values[i], pipeline->varied[i].layer->values[pipeline->varied[i].param],
               sizeof *values);
    glUniform4fv(pipeline->shader->shared, pipeline->varied_count, (const float *)values);
}

void limn_pipeline_bind(const limn_pipeline *pipeline, const limn_image *const *passes) {
    glUseProgram(pipeline->shader->id);
    limn_pipeline_refresh(pipeline);
    if (pipeline->vector_count > 0)
        glUniform4fv(pipeline->shader->values, pipeline->vector_count, pipeline->values);
    if (pipeline->shader->shared >= 0)
        send_shared(pipeline);
    for (int i = 0; i < pipeline->texture_count; i++) {
        const limn_texture_slot *slot = &pipeline->textures[i];
        const GLuint name = passes && slot->pass >= 0 ? passes[slot->pass]->name : slot->texture;
        limn_gl_bind(LIMN_UNIT_MATERIAL + i, slot->target, name, slot->sampler);
    }
}

void limn_pipeline_set_argument(const limn_pipeline *pipeline, vec4s value) {
    glUniform4fv(pipeline->shader->argument, 1, value.raw);
}

void limn_pipeline_set_particles(const limn_pipeline *pipeline, const limn_particle_draw *draw) {
    const GLsizei vectors = draw->copies > 0 ? 2 + (GLsizei)draw->texel_count : 1;
    glUniform4fv(pipeline->shader->particles, vectors, (const float *)draw);
}
