#include <stdlib.h>

#include "scene/shapes/course.h"

typedef struct river {
    const limn_shape *shape;
    limn_track course;
    vec3s last;    /* the middle of the row before, and */
    double length; /* the distance to it along the course */
} river;

static limn_vertex river_at(const void *user, vec2s at) {
    river *water = *(river *const *)user;
    const limn_track *course = &water->course;
    const double nudge = 0.02 / (course->key_count - 1);
    const vec3s middle = limn_course_point(course, at.y);
    const vec3s ahead = glms_vec3_sub(limn_course_point(course, at.y + nudge),
                                      limn_course_point(course, at.y - nudge));
    const vec3s right = limn_unit(glms_vec3_cross(limn_xyz(0, 1, 0), ahead), limn_xyz(1, 0, 0));
    water->length += glms_vec3_distance(middle, water->last);
    water->last = middle;
    const float side = 2 * at.x - 1, width = water->shape->width;
    return (limn_vertex){.position = limn_step(middle, right, side * width / 2),
                         .normal = glms_vec3_cross(ahead, right),
                         .uv = {{at.x, water->length / width}},
                         .flow = {{0, 1 - 0.5F * side * side}}}; /* the banks hold it back */
}

void limn_build_ribbon(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    river water = {.shape = shape};
    builder->failed = !limn_course_lay(shape, &water.course, builder->error);
    if (!builder->failed) {
        water.last = limn_v3(shape->points);
        limn_builder_grid(builder, shape->rings, shape->segments * (water.course.key_count - 1),
                          river_at, &(river *){&water});
    }
    free(water.course.keys);
}
