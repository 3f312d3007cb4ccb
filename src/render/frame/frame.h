/* One frame of a plan: worked out on the CPU first, then drawn. */
#ifndef LIMN_RENDER_FRAME_H
#define LIMN_RENDER_FRAME_H

#include "render/device/commands.h"
#include "render/frame/geometry.h"

typedef struct limn_job {
    limn_plan *plan;
    const limn_frame *frame;
    const limn_device *device;
    limn_view_targets *view;
    limn_stats stats;
    limn_eye eye;
    mat4s world_from_scene;
    limn_box bounds;
    limn_uniforms uniforms;
    int cascade_count;
    limn_view cascades[LIMN_CASCADES];   /* from metres with Y up */
    int cascade_areas[LIMN_CASCADES][4]; /* the part of each map that it fills */
    limn_variant *liquid;                /* that the camera is under */
    GLuint framebuffer;                  /* that the scene is drawn into */
    int area[4];                         /* its viewport */
    /* What is set on the device. */
    const limn_pipeline *bound;
    const limn_batch *bound_batch;
    bool shares_depth;
    bool behind_glass;    /* only the pixels behind glass are being drawn */
    bool visibility_only; /* the framebuffer has no colour */
    size_t triangles_flushed;
} limn_job;

/* frame.c: adds to the stats' time. False, with nothing drawn, if the plan was not reviewed and an
 * object has changed. */
bool limn_draw_frame(limn_plan *plan, const limn_frame *frame, limn_stats *stats);

/* Working it out. */

/* layers.c */
void limn_update_owner(limn_plan *plan, const limn_owner *owner);
void limn_update_variants(limn_plan *plan, limn_variant *const *variants, size_t count);
/* place.c: this also lists the variants that are shown, and the liquids. It stops at a stale entry.
 */
bool limn_place_entries(limn_job *job);
/* Adds what vertex effects may, once the variants have been updated. */
void limn_bound_entries(limn_job *job);
/* lists.c: `world` is the list's object's. */
void limn_place_list(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                     const mat4s *world, const limn_instance *instances);
/* Places only the instances that have changed, and returns false if that will not do. */
bool limn_patch_list(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local,
                     const mat4s *world);
/* particles.c */
void limn_place_emitter(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local);
/* These two are for an entry whose shader works its particles out. The list gets the living. */
size_t limn_list_particles(limn_entry *entry, limn_blended *list);
float limn_emitter_texel(const limn_plan *plan, const limn_entry *entry);
/* table.c: these return where they have put it. */
float limn_table_joints(limn_plan *plan, const limn_object *object);
/* These may return 0 for none. An instance with none of its own shares its object's. */
float limn_table_object_values(limn_plan *plan, const limn_entry *entry);
float limn_table_instance_values(limn_plan *plan, const limn_entry *entry, size_t instance);
/* A baked list's are sent only when they are placed; the rest go with the table. */
void limn_send_instance_values(const limn_plan *plan, const limn_entry *entry, size_t first,
                               size_t count);
