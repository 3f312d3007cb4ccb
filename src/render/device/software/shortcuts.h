/* Mesa's software renderer has other costs than a GPU, and gets the picture by other means. This is
 * the list of them. Each gives the same picture within 2 levels. */
#ifndef LIMN_RENDER_SHORTCUTS_H
#define LIMN_RENDER_SHORTCUTS_H

#include <limn/base.h>

typedef struct limn_shortcuts {
    /* It spends 23 instructions on each uniform number in each pixel, against 2 for a flat input.
     */
    bool relays_uniforms;
    /* It runs both sides of every branch, so a test that might skip work only adds to it. */
    bool avoids_branches;
    /* It fetches the eight texels of a filtered read one by one: see patches.h. */
    bool patches_greys;
    /* It decodes each of those eight from sRGB, and roughly, so up to this many are decoded once,
     * to 16 bits. */
    size_t most_widened;
    /* It takes 500 instructions to write a block as sRGB, so shaders that do not blend encode. */
    bool shaders_encode;
    /* Its clear is quicker than any draw. */
    bool clears_cheaply;
    /* Pixels are dear and the CPU's time is not, so light cells are finer, and longer lists of
     * instances are ordered one by one. */
    bool fine_clusters;
    bool orders_more;
    /* Its vertex stage is slow, has one thread and takes every branch, so each particle is worked
     * out once on the CPU, from the same file, and not for each of its vertices. */
    bool particles_on_cpu;
    /* It fills no pixel until a flush, so a frame goes in parts of this many triangles, and its
     * threads overlap. 0 for no parts. */
    uint32_t flush_triangles;
} limn_shortcuts;

/* Those for the device of this vendor and name. */
limn_shortcuts limn_shortcuts_for(const char *vendor, const char *name, bool es);

#endif
