/* The set of material variants that a plan has: which there are, and whether they are current. */
#include <stdlib.h>

#include "render/prepare/plan.h"
#include "scene/mesh_state.h"

/* Four corners that show a texture once, in one colour. */
static bool is_quad(const limn_mesh_data *data) {
    bool corners = data->vertex_count == 4 && !data->colors && !data->joint_count;
    for (size_t i = 0; corners && i < 8; i++)
        corners = data->uvs[i] == 0 || data->uvs[i] == 1;
    return corners;
}

/* Whether one of its triangles could run from near the camera to the horizon, once it is scaled. */
static bool is_coarse(const limn_mesh *mesh) {
    const float size = glms_vec3_max(limn_box_size(&mesh->bounds));
    return limn_state_of_mesh(mesh)->mean_edge > 20 ||
           (size >= 1 && limn_state_of_mesh(mesh)->mean_edge > 0.25F * size);
}

unsigned limn_traits_of(const limn_plan *plan, const limn_object *object) {
    const limn_mesh_data *data = &object->mesh->data;
    const bool has[LIMN_TRAITS] = {[LIMN_TINTED] = !plan->setup.fixed || object->emitter ||
                                                   limn_state_of_object(object)->tinted,
                                   [LIMN_TILING] = limn_state_of_mesh(object->mesh)->uvs_tile,
                                   [LIMN_COLORS] = data->colors,
                                   [LIMN_UVS1] = data->uvs1,
                                   [LIMN_SKINNED] = limn_is_skinned(object),
                                   [LIMN_FLOW] = data->flow,
                                   [LIMN_FLEX] = data->flex,
                                   [LIMN_WATER_LEVELS] = data->water_levels,
                                   [LIMN_QUAD] = is_quad(data),
                                   [LIMN_COARSE] = is_coarse(object->mesh),
                                   [LIMN_PARTICLES] = object->emitter,
                                   [LIMN_FADED] = limn_is_faded(object)};
    unsigned bits = 0;
    for (size_t i = 0; i < LIMN_COUNT(has); i++)
        bits |= has[i] ? 1U << i : 0;
    return bits;
}

static uint64_t key_of(const limn_material *material, limn_role role, unsigned traits) {
    const uint64_t fields[] = {(uintptr_t)material, role, traits};
    return limn_hash(LIMN_HASH_START, fields, sizeof fields);
}

limn_variant *limn_find_variant(const limn_plan *plan, const limn_material *material,
                                limn_role role, unsigned traits) {
    return limn_index_find(&plan->variant_index, key_of(material, role, traits));
}

static void note_features(limn_plan *plan, const limn_variant *variant) {
    if (variant->role == LIMN_FOR_MESH)
        limn_note_material(&plan->features.materials, variant->material,
                           limn_has_trait(variant, LIMN_COLORS));
    plan->features.materials.blended |= limn_has_trait(variant, LIMN_FADED);
}

limn_variant *limn_use_variant(limn_plan *plan, limn_material *material, limn_role role,
                               unsigned traits, limn_error *error) {
    limn_variant *variant = limn_find_variant(plan, material, role, traits);
    if (variant) {
        variant->users++;
        return variant;
    }
    variant = limn_alloc(1, sizeof *variant, error);
    if (!variant ||
        !limn_reserve(&plan->variants, &plan->variant_capacity, plan->variant_count + 1,
                      sizeof *plan->variants, error) ||
        !limn_index_add(&plan->variant_index, key_of(material, role, traits), variant, error)) {
        free(variant);
        return NULL;
    }
    *variant = (limn_variant){limn_material_retain(material), role, traits, .users = 1,
                              .place = plan->variant_count};
    plan->variants[plan->variant_count++] = variant;
    plan->unbuilt = plan->must_check = true;
    note_features(plan, variant);
    return variant;
}

void limn_release_variant(limn_plan *plan, limn_variant *variant) {
    if (!variant || --variant->users > 0)
        return;
    limn_variant *last = plan->variants[--plan->variant_count];
    plan->variants[last->place = variant->place] = last;
    limn_index_remove(&plan->variant_index,
                      key_of(variant->material, variant->role, variant->traits));
    limn_owner_clear(plan, &variant->owner);
    limn_material_release(variant->material);
    free(variant);
}

uint64_t limn_stamp_variant(const limn_variant *variant) {
    const limn_material *material = variant->material;
    uint64_t stamp = limn_stamp_material(LIMN_HASH_START, material);
    /* A cutout's mipmaps are fitted to its cutoff. */
    if (variant->look.blend == LIMN_BLEND_CUTOUT)
        stamp = limn_hash(stamp, variant->cutoff, sizeof *variant->cutoff);
    return limn_stamp_material(stamp, material->environment);
}

bool limn_check_variants(limn_plan *plan) {
    bool changed = false;
    for (size_t i = 0; i < plan->variant_count; i++) {
        limn_variant *variant = plan->variants[i];
        if (variant->built && variant->stamp != limn_stamp_variant(variant)) {
            variant->built = false;
            changed = true;
        }
    }
    if (!changed && !plan->failed)
        return false;
    plan->features.materials = (struct limn_material_features){0};
    for (size_t i = 0; i < plan->variant_count; i++)
        note_features(plan, plan->variants[i]);
    return plan->unbuilt = true;
}