void limn_send_table(const limn_plan *plan);
/* water.c */
/* Returns how far the camera is from the surface over or under it; very far if there is none. */
float limn_update_water(limn_job *job);
float limn_volume_level(const limn_scene *scene, const limn_box *bounds);
/* depth.c */
/* What the scene's own camera uses. */
limn_depth_range limn_own_depth_range(const limn_plan *plan, bool float_depth);
/* Widens `seen` to hold the view depths at which any of the box may be in view. */
void limn_widen_depths(const limn_job *job, const limn_box *box, float seen[2]);
/* `to_water` is the camera's distance from a liquid's surface. */
void limn_fit_depth(limn_job *job, float to_water);
/* uniforms.c */
/* A pixel's ray, as affine functions of its uv, for any projection along the camera's axis. */
void limn_fill_rays(limn_job *job);
void limn_fill_uniforms(limn_job *job);
void limn_send_uniforms(const limn_job *job);
void limn_use_uniforms(const limn_job *job, int copy);
/* gather.c */
void limn_gather_view(limn_job *job);
void limn_gather_casters(limn_job *job, const mat4s *clip_from_world, limn_draw_list *list);
/* blend_order.c: fills the list of sorted draws. */
void limn_order_blended(limn_job *job, limn_entry *const *entries, size_t count);
/* Neither a liquid, nor across one from the eye. */
static inline bool limn_is_in_the_open(const limn_sort_item *item) {
    return item->key >> 30 == 2;
}
/* Keys an item to go before (-1), at (0) or after (1) a rank, within its group. */
static inline void limn_set_rank(limn_sort_item *item, uint32_t rank, int side) {
    item->key = (item->key & 3U << 30) | (4 * rank + (uint32_t)(side + 1));
}
/* glass.c and sheets.c: these correct the room's order. */
void limn_order_around_glass(const limn_job *job);
void limn_order_around_sheets(const limn_job *job, limn_entry *const *entries, size_t count);
/* region.c: where an entry can fall in the picture; with `reading`, what it can read of it too. */
limn_region limn_region_of(const limn_job *job, const limn_entry *entry, bool reading);
bool limn_region_is_empty(limn_region area);
limn_region limn_region_joined(limn_region a, limn_region b);
limn_region limn_region_shared(limn_region a, limn_region b);
bool limn_region_overlaps(limn_region a, limn_region b);
/* lights.c */
void limn_update_lights(limn_job *job);
void limn_send_lights(const limn_job *job);
/* cascades.c */
void limn_fit_shadows(limn_job *job);

/* Drawing it. */

/* environment.c */
void limn_update_environments(const limn_plan *plan);
/* shadows.c */
/* Clears the maps and has the host draw into them. It may change any state that a host can. */
void limn_draw_host_casters(const limn_job *job);
void limn_draw_shadows(limn_job *job);
/* target.c */
void limn_clear_target(const limn_job *job, limn_depth_range range);
void limn_begin_target(limn_job *job);
void limn_fill_background(limn_job *job);
/* Lets shaders read the depth buffer itself, for as long as nothing writes it. False if they
 * cannot. */
bool limn_share_depth(const limn_job *job);
/* `region` is NULL for the whole viewport. */
void limn_copy_color(limn_job *job, const limn_region *region);
/* `copy` is one of the view's two. */
void limn_bind_depth(const limn_job *job, const limn_framebuffer *copy);
void limn_copy_depth(limn_job *job, const limn_framebuffer *copy, const limn_region *region);
/* draw.c */
void limn_draw_casters(limn_job *job, const limn_draw_list *list, limn_raster raster);
/* Puts the scene's fog, caustics and lights on what the host has drawn. */
void limn_shade_host(limn_job *job);
void limn_draw_surfaces(limn_job *job);
void limn_draw_surface(limn_job *job, const limn_draw_call *draw);
/* For those of the list that have a shader for depth; and for one draw that has none. */
void limn_draw_depth_first(limn_job *job, const limn_draw_list *list);
void limn_draw_depth_alone(limn_job *job, const limn_draw_call *draw);
/* sorted.c */
void limn_draw_sorted(limn_job *job);
/* issue.c: these draw with the pipeline and batch that are bound. */
void limn_issue(limn_job *job, const limn_draw_call *draw);
const limn_gpu_mesh *limn_mesh_to_issue(const limn_draw_call *draw);
/* The trails of a draw of particles, with their own mesh bound. */
void limn_issue_trails(limn_job *job, const limn_draw_call *draw);
/* For a pass that only writes depth, looking along `direction`. It draws the whole mesh. */
void limn_issue_depth(limn_job *job, const limn_draw_call *draw, vec3s direction);
/* visibility.c */
/* A host's framebuffer takes no second colour, so there the surfaces are drawn twice. */
void limn_draw_host_visibility(limn_job *job);
void limn_bind_visibility(const limn_job *job);
/* screen.c */
bool limn_ending_reads_depth(const limn_job *job);
void limn_end_frame(limn_job *job);

#endif
