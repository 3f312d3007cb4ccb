#include "render/device/software/shortcuts.h"

#include <string.h>

limn_shortcuts limn_shortcuts_for(const char *vendor, const char *name, bool es) {
    /* This one also mends a rough decode, so it stays when llvmpipe goes by another name. */
    const size_t most_widened = !es && strstr(vendor, "Mesa") ? 1024 * 1024 : 0;
    if (!strstr(name, "llvmpipe"))
        return (limn_shortcuts){.most_widened = most_widened};
    return (limn_shortcuts){.relays_uniforms = true,
                            .avoids_branches = true,
                            .patches_greys = true,
                            .most_widened = most_widened,
                            .shaders_encode = true,
                            .clears_cheaply = true,
                            .fine_clusters = true,
                            .orders_more = true,
                            .particles_on_cpu = true,
                            .flush_triangles = 4096};
}
