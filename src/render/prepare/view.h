/* What one size of picture or viewport is drawn into, and the copies of it that effects read. */
#ifndef LIMN_RENDER_VIEW_H
#define LIMN_RENDER_VIEW_H

#include "render/prepare/owner.h"

enum { LIMN_MOST_VIEWS = 8 };

typedef struct limn_pass_image {
    int number;
    int width, height, rows, divisor, coarse; /* as in limn_extent */
} limn_pass_image;

/* What the plan's shaders call for, in every view. */
typedef struct limn_needs {
    size_t pass_count;
    int screen_stages; /* the most that any frame ends with */
    bool color_copy, depth_copy, depth_test;
    bool screen_reads_depth, visibility;
    bool nearest_depth;
} limn_needs;

typedef struct limn_view_targets {
    int area[4];      /* the viewport */
    int shadow_size;  /* 0 without shadows */
    bool float_depth; /* in place of a picture's 24 bits: see frame/depth.c */
    bool built;
    uint64_t last_frame;
    limn_owner owner;

    const limn_framebuffer *scene; /* NULL for the host's */
    const limn_framebuffer *color_copy, *depth_copy;
    /* Where the depth's copy is made from each sample, what holds those. The copy is then a colour.
     */
    const limn_framebuffer *depth_samples;
    const limn_framebuffer *late_depth; /* another copy, made just before some glass; or NULL */
    const limn_framebuffer *cascades[LIMN_CASCADES];
    /* How much of each surface shows: where surfaces write it, and that with one sample. */
    const limn_framebuffer *visibility_target, *visibility;
    const limn_framebuffer **passes;
    const limn_framebuffer *between[2]; /* for screen stages to take turns with */
    const limn_framebuffer *finished;   /* where screen steps end; NULL for the host's */
    const limn_framebuffer *picture;    /* whichever holds the last frame */
} limn_view_targets;

/* The built view for that area, or NULL. */
limn_view_targets *limn_find_view(struct limn_plan *plan, const int area[4], bool float_depth);
limn_view_targets *limn_build_view(struct limn_plan *plan, const int area[4], bool float_depth,
                                   limn_error *error);
/* Lets go of those that have not been drawn since the frame of that number, but for `kept`. */
void limn_drop_views(struct limn_plan *plan, uint64_t since, const limn_view_targets *kept);

#endif
