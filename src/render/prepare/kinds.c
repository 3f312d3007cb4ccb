/* The materials and meshes that a plan is ready to draw together. */
#include <stdlib.h>

#include "render/prepare/plan.h"

enum { MOST_UNUSED = 64 };

static uint64_t key_of(const limn_variant *variant, const limn_mesh *mesh) {
    const uint64_t fields[] = {(uintptr_t)variant, (uintptr_t)mesh};
    return limn_hash(LIMN_HASH_START, fields, sizeof fields);
}

bool limn_pair_kind(limn_plan *plan, limn_kind *kind, limn_error *error) {
    const limn_variant *variant = kind->batches->variant;
    if (!limn_can_fade(variant->material)) {
        limn_release_variant(plan, kind->twin);
        kind->twin = NULL;
        return true;
    }
    if (!kind->twin)
        kind->twin = limn_use_variant(plan, variant->material, LIMN_FOR_MESH,
                                      variant->traits ^ 1U << LIMN_FADED, error);
    return kind->twin != NULL;
}

static limn_kind *add_kind(limn_plan *plan, limn_variant *variant, limn_mesh *mesh,
                           limn_error *error) {
    limn_kind *kind = limn_alloc(1, sizeof *kind, error);
    if (!kind ||
        !limn_reserve(&plan->kinds, &plan->kind_capacity, plan->kind_count + 1, sizeof *plan->kinds,
                      error) ||
        !limn_index_add(&plan->kind_index, key_of(variant, mesh), kind, error)) {
        free(kind);
        return NULL;
    }
    *kind = (limn_kind){{{.variant = variant}, {variant, .mirrored = true}},
                        limn_mesh_retain(mesh),
                        .place = plan->kind_count};
    plan->kinds[plan->kind_count++] = kind;
    variant->users++;
    plan->unused_kinds++;
    plan->unbuilt = true;
    return limn_pair_kind(plan, kind, error) ? kind : NULL;
}

limn_kind *limn_use_kind(limn_plan *plan, const limn_object *object, limn_error *error) {
    if (!limn_not_null(object->mesh, "object's mesh", error) ||
        !limn_not_null(object->material, "object's material", error))
        return NULL;
    limn_variant *variant = limn_use_variant(plan, object->material, LIMN_FOR_MESH,
                                             limn_traits_of(plan, object), error);
    if (!variant)
        return NULL;
    limn_kind *kind = limn_index_find(&plan->kind_index, key_of(variant, object->mesh));
    if (!kind)
        kind = add_kind(plan, variant, object->mesh, error);
    limn_release_variant(plan, variant);
    if (kind && kind->users++ == 0)
        plan->unused_kinds--;
    return kind;
}

void limn_release_kind(limn_plan *plan, limn_kind *kind) {
    if (!kind || --kind->users > 0)
        return;
    kind->last_used = ++plan->kinds_released;
    plan->unused_kinds++;
}

static void forget(limn_plan *plan, limn_kind *kind) {
    limn_kind *last = plan->kinds[--plan->kind_count];
    plan->kinds[last->place = kind->place] = last;
    plan->unused_kinds--;
    limn_index_remove(&plan->kind_index, key_of(kind->batches->variant, kind->mesh));
    limn_store_release(plan->store, &kind->holder);
    limn_release_variant(plan, kind->batches->variant);
    limn_release_variant(plan, kind->twin);
    limn_mesh_release(kind->mesh);
    free(kind);
}

void limn_forget_kinds(limn_plan *plan) {
    const bool crowded = plan->unused_kinds > MOST_UNUSED;
    if (plan->unused_kinds == 0 || (!crowded && !plan->unbuilt))
        return;
    for (size_t i = plan->kind_count; i-- > 0;) {
        limn_kind *kind = plan->kinds[i];
        const bool is_old = crowded && kind->last_used + MOST_UNUSED / 2 <= plan->kinds_released;
        const bool is_ready = kind->batches->variant->built && kind->batches->mesh;
        if (kind->users == 0 && (is_old || !is_ready))
            forget(plan, kind);
    }
}

void limn_free_kinds(limn_plan *plan) {
    while (plan->kind_count > 0)
        forget(plan, plan->kinds[0]);
    free(plan->kinds);
    limn_index_free(&plan->kind_index);
}

bool limn_build_kind(limn_plan *plan, limn_kind *kind, limn_error *error) {
    const limn_variant *variant = kind->batches->variant;
    limn_store_release(plan->store, &kind->holder);
    plan->store->holder = &kind->holder;
    kind->batches[0].mesh = kind->batches[1].mesh =
        limn_store_mesh(plan->store, kind->mesh, variant->reads_welds,
                        variant->look.blend == LIMN_BLEND_CUTOUT, error);
    return kind->batches->mesh != NULL;
}
