/* One frame of a plan: worked out on the CPU first, then drawn. */
#ifndef LIMN_RENDER_FRAME_H
#define LIMN_RENDER_FRAME_H

#include "render/plan.h"

/* Each pass has its own copy of the uniforms, this far apart: the camera's, then the cascades'. */
enum { LIMN_UNIFORM_STRIDE = 2048 };

typedef struct limn_job {
    limn_plan *plan;
    const limn_frame *frame;
    limn_stats stats;
    limn_eye eye;
    mat4s world_from_scene;
    limn_box bounds;
    limn_uniforms uniforms;
    int cascade_count;
    mat4s cascades[LIMN_CASCADES]; /* clip from world */
    const limn_coat *liquid;       /* that the camera is under */
    GLuint framebuffer;            /* that the scene is drawn into */
    int area[4];                   /* its viewport */
    /* What is set on the device. */
    const limn_pipeline *bound;
    const limn_batch *bound_batch;
    bool shares_depth;
    bool visibility_only; /* the framebuffer has no colour */
    size_t triangles_flushed;
} limn_job;

static inline limn_box limn_grown(limn_box box, float margin) {
    for (int i = 0; i < 3; i++) {
        box.min[i] -= margin;
        box.max[i] += margin;
    }
    return box;
}

static inline bool limn_boxes_meet(const limn_box *a, const limn_box *b) {
    for (int i = 0; i < 3; i++)
        if (a->max[i] < b->min[i] || a->min[i] > b->max[i])
            return false;
    return true;
}

static inline bool limn_box_holds(const limn_box *outer, const limn_box *inner) {
    for (int i = 0; i < 3; i++)
        if (inner->min[i] < outer->min[i] || inner->max[i] > outer->max[i])
            return false;
    return true;
}

static inline float limn_depth_of(const limn_eye *eye, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, eye->position), eye->forward);
}

/* How far a box reaches along the view, either side of its centre. */
static inline float limn_depth_span(const limn_eye *eye, const limn_box *box) {
    const vec3s size = limn_box_size(box);
    return 0.5F * (fabsf(eye->forward.x) * size.x + fabsf(eye->forward.y) * size.y +
                   fabsf(eye->forward.z) * size.z);
}

/* Whether the instance's triangles wind the other way. A billboard's never do. */
static inline bool limn_mirrors(const limn_coat *coat, const limn_gpu_instance *instance) {
    const float(*rows)[4] = instance->rows;
    return coat->look.billboard == LIMN_BILLBOARD_OFF &&
           glms_vec3_dot(glms_vec3_cross(limn_v3(rows[0]), limn_v3(rows[1])), limn_v3(rows[2])) < 0;
}

static inline mat4s limn_instance_matrix(const limn_gpu_instance *instance) {
    mat4s rows = glms_mat4_identity();
    memcpy(rows.raw, instance->rows, sizeof instance->rows);
    return glms_mat4_transpose(rows);
}

static inline bool limn_writes_depth(const limn_coat *coat) {
    return coat->look.blend <= LIMN_BLEND_CUTOUT || coat->look.liquid == LIMN_ON;
}

#define LIMN_LEVEL_WITHIN 1e-4F /* metres */

static inline bool limn_is_level(const limn_entry *entry) {
    return entry->batch->coat->reach == 0 &&
           entry->bounds.max[1] < entry->bounds.min[1] + LIMN_LEVEL_WITHIN;
}

/* frame.c */
bool limn_draw_frame(limn_plan *plan, const limn_frame *frame, const limn_host_state *host,
                     limn_stats *stats, limn_error *error);
/* uniforms.c */
/* A pixel's ray, as affine functions of its uv, for any projection along the camera's axis. */
void limn_fill_rays(limn_job *job);
void limn_fill_uniforms(limn_job *job);
void limn_send_uniforms(const limn_job *job);
void limn_use_uniforms(const limn_job *job, int copy);
/* depth.c */
/* What the scene's own camera uses. */
limn_depth_range limn_own_depth_range(const limn_plan *plan);
/* Widens `seen` to hold the view depths at which any of the box may be in view. */
void limn_widen_depths(const limn_job *job, const limn_box *box, float seen[2]);
/* `to_water` is the camera's distance from a liquid's surface. */
void limn_fit_depth(limn_job *job, float to_water);
/* coat.c */
void limn_update_coat(limn_plan *plan, limn_coat *coat);
const limn_coat *limn_volume_coat(const limn_plan *plan, const limn_material *material);
/* place.c */
bool limn_place_entries(limn_job *job, limn_error *error);
/* gather.c */
void limn_gather_view(limn_job *job);
void limn_gather_casters(limn_job *job, const mat4s *clip_from_world, limn_draw_list *list);
/* region.c: where an entry can fall in the picture; with `reading`, what it can read of it too. */
limn_region limn_region_of(const limn_job *job, const limn_entry *entry, bool reading);
/* blend_order.c */
size_t limn_most_blended_draws(const limn_entry *entry);
/* Fills the plan's list of sorted draws. */
void limn_order_blended(limn_job *job, limn_entry *const *entries, size_t count);
/* issue.c: these draw with the pipeline and batch that are bound. */
void limn_issue(limn_job *job, const limn_draw_call *draw);
/* For a pass that only writes depth, looking along `direction`. It draws the whole mesh. */
void limn_issue_depth(limn_job *job, const limn_draw_call *draw, vec3s direction);
/* draw.c */
void limn_draw_casters(limn_job *job, const limn_draw_list *list);
void limn_draw_surfaces(limn_job *job);
/* lights.c */
bool limn_update_lights(limn_job *job, limn_error *error);
void limn_send_lights(const limn_job *job);
/* shadows.c */
void limn_fit_shadows(limn_job *job);
void limn_draw_shadows(limn_job *job);
/* environment.c */
void limn_update_environments(limn_plan *plan);
/* water.c */
/* Returns how far the camera is from the surface over or under it; very far if there is none. */
float limn_update_water(limn_job *job);
float limn_volume_level(const limn_scene *scene, const limn_box *bounds);
/* target.c */
void limn_clear_target(const limn_job *job);
void limn_fill_background(limn_job *job);
/* Lets shaders read the depth buffer itself, for as long as nothing writes it. False if they
 * cannot. */
bool limn_share_depth(const limn_job *job);
void limn_begin_target(limn_job *job);
/* `area` is x0, y0, x1, y1 in the framebuffer, or NULL for the whole viewport. */
void limn_copy_scene(limn_job *job, GLbitfield what, const int *area);
/* visibility.c */
/* A host's framebuffer takes no second colour, so there the surfaces are drawn twice. */
void limn_draw_host_visibility(limn_job *job);
void limn_bind_visibility(const limn_job *job);
/* screen.c */
bool limn_ending_reads_depth(const limn_job *job);
void limn_end_frame(limn_job *job);

#endif
