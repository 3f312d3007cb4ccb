#include "scene/shapes/course.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/check.h"
#include "scene/motion.h"

/* The keys are timed by distance, which keeps the spline from overshooting where points are
 * unevenly spaced. */
bool limn_course_lay(const limn_shape *shape, limn_track *course, limn_error *error) {
    const size_t count = shape->points ? shape->point_count : 0;
    const limn_limit limit = {"a point's coordinates", shape->points, 3 * count, -LIMN_VAST,
                              LIMN_VAST};
    *course = (limn_track){.easing = LIMN_EASE_SMOOTH};
    course->keys = limn_alloc(count, sizeof *course->keys, error);
    if (!course->keys || !limn_check_limits(&limit, 1, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        limn_key *key = &course->keys[course->key_count];
        const vec3s point = limn_v3(shape->points + 3 * i);
        limn_put3(key->value, point);
        if (i > 0)
            key->time = key[-1].time + glms_vec3_distance(point, limn_v3(key[-1].value));
        course->key_count += i == 0 || key->time > key[-1].time;
    }
    return course->key_count >= 2 ||
           limn_fail(error, "a course needs at least two different points");
}

vec3s limn_course_point(const limn_track *course, double along) {
    const double legs = course->key_count - 1, leg = fmin(fmax(floor(along * legs), 0), legs - 1);
    const limn_key *key = &course->keys[(size_t)leg];
    return limn_path_point(course, key->time + (along * legs - leg) * (key[1].time - key->time));
}
