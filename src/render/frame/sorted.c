/* Draws the sorted surfaces, copying the scene's colour and depth for those that read them. */
#include "render/frame/frame.h"

enum { MOST_COPIES = 16 };

static bool crosses(const limn_draw_call *draw, const limn_draw_call *glass) {
    return draw->crosses_glass && limn_region_overlaps(draw->region, glass->region);
}

/* Draws the glass's depth, then those pixels of later meshes that lie behind it, for it to show.
 * Returns whether there were any such meshes. */
static bool draw_behind(limn_job *job, const limn_draw_call *glass, const limn_draw_call *end) {
    const limn_variant *variant = glass->batch->variant;
    if (!limn_is_glass(variant) || !variant->color.reads_nearest || variant->depth.shader ||
        !job->view->late_depth)
        return false;
    const limn_draw_call *draw = glass + 1;
    while (draw < end && !crosses(draw, glass))
        draw++;
    if (draw == end)
        return false;
    limn_copy_depth(job, job->view->late_depth, NULL);
    limn_bind_depth(job, job->view->late_depth);
    limn_draw_depth_alone(job, glass);
    job->behind_glass = true;
    for (; draw < end; draw++) {
        if (!crosses(draw, glass))
            continue;
        if (draw->batch->variant->color.reads_color) {
            const limn_region read = limn_region_of(job, draw->entry, true);
            limn_copy_color(job, &read);
        }
        limn_draw_surface(job, draw);
    }
    job->behind_glass = false;
    limn_bind_depth(job, job->view->depth_copy);
    job->bound = NULL;
    return true;
}

/* All that the draws from `first` on may read of the scene's colour. */
static limn_region read_from(const limn_job *job, const limn_draw_call *first,
                             const limn_draw_call *end) {
    limn_region read = {{0}};
    for (const limn_draw_call *draw = first; draw < end; draw++)
        if (draw->batch->variant->color.reads_color)
            read = limn_region_joined(read, limn_region_of(job, draw->entry, true));
    return read;
}

/* A last surface that is level hides neither itself nor anything after it. */
static bool needs_its_depth(const limn_job *job, const limn_draw_call *draw, bool is_last) {
    const limn_variant *variant = draw->batch->variant;
    return limn_writes_depth(variant) &&
           (!is_last || variant->depth.shader || draw->count > 1 ||
            !limn_is_level(variant, &draw->entry->bounds) || limn_ending_reads_depth(job));
}

static limn_region depth_read_by(const limn_job *job, const limn_draw_call *draw) {
    const limn_variant *variant = draw->batch->variant;
    /* A shared draw does not know how far its other entries' reads fall. */
    if (draw->shared && (variant->screen_reach > 0 || variant->scene_reach > 0)) {
        const int *area = job->area;
        return (limn_region){{area[0], area[1], area[0] + area[2], area[1] + area[3]}};
    }
    return limn_region_joined(draw->region, limn_region_of(job, draw->entry, true));
}

static void provide_depth(limn_job *job, const limn_draw_list *list) {
    limn_region read = {{0}};
    bool written = false;
    for (const limn_draw_call *draw = list->draws; draw < list->draws + list->count; draw++) {
        if (draw->batch->variant->color.reads_depth)
            read = limn_region_joined(read, depth_read_by(job, draw));
        written |= draw->crosses_glass ||
                   needs_its_depth(job, draw, draw + 1 == list->draws + list->count);
    }
    const bool is_read = !limn_region_is_empty(read);
    job->shares_depth = is_read && !written && limn_share_depth(job);
    job->bound = NULL;
    if (is_read && !job->shares_depth)
        limn_copy_depth(job, job->view->depth_copy, &read);
}

/* The first copy of depth lacks the sorted surfaces. Glass or water that went by it would show
 * those that stand in front. */
static bool needs_late_depth(const limn_job *job, const limn_draw_call *draw) {
    if (!draw->batch->variant->color.reads_nearest || !job->view->late_depth)
        return false;
    const limn_region read = depth_read_by(job, draw);
    for (const limn_draw_call *earlier = job->plan->room.sorted.draws; earlier < draw; earlier++) {
        const limn_variant *variant = earlier->batch->variant;
        const bool has_depth = limn_writes_depth(variant) || limn_is_glass(variant);
        if (has_depth && variant->look.liquid != LIMN_ON &&
            limn_region_overlaps(earlier->region, read))
            return true;
    }
    return false;
}

/* `is_copied` if the late copy is up to date. */
static void draw_by_late_depth(limn_job *job, const limn_draw_call *draw, bool is_copied) {
    const limn_region read = depth_read_by(job, draw);
    if (!is_copied)
        limn_copy_depth(job, job->view->late_depth, &read);
    limn_bind_depth(job, job->view->late_depth);
    limn_draw_surface(job, draw);
    limn_bind_depth(job, job->view->depth_copy);
}

void limn_draw_sorted(limn_job *job) {
    const limn_draw_list *list = &job->plan->room.sorted;
    const limn_draw_call *end = list->draws + list->count;
    bool after_liquid = false;
    provide_depth(job, list);
    limn_draw_depth_first(job, list);
    const limn_region wanted = read_from(job, list->draws, end);
    limn_region stale = wanted;
    size_t readers = 0;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++)
        readers += draw->batch->variant->color.reads_color;
    bool copied = false;
    for (const limn_draw_call *draw = list->draws; draw < end; draw++) {
        const limn_variant *variant = draw->batch->variant;
        const bool liquid = variant->look.liquid == LIMN_ON;
        /* Liquids share one copy: each is level, so they seldom show through one another. So do
         * all but the nearest few of the other surfaces. */
        const bool deserves = liquid ? !after_liquid : !copied || readers <= MOST_COPIES;
        readers -= variant->color.reads_color;
        const bool is_crossed = deserves && draw_behind(job, draw, end);
        if (is_crossed)
            stale = limn_region_joined(stale, draw->region);
        if (variant->color.reads_color && deserves &&
            limn_region_overlaps(stale, limn_region_of(job, draw->entry, true))) {
            const limn_region needed = limn_region_shared(stale, read_from(job, draw, end));
            limn_copy_color(job, &needed);
            stale = (limn_region){{0}};
            copied = true;
        }
        after_liquid = liquid && (after_liquid || variant->color.reads_color);
        if ((deserves || liquid) && !job->shares_depth && needs_late_depth(job, draw))
            draw_by_late_depth(job, draw, is_crossed);
        else
            limn_draw_surface(job, draw);
        if (limn_region_overlaps(wanted, draw->region))
            stale = limn_region_joined(stale, draw->region);
    }
}
