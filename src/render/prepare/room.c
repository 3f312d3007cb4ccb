#include <stdlib.h>

#include "render/prepare/plan.h"

enum { MOST_LIGHTS = 65536 };

typedef struct wish {
    void *array; /* the address of its pointer */
    size_t count, size;
} wish;

#define WISH(array, count)                                                                         \
    { &(array), count, sizeof *(array) }

/* What an array holds does not outlast a frame, so none of it is copied or cleared. */
static bool grant(struct limn_room_array *held, const wish *wanted, limn_error *error) {
    const size_t size = wanted->count * wanted->size;
    if (size > held->size || !held->memory) {
        const size_t count = wanted->count + (held->memory ? wanted->count / 2 : 0) + 16;
        free(held->memory);
        held->memory = malloc(count * wanted->size);
        held->size = held->memory ? count * wanted->size : 0;
    }
    memcpy(wanted->array, &held->memory, sizeof held->memory);
    return held->memory || limn_fail_memory(error);
}

static size_t table_rows(const limn_plan *plan) {
    const size_t for_volumes = plan->host ? 2 * plan->scene->volume_count : 0;
    return (plan->demand.texels + for_volumes) / LIMN_TABLE_WIDTH + 1;
}

static bool make_arrays(limn_plan *plan, limn_error *error) {
    limn_room *room = &plan->room;
    const limn_demand *demand = &plan->demand;
    const size_t ordered =
        demand->candidates > demand->blended ? demand->candidates : demand->blended;
    const wish wishes[] = {WISH(room->shown, plan->variant_count),
                           WISH(room->proxies, plan->entry_count),
                           WISH(room->simple, plan->entry_count),
                           WISH(room->liquids, plan->entry_count),
                           WISH(room->to_sort, plan->entry_count),
                           WISH(room->members, plan->longest_list),
                           WISH(room->candidates, demand->candidates),
                           WISH(room->blended, demand->blended),
                           WISH(room->assigned, demand->blended),
                           WISH(room->order.items, ordered),
                           WISH(room->order.spare, ordered),
                           WISH(room->instance_order.items, plan->longest_list),
                           WISH(room->instance_order.spare, plan->longest_list),
                           WISH(room->instances, demand->instances),
                           WISH(room->opaque.draws, demand->draws),
                           WISH(room->sorted.draws, demand->draws),
                           WISH(room->casters[0].draws, demand->draws),
                           WISH(room->casters[1].draws, demand->draws),
                           WISH(room->casters[2].draws, demand->draws),
                           WISH(room->table, table_rows(plan) * LIMN_TABLE_WIDTH)};
    _Static_assert(LIMN_COUNT(wishes) <= LIMN_ROOM_ARRAYS, "each wish needs a place");
    for (size_t i = 0; i < LIMN_COUNT(wishes); i++)
        if (!grant(&room->arrays[i], &wishes[i], error))
            return false;
    return true;
}

static void arrange_table(limn_plan *plan) {
    limn_room *room = &plan->room;
    if (!room->rearranges)
        return;
    room->rearranges = false;
    room->kept_texels = 0;
    for (size_t i = 0; i < plan->entry_count; i++) {
        limn_entry *entry = plan->entries[i];
        const size_t count = entry->bakes ? entry->demand.texels : 0;
        const size_t first = count > 0 ? 1 + room->kept_texels : 0;
        entry->baked &= entry->kept_at == first;
        entry->kept_at = first;
        room->kept_texels += count;
    }
}

static bool make_table_image(limn_plan *plan, limn_error *error) {
    limn_room *room = &plan->room;
    const size_t rows = table_rows(plan),
                 held = room->table_image ? (size_t)room->table_image->desc.height : 0;
    if (rows <= held)
        return true;
    limn_borrow_device(plan);
    for (size_t i = 0; i < plan->entry_count; i++)
        plan->entries[i]->baked &= plan->entries[i]->kept_at == 0;
    limn_store_release(plan->store, &room->table_holder);
    plan->store->holder = &room->table_holder;
    const limn_image_desc desc = {GL_RGBA32F, LIMN_TABLE_WIDTH, (int)(rows + rows / 2 + 3),
                                  .role = LIMN_UNIT_TABLE};
    room->table_image = limn_store_image(plan->store, desc, error);
    return room->table_image != NULL;
}

static bool make_clusters(limn_plan *plan, size_t capacity, limn_error *error) {
    limn_light_room *lights = &plan->room.lights;
    const int share = plan->store->device.shortcuts.fine_clusters ? 1 : 4; /* of the finest grid */
    const size_t rows = 1024 / (size_t)share + capacity / 64;
    limn_clusters *clusters = lights->clusters = limn_plan_alloc(plan, 1, sizeof *clusters, error);
    if (!clusters)
        return false;
    clusters->entry_capacity = rows * LIMN_CLUSTER_LIST_WIDTH;
    clusters->entries =
        limn_plan_alloc(plan, clusters->entry_capacity, sizeof *clusters->entries, error);
    const limn_image_desc entries = {GL_R16UI, LIMN_CLUSTER_LIST_WIDTH, .height = (int)rows};
    const limn_image_desc spans = {GL_RG32UI, LIMN_CLUSTER_COLUMNS * LIMN_CLUSTER_ROWS / share,
                                   .height = LIMN_CLUSTER_SLICES};
    lights->entry_image = limn_store_image(plan->store, entries, error);
    lights->span_image = limn_store_image(plan->store, spans, error);
    return clusters->entries && lights->entry_image && lights->span_image;
}

static bool make_lights(limn_plan *plan, limn_error *error) {
    const limn_settings *settings = &plan->settings;
    limn_light_room *lights = &plan->room.lights;
    const size_t count = plan->scene->light_count;
    if (count > MOST_LIGHTS)
        return limn_fail(error, "the scene has %zu lights, and the limit is %d", count,
                         MOST_LIGHTS);
    if (lights->capacity > 0 && count <= lights->capacity &&
        (lights->clusters || !settings->clustered))
        return true;
    limn_borrow_device(plan);
    limn_owner_clear(plan, &lights->owner);
    *lights = (limn_light_room){0};
    limn_make_for(plan, &lights->owner);
    const size_t rows = count / LIMN_LIGHTS_A_ROW + 1, capacity = rows * LIMN_LIGHTS_A_ROW;
    const limn_image_desc desc = {GL_RGBA32F, 2 * LIMN_LIGHTS_A_ROW, (int)rows,
                                  .role = LIMN_UNIT_LIGHTS};
    lights->list = limn_plan_alloc(plan, capacity, sizeof *lights->list, error);
    lights->list_image = lights->list ? limn_store_image(plan->store, desc, error) : NULL;
    if (!lights->list_image || (settings->clustered && !make_clusters(plan, capacity, error)))
        return false;
    lights->capacity = capacity;
    return true;
}

bool limn_make_room(limn_plan *plan, limn_error *error) {
    arrange_table(plan);
    return make_arrays(plan, error) && make_table_image(plan, error) && make_lights(plan, error);
}

void limn_free_room(limn_plan *plan) {
    for (size_t i = 0; i < LIMN_ROOM_ARRAYS; i++)
        free(plan->room.arrays[i].memory);
    limn_store_release(plan->store, &plan->room.table_holder);
    limn_owner_clear(plan, &plan->room.lights.owner);
}
