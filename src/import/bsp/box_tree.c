#include "import/bsp/box_tree.h"

#include <stdlib.h>

static int by_order(const void *left, const void *right) {
    const limn_box_entry *a = left;
    const limn_box_entry *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void limn_box_entries_sort(limn_box_entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, by_order);
}

void limn_box_tree_build(limn_box_entry *entries, size_t count) {
    if (count == 0)
        return;
    limn_box run = limn_box_empty();
    for (size_t i = 0; i < count; i++)
        limn_box_merge(&run, &entries[i].box);
    const vec3s size = limn_box_size(&run);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : 1 + (size.z > size.y);
    for (size_t i = 0; i < count; i++)
        entries[i].order = limn_box_center(&entries[i].box).raw[axis];
    limn_box_entries_sort(entries, count);
    const size_t middle = count / 2;
    entries[middle].run = run;
    limn_box_tree_build(entries, middle);
    limn_box_tree_build(entries + middle + 1, count - middle - 1);
}

bool limn_boxes_touch(limn_box a, limn_box b) {
    for (int i = 0; i < 3; i++)
        if (a.min[i] > b.max[i] || b.min[i] > a.max[i])
            return false;
    return true;
}

bool limn_box_tree_visit(limn_bsp *bsp, const limn_box_entry *entries, size_t count, limn_box box,
                         bool (*visit)(void *user, size_t id), void *user) {
    const size_t middle = count / 2;
    if (count == 0 || !limn_boxes_touch(entries[middle].run, box))
        return true;
    return limn_bsp_spend(bsp, 2) &&
           (!limn_boxes_touch(entries[middle].box, box) || visit(user, entries[middle].id)) &&
           limn_box_tree_visit(bsp, entries, middle, box, visit, user) &&
           limn_box_tree_visit(bsp, entries + middle + 1, count - middle - 1, box, visit, user);
}

limn_box limn_box_around(const vec3s *points, size_t count) {
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < count; i++)
        limn_box_add(&box, points[i]);
    return box;
}

limn_box limn_box_grown(limn_box box, float margin) {
    limn_put3(box.min, glms_vec3_subs(limn_v3(box.min), margin));
    limn_put3(box.max, glms_vec3_adds(limn_v3(box.max), margin));
    return box;
}

limn_box limn_box_moved(limn_box box, vec3s offset) {
    limn_put3(box.min, glms_vec3_add(limn_v3(box.min), offset));
    limn_put3(box.max, glms_vec3_add(limn_v3(box.max), offset));
    return box;
}
