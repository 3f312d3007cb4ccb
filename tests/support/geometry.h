/* Scenes made in C, and comparisons of vectors, for tests that need no pixels. */
#ifndef LIMN_TESTS_GEOMETRY_H
#define LIMN_TESTS_GEOMETRY_H

#include <limn/shapes.h>

#include "scene/space.h"
#include "support/support.h"

#define TEST_THIRTY_DAYS (30 * 24 * 3600.0)

#define assert_near(value, wanted, slack) assert_between((value) - (wanted), -(slack), slack)
#define assert_point(point, x, y, z, slack)                                                        \
    assert_between(glms_vec3_distance(limn_v3(point), limn_xyz(x, y, z)), 0, slack)

/* A cmocka fixture whose state is an empty limn_scene. */
int test_scene_setup(void **state);
int test_scene_teardown(void **state);
#define scene_test(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, test_scene_setup, test_scene_teardown)

/* The caller releases these two. */
limn_mesh *test_shape(limn_shape shape);
limn_track *test_track(const limn_key *keys, size_t count, limn_easing easing, double period);
/* With a plain material. */
limn_object *test_add_shape(limn_scene *scene, limn_shape shape);
vec3s test_position(const limn_mesh *mesh, size_t vertex);

#endif
