#include "import/bsp/winding.h"

size_t limn_winding_clip(const vec3s *corners, size_t count, limn_bsp_plane plane, vec3s *out) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s next = corners[i + 1 < count ? i + 1 : 0];
        const float a = limn_bsp_side(plane, corners[i]);
        const float b = limn_bsp_side(plane, next);
        if (a >= -LIMN_BSP_ON_PLANE)
            out[kept++] = corners[i];
        if ((a > LIMN_BSP_ON_PLANE && b < -LIMN_BSP_ON_PLANE) ||
            (a < -LIMN_BSP_ON_PLANE && b > LIMN_BSP_ON_PLANE))
            out[kept++] = glms_vec3_lerp(corners[i], next, a / (a - b));
    }
    return kept;
}

vec3s limn_winding_area(const vec3s *corners, size_t count) {
    vec3s sum = glms_vec3_zero();
    for (size_t i = 2; i < count; i++)
        sum = glms_vec3_add(sum, glms_vec3_cross(glms_vec3_sub(corners[i - 1], corners[0]),
                                                 glms_vec3_sub(corners[i], corners[0])));
    return glms_vec3_scale(sum, 0.5F);
}

vec3s limn_winding_center(const vec3s *corners, size_t count) {
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < count; i++)
        sum = glms_vec3_add(sum, corners[i]);
    return glms_vec3_divs(sum, (float)count);
}
