/* Runs a texture's generate_ function on the device, and reads the result back. */
#include <stdlib.h>

#include "render/device/commands.h"
#include "render/device/pipeline.h"

static bool describe(limn_texture *texture, limn_member *member, limn_pipeline_desc *desc,
                     limn_error *error) {
    limn_compiled *compiled = limn_layer_compile(texture->generator, error);
    if (!compiled)
        return false;
    limn_layer_update(texture->generator, compiled, &(limn_moment){0});
    const limn_function *function =
        limn_find_generator(compiled->program->functions, texture->generator_name);
    *member = (limn_member){texture->generator, compiled, compiled->program};
    *desc = (limn_pipeline_desc){member,
                                 1,
                                 .picture = function,
                                 .flags = function->extent.color ? "encode" : "",
                                 .vertex = LIMN_SHADERS "picture.vert",
                                 .pixel = LIMN_SHADERS "picture.frag",
                                 .anisotropy = 1};
    return true;
}

static uint64_t hash_inputs(const limn_texture *texture, const limn_compiled *compiled,
                            const limn_function *function) {
    const uint64_t fields[] = {(uintptr_t)function, (uint64_t)texture->width,
                               (uint64_t)texture->height, texture->format};
    return limn_hash(limn_key_of("inputs", fields, sizeof fields), compiled->slots,
                     compiled->program->slot_count * sizeof *compiled->slots);
}

/* From the shader and only the values that it reads, so that layers which differ in other ways
 * share one texture. */
bool limn_generator_key(limn_store *store, limn_texture *texture, uint64_t *key,
                        limn_error *error) {
    limn_member member;
    limn_pipeline_desc desc;
    if (!describe(texture, &member, &desc, error))
        return false;
    const uint64_t inputs = hash_inputs(texture, member.compiled, desc.picture);
    struct limn_known_key *known = member.compiled->program->generated;
    const size_t count = LIMN_COUNT(member.program->generated);
    for (size_t i = 0; i < count; i++) {
        if (known[i].inputs == inputs) {
            *key = known[i].key;
            return true;
        }
    }
    limn_composition composition = {0};
    bool ok = limn_pipeline_compose(store, &desc, &composition, error);
    if (ok) {
        const int shape[] = {texture->width, texture->height, (int)texture->format};
        *key = limn_hash(limn_key_of("generated", shape, sizeof shape), composition.texts[1],
                         strlen(composition.texts[1]));
        for (const limn_packed *packed = composition.packed; packed; packed = packed->next)
            *key = limn_hash(*key, member.compiled->slots[packed->slot].v,
                             (size_t)limn_type_size(packed->type) * sizeof(double));
    }
    for (const limn_binding *binding = composition.bindings; ok && binding;
         binding = binding->next) {
        uint64_t inner[] = {0, binding->map->wrap[0], binding->map->wrap[1], binding->map->filter};
        ok = limn_texture_key(store, binding->map->texture, inner, error);
        *key = limn_hash(*key, inner, sizeof inner);
    }
    if (ok && !composition.bindings) {
        memmove(known + 1, known, (count - 1) * sizeof *known);
        *known = (struct limn_known_key){inputs, *key};
    }
    limn_composition_free(&composition);
    return ok;
}

bool limn_keep_generator(limn_store *store, limn_texture *texture, limn_error *error) {
    if (!texture->generator || !texture->generator->tunable)
        return true;
    limn_member member;
    limn_pipeline_desc desc;
    limn_pipeline pipeline;
    limn_arena arena = {0};
    const bool ok = describe(texture, &member, &desc, error) &&
                    limn_pipeline_create(store, &arena, &desc, &pipeline, error);
    limn_arena_free(&arena);
    return ok;
}

static bool read_back(limn_texture *result, limn_error *error) {
    if (result->format == LIMN_RGBA8) {
        glReadPixels(0, 0, result->width, result->height, GL_RGBA, GL_UNSIGNED_BYTE,
                     result->pixels);
        return true;
    }
    const size_t count = 4 * (size_t)result->width * (size_t)result->height;
    float *values = limn_alloc(count, sizeof *values, error);
    if (!values)
        return false;
    glReadPixels(0, 0, result->width, result->height, GL_RGBA, GL_FLOAT, values);
    for (size_t i = 0; i < count; i++)
        ((uint16_t *)result->pixels)[i] = (uint16_t)lrintf(fminf(fmaxf(values[i], 0), 1) * 65535);
    free(values);
    return true;
}

static limn_texture *run(limn_store *store, limn_texture *texture, limn_error *error) {
    limn_member member;
    limn_pipeline_desc desc;
    limn_pipeline pipeline;
    limn_arena arena = {0};
    const limn_image_desc image = {texture->format == LIMN_RGBA8 ? GL_RGBA8 : GL_RGBA32F,
                                   texture->width, texture->height,
                                   .role = limn_key_of("generator", NULL, 0)};
    const bool ready = describe(texture, &member, &desc, error) &&
                       limn_pipeline_create(store, &arena, &desc, &pipeline, error);
    const limn_framebuffer *canvas = ready ? limn_store_canvas(store, image, error) : NULL;
    const limn_buffer *block = canvas ? limn_store_buffer(store, GL_UNIFORM_BUFFER,
                                                          sizeof(limn_uniforms), image.role, error)
                                      : NULL;
    limn_texture *result = block
                               ? limn_texture_create(texture->name, texture->width, texture->height,
                                                     texture->format, NULL, error)
                               : NULL;
    if (result) {
        const limn_uniforms uniforms = {.ray[0].w = 1};
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, block->name);
        glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof uniforms, &uniforms);
        limn_pipeline_bind(&pipeline, NULL);
        limn_bind_canvas(canvas, 0);
        limn_draw_triangle(store);
        if (!read_back(result, error)) {
            limn_texture_release(result);
            result = NULL;
        }
    }
    limn_arena_free(&arena);
    return result;
}

limn_texture *limn_generate(limn_store *store, limn_texture *texture, limn_error *error) {
    limn_holder *outer = store->holder, passing = {0};
    store->holder = &passing;
    limn_texture *result = run(store, texture, error);
    limn_store_release(store, &passing);
    store->holder = outer;
    return result;
}
