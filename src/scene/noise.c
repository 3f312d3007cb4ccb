#include "scene/noise.h"

static float lattice_noise(uint64_t seed, vec3s point) {
    static const uint64_t strides[3] = {1, 0x9e3779b1U, 0x85ebca6b27d4eb2fU};
    uint64_t first = 0;
    float weights[3], corners[8];
    for (int axis = 0; axis < 3; axis++) {
        const float coordinate = glm_clamp(point.raw[axis], -1e15F, 1e15F);
        const float cell = floorf(coordinate), t = coordinate - cell;
        first += (uint64_t)(int64_t)cell * strides[axis];
        weights[axis] = t * t * t * (t * (6 * t - 15) + 10);
    }
    for (uint64_t i = 0; i < 8; i++)
        corners[i] =
            limn_random(seed, first + (i & 1) + (i >> 1 & 1) * strides[1] + (i >> 2) * strides[2]);
    for (int axis = 2; axis >= 0; axis--)
        for (int i = 0; i < 1 << axis; i++)
            corners[i] = glm_lerp(corners[i], corners[i + (1 << axis)], weights[axis]);
    return corners[0];
}

float limn_smooth_noise(uint64_t seed, vec3s point, int octaves) {
    float sum = 0, total = 0, weight = 1;
    for (int i = 0; i < octaves; i++) {
        /* Turning each octave about Y hides the lattice. */
        point = limn_xyz(0.8F * point.x + 0.6F * point.z + 0.37F, point.y,
                         0.8F * point.z - 0.6F * point.x + 0.61F);
        sum += weight * lattice_noise(seed * 16 + i, point);
        total += weight;
        weight *= 0.42F;
        point = glms_vec3_scale(point, 2);
    }
    return sum / total;
}
