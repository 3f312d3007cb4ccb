#include "render/device/software/shortcuts.h"

#include <string.h>

limn_shortcuts limn_shortcuts_for(const char *name, bool es) {
    if (!strstr(name, "llvmpipe"))
        return (limn_shortcuts){0};
    return (limn_shortcuts){.relays_uniforms = true,
                            .avoids_branches = true,
                            .patches_greys = true,
                            .most_widened = es ? 0 : 1024 * 1024,
                            .shaders_encode = true,
                            .clears_cheaply = true,
                            .fine_clusters = true,
                            .orders_more = true,
                            .particles_on_cpu = true,
                            .flush_triangles = 4096};
}
