/* Where a face's lightmap is in the file, and how it lies on the face. */
#include "import/bsp/bsp.h"

enum { TEXELS_A_SAMPLE = 16, MAX_SIZE = 1024 };

/* The file does not store a lightmap's size, so this must round exactly as the compilers did: the
 * sum in double, then once to float. */
static bool measure(const limn_bsp_face *face, limn_bsp_light *light) {
    for (int axis = 0; axis < 2; axis++) {
        const float *along = face->mapping->axes[axis];
        float low = FLT_MAX;
        float high = -FLT_MAX;
        for (size_t i = 0; i < face->corner_count; i++) {
            const vec3s p = face->corners[i];
            const float texel = (float)((double)p.x * along[0] + (double)p.y * along[1] +
                                        (double)p.z * along[2] + along[3]);
            low = glm_min(low, texel);
            high = glm_max(high, texel);
        }
        low = floorf(low / TEXELS_A_SAMPLE);
        high = ceilf(high / TEXELS_A_SAMPLE);
        if (high - low >= MAX_SIZE || fabsf(low) > LIMN_BSP_MAX_COORDINATE)
            return false;
        light->first[axis] = (int)low;
        light->size[axis] = (int)(high - low) + 1;
    }
    return true;
}

bool limn_bsp_find_light(const limn_bsp *bsp, const limn_bsp_face *face, limn_bsp_light *light) {
    *light = (limn_bsp_light){0};
    if (face->light < 0 || !measure(face, light))
        return false;
    for (int i = 0; i < LIMN_BSP_MAX_STYLES && face->styles[i] != LIMN_BSP_NO_STYLE; i++)
        light->styles[light->style_count++] = face->styles[i];
    light->samples = bsp->lighting.at + face->light;
    return limn_bytes_hold(bsp->lighting, (size_t)face->light,
                           (size_t)light->size[0] * light->size[1],
                           (size_t)light->style_count * (bsp->goldsrc ? 3 : 1));
}

void limn_bsp_texels(const limn_bsp_face *face, vec3s point, float texels[2]) {
    for (int axis = 0; axis < 2; axis++) {
        const float *along = face->mapping->axes[axis];
        texels[axis] = glms_vec3_dot(point, limn_v3(along)) + along[3];
    }
}

float limn_bsp_light_place(const limn_bsp_light *light, const float texels[2], int axis) {
    return glm_clamp(texels[axis] / TEXELS_A_SAMPLE - (float)light->first[axis], 0,
                     (float)light->size[axis] - 1);
}
