/* Corrects the order by depth around glass, which shows only what is drawn before it.
 *
 * A blended mesh that is neither wholly before the glass nor wholly behind it goes after it, and is
 * marked, so that its pixels behind the glass are drawn beforehand too. */
#include "render/frame/frame.h"

enum { MOST_PANES = 16 };

/* A mesh's box as it is placed, with the eye in the mesh's own terms. */
typedef struct solid {
    mat4s from_world;
    limn_box box;
    vec3s eye, corners[8];
} solid;

typedef struct pane {
    solid shape;
    limn_region region;
    uint32_t rank; /* in the order */
} pane;

static bool is_rigid(const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    if (entry->object->emitter || limn_is_skinned(entry->object))
        return false;
    return variant->reach == 0 && variant->look.billboard == LIMN_BILLBOARD_OFF;
}

static solid solid_of(const limn_job *job, const limn_blended *thing) {
    const limn_entry *entry = thing->entry;
    const bool is_instance = thing->index != LIMN_WHOLE_ENTRY;
    mat4s to_world = glms_mat4_identity();
    solid shape = {.box = entry->bounds};
    if (is_instance || (entry->capacity == 0 && is_rigid(entry))) {
        to_world = limn_instance_matrix(limn_instance_of(thing));
        shape.box = entry->object->mesh->bounds;
    }
    const vec3s eye =
        glms_vec3_muladds(job->eye.forward, job->eye.ortho ? -1e6F : 0, job->eye.position);
    shape.from_world = glms_mat4_inv(to_world);
    shape.eye = glms_mat4_mulv3(shape.from_world, eye, 1);
    for (int i = 0; i < 8; i++)
        shape.corners[i] = glms_mat4_mulv3(to_world, limn_box_corner(&shape.box, i), 1);
    return shape;
}

typedef enum side { BEYOND = -1, ACROSS, BEFORE } side;

/* Where the points lie from the solid, going by any face of it that they are all outside. */
static side side_of(const solid *shape, const vec3s *points, int count) {
    limn_box span = limn_box_empty();
    for (int i = 0; i < count; i++)
        limn_box_add(&span, glms_mat4_mulv3(shape->from_world, points[i], 1));
    side found = ACROSS;
    for (int axis = 0; axis < 3; axis++) {
        const float low = shape->box.min[axis], high = shape->box.max[axis];
        const bool above = span.min[axis] > high, below = span.max[axis] < low;
        if (above ? shape->eye.raw[axis] > high : below && shape->eye.raw[axis] < low)
            return BEFORE;
        if (above || below)
            found = BEYOND;
    }
    return found;
}

static side side_of_pane(const limn_job *job, const pane *glass, const limn_blended *thing) {
    const limn_entry *entry = thing->entry;
    const bool is_point = entry->object->emitter || !entry->batch->variant->can_cross_glass;
    if (is_point || !limn_region_overlaps(entry->order.region, glass->region))
        return side_of(&glass->shape, &thing->place, 1) == BEFORE ? BEFORE : BEYOND;
    const solid shape = solid_of(job, thing);
    const side by_pane = side_of(&glass->shape, shape.corners, 8);
    return by_pane == ACROSS ? -side_of(&shape, glass->shape.corners, 8) : by_pane;
}

/* Lists the nearest of them, nearest first. */
static size_t find_panes(const limn_job *job, pane panes[MOST_PANES]) {
    const limn_room *room = &job->plan->room;
    size_t count = 0;
    for (size_t rank = room->order.count; rank-- > 0 && count < MOST_PANES;) {
        const limn_blended *thing = &room->blended[room->order.items[rank].index];
        if (limn_is_glass(thing->entry->batch->variant))
            panes[count++] =
                (pane){solid_of(job, thing), thing->entry->order.region, (uint32_t)rank};
    }
    return count;
}

/* Panes keep their ranks. One that is not wholly before an earlier one crosses it. */
static void mark_pane(const limn_job *job, const pane *panes, size_t count,
                      const limn_blended *thing, uint32_t rank) {
    for (const pane *glass = panes; glass < panes + count; glass++)
        if (glass->rank < rank && limn_region_overlaps(thing->entry->order.region, glass->region))
            thing->entry->order.crosses_glass |= side_of_pane(job, glass, thing) != BEFORE;
}

/* Some of a faded list may be solid. */
static bool can_move(const limn_entry *entry) {
    const limn_variant *variant = entry->batch->variant;
    if (limn_is_glass(variant))
        return variant->can_cross_glass;
    return !limn_writes_depth(variant) || (variant->can_cross_glass && entry->capacity == 0);
}

void limn_order_around_glass(const limn_job *job) {
    limn_room *room = &job->plan->room;
    pane panes[MOST_PANES];
    const size_t count = find_panes(job, panes);
    if (count == 0)
        return;
    for (uint32_t rank = 0; rank < room->order.count; rank++) {
        limn_sort_item *item = &room->order.items[rank];
        const limn_blended *thing = &room->blended[item->index];
        limn_set_rank(item, rank, 0);
        if (!limn_is_in_the_open(item) || !can_move(thing->entry))
            continue;
        if (limn_is_glass(thing->entry->batch->variant)) {
            mark_pane(job, panes, count, thing, rank);
            continue;
        }
        bool is_placed = false;
        for (const pane *glass = panes; glass < panes + count; glass++) {
            const side where = side_of_pane(job, glass, thing);
            thing->entry->order.crosses_glass |= where == ACROSS;
            if (where != BEYOND && !is_placed && glass->rank > rank) {
                limn_set_rank(item, glass->rank, 1);
                is_placed = true;
            }
        }
    }
    limn_sort(&room->order);
}
