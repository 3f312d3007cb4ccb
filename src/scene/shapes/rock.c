#include "scene/noise.h"
#include "scene/shapes/builder.h"

enum { FACETS = 16 };

/* A lump with flats chipped off it. */
typedef struct rock {
    const limn_shape *shape;
    vec3s facets[FACETS]; /* each plane's normal, over its distance from the middle */
    int face;
} rock;

static vec3s rock_point(const rock *stone, vec3s way) {
    way = glms_vec3_normalize(way);
    /* The 24th power takes the nearest plane, but wears the edges round. */
    float sum = 1;
    for (int i = 0; i < FACETS; i++) {
        const float near = glm_max(glms_vec3_dot(way, stone->facets[i]), 0.1F);
        const float sixth = near * near * near * (near * near * near);
        sum += sixth * sixth * (sixth * sixth);
    }
    const float rough = limn_smooth_noise(stone->shape->seed, glms_vec3_scale(way, 2.5F), 3);
    const float radius = stone->shape->radius * powf(sum, -1.0F / 24) * (1.02F + 0.16F * rough);
    return glms_vec3_mul(way, limn_xyz(radius * 1.1F, radius * 0.75F, radius * 0.95F));
}

/* The normal comes from the whole rock's surface, so that its six grids show no seams. */
static limn_vertex rock_at(const void *user, vec2s at) {
    const rock *stone = user;
    const vec3s way = glms_vec3_normalize(limn_cube_point(stone->face, at));
    const vec3s x = limn_across(way), y = glms_vec3_cross(way, x);
    const float step = 0.02F;
    const vec3s dx = glms_vec3_sub(rock_point(stone, limn_step(way, x, step)),
                                   rock_point(stone, limn_step(way, x, -step)));
    const vec3s dy = glms_vec3_sub(rock_point(stone, limn_step(way, y, step)),
                                   rock_point(stone, limn_step(way, y, -step)));
    return (limn_vertex){
        .position = rock_point(stone, way), .normal = glms_vec3_cross(dx, dy), .uv = at};
}

void limn_build_rock(limn_builder *builder) {
    rock stone = {.shape = builder->shape};
    for (int i = 0; i < FACETS; i++) {
        const float latitude = (i + limn_builder_draw(builder, 0, 1)) / FACETS;
        const vec3s normal = limn_any_direction(latitude, limn_builder_draw(builder, 0, 1));
        stone.facets[i] = glms_vec3_divs(normal, limn_builder_draw(builder, 0.68F, 0.92F));
    }
    limn_builder_expect(builder, 6, stone.shape->segments, stone.shape->segments);
    for (; stone.face < 6; stone.face++)
        limn_builder_grid(builder, stone.shape->segments, stone.shape->segments, rock_at, &stone);
}
