/* Finds which of many boxes touch another, without looking at them all. */
#ifndef LIMN_IMPORT_BSP_BOX_TREE_H
#define LIMN_IMPORT_BSP_BOX_TREE_H

#include "import/bsp/bsp.h"

/* A tree is an array of these. The middle entry of each run is the root of that run. */
typedef struct limn_box_entry {
    limn_box box;
    size_t id;
    limn_box run; /* around the whole run */
    float order;
} limn_box_entry;

/* By `order`, then by `id`. */
void limn_box_entries_sort(limn_box_entry *entries, size_t count);
/* Reorders entries whose `box` and `id` are set. */
void limn_box_tree_build(limn_box_entry *entries, size_t count);
/* Stops, and is false, when a visit is. */
bool limn_box_tree_visit(limn_bsp *bsp, const limn_box_entry *entries, size_t count, limn_box box,
                         bool (*visit)(void *user, size_t id), void *user);

bool limn_boxes_touch(limn_box a, limn_box b);
limn_box limn_box_around(const vec3s *points, size_t count);
limn_box limn_box_grown(limn_box box, float margin);
limn_box limn_box_moved(limn_box box, vec3s offset);

#endif
