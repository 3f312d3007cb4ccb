/* Walks of a map's partition trees. */
#include "import/bsp/bsp.h"

static bool check_branch(limn_bsp *bsp, int node, int depth, bool *seen) {
    if (node < 0)
        return true;
    if (seen[node])
        return limn_bsp_fail(bsp, "the tree has a cycle: it reaches node %d twice", node);
    if (depth >= LIMN_BSP_MAX_DEPTH)
        return limn_bsp_fail(bsp, "the tree is more than %d nodes deep", LIMN_BSP_MAX_DEPTH);
    seen[node] = true;
    return check_branch(bsp, bsp->nodes[node].children[0], depth + 1, seen) &&
           check_branch(bsp, bsp->nodes[node].children[1], depth + 1, seen);
}

bool limn_bsp_check_trees(limn_bsp *bsp) {
    bool *seen = limn_bsp_alloc(bsp, bsp->node_count, sizeof *seen);
    for (size_t i = 0; seen && i < bsp->model_count; i++) {
        const int root = bsp->models[i].root;
        if (root >= 0 && !seen[root] && !check_branch(bsp, root, 0, seen))
            return false;
    }
    return seen != NULL;
}

size_t limn_bsp_leaf_at(const limn_bsp_node *nodes, int root, vec3s point) {
    while (root >= 0)
        root = nodes[root].children[limn_bsp_side(nodes[root].plane, point) < 0];
    return (size_t)(-1 - root);
}

limn_contents limn_bsp_contents_at(const limn_bsp *bsp, int root, vec3s point) {
    return bsp->leaves[limn_bsp_leaf_at(bsp->nodes, root, point)].contents;
}

/* The part of a box on one side of a plane, if the plane is axial; otherwise all of it. */
static limn_box cut(limn_box box, limn_bsp_plane plane, int side) {
    for (int axis = 0; axis < 3; axis++) {
        const float sign = plane.normal.raw[axis];
        if (fabsf(sign) != 1)
            continue;
        if ((sign > 0) == (side == 0))
            box.min[axis] = glm_max(box.min[axis], plane.distance * sign);
        else
            box.max[axis] = glm_min(box.max[axis], plane.distance * sign);
    }
    return box;
}

bool limn_bsp_leaves_in(limn_bsp *bsp, int root, limn_box box, limn_leaf_visit *visit, void *user) {
    if (root < 0)
        return visit(user, (size_t)(-1 - root), box);
    const limn_bsp_node *node = &bsp->nodes[root];
    const float middle = limn_bsp_side(node->plane, limn_box_center(&box));
    const float reach = glms_vec3_dot(glms_vec3_abs(node->plane.normal), limn_box_size(&box)) / 2;
    bool ok = limn_bsp_spend(bsp, 4);
    if (ok && middle + reach >= 0)
        ok = limn_bsp_leaves_in(bsp, node->children[0], cut(box, node->plane, 0), visit, user);
    if (ok && middle - reach < 0)
        ok = limn_bsp_leaves_in(bsp, node->children[1], cut(box, node->plane, 1), visit, user);
    return ok;
}

/* The first point between the fractions `start` and `end` that is in a wall, or 1. */
static float trace(const limn_bsp *bsp, int child, const vec3s line[2], float start, float end) {
    if (child < 0) {
        const limn_contents contents = bsp->leaves[-1 - child].contents;
        return contents == LIMN_BSP_SOLID || contents == LIMN_BSP_SKY ? start : 1;
    }
    const limn_bsp_node *node = &bsp->nodes[child];
    const float a = limn_bsp_side(node->plane, glms_vec3_lerp(line[0], line[1], start));
    const float b = limn_bsp_side(node->plane, glms_vec3_lerp(line[0], line[1], end));
    if ((a < 0) == (b < 0))
        return trace(bsp, node->children[a < 0], line, start, end);
    const float crossing = start + (end - start) * a / (a - b);
    const float hit = trace(bsp, node->children[a < 0], line, start, crossing);
    return hit < 1 ? hit : trace(bsp, node->children[b < 0], line, crossing, end);
}

float limn_bsp_trace(const limn_bsp *bsp, vec3s from, vec3s to) {
    return trace(bsp, bsp->models[0].root, (const vec3s[]){from, to}, 0, 1);
}
