/* Rectangles of the picture, for copying no more of the scene than is read. */
#include "render/frame/frame.h"

limn_region limn_region_of(const limn_job *job, const limn_entry *entry, bool reading) {
    const limn_variant *variant = entry->batch->variant;
    const float margin = reading ? variant->screen_reach : 0;
    const limn_box bounds = limn_grown(entry->bounds, reading ? variant->scene_reach : 0);
    const int *area = job->view->area;
    bool everywhere = variant->reach < 0;
    limn_box seen = limn_box_empty();
    for (int corner = 0; corner < 8 && !everywhere; corner++) {
        const vec4s clip = glms_mat4_mulv(job->eye.clip_from_world,
                                          glms_vec4(limn_box_corner(&bounds, corner), 1));
        everywhere = clip.w < 1e-4F;
        limn_box_add(&seen, glms_vec3_scale(glms_vec3(clip), 0.5F / glm_max(clip.w, 1e-4F)));
    }
    limn_region found;
    for (int axis = 0; axis < 2; axis++) {
        const float size = (float)area[2 + axis];
        found.edges[axis] =
            area[axis] +
            (everywhere ? 0 : (int)glm_clamp((seen.min[axis] + 0.5F - margin) * size - 2, 0, size));
        found.edges[2 + axis] =
            area[axis] +
            (everywhere ? (int)size
                        : (int)glm_clamp((seen.max[axis] + 0.5F + margin) * size + 3, 0, size));
    }
    return found;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

bool limn_region_is_empty(limn_region area) {
    return area.edges[0] >= area.edges[2] || area.edges[1] >= area.edges[3];
}

limn_region limn_region_joined(limn_region a, limn_region b) {
    if (limn_region_is_empty(a) || limn_region_is_empty(b))
        return limn_region_is_empty(a) ? b : a;
    for (int axis = 0; axis < 2; axis++) {
        a.edges[axis] = least(a.edges[axis], b.edges[axis]);
        a.edges[2 + axis] = most(a.edges[2 + axis], b.edges[2 + axis]);
    }
    return a;
}

limn_region limn_region_shared(limn_region a, limn_region b) {
    for (int axis = 0; axis < 2; axis++) {
        a.edges[axis] = most(a.edges[axis], b.edges[axis]);
        a.edges[2 + axis] = least(a.edges[2 + axis], b.edges[2 + axis]);
    }
    return a;
}

bool limn_region_overlaps(limn_region a, limn_region b) {
    return !limn_region_is_empty(limn_region_shared(a, b));
}
