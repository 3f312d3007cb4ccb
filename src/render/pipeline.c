#include "render/pipeline.h"

#include "compose/composer.h"
#include "render/relay.h"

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

static void read_texture(limn_composer *composer, limn_text *out, const limn_binding *binding,
                         const char *uv, const char *cell, const char *lod) {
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

bool limn_pipeline_compose(const limn_store *store, const limn_pipeline_desc *desc,
                           limn_composition *composition, limn_error *error) {
    limn_text flags = {0};
    limn_text_printf(&flags, "%s %s %s", store->device.es ? "es" : "",
                     store->device.software ? "software" : "", desc->flags);
    const limn_recipe recipe = {&dialect,
                                NULL,
                                desc->members,
                                desc->member_count,
                                desc->stages,
                                desc->picture,
                                limn_text_string(&flags),
                                NULL,
                                {desc->vertex, desc->pixel}};
    const bool ok = limn_compose(&recipe, composition, error) &&
                    (!flags.failed || limn_fail_memory(error)) &&
                    (!store->device.software ||
                     limn_relay_uniforms(composition, store->device.max_varyings, error));
    limn_text_free(&flags);
    return ok;
}

static bool fill_slot(limn_store *store, const limn_pipeline_desc *desc,
                      const limn_composition *composition, const limn_binding *binding,
                      limn_pipeline *pipeline, limn_error *error) {
    limn_texture_slot *slot = &pipeline->textures[pipeline->texture_count++];
    *slot = (limn_texture_slot){binding->grid[0] ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 0, 0};
    const limn_map *map = binding->map;
    if (!map || map->texture->gl_name) {
        slot->texture = map ? map->texture->gl_name : desc->passes[binding->pass]->name;
        return !binding->grid[0] ||
               limn_fail(error,
                         "a borrowed texture cannot be cut into cells; give limn its pixels");
    }
    const bool hides = binding->param->channel == LIMN_CHANNEL_ALBEDO && desc->blended;
    const limn_texture_use use = {binding->param->color,
                                  hides,
                                  map->filter != LIMN_BILINEAR,
                                  hides ? desc->cutoff : 0,
                                  {binding->grid[0], binding->grid[1]}};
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
    slot->sampler = limn_store_sampler(
        store, wrap, map->filter,
        binding->param->channel == LIMN_CHANNEL_NONE ? 1 : desc->anisotropy, error);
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
        .reads_welds = limn_composition_has(composition, "follows_normal"),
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
    pipeline->shader = limn_store_shader(store, composition, error);
    pipeline->key ^= pipeline->shader ? pipeline->shader->stored.key : 0;
    return pipeline->shader != NULL;
}

bool limn_pipeline_create(limn_store *store, limn_arena *arena, const limn_pipeline_desc *desc,
                          limn_pipeline *pipeline, limn_error *error) {
    limn_composition composition;
    const bool ok = limn_pipeline_compose(store, desc, &composition, error) &&
                    fill(store, arena, desc, &composition, pipeline, error);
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
