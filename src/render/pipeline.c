#include "render/pipeline.h"

#include "compose/composer.h"

/* Vectors kept for the position, and for the varyings that the templates declare themselves. */
enum { OWN_VARYINGS = 5 };

static void declare_sampler(limn_composer *composer, limn_text *out, const limn_binding *binding) {
    (void)composer;
    limn_text_printf(out, "uniform sampler2D%s %s;\n", binding->grid[0] ? "Array" : "",
                     binding->name);
}

/* With several samples a pixel's centre may lie outside a thin triangle, where a colour or normal
 * would be extrapolated into a sparkle. Coordinates stay at the centre, for their derivatives. */
static void declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                            const char *name) {
    const bool bounded = strstr(" normal vertex_color height_fraction mesh_flex crest ",
                                limn_format(composer, " %s ", name));
    limn_text_printf(out, "%sLIMN_VARYING %s v_%s;\n",
                     bounded && limn_has_flag(composer, "multisampled") ? "centroid " : "",
                     limn_type_name(type), name);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

/* The recipe's `user` is the slots that an earlier composition of it has filled, or NULL. */
static const int *patches_of(const limn_composer *composer, const limn_binding *binding) {
    const limn_texture_slot *slot = composer->recipe->user;
    for (const limn_binding *at = composer->result->bindings; slot && at != binding; at = at->next)
        slot++;
    return slot ? slot->patches : NULL;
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
    const bool decodes =
        binding->map && binding->param->color && binding->map->texture->gl_is_srgb_encoded;
    lod = !lod && composer->side == LIMN_VERTEX_SIDE ? "0.0" : lod;
    limn_text_printf(out, "%stexture%s(%s, %s%s%s)%s", decodes ? "limn_decode(" : "",
                     lod ? "Lod" : "", binding->name,
                     cell ? limn_format(composer, "vec3(%s, %s)", uv, cell) : uv, lod ? ", " : "",
                     lod ? lod : "", decodes ? ")" : "");
}

static const limn_dialect dialect = {"",
                                     " limn textureLod ",
                                     "v_",
                                     "v_",
                                     declare_sampler,
                                     declare_varying,
                                     .read_texture = read_texture};

/* Counted here, since a driver may crash on a shader that is far past its limit. */
static bool fits_device(const limn_device *device, const limn_composition *composition,
                        limn_error *error) {
    const int most = 4 * (device->max_varyings - OWN_VARYINGS), count = composition->varying_floats;
    return count <= most ||
           limn_fail(error, "its effects pass %d values from vertices to pixels, and %s takes %d",
                     count, device->name, most);
}

/* Mesa's software renderer fetches a uniform separately for every pixel, with a bounds check: 23
 * instructions a number, against 2 for a flat input. */
static int relay_room(const limn_device *device) {
    return device->software ? device->max_varyings - OWN_VARYINGS : 0;
}

static bool compose(const limn_store *store, const limn_pipeline_desc *desc,
                    limn_texture_slot *slots, limn_composition *composition, limn_error *error) {
    limn_text flags = {0};
    limn_text_printf(&flags, "%s %s %s", store->device.es ? "es" : "",
                     store->device.software ? "software" : "", desc->flags);
    const limn_recipe recipe = {&dialect,
                                slots,
                                desc->members,
                                desc->member_count,
                                desc->stages,
                                desc->picture,
                                limn_text_string(&flags),
                                NULL,
                                {desc->vertex, desc->pixel},
                                relay_room(&store->device)};
    const bool ok = limn_compose(&recipe, composition, error) &&
                    (!flags.failed || limn_fail_memory(error)) &&
                    fits_device(&store->device, composition, error);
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
    *slot = (limn_texture_slot){binding->grid[0] ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 0, 0, NULL};
    const limn_map *map = binding->map;
    if (!map || map->texture->gl_name) {
        slot->texture = map ? map->texture->gl_name : desc->passes[binding->pass]->name;
        return !binding->grid[0] ||
               limn_fail(error,
                         "a borrowed texture cannot be cut into cells; give limn its pixels");
    }
    const bool hides = binding->param->channel == LIMN_CHANNEL_ALBEDO && desc->blended;
    const int anisotropy = binding->param->channel == LIMN_CHANNEL_NONE ? 1 : desc->anisotropy;
    const limn_texture_use use = {binding->param->color,
                                  hides,
                                  map->filter != LIMN_BILINEAR,
                                  hides ? desc->cutoff : 0,
                                  {binding->grid[0], binding->grid[1]},
                                  map->filter == LIMN_TRILINEAR && anisotropy <= 1 &&
                                      !binding->in_vertex,
                                  {map->wrap[0] <= LIMN_REPEAT, map->wrap[1] <= LIMN_REPEAT}};
    /* A sprite's edge must not blend with its opposite edge, unless it is meant to tile. */
    const bool clamps = binding->grid[0] && binding->param->channel != LIMN_CHANNEL_NONE &&
                        desc->clamp_cells && !map->transformed &&
                        !limn_composition_has(composition, "has.warp") &&
                        !limn_composition_has(composition, "writes.uv");
    limn_wrap wrap[2];
    for (int i = 0; i < 2; i++)
        wrap[i] = map->wrap[i] == LIMN_WRAP_AUTO && clamps ? LIMN_CLAMP : map->wrap[i];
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
        textures++;
    for (const limn_packed *packed = composition->packed; packed; packed = packed->next)
        copies++;
    if (textures > LIMN_UNIT_COUNT - LIMN_UNIT_MATERIAL)
        return limn_fail(error, "it reads %zu textures, and the limit is %d", textures,
                         LIMN_UNIT_COUNT - LIMN_UNIT_MATERIAL);
    *pipeline = (limn_pipeline){
        .vector_count = composition->vector_count,
        .reads_color = limn_composition_has(composition, "calls.limn_scene_color"),
        .reads_depth = limn_composition_has(composition, "calls.limn_scene_depth"),
        .reads_visibility = limn_composition_has(composition, "calls.limn_scene_visibility"),
        .has_shade = limn_composition_has(composition, "has.shade"),
        .reads_welds = limn_composition_has(composition, "follows_normal"),
        .reads_level = limn_composition_has(composition, "pixel.water_level") &&
                       !limn_composition_has(composition, "mesh.water_levels"),
        .reads_environment = limn_composition_has(composition, "calls.limn_environment")};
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
        if (!fill_slot(store, desc, composition, binding, pipeline, error))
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

void limn_pipeline_refresh(const limn_pipeline *pipeline) {
    for (const limn_value_copy *copy = pipeline->copies;
         copy < pipeline->copies + pipeline->copy_count; copy++)
        for (int column = 0; column < copy->columns; column++)
            for (int row = 0; row < copy->rows; row++)
                pipeline->values[copy->offset + 4 * column + row] =
                    (float)fmin(fmax(copy->from->v[column * copy->rows + row], -FLT_MAX), FLT_MAX);
}

void limn_pipeline_bind(const limn_pipeline *pipeline) {
    glUseProgram(pipeline->shader->id);
    limn_pipeline_refresh(pipeline);
    if (pipeline->vector_count > 0)
        glUniform4fv(pipeline->shader->values, pipeline->vector_count, pipeline->values);
    for (int i = 0; i < pipeline->texture_count; i++)
        limn_gl_bind(LIMN_UNIT_MATERIAL + i, pipeline->textures[i].target,
                     pipeline->textures[i].texture, pipeline->textures[i].sampler);
}

void limn_draw_triangle(const limn_store *store) {
    glBindVertexArray(store->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void limn_draw_over(const limn_store *store, const limn_framebuffer *framebuffer, int level) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    glViewport(0, 0, framebuffer->color->desc.width >> level,
               framebuffer->color->desc.height >> level);
    limn_draw_triangle(store);
}
